"""Formulas in Markdown are found as Pandoc, MyST, Quarto and Jupyter would find them."""

import json

import pytest
from documents_kit import check, statuses


@pytest.mark.parametrize(
    "text",
    [
        ":::{math}\n:label: one\n\n1 = 2\n:::",
        "```{math} 1 = 2\n```",
        "```{math} 1 = 2\n:label: one\n```",
        "```{math}\n---\nenumerated: false\n---\n1 = 2\n```",
        r"$$\begin{aligned} 1 &amp;= 2 \end{aligned}$$",
        "It costs $5\n> > $$1\n> > = 2$$",
        "```math\n1\n\n= 2\n```",
        "~~~{math}\n1 = 2",
        "````{tab-item} Proof\n```{math}\n1 = 2\n```\n````",
        "```{admonition} Why $1 = 2$\nNo reason.\n```",
        "::: {#thm-one .callout}\n::: proof\n$$1 = 2$$ {#eq-one}\n:::\n:::",
        "```{=latex}\n\\begin{align} 1 &= 2 \\end{align}\n```",
        "> - ```{math}\n>   1 = 2\n>   ```",
        "> $$\n> 1 = 2\n> $$",
        "!!! note\n\n    $$1 = 2$$",
        "$$\n\n1 = 2\n\n$$",
        "{math}`1 = 2`",
        "$`1 = 2`$",
        "$ 1 = 2 $",
        r"\\(1 = 2\\)",
        '<script type="math/tex; mode=display">1 = 2</script>',
        "Prices in A$, so that $1 = 2$.",
        "From $5 to $10, and $1 = 2$.",
        "Set $HOME and then $1 = 2$.",
        "Type $$ to start.\n\n$$1 = 2$$",
        "Type $$ as in $$1 = 2$$",
        "A <pre> tag.\n\n$1 = 2$\n\n<pre>$1 = 1$</pre>",
        "A lone ` mark.\n\n$1 = 2$ `code`",
        "---\nTask: check this.\n\n$$1 = 2$$\n\n---",
        "---\ntitle: $1 = 1$\nmath:\n  '\\twice': '2 \\cdot #1'\n---\n$1 = \\twice{1}$",
        "---\nheader-includes:\n  - \\newcommand{\\two}{2}\n---\n$1 = \\two$",
        r"$\let\old\sqrt \renewcommand{\sqrt}{2\old}$ and $\sqrt{1} = 1$",
        "::: {.hidden}\n$$\\def\\two{2}$$\n:::\n$1 = \\two$",
        "\\newcommand{\\be}{\\begin{equation}} \\newcommand{\\ee}{\\end{equation}}\n\n\\be 1 = 2 \\ee",
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["LF", "BOM and CRLF"])
def test_a_formula_is_found_at_its_sign(tmp_path, text, saved):
    (step,) = check(tmp_path, saved(text))
    assert (step.status, text.split("\n")[step.place.line - 1][step.place.column - 1]) == ("refuted", "=")


@pytest.mark.parametrize(
    "dead",
    [
        "% $$1 = 2$$",
        "<!-- $1 = 2$ -->",
        "`$1 = 2$` and ``a ` $1 = 2$``",
        "```\n$1 = 2$\n```",
        "```{r fit, echo=FALSE}\nd$x = d$y\n```",
        "```python\ndoc = '''\n    ```\n'''\n'$1 = 2$'\n```",
        "```{.python}\n'$1 = 2$'\n```",
        ":::{code-cell} python\n'$1 = 2$'\n:::",
        "::::{note}\n```python\n'$1 = 2$'\n```\n::::",
        "```{include} notes.md\n:literal:\n```",
        "<code>$1 = 2$</code>",
        r"\$1 = 2\$",
        "[a link](https://example.org/?$top=1&$skip=2)",
    ],
)
def test_code_and_comments_are_not_checked(tmp_path, dead):
    assert statuses(tmp_path, dead + "\n\n$1 = 1$") == ["proved"]


def test_a_blank_line_parts_the_formulas_of_a_math_directive(tmp_path):
    assert statuses(tmp_path, "```{math}\n1 = 1\n\n2 = 3\n```") == ["proved", "refuted"]


@pytest.mark.parametrize("before", ["", "So\n", "So "])
@pytest.mark.parametrize("marks", [("$$", "$$"), (r"\[", r"\]"), (r"\begin{equation}", r"\end{equation}"), ("$-", "$")])
@pytest.mark.parametrize("quote", ["", "> "])
def test_a_line_of_a_formula_may_start_with_a_greater_sign(tmp_path, before, marks, quote):
    lines = f"{before}{marks[0]}1\n+ 3\n> 1{marks[1]}".split("\n")

    assert statuses(tmp_path, "\n".join(quote + line for line in lines)) == ["proved"]


def test_a_notebook_may_have_bare_carriage_returns_and_a_blank_line_before_a_magic(tmp_path):
    cells = [{"cell_type": "markdown", "source": "a\r```\r$1 = 2$\r```\r$1 &lt; 2$", "metadata": {}}]
    cells += [{"cell_type": "code", "source": "\n%%latex\n$1 = 1$", "metadata": {}, "outputs": []}]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})

    assert [(step.place.line, step.status) for step in check(tmp_path, notebook, name="notes.ipynb")] == [
        (5, "proved"),
        (3, "proved"),
    ]


