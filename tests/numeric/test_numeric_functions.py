"""Instances with function symbols, complex numbers, limits and quantifiers."""

import pytest
import sympy as sp

import symeig as s
from symeig import eq, for_all
from symeig.numeric import Instances

n, m = s.sizes("n m")
A, B, H, M, U, W, Y = (s.matrix(name, n, n) for name in "ABHMUWY")
X = s.matrix("X", n, m)
b, lam, star, u, v, w, x = (s.vector(name, n) for name in ("b", "lam", "star", "u", "v", "w", "x"))
t, rho, mu, omega = map(s.scalar, ("t", "rho", "mu", "omega"))
tau, k = s.natural("tau"), s.natural("k")
i, j = s.index("i", n), s.index("j", n)
y, c, p, q = (s.function(name, t, rows=n) for name in "ycpq")
path, speed = (s.function(name, tau, rows=n) for name in ("path", "speed"))
E, f, weight = s.function("E", w), s.function("f", t), s.function("weight", i, t)
z, zeta = s.vector("z", n, complex=True), s.scalar("zeta", complex=True)
eye, one, d = s.identity(n), s.ones(n), s.derivative

ascending = for_all((i, j), s.implies(i <= j, lam[i] <= lam[j]))
laplacian = s.diag(W @ one) - W
graph = [s.symmetric(W), s.nonnegative(W)]
energy = for_all(w, eq(E(w), (w - star).T @ H @ (w - star) / 2))
descent = [s.positive_definite(H), energy, for_all(tau, eq(path(tau + 1), path(tau) - rho * d(E(w), w, path(tau))))]
flow = for_all(t, eq(d(y(t), t), B @ y(t)))
basis = [s.invertible(Y), for_all(i, eq(B @ Y[:, i], lam[i] * Y[:, i]))]
springs = [s.invertible(M), for_all(t, eq(M @ d(d(p(t), t), t), A @ p(t))), for_all(t, eq(q(t), d(p(t), t)))]


def diagonalised(matrix):
    return [s.orthogonal(U), eq(matrix, U @ s.diag(lam) @ U.T), ascending]


