"""A step that is proved from one that is not says so, wherever its verdict is shown."""

import json

import pytest
from click.testing import CliRunner
from documents_kit import cases, check, outcome

from symeig.interfaces.cli import main

LEANING = r"""Hence
$$\frac{a - b}{h} = b - 3$$
$$a - b = (b - 3) h$$
$$a - b - bh = -3h$$
Also, $$(a + b)^2 = a^2 + 2ab + b^2.$$
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LEANING, [("open", []), ("proved", [2]), ("proved", [2]), ("proved", [])]),
        (
            "Let $$E = (a + b)^2\n= a^2 + b^2.$$\nThen $$E - b^2 = a^2.$$",
            [("given", []), ("refuted", []), ("proved", [2])],
        ),
        (
            "Let $$E = (a + b)^2\n= a^2 + 2ab + b^2.$$\nThen $$E - b^2 = a^2 + 2ab.$$",
            [("given", []), ("proved", []), ("proved", [])],
        ),
        (
            "$$\\int_C f = (a + b)^2$$\n$$\\int_C f = a^2 + 2ab + b^2$$",
            [("unread", []), ("proved", [1])],
        ),
        (
            "Let $L(w) = (y - xw)^2 + w^2$. Setting the derivative with respect to $w$ to zero gives\n"
            "$$\\hat w = \\frac{xy}{x^2 - 1}.$$\nHence $$(x^2 - 1) \\hat w = xy.$$",
            [("given", []), ("refuted", []), ("proved", [2])],
        ),
    ],
)
def test_a_proof_names_the_unproved_steps_behind_it(tmp_path, text, expected):
    assert [(step.status, [p.place.line for p in step.premises]) for step in check(tmp_path, text)] == expected


def test_each_output_says_so(tmp_path):
    (path := tmp_path / "notes.md").write_text(LEANING)

    def run(*words):
        return CliRunner().invoke(main, [*words, str(path)]).output

    assert "3 proved (2 of them from unproved steps), 1 open" in run("check")
    assert run("check", "--verbose").count("only given the unproved step at line 2 (open)") == 2
    steps = json.loads(run("check", "--format", "json"))["steps"]
    assert [[premise["line"] for premise in step["premises"]] for step in steps] == [[], [2], [2], []]
    run("render", "--output", str(page := tmp_path / "notes.html"))
    html = page.read_text("utf-8")
    assert html.count("<small>(✓)</small>") == html.count("only given the unproved step at line 2 (open)") == 2


@cases(r"""
**Theorem.** Then $$c = p^2 - q^2.$$
**Proof.** We have $$c = (p + q)(p - q) = p^2 - pq + qp - q^2.$$
PGP
---
**Theorem.** Then $$c = p^2 + q^2.$$
**Proof.** We have $$c = (p + q)(p - q) = p^2 - pq + qp - q^2.$$
OGP
---
**Theorem.** Then $$c = p^2.$$
**Proof.** Suppose $q = 0$. We have $$c = (p + q)(p - q) = p^2 - q^2.$$
OGGP
---
**Theorem.** Let $d = p + q$. Then $$c = p^2.$$
**Proof.** Let $q = 0$. We have $$c = (p + q)(p - q) = p^2 - q^2.$$
GOGGP
---
**Theorem.** Then $$c = (p + q)(p - q).$$
**Proof.** We have $$c = (p + q)(p - q) = p^2 - q^2.$$
OGP
""")
def test_a_theorem_is_proved_where_its_proof_arrives_without_supposing(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected
