"""eˣ and log x."""

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, OF_EXPLICIT, TO_SYMPY, called, in_sympy, written_as
from symeig.notation.tree import Script, is_tall, slashed
from symeig.operators.exponentials.meaning import exp, log


@LAYOUTS.of("exp")
def _exponential(layout: Layout, exponent: Term) -> Box:
    row = layout.box(exponent).row
    if "e" in layout.page.stems or len(row) >= 8 or is_tall(row):
        return called("exp", row)
    return Box((Script(("e",), sup=slashed(row)),), Level.RAISED)


written_as("exp", "exp", "scalar or square", prints=False)
written_as("log", "log ln")
in_sympy("exp", "exp", "exp")
FROM_SYMPY.add(Exp1=lambda: exp(1), log=lambda x, base=None: log(x) if base is None else log(x) / log(base))
TO_SYMPY.add(log=lambda write, x: write.by_class("log", x))
OF_EXPLICIT.add(exp=lambda _, A: A.exp())
