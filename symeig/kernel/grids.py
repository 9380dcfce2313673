"""Matrices of polynomials. Each axis is cut into pieces, and each block has one polynomial for all its entries.

A length is cut the same way wherever it occurs, so blocks always line up. Pieces of length 1 are single entries.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate as running
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

from symeig.core.counts import integer, is_natural, total
from symeig.core.counts import product as times
from symeig.core.errors import Unsupported
from symeig.core.term import ONE, SCALAR, Shape, Term
from symeig.kernel.digits import Digits
from symeig.kernel.labelling import Indices
from symeig.kernel.polynomials import COLUMN, ROW, UNIT, Monomial, Number, Poly, Polynomials, accumulate

Cuts: TypeAlias = Mapping[Term, tuple[Term, ...]]
FrozenBlocks: TypeAlias = tuple[tuple[tuple[int, int], tuple[tuple[Monomial, Number], ...]], ...]

FIRST_LABEL = 2  # free indices from here on stand for index symbols and fixed positions
_MAX_PERMUTED = 4


class Grid(NamedTuple):
    shape: Shape
    blocks: dict[tuple[int, int], Poly]  # a missing block is zero

    @property
    def scalar(self) -> Poly:
        return self.blocks.get((0, 0), {})


class Atom(NamedTuple):
    """One block of an operator's value that does not expand. Its arguments number their labels afresh."""

    op: str
    subject: Term | None  # the function, or the variable of a derivative
    argument_shapes: tuple[Shape, ...]
    arguments: tuple[FrozenBlocks, ...]
    shape: Shape
    block: tuple[int, int]


def scalar_grid(poly: Poly) -> Grid:
    return Grid(SCALAR, {(0, 0): poly} if poly else {})


def _frozen(grid: Grid) -> FrozenBlocks:
    return tuple(sorted((place, tuple(sorted(poly.items()))) for place, poly in grid.blocks.items()))


