"""The author's own formulas as MathML, in rows that wrap on a narrow screen, with a mark on each relation sign."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from html import escape
from itertools import count, groupby

from symeig.notation.parse import parse
from symeig.proof.entries import Step
from symeig.read.errors import Unread
from symeig.read.notation.tokens import PLAIN
from symeig.read.text.definitions import Macro
from symeig.read.text.macros import Macros, name_of
from symeig.read.text.packages import DISPLAYS
from symeig.read.text.scanning import Maths
from symeig.read.text.tex import Piece, Stream, commands, pieces, text_of
from symeig.write.mathml import wrappable
from symeig.write.report.marks import Marks
from symeig.write.terminal import WRONG, printable

# What documents use beyond the commands that symeig prints, in terms of those.
_SUBSTITUTES = r"""
\def\coloneqq{:=} \def\eqqcolon{=:} \def\over{/} \def\ensuremath#1{#1} \def\cancel#1{#1} \def\mathclap#1{#1}
\def\cfrac{\frac} \def\tbinom{\binom} \def\dbinom{\binom} \def\smash#1{#1} \def\vphantom#1{} \def\hphantom#1{}
\def\substack#1{\begin{matrix}#1\end{matrix}} \def\mathnormal#1{#1} \def\mathbbm{\mathbb} \def\hdots{\dots}
\NewDocumentCommand\xrightarrow{o m}{\overset{#2}{\longrightarrow}} \def\pmod#1{\;(\mathrm{mod}\;#1)}
\def\intertext#1{\\ \notag \text{#1}\\} \let\shortintertext\intertext
\def\emph{\text} \def\textnormal{\text} \def\hbox{\text}
\def\thinspace{\,} \def\enspace{\;} \def\hfill{\quad} \def\qedhere{} \def\allowbreak{} \def\displaybreak{} \def\pause{}
\def\scriptscriptstyle{} \def\small{} \def\footnotesize{} \def\scriptsize{} \def\tiny{} \def\mathord#1{#1}
\def\eqref#1{(\text{#1})} \def\ref{\text} \def\Longleftarrow{\impliedby} \def\longleftarrow{\gets} \def\newline{\\}
\def\overrightarrow{\vec} \def\varPhi{\Phi} \def\varSigma{\Sigma} \def\succcurlyeq{\succeq} \def\arraystretch{}
"""
_TEXTS = commands("text textrm textit textsf texttt mbox")
_NO_WORDS = commands("textbf gls Gls glspl")
_LAYOUT = re.compile(rf"\\(?:begin|end)\{{(?:{DISPLAYS}|multlined|alignedat)\*?\}}")
_NUMBERED = re.compile("equation|align|alignat|flalign|gather|multline|eqnarray")
_RESPELLED = {r"\not =": r"\ne ", r"\not \in ": r"\notin ", r"\not ": "/", "smallmatrix": "matrix", "dcases": "cases"}
_LENGTH = re.compile(r" ?\[[-\d. ]+[a-z]{2}\]")  # the space after a row
_MARKED = re.compile(
    r"<msup><mo[^>]*>(?P<sign>[^<]*)</mo><mrow><mtext>⟦(?P<on>\d+)⟧</mtext></mrow></msup>(?P<minus><mo(?=>−))?"
    r"|⟦(?P<beside>\d+)⟧"
)
_SPACE = '<mspace width="0.2em"></mspace>'


@cache
def _substitutes() -> dict[str, Macro]:
    macros = Macros(customary={})
    macros.expand(pieces(_SUBSTITUTES))
    return macros.table


def _is_sign(piece: Piece) -> bool:
    return piece.text in PLAIN and PLAIN[piece.text].kind == "REL"


def _marked(run: list[Piece], offsets: Sequence[int]) -> list[Piece]:
    """The pieces with ⟦k⟧ as a script on the sign of the kth step, which comes through typesetting as it is."""
    marks, done = dict[int, Piece](), -1
    for number, offset in enumerate(offsets):
        first = next((k for k in range(done + 1, len(run)) if run[k].at == offset), None)
        if first is not None:
            done = next((k for k in range(first, len(run)) if _is_sign(run[k])), first)
            marks[done] = Piece(rf"^{{\text{{⟦{number}⟧}}}}", -1)
    clean = (Piece(text.replace("⟦", "["), at) for text, at in run)
    return [each for k, piece in enumerate(clean) for each in ((piece, marks[k]) if k in marks else (piece,))]


def _words(run: list[Piece], source: str) -> Iterator[Piece]:
    r"""The argument of \text, with its formulas taken out of it and its letters as they were typed."""
    is_maths = False
    yield Piece(r"\text{", -1)
    for at, alike in groupby(run, lambda piece: piece.at):
        is_typed = at >= 0 and not is_maths and not source[at : at + 1].isascii() and source[at] != "⟦"
        for piece in [Piece(source[at], at)] if is_typed else alike:
            is_maths ^= (is_switch := piece.text in ("$", r"\(", r"\)"))
            if is_switch:
                yield Piece("}" if is_maths else r"\text{", -1)
            elif is_maths or piece.text not in ("{", "}", *_TEXTS, *_NO_WORDS):
                yield Piece(r" }\text{", -1) if piece.text == " " and not is_maths else piece  # a line may break here
    yield Piece("" if is_maths else "}", -1)


def _ends_operand(run: Sequence[Piece]) -> bool:
    last = next((text for text, _ in reversed(run) if text != " "), "")
    return last.isalnum() or last in ("}", ")", "]") or (last in PLAIN and PLAIN[last].kind == "NAME")


def _latex(run: list[Piece], source: str = "") -> str:
    stream, done = Stream(run), list[Piece]()
    while stream:
        piece = stream.pop()
        if piece.text == r"\top" and _ends_operand(done):  # a \T from elsewhere brings its own ^
            done.append(Piece("^", -1))
        done += _words(stream.argument(), source) if piece.text in _TEXTS else [piece]
    text = "".join(text + " " * bool(re.fullmatch(r"\\[A-Za-z]+", text)) for text, _ in done)
    for old, new in _RESPELLED.items():
        text = text.replace(old, new)
    return printable(re.sub(rf"(?<=\\\\){_LENGTH.pattern}", "", text))


class _Row:
    def __init__(self) -> None:
        self.cells: list[list[Piece]] = [[]]
        self.labels: list[str] = []
        self.tag: str | None = None  # empty for a row that has no number


def _rows(run: list[Piece]) -> list[_Row]:
    """The rows and cells of a display. Those of a matrix, or of anything in brackets, stay together."""
    stream, rows, depth = Stream(run), [_Row()], 0
    while stream:
        name, row = name_of(piece := stream.pop(), stream), rows[-1]
        if name == r"\label":
            row.labels.append(stream.word())
        elif name in (r"\tag", r"\nonumber", r"\notag"):
            stream.accept("*")
            row.tag = stream.word() if name == r"\tag" else ""
        elif not depth and _LAYOUT.fullmatch(name):
            for _ in range(2 if re.match(r"\\begin.align(ed)?at", name) else 1):
                stream.argument()
        elif not depth and name == "\\\\":
            if _LENGTH.match(text_of(ahead := [stream.pop() for _ in range(min(len(stream), 12))])):
                del ahead[: [text for text, _ in ahead].index("]") + 1]
            stream.push(ahead)
            rows.append(_Row())
        elif not depth and name == "&":
            row.cells.append([])
        else:
            depth += (piece.text in ("{", r"\begin", r"\left")) - (piece.text in ("}", r"\end", r"\right"))
            row.cells[-1].append(piece)
    return [row for row in rows if any(text_of(cell).strip() for cell in row.cells) or row.labels]


class Formulas:
    def __init__(self, marks: Marks, target: Callable[[str, str], str]) -> None:
        self._marks, self._target, self._numbers = marks, target, count(1)

    def inline(self, run: list[Piece]) -> str:
        return wrappable(parse(_latex(_plainer(_marked(run, ())))))

    def typeset(self, maths: Maths, run: list[Piece], placed: Sequence[tuple[int, Step]], label: str) -> str:
        steps, run = [step for _, step in placed], _plainer(_marked(run, [offset for offset, _ in placed]))
        if maths.is_display:
            html = self._display(maths, _rows(run), label)
        else:
            html = wrappable(parse(_latex(run, maths.source.text)))
        shown: set[Step] = set()

        def button(found: re.Match[str]) -> str:
            shown.add(step := steps[int(found["on"] or found["beside"])])
            if found["beside"]:
                return self._marks.sign(step)
            minus = '<mo form="prefix"' * bool(found["minus"])
            return f"{_SPACE}<mtext>{self._marks.sign(step, found['sign'])}</mtext>{_SPACE}{minus}"

        for step in steps:
            if step.status in WRONG and step.text:
                self._marks.rows[step] = wrappable(parse(_latex(_plainer(_marked(pieces(step.text), ())))), True)
        return _MARKED.sub(button, html) + "".join(self._marks.aside(step) for step in steps if step not in shown)

    def _display(self, maths: Maths, rows: list[_Row], label: str) -> str:
        is_numbered, parts = _NUMBERED.fullmatch(maths.environment) is not None, []
        is_one = maths.environment in ("equation", "multline", "")
        for row in rows[:-1] if is_one else ():
            rows[-1].labels += row.labels
            row.labels, row.tag = [], row.tag or ""
        for row in rows:
            labels = row.labels + [label] * (bool(label) and row is rows[-1])
            tag = str(next(self._numbers)) if row.tag is None and (is_numbered or labels) else row.tag or ""
            tag = escape(printable(tag))
            targets = "".join(self._target(each, tag) for each in labels)
            number = f'<span class="tag">{targets}{f"({tag})" * bool(tag)}</span>'
            parts.append(f'<span class="row">{_cells(row, maths)}{number}</span>')
        return f'<span class="equations">{"".join(parts)}</span>'


def _plainer(run: list[Piece]) -> list[Piece]:
    with suppress(Unread):
        return Macros(customary=_substitutes()).expand(run)
    return run


def _cells(row: _Row, maths: Maths) -> str:
    """A row is aligned at its first & alone, so that the rest of it can wrap."""
    left, *others = (_latex(cell, maths.source.text) for cell in row.cells)
    if not others:
        return f'<span class="whole">{wrappable(parse(left), True)}</span>'
    gap = r"\qquad " * ("eqnarray" not in maths.environment)
    right = "".join(gap * (number % 2) + cell for number, cell in enumerate(others))
    sides = wrappable(parse(left), True), wrappable(parse(right), True, continues=True)
    return '<span class="before">{}</span><span class="after">{}</span>'.format(*sides)
