"""Rows as MathML, through latex2mathml."""

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from symeig.notation.as_latex import as_latex
from symeig.notation.glyphs import BINARY, CLOSING, DELIMITERS, FUNCTIONS, RELATIONS
from symeig.notation.tree import Row, Script, token
from symeig.write.breaking import pieces, width

_PHONE = 15.0  # ems of mathematics that fit across a narrow screen
_UNSPACED = ("", "|", "‖", "∥", "/", "∇", "∂", "⊤", "*", "…", ":")
_STACKED = {"msub": "munder", "msubsup": "munderover"}
_LONG_ARROWS = ("⟹", "⟺", "⟸")


def _tidy(element: Element) -> None:
    """latex2mathml leaves character references in the text, and sets some signs in ways that browsers do not follow."""
    for node in element.iter():
        node.text = text = html.unescape(node.text or "")
        is_sized = node.get("fence") == "true" or "minsize" in node.attrib
        if node.tag == "mtext":
            node.text = text.replace(" ", "\xa0")
        elif text in DELIMITERS and text.startswith("\\") and is_sized:
            node.text = DELIMITERS[text]
        elif text in _LONG_ARROWS:
            node.tag, node.attrib = "mo", {"lspace": "0.55em", "rspace": "0.55em", "stretchy": "false"}
        elif node.tag == "mo" and text in _UNSPACED:
            node.text = "∗" if text == "*" else text
            node.attrib |= {"lspace": "0", "rspace": "0"} | ({} if is_sized else {"stretchy": "false"})
        elif len(text) > 1 and text.isalpha() and (node.tag == "mo" or "\\" + text in FUNCTIONS):
            node.tag = "mo"
            node.attrib |= {"lspace": "0.12em", "rspace": "0.04em"}
        elif node.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
            node.set("mathvariant", "normal")
        elif text.isascii() and text.isdigit() and node.get("mathvariant") == "bold":
            node.text = "".join(chr(ord("𝟎") + int(digit)) for digit in text)


def _lower_primes(script: Element) -> None:
    """The glyph of a prime is raised already, and a browser would raise it again."""
    *base, primes = script
    if len(base) == 2:
        subscripted = Element("msub")
        subscripted.extend(base)
        base = [subscripted]
    primes.tag, script.tag = "mtext", "mrow"
    script[:] = [*base, primes]


def _space_as_tex(element: Element) -> None:
    """Limits go under their operator, a sign hugs its operand, and nothing in a script is spaced."""
    for node in element.iter():
        if node.tag in _STACKED and node[0].text in ("∑", "∏", "max", "min", "lim"):
            node.tag = _STACKED[node.tag]
            node[0].set("movablelimits", "true")
        if node.tag in ("msup", "msubsup") and (primes := node[-1].text) and set(primes) <= set("′″‴"):
            _lower_primes(node)
        if node.tag in (*_STACKED, *_STACKED.values(), "msup"):
            for sign in (sign for script in node[1:] for sign in script.iter("mo")):
                sign.attrib |= {"lspace": "0", "rspace": "0"}
        for before, sign in pairwise(node if node.tag == "mrow" else ()):
            if sign.text in ("−", "+") and before.tag == "mo" and before.text not in (*CLOSING.values(), "|", "‖"):
                sign.set("form", "prefix")


@lru_cache(maxsize=4096)
def mathml(row: Row, display: bool = False) -> str:
    from latex2mathml.converter import convert_to_element

    latex = re.sub(r"\\mathrm\{([a-z])\}", r"\\text{\1}", as_latex(row))  # or the d of dx would be set in italics
    element = convert_to_element(latex or "{}", display="block" if display else "inline")
    element.attrib = {"displaystyle": "true"} if display else {}
    _tidy(element)
    _space_as_tex(element)
    return tostring(element, encoding="unicode", short_empty_elements=False)


def wrappable(row: Row, display: bool = False, continues: bool = False) -> str:
    """The row as several formulas, between which a browser can break the line."""
    groups: list[Row] = []
    for piece in pieces(row, _PHONE):
        is_short = bool(groups) and width(groups[-1] + piece.row) <= min(_PHONE, 5 + 4 * piece.penalty)
        groups.append((groups.pop() if is_short else ()) + piece.row)
    parts = []
    for place, group in enumerate(groups):
        is_infix = (place or continues) and (token(group[0]) in BINARY or token(group[0]) in RELATIONS)
        parts.append(mathml((Script(()), *group) if is_infix else group, display))
    return "<wbr>".join(parts)
