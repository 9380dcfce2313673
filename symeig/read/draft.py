"""A first context file for a document: what its text states as directives, and what was only inferred as comments."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from symeig.core.errors import SymeigError
from symeig.core.term import ONE
from symeig.notation import latex
from symeig.proof.entries import Place
from symeig.proof.verdict import Status
from symeig.read.document import Document
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import Lettering
from symeig.read.prose.phrases import Description
from symeig.read.steps.events import Link
from symeig.read.steps.restating import as_directive
from symeig.read.steps.walk import Walk
from symeig.read.text.anchors import Anchors

_HEADER = """\
# The directives repeat what the text says, and change nothing until you edit them.
# The comments are what symeig inferred, or could use. Take the # off those that are right.
"""
_QUOTED = 40  # characters of an anchor, unless it takes more to be the only match


def _set(meaning: Meaning, lettered: Lettering, walk: Walk) -> str:
    sizes = walk.knowledge.scope.sizes
    sides = [ONE if axis in meaning.holes else sizes.settled(side) for axis, side in enumerate(meaning.whole.shape)]
    rows, columns = (latex(lettered(ONE if sizes.may_be_one(side) else side)) for side in sides)
    field = r"\mathbb{C}" if meaning.whole.is_complex else r"\mathbb{R}"
    return field + (rf"^{{{rows} \times {columns}}}" if columns != "1" else f"^{{{rows}}}" * (rows != "1"))


class _Drafter(Walk):
    def __init__(self, document: Document, timeout: float) -> None:
        super().__init__(document, timeout)
        self._anchors = Anchors(document.manuscript)
        self._sources = {(source.file, source.cell): source for source in document.manuscript.live}
        self._lines: list[tuple[Place, str, Meaning | None]] = []
        self._met: set[object] = set()

    def take(self, event: object) -> None:
        count = len(self.steps)
        super().take(event)
        if isinstance(event, Description) and (directive := as_directive(event)):
            self._lines.append((event.place, f"@ {directive}", None))
        if isinstance(event, Link):
            start = event.display.maths.source.place(event.display.maths.start)
            for meaning in self.judge.last_meanings:
                if meaning.origin is Origin.INFERRED and meaning.sort and meaning.symbol not in self._met:
                    self._met.add(meaning.symbol)
                    self._lines.append((start, "# @ let", meaning))
            for step in self.steps[count:]:
                remedy = step.remedy.partition(" ")[2] if step.remedy.startswith("@") else step.remedy
                if (
                    remedy
                    and step.status in (Status.OPEN, Status.UNREAD)
                    and (remedy == "given" or remedy not in self._met)
                ):
                    self._met.add(remedy)
                    self._lines.append(
                        (
                            step.place if remedy == "given" else start,
                            f"# {'@ ' * step.remedy.startswith('@')}{remedy}",
                            None,
                        )
                    )

    def _anchor(self, place: Place) -> str:
        source = self._sources[place.file, place.cell]
        start = source.offset(place.line, place.column)
        end = min(start + _QUOTED, f"{source.text}\n".find("\n", start))
        numbers = ":".join(str(number) for number in (place.cell, place.line, place.column) if number)
        is_own = place.file == str(self._anchors.manuscript.path)
        return self._anchors.written(source, start, end) or (f"@{numbers}" if is_own else "")

    def lines(self) -> Iterator[str]:
        lettered = Lettering(self.knowledge.scope.sizes, self.knowledge.scope.taken)
        for place, text, meaning in self._lines:
            with suppress(SymeigError):
                if meaning is not None:
                    arguments = f"({', '.join(map(latex, meaning.parameters))})" if meaning.parameters else ""
                    text += rf" {meaning.name.shown}{arguments} \in {_set(meaning, lettered, self)}"
                if "@ " not in text[:4] or (anchor := self._anchor(place)):
                    yield text.replace("@", anchor, 1) if "@ " in text[:4] else text


def draft_context(path: Path, timeout: float = 10.0) -> str:
    """The text of a context file for a document. As it stands, it changes no verdict."""
    drafter = _Drafter(Document(Path(path), None), timeout)
    drafter.run()
    return _HEADER + "".join(f"{line}\n" for line in dict.fromkeys(drafter.lines()))
