"""Rows as MathML, through latex2mathml."""

import html
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from symeig.terms.printing.as_latex import as_latex
from symeig.terms.printing.glyphs import BINARY, RELATIONS
from symeig.terms.printing.tree import Row, Script, token
from symeig.write.breaking import pieces, width

_PHONE = 15.0  # ems of mathematics that fit across a narrow screen
_BARS = ("|", "‖", "∥")


def _tidy(element: Element) -> None:
    """latex2mathml leaves character references in the text, and sets some signs in ways that browsers space badly."""
    for node in element.iter():
        node.text = text = html.unescape(node.text or "")
        if node.tag == "mtext":
            node.text = text.replace(" ", "\xa0")
        elif node.tag == "mo" and (text in (*_BARS, "/", "∇", "∂", "⊤") or text.isalpha()):
            node.attrib |= {"lspace": "0", "rspace": "0"}
            if text in _BARS and node.get("fence") != "true" and "minsize" not in node.attrib:
                node.set("stretchy", "false")
        elif node.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
            node.set("mathvariant", "normal")


@lru_cache(maxsize=4096)
def mathml(row: Row, display: bool = False) -> str:
    from latex2mathml.converter import convert_to_element

    element = convert_to_element(as_latex(row) or "{}", display="block" if display else "inline")
    element.attrib = {"displaystyle": "true"} if display else {}
    _tidy(element)
    return tostring(element, encoding="unicode", short_empty_elements=False)


def wrappable(row: Row, display: bool = False, continues: bool = False) -> str:
    """The row as several formulas, between which a browser can break the line."""
    groups: list[Row] = []
    for piece in pieces(row, _PHONE):
        is_short = bool(groups) and width(groups[-1] + piece.row) <= (_PHONE if piece.penalty > 4 else 5)
        groups.append((groups.pop() if is_short else ()) + piece.row)
    parts = []
    for place, group in enumerate(groups):
        is_infix = (place or continues) and (token(group[0]) in BINARY or token(group[0]) in RELATIONS)
        parts.append(mathml((Script(()), *group) if is_infix else group, display))
    return "<wbr>".join(parts)
