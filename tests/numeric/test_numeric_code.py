"""Formulas as numpy code, and numpy code against formulas."""

from types import SimpleNamespace

import numpy as np
import pytest

import symeig as s

n, m = s.sizes("n m")
A, X, w, y = s.matrix("A", n, n), s.matrix("X", n, m), s.vector("w", m), s.vector("y", n)
lam, tau, i = s.scalar("lam"), s.natural("tau"), s.index("i", n)
ridge = (X.T @ X + lam * s.identity(m)).I @ X.T @ y


def test_evaluation_matches_numpy_at_a_large_size():
    rng = np.random.default_rng(0)
    x, target = rng.normal(size=(200, 80)), rng.normal(size=200)

    value = s.evaluate(ridge, {X: x, y: target, lam: 0.5})

    assert value == pytest.approx(np.linalg.solve(x.T @ x + 0.5 * np.eye(80), x.T @ target))


def test_scalars_are_numbers_and_complex_symbols_take_complex_values():
    z = s.vector("z", n, complex=True)

    assert s.evaluate(y[i] ** tau, {y: [2, 3], i: 1, tau: 2}) == 9
    assert s.evaluate(z.H @ z, {z: [1j, 2]}) == 5
    assert s.evaluate(z.T @ z, {z: [1j, 2]}) == 3


def test_a_size_is_inferred_from_a_sum_of_sizes():
    assert s.evaluate(m, {s.vector("z", n + m): np.ones(5), y: [1, 2]}) == 3


def test_a_function_symbol_takes_a_python_function():
    f = s.function("f", lam)

    assert s.evaluate(f(2) + f(lam), {f: lambda x: x * x, lam: 3}) == 13


@pytest.mark.parametrize(
    ("term", "values", "message"),
    [
        (A @ y, {A: np.eye(2)}, "no value was given for `y`"),
        (A @ y, {A: np.eye(2), y: [1, 2, 3]}, "with n = 2, but its value is 3×1"),
        (A, {A: [1, 2]}, r"its value has shape \(2,\)"),
        (A, {A: "text"}, "not a number"),
        (A, {A: 1j}, "is real"),
        (A, {A.T: 1}, "symbol"),
        (A.I, {A: np.zeros((2, 2))}, "has no value here"),
        (A**tau, {A: 1, tau: -1}, "whole number from 0"),
        (s.symmetric(A), {A: 1}, "is a statement"),
    ],
)
def test_bad_values_are_explained(term, values, message):
    with pytest.raises(s.SymeigError, match=message):
        s.evaluate(term, values)


def test_an_equation_becomes_a_function_for_its_right_side():
    assert s.to_function(s.eq(w, ridge), X, y, lam)([[1], [1]], [1, 3], 2) == pytest.approx([1])
    with pytest.raises(s.SymeigError, match="also depends on `lam`"):
        s.to_function(ridge, X, y)


def test_a_right_function_agrees_but_is_not_called_proved():
    def solve(x, target, weight):
        return np.linalg.solve(x.T @ x + weight * np.eye(x.shape[1]), x.T @ target)

    result = s.check_function(solve, ridge, X, y, lam, given=[lam > 0])

    assert result
    assert "not a proof" in repr(result)


def test_a_wrong_function_gets_the_smallest_failing_input():
    result = s.check_function(lambda a: a * a, A @ A, A)

    a = result.inputs["A"]
    assert not result
    assert a.shape == (2, 2)
    assert set(a.flat) <= {-1, 0, 1}
    assert (result.expected == a @ a).all()
    assert (result.returned != result.expected).any()


@pytest.mark.parametrize(
    ("function", "problem"),
    [
        (lambda a: 1 / 0, "raised ZeroDivisionError"),
        (lambda a: a.ravel(), "returned shape"),
        (lambda a: None, "not numeric"),
        (lambda a: a * np.nan, "differ"),
    ],
)
def test_a_broken_function_is_a_mismatch(function, problem):
    result = s.check_function(function, X, X)

    assert not result
    assert problem in repr(result)


def test_a_step_brings_its_hypotheses():
    step = SimpleNamespace(claim=s.eq(A.T, A.I), verdict=SimpleNamespace(given=(s.orthogonal(A),)))

    assert s.check_function(np.transpose, step, A)
    assert not s.check_function(np.transpose, step.claim, A)


def test_no_instance_is_no_agreement():
    result = s.check_function(lambda x: x, lam, lam, given=[lam > 1, lam < 0])

    assert not result
    assert repr(result).startswith("unchecked")
