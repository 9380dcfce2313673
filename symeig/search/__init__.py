"""Finds proofs. Everything here goes through the kernel's rules, so a fault can only leave a step open."""

from collections.abc import Sequence
from dataclasses import dataclass

from symeig.kernel import Theorem
from symeig.search.budget import Budget, OutOfWork
from symeig.search.context import Context
from symeig.search.goals import solve
from symeig.terms.term import Formula, Term

EFFORTS = (0, 1, 2, 3)
WORK = 150_000  # for one claim; a unit is about one rewriting of one monomial


@dataclass(frozen=True)
class Outcome:
    theorem: Theorem | None
    ran_out: bool = False  # of work, rather than of things to try
    left_over: Term | None = None  # of the right side minus the left
    obstacles: tuple[str, ...] = ()


def search(goal: Formula, facts: Sequence[Theorem], efforts: Sequence[int] = EFFORTS, work: int = WORK) -> Outcome:
    """Try to prove the goal from the facts, ever harder."""
    budget = Budget(work)
    budget.watched = goal.args[1] if goal.op == "implies" else goal
    context = Context(tuple(facts), budget, solve)
    try:
        theorem = next(filter(None, (context.prove(goal, effort) for effort in efforts)), None)
    except (OutOfWork, RecursionError):
        return Outcome(None, True, budget.left_over, tuple(budget.obstacles))
    return Outcome(theorem, False, budget.left_over, tuple(budget.obstacles))
