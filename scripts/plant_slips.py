"""Plant one slip at a time in the proved steps of some documents, and count how many are caught.

    python scripts/plant_slips.py notes/*.md --share 0.2

A slip is one edit of the source. It counts only if, with all that is in force at its step in the unedited document,
numbers break it or its shapes do not fit. The files on disk are not changed. The exit code is 1 if a slip is proved.
"""

import os
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click

from symeig import Step, SymeigError
from symeig.core.errors import ShapeError
from symeig.proof.hints import mended
from symeig.proof.verdict import Status
from symeig.read.editing.rewording import Change, Rewording, Summand, summands_of
from symeig.read.editing.spans import round_relation, spans_of, tokens_of
from symeig.read.keeping import Keep
from symeig.read.meaning.relations import relation
from symeig.read.notation.layout import chains
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import Run
from symeig.read.reader import open_document
from symeig.read.steps.events import Link
from symeig.read.steps.proving import Finding
from symeig.read.steps.walk import Walk
from symeig.read.text.files import Files

TIMEOUT = 5.0
TRIES = 4  # edits of each kind, at making one step false
BRACKETS = ("(", "[", r"\left")  # which may hold the argument of a function
NAMING = ("_", r"\mathrm", r"\operatorname", r"\text")  # what follows is part of a name
FUNCTIONS = (r"\sin", r"\cos", r"\tan", r"\log", r"\ln", r"\exp", r"\det", r"\operatorname", r"\mathrm")
CAUGHT = (Status.REFUTED, Status.ILL_FORMED)


class Slip(NamedTuple):
    kind: str
    link: Link
    change: Change
    original: Step

    @property
    def is_derived(self) -> bool:
        """Whether the step is more than a hypothesis said again, in which an edit only makes another hypothesis."""
        claim = str(self.original.verdict.claim)
        return all(claim != ground.text.strip("`").partition(" for all")[0] for ground in self.original.reading)


class Slips(Rewording):
    """The edits that mend a formula also break one."""

    def _inverses(self, summand: Summand) -> Iterator[Change]:
        for factor in summand.factors:
            if any(self._meaning(self._of(script)) == "-1" for script in factor.scripts):
                yield Change(factor.start, factor.end, self._toggled(factor, "-1"))

    def _swapped_indices(self, summand: Summand) -> Iterator[Change]:
        yield from self._indices(summand)
        scripts = (script for factor in summand.factors for script in factor.scripts if self._of(script)[0] == "_")
        for run in (run for script in scripts for run in script.inner):
            if [span.kind for span in run] == ["factor", "factor"] and set(map(self._of, run)) <= set("ijkl"):
                yield self._joined(run, [self._of(run[1]), self._of(run[0])])

    def _flipped_signs(self, summand: Summand) -> Iterator[Change]:
        yield from self._signs(summand) if summand.sign or summand.is_first else ()

    def _turned(self, summand: Summand) -> Iterator[Change]:
        """A transposition is lost, or is put on a capital."""
        for factor in (factor for factor in summand.factors if factor.kind == "factor"):
            is_turned = any(self._meaning(self._of(script)) == "T" for script in factor.scripts)
            if is_turned or re.fullmatch(r"(\\\w+\{)?[A-Z]\}?", self._text[factor.start : factor.bare_end]):
                yield Change(factor.start, factor.end, self._toggled(factor, "T"))

    def _swapped(self, summand: Summand) -> Iterator[Change]:
        for pair in pairwise(summand.factors):
            if all(
                factor.kind == "factor" and not self._of(factor).startswith(FUNCTIONS) for factor in pair
            ) and not self._of(pair[1]).startswith(BRACKETS):
                yield self._joined(list(pair), [self._of(pair[1]), self._of(pair[0])])

    def kinds(self) -> dict[str, Callable[[Summand], Iterator[Change]]]:
        return {
            "sign": self._flipped_signs,
            "factor": self._numbers,
            "transpose": self._turned,
            "order": self._swapped,
            "inverse": self._inverses,
            "index": self._swapped_indices,
        }


