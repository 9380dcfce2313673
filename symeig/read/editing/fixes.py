"""Edits of the author's source that settle a step. One is offered only if the edited document bears it out."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.limits import check_time, time_limit
from symeig.core.signatures import RELATIONS
from symeig.notation import latex
from symeig.proof.entries import Step
from symeig.proof.hints import mended
from symeig.proof.verdict import Status
from symeig.read.editing.rereading import Rereader, Version
from symeig.read.editing.rewording import Change, Rewording
from symeig.read.editing.spans import round_relation, spans_of, tokens_of
from symeig.read.meaning.relations import relation
from symeig.read.notation.layout import chains
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import Run
from symeig.read.steps.events import Link
from symeig.read.steps.walk import Walk
from symeig.read.text.files import Files
from symeig.read.text.source import Source

_MOST_CHANGES = 600  # that are tried on one step
_MOST_READINGS = 4  # of the whole document, for one fix
_WRONG = (Status.REFUTED, Status.ILL_FORMED)
_SETTLED = (Status.PROVED, Status.GIVEN)


class Fix(NamedTuple):
    title: str
    source: Source
    change: Change
    is_mend: bool  # of the formula, and not by a directive


class _Arrived(Exception):
    pass


class _Until(Walk):
    """A walk that stops after one relation, with all that is in force there."""

    order = 0
    starts: list[Run]  # what the left side may stand for: it has just been said to equal another

    def take(self, event: object) -> None:
        check_time()
        if isinstance(event, Link) and event.order == self.order:
            self.link, last = event, self.judge.last_stated(event)
            self.starts = [last.sides[1]] if last else []
            super().take(event)
            raise _Arrived
        super().take(event)

    def proves(self, left: Run, sign: str, right: Run) -> bool:
        sizes = self.knowledge.scope.sizes
        mark = sizes.mark()
        try:
            read = relation(self.knowledge.scope, parse(left), sign, parse(right))
            is_fit = read.term is not None and not read.reading.is_narrowed
            judge, claim = self.judge, read.term if is_fit else None
            if claim is None or not judge.prover.agrees(judge.prover.pose(claim, judge.facts_for(self.link, claim))):
                return False
            finding = judge.prove(self.link, claim, hastily=True)
            return bool(finding and finding.verdict)
        finally:
            sizes.undo(mark)


def _reworded(walk: _Until) -> Iterator[Change]:
    """The changes under which the relation is proved."""
    link, document = walk.link, walk.document
    text = link.display.maths.source.text
    if not (found := round_relation(spans_of(document, link.display.maths), link.sign.at)):
        return
    left, sign, right = found
    seen = set()
    for change in islice(Rewording(document, link.display.maths.source).changes([right, left], sign), _MOST_CHANGES):
        check_time()
        is_left = bool(left) and change.end <= sign.start
        start, end = (left[0].start, sign.end) if is_left else (sign.start, (right or [sign])[-1].end)
        new = text[start : change.start] + change.text + text[change.end : end]
        with suppress(SymeigError, StopIteration):
            laid = [
                chain for chain in chains(tokens_of(document, f"x = {new} x" if is_left else f"x {new}")) if chain.signs
            ]
            chain = next(iter(laid[::-1] if is_left else laid))
            one, other = (chain.sides[-2], link.sides[1]) if is_left else (link.sides[0], chain.sides[1])
            relates = link.sign.text if is_left else chain.signs[0].text
            if (key := (one, relates, other)) not in seen and one != other:
                seen.add(key)
                if any(walk.proves(each, relates, other) for each in (one, *([] if is_left else walk.starts))):
                    yield change


def _placings(link: Link, directive: str, *, is_tex: bool) -> Iterator[Change]:
    """Where a directive could go without changing what is typeset, the tidiest place first."""
    maths, text = link.display.maths, link.display.maths.source.text
    comment = f"% symeig: {directive}" if is_tex else f"<!-- symeig: {directive} -->"

    def own_line(at: int, words: str) -> Change:
        start = text.rfind("\n", 0, at) + 1
        margin = re.match(r"[ \t>]*", text[start:at])
        return Change(start, start, f"{margin[0] if margin else ''}{words}\n")

    line = text.rfind("\n", 0, maths.start) + 1
    if is_tex:
        yield from (own_line(maths.start, comment), Change(maths.start, maths.start, f"{comment}\n"))
    elif re.search(r"[^\W\d]", text[line : maths.start]):
        yield Change(maths.start, maths.start, comment)
    else:
        if re.search(r"\w.*\n\Z", text[text.rfind("\n", 0, max(line - 1, 0)) + 1 : line]):
            yield Change(line - 1, line - 1, f" {comment}")  # on a line of its own it would end the paragraph
        yield own_line(maths.start, comment)
    if text.rfind("\n", 0, link.sign.at) >= line:  # within a formula, every renderer knows TeX's comments
        yield own_line(link.sign.at, f"% symeig: {directive}")
    if is_tex:
        yield Change(link.sign.at, link.sign.at, f"{comment}\n")


def _hypothesis(step: Step) -> str:
    """The directive for a hint that adds a hypothesis."""
    verdict = step.verdict
    if verdict.claim is None or not (verdict.hint or "").startswith("the step holds if `"):
        return ""
    if not (repair := mended(verdict.claim, verdict.given, verdict.timeout)):
        return ""
    extra = repair.given[-1]
    is_relation = extra.op in RELATIONS
    return f"assume {latex(extra)}" if is_relation else f"assume {latex(extra.args[0])}: {extra.op.replace('_', ' ')}"


class _Fixer:
    def __init__(self, reader: Rereader, version: Version, step: Step) -> None:
        self.reader, self.version, self.step = reader, version, step
        self.link = version.walk.links[step]
        self.source, self.manuscript = self.link.display.maths.source, version.checked.document.manuscript

    def _bears_out(self, change: Change, wanted: tuple[Status, ...]) -> bool:
        """Whether the step is as wanted after the change, and all that came before it stands."""
        texts = {**self.manuscript.files.unsaved, os.path.realpath(self.source.file): change.applied(self.source.text)}
        with suppress(SymeigError):
            links = self.reader.tried(Files(texts)).walk.links
            new = {link.order: step.status for step, link in links.items()}
            before = ((link.order, step.status) for step, link in self.version.walk.links.items())
            stands = all(new.get(k) is old or old not in _SETTLED for k, old in before if k < self.link.order)
            return stands and new.get(self.link.order) in wanted and len(links) == len(self.version.walk.links)
        return False

    def _first(self, changes: Iterator[Change], *wanted: Status) -> Change | None:
        with suppress(OutOfTime), time_limit(self.reader.timeout):
            return next((change for change in islice(changes, _MOST_READINGS) if self._bears_out(change, wanted)), None)
        return None

    def _mends(self) -> Iterator[Change]:
        with suppress(_Arrived), self.reader.keep.in_use():
            walk = _Until(self.reader.opened(Files(self.manuscript.files.unsaved)), self.reader.timeout)
            walk.order = self.link.order
            walk.run()
            return
        yield from _reworded(walk)

    def fixes(self) -> Iterator[Fix]:
        if self.step.status in _WRONG and (change := self._first(self._mends(), Status.PROVED)):
            yield Fix(_title(change, self.source.text), self.source, change, True)
            return
        remedy = self.step.remedy
        if directive := (remedy.partition(" ")[2] if remedy.startswith("@") else remedy) or _hypothesis(self.step):
            placings = _placings(self.link, directive, is_tex=self.source not in self.manuscript.markdown)
            if change := self._first(placings, Status.GIVEN if directive == "given" else Status.PROVED):
                yield Fix(f"Insert the directive `{directive}`", self.source, change, False)


def _title(change: Change, text: str) -> str:
    old, new = (" ".join(each.split()) for each in (text[change.start : change.end], change.text))
    edit = f"change `{old}` to `{new}`" if old and new else f"remove `{old}`" if old else f"insert `{new}`"
    following = None if old else re.match(r"\s*(\\?\w{1,20}(?:\{\\?\w+\})?)", text[change.end :])
    return f"Proved mend: {edit}" + (f" before `{following[1]}`" if following else "")


def may_be_fixed(version: Version, step: Step) -> bool:
    return step in version.walk.links and (step.status in _WRONG or bool(step.remedy))


def fixes(reader: Rereader, version: Version, step: Step) -> list[Fix]:
    return list(_Fixer(reader, version, step).fixes())
