"""Plain SymPy is read as what it says, or refused."""

import pytest
import sympy as sp
from sympy import stats

import symeig
from symeig import prove

n = sp.Symbol("n", integer=True, positive=True)
i, j = sp.symbols("i j", integer=True, nonnegative=True)
later, a = sp.Symbol("p", integer=True, positive=True), sp.Symbol("a", real=True)
A, B, X = (sp.MatrixSymbol(name, n, n) for name in "ABX")
x, y = sp.MatrixSymbol("x", n, 1), sp.MatrixSymbol("y", n, 1)
first, second = sp.Derivative(sp.Trace(X * A), X), sp.Derivative(sp.Trace(X * B), X)


def eq(left, right):
    return sp.Eq(left, right, evaluate=False)


# A claim, its hypotheses, and the statuses that would not be wrong.
CASES = {
    "an index declared positive skips zero": (eq(x[0, 0], 0), [eq(x[later, 0], 0)], "refuted"),
    "and so does a claim about it": (eq(x[later, 0], 0), [eq(x[later, 0], 0)], "proved"),
    "a restriction on an index is not dropped": (eq(A[i, j], 0), [sp.Q.diagonal(A), sp.Ne(i, j)], "open proved"),
    "a shifted index means all its values": (eq(x[1, 0], 0), [eq(x[i + 1, 0], 0)], "open proved"),
    "a long float keeps its digits": (eq(sp.Float("1.00000000000000000001", 30) * a, a), [], "refuted"),
    "a tiny float is not zero": (eq(sp.Float("1e-400") * a, 0), [], "refuted"),
    "a vast float is refused": (eq(sp.Float(10) ** 10**9 * a, 0), [], "open"),
    "a plain float is its decimal": (eq(sp.Float(0.1) * a, a / 10), [], "proved"),
    "gradients that SymPy has reordered": (eq(second * first, A.T * B.T), [], "open refuted"),
    "a gradient that SymPy has moved to the front": (eq(sp.exp(B) * first, first * sp.exp(B)), [], "open refuted"),
    "or in front of a symbol": (eq(sp.Mul(B, first, evaluate=False), A.T * B), [], "open refuted"),
    "the inverse of a gradient": (eq(a / first, a * A.T.I), [], "proved"),
    "a column by a column is laid out as by diff": (eq(sp.Derivative(A * x, x), (A * x).diff(x)), [], "proved"),
    "and is not the Jacobian": (eq(sp.Derivative(A * x, x), A), [], "refuted"),
    "a second derivative": (eq(sp.Derivative(sp.Trace(x.T * A * x), x, 2), A + A.T), [], "proved"),
    "variables that SymPy may reorder": (eq(sp.Derivative(sp.Trace(y.T * A * x), y, x), A), [], "open"),
    "a mean moves with its parameter": (
        eq(sp.Derivative(stats.Expectation(stats.Normal("N", a, 1)), a), 0),
        [],
        "open",
    ),
    "and with an index": (eq(sp.Sum(stats.Expectation(stats.Normal("N", i, 1)), (i, 0, 2)), 3), [], "open"),
    "a row on a diagonal": (eq(sp.DiagMatrix(x.T), sp.DiagMatrix(x)), [], "proved"),
    "a position from the end": (eq(x[-1 - i, 0], x[n - 1 - i, 0]), [], "proved"),
    "any symbol may stand for an entry": (eq(A.applyfunc(sp.Lambda(i, i**2)), sp.HadamardProduct(A, A)), [], "proved"),
    "a matrix of exponents is no slip": (eq(sp.HadamardPower(A, B), A), [], "open refuted"),
    "nor is the factorial of a real": (eq(sp.factorial(a + 1), (a + 1) * sp.factorial(a)), [], "open proved"),
    "nor a product of matrices": (eq(sp.Product(A, (i, 0, 1)), A * A), [], "open proved"),
    "a function declared positive": (sp.Gt(sp.Function("g", positive=True)(a), 0, evaluate=False), [], "proved"),
    "a symbol declared not zero": (sp.Ne(sp.Symbol("w", zero=False), 0, evaluate=False), [], "proved"),
    "a sum whose bounds may cross": (eq(sp.Sum(1, (i, 3, n)), n - 2), [], "proved"),
    "a bound index that is also free": (
        eq(x[i, 0] * sp.Sum(1, (i, 0, n - 1)), sp.Sum(x[i, 0], (i, 0, n - 1))),
        [],
        "refuted",
    ),
    "dummies of one name": (eq(sp.Dummy("d", real=True), sp.Dummy("d", real=True)), [], "refuted"),
    "symbols of one name": (eq(a, sp.Symbol("a", positive=True)), [], "ill-formed"),
    "exponentials keep their order": (eq(sp.exp(A) * sp.exp(B), sp.exp(B) * sp.exp(A)), [], "refuted"),
    "a cube root does not exist below zero": (eq(sp.Pow(a**3, sp.Rational(1, 3)), -a), [], "refuted open"),
    "a complex symbol stays complex": (eq((w := sp.Symbol("w", complex=True)), sp.conjugate(w)), [], "refuted"),
}


@pytest.mark.parametrize("name", CASES)
def test_sympy_is_read_as_it_is_meant(name):
    claim, given, statuses = CASES[name]

    assert prove(claim, given).status in statuses.split()


def test_an_assumption_is_not_lost_inside_a_term():
    positive = sp.Symbol("c", positive=True)

    with pytest.raises(symeig.SymeigError, match="`c > 0` would be lost"):
        symeig.eq(sp.Abs(positive, evaluate=False), positive)
    assert prove(symeig.eq(symeig.matrix("M", n, n).T.T, symeig.matrix("M", n, n)))
    assert prove(symeig.eq(A * B * x, A * (B * x)))
    assert symeig.expand((positive + 1) ** 2).verdict
