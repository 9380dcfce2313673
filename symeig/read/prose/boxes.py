"""Where text is set apart from the argument: in a quotation, a box, or a paragraph that starts like "Hint:"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from symeig.read.errors import MAX_NESTING
from symeig.read.prose.vocabulary import block_kind, find_all, letters

_LEAD = ""  # the name of a box that has no closing mark
_TAKES_UP = re.compile(  # the text goes on to show what the box says
    r"(indeed|why|proof|this (is because|follows|holds|is easy|can be)|the (proof|reason))\b"
    r"|(to|let us|let s|we (can|now|will)|we) (see|show|prove|verify|check|derive) (this|it|why|the claim)\b"
)


@dataclass(eq=False)
class Box:
    name: str
    title: str = ""  # its first word
    sentences: list[Sequence[str]] = field(default_factory=list)
    following: Sequence[str] = ()  # the sentence after it

    @cached_property
    def is_aside(self) -> bool:
        """Whether it argues by itself. A theorem, or a note that says what is assumed, is there to be built on."""
        if block_kind(self.title) not in (None, "other") or self.title in letters("standing"):
            return False
        if _TAKES_UP.match(" ".join(self.following[:8])):
            return False
        if any("suppose" in sentence for sentence in self.sentences[:-1]):
            return True
        words = {self.name, self.title}.union(*self.sentences)
        later = (kind for sentence in self.sentences[1:] for kind, *_ in find_all("cues", sentence))
        return not words.isdisjoint(letters("tentative")) or "claim" in later


class Boxes:
    def __init__(self) -> None:
        self._open: list[Box] = []

    @property
    def current(self) -> Sequence[Box]:
        return tuple(self._open)

    def begin(self, name: str) -> None:
        if name in letters("boxes") and len(self._open) < MAX_NESTING:
            self._open.append(Box(name))

    def end(self, name: str) -> None:
        names = [box.name for box in self._open]
        if name in names:
            del self._open[len(names) - 1 - names[::-1].index(name) :]

    def lead(self, word: str) -> None:
        """A word that is set off at the start of a line."""
        self.word(word)
        if word in letters("remarks"):
            self.end(_LEAD)
            self._open.append(Box(_LEAD, word))

    def word(self, word: str) -> None:
        if self._open and not self._open[-1].title:
            self._open[-1].title = word

    def new_paragraph(self, first_word: str = "") -> None:
        if first_word not in letters("going_on"):
            self.end(_LEAD)
