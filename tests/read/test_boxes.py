"""What is supposed in a remark, a hint, a quotation or a box ends with it, unless the text builds on it."""

import json

import pytest

from symeig.read import read_document

START = "Let $A$ and $B$ be $n \\times n$ matrices.\n\n"
ASIDE = "Suppose $AB = BA$. Then $(AB)^2 = A^2B^2$."
SQUARE = "We have $$(A+B)^2 = A^2 + 2AB + B^2.$$"
SYMMETRIC = r"We have $$\nabla_x (x^T A x) = 2Ax.$$"
FORMS = {
    "lead.md": "**Remark.** #",
    "note.md": "Note: #",
    "quote.md": "> #",
    "quoted_remark.md": "> **Remark.** #",
    "alert.md": "> [!NOTE]\n> #",
    "two_paragraphs.md": "> Here is a special case.\n>\n> #",
    "myst.md": ":::{note}\n#\n:::",
    "myst_ticks.md": "```{admonition} A special case\n#\n```",
    "quarto.md": "::: {.callout-tip}\n#\n:::",
    "pandoc.md": "::: warning\n#\n:::",
    "mkdocs.md": "!!! note\n\n    #",
    "details.md": "<details><summary>More</summary>\n\n#\n\n</details>",
    "box.tex": "\\begin{tcolorbox}\n#\n\\end{tcolorbox}",
    "quote.tex": "\\begin{quote}#\\end{quote}",
    "lead.tex": "\\textbf{Remark.} #",
}


@pytest.fixture
def statuses(tmp_path):
    def read(*paragraphs, name="notes.md"):
        (path := tmp_path / name).write_text(START + "\n\n".join(paragraphs) + "\n")
        return [str(step.status) for step in read_document(path).steps]

    return read


@pytest.mark.parametrize("name", FORMS)
def test_a_supposition_holds_in_its_box_and_not_after(statuses, name):
    assert statuses(FORMS[name].replace("#", ASIDE), SQUARE, name=name) == ["given", "proved", "open"]


@pytest.mark.parametrize("name", FORMS)
def test_a_note_that_only_says_what_is_assumed_lasts(statuses, name):
    note = FORMS[name].replace("#", "We assume that $A$ is symmetric.")
    assert statuses(note, SYMMETRIC, name=name)[-1] == "proved"


@pytest.mark.parametrize("name", FORMS)
def test_what_came_before_a_box_outlasts_it(statuses, name):
    box = FORMS[name].replace("#", "Suppose $B = 2I$. Then $AB = 2A$.")
    assert statuses("Assume that $A$ is symmetric.", box, SYMMETRIC, name=name)[-1] == "proved"


@pytest.mark.parametrize(
    ("paragraphs", "status"),
    [
        (["Hint: try $A = I$ first.", SQUARE], "open"),
        (["*Hint.* Assume $AB = BA$ to begin with.", f"**Solution.** {SQUARE}"], "open"),
        (["> Assume $AB = BA$. We get $(AB)^2 = A^2B^2$.", SQUARE], "open"),
        (["**Remark.** Suppose $A$ is symmetric. Then its eigenvalues are real.", SYMMETRIC], "open"),
        ([f"> {ASIDE}", "$$(A+B)^2 = A^2 + 2AB + B^2.$$"], "given"),
        (["**Remark.** Suppose $AB = BA$.", "Then $$(A+B)^2 = A^2 + 2AB + B^2.$$"], "proved"),
        ([f"> {ASIDE}\n>\n> {SQUARE}"], "proved"),
        (["**Note.** Suppose that $AB = BA$.", SQUARE], "proved"),
        (["> Suppose $AB = BA$. Powers of $AB$ are easy.", SQUARE], "open"),
        ([f"> {ASIDE}", "To see this, we compute $$(AB)^2 = ABAB = A^2B^2.$$"], "proved"),
        ([f":::{{note}}\n{ASIDE}\n:::", f"This is easy to check. {SQUARE}"], "proved"),
        ([f"**Remark.** {ASIDE}", "Indeed, $$(AB)^2 = ABAB = A^2B^2.$$"], "proved"),
        ([f"> {ASIDE}", f"**Proof.** {SQUARE}"], "proved"),
        ([f"> **Theorem.** {ASIDE}", SQUARE], "proved"),
        ([f"> **Assumption 1.** {ASIDE}", SQUARE], "proved"),
        (["> Suppose throughout that $AB = BA$.", SQUARE], "proved"),
        (["> Suppose <!-- symeig: given --> $AB = BA$. Then $(AB)^2 = A^2B^2$.", SQUARE], "proved"),
        (["> Let $C = A + B$. Then $C^T = A^T + B^T$.", "We have $$C - B = A.$$"], "proved"),
    ],
)
def test_where_a_supposition_ends(statuses, paragraphs, status):
    assert statuses(*paragraphs)[-1] == status


def test_a_quotation_ends_with_its_cell(tmp_path):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": text} for text in (START, f"> {ASIDE}", SQUARE)]
    (path := tmp_path / "notes.ipynb").write_text(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
    assert [step.status for step in read_document(path).steps] == ["given", "proved", "open"]
