"""A document as a derivation."""

from collections.abc import Sequence
from pathlib import Path

from symeig.proof.derivation import Derivation
from symeig.proof.entries import Place
from symeig.read.document import Document
from symeig.read.steps.walk import Progress, Walk, in_written_order
from symeig.read.text.files import Files
from symeig.read.text.project import is_within, root_of


class CheckedDocument(Derivation):
    """The steps of a document, which the walk finds as this is made."""

    def __init__(self, walk: Walk, timeout: float, progress: Progress) -> None:
        document = walk.document
        super().__init__(document.path.name, timeout=timeout)
        self.document, self.sources, self.place = document, document.sources, Place(str(document.path), 1)
        walk.run(progress)
        self.entries += in_written_order(walk.steps)


def read_document(
    path: Path,
    context: Path | None = None,
    timeout: float = 10.0,
    folders: Sequence[Path] = (),
    *,
    progress: Progress = lambda *_: None,
) -> Derivation:
    """Check every relation in a `.tex`, `.md`, `.txt` or `.ipynb` file.

    The directives in `context` apply, or else those in `NAME.symeig` beside the file. `timeout` is for each step.
    Inputs are followed within the enclosing repository or, without one, within that of `folders` which holds the file.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = (path := Path(folder, "notes.md")).write_text("$$(AB)^T = B^T A^T$$")
    ...     [str(step.status) for step in read_document(path).steps]
    ['proved']
    """
    document = open_document(Files(), Path(path), context, folders)
    return CheckedDocument(Walk(document, timeout), timeout, progress)


def open_document(files: Files, path: Path, context: Path | None, folders: Sequence[Path]) -> Document:
    beside = path.with_suffix(".symeig")
    if context is None and is_within(beside, root_of(path.parent, folders)) and files.has(beside):
        context = beside
    return Document(path, context, folders, files)
