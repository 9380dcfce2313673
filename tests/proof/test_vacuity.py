"""Nothing is proved from hypotheses that nothing meets, or that were stated for fewer values."""

import pytest
import sympy as sp

from symeig import (
    Derivation,
    eq,
    identity,
    implies,
    index,
    invertible,
    matrix,
    ne,
    positive_definite,
    prove,
    scalar,
    sin,
    sizes,
    trace,
    vector,
)

m, n = sizes("m n")
A, B, C, X, Y = matrix("A", n, n), matrix("B", n, n), matrix("C", 3, 3), matrix("X", 100, 3), matrix("Y", m, n)
x, u, t, i, one = vector("x", n), vector("u", 3), scalar("t"), index("i", n), identity(n)
TRUE = eq(A.T.T, A)
SEQUENCE = [r"let k \in \mathbb{N}", r"let x_k \in \mathbb{R}^n"]


@pytest.mark.parametrize(
    ("claim", "given", "named"),
    [
        (eq(A @ B, B @ A), [eq(A.T @ A, -one)], "AᵀA = −I"),
        (TRUE, [eq(A @ B - B @ A, one)], "AB − BA = I"),
        (TRUE, [positive_definite(A), trace(A) < 0], "tr(A) < 0"),
        (TRUE, [eq(C @ C, -identity(3))], "CC = −I"),
        (TRUE, [eq(C, u @ u.T), invertible(C)], "C = uuᵀ"),
        (TRUE, [t**2 <= 0, ne(t, 0)], "t ≠ 0"),
        (eq((X.T @ X).I @ X.T, X.T @ (X @ X.T).I), [], "XXᵀ is invertible"),
        (eq((Y.T @ Y).I @ Y.T, Y.T @ (Y @ Y.T).I), [m > n], "m > n"),
        (implies(eq(t, 0), eq(1 / t, 5)), [], "t = 0"),
        (TRUE & eq(1 / (t - t), 5), [], "t − t ≠ 0"),
        (implies(eq(A.T @ A, -one), eq(A, B)), [], "AᵀA = −I"),
    ],
)
def test_a_contradiction_is_named(claim, given, named):
    verdict = prove(claim, given)
    assert verdict.status == "ill-formed"
    assert f"`{named}`" in verdict.reason


def test_the_first_line_says_when_no_instance_was_found():
    assert "no instance" in repr(prove(TRUE, [eq(sin(t), 2)])).splitlines()[0]
    assert "no instance" not in repr(prove(eq(X.T.T, X)))


def test_an_argument_by_contradiction_works():
    assert prove(implies(t**2 < 0, eq(0, 1)))
    d = Derivation("")
    d.assume(t > 1)
    with d.suppose(t < 0):
        assert d.show(t > 5)


def test_a_supposition_does_not_excuse_a_side_that_never_exists():
    d = Derivation("")
    with d.suppose(eq(t, 0)):
        assert d.show(eq(1 / t, 5)).status == "ill-formed"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("claim", "declared", "given", "status"),
    [
        ("x = 0", [r"let x \in \mathbb{R}^n", r"let t \in \mathbb{N}"], ["t = 1", "x_t = 0"], "refuted"),
        ("x_t = 0", [r"let x \in \mathbb{R}^n"], ["t = 1", "x_t = 0"], "proved"),
        ("x_1 = 0", [r"let x \in \mathbb{R}^n"], ["t = 1", "x_t = 0"], "proved"),
        ("x_1 = 0", [], ["t = 1", "x_t = 0"], "proved"),
        ("x_1 = A x_0", SEQUENCE, [r"k \ge 1", "x_{k+1} = A x_k"], "refuted"),
        ("x_2 = A x_1", SEQUENCE, [r"k \ge 1", "x_{k+1} = A x_k"], "proved"),
        ("x_2 = A^2 x_0", SEQUENCE, [r"k \ge 1", "x_k = A x_{k-1}"], "proved"),
        ("x_k = A x_{k-1}", SEQUENCE, [r"k \ge 1", "x_{k+1} = A x_k"], "refuted"),
        (eq(x, 0), [], [eq(i, 0), eq(x[i], 0)], "refuted"),
    ],
)
def test_a_constraint_guards_a_hypothesis(claim, declared, given, status, order):
    assert prove(claim, [*declared, *given[::order]]).status == status


@pytest.mark.parametrize("order", [1, -1])
def test_a_constraint_guards_sympy_in_a_derivation(order):
    M, k = sp.MatrixSymbol("M", 3, 3), sp.Symbol("k", integer=True)
    d = Derivation("")
    for hypothesis in [k >= 1, sp.Eq(M[k, k], 0)][::order]:
        d.assume(hypothesis)
    assert [d.show(sp.Eq(M[at, at], 0)).status for at in (0, k)] == ["refuted", "proved"]
