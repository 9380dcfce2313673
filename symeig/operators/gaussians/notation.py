"""x ∼ 𝒩(μ, Σ) and 𝒩(x; μ, Σ)."""

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS, TO_SYMPY
from symeig.notation.tree import Command, Row, Script, bracketed, joined
from symeig.operators.exponentials.meaning import exp
from symeig.operators.gaussians.meaning import log_density
from symeig.operators.probability.notation import said


def _normal(layout: Layout, before: Row, *parameters: Term) -> Box:
    inside = joined((layout.box(parameter).row for parameter in parameters), ",")
    return Box((Command(r"\mathcal", (("N",),)),), Level.CLOSED, bracketed(before + inside))


LAYOUTS.add(
    gaussian=lambda layout, _, x, *rest: said(layout.box(x).row, (r"\sim",), _normal(layout, (), *rest).row),
    normal=lambda layout, _, x: said(layout.box(x).row, " is Gaussian"),
    chi_squared=lambda layout, _, q, n: said(
        layout.box(q).row, (r"\sim", Script((r"\chi",), layout.box(n).row, ("2",)))
    ),
    density=lambda layout, x, *rest: _normal(layout, (*layout.box(x).row, ";"), *rest),
)
TO_SYMPY.add(density=lambda write, *arguments: write(exp(log_density(*arguments))))
