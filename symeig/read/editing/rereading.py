"""Reading one document again and again. Each reading is whole, as a fresh one is, but finds most answers kept."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from symeig.core.errors import SymeigError
from symeig.core.limits import check_time, without_collecting
from symeig.proof.entries import Step
from symeig.read.context.facts import Fact
from symeig.read.document import Document
from symeig.read.keeping import Keep, empty_caches
from symeig.read.meaning.scope import Key, Meaning
from symeig.read.prose.phrases import Description
from symeig.read.reader import CheckedDocument, open_document
from symeig.read.steps.events import Link, Opening
from symeig.read.steps.walk import Progress, Walk
from symeig.read.text.files import Files

_SWEPT = 50  # readings after which the caches of functions are emptied


class InForce(NamedTuple):
    meanings: dict[Key, Meaning]
    facts: list[Fact]
    taken: frozenset[str]


class Noting(Walk):
    """A walk that notes the relation of each step, and what was in force at each formula."""

    def __init__(self, document: Document, timeout: float) -> None:
        super().__init__(document, timeout)
        self.links: dict[Step, Link] = {}
        self._at_formula: dict[int, InForce] = {}  # by serial
        self._at_sentence: dict[int, InForce] = {}  # by the serial of its last formula
        self._sentence = 0

    def take(self, event: object) -> None:
        check_time()
        count = len(self.steps)
        super().take(event)
        if isinstance(event, Opening | Description | Link):
            scope = self.knowledge.scope
            now = InForce(dict(scope.meanings), list(self.knowledge.facts), frozenset(scope.taken))
            self._sentence = event.serial if isinstance(event, Opening) else self._sentence
            self._at_sentence[self._sentence] = now
            if isinstance(event, Link):
                self._at_formula[event.serial] = now
                self.links |= dict.fromkeys(self.steps[count:], event)

    def in_force(self, serial: int) -> InForce | None:
        ends = list(self._at_sentence)
        found = ends[bisect_left(ends, serial) :]
        return self._at_formula.get(serial) or (self._at_sentence[found[0]] if found else None)


class Version(NamedTuple):
    """One state of a document, checked."""

    checked: CheckedDocument
    walk: Noting


class Rereader:
    """It takes the arguments of `read_document`. `files` are those of the last reading, also if that raised."""

    def __init__(
        self, path: Path, context: Path | None = None, timeout: float = 10.0, folders: Sequence[Path] = ()
    ) -> None:
        self.path, self.timeout, self._context, self._folders = path, timeout, context, folders
        self.files, self.keep = Files(), Keep()
        self._last: Version | None = None
        self._swept = 0

    def read(self, unsaved: Mapping[str, str] = {}, progress: Progress = lambda *_: None) -> Version:
        if self._last is None or not self.files.are_unchanged(unsaved):
            self._last, self.files = None, Files(unsaved)
            self._last = self.tried(self.files, progress)
        return self._last

    def tried(self, files: Files, progress: Progress = lambda *_: None) -> Version:
        """The document as it would be with some texts."""
        with self.keep.in_use(), without_collecting():
            walk = Noting(self.opened(files), self.timeout)
            return Version(CheckedDocument(walk, self.timeout, progress), walk)

    def sweep(self) -> None:
        """Now and then, let go of what earlier edits left behind. Call it when nobody is waiting."""
        if self._last is not None and self.keep.reading >= self._swept + _SWEPT:
            self._swept = self.keep.reading
            empty_caches()
            with suppress(SymeigError):
                self.tried(Files(self.files.unsaved))  # so that the next edit finds them warm

    def opened(self, files: Files) -> Document:
        return open_document(files, self.path, self._context, self._folders)
