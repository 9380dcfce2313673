"""Whole documents: verdicts, places, directives, and what is only suspected."""

import json
import shutil
from pathlib import Path

import pytest
from documents_kit import MATRICES, check, statuses

from symeig.read import read_document

DOCUMENTS = Path(__file__).with_name("documents")
FLAGGED = ("refuted", "ill-formed")


@pytest.mark.parametrize(("name", "proved"), [("least_squares.md", 7), ("control.tex", 7)])
def test_marked_lines_are_refuted_and_all_others_proved(name, proved):
    derivation = read_document(DOCUMENTS / name)
    lines = (DOCUMENTS / name).read_text("utf-8").split("\n")
    claims = [step for step in derivation.steps if step.status != "given"]

    expected = ["refuted" if "wrong" in lines[step.place.line - 1] else "proved" for step in claims]
    assert [step.status for step in claims] == expected
    assert expected.count("proved") == proved
    assert {lines[step.place.line - 1][step.place.column - 1] for step in claims} == {"="}


def test_only_marked_lines_are_flagged_without_the_context_file(tmp_path):
    steps = read_document(Path(shutil.copy(DOCUMENTS / "control.tex", tmp_path))).steps
    lines = (DOCUMENTS / "control.tex").read_text("utf-8").split("\n")
    assert all("wrong" in lines[step.place.line - 1] for step in steps if step.status in FLAGGED)
    assert any(step.status == "proved" for step in steps)


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("Its gradient is ", "它的梯度是").replace("which is", "也就是："),
        lambda text: text.replace(" - ", " − ").replace(r"\hat\beta", "β̂").replace(r"\beta", "β"),
        lambda text: text.replace(" = ", "\u00a0=\u00a0").replace("let ", "let\u00a0"),
        lambda text: text.replace(r"^\top", "ᵀ").replace("^{-1}", "⁻¹"),
    ],
    ids=["CRLF", "byte-order mark", "Chinese", "Unicode minus and Greek", "non-breaking spaces", "superscripts"],
)
def test_spelling_does_not_change_a_verdict(tmp_path, respell):
    clean = read_document(DOCUMENTS / "least_squares.md").steps
    (folder := tmp_path / "my notes").mkdir()
    steps = check(folder, respell((DOCUMENTS / "least_squares.md").read_text("utf-8")), name="week 1.md")
    assert [(s.place.line, s.status) for s in steps] == [(s.place.line, s.status) for s in clean]


def test_a_step_in_a_notebook_is_placed_in_its_cell(tmp_path):
    cells = [
        {"cell_type": "code", "source": "'$x = w$'", "metadata": {}, "outputs": [], "execution_count": None},
        {"cell_type": "markdown", "source": ["Note that\n", "$x = w$, so $Ax = Aw$."], "metadata": {}},
    ]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    steps = check(tmp_path, notebook, MATRICES + "@2:2 given", "notes.ipynb")
    assert [(s.place.cell, s.place.line, s.place.column, s.status) for s in steps] == [
        (2, 2, 4, "given"),
        (2, 2, 17, "proved"),
    ]


def test_one_slip_is_reported_once(tmp_path):
    first, second = check(tmp_path, "$$(AB)^T = A^T B^T = B^T A^T$$", MATRICES)
    assert (first.status, second.status) == ("refuted", "refuted")
    assert (first.carries, second.carries) == (None, first)


def test_a_counterexample_has_the_authors_names(tmp_path):
    (step,) = check(tmp_path, r"$$\nabla_x x^T A x = 2 A x$$", MATRICES)
    values = step.verdict.counterexample
    assert (values["A"] + values["A"].T) * values["x"] != 2 * values["A"] * values["x"]


@pytest.mark.parametrize("text", ["$$A x = b$$", r"$$\nabla_x (x^T A x) = 0$$", "This holds if $AB = BA$."])
def test_a_condition_is_given(tmp_path, text):
    assert statuses(tmp_path, text, MATRICES) == ["given"]


def test_a_doubtful_refutation_is_open_and_names_the_remedy(tmp_path):
    (step,) = check(tmp_path, r"$$\nabla_x (b^T x) = b^T$$", MATRICES)
    assert (step.status, step.remedy) == ("open", "notation gradient: row")


def test_what_follows_from_a_condition_is_proved_from_it(tmp_path):
    assert statuses(tmp_path, "If $AB = BA$ then $$(AB)^T = A^T B^T$$", MATRICES) == ["given", "proved"]


def test_an_unread_hypothesis_shields_the_steps_that_may_need_it(tmp_path):
    text = r"$$A \boxplus I = I \boxplus A$$ $$AB = BA$$"
    assert statuses(tmp_path, text, MATRICES) == ["unread", "refuted"]
    assert statuses(tmp_path, text, MATRICES + "given") == ["unread", "open"]


def test_unread_notation_is_named_and_stops_nothing(tmp_path):
    unread, proved = check(tmp_path, r"$\blur[x] = b$ and $x^T b = b^T x$", MATRICES)
    assert (unread.status, proved.status) == ("unread", "proved")
    assert r"\blur" in unread.verdict.reason


