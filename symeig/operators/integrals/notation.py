"""∫ f dx, which SymPy has for a scalar x."""

from typing import Any

from symeig.core.substitution import apart_from
from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, TO_SYMPY
from symeig.notation.tree import DIFFERENTIAL
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.notation import said


@LAYOUTS.of("integral")
def _integral(layout: Layout, variable: Term, body: Term) -> Box:
    inner, variable, body = layout.scope(variable, body)
    row = r"\int", *inner.box(body).at(Level.OPERATOR), r"\,", DIFFERENTIAL, *inner.box(variable).row
    return Box(row, Level.OPERATOR)


@TO_SYMPY.of("integral")
def _in_sympy(write: Any, variable: Term, body: Term) -> Any:
    variable, body = apart_from(integral(body, variable)).args
    sympy = write.sympy
    return sympy.Integral(write(body), (write(variable), -sympy.oo, sympy.oo)) if variable.is_scalar else None


LAYOUTS.add(converges=lambda layout, *args: said(_integral(layout, *args).row, " converges"))
