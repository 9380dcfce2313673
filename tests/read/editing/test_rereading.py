"""Reading again after an edit gives what a fresh run gives, and redoes little."""

import os
import re
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symeig.core.limits import Abandoned, abandoned_on
from symeig.read import read_document
from symeig.read.editing.rereading import Rereader
from symeig.read.notation.syntax import parse
from symeig.write.records import step_record

NOTES = r"""# Quadratic forms

Let $A$ be a symmetric $n \times n$ matrix, let $B \in \mathbb{R}^{n \times n}$, and let $x, u \in \mathbb{R}^n$.
Suppose that $A u = \lambda u$. Then
$$ (x + u)^T A (x + u) = x^T A x + 2 x^T A u + u^T A u = x^T A x + \lambda (2x + u)^T u $$
and so $A^2 u = \lambda^2 u$. Define $f(x) = x^T B x$. Hence
$$ \nabla_x f(x) = (B + B^T) x $$

<!-- symeig: let C \in \mathbb{R}^{n \times m} -->
$\newcommand{\tp}{^\top}$ Therefore
\begin{align} (A C)\tp x &= C\tp A x \\ &= C\tp x \end{align}

# Entries

For $i \ne j$ we have $D_{ij} = 0$, where $D$ is a diagonal matrix. So $\operatorname{tr}(D) = \sum_i D_{ii}$.
"""
WORDS = re.compile(r"\\[a-z]+|[a-z]{2,}|\n+|.")
TYPED = ["", "", " ", "\n\n", "$", "^T", "-", "2", "=", "{", "B", "x", "i", "symmetric ", "invertible ", "# ", " if "]
TYPED += [
    "<!-- symeig: assume B: symmetric -->",
    "<!-- symeig: given -->",
    r"$\def\tp{^{-1}}$",
    "Let $x$ be a number. ",
]
EDITS = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 2), st.sampled_from(TYPED)), min_size=2, max_size=4)


def told(checked):
    return [(step_record(step), step.reading, step.remedy, step.mend) for step in checked.steps]


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return Rereader(tmp_path_factory.mktemp("notes") / "notes.md", timeout=600)


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(EDITS)
def test_after_any_edits_the_steps_are_those_of_a_fresh_run(reader, edits):
    words = WORDS.findall(NOTES)
    for at, length, typed in edits:
        words[at % len(words) : at % len(words) + length] = [typed]
        reader.path.write_text("".join(words), encoding="utf-8")

        assert told(reader.read().checked) == told(read_document(reader.path, timeout=600))


def unsaved(reader, text):
    return {os.path.realpath(reader.path): text}


def test_an_edit_proves_nothing_again_that_it_did_not_touch(reader):
    before = reader.read(unsaved(reader, NOTES)).checked.steps
    after = reader.read(unsaved(reader, "More words.\n\n" + NOTES.replace("(B + B^T)", "(B^T + B)"))).checked.steps

    pairs = [(old, new) for old, new in zip(before, after, strict=True) if new]
    assert len(pairs) > 4 and all(new.place.line == old.place.line + 2 for old, new in pairs)
    again = {new.place.line for old, new in pairs if new.verdict is not old.verdict}
    assert again - {13} == {9}  # the step of line 13 may take that of line 9 as a lemma


def test_abandoned_work_leaves_nothing_behind(reader):
    text, stop = NOTES.replace("u^T A u", "u^T A^T u"), Event()
    with pytest.raises(Abandoned), abandoned_on(stop):
        reader.read(unsaved(reader, text), lambda path, done, total: done > 1 and stop.set())
    reader.path.write_text(text, encoding="utf-8")

    assert told(reader.read().checked) == told(read_document(reader.path))


def test_what_is_kept_does_not_grow_with_the_edits(tmp_path):
    reader, sizes, parsed = Rereader(tmp_path / "notes.md"), [], []
    for number in range(240):
        reader.read(unsaved(reader, f"So ${number} x + x = {number + 1} x$."))
        reader.sweep()
        sizes.append(len(reader.keep.entries))
        parsed.append(parse.cache_info().currsize)

    assert sizes[-1] < 1.1 * sizes[170]
    assert max(parsed[170:]) <= max(parsed[60:170])
