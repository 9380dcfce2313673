"""The checks of which the shape rules of operators are made."""

from collections.abc import Callable

from symeig.core.counts import constant, is_dimension, total
from symeig.core.errors import LimitExceeded, ShapeError
from symeig.core.limits import MAX_FIXED_SIZE
from symeig.core.term import SCALAR, Shape, Term


def describe(term: Term) -> str:
    """A term with its shape in words, for messages."""
    rows, columns = (f"({side})" if side.op == "add" else str(side) for side in term.shape)
    return f"`{term}` is " + ("a scalar" if term.is_scalar else f"{rows}×{columns}")


def dimensions(rows: Term, columns: Term) -> Shape:
    for side in (rows, columns):
        if not is_dimension(side):
            raise ShapeError(f"`{side}` is not a size: it must be made of sizes, and be at least 1")
        if (constant(side) or 0) > MAX_FIXED_SIZE:
            raise LimitExceeded(f"the size {side} is above the limit of {MAX_FIXED_SIZE}")
    return total(rows), total(columns)


def common_shape(*terms: Term, action: str) -> Shape:
    for other in terms[1:]:
        if other.shape != terms[0].shape:
            raise ShapeError(f"cannot {action}: {describe(terms[0])}, but {describe(other)}")
    return terms[0].shape


def scalar_shape(*terms: Term, role: str) -> Shape:
    for term in terms:
        if not term.is_scalar:
            raise ShapeError(f"{role} must be a scalar, but {describe(term)}")
    return SCALAR


def square_shape(term: Term, user: str) -> Shape:
    if term.rows is not term.columns:
        raise ShapeError(f"{user} needs a square matrix, but {describe(term)}")
    return term.shape


def scalar_of_square(user: str) -> Callable[[Term], Shape]:
    """The rule of an operator that takes a square matrix to a scalar."""
    return lambda matrix: square_shape(matrix, user) and SCALAR


def scalar_of_scalar(name: str) -> Callable[[Term], Shape]:
    return lambda term: scalar_shape(term, role=f"the argument of {name}")
