"""Finds proofs. Everything here goes through the kernel's rules, so a fault can only leave a step open."""

from collections.abc import Iterable, Sequence

from symeig.core.existence import as_claim, as_hypothesis
from symeig.core.tables import load_families
from symeig.core.term import Formula
from symeig.kernel import Theorem
from symeig.kernel.logic import assume
from symeig.search.budget import AT_EFFORT, WORK, Budget, OutOfWork
from symeig.search.context import Context, Oracle
from symeig.search.order import estimates, positivity
from symeig.search.scheduler import solve
from symeig.search.tactics import definitions, differential, equations, induction, inequalities, limits, logic, sharing

__all__ = [
    "WORK",
    "Search",
    "brief_search",
    "definitions",
    "differential",
    "equations",
    "estimates",
    "induction",
    "inequalities",
    "limits",
    "logic",
    "plainly_follows",
    "positivity",
    "sharing",
]


class Search:
    """The search for one goal. Each effort is tried on each set of facts, and all share one budget."""

    def __init__(
        self, goal: Formula, fact_sets: Iterable[Sequence[Theorem]], oracle: Oracle | None = None, work: int = WORK
    ) -> None:
        self.goal = goal
        self.budget = Budget(work)
        self.budget.watched = goal.args[1] if goal.op == "implies" else goal
        self._work = work
        self._contexts = [Context(facts, self.budget, solve, oracle) for facts in dict.fromkeys(map(tuple, fact_sets))]

    @property
    def ran_out(self) -> str:
        """The budgets that ran out, in words."""
        return " and ".join(f"{limit:,} {what}" for what, limit in self.budget.exhausted.items())

    def _attempt(self, context: Context, effort: int, limit: int) -> Theorem | None:
        """Fewer facts make a cheaper search, but may not suffice. So they get only a share of the work."""
        share = self._work if context is self._contexts[-1] else AT_EFFORT[effort].share
        self.budget.allowance = min(limit, self.budget.used + share)
        self.budget.exhausted.clear()  # what stopped a lesser attempt did not stop the search
        try:
            return context.prove(self.goal, effort)
        except (OutOfWork, RecursionError):
            if self.budget.used > self._work:
                self.budget.reached(self._work, "units of work")
            return None

    def run(self, *efforts: int, work: int | None = None) -> Theorem | None:
        """With `work`, give up after that much, so that something else can be tried in between."""
        limit = self._work if work is None else min(self._work, self.budget.used + work)
        for effort in efforts:
            for context in self._contexts:
                is_due = context.theorems or not effort or context is self._contexts[-1]
                if is_due and self.budget.used < limit and (theorem := self._attempt(context, effort, limit)):
                    return theorem
        return None


def brief_search(formula: Formula, given: Sequence[Formula], work: int) -> Search:
    return Search(as_claim(formula), [[assume(as_hypothesis(hypothesis)) for hypothesis in given]], work=work)


def plainly_follows(formula: Formula, given: Sequence[Formula]) -> bool:
    """Whether a short search proves the formula. For choices of presentation, which need no verdict."""
    return brief_search(formula, given, WORK // 10).run(0, 1) is not None


load_families("search")
