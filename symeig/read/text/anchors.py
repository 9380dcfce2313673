"""Context files: where each of their directives takes effect, and the anchor to write for a place."""

import re
from collections.abc import Iterator

from symeig.core.errors import SymeigError
from symeig.proof.entries import Place
from symeig.read.text.inputs import Manuscript
from symeig.read.text.scanning import Directive, Maths
from symeig.read.text.source import Source

_QUOTED = r'"((?:[^"\n]|"")*)"'
_LINE = re.compile(
    rf"[ \t]*(?:@(?P<anchor>(?P<numbers>\d{{1,9}}(?::\d{{1,9}}){{0,2}})|\\label\{{(?P<label>[^}}\n]*)\}}"
    rf"|{_QUOTED}(?:[ \t]+{_QUOTED})?)[ \t]+)?(?P<text>\S[^\n]*)"
)
_STEP = 12  # characters by which a drafted anchor first grows


class AnchorError(SymeigError):
    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message)
        self.place = place


class Anchors:
    """Text is matched without its white space, and only where it is typeset."""

    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        self._squeezed: dict[Source, tuple[str, list[int]]] = {}

    def _matches(self, before: str, text: str) -> list[tuple[Source, int]]:
        before, found = "".join(before.split()), list[tuple[Source, int]]()
        wanted = before + "".join(text.split())
        for source, live in self.manuscript.live.items():
            if source not in self._squeezed:
                offsets = [match.start() for match in re.finditer(r"[^\s\0]", live)]
                self._squeezed[source] = "".join(live[at] for at in offsets), offsets
            squeezed, offsets = self._squeezed[source]
            at = -1
            while text.strip() and len(found) < 3 and (at := squeezed.find(wanted, at + 1)) >= 0:
                found.append((source, offsets[at + len(before)]))
        return found

    def _labelled(self, label: str) -> Iterator[tuple[Source, int]]:
        """The start of each formula, or row of one, that has a label. For a label in the text, its own place."""
        name = re.escape(label)
        pattern = rf"(\\label\s*\{{{name}\}})|:(?:label|name):[ \t]*{name}[ \t]*$|\$\s*(?:\({name}\)|\{{#{name}[ }}])"
        for source, live in self.manuscript.live.items():
            for match in re.finditer(pattern, live, re.MULTILINE):
                maths = self.formula_at(source, match.start())
                yield (
                    source,
                    (_row_start(maths, match.start()) if match[1] else maths.start) if maths else match.start(),
                )

    def formula_at(self, source: Source, at: int) -> Maths | None:
        formulas = (item for item in self.manuscript.items if isinstance(item, Maths) and item.source is source)
        return next((maths for maths in formulas if maths.start <= at < maths.end), None)

    def _numbered(self, numbers: list[int]) -> tuple[Source, int]:
        """In a notebook, a place starts with the number of its cell."""
        sources = self.manuscript.own
        cell = numbers.pop(0) if numbers and sources[0].cell else 1
        source = sources[min(max(cell, 1), len(sources)) - 1]
        return source, source.offset(*numbers[:2]) if numbers else -1

    def directives(self, context: Source) -> Iterator[Directive]:
        for line in _LINE.finditer(context.text) if self.manuscript.own else ():
            if line["text"].startswith("#"):
                continue
            if line["label"] is not None:
                found = list(self._labelled(line["label"].strip()))
            elif line["anchor"] and not line["numbers"]:
                quotes = ["", *(quote.replace('""', '"') for quote in line.group(4, 5) if quote is not None)]
                found = self._matches(*quotes[-2:])
            else:
                found = [self._numbered([int(number) for number in (line["numbers"] or "").split(":") if number])]
            if len(found) != 1:
                places = " and ".join(_named(source.place(at)) for source, at in found[:2])
                problem = f"more than once, at {places}; quote more" if found else f"nothing in {self.manuscript.path}"
                place = context.place(line.start("anchor") - 1)
                raise AnchorError(f"{_named(place)}: the anchor @{line['anchor']} matches {problem}", place)
            yield Directive(context, line.start("text"), line["text"], *found[0])

    def written(self, source: Source, start: int, end: int) -> str | None:
        """An anchor for `start` that quotes up to `end`, and as much before and after as makes it the only match."""
        live = self.manuscript.live[source].replace("\0", " ")
        for more in (0, *(_STEP * 2**power for power in range(7))):
            for before, text in (("", live[start : end + more]), (live[max(start - more, 0) : start], live[start:end])):
                if len(self._matches(before, text)) == 1:
                    quotes = (" ".join(quote.split()).replace('"', '""') for quote in (before, text) if quote.strip())
                    return "@" + " ".join(f'"{quote}"' for quote in quotes)
        return None


def _named(place: Place) -> str:
    return f"{place.file}{f' (cell {place.cell})' if place.cell else ''}:{place.line}"


def _row_start(maths: Maths, at: int) -> int:
    start, depth = maths.start, 0
    for text, place in maths.body:
        depth += (text in ("{", r"\begin")) - (text in ("}", r"\end"))
        if text == "\\\\" and not depth and place < at and not maths.environment.startswith("multline"):
            start = place
    return start
