"""Budgets count work, not time, so a verdict does not depend on the machine."""

from typing import Any

from symeig.core.limits import check_time
from symeig.core.term import Formula, Term


class OutOfWork(Exception):
    """The whole search has used its allowance."""


class Budget:
    def __init__(self, allowance: int) -> None:
        self.allowance = allowance
        self.used = 0
        self.watched: Formula | None = None  # the goal whose remainder is kept, to explain an open step
        self.left_over: Term | None = None
        self.orderings: dict[object, Any] = {}  # with their normal forms, shared by all attempts of one search
        self.obstacles: dict[str, None] = {}  # what stopped a route, to explain an open step

    def spend(self, amount: int = 1) -> None:
        check_time()
        self.used += amount
        if self.used > self.allowance:
            raise OutOfWork
