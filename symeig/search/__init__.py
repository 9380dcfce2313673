"""Finds proofs. Everything here goes through the kernel's rules, so a fault can only leave a step open."""

from collections.abc import Iterable, Sequence

from symeig.kernel import Theorem
from symeig.search.budget import Budget, OutOfWork
from symeig.search.context import Context, Oracle
from symeig.search.goals import solve
from symeig.terms.term import Formula

WORK = 80_000  # for one claim; a unit is about one rewriting of one monomial


class Search:
    """The search for one goal. Each effort is tried on each set of facts, and all share one budget."""

    def __init__(
        self, goal: Formula, fact_sets: Iterable[Sequence[Theorem]], oracle: Oracle | None = None, work: int = WORK
    ) -> None:
        self.goal = goal
        self.budget = Budget(work)
        self.budget.watched = goal.args[1] if goal.op == "implies" else goal
        self._work = work
        self.ran_out = False
        self._contexts = [Context(facts, self.budget, solve, oracle) for facts in dict.fromkeys(map(tuple, fact_sets))]

    def run(self, *efforts: int, work: int | None = None) -> Theorem | None:
        """With `work`, give up after that much, so that something else can be tried in between."""
        self.budget.allowance = self._work if work is None else min(self._work, self.budget.used + work)
        try:
            for effort in efforts:
                for context in self._contexts:
                    is_bare = not context.theorems and len(self._contexts) > 1
                    if (effort == 0 or not is_bare) and (theorem := context.prove(self.goal, effort)):
                        return theorem
        except (OutOfWork, RecursionError):
            self.ran_out = work is None
        return None
