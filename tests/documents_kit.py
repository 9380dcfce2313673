"""Checking a document that a test writes."""

from pathlib import Path

import pytest

from symeig import Step
from symeig.read import read_document

MATRICES = r"""
let A, B \in \mathbb{R}^{n \times n}
let X \in \mathbb{R}^{m \times n}
let x, w, b \in \mathbb{R}^n
let y \in \mathbb{R}^m
let \lambda \in \mathbb{R}
"""
LETTERS = {"proved": "P", "given": "G", "refuted": "F", "ill-formed": "F", "open": "O", "unread": "U"}


def check(folder: Path, text: str, context: str = "", name: str = "notes.md") -> list[Step]:
    """The steps that stand in the document itself."""
    (path := folder / name).write_text(text, "utf-8", newline="")
    if context:
        path.with_suffix(".symeig").write_text(context, "utf-8")
    return [step for step in read_document(path).steps if not step.place.file.endswith(".symeig")]


def statuses(folder: Path, text: str, context: str = "", name: str = "notes.md") -> list[str]:
    return [str(step.status) for step in check(folder, text, context, name)]


def cases(table):
    """Cases are parted by lines of dashes, and the last line of each holds its letters."""
    found = [case.strip().rpartition("\n") for case in table.split("\n---\n")]
    return pytest.mark.parametrize(
        ("text", "expected"), [pytest.param(t, e, id=" ".join(t.split())[:60]) for t, _, e in found]
    )


def outcome(folder, text):
    steps = check(folder, text, name="notes.tex" if r"\section" in text or r"\begin{theorem}" in text else "notes.md")
    return "".join(LETTERS[step.status] for step in steps)
