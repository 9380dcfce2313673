"""Typing habits that would mislead the grammar: <x, y>, signs repeated at a line break, and lines drawn in matrices."""

import re
from collections.abc import Sequence
from itertools import pairwise

from symeig.read.notation.tokens import BLANK, ENDS_OPERAND, MINUS, OPTIMA, PLAIN, Token, is_bold, is_capital, letter_of

_DOTS, _ROW, _AMP = PLAIN[r"\dots"], PLAIN["\\\\"], PLAIN["&"]
_STARTS_OPERAND = ("NAME", "MACRO", "NUMBER", "WORD", "OPEN", "FRAC", "SQRT", "BAR", "ACCENT", "BEGIN")
_LAYOUT = ("ROW", "AMP", "GAP")
_CASES = (r"\begin{cases", r"\begin{dcases")
_CONNECTIVES = {r"\wedge": "and", r"\vee": "or"}
_CONDITIONAL = ("if", "for", "when")


def _angled(tokens: list[Token]) -> None:
    """< and > round a comma are brackets, unless both have their operands, as in a < b, c > d."""
    opening, has_comma = None, False
    for place, token in enumerate(tokens):
        if token.text == ">" and opening is not None and has_comma:
            has_left = opening > 0 and tokens[opening - 1].kind in (*ENDS_OPERAND, "BAR", "AMP")
            has_right = any(after.kind in _STARTS_OPERAND or after == MINUS for after in tokens[place + 1 : place + 2])
            if not (has_left and has_right):
                tokens[opening], tokens[place] = PLAIN[r"\langle"], PLAIN[r"\rangle"]
        if token.kind in ("REL", "TEXT", "ARROW", *_LAYOUT):
            opening, has_comma = place if token.text == "<" else None, False
        has_comma |= token.text == ","


def _unrepeated(tokens: Sequence[Token]) -> list[Token]:
    """A row may end in the sign or the dots with which the next one starts."""
    found: list[Token] = []
    last, breaks, depth = -1, False, 0
    for token in tokens:
        depth += (token.kind == "BEGIN") - (token.kind == "END")
        if token.kind in _LAYOUT:
            breaks |= token.kind == "ROW"
        else:
            if breaks and not depth and last >= 0 and found[last].text == token.text:
                if token == _DOTS:
                    del found[last]
                    continue
                if token.kind in ("REL", "SIGN"):
                    del found[last]
            last, breaks = len(found), False
        found.append(token)
    return found


def _parted(tokens: Sequence[Token], mark: Token) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token == mark:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _as_name(cell: Token) -> Token:
    """Words that fill a cell name its entry."""
    is_words = cell.kind in ("TEXT", "LABEL") and re.fullmatch("[A-Za-z][A-Za-z ]+", cell.text)
    return Token("WORD", cell.text.replace(" ", "")) if is_words else cell


def _case(row: Sequence[Token]) -> list[Token]:
    """A row of `cases` as a value and a list of conditions in brackets. "Otherwise" is an empty cell."""
    value, *rest = _parted(row, _AMP)
    condition = [token for cell in rest for token in cell if token.kind != "GAP" and token.text not in _CONDITIONAL]
    for part in (value, condition):
        while part and part[-1].kind in ("COMMA", "GAP"):
            part.pop()
    if [token.text.strip(" .,") for token in condition] in (["otherwise"], ["else"]):
        return [*value, _AMP, BLANK]
    listed = (PLAIN[","] if token.text == "and" else token for token in condition)
    return [*value, _AMP, PLAIN["("], *listed, PLAIN[")"]]


def _cases(tokens: list[Token]) -> None:
    """Those that are the value after a relation sign, and no system of equations."""
    for start in reversed(range(1, len(tokens))):
        if tokens[start].text.startswith(_CASES) and tokens[start - 1].kind in ("REL", "AMP"):
            end = next((k for k in range(start, len(tokens)) if tokens[k].kind == "END"), start)
            rows = [row for row in _parted(tokens[start + 1 : end], _ROW) if row]
            if rows and all(_AMP in row and all(t.kind != "REL" for t in row[: row.index(_AMP)]) for row in rows):
                is_system = any(after.kind == "REL" for row in rows for after in row[row.index(_AMP) + 1 :][:1])
                if not is_system and "cases" in tokens[end].text:
                    tokens[start + 1 : end] = [token for row in rows for token in (_ROW, *_case(row))][1:]


def _connectives(tokens: list[Token]) -> None:
    """∧ and ∨ join relations, if each has its own. In α ∧ β = β ∧ α they are products."""
    places = [place for place, token in enumerate(tokens) if token.text in _CONNECTIVES]
    ends = (-1, *places, len(tokens))
    if all(any(t.kind == "REL" or t == _DOTS for t in tokens[start + 1 : end]) for start, end in pairwise(ends)):
        for place in places:
            tokens[place] = Token("TEXT", _CONNECTIVES[tokens[place].text])


def _optima(tokens: list[Token]) -> None:
    """arg min is one word."""
    for place in reversed(range(len(tokens) - 1)):
        if tokens[place].text == "arg" and (word := "arg" + tokens[place + 1].text) in OPTIMA:
            tokens[place : place + 2] = [Token("WORD", word)]


def _flattened(base: Token, token: Token) -> Token:
    """The subscript of σ_{Xᵢ} as X, i, so that its index shows. That of x_{iₖ} is one index."""
    is_of_name = base.kind == "NAME" and letter_of(base.text) not in "EID01"  # which take a variable or a size
    if is_of_name and token.text == "_" and [part.text for part in token.inner[1:]] == ["_"]:
        name, script = token.inner
        if name.kind == "NAME" and (is_capital(name.text) or is_bold(name.text) or name.text in "uvwxyz"):
            return token._replace(inner=(name, PLAIN[","], *script.inner))
    return token


def _bare_table(inside: Sequence[Token]) -> list[Token]:
    """A table without the lines that show its cells to be columns or rows, and with its empty cells marked."""
    inside = [MINUS if token.kind == "TEXT" and not token.text.strip("-—") else token for token in inside]
    rows = [_parted(row, _AMP) for row in _parted(inside, _ROW) if row]
    for row in rows:
        row[:] = [[_as_name(cell[0])] if len(cell) == 1 else cell for cell in row]
        if len(row) > 2 and row[0] == row[-1] == [MINUS]:
            row[:] = row[1:-1]
        elif len(row) == 1 and len(row[0]) > 2 and row[0][0] == row[0][-1] == MINUS:
            row[0] = row[0][1:-1]
        elif len(row) == 3 and row[1] == [_DOTS] and not row[0] and not row[2] and len(rows[0]) == 1:
            row[:] = row[1:-1]
    kept = [row for row in rows if {token.text for cell in row for token in cell} - {_DOTS.text} != {"|"}]
    found = [token for row in kept for k, cell in enumerate(row) for token in (_AMP if k else _ROW, *(cell or [BLANK]))]
    return found[1:]


def _tables(tokens: Sequence[Token]) -> list[Token]:
    found: list[Token] = []
    start = None  # of a table with no other and no relation in it
    for token in tokens:
        if token.kind == "END" and start is not None:
            found[start:] = _bare_table(found[start:])
        found.append(token)
        if token.kind in ("BEGIN", "END", "REL"):
            start = len(found) if token.kind == "BEGIN" else None
    return found


def tidied(tokens: Sequence[Token]) -> list[Token]:
    found = _unrepeated(tokens)
    found[1:] = map(_flattened, found, found[1:])
    _connectives(found)
    _angled(found)
    _cases(found)
    _optima(found)
    return _tables(found)
