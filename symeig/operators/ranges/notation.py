"""Π, max and min."""

from functools import partial
from typing import Any

from symeig.core.building import block, node
from symeig.core.counts import constant
from symeig.core.substitution import apart_from
from symeig.core.symbols import fresh, index
from symeig.core.term import Term
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, TO_SYMPY, called
from symeig.notation.tree import joined
from symeig.operators.ranges.meaning import max_over, product_over


def _of_values(op: str, *values: Term) -> Term:
    column = block([[value] for value in values])
    i = fresh(index("i", len(values)), column.symbols)
    return node(op, i, column[i])


def _spelled_out(kind: str, write: Any, variable: Term, body: Term) -> Any:
    """SymPy takes the extremes of a list only."""
    variable, body = apart_from(max_over(variable, body)).args
    values = [write(body).subs(write(variable), k) for k in range(constant(variable.args[0]) or 0)]
    return getattr(write.sympy, kind)(*values, evaluate=False) if values else None


LAYOUTS.add(
    product=lambda layout, *args: layout.ranged(r"\prod", *args),
    maximum=lambda layout, a, b: called("max", joined((layout.box(a).row, layout.box(b).row), ",")),
    minimum=lambda layout, a, b: called("min", joined((layout.box(a).row, layout.box(b).row), ",")),
    max=lambda layout, *args: layout.ranged(r"\max", *args),
    min=lambda layout, *args: layout.ranged(r"\min", *args),
)
FROM_SYMPY.add(Max=partial(_of_values, "max"), Min=partial(_of_values, "min"))
TO_SYMPY.add(
    product=lambda write, *args: write.ranged("Product", product_over(*args)),
    maximum=lambda write, *pair: write.by_class("Max", *pair),
    minimum=lambda write, *pair: write.by_class("Min", *pair),
    max=partial(_spelled_out, "Max"),
    min=partial(_spelled_out, "Min"),
)
