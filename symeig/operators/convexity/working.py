"""The arguments from the Hessian to convexity, and from convexity to a minimum."""

from collections.abc import Iterator

import symeig.search  # noqa: F401  # it loads the file that `points` is in, while its tables are open
from symeig.core.building import derivative
from symeig.core.definitions import exposed
from symeig.core.formulas import eq, positive_semidefinite
from symeig.core.term import ONE, Formula
from symeig.operators.convexity.search import points
from symeig.working.tables import CRITERIA, Setting


@CRITERIA.of("Hessian")
def _by_hessian(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    if claim.op == "convex" and (x := claim.args[0]).columns is ONE:
        value = setting.computed(hessian := derivative(derivative(claim.args[1], x), x))
        if x.is_scalar:
            yield [eq(hessian, value), value >= 0], "its second derivative is never negative"
        else:
            yield [eq(hessian, value), positive_semidefinite(value)], "its Hessian is positive semidefinite"


@CRITERIA.of("stationary_point")
def _at_stationary_point(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    for convexity in (formula for formula in setting.given if formula.op == "convex" and claim.op in ("le", "ge")):
        if len(found := list(points(convexity, exposed(claim).args))) == 2:
            flat = eq(derivative(convexity.args[1], convexity.args[0], found[0][0]), 0)
            yield [convexity, flat], "a stationary point of a convex function is a minimum"
