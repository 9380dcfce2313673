"""Goals with derivatives in them, and differentiability."""

from symeig.core.term import Formula
from symeig.kernel import Theorem
from symeig.kernel.calculus import compose_differentiable
from symeig.kernel.logic import detach
from symeig.search.context import Context
from symeig.search.derived import flipped, with_argument
from symeig.search.instantiation import computed_sides, has_derivative
from symeig.search.scheduler import or_give_up, run
from symeig.search.tables import Stage, tactic


@tactic("differentiable", order=0, effort=0)
def by_composition(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A term is differentiable if its parts are. An unknown function has no parts."""
    variable, body = goal.args
    if body.op in ("apply", "derivative") and body.args[-1] is variable:
        return None
    theorem = compose_differentiable(variable, body)
    if theorem.conclusion.op != "implies":
        return theorem
    needs = context.prove(theorem.conclusion.args[0], effort)
    return needs and detach(theorem, needs)


@tactic("", Stage.RECAST, 0, effort=0)
def by_computing_derivatives(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if goal.bound or any(arg.is_formula for arg in goal.args) or not has_derivative(goal):
        return None
    if (computed := computed_sides(context, goal, max(effort - 1, 0))) is None:
        return or_give_up(None)
    if not computed[1]:
        return None
    if context.budget.watched is goal:
        context.budget.watched = computed[0]
    theorem = or_give_up(run(context, computed[0], effort, Stage.RECAST, Stage.FURTHER))
    for place, equation in computed[1].items():
        theorem = with_argument(theorem, place, flipped(equation))
    return theorem
