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
        (f"{MATRICES} that commute.", "proved"),
        (f"{MATRICES} that commute up to sign.", "open"),
        (f"{MATRICES} that commute only if $n = 1$.", "open"),
        (f"{MATRICES} that share an eigenbasis.", "open"),
        (f"{MATRICES}, where $B$ is the inverse of $A$.", "open"),
        ("Let $A$ and $B$ be circulant matrices.", "open"),
        ("Let $A$ be a square matrix and $B$ a polynomial in $A$.", "open"),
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


@pytest.mark.parametrize(
    "words",
    [
        "be non-commuting matrices",
        "be commuting with $C$",
        "not be commuting matrices",
        "commute or anticommute",
        "commute, or anticommute",
        "be commuting or anticommuting matrices",
        "be commuting approximately",
        "be matrices that commute approximately",
        "be matrices that commute when $n = 1$",
        "be matrices that commute pairwise with the $C_i$",
    ],
)
def test_no_proof_rests_on_what_is_denied_or_said_of_a_third(tmp_path, words):
    (path := tmp_path / "notes.md").write_text(f"Let $A$ and $B$ {words}.\n\n{CHAIN}\n")
    assert read_document(path).steps[-1].status != "proved"


@pytest.mark.parametrize(
    ("setting", "step", "status"),
    [
        ("Let $A$ be a normal matrix.", "(A + A^T)^2 = A^2 + 2A^TA + (A^T)^2", "open"),
        ("Let $A$ be a normal matrix.", "A(A + A^T) = A^2 + AA^T = A^2 + A^TA", "open"),
        ("Let $A$ be a normal matrix.", "(A + I)^2 = A^2 + 3A + I", "refuted"),
        (f"{MATRICES} that anticommute.", "(A + B)^2 = A^2 + B^2", "proved"),
        ("Let $A$ and $B$ be anticommuting matrices.", "(A + B)^2 = A^2 + B^2", "proved"),
    ],
)
def test_a_step_about_special_matrices(tmp_path, setting, step, status):
    (path := tmp_path / "notes.md").write_text(f"{setting}\n\nWe then have $${step}.$$\n")
    assert read_document(path).steps[-1].status == status
