"""A canonical numbering of the summed indices of a connected tensor network.

Renaming summed indices never changes a sum, so a fault here could only hide that two networks are equal.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from symeig.core.limits import check_time

Indices: TypeAlias = tuple[int, ...]  # summed ones are negative
Factor: TypeAlias = tuple[int, Indices]  # a head and its indices
Network: TypeAlias = tuple[Factor, ...]
Symmetries: TypeAlias = Callable[[int], Sequence[Indices]]  # the reorderings of its indices that a head allows
Colours: TypeAlias = dict[int, int]


def least_order(indices: Indices, symmetries: Sequence[Indices]) -> Indices:
    return min(indices, *(tuple(indices[k] for k in order) for order in symmetries)) if symmetries else indices


class _Labeller:
    def __init__(self, factors: Sequence[Factor], symmetries: Symmetries) -> None:
        self.factors = factors
        self.symmetries = symmetries
        self.touching: dict[int, list[int]] = {}
        for place, (_, indices) in enumerate(factors):
            for index in dict.fromkeys(indices):
                self.touching.setdefault(index, []).append(place)
        self.summed = [index for index in self.touching if index < 0]

    def renamed(self, order: Sequence[int]) -> Network:
        names = {index: -1 - rank for rank, index in enumerate(order)}
        return tuple(
            sorted(
                (head, least_order(tuple([names[i] if i < 0 else i for i in indices]), self.symmetries(head)))
                for head, indices in self.factors
            )
        )

    def walk(self) -> list[int] | None:
        """The order in which a walk meets the summed indices, if it never has a choice: words and most traces."""
        queue = sorted(index for index in self.touching if index >= 0)
        if not queue:
            counts = Counter(head for head, _ in self.factors)
            lone = [f for f in self.factors if counts[f[0]] == 1 and not self.symmetries(f[0])]
            if not lone:
                return None
            queue = list(dict.fromkeys(min(lone)[1]))
        met = set(queue)
        for index in queue:
            steps = {}
            for place in self.touching[index]:
                head, indices = self.factors[place]
                if not met.issuperset(indices):
                    step = head, 0 if self.symmetries(head) else indices.index(index)
                    if step in steps or (self.symmetries(head) and len(indices) > 2):
                        return None
                    steps[step] = indices
            for step in sorted(steps):
                for other in steps[step]:
                    if other not in met:
                        met.add(other)
                        queue.append(other)
        return [index for index in queue if index < 0]

    def distances(self, start: int) -> dict[int, int]:
        found, queue = {start: 0}, [start]
        for index in queue:
            for other in (other for place in self.touching[index] for other in self.factors[place][1]):
                if other < 0 and other not in found:
                    found[other] = found[index] + 1
                    queue.append(other)
        return found

    def surroundings(self, index: int, colours: Colours) -> list[Factor]:
        def seen(other: int) -> int:
            return -1 if other == index else other if other >= 0 else -2 - colours[other]

        factors = (self.factors[place] for place in self.touching[index])
        return sorted((head, least_order(tuple(map(seen, ends)), self.symmetries(head))) for head, ends in factors)

    def refined(self, colours: Colours) -> Colours:
        """Split colours by their surroundings until none splits."""
        while len(set(colours.values())) < len(colours):
            check_time()
            sizes = Counter(colours.values())
            lone = min((i for i in self.summed if sizes[colours[i]] == 1), key=colours.__getitem__, default=None)
            far = self.distances(lone) if lone is not None else {}  # settles a long chain in one round
            marks = {i: (colours[i], far.get(i, 0), *self.surroundings(i, colours)) for i in self.summed}
            ranks = {mark: rank for rank, mark in enumerate(sorted(set(marks.values())))}
            if len(ranks) == len(sizes):
                break
            colours = {index: ranks[mark] for index, mark in marks.items()}
        return colours

    def leaves(self, colours: Colours) -> Iterator[Network]:
        """The network under each way to break the ties that refinement leaves, but for symmetric repeats."""
        colours = self.refined(colours)
        tied = [(size, colour) for colour, size in Counter(colours.values()).items() if size > 1]
        if not tied:
            yield self.renamed(sorted(self.summed, key=colours.__getitem__))
            return
        explored: set[Network] = set()
        for chosen in (index for index in self.summed if colours[index] == min(tied)[1]):
            branch = self.leaves({index: 2 * colour + (index != chosen) for index, colour in colours.items()})
            if (first := next(branch)) not in explored:  # else a symmetry maps this branch onto an earlier one
                yield first
                explored.add(first)
                for leaf in branch:
                    yield leaf
                    explored.add(leaf)


def _canonical(factors: Network, symmetries: tuple[Sequence[Indices], ...]) -> tuple[Network, frozenset[int], int]:
    labeller = _Labeller(factors, symmetries.__getitem__)
    order = labeller.summed if len(labeller.summed) < 2 else labeller.walk()
    network = labeller.renamed(order) if order is not None else min(labeller.leaves(dict.fromkeys(labeller.summed, 0)))
    return network, frozenset(labeller.touching).difference(labeller.summed), len(labeller.summed)


_remembered = lru_cache(maxsize=20_000)(_canonical)


def canonical(factors: Sequence[Factor], symmetries: Symmetries) -> tuple[Network, frozenset[int], int]:
    """The network, its free indices, and how many it sums over.

    Only the order of the heads matters, so networks of one pattern share the work, in any problem.
    """
    if len(factors) == 1:
        ((head, indices),) = factors
        ((_, indices),), free, depth = _remembered(((0, indices),), (symmetries(head),))
        return ((head, indices),), free, depth
    heads = sorted({head for head, _ in factors})
    ranks = {head: rank for rank, head in enumerate(heads)}
    pattern = tuple([(ranks[head], indices) for head, indices in factors])
    label = _remembered if len(factors) <= 16 else _canonical
    network, free, depth = label(pattern, tuple(map(symmetries, heads)))
    return tuple([(heads[rank], indices) for rank, indices in network]), free, depth
