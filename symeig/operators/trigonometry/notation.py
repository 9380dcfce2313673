"""sin x and its kin, and π."""

from symeig.core.term import Term
from symeig.notation.page import Box, Level
from symeig.notation.tables import (
    FROM_SYMPY,
    FUNCTION_NAMES,
    LAYOUTS,
    OF_EXPLICIT,
    TO_SYMPY,
    Function,
    in_sympy,
    written_as,
)
from symeig.operators.roots.meaning import sqrt
from symeig.operators.trigonometry.meaning import PI, arctan, cos, sin


def _tan(x: Term) -> Term:
    return sin(x) / cos(x)


def _arcsin(x: Term) -> Term:
    """By the half angle, so that it exists at ±1 too."""
    return 2 * arctan(x / (1 + sqrt(1 - x**2)))


def _arccos(x: Term) -> Term:
    return PI / 2 - _arcsin(x)


written_as("arctan", "arctan atan")
in_sympy("arctan", "atan")
FUNCTION_NAMES.add(arcsin=Function(_arcsin, "scalar"), arccos=Function(_arccos, "scalar"))
for _name in ("sin", "cos", "sinh", "cosh"):
    written_as(_name, _name, "scalar or square")
    in_sympy(_name, _name)
FUNCTION_NAMES.add(tan=Function(_tan, "scalar"), cot=Function(lambda x: cos(x) / sin(x), "scalar"))
FUNCTION_NAMES.add(sec=Function(lambda x: 1 / cos(x), "scalar"), csc=Function(lambda x: 1 / sin(x), "scalar"))
LAYOUTS.add(pi=lambda _: Box((r"\pi",), Level.CLOSED))
FROM_SYMPY.add(Pi=lambda: PI, tan=_tan, asin=_arcsin, acos=_arccos)
TO_SYMPY.add(pi=lambda write: write.sympy.pi)
OF_EXPLICIT.add(
    sin=lambda sympy, A: ((sympy.I * A).exp() - (-sympy.I * A).exp()) / (2 * sympy.I),
    cos=lambda sympy, A: ((sympy.I * A).exp() + (-sympy.I * A).exp()) / 2,
    sinh=lambda _, A: (A.exp() - (-A).exp()) / 2,
    cosh=lambda _, A: (A.exp() + (-A).exp()) / 2,
)
