"""Working ahead in a long document, for a reading that goes on in another process.

A stretch is judged without the relations before it, so its steps may be wrong and are thrown away. What is sent is
the prover's answers. Each is for a claim with its hypotheses, and is used only if the real reading asks just that.
"""

from collections.abc import Iterator, Sequence

from symeig.read.document import Display, Document
from symeig.read.keeping import Keep, empty_caches
from symeig.read.steps.events import Link, Section
from symeig.read.steps.walk import Walk


def count_relations(document: Document) -> int:
    displays = (part for part in document.parts if isinstance(part, Display))
    return sum(len(chain.signs) for display in displays for chain in display.chains)


def _stretch(sections: Sequence[Section], number: int, count: int) -> Iterator[Link]:
    """A step mostly rests on its own section, so only one that is longer than a stretch is cut."""
    by_section = [[event for event in section.events if isinstance(event, Link)] for section in sections]
    length = sum(map(len, by_section)) // count + 1
    for links in by_section:
        yield from (link for link in links if (link if len(links) > length else links[0]).order // length == number)


class _Skimming(Walk):
    """A walk that passes over all relations but some."""

    judged = frozenset[Link]()

    def take(self, event: object) -> None:
        if not isinstance(event, Link) or event in self.judged:
            super().take(event)


class Scout:
    def __init__(self, document: Document, timeout: float) -> None:
        self._document, self._timeout = document, timeout
        self._sections: Sequence[Section] = ()

    def answers(self, stretch: int, stretches: int) -> bytes:
        """For `Keep.take_in`: the answers in one of so many stretches of about equal length."""
        if self._sections:
            empty_caches()
        keep = Keep()
        with keep.in_use():
            walk = _Skimming(self._document, self._timeout, self._sections)
            self._sections = walk.sections
            walk.judged = frozenset(_stretch(walk.sections, stretch, stretches))
            walk.run()
        return keep.packed()