# Hypotheses, a true claim and a false one.
CASES = {
    "free function": ([], eq(d(f(t) ** 2, t), 2 * f(t) * d(f(t), t)), eq(d(f(2 * t), t), d(f(t), t, 2 * t))),
    "free function of a vector": ([], eq(d(E(2 * w), w), 2 * d(E(w), w, 2 * w)), eq(E(2 * w), 2 * E(w))),
    "nonlinear recursion": (
        [for_all(tau, eq(path(tau + 1), s.hadamard(path(tau), path(tau))))],
        s.nonnegative(path(tau + 1)),
        s.nonnegative(path(tau)),
    ),
    "function with a value": ([eq(f(0), 3)], eq(f(0) ** 2, 9), eq(f(1), 3)),
    "defined function": ([s.symmetric(H), energy], eq(d(d(E(w), w), w), H), eq(d(E(w), w), H @ w)),
    "descent": (
        [*descent, eq(path(0), 0)],
        eq(path(tau), star - (eye - rho * H) ** tau @ star),
        eq(path(tau), star - (eye - 2 * rho * H) ** tau @ star),
    ),
    "entrywise recursion": (
        [for_all((tau, i), eq(path(tau + 1)[i], lam[i] * path(tau)[i]))],
        eq(path(tau)[i], lam[i] ** tau * path(0)[i]),
        eq(path(tau)[i], lam[i] ** (tau + 1) * path(0)[i]),
    ),
    "momentum": (
        [
            for_all(tau, eq(speed(tau + 1), mu * speed(tau) + path(tau))),
            for_all(tau, eq(path(tau + 1), path(tau) - rho * speed(tau + 1))),
        ],
        eq(path(tau + 1), (1 - rho) * path(tau) - rho * mu * speed(tau)),
        eq(path(tau + 1), path(tau) - rho * mu * speed(tau)),
    ),
    "closed form from the start": (
        [for_all(tau, eq(path(tau), A**tau @ path(0)))],
        eq(path(tau + 1), A @ path(tau)),
        eq(path(tau + 1), A.T @ path(tau)),
    ),
    "linear flow": ([flow, eq(y(0), b)], eq(y(t), s.exp(t * B) @ b), eq(y(t), s.exp(t * B.T) @ b)),
    "modes": (
        [flow, *basis, for_all(t, eq(y(t), s.sum_over(i, c(t)[i] * Y[:, i])))],
        eq(d(c(t)[i], t), lam[i] * c(t)[i]),
        eq(d(c(t)[i], t), -lam[i] * c(t)[i]),
    ),
    "modes as a family": (
        [flow, *basis, for_all(t, eq(y(t), s.sum_over(i, weight(i, t) * Y[:, i])))],
        eq(weight(i, t), s.exp(lam[i] * t) * weight(i, 0)),
        eq(weight(i, t), weight(i, 0)),
    ),
    "springs": (springs, eq(d(q(t), t), M.I @ A @ p(t)), eq(d(q(t), t), A @ M.I @ p(t))),
    "oscillation": (
        [eq(M.I @ A @ u, -(omega**2) * u), s.ne(u, 0)],
        s.eigenvalue(s.IMAGINARY_UNIT * omega, s.block([[s.zeros(n, n), eye], [M.I @ A, s.zeros(n, n)]])),
        s.eigenvalue(omega, s.block([[s.zeros(n, n), eye], [M.I @ A, s.zeros(n, n)]])),
    ),
    "complex eigenpair": (
        [eq(A @ z, zeta * z), s.ne(z, 0)],
        abs(zeta) <= s.spectral_radius(A),
        eq(s.im(zeta), 0),
    ),
    "symmetric with a complex eigenpair": (
        [s.symmetric(A), eq(A @ z, zeta * z), s.ne(z, 0)],
        eq(s.im(zeta), 0),
        s.re(zeta) >= 0,
    ),
    "eigenvalue assumed": ([s.eigenvalue(mu, A)], s.eigenvalue(mu**2, A @ A), s.eigenvalue(2 * mu, A @ A)),
    "spectral radius": (
        [],
        s.spectral_radius(A) <= s.norm(A),
        s.spectral_radius(A + B) <= s.spectral_radius(A) + s.spectral_radius(B),
    ),
    "step size": (
        [s.positive_definite(H), *diagonalised(H), rho > 0, rho < 2 / s.max_over(i, lam[i])],
        abs(1 - rho * lam[i]) < 1,
        1 - rho * lam[i] > 0,
    ),
    "step size exactly when": (
        [s.positive(lam)],
        s.iff(for_all(i, abs(1 - rho * lam[i]) < 1), (rho > 0) & (rho < 2 / s.max_over(i, lam[i]))),
        s.iff(for_all(i, abs(1 - rho * lam[i]) < 1), (rho > 0) & (rho < 1 / s.max_over(i, lam[i]))),
    ),
    "principal axis": (
        [*diagonalised(X @ X.T), s.unit(v)],
        v.T @ X @ X.T @ v <= lam[n - 1],
        v.T @ X @ X.T @ v <= lam[0],
    ),
    "connected graph": (
        [*graph, n >= 2, *diagonalised(laplacian), s.exists(k, s.positive((eye + W) ** k))],
        lam[1] > 0,
        lam[0] > 0,
    ),
    "stationary on the sphere": (
        [*graph, s.unit(x), eq(one.T @ x, 0), eq(d(2 * x.T @ laplacian @ x - rho * x.T @ x - mu * one.T @ x, x), 0)],
        eq(2 * x.T @ laplacian @ x, rho),
        eq(x.T @ laplacian @ x, rho),
    ),
    "critical point of a quotient": (
        [s.symmetric(A), s.ne(x, 0), eq(d((x.T @ A @ x) / (x.T @ x), x), 0)],
        s.eigenvalue((x.T @ A @ x) / (x.T @ x), A),
        s.eigenvalue(x.T @ A @ x, A),
    ),
    "matrix root": ([s.positive_definite(H)], eq(s.sqrt(H) @ s.sqrt(H), H), eq(s.trace(s.sqrt(H)) ** 2, s.trace(H))),
    "minimum": (
        [s.positive_semidefinite(A), eq(A @ x, b)],
        for_all(v, x.T @ A @ x / 2 - b.T @ x <= v.T @ A @ v / 2 - b.T @ v),
        for_all(v, s.implies(s.ne(v, x), x.T @ A @ x / 2 - b.T @ x < v.T @ A @ v / 2 - b.T @ v)),
    ),
    "either": ([(mu > 3) | eq(mu, -5)], mu**2 > 9, mu > 0),
}


