"""A mistake in the call raises an error, and no derivative hides what a hypothesis ties to its variable."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import symeig as s
from symeig import ArgumentError, Derivation, SymeigError, derivative, eq, prove

n, m = s.sizes("n m")
A, X, w, y, z, t = (
    s.matrix("A", n, n),
    s.matrix("X", n, m),
    s.vector("w", m),
    s.vector("y", n),
    s.vector("z", n),
    s.scalar("t"),
)
i, true = s.index("i", n), eq(t, t)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: prove(None), "None is not a term"),
        (lambda: prove(A == A.T), "write eq"),
        (lambda: prove(np.True_), "must hold numbers"),
        (lambda: prove(A), "`A` is not a statement"),
        (lambda: prove("AB = BA", [None]), "None is not a term"),
        (lambda: prove(true, timeout="x"), "timeout"),
        (lambda: prove("(", timeout=0), "timeout"),
        (lambda: s.prove_all("AB = BA"), "list of problems"),
        (lambda: s.prove_all([true], timeout=None), "timeout"),
        (lambda: s.prove_all([true], 4), "executor"),
        (lambda: Derivation("d", timeout="x"), "timeout"),
        (lambda: Derivation("d").show(A == A.T), "write eq"),
        (lambda: Derivation("d").show(true, using=true), "`using` takes steps"),
        (lambda: Derivation("d").assume(t > 0, t < 1), "a reason must be a string"),
        (lambda: s.evaluate(t, [1]), "a dict"),
        (lambda: s.evaluate(t, {t: None}), "not a number"),
        (lambda: s.to_function(t, t)(), "expected values for t"),
        (lambda: s.check_function(t, lambda t: t, t), "Python function"),
        (lambda: s.render(None, "notes.md"), "a Derivation"),
        (lambda: s.block([A, A]), "list of rows"),
    ],
)
def test_a_mistake_in_the_call_is_raised(call, cause):
    with pytest.raises(ArgumentError, match=cause):
        call()


def test_a_batch_gives_the_verdicts_before_a_mistake():
    with ThreadPoolExecutor(1) as executor:
        verdicts = s.prove_all([true, None], executor)

        assert next(verdicts)
        with pytest.raises(ArgumentError, match="None"):
            next(verdicts)


@pytest.mark.parametrize(
    "given",
    [[eq(y, X @ w)], [eq(X @ w, y)], [eq(y[i], (X @ w)[i])], [eq(y, 2 * z), eq(z, X @ w)], [eq(y - X @ w, 0)]],
    ids=str,
)
def test_a_derivative_does_not_hold_fixed_what_depends_on_its_variable(given):
    d = Derivation("Ties")
    for hypothesis in given:
        d.assume(hypothesis)

    for compute in (d.gradient, d.hessian, d.stationary):
        with pytest.raises(SymeigError, match="`define`"):
            compute(y.T @ y, w)
    for compute in (s.gradient, s.hessian, s.jacobian, s.stationary):
        with pytest.raises(SymeigError, match="`define`"):
            compute(y.T @ y, w, given=given)
    step = d.show(eq(derivative(y.T @ y, w), 0))
    assert step.status == "open" and "`define`" in step.verdict.reason


def test_a_definition_is_differentiated_and_a_stationary_point_is_no_tie():
    d = Derivation("Least squares")
    fit = d.define("f", X @ w)
    loss = s.norm(fit - y) ** 2

    assert d.show(eq(derivative(fit.T @ fit, w), 2 * X.T @ X @ w))
    with d.stationary(loss, w):
        assert d.show(eq(d.hessian(loss, w).right, 2 * X.T @ X))


def test_a_short_float_is_evaluated_as_its_decimal():
    assert s.evaluate(10 * t, {t: np.float32(0.1)}) == 1
    assert s.to_function(10 * y, y)(np.array([0.1, 0.3], dtype=np.float16)).tolist() == [1, 3]


@pytest.mark.parametrize("shape", [(n, m), (20, 3)], ids=str)
def test_digits_that_the_formula_loses_are_no_mismatch(shape):
    X, w, y, i = s.matrix("X", *shape), s.vector("w", shape[1]), s.vector("y", shape[0]), s.index("i", shape[0])
    p = 1 / (1 + s.exp(-(X @ w)[i]))
    slope = derivative(-s.sum_over(i, y[i] * s.log(p) + (1 - y[i]) * s.log(1 - p)), w)

    assert s.check_function(lambda X, w, y: X.T @ (1 / (1 + np.exp(-X @ w)) - y), slope, X, w, y)
    assert not s.check_function(lambda X, w, y: X.T @ (1 / (1 + np.exp(X @ w)) - y), slope, X, w, y)
