"""The terms that Python's infix operators and square brackets stand for."""

from typing import Any

from symeig.core.building import ZERO, Operand, as_term
from symeig.core.counts import constant, difference, total
from symeig.core.errors import ShapeError, Unsupported
from symeig.core.term import ONE, Term, make


def extended(op: str, left: Operand, right: Operand) -> Term:
    """`a + b + c` is one sum and `a @ b @ c` one product. Brackets on the right stay."""
    left, right = as_term(left), as_term(right)
    if left.op == op and not (op == "mul" and left.is_scalar and any(not arg.is_scalar for arg in left.args)):
        return make(op, (*left.args, right))
    return make(op, (left, right))


def _span(key: Any, side: Term) -> tuple[Term, Term]:
    def position(value: Operand) -> Term:
        term = total(as_term(value))
        return total(side, term) if (constant(term) or 0) < 0 else term

    if not isinstance(key, slice):
        return position(key), ONE
    if key.step is not None:
        raise Unsupported("a slice with a step is not supported")
    start = ZERO if key.start is None else position(key.start)
    return start, difference(side if key.stop is None else position(key.stop), start)


def select(term: Term, key: Any) -> Term:
    """`x[i]`, `A[i, j]`, `A[:, j]` and other slices, counting from 0 as numpy does."""
    if not isinstance(key, tuple):
        key = (0, key) if term.rows is ONE else (key, slice(None))
    if len(key) != 2:
        raise ShapeError(f"`{term}` takes one or two indices, not {len(key)}")
    return make("part", (term, *_span(key[0], term.rows), *_span(key[1], term.columns)))
