"""How wide mathematics is, roughly, and where a long row may break. Widths are in ems and err on the wide side."""

from typing import NamedTuple

from symeig.notation.glyphs import BIG_OPERATORS, BINARY, FUNCTIONS, RELATIONS
from symeig.notation.tree import FRACTIONS, Command, Fence, Grid, Node, Row, Script, Text, is_tall, separates, token
from symeig.write.outline import Line, Math, Phrase
from symeig.write.phrases import plain

INDENT = 1.5
_SCRIPT_SCALE = 0.75
_TOKEN_WIDTHS = {r"\quad": 1.0, r"\qquad": 2.0, r"\implies": 2.8, r"\iff": 3.0, r"\dots": 1.4, r"\cdot": 0.75}
_TOKEN_WIDTHS |= {",": 0.45, r"\,": 0.17, r"\prime": 0.4, r"\top": 0.8, "m": 0.88, "w": 0.75, "M": 1.08, "W": 1.08}
_TOKEN_WIDTHS |= dict.fromkeys("ijlt()[]|", 0.4)


def _text_width(text: str) -> float:
    """pdflatex sets a character that it has no glyph for as its code point, which is wide."""
    return sum(3.2 if c > "\u2e7f" else 0.8 if c.isupper() or c in "mw%&@" or c > "\x7f" else 0.47 for c in text)


def _token_width(mark: str) -> float:
    if mark in _TOKEN_WIDTHS:
        return _TOKEN_WIDTHS[mark]
    if mark in RELATIONS or mark in BINARY:
        return 1.35 if mark in RELATIONS else 1.25
    if mark in BIG_OPERATORS or mark in FUNCTIONS:
        return 1.8
    name = mark.lstrip("\\")
    return 0.5 * len(mark) if mark[0].isdigit() else 0.87 if name[:1].isupper() else 0.58


def _node_width(node: Node) -> float:
    match node:
        case str():
            return _token_width(node)
        case Text(text):
            return _text_width(text) + 0.1
        case Command(name, args):
            return max(map(width, args)) * 1.05 + (0.3 if name in FRACTIONS else 0.9 * (name == r"\sqrt"))
        case Fence(_, body, _):
            return width(body) + (1.9 if is_tall(body) else 0.9)
        case Script(base, sub, sup):
            signs = (sum(token(n) in RELATIONS or token(n) in BINARY for n in row) for row in (sub, sup))
            script = _SCRIPT_SCALE * max(width(row) - 0.45 * n for row, n in zip((sub, sup), signs, strict=True))
            is_stacked = token(node) in BIG_OPERATORS or token(node) in FUNCTIONS
            return max(width(base), script + 0.2) if is_stacked else width(base) + script + 0.1
        case Grid(_, rows):
            columns = range(max(map(len, rows)))
            return 0.6 + sum(1 + max(width(row[k]) for row in rows if k < len(row)) for k in columns)


def width(row: Row) -> float:
    return sum(map(_node_width, row))


def phrase_width(phrase: Phrase) -> float:
    return sum(width(span.row) if isinstance(span, Math) else _text_width(plain((span,))) for span in phrase)


class Piece(NamedTuple):
    """A stretch that stays on one line, and how bad it is to break just before it."""

    row: Row
    penalty: float


def _penalty(before: Node, node: Node) -> float | None:
    mark = token(node)
    if mark in (r"\implies", r"\iff", r"\quad") or (isinstance(node, Text) and node.text.startswith(" ")):
        return 3 if node == Text(" with ") else 0
    if separates(before):
        return 1 if token(before) == "," or isinstance(before, Text) else None
    if mark in RELATIONS or mark in BINARY:
        return 1 if mark in RELATIONS else 2
    is_application = isinstance(before, Text) or token(before) in (*FUNCTIONS, *BIG_OPERATORS, r"\nabla", "/")
    return None if is_application or mark in (",", "/", ".") else 7


def _opened(node: Node, room: float) -> tuple[Row, Row, Row] | None:
    """A bracket that is too wide for any line, as an opening, a body and a closing that need not share one."""
    fence, sub, sup = (node.base[0], node.sub, node.sup) if isinstance(node, Script) and node.base else (node, (), ())
    if not isinstance(fence, Fence) or _node_width(node) <= room or (isinstance(node, Script) and node.base[1:]):
        return None
    size = r"\bigg" if is_tall(fence.body) else r"\big"
    closing = f"{size}r{fence.right}"
    return (f"{size}l{fence.left}",), fence.body, (Script((closing,), sub, sup) if sub or sup else closing,)


def pieces(row: Row, room: float) -> list[Piece]:
    """The row, cut wherever it may break."""
    result: list[Piece] = []
    for place, node in enumerate(row):
        parts = [Piece((node,), 0)]
        if opened := _opened(node, room):
            parts = [Piece(part.row, part.penalty + 2) for part in pieces(opened[1], room - 1)] or [Piece((), 0)]
            parts[0] = Piece(opened[0] + parts[0].row, 0)
            parts[-1] = Piece(parts[-1].row + opened[2], parts[-1].penalty)
        penalty = _penalty(row[place - 1], node) if place else 0
        head = result.pop() if penalty is None else Piece((), penalty)
        result += (Piece(head.row + parts[0].row, head.penalty), *parts[1:])
    return result


def broken(row: Row, room: float) -> list[Row]:
    """The row as lines, of which all but the first leave room for an indent."""
    if width(row) <= room:
        return [row]
    parts, start = pieces(row, room - INDENT - 2), 0
    widths = [width(part.row) for part in parts]
    lines: list[Row] = []
    while start < len(parts):
        limit, used, best, least = room - INDENT * bool(lines), 0.0, start + 1, float("inf")
        for end in range(start + 1, len(parts) + 1):
            if (used := used + widths[end - 1]) > limit:
                break
            cost = -1 if end == len(parts) else parts[end].penalty + 6 * (1 - used / limit) ** 2
            best, least = (end, cost) if cost < least else (best, least)
        lines.append(tuple(node for part in parts[start:best] for node in part.row))
        start = best
    return lines


class Course(NamedTuple):
    """One printed row of a display, on either side of the point of alignment."""

    left: Row
    right: Row


def lead(lines: tuple[Line, ...], room: float) -> float | None:
    """The width in front of the aligned relation signs, or None if the left side needs a line of its own."""
    left, right = max(width(line.left) for line in lines), max(width(line.right) for line in lines)
    return left if left <= room / 6 or (left + right <= room and (len(lines) == 1 or left <= room / 2.5)) else None


def courses(line: Line, margin: float | None, room: float) -> list[Course]:
    """The rows that one step takes, where `margin` is the `lead` of its display."""

    def indented(rows: list[Row], first: Row, rest: Row) -> list[Course]:
        return [Course((), (rest if place else first) + row) for place, row in enumerate(rows)]

    if margin is None:
        heading = indented(broken(line.left, room), (), (r"\quad",)) if line.left else []
        return heading + indented(broken(line.right, room - INDENT), (r"\quad",), (r"\qquad", r"\;"))
    first, *rest = indented(broken(line.right, room - margin), (), (r"\quad", r"\;"))
    return [Course(line.left, first.right), *rest]
