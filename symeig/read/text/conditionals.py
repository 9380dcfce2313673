"""Which branch of a conditional TeX would take. None stands for a test that only running TeX could decide."""

import operator
import re
from collections.abc import Callable
from typing import TypeAlias

from symeig.read.errors import Unread
from symeig.read.text.definitions import NO_VALUE, TRUE, Macro
from symeig.read.text.packages import STANDARD
from symeig.read.text.tex import Piece, Stream, commands, text_of

Lookup: TypeAlias = Callable[[str], Macro | None]
_PRIMITIVE = commands("if ifx ifnum ifdim ifodd ifcase ifcat iftrue iffalse ifdefined ifcsname ifmmode")
_ARGUMENT_TEST = re.compile(r"\\If(Boolean|NoValue|Value|Blank)(TF|T|F)")
_CHOOSERS = commands(
    "ifthenelse iftoggle ifbool ifdef ifundef ifcsdef @ifundefined @ifpackageloaded @ifclassloaded ifblank ifstrempty"
)
_COMPARISONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}


def is_chooser(name: str) -> bool:
    """Whether it takes its branches as arguments."""
    return name in _CHOOSERS or (name.startswith(r"\If") and _ARGUMENT_TEST.fullmatch(name) is not None)


def is_conditional(name: str, stream: Stream, lookup: Lookup) -> bool:
    r"""Whether a \fi ends it. A package's \ifsomething{…} takes arguments, and has none."""
    if not name.startswith(r"\if") or name == r"\iff" or name in _CHOOSERS:
        return False
    if macro := lookup(name):
        return _switch(macro) is not None or macro.problem != ""
    return name in _PRIMITIVE or stream.peek() != "{"


def _switch(macro: Macro | None) -> bool | None:
    return {r"\iftrue": True, r"\iffalse": False}.get(macro.body[-1]) if macro and 0 < len(macro.body) < 3 else None


def _is_defined(name: str, lookup: Lookup) -> bool:
    return lookup(name) is not None or name in STANDARD


def _number(stream: Stream, lookup: Lookup) -> int | None:
    if macro := lookup(stream.peek()):
        stream.pop()
        digits = "".join(macro.body).strip()
    else:
        digits = ""
        while stream.peek().isdecimal():
            digits += stream.pop().text
    return int(digits) if digits.isdecimal() and len(digits) < 11 else None


def holds(name: str, stream: Stream, lookup: Lookup) -> bool | None:
    """The outcome of a conditional, whose test is taken from the stream."""
    match name[3:]:
        case "true" | "false":
            return name == r"\iftrue"
        case "defined":
            return _is_defined(stream.word(), lookup)
        case "csname":
            return _is_defined("\\" + text_of(stream.until(r"\endcsname")).strip(), lookup)
        case "x":
            one, other = stream.word(), stream.word()
            if {one, other} & {r"\undefined", r"\@undefined"}:
                return not (_is_defined(one, lookup) or _is_defined(other, lookup))
            return lookup(one) == lookup(other) if lookup(one) and lookup(other) else (one == other or None)
        case "num":
            left = _number(stream, lookup)
            if left is not None and stream.peek() in _COMPARISONS:
                compare, right = _COMPARISONS[stream.pop().text], _number(stream, lookup)
                return None if right is None else bool(compare(left, right))
        case "" if stream.accept("0"):  # \if0 is a common way to comment out
            return stream.accept("0")
    return _switch(lookup(name))


def chosen(name: str, stream: Stream, lookup: Lookup, at: int) -> list[Piece]:
    """A conditional that takes its branches as arguments, as one that a \\fi ends."""
    test, branches = stream.word(), "TF"
    outcome: bool | None = None
    if found := _ARGUMENT_TEST.fullmatch(name):
        outcomes = {"Boolean": test == TRUE, "NoValue": test == NO_VALUE, "Value": test != NO_VALUE, "Blank": not test}
        outcome, branches = outcomes[found[1]], found[2]
    elif name in (r"\ifblank", r"\ifstrempty"):
        outcome = not test
    elif "def" in name:
        outcome = _is_defined("\\" + test.lstrip("\\"), lookup) != ("undef" in name)
    elif found := re.fullmatch(r"\\equal\{([^\\{}]*)\}\{([^\\{}]*)\}", test):
        outcome = found[1] == found[2]
    elif found := re.fullmatch(r"(?:\\boolean\{)?(\w+)\}?", test):
        outcome = _switch(lookup(rf"\if{found[1]}"))
    yes, no = (stream.argument() if branch in branches else [] for branch in "TF")
    opening = {True: r"\iftrue", False: r"\iffalse", None: r"\ifundecided"}[outcome]
    return [Piece(opening, at), Piece(r"\relax", at), *yes, Piece(r"\else", at), *no, Piece(r"\fi", at)]


def branch(stream: Stream, lookup: Lookup) -> list[Piece]:
    r"""The rest of a branch, up to and with the \else or \fi that ends it."""
    run: list[Piece] = []
    depth = 0
    while stream:
        run.append(piece := stream.pop())
        if piece.text in (r"\fi", r"\else") and not depth:
            return run
        if piece.text == r"\newif":
            stream.argument()
        depth += is_conditional(piece.text, stream, lookup) - (piece.text == r"\fi")
    raise Unread(r"its closing `\fi` is missing")
