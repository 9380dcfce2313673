"""From normal forms back to terms, as matrix products wherever a network allows it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import lcm

from symeig.core import building as op
from symeig.core.building import ZERO
from symeig.core.counts import difference, from_linear, is_dimension, linear, total
from symeig.core.limits import check_time
from symeig.core.stacking import commutation, commuted_sides
from symeig.core.substitution import renamed
from symeig.core.symbols import fresh, index, natural
from symeig.core.term import ONE, SCALAR, Shape, Term, make
from symeig.kernel.grids import FIRST_LABEL, Atom, Grid
from symeig.kernel.labelling import Factor
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import COLUMN, ROW, Head, Monomial, Number, Poly, weighted_sum
from symeig.search.rewrite.edges import Edge, as_kronecker
from symeig.search.rewrite.words import Word, sum_of_words
from symeig.search.tables import ATOMS, PLAIN_ATOM, PRODUCTS

Names = Mapping[int, Term]  # the position that each label stands for


class Readback:
    def __init__(self, space: Normaliser, by_entries: bool = False) -> None:
        self.space = space
        self.by_entries = by_entries  # write every sum out, instead of as a matrix product
        self.taken: Collection[Term] = ()  # symbols whose names the index of a product or maximum avoids
        self._symmetric: set[Term] = set()
        self._atoms: dict[object, Term] = {}
        self._read: dict[object, list[Edge]] = {}

    def names(self) -> Names:
        return {label: position for (position, _), label in self.space.labels.items()}

    def term(self, grid: Grid, names: Names | None = None) -> Term:
        names = self.names() if names is None else names
        heights, widths = map(self.space.pieces, grid.shape)
        if not grid.blocks:
            return op.zeros(*grid.shape)
        blocks = [
            self.poly(grid.blocks.get((a, b), {}), (height, width), names)
            for a, height in enumerate(heights)
            for b, width in enumerate(widths)
        ]
        return blocks[0] if len(blocks) == 1 else make("block", tuple(blocks), (len(heights), len(widths)))

    def poly(self, poly: Poly, shape: Shape = SCALAR, names: Names | None = None) -> Term:
        return sum_of_words(self.words(poly, shape, names), shape)

    def words(self, poly: Poly, shape: Shape, names: Names | None = None) -> list[Word]:
        names = self.names() if names is None else names
        return [self._word(monomial, coefficient, shape, names) for monomial, coefficient in poly.items()]

    def block_of(self, whole: Term, place: tuple[int, int]) -> Term:
        (top, rows), (left, columns) = (
            (self.space.starts(side)[k], self.space.pieces(side)[k]) for side, k in zip(whole.shape, place, strict=True)
        )
        return whole if (rows, columns) == whole.shape else make("part", (whole, top, rows, left, columns))

    def atom(self, atom: Atom, positions: Sequence[Term]) -> Term:
        """The whole value of which the atom is a block."""
        if (key := (atom, *positions)) not in self._atoms:
            self._atoms[key] = self._atom(atom, dict(enumerate(positions, FIRST_LABEL)))
        return self._atoms[key]

    def _atom(self, atom: Atom, names: Names) -> Term:
        grids = self.space.arguments(atom)
        if written := ATOMS.get(atom.op, PLAIN_ATOM).written:
            return written(self, grids, names)
        arguments = [self.term(grid, names) for grid in grids]
        match atom.op:
            case "reciprocal":
                return 1 / arguments[0]
            case "is_zero":
                whole = lcm(*(coefficient.denominator for coefficient in grids[0].scalar.values()))
                return op.delta(self.poly(weighted_sum((whole, grids[0].scalar)), SCALAR, names), ZERO)
            case "below":
                form = linear(arguments[0]) or {}
                above = from_linear({key: weight for key, weight in form.items() if weight > 0})
                return op.node("below", difference(above, arguments[0]), above)
            case _ if atom.subject and atom.subject.op == "natural":
                counter = fresh(natural("k"), arguments[0].symbols)
                return renamed(op.node(atom.op, atom.subject, *arguments), [counter])
            case "power":
                return make("power", (arguments[0], _as_count(arguments[1])))
            case "apply" | "derivative":
                return op.node(atom.op, atom.subject, *(map(_as_count, arguments) if atom.op == "apply" else arguments))
        if atom.subject:  # the variable of a binder
            return op.node(atom.op, atom.subject, *arguments)
        return op.node(atom.op, *map(_as_count, arguments) if all(map(linear, arguments)) else arguments)

    def own_axes(self, head: Head) -> tuple[int, ...]:
        """The axes of the head's block. Any further indices of the head are labels inside it."""
        match head.kind:
            case "symbol":
                return tuple(self.space.axes(head.data[0].shape, head.data[1]))
            case "atom" | "hole":
                return tuple(self.space.axes(head.data.shape, head.data.block))
            case "digits":
                return (ROW,)
        return (ROW, COLUMN) if head.kind == "delta" and is_dimension(head.ranges[0]) else ()

    def _edge(self, factor: Factor, names: Names) -> Edge:
        head, indices = self.space.heads[factor[0]], factor[1]
        axes = self.own_axes(head)
        positions = [names[label] for label in indices[len(axes) :]]
        match head.kind:
            case "symbol":
                term = self.block_of(*head.data)
            case "atom":
                term = self.block_of(self.atom(head.data, positions), head.data.block)
            case "hole":
                term = self.block_of(head.data.at(positions), head.data.block)
            case "digits":
                term = op.kron(*(op.identity(n)[:, at] for n, at in zip(head.ranges[1:], positions, strict=True)))
            case "delta" if all(index in names for index in indices):
                return Edge((op.delta(*(names[index] for index in indices)),), None, None)
            case "delta":
                term = op.identity(head.ranges[0])
            case _:
                term = head.data if head.kind == "count" else positions[0]
        if len(axes) == 2 and (1, 0, *range(2, len(indices))) in head.symmetries:
            self._symmetric.add(term)
        ends = [dict(zip(axes, indices, strict=False)).get(axis) for axis in (ROW, COLUMN)]
        if any(end in names for end in ends):
            term = term[tuple(names[end] if end is not None and end in names else slice(None) for end in ends)]
        return Edge((term,), *(None if end in names else end for end in ends))

    def transposed(self, letters: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(map(self._transpose, reversed(letters)))

    def _transpose(self, x: Term) -> Term:
        if x in self._symmetric or x.is_scalar or x.op in ("diag", "identity"):
            return x
        if x.op == "kronecker":
            return op.kron(*(op.multiply(*self.transposed(f.args if f.op == "mul" else [f])) for f in x.args))
        if sides := commuted_sides(x):
            return commutation(*sides[::-1])
        return x.args[0] if x.op == "transpose" else x.T

    def _from(self, edge: Edge, start: int | None) -> Edge:
        return edge if edge.start == start else Edge(self.transposed(edge.letters), edge.end, edge.start)

    def _plainest(self, letters: tuple[Term, ...]) -> Term:
        """A scalar or the argument of a trace, whichever way round has fewer transposes."""
        options = letters, self.transposed(letters)
        return op.multiply(*min(options, key=lambda word: sum(x.op == "transpose" for x in word)))

    def _eliminate(self, edges: list[Edge], index: int, length: Term, may_merge: bool) -> list[Edge] | None:
        """The edges after one step towards summing out the index."""
        check_time()
        here = [self._from(edge, index) for edge in edges if index in (edge.start, edge.end)]
        others = [edge for edge in edges if index not in (edge.start, edge.end)]
        loops = [edge for edge in here if edge.end == index]
        if loops and len(here) == 1:
            return [*others, Edge((op.trace(self._plainest(here[0].letters)),), None, None)]
        if not loops and len(here) <= 2:
            first = self._from(here[0], here[0].end)
            second = here[1] if len(here) == 2 else Edge((op.ones(length),), index, None)
            letters = first.letters + second.letters
            is_scalar = first.start is None and second.end is None
            return [*others, Edge((self._plainest(letters),) if is_scalar else letters, first.start, second.end)]
        if not may_merge:
            return None
        if loops:
            here.remove(loops[0])
            return [*others, *here, Edge(_diagonal(loops[0].letters), index, None)]
        for k, one in enumerate(here):
            for other in here[:k] + here[k + 1 :]:
                if one.end is None or one.end == other.end:
                    here.remove(one)
                    here.remove(other)
                    return [
                        *others,
                        *here,
                        Edge(_merged(one.letters, other.letters, one.end is None), index, other.end),
                    ]
        return None

    def _edges(self, factors: Sequence[Factor], names: Names) -> list[Edge]:
        """A network as edges between its row and column alone."""
        heads = self.space.heads
        ranges = {i: n for head, indices in factors for i, n in zip(indices, heads[head].ranges, strict=True)}
        numbers = [n for f in factors if (n := self.space.as_digits(f)) and not names.keys() >= set(n.indices[1:])]
        plain = [factor for factor in factors if self.space.as_digits(factor) not in numbers]
        inside = [i for head, indices in plain for i in indices[len(self.own_axes(heads[head])) :] if i not in names]
        summed = [i for i in ranges if i < 0 and i not in names]
        written_out = [i for i in summed if self.by_entries or i in inside] or inside
        if not written_out:
            edges, left = [self._edge(factor, names) for factor in plain], numbers
            while True:
                tied = {i for number in left for i in number.indices}
                used = tied | {end for edge in edges for end in (edge.start, edge.end)}
                summed = [i for i in summed if i in used]
                if not summed and not left:
                    return edges
                loose = [i for i in summed if i not in tied]
                steps = (self._eliminate(edges, i, ranges[i], merge) for merge in (False, True) for i in loose)
                if fewer := next(filter(None, steps), None):
                    edges = fewer
                elif found := as_kronecker(left, edges, names, self._from):
                    left, edges = found
                else:
                    break
            digits = [i for number in numbers for i in number.indices[1:] if i not in names]
            written_out = [i for i in digits if i < 0] or digits or summed
        chosen = max(written_out, key=lambda i: (i >= 0, sum(i in indices for _, indices in factors), i))
        if chosen >= 0:
            free = [axis for axis in (ROW, COLUMN) if axis in ranges]
            for axis in free:
                names = {**names, axis: new_index(ranges[axis], names.values())}
            entry = self._assembled(1, self._edges(factors, names), SCALAR).term(SCALAR)
            table = op.from_entries([names[axis] for axis in free] if len(free) == 2 else names[free[0]], entry)
            return [Edge((table,), free[0], free[1] if len(free) == 2 else None)]
        i = new_index(ranges[chosen], names.values())
        ends = [axis if axis in ranges and axis not in names else None for axis in (ROW, COLUMN)]
        rows, columns = (ONE if axis is None else ranges[axis] for axis in ends)
        body = self._assembled(1, self._edges(factors, {**names, chosen: i}), (rows, columns)).term((rows, columns))
        return [Edge((op.sum_over(i, body),), *ends)]

    def _assembled(self, coefficient: Number, edges: Iterable[Edge], shape: Shape) -> Word:
        scalars: list[Term] = []
        groups: dict[tuple[int | None, int | None], list[tuple[Term, ...]]] = {}
        for edge in edges:
            if edge.start is None and edge.end is None:
                scalars.append(op.multiply(*edge.letters))
            elif edge.start == edge.end:
                groups.setdefault((edge.start, None), []).append(_diagonal(edge.letters))
            else:
                edge = self._from(edge, ROW if ROW in (edge.start, edge.end) else COLUMN)
                groups.setdefault((edge.start, edge.end), []).append(edge.letters)
        left, middle, right = (
            reduce(lambda a, b: _merged(a, b, False), groups[ends]) if ends in groups else ()
            for ends in ((ROW, None), (ROW, COLUMN), (COLUMN, None))
        )
        if middle:
            left, right = ((op.diag(op.multiply(*side)),) if side else () for side in (left, right))
            letters = tuple(letter for letter in left + middle + right if letter.op != "identity") or middle
        elif not left and not right:
            letters = () if shape == SCALAR else (op.ones(*shape),)
        else:
            left, right = (
                side or (() if n is ONE else (op.ones(n),)) for side, n in zip((left, right), shape, strict=True)
            )
            letters = left + self.transposed(right)
        return Word(Fraction(coefficient), tuple(Counter(scalars).elements()), letters)

    def _word(self, monomial: Monomial, coefficient: Number, shape: Shape, names: Names) -> Word:
        edges: list[Edge] = []
        for network in monomial:
            if (key := (network, *map(names.get, self.space.free[network]))) not in self._read:
                self._read[key] = self._edges(self.space.networks[network], names)
            edges += self._read[key]
        return self._assembled(coefficient, edges, shape)


def _merged(one: tuple[Term, ...], other: tuple[Term, ...], as_diagonal: bool) -> tuple[Term, ...]:
    if as_diagonal and other[-1].columns is not ONE:
        return op.diag(op.multiply(*one)), *other
    return (PRODUCTS["parallel"](op.multiply(*one), op.multiply(*other)),)


def _diagonal(letters: tuple[Term, ...]) -> tuple[Term, ...]:
    """The vector on the diagonal of a square product."""
    square = op.multiply(*letters)
    return PRODUCTS["parallel"](square, op.identity(square.rows)), op.ones(square.rows)


def new_index(length: Term, taken: Iterable[Term]) -> Term:
    used = {symbol.name for term in (*taken, length) for symbol in term.symbols}
    names = (letter + "'" * primes for primes in range(len(used) + 1) for letter in "ijkl")
    return index(next(name for name in names if name not in used), length)


def _as_count(term: Term) -> Term:
    return total(term) if linear(term) is not None else term
