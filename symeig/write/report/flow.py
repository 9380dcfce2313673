"""The text of a document in reading order, with a slot for each formula and for all else that is HTML already.

The typesetters of prose escape every character of the author's, and pass slots through. These are filled last.
"""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from itertools import count
from typing import NamedTuple

from symeig.proof.entries import Step
from symeig.read.document import Document
from symeig.read.errors import Unread
from symeig.read.text.definitions import Definition
from symeig.read.text.inputs import foreseen
from symeig.read.text.macros import Macros
from symeig.read.text.scanning import Directive, Maths
from symeig.read.text.source import Source
from symeig.read.text.tex import Piece, pieces
from symeig.write.report.formulas import Formulas
from symeig.write.report.marks import Marks

SLOT = re.compile("\ufdd0([0-9]+)\ufdd1")  # Unicode keeps these two for a program's own use
_REFERENCE = re.compile("\ufdd2([0-9]+)\ufdd1")
_UNSAFE = re.compile("[\x01-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdd2]")
_CODE_OR_COMMENT = re.compile(r"(?<!`)(`+)(?!`).*?\1|(<!--.*?(?:-->|\Z)|^[ \t]*%[^\n]*)", re.DOTALL | re.MULTILINE)
_FENCE = re.compile(r"[ \t>]*(?:`{3,}|:{3,}|~{3,})")
_CLOSING = re.compile(rf"{_FENCE.pattern}[ \t]*(?=\n|\Z)|</script>")
_LABEL = re.compile(r"[ \t]*(?:\(([\w:.-]+)\)|\{#([\w:.-]+)[^}\n]*\})[ \t]*(?=\n|\Z)")
_VERBATIM = re.compile(
    r"\\begin\{(?P<listing>[Vv]erbatim|lstlisting|minted|alltt)\*?\}[^\n]*\n(?P<lines>.*?)\\end\{(?P=listing)\*?\}"
    r"|\\(?:url|path|nolinkurl|lstinline)\{(?P<code>[^}]*)\}|\\(?:verb\*?|lstinline)(?P<mark>\W)(?P<more>.*?)(?P=mark)"
    r"|(?P<picture>\\begin\{tikzpicture\})",
    re.DOTALL,
)
OMITTED = '<span class="omitted">[{}]</span>'


class Stretch(NamedTuple):
    source: Source
    text: str
    is_tex: bool


def _cleaned(text: str) -> str:
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


