"""SymPy's assumptions, predicates and conventions mean what they mean in SymPy, and a float what was typed."""

import numpy as np
import pytest
import sympy as sp
from sympy import Q
from sympy.core.assumptions import _assume_defined

import symeig
from symeig import as_term, prove

n, m = sp.symbols("n m", integer=True, positive=True)
k, t, z, plain = sp.Symbol("k", integer=True), sp.Symbol("t", real=True), sp.Symbol("z", complex=True), sp.Symbol("p")
A, X, x = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("X", 2, 3), sp.MatrixSymbol("x", n, 1)


def eq(left, right):
    return sp.Eq(left, right, evaluate=False)


def ne(left, right):
    return sp.Ne(left, right, evaluate=False)


def r(**assumptions):
    return sp.Symbol("r", **assumptions)


def im(value):
    return sp.im(value, evaluate=False)


CASES = {
    "not real": (eq(im(r(real=False)), 0), [], "refuted"),
    "extended positive": (sp.Gt(r(extended_positive=True), 0, evaluate=False), [], "proved"),
    "not positive": (sp.Le(r(positive=False), 0, evaluate=False), [], "proved"),
    "rational": (ne(r(rational=True) ** 2, 2), [], "open proved"),
    "an identity of rationals": (
        eq((r(rational=True) + 1) ** 2, r(rational=True) ** 2 + 2 * r(rational=True) + 1),
        [],
        "proved",
    ),
    "imaginary is not zero": (ne(r(imaginary=True), 0), [], "proved"),
    "a prime size": (ne(sp.Trace(sp.Identity(r(prime=True))), 1), [], "proved"),
    "nonzero is real": (eq(im(z), 0), [Q.nonzero(z)], "proved"),
    "and must be shown real": (Q.nonzero(z), [ne(z, 0)], "refuted"),
    "a plain symbol said to be complex": (eq(im(plain), 0), [Q.complex(plain)], "open"),
    "or not real": (eq(plain, 5), [~Q.real(plain)], "open"),
    "or real": (sp.Ge(plain**2, 0), [Q.real(plain)], "proved"),
    "a root need not be real": (Q.real(sp.sqrt(t)), [], "open"),
    "unitary is not orthogonal": (Q.orthogonal(A), [Q.unitary(A)], "open"),
    "triangular": (eq(X[1, 0], 0), [Q.upper_triangular(X)], "proved"),
    "the other triangle": (eq(X[1, 0], 0), [Q.lower_triangular(X)], "refuted"),
    "a function that is not real": (eq(im(sp.Function("f", real=False)(t)), 0), [], "open"),
    "an extended function": (sp.Gt(sp.Function("f", extended_positive=True)(t), 0, evaluate=False), [], "proved"),
    "the range of an Idx": (eq(x[0, 0], 0), [eq(x[sp.Idx("i", (1, n - 1)), 0], 0)], "open refuted"),
    "an IndexedBase": (sp.Gt(sp.IndexedBase("b", positive=True)[k], 0, evaluate=False), [], "open proved"),
    "bounds that may cross": (eq(sp.Sum(1, (k, 3, n)), n - 2), [], "proved"),
    "bounds that are kept apart": (eq(sp.Sum(t, (k, 3, n)), (n - 2) * t), [n >= 3], "proved"),
    "a crossed sum is not empty": (sp.Ge(sp.Sum(1, (k, 3, n)), 0, evaluate=False), [], "refuted"),
    "a reversed sum": (eq(sp.Sum(k, (k, 5, 2)), -7), [], "proved"),
    "a reversed product": (eq(sp.Product(k, (k, 5, 2)), sp.Rational(1, 12)), [], "proved"),
    "a product that may cross": (eq(sp.Product(2, (k, 3, n)), 2 ** (n - 2)), [], "open proved"),
    "a bound of either sign": (eq(sp.Sum(1, (t, 1, k)), k), [], "open"),
    "three equivalent": (sp.Equivalent(t > 0, 2 * t > 0, 3 * t > 0), [], "proved"),
    "the third is not": (sp.Equivalent(t > 0, 2 * t > 0, t > 1), [], "refuted"),
    "a rectangular diagonal": (
        eq(sp.DiagonalMatrix(X), sp.ImmutableMatrix([[X[0, 0], 0, 0], [0, X[1, 1], 0]])),
        [],
        "proved",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_sympy_means_what_it_says(name):
    claim, given, statuses = CASES[name]

    assert prove(claim, given).status in statuses.split()


@pytest.mark.parametrize("holds", [True, False])
@pytest.mark.parametrize("name", sorted(_assume_defined))
def test_each_assumption_admits_the_numbers_that_sympy_does(name, holds):
    symbol = r(**{name: holds})
    for value in map(sp.sympify, (0, 2, -1, "1/2", sp.I)):
        verdict = prove(ne(symbol, value), timeout=2)
        meets = getattr(value, f"is_{name}")
        if verdict.claim is None:
            assert name.replace("infinite", "finite") in verdict.reason
        elif meets is (not holds):
            assert verdict.status != "refuted"
        elif meets is holds and (value.is_real or symbol.is_complex or symbol.is_real is False):
            assert verdict.status != "proved"


@pytest.mark.parametrize(
    "name", sorted({name for name in dir(Q) if name[0] != "_"} - {"eq", "ne", "le", "lt", "ge", "gt", "is_true"})
)
def test_each_predicate_is_read_or_named(name):
    claims = [getattr(Q, name)(subject) for subject in (z if name == "imaginary" else t, A)]

    for verdict in (prove(claim, [claim]) for claim in claims):
        assert verdict or (verdict.status == "open" and name in verdict.reason)


def test_a_sum_that_may_be_empty_is_empty_in_sympy_too():
    i = symeig.index("i", symeig.size("n") - 2)

    assert symeig.sum_over(i, 1).sympy().subs(n, 1).doit() == 0


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        (1 / 3, "1/3"),
        (-355 / 113, "-355/113"),
        (0.333, "333/1000"),
        (0.3333333333, "3333333333/10000000000"),
        (1e23, str(10**23)),
        (np.float64(2 / 7), "2/7"),
        (np.float32(0.1), "1/10"),
        (np.float16(0.1), "1/10"),
        (np.longdouble("0.1"), "1/10"),
        (np.array(0.1, dtype=np.float32), "1/10"),
        (sp.Float(1 / 3), "1/3"),
        (sp.Float("0.1", 3), "1/10"),
        (sp.Float("0.1", 40), "1/10"),
        (sp.sympify(np.float32(0.1)), "1/10"),
    ],
)
def test_a_float_means_what_was_typed(value, meant):
    assert as_term(value) is as_term(sp.Rational(meant))


def test_floats_in_arrays_keep_their_precision():
    assert as_term(np.array([[0.1, 0.2], [0.3, 4]], dtype=np.float32)) is as_term([[0.1, 0.2], [0.3, 4]])
    assert as_term(np.array(["0.1", "2"], dtype=np.longdouble)) is as_term([0.1, 2])
    assert as_term(np.complex64(0.1 + 0.2j)) is as_term(0.1 + 0.2j)


def test_positions_print_from_one_in_relations():
    i, j = (symeig.index(name, symeig.size("n")) for name in "ij")

    assert str(symeig.ne(i, 0)) == "i ≠ 1"
    assert str(i < j) == "i < j"
    assert str(symeig.exists(i, i >= 2)) == "there is i = 1, …, n such that i ≥ 3"
    assert str(symeig.scalar("r") ** i > 0) == "rⁱ⁻¹ > 0"


def test_a_decimal_in_latex_is_what_was_typed():
    assert prove(r"0.3333333333333333 = \frac{1}{3}").status != "proved"
