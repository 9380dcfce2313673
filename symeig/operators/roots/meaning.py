"""The square root of a scalar or of a semidefinite matrix, the Euclidean norm, and the absolute value."""

from symeig.core.building import Operand, as_term, literal, node
from symeig.core.counts import constant, is_natural
from symeig.core.definitions import DEFINITIONS, PARTS, squared_norm, whole_parts
from symeig.core.errors import ArgumentError, Unsupported
from symeig.core.existence import CONDITIONS
from symeig.core.formulas import positive_semidefinite
from symeig.core.shapes import scalar_of_scalar, square_shape
from symeig.core.signatures import declare
from symeig.core.term import ONE, SCALAR, Formula, Shape, Term
from symeig.operators.complex_parts.meaning import is_plainly_real, re

_ORDERS: dict[object, str] = {None: "norm", "fro": "norm", 1: "norm_1", 2: "norm_2", "max": "norm_max"}
_ORDERS |= {"inf": "norm_inf", float("inf"): "norm_inf", "nuc": "norm_nuclear"}


def sqrt(term: Operand) -> Term:
    """The nonnegative root of a scalar, or the positive semidefinite root of a matrix.

    >>> from symeig import scalar, sqrt
    >>> sqrt(scalar("t"))
    √t
    """
    term = as_term(term)
    return node("sqrt", re(term) if term.is_complex and is_plainly_real(term) else term)


def norm(term: Operand, order: float | str | None = None) -> Term:
    """The Euclidean norm of a vector, or the Frobenius norm of a matrix, unless another `order` is given.

    The orders are numpy's: 1, 2, "inf", "fro" and "nuc". "max" gives the largest entry in size.

    >>> from symeig import matrix, norm, vector
    >>> norm(vector("x", 3)) ** 2, norm(matrix("A", 3, 2), 1)
    (‖x‖², ‖A‖₁)
    """
    if not isinstance(order, float | int | str | None) or order not in _ORDERS:
        raise ArgumentError(f'the order of a norm is 1, 2, "inf", "fro", "nuc" or "max", not {order!r}')
    term, op = as_term(term), _ORDERS[order]
    if op == "norm" or (op == "norm_2" and ONE in term.shape):
        return node("norm", term)
    if term.rows is ONE is not term.columns:  # a row has the norms of a vector
        term = term.args[0] if term.op == "transpose" else term.T
    return node(op, term)


@DEFINITIONS.of("power")
def _even_power(base: Term, exponent: Term) -> Term | None:
    """It needs no root."""
    if base.op not in ("norm", "abs") or (k := constant(exponent) or 1) % 2:
        return None
    return squared_norm(base.args[0]) if k == 2 else squared_norm(base.args[0]) ** (k // 2)


def _shape(term: Term) -> Shape:
    if term.is_complex and term.is_scalar:
        raise Unsupported(f"the root of a complex number, such as `{term}`, is not supported")
    return square_shape(term, "a square root")


@CONDITIONS.of("sqrt")
def _has_root(term: Term) -> list[Formula]:
    if (literal(term) or 0) > 0 or is_natural(term):
        return []
    return [term >= 0 if term.is_scalar else positive_semidefinite(term)]


declare("sqrt", _shape, complex="keeps", real_form=1)
PARTS.add(sqrt=lambda A: whole_parts(sqrt(A)))
declare("norm", lambda _: SCALAR, complex="drops")
declare("abs", scalar_of_scalar("abs"), complex="drops")
DEFINITIONS.of("norm abs")(lambda term: sqrt(squared_norm(term)))
