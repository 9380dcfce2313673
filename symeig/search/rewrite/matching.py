"""Finding one monomial inside another, and the ways in which two overlap."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from symeig.kernel.labelling import Factor, Indices
from symeig.kernel.polynomials import Monomial, Polynomials
from symeig.terms.limits import check_time
from symeig.terms.term import Term

Assignment = dict[int, int]


class Flat:
    """A monomial as one list of factors, whose summed indices differ between its networks."""

    def __init__(self, space: Polynomials, monomial: Monomial) -> None:
        self.space = space
        self.monomial = monomial
        self.factors: list[Factor] = []
        self.owners: list[int] = []  # for each factor, the place of its network in the monomial
        self.ranges: dict[int, Term] = {}
        lowest = 0
        for place, network in enumerate(monomial):
            for head, indices in space.networks[network]:
                shifted = tuple([index + lowest if index < 0 else index for index in indices])
                self.factors.append((head, shifted))
                self.owners.append(place)
                self.ranges.update(zip(shifted, space.heads[head].ranges, strict=True))
            lowest = min(0, *self.ranges) if self.ranges else 0
        self.lowest = lowest
        self.degree = Counter(index for _, indices in self.factors for index in indices)
        self.by_head: dict[int, list[int]] = {}
        for place, (head, _) in enumerate(self.factors):
            self.by_head.setdefault(head, []).append(place)

    def distinct(self, head: int, used: Collection[int] = ()) -> list[int]:
        """The places of the unused factors with this head, but only one of several that are alike."""
        places = [place for place in self.by_head.get(head, ()) if place not in used]
        return (
            places if len(places) < 2 else sorted({self.factors[place]: place for place in reversed(places)}.values())
        )

    def readings(self, place: int) -> list[Indices]:
        """The indices of a factor, in every order that its symmetry allows."""
        head, indices = self.factors[place]
        orders = self.space.heads[head].symmetries
        return (
            [*dict.fromkeys([indices, *(tuple(indices[k] for k in order) for order in orders)])]
            if orders
            else [indices]
        )

    def without(self, used: Collection[int]) -> tuple[list[Factor], list[int]]:
        """The other factors, but with the closed networks that are untouched kept whole."""
        touched = {self.owners[place] for place in used}
        whole = {k for k, network in enumerate(self.monomial) if k not in touched and not self.space.free[network]}
        rest = [f for place, f in enumerate(self.factors) if place not in used and self.owners[place] not in whole]
        return rest, [self.monomial[k] for k in sorted(whole)]


class Pattern:
    """A monomial whose `ports` may stand for any index. Its other free indices stand for themselves."""

    def __init__(self, flat: Flat, ports: Collection[int]) -> None:
        self.flat, self.ports = flat, ports
        self.heads = flat.by_head.keys()
        self.order: list[Factor] = []  # connected where possible, so that a mismatch shows early
        waiting, met = sorted(flat.factors, key=lambda factor: -len(factor[1])), set[int]()
        while waiting:
            place = next((k for k, (_, indices) in enumerate(waiting) if not met.isdisjoint(indices)), 0)
            self.order.append(waiting.pop(place))
            met.update(self.order[-1][1])

    def matches(self, target: Flat) -> Iterator[tuple[tuple[int, ...], Assignment]]:
        """The factors of the target that the pattern covers, and where its indices go."""
        if self.heads <= target.by_head.keys() and len(self.order) <= len(target.factors):
            yield from self._extend(target, (), {})

    def _extend(
        self, target: Flat, used: tuple[int, ...], found: Assignment
    ) -> Iterator[tuple[tuple[int, ...], Assignment]]:
        if len(used) == len(self.order):
            yield used, found
            return
        check_time()
        head, wanted = self.order[len(used)]
        for place in target.distinct(head, used):
            for indices in target.readings(place):
                more = found
                for mine, theirs in zip(wanted, indices, strict=True):
                    if mine in more:
                        if more[mine] != theirs:
                            break
                    elif mine in self.ports or (
                        theirs < 0 and target.degree[theirs] == self.flat.degree[mine] if mine < 0 else mine == theirs
                    ):
                        more = {**more, mine: theirs}
                    else:
                        break
                else:
                    yield from self._extend(target, (*used, place), more)


@dataclass(frozen=True)
class Overlap:
    """Two patterns glued along shared factors."""

    shared: frozenset[tuple[int, int]]  # places of factors in the first and in the second
    links: frozenset[tuple[int, int]]  # an index of the second, and the index of the first that it is


def overlaps(one: Pattern, other: Pattern) -> list[Overlap]:
    """The least ways to share factors such that neither pattern adds a factor to a sum of the other."""
    first, second = one.flat, other.flat

    def joined(
        shared: Assignment, links: Assignment, mine: int, theirs: int
    ) -> Iterator[tuple[Assignment, Assignment]]:
        for indices in second.readings(theirs):
            more = dict(links)
            for a, b in zip(first.factors[mine][1], indices, strict=True):
                a_fixed, b_fixed = a >= 0 and a not in one.ports, b >= 0 and b not in other.ports
                is_clash = (a_fixed and b not in other.ports and a != b) or (
                    b_fixed and a not in one.ports and not a_fixed
                )
                is_taken = any(x == a and y != b and (a < 0 or b < 0 or y < 0) for y, x in more.items())
                if is_clash or is_taken or more.setdefault(b, a) != a:
                    break
            else:
                yield from closed({**shared, mine: theirs}, more)

    def closed(shared: Assignment, links: Assignment) -> Iterator[tuple[Assignment, Assignment]]:
        check_time()
        taken = set(shared.values())
        for theirs, (head, indices) in enumerate(second.factors):
            if theirs not in taken and any(links.get(b, 0) < 0 for b in indices):
                for mine in first.distinct(head, shared):
                    yield from joined(shared, links, mine, theirs)
                return
        summed = {a for b, a in links.items() if b < 0}
        for mine, (head, indices) in enumerate(first.factors):
            if mine not in shared and not summed.isdisjoint(indices):
                for theirs in second.distinct(head, taken):
                    yield from joined(shared, links, mine, theirs)
                return
        yield shared, links

    def saturated(shared: Assignment, links: Assignment) -> Overlap:
        """Share also what costs nothing: equal scalars, and factors whose indices are already linked."""
        for theirs, (head, indices) in enumerate(second.factors):
            network = second.monomial[second.owners[theirs]]
            for mine in first.by_head.get(head, ()):
                is_scalar = network == first.monomial[first.owners[mine]] and first.space.free[network].isdisjoint(
                    other.ports
                )
                if mine not in shared and theirs not in shared.values() and (is_scalar or links.keys() >= set(indices)):
                    shared, links = next(joined(shared, links, mine, theirs), (shared, links))
        return Overlap(frozenset(shared.items()), frozenset(links.items()))

    found = {
        saturated(*start): None
        for head in first.by_head
        for mine in first.distinct(head)
        for theirs in second.distinct(head)
        for start in joined({}, {}, mine, theirs)
    }
    return list(found)
