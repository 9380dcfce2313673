"""The outline as LaTeX: a whole document, or a fragment for the user's own paper."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

from symeig.notation.as_latex import as_latex
from symeig.notation.tree import Row
from symeig.proof.derivation import Derivation
from symeig.write import outline
from symeig.write.breaking import broken, courses, lead, phrase_width, width
from symeig.write.composing import compose
from symeig.write.outline import Block, Chapter, Display, Inset, Label, Line, Listing, Phrase, Picture, Span
from symeig.write.phrases import plain
from symeig.write.tex_text import RAGGED_BREAK, escaped, stand_ins

# Widths in ems: of our own page, of the standard article's, and of what a display loses to its indent and number.
_PAGE, _ARTICLE, _MARGINS, _INSET = 41.0, 32.5, 5.0, 1.5
_NOTE_SCALE = 0.85
_LINES_KEPT_TOGETHER, _LINKS_KEPT_TOGETHER = 25, 4  # on one page: of an algorithm, and of a chain

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[textwidth=16cm,vmargin=2.6cm]{geometry}
\usepackage{amsmath,amssymb,graphicx,xcolor,microtype}
\usepackage[font=small,labelfont=bf,labelsep=period,hypcap=false,skip=4pt]{caption}
\usepackage[colorlinks,allcolors=blue!45!black,bookmarksnumbered]{hyperref}
\allowdisplaybreaks
\raggedbottom
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5\baselineskip plus 2pt}
\setlength{\emergencystretch}{4em}
\setcounter{tocdepth}{1}
\setlength{\lineskip}{3pt}
\renewcommand{\arraystretch}{1.12}
\relpenalty=5000
\AtBeginDocument{\setlength{\abovedisplayskip}{5pt plus 2pt}\setlength{\belowdisplayskip}{5pt plus 2pt}}
\newcommand{\stepnote}[1]{\llap{\footnotesize\color{black!70}#1}}
\newcommand{\stepmark}[1]{\textcolor{red!70!black}{\fbox{\sffamily\bfseries\footnotesize#1}}}"""
_MACROS = r"""\setcounter{MaxMatrixCols}{100}
{\sbox0{$\hat{\dot{x}}$}}% without this, amsmath fails on an accent over a bold accent
\providecommand{\stepnote}[1]{\llap{\footnotesize#1}}
\providecommand{\stepmark}[1]{\fbox{\sffamily\bfseries\footnotesize#1}}
\ifdefined\raggedbreak\else\DeclareRobustCommand{\raggedbreak}{\nobreak\hfil\penalty200\hfilneg}\fi
\providecommand{\shrunk}[2]{\resizebox{\ifdim\width>#1 #1\else\width\fi}{!}{$#2$}}"""
_INSET_FONTS = {"statement": r"\itshape", "evidence": r"\footnotesize\setlength{\parskip}{2pt}"}


def _fitted(row: Row, room: float, style: str = "") -> str:
    """What cannot be broken, such as a wide matrix, is scaled down if TeX finds it too wide."""
    return as_latex(row) if width(row) <= room else rf"\shrunk{{{room:.1f}em}}{{{style} {as_latex(row)}}}"


def _tag(label: Label | None) -> str:
    if label is None:
        return r" \notag"
    return rf" \label{{{label.anchor}}}" if label.is_equation else rf" \tag{{{label.number}}}"