def test_shapes_that_do_not_fit_are_ill_formed_if_declared_or_if_an_edit_mends_them(tmp_path):
    assert statuses(tmp_path, "$$X y = X y$$", MATRICES) == ["ill-formed"]
    assert statuses(tmp_path, "$$u^T v = v u$$") == ["ill-formed"]
    assert statuses(tmp_path, "$$u^T v + u = v^T v$$") == ["open"]


def test_the_text_can_declare_symbols(tmp_path):
    text = r"Let $A \in \mathbb{R}^{n \times n}$ %s and $x \in \mathbb{R}^n$. $$\nabla_x x^T A x = 2Ax$$"
    assert statuses(tmp_path, text % "be given") == ["refuted"]
    assert statuses(tmp_path, text % "be symmetric") == ["proved"]
    assert statuses(tmp_path, text % "be a covariance") == ["proved"]
    assert statuses(tmp_path, text % "be a Fiedler matrix") == ["open"]


def test_what_the_text_declares_ends_with_its_section(tmp_path):
    assert statuses(tmp_path, "$A \\in \\mathbb{R}^{m \\times n}$\n\n# Squares\n\n$$A A = A^2$$") == ["proved"]


def test_a_derivative_sees_through_definitions(tmp_path):
    text = r"$r = y - Xw$, $L = r^T r$, $$\nabla_w L = -2 X^T r$$ $$\nabla_w L = 2 X^T r$$"
    assert statuses(tmp_path, text, MATRICES) == ["given", "given", "proved", "refuted"]


def test_data_stays_fixed_under_a_derivative(tmp_path):
    context = MATRICES + "let e \\in \\mathbb{R}^m\nassume y = X w + e"
    text = r"$$\nabla_w \|y - Xw\|^2 = -2 X^T e$$ $$\nabla_w (w^T X^T y) = X^T y$$"
    assert statuses(tmp_path, text, context) == ["proved", "proved"]


def test_a_given_holds_at_one_point_unless_it_is_for_all(tmp_path):
    text, context = "$$v'(t) = A v(t)$$ $$v''(t) = A^2 v(t)$$", MATRICES + "let v(t) \\in \\mathbb{R}^n\n"
    assert statuses(tmp_path, text, context + "given for all t") == ["given", "proved"]
    assert statuses(tmp_path, text, context + "given")[1] != "proved"


def test_declaring_a_symbol_again_drops_what_was_assumed(tmp_path):
    context = MATRICES + "assume A: symmetric\n@2 let A \\in \\mathbb{R}^{n \\times n}"
    assert statuses(tmp_path, "$$(AB)^T = B^T A$$\n$$(AB)^T = B^T A$$", context) == ["proved", "refuted"]


def test_skip_and_off_leave_formulas_out(tmp_path):
    text = "% symeig: skip\n$1 = 2$ $2 = 2$\n% symeig: off\n$3 = 4$\n% symeig: on\n$5 = 6$"
    assert statuses(tmp_path, text, name="notes.tex") == ["proved", "refuted"]


def test_a_bad_directive_is_reported_where_it_stands(tmp_path):
    (path := tmp_path / "notes.md").write_text("$1 = 1$")
    (context := tmp_path / "other.txt").write_text("# shapes\nlet A \\in \\mathbb{R}^{n \\times n}: symetric")
    bad, good = read_document(path, context).steps
    assert (bad.status, bad.place.file, bad.place.line, good.status) == ("unread", str(context), 2, "proved")
    assert "did you mean `symmetric`" in bad.verdict.reason


def test_a_failure_at_zero_alone_is_only_suspected(tmp_path):
    context = MATRICES + "let k \\in \\mathbb{N}\nassume A: idempotent"
    assert statuses(tmp_path, "$$A^k x = A x$$", context)[0] not in FLAGGED
    assert statuses(tmp_path, "$$A^k x = 2 A x$$", context) == ["refuted"]


def test_a_hypothesis_about_a_sequence_holds_only_where_it_exists(tmp_path):
    context = "let k \\in \\mathbb{N}\nlet c_k \\in \\mathbb{R}\nassume c_k = 1 / k"
    true, false = statuses(tmp_path, "$$c_2 = 1/2$$ $$c_2 = 1/3$$", context)
    assert (true, false == "proved") == ("proved", False)


def test_columns_keep_the_names_that_the_author_gave_them(tmp_path):
    (step,) = check(tmp_path, r"$$X^T X = \sum_i r_i r_i^T$$", MATRICES + "let r_i: columns of X^T")
    assert (step.status, repr(step.claim).endswith("rᵢrᵢᵀ")) == ("proved", True)


def test_a_slip_is_not_folded_under_one_that_it_does_not_use(tmp_path):
    (path := tmp_path / "notes.md").write_text(
        r"""Let $X \in \mathbb{R}^{n \times d}$, $y \in \mathbb{R}^n$ and $\lambda > 0$. We have
$$w = (X^T X + \lambda I)^{-1} X^T y = X^T (X X^T - \lambda I)^{-1} y.$$
Let $B \in \mathbb{R}^{n \times n}$. Then $$X^T (B + I) y = X^T B y - X^T y.$$"""
    )
    assert [(str(step.status), step.carries) for step in read_document(path).steps[-2:]] == [("refuted", None)] * 2
