"""Verdicts and derivations as text, JSON, LaTeX, HTML and Markdown. Each writer loads when it is first used."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

from symeig.core.errors import expect

if TYPE_CHECKING:
    from symeig.proof.derivation import Derivation


def render(
    derivations: Derivation | Sequence[Derivation],
    out: str | PathLike[str],
    *,
    title: str | None = None,
    force: bool = False,
) -> None:
    """Typeset derivations as one .tex, .pdf, .html or .md file, chosen by the suffix of `out`.

    A `title` heads the page, in place of that of a single derivation.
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
    from symeig.proof.derivation import Derivation
    from symeig.write.files import write_document

    expect(out, str | PathLike, "the output", "a path")
    for derivation in (listed := derivations if isinstance(derivations, Sequence) else [derivations]):
        expect(derivation, Derivation, "what is rendered", "a Derivation or a list of them")
    expect(title, str | None, "the title", "a string")
    write_document(listed, out, force, title)
