"""The ways of real authors: guards, typing habits, and slips that a context file should expose."""

import pytest
from documents_kit import MATRICES, check, statuses

from symeig.read import read_claim

CONTEXT = (
    MATRICES
    + r"""
let s, t \in \mathbb{R}
let x_i: entries of x
let w_i: entries of w
let a_{ij}: entries of A
let c_i: columns of A
"""
)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("<w, Ax>", "<A^T w, x>"),
        (r"\left<w, x\right>", "x^T w"),
        ("(w, Ax)", "x^T A^T w"),
        ("A.B.x", "A(Bx)"),
        ("s/4", ".25 s"),
        ("(s + t)^2", r"s^2 + 2st + t^2 \;\;\; (2.4)"),
        ("s - t", r"s - \\ - t"),
        ("|w - x|^2", r"|w|^2 - 2 w \cdot x + |x|^2"),
        (r"\partial (w^T b) / \partial w", "b"),
        (r"\frac{\delta}{\delta w} w^T w", "2w"),
        (r"\log \sum_i e^{x_i + s}", r"s + \log \sum_i \exp(x_i)"),
        (r"\log_2 e^s", r"s / \log 2"),
        (r"\sum_{i \ne j} x_i x_j", r"(\sum_1^n x_i)^2 - \sum_{i \in \{1, \dots, n\}} x_i^2"),
        ("(Ax)_i", r"(a_{i1} x_1 + \dots + a_{in} x_n)"),
        (r"X_{m \times n} x", "X x"),
        (r"\mathrm{diag}(x_i)", r"\begin{pmatrix} x_1 & & 0 \\ & \ddots & \\ 0 & & x_n \end{pmatrix}"),
        ("x w^T", r"\pmatrix{x_1 w_1 & \dots & x_1 w_n \\ \vdots & & \vdots \\ x_n w_1 & \dots & x_n w_n}"),
        ("A", r"\begin{bmatrix} | & & | \\ c_1 & \cdots & c_n \\ | & & | \end{bmatrix}"),
        ("A^T", r"\begin{bmatrix} - & c_1^T & - \\ & \vdots & \\ - & c_n^T & - \end{bmatrix}"),
    ],
)
def test_a_habit_is_read_well_enough_to_prove_and_to_refute(tmp_path, left, right):
    assert statuses(tmp_path, f"$${left}={right}$$", CONTEXT) == ["proved"]
    assert statuses(tmp_path, f"$$3 ({left}) = 3 ({left}) = {right}$$", CONTEXT)[1] in ("refuted", "ill-formed")


def test_small_spaces_part_two_equations(tmp_path):
    assert statuses(tmp_path, r"$$s + s = 2s \;\;\;\; t t = t^2$$", CONTEXT) == ["proved", "proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"$$a_{ij} = 0, \quad i \ne j$$",
        r"$$a_{ij} = 0 \qquad (i \ne j)$$",
        r"$$a_{ij} = 0 \quad \forall i \ne j$$",
        r"$a_{ij} = 0$ whenever $i \ne j$.",
        r"$$a_{ij} = 0, \; i = 2, \dots, n$$",
    ],
)
def test_a_given_keeps_its_guard(tmp_path, text):
    given, diagonal = check(tmp_path, text + "\n\nBut not $$a_{11} = 0$$", CONTEXT + "given")
    assert (given.status, given.claim.args[1].args[1].op) == ("given", "implies")
    assert diagonal.status != "proved"


@pytest.mark.parametrize("tail", [r"for all i, j with i \ne j", r"\text{ for } i \ne j", r", i \ne j", "if i ≠ j"])
def test_an_assumption_keeps_its_guard(tail):
    _, (hypothesis,) = read_claim("A = A", [r"A \in \mathbb{R}^{n \times n}", "A_{ij} = 0 " + tail])
    assert repr(hypothesis) == "Aᵢⱼ = 0 for all i, j with i ≠ j"


def test_a_guard_covers_every_part_that_has_its_indices():
    text = r"A_{ij} = 0 \text{ and } A_{ji} = 0 \text{ for all } i, j \text{ with } i \ne j"
    claim, _ = read_claim(text, [r"A \in \mathbb{R}^{n \times n}"])
    assert claim.op == "forall"


