"""Pairing brackets and bars, which settles what stands at the top level of a formula."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.notation.tokens import ENDS_OPERAND, PRIME, SPACE, Run, Token

_OPENING = ("OPEN", "LBRACE", "BEGIN")
_CLOSING = {"CLOSE": "OPEN", "RBRACE": "LBRACE", "END": "BEGIN"}
_LAYOUT = ("AMP", "ROW", "GAP")
_BARS = ("|", r"\|")
_INERT = frozenset({"NAME", "NUMBER", "SCRIPT", "SIGN", "REL"})


class _Pairing:
    def __init__(self) -> None:
        self.done: list[Token] = []
        self.open: list[int] = []
        self.last_row = -1

    @property
    def top(self) -> Token:
        return self.done[self.open[-1]] if self.open else Token("", "")

    def give_up(self) -> None:
        """The innermost opening has no partner. A lone bar means `given` or `evaluated at`."""
        token = self.done[place := self.open.pop()]
        if token.kind != "VOID":
            self.done[place] = Token("OP" if token.kind == "BAR" else "STRAY", token.text)

    def close(self, token: Token) -> None:
        if self.top.kind == "VOID" and token.text == "|":
            self.done[self.open.pop()] = Token("OPEN", "(")
            self.done += [Token("CLOSE", ")"), Token("OP", "|")]
            return
        while self.top.kind == "VOID" or (self.top.kind == "BAR" and self.top.text != token.text):
            self.give_up()
        while self.top.kind == "OPEN" and token.kind != "CLOSE":
            self.give_up()
        if self.top.kind == "BAR":
            self.done[self.open[-1]] = Token("OPEN", token.text)
        if self.top.kind == _CLOSING[token.kind] and (token.text in _BARS) == (self.top.text in _BARS):
            self.open.pop()
            self.done.append(token)
        else:
            self.done.append(Token("OP" if token.text == "|" else "STRAY", token.text))

    def add(self, token: Token) -> None:
        follows_operand = bool(self.done) and (self.done[-1].kind in ENDS_OPERAND or self.done[-1] in (SPACE, PRIME))
        if token.kind in _CLOSING or (token.kind == "BAR" and follows_operand and self.top.text == token.text):
            self.close(Token("CLOSE", token.text) if token.kind == "BAR" else token)
            return
        if token.kind == "REL":  # a bracket left open in an earlier row does not hide this one
            while self.top.kind == "BAR" or (self.top.kind in ("OPEN", "VOID") and self.open[-1] < self.last_row):
                self.give_up()
        elif token.kind == "ROW":
            self.last_row = len(self.done)
        elif token.kind in (*_OPENING, "BAR", "VOID"):
            self.open.append(len(self.done))
            if len(self.open) > MAX_NESTING:
                raise Unread(f"the brackets are nested more than {MAX_NESTING} deep")
        self.done.append(token)


def paired(tokens: Sequence[Token]) -> list[Run]:
    """The tokens in runs: each bracket with all that it holds, and every other token by itself."""
    return list(_paired(tuple(tokens)))


@lru_cache(maxsize=1024)
def _paired(tokens: Run) -> list[Run]:
    if all(token.kind in _INERT for token in tokens):
        return [(token,) for token in tokens]
    pairing = _Pairing()
    for token in tokens:
        pairing.add(token)
    while pairing.open:
        pairing.give_up()
    runs: list[Run] = []
    run: list[Token] = []
    inside: list[str] = []
    for token in pairing.done:
        is_layout = token.kind in _LAYOUT and inside and (inside[-1] != "BEGIN" or token.kind == "GAP")
        if token.kind == "VOID" or is_layout:
            continue
        run.append(token)
        if token.kind in _OPENING:
            inside.append(token.kind)
        elif token.kind in _CLOSING:
            inside.pop()
        if not inside:
            runs.append(tuple(run))
            run = []
    return runs


def flat(runs: Sequence[Run]) -> Run:
    return tuple(token for run in runs for token in run)


def split(tokens: Sequence[Token], *marks: str) -> list[Run]:
    """The parts between these marks, where they stand outside brackets."""
    parts: list[list[Token]] = [[]]
    for run in paired(tokens):
        if len(run) == 1 and run[0].text in marks:
            parts.append([])
        else:
            parts[-1] += run
    return [tuple(part) for part in parts]


def named_spans(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Where each name or closing bracket stands, and where its scripts end."""
    for start, token in enumerate(tokens):
        if token.kind in ("NAME", "MACRO", "CLOSE", "END"):
            end = start + 1
            while end < len(tokens) and tokens[end].kind == "SCRIPT":
                end += 1
            yield start, end
