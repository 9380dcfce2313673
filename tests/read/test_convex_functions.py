"""Functions that the text or a hypothesis calls convex or concave."""

import pytest
from documents_kit import statuses

from symeig import prove

TANGENT = r"f(y) \ge f(x) + \nabla f(x)^T (y - x)"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (TANGENT, ["f: convex"]),
        (r"f(y) \le f(x) + \nabla f(x)^T (y - x)", ["f is concave"]),
        (r"f(x_k) - f(x^*) \le \nabla f(x_k)^T (x_k - x^*)", ["f is convex"]),
        (r"(\nabla f(y) - \nabla f(x))^T (y - x) \ge 0", ["f is convex"]),
        (r"f(\frac{x + y}{2}) \le \frac{f(x) + f(y)}{2}", ["f is convex"]),
        (r"f(x + t(y - x)) \le f(x) + t(f(y) - f(x))", ["f is convex", r"t \in [0, 1]"]),
    ],
)
def test_tangents_and_chords(claim, given):
    assert prove(claim, given).status == "proved"


@pytest.mark.parametrize(
    ("claim", "given"),
    [(TANGENT, ["f is concave"]), (r"f(x + t(y - x)) \le f(x) + t(f(y) - f(x))", ["f is convex", r"t \in [0, 2]"])],
)
def test_they_bound_on_one_side_and_between_the_ends(claim, given):
    assert prove(claim, given).status != "proved"


@pytest.mark.parametrize(
    ("words", "is_proved"),
    [
        (r"Let $f: \mathbb{R}^n \to \mathbb{R}$ be convex and differentiable.", True),
        (r"Let $f$ be $L$-smooth and $\mu$-strongly convex.", True),
        ("Let $f$ be a convex function.", True),
        ("Show that $f$ is convex.", False),
        ("Let $f$ be quasi-convex.", False),
        ("Let $f$ be convex near $x$.", False),
        ("Let $f$ be a convex combination of $g$ and $h$.", False),
        ("Let $f$ be convex. Now let $f$ be any smooth function.", False),
    ],
)
def test_the_prose_says_so(tmp_path, words, is_proved):
    assert (statuses(tmp_path, f"{words} Then $${TANGENT}$$")[-1] == "proved") == is_proved


def test_a_slip_in_an_equation_is_still_caught(tmp_path):
    text = r"Let $f$ be convex. Then $$f(tx + (1-t)y) = f(y - t(x-y))$$"
    assert statuses(tmp_path, text) == ["refuted"]


def test_only_a_function_is_convex():
    assert "function of one real argument" in prove("A^T = A", ["A is convex"]).reason


def test_a_gradient_at_a_point_is_shown_as_it_is_written():
    assert "∇f(x + y)" in str(prove(r"\|\nabla f(x + y)\| \ge 0").claim)


@pytest.mark.parametrize(("interval", "status"), [("(0, 1)", "proved"), ("(0, 1]", "refuted")])
def test_a_number_in_an_interval(interval, status):
    assert prove("t^2 < t", [rf"t \in {interval}"]).status == status


def test_a_polynomial_that_is_the_square_of_a_longer_one():
    assert prove(r"4c(1 - c^2) \le (1 + c^2)^2").status == "proved"


def test_iterates_in_square_brackets_telescope():
    assert prove(r"\sum_{t=1}^k (x^{[t-1]} - x^{[t]}) = x^{[0]} - x^{[k]}").status == "proved"
