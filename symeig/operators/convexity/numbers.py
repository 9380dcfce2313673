"""Convexity at numbers: a function with a value above the mean of two others, halfway between them, is not convex."""

from symeig.core.formulas import for_all
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import Term
from symeig.numeric.arithmetic import Truth
from symeig.numeric.evaluation import Scope
from symeig.numeric.truth import TRUTHS, truth


@TRUTHS.of("convex")
def _at_midpoints(scope: Scope, x: Term, body: Term) -> Truth:
    y = fresh(x, body.symbols | x.symbols)
    return truth(scope, for_all((x, y), 2 * substitute(body, {x: (x + y) / 2}) <= body + substitute(body, {x: y})))
