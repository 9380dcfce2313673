"""`check --watch`. Each document keeps its reader, which redoes only what a save has touched."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symeig.interfaces.cli.checking import Options, check
from symeig.interfaces.cli.progress import bar
from symeig.interfaces.load.finding import find_files
from symeig.proof.derivation import Derivation

if TYPE_CHECKING:
    from symeig.read.editing.rereading import Rereader

_QUIET = 20  # milliseconds without a change, after which a save is taken to be over


class _Shelf:
    """The readers of the last check."""

    def __init__(self) -> None:
        self.readers: dict[Path, Rereader] = {}
        self.earlier: dict[Path, Rereader] = {}

    def read(self, path: Path, *arguments: Any, **options: Any) -> Derivation:
        from symeig.read.editing.rereading import Rereader

        reader = self.readers[path] = self.earlier.get(path) or Rereader(path, *arguments, **options)
        with bar() as progress:
            return reader.read(progress=progress).checked

    @property
    def files(self) -> set[Path]:
        """All that they depend on, and those that they looked for in vain."""
        return {Path(os.path.realpath(file)) for reader in self.readers.values() for file in reader.files.seen}


def _changes(folders: set[Path]) -> Iterator[set[Path]]:
    """The files of each change. The first answer is empty, and comes once the watch has begun."""
    from watchfiles import watch

    outermost = [folder for folder in folders if folders.isdisjoint(folder.parents)]
    for batch in watch(*outermost, step=_QUIET, rust_timeout=1, yield_on_timeout=True, ignore_permission_denied=True):
        yield {Path(file) for _, file in batch}


def check_on_save(paths: Sequence[str], options: Options, jobs: int) -> int:
    """Check, and again after each change to a file that the result may depend on, until interrupted."""
    from symeig.read import SUFFIXES

    named = [*find_files(paths), *filter(None, [options.context])]
    own = {file.absolute().parent for file in named if file.exists()} | {Path(p) for p in paths if os.path.isdir(p)}
    if not (own := {folder.resolve() for folder in own}):
        return check(paths, options)
    suffixes = {".py", ".symeig", ".sty", ".cls", *SUFFIXES, *(file.suffix for file in named)}
    jobs = jobs if all(file.suffix == ".py" for file in named) else 1  # what is kept lives in this process
    shelf, folders, changes = _Shelf(), own, _changes(own)
    next(changes)  # start watching before the first check, so that a save during it is not missed
    while True:
        click.clear()
        shelf.earlier, shelf.readers = shelf.readers, {}
        check(paths, options, jobs, shelf.read)
        files = shelf.files
        wanted = own | {next(folder for folder in file.parents if folder.is_dir()) for file in files}
        if not all(not folders.isdisjoint([folder, *folder.parents]) for folder in wanted):
            folders, changes = wanted, _changes(wanted)
            next(changes)
            if not all(reader.files.are_unchanged() for reader in shelf.readers.values()):
                continue
        click.echo("Watching for changes. Ctrl-C stops.", err=True)
        for reader in shelf.readers.values():
            reader.sweep()
        for batch in changes:
            if batch & files or any(file.suffix in suffixes and not own.isdisjoint(file.parents) for file in batch):
                break
