"""The mark of a verdict on a relation sign, and the card that it opens."""

import re
from collections import defaultdict
from html import escape
from itertools import groupby
from pathlib import PurePath

from symeig.proof.entries import Place, Step
from symeig.proof.verdict import Status
from symeig.read.reader import CheckedDocument
from symeig.read.text.source import Source
from symeig.write.accounts import account
from symeig.write.terminal import printable

GLYPHS = {
    Status.PROVED: "✓",
    Status.REFUTED: "✗",
    Status.ILL_FORMED: "!",
    Status.OPEN: "?",
    Status.GIVEN: "▪",
    Status.UNREAD: "○",
}
PROVISIONAL = "(✓)"


def _with_code(text: str) -> str:
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(printable(text)))


class Marks:
    def __init__(self, checked: CheckedDocument, anchor: str) -> None:
        self.anchor = anchor
        self.rows: dict[Step, str] = {}  # for a slip, its relation in the author's notation
        self._main = PurePath(checked.place.file)
        self._names = {step: f"{anchor}:{number}" for number, step in enumerate(checked.steps, 1)}
        self._in: dict[tuple[str, int | None], list[Step]] = defaultdict(list)
        for step in checked.steps:
            self._in[step.place.file, step.place.cell].append(step)

    def take(self, source: Source) -> list[tuple[int, Step]]:
        """The steps of a source with their offsets. A file that is input again gets the next step of each place."""
        waiting = self._in[source.file, source.cell]
        own: dict[tuple[Place, str], Step] = {}
        for step in waiting:
            own.setdefault((step.place, step.text), step)
        waiting[:] = [step for step in waiting if own[step.place, step.text] is not step]
        found = [(source.offset(step.place.line, step.place.column), step) for step in own.values()]
        return sorted(found, key=lambda pair: pair[0])

    def missing_from(self, html: str) -> list[Step]:
        """The steps that have no mark in some HTML: those of a context file, a preamble or text that is not shown."""
        present = set(re.findall(r' popovertarget="([^"]*):card"', html))
        return [step for step, name in self._names.items() if name not in present]

    def where(self, place: Place) -> str:
        file = PurePath(place.file)
        name = file.relative_to(self._main.parent) if file.is_relative_to(self._main.parent) else file.name
        parts = [f"{name}, "] * (file != self._main) + [f"cell {place.cell}, "] * bool(place.cell)
        return printable(f"{''.join(parts)}line {place.line}")

    def link(self, step: Step) -> str:
        return f'<a href="#{self._names[step]}">{escape(self.where(step.place))}</a>'

    def sign(self, step: Step, sign: str = "") -> str:
        name, status = self._names[step], step.status
        glyph, words = (PROVISIONAL, "proved from unproved steps") if step.premises else (GLYPHS[status], status)
        attributes = (
            f'class="sign {status}{" bare" * (not sign)}" id="{name}" popovertarget="{name}:card" title="{words}"'
        )
        return f'<button {attributes} aria-label="{sign} {words}"><small>{glyph}</small>{sign}</button>'

    def aside(self, step: Step) -> str:
        """A step that stands at no relation sign, such as the hypothesis of a directive or a missing input."""
        return f'<span class="aside">{self.sign(step)} <code>{escape(printable(step.text))}</code></span>'

    def card(self, step: Step) -> str:
        head = f'<span class="mark">{GLYPHS[step.status]} {step.status}</span> {escape(self.where(step.place))}'
        rows = "".join(
            f"<dt>{label}</dt><dd>{'<br>'.join(_with_code(text) for _, text in facts)}</dd>"
            for label, facts in groupby(account(step, self.where), lambda fact: fact[0])
        )
        return f'<div popover class="card {step.status}" id="{self._names[step]}:card">{head}<dl>{rows}</dl></div>'
