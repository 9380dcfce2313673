"""Instances on the page: both sides of a proved step at the author's numbers, and the counterexample to a slip."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from symeig.core.building import as_term, literal
from symeig.core.errors import SymeigError
from symeig.core.substitution import Lambda
from symeig.core.term import Formula, Term
from symeig.notation import typeset
from symeig.notation.page import Page
from symeig.notation.statements import SIGNS
from symeig.notation.tree import Grid, Row, Text
from symeig.proof.entries import Example, Place
from symeig.proof.verdict import Verdict
from symeig.write import evidence
from symeig.write.outline import Block, Display, Inset, Label, Line, Math, Paragraph, Phrase, Styled
from symeig.write.phrases import decimal, listed, prose, sentence, separated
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


def _is_number(side: Term) -> bool:
    return literal(side) is not None or side.op == "zeros"


def _lines(example: Example, page: Page) -> Iterator[Line]:
    from symeig.numeric import evaluate

    claim = example.step.claim
    if claim is None or not (relations := _relations(claim)):
        raise SymeigError("its step is not an equation or an inequality")
    for relation in relations:
        known = [side for side in relation.args if not _has_unknown_function(side, example)]
        is_closed_form = relation.op == "eq" and len(known) == 1  # which gives the other side its value
        values = [evaluate(side, example.values) for side in (known if is_closed_form else relation.args)]
        if not is_closed_form and not _holds(relation.op, values[0], values[1]):
            raise SymeigError(f"`{relation}` fails at these numbers, so they do not meet its hypotheses")
        if relation.op == "eq":
            row, last = typeset(relation, page), relation.args[1]
            result = () if _is_number(last) else ("=", *_array(values[-1], last))
            yield Line(row[: row.index("=")], (*row[row.index("=") :], *result))
            continue
        for side, value in zip(relation.args, values, strict=True):
            if not _is_number(side):
                yield Line(typeset(side, page, [claim]), ("=", *_array(value, side)))


def _given(symbol: Term, value: Any, claim: Formula | None, page: Page) -> Row:
    if isinstance(value, Term | Lambda) or symbol.op == "index":
        return evidence.assigned(symbol, value if isinstance(value, Lambda) else as_term(value), claim, page)
    if callable(value):
        return Text("the given function "), *typeset(symbol, page)
    return *typeset(symbol, page), "=", *evidence.compact(_array(value, symbol))


def _taking(lead_in: Phrase, values: Sequence[Row], then: Phrase) -> list[Block]:
    """Take these values. Then… Values with a matrix among them are displayed."""
    if not values:
        return [Paragraph(separated([lead_in, ("Here ", *then)], " "))]
    if not any(isinstance(node, Grid) for row in values for node in row):
        inline = listed((Math(row),) for row in values)
        return [Paragraph(separated([lead_in, ("For ", *inline, ", ", *then)], " "))]
    row = tuple(node for value in values for node in (",", r"\quad", *value))[2:]
    return [Paragraph(separated([lead_in, ("For",)], " ")), Display((Line((), row),)), Paragraph(then)]


def counterexample_blocks(lead_in: Phrase, verdict: Verdict, page: Page) -> list[Block]:
    return _taking(lead_in, evidence.instance(verdict, page), (*evidence.outcome(verdict, page), "."))


def worked_example(example: Example, label: Label | None, page: Page) -> Inset:
    with blaming("the example cannot be evaluated", example.place):
        lines = tuple(dict.fromkeys(_lines(example, page)))
        values = [_given(symbol, value, example.step.claim, page) for symbol, value in example.values.items()]
    lead_in = separated([(Styled("Example.", "bold"),), sentence(prose(example.text.rstrip(":, ")))], " ")
    source: Phrase = ("the result ", label) if label else ("the result",)
    return Inset("remark", (*_taking(lead_in, values, (*source, " gives")), *(Display((line,)) for line in lines)))
