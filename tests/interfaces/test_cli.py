"""The command line, as a user runs it."""

import json
import os
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner
from front_doors import DECLARATIONS, FALSE, HEAD, NOTES, OUT_OF_TIME, TRUE

from symeig.interfaces.cli import main

COMMAND = [sys.executable, "-m", "symeig"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *parts):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("".join(parts), "utf-8")
    return name


def symeig(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def process(*arguments, **environment):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8", env=os.environ | environment)


def steps(*paths):
    return json.loads(symeig("check", *paths, "--format", "json").stdout)["steps"]


def statuses(*paths):
    return [(Path(step["file"]).name, step["line"], step["status"]) for step in steps(*paths)]


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_no_mathematics(option):
    run = process(option, PYTHONPROFILEIMPORTTIME="1")

    assert run.returncode == 0 and "symeig" in run.stdout
    assert "click" in run.stderr and "sympy" not in run.stderr and "numpy" not in run.stderr


@pytest.mark.parametrize(
    ("body", "options", "status"),
    [
        (TRUE, ["--strict"], 0),
        (FALSE, [], 1),
        ("d.show(eq(x, y))\n", [], 1),
        (OUT_OF_TIME, [], 0),
        (OUT_OF_TIME, ["--strict"], 1),
        (TRUE, ["--strict", "--timeout", "1e-9"], 1),
        (TRUE, ["--format", "yaml"], 2),
        ("1 / 0\n", [], 2),
        ("raise SystemExit(3)\n", [], 2),
    ],
)
def test_exit_status(body, options, status):
    assert symeig("check", write("d.py", HEAD, body), *options).exit_code == status


def test_a_refutation_shows_the_line_the_counterexample_and_the_remedy():
    lines = symeig("check", write("d.py", HEAD, FALSE, TRUE)).stdout.splitlines()

    start = next(number for number, line in enumerate(lines) if line.startswith("refuted: "))
    assert lines[start + 1].startswith(" --> d.py:5:")
    assert lines[start + 3] == f"5 | {FALSE.strip()}"
    assert lines[start + 4].endswith("^ fails for n = 2")
    assert lines[start + 6].startswith("  = counterexample: A = Matrix([[")
    assert lines[start + 7].startswith("  = note: the left side is Matrix([")
    assert lines[start + 8].startswith("  = help: ")
    assert lines[-1] == "2 steps: 1 proved, 1 refuted"


def test_json_stands_alone_whatever_the_derivation_prints():
    noise = "import os\nprint('hello')\nos.write(1, b'hello')\n"

    run = process("check", write("d.py", HEAD, noise, TRUE, FALSE), "--format", "json")

    proved, refuted = json.loads(run.stdout)["steps"]
    assert run.stderr.count("hello") == 2
    assert proved["status"] == "proved" and proved["spot_check"]["trials"] > 0 and proved["counterexample"] is None
    assert (refuted["file"], refuted["line"], refuted["counterexample"]["n"]) == ("d.py", 9, "2")


def test_a_missing_file_is_named_and_the_rest_are_checked():
    result = symeig("check", "absent.md", write("d.py", HEAD, TRUE), "--format", "json")

    assert result.exit_code == 2 and "cannot open absent.md" in result.stderr
    assert len(json.loads(result.stdout)["steps"]) == 1


def test_mismatched_shapes_hide_no_later_step():
    write("d.py", HEAD, "é = z = x + y\n", "d.show(eq(z, z))\n", FALSE, TRUE)

    assert statuses("d.py") == [("d.py", 5, "ill-formed"), ("d.py", 7, "refuted"), ("d.py", 8, "proved")]
    assert steps("d.py")[0]["column"] == 9
    assert "line 6 did not run" in symeig("check", "d.py").stdout


def test_mismatched_shapes_hide_no_step_of_their_block():
    write("d.py", HEAD, "with d.suppose(symmetric(A)):\n", "    d.show(eq(x, y))\n", "    ", FALSE, FALSE)

    assert [status for *_, status in statuses("d.py")] == ["given", "ill-formed", "proved", "refuted"]


def test_mismatched_shapes_before_any_derivation_are_reported_once():
    write("d.py", "from symeig import vector\n", "if True:\n", "    vector('x', 2) + vector('y', 3)\n")

    assert statuses("d.py") == [("d.py", 3, "ill-formed")]


def test_a_derivation_that_is_checked_knows_its_own_place():
    assert symeig("check", write("d.py", HEAD, TRUE, "print(d.place.file, d.place.line)\n")).stderr == "d.py 4\n"


def test_a_slip_is_not_reported_as_a_proved_equation():
    (step,) = steps(write("d.py", HEAD, "d.slip(eq(A @ B, B @ A))\n"))

    assert (step["status"], step["claim"]) == ("proved", "not in general: AB = BA")


def test_a_failed_assignment_leaves_no_older_value_to_prove_things_about():
    write("d.py", HEAD, "z = x\n", "z = x + y\n", "d.show(eq(z, x))\n")

    assert statuses("d.py") == [("d.py", 6, "ill-formed")]


@pytest.mark.parametrize(
    ("line", "message", "kept"), [("{}['k']\n", "KeyError", 1), ("d.show(\n", "invalid Python", 0)]
)
def test_a_derivation_that_breaks_is_reported_at_its_place(line, message, kept):
    result = symeig("check", write("d.py", HEAD, TRUE, line), "--format", "json")

    assert message in result.stderr and "d.py:6:" in result.stderr and "Traceback" not in result.stderr
    assert len(json.loads(result.stdout)["steps"]) == kept


def test_a_folder_runs_only_its_derivations():
    write("work/d.py", HEAD, TRUE)
    write("work/other.py", "# symeig Derivation\nopen('ran', 'w')\n")
    write("work/.hidden/d.py", HEAD, FALSE)
    write("work/env/d.py", HEAD, FALSE)
    write("work/env/pyvenv.cfg")

    assert statuses("work", "work/d.py") == [("d.py", 5, "proved")]
    assert not Path("ran").exists()


def test_an_imported_derivation_is_proved_and_reported_once():
    write("a.py", "import b\n", HEAD, TRUE)
    write("b.py", HEAD, FALSE, "with open('runs', 'a') as log: log.write('x')\n")

    assert statuses(".") == [("a.py", 6, "proved"), ("b.py", 5, "refuted")]
    assert Path("runs").read_text() == "x"
    assert statuses("a.py") == [("a.py", 6, "proved")]


def test_each_folder_imports_its_own_neighbours():
    for folder, side in (("one", "A"), ("two", "A.T")):
        write(f"{folder}/common.py", f"def side(A): return {side}\n")
        write(f"{folder}/d.py", HEAD, "from common import side\n", "d.show(eq(A, side(A)))\n")

    assert [status for *_, status in statuses(".")] == ["proved", "refuted"]


def test_a_derivation_made_inside_a_function_is_reported():
    write("d.py", HEAD, "def lemma():\n    d = Derivation('Inner')\n    ", FALSE, "lemma()\n")

    assert statuses("d.py") == [("d.py", 7, "refuted")]


def test_a_name_stands_for_the_derivation_that_ships():
    assert {Path(step["file"]).name for step in steps("pca")} == {"pca.py"}
    assert "Did you mean the derivation `springs`?" in symeig("check", "spring").stderr


def test_output_is_the_same_for_any_number_of_jobs():
    write("a.py", HEAD, FALSE)
    write("b.md", NOTES)
    write("c.py", HEAD, TRUE, "1 / 0\n")

    one, two = process("check", "."), process("check", ".", "--jobs", "2")

    assert "refuted" in one.stdout
    assert (one.stdout, one.stderr, one.returncode) == (two.stdout, two.stderr, two.returncode)


def test_long_documents_give_the_same_output_side_by_side_as_one_by_one():
    for name in ("a.md", "b.md"):
        write(name, NOTES, "\nSome words.\n" * 1500)

    usual, one = process("check", "."), process("check", ".", "--jobs", "1")

    assert "a.md" in usual.stdout
    assert (usual.stdout, usual.stderr, usual.returncode) == (one.stdout, one.stderr, one.returncode)


def test_the_caret_stands_under_the_sign_after_tabs_and_wide_characters():
    write("notes.md", DECLARATIONS, "矩阵\t\x1b[31m $AB = BA$\n")

    output = CliRunner().invoke(main, ["check", "notes.md"], color=False).stdout

    assert "3 | 矩阵    \ufffd[31m $AB = BA$\n  | " + " " * 18 + "^" in output


def test_a_long_line_is_cut_to_a_window_round_the_sign():
    lines = symeig("check", write("notes.md", DECLARATIONS, "so " * 300, "$AB = BA$", " on" * 300)).stdout.splitlines()

    source, caret = next(pair for pair in pairwise(lines) if pair[0].startswith("3 |"))
    assert len(source) < 120 and source[caret.index("^")] == "="


def test_github_annotations_are_escaped():
    output = symeig("check", write("a,b%.md", NOTES), "--format", "github").stdout

    error, notice, _ = output.splitlines()
    assert error.startswith("::error file=a%2Cb%25.md,line=5,col=11,title=symeig%3A refuted::")
    assert "%0Acounterexample: " in error
    assert notice.startswith("::notice ")


def test_a_terminal_without_unicode_gets_escapes():
    run = process("check", write("d.py", HEAD, TRUE), PYTHONIOENCODING="latin-1")

    assert (run.returncode, run.stderr) == (0, "") and "1 proved" in run.stdout


def test_a_closed_pipe_is_no_error_to_report():
    command = [*COMMAND, "check", write("d.py", HEAD, TRUE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()

        assert run.stderr.read() == b""


def test_watch_checks_again_on_save_until_interrupted():
    command = [*COMMAND, "check", write("d.py", HEAD, FALSE), "--watch", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            before = json.loads(run.stdout.readline())
            write("d.py", HEAD, TRUE)
            after = json.loads(run.stdout.readline())
        finally:
            run.send_signal(signal.SIGINT)

        assert [report["steps"][0]["status"] for report in (before, after)] == ["refuted", "proved"]
        assert "Traceback" not in run.stderr.read() and run.wait() == 130


def test_render_writes_the_proofs_and_exits_as_check_does():
    result = symeig("render", write("d.py", HEAD, TRUE, FALSE), "-o", "proofs.tex")

    assert result.exit_code == 1 and "refuted: " in result.stdout
    assert "Transposes" in Path("proofs.tex").read_text("utf-8")


def test_render_never_overwrites_an_input():
    write("notes.md", NOTES)
    write("main.tex", "\\input{part}\n")
    write("part.tex", "$1 + 1 = 2$\n")

    assert symeig("render", "notes.md", "-o", "./notes.md").exit_code == 2
    assert symeig("render", "main.tex", "-o", "part.tex").exit_code == 2
    assert Path("notes.md").read_text("utf-8") == NOTES and Path("part.tex").read_text() == "$1 + 1 = 2$\n"


def test_a_failed_render_leaves_the_earlier_output():
    write("proofs.html", "earlier")

    assert symeig("render", write("d.py", HEAD, TRUE, "1 / 0\n"), "-o", "proofs.html").exit_code == 2
    assert Path("proofs.html").read_text() == "earlier"


@pytest.mark.parametrize(
    ("arguments", "start", "status"),
    [
        (["(AB)^T = B^T A^T"], "proved", 0),
        (["(AB)^T = A^T B^T"], "refuted", 1),
        (["-A^T A = -A A^T", "--given", "A^T = A"], "proved", 0),
        (["A + = (", "--strict"], "unread", 1),
    ],
)
def test_prove_takes_latex(arguments, start, status):
    result = symeig("prove", *arguments)

    assert result.stdout.startswith(start) and result.exit_code == status


def test_init_drafts_a_context_and_never_overwrites_one():
    write("notes.md", "$$ (AB)^T = B^T A^T $$\n")

    assert symeig("init", "notes.md").exit_code == 0
    assert "let " in Path("notes.symeig").read_text("utf-8")
    write("notes.symeig", "# mine\n")
    assert symeig("init", "notes.md").exit_code == 2
    assert Path("notes.symeig").read_text() == "# mine\n"


def test_a_file_that_a_script_leaves_open_is_written():
    script = write("d.py", HEAD, TRUE, 'log = open("log.txt", "w")\nlog.write("kept")\ndef held(): return log\n')
    subprocess.run([*COMMAND, "check", script], check=True, capture_output=True)

    assert Path("log.txt").read_text() == "kept"
