"""Derivatives that no rule gives, of a body that is everywhere equal to a plainer one."""

from collections.abc import Iterator

from symeig.core.building import ZERO, multiply, trace
from symeig.core.definitions import unfold
from symeig.core.formulas import eq
from symeig.core.substitution import rebuild
from symeig.core.term import Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import generalise
from symeig.operators.determinants.meaning import det
from symeig.search.context import Context
from symeig.search.derived import congruent, flipped, with_argument
from symeig.search.tables import Stage, tactic


def _plainer(body: Term) -> Iterator[Term]:
    """A determinant factor by factor, or what a sum or a product of eigenvalues may come to."""
    if body.op == "det" and (square := body.args[0]).op == "mul" and all(f.shape == square.shape for f in square.args):
        yield multiply(*map(det, square.args))
    for term in subterms(body) if body.is_scalar else ():
        if term.op == "spectrum" and term.symbols <= body.symbols:
            yield from (ZERO, trace(term.args[0]), det(term.args[0]))


@tactic("eq", Stage.RECAST, -1)
def by_plainer_body(context: Context, goal: Formula, effort: int) -> Theorem | None:
    for place, side in enumerate(goal.args):
        for other in _plainer(side.args[1]) if side.op == "derivative" else ():
            if (parts := unfold(goal)) is not None:
                return context.prove(parts, effort)
            (variable, body, point), bare = side.args, context.with_theorems(())
            if bare.is_hopeless(eq(body, other)) or not (equal := bare.prove(eq(body, other), effort)):
                continue
            slopes = congruent(lambda inner: rebuild(side, (variable, inner, point)), generalise(variable, equal))  # noqa: B023
            sides = [slopes.conclusion.args[1] if arg is side else arg for arg in goal.args]
            if theorem := context.prove(rebuild(goal, tuple(sides)), effort):
                return with_argument(theorem, place, flipped(slopes))
    return None
