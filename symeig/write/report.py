"""A checked document as HTML: its own text, with each step marked where it stands and explained beneath."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import PurePath
from typing import TYPE_CHECKING

from symeig.notation.choices import chosen_notation
from symeig.notation.page import Page
from symeig.proof.entries import Step
from symeig.write import evidence
from symeig.write.composing import sides
from symeig.write.html import phrase, step
from symeig.write.outline import Label, Line, Mark
from symeig.write.phrases import prose, sentence, separated
from symeig.write.terminal import WRONG, printable

if TYPE_CHECKING:
    from symeig.proof.derivation import Derivation


def _where(checked: Step) -> str:
    place = checked.place
    return f"line {place.line}" if place.cell is None else f"cell {place.cell}, line {place.line}"


def _sign_end(text: str, start: int) -> int:
    """Where the relation sign that starts here ends: it is one character, or one command."""
    end = start + 1
    while text[start:end].startswith("\\") and text[end : end + 1].isalpha():
        end += 1
    return end


class _Report:
    def __init__(self, derivation: Derivation, anchor: str) -> None:
        self.derivation = derivation
        self.labels = {s: Label(_where(s), f"{anchor}:{k}", True) for k, s in enumerate(derivation.steps, 1)}
        self.unplaced: dict[tuple[str, int | None, int], list[Step]] = defaultdict(list)
        for checked in derivation.steps:
            self.unplaced[checked.place.file, checked.place.cell, checked.place.line].append(checked)

    def verdict(self, checked: Step) -> str:
        claim = checked.claim
        page = Page([] if claim is None else [claim], chosen_notation())
        grounds = evidence.grounds(checked, page, lambda used: (self.labels[used],) if used in self.labels else ())
        left, right = ((), ()) if claim is None else sides(claim, page)
        written = evidence.stated(checked, page) if claim is None else ()
        note = separated([written, (Mark(checked.status),)], " ")
        line = Line(left, right, self.labels[checked], note, checked.status, grounds)
        return step(line, is_open=checked.status in evidence.UNPROVED and checked.carries is None)

    def line(self, number: int, text: str, steps: Sequence[Step]) -> str:
        parts: list[str] = []
        done = 0
        for checked in sorted(steps, key=lambda s: s.place.column):
            if (start := checked.place.column - 1) >= done:
                end = _sign_end(text, start)
                link = f'class="sign {checked.status}" href="#{self.labels[checked].anchor}" title="{checked.status}"'
                parts += (escape(text[done:start]), f"<a {link}>{escape(text[start:end])}</a>")
                done = end
        return f'<div class="source" data-line="{number}"><span>{"".join(parts)}{escape(text[done:])}</span></div>'

    def verdicts(self, steps: Sequence[Step]) -> str:
        return f'<div class="verdicts">{"".join(map(self.verdict, steps))}</div>' if steps else ""

    def text(self, file: str, cell: int | None, source: str) -> Iterator[str]:
        for number, text in enumerate(source.rstrip().split("\n"), 1):
            steps = self.unplaced.pop((file, cell, number), [])
            yield self.line(number, printable(text), steps) + self.verdicts(steps)

    def summary(self) -> Iterator[str]:
        steps = self.derivation.steps
        yield f"<p>{phrase(evidence.tally(steps))}</p>"
        if mistakes := [checked for checked in steps if checked.status in WRONG and checked.carries is None]:
            items = ((self.labels[s], " ", Mark(s.status), " ", *sentence(prose(s.verdict.reason))) for s in mistakes)
            yield "<ul>" + "".join(f"<li>{phrase(item)}</li>" for item in items) + "</ul>"

    def parts(self) -> Iterator[str]:
        yield from self.summary()
        for file, source in self.derivation.sources.items():
            if len(self.derivation.sources) > 1:
                yield f"<h3>{escape(printable(PurePath(file).name))}</h3>"
            for cell, text in [(None, source)] if isinstance(source, str) else enumerate(source, 1):
                if cell is not None and text.strip():
                    yield f'<p class="legend">Cell {cell}</p>'
                yield from self.text(file, cell, text) if text.strip() else ()
        yield self.verdicts([checked for steps in self.unplaced.values() for checked in steps])


def marked_up(derivation: Derivation, anchor: str) -> str:
    return "\n".join(_Report(derivation, anchor).parts())
