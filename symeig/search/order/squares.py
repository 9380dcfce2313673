"""Candidates for a certificate of an inequality: sums of generators times squares.

They are read off the monomials that have to be accounted for. Generators are divided out of a monomial, and
what remains is split into two halves. The halves that share weights and summed indices span the squares.
A semidefinite matrix M gives the squares zᵀMz in the same way.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, islice, product

from symeig.core.counts import is_dimension
from symeig.core.term import ONE, SCALAR, Term
from symeig.kernel.grids import Grid, scalar_grid
from symeig.kernel.polynomials import COLUMN, ROW, UNIT, Monomial, Poly, weighted_sum
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known
from symeig.search.order.generators import Generator
from symeig.search.order.gram import directions, gram_matrix, square_root
from symeig.search.order.halves import Halver, Summed
from symeig.search.rewrite.matching import Flat, Pattern

Weights = tuple[tuple[Generator, tuple[int, ...]], ...]  # generators, each with a label for each port
Half = tuple[int, Monomial]  # one block of a vector z, or with block 0 a scalar
MAX_HALVES = 10
_MOST_HIDING = 6  # factors of a monomial whose halves are squared, to see what those rewrite to


@dataclass(frozen=True, eq=False)
class Candidate:
    """The sum, over the summed labels, of the weights times the square of the root."""

    poly: Poly
    weights: Weights = ()
    summed: Summed = ()
    root: Grid | None = None
    form: Known | None = None  # that the matrix between the two copies of the root is semidefinite
    less: tuple[int, ...] = ()  # if given, the term at these fixed labels is taken off the sum

    @property
    def has_positive_weights(self) -> bool:
        has_terms = all(is_dimension(length) for _, length in self.summed)
        return has_terms and not self.less and all(generator.is_strict for generator, _ in self.weights)

    @property
    def leads_on(self) -> bool:
        """Whether it is one fact at one place, whose other monomials may be accounted for in turn."""
        if self.root is None:
            return len(self.weights) == 1
        return self.form is not None and not self.weights and sum(map(len, self.root.blocks.values())) == 1

    @property
    def is_strict(self) -> bool:
        return self.root is None and self.has_positive_weights


@dataclass
class _Frame:
    halves: dict[Half, None] = field(default_factory=dict)  # those whose own squares are among the monomials
    mixed: list[tuple[Half, Half]] = field(default_factory=list)
    roots: list[Poly] = field(default_factory=list)


class Squares:
    def __init__(self, in_force: EquationSet, generators: Sequence[Generator], positions: dict[int, Term]) -> None:
        self.in_force, self.space, self.halver = in_force, in_force.space, Halver(in_force.space)
        self.generators, self.positions = generators, positions
        self._frames: dict[tuple[Weights, Summed, Summed, Known | None], _Frame] = {}
        self._rests: dict[tuple[Weights, Summed], dict[Monomial, None]] = {}
        self.wanted: set[Monomial] = set()
        self._middles = [
            (form, place, Pattern(flat, axes))
            for form in in_force.stated("positive_semidefinite")
            if not form.ports and not in_force.has_roots
            for place, poly in self.space.form(form.formula.args[0]).blocks.items()
            for axes in [self.space.axes(form.formula.args[0].shape, place)]
            for flat in map(in_force.order.flat, dict.fromkeys([*poly, *in_force.reduce(poly)[0]]))
            if flat.factors and flat.ranges.keys() >= axes.keys()
        ]

    @property
    def has_compound_form(self) -> bool:
        """Whether some semidefinite matrix is a sum, whose other summands must then be accounted for."""
        return len({form for form, *_ in self._middles}) < len(self._middles)

    def _frame(self, weights: Weights, outer: Summed, shared: Summed, form: Known | None = None) -> _Frame:
        return self._frames.setdefault((weights, outer, shared, form), _Frame())

    def _fixed(self, length: Term) -> list[int]:
        return [label for label, other in self.positions.items() if other is length]

    def account_for(self, monomial: Monomial, weights: Weights = (), summed: Summed = (), first: int = 0) -> None:
        rests = self._rests.setdefault((weights, summed), {})
        if monomial in rests:
            return
        rests[monomial] = None
        self.in_force.budget.spend(2)
        flat = self.in_force.order.flat(monomial)
        self._split(flat, weights, summed)
        for place in range(first, len(self.generators)) if len(weights) < 2 + min(self.in_force.effort, 2) else ():
            generator = self.generators[place]
            for used, found in chain.from_iterable(islice(p.matches(flat), 4) for p in generator.patterns):
                ends = dict.fromkeys(found[port] for port in generator.ports if found.get(port, 0) < 0)
                names, more = self.halver.opened(flat, list(ends), len(summed))
                rest = self.halver.monomial([f for k, f in enumerate(flat.factors) if k not in used], names)
                options = (
                    [names.get(found[port], found[port])] if port in found else self._fixed(length)
                    for port, length in generator.ports.items()
                )
                for labels in islice(product(*options), 4):
                    self.account_for(rest, (*weights, (generator, labels)), summed + more, place)

    def _split(self, flat: Flat, weights: Weights, summed: Summed) -> None:
        for shared, half in self.halver.equal_halves(flat, len(summed)):
            self._frame(weights, summed, shared).halves[0, half] = None
        for form, (a, b), middle in self._middles:
            for shared, left, right in self.halver.around(middle, flat, len(summed)):
                frame = self._frame(weights, summed, shared, form)
                if (a, left) == (b, right):
                    frame.halves[a, left] = None
                    self._share_preimage(form, left, weights, summed, shared)
                else:
                    frame.mixed.append(((a, left), (b, right)))
        if len(flat.monomial) == 2 and flat.monomial[0] == flat.monomial[1]:
            self._cauchy_schwarz(self.in_force.order.flat(flat.monomial[:1]), weights, summed)
        is_short = len(flat.monomial) == 1 and len(flat.factors) <= _MOST_HIDING
        if is_short and self.in_force.effort > 0 and self.in_force.rules and not weights:
            self._hidden_squares(flat)
        for position, length in self.positions.items() if self.in_force.effort > 0 and not summed else ():
            ((label, _),) = shared = self.halver.labels([length], 0)
            unit = 0, self.halver.monomial([self.space.delta(length, label, position)], {})
            frame = self._frame(weights, summed, shared)
            frame.halves |= {} if flat.factors else {unit: None}
            frame.mixed += [(unit, (0, half)) for half in self.halver.partners_of_unit_vector(position, label, flat)]

    def _hidden_squares(self, flat: Flat) -> None:
        """The factors of an inner product whose own squares rewrite to monomials that are to be accounted for."""
        for *sides, indices in self.halver.inner_products(flat):
            shared = self.halver.labels([*indices.values()], 0)
            for side in sides:
                half = self.halver.monomial(side, {i: label for i, (label, _) in zip(indices, shared, strict=True)})
                square = self.in_force.reduce(self.value((), shared, self.space.multiply({half: 1}, {half: 1})))[0]
                if square and square.keys() <= self.wanted:
                    self._frame((), (), shared).halves[0, half] = None

    def _share_preimage(self, form: Known, half: Monomial, weights: Weights, outer: Summed, shared: Summed) -> None:
        """uᵀM⁻¹u is the form of M at M⁻¹u, and that vector may serve other forms too."""
        inverse = form.formula.args[0]
        if inverse.op == "inverse" and len(self.space.pieces(inverse.rows)) == 1:
            image = self.space.times(self.space.form(inverse), Grid((inverse.rows, ONE), {(0, 0): {half: 1}})).scalar
            for other in {other: None for other, *_ in self._middles if other.formula.args[0].op != "inverse"}:
                if other.formula.args[0].shape == inverse.shape:
                    self._frame(weights, outer, shared, other).halves.update(((0, m), None) for m in image)

    def _cauchy_schwarz(self, inner: Flat, weights: Weights, summed: Summed) -> None:
        """For the square of ⟨a, b⟩, or of ⟨Sa, S⁻¹b⟩ with a root S: the root a_I b_J − a_J b_I."""
        space = self.space
        for a, b, shared in self.halver.inner_products(inner):
            both = self.halver.labels([*shared.values()] * 2, len(summed))
            one, other = [label for label, _ in both[: len(shared)]], [label for label, _ in both[len(shared) :]]
            sides: list[Poly] = [
                {self.halver.monomial(side, dict(zip(shared, one, strict=True))): 1} for side in (a, b)
            ]
            options = [sides]
            for root in (root for root in self.in_force.roots if root.rows is next(iter(shared.values()))):
                matrices = space.form(root).scalar, space.form(root.I).scalar
                for pair in (matrices, matrices[::-1]):
                    maps = zip(pair, sides, strict=True)
                    options.append(
                        [space.contract(m, {ROW: one[0], COLUMN: -1}, v, {one[0]: -1}, root.rows) for m, v in maps]
                    )
            moved = dict(zip(one, other, strict=True))
            for u, v in options:
                terms = (1, space.contract(u, {}, v, moved)), (-1, space.contract(u, moved, v, {}))
                self._frame(weights, summed, both).roots.append(weighted_sum(*terms))

    def value(self, weights: Weights, summed: Summed, factor: Poly, at: Sequence[int] | None = None) -> Poly:
        """The weights times the factor: summed, or `at` fixed labels."""
        space = self.space
        polys = (space.renamed(g.poly, dict(zip(g.ports, labels, strict=True))) for g, labels in weights)
        total = reduce(space.multiply, polys, factor)
        self.in_force.budget.spend(1 + len(total) // 2)
        if at is not None:
            return space.renamed(total, {label: fixed for (label, _), fixed in zip(summed, at, strict=True)})
        for label, length in summed:
            total = space.summed(total, [label], length)
        return total

    def _paired(self, one: Grid, other: Grid, form: Known | None) -> Poly:
        if form is None:
            return self.space.multiply(one.scalar, other.scalar)
        middle = self.space.form(form.formula.args[0])
        return self.space.times(self.space.times(self.space.transposed(one), middle), other).scalar

    def _halves(self, frame: _Frame, rests: Sequence[Monomial], shared: Summed, form: Known | None) -> list[Grid]:
        halves, flat = list(frame.halves), self.in_force.order.flat
        if form is None:
            halves += [(0, ())] if not shared and any(half for _, half in halves) else []
            found = (
                self.halver.partners(flat(half), shared, flat(rest))
                for _, half in frame.halves
                if half
                for rest in rests
            )
            halves += [(0, partner) for partner in chain.from_iterable(found)]
        halves += [half for pair in frame.mixed if not frame.halves.keys().isdisjoint(pair) for half in pair]
        shape = SCALAR if form is None else (form.formula.args[0].rows, ONE)
        return [Grid(shape, {(block, 0): {half: 1}}) for block, half in list(dict.fromkeys(halves))[:MAX_HALVES]]

    def candidates(self, target: Poly) -> Iterator[Candidate]:
        """`target` is what the squares should add up to; it suggests their coefficients."""
        for (weights, outer, shared, form), frame in self._frames.items():
            summed, halves = outer + shared, self._halves(frame, list(self._rests[weights, outer]), shared, form)
            products = {
                (a, b): self.value(weights, summed, self._paired(halves[a], halves[b], form))
                for a in range(len(halves))
                for b in range(a + 1)
            }
            reduced = {pair: self.in_force.reduce(poly)[0] for pair, poly in products.items()}
            found = [(scalar_grid(r), self.value(weights, summed, self.space.multiply(r, r))) for r in frame.roots]
            vectors = directions(gram_matrix(reduced, target, self.in_force.order, len(halves)))
            long = square_root(reduced, target, self.in_force.order) if len(halves) > 2 else {}
            for vector in vectors + [long] * (len(long) > 2 and long not in vectors):
                terms = ((x * y, products[max(a, b), min(a, b)]) for a, x in vector.items() for b, y in vector.items())
                root = self.space.added(halves[0].shape, [(x, halves[a]) for a, x in vector.items()])
                found.append((root, weighted_sum(*terms)))
            for root, poly in found:
                kept = None if form is None and root.scalar == UNIT else root
                yield Candidate(poly, weights, summed, kept, form)
                for at in islice(product(*(self._fixed(length) for _, length in summed)), 4) if summed else ():
                    term = self.value(weights, summed, self._paired(root, root, form), at)
                    yield Candidate(weighted_sum((1, poly), (-1, term)), weights, summed, kept, form, at)