class _Writer:
    def __init__(self, room: float, figure_file: Callable[[Picture], str] | None) -> None:
        self.room, self.figure_file = room, figure_file

    def span(self, span: Span) -> str:
        match span:
            case str():
                return escaped(span)
            case outline.Math(row):
                room = self.room * 0.6
                first, *rest = (_fitted(part, room) for part in broken(row, room))
                return f"${first or '{}'}$" + "".join(f"{RAGGED_BREAK}${{}}{part}$" for part in rest)
            case outline.Styled(text, style):
                return (r"\textbf" if style == "bold" else r"\texttt") + f"{{{escaped(text)}}}"
            case outline.Label(_, anchor, True):
                return rf"\eqref{{{anchor}}}"
            case outline.Label(number) | outline.Target(outline.Label(number)):
                return f"({number})"
            case outline.Mark():
                return rf"\stepmark{{{span.words}}}"

    def phrase(self, phrase: Phrase) -> str:
        return "".join(map(self.span, phrase))

    def heading(self, command: str, phrase: Phrase) -> str:
        text = self.phrase(phrase)
        if self.figure_file and re.search(r"[^ -~]|[\\$]", text):
            bookmark = re.sub(r"[^A-Za-z0-9À-ÿ ,.:;'()+=/-]", "", plain(phrase))
            text = rf"\texorpdfstring{{{text}}}{{{bookmark}}}"
        return rf"{{\raggedright\{command}{{{text}}}}}"

    def _rows(self, line: Line, margin: float | None) -> Iterator[str]:
        room = self.room - _MARGINS
        *upper, last = courses(line, margin, room)
        right_room, note = room - (margin or 0), self.phrase(line.note)
        is_marked = any(isinstance(span, outline.Mark) for span in line.note)
        note_width = _NOTE_SCALE * phrase_width(line.note) + 2 * is_marked
        is_beside = width(last.right) + note_width + 1 <= right_room
        for course in (*upper, last):
            right = _fitted(course.right, right_room, r"\displaystyle")
            row = rf"\quad {as_latex(course.left)} &{right} &&"
            if course is not last:
                yield row + r" \notag \\*"
                continue
            row += rf" \stepnote{{{note}}}" if note and is_beside else ""
            row += r"\;"  # amsmath keeps a column clear of the number only if it has some width
            row += _tag(line.label)
            yield row + (r" \\*[-0.6ex]" if note and not is_beside else r" \\")
        if note and not is_beside:
            text = note if note_width < room - 2 else rf"\parbox[t]{{0.8\linewidth}}{{\raggedleft {note}}}"
            yield rf"&&& \stepnote{{{text}}}\; \notag \\"

    def display(self, display: Display) -> str:
        margin = lead(display.lines, self.room - _MARGINS)
        rows = "\n".join("  " + row for line in display.lines for row in self._rows(line, margin))
        rows = rows.removesuffix(r" \\")
        if len(display.lines) <= _LINKS_KEPT_TOGETHER:
            rows = rows.replace(" \\\\\n", " \\\\*\n")
        return "\\begin{flalign}\n" + rows + "\n\\end{flalign}"

    def _source_lines(self, source: str) -> Iterator[str]:
        for line in source.splitlines():
            for part in textwrap.wrap(line, int(self.room * 2), subsequent_indent=" " * 8) or [""]:
                yield r"{\ttfamily\footnotesize\strut{}" + "~".join(map(escaped, part.split(" "))) + "}"

    def listing(self, listing: Listing) -> str:
        lines = [
            rf"\hangindent={1.5 * depth + 4}em\hspace*{{{1.5 * depth + 1}em}}\strut{{}}{self.phrase(text)}"
            for depth, text in listing.lines
        ]
        lines += self._source_lines(listing.source)
        lines += [rf"{{\footnotesize {self.phrase(listing.legend)}}}"] * bool(listing.legend)
        rule = r"\par\nopagebreak\smallskip\hrule\nopagebreak\smallskip"
        between = r"\par\nopagebreak" if len(lines) < _LINES_KEPT_TOGETHER else r"\par"
        return "\n".join(
            [
                r"\par\bigskip\pagebreak[1]{\setlength{\parskip}{1pt}\raggedright",
                r"\hrule height 0.8pt\nopagebreak\smallskip",
                self.phrase(listing.caption) + rule,
                f"{between}\n".join(lines) + rule + r"}\medskip",
            ]
        )

    def inset(self, inset: Inset) -> str:
        font = _INSET_FONTS.get(inset.kind, "")
        if inset.kind == "evidence":
            rule = r"\par\medskip\noindent\rule{0.25\linewidth}{0.4pt}\par\nopagebreak"
            return f"{{{font}{rule}\n{self.blocks(inset.blocks)}\\par}}"
        inner = _Writer(self.room - _INSET, self.figure_file).blocks(inset.blocks)
        shape = rf"\setlength{{\leftmargin}}{{{_INSET}em}}\setlength{{\topsep}}{{0pt}}"
        return f"\\begin{{list}}{{}}{{{shape}}}\\item\\relax{font}\n{inner}\n\\end{{list}}"

    def block(self, block: Block) -> str:
        match block:
            case outline.Paragraph(text):
                return self.phrase(text)
            case outline.Subheading(text):
                return self.heading("subsection*", text)
            case outline.Display():
                return self.display(block)
            case outline.Listing():
                return self.listing(block)
            case outline.Inset("supposition", blocks) if self.room < _ARTICLE - _INSET:
                return self.blocks(blocks)  # LaTeX nests lists only so deep
            case outline.Inset():
                return self.inset(block)
            case outline.Picture() if self.figure_file:
                size = r"width=\linewidth,height=0.4\textheight,keepaspectratio"
                image = rf"\includegraphics[{size}]{{{self.figure_file(block)}}}"
                caption = rf"\captionof{{figure}}{{{self.phrase(block.caption)}}}"
                return "\n".join(
                    [r"\medskip\begin{minipage}{\linewidth}\centering", image, caption, r"\end{minipage}\medskip"]
                )
        return "% A figure is left out here: `symeig render` draws it."

    def blocks(self, blocks: Sequence[Block]) -> str:
        """A display belongs to the paragraph round it, so that TeX adds no empty line."""
        text, previous = "", None
        for block in blocks:
            joins = isinstance(block, Display) and isinstance(previous, outline.Paragraph | Display)
            goes_on = isinstance(block, outline.Paragraph) and plain(block.text)[:1].islower()
            joins |= goes_on and isinstance(previous, Display)
            text += "" if previous is None else "\n" if joins else "\n\n"
            text += "\\noindent" * (isinstance(block, Display) and not joins) + self.block(block)
            previous = block
        return text


