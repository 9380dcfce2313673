"""From one chain to what a lecturer would write: side calculations first, and each in the direction that simplifies."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from symeig.compute.explaining.rewrites import Line, backwards
from symeig.core.term import Formula, Term
from symeig.working.words import key, shown, tidy

_WORTH_TURNING = 5  # lines and inventions saved; a shorter chain is taken in at a glance


class Run(NamedTuple):
    start: Term
    lines: Sequence[Line]


def merged(start: Term, lines: Sequence[Line]) -> list[Line]:
    """A run of one law is one line, and a line that only moves brackets, or comes back to an earlier one, is none."""
    kept: list[Line] = []
    for line in lines:
        marks = [key(term) for term in (start, *(earlier.term for earlier in kept))]
        if key(line.term) in marks:
            del kept[marks.index(key(line.term)) :]
        else:
            kept[len(kept) - bool(kept and kept[-1].name == line.name) :] = [line]
    return kept


def _inventions(lines: Sequence[Line]) -> int:
    return sum(line.name.invents + line.name.forward.startswith("add and subtract") for line in lines)


def oriented(start: Term, lines: Sequence[Line]) -> Iterator[str | Run]:
    """Where a chain pulls terms out of the air, its end is worked from the other side, where they just cancel."""
    terms = [start, *(line.term for line in lines)]
    cuts = [(lines[:k], backwards(terms[k], lines[k:])) for k in reversed(range(len(terms)))]
    down, up = min(cuts, key=lambda cut: _inventions([*cut[0], *cut[1]]) + bool(cut[0] and cut[1]) / 2)
    if len(lines) + _inventions(lines) - _inventions([*down, *up]) < _WORTH_TURNING or not up:
        yield Run(start, lines)
    else:
        if down:
            yield Run(start, down)
            yield "The other side comes to the same."
        yield Run(terms[-1], up)


def _set_aside(lines: Sequence[Line]) -> Iterator[str | Run]:
    asides = [line.aside for line in lines if line.aside]
    inner = [Line(shown(aside.term), line.name) for aside, line in zip(asides, lines, strict=True)]
    start, rest = inner[0].term, inner[1:]
    if not asides[0].is_start:
        start, rest = inner[-1].term, backwards(start, rest)
    if rest := merged(start, rest):
        yield asides[0].idea
        yield from oriented(start, rest)


def on_the_board(claim: Formula, lines: Sequence[Line]) -> list[str | Run]:
    """The lines are not yet merged. Those that carry an aside give way to it."""
    found: list[str | Run] = []
    start, main, leaving = claim.args[0], list[Line](), None

    def so_far() -> list[Line]:
        return [line._replace(term=shown(line.term)) for line in merged(tidy(start), main)]

    for is_aside, group in groupby(lines, lambda line: line.aside is not None):
        first, *rest = group
        if not is_aside:
            main += [first._replace(name=leaving or first.name), *rest]
        elif aside := list(_set_aside([first, *rest])):
            if found and (before := so_far()):  # it is about what the last aside gave
                found += oriented(start, before)
                start, main = before[-1].term, []
            found += [*aside, "So"]
        leaving = first.aside and first.aside.leaving
    if last := so_far():
        found += oriented(start, [*last[:-1], last[-1]._replace(term=claim.args[1])])
    return found[:-1] if found[-1:] == ["So"] else found
