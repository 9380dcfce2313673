"""Kronecker products, ordered sums, series and limits, in LaTeX."""

import pytest

from symeig import SymeigError, prove
from symeig.read import read_claim

SQUARE, VECTOR = r"let A, B \in \mathbb{R}^{n \times n}", r"let x \in \mathbb{R}^n"
SYLVESTER = [r"let A \in \mathbb{R}^{m \times m}", r"let X, C \in \mathbb{R}^{m \times n}", "AX + XB = C"]
LYAPUNOV = [SQUARE, r"\rho(A) < 1", r"B = \sum_{k=0}^{\infty} (A^T)^k Q A^k"]


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"(A \otimes B)(C \otimes D) = AC \otimes BD", []),
        (r"(I \otimes A + B^T \otimes I) \operatorname{vec}(X) = \mathrm{vec}(C)", SYLVESTER),
        (r"\frac{\partial vec(AXB)}{\partial vec(X)^T} = B^T \otimes A", [r"let X \in \mathbb{R}^{m \times n}"]),
        (r"\sum_{1 \le i < j \le n} (x_i - x_j)^2 = n x^T x - (\sum_i x_i)^2", [VECTOR]),
        (r"(A x)_i = \sum_{j<i} A_{ij} x_j + A_{ii} x_i + \sum_{j>i} A_{ij} x_j", [SQUARE, VECTOR]),
        (r"\sum_{j \le i} A_{ij} + \sum_{j>i} A_{ij} = (A \mathbf{1})_i", [SQUARE]),
        (r"\sum_{i \ne j} x_i x_j = 2 \sum_{i<j} x_i x_j", [VECTOR]),
        (r"\sum_{i \ne j} x_i x_j = x_j (\sum_i x_i - x_j)", [VECTOR]),
        (r"\sum_{i=1}^n \sum_{j=1}^i x_j = \sum_{j=1}^n (n - j + 1) x_j", [VECTOR]),
        (r"\sum_{i=2}^n (x_i - x_{i-1}) = x_n - x_1", [VECTOR]),
        (r"e^A = I + A + \sum_{k=2}^{\infty} \frac{A^k}{k!}", [SQUARE]),
        (r"\sum_{k=0}^\infty A^{2k} = (I - A^2)^{-1}", [SQUARE, r"\rho(A) < 1"]),
        (r"\lim_{k \to \infty} (2A)^k x = 0", [SQUARE, VECTOR, r"\rho(2A) < 1"]),
        ("A^T B A - B + Q = 0", LYAPUNOV),
        (r"\sum_{k=1}^\infty (a_k + b_k) = \sum_{k=1}^\infty a_k + \sum_{k=1}^\infty b_k", []),
        (r"(X^k - I)(X - I)^{-1} = \sum_{r=0}^{k-1} X^r", [r"let k \in \mathbb{N}", r"k \ge 1"]),
    ],
)
def test_a_true_claim_is_proved(claim, given):
    assert prove(claim, given, timeout=60).status == "proved"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"A \otimes B = B \otimes A", []),
        (r"\sum_{i<j} A_{ij} = \sum_{i \le j} A_{ij}", [SQUARE]),
        (r"\sum_{k=0}^\infty A^k = (I - A)^{-1}", [SQUARE]),
        (r"\lim_{k \to \infty} A^k = 0", [SQUARE, r"\det(A) = 0"]),
        (
            r"\frac{d}{dt} X(t)^{-1} = -X(t)^{-2} \frac{d X(t)}{dt}",
            [r"let t \in \mathbb{R}", r"let X(t) \in \mathbb{R}^{n \times n}: invertible"],
        ),
    ],
)
def test_a_false_claim_is_refuted(claim, given):
    assert prove(claim, given, timeout=60).status == "refuted"


@pytest.mark.parametrize(
    ("claim", "given", "reason"),
    [
        (r"\lim_{t \to \infty} 2^{-t} = 0", [], "natural number"),
        (r"\lim_{k \to 0} 2^{-k} = 0", [], "continuous"),
        (r"\lim_{n \to \infty} A^n = 0", [SQUARE], "natural number|something else"),
        (r"t! = 1", [r"let t \in \mathbb{R}"], "whole number"),
    ],
)
def test_what_is_no_limit_of_a_sequence_or_no_factorial_is_unread(claim, given, reason):
    with pytest.raises(SymeigError, match=reason):
        read_claim(claim, given)
