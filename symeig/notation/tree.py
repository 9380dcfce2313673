"""Mathematics as it stands on the page. Terms and users' LaTeX both become rows of these nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from symeig.notation.glyphs import BIG_OPERATORS, BINARY, CLOSING, FUNCTIONS, OPENING, RELATIONS, SPACES


class Command(NamedTuple):
    name: str  # such as \frac or \hat
    args: tuple[Row, ...]


class Text(NamedTuple):
    text: str  # not yet escaped
    font: str = r"\text"


class Script(NamedTuple):
    base: Row
    sub: Row = ()
    sup: Row = ()


class Fence(NamedTuple):
    left: str
    body: Row
    right: str


class Grid(NamedTuple):
    environment: str
    rows: tuple[tuple[Row, ...], ...]


Node: TypeAlias = str | Command | Text | Script | Fence | Grid  # a str is a number or one token of LaTeX
Row: TypeAlias = tuple[Node, ...]

FRACTIONS = (r"\frac", r"\tfrac", r"\dfrac")


def bracketed(row: Row) -> Row:
    return (Fence("(", row, ")"),)


def joined(rows: Iterable[Row], *separator: Node) -> Row:
    return tuple(node for row in rows for node in (*separator, *row))[len(separator) :]


def nucleus(node: Node) -> Node:
    """The node without its scripts."""
    return node.base[0] if isinstance(node, Script) and len(node.base) == 1 else node


def token(node: Node) -> str:
    """The token that a node is, scripts aside, or the empty string."""
    return core if isinstance(core := nucleus(node), str) else ""


def scripted(base: Row, sub: Row = (), sup: Row = ()) -> Row:
    """The base with these scripts. It is bracketed if it has a script in the same place already."""
    if not (sub or sup):
        return base
    if len(base) == 1 and isinstance(old := base[0], Script):
        if (old.sub and sub) or (old.sup and sup):
            return (Script(bracketed(base), sub, sup),)
        return (Script(old.base, old.sub or sub, old.sup or sup),)
    return (Script(base, sub, sup),)


def is_tall(row: Row) -> bool:
    """Whether ordinary brackets would be too short for the row."""
    for node in row:
        match node:
            case Grid() | Command(r"\frac" | r"\dfrac" | r"\binom"):
                return True
            case Command(_, (inner, *_)) | Script(inner) | Fence(_, inner) if is_tall(inner):
                return True
            case str() if node in BIG_OPERATORS:
                return True
    return False


def outer_tokens(row: Row) -> Iterator[str]:
    """The tokens of a row that stand outside all its brackets."""
    depth = 0
    for mark in map(token, row):
        depth += (mark in OPENING) - (mark in CLOSING)
        if depth == 0:
            yield mark


def is_compound(row: Row) -> bool:
    """Whether the row needs brackets to stand as a factor."""
    return any(mark in BINARY or mark in RELATIONS or mark in BIG_OPERATORS for mark in outer_tokens(row))


def separates(node: Node) -> bool:
    """Whether a node stands between operands, so that its neighbours are not multiplied with it."""
    mark = token(node)
    is_words = isinstance(node, Text) and node.text != node.text.strip()
    return is_words or mark in BINARY or mark in RELATIONS or mark in SPACES or mark in (",", ";")


DIFFERENTIAL = Text("d", r"\mathrm")


def _is_function(node: Node) -> bool:
    is_extreme = isinstance(node, Script) and node.sub in ((r"\max",), (r"\min",))
    return is_extreme or isinstance(node, Text) or (isinstance(node, str) and node in FUNCTIONS)


def slashed(row: Row) -> Row:
    """The row with its fractions set on one line."""
    result: list[Node] = []
    for place, node in enumerate(row):
        if not (isinstance(node, Command) and node.name in FRACTIONS):
            result.append(node)
            continue
        top, bottom = map(slashed, node.args)
        is_derivative = bottom[:1] in ((r"\partial",), (DIFFERENTIAL,))
        is_call = len(bottom) == 2 and isinstance(bottom[1], Fence) and _is_function(bottom[0])
        top = bracketed(top) if is_compound(top) or "/" in top else top
        quotient = (*top, "/", *(bottom if len(bottom) == 1 or is_derivative or is_call else bracketed(bottom)))
        neighbours = (*row[max(place - 1, 0) : place], *row[place + 1 : place + 2])
        if is_derivative and len(top) == 1:
            result += (*quotient, r"\,")
        else:
            result += quotient if all(map(separates, neighbours)) else bracketed(quotient)
    return tuple(result)