def test_a_myst_comment_may_be_a_directive(tmp_path):
    assert statuses(tmp_path, "% symeig: skip\n\n$1 = 2$ and $1 = 1$") == ["proved"]


def test_only_the_first_cell_has_front_matter(tmp_path):
    text = "---\nExercise: show that $1 = 2$\n---"
    cells = [{"cell_type": "markdown", "source": text, "metadata": {}}] * 2
    cells += [{"cell_type": "code", "source": "%%latex\n$1 = 1$", "metadata": {}, "outputs": [], "execution_count": 1}]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    steps = check(tmp_path, notebook, name="notes.ipynb")
    assert [(step.place.cell, step.status) for step in steps] == [(2, "refuted"), (3, "proved")]


@pytest.mark.parametrize("line", ["```{include} %s\n```", "{{< include %s >}}", "```{r, child='%s'}\n```"])
def test_included_markdown_is_followed(tmp_path, line):
    (tmp_path / "_part.md").write_text(r"$\newcommand{\two}{2}$ $1 = 2$")
    text = f"{line % '_part.md'}\n\n{line % 'gone.md'}\n\n$\\two = 2$"
    assert statuses(tmp_path, text) == ["refuted", "unread", "proved"]


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        (":start-after: <!-- here -->", [3, 5]),
        (':start-after: "<!-- here -->"\n:end-before: End', [3]),
        ("---\nstart-line: 2\nend-line: 3\n---", [3]),
        (":end-line: 1", [1]),
    ],
)
def test_an_include_takes_the_stretch_that_it_names(tmp_path, options, lines):
    (tmp_path / "part.md").write_text("$1 = 1$\n<!-- here -->\n$2 = 2$\nEnd\n$3 = 3$\n")
    assert [step.place.line for step in check(tmp_path, f"```{{include}} part.md\n{options}\n```")] == lines


def test_an_include_whose_mark_is_missing_says_so(tmp_path):
    (tmp_path / "part.md").write_text("$1 = 2$")
    (step,) = check(tmp_path, "```{include} part.md\n:start-after: gone\n```")
    assert step.status == "unread"
    assert "start-after" in step.verdict.reason


def test_a_notebook_cell_of_an_unknown_kind_is_passed_over(tmp_path):
    cells = [{"cell_type": "query", "metadata": {}}, {"cell_type": "markdown", "metadata": {}, "source": "$1 + 1 = 2$"}]
    notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 9})

    assert [str(step.status) for step in check(tmp_path, notebook, name="notes.ipynb")] == ["proved"]