def test_a_function_may_take_a_variance(tmp_path):
    context = (
        "let s \\in \\mathbb{R}\nlet \\sigma \\in \\mathbb{R}: positive\nlet L(s, \\sigma^2) \\in \\mathbb{R}\ngiven"
    )
    slope = r"$$\frac{d L(s, \sigma^2)}{d \sigma^2} = %s \frac{s}{\sigma^4}$$"
    text = r"$$L(s, \sigma^2) = \frac{s}{\sigma^2}$$ so " + slope % "-" + " and " + slope % ""
    assert statuses(tmp_path, text, context) == ["given", "proved", "refuted"]


def test_a_function_of_two_numbers_has_a_gradient_and_slopes_at_points(tmp_path):
    text = r"""$$f(s, t) = s^2 t$$ so $$\nabla f(s, t) = [2st, s^2]^T$$ and
        $$\frac{\partial f}{\partial s}(1, 3) = 6$$ but not $$\frac{\partial f}{\partial t}(s, t) = 2st$$"""
    context = CONTEXT + "let f(s, t) \\in \\mathbb{R}\ngiven"
    assert statuses(tmp_path, text, context) == ["given", "proved", "proved", "refuted"]


def test_a_sequence_may_be_written_with_square_brackets(tmp_path):
    context = MATRICES + "let k \\in \\mathbb{N}\nlet z[k] \\in \\mathbb{R}^n\ngiven for all k"
    text = r"$$z[k+1] = A z[k]$$ so $$z[2] = A^2 z[0]$$ and $\sum_{j=0}^{k-1} z[j]$"
    assert statuses(tmp_path, text, context) == ["given", "proved"]


def test_writing_a_derivative_says_that_it_exists(tmp_path):
    context = CONTEXT + "let u(t), v(t) \\in \\mathbb{R}\n"
    first, later = check(tmp_path, r"$$u'(t) + v'(t) = v'(t) + u'(t)$$ so $$u(t) v(t) = v(t) u(t)$$", context)
    assert (first.status, [formula.op for formula in later.verdict.given]) == ("proved", ["differentiable"] * 2)


def test_contradictory_hypotheses_raise_no_alarm_at_the_steps(tmp_path):
    steps = check(tmp_path, "$$s t = t s$$ and $$s + t = t + s$$", CONTEXT + "assume s > 1\nassume s < 0")
    assert [(step.status, "contradict" in step.verdict.reason) for step in steps] == [("open", True)] * 2


def test_a_row_gradient_is_a_slip_once_the_author_has_used_a_column(tmp_path):
    text = r"$$\nabla_x (x^T x) = 2x$$ and $$\nabla_x (b^T x) = b^T$$"
    assert statuses(tmp_path, text, MATRICES) == ["proved", "ill-formed"]


def test_a_wrong_constant_for_a_defined_symbol_is_caught(tmp_path):
    context = MATRICES + "assume A: invertible\nassume B = A^{-1}"
    assert statuses(tmp_path, r"Hence $\mathrm{tr}(AB) = n - 1$.", context) == ["refuted"]


def test_an_unread_given_does_not_shield_steps_that_cannot_depend_on_it(tmp_path):
    text = r"$$w = \int_0^1 b \, dt$$ so $$(AB)^T b = A^T B^T b$$"
    assert statuses(tmp_path, text, MATRICES + "assume x = w + b\ngiven") == ["unread", "refuted"]


def test_a_long_document_carries_only_the_hypotheses_that_it_still_needs(tmp_path):
    step = "<!-- symeig: let S_{%d} \\in \\mathbb{R}^{n \\times n}: symmetric --> $$S_{%d}^T = S_{%d}$$\n\nNext\n"
    steps = check(tmp_path, "".join(step % (k, k, k) for k in (*range(40), 0)) + "$$S_{1}^T = S_{1}$$")
    claims = [step for step in steps if step.status != "given"]
    assert {str(step.status) for step in claims} == {"proved"}
    assert len(claims[-1].verdict.given) < 20


def test_a_complex_function_ends_with_its_section(tmp_path):
    text = "# Waves\n\nLet $z(t) = e^{i \\omega t}$.\n\n"
    text += "# Lines\n\nLet $\\mathbf{w} = 2 \\mathbf{v}$.\n\n# Points\n\nHence $$(w + 1)^2 = w^2 - 2w + 1$$\n"

    last = check(tmp_path, text)[-1]

    assert set(last.verdict.counterexample) == {"w"}
