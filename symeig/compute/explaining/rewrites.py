"""Applying one law to a tidy term: everywhere at once, or in one place."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from symeig.core.errors import SymeigError
from symeig.core.limits import check_time
from symeig.core.term import Term
from symeig.working.tables import Law, Name, Rank, Setting
from symeig.working.words import alike, mapped, parts, places, tidy, with_argument

_LONGEST_RUN = 8  # of one law, in one line


class Aside(NamedTuple):
    """What a line says without the context that it shares with its neighbours, for a calculation of its own."""

    term: Term
    idea: str  # the sentence before that calculation
    leaving: Name | None = None  # the reason for what follows from it, where the next line's own will not do
    is_start: bool = False


class Line(NamedTuple):
    term: Term
    name: Name
    aside: Aside | None = None


Move = tuple[Line, ...]  # the last line is tidy


def backwards(start: Term, lines: Sequence[Line]) -> list[Line]:
    """The lines that lead from the last of these back to the start."""
    before = [(start, None), *((line.term, line.aside) for line in lines)]
    return [Line(term, line.name.reversed, aside) for (term, aside), line in zip(before, lines, strict=False)][::-1]


class Rewriter:
    def __init__(self, laws: Iterable[Law], setting: Setting, kept: Collection[Term] = ()) -> None:
        self.kept = kept  # no law applies to these, or in them
        self.laws, self.setting = sorted(laws, key=lambda law: law.rank), setting
        self._outcomes = cache(self._at_top)

    def _at_top(self, law: Law, term: Term) -> list[tuple[Term, ...]]:
        found: list[tuple[Term, ...]] = []
        with suppress(SymeigError):  # a law need not foresee each shape at which its result cannot be built
            for outcome in law.rewrite(term, self.setting):
                lines = outcome if isinstance(outcome, tuple) else (outcome,)
                if lines[-1].shape == term.shape and not alike(tidy(lines[-1]), term):
                    found.append(lines)
        return found

    def _here(self, law: Law, term: Term) -> list[tuple[Term, ...]]:
        return self._outcomes(law, term) if term.op in law.ops or not law.ops else []

    def _once(self, law: Law, term: Term) -> Term:
        if term in self.kept:
            return term
        found = self._here(law, term)
        return found[0][0] if found else mapped(term, lambda part: self._once(law, part)) if places(term) else term

    def _singly(self, law: Law, term: Term) -> Iterator[tuple[Term, ...]]:
        if term in self.kept:
            return
        yield from self._here(law, term)
        for place in places(term):
            for lines in self._singly(law, term.args[place]):
                yield tuple(with_argument(term, place, line) for line in lines)

    def singly(self, law: Law, term: Term) -> Iterator[Move]:
        with suppress(SymeigError):
            for *before, last in self._singly(law, term):
                yield *(Line(line, law.preparation or law.name) for line in before), Line(tidy(last), law.name)

    def throughout(self, law: Law, term: Term) -> Move | None:
        if law.preparation:
            return next(self.singly(law, term), None)
        result = term
        with suppress(SymeigError):
            for _ in range(_LONGEST_RUN):
                if (changed := self._once(law, result)) is result:
                    break
                result = tidy(changed)
        return None if alike(result, term) else (Line(result, law.name),)

    def _concerning(self, term: Term) -> Iterator[Law]:
        inside = dict.fromkeys(parts(term))
        ops = {part.op for part in inside}
        for law in self.laws:
            if (not law.ops or not ops.isdisjoint(law.ops)) and any(self._here(law, part) for part in inside):
                yield law

    def natural(self, term: Term) -> Move | None:
        """What a person would do first."""
        check_time()
        for law in self._concerning(term):
            if law.rank >= Rank.ASIDE:
                break
            if move := self.throughout(law, term):
                return move
        return None

    def every(self, term: Term) -> Iterator[Move]:
        for law in self._concerning(term):
            if law.rank < Rank.ASIDE and (move := self.throughout(law, term)):
                yield move
            yield from self.singly(law, term)

    def settled(self, term: Term, most: int = 12) -> list[Line]:
        """The natural moves, one after another."""
        lines: list[Line] = []
        while len(lines) < most and (move := self.natural(lines[-1].term if lines else term)):
            lines += move
        return lines
