"""What people type at a prompt, as they would for Python or MATLAB, respelled as LaTeX. Documents are left alone."""

import re
from collections.abc import Collection

from symeig.notation.glyphs import GREEK
from symeig.notation.tables import FUNCTION_NAMES
from symeig.read.errors import Unread

_CALLS = {
    "inv": "({})^{{-1}}",
    "transpose": "({})^T",
    "sqrt": r"\sqrt{{{}}}",
    "abs": r"\left|{}\right|",
    "norm": r"\left\|{}\right\|",
    "expm": r"\exp({})",
    "kron": r"(({}) \otimes ({}))",
    "dot": r"\langle {}, {}\rangle ",
}
_OPENING = re.compile(r"(?<![\\A-Za-z.])([a-z]+)\(")
_IN_SCRIPT = re.compile(rf"[\^_]({'|'.join([*FUNCTION_NAMES, *_CALLS])}|)\(")
_SIGNS = (
    (r"(?<![\^_{*])\*\*\s*(-[A-Za-z])\b(?!\()", r"^{\1}"),
    (r"(?<![\^_{*])\*\*(?![*}])\s*", "^"),
    (r"\blog(2|10)\(", r"log_\1("),
    (r"==", "="),
    (r"\s!=", r" \\ne "),
    (r"@", " "),
    (r"\.T(?![A-Za-z])", "^T"),
    (r"\.(I(?![A-Za-z])|inv\(\))", "^{-1}"),
    (r"(?<=\^)-(\d+(\.\d+)?|T)|(?<=\be\^)-[a-z]\b(?!\()", r"{\g<0>}"),
)
_TOWER = re.compile(r"(\^|\*\*) *(-?[\d.]+|-?[a-z]+|\([^()]*\)) *(\^|\*\*)(?![TH])")
# TeX gives these another sense, so they count only where there is no sign of TeX.
_NUMBER_IN_SCRIPT = re.compile(r"(?<=[\^_])\d+(\.\d+)?")
_NUMBERED = re.compile(r"(?<![A-Za-z^_])([a-df-z])(\d+)")
_WORD = re.compile(r"[A-Za-z]{2,}")


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """What stands between the commas of the bracket that opens before `start`, and its end. Nothing if it is open."""
    found, depth = [], 0
    for mark in re.compile(r"[()\[\]{},]").finditer(text, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0 or (mark[0] == "," and not depth):
            found.append(text[start : mark.start()])
            start = mark.end()
        if depth < 0:
            return found if mark[0] == ")" else [], start
    return [], start


def _without_calls(text: str, declared: Collection[str]) -> str:
    for opening in reversed(list(_IN_SCRIPT.finditer(text))):
        arguments, end = _arguments(text, opening.end())
        if arguments:
            inside = text[opening.start(1) : end] if opening[1] else ",".join(arguments)
            text = f"{text[: opening.start(1)]}{{{inside}}}{text[end:]}"
    for opening in reversed(list(_OPENING.finditer(text))):
        if opening[1] in _CALLS and opening[1] not in declared:
            arguments, end = _arguments(text, opening.end())
            if len(arguments) == (form := _CALLS[opening[1]]).count("{}"):
                text = text[: opening.start()] + form.format(*arguments) + text[end:]
    return text


def as_latex(text: str, declared: Collection[str] = ()) -> str:
    r"""The text with LaTeX for what has no sense in LaTeX. A declared name stays as it is.

    >>> print(as_latex("inv(A.T) @ x1 == alpha**-1"))
    (A^T)^{-1}   x_{1} = \alpha ^{-1}
    """
    is_plain = "\\" not in text and "{" not in text
    if tower := _TOWER.search(text):
        raise Unread(f"`{tower[0]}` starts a power of a power; add brackets to show which is taken first")
    for sign, latex in _SIGNS:
        text = re.sub(sign, latex, text)
    if is_plain:
        is_coded = "*" in text  # then `mu` is hardly a product

        def letter(word: re.Match[str]) -> str:
            is_greek = "\\" + word[0] in GREEK and (is_coded or len(word[0]) > 2 or word[0] == "pi")
            return f"\\{word[0]} " if is_greek and word[0] not in declared else word[0]

        text = _NUMBER_IN_SCRIPT.sub(r"{\g<0>}", _WORD.sub(letter, text))
        text = _NUMBERED.sub(r"\1_{\2}", text)
    return _without_calls(text, declared)
