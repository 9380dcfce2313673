"""Damaged, oversized and self-referring documents, and the files that a document may read."""

import subprocess
import sys
from pathlib import Path

import pytest
from documents_kit import check, statuses

from symeig import SymeigError
from symeig.read import read_document


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("(" * 20_000 + "x" + ")" * 20_000 + " = x", "limit"),
        ("(" * 100 + "x" + ")" * 100 + " = x", "nested"),
        ("{" * 5_000 + "x" + "}" * 5_000 + " = x", "nested"),
        ("x^" * 5_000 + "x = x", "scripts"),
        ("x^{" + "'" * 5_000 + "} = x", "nested"),
        ("A x " * 2_000 + " = x", "factors"),
        ("x" + "'" * 5_000 + " = x", "scripts"),
        (r"\log " * 2_000 + "x = x", "nested"),
        (r"\sum_i " * 2_000 + "x_i = x", "nested"),
        ("9^{9^{9^9}} = 1", "limit"),
        ("x_i + x_# = x_i", "`#`"),
        ("9" * 10_000 + " = 1", "digits"),
        (r"\def\a{\a} \a = 1", "without end"),
        (r"\def\a#1{\a{#1#1}} \a x = 1", "without end"),
    ],
    ids=lambda text: text[:12],
)
def test_a_formula_past_a_limit_is_unread_and_the_rest_is_checked(tmp_path, formula, cause):
    refused, after = check(tmp_path, f"$${formula}$$ and $1 + 1 = 2$")
    assert (refused.status, after.status) == ("unread", "proved")
    assert cause in refused.verdict.reason


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("latin.tex", "Größe\n".encode("latin-1"), "latin.tex:1: the file is not UTF-8"),
        ("wide.md", "$a = a$".encode("utf-16"), "not UTF-8"),
        ("binary.md", b"\x00\x01\x02", "binary"),
        ("cut.ipynb", b'{"nbformat": 4, "cells": [{"cell_type": "mark', "not a whole Jupyter notebook"),
        ("list.ipynb", b"[]", "not a whole Jupyter notebook"),
        ("huge.md", b" " * 20_000_001, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SymeigError, match=cause):
        read_document(tmp_path / name)


def test_thousands_of_unclosed_marks_are_passed_over(tmp_path):
    assert statuses(tmp_path, "$1 = 1$ " + "`a " * 50_000 + "$$" + "<!--" * 50_000 + "$$" + "<!-- " * 50_000) == [
        "proved"
    ]


def test_inputs_are_followed_and_keep_their_own_places(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "one.tex").write_text("\\newcommand{\\two}{2}\n$1 + 1 = \\two$")
    steps = check(tmp_path, r"\input{parts/one} $\two = 3$", name="main.tex")
    places = [(Path(step.place.file).name, step.place.line, step.status) for step in steps]
    assert places == [("one.tex", 2, "proved"), ("main.tex", 1, "refuted")]


def test_a_file_that_inputs_itself_is_read_once(tmp_path):
    looped, step = check(tmp_path, r"\input{main} $1 = 1$", name="main.tex")
    assert ("inputs itself" in looped.verdict.reason, step.status) == (True, "proved")


def test_no_file_outside_the_documents_folder_is_read(tmp_path):
    (outside := tmp_path / "outside.tex").write_text("$1 = 2$")
    (folder := tmp_path / "notes").mkdir()
    (folder / "link.tex").symlink_to(outside)
    (folder / "up").symlink_to(tmp_path)
    (folder / "main.symeig").symlink_to(outside)
    text = rf"\input{{../outside}} \input{{{outside}}} \input{{link}} \input{{up/outside}} $1 = 1$"
    assert statuses(folder, text, name="main.tex") == ["unread"] * 4 + ["proved"]
    assert list(read_document(folder / "main.tex").sources) == [str(folder / "main.tex")]


@pytest.mark.parametrize(("first", "count"), [("0", "500"), ("155280", "1"), ("296420", "1")])
def test_mangled_input_gives_no_traceback(first, count):
    script = Path(__file__).parents[2] / "scripts" / "fuzz_readers.py"
    command = [sys.executable, script, "--first", first, "--count", count]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
