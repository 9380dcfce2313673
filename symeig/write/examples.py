"""Worked examples: both sides of a proved step, evaluated at the author's numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from symeig.proof.steps import Example, Place
from symeig.terms.errors import SymeigError
from symeig.terms.operators import as_term, literal
from symeig.terms.printing import typeset
from symeig.terms.printing.page import Page
from symeig.terms.printing.statements import SIGNS
from symeig.terms.printing.tree import Grid, Row, Text
from symeig.terms.substitution import Lambda
from symeig.terms.term import Formula, Term
from symeig.write.evidence import assigned
from symeig.write.outline import Display, Inset, Label, Line, Math, Paragraph, Phrase, Styled
from symeig.write.phrases import decimal, listed, prose, separated
from symeig.write.terminal import location

_LARGEST_SHOWN = 6  # rows or columns of an array
_TOLERANCE = 1e-6


@contextmanager
def blaming(what: str, place: Place) -> Iterator[None]:
    """Turns whatever the author's code or numbers raise into an error that names the place."""
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, SymeigError) else f"{type(error).__name__}: {error}"
        raise SymeigError(f"{location(place)}: {what}: {cause}") from error


def _entry(value: complex, scale: float) -> Row:
    real, imaginary = (part if abs(part) > 1e-12 * scale else 0.0 for part in (value.real, value.imag))
    if not imaginary:
        return decimal(real)
    sign = ("-",) if imaginary < 0 else ("+",) if real else ()
    size = () if (digits := decimal(abs(imaginary))) == ("1",) else digits
    return *(decimal(real) if real else ()), *sign, *size, Text("i", r"\mathrm")


def _array(value: Any, term: Term) -> Row:
    import numpy as np

    array = np.asarray(value, dtype=complex)
    scale = max(float(np.abs(array).max()), 1e-3)
    if array.size == 1:
        return _entry(array.item(), scale)
    array = array.reshape((1, -1) if term.rows.op == "number" and term.rows.data == 1 else (len(array), -1))
    rows = [[_entry(entry, scale) for entry in row[:_LARGEST_SHOWN]] for row in array[:_LARGEST_SHOWN]]
    if array.shape[1] > _LARGEST_SHOWN:
        rows = [[*row[:-2], (r"\cdots",)] for row in rows]
    if len(array) > _LARGEST_SHOWN:
        rows[-1] = [(r"\vdots",)] * len(rows[0])
    return (Grid("bmatrix", tuple(map(tuple, rows))),)


def _relations(claim: Formula) -> list[Formula]:
    if claim.op in ("forall", "implies"):
        return _relations(claim.args[1])
    if claim.op == "and":
        return [relation for part in claim.args for relation in _relations(part)]
    return [claim] if claim.op in SIGNS else []


def _holds(op: str, left: Any, right: Any) -> bool:
    import numpy as np

    gap = np.ravel(left) - np.ravel(right)
    slack = _TOLERANCE * max(1, np.abs(left).max(), np.abs(right).max())
    if op in ("eq", "ne"):
        return bool(np.abs(gap).max() <= slack if op == "eq" else gap.any())
    return bool(gap[0] <= slack if op in ("le", "lt") else gap[0] >= -slack)


def _has_unknown_function(side: Term, example: Example) -> bool:
    return any(symbol.op == "function" and symbol not in example.values for symbol in side.symbols)


def _lines(example: Example, page: Page) -> Iterator[Line]:
    from symeig.numeric import evaluate

    claim = example.step.claim
    if claim is None or not (relations := _relations(claim)):
        raise SymeigError("its step is not an equation or an inequality")
    for relation in relations:
        known = [side for side in relation.args if not _has_unknown_function(side, example)]
        if relation.op == "eq" and len(known) == 1:  # a closed form, which gives the other side its value
            row = typeset(relation, page)
            value = _array(evaluate(known[0], example.values), known[0])
            yield Line(row[: row.index("=")], (*row[row.index("=") :], "=", *value))
            continue
        values = [evaluate(side, example.values) for side in relation.args]
        if not _holds(relation.op, *values):
            raise SymeigError(f"`{relation}` fails at these numbers, so they do not meet its hypotheses")
        for side, value in zip(relation.args, values, strict=True):
            if literal(side) is None and side.op != "zeros":
                yield Line(typeset(side, page, [claim]), ("=", *_array(value, side)))


def _given(symbol: Term, value: Any, claim: Formula | None, page: Page) -> Phrase:
    if isinstance(value, Term | Lambda) or symbol.op == "index":
        return assigned(symbol, value if isinstance(value, Lambda) else as_term(value), claim, page)
    if callable(value):
        return ("the given function ", Math(typeset(symbol, page)))
    return (Math((*typeset(symbol, page), "=", *_array(value, symbol))),)


def worked_example(example: Example, label: Label | None, page: Page) -> Inset:
    with blaming("the example cannot be evaluated", example.place):
        lines = tuple(_lines(example, page))
        values = listed(_given(symbol, value, example.step.claim, page) for symbol, value in example.values.items())
    lead_in = "for " if example.text.rstrip().endswith((":", ",")) else "For "
    where = (lead_in, *values, ", ", label or "the result", " gives")
    opening = separated([(Styled("Example.", "bold"),), prose(example.text), where], " ")
    return Inset("remark", (Paragraph(opening), *(Display((line,)) for line in lines)))
