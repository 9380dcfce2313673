"""Verdicts and derivations as text, JSON, LaTeX, HTML and Markdown. Each writer loads when it is first used."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from os import PathLike

    from symeig.proof.derivation import Derivation


def render(derivations: Derivation | Sequence[Derivation], out: str | PathLike[str], *, force: bool = False) -> None:
    """Typeset derivations as one .tex, .pdf, .html or .md file, chosen by the suffix of `out`.

    Without `force`, only an earlier output that nobody has edited is replaced. It stays whole unless the new one is
    complete, and an input is never overwritten.

    >>> import pathlib, tempfile
    >>> from symeig import Derivation, render, scalar
    >>> d = Derivation("Squares")
    >>> step = d.show(scalar("x") ** 2 >= 0)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     render(d, out := pathlib.Path(folder, "squares.md"))
    ...     print(out.read_text(encoding="utf-8").splitlines()[0])
    # Squares
    """
    from symeig.write.files import write_document

    write_document(derivations if isinstance(derivations, Sequence) else [derivations], out, force)
