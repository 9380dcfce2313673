"""Text that pdflatex prints as typed, whatever characters it holds."""

import re
import unicodedata

from symeig.notation.as_latex import as_latex
from symeig.notation.glyphs import ACCENTS, VULGAR_FRACTIONS
from symeig.notation.parse import parse

RAGGED_BREAK = r"\raggedbreak{}"  # a place where the line may end short
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\textasciigrave{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}"}
)
# What LaTeX's own UTF-8 support sets in the T1 encoding.
_NATIVE = re.compile(
    "[\x00-\x7f\xa0-\xb1\xb6-\xb8\xbb-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”„…€]"
)
_LONG_WORD = re.compile(r"(\S{24,})")
_FRACTIONS = {glyph: rf"\tfrac{{{top}}}{{{bottom}}}" for (top, bottom), glyph in VULGAR_FRACTIONS.items()}
_COMBINING = {mark: command for command, mark in reversed(ACCENTS.items())}


def _escaped(text: str) -> str:
    return re.sub(r"([-,])(?=\1)", r"\1{}", text.translate(_ESCAPES))  # no ligatures


def escaped(text: str) -> str:
    """The text for LaTeX. A word too long for hyphenation to be trusted may break anywhere."""
    parts = _LONG_WORD.split(unicodedata.normalize("NFC", text))  # every other one is a long word
    return "".join(RAGGED_BREAK.join(map(_escaped, part)) if k % 2 else _escaped(part) for k, part in enumerate(parts))


def stand_ins(source: str) -> dict[str, str]:
    """LaTeX for each character of the source that pdflatex does not know: mathematics, or else its code point."""
    return {character: _stand_in(character) for character in sorted(set(source)) if not _NATIVE.match(character)}


def _stand_in(character: str) -> str:
    if character in _COMBINING:
        return rf"\ensuremath{{\llap{{${_COMBINING[character]}{{\phantom{{x}}}}$}}}}"
    for spelling in (character, unicodedata.normalize("NFKC", character)):
        if (mathematics := _FRACTIONS.get(spelling) or as_latex(parse(spelling))).isascii():
            return rf"\ensuremath{{{mathematics}}}"
    return rf"\mbox{{\normalfont\tiny[U+{ord(character):04X}]}}{RAGGED_BREAK}"
