"""Derivatives that the usual formulas do not reach: at singular matrices, and through a matrix of a matrix."""

import pytest

import symeig as s
from symeig import derivative, det, eq, prove, trace

m, n = s.sizes("m n")
A, B, X, U = s.matrix("A", n, n), s.matrix("B", n, n), s.matrix("X", m, n), s.matrix("U", n, n)
j, p = s.index("j", n), s.index("p", m)
F, g = s.function("F", X, rows=n, columns=n), s.function("g", U)
CLAIMS = {
    "jacobi": (derivative(det(A), A), s.adjugate(A).T),
    "a singular factor": (derivative(det(A.T @ B @ A), A), 2 * det(A.T @ B @ A) * A.I.T),
    "a product": (derivative(det(B @ A @ U), A), det(B @ A @ U) * A.I.T),
    "chain": (derivative(g(F(X)), X[p, j]), trace(derivative(g(U), U, at=F(X)).T @ derivative(F(X), X[p, j]))),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_it_is_proved_and_its_double_is_refuted(name):
    left, right = CLAIMS[name]

    assert prove(eq(left, right), timeout=60).status == "proved"
    assert prove(eq(left, 2 * right), timeout=60).status == "refuted"


def test_a_sum_of_eigenvalues_is_differentiated_as_the_trace():
    assert prove(eq(derivative(s.sum_over(j, s.spectrum(A)[j]), A), s.identity(n)), timeout=60).status == "proved"
