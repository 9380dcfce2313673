"""√x, ‖x‖ and |x|."""

from typing import Any

from symeig.core.building import HALF
from symeig.core.term import ONE, Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, TO_SYMPY, in_sympy
from symeig.notation.tree import Command, Fence, scripted


@LAYOUTS.of("sqrt")
def _root(layout: Layout, term: Term) -> Box:
    box = layout.box(term)
    return Box((Command(r"\sqrt", (box.row,)),), Level.RAISED) if term.is_scalar else box.raised(("1", "/", "2"))


@LAYOUTS.of("norm")
def _norm(layout: Layout, term: Term) -> Box:
    frobenius = () if ONE in term.shape else ("F",)
    return Box(scripted((Fence(r"\|", layout.box(term).row, r"\|"),), frobenius), Level.CLOSED)


def _sympy_norm(write: Any, term: Term) -> Any:
    if term.is_scalar:
        return write(abs(term))
    product = write.sympy.MatMul(write(term.H if term.is_complex else term.T), write.matrix(term))
    return write.sympy.sqrt(write.sympy.Trace(product), evaluate=False)


LAYOUTS.add(abs=lambda layout, x: Box((Fence("|", layout.box(x).row, "|"),), Level.CLOSED))
in_sympy("abs", "Abs")
TO_SYMPY.add(
    norm=_sympy_norm,
    sqrt=lambda write, x: (
        write.by_class("sqrt", x) if x.is_scalar else write.sympy.MatPow(write.matrix(x), write(HALF))
    ),
)
