"""The square root of a scalar or of a semidefinite matrix, the Euclidean norm, and the absolute value."""

from symeig.core.building import Operand, literal, node
from symeig.core.counts import constant, is_natural
from symeig.core.definitions import DEFINITIONS, squared_norm
from symeig.core.existence import CONDITIONS
from symeig.core.formulas import positive_semidefinite
from symeig.core.shapes import scalar_of_scalar, square_shape
from symeig.core.signatures import declare
from symeig.core.term import SCALAR, Formula, Term


def sqrt(term: Operand) -> Term:
    """The nonnegative root of a scalar, or the positive semidefinite root of a matrix.

    >>> from symeig import scalar, sqrt
    >>> sqrt(scalar("t"))
    √t
    """
    return node("sqrt", term)


def norm(term: Operand) -> Term:
    """The Euclidean norm of a vector, or the Frobenius norm of a matrix.

    >>> from symeig import norm, vector
    >>> norm(vector("x", 3)) ** 2
    ‖x‖²
    """
    return node("norm", term)


@DEFINITIONS.of("power")
def _even_power(base: Term, exponent: Term) -> Term | None:
    """It needs no root."""
    if base.op not in ("norm", "abs") or (k := constant(exponent) or 1) % 2:
        return None
    return squared_norm(base.args[0]) if k == 2 else squared_norm(base.args[0]) ** (k // 2)


@CONDITIONS.of("sqrt")
def _has_root(term: Term) -> list[Formula]:
    if (literal(term) or 0) > 0 or is_natural(term):
        return []
    return [term >= 0 if term.is_scalar else positive_semidefinite(term)]


declare("sqrt", lambda term: square_shape(term, "a square root"))
declare("norm", lambda _: SCALAR, complex="drops")
declare("abs", scalar_of_scalar("abs"), complex="drops")
DEFINITIONS.of("norm abs")(lambda term: sqrt(squared_norm(term)))
