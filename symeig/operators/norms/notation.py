"""‖A‖₁ and its kin, and σᵢ(A)."""

from functools import partial
from typing import Any

from symeig.core.building import node
from symeig.core.definitions import exposed
from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, TO_SYMPY
from symeig.notation.tree import Fence, scripted
from symeig.operators.spectra.notation import lettered


def _norm(subscript: str, layout: Layout, term: Term) -> Box:
    return Box(scripted((Fence(r"\|", layout.box(term).row, r"\|"),), (subscript,)), Level.CLOSED)


def _by_definition(op: str, write: Any, term: Term) -> Any:
    return write(exposed(node(op, term)))


for _kind, _subscript in {"1": "1", "2": "2", "inf": r"\infty", "max": r"\max", "nuclear": "*"}.items():
    LAYOUTS.of(f"norm_{_kind}")(partial(_norm, _subscript))
    TO_SYMPY.of(f"norm_{_kind}")(partial(_by_definition, f"norm_{_kind}"))
lettered(r"\sigma", "singular_values", "largest_singular_value", "smallest_singular_value")
