"""Derivatives that the text speaks of but does not write."""

import pytest
from documents_kit import statuses

PARABOLA = r"For $a > 0$ the cost is $$c(t) = a t^2 - b t.$$ "
RIDGE = r"The loss is $$L(w) = \|Xw - y\|^2 + \lambda \|w\|^2,$$ and its minimizer is "


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (PARABOLA + r"Minimizing over $t$ gives $t = b / (2a)$.", "proved"),
        (PARABOLA + r"Minimizing over $t$ gives $t = b / a$.", "refuted"),
        (PARABOLA + r"This is minimised at $t^* = -b / (2a)$.", "refuted"),
        (RIDGE + r"$$\hat w = (X^T X + \lambda I)^{-1} X^T y.$$", "proved"),
        (RIDGE + r"$$\hat w = (X^T X - \lambda I)^{-1} X^T y.$$", "refuted"),
        (r"Put $$S(m) = \sum_{i=1}^n (x_i - m)^2.$$ This is smallest when $m = \frac1n \sum_{i=1}^n x_i$.", "proved"),
    ],
)
def test_a_stated_optimum_is_a_claim(tmp_path, text, last):
    assert statuses(tmp_path, text)[-1] == last


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u$ be a unit vector. The slope is $$D(u) = g^T u + u^T u,$$ which is maximized by $u = g / \|g\|$.",
        r"Under the constraint on its length, $$D(u) = g^T u + u^T u$$ is maximized by $u = g / \|g\|$.",
        r"Between $a$ and $b$ we have $$q(x) = (x - c)^2,$$ which is maximized by $x = b$.",
        r"Put $$m(p) = g^T p + p^T B p / 2.$$ Minimizing it along the gradient gives $p = -\frac{g^T g}{g^T B g} g$.",
        r"Put $$F(u, v) = \|A - u v^T\|_F^2.$$ Minimizing gives $u = A v / (v^T v)$, and then $v = A^T u / (u^T u)$.",
        PARABOLA + r"Instead of minimizing it, we get by with $t = b / a$.",
    ],
)
def test_an_optimum_that_may_lie_on_a_boundary_is_no_slip(tmp_path, text):
    assert statuses(tmp_path, text)[-1] in ("given", "open")


@pytest.mark.parametrize(
    ("equation", "result", "last"),
    [
        ("x^T x = 1", r"x^T \dot x = 0", "proved"),
        (r"A v = \lambda v", r"\dot A v + A \dot v = \dot\lambda v + \lambda \dot v", "proved"),
        (r"A v = \lambda v", r"\dot A v + A \dot v = \dot\lambda v - \lambda \dot v", "refuted"),
        ("R(t) R(t)^T = I", r"\dot R R^T + R \dot R^T = 0", "proved"),
    ],
)
def test_an_equation_may_be_differentiated(tmp_path, equation, result, last):
    assert statuses(tmp_path, f"Suppose that ${equation}$. Differentiating,\n\n$${result}.$$")[-1] == last


def test_the_argument_of_a_transposed_call_is_no_vector(tmp_path):
    text = r"Let $R(t)$ be a matrix. Then $\frac{d}{dt} (R(t) R(t)^T) = \dot R R^T + R \dot R^T$."

    assert statuses(tmp_path, text) == ["proved"]


def test_a_plain_letter_after_a_bold_one_in_a_transposed_product_is_a_number(tmp_path):
    text = r"Then $\nabla_{\bm{w}} (\bm{w}^T \bm{w} + (\bm{y} a)^T \bm{w}) = 2 \bm{w} + \bm{y} a$."

    assert statuses(tmp_path, text) == ["proved"]
