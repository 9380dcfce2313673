"""A chain of laws from one term to another.

Both ends are rewritten, the natural move first and departures from it later, until they meet. The chain is the
shortest way through all that was seen, so it has no detours.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count

from symeig.compute.explaining.budget import is_spent, spend
from symeig.compute.explaining.rewrites import Line, Move, Rewriter, backwards
from symeig.core.limits import check_time
from symeig.core.term import Term
from symeig.working.words import key, size

_NATURAL, _DEPARTURE = 0.1, 1.0  # what a move adds to the cost by which terms wait their turn
_SIZE_OF_A_LINE = 25  # so much more to read is as bad as one more line
_BACKWARDS = 0.3  # of a line: a law is easier to follow the way that it simplifies
_POLISHING = 2  # rounds of looking for short cuts


class Paths:
    def __init__(self, left: Term, right: Term, rewriter: Rewriter) -> None:
        self.rewriter, self.ends = rewriter, (key(left), key(right))
        self.largest = 40 + 8 * (size(left) + size(right))
        self._terms = {key(right): right, key(left): left}
        self._edges: dict[Hashable, list[tuple[Hashable, Term, Move, bool]]] = defaultdict(list)
        self._sides: dict[Hashable, int] = {key(left): 0, key(right): 1}
        self._moves: dict[tuple[Hashable, bool], list[Term]] = {}
        self._order = count()
        self._waiting = [(0.0, next(self._order), end, False) for end in (right, left)]
        self._have_met = key(left) == key(right)

    def _successors(self, term: Term, is_thorough: bool) -> list[Term]:
        if (found := self._moves.get((here := key(term), is_thorough))) is None:
            check_time()
            found = self._moves[here, is_thorough] = []
            for move in self.rewriter.every(term) if is_thorough else filter(None, [self.rewriter.natural(term)]):
                if size(result := move[-1].term) <= self.largest:
                    self._edges[here].append((there := key(result), term, move, True))
                    self._edges[there].append((here, term, move, False))
                    found.append(self._terms.setdefault(there, result))
        return found

    def _visit(self) -> int:
        """Go on from the term that has waited longest, and say how much work that was."""
        cost, _, term, is_thorough = heappop(self._waiting)
        side = self._sides[key(term)]
        for result in (results := self._successors(term, is_thorough)):
            if key(result) not in self._sides:
                self._sides[key(result)] = side
                growth = (size(result) - size(term)) / _SIZE_OF_A_LINE if is_thorough else 0
                heappush(self._waiting, (cost + _NATURAL + max(growth, 0), next(self._order), result, False))
            self._have_met |= self._sides[key(result)] != side
        if not is_thorough:
            heappush(self._waiting, (cost + _DEPARTURE + size(term) / 100, next(self._order), term, True))
        return size(term) * (1 + len(results))

    def _shortest(self) -> list[Line]:
        heap: list[tuple[float, int, Hashable, list[Line]]] = [(0.0, 0, self.ends[0], [])]
        done = set()
        while True:
            cost, _, here, lines = heappop(heap)
            if here == self.ends[1]:
                return lines
            if here not in done:
                done.add(here)
                for there, source, move, is_forward in self._edges[here]:
                    if there not in done:
                        more = list(move) if is_forward else backwards(source, move)
                        heappush(
                            heap,
                            (
                                cost + effort(more) + _BACKWARDS * (not is_forward),
                                next(self._order),
                                there,
                                lines + more,
                            ),
                        )

    def _near(self, lines: list[Line]) -> Iterator[Term]:
        for here in (self.ends[0], *(key(line.term) for line in lines)):
            if here in self._terms:
                yield from sorted(self._successors(self._terms[here], True), key=size)[:4]

    def find(self, work: int) -> list[Line] | None:
        """The chain, if so much more work finds one."""
        while not self._have_met:
            if not self._waiting or work <= 0 or is_spent():
                return None
            work -= spend(self._visit())
        lines = self._shortest()
        for _ in range(_POLISHING if len(lines) > 2 else 0):
            for term in list(self._near(lines)):
                for _ in range(3):
                    term = next(iter(self._successors(term, False)), term)
            if (shorter := self._shortest()) == lines:
                break
            lines = shorter
        return lines


def effort(lines: list[Line]) -> float:
    """What it takes to read them."""
    return sum(1 + size(line.aside.term if line.aside else line.term) / _SIZE_OF_A_LINE for line in lines)
