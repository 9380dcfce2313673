"""Every example in a docstring, the README and the manual runs, and every public name has one."""

import doctest
import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import symeig

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [
    module.name
    for module in pkgutil.walk_packages(symeig.__path__, "symeig.")
    if ">>>" in Path(module.module_finder.find_spec(module.name).origin).read_text("utf-8")
]


def blocks(page, language):
    """The line on which each block starts, and its text."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [(token.map[0] + 1, token.content) for token in tokens if token.type == "fence" and token.info == language]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", symeig.__all__)
def test_help_on_a_public_name_has_an_example(name):
    assert ">>>" in (inspect.getdoc(getattr(symeig, name)) or "")


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples_give_what_they_show(name):
    result = doctest.testmod(import_module(name), verbose=False, optionflags=doctest.ELLIPSIS)

    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_the_prompts_on_a_page_give_what_they_show(page):
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    names = {"__name__": "__main__"}
    for line, text in blocks(page, "pycon"):
        test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
        runner.run(test, clear_globs=False)
        names = test.globs

    assert runner.tries and not runner.failures


@pytest.mark.parametrize(
    "text", [pytest.param(text, id=f"{page.name}:{line}") for page in PAGES for line, text in blocks(page, "python")]
)
def test_a_script_in_the_manual_runs_alone(text):
    Path("example.py").write_text(text, "utf-8")

    run = subprocess.run([sys.executable, "example.py"], capture_output=True, encoding="utf-8", errors="replace")

    assert run.returncode == 0, run.stderr
