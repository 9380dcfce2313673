"""Σ to infinity, and k!."""

from typing import Any

from symeig.core.substitution import apart_from
from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, TO_SYMPY, in_sympy
from symeig.notation.tree import Script
from symeig.operators.series.meaning import series


@LAYOUTS.of("series")
def _series(layout: Layout, counter: Term, body: Term) -> Box:
    inner, counter, body = layout.scope(counter, body)
    sign = Script((r"\sum",), (*inner.box(counter).row, "=", "0"), (r"\infty",))
    return Box((sign, *inner.box(body).at(Level.OPERATOR)), Level.OPERATOR)


@TO_SYMPY.of("series")
def _as_sum(write: Any, counter: Term, body: Term) -> Any:
    counter, body = apart_from(series(counter, body)).args
    return write.sympy.Sum(write(body), (write(counter), 0, write.sympy.oo))


LAYOUTS.add(factorial=lambda layout, count: Box((*layout.box(count).at(Level.CLOSED), "!"), Level.RAISED))
in_sympy("factorial", "factorial")