class Flow:
    def __init__(self, document: Document, marks: Marks, level: int) -> None:
        self._manuscript, self._marks, self._level = document.manuscript, marks, level
        self._slots: list[str] = []
        self._labels: dict[str, tuple[str, str]] = {}  # the anchor of each, and what a reference to it shows
        self._references: list[str] = []
        self._headings: list[tuple[int, str, str]] = []
        self._anchors = (f"{marks.anchor}:at:{number}" for number in count(1))
        self._steps = {source: deque(marks.take(source)) for source in self._manuscript.live}
        self._formulas, self.macros = Formulas(marks, self.target), Macros()
        self.macros.ahead.update(foreseen(document.items))
        self.stretches = list(self._stretches(document))

    def slot(self, html: str) -> str:
        self._slots.append(html.replace("\ufdd2", "\ufffd"))
        return f"\ufdd0{len(self._slots) - 1}\ufdd1"

    def filled(self, html: str) -> str:
        def linked(found: re.Match[str]) -> str:
            anchor, shown = self._labels.get(label := self._references[int(found[1])], ("", escape(label)))
            return f'<a href="#{anchor}">{shown}</a>' if anchor else shown

        return _REFERENCE.sub(linked, SLOT.sub(lambda found: self._slots[int(found[1])], html))

    def target(self, label: str, shown: str = "") -> str:
        """The spot that references to a label lead to. They show `shown`, or else the label."""
        anchor = next(self._anchors)
        self._labels.setdefault(label, (anchor, shown or escape(label)))
        return f'<span id="{anchor}"></span>'

    def reference(self, label: str) -> str:
        self._references.append(label)
        return f"\ufdd2{len(self._references) - 1}\ufdd1"

    def words(self, html: str) -> str:
        """Some HTML as words alone, which can stand inside a link."""
        return re.sub("<[^>]*>", "", self.filled(html))

    def heading(self, depth: int, html: str) -> str:
        self._headings.append((depth, anchor := next(self._anchors), html))
        tag = f"h{min(self._level + depth, 6)}"
        return f'<{tag} id="{anchor}">{html}</{tag}>'

    def contents(self) -> list[str]:
        top = min((depth for depth, *_ in self._headings), default=0)
        return [
            f'<a href="#{anchor}" style="--depth:{depth - top}">{self.words(html)}</a>'
            for depth, anchor, html in self._headings
            if depth <= top + 2
        ]

    def inline(self, run: list[Piece]) -> str:
        """A slot for mathematics that a macro of the prose holds."""
        with suppress(Unread):
            run = self.macros.expand(run)
        return self.slot(self._formulas.inline(run))

    def code_of(self, source: Source) -> str:
        """The text of a notebook's cell that is not prose."""
        is_code = source.cell is not None and not source.text.strip()
        return _cleaned(self._manuscript.sources[source.file][(source.cell or 1) - 1]).strip() if is_code else ""

    def _due(self, source: Source, end: int) -> Iterator[tuple[int, Step]]:
        waiting = self._steps[source]
        while waiting and waiting[0][0] < end:
            yield waiting.popleft()

    def _stretches(self, document: Document) -> Iterator[Stretch]:
        read_to: dict[Source, int] = {}
        for item in document.items:
            if isinstance(item, Definition):
                self.macros.define(item)
            elif isinstance(item, Directive):
                with suppress(Unread):
                    self.macros.expand(pieces(item.text) if item.text.startswith("\\") else [], fixed=True)
            elif (source := item.source) in self._steps:
                is_tex = source not in self._manuscript.markdown
                text, start = "", read_to.get(source, 0)
                for at, step in self._due(source, item.start):
                    end = min(self._after_line(source, at), item.start)
                    text += self._prose(source, start, start := max(start, end), is_tex)
                    text += self.slot(self._marks.aside(step))
                text += self._prose(source, start, start := max(start, item.start), is_tex)
                read_to[source] = start
                if isinstance(item, Maths):
                    end, label = (item.end, "") if is_tex else _trailing(item)
                    text += self.slot(self._formula(item, label))
                    read_to[source] = max(start, end)
                yield Stretch(source, text, is_tex)

    @staticmethod
    def _after_line(source: Source, at: int) -> int:
        return source.offset(source.place(at).line, len(source.text))

    def _formula(self, maths: Maths, label: str) -> str:
        try:
            run = self.macros.expand(maths.body)
        except Unread:
            run = maths.body
        return self._formulas.typeset(maths, run, list(self._due(maths.source, maths.end)), label)

    def _prose(self, source: Source, start: int, end: int, is_tex: bool) -> str:
        """The author's comments and dead text stay out of the report. Code goes in."""
        live, text = self._manuscript.live[source][start:end], _cleaned(source.text[start:end])

        def shown(run: re.Match[str]) -> str:
            own = text[slice(*run.span())]
            if run[0][0] != "\0":
                return own
            return self._verbatim(own) if is_tex else _CODE_OR_COMMENT.sub(lambda m: "" if m[2] else m[0], own)

        return re.sub("\0+|[^\0]+", shown, live)

    def _verbatim(self, text: str) -> str:
        if not (found := _VERBATIM.match(text)):
            return "%" if text.startswith("%") else ""  # a comment takes its line's end with it
        if found["listing"]:
            return self.slot(f'<code class="listing">{escape(found["lines"].rstrip())}</code>')
        code = escape(found["code"] or found["more"] or "")
        return self.slot(OMITTED.format("figure") if found["picture"] else f"<code>{code}</code>")


def _trailing(maths: Maths) -> tuple[int, str]:
    """Where a formula of Markdown ends, with its closing fence or its label, and that label."""
    text = maths.source.text
    is_block = text[maths.end - 1] == "\n" or text.startswith("<script", maths.start)
    if is_block and (closing := _CLOSING.match(text, maths.end)):
        named = re.search(r":(?:label|name):[ \t]*(\S+)", text[maths.start : maths.end])
        return closing.end(), named[1] if named else ""
    found = _LABEL.match(text, maths.end) if maths.is_display else None
    return (found.end(), found[1] or found[2]) if found else (maths.end, "")
