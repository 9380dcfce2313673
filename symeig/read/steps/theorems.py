"""The statements of theorems, which wait for their proofs to arrive at them."""

from collections.abc import Iterable
from typing import NamedTuple

from symeig.read.context.facts import Fact, next_serial
from symeig.read.prose.cues import Role
from symeig.read.steps.events import Link
from symeig.read.steps.memory import letters

_MOST = 8


class Statement(NamedTuple):
    link: Link
    place: int  # among the steps
    serial: int  # the facts from here on are later
    seen: frozenset[str]  # the letters of the relations up to it

    def may_rest_on(self, fact: Fact) -> bool:
        """Of what its proof lays down: a first form of its left side, and new names. A case is neither."""
        if fact.serial < self.serial:
            return True
        link = fact.source
        if not isinstance(link, Link) or fact.is_passing or link.cue.role is Role.IF or link.cue.purpose == "supposed":
            return False
        if link.sides[0] == self.link.sides[0]:
            is_repeated = link.sides == self.link.sides and link.sign.text == self.link.sign.text
            return bool(link.drawn_from) or (link.cue.role in (Role.NONE, Role.CLAIM) and not is_repeated)
        return bool(fact.subject) and not letters(link.sides[0]) <= self.seen


class Statements:
    def __init__(self) -> None:
        self.waiting: list[Statement] = []

    def note(self, link: Link, place: int, seen: Iterable[str]) -> None:
        self.waiting = [*self.waiting[-_MOST:], Statement(link, place, next_serial(), frozenset(seen))]

    def reached_by(self, end: Link) -> list[Statement]:
        return [each for each in self.waiting if each.link.sides[0] == end.first.sides[0]]
