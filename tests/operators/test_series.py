"""Triangular and shifted sums, infinite series, and sines of matrices."""

import numpy as np
import pytest
import sympy as sp

import symeig as s
from symeig import cos, derivative, eq, exp, factorial, index, prove, series, sin, sum_over, tends_to, trace

n, k, t = s.size("n"), s.natural("k"), s.scalar("t")
A, B, P, x, y, one = (
    s.matrix("A", n, n),
    s.matrix("B", n, n),
    s.matrix("P", n, n),
    s.vector("x", n),
    s.vector("y", n),
    s.identity(n),
)
i, j, h, r = index("i", n), index("j", n), index("h", n - 1), index("r", k)
before, up_to, after = index("l", i), index("l", i + 1), index("l", n - 1 - h)
state, drive = s.function("z", k, rows=n), s.function("u", k, rows=n)
STABLE = s.spectral_radius(A) < 1
LOWER = s.for_all((i, j), s.implies(i < j, eq(A[i, j], 0)))

TRUE = [
    [eq(sum_over(i, x[i]) ** 2, x.T @ x + 2 * sum_over((i, before), x[i] * x[before]))],
    [eq(sum_over((i, before), A[before, i]), sum_over((h, after), A[h, h + after + 1]))],
    [eq(sum_over((i, up_to), A[i, up_to]), sum_over((i, before), A[i, before]) + trace(A))],
    [eq(sum_over((i, before), 1), n * (n - 1) / 2)],
    [sum_over((i, before), (x[i] - x[before]) ** 2) >= 0],
    [eq((A @ x)[i], sum_over(up_to, A[i, up_to] * x[up_to])), LOWER],
    [eq(sum_over(h, x[h + 1] ** 2 - x[h] ** 2), x[n - 1] ** 2 - x[0] ** 2)],
    [eq(sum_over(i, x[n - 1 - i] * y[i]), sum_over(i, x[i] * y[n - 1 - i]))],
    [eq(derivative(trace(B @ A**k), A), sum_over(r, (A**r @ B @ A ** (k - 1 - r)).T))],
    [tends_to(A**k, 0, k), s.for_all(i, abs(s.spectrum(A)[i]) < 1)],
    [eq(series(k, (-1) ** k * A**k), (one + A).I), STABLE],
    [eq(series(k, A ** (k + 1) @ x), A @ (one - A).I @ x), tends_to(A**k, 0, k)],
    [s.invertible(one - A), STABLE],
    [eq(A.I, series(k, (one - A) ** k)), s.norm(one - A, 2) < 1],
    [eq(P, series(k, A**k @ B @ A.T**k)), STABLE, eq(P, A @ P @ A.T + B)],
    [eq(series(k, 1 / 2**k), 2)],
    [
        eq(state(k), A**k @ state(0) + sum_over(r, A ** (k - 1 - r) @ drive(r))),
        s.for_all(k, eq(state(k + 1), A @ state(k) + drive(k))),
    ],
    [eq(one + series(k, (t * A) ** (k + 1) / factorial(k + 1)), exp(t * A))],
    [eq(series(k, (-1) ** k / factorial(2 * k + 1) * A ** (2 * k + 1)), sin(A))],
    [eq(factorial(k + 2) / factorial(k), (k + 1) * (k + 2))],
    [eq(sin(A) ** 2 + cos(A) ** 2, one)],
    [eq(A @ cos(A), cos(A) @ A)],
    [eq(derivative(trace(sin(A @ B)), A), (B @ cos(A @ B)).T)],
]
FALSE = [
    [eq(sum_over(i, x[i]) ** 2, x.T @ x + sum_over((i, before), x[i] * x[before]))],
    [eq(sum_over((i, before), A[before, i]), sum_over((i, before), A[i, before]))],
    [eq((A @ x)[i], sum_over(before, A[i, before] * x[before])), LOWER],
    [eq(sum_over(h, x[h + 1]), sum_over(h, x[h]))],
    [tends_to(A**k, 0, k), abs(s.det(A)) < 1],
    [tends_to(A**k, 0, k), s.spectral_radius(A) <= 1],
    [eq(series(k, A ** (k + 1)), (one - A).I), STABLE],
    [eq(series(k, A ** (2 * k) / factorial(2 * k)), cos(A))],
    [eq(derivative(trace(B @ sin(A)), A), (B @ cos(A)).T)],
]


@pytest.mark.parametrize("case", TRUE, ids=lambda case: str(case[0]))
def test_a_true_claim_is_proved(case):
    assert prove(case[0], given=case[1:], timeout=60).status == "proved"


@pytest.mark.parametrize("case", FALSE, ids=lambda case: str(case[0]))
def test_a_false_claim_is_refuted(case):
    assert prove(case[0], given=case[1:], timeout=60).status == "refuted"


def test_the_neumann_series_needs_its_condition():
    verdict = prove(eq(series(k, A**k), (one - A).I), timeout=60)

    assert (verdict.status, verdict.reason) == ("refuted", "the series diverges for some `A`")
    assert max(abs(np.linalg.eigvals(np.array(verdict.counterexample["A"], dtype=float)))) >= 1


def test_the_values_are_those_of_numpy():
    a = np.array([[0.2, 0.5], [-0.3, 0.1]])
    values, vectors = np.linalg.eig(a)

    assert np.allclose(s.evaluate(series(k, A**k), {A: a}), np.linalg.inv(np.eye(2) - a))
    assert np.allclose(s.evaluate(sin(A), {A: a}), vectors * np.sin(values) @ np.linalg.inv(vectors))
    with pytest.raises(s.SymeigError, match="has no value"):
        s.evaluate(series(k, A**k), {A: 3 * a})


def test_sympy_goes_in_and_out():
    m, u = sp.Symbol("m", integer=True), sp.Symbol("u", real=True)

    assert prove(sp.Eq(sp.Sum(u**m / sp.factorial(m), (m, 1, sp.oo)), sp.exp(u) - 1)).status == "proved"
    assert series(k, 1 / 3**k).sympy().doit() == sp.Rational(3, 2)


def test_a_fraction_with_a_power_keeps_it_in_print():
    assert str(series(k, 1 / 2**k)) == "Σ_{k=0}^∞ (1/2ᵏ)"


@pytest.mark.parametrize(("right", "status"), [("I", "proved"), ("S", "refuted")])
def test_a_delta_picks_the_zeroth_power(right, status):
    given = [r"let k, m \in \mathbb{N}", r"let S \in \mathbb{R}^{n \times n}"]

    assert prove(rf"\sum_{{k=0}}^m \delta_{{k+1,1}} S^k = {right}", given=given).status == status
