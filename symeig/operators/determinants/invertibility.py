"""Ways to prove that a matrix is invertible, or that it is not."""

from symeig.core.building import ZERO, identity, multiply
from symeig.core.formulas import FALSE, eq, invertible
from symeig.core.symbols import vector
from symeig.core.term import Formula, free_symbols, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import assume, by_contradiction, conjunct
from symeig.kernel.normal_form import Normaliser
from symeig.operators.determinants.lemmas import in_kernel, invertible_by_kernel
from symeig.search.context import Context
from symeig.search.derived import by_algebra
from symeig.search.facts import of_property
from symeig.search.rewrite.cuts import cuts_for
from symeig.search.scheduler import or_give_up
from symeig.search.tables import CONSEQUENCES, Stage, tactic
from symeig.search.tactics.logic import in_cases


@tactic("invertible", Stage.RECAST, 11, effort=0, work=1_500)
def by_empty_kernel(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A matrix is invertible if no nonzero vector is in its kernel."""
    if (square := goal.args[0]).is_scalar:
        return None
    x = context.fresh(vector("x", square.rows), goal)
    kernel = assume(in_kernel(square, x))
    space = Normaliser(dict(cuts_for([square])))
    pieces = (
        make("part", (identity(square.rows), ZERO, square.rows, *span))
        for span in zip(space.starts(square.rows), space.pieces(square.rows), strict=False)
    )
    sides = [x.T] if len(space.pieces(square.rows)) == 1 else [multiply(x.T, E, E.T) for E in pieces]
    forms = (by_algebra(eq(multiply(side, square, x), 0), (side, conjunct(kernel, 1))) for side in sides)
    absurdity = context.knowing(kernel, *forms).prove(FALSE, effort)
    proof = absurdity and invertible_by_kernel(square, x, absurdity)
    return proof if effort > 0 else or_give_up(proof)


@tactic("eq", order=10)
def by_singularity(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A determinant is zero if an inverse leads to a contradiction."""
    determinants = [term for term in subterms(goal) if term.op == "det" and term.symbols <= goal.symbols]
    if len(determinants) != 1 or not goal.args[0].is_scalar:
        return None
    claim, space = eq(determinants[0], 0), Normaliser(dict(cuts_for([goal])))
    sign = next((s for s in (1, -1) if not space.form(gap_of(goal)[1] + s * determinants[0]).blocks), None)
    if sign is None or not (absurdity := context.assuming(~claim).prove(FALSE, effort)):
        return None
    return by_algebra(goal, (sign, by_contradiction(claim, absurdity)))


@tactic("eq le lt", order=81, effort=2)
def by_vanishing_scalar(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Cases on whether a scalar inside a determinant is zero, since if it is not it can be drawn out."""
    inside = free_symbols(*(term for term in subterms(goal) if term.op == "det"))
    cases = [eq(s, 0) for s in inside if s.op == "real" and s.is_scalar and not context.prove(~eq(s, 0), 0)]
    return in_cases(context, goal, effort, cases)


CONSEQUENCES.add(
    orthogonal=lambda fact: [fact.then(invertible(fact.body.args[0]), of_property("orthogonal_is_invertible"))]
)
