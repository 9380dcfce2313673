"""Matrices that the text says commute, in whatever words, are not flagged for it in a later paragraph."""

import pytest

from symeig.read import read_document

MATRICES = r"Let $A$ and $B$ be $n \times n$ matrices"
CHAIN = "We then have $$(A+B)(A-B) = A^2 - AB + BA - B^2 = A^2 - B^2.$$"


@pytest.mark.parametrize(
    ("setting", "status"),
    [
        (r"Let $A$ and $B$ be commuting $n \times n$ matrices.", "proved"),
        (r"Suppose $A$ and $B$ are two commuting matrices.", "proved"),
        (r"Let $A, B \in \mathbb{R}^{n \times n}$ be commuting matrices.", "open"),
        (f"{MATRICES} that commute.", "open"),
        (f"{MATRICES}. Assume that they commute.", "open"),
        (f"{MATRICES} that commute with $C$.", "open"),
        (f"{MATRICES}.", "refuted"),
        (f"{MATRICES}, which need not commute.", "refuted"),
        (f"Let $C$ and $D$ be commuting matrices. {MATRICES}.", "refuted"),
    ],
)
def test_a_step_that_needs_two_matrices_to_commute(tmp_path, setting, status):
    (path := tmp_path / "notes.md").write_text(f"{setting}\n\n{CHAIN}\n")
    assert read_document(path).steps[-1].status == status


@pytest.mark.parametrize("words", ["be non-commuting matrices", "be commuting with $C$", "not be commuting matrices"])
def test_no_proof_rests_on_what_is_denied_or_said_of_a_third(tmp_path, words):
    (path := tmp_path / "notes.md").write_text(f"Let $A$ and $B$ {words}.\n\n{CHAIN}\n")
    assert read_document(path).steps[-1].status != "proved"
