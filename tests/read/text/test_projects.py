"""Documents of several files, and the bounds of what they may read."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from symeig.interfaces.cli import main
from symeig.read import read_document

ONE_NORM = r"\newcommand{\norm}[1]{\|#1\|_1}"
ABOUT_NORM = "% symeig: let x \\in \\mathbb{R}^n\n\\[ \\norm{x}^2 = x^T x \\]"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def found(path):
    return [(Path(step.place.file).name, str(step.status)) for step in read_document(path).steps]


def checked(*arguments):
    result = CliRunner().invoke(main, ["check", "--format", "json", *map(str, arguments)])
    return result.exit_code, [(Path(s["file"]).name, s["status"]) for s in json.loads(result.stdout)["steps"]]


@pytest.mark.parametrize(
    "line",
    [
        r"\input{parts/one}",
        r"\input parts/one.tex ",
        r"\include{parts/one}",
        r"\def\dir{gone} \renewcommand*{\dir}{parts} \input{\dir /one}",
        r"\newcommand{\chap}[1]{\input{parts/#1}} \chap{one}",
        r"\import{parts/}{imports}",
        r"\subimport{parts/}{deep/up}",
        r"\subfile{parts/sub}",
        r"\input{parts/é_1}",
        r"\InputIfFileExists{gone}{}{\input{parts/one}}",
        r"\includeonly{parts/one} \include{parts/imports} \include{parts/one}",
        r"\input{glyphtounicode} \usepackage{amsmath} \iffalse \input{gone} \fi \input{parts/one}",
    ],
)
def test_inputs_are_followed(tmp_path, line):
    parts = {
        "one.tex": "\ufeff$1 = 1$\r\n\\endinput\r\n$1 = 2$",
        "imports.tex": r"\input{one}",
        "é_1.tex": r"\input{parts/one}",
        "deep/up.tex": r"\subimport{deep/}{../one}",
        "sub.tex": "\\documentclass[../main]{subfiles}\n\\begin{document} \\input{one} \\end{document} $1 = 2$",
    }
    write(tmp_path / "parts", parts)
    write(tmp_path, {"main.tex": line + "\n$2 = 3$"})
    assert found(tmp_path / "main.tex") == [("one.tex", "proved"), ("main.tex", "refuted")]


@pytest.mark.parametrize(
    "line",
    [
        r"\input{../macros}",
        r"\usepackage{amsmath, ours}",
        r"\usepackage[taxi]{../styles/choice}",
        r"\documentclass{course}",
        r"\documentclass[../book]{subfiles}",
        "% !TeX root = ../book.tex",
    ],
)
def test_macros_come_from_anywhere_in_the_repository(tmp_path, line):
    write(
        tmp_path,
        {
            ".git/HEAD": "",
            "macros.tex": ONE_NORM,
            "book.tex": r"\documentclass{book} \input{macros} \begin{document} $1 = 1$ \end{document}",
            "styles/choice.sty": rf"\DeclareOption{{taxi}}{{{ONE_NORM}}} \DeclareOption{{other}}{{\def\norm{{}}}}",
            "week/ours.sty": r"\RequirePackage{ours} \def\our@norm#1{\|#1\|_1} \let\norm\our@norm",
            "week/course.cls": r"\LoadClass{article} \RequirePackage{ours} \def\equation{\@eq}",
            "week/notes.tex": f"{line}\n{ABOUT_NORM}",
        },
    )
    assert found(tmp_path / "week" / "notes.tex") == [("notes.tex", "refuted")]


def test_without_a_repository_the_project_is_the_folder_given(tmp_path):
    write(tmp_path, {"macros.tex": ONE_NORM, "week/notes.tex": "\\input{../macros}\n" + ABOUT_NORM})
    assert checked(tmp_path) == (1, [("notes.tex", "refuted")])
    assert checked(tmp_path / "week") == (0, [("notes.tex", "unread")] * 2)


def test_a_file_that_is_not_followed_is_unread_and_fails_strict(tmp_path):
    write(tmp_path, {"main.tex": "$1 = 1$\n  \\input{chaptre}"})
    _, step = read_document(tmp_path / "main.tex").steps
    assert (step.status, step.place.line, step.place.column) == ("unread", 2, 3)
    assert "chaptre" in step.verdict.reason
    assert (checked(tmp_path)[0], checked(tmp_path, "--strict")[0]) == (0, 1)


def test_nothing_outside_the_repository_is_read(tmp_path):
    lines = r"\input{../secret} \usepackage{link} \import{../}{secret} \subfile{up/secret} \input{loop}"
    write(tmp_path, {"secret.tex": "$1 = 2$", "repo/.git/HEAD": "", "repo/main.tex": lines})
    for name, target in {"link.sty": "../secret.tex", "link.tex": "../secret.tex", "up": "..", "loop": "loop"}.items():
        (tmp_path / "repo" / name).symlink_to(target)
    assert checked(tmp_path / "repo") == (0, [("main.tex", "unread")] * 5)


def test_a_cycle_of_inputs_is_cut(tmp_path):
    write(tmp_path, {"a.tex": r"\input{b} $1 = 1$", "b.tex": r"\input{a} $2 = 2$"})
    assert found(tmp_path / "a.tex") == [("b.tex", "unread"), ("b.tex", "proved"), ("a.tex", "proved")]


def test_in_a_folder_a_chapter_is_checked_once_with_the_macros_of_its_book(tmp_path):
    write(tmp_path, {"main.tex": rf"\documentclass{{book}} {ONE_NORM} \input{{one}}", "one.tex": ABOUT_NORM})
    assert checked(tmp_path) == (1, [("one.tex", "refuted")])
