"""Block matrices."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from symeig.core.building import add, identity, multiply, trace, zeros
from symeig.core.term import ONE, Term, make
from symeig.working.tables import Rank, Setting, law
from symeig.working.words import summands, word_of

Grid = Sequence[Sequence[Term]]


def grid_of(term: Term) -> Grid:
    width = term.data[1]
    return [term.args[start : start + width] for start in range(0, len(term.args), width)]


def from_grid(grid: Grid) -> Term:
    return make("block", tuple(entry for row in grid for entry in row), (len(grid), len(grid[0])))


def _columns(term: Term) -> Grid:
    return list(zip(*grid_of(term), strict=True))


def _identity_like(sizes: Sequence[Term]) -> Term:
    return from_grid(
        [[zeros(a, b) if j != k else identity(a) for k, b in enumerate(sizes)] for j, a in enumerate(sizes)]
    )


def diagonal_blocks(term: Term) -> list[Term]:
    """Of a block matrix that is cut alike both ways. Of any other term, none."""
    if term.op != "block" or term.data[0] != term.data[1]:
        return []
    found = [row[k] for k, row in enumerate(grid_of(term))]
    return found if all(block.rows is block.columns for block in found) else []


@law("mul", "multiply block by block | factor into block matrices", Rank.EXPAND - 2)
def _block_product(term: Term, _: Setting) -> Iterator[Term]:
    for k, (left, right) in enumerate(pairwise(term.args)):
        if left.op == right.op == "block":
            rows, columns = grid_of(left), _columns(right)
            if [block.columns for block in rows[0]] == [block.rows for block in columns[0]]:
                grid = [[add(*map(multiply, row, column)) for column in columns] for row in rows]
                yield multiply(*term.args[:k], from_grid(grid), *term.args[k + 2 :])
                return


@law("mul", "multiply each block | factor", Rank.EXPAND)
def _into_strip(term: Term, _: Setting) -> Iterator[Term]:
    for k, (left, right) in enumerate(pairwise(term.args)):
        if right.op == "block" != left.op and right.data[0] == 1 and not left.is_scalar:
            yield multiply(*term.args[:k], from_grid([[left @ block for block in right.args]]), *term.args[k + 2 :])
        if left.op == "block" != right.op and left.data[1] == 1:
            yield multiply(*term.args[:k], from_grid([[block @ right] for block in left.args]), *term.args[k + 2 :])


@law("mul neg", "scale each block", Rank.EXPAND + 2)
def _scaled(term: Term, _: Setting) -> Iterator[Term]:
    word = word_of(term)
    if [letter.op for letter in word.letters] == ["block"]:
        yield from_grid([[multiply(word.scale, block) for block in row] for row in grid_of(word.letters[0])])


@law("add", "add block by block", Rank.EXPAND + 2)
def _block_sum(term: Term, _: Setting) -> Iterator[Term]:
    if first := next((summand for summand in term.args if summand.op == "block"), None):
        unit = _identity_like([block.rows for block in diagonal_blocks(first)] or [term.rows])
        words = [(word.scale, *(word.letters or [unit])) for word in map(word_of, term.args)]
        shapes = [block.shape for block in first.args]
        if all(
            len(word) == 2 and word[1].op == "block" and [b.shape for b in word[1].args] == shapes for word in words
        ):
            sums = (add(*(multiply(scale, whole.args[k]) for scale, whole in words)) for k in range(len(shapes)))
            yield make("block", tuple(sums), first.data)


@law("transpose", "transpose block by block", Rank.INWARD)
def _block_transpose(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op == "block":
        yield from_grid([[block.T for block in column] for column in _columns(term.args[0])])


@law("trace", "the trace is that of the diagonal blocks", Rank.INWARD)
def _block_trace(term: Term, _: Setting) -> Iterator[Term]:
    if blocks := diagonal_blocks(term.args[0]):
        yield add(*map(trace, blocks))


@law("block", "the blocks make up $I$ | write $I$ in blocks", Rank.CANCEL)
def _block_identity(term: Term, _: Setting) -> Iterator[Term]:
    blocks = diagonal_blocks(term)
    is_diagonal = blocks and sum(bool(summands(block)) for block in term.args) == len(blocks)
    if is_diagonal and all(block is ONE or block.op == "identity" for block in blocks):
        yield identity(term.rows)


@law("block", "every block is zero", Rank.CANCEL)
def _block_zero(term: Term, _: Setting) -> Iterator[Term]:
    if not any(map(summands, term.args)):
        yield zeros(*term.shape)
