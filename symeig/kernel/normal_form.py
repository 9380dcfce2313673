"""The normal form of a real term. Terms with equal normal forms are equal at all sizes and values.

For polynomial terms of independent symbolic sizes the converse holds too.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import reduce

from symeig.core.building import ZERO
from symeig.core.counts import at_most, constant, difference, integer, is_natural, linear, total
from symeig.core.definitions import exposed
from symeig.core.errors import Unsupported
from symeig.core.limits import check_time
from symeig.core.substitution import substitute, with_standard_variables
from symeig.core.symbols import fresh
from symeig.core.tables import Table
from symeig.core.term import ONE, SCALAR, Term, make
from symeig.kernel.grids import FIRST_LABEL, Cuts, Grid, scalar_grid
from symeig.kernel.polynomials import COLUMN, ROW, UNIT, Poly, constant_of, constant_poly, weighted_sum
from symeig.kernel.quotients import Quotients
from symeig.kernel.windows import has_index, over_whole_axes

FORMS = Table[Callable[..., Grid]]("laws")  # from the normaliser, the term and its arguments
_MAX_SHIFT = 3


def as_atom(space: "Normaliser", term: Term, *args: Term, transposable: bool = False) -> Grid:
    """The form of an operator that does not expand. Only if it commutes with transposing is it `transposable`."""
    return space.atom(term.op, list(map(space.form, args)), term.shape, transposable=transposable)


def _apart(gap: Term) -> tuple[Term, Term]:
    """Two counts with this difference, of which one is a bare index if that can be."""
    form = linear(gap) or {}
    index = next((symbol for symbol, weight in form.items() if symbol.op == "index" and abs(weight) == 1), None)
    if index is None:
        return ZERO, gap
    return (difference(index, gap), index) if form[index] > 0 else (index, total(index, gap))


class Normaliser(Quotients):
    """Normal forms for values at which the given symbols are symmetric, or diagonal."""

    def __init__(
        self, cuts: Cuts | None = None, symmetric: Collection[Term] = (), diagonal: Collection[Term] = ()
    ) -> None:
        super().__init__(cuts or {})
        if any(symbol.name.startswith("•") for symbol in (*symmetric, *diagonal)):
            raise Unsupported("names that start with • are kept for bound variables")
        self._symmetric, self._diagonal = frozenset((*symmetric, *diagonal)), frozenset(diagonal)
        self._forms: dict[Term, Grid] = {}
        self._reciprocals: dict[Term, Poly] = {}
        self.labels: dict[tuple[Term, Term], int] = {}  # an index symbol or a fixed position, and its range

    def label(self, position: Term, length: Term) -> int:
        return self.labels.setdefault((position, length), FIRST_LABEL + len(self.labels))

    def form(self, term: Term) -> Grid:
        if (grid := self._forms.get(term)) is None:
            check_time()
            grid = self._forms[term] = self._form(exposed(term))
        return grid

    def _form(self, term: Term) -> Grid:
        if term.is_complex:
            raise Unsupported(f"`{term}` is not a real term")
        form, shape = self.form, term.shape
        match term.op, term.args:
            case "add", summands:
                return self.added(shape, [(1, form(summand)) for summand in summands])
            case "neg", (inner,):
                return self.added(shape, [(-1, form(inner))])
            case "mul", factors:
                scalars = [form(factor).scalar for factor in factors if factor.is_scalar]
                matrices = [form(factor) for factor in factors if not factor.is_scalar]
                if not all(scalars) or not all(grid.blocks for grid in matrices):
                    return Grid(shape, {})
                chain = self._chained(matrices)
                return self.scaled(chain, reduce(self.multiply, scalars)) if scalars else chain
            case "transpose", (inner,):
                return self.transposed(form(inner))
            case "number", _:
                return scalar_grid(constant_poly(term.data))
            case "real", _:
                return self.tabulated(shape, lambda place: self._symbol_block(term, place))
            case "size" | "natural", _:
                return scalar_grid(self.count(term))
            case "index", (length,):
                return scalar_grid(self._position(self._range(length), self.label(term, length)))
            case "zeros", _:
                return Grid(shape, {})
            case "ones", _:
                return self.tabulated(shape, lambda _: UNIT)
            case "identity", _:
                return self.identity(term.rows)
            case "div", (numerator, denominator):
                if denominator not in self._reciprocals:
                    self._reciprocals[denominator] = self._reciprocal_of(denominator)
                return self.scaled(form(numerator), self._reciprocals[denominator])
            case "trace", (inner,):
                return scalar_grid(self.trace(form(inner)))
            case "diag", (inner,):
                spread = self.tabulated(shape, lambda place: form(inner).blocks.get((place[0], 0), {}))
                return self.entrywise(spread, self.identity(term.rows))
            case "kronecker", (left, right):
                return self.kronecker(form(left), form(right))
            case "block", _:
                return self._block(term)
            case "part", (whole, top, rows, left, columns):
                strip = self._rows(form(whole), top, total(rows))
                return self.transposed(self._rows(self.transposed(strip), left, total(columns)))
            case "delta", (one, other):
                return scalar_grid(self._delta(total(one), total(other)))
            case "below", (one, other):
                return scalar_grid(self._below(total(one), total(other)))
            case "sum", (index, body):
                is_cut = len(self.pieces(index.args[0])) > 1
                if not is_cut and (widened := over_whole_axes(index, body, self._is_piece)) is not None:
                    return form(widened)
                parts = [self._summed(form(piece), label, n) for piece, label, n in self.by_pieces(index, body)]
                return self.added(shape, [(1, part) for part in parts])
            case "build", _:
                row, column, entry = with_standard_variables(term).args  # so that their pieces differ in name
                return self.table(row, entry, lambda piece: self.transposed(self.table(column, piece, form)))
            case "inverse", (inner,):
                return self.inverse(form(inner))
            case "power", (base, exponent):
                return self.power(form(base), form(exponent))
            case "apply", (function, *arguments):
                return self.atom("apply", list(map(form, arguments)), shape, function)
            case "derivative", _:
                variable, body, point = with_standard_variables(term).args
                return self.atom("derivative", [form(body), form(point)], shape, variable)
        if term.op not in FORMS:
            raise Unsupported(f"`{term}` is not a real term")
        return FORMS[term.op](self, term, *term.args)

    def _symbol_block(self, symbol: Term, place: tuple[int, int]) -> Poly:
        axes = self.axes(symbol.shape, place)
        indices, is_square = tuple(axes), symbol in self._symmetric and place[0] == place[1] and bool(axes)
        if symbol in self._diagonal and place[0] != place[1]:
            return {}
        if symbol in self._symmetric and place[0] > place[1]:
            place, indices = (place[1], place[0]), indices[::-1]
        head = self.head("symbol", (symbol, place), tuple(axes[i] for i in indices), ((1, 0),) if is_square else ())
        tie = [self.delta(axes[ROW], ROW, COLUMN)] if symbol in self._diagonal and axes else []
        return self.product([(head, indices), *tie])

    def _chained(self, grids: Sequence[Grid]) -> Grid:
        """A matrix product, by halves so that a long word is not relabelled once for each factor."""
        if len(grids) < 2:
            return grids[0] if grids else scalar_grid(UNIT)
        return self.times(self._chained(grids[: len(grids) // 2]), self._chained(grids[len(grids) // 2 :]))

    def _block(self, term: Term) -> Grid:
        width = term.data[1]
        heights, widths = [b.rows for b in term.args[::width]], [b.columns for b in term.args[:width]]
        for lengths, whole in ((heights, term.rows), (widths, term.columns)):
            if tuple(piece for length in lengths for piece in self.pieces(length)) != self.pieces(whole):
                raise Unsupported(f"the size {whole} is cut into blocks in more than one way")
        blocks = {}
        for place, block in enumerate(term.args):
            down = sum(len(self.pieces(length)) for length in heights[: place // width])
            across = sum(len(self.pieces(length)) for length in widths[: place % width])
            blocks.update({(down + a, across + b): poly for (a, b), poly in self.form(block).blocks.items()})
        return Grid(term.shape, blocks)

    def _range(self, length: Term) -> Term:
        if has_index(length) or not is_natural(length):
            raise Unsupported(f"the range {length} of an index depends on another index, or may be negative")
        return length

    def _position(self, length: Term, index: int) -> Poly:
        """An index as a number."""
        return {} if length is ONE else self.product([(self.head("position", None, (length,)), (index,))])

    def _is_zero(self, poly: Poly) -> Poly:
        if (value := constant_of(poly)) is not None:
            return {} if value else UNIT
        return self.atom("is_zero", [scalar_grid(weighted_sum((self.to_one(poly), poly)))], SCALAR).scalar

    def _label_within(self, position: Term, length: Term) -> int | None:
        """The label of a position that is an index over exactly this range, or is fixed and within it."""
        if position.op == "index":
            return self.label(position, length) if position.args[0] is length else None
        is_within = not has_index(position) and is_natural(position) and at_most(position, length, 1)
        return self.label(position, length) if is_within else None

    def _delta(self, one: Term, other: Term) -> Poly:
        if (shift := (linear(one) or {}).get(ONE)) and shift == (linear(other) or {}).get(ONE):
            one, other = difference(one, integer(shift)), difference(other, integer(shift))
        for index, position in ((one, other), (other, one)):
            length = self._range(index.args[0]) if index.op == "index" else ONE
            if length is not ONE and (label := self._label_within(position, length)) is not None:
                return self.product([self.delta(length, self.label(index, length), label)])
        if at_most(one, other, 1) or at_most(other, one, 1):
            return {}
        return self._is_zero(self.form(difference(one, other)).scalar)

    def _below(self, one: Term, other: Term) -> Poly:
        """Whether one count is less than the other. A small constant between them comes out as deltas."""
        if at_most(one, other, 1) or at_most(other, one):
            return UNIT if at_most(one, other, 1) else {}
        gap = difference(other, one)
        if at_most(one, other) or at_most(gap, ONE):  # a single value decides
            is_zero = at_most(one, other)
            tie = self._delta(*_apart(gap if is_zero else difference(gap, ONE)))
            return weighted_sum((1, UNIT), (-1, tie)) if is_zero else tie
        if 0 < abs(shift := (linear(gap) or {}).get(ONE, 0)) <= _MAX_SHIFT:
            nearer = difference(gap, integer(sign := 1 if shift > 0 else -1))
            tie = self._delta(*_apart(nearer if sign > 0 else gap))
            return weighted_sum((1, self._below(*_apart(nearer))), (sign, tie))
        return self.atom("below", [self.form(gap)], SCALAR).scalar

    def _is_piece(self, start: Term, length: Term, side: Term) -> bool:
        return (start, length) in zip(self.starts(side), self.pieces(side), strict=False)

    def _rows(self, grid: Grid, first: Term, count: Term) -> Grid:
        """Some consecutive rows: whole pieces, or one row."""
        pieces, starts, shape = self.pieces(grid.shape[0]), self.starts(grid.shape[0]), (count, grid.shape[1])
        wanted = self.pieces(count)
        for k in range(len(pieces)):
            if starts[k] is total(first) and pieces[k : k + len(wanted)] == wanted:
                return Grid(shape, {(a - k, b): p for (a, b), p in grid.blocks.items() if k <= a < k + len(wanted)})
        if count is not ONE:
            raise Unsupported("a slice does not line up with the blocks of its matrix")
        for k, length in enumerate(pieces):
            if length is not ONE and (label := self._label_within(difference(first, starts[k]), length)) is not None:
                row = Grid(shape, {(0, b): poly for (a, b), poly in grid.blocks.items() if a == k})
                return self.mapped(row, lambda poly: self.renamed(poly, {ROW: label}))
        i = fresh(make("index", (grid.shape[0],), ("i", None)), first.symbols)
        selector = self.table(i, make("delta", (i, first)), self.form)  # 1 at the wanted row, and 0 elsewhere
        return self.times(self.transposed(selector), grid)

    def by_pieces(self, index: Term, body: Term) -> Iterator[tuple[Term, int, Term]]:
        """The body on each piece of the index's range, with the label and the length of that piece."""
        whole = self._range(index.args[0])
        for start, length in zip(self.starts(whole), self.pieces(whole), strict=False):
            if constant(length) == 0:
                continue
            local = index if length is whole else fresh(make("index", (length,), index.data), body.symbols)
            position = start if length is ONE else total(start, local)
            yield body if position is index else substitute(body, {index: position}), self.label(local, length), length

    def _summed(self, grid: Grid, label: int, length: Term) -> Grid:
        return self.mapped(grid, lambda poly: self.summed(poly, [label], length))

    def table(self, index: Term, body: Term, row_of: Callable[[Term], Grid]) -> Grid:
        """The matrix whose row at each value of the index is `row_of` the body."""
        rows = [(row_of(piece), label) for piece, label, _ in self.by_pieces(index, body)]
        if len(rows) != len(self.pieces(index.args[0])):
            raise Unsupported("a size is cut into an empty piece")
        blocks = {
            (a, b): self.renamed(poly, {label: ROW})
            for a, (row, label) in enumerate(rows)
            for (_, b), poly in row.blocks.items()
        }
        return Grid((index.args[0], rows[0][0].shape[1]), {place: poly for place, poly in blocks.items() if poly})

    def _reciprocal_of(self, term: Term) -> Poly:
        """Factor by factor, so that a product of sums is not multiplied out first."""
        term = exposed(term)
        if term.op == "mul" and all(factor.is_scalar for factor in term.args):
            return reduce(self.multiply, map(self._reciprocal_of, term.args))
        if term.op == "power" and constant(term.args[1]) is not None:
            return self.power(scalar_grid(self._reciprocal_of(term.args[0])), self.form(term.args[1])).scalar
        return self.reciprocal(self.form(term).scalar)
