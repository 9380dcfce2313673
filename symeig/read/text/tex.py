"""TeX's own tokens: commands and single characters. Unicode mathematics is spelled as its commands."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from symeig.notation.glyphs import ACCENTS, COMMAND_FOR

_TOKEN = re.compile(
    r"(?P<comment>%[^\n]*|<!--.*?(?:-->|\Z))|(?P<space>\s+)|\\[A-Za-z]+|\\."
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


def pieces(text: str, start: int = 0, end: int | None = None) -> list[Piece]:
    found = []
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        word, at = match[0], match.start()
        if match.lastgroup == "run":
            mark = "_" if "SUBSCRIPT" in unicodedata.name(word[0], "") else "^"
            inside = unicodedata.normalize("NFKC", word).replace("−", "-")
            found += [Piece(character, at) for character in f"{mark}{{{inside}}}"]
        elif match.lastgroup or word[-1].isspace():
            found.append(Piece(" " if match.lastgroup else r"\;", at))
        elif word.isascii() or word[0] == "\\":
            found.append(Piece(word, at))
        else:
            found += [Piece(part, at) for part in _respelled(word)]
    return found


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
        while self._rest and self._rest[-1].text == " ":
            self._rest.pop()
        return self._rest[-1].text if self._rest else ""

    def accept(self, text: str) -> bool:
        if found := self.peek() == text:
            self.pop()
        return found

    def until(self, closing: str) -> list[Piece]:
        """The pieces before `closing`, which counts only outside braces and is dropped."""
        run, depth = [], 0
        while self._rest:
            piece = self._rest.pop()
            if piece.text == closing and not depth:
                break
            depth += (piece.text == "{") - (piece.text == "}")
            run.append(piece)
        return run

    def argument(self) -> list[Piece]:
        if self.accept("{"):
            return self.until("}")
        return [self.pop()] if self else []

    def optional(self) -> list[Piece] | None:
        return self.until("]") if self.accept("[") else None
