"""A first context file for a document, from the shapes that its formulas allow."""

import re
from dataclasses import replace
from pathlib import Path

from symeig.core.term import ONE, Term
from symeig.notation import latex
from symeig.proof.entries import Place
from symeig.read.context.statements import Kind, Statement
from symeig.read.document import Command, Document
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.names import look_of
from symeig.read.steps.interpreter import Interpreter
from symeig.read.steps.links import Link, take_link

_HEADER = """\
# A draft, from the shapes that the formulas allow. Correct it before you trust a refutation.
# Add properties after a colon, as in: let A \\in \\mathbb{R}^{n \\times n}: symmetric, invertible
"""
_MISSING = re.compile(r"the (macro|function) `(.*?)` is not (?:defined|declared)")


class _Drafter(Interpreter):
    """Keeps each guess for the rest of the document, so that all the uses of a symbol shape it."""

    def __init__(self, document: Document) -> None:
        self.first_uses: dict[Term, tuple[Place, Meaning]] = {}
        super().__init__(document)

    def take(self, link: Link, given: Command | None) -> None:
        if read := take_link(self, link, given):
            self.scope.meanings |= read.reading.guesses
            for meaning in read.reading.used.values():
                is_new = meaning.origin is not Origin.DIRECTIVE or meaning.name.key in read.reading.guesses
                if meaning.symbol and is_new:
                    self.first_uses.setdefault(meaning.symbol, (link.statement().place, meaning))


def _spot(place: Place, *, exact: bool = False) -> str:
    return "@" + ":".join(str(number) for number in (place.cell, place.line, place.column * exact) if number)


def _written(meaning: Meaning) -> str:
    name = look_of(meaning.name, list(range(1, len(meaning.holes) + 1)))
    name = re.sub(r"#(\d)", lambda hole: "ij"[int(hole[1]) > 1], name)
    return name + (f"({', '.join(map(latex, meaning.parameters))})" if meaning.parameters else "")


def _set(meaning: Meaning, drafter: _Drafter, lettered: Lettering) -> str:
    if meaning.whole.op == "natural":
        return r"\mathbb{N}"
    sides = [ONE if axis in meaning.holes else side for axis, side in enumerate(meaning.whole.shape)]
    sides = [ONE if drafter.scope.sizes.may_be_one(drafter.scope.sizes.settled(side)) else side for side in sides]
    for side in sides:
        lettered.keep(side)
    rows, columns = (latex(lettered(side)) for side in sides)
    size = rf"^{{{rows} \times {columns}}}" if columns != "1" else f"^{{{rows}}}" if rows != "1" else ""
    return r"\mathbb{R}" + size


def draft_context(path: Path) -> str:
    """The text of a context file for a document: a `let` for each symbol, and a `given` for each definition."""
    drafter = _Drafter(Document(Path(path), None))
    lettered = Lettering(drafter.scope.sizes, drafter.scope.taken)
    lines: list[tuple[Place, int, str]] = []
    for place, meaning in drafter.first_uses.values():
        text = rf"let {_written(meaning)} \in {_set(meaning, drafter, lettered)}"
        lines.append((replace(place, column=0), bool(meaning.parameters), f"{_spot(place)} {text}"))
    missing: dict[str, None] = {}
    for statement in drafter.statements:
        if isinstance(statement, Statement):
            if statement.is_definition:
                lines.append((statement.place, 0, f"{_spot(statement.place, exact=True)} given"))
            elif statement.kind is Kind.CLAIM and statement.cue:
                lines.append((statement.place, 0, f"# {_spot(statement.place, exact=True)} given"))
            elif found := _MISSING.search(statement.problem):
                form = r"# \newcommand{%s}{…}" if found[1] == "macro" else r"# let %s(…) \in \mathbb{R}"
                missing[form % found[2].partition("{")[0] if found[1] == "macro" else form % found[2]] = None
    lines = [line for line in lines if line[0].file == str(path)]
    lines.sort(key=lambda line: (line[0].cell or 0, line[0].line, line[0].column, line[1]))
    return _HEADER + "".join(f"{line}\n" for line in (*missing, *(text for _, _, text in lines)))
