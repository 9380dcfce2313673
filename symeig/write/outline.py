"""A typeset document before it has a format: what is said, in which order, under which numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from symeig.notation.tree import Row
from symeig.proof.entries import Figure
from symeig.proof.verdict import Status


class Math(NamedTuple):
    row: Row


class Styled(NamedTuple):
    text: str
    style: str  # "bold" or "code"


class Label(NamedTuple):
    """The number of an equation or of a hypothesis. As a span it is a reference to it."""

    number: str
    anchor: str
    is_equation: bool


class Target(NamedTuple):
    """The spot in running text where a hypothesis gets its label."""

    label: Label


class Mark(NamedTuple):
    """The sign on a step that is not proved."""

    status: Status

    @property
    def words(self) -> str:
        return "not proved" if self.status is Status.OPEN else str(self.status)


Span: TypeAlias = str | Math | Styled | Label | Target | Mark
Phrase: TypeAlias = tuple[Span, ...]


@dataclass(frozen=True)
class Line:
    """One step in a display. `right` starts with the relation sign, and `left` is empty further down a chain."""

    left: Row
    right: Row
    label: Label | None = None
    note: Phrase = ()
    status: Status | None = None
    grounds: tuple[Phrase, ...] = ()  # what the step rests on, for formats that can unfold it


@dataclass(frozen=True)
class Display:
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Paragraph:
    text: Phrase


@dataclass(frozen=True)
class Subheading:
    text: Phrase


@dataclass(frozen=True)
class Inset:
    kind: str  # "statement", "supposition", "remark", "failure" or "evidence"
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Picture:
    number: int
    caption: Phrase
    figure: Figure


@dataclass(frozen=True)
class Listing:
    """An algorithm: typeset lines with their depths or, failing that, its source."""

    caption: Phrase
    lines: tuple[tuple[int, Phrase], ...] = ()
    source: str = ""
    legend: Phrase = ()


Block: TypeAlias = Display | Paragraph | Subheading | Inset | Picture | Listing


@dataclass(frozen=True)
class Chapter:
    title: Phrase
    anchor: str
    blocks: tuple[Block, ...]


def pictures(blocks: tuple[Block, ...]) -> list[Picture]:
    nested = (pictures(block.blocks) if isinstance(block, Inset) else [block] for block in blocks)
    return [block for group in nested for block in group if isinstance(block, Picture)]
