"""spec(A), λᵢ(A), ρ(A), and being an eigenvalue."""

from collections.abc import Callable
from functools import partial
from typing import Any

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, OF_EXPLICIT, called, written_as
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
    """A vector such as λ(A), its largest entry, and its smallest."""
    for op, subscript in zip(ops, ((), (r"\max",), (r"\min",)), strict=True):
        LAYOUTS.of(op)(partial(_lettered, letter, subscript))


LAYOUTS.add(real_spectrum=lambda layout, A: Box((*layout.box(A).row, Text(" has real eigenvalues")), Level.RELATION))
lettered(r"\lambda", "eigenvalues", "largest_eigenvalue", "smallest_eigenvalue")
written_as("spectrum", "spec", "square")
written_as("spectral_radius", "spr", "square", prints=False)


def _from_spectrum(value: Callable[[Any, list[Any]], Any], is_real: bool = True) -> Callable[[Any, Any], Any]:
    def of_explicit(sympy: Any, A: Any) -> Any:
        if A.free_symbols:  # the order would depend on them
            return None
        values = sorted(A.eigenvals(multiple=True), key=lambda z: z.evalf(30, chop=True).as_real_imag())
        exists = not is_real or all(z.evalf(30, chop=True).is_real for z in values)
        return value(sympy, values) if exists else None

    return of_explicit


OF_EXPLICIT.add(
    spectrum=_from_spectrum(lambda sympy, values: sympy.Matrix(values), is_real=False),
    spectral_radius=_from_spectrum(lambda sympy, values: max(map(abs, values), key=sympy.N), is_real=False),
    eigenvalues=_from_spectrum(lambda sympy, values: sympy.Matrix(values)),
    largest_eigenvalue=_from_spectrum(lambda _, values: values[-1]),
    smallest_eigenvalue=_from_spectrum(lambda _, values: values[0]),
)
