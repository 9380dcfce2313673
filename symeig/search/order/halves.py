"""Splitting a monomial into two halves, so that it is a term of some square."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice, product

from symeig.core.symbols import index
from symeig.core.term import Term, free_symbols
from symeig.kernel.labelling import Factor, Indices
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import COLUMN, ROW, Monomial
from symeig.search.rewrite.matching import Assignment, Flat, Pattern

Summed = tuple[tuple[int, Term], ...]  # labels with their ranges
MAX_SPLITS = 200
MAX_CUT = 8  # factors, up to which every way to cut a monomial in two is tried


class Halver:
    """Indices that both halves share become labels, numbered from `first`."""

    def __init__(self, space: Normaliser) -> None:
        self.space = space

    def labels(self, lengths: Sequence[Term], first: int) -> Summed:
        return tuple((self.space.label(index(f"◦s{first + k}", n), n), n) for k, n in enumerate(lengths))

    def opened(self, flat: Flat, indices: Sequence[int], first: int) -> tuple[Assignment, Summed]:
        summed = self.labels([flat.ranges[i] for i in indices], first)
        return {i: label for i, (label, _) in zip(indices, summed, strict=True)}, summed

    def monomial(self, factors: Sequence[Factor], names: Assignment) -> Monomial:
        renamed = [(head, tuple(names.get(i, i) for i in indices)) for head, indices in factors]
        return next(iter(self.space.product(renamed)))

    def _cut(self, flat: Flat, one: list[Factor], other: list[Factor], first: int) -> tuple[Summed, Monomial, Monomial]:
        theirs = {i for _, indices in other for i in indices}
        shared = dict.fromkeys(i for _, indices in sorted(one) for i in indices if i < 0 and i in theirs)
        by_range = sorted(shared, key=lambda i: [symbol.name for symbol in free_symbols(flat.ranges[i])])
        names, summed = self.opened(flat, by_range, first)
        return summed, self.monomial(one, names), self.monomial(other, {**names, COLUMN: ROW})

    def equal_halves(self, flat: Flat, first: int) -> Iterator[tuple[Summed, Monomial]]:
        """The ways to write the monomial as a sum of squares of one half."""
        if any(len(places) % 2 for places in flat.by_head.values()):
            return
        choices = product(*(islice(combinations(p, len(p) // 2), MAX_SPLITS) for p in flat.by_head.values()))
        seen = set()
        for choice in islice(choices, MAX_SPLITS):
            one, other = _parted(flat.factors, set(chain(*choice)))
            if (key := tuple(sorted(one))) not in seen:
                seen.add(key)
                summed, half, other_half = self._cut(flat, one, other, first)
                if half == other_half:
                    yield summed, half

    def partners(self, half: Flat, shared: Summed, flat: Flat) -> Iterator[Monomial]:
        """The halves whose product with this one is the monomial."""
        for used, found in islice(Pattern(half, dict(shared)).matches(flat), 4):
            if all(found.get(label, 0) < 0 for label, _ in shared):
                names = {found[label]: label for label, _ in shared}
                ties = [self.space.delta(n, at, names[found[at]]) for at, n in shared if names[found[at]] != at]
                yield self.monomial(_parted(flat.factors, used)[1] + ties, names)

    def partners_of_unit_vector(self, position: int, label: int, flat: Flat) -> Iterator[Monomial]:
        """The monomial with a label in the place of one use of a fixed position."""
        for place, (head, indices) in enumerate(flat.factors):
            for slot in (slot for slot, at in enumerate(indices) if at == position):
                moved = head, (*indices[:slot], label, *indices[slot + 1 :])
                yield self.monomial([*flat.factors[:place], moved, *flat.factors[place + 1 :]], {})

    def around(self, middle: Pattern, flat: Flat, first: int) -> Iterator[tuple[Summed, Monomial, Monomial]]:
        """The vectors u and v, by their row, for which the monomial is uᵀMv with M the pattern."""
        for used, found in islice(middle.matches(flat), 4):
            rest = _parted(flat.factors, used)[1]
            left, right = (
                [self.space.delta(middle.flat.ranges[axis], axis, found[axis])] if axis in found else []
                for axis in (ROW, COLUMN)
            )
            ends = (tuple(indices for _, indices in factors) for factors in (rest, left, right))
            for chosen in _least_cuts(*ends) if len(rest) <= MAX_CUT else ():
                one, other = _parted(rest, chosen)
                yield self._cut(flat, one + left, other + right, first)

    def inner_products(self, flat: Flat) -> Iterator[tuple[list[Factor], list[Factor], dict[int, Term]]]:
        """The ways to write a closed network as ⟨a, b⟩, with the indices of that inner product."""
        factors, summed = flat.factors, [i for i in flat.ranges if i < 0]
        for chosen in _subsets(len(factors), len(factors) // 2) if len(factors) < MAX_CUT else ():
            a, b = _parted(factors, chosen)
            if 0 < len(shared := [i for i in summed if i in _indices(a) & _indices(b)]) <= 2:
                yield a, b, {i: flat.ranges[i] for i in shared}
        if (first := self.space.heads[factors[0][0]]).kind == "count" and first.data.op == "size":  # ⟨I, I⟩
            identity = [self.space.delta(first.data, -1, -2)]
            yield identity, identity, dict.fromkeys((-1, -2), first.data)
        for i in summed:
            yield factors, [], {i: flat.ranges[i]}  # with the vector of ones
            if flat.degree[i] == 2:  # with the identity
                place, j = next(k for k, (_, ends) in enumerate(factors) if i in ends), flat.lowest + i
                head, ends = factors[place]
                cut = head, (*ends[: ends.index(i)], j, *ends[ends.index(i) + 1 :])
                delta = self.space.delta(flat.ranges[i], i, j)
                yield [*factors[:place], cut, *factors[place + 1 :]], [delta], dict.fromkeys((i, j), flat.ranges[i])


def _parted(factors: Sequence[Factor], chosen: Sequence[int] | set[int]) -> tuple[list[Factor], list[Factor]]:
    return [f for k, f in enumerate(factors) if k in chosen], [f for k, f in enumerate(factors) if k not in chosen]


def _subsets(size: int, most: int) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(range(size), count) for count in range(most + 1))


@lru_cache(maxsize=1024)
def _least_cuts(*parts: tuple[Indices, ...]) -> list[tuple[int, ...]]:
    """The ways to deal the first factors out to the second and the third, so that those share the fewest sums."""
    rest, left, right = ([(0, indices) for indices in part] for part in parts)
    cuts = {chosen: _parted(rest, chosen) for chosen in _subsets(len(rest), len(rest))}
    shares = {chosen: len(_indices(one + left) & _indices(other + right)) for chosen, (one, other) in cuts.items()}
    fewest = min(shares.values())
    return [chosen for chosen, count in shares.items() if count == fewest]


def _indices(factors: Sequence[Factor]) -> set[int]:
    return {i for _, indices in factors for i in indices if i < 0}
