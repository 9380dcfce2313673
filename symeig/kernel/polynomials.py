"""Polynomials in tensor networks: the normal form of one entry of a term.

A head is an indexed quantity such as A_ij. A network is a product of heads, connected by the indices that it
sums over. A monomial is a product of networks. Heads and networks are numbered as they are first met.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from symeig.core.counts import factors as factors_of
from symeig.core.counts import linear
from symeig.core.errors import LimitExceeded
from symeig.core.limits import MAX_FACTORS, MAX_MONOMIALS, MAX_NUMBER_BITS, check_time
from symeig.core.term import ONE, Term
from symeig.kernel.digits import Digits, simpler
from symeig.kernel.labelling import Factor, Indices, Network, canonical

Number: TypeAlias = int | Fraction
Monomial: TypeAlias = tuple[int, ...]
Poly: TypeAlias = dict[Monomial, Number]  # holds no zero, and is never changed once it is returned
Renaming: TypeAlias = Mapping[int, int]

ROW, COLUMN = 0, 1  # the free indices of a matrix entry; an axis of length 1 has none
UNIT: Poly = {(): 1}


class Head(NamedTuple):
    kind: str
    data: Any
    ranges: tuple[Term, ...]  # of its indices
    symmetries: tuple[Indices, ...] = ()


def accumulate(total: Poly, poly: Poly, weight: Number = 1) -> None:
    for monomial, coefficient in poly.items():
        if value := total.get(monomial, 0) + weight * coefficient:
            total[monomial] = value if type(value) is int or value.denominator > 1 else value.numerator
        else:
            total.pop(monomial, None)
    if len(total) > MAX_MONOMIALS:
        raise LimitExceeded(f"the expansion has more than {MAX_MONOMIALS} terms")


def weighted_sum(*parts: tuple[Number, Poly]) -> Poly:
    total: Poly = {}
    for weight, poly in parts:
        accumulate(total, poly, weight)
    return total


def constant_poly(value: Number) -> Poly:
    return {(): int(value) if value.denominator == 1 else value} if value else {}


def constant_of(poly: Poly) -> Number | None:
    return poly.get((), 0) if poly.keys() <= {()} else None


@lru_cache(maxsize=8192)
def _components(factors: tuple[Indices, ...]) -> tuple[list[list[int]], frozenset[int]]:
    """The groups of places that summed indices connect, and those indices."""
    touching: dict[int, list[int]] = {}
    for place, indices in enumerate(factors):
        for index in indices:
            if index < 0:
                touching.setdefault(index, []).append(place)
    groups, met, summed = [], set[int](), frozenset(touching)
    for start in range(len(factors)):
        if start not in met:
            met.add(start)
            groups.append(group := [start])
            for place in group:
                for index in factors[place]:
                    for other in touching.pop(index, ()):
                        if other not in met:
                            met.add(other)
                            group.append(other)
    return groups, summed


class Polynomials:
    def __init__(self) -> None:
        self.heads: list[Head] = []
        self.networks: list[Network] = []
        self.free: list[frozenset[int]] = []  # of each network
        self._depth: list[int] = []  # how many indices each network sums over
        self._symmetries: list[tuple[Indices, ...]] = []
        self._deltas: set[int] = set()  # the networks that tie free indices, by a delta or as digits
        self._tying_heads: set[int] = set()
        self._has_digits = False
        self._head_numbers: dict[Hashable, int] = {}
        self._network_numbers: dict[Network, int] = {}
        self._products: dict[tuple[Any, ...], Poly] = {}

    def head(self, kind: str, data: Hashable, ranges: tuple[Term, ...], symmetries: tuple[Indices, ...] = ()) -> int:
        number = self._head_numbers.setdefault((kind, data, ranges, symmetries), len(self.heads))
        if number == len(self.heads):
            self.heads.append(Head(kind, data, ranges, symmetries))
            self._symmetries.append(symmetries)
            if kind in ("delta", "digits"):
                self._tying_heads.add(number)
        return number

    def delta(self, size: Term, one: int, other: int) -> Factor:
        return self.head("delta", None, (size, size), ((1, 0),)), (one, other)

    def digits(self, number: Digits) -> list[Factor]:
        """1 where an index has these digits, and 0 elsewhere. An index is its own single digit."""
        if len(number.digits) < 2:
            return [self.delta(number.length, number.whole, index) for index, _ in number.digits]
        self._has_digits = True
        indices, bases = zip(*number.digits, strict=True)
        return [(self.head("digits", None, (number.length, *bases)), (number.whole, *indices))]

    def as_digits(self, factor: Factor) -> Digits | None:
        head, (whole, *digits) = self.heads[factor[0]], factor[1] or (0,)
        return Digits(whole, tuple(zip(digits, head.ranges[1:], strict=True))) if head.kind == "digits" else None

    def _with_digits_settled(self, factors: list[Factor], summed: dict[int, Term]) -> list[Factor]:
        while numbers := [number for factor in factors if (number := self.as_digits(factor))]:
            others = [factor for factor in factors if self.heads[factor[0]].kind != "digits"]
            if (fewer := simpler(numbers, {i for _, indices in others for i in indices}, summed)) is None:
                break
            factors = self._without_deltas(others + [f for number in fewer for f in self.digits(number)], summed)
        return factors

    def count(self, size: Term) -> Poly:
        """A length as a number. It may not depend on an index."""
        total: Poly = {}
        for key, weight in (linear(size) or {}).items():
            accumulate(total, self.product([(self.head("count", s, ()), ()) for s in factors_of(key)]), weight)
        return total

    def _network(self, factors: Sequence[Factor]) -> int:
        if (number := self._network_numbers.get(written := tuple(factors))) is None:
            network, free, depth = canonical(written, self._symmetries.__getitem__)
            number = self._network_numbers.setdefault(network, len(self.networks))
            self._network_numbers[written] = number
            if number == len(self.networks):
                self.networks.append(network)
                self.free.append(free)
                self._depth.append(depth)
                if free and not self._tying_heads.isdisjoint([head for head, _ in network]):
                    self._deltas.add(number)
        return number

    def _without_deltas(self, factors: list[Factor], summed: dict[int, Term]) -> list[Factor]:
        """Use each delta to give tied indices one name. One that ties two free indices stays."""
        others = [factor for factor in factors if self.heads[factor[0]].kind != "delta"]
        if len(others) == len(factors):
            return factors
        tied: dict[int, set[int]] = {}
        ranges: dict[int, Term] = {}
        for head, ends in factors:
            if self.heads[head].kind == "delta":
                group = {index for end in ends for index in tied.get(end, [end])}
                tied.update(dict.fromkeys(group, group))
                ranges.update(dict.fromkeys(ends, self.heads[head].ranges[0]))
        name = {index: min(group, key=lambda i: (i < 0, i)) for index, group in tied.items()}
        for index, chosen in name.items():
            if index == chosen and index < 0:
                summed[index] = ranges[index]
            elif index < 0:
                summed.pop(index, None)
        kept = [self.delta(ranges[i], chosen, i) for i, chosen in name.items() if i >= 0 and i != chosen]
        return [(head, tuple([name.get(i, i) for i in indices])) for head, indices in others] + kept

    def product(self, factors: list[Factor], summed: Mapping[int, Term] = {}, closed: Sequence[int] = ()) -> Poly:
        """The product of factors, summed over its negative indices, times some networks without free indices.

        `summed` gives the ranges of summed indices that may be unused: each of those counts its range.
        """
        if len(factors) + len(closed) > MAX_FACTORS:
            raise LimitExceeded(f"a product has more than {MAX_FACTORS} factors")
        if (poly := self._products.get(key := (*factors, *summed.items()))) is None:
            poly = self._products[key] = self._product(factors, dict(summed))
        return {tuple(sorted((*closed, *monomial))): weight for monomial, weight in poly.items()} if closed else poly

    def _product(self, factors: list[Factor], ranges: dict[int, Term]) -> Poly:
        if self._tying_heads and not self._tying_heads.isdisjoint([head for head, _ in factors]):
            factors = self._without_deltas(factors, ranges)
            factors = self._with_digits_settled(factors, ranges) if self._has_digits else factors
        groups, used = _components(tuple([indices for _, indices in factors]))
        poly: Poly = {tuple(sorted([self._network([factors[place] for place in group]) for group in groups])): 1}
        for index, size in ranges.items():
            if index not in used:
                poly = self.multiply(poly, self.count(size))
        return poly

    def opened(self, parts: Iterable[tuple[Monomial, Renaming]], lowest: int) -> tuple[list[Factor], list[int]]:
        """The factors of the networks that have free indices, renamed and summed below `lowest`; and the others."""
        factors: list[Factor] = []
        closed = []
        for monomial, names in parts:
            for network in monomial:
                if not self.free[network]:
                    closed.append(network)
                    continue
                if not lowest and not names:
                    factors += self.networks[network]
                else:
                    for head, indices in self.networks[network]:
                        factors.append((head, tuple([i + lowest if i < 0 else names.get(i, i) for i in indices])))
                lowest -= self._depth[network]
        return factors, closed

    def contract(
        self, left: Poly, left_names: Renaming, right: Poly, right_names: Renaming, *sizes: Term, ties: Network = ()
    ) -> Poly:
        """The product with the `ties`, after renaming free indices. The indices -1, -2, … run over the `sizes`."""
        if len(left) * len(right) > 4 * MAX_MONOMIALS:
            raise LimitExceeded(f"the expansion has more than {MAX_MONOMIALS} terms")
        total: Poly = {}
        summed, lowest = dict(zip(count(-1, -1), sizes, strict=False)), -len(sizes)
        plain = not (left_names or right_names or sizes or ties)
        for one, a in left.items():
            for other, b in right.items():
                check_time()
                weight = a * b
                if (weight.numerator * weight.denominator).bit_length() > 2 * MAX_NUMBER_BITS:
                    raise LimitExceeded(f"a number has more than {MAX_NUMBER_BITS} bits")
                if plain and self._deltas.isdisjoint(both := one + other) and len(both) <= MAX_FACTORS:
                    poly: Poly = {tuple(sorted(both)): 1}
                else:
                    factors, closed = self.opened(((one, left_names), (other, right_names)), lowest)
                    poly = self.product([*factors, *ties] if ties else factors, summed, closed)
                accumulate(total, poly, weight)
        return total

    def multiply(self, left: Poly, right: Poly) -> Poly:
        return right if left == UNIT else left if right == UNIT else self.contract(left, {}, right, {})

    def renamed(self, poly: Poly, names: Renaming) -> Poly:
        return poly if [*names] == [*names.values()] else self.contract(poly, names, UNIT, {})

    def summed(self, poly: Poly, indices: Iterable[int], size: Term) -> Poly:
        """The sum over one range, with all these free indices running together."""
        return poly if size is ONE else self.contract(poly, dict.fromkeys(indices, -1), UNIT, {}, size)

    def free_ranges(self, polys: Iterable[Poly]) -> dict[int, Term]:
        """The free indices that occur, with their ranges."""
        networks = {network for poly in polys for monomial in poly for network in monomial if self.free[network]}
        return {
            index: size
            for network in sorted(networks)
            for head, indices in self.networks[network]
            for index, size in zip(indices, self.heads[head].ranges, strict=True)
            if index >= 0
        }
