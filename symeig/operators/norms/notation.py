"""‖A‖₁ and its kin, and σᵢ(A)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, OF_EXPLICIT
from symeig.notation.tree import Fence, scripted
from symeig.operators.spectra.notation import lettered


def _norm(subscript: str, layout: Layout, term: Term) -> Box:
    return Box(scripted((Fence(r"\|", layout.box(term).row, r"\|"),), (subscript,)), Level.CLOSED)


for _kind, _subscript in {"1": "1", "2": "2", "inf": r"\infty", "max": r"\max", "nuclear": "*"}.items():
    LAYOUTS.of(f"norm_{_kind}")(partial(_norm, _subscript))
lettered(r"\sigma", "singular_values", "largest_singular_value", "smallest_singular_value")


def _singular_values(sympy: Any, A: Any) -> Any:
    squares = OF_EXPLICIT["eigenvalues"](sympy, A.H * A)
    return None if squares is None else squares[::-1, :].applyfunc(sympy.sqrt)


def _from_singular_values(value: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda sympy, A: None if A.free_symbols else value(_singular_values(sympy, A), A)


OF_EXPLICIT.of("norm_2 largest_singular_value")(_from_singular_values(lambda values, _: values[0]))
OF_EXPLICIT.add(
    singular_values=_singular_values,
    smallest_singular_value=_from_singular_values(lambda values, A: values[min(A.shape) - 1]),
    norm_nuclear=_from_singular_values(lambda values, _: sum(values)),
    norm_1=lambda sympy, A: sympy.Max(*(sum(map(abs, A.col(j))) for j in range(A.cols))),
    norm_inf=lambda sympy, A: OF_EXPLICIT["norm_1"](sympy, A.T),
    norm_max=lambda sympy, A: sympy.Max(*map(abs, A)),
)