class Planter(Walk):
    """A walk through the unedited document, which chooses a slip for some of the proved steps."""

    def __init__(self, path: Path, folders: list[Path], seed: int, share: float) -> None:
        super().__init__(open_document(Files(), path, None, folders), TIMEOUT)
        self.seed, self.share, self.slips = seed, share, list[Slip]()
        self.judge.note_proved = partial(self._plant, self.judge.note_proved)

    def _plant(self, note_proved: Callable[[Link, Finding], None], link: Link, finding: Finding) -> None:
        """Just after a proof, while all that it may rest on is still in force."""
        chance = random.Random(f"{self.seed} {self.document.path.name} {link.place.line} {link.place.column}")
        if link.place.file == str(self.document.path) and chance.random() < self.share:
            self.slips += [slip] if (slip := self._slip(link, chance)) else []
        note_proved(link, finding)

    def _slip(self, link: Link, chance: random.Random) -> Slip | None:
        maths = link.display.maths
        if not (found := round_relation(spans_of(self.document, maths), link.sign.at)) or not found[2]:
            return None
        (_, sign, right), edits = found, Slips(self.document, maths.source)
        text = maths.source.text
        if self._right_side(text[sign.start : right[-1].end]) != link.sides[1]:  # alone, it is read otherwise
            return None
        parts = (part for span in right for part in span.walk())
        below = [part for part in parts if maths.source.text.startswith(NAMING, part.start)]
        summands = [s for s in summands_of(right) if not any(b.start < s.factors[0].start < b.end for b in below)]
        for kind, edit in chance.sample(list(edits.kinds().items()), k=6):
            changes = [edits._apart(change) for summand in summands for change in edit(summand)]
            for change in chance.sample(changes, k=min(TRIES, len(changes))):
                written = text[sign.start : change.start] + change.text + text[change.end : right[-1].end]
                with suppress(SymeigError):
                    side, may_misfit = self._right_side(written), kind in ("transpose", "order")
                    if side and side != link.sides[1] and self._is_false(link, side, may_misfit=may_misfit):
                        return Slip(kind, link, change, self.steps[-1])
        return None

    def _right_side(self, written: str) -> Run:
        with suppress(SymeigError):
            return next((each.sides[1] for each in chains(tokens_of(self.document, f"x {written}")) if each.signs), ())
        return ()

    def _holds(self, link: Link, right: Run) -> bool | ShapeError | None:
        """Whether numbers bear out the relation with this right side, in some fair reading. None if it is unread."""
        scope, prover = self.knowledge.scope, self.judge.prover
        mark = scope.sizes.mark()
        try:
            read = relation(scope, parse(link.sides[0]), link.sign.text, parse(right))
            if read.term is None:
                return read.problem if isinstance(read.problem, ShapeError) else None
            claims = [read.term, *(way.formula for way in read.other_ways if way.is_fair)]
            return any(prover.agrees(prover.pose(c, self.knowledge.facts.concerning(c))) for c in claims)
        finally:
            scope.sizes.undo(mark)

    def _is_false(self, link: Link, right: Run, *, may_misfit: bool) -> bool:
        holds = self._holds(link, right)
        is_broken = holds is False or (may_misfit and isinstance(holds, ShapeError))
        return is_broken and self._holds(link, link.sides[1]) is True


class Arrived(Exception):
    pass


class Until(Walk):
    """A walk that stops after one relation."""

    order = 0

    def take(self, event: object) -> None:
        count = len(self.steps)
        super().take(event)
        if isinstance(event, Link) and event.order == self.order:
            raise Arrived(*self.steps[count:])


def judged(slip: Slip, path: Path, folders: list[Path]) -> Step | None:
    source = slip.link.display.maths.source
    files = Files({os.path.realpath(source.file): slip.change.applied(source.text)})
    walk = Until(open_document(files, path, None, folders), TIMEOUT)
    walk.order = slip.link.order
    try:
        walk.run()
    except Arrived as arrived:
        return arrived.args[0] if arrived.args else None
    return None


def gives_original(step: Step, original: Step) -> bool:
    """Whether the hint leads back to the step as its author wrote it."""
    verdict = step.verdict
    if verdict.claim is None:
        return f"`{original.verdict.claim}`" in step.mend
    repair = mended(verdict.claim, verdict.given, TIMEOUT)
    return repair is not None and str(repair.claim) == str(original.verdict.claim)


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--share", default=1.0, help="Of the proved steps that get a slip.")
@click.option("--seed", default=0)
@click.option("--folder", "folders", multiple=True, type=Path, help="Within which inputs are followed.")
def main(paths: list[Path], share: float, seed: int, folders: list[Path]) -> None:
    counts: dict[str, Counter[str]] = {}
    for path in paths:
        keep = Keep()
        with keep.in_use():
            planter = Planter(path, folders, seed, share)
            planter.run()
        for slip in planter.slips:
            with keep.in_use():
                step = judged(slip, path, folders)
            if step is not None and step.text == slip.original.text:  # the edit fell in the next row
                continue
            outcome = "passed over" if step is None else "caught" if step.status in CAUGHT else str(step.status)
            is_hinted = step is not None and outcome == "caught" and gives_original(step, slip.original)
            for kind in (slip.kind, "all", *["derived steps"] * slip.is_derived):
                counts.setdefault(kind, Counter()).update(["planted", outcome, *["hinted"] * is_hinted])
            if outcome != "caught":
                said = f"{step.text} | {step.verdict.reason}" if step is not None else ""
                print(f"{path}:{slip.link.place.line}: {outcome}, {slip.kind}: {said}", flush=True)
    for kind, count in sorted(counts.items(), key=lambda item: item[1]["planted"]):
        print(
            f"{kind}: {count['planted']} planted, {count['caught']} caught ({count['caught'] / count['planted']:.0%}),"
            f" {count['proved']} proved; the hint gives the original back in {count['hinted']}"
        )
    sys.exit(any(count["proved"] for count in counts.values()))


if __name__ == "__main__":
    main()
