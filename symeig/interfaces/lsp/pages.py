"""Between offsets in a text and the positions of the protocol, whose columns count units of the editor's encoding."""

import re

from lsprotocol import types
from pygls.workspace import PositionCodec

from symeig.proof.entries import Place
from symeig.read.text.source import Source

_SIGN = re.compile(r"\\[A-Za-z]+|:=|=:|[<>]=|.?")


class Page:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.source, self._codec, self._units = Source("", text), codec, codec.client_num_units

    def of(self, text: str) -> "Page":
        return Page(text, self._codec)

    def position(self, offset: int) -> types.Position:
        place = self.source.place(offset)
        return types.Position(place.line - 1, self._units(self.source.text[offset - place.column + 1 : offset]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        text, at, left = self.source.text, self.source.offset(position.line + 1), position.character
        while text[at : at + 1] not in ("", "\n") and (left := left - self._units(text[at])) >= 0:
            at += 1
        return at

    def sign(self, place: Place) -> tuple[int, int]:
        """Where the relation sign at a place starts and ends."""
        found = _SIGN.match(self.source.text, self.source.offset(place.line, place.column))
        assert found
        return found.span()


def moved(offset: int, text: str, other: str) -> int | None:
    """Where an offset of one text is in another version of it, unless they differ there."""
    if other.startswith(text[: offset + 1]):
        return offset
    return offset + len(other) - len(text) if other.endswith(text[offset:]) else None