@pytest.mark.parametrize("name", CASES)
def test_a_true_claim_agrees_and_a_false_one_is_refuted(name):
    given, true, false = CASES[name]
    instances = Instances(given)

    check = instances.spot_check(true)

    assert check.trials >= 3
    assert (check.failed, check.doubtful) == (False, 0)
    assert check.worst_residual < 1e-8
    assert instances.refute(true, thorough=False) is None
    named = instances.refute(false).values()
    assert {symbol.name for formula in (*given, false) for symbol in formula.symbols} <= named.keys()


def test_the_function_in_a_counterexample_solves_its_differential_equation():
    claim = eq(f(t), f(0) * s.exp(-mu * t))
    found = Instances([for_all(t, eq(d(f(t), t), mu * f(t)))]).refute(claim)

    solution, rate, time = found.assignment[f], found.values()["mu"], found.values()["t"]

    def at(moment):
        return s.evaluate(solution.body, {solution.parameters[0]: moment})

    assert at(0.5) == pytest.approx(at(0) * float(sp.exp(rate / 2)))
    assert at(float(time)) != pytest.approx(at(0) * float(sp.exp(-rate * time)))


def test_the_values_of_functions_carry_no_idle_zeros_or_made_up_names():
    recursion = for_all(tau, eq(path(tau + 1), A @ path(tau) + speed(tau)))

    found = Instances([recursion, flow, eq(y(0), 0)]).refute(eq(s.det(A + B), s.det(A) * s.det(B)))

    for function in (y, speed):
        body = found.assignment[function].body
        assert not body.symbols
    assert "•" not in str(found.values())


def test_a_sampled_hypothesis_never_supports_a_refutation():
    assert Instances([for_all(t, (t - 100) ** 2 + mu >= 0)]).refute(mu >= 0) is None
    assert Instances([for_all(tau, tau * mu <= 1000)]).refute(mu <= 0) is None


def test_a_witness_that_sampling_misses_is_no_refutation():
    for claim in (s.exists(k, k > mu + 100), s.exists(t, eq(s.exp(t), 1000)), ~for_all(t, t < 10**9)):
        assert not Instances().spot_check(claim).failed
        assert Instances().refute(claim) is None


def test_the_spectral_theorem_is_tried_with_computed_witnesses():
    claim = s.exists((U, lam), s.orthogonal(U) & eq(A, U @ s.diag(lam) @ U.T) & ascending)

    assert Instances([s.symmetric(A)]).spot_check(claim).trials == 4
    assert Instances([s.skew_symmetric(A), s.ne(A, 0)]).spot_check(claim).trials == 0


def test_a_limit_counts_as_a_trial_only_if_the_sequence_nears_it():
    small = Instances([abs(mu) < 0.9])

    assert small.spot_check(s.tends_to(mu**tau, 0, tau)).trials == 4
    assert small.spot_check(s.tends_to(mu**tau, 1, tau)).trials == 0
