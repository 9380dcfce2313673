"""TeX's own tokens: commands and single characters. Unicode mathematics is spelled as its commands."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from symeig.notation.glyphs import ACCENTS, COMMAND_FOR
from symeig.read.errors import MAX_REREAD, Unread

_TOKEN = re.compile(
    r"(?P<comment>%[^\n]*|<!--.*?(?:-->|\Z))|(?P<space>\s+)|\\[A-Za-z@]+|\\."
    r"|(?P<run>[⁰-⁾¹²³ᵀ]+|[₀-₎ₐ-ₜᵢⱼ]+)|.[\u0300-\u030c]?",
    re.DOTALL,
)
_SPELLED = COMMAND_FOR | dict.fromkeys("−–‐‑", "-") | dict.fromkeys("\u200b\u2060\ufeff\u2061\u2062", " ")
_SPELLED |= {"’": "'", "′": "'", "≔": r"\coloneqq", "√": r"\sqrt", "。": ".", "、": ",", "∥": r"\|", "‖": r"\|"}
_SPELLED |= {"∣": "|", "∙": r"\cdot", "ℝ": r"\mathbb R", "ℕ": r"\mathbb N", "½": r"\frac12"}
_ACCENT_FOR = {mark: command for command, mark in reversed(ACCENTS.items())}


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


class Piece(NamedTuple):
    text: str  # any white space is " "
    at: int


@lru_cache(maxsize=1024)
def _respelled(glyph: str) -> tuple[str, ...]:
    if glyph in _SPELLED:
        return tuple(piece.text for piece in pieces(_SPELLED[glyph]))
    decomposed = unicodedata.normalize("NFD", glyph)
    if (accent := decomposed[1:2]) in _ACCENT_FOR:
        return _ACCENT_FOR[accent], "{", *_respelled(decomposed[0]), "}"
    plain = unicodedata.normalize("NFKC", glyph)
    if plain == glyph or len(plain) > 1:
        return (glyph,)
    is_bold = "BOLD" in unicodedata.name(glyph[0], "")
    return (r"\mathbf", "{", *_respelled(plain), "}") if is_bold else _respelled(plain)


def _pieces_of(match: re.Match[str]) -> list[Piece]:
    word, at = match[0], match.start()
    if match.lastgroup == "run":
        mark = "_" if "SUBSCRIPT" in unicodedata.name(word[0], "") else "^"
        inside = unicodedata.normalize("NFKC", word).replace("−", "-")
        return [Piece(character, at) for character in f"{mark}{{{inside}}}"]
    if match.lastgroup or word[-1].isspace():
        return [Piece(" " if match.lastgroup else r"\;", at)]
    if word.isascii() or word[0] == "\\":
        return [Piece(word, at)]
    return [Piece(part, at) for part in _respelled(word)]


def pieces(text: str, start: int = 0, end: int | None = None) -> list[Piece]:
    return [Piece(word, at + start) for word, at in _pieces(text[start:end])] if start else list(_pieces(text[:end]))


@lru_cache(maxsize=2048)
def _pieces(text: str) -> tuple[Piece, ...]:
    return tuple(piece for match in _TOKEN.finditer(text) for piece in _pieces_of(match))


def text_of(run: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in run)


class Stream:
    """Pieces waiting to be read, in front of which more can be put."""

    def __init__(self, run: list[Piece]) -> None:
        self._rest = run[::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def __len__(self) -> int:
        return len(self._rest)

    def pop(self) -> Piece:
        return self._rest.pop()

    def push(self, run: list[Piece]) -> None:
        self._rest += reversed(run)

    def peek(self) -> str:
        """The next piece that is not a space, or "" at the end."""
        while self and self._rest[-1].text == " ":
            self._rest.pop()
        return self._rest[-1].text if self._rest else ""

    @property
    def place(self) -> int:
        return self._rest[-1].at

    def ahead(self, count: int) -> str:
        return text_of(self._rest[: -count - 1 : -1])

    def accept(self, text: str) -> bool:
        if found := self.peek() == text:
            self.pop()
        return found

    def until(self, *closing: str) -> list[Piece]:
        """The pieces before those of `closing`, which count only outside braces and are dropped."""
        run, depth = [], 0
        while self:
            run.append(piece := self._rest.pop())
            if piece.text == closing[-1] and not depth and text_of(run[-len(closing) :]) == "".join(closing):
                return run[: -len(closing)]
            depth += (piece.text == "{") - (piece.text == "}")
        return self._unclosed(run, "".join(closing))

    def _unclosed(self, run: list[Piece], closing: str) -> list[Piece]:
        return run

    def argument(self) -> list[Piece]:
        if self.accept("{"):
            return self.until("}")
        return [self.pop()] if self else []

    def word(self) -> str:
        return text_of(self.argument()).strip()

    def optional(self) -> list[Piece] | None:
        return self.until("]") if self.accept("[") else None


class TextStream(Stream):
    """The pieces of a text, made as they are asked for, since what TeX has read decides how it reads on."""

    def __init__(self, text: str) -> None:
        super().__init__([])
        self.text, self.at = text, 0
        self.comments: dict[int, int] = {}  # from start to end
        self._reread = 0

    def __bool__(self) -> bool:
        if not self._rest and (match := _TOKEN.match(self.text, self.at)):
            self.at, self._rest = match.end(), _pieces_of(match)[::-1]
            if match.lastgroup == "comment":
                self.comments[match.start()] = self.at
        return bool(self._rest)

    def _unclosed(self, run: list[Piece], closing: str) -> list[Piece]:
        raise Unread(f"its closing `{closing}` is missing")

    def end_of(self, piece: Piece) -> int:
        match = _TOKEN.match(self.text, piece.at)
        return match.end() if match else piece.at

    def after(self, offset: int) -> int:
        """Where the unread text past `offset` starts."""
        return next((piece.at for piece in reversed(self._rest) if piece.at > offset), self.at)

    def leap(self, start: int, end: int) -> None:
        """Pass over a stretch of the text without reading it."""
        while self._rest and start <= self._rest[-1].at < end:
            self._rest.pop()
        self.at = max(self.at, end)

    def mark(self) -> tuple[int, list[Piece]]:
        return self.at, self._rest[:]

    def rewind(self, mark: tuple[int, list[Piece]]) -> None:
        """Go back after a search for a closing mark has failed, unless that has happened too often to stay quick."""
        self._reread += self.at - mark[0] + len(mark[1])
        if self._reread < MAX_REREAD:
            self.at, self._rest = mark
            while self.comments and next(reversed(self.comments)) >= self.at:
                self.comments.popitem()
