"""Which tactics are tried on a goal, and in what order."""

from functools import cache

from symeig.core.errors import SymeigError
from symeig.core.term import Formula
from symeig.kernel import Theorem
from symeig.kernel.logic import restate
from symeig.search.budget import AT_EFFORT
from symeig.search.context import Context
from symeig.search.tables import TACTICS, Stage, Tactic

FULL_EFFORT = len(AT_EFFORT) - 1  # at which even a goal that fails at numbers is searched for


class _Superseded(Exception):
    """The goal has failed in a better form, so it is not worth trying in this one."""


def or_give_up(theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise _Superseded
    return theorem


@cache
def _schedule(op: str, effort: int, stages: range) -> list[Tactic]:
    fitting = (t for t in TACTICS.values() if t.stage in stages and t.effort <= effort and op in (t.goals or (op,)))
    return sorted(fitting, key=lambda tactic: (tactic.stage, tactic.order))


def _within_its_work(tactic: Tactic, context: Context, goal: Formula, effort: int) -> Theorem | None:
    with context.budget.at_most(tactic.work * 3 ** max(effort - 1, 0)):
        return tactic.run(context, goal, effort)
    return None


def run(context: Context, goal: Formula, effort: int, first: Stage, last: Stage) -> Theorem | None:
    """The first proof that the tactics of these stages find."""
    for each in _schedule(goal.op, effort, range(first, last + 1)):
        try:
            if (
                theorem := _within_its_work(each, context, goal, effort)
                if each.work
                else each.run(context, goal, effort)
            ):
                return theorem if theorem.conclusion is goal else restate(theorem, goal)
        except SymeigError as obstacle:
            context.budget.obstacles[str(obstacle)] = None
            if each.stage is Stage.RECAST:
                break
        except _Superseded:
            break
    return None


def solve(context: Context, goal: Formula, effort: int) -> Theorem | None:
    at_once = run(context, goal, effort, Stage.AT_ONCE, Stage.AT_ONCE)
    if at_once or effort < 0 or (effort < FULL_EFFORT and context.is_hopeless(goal)):
        return at_once
    return run(context, goal, effort, Stage.RECAST, Stage.FURTHER) or run(context, goal, effort, Stage.LAST, Stage.LAST)
