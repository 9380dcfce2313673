"""Finding the formulas, directives, macro definitions and inputs in a text, in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from symeig.read.text.macros import DEFINERS, Macro, definition
from symeig.read.text.source import Source
from symeig.read.text.tex import Piece, Stream, pieces, text_of

DISPLAYS = "equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath|math|aligned|split"
_VERBATIM = "verbatim|Verbatim|lstlisting|minted|comment|tikzpicture|filecontents"
_SHARED = rf"""(?P<environment>\\begin\s*\{{(?P<name>(?:{DISPLAYS})\*?)\}})|(?P<opening>\$\$?|\\[\[(])
    |(?P<command>\\[A-Za-z]+)|\\."""
_IN_TEX = re.compile(
    rf"""(?P<comment>%[^\n]*)|(?P<hidden>\\begin\{{(?:{_VERBATIM})\*?\}}|\\iffalse\b|\\end\{{document\}})
    |\\(?:verb|lstinline)\*?(?P<mark>[^\w\s{{\[])[^\n]{{0,500}}?(?P=mark)|\\(?:url|href)\{{[^}}\n]{{0,500}}\}}
    |\\(?:input|include|subfile)\b\s*(?:\{{(?P<input>[^}}\n]{{0,500}})\}}|(?P<bare>[\w./-]+))|{_SHARED}""",
    re.VERBOSE | re.DOTALL,
)
_IN_MARKDOWN = re.compile(
    rf"""(?P<html><!--)|(?P<hidden><(?:pre|code|script|style)\b(?![^>\n]{{0,80}}math/tex))|(?P<role>\{{math\}}`)
    |(?P<ticks>`{{1,3}})(?:[^`\n]|\n(?!\n)){{1,500}}(?P=ticks)|(?P<escaped>\\\\[\[(])|{_SHARED}""",
    re.VERBOSE | re.DOTALL,
)
_CLOSING = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)", r"\\[": r"\\]", r"\\(": r"\\)", "{math}`": "`"}
_DIRECTIVE = re.compile(r"(?:%+|<!--)\s*symeig:[ \t]*(.*?)\s*(?:-->)?$", re.DOTALL)
_COMMENT = re.compile(r"\\.|%[^\n]*|<!--.*?(?:-->|\Z)", re.DOTALL)
_OPENS_DISPLAY = re.compile(rf" ?(\\begin ?\{{({DISPLAYS})\*?\}}|\\\[|\$)")
_CLOSES_DISPLAY = re.compile(rf"(\\end ?\{{({DISPLAYS})\*?\}}|\\\]) ?$")
_MARKDOWN_ESCAPES = {r"\_": "_", r"\*": "*", "`": " "}
_PRICE = re.compile(r"\d[^$]*\$\d|\d[\d.,]*\s+[A-Za-z]{2}[^$\\=]*\s\$")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w[,(]? ?\Z"), re.compile(r"[,.)]? ?\w")
_WINDOWS = (200, 2_000, 20_000)  # how far a definition or a call is looked for, so that scanning stays linear


@dataclass(frozen=True)
class Maths:
    source: Source
    start: int  # of the opening delimiter
    end: int
    body: list[Piece]
    is_display: bool
    prose: str  # since the formula before
    environment: str = ""

    @property
    def after(self) -> str:
        """The start of the text that follows."""
        return self.source.text[self.end : self.end + 200]


@dataclass(frozen=True)
class Directive:
    source: Source  # where it is written
    at: int
    text: str
    target: Source  # where it takes effect
    start: int


@dataclass(frozen=True)
class Definition:
    start: int
    command: str
    name: str
    macro: Macro


@dataclass(frozen=True)
class Input:
    start: int
    name: str


Found: TypeAlias = Maths | Directive | Definition | Input


@cache
def _closer(closing: str, is_tex: bool) -> re.Pattern[str]:
    comment = r"|%[^\n]*" if is_tex else ""
    return re.compile(rf"(?P<end>{closing})|(?P<gap>\n[ \t]*\n)|(?P<brace>[{{}}])|\\.{comment}", re.DOTALL)


class Scanner:
    def __init__(self, source: Source, *, is_tex: bool, shorthands: dict[str, Macro]) -> None:
        self.source, self.is_tex, self.text = source, is_tex, source.text
        self.shorthands = shorthands  # macros such as \be and \ee, which open or close a display
        self.at = self._prose_start = 0
        self._prose: list[str] = []
        self._never_closed: set[str] = set()
        if not is_tex:
            from symeig.read.text.markdown import masked

            self.text = masked(self.text)

    def __iter__(self) -> Iterator[Found]:
        pattern = _IN_TEX if self.is_tex else _IN_MARKDOWN
        while match := pattern.search(self.text, self.at):
            start, self.at = match.span()
            match match.lastgroup:
                case "comment" | "html":
                    if match.lastgroup == "html":
                        self._pass("-->")
                    yield from self._directives(start, self.at)
                    self._prose.append(self.text[self._prose_start : start])
                    self._prose_start = self.at
                case "hidden":
                    self._pass_hidden(match[0])
                case "input" | "bare":
                    yield Input(start, match[match.lastgroup].strip())
                case "environment":
                    yield from self._maths(start, rf"\\end\s*\{{{re.escape(match['name'])}\}}", match["name"])
                case "opening" | "escaped" | "role":
                    yield from self._maths(start, re.escape(_CLOSING[match[0]]))
                case "command" if match[0] in DEFINERS:
                    yield Definition(start, match[0], *self._definition(match[0]))
                case "command" if match[0] in self.shorthands:
                    yield from self._shorthand(start, self.shorthands[match[0]])

    def _pass(self, closing: str) -> None:
        found = self.text.find(closing, self.at)
        self.at = len(self.text) if found < 0 else found + len(closing)

    def _pass_hidden(self, opening: str) -> None:
        if opening == r"\end{document}":
            self.at = len(self.text)
        else:
            self._pass(r"\fi" if opening == r"\iffalse" else opening.replace("begin", "end").replace("<", "</"))

    def _directives(self, start: int, end: int) -> Iterator[Directive]:
        for comment in _COMMENT.finditer(self.text, start, end):
            if directive := _DIRECTIVE.match(self.text, *comment.span()):
                for line in re.compile(r"\S[^\n]*").finditer(self.text, *directive.span(1)):
                    yield Directive(self.source, line.start(), line[0], self.source, comment.start())

    def _definition(self, command: str) -> tuple[str, Macro]:
        for window in _WINDOWS:
            run = pieces(self.text, self.at, self.at + window)
            stream = Stream(run)
            name, macro = definition(command, stream)
            if stream or self.at + window >= len(self.text):
                break
        self.at = stream.pop().at if stream else min(self.at + window, len(self.text))
        body = text_of(macro.body)
        if _CLOSES_DISPLAY.search(body) or (_OPENS_DISPLAY.match(body) and (macro.arity or "$" not in body)):
            self.shorthands[name] = macro
        return name, macro

    def _shorthand(self, start: int, macro: Macro) -> Iterator[Found]:
        if macro.arity == 1 and self.text.startswith("{", self.at):
            self.at += 1
            yield from self._maths(start, r"\}", "wrapped")
        elif not macro.arity and _OPENS_DISPLAY.match(text_of(macro.body)):
            closers = [name for name, other in self.shorthands.items() if _CLOSES_DISPLAY.search(text_of(other.body))]
            endings = [rf"{re.escape(name)}(?![A-Za-z])" for name in closers]
            yield from self._maths(start, "|".join([*endings, rf"\\end\s*\{{(?:{DISPLAYS})\*?\}}"]), "align")

    def _end(self, closing: str, *, is_inline: bool) -> re.Match[str] | None:
        if closing in self._never_closed:
            return None
        depth = 0
        for match in _closer(closing, self.is_tex).finditer(self.text, self.at):
            # Braces hide a dollar sign, as in \text{if $x$}, and the brace that ends a wrapped formula.
            if match["end"] and (depth <= 0 or closing not in (r"\$", r"\}")):
                return match
            if match["gap"] and is_inline:
                return None
            depth += (match[0] == "{") - (match[0] == "}")
        self._never_closed.add(closing)
        return None

    def _maths(self, start: int, closing: str, environment: str = "") -> Iterator[Found]:
        opening = self.text[start : self.at]
        is_inline = opening in ("$", r"\(", r"\\(", "{math}`") or environment == "math"
        if (end := self._end(closing, is_inline=is_inline)) is None:
            return
        inside = self.text[self.at : end.start()]
        if not self.is_tex and opening == "$" and _PRICE.match(self.text, self.at, end.end() + 1):
            return
        if opening == "$$" and len(inside) < 200 and _WORD_BEFORE.search(self.text, max(start - 4, 0), start):
            is_inline = _WORD_AFTER.match(self.text, end.end()) is not None and "\n" not in inside
        body = pieces(self.text, self.at, end.start())
        if not self.is_tex:
            body = [Piece(_MARKDOWN_ESCAPES.get(text, text), at) for text, at in body]
        if re.search("alignat|IEEE", environment):
            body = body[next((place + 1 for place, piece in enumerate(body) if piece.text == "}"), 0) :]
        prose = "".join([*self._prose, self.text[self._prose_start : start]])
        yield Maths(self.source, start, end.end(), body, not is_inline, prose, environment)
        if "symeig:" in inside:
            yield from self._directives(self.at, end.start())
        self.at = self._prose_start = end.end()
        self._prose = []
