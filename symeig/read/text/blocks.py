"""The blocks of Markdown as environments of LaTeX, so that the prose of both is read alike."""

import re

_MARK = re.compile(
    r"""^[ \t]*(?P<fence>:{3,}|`{3,})[ \t]*(?:(?:\{[.\#]?|(?<=:)[ ]?)(?:prf:)?(?P<name>[a-z]+)[^\n]*)?$
    |(?P<quote>^(?=[ \t]*(?:>|(?:!!!|\?\?\?\+?)[ ])))
    |(?=\n[ \t]*\n(?![ \t\n>]))  # the end of a quotation, or of the indented text of an admonition""",
    re.VERBOSE | re.MULTILINE,
)


class Blocks:
    def __init__(self) -> None:
        self._fences: list[tuple[str, str]] = []  # those that are open, each with its name
        self._is_quoting = False

    def _written(self, mark: re.Match[str]) -> str:
        if mark["name"]:
            self._fences.append((mark["fence"], mark["name"]))
            return rf"\begin{{{mark['name']}}}"
        if mark["fence"]:
            is_closing = self._fences and self._fences[-1][0] == mark["fence"]
            return rf"\end{{{self._fences.pop()[1]}}}" if is_closing else ""
        return self._quote(is_inside=mark["quote"] is not None)

    def _quote(self, *, is_inside: bool) -> str:
        was_inside, self._is_quoting = self._is_quoting, is_inside
        return "" if was_inside == is_inside else "\\begin{quote}\n" if is_inside else r"\end{quote}"

    def marked(self, text: str, live: str, start: int, end: int) -> str:
        """The next stretch of prose. `live` is the text with all that is not read blanked out."""
        found: list[str] = []
        for mark in _MARK.finditer(text, start, end):
            if written := self._written(mark):
                found += live[start : mark.start()], written
                start = mark.end()
        last = self._quote(is_inside=False) if end == len(text) else ""
        return "".join([*found, live[start:end], last]).replace("\0", "")
