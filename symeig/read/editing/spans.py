"""A formula as the author typed it, in stretches of the source: factors with their scripts, signs and brackets.

Macros stay as they are. This is a rough parse, good enough to propose edits, which the reader then judges.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from symeig.notation.glyphs import ACCENTS, FONTS
from symeig.read.document import Document
from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.notation.tokens import PLAIN, Token
from symeig.read.text.scanning import Maths
from symeig.read.text.tex import Piece, commands, pieces

_WORD = re.compile(
    r"(?P<comment>%[^\n]*|<!--.*?-->)|\\(?:begin|end)\s*\{[^}]*\}"
    r"|(?:\\(?:left|right|[bB]igg?[lr]?)(?![A-Za-z])\s*)?(?P<core>\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|:=|[<>]=|[⁰-⁾¹²³ᵀ]+"
    r"|[₀-₎ₐ-ₜᵢⱼ]+|\S[\u0300-\u030c]?)",
    re.DOTALL,
)
_SPACES = commands(", ; : ! displaystyle textstyle nonumber notag") | {"~", "\\ ", "\\\n"}
_BREAKS = commands("text mbox label tag intertext hspace color") | {".", "$", "`", r"\]", r"\)"}
_ARGUMENTS = dict.fromkeys((*ACCENTS, *FONTS, *commands("bm sqrt operatorname")), 1)
_ARGUMENTS |= dict.fromkeys(commands("frac dfrac tfrac overset stackrel underset"), 2)
_KINDS = {"SIGN": "sign", "REL": "relation", "NAME": "factor", "WORD": "factor", "OPEN": "open", "CLOSE": "close"}
_KINDS |= {"BAR": "bar", "OP": "operator"}


@dataclass
class Span:
    kind: str  # "factor", "number", "operator", "sign", "relation", "script" or "break"
    start: int
    end: int
    inner: list[list["Span"]] = field(default_factory=list)  # what its brackets and arguments hold
    scripts: list["Span"] = field(default_factory=list)

    @property
    def bare_end(self) -> int:
        return self.scripts[0].start if self.scripts else self.end

    def walk(self) -> Iterator["Span"]:
        yield self
        for part in (*(span for run in self.inner for span in run), *self.scripts):
            yield from part.walk()


def tokens_of(document: Document, text: str) -> list[Token]:
    """How the document reads some mathematics."""
    return document.spelling(document.typesetter.tokens(pieces(text)))


class _Parser:
    def __init__(self, document: Document, maths: Maths) -> None:
        self._macros, self._text = document.typesetter.macros, maths.source.text
        first = min((at for _, at in maths.body), default=maths.end)
        self._words = [word for word in _WORD.finditer(self._text, first, maths.end) if not word["comment"]][::-1]
        self._end = first  # of the last word that was taken

    def _peek(self) -> str:
        while self._words and self._words[-1][0] in _SPACES:
            self._words.pop()
        return self._words[-1][0] if self._words else ""

    def _kind(self) -> str:
        word, core = self._peek(), self._words[-1]["core"]
        if (word.startswith((r"\left", r"\begin", r"\right", r"\end", "{", "}")) and word != core) or word in "{}":
            return "open" if word.startswith((r"\left", r"\begin", "{")) else "close"
        first = pieces(core)[0].text
        if (macro := self._macros.meaning(core)) and not macro.parameters:
            with suppress(Unread):
                expanded = [text for text, _ in self._macros.expand([Piece(core, 0)]) if text not in "{ "]
                is_script = expanded[:1] in (["^"], ["_"], ["'"], [r"\top"])
                first = expanded[0] if is_script or len(expanded) == 1 else first
        if first in ("^", "_", "'", r"\top"):
            return "script"
        if core[0].isdigit() or core == ":=":
            return "relation" if core == ":=" else "number"
        return "break" if first in _BREAKS else _KINDS.get(PLAIN[first].kind, "break") if first in PLAIN else "factor"

    def _take(self, *, one_character: bool = False) -> int:
        word = self._words.pop()
        self._end = word.end()
        if one_character and word[0][1:] and word[0][0].isdigit():  # as in \frac12
            self._end = word.start() + 1
            self._words += reversed(list(_WORD.finditer(self._text, self._end, word.end())))
        return word.start()

    def run(self, depth: int = 0, bar: str = "") -> list[Span]:
        spans: list[Span] = []
        while self._peek():
            kind = self._kind()
            if depth and (kind == "close" or (kind == "bar" and spans and self._words[-1]["core"] == bar)):
                break
            span = self._span(depth)
            if kind == "script" and spans and spans[-1].kind in ("factor", "number", "operator"):
                spans[-1].scripts.append(span)
                spans[-1].end = span.end
            else:
                spans.append(span)
        return spans

    def _span(self, depth: int, *, is_argument: bool = False) -> Span:
        kind, core = self._kind(), self._words[-1]["core"]
        start, inner = self._take(one_character=is_argument), []
        if kind in ("open", "bar") and depth < MAX_NESTING and not (is_argument and core != "{"):
            inner.append(self.run(depth + 1, core if kind == "bar" else ""))
            if self._peek():
                self._take()
            return Span("factor", start, self._end, inner)
        macro = self._macros.meaning(core or "")
        count = sum(each.default is None for each in macro.parameters) if macro else _ARGUMENTS.get(core, 0)
        count = 1 if core in ("^", "_") else count
        takes_groups = not macro and core not in PLAIN and (core or "").startswith("\\") and not is_argument
        while (
            depth < MAX_NESTING
            and self._peek()
            and (len(inner) < count or (takes_groups and not count and self._peek() == "{"))
        ):
            is_braced = self._peek() == "{"
            argument = self._span(depth + 1, is_argument=True)
            inner.append(argument.inner[0] if is_braced and argument.inner else [argument])
        kind = "relation" if core in (r"\overset", r"\stackrel") and _is_relation(inner[-1:]) else kind
        return Span("break" if kind in ("open", "close", "bar") else kind, start, self._end, inner)


def _is_relation(runs: list[list[Span]]) -> bool:
    return [span.kind for run in runs for span in run] == ["relation"]


def spans_of(document: Document, maths: Maths) -> list[Span]:
    return _Parser(document, maths).run()


def _trimmed(run: list[Span]) -> list[Span]:
    kept = [number for number, span in enumerate(run) if span.kind != "break"]
    return run[kept[0] : kept[-1] + 1] if kept else []


def round_relation(spans: list[Span], at: int) -> tuple[list[Span], Span, list[Span]] | None:
    """The relation sign at an offset, with all that stands between it and the sign on either side."""
    for run in (spans, *(run for span in spans for part in span.walk() for run in part.inner)):
        signs = [-1, *(number for number, span in enumerate(run) if span.kind == "relation"), len(run)]
        for before, own, after in zip(signs, signs[1:], signs[2:], strict=False):
            if run[own].start <= at < run[own].end:
                return _trimmed(run[before + 1 : own]), run[own], _trimmed(run[own + 1 : after])
    return None
