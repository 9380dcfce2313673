"""Finding one monomial inside another."""

from collections import Counter
from collections.abc import Collection, Iterator

from symeig.core.limits import check_time
from symeig.core.term import Term
from symeig.kernel.labelling import Factor, Indices
from symeig.kernel.polynomials import Monomial, Polynomials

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
