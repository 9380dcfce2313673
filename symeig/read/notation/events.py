"""Probabilities and indicators of events, such as P(y = 1 | x), as unknown functions of the symbols in them.

The event is the subscript of the function, so that no two events share one.
"""

from collections.abc import Collection, Sequence

from symeig.read.notation.brackets import paired
from symeig.read.notation.names import Name, is_tag
from symeig.read.notation.tokens import PLAIN, Run, Token, spelled

_EVENT = "EVENT"  # the kind of token that such a subscript is
_ALWAYS = ("Pr", "Prob", r"\mathbb{P}")
_INDICATORS = (r"\mathbf{1}", r"\mathbb{I}", "I")
_SET_SIGNS = (r"\cap", r"\cup")
_LONGEST = 60  # tokens


def is_event(name: Name) -> bool:
    return any(token.kind == _EVENT for token in name.below)


def _inside(tokens: Sequence[Token], start: int) -> Run:
    if [token.text for token in tokens[start + 1 : start + 2]] not in (["("], ["["], [r"\{"]):
        return ()
    return paired(tokens[start + 1 : start + _LONGEST])[0][1:-1]


def _shows_event(inside: Run, *, by_bar: bool) -> bool:
    outer = [run[0] for run in paired(inside) if len(run) == 1]
    return any(token.kind == "REL" or token.text in _SET_SIGNS or (by_bar and token.text == "|") for token in outer)


def writes_probabilities(formulas: Sequence[Sequence[Token]]) -> bool:
    """Whether a plain P is a probability somewhere, and never anything but a function."""
    insides = [_inside(tokens, k) for tokens in formulas for k, token in enumerate(tokens) if token.text == "P"]
    return all(insides) and any(_shows_event(inside, by_bar=True) for inside in insides)


def _as_call(head: Token, inside: Run) -> list[Token] | None:
    label: list[Token] = []
    arguments: list[list[Token]] = []
    is_named = False  # the last token is a symbol, or a script of its name
    for token, following in zip(inside, (*inside[1:], PLAIN[","]), strict=True):
        if token.kind == "SCRIPT" and is_named and (token.text == "_" or is_tag(token.inner)):
            arguments[-1].append(token)
            is_index = [part.text in "ijknt" for part in token.inner if part.text not in "()"] == [True]
            label += [] if is_index else [token]
            continue
        hides_a_symbol = any(part.kind == "NAME" and part.text != "T" for part in token.inner)
        if hides_a_symbol or token.kind in ("TEXT", "UNKNOWN") or token.text == r"\dots":
            return None
        if is_named := token.kind == "NAME" and following.text != "(":
            arguments.append([token])
        label.append(token)
    listed = [token for argument in dict.fromkeys(map(tuple, arguments)) for token in (PLAIN[","], *argument)][1:]
    script = Token("SCRIPT", "_", (Token(_EVENT, spelled(label).strip()),))
    return [head, script, PLAIN["("], *listed, PLAIN[")"]] if listed else None


def with_events(tokens: list[Token], declared: Collection[str], *, has_plain: bool) -> list[Token]:
    """With `has_plain`, a plain P of anything is a probability."""
    found = list(tokens)
    for start in reversed(range(len(found) - 2)):
        head = found[start]
        if (
            head.text in (*_ALWAYS, *_INDICATORS, "P", "p")
            and head.text not in declared
            and (inside := _inside(found, start))
        ):
            is_sure = head.text in _ALWAYS or (head.text == "P" and has_plain)
            if is_sure or _shows_event(inside, by_bar=head.text == "P"):
                name = Token(
                    "NAME", r"\mathbb{I}" if head.text in _INDICATORS else "P" if head.text in _ALWAYS else head.text
                )
                if call := _as_call(name, inside):
                    found[start : start + len(inside) + 3] = call
    return found
