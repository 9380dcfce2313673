"""Ways to prove that a matrix is invertible or positive definite."""

from symeig.core.building import ZERO, identity, multiply
from symeig.core.counts import is_natural
from symeig.core.formulas import FALSE, eq, invertible
from symeig.core.symbols import vector
from symeig.core.term import Formula, make
from symeig.kernel import Theorem
from symeig.kernel.logic import (
    assume,
    conjunct,
    detach,
)
from symeig.kernel.normal_form import Normaliser
from symeig.search.context import Context
from symeig.search.derived import by_algebra, instance
from symeig.search.lemmas import in_kernel, invertible_by_kernel, lemma
from symeig.search.rewrite.cuts import cuts_for


def by_form_of_matrix(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An exponential is invertible, and so is a power of an invertible matrix."""
    square = goal.args[0]
    if square.op == "exp":
        return instance(lemma("invertible_exponential"), A=square.args[0])
    if square.op == "power" and is_natural(k := square.args[1]):
        regular = context.prove(invertible(square.args[0]), effort)
        return regular and detach(instance(lemma("invertible_power"), A=square.args[0], k=k), regular)
    return None


def by_empty_kernel(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A matrix is invertible if no nonzero vector is in its kernel."""
    square = goal.args[0]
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
    return absurdity and invertible_by_kernel(square, x, absurdity)


def by_semidefinite_and_invertible(context: Context, goal: Formula, effort: int) -> Theorem | None:
    law = instance(lemma("definite_if_invertible"), A=goal.args[0])
    both = context.prove(law.conclusion.args[0], effort)
    return both and detach(law, both)
