"""Checking nothing is not a pass, from the command line or from pytest."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest
from front_doors import HEAD, TRUE

GUARDED = 'import symeig\nif __name__ == "__main__":\n' + indent(HEAD + TRUE, "    ")
UNCALLED = "def build():\n" + indent(HEAD + TRUE, "    ")
TESTS = "def test_it():\n" + indent(HEAD + TRUE, "    ")


def symeig(*arguments):
    """In a process of its own, since pytester unloads whatever a test imports."""
    return subprocess.run([sys.executable, "-m", "symeig", *arguments], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("command", [["check"], ["render", "-o", "out.md"]])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (GUARDED, "__main__"),
        (UNCALLED, "call it"),
        ("", "no `Derivation`"),
        (HEAD, "claims nothing"),
        (TESTS, "pytest"),
    ],
)
def test_a_script_without_a_step_is_an_error_that_names_the_cause(pytester, command, source, cause):
    Path("d.py").write_text(source)

    result = symeig(*command, "d.py")

    assert result.returncode == 2 and "d.py has no step" in result.stderr and cause in result.stderr
    assert not Path("out.md").exists()


@pytest.mark.parametrize("source", [GUARDED, UNCALLED])
def test_the_steps_of_other_files_do_not_hide_it(pytester, source):
    pytester.makepyfile(good=HEAD + TRUE, idle=source)

    result = symeig("check", ".", "--format", "json")

    assert result.returncode == 2 and [error["file"] for error in json.loads(result.stdout)["errors"]] == ["idle.py"]
    pytester.runpytest_subprocess("--symeig").assert_outcomes(passed=1, failed=1)


def test_an_empty_folder_is_an_error_even_beside_a_full_one(pytester):
    pytester.makepyfile(good=HEAD + TRUE)
    pytester.mkdir("empty")

    result = symeig("check", "empty", "good.py")

    assert result.returncode == 2 and "nothing to check in empty" in result.stderr and "1 proved" in result.stdout
    run = pytester.runpytest_subprocess("--symeig", "empty", "good.py")
    assert run.ret == pytest.ExitCode.USAGE_ERROR and "nothing to check in empty" in run.stderr.str()


def test_modules_that_serve_the_others_need_no_step(pytester):
    pytester.makepyfile(a_library=UNCALLED, good="import a_library\n" + HEAD + TRUE, test_more=TESTS)

    assert symeig("check", ".").returncode == 0
    pytester.runpytest_subprocess("--symeig").assert_outcomes(passed=2)


def test_such_modules_alone_are_no_pass(pytester):
    pytester.makepyfile(a_library=UNCALLED, test_more="import a_library\n" + TESTS)

    assert symeig("check", ".").returncode == 2
    pytester.runpytest_subprocess("--symeig").assert_outcomes(passed=1)


def test_a_document_needs_no_formula_and_prose_can_be_typeset(pytester):
    pytester.makefile(".md", notes="Only words.")
    pytester.makepyfile(d=HEAD + "d.say('Only words.')")

    assert symeig("check", "notes.md", "--strict").returncode == 0
    assert symeig("render", "d.py", "-o", "out.md").returncode == 0
