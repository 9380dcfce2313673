"""What a section of a document is made of: its relations, and what happens between them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from symeig.proof.entries import Place
from symeig.read.document import Command, Display, Failure
from symeig.read.notation.layout import COMPARISONS, Chain
from symeig.read.notation.tokens import Run, Token, letter_of, spelled
from symeig.read.prose.boxes import Box
from symeig.read.prose.circumstances import Circumstance
from symeig.read.prose.cues import Cue
from symeig.read.prose.phrases import Description
from symeig.read.prose.sentences import Break
from symeig.read.prose.tagging import head

_NOTE = re.compile(r"\\((under|over)(brace|set)|stackrel|[bx]?cancel|perp|doteq|tag\*?\{[^}]*[a-z]{4})")


@dataclass(eq=False)
class Link:
    """One relation of a chain."""

    display: Display
    chain: Chain
    number: int
    serial: int  # of its formula in the document
    order: int  # among all links
    cue: Cue
    moods: frozenset[str]
    given: Command | None = None
    before: "Link | None" = None  # the link of the same chain that ends where this one starts
    is_last: bool = False  # of its chain
    is_announced: bool = False  # it stands in a theorem, whose proof comes to it later
    variables: Sequence[Run] = ()  # those of "with respect to x and y" in its sentence
    known: Run = ()  # the y of a "given y" with which its sentence starts
    domain: Sequence[Run] = ()  # the ends of "on [0, 1]" in its sentence
    freed: Mapping[str, bool] = field(default_factory=dict)  # the letters that the words round it let vary
    objection: str = ""  # why the words round it leave it unread
    objective: "Link | None" = None  # with no left side: an expression that words have just said to minimise
    ends_with: Chain | None = None  # if it holds for just one chain of its sentence, that chain
    drawn_from: "Link | None" = None  # if the text only implies it, the end of the chain that does

    @property
    def sign(self) -> Token:
        return self.chain.signs[self.number]

    @property
    def sides(self) -> tuple[Run, Run]:
        return self.chain.sides[self.number], self.chain.sides[self.number + 1]

    @property
    def continues(self) -> bool:
        return self.number > 0 or self.chain.goes_on

    @property
    def adjoins(self) -> bool:
        """Whether it stands in a display, with no word between it and the relation before."""
        is_first = self.chain is next(chain for chain in self.display.chains if chain.signs) and not self.number
        return self.display.maths.is_display and not (is_first and any(map(str.isalpha, self.display.maths.prose)))

    @property
    def is_annotated(self) -> bool:
        """Whether a brace, a note on a sign, a remark or an appeal in the words round it may give a reason for it."""
        displays = [link.display for link in (self, self.before) if link]
        return "annotated" in self.moods or any(
            _NOTE.search(each.maths.source.text, each.maths.start, each.maths.end)
            or any(token.kind == "TEXT" for token in each.tokens)
            for each in displays
        )

    @cached_property
    def first(self) -> "Link":
        return self.before.first if self.before else self

    @cached_property
    def place(self) -> Place:
        return self.display.maths.source.place(self.sign.at)

    @cached_property
    def text(self) -> str:
        return spelled((*self.sides[0], self.sign, *self.sides[1]))

    @property
    def as_a_whole(self) -> "Link":
        """The relation between the two ends of the chain so far."""
        return replace(self.first.with_sides(self.first.sides[0], self.sides[1]), drawn_from=self)

    @property
    def listed(self) -> "list[Link]":
        """The a > 0 of "a, b > 0"."""
        names = [*self.chain.listed, self.sides[0]]
        is_bound = self.sign.text in (*COMPARISONS, r"\succ", r"\succeq") and len(self.chain.signs) == 1
        if not (names[1:] and is_bound and all(map(head, names))) or any(t.kind == "NAME" for t in self.sides[1]):
            return []
        is_greek = {letter_of(name[0].text).startswith("\\") for name in names}  # "x, ε > 0" says nothing of x
        return [self.with_sides(name, self.sides[1]) for name in self.chain.listed if len(is_greek) == 1]

    def with_sides(self, left: Run, right: Run, before: "Link | None" = None) -> "Link":
        """A relation that the text implies here without writing it."""
        sides, signs = [left, right], [self.sign]
        chain = replace(self.chain, sides=sides, signs=signs, doubts=dict(enumerate(self.doubts)), goes_on=bool(before))
        return replace(self, chain=chain, number=0, before=before, given=None, is_last=True)

    @property
    def doubts(self) -> list[str]:
        return [why for side, why in self.chain.doubts.items() if side - self.number in (0, 1)]


@dataclass(frozen=True)
class Opening:
    """The start of a sentence that has formulas."""

    serial: int
    goes_on: bool  # with the argument of the one before, so that an "if" in that one still holds
    moods: frozenset[str]
    sets_scene: bool  # by a word such as "let" or "any"
    follows_formula: bool  # the sentence before has one too
    circumstance: Circumstance
    boxes: frozenset[Box]  # the asides in which it stands


Event: TypeAlias = Break | Opening | Command | Failure | Description | Link


@dataclass
class Section:
    """The text from one heading to the next."""

    events: list[Event] = field(default_factory=list)
    displays: dict[int, Display] = field(default_factory=dict)  # by serial
    words: set[str] = field(default_factory=set)
    stray_properties: set[str] = field(default_factory=set)  # spoken of, but not given to any symbol
    commuting: set[str] = field(default_factory=set)  # the letters beside which it speaks of commuting
