"""A ⊙ B, A ⊘ B, the power with a ring, and f(A)."""

from functools import reduce
from typing import Any

from symeig.core.building import HALF, delta, from_entries, identity, literal, node
from symeig.core.definitions import exposed
from symeig.core.symbols import index
from symeig.core.term import ONE, Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box
from symeig.notation.survey import shown_arguments
from symeig.notation.tables import FROM_SYMPY, FUNCTION_NAMES, LAYOUTS, TO_SYMPY, called
from symeig.notation.tree import scripted, slashed
from symeig.operators.entrywise.meaning import hadamard, hadamard_power


def _exponent(t: Term, body: Term) -> Term | None:
    """The p for which the body is tᵖ."""
    if body.op == "power" and body.args[0] is t and t not in body.args[1].symbols:
        return body.args[1]
    return HALF if (body.op, body.args) == ("sqrt", (t,)) else -ONE if body is 1 / t else None


def _is_call(t: Term, body: Term) -> bool:
    """Whether the body is f(t) or f′(t)."""
    if body.op == "derivative":
        return body.args[2] is t and _is_call(*body.args[:2]) and body.args[1].op in ("apply", "derivative")
    return body.op in ("apply", "named") and [arg for arg in shown_arguments(body) if t in arg.symbols] == [t]


@LAYOUTS.of("entrywise")
def _applied(layout: Layout, t: Term, body: Term, whole: Term) -> Box:
    """A ring marks a function that has another meaning for a square matrix."""
    if (exponent := _exponent(t, body)) is not None:
        return layout.box(whole).raised((r"\circ", *slashed(layout.box(exponent).row)))
    if body.args == (t,) and body.op in FUNCTION_NAMES and FUNCTION_NAMES[body.op].takes != "entries":
        box = called(body.op, layout.box(whole).row)
        return box._replace(head=scripted(box.head, sup=(r"\circ",))) if whole.rows is whole.columns else box
    if _is_call(t, body) or (body.args == (t,) and body.op in FUNCTION_NAMES):
        return layout.showing(t, layout.box(whole)).box(body)
    return layout.box(exposed(node("entrywise", t, body, whole)))


def _product(layout: Layout, *factors: Term) -> Box:
    while factors[0].op == "hadamard":
        factors = (*factors[0].args, *factors[1:])
    return layout.infix(r"\odot", *factors)


def _to_sympy(write: Any, t: Term, body: Term, whole: Term) -> Any:
    if (exponent := _exponent(t, body)) is not None and literal(exponent) is not None:
        return write.sympy.HadamardPower(write.matrix(whole), write(exponent))
    entry = write.sympy.Dummy(t.name, real=True)
    function = write.sympy.Lambda(entry, write(body).xreplace({write(t): entry}))
    return write.matrix(whole).applyfunc(function)


@FROM_SYMPY.of("DiagonalMatrix")
def _diagonal_part(a: Term) -> Term:
    if a.rows is a.columns:
        return hadamard(a, identity(a.rows))
    i, j = index("i", a.rows), index("j", a.columns)
    return hadamard(a, from_entries((i, j), delta(i, j)))


LAYOUTS.add(
    hadamard=_product,
    hadamard_quotient=lambda layout, a, b: layout.infix(r"\oslash", a, b),
)
FROM_SYMPY.add(HadamardProduct=lambda *factors: reduce(hadamard, factors), HadamardPower=hadamard_power)
TO_SYMPY.add(
    hadamard=lambda write, a, b: write.by_class("Mul" if a.is_scalar else "HadamardProduct", a, b),
    hadamard_quotient=lambda write, a, b: write(hadamard(a, hadamard_power(b, -1))),
    entrywise=_to_sympy,
)
