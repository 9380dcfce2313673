"""A row as LaTeX."""

import re

from symeig.notation.glyphs import CLOSING, DELIMITERS, OPENING
from symeig.notation.tree import Command, Fence, Grid, Node, Row, Script, Text, is_tall

# These are set as symbols between the words, since TeX, MathJax and MathML disagree on escapes inside \text.
_SYMBOLS = {character: "\\" + character for character in "#$%&_{}"}
_SYMBOLS |= {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">", "|": "|", "`": r"\backprime"}
_SYMBOL = re.compile(f"([{re.escape(''.join(_SYMBOLS))}])")


def _text(text: str, font: str) -> str:
    text = "".join(character if character.isprintable() else " " for character in text)
    pieces = [
        f"{{{_SYMBOLS[piece]}}}" if piece in _SYMBOLS else (font if piece.isascii() else r"\text") + f"{{{piece}}}"
        for piece in _SYMBOL.split(text)
        if piece
    ]
    return pieces[0] if len(pieces) == 1 else f"{{{''.join(pieces)}}}"


def _script(mark: str, row: Row) -> str:
    text = as_latex(row)
    return "" if not row else mark + (text if len(text) == 1 else f"{{{text}}}")


def _fence(left: str, body: Row, right: str) -> str:
    inside = as_latex(body)
    if is_tall(body) or "." in (left, right):
        return rf"\left{left} {inside} \right{right}"
    if left in ("|", r"\|") and inside.startswith(("-", "+", "|")):
        inside = f"{{{inside}}}"  # or TeX would space the sign as a binary one
    return f"{left}{' ' * left[-1].isalpha()}{inside}{right}"


def _node(node: Node) -> str:
    match node:
        case str():
            return "\\" + node if node.startswith("#") else node
        case Text(text, font):
            return _text(text, font)
        case Command(name, args):
            return name + "".join(f"{{{as_latex(arg)}}}" for arg in args)
        case Fence(left, body, right):
            return _fence(left, body, right)
        case Script(base, sub, sup):
            is_single = len(base) == 1 and not isinstance(base[0], Script)
            text = as_latex(base) if is_single else f"{{{as_latex(base)}}}"
            only_primes = set(sup) == {r"\prime"}
            return text + _script("_", sub) + ("'" * len(sup) if only_primes else _script("^", sup))
        case Grid(environment, rows):
            lines = (" & ".join(map(as_latex, row)) for row in rows)
            cells = r" \\ ".join(f"{{}}{line}" if line.startswith(("[", "*")) else line for line in lines)
            return rf"\begin{{{environment}}} {cells} \end{{{environment}}}"


def as_latex(row: Row) -> str:
    pieces: list[str] = []
    previous: Node = "("
    for node in row:
        is_tight = previous in OPENING or previous in ("/", ".") or node in CLOSING or node in (",", "/", ".")
        is_tight |= previous == "-" and len(pieces) == 1
        is_tight |= isinstance(node, Fence) and isinstance(previous, Text) and previous.font == r"\operatorname"
        needs_space = previous in DELIMITERS and str(previous)[-1].isalpha()
        is_sign = node == "-" and isinstance(previous, Text) and previous.text.endswith(" ")
        pieces.append(" " * (needs_space or not is_tight) + ("{-}" if is_sign else _node(node)))
        previous = node
    return "".join(pieces)
