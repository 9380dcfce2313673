"""Sequences that are written like powers or like calls, as xᵏ⁺¹ and x(k + 1) are. Both become x⁽ᵏ⁺¹⁾."""

import re
from collections.abc import Collection, Iterator, Sequence

from symeig.read.notation.brackets import named_spans
from symeig.read.notation.tokens import PLAIN, Token, is_bold, is_capital

_ZEROTH = Token("SCRIPT", "^", (Token("NUMBER", "0"),))
_POSITION = re.compile(r"\d+|[i-nt]([+-](\d+|[i-nt])){0,2}")
_OF_TIME = (r"\dot{", r"\ddot{", r"\int", r"\partial")  # beside these, x(t − 1) has a delay


def _is_step(script: Token) -> bool:
    return script.text == "^" and bool(re.fullmatch(r"[kntj]([+-]1)?", "".join(part.text for part in script.inner)))


def _is_updated(tokens: Sequence[Token], name: str) -> bool:
    """Whether a formula is like xᵏ⁺¹ = xᵏ − g, and has no bare x as one about powers would."""
    is_next = len(tokens) > 3 and tokens[0].text == name and len(tokens[1].inner) == 3 and tokens[2].text == "="
    has_bare = any(tokens[start].text == name and end == start + 1 for start, end in named_spans(tokens))
    return is_next and not has_bare and any(token.kind == "SIGN" for token in tokens)


def _iterates(formulas: Sequence[Sequence[Token]]) -> set[str]:
    """The small letters that are written as xᵏ and xᵏ⁺¹, and somewhere as only a vector can be."""
    counts: dict[str, set[int]] = {}
    vectors = set()
    for tokens in formulas:
        for start, end in named_spans(tokens):
            name, scripts = tokens[start].text, tokens[start + 1 : end]
            if scripts and tokens[start].kind == "NAME" and _is_step(scripts[0]) and not is_capital(name):
                counts.setdefault(name, set()).add(len(scripts[0].inner))
                before = [token.text for token in tokens[max(start - 3, 0) : start]]
                is_argument = before[:1] == [r"\nabla"] and before[-1] == "("
                is_normed = before[-1:] == [r"\|"] and name in "uvwxyz"
                is_stepped = name in "uvwxyz" and (
                    any(token.text.startswith(r"\Delta") for token in tokens) or _is_updated(tokens, name)
                )
                vectors |= {name} if is_bold(name) or is_argument or is_normed or is_stepped else set()
    found = {name for name in vectors if len(counts[name]) > 1}
    return found.union(*(_directions(tokens, found) for tokens in (formulas if found else ())))


def _directions(tokens: Sequence[Token], iterates: Collection[str]) -> set[str]:
    """The g of xᵏ⁺¹ = xᵏ − tgᵏ. In a bound, rᵏ is more likely a power."""
    factors = [(tokens[start].text, tokens[start + 1 : end]) for start, end in named_spans(tokens)]
    stepped = {name for name, scripts in factors if scripts and _is_step(scripts[0])}
    if stepped.isdisjoint(iterates) or any(token.kind == "REL" and token.text != "=" for token in tokens):
        return set()
    return stepped.intersection("dgprsuvwyz") - {name for name, scripts in factors if not scripts}


def _calls(tokens: Sequence[Token]) -> Iterator[tuple[int, int, int, str]]:
    """For each name before a bracket with a position in it: where it, the bracket and their end are, and that."""
    for start, end in named_spans(tokens):
        if tokens[start].kind == "NAME" and end + 2 < len(tokens) and tokens[end].text in ("(", "["):
            last = next((k for k in range(end + 2, min(end + 7, len(tokens))) if tokens[k].kind == "CLOSE"), end)
            position = "".join(token.text for token in tokens[end + 1 : last])
            if _POSITION.fullmatch(position) and all(token.text == "_" for token in tokens[start + 1 : end]):
                yield start, end, last + 1, position


def _called(formulas: Sequence[Sequence[Token]]) -> set[str]:
    """The names that are written at k, where some equation ties one of them at k to its next or its last value."""
    at: dict[str, set[str]] = {}
    counters = set[str]()
    for tokens in formulas:
        calls = [(tokens[start].text, position) for start, _, _, position in _calls(tokens)]
        for name, position in calls:
            at.setdefault(position, set()).add(name)
            is_tied = position[1:] in ("+1", "-1") and (name, position[0]) in calls and name != r"\Gamma"
            counters |= {position[0]} if is_tied and position[0] in "knt" else set()
    if "t" in counters and any(token.text.startswith(_OF_TIME) for tokens in formulas for token in tokens):
        counters.remove("t")
    return set[str]().union(*(at[letter] for letter in counters)) - {r"\Gamma", "O", r"\delta"}


class Sequences:
    """`declared` are the names that directives have given a meaning, which stay as they are written."""

    def __init__(self, formulas: Sequence[Sequence[Token]], declared: Collection[str]) -> None:
        self._raised, self._called = (found(formulas).difference(declared) for found in (_iterates, _called))

    def __call__(self, tokens: Sequence[Token]) -> list[Token]:
        found = list(tokens)
        for start, end in named_spans(found) if self._raised else ():
            first = found[start + 1] if end > start + 1 and found[start].text in self._raised else None
            if first and (_is_step(first) or first == _ZEROTH):
                found[start + 1] = first._replace(inner=(PLAIN["("], *first.inner, PLAIN[")"]))
        for start, opening, end, _ in reversed(list(_calls(found))) if self._called else ():
            if found[start].text in self._called:
                found[opening:end] = [Token("SCRIPT", "^", tuple(found[opening:end]))]
        return found
