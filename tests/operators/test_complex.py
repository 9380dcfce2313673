"""Complex matrices, through each engine, and the two rules that carry real theorems over to them."""

import pickle
import random
from contextlib import suppress
from functools import reduce
from operator import matmul

import numpy as np
import pytest
import sympy as sp

import symeig as s
from scripts.random_claims import values as v
from scripts.random_claims.oracle import Oracle, Undefined
from scripts.random_claims.points import draw, random_point
from symeig import IMAGINARY_UNIT as J
from symeig import conj, det, eq, exp, hermitian, im, ne, norm, prove, re, trace, unitary
from symeig import derivative as d
from symeig.core.existence import as_claim
from symeig.kernel import Rejected
from symeig.kernel.cited import cite
from symeig.kernel.logic import assume
from symeig.kernel.transfer import TRANSFERS, transfer
from symeig.operators.complex_parts.laws import FIELD_LAWS
from symeig.search import Search

n, m = s.sizes("n m")
A, B, U = (s.matrix(name, n, n, complex=True) for name in "ABU")
x, y = (s.vector(name, n, complex=True) for name in "xy")
X, z, t, k, one = (
    s.matrix("X", n, m, complex=True),
    s.scalar("z", complex=True),
    s.scalar("t"),
    s.natural("k"),
    s.identity(n),
)
R, i = s.matrix("R", n, n), s.index("i", n)
many = [s.matrix(f"M{place}", n, n, complex=True) for place in range(30)]

TRUE = [
    [eq(reduce(matmul, many).H, reduce(matmul, [M.H for M in many[::-1]]))],
    [eq(A.H.I, A.I.H)],
    [eq(det(A.H @ B), conj(det(A)) * det(B))],
    [eq((A + x @ y.H).I, A.I - A.I @ x @ y.H @ A.I / (1 + y.H @ A.I @ x))],
    [eq(abs(det(U)), 1), unitary(U)],
    [eq(norm(U @ x), norm(x)), unitary(U)],
    [unitary(exp(J * A)), hermitian(A)],
    [eq(im(z), 0), hermitian(A), ne(x, 0), eq(A @ x, z * x)],
    [eq(A, 0), eq(A.H @ A, 0)],
    [eq(d(trace(X @ X.H), X), conj(X))],
    [eq(J * d(trace(A), im(A)), -one)],
    [eq(d(det(X.H @ A @ X), X), det(X.H @ A @ X) * ((X.H @ A @ X).I @ X.H @ A).T)],
    [eq(d(norm(A @ x - y) ** 2, conj(x)), A.H @ (A @ x - y))],
    [x.H @ A.H @ A @ x >= 0],
    [s.positive_definite(A.I), s.positive_definite(A)],
    [abs(x.H @ y) <= norm(x) * norm(y)],
    [eq(exp(J * s.PI), -1)],
    [eq(s.pinv(X), s.pinv(X.H @ X) @ X.H)],
    [eq(s.pinv(conj(X)), conj(s.pinv(X)))],
    [eq(exp(X @ X.H) - one, X @ (exp(X.H @ X) - s.identity(m)) @ s.pinv(X))],
    [eq(trace(X @ s.pinv(X)), s.rank(X))],
    [eq(norm(U @ A, 2), norm(A, 2)), unitary(U)],
    [eq(trace(R), s.sum_over(i, s.spectrum(R)[i]))],
    [eq(det(R), s.product_over(i, s.spectrum(R)[i]))],
    [eq((s.cos(t) + J * s.sin(t)) ** k, s.cos(k * t) + J * s.sin(k * t))],
]
FALSE = [
    [eq(reduce(matmul, many).H, reduce(matmul, [M.H for M in many]))],
    [eq(det(A.H), det(A))],
    [eq(det(U), 1), unitary(U)],
    [eq(A, 0), eq(A.T @ A, 0)],
    [eq(d(trace(X @ X.H), X), 2 * X)],
    [s.positive_semidefinite(X.T @ X)],
    [x.H @ A @ x >= 0, hermitian(A)],
    [eq(A.T, A), s.positive_definite(A)],
    [z * z >= 0],
    [eq(s.rank(X), s.rank(X.T @ X))],
    [ne(z * z + 1, 0)],
]


@pytest.mark.parametrize("case", TRUE + FALSE, ids=lambda case: str(case)[:60])
def test_a_claim_gets_its_verdict(case):
    assert prove(case[0], case[1:], timeout=60).status == ("proved" if case in TRUE else "refuted")


def proof_of_translation(name, formula):
    return Search(TRANSFERS[name].translate(formula), [[]]).run(0, 1, 2)


