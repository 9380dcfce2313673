"""Spot-checks and counterexamples, with the evidence checked by SymPy or numpy alone."""

import os
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import symeig as s
from symeig import eq, for_all
from symeig.core.building import node
from symeig.core.errors import OutOfTime
from symeig.core.limits import time_limit
from symeig.numeric import Instances

n, m = s.sizes("n m")
A, B, P, U, W = (s.matrix(name, n, n) for name in "ABPUW")
X, Z = s.matrix("X", n, m), s.matrix("Z", m, n)
u, v, x, y = (s.vector(name, n) for name in "uvxy")
c, t, lam, mu = map(s.scalar, ("c", "t", "lam", "mu"))
tau, i, j = s.natural("tau"), s.index("i", n), s.index("j", n)
eye, one, definite = s.identity(n), s.ones(n), s.positive_definite


def refuted(claim, *hypotheses):
    return Instances(hypotheses).refute(claim).values()


@pytest.mark.parametrize(
    ("claim", "hypotheses"),
    [
        (eq((eye + X @ Z).I @ X, X @ (s.identity(m) + Z @ X).I), []),
        (eq(s.sum_over((i, j), A[i, j] * x[i] * y[j]), x.T @ A @ y), []),
        (eq(s.derivative(s.log(s.det(A)), A), A.I), [definite(A)]),
        (eq(s.det(s.exp(A)), s.exp(s.trace(A))), []),
        (eq(s.exp(A + B), s.exp(A) @ s.exp(B)), [eq(A @ B, B @ A)]),
        (eq(A**tau @ v, lam**tau * v), [eq(A @ v, lam * v)]),
        (eq(u.T @ v, 0), [s.symmetric(A), eq(A @ u, lam * u), eq(A @ v, mu * v), s.ne(lam, mu)]),
        (s.norm(X.T @ x) <= s.norm(x), [eq(X.T @ X, s.identity(m))]),
        (definite(B.I - A.I), [definite(A - B), definite(B)]),
        (eq(s.det(A), 0), [s.skew_symmetric(A), node("odd", n)]),
        (W[i, j] <= 1, [eq(W @ one, one), for_all((i, j), W[i, j] >= 0)]),
    ],
    ids=str,
)
def test_a_true_claim_agrees_at_several_sizes_and_is_not_refuted(claim, hypotheses):
    instances = Instances(hypotheses)

    check = instances.spot_check(claim)

    assert check.trials >= 3
    assert len(check.sizes) > 1
    assert check.worst_residual < 1e-9
    assert not check.failed
    assert instances.agrees(claim)
    assert instances.refute(claim) is None


def test_a_counterexample_has_the_least_size_and_plain_entries():
    claim = eq((A + B) @ (A - B), A**2 - B**2)
    assert Instances().spot_check(claim).failed
    assert not Instances().agrees(claim)

    found = refuted(claim)

    assert found["n"] == 2
    assert found["A"] * found["B"] != found["B"] * found["A"]
    assert sorted([*found["A"], *found["B"]]) == [0] * 6 + [1, 1]


def test_the_sides_are_exact_unless_flagged():
    exact = Instances([eq(t, 3)]).refute(eq(1 / t, t))
    rounded = Instances([eq(t, 1)]).refute(eq(s.exp(t), 3))

    assert ([side.sympy() for side in exact.sides], exact.approximate) == ([sp.Rational(1, 3), 3], False)
    assert (rounded.sides[0].sympy(), rounded.approximate) == (sp.Rational("2.71828"), True)


def test_a_free_index_is_named():
    found = refuted(eq((A @ s.diag(x))[i, j], x[i] * A[i, j]))

    row, column = found["i"], found["j"]
    assert found["x"][column] * found["A"][row, column] != found["x"][row] * found["A"][row, column]


def test_every_branch_of_a_hypothesis_is_tried():
    found = refuted(eq(A @ x, A @ y), eq(c * A @ x, c * A @ y))

    assert found["c"] == 0
    assert found["A"] * found["x"] != found["A"] * found["y"]


def test_failures_at_one_size_or_one_exponent_are_found():
    assert refuted(eq(s.det(x @ y.T), 0))["n"] == 1
    assert refuted(eq(P**tau, P), eq(P @ P, P))["tau"] == 0
    assert refuted(eq(A**3, 0), eq(A**4, 0))["n"] == 4
    assert refuted(2**tau <= 1 + tau**3)["tau"] == 10
    found = refuted(eq(X @ X.T, eye), eq(X.T @ X, s.identity(m)))
    assert (found["n"], found["m"]) == (2, 1)


def test_an_error_too_small_for_floats_is_refuted():
    claim = eq(s.exp(t) * s.exp(c), s.exp(t + c) * (1 + Fraction(1, 10**30)))

    assert not Instances().spot_check(claim).failed
    assert Instances().refute(claim) is not None


