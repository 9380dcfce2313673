"""What the author of a document sees: the report, the JSON and the draft of a context file."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from symeig.interfaces.cli import main

NOTES = r"""Let $C \in \mathbb{R}^{n \times n}$ be a covariance matrix, and put $r = y - m$. Then
$$\nabla_m r^T C r = -2 C r = 2 C (y - m).$$
If $K$ is orthogonal, then $$\|K r\|^2 = r^T r.$$

We also have $$\nabla_z z^T M z = 2 M z$$ and $$\nabla_z^2 z^T M z = 2 M.$$
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.md").write_text(NOTES)
    return lambda *arguments: CliRunner().invoke(main, arguments)


def verdicts(run):
    steps = json.loads(run("check", "notes.md", "--format", "json").stdout)["steps"]
    return [(step["line"], step["status"]) for step in steps if step["file"] == "notes.md"]


def test_the_report_has_the_slip_its_reading_and_one_summary(run):
    result = run("check", "notes.md")
    assert result.exit_code == 1
    assert result.stdout.startswith("refuted:")
    assert "= reading: `r = y − m` (line 1)" in result.stdout
    assert "proved:" not in result.stdout
    assert result.stdout.endswith("for 2 more steps\n    @5 assume M: symmetric\n")


def test_verbose_lists_every_step(run):
    listed = re.findall(r"^notes.md:(\d+):\d+: ([\w-]+):", run("check", "notes.md", "--verbose").stdout, re.MULTILINE)
    assert [(int(line), status) for line, status in listed] == verdicts(run)


def test_the_directive_in_the_summary_settles_its_steps(run):
    assert verdicts(run)[-2:] == [(5, "open")] * 2
    Path("notes.symeig").write_text(run("check", "notes.md").stdout.splitlines()[-1])
    assert verdicts(run)[-2:] == [(5, "proved")] * 2


def test_a_draft_changes_no_verdict_until_it_is_edited(run):
    before = verdicts(run)
    assert run("init", "notes.md").exit_code == 0
    draft = Path("notes.symeig").read_text()
    assert re.search(r'^@".*" let C \\in .*: positive semidefinite$', draft, re.MULTILINE)
    assert re.search(r'^# @".*" let z \\in ', draft, re.MULTILINE)
    assert verdicts(run) == before
    Path("notes.symeig").write_text(re.sub(r"# (@.* assume M)", r"\1", draft))
    assert verdicts(run)[-2:] == [(5, "proved")] * 2


def test_the_example_in_the_readme_is_what_check_prints(run):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    text, printed = re.search(r"```markdown\n(.*?)```\s*```console\n.*?\n(.*?)```", readme, re.DOTALL).groups()
    Path("notes.md").write_text(text)
    assert run("check", "notes.md").stdout == printed
