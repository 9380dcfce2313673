"""Backpropagation, power iteration and conjugate gradients against numpy."""

import numpy as np
from numpy.testing import assert_allclose

from symeig import evaluate
from symeig.derivations import backpropagation as net
from symeig.derivations import conjugate_gradient as cg
from symeig.derivations import power_iteration as power


def test_the_gradients_agree_with_the_code_and_with_differences():
    random = np.random.default_rng(0)
    weights = [random.normal(size=shape) for shape in ((5, 4), 5, (3, 5), 3)]
    x, y = random.normal(size=4), random.normal(size=3)
    values = dict(zip((net.W1, net.b1, net.W2, net.b2, net.x, net.y), (*weights, x, y), strict=True))
    results = (net.hidden_weights, net.hidden_bias, net.output_weights, net.output_bias)

    def loss(W1, b1, W2, b2):
        return np.sum((W2 @ (1 / (1 + np.exp(-W1 @ x - b1))) + b2 - y) ** 2) / 2

    gradients = net.gradients(*weights, x, y)
    for result, gradient in zip(results, gradients, strict=True):
        assert_allclose(evaluate(result.right, values), gradient)
    nudges = [1e-6 * random.normal(size=weight.shape) for weight in weights]
    ahead, behind = (loss(*(w + sign * nudge for w, nudge in zip(weights, nudges, strict=True))) for sign in (1, -1))
    assert_allclose((ahead - behind) / 2, sum(map(np.vdot, gradients, nudges)), rtol=1e-6)


def test_power_iteration_converges_at_the_proved_rate():
    random = np.random.default_rng(0)
    U, lam, c = np.linalg.qr(random.normal(size=(4, 4)))[0], np.array([4.0, -3, 2, 1]), random.normal(size=4)

    _, x = power.dominant_eigenpair(U * lam @ U.T, U @ c, 20)

    bounds = [evaluate(power.rate.term, {power.lam: lam, power.c: c, power.k: 20, power.i: i}) for i in (1, 2, 3)]
    shares = abs(U.T @ x / (U[:, 0] @ x))[1:]
    assert_allclose(shares[0], bounds[0])
    assert all(shares[1:] < bounds[1:])


def test_conjugate_gradients_solve_the_system_and_take_the_proved_step():
    random = np.random.default_rng(0)
    factor, b = random.normal(size=(6, 12)), random.normal(size=6)
    A = factor @ factor.T

    first = evaluate(cg.x_next, {cg.A: A, cg.b: b, cg.x: np.zeros(6), cg.p: b})

    assert_allclose(first, b * (b @ b) / (b @ A @ b))
    assert_allclose(cg.conjugate_gradients(A, b, np.zeros(6), 1e-24), np.linalg.solve(A, b))
