"""The files of one reading, as an editor holds them or else as they are on disk."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from symeig.core.errors import LimitExceeded, SymeigError
from symeig.read.errors import MAX_FILE_BYTES
from symeig.read.text.source import read_text


class Files:
    """`unsaved` is by real path. `seen` has all that the reading depends on, with None for what could not be read."""

    def __init__(self, unsaved: Mapping[str, str] = {}) -> None:
        self.unsaved = unsaved
        self.seen: dict[Path, str | None] = {}

    def text(self, path: Path) -> str:
        self.seen[path] = None
        if (text := self.unsaved.get(os.path.realpath(path))) is None:
            text = read_text(path)
        elif len(text) > MAX_FILE_BYTES:
            raise LimitExceeded(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        self.seen[path] = text
        return text

    def _if_any(self, path: Path) -> str | None:
        with suppress(SymeigError):
            return self.text(path)
        return None

    def has(self, path: Path) -> bool:
        """Whether there is such a file. One that appears later outdates the reading."""
        if not (is_there := os.path.isfile(path) or os.path.realpath(path) in self.unsaved):
            self.seen[path] = None
        return is_there

    def are_unchanged(self, unsaved: Mapping[str, str] = {}) -> bool:
        now = Files(unsaved)
        return all(now._if_any(path) == text for path, text in self.seen.items())
