"""Budgets count work, not time, so a verdict does not depend on the machine.

A unit of work is about one rewriting of one monomial.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from symeig.core.limits import check_time
from symeig.core.term import Formula, Term

WORK = 80_000  # for one claim
MAX_ATOMS = 60  # whose facts are added, for one goal
MAX_INSTANCES = 16  # of one fact


class Allowance(NamedTuple):
    share: int  # of the work, for an attempt with only some of the facts
    completion: int  # work on the overlaps of one set of equations
    candidates: int  # squares in one linear program
    side_condition: int  # work on one, such as that a matrix is invertible


AT_EFFORT = (
    Allowance(2_000, 60, 100, 1_000),
    Allowance(4_000, 500, 300, 1_200),
    Allowance(12_000, 5_000, 600, 3_500),
    Allowance(12_000, 40_000, 1_200, 15_000),
)


class OutOfWork(Exception):
    """The whole search has used its allowance."""


class _Pointless(Exception):
    pass


class Budget:
    def __init__(self, allowance: int) -> None:
        self.allowance = allowance
        self.used = 0
        self.effort = 0  # of the goal in hand
        self._pauses: list[tuple[int, Callable[[], object]]] = []
        self.watched: Formula | None = None  # the goal whose remainder is kept, to explain an open step
        self.left_over: Term | None = None
        self.orderings: dict[object, Any] = {}  # with their normal forms, shared by all attempts of one search
        self.readbacks: dict[object, Any] = {}
        self.workings: list[object] = []  # the rewriters and normal forms that spend from it
        self.exhausted: dict[str, int] = {}  # the budgets that ran out, each with its largest limit
        self.obstacles: dict[str, None] = {}  # what stopped a route, to explain an open step

    def spend(self, amount: int = 1) -> None:
        check_time()
        self.used += amount
        if self.used > self.allowance:
            raise OutOfWork
        while self._pauses and self.used > self._pauses[0][0]:
            if self._pauses.pop(0)[1]():
                raise _Pointless

    @contextmanager
    def asking_after(self, *pauses: tuple[int, Callable[[], object]]) -> Iterator[None]:
        """Ask each once, when the block has spent so much, and leave it if one says yes. Else nothing starts over."""
        self._pauses = [(self.used + work, is_pointless) for work, is_pointless in pauses]
        try:
            yield
        except _Pointless:
            pass
        finally:
            self._pauses = []

    @contextmanager
    def at_most(self, work: int) -> Iterator[None]:
        """Leave the block once it has spent this much, so that a route that leads nowhere does not starve the rest."""
        whole, self.allowance = self.allowance, min(self.allowance, self.used + work)
        try:
            yield
        except OutOfWork:
            if self.used > whole:
                raise
            self.reached(work, "units of work on one route")
        finally:
            self.allowance = whole

    def release(self) -> None:
        """End the search. Its workings refer to each other, and only taken apart are they freed with no collection."""
        for each in self.workings:
            vars(each).clear()
        self.workings, self.orderings, self.readbacks = [], {}, {}

    def reached(self, limit: int, what: str) -> None:
        self.exhausted[what] = max(limit, self.exhausted.get(what, 0))
