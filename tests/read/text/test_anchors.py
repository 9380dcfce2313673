"""Directives of a context file stay with their formulas when the document is edited."""

import json

import pytest
from documents_kit import MATRICES, statuses

from symeig import SymeigError
from symeig.read import draft_context, read_document

TEXT = "\\[ AB = BA \\label{eq:commute} \\]\n\\[ (AB)^T = A^T B^T \\]"


@pytest.mark.parametrize("anchor", ['@"AB = BA"', '@"AB=BA"', '@"= BA"', '@"AB" "= B"', r"@\label{eq:commute}"])
def test_an_anchor_survives_an_edit(tmp_path, anchor):
    edited = "% once: AB = BA\n\\[ x^T w = w^T x \\]\n" + TEXT.replace(" = BA", "\n  = BA")
    assert statuses(tmp_path, edited, f"{MATRICES}{anchor} given", "main.tex") == ["proved", "given", "proved"]


@pytest.mark.parametrize(
    "formula",
    ["$$AB = BA$$ (c)", "$$\nAB = BA\n$$ {#c}", "```{math}\n:label: c\nAB = BA\n```", r"$$AB = BA \label{c}$$"],
)
def test_labels_of_markdown_are_anchors(tmp_path, formula):
    assert statuses(tmp_path, f"$1 = 1$\n\n{formula}", MATRICES + r"@\label{c} given") == ["proved", "given"]


def test_a_label_stands_for_its_row(tmp_path):
    text = r"\begin{align} 1 &= 1 \label{a} \\ AB &= BA \label{b} \end{align}"
    assert statuses(tmp_path, text, MATRICES + r"@\label{b} given", "main.tex") == ["proved", "given"]


def test_an_anchor_reaches_into_inputs_and_cells(tmp_path):
    (tmp_path / "one.tex").write_text(TEXT)
    context = MATRICES + '@"AB = BA" given'
    assert statuses(tmp_path, r"$1 = 1$ \input{one}", context, "main.tex") == ["proved", "given", "proved"]
    cells = [{"cell_type": "markdown", "source": text, "metadata": {}} for text in ("$1 = 1$", TEXT)]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    assert statuses(tmp_path, notebook, context, "notes.ipynb") == ["proved", "given", "proved"]


@pytest.mark.parametrize(
    ("anchor", "cause"),
    [
        ('@"AC = CA"', "matches nothing"),
        ('@"x = w"', "matches nothing"),
        ('@""', "matches nothing"),
        (r"@\label{eq:comm}", "matches nothing"),
        ('@"AB"', "more than once, at .*main.tex:1 and .*main.tex:2"),
    ],
)
def test_an_anchor_that_does_not_match_once_is_an_error_at_its_line(tmp_path, anchor, cause):
    with pytest.raises(SymeigError, match=f"main.symeig:2: .*{cause}"):
        statuses(tmp_path, TEXT + "\n% $x = w$", f"# first\n{anchor} given", "main.tex")


def test_a_draft_survives_an_edit(tmp_path):
    text = 'The "Gram" matrix $S = C^T C$ and $T = S + S = 2S$.\n$$S^T = S$$\nAgain, $S = C^T C$'
    (path := tmp_path / "notes.md").write_text(text)
    draft = draft_context(path)
    before = statuses(tmp_path, text, draft)
    assert (before, '@"' in draft) == (["given", "given", "proved", "proved", "proved"], True)
    path.write_text("$1 = 2$\n\n" + text)
    assert [step.status for step in read_document(path).steps] == ["refuted", *before]
