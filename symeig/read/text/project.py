"""The files that a document may read: those of its project, and no others."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from symeig.read.errors import Unread


def root_of(folder: Path, given: Iterable[Path] = ()) -> Path:
    """The repository round a folder. Without one, the outermost of the `given` folders that holds it, or itself."""
    folders = [folder := Path(os.path.realpath(folder)), *folder.parents]
    for each in folders:
        if any(os.path.exists(each / mark) for mark in (".git", ".hg", ".jj", ".svn")):
            return each
    named = {Path(os.path.realpath(each)) for each in given}
    return next((each for each in reversed(folders) if each in named), folder)


def is_within(path: Path, root: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(root)


def located(names: list[str], folders: Iterable[Path], root: Path, exists: Callable[[Path], bool]) -> Path | None:
    """The first file of the project with one of the names in one of the folders. Nothing outside it is looked at."""
    paths = [folder / name for folder in folders for name in names if "\0" not in name]
    for path in paths:
        if is_within(path, root) and exists(path):
            short = Path(os.path.normpath(path))
            return short if os.path.realpath(short) == os.path.realpath(path) else path
    if not all(is_within(path, root) for path in paths[: len(names)]):
        raise Unread(f"the file lies outside the project, which is {root}, so it was not read")
    return None
