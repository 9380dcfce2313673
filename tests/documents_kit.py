"""Checking a document that a test writes."""

from pathlib import Path

from symeig import Step
from symeig.read import read_document

MATRICES = r"""
let A, B \in \mathbb{R}^{n \times n}
let X \in \mathbb{R}^{m \times n}
let x, w, b \in \mathbb{R}^n
let y \in \mathbb{R}^m
let \lambda \in \mathbb{R}
"""


def check(folder: Path, text: str, context: str = "", name: str = "notes.md") -> list[Step]:
    """The steps that stand in the document itself."""
    (path := folder / name).write_text(text, "utf-8", newline="")
    if context:
        path.with_suffix(".symeig").write_text(context, "utf-8")
    return [step for step in read_document(path).steps if not step.place.file.endswith(".symeig")]


def statuses(folder: Path, text: str, context: str = "", name: str = "notes.md") -> list[str]:
    return [str(step.status) for step in check(folder, text, context, name)]
