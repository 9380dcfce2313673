"""Pseudoinverses, ranks, eigenvalues and norms: true claims are proved, their slips refuted, and values are numpy's."""

import numpy as np
import pytest

import symeig as s
from symeig import adjugate, det, eq, invertible, ne, norm, pinv, rank, sqrt, sum_over, symmetric, trace
from symeig import largest_eigenvalue as high
from symeig import positive_definite as definite
from symeig import smallest_eigenvalue as low

m, n, p = s.sizes("m n p")
A, B, U = (s.matrix(name, n, n) for name in "ABU")
X, Z, Y = s.matrix("X", m, n), s.matrix("Z", m, n), s.matrix("Y", n, p)
x, y, b, c = s.vector("x", n), s.vector("y", n), s.vector("b", m), s.scalar("c")
i, k, one, values = s.index("i", n), s.natural("k"), s.identity(n), s.eigenvalues
M, j = s.matrix("M", m, m), s.index("j", n)
least = s.smallest_singular_value

# Each is true under its hypotheses, and false without the last of them.
NEEDS_ITS_HYPOTHESIS = [
    (eq(pinv(A), A), eq(A @ A, A), symmetric(A)),
    (eq(pinv(X @ Y), pinv(Y) @ pinv(X)), invertible(X.T @ X), invertible(Y @ Y.T)),
    (eq(pinv(X) @ X, one), eq(rank(X), n)),
    (eq(pinv(A) @ A, A @ pinv(A)), symmetric(A)),
    (norm(pinv(X) @ b) <= norm(x), eq(X @ x, b)),
    (eq(rank(A), trace(A)), eq(A @ A, A)),
    (eq(rank(X @ A), rank(X)), invertible(A)),
    (rank(X) + rank(Y) <= n, eq(X @ Y, 0)),
    (invertible(A), eq(rank(A), n)),
    (x.T @ A @ x <= high(A) * (x.T @ x), symmetric(A)),
    (high(A + B) <= high(A) + high(B), symmetric(A), symmetric(B)),
    (eq(norm(A, 2) * norm(A.I, 2), high(A) / low(A)), symmetric(A), definite(A)),
    (eq(values(one + c * A)[i], 1 + c * values(A)[i]), symmetric(A), c >= 0),
    (eq(values(A.I)[i], 1 / values(A)[n - 1 - i]), symmetric(A), definite(A)),
    (eq(norm(A) ** 2, sum_over(i, values(A)[i] ** 2)), symmetric(A)),
    (eq(norm(X @ U, 2), norm(X, 2)), s.orthogonal(U)),
    (least(X) * norm(x) <= norm(X @ x), n <= m),
    (abs(c) <= norm(A, 2), eq(A @ x, c * x), ne(x, 0)),
    (eq(x, 0), norm(x, 1) <= 0),
    (high(X.T @ M @ X) <= high(M), symmetric(M), eq(X.T @ X, one)),
    (norm(one - c * A, 2) <= 1, definite(A), c > 0, c * high(A) <= 1),
    (norm((one - A).I, 2) <= 1 / (1 - norm(A, 2)), norm(A, 2) < 1),
    (eq(rank(X @ A @ X.T), rank(X)), definite(A)),
    (
        eq(U.T @ U, one),
        eq(A @ U, U @ s.diag(x)),
        eq(norm(U[:, i]) ** 2, 1),
        s.implies(ne(i, j), ne(x[i], x[j])),
        symmetric(A),
    ),
]
# A true claim, and a slip.
PAIRS = [
    (eq(pinv(A.T @ A), pinv(A) @ pinv(A.T)), eq(pinv(A.T @ A), pinv(A.T) @ pinv(A))),
    (eq(pinv(c * X), pinv(X) / c), eq(pinv(c * X), c * pinv(X))),
    (eq(rank(A), rank(A @ A.T)), eq(rank(A), rank(A @ A))),
    (rank(X @ Y) <= s.minimum(rank(X), rank(Y)), rank(X @ Y) >= s.minimum(rank(X), rank(Y))),
    (rank(X) + rank(Y) - n <= rank(X @ Y), rank(X) + rank(Y) - m <= rank(X @ Y)),
    (eq(A @ adjugate(A), det(A) * one), eq(A.T @ adjugate(A), det(A) * one)),
    (norm(X @ Y) <= norm(X, 2) * norm(Y), norm(X @ Y) <= norm(X, 2) * norm(Y, 2)),
    (norm(X @ x, "inf") <= norm(X, "inf") * norm(x, "inf"), norm(X @ x, "inf") <= norm(X, 1) * norm(x, "inf")),
    (abs(x.T @ y) <= norm(x, 1) * norm(y, "inf"), abs(x.T @ y) <= norm(x) * norm(y, "inf")),
    (norm(X, 1) <= sqrt(m) * norm(X, 2), norm(X, 1) <= sqrt(n) * norm(X, 2)),
    (norm(X + Z, "max") <= norm(X, "max") + norm(Z, "max"), norm(X @ Y, "max") <= norm(X, "max") * norm(Y, "max")),
    (rank(s.block([[X, Z]])) <= rank(X) + rank(Z), rank(s.block([[X, Z]])) <= rank(X + Z)),
    (eq(s.spectrum(A @ B)[i], s.spectrum(B @ A)[i]), eq(s.spectrum(A @ B)[i], s.spectrum(A.T @ B)[i])),
    (eq(norm(s.diag(x), 2), norm(x, "inf")), eq(norm(s.diag(x), 2), norm(x))),
    (eq(pinv(X @ Y), pinv(pinv(X) @ X @ Y) @ pinv(X @ Y @ pinv(Y))), eq(pinv(X @ Y), pinv(pinv(X) @ X @ Y) @ pinv(X))),
    (norm(X) <= norm(X, "nuc"), norm(X, "nuc") <= norm(X)),
    (s.spectral_radius(A) <= norm(A, 2), norm(A, 2) <= s.spectral_radius(A)),
    (eq(s.singular_values(X)[0], norm(X, 2)), eq(s.singular_values(X)[n - 1], norm(X, 2))),
]


