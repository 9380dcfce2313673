"""spec(A), λᵢ(A), ρ(A), and being an eigenvalue."""

from functools import partial

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, called, in_sympy, written_as
from symeig.notation.tree import Row, Text, bracketed, scripted


@LAYOUTS.of("spectral_radius")
def _radius(layout: Layout, matrix: Term) -> Box:
    box = called("spr", layout.box(matrix).row)
    return box if "ρ" in layout.page.stems else box._replace(head=(r"\rho",))


@LAYOUTS.of("eigenvalue")
def _eigenvalue(layout: Layout, value: Term, matrix: Term) -> Box:
    return Box((*layout.box(value).row, Text(" is an eigenvalue of "), *layout.box(matrix).row), Level.RELATION)


def _lettered(letter: str, subscript: Row, layout: Layout, matrix: Term) -> Box:
    return Box(
        scripted((letter,), subscript), Level.CLOSED if subscript else Level.NAME, bracketed(layout.box(matrix).row)
    )


def lettered(letter: str, *ops: str) -> None:
    """A vector such as λ(A), its largest entry, and its smallest. SymPy has none of them."""
    for op, subscript in zip(ops, ((), (r"\max",), (r"\min",)), strict=True):
        LAYOUTS.of(op)(partial(_lettered, letter, subscript))
        in_sympy(op)


LAYOUTS.add(real_spectrum=lambda layout, A: Box((*layout.box(A).row, Text(" has real eigenvalues")), Level.RELATION))
lettered(r"\lambda", "eigenvalues", "largest_eigenvalue", "smallest_eigenvalue")
written_as("spectrum", "spec", "square")
written_as("spectral_radius", "spr", "square", prints=False)
in_sympy("spectrum")
in_sympy("spectral_radius")
