"""A document as a derivation."""

from pathlib import Path

from symeig.proof.derivation import Derivation
from symeig.proof.entries import Place
from symeig.read.document import Document
from symeig.read.meaning.sizes import Lettering
from symeig.read.steps.checking import Checker
from symeig.read.steps.interpreter import Interpreter


def read_document(path: Path, context: Path | None = None, timeout: float = 10.0) -> Derivation:
    """Check every relation in a `.tex`, `.md`, `.txt` or `.ipynb` file.

    The directives in `context` apply, or else those in `NAME.symeig` beside the file. `timeout` is for each step.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = (path := Path(folder, "notes.md")).write_text("$$(AB)^T = B^T A^T$$")
    ...     [str(step.status) for step in read_document(path).steps]
    ['proved']
    """
    path, beside = Path(path), Path(path).with_suffix(".symeig")
    if context is None and beside.is_file() and beside.resolve().is_relative_to(path.parent.resolve()):
        context = beside
    document = Document(path, context)
    interpreter = Interpreter(document)
    derivation = Derivation(path.name, timeout=timeout)
    derivation.place, derivation.sources = Place(str(path), 1), document.sources
    scope = interpreter.scope
    checker = Checker(derivation, Lettering(scope.sizes, scope.taken), text_says_more=interpreter.hints > 0)
    checker.run(interpreter.statements)
    return derivation
