"""Budgets count work, not time, so a verdict does not depend on the machine.

A unit of work is about one rewriting of one monomial.
"""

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


AT_EFFORT = (
    Allowance(2_000, 60, 100),
    Allowance(4_000, 500, 300),
    Allowance(12_000, 5_000, 600),
    Allowance(12_000, 40_000, 1_200),
)


class OutOfWork(Exception):
    """The whole search has used its allowance."""


class Budget:
    def __init__(self, allowance: int) -> None:
        self.allowance = allowance
        self.used = 0
        self.watched: Formula | None = None  # the goal whose remainder is kept, to explain an open step
        self.left_over: Term | None = None
        self.orderings: dict[object, Any] = {}  # with their normal forms, shared by all attempts of one search
        self.exhausted: dict[str, int] = {}  # the budgets that ran out, each with its largest limit
        self.obstacles: dict[str, None] = {}  # what stopped a route, to explain an open step

    def spend(self, amount: int = 1) -> None:
        check_time()
        self.used += amount
        if self.used > self.allowance:
            raise OutOfWork

    def reached(self, limit: int, what: str) -> None:
        self.exhausted[what] = max(limit, self.exhausted.get(what, 0))