class Grids(Polynomials):
    def __init__(self, cuts: Cuts) -> None:
        super().__init__()
        self._cuts = dict(cuts)
        self._pieces: dict[Term, tuple[Term, ...]] = {}
        self._starts: dict[Term, list[Term]] = {}
        for length, pieces in self._cuts.items():
            is_proper = all(piece is total(piece) and piece is not length for piece in pieces)
            is_proper &= all(symbol.op != "index" for piece in pieces for symbol in piece.symbols)
            if not is_proper or total(*pieces) is not length or not all(map(is_natural, pieces)):
                raise Unsupported(f"{length} cannot be cut into {pieces}")

    def pieces(self, length: Term) -> tuple[Term, ...]:
        if length not in self._cuts:
            return (length,)
        if length not in self._pieces:
            self._pieces[length] = tuple(piece for part in self._cuts[length] for piece in self.pieces(part))
        return self._pieces[length]

    def starts(self, length: Term) -> list[Term]:
        """Where each piece starts, and last of all the length."""
        if length not in self._starts:
            self._starts[length] = list(running(self.pieces(length), total, initial=integer(0)))
        return self._starts[length]

    def axes(self, shape: Shape, block: tuple[int, int]) -> dict[int, Term]:
        """The free indices of a block, with their ranges."""
        lengths = self.pieces(shape[0])[block[0]], self.pieces(shape[1])[block[1]]
        return {axis: lengths[axis] for axis in (ROW, COLUMN) if lengths[axis] is not ONE}

    def tabulated(self, shape: Shape, entry: Callable[[tuple[int, int]], Poly]) -> Grid:
        rows, columns = shape
        places = product(range(len(self.pieces(rows))), range(len(self.pieces(columns)))) if self._cuts else [(0, 0)]
        return Grid(shape, {place: poly for place in places if (poly := entry(place))})

    def mapped(self, grid: Grid, change: Callable[[Poly], Poly]) -> Grid:
        return Grid(grid.shape, {place: new for place, poly in grid.blocks.items() if (new := change(poly))})

    def identity(self, length: Term) -> Grid:
        diagonal = (UNIT if n is ONE else self.product([self.delta(n, ROW, COLUMN)]) for n in self.pieces(length))
        return Grid((length, length), {(a, a): poly for a, poly in enumerate(diagonal)})

    def added(self, shape: Shape, parts: Sequence[tuple[Number, Grid]]) -> Grid:
        blocks: dict[tuple[int, int], Poly] = {}
        for weight, grid in parts:
            for place, poly in grid.blocks.items():
                accumulate(blocks.setdefault(place, {}), poly, weight)
        return Grid(shape, {place: poly for place, poly in blocks.items() if poly})

    def scaled(self, grid: Grid, scalar: Poly) -> Grid:
        return Grid(grid.shape, {at: new for at, poly in grid.blocks.items() if (new := self.multiply(poly, scalar))})

    def transposed(self, grid: Grid) -> Grid:
        blocks = {(b, a): self.renamed(poly, {ROW: COLUMN, COLUMN: ROW}) for (a, b), poly in grid.blocks.items()}
        return Grid((grid.shape[1], grid.shape[0]), blocks)

    def entrywise(self, left: Grid, right: Grid) -> Grid:
        return self.tabulated(left.shape, lambda at: self.multiply(left.blocks.get(at, {}), right.blocks.get(at, {})))

    def times(self, left: Grid, right: Grid) -> Grid:
        """The matrix product."""
        blocks: dict[tuple[int, int], Poly] = {}
        inner = self.pieces(left.shape[1])
        for ((a, k), one), ((other_k, b), other) in product(left.blocks.items(), right.blocks.items()):
            if k == other_k:
                if inner[k] is ONE:
                    poly = self.multiply(one, other)
                else:
                    poly = self.contract(one, {COLUMN: -1}, other, {ROW: -1}, inner[k])
                accumulate(blocks.setdefault((a, b), {}), poly)
        return Grid((left.shape[0], right.shape[1]), {place: poly for place, poly in blocks.items() if poly})

    def kronecker(self, left: Grid, right: Grid) -> Grid:
        """Each pair of blocks gives a block, so the cuts of the factors must be those of the product."""
        sides = list(zip(left.shape, right.shape, strict=True))
        for outer, inner in sides:
            is_contiguous = len(self.pieces(inner)) == 1 or set(self.pieces(outer)) == {ONE}
            lengths = tuple(times(a, b) for a in self.pieces(outer) for b in self.pieces(inner))
            if not is_contiguous or lengths != self.pieces(times(outer, inner)):
                raise Unsupported("the blocks of a Kronecker product do not line up with those of its factors")
        blocks = {}
        for (at, one), (within, other) in product(left.blocks.items(), right.blocks.items()):
            axes = self.axes(left.shape, at), self.axes(right.shape, within)
            digits = [(side, axis) for side in (0, 1) for axis in axes[side]]
            names = [{axis: -1 - digits.index((side, axis)) for axis in axes[side]} for side in (0, 1)]
            runs = (tuple((names[s][axis], axes[s][axis]) for s in (0, 1) if axis in axes[s]) for axis in (ROW, COLUMN))
            ties = tuple(tie for axis, run in enumerate(runs) for tie in self.digits(Digits(axis, run)))
            poly = self.contract(one, names[0], other, names[1], *(axes[s][axis] for s, axis in digits), ties=ties)
            row, column = (a * len(self.pieces(n)) + b for a, b, n in zip(at, within, right.shape, strict=True))
            blocks[row, column] = poly
        return Grid((times(*sides[0]), times(*sides[1])), {place: poly for place, poly in blocks.items() if poly})

    def trace(self, grid: Grid) -> Poly:
        poly: Poly = {}
        for a, length in enumerate(self.pieces(grid.shape[0])):
            accumulate(poly, self.summed(grid.blocks.get((a, a), {}), (ROW, COLUMN), length))
        return poly

    def atom(
        self, op: str, arguments: Sequence[Grid], shape: Shape, subject: Term | None = None, transposable: bool = False
    ) -> Grid:
        """An operator's value as heads that depend only on the normal forms of its arguments.

        The labels in the arguments become indices of the heads. If `transposable`, transposing the first
        argument transposes the value, so both are written with the same heads.
        """
        ranges = self.free_ranges(poly for grid in arguments for poly in grid.blocks.values())
        labels = sorted(label for label in ranges if label >= FIRST_LABEL)
        readings: dict[tuple[FrozenBlocks, ...], list[tuple[bool, Indices]]] = {}
        for flip in (False, True) if transposable and arguments[0].shape != SCALAR else (False,):
            grids = [self.transposed(arguments[0]), *arguments[1:]] if flip else arguments
            for order in permutations(labels) if len(labels) <= _MAX_PERMUTED else [tuple(labels)]:
                names = {label: FIRST_LABEL + rank for rank, label in enumerate(order)}
                frozen = tuple(_frozen(self.mapped(grid, lambda p: self.renamed(p, names))) for grid in grids)  # noqa: B023
                readings.setdefault(frozen, []).append((flip, order))
        frozen = min(readings)

        def entry(place: tuple[int, int]) -> Poly:
            axes = self.axes(shape, place)
            options = [
                ((place[1], place[0]), (*reversed(axes), *order)) if flip else (place, (*axes, *order))
                for flip, order in readings[frozen]
            ]
            block, indices = min(options)
            symmetries = {tuple(map(indices.index, other)) for at, other in options if at == block and other != indices}
            data = Atom(op, subject, tuple(grid.shape for grid in arguments), frozen, shape, block)
            head = self.head("atom", data, tuple({**ranges, **axes}[i] for i in indices), tuple(sorted(symmetries)))
            return self.product([(head, indices)])

        return self.tabulated(shape, entry)

    def arguments(self, atom: Atom) -> list[Grid]:
        return [
            Grid(shape, {place: dict(poly) for place, poly in blocks})
            for shape, blocks in zip(atom.argument_shapes, atom.arguments, strict=True)
        ]
