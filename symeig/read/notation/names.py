"""Names: a letter or word with the scripts that belong to it, and families of them."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from symeig.read.notation.brackets import paired, split
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import (
    COUNT,
    MINUS,
    PRIME,
    STAR,
    TOP,
    Run,
    Token,
    is_bold,
    is_capital,
    letter_of,
    spelled,
)

_HOLE, _COMMA = Token("OP", "#"), Token("COMMA", ",")
_LONGEST_TAG = 24  # tokens
_MARKS = (STAR, PRIME, MINUS, Token("SIGN", "+"), Token("OP", r"\dagger"))
_WORDS_FOR = {"*": "star", r"\prime": "prime", "-": "minus", "+": "plus"}
_SHORT_WORDS = ("in", "min", "lin", "fin", "ini", "hi", "obj", "adj", "inv", "pri", "sig", "mid", "fit", "sim", "lik")


class Name(NamedTuple):
    base: str
    below: Run = ()
    above: Run = ()

    @property
    def key(self) -> tuple[str, ...]:
        """The same for all spellings, such as x_{ls} and x_{\\text{ls}}."""
        return self.base, _script_key(self.below) if self.below else "", _script_key(self.above) if self.above else ""

    @property
    def look(self) -> str:
        scripts = [Token("SCRIPT", mark, inner) for mark, inner in (("_", self.below), ("^", self.above)) if inner]
        return spelled([Token("WORD" if self.base.isalnum() and len(self.base) > 1 else "NAME", self.base), *scripts])

    @property
    def shown(self) -> str:
        """The look, with letters for the indices of a family."""
        letters = iter("ijkl" * 2)
        return re.sub("#", lambda _: next(letters), self.look)

    @property
    def plain(self) -> str:
        """The name in the letters of an identifier, such as `w_hat` or `x_k+1`."""
        accents = [part.strip("\\") for part in self.base.split("{")[:-1] if "math" not in part and "bold" not in part]
        scripts = [_WORDS_FOR.get(script, script) for script in self.key[1:] if script and script.strip("#(),")]
        return "_".join([letter_of(self.base), *accents, *scripts]).replace("\\", "").replace(" ", "")


@lru_cache(maxsize=4096)
def _script_key(script: Run) -> str:
    return "".join(map(token_key, script))


def token_key(token: Token) -> str:
    return token.text + "".join(map(token_key, token.inner))


def is_transposition(script: Run) -> bool:
    if len(script) != 1 or script[0] == COUNT:
        return False
    return script[0] == TOP or (letter_of(script[0].text) == "T" and script[0].kind == "NAME")


def _peeled(script: Run) -> list[Run]:
    """A superscript in the parts of which it may be made, as in ^{(t)T}, ^{*2} and ^{-T}."""
    runs = paired(script) if len(script) <= _LONGEST_TAG else [script]
    is_product = any(
        run[0].text in ("/", "(") or (run[0].kind == "NAME" and not is_capital(run[0].text)) for run in runs[1:]
    )
    if len(runs) > 1 and ((runs[0][0].text == "(" and not is_product) or runs[0][0] in (STAR, PRIME)):
        return [runs[0], *_peeled(script[len(runs[0]) :])]
    if len(runs) > 1 and is_transposition(runs[-1]):
        return [script[:-1], runs[-1]]
    return [script]


def is_tag(script: Run) -> bool:
    """Whether a superscript can only be part of a name."""
    is_enclosed = script[0].text in ("(", "[") and len(paired(script)) == 1
    is_word = all(token.kind in ("NAME", "WORD") for token in script) and (len(script) > 2 or script[0].kind == "WORD")
    return is_enclosed or is_word or (len(script) == 1 and script[0] in _MARKS and script[0] != PRIME)


@lru_cache(maxsize=8192)
def readings(node: Node) -> tuple[tuple[Name, Run], ...]:
    """Each name that the factor may start with, longest first, with the scripts left to act on it."""
    below = next((script for script in node.scripts if script.text == "_"), None)
    others = list(node.scripts)
    if below:
        others.remove(below)
    found = []
    for lowered in (below.inner, ()) if below else ((),):
        front = (below,) if below and not lowered else ()
        for count in range(len(others), -1, -1):
            taken, rest = others[:count], tuple(others[count:])
            if any(script.text == "_" for script in taken):
                continue
            above = tuple(token for script in taken for token in script.inner)
            found.append((Name(node.text, lowered, above), (*front, *rest)))
            parts = _peeled(taken[-1].inner) if taken else []
            for kept in range(len(parts) - 1, 0, -1):
                length = len(above) - sum(map(len, parts[kept:]))
                left = (Token("SCRIPT", "^", part) for part in parts[kept:])
                found.append((Name(node.text, lowered, above[:length]), (*front, *left, *rest)))
    return tuple(found)


@lru_cache(maxsize=4096)
def undeclared_reading(node: Node) -> tuple[Name, Run]:
    """The name that a factor starts with if nothing is declared: its subscript, and superscripts that are tags."""
    for name, rest in readings(node):
        is_inverse = name.above == (MINUS,) and rest and is_transposition(rest[0].inner)
        if not name.above or (all(map(is_tag, _peeled(name.above))) and not is_inverse):
            return name, rest
    raise AssertionError("the last reading takes no superscript")


def _framed(script: Run) -> tuple[Run, Run, Run]:
    """The marks round the indices of a script, such as the brackets of (i) or the minus of −i, and those indices."""
    start = end = int(bool(script) and script[0].text in ("(", "[") and len(paired(script)) == 1)
    start += len(script) - 2 * end == 2 and script[start] == MINUS and script[start + 1].kind == "NAME"
    return script[:start], script[start : len(script) - end], script[len(script) - end :]


@lru_cache(maxsize=8192)
def slots(script: Run, count: int | None = None) -> tuple[Run, ...]:
    """The indices in a script: i,j and ij have two. Given a `count` of two, so has 12."""
    if not (script := _framed(script)[1]):
        return ()
    if len(parts := split(script, ",", ";", "|")) > 1:
        return tuple(parts)
    if count == 2 and len(script) == 1 and script[0].kind == "NUMBER" and len(script[0].text) == 2:
        return tuple((Token("NUMBER", digit),) for digit in script[0].text)
    are_single = all(token.kind in ("NAME", "NUMBER") or token.text in (":", r"\cdot", "*") for token in script)
    is_word = count != len(script) and "".join(token.text for token in script) in _SHORT_WORDS
    if are_single and len(script) <= 3 and count != 1 and not is_word:
        return tuple((token,) for token in script)
    return (script,)


@lru_cache(maxsize=4096)
def is_count(slot: Run) -> bool:
    """Whether a slot looks like a whole number made of indices, such as 2 or k+1."""
    letters = [token.kind == "NAME" for token in slot]
    has_word = any(one and other for one, other in pairwise(letters))
    kinds = all(token.kind in ("NAME", "NUMBER", "SIGN") and not is_bold(token.text) for token in slot)
    kinds &= not any(token.text.startswith(r"\mathcal") for token in slot)  # a set of indices
    return bool(slot) and kinds and not has_word and slot[-1].kind != "SIGN"


def letters_in(slot: Run) -> list[str]:
    return [token.text for token in slot if token.kind == "NAME"] if is_count(slot) else []


def index_letters(name: Name) -> list[str]:
    return [letter for script in name[1:] for slot in slots(script) for letter in letters_in(slot)]


def _with_holes(script: Run, parts: tuple[Run, ...], chosen: tuple[bool, ...]) -> Run:
    if not any(chosen):
        return script
    inside = sum(((_HOLE, _COMMA) if c else (*part, _COMMA) for part, c in zip(parts, chosen, strict=True)), ())
    before, _, after = _framed(script)
    return *before, *inside[:-1], *after


def pattern(name: Name, is_index: Callable[[str], bool], start: str = "") -> tuple[Name, list[Run]]:
    """The name with a hole for each slot that holds an index, or for a lone `start`, and those slots."""
    scripts, filling = [], []
    for script in name[1:]:
        parts = slots(script)
        is_start = parts == ((Token("NUMBER", start),),) and not (name.below and name.above)
        chosen = tuple(is_start or any(map(is_index, letters_in(part))) for part in parts)
        scripts.append(_with_holes(script, parts, chosen))
        filling += [part for part, is_hole in zip(parts, chosen, strict=True) if is_hole]
    return Name(name.base, *scripts), filling


def _script_patterns(script: Run) -> list[tuple[Run, list[Run]]]:
    found = []
    for parts in dict.fromkeys((slots(script), slots(script, 1), slots(script, 2))):
        for chosen in product(*((False, True) if is_count(part) else (False,) for part in parts[:4])):
            if len(parts) <= 4 and any(chosen):
                filling = [part for part, is_hole in zip(parts, chosen, strict=True) if is_hole]
                found.append((_with_holes(script, parts, chosen), filling))
    return [(script, []), *found]


@lru_cache(maxsize=8192)
def patterns(name: Name) -> tuple[tuple[tuple[str, ...], list[Run]], ...]:
    """The key of every family that a name may be a member of, with what fills the holes. Fewest holes first."""
    is_operation = is_transposition(name.above) or name.above[:1] == (MINUS,)
    pairs = product(_script_patterns(name.below), _script_patterns(name.above)[: 1 if is_operation else None])
    found = [(Name(name.base, low, high).key, first + second) for (low, first), (high, second) in pairs]
    return tuple(sorted(found, key=lambda pair: len(pair[1])))


def look_of(family: Name, numbers: list[int]) -> str:
    """The look of a family, with its holes numbered in turn. A hole whose number is 0 is left out."""
    waiting, scripts = iter(numbers), []
    for script in family[1:]:
        before, inside, after = _framed(script)
        parts = [(Token("OP", f"#{next(waiting)}"),) if p == (_HOLE,) else p for p in split(inside, ",")]
        kept = sum(((*part, _COMMA) for part in parts if part and part[0].text != "#0"), ())[:-1]
        scripts.append((*before, *kept, *after) if kept else ())
    return Name(family.base, *scripts).look