@pytest.mark.parametrize(
    "formula", [s.implies(eq(A.T @ A, 0), eq(A, 0)), ne(z * z + 1, 0), eq(J * z, z), z * z >= 0], ids=str
)
def test_a_proof_that_uses_the_order_of_the_reals_is_not_carried_over(formula):
    theorem = proof_of_translation("any_field", formula)

    assert theorem
    with pytest.raises(Rejected, match="real numbers alone"):
        transfer("any_field", formula, theorem)


@pytest.mark.parametrize("name", TRANSFERS)
def test_only_a_proof_of_the_translation_without_hypotheses_is_carried_over(name):
    true, false = eq((A @ B).H, B.H @ A.H), eq((A @ B).H, A.H @ B.H)
    theorem = proof_of_translation(name, true)

    assert pickle.loads(pickle.dumps(transfer(name, true, theorem))).conclusion is true
    for arguments in (
        (name, false, theorem),
        (name, false, assume(TRANSFERS[name].translate(false))),
        ("", true, theorem),
    ):
        with pytest.raises(Rejected):
            transfer(*arguments)


@pytest.mark.parametrize(
    "formula",
    [
        eq(x.H @ y, y.H @ x),
        eq((x.H @ y) * x, (y.H @ x) * x),
        eq(x @ y.H @ x, x @ x.H @ y),
        eq(A.T, A.H),
        eq(re(z * z), re(z) * re(z)),
        eq(re(trace(one + 0 * A)), n / 2),
        eq(norm(A @ x @ y.H), norm(A @ x) * norm(y) / s.sqrt(2)),
        s.implies(s.symmetric(A), hermitian(A)),
    ],
    ids=str,
)
def test_the_real_form_keeps_nothing_that_is_false(formula):
    assert not Search(TRANSFERS["real_form"].translate(as_claim(formula)), [[]]).run(0, 1)


@pytest.mark.parametrize("name", sorted(set(FIELD_LAWS) - {"singular"}))
def test_a_law_that_may_be_used_holds_at_complex_numbers(name):
    rng, law, found = random.Random(name), cite(name).conclusion, []
    for _ in range(10):
        with suppress(Undefined):
            point = random_point(rng, [law], largest=2)
            point |= {a: x + draw(rng, *x.shape) * v.Complex(0, 1) for a, x in point.items() if a.op == "real"}
            found.append(Oracle(total=True).holds(law, point))

    assert len(found) > 3 and all(found)


@pytest.mark.parametrize(
    ("compute", "arguments", "text"),
    [
        (s.gradient, [norm(A @ x - y) ** 2, x], "2Aᴴ(Ax − y)"),
        (s.gradient, [re(x.H @ A @ x), x], "(A + Aᴴ)x"),
        (s.simplify, [(U @ x).H @ (U @ y), unitary(U)], "xᴴy"),
        (s.solve, [eq(A.H @ x + x, y), x], "((A + I)⁻¹)ᴴy"),
        (s.stationary, [norm(A @ x - y) ** 2, x], "AᴴAx = Aᴴy"),
    ],
)
def test_a_computed_result_is_written_with_adjoints(compute, arguments, text):
    result = compute(*arguments)

    assert result and str(result.term) == text


def test_what_has_no_such_result_is_refused():
    for compute in (lambda: s.solve(eq(A @ x + conj(x), y), x), lambda: s.hessian(norm(x) ** 2, x), lambda: s.sqrt(z)):
        with pytest.raises(s.Unsupported):
            compute()


def test_a_counterexample_is_exact_and_comes_with_a_hint():
    verdict = prove(eq(im(x.H @ A @ x), 0))
    a, u = verdict.counterexample["A"], verdict.counterexample["x"]

    assert sp.im((u.H * a * u)[0].expand()) != 0
    assert "Re(" not in repr(verdict)
    assert verdict.hint == "the step holds if `A` is Hermitian"
    assert prove(eq((A @ B).H, B.H @ A.T)).hint == "the step holds with `Aᴴ` in place of `Aᵀ`"


def test_the_values_are_numpys():
    a = np.array([[1j, 2], [1, 3 - 1j]])

    assert s.to_function(det(A) * A.I + A**-2, A)(a) == pytest.approx(
        np.linalg.det(a) * np.linalg.inv(a) + np.linalg.inv(a @ a)
    )


def test_a_sympy_matrix_that_is_said_to_be_unitary_is_complex():
    M = sp.MatrixSymbol("M", 2, 2)

    assert prove(sp.Eq(M.I, M.adjoint()), [sp.Q.unitary(M)])
    assert prove(sp.Eq(M.I, M.T), [sp.Q.unitary(M)]).status == "refuted"
    assert prove(hermitian(A + A.H).sympy())
