"""Each final result against numpy, by a route that shares nothing with its proof, at size 50."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from symeig import check_function, evaluate
from symeig.derivations import (
    eigen_basics,
    laplacian_embedding,
    linear_system,
    logistic_regression,
    low_rank,
    modal_ode,
    pca,
    quadratic_error,
    quadratic_minimum,
    rayleigh_quotient,
    springs,
    sylvester,
)

N = 50


@pytest.fixture
def random():
    return np.random.default_rng(0)


def sides(result, values):
    return [evaluate(side, values) for side in result.claim.args]


def gram(random):
    factor = random.normal(size=(N, 2 * N))
    return factor @ factor.T / N


def unit_vectors(random, count=20):
    vectors = random.normal(size=(count, N))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def runge_kutta(B, y, time, steps=1000):
    h = time / steps
    for _ in range(steps):
        k1 = B @ y
        k2 = B @ (y + h / 2 * k1)
        k3 = B @ (y + h / 2 * k2)
        y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + B @ (y + h * k3))
    return y


def test_the_closed_form_of_descent_is_what_a_loop_gives(random):
    m, H, goal = quadratic_error, gram(random), random.normal(size=N)
    lam, U = np.linalg.eigh(H)
    rho = 2 / (lam[0] + lam[-1])
    values = {m.U: U, m.lam: lam, m.w_star: goal, m.rho: rho, m.tau: 12}

    assert_allclose(evaluate(m.solution.term, values), m.descend(H, goal, rho, 12), atol=1e-10)
    assert np.abs(np.linalg.eigvals(np.eye(N) - rho * H)).max() == pytest.approx(evaluate(m.best_rate.right, values))


def test_descent_converges_exactly_up_to_the_proved_step(random):
    m, H, goal = quadratic_error, gram(random), random.normal(size=N)
    limit = evaluate(m.necessary.claim.args[1].args[1], {m.lam: np.linalg.eigvalsh(H)})

    assert_allclose(m.descend(H, goal, 0.98 * limit, 2000), goal, atol=1e-8)
    assert np.linalg.norm(m.descend(H, goal, 1.02 * limit, 2000) - goal) > 1e6


def test_the_top_eigenvector_has_the_error_of_the_best_rank_one_fit(random):
    X = random.normal(size=(N, 70))
    values = {pca.X: X, pca.U: np.linalg.eigh(X @ X.T)[1]}
    least = evaluate(pca.optimum.term, values)

    assert least == pytest.approx((np.linalg.svd(X, compute_uv=False)[1:] ** 2).sum())
    assert evaluate(pca.expansion.term, {pca.X: X, pca.v: pca.principal_axis(X)}) == pytest.approx(least)
    assert all(np.linalg.norm(X - np.outer(v, v @ X)) ** 2 > least for v in unit_vectors(random))


def test_no_matrix_of_rank_k_is_nearer_than_the_truncation(random):
    m, A = low_rank, random.normal(size=(N, 20))
    least = evaluate(m.error.term, {m.sigma: np.linalg.svd(A)[1], m.k: 5, m.r: 15})
    spans = [np.linalg.qr(m.truncated(A, 5).T + 0.01 * random.normal(size=(20, N)))[0][:, :5] for _ in range(20)]

    assert np.linalg.norm(A - m.truncated(A, 5)) ** 2 == pytest.approx(least)
    assert all(np.linalg.norm(A - A @ Q @ Q.T) ** 2 > least for Q in spans)


def test_the_least_energy_is_twice_the_second_eigenvalue_of_the_laplacian(random):
    m, W = laplacian_embedding, np.triu(random.random((N, N)) * (random.random((N, N)) < 0.3))
    W = W + W.T
    U = np.linalg.eigh(evaluate(m.M, {m.W: W}))[1]
    second = np.linalg.eigvalsh(np.diag(W.sum(axis=1)) - W)[1]
    x = random.normal(size=N)

    assert evaluate(m.optimum.term, {m.W: W, m.U: U}) == pytest.approx(2 * second)
    assert second > 0 and U[:, 0].sum() == pytest.approx(0, abs=1e-9)
    assert evaluate(m.energy.term, {m.W: W, m.x: x}) == pytest.approx((W * (x[:, None] - x) ** 2).sum())


def test_a_sum_of_complex_modes_is_what_integration_gives(random):
    m, B, start = modal_ode, random.normal(size=(N, N)) / 7, random.normal(size=N)
    mu, V = np.linalg.eig(B)
    values = {m.V: V, m.mu: mu, m.a: np.linalg.solve(V, start), m.t: 1.5}

    assert np.iscomplex(mu).any()
    assert_allclose(evaluate(m.z(m.t), values), runge_kutta(B, start, 1.5), atol=1e-8)
    assert_allclose(m.modal_solution(B, start, 1.5), runge_kutta(B, start, 1.5), atol=1e-8)


def test_every_solution_is_the_sum_of_its_real_modes(random):
    m, U, lam, start = modal_ode, np.eye(N) + random.normal(size=(N, N)) / 20, random.normal(size=N), np.ones(N)
    B = U @ np.diag(lam) @ np.linalg.inv(U)

    modes = evaluate(m.solution.right, {m.U: U, m.lam: lam, m.y: lambda _: start, m.t: 0.7})

    assert_allclose(modes, runge_kutta(B, start, 0.7), atol=1e-8)


def test_a_normal_mode_of_a_long_chain_is_what_integration_gives(random):
    m, M, stretch = springs, np.diag(1 + random.random(N)), np.diff(np.eye(N), axis=0)
    A = -stretch.T @ stretch
    squares, shapes = np.linalg.eig(np.linalg.solve(M, A))
    u, omega = shapes[:, squares.argmin()], np.sqrt(-squares.min())
    B = evaluate(m.B, {m.M: M, m.A: A})

    moved = runge_kutta(B, np.r_[u, np.zeros(N)], 3.0)[:N]

    assert_allclose(evaluate(m.wave(m.t), {m.u: u, m.omega: omega, m.t: 3.0}), moved, atol=1e-8)
    assert all(np.abs(np.linalg.eigvals(B) - value).min() < 1e-8 for value in (1j * omega, -1j * omega))


def test_dividing_by_eigenvalues_is_what_solve_gives(random):
    m, A = linear_system, gram(random)
    lam, V = np.linalg.eigh(A)
    values = {m.V: V[:, :30], m.lam: lam[:30], m.c: random.normal(size=30)}

    assert_allclose(evaluate(m.x, values), np.linalg.solve(A, evaluate(m.b, values)), atol=1e-9)


def test_the_minima_of_quadratics_are_what_solve_and_the_norms_give(random):
    m, A, b, C = quadratic_minimum, gram(random), random.normal(size=N), random.normal(size=(60, N))
    x = np.linalg.solve(A, b)

    for nudge in unit_vectors(random):
        elsewhere, there = sides(m.global_minimum, {m.A: A, m.b: b, m.x: x, m.y: x + nudge / 100})
        assert elsewhere > there == pytest.approx(-b @ x / 2)
    least = evaluate(m.least.term, {m.A: A, m.U: np.linalg.eigh(A)[1]})
    assert least == pytest.approx(0.5 / np.linalg.norm(np.linalg.inv(A), 2))
    greatest = evaluate(m.greatest.term, {m.C: C, m.V: np.linalg.eigh(C.T @ C)[1]})
    assert greatest == pytest.approx(np.linalg.norm(C, 2) ** 2)


def test_the_rayleigh_quotient_has_its_range_and_its_slope(random):
    m, A = rayleigh_quotient, gram(random) - np.eye(N)
    lam, U = np.linalg.eigh(A)
    x, direction = 3 * unit_vectors(random, 2)

    def quotient(x):
        return x @ A @ x / (x @ x)

    difference = (quotient(x + 1e-6 * direction) - quotient(x - 1e-6 * direction)) / 2e-6
    assert evaluate(m.slope.term, {m.A: A, m.x: x}) @ direction == pytest.approx(difference, rel=1e-5)
    assert_allclose(evaluate(m.slope.term, {m.A: A, m.x: U[:, 7]}), 0, atol=1e-10)
    for x in unit_vectors(random):
        values = {m.A: A, m.lam: lam, m.x: x}
        assert evaluate(m.lower.right, values) < x @ A @ x < evaluate(m.upper.term, values)


def test_the_spectral_radius_is_the_growth_rate_of_powers(random):
    m, A = eigen_basics, random.normal(size=(N, N)) / 7
    radius = evaluate(m.radius.term, {m.A: A})
    lam, Z = np.linalg.eig(A)

    assert np.linalg.norm(np.linalg.matrix_power(A, 2000), 2) ** (1 / 2000) == pytest.approx(radius, rel=0.01)
    u = evaluate(m.u, {m.z: (2 - 3j) * Z[:, 0]})
    assert_allclose([*(A @ u), np.linalg.norm(u)], [*(lam[0] * u), 1], atol=1e-10)


def test_a_general_solver_finds_real_eigenvalues_and_orthogonal_eigenvectors_for_a_symmetric_matrix(random):
    m = eigen_basics
    lam, Z = np.linalg.eig(gram(random).astype(complex))

    assert_allclose([evaluate(m.real.left, {m.lam: value}) for value in lam], 0, atol=1e-10)
    assert evaluate(m.orthogonal.left, {m.x: Z[:, 0].real, m.y: Z[:, 1].real}) == pytest.approx(0, abs=1e-10)


def test_a_chain_checks_code_as_a_step_does():
    m = laplacian_embedding

    assert check_function(lambda W, x: (W * (x[:, None] - x) ** 2).sum(), m.energy, m.W, m.x)
    assert not check_function(lambda W, x: (W * (x[:, None] - x) ** 2).sum() / 2, m.energy, m.W, m.x)


def test_the_stacked_system_and_the_series_solve_their_equations(random):
    m = sylvester
    A, B, C = random.normal(size=(7, 7)), random.normal(size=(5, 5)), random.normal(size=(7, 5))
    F, Q = random.normal(size=(N, N)) / 12, gram(random)
    X = evaluate(m.solution.claim.args[1].args[1], {m.A: A, m.B: B, m.C: C}).reshape(7, 5, order="F")
    S = evaluate(m.S, {m.F: F, m.Q: Q})

    assert_allclose(A @ X + X @ B, C, atol=1e-9)
    assert_allclose(F @ S @ F.T + Q, S, atol=1e-9)


def test_newtons_step_for_logistic_regression_is_weighted_least_squares(random):
    m = logistic_regression
    X, y, w = random.normal(size=(N, 4)), random.integers(2, size=N), random.normal(size=4)
    values, p = {m.X: X, m.y: y, m.w: w}, 1 / (1 + np.exp(-X @ w))
    roots = np.sqrt(p * (1 - p))
    fitted = np.linalg.lstsq(roots[:, None] * X, roots * (X @ w) + (y - p) / roots, rcond=None)[0]
    slopes = [
        (np.logaddexp(0, X @ (w + 1e-6 * e)) - np.logaddexp(0, X @ (w - 1e-6 * e))).sum() / 2e-6 for e in np.eye(4)
    ]

    assert_allclose(evaluate(m.gradient.term, values), slopes - X.T @ y, atol=1e-6)
    assert_allclose([*sides(m.newton, values), m.reweighted_step(X, y, w)], [fitted] * 3)
