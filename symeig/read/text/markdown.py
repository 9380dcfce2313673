"""Markdown with everything that holds no mathematics blanked out, so that places stay as they are."""

import re
from functools import cache

from markdown_it import MarkdownIt

from symeig.read.errors import MAX_NESTING

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n\w[^\n]*:.*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^(?: {0,3}>)+")
_MATHS_FENCE = re.compile(r"\{?math\}?(\s|$)")
_PROSE_FENCE = re.compile(
    r"\{(prf:\w+|admonition|note|tip|hint|warning|important|attention|caution|seealso|margin|sidebar|dropdown"
    r"|toggle|exercise|solution|proof|theorem|lemma|definition|example)\b"
)
_OPTION = re.compile(r"\s*:[\w-]+:")


@cache
def _parser() -> MarkdownIt:
    # Indented text is more often a formula or an admonition than code, and HTML may hold formulas.
    return MarkdownIt("zero").enable(["fence", "blockquote", "list"])


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _fence_as_display(lines: list[str], start: int, end: int) -> None:
    lines[start] = "$$".ljust(len(lines[start]))
    for number in range(start + 1, end - 1):
        if _OPTION.match(lines[number]):
            lines[number] = blank(lines[number])
    if end - 1 > start and lines[end - 1].strip(" \t>")[:3] in ("```", "~~~"):
        lines[end - 1] = "$$".ljust(len(lines[end - 1]))


def _masked(lines: list[str], depth: int) -> list[str]:
    for token in _parser().parse("\n".join(lines)):
        start, end = token.map or (0, 0)
        info = token.info.strip()
        if token.type == "blockquote_open":
            lines[start:end] = [_QUOTE_MARKS.sub(lambda marks: blank(marks[0]), line) for line in lines[start:end]]
        elif token.type == "fence" and _MATHS_FENCE.match(info):
            _fence_as_display(lines, start, end)
        elif token.type == "fence":
            inside = lines[start + 1 : end - 1]
            lines[start:end] = map(blank, lines[start:end])
            if _PROSE_FENCE.match(info) and depth < MAX_NESTING:
                lines[start + 1 : end - 1] = _masked(inside, depth + 1)
    return lines


def masked(text: str) -> str:
    """The text without front matter, code blocks and quote marks. A `math` fence becomes `$$`."""
    text = _FRONT_MATTER.sub(lambda found: blank(found[0]), text)
    return "\n".join(_masked(text.split("\n"), 0))
