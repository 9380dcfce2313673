"""Pseudoinverses, eigenvalues and norms in LaTeX, and the marks that only look like them."""

import pytest
from documents_kit import statuses

from symeig import prove

SQUARE, WIDE = r"A \in \mathbb{R}^{n \times n}", r"A \in \mathbb{R}^{m \times n}"
SYMMETRIC, SMALL = SQUARE + ": symmetric", r"A \in \mathbb{R}^{2 \times 2}: symmetric"
DOWN, UP = "notation eigenvalues: decreasing", "notation eigenvalues: increasing"


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        ("A A^+ A = A", [], "proved"),
        (r"A^{\dagger} = (A^T A)^\dagger A^T", [WIDE], "proved"),
        (r"A^{+T} = (A^T)^+", [WIDE], "proved"),
        ("A^+ A = I", [WIDE], "refuted"),
        (r"\|x\|_p = (\sum_i |x_i|^p)^{1/p}", [r"x \in \mathbb{R}^n", r"p \in \mathbb{R}", r"p \ge 1"], "proved"),
        ("x^+ - x = -g", ["x^+ = x - g"], "proved"),
        (r"\operatorname{rank}(A) \le \min\{m, n\}", [WIDE], "proved"),
        (r"\lambda_{\max}(2A + I) = 2 \lambda_{\max}(A) + 1", [SYMMETRIC], "proved"),
        (r"\lambda_i(A^T A) = \sigma_i(A)^2", [WIDE], "proved"),
        (r"\sum_{i=1}^m \sigma_i^2(A) = \|A\|_F^2", [WIDE], "proved"),
        (r"\lambda_i (A - B) v = \lambda_i A v - \lambda_i B v", [], "proved"),
        (r"\sigma_{\min}(\operatorname{diag}(y)) \|x\| \le \|\operatorname{diag}(y) x\|", [], "proved"),
        (r"\lambda_{\min}(x x^T) \ge 0", [r"x \in \mathbb{R}^n"], "proved"),
        (r"\kappa(A) \ge 1", [SQUARE + ": invertible"], "proved"),
        (r"\|A\|_1 = \|A^T\|_\infty", [WIDE], "proved"),
        (r"\|A\|_2 = \|A\|_F", [WIDE], "refuted"),
        (r"\|x\|_1 = \|x\|_2", [], "refuted"),
        (r"\lambda_1(A) + \lambda_2(A) = \operatorname{tr}(A)", [SMALL], "proved"),
        (r"\lambda_1(A) = \lambda_{\max}(A)", [SYMMETRIC], "unread"),
        (r"\lambda_1(A) = \lambda_{\max}(A)", [SYMMETRIC, DOWN], "proved"),
        (r"\lambda_1(A) = \lambda_{\max}(A)", [SYMMETRIC, UP], "refuted"),
    ],
)
def test_a_claim_gets_its_verdict(claim, given, status):
    assert prove(claim, given, timeout=60).status == status


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("For any matrix $A$, the pseudoinverse gives $A A^+ A = A$.", ["proved"]),
        (r"For any matrices $A$ and $B$, we have $(AB)^\dagger = B^\dagger A^\dagger$.", ["unread"]),
        (r"For any symmetric matrix $A$, we have $\lambda_1(A) \ge \lambda_2(A)$.", ["unread"]),
        (r"For any matrices $A$ and $B$, we have $\|A + B\|_1 \le \|A\|_1 + \|B\|_1$.", ["unread"]),
        (r"For any matrix $A$, we have $\|A\|_2 = \|A^T\|_2$.", ["unread"]),
        (r"For any matrix $A$, we have $\|A\|_2 \le \|A\|_F$.", ["proved"]),
    ],
)
def test_a_text_must_say_what_an_ambiguous_mark_means(tmp_path, text, expected):
    assert statuses(tmp_path, text) == expected
