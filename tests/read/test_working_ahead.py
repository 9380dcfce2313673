"""Helpers work ahead in a long document, and the result is that of one process."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from symeig.interfaces import pool
from symeig.interfaces.cli import main, reading
from symeig.read import read_document
from symeig.read.ahead import Scout
from symeig.read.keeping import Keep
from symeig.read.reader import open_document
from symeig.read.steps import proving
from symeig.read.text.files import Files

SECTIONS = r"""
# Products
Let $A$ and $B$ be $n \times n$ matrices. Then $$(AB)^T = B^T A^T.$$
# Squares
Let $x, y \in \mathbb{R}^n$. Then $$(x + y)^T (x + y) = x^T x + 3 x^T y + y^T y.$$
# Traces
Let $C$ and $D$ be $m \times m$ matrices. Then $$\operatorname{tr}(CD) = \operatorname{tr}(DC).$$
"""
ONE_SECTION = r"""
Let $A$ be an $n \times n$ matrix. Suppose that $A^2 = A$. Then $$A^3 = A^2 = A.$$ Hence $$(I - A)^2 = I - A.$$
"""


def _answers(path, stretches):
    scout, keep = Scout(open_document(Files(), path, None, ()), 10.0), Keep()
    for stretch in reversed(range(stretches)):
        keep.take_in(scout.answers(stretch, stretches))
    return keep


def _verdicts(path):
    return [(step.place, repr(step.verdict)) for step in read_document(path).steps]


def test_the_reading_takes_proofs_and_counterexamples_from_a_helper(tmp_path, monkeypatch):
    (path := tmp_path / "notes.md").write_text(SECTIONS)
    alone, keep = _verdicts(path), _answers(path, 3)
    monkeypatch.setattr(proving, "settle", None)
    with keep.in_use():
        assert _verdicts(path) == alone
    assert [verdict.split(":")[0] for _, verdict in alone] == ["proved", "refuted", "proved"]


def test_what_a_helper_finds_without_an_earlier_hypothesis_is_not_used(tmp_path):
    (path := tmp_path / "notes.md").write_text(ONE_SECTION)
    alone = _verdicts(path)
    with _answers(path, 4).in_use():
        assert _verdicts(path) == alone
    assert [verdict.split(":")[0] for _, verdict in alone[1:]] == ["proved"] * 3


def _no_processes(workers):
    raise OSError("no semaphores")


@pytest.mark.parametrize("new_pool", [pool._new_pool, _no_processes])
def test_the_output_is_the_same_with_helpers(tmp_path, monkeypatch, new_pool):
    (path := tmp_path / "notes.md").write_text(SECTIONS)
    monkeypatch.setattr(reading, "_WORTH_HELPING", 1)
    monkeypatch.setattr(pool, "_new_pool", new_pool)
    one, two = (CliRunner().invoke(main, ["check", str(path), "--format", "json", "-j", jobs]) for jobs in "12")
    assert (one.exit_code, one.output) == (two.exit_code, two.output)
    assert [step["status"] for step in json.loads(two.output)["steps"]] == ["proved", "refuted", "proved"]


def test_work_in_the_background_leaves_out_what_fails():
    found = []
    with pool.in_background(lambda k: 6 // k, [0, 2, 3], 1) as finished:
        while len(found) < 2:
            found += finished()
    assert sorted(found) == [2, 3]


KILLED = """
import os, signal
from symeig.interfaces.pool import in_background

with in_background(abs, [-1], 1) as finished:
    while not finished():
        pass
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.skipif(os.name != "posix", reason="an orphan keeps the number of its parent")
def test_helpers_end_when_their_caller_is_killed():
    """A helper that lived on would keep the pipes open, and this would wait for it."""
    assert subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=60, check=False).returncode == -9
