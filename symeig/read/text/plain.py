"""What people type at a prompt, as they would for Python or MATLAB, respelled as LaTeX. Documents are left alone."""

import re
from collections.abc import Collection
from string import ascii_lowercase

from symeig.notation.glyphs import GREEK
from symeig.notation.names import SPELLINGS
from symeig.notation.tables import FUNCTION_NAMES
from symeig.read.errors import MAX_FORMULA_TOKENS, MAX_NESTING, Unread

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
    (r"(?<![\^_{*])\*\*\s*(-?[A-Za-z]\w+)\b(?![({])", r"^(\1)"),
    (r"(?<![\^_{*])\*\*\s*(-[A-Za-z])\b(?!\()", r"^{\1}"),
    (r"(?<![\^_{*])\*\*(?![*}])\s*", "^"),
    (r"\blog(2|10)\(", r"log_\1("),
    (r"√\(", "sqrt("),
    (r"==", "="),
    (r"\s!=", r" \\ne "),
    (r"\.\*", r" \\odot "),
    (r"@", " "),
    (r"\.T(?![A-Za-z])", "^T"),
    (r"\.(I(?![A-Za-z])|inv\(\))", "^{-1}"),
    (r"(?<=\^)-(\d+(\.\d+)?|T)|(?<=\be\^)-[a-z]\b(?!\()", r"{\g<0>}"),
)
_GUESSES = {
    r"(\^|\*\*) *(-?[\d.]+|-?[a-z]+|\([^()]*\)) *(\^|\*\*)(?![TH])": "starts a power of a power; add brackets",
    r"\b(np|numpy|torch|jnp)\.\w+": "is code, which a string cannot hold; write the mathematics",
    r"(?s)^(?=.*@).*?(\b[A-Z]|\.T)\)? *\* *\(?[A-Z]\b": "has `*` between matrices beside `@`; write `@` or `\\odot`",
    r"(?s)^(?=.*(@|\.T\b|==|\*\*)).*?[A-DF-Za-z]\[[\w, :]+\]": "has a position in brackets; write a subscript",
}
_COMMANDS = (  # these lack their backslash only where all do
    (r"\b(sum|prod|lim|int)(?=_)|\b(ln|nabla|partial|infty)(?![A-Za-z])", r"\\\g<0> "),
    (r"\binf\b(?!_)", r"\\infty "),
    (r"~=", r" \\ne "),
    (r" (and|or) (?=[^=<>]*[=<>])", r" \\text{\1} "),
    (r"<=>", r" \\iff "),
    (r" => ", r" \\implies "),
    (r"->", r" \\to "),
)
_ROWS = re.compile(r"\[[^\[\](),]*;[^\[\](),]*\]")  # [a b; c d]
# TeX gives these another sense, so they count only where there is no sign of TeX.
_LONG_SCRIPT = re.compile(r"(?<=[\^_])\d+(\.\d+)?|(?<=_)[ijkl]{2,3}(?![a-z_])")
_NUMBERED = re.compile(r"(?<![A-Za-z^_])([a-df-z])(\d+)")
_FACTOR = re.compile(r"(?<![\w^])[a-z]{3,}(?= ?\*)|(?:(?<=\*)|(?<=\* ))[a-z]{3,}(?![\w(]| [A-Za-z(])")
_WORD = re.compile(r"(?<![\\A-Za-z{])[A-Za-z]{2,}")


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """What stands between the commas of the bracket that opens before `start`, and its end. Nothing if it is open."""
    found, depth = [], 0
    for mark in re.compile(r"[()\[\]{},]").finditer(text, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth > MAX_NESTING:
            raise Unread(f"the formula is nested more than {MAX_NESTING} deep")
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
    r"""The text with LaTeX for what has no sense in LaTeX. A declared word is one name.

    >>> print(as_latex("inv(A.T) @ x1 == alpha**-1"))
    (A^T)^{-1}   x_{1} = \alpha ^{-1}
    """
    if len(text) > MAX_FORMULA_TOKENS:  # nobody typed that
        return text
    is_plain = "\\" not in text and "{" not in text
    for guess, why in _GUESSES.items():
        if found := re.search(guess, text):
            raise Unread(f"`{found[0]}` {why}")
    if is_plain and (rows := _ROWS.search(text)) and re.search(r"[\w'] +-?\w", rows[0]):
        raise Unread(f"the spaces in `{rows[0]}` may part entries or factors; write commas, or leave them out")
    for sign, latex in (*_COMMANDS * ("\\" not in text), *_SIGNS):
        text = re.sub(sign, latex, text)
    if is_plain:
        factors = {word for word in _FACTOR.findall(text) if word not in ascii_lowercase}
        is_coded = "*" in text  # then `mu` is hardly a product

        def name(found: re.Match[str]) -> str:
            if (word := found[0]) in declared:
                return rf"\mathrm{{{word}}}"
            if (letter := "\\" + SPELLINGS.get(word, word)) in GREEK and (is_coded or len(word) > 2 or word == "pi"):
                return letter + " "
            return rf"\mathrm{{{word}}}" if word in factors else word

        text = _LONG_SCRIPT.sub(r"{\g<0>}", _WORD.sub(name, text))
        text = _NUMBERED.sub(r"\1_{\2}", text)
    return _without_calls(text, declared)