def status(claim, *given):
    return s.prove(claim, given=given, timeout=60).status


@pytest.mark.parametrize("case", NEEDS_ITS_HYPOTHESIS, ids=lambda case: str(case[0]))
def test_a_claim_is_proved_with_its_hypotheses_and_refuted_without_one(case):
    assert (status(*case), status(*case[:-1])) == ("proved", "refuted")


@pytest.mark.parametrize(("claim", "slip"), PAIRS, ids=str)
def test_a_claim_is_proved_and_its_slip_refuted(claim, slip):
    assert (status(claim), status(slip)) == ("proved", "refuted")


def test_a_rank_one_update_of_a_pseudoinverse_is_checked_by_the_four_equations():
    u, v, w, G = s.vector("u", n), s.vector("v", n), s.vector("w", m), pinv(X)
    given = eq(v, G @ b), eq(w, b - X @ G @ b), eq(u, y - G @ X @ y), eq(c, 1 + y.T @ G @ b), ne(w, 0), ne(u, 0)
    update = G - v @ pinv(w) - pinv(u).T @ y.T @ G + c * pinv(u).T @ pinv(w)

    assert status(eq(pinv(X + b @ y.T), update), *given) == "proved"


def test_a_hypothesis_on_every_vector_can_be_met_by_a_counterexample():
    vanishes = s.for_all(x, eq(x.T @ A @ x, 0))
    found = s.prove(eq(A, 0), [vanishes], timeout=60).counterexample["A"]

    assert -found == found.T and not found.is_zero_matrix


def test_a_hypothesis_on_inverses_can_be_met_by_small_integers():
    assert status(eq(A, B), invertible(A), invertible(B), eq((A + B).I, A.I + B.I)) == "refuted"


WIDE, SINGULAR = np.array([[1.0, 2, 3], [2, 4, 7]]), np.array([[1.0, 2, 3], [2, 4, 6], [0, 1, 1]])


@pytest.mark.parametrize("value", [WIDE, WIDE.T, SINGULAR, 1e-14 * SINGULAR], ids=["wide", "tall", "singular", "tiny"])
def test_the_values_are_those_of_numpy(value):
    expected = {norm(X, order): np.linalg.norm(value, order) for order in (1, 2, np.inf, "fro", "nuc")}
    expected |= {pinv(X): np.linalg.pinv(value), rank(X): np.linalg.matrix_rank(value)}
    expected |= {least(X): np.linalg.svd(value)[1][-1], high(X.T @ X): np.linalg.norm(value, 2) ** 2}

    for term, number in expected.items():
        np.testing.assert_allclose(s.to_function(term, X)(value), number, rtol=1e-9, atol=1e-12 * abs(value).max())


def test_a_singular_matrix_has_an_adjugate():
    np.testing.assert_allclose(s.evaluate(adjugate(A), {A: SINGULAR}), [[-2, 1, 0], [-2, 1, 0], [2, -1, 0]], atol=1e-12)


def test_complex_eigenvalues_have_no_largest():
    with pytest.raises(s.SymeigError, match="no value"):
        s.evaluate(high(A), {A: [[0, 1], [-1, 0]]})


def test_a_counterexample_to_a_claim_on_the_largest_eigenvalue_has_real_ones():
    found = s.prove(x.T @ A @ x <= high(A) * (x.T @ x), timeout=60).counterexample["A"]

    assert all(value.is_real for value in found.eigenvals())


def test_computed_results_keep_norms_and_ranks_whole():
    assert s.gradient(norm(X, 2) * (x.T @ x), x).term is 2 * norm(X, 2) * x
    assert s.simplify(rank(X) + rank(X)).term is 2 * rank(X)
    assert s.solve(eq(norm(X, 2) * x, pinv(X) @ b), x).term is pinv(X) @ b / norm(X, 2)


def test_an_unknown_order_of_a_norm_is_named():
    with pytest.raises(s.ArgumentError, match="not 3"):
        norm(x, 3)
