"""Users' LaTeX as a row. Any text parses, and only known mathematics survives as commands.

So whatever is printed from the row compiles, and cannot read, write or define anything.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from symeig.notation.glyphs import ACCENTS, BLACKBOARD, COMMAND_FOR, DELIMITERS, FONTS, GLYPHS, SUBSCRIPTS, SUPERSCRIPTS
from symeig.notation.tree import (
    FRACTIONS,
    Command,
    Fence,
    Grid,
    Node,
    Row,
    Script,
    Text,
    bracketed,
    is_compound,
    scripted,
)

_MAX_NESTING = 24
_MAX_SCRIPTS = 4  # on one base; any more start afresh, on nothing
_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[A-Za-z*]*\}|\\operatorname\*|\\[A-Za-z]+|\\.|#[1-9]|.", re.DOTALL)
_ARITY = dict.fromkeys((*ACCENTS, *FONTS, r"\sqrt", r"\boxed", r"\underbrace", r"\overbrace"), 1)
_ARITY |= dict.fromkeys((*FRACTIONS, r"\binom", r"\overset", r"\underset"), 2)
_SYNONYMS = {r"\bm": r"\boldsymbol", r"\pmb": r"\boldsymbol", r"\mathscr": r"\mathcal", r"\stackrel": r"\overset"}
_SYNONYMS |= {r"\lt": "<", r"\gt": ">", "~": "\\ ", r"\lbrace": r"\{", r"\rbrace": r"\}", r"\mathds": r"\mathbb"}
_SYNONYMS |= {"\\" + dots: r"\dots" for dots in ("dotsc", "dotsb", "dotsm")} | {r"\textbf": r"\mathbf"}
_SYNONYMS |= {"%": r"\%", "#": r"\#", "$": r"\$", "\\": r"\backslash", r"\cr": "\\\\", "\\\n": "\\ "} | COMMAND_FOR
_OLD_FONTS = {r"\bf": r"\mathbf", r"\rm": r"\mathrm", r"\sf": r"\mathsf", r"\it": r"\mathit", r"\cal": r"\mathcal"}
_WORDS = dict.fromkeys((r"\text", r"\textrm", r"\textit", r"\textsf", r"\texttt", r"\mbox"), r"\text")
_WORDS |= dict.fromkeys((r"\operatorname", r"\operatorname*"), r"\operatorname")
_IGNORED = re.compile(
    r"\s|\\([bB]igg?[lrm]?|middle|math(open|close|bin|rel|op)|(display|text|script)style|(no)?limits|nonumber|notag|hline)"
)
_IGNORED_WITH_ARGUMENT = (r"\label", r"\tag", r"\hspace", r"\vspace", r"\phantom", r"\color", r"\textcolor")
_CLOSER = {"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\|": r"\|"}
_GRIDS = ("matrix", "bmatrix", "pmatrix", "vmatrix", "Vmatrix", "Bmatrix", "cases")
_RAISED = {small: plain for plain, small in reversed(SUPERSCRIPTS.items()) if small not in "*†′"}
_LOWERED = {small: plain for plain, small in SUBSCRIPTS.items()}
_SPELLED_OUT = {ord(glyph): rf"\mathbb{{{letter}}}" for letter, glyph in BLACKBOARD.items()} | {ord("′"): "'"}


def _with_tex_scripts(source: str) -> str:
    for mark, table in (("^", _RAISED), ("_", _LOWERED)):
        for run in sorted(re.findall(f"[{''.join(table)}]+", source), key=len, reverse=True):
            source = source.replace(run, f"{mark}{{{''.join(map(table.__getitem__, run))}}}")
    return source.translate(_SPELLED_OUT)


class _Parser:
    def __init__(self, source: str) -> None:
        self.pending: list[str] = _TOKEN.findall(source if source.isascii() else _with_tex_scripts(source))[::-1]
        self.nesting = 0

    def peek(self) -> str:
        while self.pending and _IGNORED.fullmatch(self.pending[-1]):
            self.pending.pop()
        return _SYNONYMS.get(self.pending[-1], self.pending[-1]) if self.pending else ""

    def take(self) -> str:
        if mark := self.peek():
            self.pending.pop()
        return mark

    def row(self, *ends: str) -> Row:
        nodes: list[Node] = []
        opened: list[int] = []  # where the brackets stand that are not yet closed
        while (mark := self.peek()) and not mark.startswith(ends):
            if mark in _OLD_FONTS and self.take():
                nodes.append(Command(_OLD_FONTS[mark], (self.nested(*ends),)))
                break
            base = () if mark in ("^", "_", "'") else self.atom()
            if opened and _CLOSER[left := str(nodes[opened[-1]])] == mark:
                start = opened.pop()
                base, nodes = (Fence(left, tuple(nodes[start + 1 :]), mark),), nodes[:start]
                self.nesting -= 1
            elif mark in _CLOSER and self.nesting < _MAX_NESTING and self.peek() not in ("^", "_", "'"):
                opened.append(len(nodes))
                self.nesting += 1
            nodes += self.scripts(base)
        self.nesting -= len(opened)
        return tuple(nodes)

    def nested(self, *ends: str) -> Row:
        if self.nesting >= _MAX_NESTING:
            return ()
        self.nesting += 1
        row = self.row(*ends)
        self.nesting -= 1
        return row

    def scripts(self, base: Row) -> Row:
        for _ in range(_MAX_SCRIPTS):
            if self.peek() not in ("^", "_", "'"):
                break
            primes: Row = ()
            while self.peek() == "'":
                self.take()
                primes += (r"\prime",)
            if primes and self.peek() != "^":
                base = scripted(base, sup=primes)
            elif self.take() == "^":
                base = scripted(base, sup=primes + self.argument())
            else:
                base = scripted(base, sub=self.argument())
        return base

    def argument(self) -> Row:
        if self.peek() in ("", "}", "^", "_") or self.nesting >= _MAX_NESTING:
            return ()
        self.nesting += 1
        row = (self.take(),) if self.peek() in "0123456789" else self.atom()
        self.nesting -= 1
        return row

    def words(self) -> str:
        """The next argument as plain text."""
        if self.peek() != "{":
            return self.take().lstrip("\\")
        depth, pieces = 0, []
        while self.pending:
            mark = self.pending.pop()
            depth += (mark == "{") - (mark == "}")
            if depth == 0:
                break
            if mark not in ("{", "}", "$"):
                pieces.append(GLYPHS.get(mark, mark[1:]) if mark.startswith("\\") else mark)
        return "".join(pieces)

    def delimiter(self) -> str:
        return self.take() if self.peek() in DELIMITERS or self.peek() == "." else "."

    def grid(self, environment: str) -> Grid:
        if environment in ("array", "alignat", "alignat*"):
            self.words()
        rows: list[list[Row]] = [[]]
        while True:
            rows[-1].append(self.nested("&", "\\\\", r"\end"))
            if (mark := self.take()) == "\\\\":
                rows.append([])
            elif mark != "&":
                break
        kept = tuple(tuple(row) for row in rows if any(row)) or (((),),)
        if environment in _GRIDS and (environment != "cases" or max(map(len, kept)) <= 2):
            return Grid(environment, kept)
        return Grid("aligned" if environment.startswith(("align", "split", "flalign")) else "matrix", kept)

    def atom(self) -> Row:
        mark = self.take()
        if mark == "{":
            body = self.nested("}")
            self.take()
            return body
        if mark == r"\left":
            left, body = self.delimiter(), self.nested(r"\right", "}")
            return (Fence(left, body, self.delimiter() if self.peek() == r"\right" and self.take() else "."),)
        if mark.startswith(r"\begin") and mark.endswith("}"):
            return (self.grid(mark[mark.index("{") + 1 : -1]),)
        if mark == r"\sqrt" and self.peek() == "[" and self.take():
            degree = self.nested("]", "}")
            self.take()
            return (Script(bracketed(self.argument()), sup=("1", "/", *degree)),)
        if mark in _ARITY:
            return (Command(mark, tuple(self.argument() for _ in range(_ARITY[mark]))),)
        if mark in _WORDS:
            return (Text(self.words(), _WORDS[mark]),)
        if mark in _IGNORED_WITH_ARGUMENT:
            self.words()
            return ()
        if mark in "0123456789":
            while self.pending and self.pending[-1] in "0123456789":
                mark += self.pending.pop()
        return _plain(mark)


def _plain(mark: str) -> Row:
    if mark in ("}", "&", "\\\\", r"\right") or mark.startswith(r"\end"):
        return {"&": (r"\&",), "\\\\": (r"\quad",)}.get(mark, ())
    if mark in GLYPHS or (mark.isascii() and (mark.isalnum() or mark[0] in "#*,.;:!?")):
        return (mark,)
    if mark == "'":
        return (r"\prime",)
    name = mark.removeprefix("\\")
    return (Text(name, r"\mathrm" if name.isascii() and name.isalpha() else r"\text"),)


@lru_cache(maxsize=4096)
def parse(source: str) -> Row:
    """The row for some LaTeX. An unknown command becomes its own name, set upright."""
    return _Parser(source).row()


def filled(row: Row, arguments: Sequence[Row]) -> Row:
    """The row with arguments in the place of #1, #2, …, bracketed where their neighbours would split them."""
    result: list[Node] = []
    for place, node in enumerate(row):
        match node:
            case str() if node.startswith("#") and int(node[1]) <= len(arguments):
                argument = arguments[int(node[1]) - 1]
                neighbours = (*row[max(place - 1, 0) : place], *row[place + 1 : place + 2])
                is_apart = all(other in DELIMITERS or other in (",", ";", r"\mid") for other in neighbours)
                result += argument if is_apart or not is_compound(argument) else bracketed(argument)
            case Script(base, sub, sup):
                inner = filled(base, arguments)
                inner = bracketed(inner) if len(inner) > len(base) else inner
                result += scripted(inner, filled(sub, arguments), filled(sup, arguments))
            case Command(name, args):
                result.append(Command(name, tuple(filled(arg, arguments) for arg in args)))
            case Fence(left, body, right):
                result.append(Fence(left, filled(body, arguments), right))
            case Grid(environment, rows):
                result.append(Grid(environment, tuple(tuple(filled(c, arguments) for c in r) for r in rows)))
            case _:
                result.append(node)
    return tuple(result)
