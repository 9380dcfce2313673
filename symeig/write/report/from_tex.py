"""The prose of LaTeX as HTML. The author's macros are expanded, and an unknown command leaves its text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from itertools import islice

from symeig.notation.glyphs import ACCENTS, GLYPHS
from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.text.definitions import DEFINERS, arguments, definitions, filled
from symeig.read.text.macros import Macros
from symeig.read.text.tex import Piece, Stream, commands, text_of
from symeig.write.report.flow import OMITTED, SLOT, Flow


def _table(text: str) -> dict[str, str]:
    words = text.split()
    return {"\\" + name: value for name, value in zip(words[::2], words[1::2], strict=True)}


_TOKEN = re.compile(
    rf"{SLOT.pattern}|(?P<gap>\s*\n[ \t]*\n\s*)|(?P<nothing>%(?:\n[ \t]*(?=\S))?)|(?P<space>\s+)"
    r"|\\[A-Za-z@]+|\\.|---?|``|''|[^\W\d_]{2,}|.",
    re.DOTALL,
)
_DEPTHS = {r"\part": 1, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4, r"\frametitle": 3}
_LEVELS = (r"\chapter", r"\section", r"\subsection")
_STYLES = _table("emph em textit i textsl i textbf b texttt code underline u alert b paragraph b subparagraph b")
_STYLES |= _table("textsuperscript sup textsubscript sub")
_SWITCHES = _table("em em it i itshape i bf b bfseries b tt code ttfamily code")
_CLASSES = _table("title title author author caption caption footnote footnote")
_SIGNS = {"~": "\xa0", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "'": "’", "&": " ", r"\-": "", r"\/": ""}
_SIGNS |= _table("ss ß o ø O Ø ae æ aa å l ł i i S § LaTeX LaTeX TeX TeX textbackslash \\ degree ° qed ∎ { { } }")
_SIGNS |= _table("textendash – textemdash — copyright © textdegree ° and ·")
_MARKS = ACCENTS | _table("' \u0301 ` \u0300 ^ \u0302 \" \u0308 ~ \u0303 = \u0304 c \u0327 v \u030c H \u030b")
_REFERENCES = commands("ref eqref autoref cref Cref pageref nameref vref")
_SILENT = {  # by how many of their arguments are no text
    **dict.fromkeys(
        commands(
            """documentclass usepackage input include subfile includeonly index vspace hspace color textcolor colorbox
            bibliography bibliographystyle pagestyle thispagestyle date thanks graphicspath cline cmidrule phantom
            hyperlink hypertarget glsadd nocite markright stepcounter refstepcounter rowcolor cellcolor scalebox
            raisebox parbox linespread enlargethispage newcounter newlength pagenumbering lstset tikzset"""
        ),
        1,
    ),
    **dict.fromkeys(
        commands(
            """setlength addtolength setcounter addtocounter import subimport rule multicolumn multirow resizebox
            markboth fontsize fcolorbox newtheorem addtocontents glslink numberwithin"""
        ),
        2,
    ),
    r"\glslink": 1,
    **dict.fromkeys(commands("addcontentsline definecolor"), 3),
}
_DIMENSIONS = commands("vskip hskip kern parindent parskip itemsep")
_LISTS = {"itemize": "ul", "enumerate": "ol", "description": "ul"}
_TABLES = {"tabular": 1, "tabularx": 2, "longtable": 1, "tabulary": 2}  # with the number of their arguments
_BOXES = {"minipage": 1, "multicols": 1, "column": 1, "subfigure": 1, "wrapfigure": 2, "thebibliography": 1, "list": 2}
_STATEMENT = re.compile(
    "theorem|lemma|proposition|corollary|definition|remark|example|exercise|solution|problem|proof|claim|abstract|note"
    "|assumption|thm|lem|prop|cor|defn|quote|quotation"
)
_UNNUMBERED = ("proof", "abstract", "remark", "note", "solution", "quote", "quotation")
_BREAK = '<span class="gap"></span>'


def _pieces(text: str) -> list[Piece]:
    kinds = {"gap": r"\par", "space": " "}
    found = (match for match in _TOKEN.finditer(text) if match.lastgroup != "nothing")
    return [Piece(kinds.get(match.lastgroup or "", match[0]), -1) for match in found]


def _raw(run: list[Piece] | None) -> str:
    return SLOT.sub("", text_of(run or [])).strip()


class _Typesetter:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.macros = flow, Macros(customary={})
        self.macros.ahead.update(flow.macros.ahead)
        self._open: list[tuple[str, str]] = []  # environments, each with the HTML that ends it
        self._depth, self._counts = 0, Counter[str]()
        self._last = self._title = ""  # the number that a label here stands for, and the heading above it

    def html(self, run: list[Piece]) -> str:
        """A group. Whatever it opens ends with it."""
        if self._depth > MAX_NESTING:
            return escape(text_of(run))
        stream, outside, parts = Stream(run), self._open, []
        self._open, self._depth = [], self._depth + 1
        while stream:
            with suppress(Unread):  # a macro that cannot be expanded
                parts.append(self._piece(stream.pop().text, stream))
        parts += (closing for _, closing in reversed(self._open))
        self._open, self._depth = outside, self._depth - 1
        return "".join(parts)

    def _piece(self, name: str, stream: Stream) -> str:
        inside = next((name for name, _ in reversed(self._open) if name), "")
        if name == "{":
            return self.html(stream.until("}"))
        if name in ("$", r"\(", r"\ensuremath"):
            run = stream.argument() if name == r"\ensuremath" else stream.until("$" if name == "$" else r"\)")
            return self.flow.inline(run)
        if name == "&" and inside in _TABLES:
            return "<td>"
        if name in ("\\\\", r"\newline", r"\tabularnewline"):
            stream.accept("*")
            stream.optional()
            return "<tr><td>" if inside in _TABLES else "<br>"
        if name in (r"\item", r"\bibitem"):
            label = self.html(stream.optional() or []) + (f"[{escape(stream.word())}]" if name != r"\item" else "")
            return ("<li>" if inside.rstrip("*") in _LISTS else _BREAK) + f"<b>{label}</b> " * bool(label)
        if name in _SIGNS or name[0] != "\\":
            return "" if name == "}" else escape(_SIGNS.get(name, name))
        return self._command(name, stream)

    def _command(self, name: str, stream: Stream) -> str:
        if name in DEFINERS:
            for definition in definitions(name, stream):
                self.macros.define(definition)
            return ""
        if name in (r"\begin", r"\end"):
            return self._begin(stream.word(), stream) if name == r"\begin" else self._end(stream.word(), stream)
        if name == r"\par":
            return _BREAK
        if name in _SWITCHES:
            self._open.append(("", f"</{_SWITCHES[name]}>"))
            return f"<{_SWITCHES[name]}>"
        is_known = any(name in table for table in (_DEPTHS, _STYLES, _CLASSES, _REFERENCES, _SILENT))
        if not is_known and self._expand(name, stream):
            return ""
        if name in _MARKS:
            return unicodedata.normalize("NFC", re.sub(r"^\w", rf"\g<0>{_MARKS[name]}", self.html(stream.argument())))
        if name in GLYPHS:
            return escape(GLYPHS[name])
        if name in _DIMENSIONS:
            while stream.peek() and re.fullmatch(r"[-=\d.]|pt|em|ex|cm|mm|in", stream.peek()):
                stream.pop()
            return ""
        return self._with_arguments(name, stream)

    def _with_arguments(self, name: str, stream: Stream) -> str:
        is_starred = stream.accept("*")
        if stream.accept("<"):  # the slides of beamer on which it shows
            stream.until(">")
        note = [run for _ in range(2) if (run := stream.optional())]
        for _ in range(_SILENT.get(name, 0)):
            stream.argument()
        if name in _DEPTHS:
            html = self.html(stream.argument())
            self._last, self._title = "" if is_starred else self._section_number(name), self.flow.words(html)
            return self.flow.heading(_DEPTHS[name], f"{self._last}&ensp;{html}" if self._last else html)
        if name in _STYLES:
            return f"<{_STYLES[name]}>{self.html(stream.argument())}</{_STYLES[name]}>"
        if name in _CLASSES:
            kind = "Table" if any(each == "table" for each, _ in self._open) else "Figure"
            head = f"{kind} {self._numbered(kind)}: " if name == r"\caption" else ""
            return f'<span class="{_CLASSES[name]}">{head}{self.html(stream.argument())}</span>'
        if name == r"\nameref":
            return self.flow.reference(f"title of {_raw(stream.argument())}")
        if name in _REFERENCES:
            return ("({})" if name == r"\eqref" else "{}").format(self.flow.reference(_raw(stream.argument())))
        if name == r"\label":
            label, last, self._last = _raw(stream.argument()), self._last, ""
            return self.flow.target(label, last) + self.flow.target(f"title of {label}", self._title)
        if "cite" in name and name not in _SILENT:
            return f"[{', '.join([escape(_raw(stream.argument())), *map(self.html, note)])}]"
        if name in (r"\includegraphics", r"\lstinputlisting"):
            kind = "figure" if name == r"\includegraphics" else "listing"
            return OMITTED.format(f"{kind}: {escape(_raw(stream.argument()).rpartition('/')[2])}")
        if name in (r"\glspl", r"\Glspl"):
            return self.html(stream.argument()) + "s"
        if name == r"\newglossaryentry":
            stream.argument(), stream.argument()
        return ""

    def _numbered(self, kind: str) -> str:
        self._counts[kind] += 1
        self._last = str(self._counts[kind])
        return self._last

    def _section_number(self, name: str) -> str:
        if name not in _LEVELS:
            return self._numbered(name) if name == r"\part" else ""
        self._counts[name] += 1
        for lower in _LEVELS[_LEVELS.index(name) + 1 :]:
            del self._counts[lower]
        return ".".join(str(self._counts[level]) for level in _LEVELS if level in self._counts)

    def _expand(self, name: str, stream: Stream) -> bool:
        """Put the body of one of the author's macros in its place. Of one that programs TeX, only its text is kept."""
        if not (macro := self.macros.meaning(name)) or macro.problem:
            return False
        if any("@" in text[1:] for text in macro.body):
            return True
        stream.push(self.macros.spend(name, filled(macro, arguments(name, macro, stream, -1), -1)))
        return True

    def _begin(self, name: str, stream: Stream) -> str:
        kind = name.rstrip("*")
        is_known = kind in _LISTS or kind in _TABLES or kind in _BOXES or _STATEMENT.fullmatch(kind)
        if not is_known and self._expand(rf"\begin{{{name}}}", stream):
            return ""
        option, self._last = stream.optional(), ""
        for _ in range(_TABLES.get(kind) or _BOXES.get(kind, 0)):
            stream.argument()
        if kind in _LISTS:
            opening, closing = f"<{_LISTS[kind]}>", f"</{_LISTS[kind]}>"
        elif kind in _TABLES:
            opening, closing = "<table><tr><td>", "</table>"
        elif _STATEMENT.fullmatch(kind):
            title = f" ({self.html(option)})" if option else ""
            words = kind.capitalize() + (f" {self._numbered(kind)}" if kind not in _UNNUMBERED and name == kind else "")
            head = f"<b>{words}{title}.</b> " * (not kind.startswith("quot"))
            opening, closing = f'<div class="block">{head}', "</div>"
        elif kind == "frame" and stream.peek() == "{":
            opening, closing = self.flow.heading(3, self.html(stream.argument())), _BREAK
        else:
            opening = closing = _BREAK
        self._open.append((kind, closing))
        return opening

    def _end(self, name: str, stream: Stream) -> str:
        kinds = [kind for kind, _ in self._open]
        if name.rstrip("*") not in kinds:
            self._expand(rf"\end{{{name}}}", stream)
            return ""
        start = len(kinds) - 1 - kinds[::-1].index(name.rstrip("*"))
        closed, self._open[start:] = self._open[start:], []
        return "".join(closing for _, closing in reversed(closed))


def _heading_matter(preamble: list[Piece]) -> Iterator[Piece]:
    """All that a preamble has for the page: the title and the authors."""
    for at, piece in enumerate(preamble):
        if piece.text in (r"\title", r"\author") and preamble[at + 1 : at + 2] == [Piece("{", -1)]:
            argument = Stream(list(islice(preamble, at + 1, at + 500))).argument()
            yield from (piece, Piece("{", -1), *argument, Piece("}", -1))


def from_tex(text: str, flow: Flow) -> str:
    preamble, body = ["", *re.split(r"\\begin\s*\{document\}", text, maxsplit=1)][-2:]
    html = _Typesetter(flow).html([*_heading_matter(_pieces(preamble)), *_pieces(body)])
    return re.sub(rf"(?:{_BREAK}\s*)+", _BREAK, html)
