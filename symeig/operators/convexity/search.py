"""Convexity from the Hessian, and bounds from convexity."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations

from symeig.core.building import HALF, derivative, multiply
from symeig.core.definitions import exposed, same
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import detach
from symeig.search.context import Context
from symeig.search.derived import instance, specialised
from symeig.search.tables import Stage, tactic

_MOST_POINTS = 4
_MOST_WEIGHTS = 5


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


def _tangents(
    context: Context, convexity: Formula, pairs: Iterable[tuple[Term, ...]], effort: int
) -> Iterator[Theorem]:
    x, body = convexity.args
    for here, there in pairs if x.columns is ONE else ():
        if tangent := _concluded(context, instance("above_tangents", f=Lambda((x,), body), x=here, y=there), effort):
            flat = context.prove(eq(multiply(derivative(body, x, here).T, there - here), 0), effort)
            yield from filter(None, [tangent, flat])


def _chords(context: Context, convexity: Formula, found: Sequence[Term], effort: int) -> Iterator[Theorem]:
    """For each point that is seen to lie between two others."""
    for between, one, other in permutations(found, 3):
        scalars = (part for part in subterms(between) if part.is_scalar and not part.is_formula)
        for weight in islice(dict.fromkeys([HALF, *scalars]), _MOST_WEIGHTS):
            if context.prove(eq(between, weight * one + (1 - weight) * other), 0):
                if (known := context.prove(convexity, -1)) and (
                    chord := _concluded(context, specialised(known, (one, other, weight)), effort)
                ):
                    yield chord
                break


@tactic("le lt ge gt", Stage.RECAST, order=-1)
def by_convexity(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """From the tangents and chords through the values of convex functions that the goal has."""
    stated = [part for part in subterms(*(theorem.conclusion for theorem in context.theorems)) if part.op == "convex"]
    sides, bounds = exposed(goal).args, list[Theorem]()
    for convexity in stated if "convexity" not in context.done else ():
        kinds = {part.op for part in subterms(convexity.args[1]) if part.op in ("apply", "named")}
        terms = (*sides, *(part for side in sides if side.op == "add" for part in side.args))
        terms += tuple(part for part in subterms(*sides) if part.op in kinds)
        slopes = (part for part in subterms(*sides) if part.op == "derivative" and part.args[1].op == "apply")
        terms += tuple(substitute(part.args[1], {part.args[0]: part.args[2]}) for part in slopes)
        terms += tuple(-term for term in terms) if convexity.args[1].op == "neg" else ()
        found = list(dict.fromkeys(point for point, _ in points(convexity, terms)))[:_MOST_POINTS]
        bounds += _chords(context, convexity, found, effort)
        bounds += _tangents(context, convexity, permutations(found, 2), effort)
    return context.knowing(*bounds, move="convexity").prove(goal, effort) if bounds else None
