"""A first context file for a document, from the shapes that its formulas allow."""

import re
from collections import Counter
from pathlib import Path

from symeig.core.term import ONE, Term
from symeig.notation import latex
from symeig.read.context.statements import Kind, Statement
from symeig.read.document import Command, Display, Document
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.names import look_of
from symeig.read.steps.interpreter import Interpreter
from symeig.read.steps.links import Link, take_link
from symeig.read.text.anchors import Anchors

_HEADER = """\
# A draft, from the shapes that the formulas allow. Correct it before you trust a refutation.
# Add properties after a colon, as in: let A \\in \\mathbb{R}^{n \\times n}: symmetric, invertible
"""
_QUOTED = 40  # characters on each side of a sign, at most
_MISSING = re.compile(r"the (macro|function) `(.*?)` is not (?:defined|declared)")


class _Drafter(Interpreter):
    """Keeps each guess for the rest of the document, so that all the uses of a symbol shape it."""

    def __init__(self, document: Document) -> None:
        self.first_uses: dict[Term, tuple[int, Meaning]] = {}
        self.links: list[Link] = []
        super().__init__(document)

    def take(self, link: Link, given: Command | None) -> None:
        self.links.append(link)
        if read := take_link(self, link, given):
            self.scope.meanings |= read.reading.guesses
            for meaning in read.reading.used.values():
                is_new = meaning.origin is not Origin.DIRECTIVE or meaning.name.key in read.reading.guesses
                if meaning.symbol and is_new:
                    self.first_uses.setdefault(meaning.symbol, (len(self.links) - 1, meaning))


def _anchor(anchors: Anchors, display: Display, at: int) -> str:
    """An anchor for the relation whose sign is at `at`. It quotes that line, from the sign before to the next."""
    maths, text = display.maths, display.maths.source.text
    signs = [sign.at for chain in display.chains for sign in chain.signs]
    start = max(maths.start, text.rfind("\n", 0, at) + 1, at - _QUOTED)
    end = min(maths.end, f"{text}\n".find("\n", at), at + _QUOTED, *(sign for sign in signs if sign > at))
    if end == at + _QUOTED and (space := text.rfind(" ", at + _QUOTED // 2, end)) > 0:
        end = space
    start = at if any(start <= sign < at for sign in signs) else start
    place = maths.source.place(at)
    numbers = ":".join(str(number) for number in (place.cell, place.line, place.column) if number)
    return (
        anchors.written(maths.source, start, end) or f"{'#' * (place.file != str(anchors.manuscript.path))}@{numbers}"
    )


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
    drafter = _Drafter(document := Document(Path(path), None))
    lettered = Lettering(drafter.scope.sizes, drafter.scope.taken)
    anchors = Anchors(document.manuscript)
    meanings = [meaning for _, meaning in drafter.first_uses.values()]
    keys, letters = Counter(m.name.key for m in meanings), Counter(m.name.key[0] for m in meanings)
    shared = {m.name.key[0] for m in meanings if (m.holes or keys[m.name.key] > 1) and letters[m.name.key[0]] > 1}
    lines: list[tuple[int, int, str]] = []  # the link that each stands before, its rank there, and its text

    def add(number: int, rank: int, form: str) -> None:
        link = drafter.links[number]
        lines.append((number, rank, form.replace("@", _anchor(anchors, link.display, link.sign.at), 1)))

    for number, meaning in drafter.first_uses.values():
        text = rf"let {_written(meaning)} \in {_set(meaning, drafter, lettered)}"
        if meaning.name.key[0] not in shared and not meaning.parameters:  # it can hold from the start, with no anchor
            lines.append((-1, 0, text))
        else:
            add(number, bool(meaning.parameters), f"@ {text}")
    missing: dict[str, None] = {}
    numbers = {link.statement().place: number for number, link in enumerate(drafter.links)}
    for statement in drafter.statements:
        if isinstance(statement, Statement) and statement.place in numbers:
            if statement.is_definition:
                add(numbers[statement.place], 2, "@ given")
            elif statement.kind is Kind.CLAIM and statement.cue:
                add(numbers[statement.place], 2, "# @ given")
            elif found := _MISSING.search(statement.problem):
                form = r"# \newcommand{%s}{…}" if found[1] == "macro" else r"# let %s(…) \in \mathbb{R}"
                missing[form % found[2].partition("{")[0] if found[1] == "macro" else form % found[2]] = None
    lines.sort(key=lambda line: line[:2])
    return _HEADER + "".join(f"{line}\n" for line in (*missing, *(text for _, _, text in lines)))
