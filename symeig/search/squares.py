"""Candidates for a certificate of an inequality: sums of generators times squares.

They are read off the monomials that have to be accounted for. Generators are divided out of a monomial, and
what remains is split into two halves. The halves that share weights and summed indices span the squares.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import chain, combinations, islice, product

from symeig.kernel.labelling import Factor
from symeig.kernel.polynomials import UNIT, Monomial, Number, Poly, weighted_sum
from symeig.search.generators import Generator
from symeig.search.matching import Flat, Pattern
from symeig.search.workspace import Workspace
from symeig.terms.counts import is_dimension
from symeig.terms.symbols import index
from symeig.terms.term import Term, free_symbols

Weights = tuple[tuple[Generator, tuple[int, ...]], ...]  # generators, each with a label for each port
Summed = tuple[tuple[int, Term], ...]  # labels with their ranges
MAX_HALVES = 10
MAX_SPLITS = 200


@dataclass(frozen=True, eq=False)
class Candidate:
    """The sum, over the summed labels, of the weights times the square of the root."""

    weights: Weights
    summed: Summed
    root: Poly
    poly: Poly
    less: tuple[int, ...] = ()  # if given, the term at these fixed labels is taken off the sum

    @property
    def is_strict(self) -> bool:
        has_terms = all(is_dimension(length) for _, length in self.summed)
        return has_terms and self.root == UNIT and not self.less and all(g.is_strict for g, _ in self.weights)


@dataclass
class _Frame:
    halves: dict[Monomial, None] = field(default_factory=dict)
    roots: list[Poly] = field(default_factory=list)


class Squares:
    def __init__(self, workspace: Workspace, generators: Sequence[Generator], most_weights: int) -> None:
        self.workspace, self.space, self.generators, self.most_weights = (
            workspace,
            workspace.space,
            generators,
            most_weights,
        )
        fixed = workspace.goal.symbols | workspace.context.symbols
        self._fixed = [(label, n) for (at, n), label in self.space.labels.items() if at.symbols <= fixed]
        self._frames: dict[tuple[Weights, Summed, Summed], _Frame] = {}
        self._rests: dict[tuple[Weights, Summed], dict[Monomial, None]] = {}

    def _label(self, number: int, length: Term) -> int:
        return self.space.label(index(f"◦s{number}", length), length)

    def _opened(self, flat: Flat, indices: Sequence[int], first: int) -> tuple[dict[int, int], Summed]:
        names = {i: self._label(first + k, flat.ranges[i]) for k, i in enumerate(indices)}
        return names, tuple((label, flat.ranges[i]) for i, label in names.items())

    def _monomial(self, factors: Sequence[Factor], names: dict[int, int]) -> Monomial:
        renamed = [(head, tuple(names.get(i, i) for i in indices)) for head, indices in factors]
        return next(iter(self.space.product(renamed)))

    def account_for(self, monomial: Monomial, weights: Weights = (), summed: Summed = (), first: int = 0) -> None:
        rests = self._rests.setdefault((weights, summed), {})
        if monomial in rests:
            return
        rests[monomial] = None
        self.workspace.budget.spend()
        flat = self.workspace.order.flat(monomial)
        for shared, half in self._splits(flat, len(summed)):
            self._frames.setdefault((weights, summed, shared), _Frame()).halves[half] = None
        self._cauchy_schwarz(flat, weights, summed)
        for place in range(first, len(self.generators)) if len(weights) < self.most_weights else ():
            generator = self.generators[place]
            for used, found in chain.from_iterable(islice(p.matches(flat), 4) for p in generator.patterns):
                ends = dict.fromkeys(found[port] for port in generator.ports if found.get(port, 0) < 0)
                names, more = self._opened(flat, list(ends), len(summed))
                rest = self._monomial([f for k, f in enumerate(flat.factors) if k not in used], names)
                options = (
                    [names.get(found[port], found[port])]
                    if port in found
                    else [i for i, n in self._fixed if n is length]
                    for port, length in generator.ports.items()
                )
                for labels in islice(product(*options), 4):
                    self.account_for(rest, (*weights, (generator, labels)), summed + more, place)

    def _splits(self, flat: Flat, first: int) -> Iterator[tuple[Summed, Monomial]]:
        """The ways to write the monomial as a sum of squares of one half."""
        if any(len(places) % 2 for places in flat.by_head.values()):
            return
        choices = product(*(islice(combinations(p, len(p) // 2), MAX_SPLITS) for p in flat.by_head.values()))
        seen = set()
        for choice in islice(choices, MAX_SPLITS):
            chosen = set(chain(*choice))
            one = [factor for place, factor in enumerate(flat.factors) if place in chosen]
            other = [factor for place, factor in enumerate(flat.factors) if place not in chosen]
            if (key := tuple(sorted(one))) not in seen:
                seen.add(key)
                theirs = {i for _, indices in other for i in indices}
                shared = dict.fromkeys(i for _, indices in sorted(one) for i in indices if i < 0 and i in theirs)
                names, summed = self._opened(
                    flat, sorted(shared, key=lambda i: [symbol.name for symbol in free_symbols(flat.ranges[i])]), first
                )
                if (half := self._monomial(one, names)) == self._monomial(other, names):
                    yield summed, half

    def _cauchy_schwarz(self, flat: Flat, weights: Weights, summed: Summed) -> None:
        """For the square of an inner product ⟨a, b⟩, the root a_I b_J − a_J b_I of Lagrange's identity."""
        if len(flat.monomial) != 2 or flat.monomial[0] != flat.monomial[1]:
            return
        inner = self.workspace.order.flat(flat.monomial[:1])
        factors, places = inner.factors, range(len(inner.factors))
        pairs: list[tuple[list[Factor], list[Factor], list[int]]] = []
        for chosen in chain.from_iterable(
            combinations(places, k) for k in range(1, len(factors) // 2 + 1) if len(factors) < 7
        ):
            a, b = [factors[k] for k in chosen], [factors[k] for k in places if k not in chosen]
            pairs.append(
                (a, b, [i for i in inner.ranges if i < 0 and all(any(i in f[1] for f in side) for side in (a, b))])
            )
        ranges = dict(inner.ranges)
        for i in (i for i in inner.ranges if i < 0):
            pairs.append((factors, [], [i]))  # with the vector of ones
            if inner.degree[i] == 2:  # with the identity
                place = next(k for k in places if i in factors[k][1])
                head, ends = factors[place]
                ranges[j := inner.lowest + i] = ranges[i]
                cut = (head, (*ends[: ends.index(i)], j, *ends[ends.index(i) + 1 :]))
                pairs.append(
                    ([*factors[:place], cut, *factors[place + 1 :]], [self.space.delta(ranges[i], i, j)], [i, j])
                )
        for a, b, shared in (pair for pair in pairs if 0 < len(pair[2]) <= 2):
            labels = [self._label(len(summed) + k, ranges[i]) for k, i in enumerate(shared * 2)]
            one, other = dict(zip(shared, labels, strict=False)), dict(zip(shared, labels[len(shared) :], strict=True))
            terms = (
                self.space.multiply({self._monomial(a, x): 1}, {self._monomial(b, y): 1})
                for x, y in ((one, other), (other, one))
            )
            both = tuple(zip(labels, (ranges[i] for i in shared * 2), strict=True))
            self._frames.setdefault((weights, summed, both), _Frame()).roots.append(
                weighted_sum(*zip((1, -1), terms, strict=True))
            )

    def _partners(self, half: Monomial, shared: Summed, rests: Sequence[Monomial]) -> Iterator[Monomial]:
        """The halves whose product with this one is among the monomials."""
        pattern = Pattern(self.workspace.order.flat(half), dict(shared))
        for rest in rests if half else ():
            flat = self.workspace.order.flat(rest)
            for used, found in islice(pattern.matches(flat), 4):
                if all(found.get(label, 0) < 0 for label, _ in shared):
                    names = {found[label]: label for label, _ in shared}
                    ties = [
                        self.space.delta(n, label, names[found[label]])
                        for label, n in shared
                        if names[found[label]] != label
                    ]
                    yield self._monomial([f for k, f in enumerate(flat.factors) if k not in used] + ties, names)

    def value(self, weights: Weights, summed: Summed, factor: Poly, at: Sequence[int] | None = None) -> Poly:
        """The weights times the factor: summed, or `at` fixed labels."""
        space = self.space
        polys = (space.renamed(g.poly, dict(zip(g.ports, labels, strict=True))) for g, labels in weights)
        total = reduce(space.multiply, polys, factor)
        self.workspace.budget.spend(1 + len(total) // 2)
        if at is not None:
            return space.renamed(total, {label: fixed for (label, _), fixed in zip(summed, at, strict=True)})
        for label, length in summed:
            total = space.summed(total, [label], length)
        return total

    def candidates(self, target: Poly) -> Iterator[Candidate]:
        """`target` is what the squares should add up to; it suggests their coefficients."""
        for (weights, outer, shared), frame in self._frames.items():
            summed, halves = outer + shared, list(frame.halves)
            rests = list(self._rests[weights, outer])
            if not shared and any(halves):
                halves.append(())
            partners = (partner for half in list(halves) for partner in self._partners(half, shared, rests))
            halves = list(dict.fromkeys(chain(halves, partners)))[:MAX_HALVES]
            pairs = {
                (a, b): self.value(weights, summed, self.space.multiply({halves[a]: 1}, {halves[b]: 1}))
                for a in range(len(halves))
                for b in range(a + 1)
            }
            found = [(root, self.value(weights, summed, self.space.multiply(root, root))) for root in frame.roots]
            for vector in _directions(self._gram(pairs, target), len(halves)):
                terms = (
                    (x * y * (1 + (a != b)), pairs[a, b])
                    for a, x in vector.items()
                    for b, y in vector.items()
                    if b <= a
                )
                found.append(({halves[a]: x for a, x in vector.items()}, weighted_sum(*terms)))
            for root, poly in found:
                yield Candidate(weights, summed, root, poly)
                for at in islice(product(*([i for i, n in self._fixed if n is length] for _, length in summed)), 4):
                    if at and all(is_dimension(length) for _, length in summed):
                        term = self.value(weights, summed, self.space.multiply(root, root), at)
                        yield Candidate(weights, summed, root, weighted_sum((1, poly), (-1, term)), at)

    def _gram(self, pairs: dict[tuple[int, int], Poly], target: Poly) -> dict[tuple[int, int], Fraction]:
        """The matrix that spreads each coefficient of the target evenly over the products that lead to it."""
        reduced = {pair: self.workspace.reduce(poly)[0] for pair, poly in pairs.items()}
        leads = {pair: self.workspace.order.leading(poly) for pair, poly in reduced.items() if poly}
        sharing = Counter(lead for (a, b), lead in leads.items() for _ in {(a, b), (b, a)})
        return {pair: Fraction(target.get(m, 0)) / (reduced[pair][m] * sharing[m]) for pair, m in leads.items()}


def _directions(gram: dict[tuple[int, int], Fraction], size: int) -> list[dict[int, Number]]:
    """Single halves, sums and differences of two, and the squares that complete the Gram matrix."""
    vectors: list[dict[int, Number]] = [{a: 1} for a in range(size)]
    matrix = [[gram.get((max(a, b), min(a, b)), Fraction(0)) for b in range(size)] for a in range(size)]
    for a, b in combinations(range(size), 2):
        ratios: set[Number] = {1, -1}
        if matrix[a][b]:
            ratios |= {matrix[a][b] / (matrix[a][a] or 1), matrix[b][b] / matrix[a][b]}
        vectors += [{a: 1, b: ratio} for ratio in sorted(ratios) if ratio]
    for a in range(size):
        if pivot := matrix[a][a]:
            row = matrix[a]
            vectors.append({b: value / pivot for b, value in enumerate(row) if value})
            matrix = [[matrix[b][c] - row[b] * row[c] / pivot for c in range(size)] for b in range(size)]
    return list({tuple(vector.items()): vector for vector in vectors}.values())
