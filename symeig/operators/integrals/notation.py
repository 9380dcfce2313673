"""∫ f dx, which SymPy has for a scalar x."""

from typing import Any

from symeig.core.substitution import apart_from
from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, TO_SYMPY, called
from symeig.notation.tree import DIFFERENTIAL, Row, Script
from symeig.operators.integrals.ends import window_of
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.notation import said


@LAYOUTS.of("integral")
def _integral(layout: Layout, variable: Term, body: Term) -> Box:
    inner, variable, body = layout.scope(variable, body)
    sign: Row = (r"\int",)
    if window := window_of(variable, body):
        start, end, body = window
        below = ("-", r"\infty") if start is None else layout.box(start).row
        sign = (Script(sign, below, (r"\infty",) if end is None else layout.box(end).row),)
    row = *sign, *inner.box(body).at(Level.OPERATOR), r"\,", DIFFERENTIAL, *inner.box(variable).row
    return Box(row, Level.OPERATOR)


@TO_SYMPY.of("integral")
def _in_sympy(write: Any, variable: Term, body: Term) -> Any:
    variable, body = apart_from(integral(body, variable)).args
    sympy = write.sympy
    start, end, body = window_of(variable, body) or (None, None, body)
    limits = write(variable), -sympy.oo if start is None else write(start), sympy.oo if end is None else write(end)
    return sympy.Integral(write(body), limits) if variable.is_scalar else None


TO_SYMPY.add(sign=lambda write, x: write.sympy.sign(write(x)))
LAYOUTS.add(sign=lambda layout, x: called("sgn", layout.box(x).row))
LAYOUTS.add(converges=lambda layout, *args: said(_integral(layout, *args).row, " converges"))
