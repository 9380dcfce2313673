"""Where running text is inside a footnote, a pair of brackets or the description of a picture."""

import re

_BRACKET = re.compile(r"\\.|([][(){}])")


class Asides:
    def __init__(self) -> None:
        self._depth = 0  # any bracket closes any other, as in (0, 1]

    @property
    def is_open(self) -> bool:
        return self._depth > 0

    def begin(self) -> None:
        self._depth += 1

    def follow(self, text: str) -> None:
        for bracket in filter(None, _BRACKET.findall(text)):
            if self.is_open:
                self._depth += 1 if bracket in "([{" else -1

    def end_paragraph(self) -> None:
        """A note in Markdown has no closing bracket, and an author may forget one."""
        self._depth = 0