def test_an_inequality_that_fails_only_far_from_generic_is_refuted():
    found = refuted(definite(A @ A - B @ B), definite(A - B), definite(B))

    a, b = found["A"], found["B"]
    assert (a - b).is_positive_definite
    assert b.is_positive_definite
    assert not (a * a - b * b).is_positive_definite


def test_a_singular_case_is_solved_for():
    found = refuted(s.invertible(A + 7 * eye), s.invertible(A))

    assert found["A"].det() != 0
    assert (found["A"] + 7 * sp.eye(found["n"])).det() == 0


def test_roots_are_exact_where_no_rational_instance_exists():
    found = refuted(x[0] * x[1] >= 0, eq(n, 2), s.unit(x), eq(one.T @ x, 0))

    assert sorted(found["x"]) == [-sp.sqrt(2) / 2, sp.sqrt(2) / 2]


def test_a_definition_with_no_rational_value_is_kept_exact():
    assert refuted(c < 2, eq(c, s.exp(t)), eq(t, 1))["c"] == sp.E


def test_hypotheses_that_the_claim_does_not_touch_are_met_too():
    found = refuted(eq(A, A.T), eq(X.T @ X, s.identity(m)), m >= 2, c > 5)

    assert found["X"].T * found["X"] == sp.eye(found["m"])
    assert found["m"] >= 2
    assert found["c"] > 5


@pytest.mark.parametrize(
    "impossible", [[c > 1, c < 0], [eq(c * c, -1)], [eq(s.exp(c), 0)], [n < 1], [eq(1 / c, 0)]], ids=str
)
def test_nothing_is_refuted_under_hypotheses_that_cannot_hold(impossible):
    instances = Instances(impossible)

    assert not instances.spot_check(eq(A, B)).failed
    assert instances.refute(eq(A, B)) is None


def test_contradictory_hypotheses_give_no_trials():
    assert Instances([c > 1, c < 0]).spot_check(eq(A, A)).trials == 0


def test_a_sampled_statement_about_sizes_supports_no_refutation():
    assert Instances([for_all(tau, tau * n <= 1000)]).refute(eq(A, B)) is None


def test_a_claim_says_nothing_where_a_side_does_not_exist():
    assert Instances().refute(eq(t / t, 1)) is None
    assert Instances().refute(eq(s.sqrt(t) ** 2, t)) is None
    assert Instances([eq(t, 0)]).spot_check(eq(1 / t, 5)).trials == 0


def test_cancellation_in_floats_is_no_failure():
    check = Instances().spot_check(eq((t + 10**20) - 10**20, t))

    assert (check.failed, check.trials, check.worst_residual) == (False, 4, 0)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.fractions(Fraction(1, 100), 30, max_denominator=100), st.sampled_from(["exp", "log", "sin", "cos", "sqrt"]))
def test_enclosures_hold_the_true_value_and_little_else(point, name):
    with mpmath.workdps(80):
        true = Fraction(mpmath.nstr(getattr(mpmath, name)(mpmath.mpf(point.numerator) / point.denominator), 75))
    value, margin = getattr(s, name)(point), Fraction(1 + abs(true), 10**40)

    assert Instances().refute((value > true - margin) & (value < true + margin)) is None
    assert Instances().refute(value > true + margin) is not None


def test_the_enclosed_matrix_exponential_is_tight():
    turn = s.exp(s.block([[0, 5], [-5, 0]]))

    assert Instances().refute(eq(turn[0, 1], s.sin(5))) is None
    assert Instances().refute(eq(turn[0, 1], s.sin(5) + Fraction(1, 10**30))) is not None


def test_an_irrational_spectral_radius_is_enclosed():
    radius = s.spectral_radius(s.block([[1, 1], [1, 0]]))

    assert Instances().refute(eq(radius, (1 + s.sqrt(5)) / 2)) is None
    assert Instances().refute(eq(radius, 1.618034)) is not None


@pytest.mark.parametrize(
    "claim",
    [eq(A ** (10**9), A), eq(s.trace(s.matrix("L", 9000, 9000)), 0), eq(s.sum_over(s.index("k", 10**9), t), t + 1)],
    ids=["exponent", "size", "range"],
)
def test_huge_claims_end_well_inside_the_timeout(claim):
    with time_limit(10):
        assert Instances([t > 0, s.ne(A, 0)]).spot_check(claim).trials <= 1
        Instances().refute(claim)


def test_large_fixed_sizes_take_little_memory():
    big, other, column = s.matrix("L", 64, 64), s.matrix("M", 64, 64), s.vector("l", 64)
    instances = Instances([eq(big @ other, other @ big), eq(big @ column, t * column)])

    tracemalloc.start()
    with suppress(OutOfTime), time_limit(1):
        Instances().spot_check(eq(s.derivative(s.trace(s.exp(big)), big), big))
        instances.spot_check(eq(big @ other @ column, t * other @ column))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert peak < 100e6


