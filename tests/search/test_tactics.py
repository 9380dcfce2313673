"""Claims that need one of the rarer tactics, and what an open verdict says of the budgets."""

import re

import pytest

import symeig as s
from symeig import det, eq, exp, log, max_over, prove, trace

n = s.size("n")
A, B, x, y, i = s.matrix("A", n, n), s.matrix("B", n, n), s.vector("x", n), s.vector("y", n), s.index("i", n)
a, b = s.scalar("a"), s.scalar("b")

NEEDS = {
    "exponentiating": (eq(log(1 + exp(a)) - log(1 + exp(-a)), a), []),
    "antisymmetry": (eq(s.norm(a * x), abs(a) * s.norm(x)), []),
    "an attained maximum": (max_over(i, x[i] + y[i]) <= max_over(i, x[i]) + max_over(i, y[i]), []),
    "splitting": (eq(a * b, 0), [eq(a, 0) | eq(b, 0)]),
    "a vanishing scalar": (eq(det(a * s.identity(n) + A @ B), det(a * s.identity(n) + B @ A)), []),
    "diagonalising": (log(det(A)) <= trace(A) - n, [s.positive_definite(A)]),
}


@pytest.mark.parametrize("name", NEEDS)
def test_a_claim_is_proved_by(name):
    assert prove(*NEEDS[name], timeout=60).status == "proved"


def test_an_open_verdict_names_the_budget_that_ran_out():
    verdict = prove(trace(exp(A + B)) <= trace(exp(A) @ exp(B)), [s.symmetric(A), s.symmetric(B)], 60)

    assert verdict.status == "open"
    assert re.search(r"stopped at its budget of [\d,]+ (squares|units of)", verdict.reason)


def test_a_bound_on_the_counter_does_not_stop_an_induction():
    assert prove("x_k = A^k x_0", [r"let k \in \mathbb{N}", r"k \ge 1", "x_k = A x_{k-1}"]).status == "proved"
