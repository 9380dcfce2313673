"""sin x and its kin, and π."""

from symeig.core.building import named
from symeig.core.term import Term
from symeig.notation.page import Box, Level
from symeig.notation.tables import FROM_SYMPY, FUNCTION_NAMES, LAYOUTS, TO_SYMPY, Function, in_sympy, written_as
from symeig.operators.exponentials.meaning import exp
from symeig.operators.trigonometry.meaning import PI, cos, sin


def _tanh(x: Term) -> Term:
    return named("tanh", (exp(x) - exp(-x)) / (exp(x) + exp(-x)), x, look=r"\tanh(#1)")


for _name in ("sin", "cos", "sinh", "cosh"):
    written_as(_name, _name)
    in_sympy(_name, _name)
for _name, _quotient in (("tan", lambda x: sin(x) / cos(x)), ("tanh", _tanh)):
    FUNCTION_NAMES.of(_name)(Function(_quotient, "scalar"))
    FROM_SYMPY.of(_name)(_quotient)
LAYOUTS.add(pi=lambda _: Box((r"\pi",), Level.CLOSED))
FROM_SYMPY.add(Pi=lambda: PI)
TO_SYMPY.add(pi=lambda write: write.sympy.pi)