def document(chapters: Sequence[Chapter], figure_file: Callable[[Picture], str], title: Phrase = ()) -> str:
    writer = _Writer(_PAGE, figure_file)
    title = title or chapters[0].title * (len(chapters) == 1)
    body = [rf"\begin{{center}}\LARGE {writer.phrase(title)}\end{{center}}\medskip"] * bool(title)
    if len(chapters) == 1:
        body.append(writer.blocks(chapters[0].blocks))
    else:
        body += [r"\numberwithin{equation}{section}", r"\tableofcontents", r"\clearpage"]
        for chapter in chapters:
            body += (r"\bigskip\pagebreak[2]" + writer.heading("section", chapter.title), writer.blocks(chapter.blocks))
    text = "\n\n".join([r"\begin{document}", *body, r"\end{document}"])
    characters = (rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{{latex}}}" for c, latex in stand_ins(text).items())
    return "\n".join([_PREAMBLE, _MACROS, *characters, "", text, ""])


def fragment(derivation: Derivation) -> str:
    """The derivation for a paper that loads amsmath, amssymb and graphicx, without its title and figures."""
    (chapter,) = compose([derivation])
    text = _Writer(_ARTICLE, None).blocks(chapter.blocks)
    text = text.translate({ord(character): latex for character, latex in stand_ins(text).items()})
    loose = r"{\setlength{\emergencystretch}{4em}"
    return "\n".join([r"% Needs \usepackage{amsmath,amssymb,graphicx}.", _MACROS, loose, text, r"\par}", ""])
