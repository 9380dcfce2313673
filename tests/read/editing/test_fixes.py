"""Quick fixes edit the author's own source, and the edited document bears them out."""

import pytest

from symeig.read import read_document
from symeig.read.editing.fixes import fixes, may_be_fixed
from symeig.read.editing.rereading import Rereader

DECLARED = r"""% symeig: let A, B \in \mathbb{R}^{n \times n}: invertible
% symeig: let C \in \mathbb{R}^{n \times m}
% symeig: let x, y \in \mathbb{R}^n
% symeig: let a, b \in \mathbb{R}
"""
MACROS = r"""\newcommand{\mat}[1]{\mathbf{#1}} \newcommand{\tp}{^{\mathsf{T}}} \newcommand{\inv}{^{-1}}
% symeig: let \mat{P}, \mat{Q} \in \mathbb{R}^{n \times n}: invertible
We write $\mat{P}\tp$ and $\mat{P}\inv$.
"""


def fixed(path, text):
    """The text after each fix of the first step that may have one."""
    path.write_text(text, encoding="utf-8")
    version = (reader := Rereader(path)).read()
    step = next(step for step in version.checked.steps if may_be_fixed(version, step))
    return {fix.title: fix.change.applied(text) for fix in fixes(reader, version, step)}


@pytest.mark.parametrize(
    ("slip", "mended"),
    [
        (r"(AB)^T = A^T B^T", r"(AB)^T = B^T A^T"),
        (r"(a - b)^2 = a^2 + 2ab + b^2", r"(a - b)^2 = a^2 - 2ab + b^2"),
        (r"(a + b)^2 = a^2 + ab + b^2", r"(a + b)^2 = a^2 + 2 ab + b^2"),
        (r"\nabla_x \frac12 \|x\|^2 = 2x", r"\nabla_x \frac12 \|x\|^2 = x"),
        (r"(Ax)^\top y = x^\top A y", r"(Ax)^\top y = x^\top A^\top y"),
        (r"(Ax)ᵀy = xᵀAy", r"(Ax)ᵀy = xᵀAᵀy"),
        (r"(C^T x)^T = x^T C^T", r"(C^T x)^T = x^T C"),
        (r"\frac{d}{da} a^3 = 3 a^3", r"\frac{d}{da} a^3 = 3 a^2"),
        (r"A \left( x + y \right) = A x  A y", r"A \left( x + y \right) = A x +  A y"),
        (r"A(x + y) = A x \\ A y", r"A(x + y) = A x \\ + A y"),
        (r"A(x + y) = Ax + Ax", r"A(x + y) = Ay + Ax"),
        (r"(\mat{P}\mat{Q})\tp = \mat{Q}\tp \mat{P}", r"(\mat{P}\mat{Q})\tp = \mat{Q}\tp \mat{P}\tp"),
        (r"(\mat{P}\mat{Q})\inv = \mat{Q}\inv \mat{P}", r"(\mat{P}\mat{Q})\inv = \mat{Q}\inv \mat{P}\inv"),
        (
            "\\begin{aligned} (A + B)^T x &= (B + A)^T x % so\n \\\\ &= A^T x \\\\ &\\quad - B^T x. \\end{aligned}",
            "\\begin{aligned} (A + B)^T x &= (B + A)^T x % so\n \\\\ &= A^T x \\\\ &\\quad + B^T x. \\end{aligned}",
        ),
    ],
)
def test_a_mend_is_in_the_authors_notation_and_touches_nothing_else(tmp_path, slip, mended):
    head = MACROS if "mat" in slip else DECLARED
    found = fixed(tmp_path / "notes.tex", f"{head}Hence\n\\[ {slip} \\]\nas claimed.\n")

    title, text = next(iter(found.items()))
    assert title.startswith("Proved mend") and text == f"{head}Hence\n\\[ {mended} \\]\nas claimed.\n"


def test_no_mend_is_offered_that_is_not_proved(tmp_path):
    assert fixed(tmp_path / "notes.tex", DECLARED + r"Hence \[ \det(A + B) = \det(A) \det(B) + a^5 + 7 \]") == {}


def test_a_missing_hypothesis_is_offered_as_a_directive(tmp_path):
    found = fixed(tmp_path / "notes.tex", DECLARED + "Hence\n\\[ \\nabla_x (x^T A x) = 2 A x \\]\n")

    assert found["Insert the directive `assume A: symmetric`"].endswith(
        "Hence\n% symeig: assume A: symmetric\n\\[ \\nabla_x (x^T A x) = 2 A x \\]\n"
    )


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("notes.tex", "Hence\n  \\[ F \\]\n", "Hence\n  % symeig: D\n  \\[ F \\]\n"),
        ("notes.md", "Hence\n\n$$ F $$\n", "Hence\n\n<!-- symeig: D -->\n$$ F $$\n"),
        ("notes.md", "Hence\n$$ F $$\n", "Hence <!-- symeig: D -->\n$$ F $$\n"),
        ("notes.md", "Hence $$ F $$\n", "Hence <!-- symeig: D -->$$ F $$\n"),
    ],
)
def test_a_directive_settles_an_open_step_and_leaves_the_paragraph_whole(tmp_path, name, text, wanted):
    formula, path = r"\nabla_x (x^T A x) = 2 A x", tmp_path / name
    (found,) = fixed(path, text.replace("F", formula)).values()

    assert read_document(path).steps[-1].status == "open"
    assert found == wanted.replace("F", formula).replace("D", "assume A: symmetric")
    path.write_text(found)
    assert read_document(path).steps[-1].status == "proved"
