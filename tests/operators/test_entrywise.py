"""Functions that are applied entry by entry, through each engine."""

import numpy as np
import pytest
import sympy as sp

import symeig as s
from symeig import derivative as d
from symeig import diag, entrywise, eq, exp, hadamard, log, log_sum_exp, logistic, prove, softmax, tanh

n, m = s.sizes("n m")
x, y, w, one = s.vector("x", n), s.vector("y", n), s.vector("w", m), s.ones(n)
X, A, t, c, i = s.matrix("X", n, m), s.matrix("A", n, n), s.scalar("t"), s.scalar("c"), s.index("i", n)
f = s.function("f", t)
p, chance = softmax(x), logistic(X @ w)
loss = -y.T @ log(chance) - (one - y).T @ log(one - chance)
slopes = entrywise(lambda u: d(f(t), t, u), X @ w)

TRUE = [
    eq(d(loss, w), X.T @ (chance - y)),
    eq(d(p, x), diag(p) - p @ p.T),
    eq(d(d(log_sum_exp(x), x), x), diag(p) - p @ p.T),
    eq(d(y.T @ entrywise(f, X @ w), w), X.T @ hadamard(y, slopes)),
    eq(d(y.T @ s.hadamard_quotient(y, x), x), -s.hadamard_power(s.hadamard_quotient(y, x), 2)),
    eq(logistic(-x), one - logistic(x)),
    eq(tanh(x), 2 * logistic(2 * x) - one),
    eq(softmax(x + c * one), p),
    eq(softmax(X) @ s.ones(m), one),
    s.positive_semidefinite(X.T @ diag(hadamard(chance, one - chance)) @ X),
    s.positive_semidefinite(diag(p) - p @ p.T),
    1 / (1 + exp(t)) < 1,
    tanh(t) < 1,
    log(1 + exp(t)) > t,
    log_sum_exp(x) >= x[i],
    log_sum_exp(x) <= s.max_over(i, x[i]) + log(n),
    s.implies(t < c, logistic(t) < logistic(c)),
]
FALSE = [
    eq(d(loss, w), X.T @ (y - chance)),
    eq(d(p, x), diag(hadamard(p, one - p))),
    eq(d(y.T @ entrywise(f, X @ w), w), X.T @ slopes),
    eq(entrywise(exp, A), exp(A)),
    eq(one.T @ softmax(X), s.ones(m).T),
    p[i] < 1,
    log_sum_exp(x) > x[i],
]


@pytest.mark.parametrize("claim", TRUE + FALSE, ids=str)
def test_a_claim_gets_its_verdict(claim):
    assert prove(claim, timeout=60).status == ("proved" if claim in TRUE else "refuted")


def test_each_entry_must_have_a_value():
    assert [str(condition) for condition in prove(eq(exp(log(x)), x)).conditions] == ["xᵢ > 0 for all i"]


def test_the_softmax_of_rows_stays_so_in_a_matrix_of_one_column():
    assert prove(eq(s.substitute(softmax(X), {X: x}), one))


def test_a_function_inside_another_keeps_its_own_variable():
    term = entrywise(lambda a: one.T @ entrywise(lambda b: a * b, y), x)

    assert prove(eq(term, (one.T @ y) * x))


@pytest.mark.parametrize(
    ("compute", "term", "text"),
    [
        (s.gradient, loss, "Xᵀ(σ(Xw) − y)"),
        (s.hessian, loss, "Xᵀ diag(σ(Xw) ⊙ (𝟏 − σ(Xw)))X"),
        (s.gradient, log_sum_exp(X @ w), "Xᵀ softmax(Xw)"),
        (s.gradient, y.T @ s.sin(X @ w), "Xᵀ(y ⊙ cos(Xw))"),
        (s.jacobian, entrywise(f, X @ w), "diag(f′(Xw))X"),
    ],
)
def test_a_computed_derivative_is_written_with_whole_vectors(compute, term, text):
    result = compute(term, w)

    assert result and str(result.term) == text


def test_large_arguments_do_not_overflow():
    values = np.array([-1000.0, 1000.0, 1000.0])

    assert s.to_function(p, x)(values) == pytest.approx([0, 0.5, 0.5])
    assert s.to_function(logistic(x), x)(values) == pytest.approx([0, 1, 1])
    assert s.to_function(log_sum_exp(x), x)(values) == pytest.approx(1000 + np.log(2))


def test_an_unknown_function_takes_its_values_from_python():
    assert s.evaluate(entrywise(f, A), {f: np.sqrt, A: [[1, 4], [9, 0]]}).tolist() == [[1, 2], [3, 0]]


@pytest.mark.parametrize("term", [exp(x), tanh(A), logistic(X), p, softmax(X), s.hadamard_quotient(x, y)], ids=str)
def test_a_term_goes_to_sympy_and_back(term):
    assert prove(eq(term, term.sympy()))


def test_sympy_s_own_entrywise_forms_are_read():
    M = sp.MatrixSymbol("M", 2, 3)

    assert prove(sp.Eq(M.applyfunc(lambda u: u**2), sp.HadamardPower(M, 2), evaluate=False))


def test_a_ring_tells_the_entries_of_a_square_matrix_from_its_series():
    assert [term.latex() for term in (exp(x), entrywise(exp, A))] == [r"\exp (x)", r"\exp^{\circ} (A)"]
