"""Signs to which the text gives a sense of its own, as in "let ‖·‖ be the maximum norm"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from symeig.read.notation.names import is_transposition
from symeig.read.notation.tokens import COUNT, Token, is_capital, spelled
from symeig.read.prose.sentences import FORMULA, Sentence
from symeig.read.prose.vocabulary import find_all

Signs = tuple[str, ...]  # a relation that has them all uses the sense of the first

_LONGEST = 5  # tokens of a formula that only shows a sign, as ⟨x, y⟩ does
_CLAUSE = 9  # words
_ENDS = (",", ";", "and", "where", "which", "then", "if", "so")
_POWERS = {"2": "^2", "-1": "^-1", "1/2": "^1/2", "-1/2": "^1/2", r"\frac12": "^1/2", r"-\frac12": "^1/2"}
_MARKS_PER_PAIR = {r"\|": 2, r"\rangle": 1}
_PLAIN_T, _T = "^plain", Token("NAME", "T")  # unlike ⊤, it may be an exponent
_OF_ONE_NAME = ("^-1", "^1/2", "^2", "^T", _PLAIN_T, "|")  # "A′ is the perturbed matrix" says nothing of B′
_COUNTS = re.compile(r"(?P<power>T (th )?power|power (of )?T|exponent T)|T (\w+ )?(steps|times|transitions|periods)")


def _script(token: Token) -> str:
    if is_transposition(token.inner):
        return "^T"
    return _POWERS.get("".join(part.text for part in token.inner if part.kind not in ("LBRACE", "RBRACE")), "")


def signs_in(tokens: Sequence[Token]) -> set[str]:
    """The signs of a formula. A script or a bar is also there with its name, and a bracket only if it has no label."""
    found, unlabelled, name = set[str](), Counter[str](), ""
    for place, token in enumerate(tokens):
        if token.kind == "SCRIPT":
            found |= {mark, mark + name} if token.text == "^" and (mark := _script(token)) else set()
            found |= {_PLAIN_T + name} if token.text == "^" and token.inner == (_T,) else set()
            continue
        name = token.text
        if token.kind == "NAME":
            found |= {"|" + name for following in tokens[place + 1 : place + 2] if following.text == "|"}
        elif token.text in _MARKS_PER_PAIR:
            scripts = takewhile(lambda each: each.kind == "SCRIPT", tokens[place + 1 : place + 3])
            unlabelled[token.text] += 1 - _MARKS_PER_PAIR[token.text] * any(each.text == "_" for each in scripts)
        else:
            found.add(token.text)
    return found | {bracket for bracket, count in unlabelled.items() if count > 0}


def _is_euclidean(sentence: Sentence, at: int) -> bool:
    """Whether the formula in "the ℓ₂ norm" names the usual one."""
    return sentence.words[at] == FORMULA and spelled(sentence.displays[at].tokens).rstrip("}")[-1:] in "2F"


def _raised_to_a_count(sentence: Sentence) -> Iterator[str]:
    """The names whose T is an exponent, or may be one beside words such as "after T steps" and "the T-th power"."""
    letters = {at: "T" for at, display in sentence.displays.items() if display.tokens == [_T]}
    counting = letters and _COUNTS.search(" ".join(letters.get(at, word) for at, word in enumerate(sentence.words)))
    for display in sentence.displays.values():
        for base, script in pairwise(display.tokens):
            if script.inner == (COUNT,):
                yield base.text
            elif counting and script.text == "^" and script.inner == (_T,):
                is_gram = (script, base) in pairwise(display.tokens)
                yield from [base.text] if counting["power"] or (is_capital(base.text) and not is_gram) else []


def own_signs(sentence: Sentence) -> Iterator[Signs]:
    yield from ((_PLAIN_T + name,) for name in _raised_to_a_count(sentence))
    for at, display in sentence.displays.items():
        tokens = display.tokens
        if len(tokens) > _LONGEST or any(token.kind in ("REL", "SIGN") or token.text == "_" for token in tokens):
            continue
        if at and sentence.words[at - 1] == "of":  # "the eigenvalues of A⁻¹ are reciprocals"
            continue
        clause = list(takewhile(lambda word: word not in _ENDS, sentence.words[at + 1 : at + 1 + _CLAUSE]))
        names = [token.text for token in tokens if token.kind == "NAME"]
        for heading, start, _ in find_all("senses", clause):
            for sign, *others in (each.split() for each in heading.split(" or ")):
                sign += names[0] if sign in _OF_ONE_NAME and len(names) == 1 else ""
                is_shown = sign in signs_in(tokens) and sign not in _OF_ONE_NAME
                if is_shown and not _is_euclidean(sentence, at + 1 + start):
                    yield sign, *others


def shown(sign: str) -> str:
    """A sign for a message."""
    if mark := next((mark for mark in _OF_ONE_NAME if sign.startswith(mark)), None):
        name = "the bracket" if sign.endswith((")", "]")) else f"`{sign.removeprefix(mark)}`"
        return f"the {'bars round' if mark == '|' else 'superscript of'} {name}"
    return {r"\|": "the norm", r"\rangle": "the angle brackets"}.get(sign, f"`{sign}`")
