"""The outline as one self-contained page, with MathML and no script."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from itertools import pairwise

from symeig.notation.tree import Text
from symeig.write import outline
from symeig.write.breaking import lead
from symeig.write.figures import inline_svg
from symeig.write.mathml import wrappable
from symeig.write.outline import Block, Chapter, Display, Line, Listing, Phrase, Span
from symeig.write.phrases import plain

_ROOM = 36.0  # ems for mathematics on a wide screen


def _span(span: Span) -> str:
    match span:
        case str():
            return escape(span, quote=False)
        case outline.Math(row):
            return wrappable(row)
        case outline.Styled(text, style):
            tag = "b" if style == "bold" else "code"
            return f"<{tag}>{escape(text)}</{tag}>"
        case outline.Label(number, anchor):
            return f'<a href="#{anchor}">({number})</a>'
        case outline.Target(outline.Label(number, anchor)):
            return f'<span class="target" id="{anchor}">({number})</span>'
        case outline.Mark(status):
            return f'<span class="mark {status}">{span.words}</span>'


def phrase(spans: Phrase) -> str:
    """Punctuation goes into the mathematics before it, since a browser would break the line between them."""
    joined = list(spans)
    for place, (span, following) in enumerate(pairwise(spans)):
        if isinstance(span, outline.Math) and isinstance(following, str) and following.startswith((".", ",", ";", ":")):
            joined[place : place + 2] = outline.Math((*span.row, Text(following[0]))), following[1:]
    return "".join(map(_span, joined))


def step(line: Line, is_open: bool = False) -> str:
    """A line of a display, which unfolds to its grounds if it has any."""
    left = f'<span class="left">{wrappable(line.left, True)}</span>'
    left = left if line.left else '<span class="left empty"></span>'
    right = f'<span class="right">{wrappable(line.right, True, continues=True)}</span>'
    note = f'<span class="note">{phrase(line.note)}</span>' if line.note else ""
    number = f'<span class="number">{f"({line.label.number})" if line.label else ""}</span>'
    content = f'<span class="formula">{left}{right}{note}</span>{number}'
    attributes = (f' id="{line.label.anchor}"' if line.label else "") + " open" * is_open
    if not line.grounds:
        return f'<div class="step"{attributes}><div class="line">{content}</div></div>'
    grounds = "".join(f"<p>{phrase(ground)}</p>" for ground in line.grounds)
    summary = f'<summary class="line">{content}</summary>'
    return f'<details class="step {line.status}"{attributes}>{summary}<div class="grounds">{grounds}</div></details>'


def _display(display: Display) -> str:
    margin = lead(display.lines, _ROOM)
    if len(display.lines) == 1:
        opening = '<div class="display">'
    elif margin is None:
        opening = '<div class="display chain hanging">'
    else:
        opening = f'<div class="display chain{" wide" * (margin > 4)}" style="--lead:{margin:.1f}em">'
    return opening + "\n".join(map(step, display.lines)) + "</div>"


def _listing(listing: Listing) -> str:
    lines = "".join(f'<li style="--depth:{depth}">{phrase(text)}</li>' for depth, text in listing.lines)
    body = f"<ol>{lines}</ol>" if lines else f"<pre>{escape(listing.source)}</pre>"
    legend = f'<p class="legend">{phrase(listing.legend)}</p>' if listing.legend else ""
    return f'<figure class="algorithm"><figcaption>{phrase(listing.caption)}</figcaption>{body}{legend}</figure>'


def _block(block: Block, level: int) -> str:
    match block:
        case outline.Paragraph(text):
            return f"<p>{phrase(text)}</p>"
        case outline.Subheading(text):
            return f"<h{level + 1}>{phrase(text)}</h{level + 1}>"
        case outline.Display():
            return _display(block)
        case outline.Listing():
            return _listing(block)
        case outline.Inset(kind, blocks):
            return f'<div class="{kind}">{"".join(_block(inner, level) for inner in blocks)}</div>'
        case outline.Picture(number, caption):
            image = f'<div class="drawing" role="img" aria-label="{escape(plain(caption))}">{inline_svg(block)}</div>'
            return f"<figure>{image}<figcaption><b>Figure {number}.</b> {phrase(caption)}</figcaption></figure>"


def body(chapter: Chapter, level: int) -> str:
    return "\n".join(_block(block, level) for block in chapter.blocks)


def section(chapter: Chapter, level: int, content: str, number: str = "") -> str:
    return f'<section id="{chapter.anchor}"><h{level}>{number}{phrase(chapter.title)}</h{level}>\n{content}</section>'


def style() -> str:
    return f"<style>\n{files('symeig.write').joinpath('page.css').read_text(encoding='utf-8')}</style>"


def document(chapters: Sequence[Chapter], contents: Sequence[str], heading: Phrase = ()) -> str:
    """The page for these chapters, each with the content that goes under its title."""
    if len(chapters) == 1:
        chapter = replace(chapters[0], title=heading or chapters[0].title)
        title, parts = plain(chapter.title), [section(chapter, 1, contents[0])]
    else:
        items = "".join(f'<li><a href="#{chapter.anchor}">{phrase(chapter.title)}</a></li>' for chapter in chapters)
        title, parts = (
            plain(heading) or "Derivations",
            [f"<nav><h1>{phrase(heading) or 'Contents'}</h1><ol>{items}</ol></nav>"],
        )
        for number, (chapter, content) in enumerate(zip(chapters, contents, strict=True), 1):
            parts.append(section(chapter, 2, content, f"{number}&ensp;"))
    head = [
        '<!DOCTYPE html>\n<html lang="en" class="symeig-page">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<link rel="icon" href="data:,">',
        f"<title>{escape(title)}</title>",
    ]
    return "\n".join([*head, style(), '<main class="symeig">', *parts, "</main>\n</html>\n"])
