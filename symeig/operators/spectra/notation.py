"""spec(A), ρ(A), and being an eigenvalue."""

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, called, in_sympy, written_as
from symeig.notation.tree import Text


@LAYOUTS.of("spectral_radius")
def _radius(layout: Layout, matrix: Term) -> Box:
    box = called("spr", layout.box(matrix).row)
    return box if "ρ" in layout.page.stems else box._replace(head=(r"\rho",))


@LAYOUTS.of("eigenvalue")
def _eigenvalue(layout: Layout, value: Term, matrix: Term) -> Box:
    return Box((*layout.box(value).row, Text(" is an eigenvalue of "), *layout.box(matrix).row), Level.RELATION)


written_as("spectrum", "spec", "square")
written_as("spectral_radius", "spr", "square", prints=False)
in_sympy("spectrum")
in_sympy("spectral_radius")
