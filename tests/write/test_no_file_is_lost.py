"""Rendering replaces only what symeig wrote and nobody has edited."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from front_doors import HEAD, TRUE

from symeig import Derivation, SymeigError, render
from symeig.interfaces.cli import main

needs_pdflatex = pytest.mark.skipif(shutil.which("pdflatex") is None, reason="pdflatex is not installed")
NAMES = ["out.tex", "out.md", "out.html", pytest.param("out.pdf", marks=needs_pdflatex)]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawing(height=1):
    d = Derivation(f"Height {height}")
    d.figure("A line.", lambda figure: figure.subplots().plot([0, height]))
    return d


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def symeig(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize("name", NAMES)
def test_an_output_is_replaced_until_it_is_edited(name):
    render(drawing(1), name)
    first = files()
    render(drawing(2), name)
    assert all(content != first[file] for file, content in files().items())

    for file, content in files().items():  # the figures too
        for edited in (content + b"mine\n", content.replace(b"e", b"E", 1), b"mine"):
            Path(file).write_bytes(edited)
            before = files()
            with pytest.raises(SymeigError, match=f"{file} was not written by symeig, or has been edited"):
                render(Derivation("Other") if file == name else drawing(1), name)
            assert files() == before
        Path(file).write_bytes(content)


def test_the_command_needs_force_for_a_strangers_file_and_spares_an_input_even_then():
    Path("d.py").write_text(HEAD + TRUE)
    Path("thesis.tex").write_text("Years of work.")

    refusal = symeig("render", "d.py", "-o", "thesis.tex")
    assert refusal.exit_code == 2 and "--force" in refusal.stderr
    assert symeig("render", "thesis.tex", "-o", "thesis.tex", "--force").exit_code == 2
    assert symeig("render", "d.py", "--context", "thesis.tex", "-o", "thesis.tex", "--force").exit_code == 2
    assert Path("thesis.tex").read_text() == "Years of work."
    assert symeig("render", "d.py", "-o", "thesis.tex", "--force").exit_code == 0
    assert "Transposes" in Path("thesis.tex").read_text("utf-8")


def test_a_folder_renders_twice_into_itself():
    Path("d.py").write_text(HEAD + TRUE)

    assert [symeig("render", ".", "-o", "proofs.md").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    "change",
    [lambda text: b"", lambda text: text.replace(b"\n", b"\r\n"), lambda text: text[: text.rindex(b"% Rendered")]],
    ids=["empty", "windows-line-ends", "without-a-seal"],
)
def test_a_file_with_nothing_to_lose_is_replaced(change):
    render(Derivation("Same"), out := Path("out.tex"))
    out.write_bytes(change(text := out.read_bytes()))

    render(Derivation("Same"), out)

    assert out.read_bytes() == text


def test_a_link_is_written_through_and_guards_its_target():
    Path("site").mkdir()
    Path("out.html").symlink_to(target := Path("site/page"))

    for title in ("First", "Second"):
        render(Derivation(title), "out.html")
        assert Path("out.html").is_symlink() and title in target.read_text("utf-8")
    target.write_text("mine")
    with pytest.raises(SymeigError, match="--force"):
        render(Derivation("Third"), "out.html")


def test_permissions_stay_and_a_read_only_file_is_spared():
    render(Derivation("First"), out := Path("out.md"))
    out.chmod(0o600)
    render(Derivation("Second"), out)
    assert out.stat().st_mode & 0o777 == 0o600

    out.chmod(0o444)
    with pytest.raises(SymeigError, match="read-only"):
        render(Derivation("Third"), out)


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda name: os.symlink(name, name)])
def test_only_a_regular_file_is_replaced(make):
    make("out.md")

    with pytest.raises(SymeigError, match="cannot write"):
        render(Derivation("Forced"), "out.md", force=True)


def test_a_failed_write_changes_no_file():
    render(drawing(1), "out.md")
    Path("out.md").unlink()
    Path("out.md").symlink_to("absent/out.md")
    before = files(), sorted(os.listdir())

    with pytest.raises(SymeigError, match="cannot write"):
        render(drawing(2), "out.md")

    assert (files(), sorted(os.listdir())) == before


def test_documents_with_similar_names_keep_their_own_figures():
    for name in ("a b", "a-b", "a_b", "甲", "乙"):
        render(drawing(), f"{name}.md")

    assert len(list(Path().glob("*.svg"))) == 5
