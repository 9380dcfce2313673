"""The outline as Markdown, with mathematics in the forms that GitHub shows."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

from symeig.notation.as_latex import as_latex
from symeig.notation.tree import Row
from symeig.write import outline
from symeig.write.breaking import broken, courses, lead, width
from symeig.write.outline import Block, Chapter, Display, Line, Listing, Phrase, Picture, Span
from symeig.write.phrases import as_row, plain

_ROOM = 40.0  # ems


def _latex(row: Row) -> str:
    """GitHub refuses \\operatorname, and takes < for the start of a tag."""
    latex = re.sub(r"\\operatorname\{([^{}]*)\}", r"\\mathop{\\mathrm{\1}}", as_latex(row))
    return latex.replace("<", r"\lt").replace(">", r"\gt")


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|~])", r"\\\1", text).replace("$", "<span>$</span>")


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _span(span: Span) -> str:
    match span:
        case str():
            return _escaped(span)
        case outline.Math(row):
            return f"$`{_latex(row)}`$" if row else ""
        case outline.Styled(text, "bold"):
            return f"**{_escaped(text)}**"
        case outline.Styled(text):
            return f"{_fence(text, 1)} {text} {_fence(text, 1)}" if "`" in text else f"`{text}`"
        case outline.Label(number) | outline.Target(outline.Label(number)):
            return f"({number})"
        case outline.Mark():
            return f"**\\[{span.words}\\]**"


def _phrase(phrase: Phrase) -> str:
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", "".join(map(_span, phrase)))  # or it would start a list


def _small(row: Row) -> str:
    return r"{\small " + _latex(row).replace(r"} \text{", "") + "}"


def _rows(line: Line, margin: float | None, widest: float) -> Iterator[str]:
    *upper, last = courses(line, margin, _ROOM)
    note = as_row(line.note)
    is_beside = widest + 0.9 * width(note) <= _ROOM
    for course in upper:
        yield f"{_latex(course.left)} &{_latex(course.right)}"
    number = rf"\quad \text{{({line.label.number})}}" if line.label else ""
    yield f"{_latex(last.left)} &{_latex(last.right)} && {_small(note) if note and is_beside else ''} & {number}"
    for part in broken(note, max(widest, 0.7 * _ROOM)) if note and not is_beside else ():
        yield rf"&\qquad {_small(part)}"


def _display(display: Display) -> str:
    margin = lead(display.lines, _ROOM)
    widest = max(width(course.right) for line in display.lines for course in courses(line, margin, _ROOM))
    rows = (row.strip() for line in display.lines for row in _rows(line, margin, max(widest + (margin or 0), 15)))
    return "```math\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n```"


def _listing(listing: Listing) -> str:
    fence = _fence(listing.source, 3)
    lines = "\\\n".join("&emsp;&emsp;" * depth + _phrase(text) for depth, text in listing.lines)
    source = f"{fence}python\n{listing.source}\n{fence}" if listing.source else ""
    return "\n\n".join(filter(None, [_phrase(listing.caption), lines, source, _phrase(listing.legend)]))


def _block(block: Block, level: int, figure_file: Callable[[Picture], str]) -> str:
    match block:
        case outline.Paragraph(text):
            return _phrase(text)
        case outline.Subheading(text):
            return f"{'#' * (level + 1)} {_phrase(text)}"
        case outline.Display():
            return _display(block)
        case outline.Listing():
            return _listing(block)
        case outline.Inset(kind, blocks):
            inner = "\n\n".join(_block(part, level, figure_file) for part in blocks)
            return f"---\n\n{inner}" if kind == "evidence" else textwrap.indent(inner, "> ", lambda _: True)
        case outline.Picture(number, caption):
            return f"![{_escaped(plain(caption))}]({figure_file(block)})\n\n**Figure {number}.** {_phrase(caption)}"


def document(chapters: Sequence[Chapter], figure_file: Callable[[Picture], str], title: Phrase = ()) -> str:
    level = min(len(chapters), 2)
    parts: list[str] = []
    if level == 2:
        items = (f"{k}. [{_escaped(plain(chapter.title))}](#{chapter.anchor})" for k, chapter in enumerate(chapters, 1))
        parts += ("# " + (_phrase(title) or "Contents"), "\n".join(items))
    for number, chapter in enumerate(chapters, 1):
        opening = f'<a id="{chapter.anchor}"></a>\n\n## {number}. ' if level == 2 else "# "
        parts += (
            opening + _phrase(title * (level == 1) or chapter.title),
            *(_block(block, level, figure_file) for block in chapter.blocks),
        )
    return "\n\n".join(parts) + "\n"
