"""The operators that SymPy has only for explicit matrices go out to it, come back, and have the right values."""

import pickle

import numpy as np
import pytest
import sympy as sp

import symeig as s

m, n = s.sizes("m n")
A, X, x = s.matrix("A", n, n), s.matrix("X", m, n), s.vector("x", n)
VALUES = {A: sp.Matrix([[2, 1], [1, -3]]), X: sp.Matrix([[1, 2], [2, 4], [0, 1]])}
OF_SQUARE = (s.adjugate, s.spectrum, s.eigenvalues, s.largest_eigenvalue, s.smallest_eigenvalue, s.spectral_radius)
OF_ANY = (s.pinv, s.rank, s.vec, s.singular_values, s.largest_singular_value, s.smallest_singular_value)
TERMS = [*(f(A) for f in OF_SQUARE), *(f(X) for f in OF_ANY), *(s.norm(X, p) for p in (1, 2, np.inf, "nuc"))]


@pytest.mark.parametrize("term", [*TERMS, s.sin(A), s.exp(A) @ x, s.pinv(X) @ X @ x + x], ids=str)
def test_a_form_comes_back_as_it_was(term):
    assert s.as_term(pickle.loads(pickle.dumps(term.sympy()))) is term


@pytest.mark.parametrize("term", TERMS, ids=str)
def test_a_form_has_its_value_at_an_explicit_matrix(term):
    (symbol,) = (each for each in VALUES if each in term.symbols)
    value = term.sympy().xreplace({symbol.sympy(): VALUES[symbol].as_immutable()}).doit()

    expected = s.to_function(term, symbol)(np.array(VALUES[symbol], dtype=float))
    assert np.allclose(np.array(value.evalf(), dtype=complex).ravel(), np.ravel(expected))


def test_forms_serve_in_claims_written_in_sympy():
    M, G = X.sympy(), s.pinv(X).sympy()

    assert G.shape == M.T.shape
    assert s.prove(sp.Eq(M * G * M, M, evaluate=False))
    assert s.prove(sp.Eq(G * M, sp.Identity(M.cols), evaluate=False)).status == "refuted"


def test_a_rank_that_depends_on_a_symbol_is_not_guessed():
    rank = s.rank(A).sympy().xreplace({A.sympy(): sp.ImmutableMatrix([[sp.Symbol("t"), 0], [0, 1]])})

    assert not rank.doit().is_number


def test_a_matrix_given_by_its_entries_is_read():
    i, j = sp.symbols("i j")
    M = X.sympy()

    assert s.prove(sp.Eq(sp.FunctionMatrix(M.cols, M.rows, sp.Lambda((i, j), M[j, i])), M.T, evaluate=False))
