"""What to try on a goal, by its form and the effort allowed."""

from symeig.core.definitions import unfold
from symeig.core.errors import SymeigError
from symeig.core.term import BINDERS, Formula
from symeig.kernel import Theorem
from symeig.kernel.logic import (
    restate,
)
from symeig.search.context import Context, Solver
from symeig.search.derived import flipped, with_argument
from symeig.search.instantiation import computed_sides, has_derivative, lookup
from symeig.search.order.positivity import by_positivity
from symeig.search.tactics import (
    definitions,
    differential,
    equations,
    induction,
    inequalities,
    logic,
    properties,
    sharing,
    spectral,
)
from symeig.search.tactics.limits import by_limits

_BY_CONNECTIVE: dict[str, list[Solver]] = {
    "and": [logic.by_parts],
    "implies": [logic.by_assuming],
    "forall": [logic.by_arbitrary_value, logic.by_each_value],
    "exists": [logic.by_witness_of_fact, logic.by_witness],
    "tends": [by_limits],
    "differentiable": [differential.by_composition, definitions.by_definitions],
}
# Beyond the direct attempt on a relation, each with the least effort at which it is tried.
_ON_INEQUALITIES: list[tuple[int, Solver]] = [
    (1, inequalities.by_difference),
    (1, inequalities.by_sign_cases),
    (1, inequalities.by_squaring),
    (1, inequalities.by_attained_maximum),
    (1, induction.by_induction),
]
_FURTHER: dict[str, list[tuple[int, Solver]]] = {
    "eq": [
        (1, equations.by_singularity),
        (1, differential.by_uniqueness),
        (1, induction.by_induction),
        (1, equations.by_combining_logs),
        (1, equations.by_exponentiating),
        (1, equations.by_antisymmetry),
        (2, equations.by_unique_root),
        (1, equations.by_zero_norm),
    ],
    "le": _ON_INEQUALITIES,
    "lt": _ON_INEQUALITIES,
    "false": [(1, logic.by_denied_formula), (1, inequalities.by_attained_maximum)],
}


def _first(context: Context, goal: Formula, effort: int, *tactics: Solver) -> Theorem | None:
    for tactic in tactics:
        try:
            if theorem := tactic(context, goal, effort):
                return theorem if theorem.conclusion is goal else restate(theorem, goal)
        except SymeigError as obstacle:
            context.budget.obstacles[str(obstacle)] = None
    return None


def _by_computing_derivatives(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if (computed := computed_sides(context, goal, max(effort - 1, 0))) is None:
        return None
    if context.budget.watched is goal:
        context.budget.watched = computed[0]
    theorem = _by_form(context, computed[0], effort)
    for place, equation in computed[1].items():
        theorem = theorem and with_argument(theorem, place, flipped(equation))
    return theorem


def _relation(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An equation, an inequality, or false."""
    direct = sharing.by_naming_shared_parts, equations.by_rewriting if goal.op == "eq" else inequalities.by_squares
    if effort < 1:
        return _first(context, goal, effort, *direct)
    if fixed := definitions.count_equation(context):
        return definitions.by_fixing(context, goal, effort, fixed)
    if "definitions" not in context.done and any(map(definitions.definition_in, context.facts)):
        return _first(context, goal, 1, *direct) or definitions.by_definitions(context, goal, effort)
    further = [
        (1, logic.by_witness_of_fact),
        *_FURTHER[goal.op],
        (2, logic.by_splitting),
        (2, spectral.by_diagonalising),
    ]
    return _first(context, goal, effort, *direct, *(tactic for least, tactic in further if effort >= least))


def _unfolded(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return context.prove(goal if (meaning := unfold(goal)) is None else meaning, effort)


def _by_form(context: Context, goal: Formula, effort: int) -> Theorem | None:
    tactics = [_unfolded] if unfold(goal) is not None else _BY_CONNECTIVE.get(goal.op, [_relation])
    if goal.op == "invertible" and not goal.args[0].is_scalar:
        tactics = [properties.by_form_of_matrix, properties.by_empty_kernel, *(tactics if effort > 0 else ())]
    elif goal.op == "positive_definite" and effort > 0:
        is_series = goal.args[0].op in ("exp", "power")
        tactics.insert(0 if is_series else 1, properties.by_semidefinite_and_invertible)
    return _first(context, goal, effort, *tactics)


def solve(context: Context, goal: Formula, effort: int) -> Theorem | None:
    at_once = _first(
        context, goal, effort, lookup, logic.by_parts if effort < 0 and goal.op == "and" else by_positivity
    )
    if at_once or effort < 0 or (effort < 3 and context.is_hopeless(goal)):
        return at_once
    is_atomic = goal.op not in BINDERS and not any(arg.is_formula or arg.is_complex for arg in goal.args)
    main = _by_computing_derivatives if is_atomic and has_derivative(goal) else _by_form
    return _first(context, goal, effort, main, logic.by_meeting_premises, spectral.by_listing_eigenvalues)