def test_a_slip_under_piled_up_hypotheses_is_refuted_and_shows_only_its_own_symbols():
    pairs = [(s.scalar(f"s{k}"), s.vector(f"u{k}", n)) for k in range(90)]
    hypotheses = [s.symmetric(A), *(eq(A @ vector, value * vector) & s.ne(vector, 0) for value, vector in pairs)]
    value, vector = pairs[-1]

    found = Instances(hypotheses).refute(eq(A @ A @ vector, value * vector))

    assert set(found.relevant) == {n, A, value, vector}
    named = found.values()
    assert all(named["A"] * named[f"u{k}"] == named[f"s{k}"] * named[f"u{k}"] for k in range(90))
    assert all(any(named[f"u{k}"]) for k in range(90))
    assert named["s89"] ** 2 != named["s89"]


def test_the_relevant_symbols_are_those_that_hypotheses_link_to_the_claim():
    found = Instances([eq(A @ x, y), eq(y, 2 * u), s.symmetric(B), c > 0]).refute(eq(A, A.T))

    assert set(found.relevant) == {n, A, x, y, u}
    assert {"B", "c"} < found.values().keys()


@pytest.mark.parametrize("side", [2, 3, 5])
def test_exact_determinants_and_inverses_are_those_of_sympy(side):
    rng = np.random.default_rng(side)
    rows = [[Fraction(int(p), int(q)) for p, q in row] for row in rng.integers((-4, 1), (5, 4), (side, side, 2))]
    rows[0][0] = 0
    matrix, expected = s.block(rows), sp.Matrix(rows)

    determinant = Instances().refute(eq(s.det(matrix), s.det(matrix) + 1)).sides[0]
    inverse = Instances().refute(eq(matrix.I @ matrix.T, 0)).sides[0]

    assert determinant.sympy().doit() == expected.det()
    assert sp.Matrix(inverse.sympy().doit()) == expected.inv() * expected.T


def test_the_search_obeys_the_clock():
    with pytest.raises(OutOfTime), time_limit(0):
        Instances().refute(eq(A, A))


def test_a_long_chain_of_hypotheses_is_extended_step_by_step():
    chain = [s.vector(f"x{k}", n) for k in range(300)]
    base = instances = Instances([s.orthogonal(U)])
    for earlier, later in pairwise(chain):
        instances = instances.extended(eq(later, U @ earlier))
    claim = eq(s.norm(chain[-1]), s.norm(chain[0]))

    assert instances.spot_check(claim).trials == 4
    assert instances.spot_check(eq(chain[-1], 2 * chain[0])).failed
    assert base.spot_check(claim).failed


def test_answers_do_not_depend_on_earlier_questions():
    hypotheses, claim = [definite(A), eq(A @ v, lam * v)], eq(A.I @ v, v / lam)
    used = Instances(hypotheses)
    used.spot_check(eq(X.T @ A @ X, X.T @ X))

    assert used.spot_check(claim) == Instances(hypotheses).spot_check(claim)


def test_answers_do_not_depend_on_the_hash_seed_and_need_no_sympy():
    script = """
import sys, symeig as s
from symeig.numeric import Instances
n = s.size("n")
A, B, x = s.matrix("A", n, n), s.matrix("B", n, n), s.vector("x", n)
print(Instances([s.positive_definite(A), s.positive_definite(B)]).refute(x.T @ A @ B @ x >= 0).assignment)
assert "sympy" not in sys.modules
"""
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_nested_derivatives_match_differences():
    a, point = np.array([[0.3, -1.0], [0.5, 0.2]]), np.array([0.4, 0.7])
    f = s.log(s.det(eye + x @ x.T)) * s.trace(s.exp(A @ s.diag(x))) + s.norm(x) + s.product_over(i, s.sin(x[i]))
    gradient = s.to_function(s.derivative(f, x), A, x)

    def slopes(function):
        return np.array([function(a, point + h) - function(a, point - h) for h in 1e-6 * np.eye(2)]) / 2e-6

    assert gradient(a, point) == pytest.approx(slopes(s.to_function(f, A, x)))
    assert s.evaluate(s.derivative(s.derivative(f, x), x), {A: a, x: point}) == pytest.approx(slopes(gradient))


def test_the_gradient_of_a_singular_determinant_is_the_cofactor_matrix():
    assert s.evaluate(s.derivative(s.det(A), A), {A: [[1, 2], [3, 6]]}) == pytest.approx(np.array([[6, -3], [-2, 1]]))


def test_a_hypothesis_on_neighbours_speaks_of_the_entries_in_range():
    constant = Instances([for_all(i, eq(x[i + 1], x[i]))])

    assert constant.spot_check(eq(x[i], x[0])).trials > 0
    assert constant.refute(eq(x[i], x[0])) is None
    assert constant.refute(eq(x[0], 0)) is not None
