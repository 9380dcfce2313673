"""The ways in which two patterns overlap."""

from collections.abc import Iterator
from typing import NamedTuple

from symeig.search.budget import Budget
from symeig.search.rewrite.matching import Assignment, Pattern

_Gluing = tuple[Assignment, Assignment]  # the fields of an Overlap, as they grow


class Overlap(NamedTuple):
    """Two patterns glued along shared factors."""

    shared: frozenset[tuple[int, int]]  # places of factors in the first and in the second
    links: frozenset[tuple[int, int]]  # an index of the second, and the index of the first that it is


class _Gluer:
    def __init__(self, one: Pattern, other: Pattern, budget: Budget) -> None:
        self.one, self.other, self.first, self.second = one, other, one.flat, other.flat
        self.budget, self.steps = budget, 0

    def _may_link(self, a: int, b: int, links: Assignment) -> bool:
        a_is_fixed, b_is_fixed = a >= 0 and a not in self.one.ports, b >= 0 and b not in self.other.ports
        if (a_is_fixed and b not in self.other.ports and a != b) or (b_is_fixed and a < 0):
            return False
        if b in links:
            return links[b] == a
        return a not in links.values() or (a >= 0 and b >= 0 and all(y >= 0 for y, x in links.items() if x == a))

    def joined(self, shared: Assignment, links: Assignment, mine: int, theirs: int) -> Iterator[_Gluing]:
        self.steps += 1
        self.budget.spend(self.steps % 6 == 0)
        for indices in self.second.readings(theirs):
            more = dict(links)
            for a, b in zip(self.first.factors[mine][1], indices, strict=True):
                if not self._may_link(a, b, more):
                    break
                more[b] = a
            else:
                yield from self._closed({**shared, mine: theirs}, more)

    def _closed(self, shared: Assignment, links: Assignment) -> Iterator[_Gluing]:
        """Share every factor at an index that the other pattern sums over."""
        taken = set(shared.values())
        for theirs, (head, indices) in enumerate(self.second.factors):
            if theirs not in taken and any(links.get(b, 0) < 0 for b in indices):
                for mine in self.first.distinct(head, shared):
                    yield from self.joined(shared, links, mine, theirs)
                return
        summed = {a for b, a in links.items() if b < 0}
        for mine, (head, indices) in enumerate(self.first.factors):
            if mine not in shared and not summed.isdisjoint(indices):
                for theirs in self.second.distinct(head, taken):
                    yield from self.joined(shared, links, mine, theirs)
                return
        yield shared, links

    def saturated(self, shared: Assignment, links: Assignment) -> Overlap:
        """Share also what costs nothing: equal scalars, and factors whose indices are already linked."""
        first, second = self.first, self.second
        for theirs, (head, indices) in enumerate(second.factors):
            network = second.monomial[second.owners[theirs]]
            is_scalar, is_linked = first.space.free[network].isdisjoint(self.other.ports), links.keys() >= set(indices)
            for mine in first.by_head.get(head, ()):
                is_free = is_linked or (is_scalar and network == first.monomial[first.owners[mine]])
                if is_free and mine not in shared and theirs not in shared.values():
                    shared, links = next(self.joined(shared, links, mine, theirs), (shared, links))
        return Overlap(frozenset(shared.items()), frozenset(links.items()))


def overlaps(one: Pattern, other: Pattern, budget: Budget) -> list[Overlap]:
    """The least ways to share factors such that neither pattern adds a factor to a sum of the other."""
    gluer = _Gluer(one, other, budget)
    starts = (
        (mine, theirs) for head in one.heads for mine in one.flat.distinct(head) for theirs in other.flat.distinct(head)
    )
    return list({gluer.saturated(*gluing): None for start in starts for gluing in gluer.joined({}, {}, *start)})
