"""Kronecker products and vec, through each engine."""

import numpy as np
import pytest
import sympy as sp

import symeig as s
from symeig import block, commutation, derivative, det, eq, exp, identity, kron, prove, trace, unvec, vec

m, n, p, q = s.sizes("m n p q")
A, C, B, D = s.matrix("A", m, m), s.matrix("C", m, m), s.matrix("B", n, n), s.matrix("D", n, n)
X, Y, Z, W, E = (
    s.matrix("X", m, n),
    s.matrix("Y", m, n),
    s.matrix("Z", p, q),
    s.matrix("W", m * n, n * m),
    s.matrix("E", 2, 2),
)
u, v, w, t, k = s.vector("u", m), s.vector("v", n), s.vector("w", m * n), s.scalar("t"), s.natural("k")
I_m, I_n, I_mn = identity(m), identity(n), identity(m * n)
SYLVESTER = kron(I_n, A) + kron(B.T, I_m)

TRUE = [
    [eq(kron(A, B) @ kron(C, D), kron(A @ C, B @ D))],
    [eq(kron(A, kron(X, Z)), kron(A, X, Z))],
    [eq(kron(W, Z) @ kron(A, kron(B, Z.T)), kron(W @ kron(A, B), Z @ Z.T))],
    [eq(kron(I_m, I_n), I_mn)],
    [eq(s.diag(kron(u, v)), kron(s.diag(u), s.diag(v)))],
    [eq(s.hadamard(kron(A, B), kron(C, D)), kron(s.hadamard(A, C), s.hadamard(B, D)))],
    [eq(vec(A @ X @ B), kron(B.T, A) @ vec(X))],
    [eq(vec(unvec(w, m, n)), w)],
    [eq(commutation(m, n) @ kron(B, A) @ commutation(n, m), kron(A, B))],
    [eq(kron(E, X), block([[E[0, 0] * X, E[0, 1] * X], [E[1, 0] * X, E[1, 1] * X]]))],
    [eq(vec(block([[X, A]])), block([[vec(X)], [vec(A)]]))],
    [eq(vec(block([[1, 2], [3, 4]])), block([[1], [3], [2], [4]]))],
    [eq(X, Y), eq(vec(X), vec(Y))],
    [eq(A @ X + X @ B, Y), eq(vec(X), SYLVESTER.I @ vec(Y))],
    [eq(vec(X).T @ kron(B, A).I @ vec(X), trace(B.I.T @ X.T @ A.I @ X))],
    [eq(det(kron(A, B)), det(A) ** n * det(B) ** m)],
    [eq(det(t * I_mn - kron(A, B)), det(t * I_mn - kron(B, A)))],
    [eq(kron(A, B) ** k, kron(A**k, B**k))],
    [eq(exp(kron(A, I_n) + kron(I_m, B)), kron(exp(A), exp(B)))],
    [s.positive_definite(kron(A, B)), s.positive_definite(A), s.positive_definite(B)],
    [s.invertible(B), s.invertible(kron(A, B))],
    [eq(derivative(vec(A.I), vec(A)), -kron(A.I.T, A.I))],
    [eq(s.rank(kron(X, Z)), s.rank(X) * s.rank(Z))],
    [eq(s.norm(kron(X, Z), 2), s.norm(X, 2) * s.norm(Z, 2))],
    [m * n >= n],
]
FALSE = [
    [eq(kron(X, Y), kron(Y, X))],
    [eq(vec(X), vec(X.T))],
    [eq(vec(A @ X @ B), kron(A, B.T) @ vec(X))],
    [eq(kron(A, B) @ kron(D, C), kron(A @ C, B @ D))],
    [eq(trace(kron(A, B) @ kron(D, C)), trace(A @ C) * trace(B @ D))],
    [eq(det(kron(A, B)), det(A) ** m * det(B) ** n)],
    [eq(exp(kron(A, B)), kron(exp(A), exp(B)))],
    [s.invertible(kron(A, B)), s.invertible(A)],
    [eq(s.pinv(kron(X, Z)), kron(s.pinv(Z), s.pinv(X)))],
    [m * n >= m + n],
]


@pytest.mark.parametrize("case", TRUE, ids=lambda case: str(case[0]))
def test_a_true_claim_is_proved(case):
    assert prove(case[0], given=case[1:], timeout=60).status == "proved"


@pytest.mark.parametrize("case", FALSE, ids=lambda case: str(case[0]))
def test_a_false_claim_is_refuted(case):
    assert prove(case[0], given=case[1:], timeout=60).status == "refuted"


def test_the_values_are_those_of_numpy():
    x, z = np.arange(6).reshape(2, 3), np.array([[1, -1], [2, 0], [0, 5]])

    assert (s.evaluate(kron(X, Z), {X: x, Z: z}) == np.kron(x, z)).all()
    assert (s.to_function(W @ vec(X), W, X)(np.eye(6), x) == x.flatten(order="F")).all()
    with pytest.raises(s.ShapeError, match="its value is 5×5"):
        s.evaluate(W @ vec(X), {W: np.eye(5), X: x})


@pytest.mark.parametrize(
    ("compute", "text"),
    [
        (lambda: s.simplify(kron(B.T, A) @ vec(X)), "vec(AXB)"),
        (lambda: s.expand(kron(A + C, B) @ kron(u, v)), "(Au) ⊗ (Bv) + (Cu) ⊗ (Bv)"),
        (lambda: s.expand(kron(u @ u.T, B)), "(uuᵀ) ⊗ B"),
        (lambda: s.gradient(vec(X).T @ kron(B, A) @ vec(X), X), "AXBᵀ + AᵀXB"),
        (lambda: s.gradient(w.T @ vec(X), X), "vec⁻¹(w)"),
        (lambda: s.jacobian(vec(A @ X @ B), vec(X)), "Bᵀ ⊗ A"),
        (lambda: s.solve(eq(A @ X + X @ B, Y), X), "vec⁻¹((Iₙ ⊗ A + Bᵀ ⊗ Iₘ)⁻¹ vec(Y))"),
    ],
)
def test_a_computed_result_is_proved_and_reads_well(compute, text):
    result = compute()

    assert result.verdict.status == "proved"
    assert str(result.term) == text


def test_a_hint_puts_the_factors_in_order():
    assert prove(eq(kron(X, Z).T, kron(Z.T, X.T)), timeout=60).hint == "the step holds if the right side is `Xᵀ ⊗ Zᵀ`"


def test_what_does_not_fit_is_refused_by_name():
    with pytest.raises(s.ShapeError, match="needs a column of mn"):
        unvec(u, m, n)
    with pytest.raises(s.Unsupported, match="up to 8 sizes"):
        kron(*[A] * 9)


def test_sympy_goes_in_and_out():
    value = sp.Matrix(2, 3, range(6))
    stacked = vec(X).sympy().subs({m.sympy(): 2, n.sympy(): 3}).subs(sp.MatrixSymbol("X", 2, 3), value)

    assert s.as_term(kron(A, X).sympy()) is kron(A, X)
    assert stacked.as_explicit() == value.vec()


def test_the_determinant_of_complex_factors():
    F, G = s.matrix("F", m, m, complex=True), s.matrix("G", n, n, complex=True)

    assert prove(eq(det(kron(F, G)), det(F) ** n * det(G) ** m), timeout=60).status == "proved"
