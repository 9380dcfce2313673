"""A document as a derivation."""

from collections.abc import Sequence
from pathlib import Path

from symeig.proof.derivation import Derivation
from symeig.proof.entries import Place
from symeig.read.document import Document
from symeig.read.steps.walk import Walk, in_written_order
from symeig.read.text.project import is_within, root_of


def read_document(
    path: Path, context: Path | None = None, timeout: float = 10.0, folders: Sequence[Path] = ()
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
    path, beside = Path(path), Path(path).with_suffix(".symeig")
    if context is None and beside.is_file() and is_within(beside, root_of(path.parent, folders)):
        context = beside
    document = Document(path, context, folders)
    walk = Walk(document, timeout)
    derivation = Derivation(path.name, timeout=timeout)
    derivation.place, derivation.sources = Place(str(path), 1), document.sources
    walk.run()
    derivation.entries += in_written_order(walk.steps)
    return derivation
