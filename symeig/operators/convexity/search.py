"""Convexity from the Hessian, and bounds from convexity."""

from collections.abc import Iterable, Iterator

from symeig.core.building import derivative, multiply
from symeig.core.definitions import exposed, same
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import detach
from symeig.search.context import Context
from symeig.search.derived import instance
from symeig.search.tables import Stage, tactic


def _concluded(context: Context, law: Theorem, effort: int) -> Theorem | None:
    premises = context.prove(law.conclusion.args[0], effort)
    return premises and detach(law, premises)


@tactic("convex", Stage.RECAST, order=-1)
def by_hessian(context: Context, goal: Formula, effort: int) -> Theorem | None:
    x, body = goal.args
    if x.columns is not ONE:
        return None
    slope = worked_out(derivative(body, x))[0]
    return _concluded(
        context, instance("convex_by_hessian", f=Lambda((x,), body), g=Lambda((x,), slope), n=x.rows), effort
    )


def points(convexity: Formula, terms: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    """Each of the terms that is a value of the convex function, after the point at which it is."""
    x, body = convexity.args
    for term in terms:
        for point in (part for part in subterms(term) if part.shape == x.shape and not part.is_formula):
            if (
                point.symbols <= term.symbols
                and not point.is_complex
                and point.op != "function"
                and same(substitute(body, {x: point}), term)
            ):
                yield point, term
                break


@tactic("le ge", Stage.RECAST, order=-1)
def by_tangent(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The larger side is a value of a convex function, and the smaller side has another."""
    stated = [part for part in subterms(*(theorem.conclusion for theorem in context.theorems)) if part.op == "convex"]
    small, large = exposed(goal).args
    for convexity in stated if "tangent" not in context.done else ():
        x, body = convexity.args
        found = (next(points(convexity, (side, *side.args * (side.op == "add"))), None) for side in (small, large))
        match tuple(found):
            case (here, _), (there, _) if x.columns is ONE:
                law = instance("above_tangents", f=Lambda((x,), body), x=here, y=there)
                if tangent := _concluded(context, law, effort):
                    flat = context.prove(eq(multiply(derivative(body, x, here).T, there - here), 0), effort)
                    if theorem := context.knowing(tangent, *filter(None, [flat]), move="tangent").prove(goal, effort):
                        return theorem
    return None
