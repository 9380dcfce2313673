"""Ways to prove an inequality, or to derive a contradiction."""

from collections.abc import Sequence
from functools import partial

from symeig.core.building import ZERO
from symeig.core.definitions import exposed
from symeig.core.formulas import FALSE
from symeig.core.term import ONE, Formula, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import assume, by_contradiction, detach
from symeig.kernel.polynomials import Poly
from symeig.search.context import Context
from symeig.search.derived import by_algebra, opposite
from symeig.search.equation_set import EquationSet, equation_sets
from symeig.search.facts import Known
from symeig.search.inverses import learn_cancellation, rank_bounds
from symeig.search.order.refuter import Refuter
from symeig.search.saturation import Move, completion, learn_all, pursue, saturate
from symeig.search.tables import Moment, Stage, facts_at, tactic


def _broken_denial(in_force: EquationSet) -> Theorem | None:
    """A contradiction from the equations alone: they give 1 = 0, or what some fact denies."""
    if absurd := in_force.follows(ZERO, ONE):
        return by_algebra(FALSE, (-1, absurd()))
    for denial in in_force.denials():
        denied = exposed(denial.formula.args[0])
        if denied.op == "eq" and not denial.ports and (proof := in_force.follows(*denied.args)):
            return detach(denial.theorem, proof())
    return None


def _notice_denials(in_force: EquationSet) -> None:
    denials = in_force.stated("ne", "invertible")[-4:]
    in_force.notice(poly for denial in denials for poly in _denied_polys(in_force, denial))


def _from_equations(in_force: EquationSet) -> Theorem | None:
    """A contradiction that needs no order."""
    overlaps = completion(min(in_force.effort, 1), 1, lambda: bool(_broken_denial(in_force)))
    rounds: list[list[Move]] = [
        [saturate, EquationSet.take_traces, learn_cancellation, overlaps],
        [_notice_denials, saturate],
    ]
    return pursue(in_force, partial(_broken_denial, in_force), *rounds[: in_force.effort + 1])


def _recast(in_force: EquationSet) -> None:
    if learn_all(in_force, facts_at(Moment.LAST_RESORT, in_force)):
        completion(1, 4)(in_force)


def _refute(in_force: EquationSet, denied: Known | None, focus: Sequence[Formula]) -> Theorem | None:
    if theorem := None if denied else _from_equations(in_force):
        return theorem
    bounds = [fact.formula for fact in (*in_force.stated("le", "lt"), denied) if fact]
    if in_force.effort > 0 and any({symbol.op for symbol in bound.symbols} == {"size"} for bound in bounds):
        in_force.knowns += rank_bounds(in_force)
    refuter, effort = Refuter(in_force, denied, focus), in_force.effort
    for fact in facts_at(Moment.ORDER, in_force):
        in_force.knowns.append(fact)

    def attempt() -> Theorem | None:
        return (_broken_denial(in_force) if effort else None) or refuter.refute()

    overlaps = completion(effort, 4, lambda: not denied and bool(in_force.follows(ZERO, ONE)))
    rounds: list[list[Move]] = [[learn_cancellation, overlaps], [_recast]]
    return pursue(in_force, attempt, *rounds if effort else ())


def _denied_polys(in_force: EquationSet, denial: Known) -> list[Poly]:
    equation = exposed(exposed(denial.formula).args[0])
    return list(in_force.space.form(gap_of(equation)[1]).blocks.values()) if equation.op == "eq" else []


@tactic("le lt false", Stage.DIRECT, effort=0, work=5_000)
def by_squares(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A certificate from the facts, the denied goal and sums of squares."""
    equations = [fact.body for fact in context.facts if fact.body.op == "eq" and not fact.variables]
    focus = [equation for equation in equations[-4:] if equation.args[0].is_scalar and (effort > 1 or goal is FALSE)]
    denied = None
    if goal is not FALSE:
        denied = Known(make("lt" if goal.op == "le" else "le", goal.args[::-1]), lambda: opposite(assume(~goal)))
    for in_force in equation_sets(context, goal, effort):
        if absurdity := _refute(in_force, denied, focus):
            return absurdity if goal is FALSE else by_contradiction(goal, absurdity)
    return None
