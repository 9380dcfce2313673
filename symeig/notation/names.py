"""How a name looks when its author gave it no look."""

import re
from functools import lru_cache

from symeig.notation.glyphs import COMMAND_FOR, GREEK
from symeig.notation.tree import Command, Fence, Row, Text, joined, scripted

SPELLINGS = {"lam": "lambda", "lamda": "lambda", "Lam": "Lambda", "Lamda": "Lambda", "eps": "varepsilon"}
_ACCENTS = ("hat", "bar", "tilde", "dot", "ddot", "vec", "check")
_MARKS = {"star": "*", "prime": r"\prime", "dagger": r"\dagger"}
_NAME = re.compile(r"([^\W\d_]+)(\d*)((?:_[^\W_]+)*)(\*?)('*)")


def _word(word: str) -> Row:
    command = COMMAND_FOR.get(word, "\\" + SPELLINGS.get(word, word))
    if command in GREEK:
        return (command,)
    if not word.isascii():
        return (Text(word),)
    return (word,) if len(word) == 1 or word.isdigit() else (Text(word, r"\mathrm"),)


@lru_cache(maxsize=4096)
def name_row(name: str) -> Row:
    """`lambda` is λ, `x_0` and `x0` are x₀, `w_star` is w*, `w_hat` is ŵ, and a longer word is upright."""
    if part := re.fullmatch(r"(Re|Im)\((.+)\)", name):
        return Text(part[1], r"\operatorname"), Fence("(", name_row(part[2]), ")")
    if not (match := _NAME.fullmatch(name.strip("_"))):
        return (Text(name),)
    stem, digits, suffixes, star, primes = match.groups()
    base, subscripts, marks = _word(stem), [_word(digits)] if digits else [], list(star)
    for suffix in suffixes.split("_")[1:]:
        if suffix in _ACCENTS:
            base = (Command("\\" + suffix, (base,)),)
        elif suffix in _MARKS:
            marks.append(_MARKS[suffix])
        else:
            subscripts.append(_word(suffix))
    return scripted(base, joined(subscripts, ","), (*marks, *[r"\prime"] * len(primes)))
