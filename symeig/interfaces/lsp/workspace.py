"""The documents that the open files belong to, each with its last finished check."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from symeig.core.errors import SymeigError
from symeig.proof.entries import Place, Step
from symeig.proof.verdict import Status
from symeig.read.editing.fixes import Fix, fixes
from symeig.read.editing.rereading import Rereader, Version
from symeig.read.text.inputs import chapters
from symeig.read.text.project import root_of
from symeig.read.text.source import SUFFIXES, is_notebook

_next_serial = count().__next__


class Check:
    """One reading of a document, or why there is none. `texts` has each file that it read, by real path."""

    def __init__(self, reader: Rereader, unsaved: Mapping[str, str]) -> None:
        self.reader, self.serial = reader, _next_serial()
        self.version: Version | None = None
        self.failure: tuple[Place, str] | None = None
        self._fixes: dict[Step, list[Fix]] = {}
        top = Place(str(reader.path), 1)
        try:
            self.version = reader.read(unsaved)
        except SymeigError as error:
            self.failure = getattr(error, "place", top), str(error)
        except Exception as error:
            self.failure = top, f"symeig failed on this file with {error!r}. Please report it"
        self.files = reader.files
        self.texts = {str(reader.path): unsaved.get(str(reader.path), "")}
        self.texts |= {os.path.realpath(path): text for path, text in self.files.seen.items() if text is not None}

    @cached_property
    def steps(self) -> dict[str, list[Step]]:
        by_name: dict[str, list[Step]] = {}
        for step in self.version.checked.steps if self.version else ():
            by_name.setdefault(step.place.file, []).append(step)
        return {os.path.realpath(name): steps for name, steps in by_name.items()}

    def fixes(self, step: Step) -> list[Fix]:
        if step not in self._fixes and self.version:
            self._fixes[step] = fixes(self.reader, self.version, step)
        return self._fixes[step]


def _is_document(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not is_notebook(path)


def _main_of(path: Path, folders: Sequence[Path]) -> Path | None:
    """The document through which a file is checked, as it would be by `symeig check` on its folder."""
    if path.suffix == ".symeig":
        beside = (each for each in path.parent.glob("*") if each.stem == path.stem and _is_document(each))
        return min(beside, default=None)
    if path.suffix.lower() == ".tex" and not path.with_suffix(".symeig").exists():
        root = root_of(path.parent, folders)
        for folder in (folder for folder in path.parents if folder.is_relative_to(root)):
            for other in sorted(folder.glob("*.tex")):
                if other != path and path in chapters(other, root):
                    return other.resolve()
    return path if _is_document(path) else None


class Workspace:
    def __init__(self, timeout: float) -> None:
        self.checks: dict[Path, Check] = {}
        self._timeout = timeout
        self._readers: dict[Path, Rereader] = {}
        self._mains: dict[str, Path | None] = {}

    def forget_mains(self) -> None:
        self._mains = {}

    def mains(self, unsaved: Mapping[str, str], folders: Sequence[Path]) -> list[Path]:
        """The documents to check, in the order of the open files. All that was kept for others is let go."""
        known = self._mains
        for file in unsaved.keys() - known.keys():
            known[file] = _main_of(Path(file), folders)
        wanted = dict.fromkeys(main for file in unsaved if (main := known[file]))
        self._readers = {m: self._readers.get(m) or Rereader(m, None, self._timeout, folders) for m in wanted}
        self.checks = {main: check for main, check in self.checks.items() if main in wanted}
        return list(wanted)

    def refresh(self, main: Path, unsaved: Mapping[str, str]) -> bool:
        """Check a document again if any of its files has changed, and tell whether it had."""
        if (last := self.checks.get(main)) and last.files.are_unchanged(unsaved):
            return False
        self.checks = self.checks | {main: Check(self._readers[main], unsaved)}
        return True

    def check_of(self, file: str) -> Check | None:
        return next((check for check in self.checks.values() if file in check.texts), None)

    def unhinted(self) -> list[Step]:
        steps = (step for check in self.checks.values() for own in check.steps.values() for step in own)
        return [step for step in steps if step.status is Status.REFUTED and not has_hint(step)]


def has_hint(step: Step) -> bool:
    """Whether the search for a hint is over, so that asking for it takes no time."""
    return "hint" in vars(step.verdict)
