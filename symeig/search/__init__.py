"""Finds proofs. Everything here goes through the kernel's rules, so a fault can only leave a step open."""

from collections.abc import Iterable, Sequence

from symeig.core.term import Formula
from symeig.kernel import Theorem
from symeig.search.budget import Budget, OutOfWork
from symeig.search.context import Context, Oracle
from symeig.search.tactics.goals import solve

WORK = 80_000  # for one claim; a unit is about one rewriting of one monomial
_SHARES = (2_000, 4_000, 12_000, 12_000)  # at each effort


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

    def _attempt(self, context: Context, effort: int, limit: int) -> Theorem | None:
        """Fewer facts make a cheaper search, but may not suffice. So they get only a share of the work."""
        share = self._work if context is self._contexts[-1] else _SHARES[effort]
        self.budget.allowance = min(limit, self.budget.used + share)
        try:
            return context.prove(self.goal, effort)
        except (OutOfWork, RecursionError):
            self.ran_out = self.budget.used > self._work
            return None

    def run(self, *efforts: int, work: int | None = None) -> Theorem | None:
        """With `work`, give up after that much, so that something else can be tried in between."""
        limit = self._work if work is None else min(self._work, self.budget.used + work)
        for effort in efforts:
            for context in self._contexts[effort > 0 and len(self._contexts) > 1 :]:  # the first has no facts
                if self.budget.used < limit and (theorem := self._attempt(context, effort, limit)):
                    return theorem
        return None
