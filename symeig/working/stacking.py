"""Kronecker products, and matrices as columns."""

from collections.abc import Iterator
from itertools import pairwise

from symeig.core.building import dot, identity, kron, multiply, trace, vec
from symeig.core.term import ONE, Term
from symeig.working.blocks import from_grid, grid_of
from symeig.working.ring import linear_law, transposed, transposing_law
from symeig.working.tables import Rank, Setting, law, nested
from symeig.working.words import inverted, word_of

linear_law("kronecker", "the Kronecker product is linear in each factor", Rank.EXPAND + 2)
linear_law("vec", "vec is linear")
transposing_law("kronecker", "transpose of a Kronecker product", lambda flip, a, b: kron(flip(a), flip(b)))
nested("trace", "kronecker", "trace of a Kronecker product", lambda a, b: trace(a) * trace(b))
nested(
    "inverse",
    "kronecker",
    "inverse of a Kronecker product",
    lambda a, b: kron(inverted(a), inverted(b)),
    Rank.UNFOLD - 2,
)


@law("kronecker", "the Kronecker product is associative", Rank.ARRANGE)
def _regrouped(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[1].op == "kronecker":
        yield kron(kron(term.args[0], term.args[1].args[0]), term.args[1].args[1])


@law("kronecker", r"$I \otimes I = I$", Rank.CANCEL)
def _of_identities(term: Term, _: Setting) -> Iterator[Term]:
    if all(factor.op == "identity" for factor in term.args):
        yield identity(term.rows)


@law("kronecker", "a Kronecker product with a scalar is a multiple", Rank.CANCEL)
def _with_scalar(term: Term, _: Setting) -> Iterator[Term]:
    if any(factor.is_scalar for factor in term.args):
        yield multiply(*term.args)


@law("kronecker", "each block of the first factor takes the second", Rank.EXPAND)
def _by_blocks(term: Term, _: Setting) -> Iterator[Term]:
    first, second = term.args
    if first.op == "block":
        yield from_grid([[(multiply if x.is_scalar else kron)(x, second) for x in row] for row in grid_of(first)])


def _neighbours(term: Term, first: str, second: str) -> Iterator[tuple[int, Term, Term]]:
    pairs = enumerate(pairwise(term.args))
    return ((k, one, other) for k, (one, other) in pairs if (one.op, other.op) == (first, second))


@law("mul", "the mixed-product rule", Rank.EXPAND - 2)
def _mixed_product(term: Term, _: Setting) -> Iterator[Term]:
    for k, one, other in _neighbours(term, "kronecker", "kronecker"):
        if all(a.columns is b.rows for a, b in zip(one.args, other.args, strict=True)):
            yield multiply(*term.args[:k], kron(*map(multiply, one.args, other.args)), *term.args[k + 2 :])


@law("mul", r"$(B^\top \otimes A) \operatorname{vec} X = \operatorname{vec}(AXB)$", Rank.EXPAND - 2)
def _applied(term: Term, _: Setting) -> Iterator[Term]:
    for k, one, other in _neighbours(term, "kronecker", "vec"):
        (right, left), (middle,) = one.args, other.args
        yield multiply(*term.args[:k], vec(multiply(left, middle, transposed(right))), *term.args[k + 2 :])


@law("mul", r"$\operatorname{vec}(A)^\top \operatorname{vec}(B) = \operatorname{tr}(A^\top B)$", Rank.EXPAND)
def _inner_product(term: Term, _: Setting) -> Iterator[Term]:
    if len(term.args) == 2 and term.is_scalar:
        for _k, row, column in _neighbours(term, "transpose", "vec"):
            if row.args[0].op == "vec":
                yield dot(row.args[0].args[0], column.args[0])


@law("vec", "vec of a column is the column", Rank.CANCEL)
def _of_column(term: Term, _: Setting) -> Iterator[Term]:
    if ONE in (inner := term.args[0]).shape:
        yield inner if inner.columns is ONE else inner.T


@law("vec", "vec of an outer product", Rank.ARRANGE)
def _of_outer_product(term: Term, _: Setting) -> Iterator[Term]:
    letters = (word := word_of(term.args[0])).letters
    for k in (k for k in range(1, len(letters)) if letters[k].rows is ONE):
        yield multiply(word.scale, kron(transposed(multiply(*letters[k:])), multiply(*letters[:k])))
