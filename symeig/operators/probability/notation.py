"""𝔼[x], 𝔼[y ∣ x], and independence in words. SymPy's classes are those of `sympy.stats`."""

from symeig.core.building import ZERO
from symeig.core.counts import difference
from symeig.core.substitution import substitute
from symeig.core.term import ONE, Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import FROM_SYMPY_PACKAGES, LAYOUTS, TO_SYMPY, called
from symeig.notation.tree import Command, Fence, Row, Text, bracketed, joined
from symeig.operators.probability.in_sympy import from_stats, to_mean, to_symbol
from symeig.operators.probability.meaning import centred_terms


def _mean(*row: Row) -> Box:
    return Box((Command(r"\mathbb", (("E",),)),), Level.CLOSED, (Fence("[", joined(row, r"\mid"), "]"),))


def said(*parts: Row | str) -> Box:
    """A statement in rows and words."""
    return Box(
        tuple(node for part in parts for node in ((Text(part),) if isinstance(part, str) else part)), Level.RELATION
    )


def _one(layout: Layout, code: Term) -> Row:
    return bracketed(layout.box(code).row) if code.op == "jointly" else layout.box(code).row


@LAYOUTS.of("independent apart")
def _independent(layout: Layout, *codes: Term) -> Box:
    *others, last = (_one(layout, code) for code in codes)
    return said(joined(others, ","), " and ", last, " are independent")


@LAYOUTS.of("mutually")
def _members(layout: Layout, i: Term, code: Term) -> Box:
    first, last = (_one(layout, substitute(code, {i: at})) for at in (ZERO, difference(i.args[0], ONE)))
    return said(joined((first, (r"\dots",), last), ","), " are independent")


def _exists(layout: Layout, _: Term, body: Term) -> Box:
    if not (terms := centred_terms(body)):
        return said(_mean(layout.box(body).row).row, " exists")
    name = "Var" if len(terms) == 1 and body.is_scalar else "Cov"
    return said(called(name, joined((layout.box(term).row for term in terms), ",")).row, " exists")


LAYOUTS.add(
    expectation=lambda layout, _, body: _mean(layout.box(body).row),
    conditional=lambda layout, _, body, code, at: _mean(layout.box(body).row, layout.box(code).row),
    tail=lambda layout, _, body, at: called("tail", joined((layout.box(body).row, layout.box(at).row), ",")),
    knowledge=lambda layout, _, body: layout.box(body),
    jointly=lambda layout, *codes: Box(joined((layout.box(code).row for code in codes), ","), Level.SUM),
    integrable=_exists,
    determined=lambda layout, _, body, code: said(layout.box(body).row, " is a function of ", _one(layout, code)),
    polynomial=lambda layout, v, body: said(layout.box(body).row, " is a polynomial in ", layout.box(v).row),
    alike=lambda layout, c, d: said(_one(layout, c), " and ", _one(layout, d), " have the same distribution"),
)
TO_SYMPY.of("conditional tail knowledge jointly")(lambda *_: None)
TO_SYMPY.add(expectation=to_mean, random=to_symbol)
FROM_SYMPY_PACKAGES.add(stats=from_stats)
