"""Computed results are proved, and as tidy as a person would write them."""

import numpy as np
import pytest
import sympy

import symeig
from symeig import (
    HALF,
    SymeigError,
    block,
    conj,
    det,
    diag,
    dot,
    entry_form,
    eq,
    evaluate,
    exp,
    expand,
    gradient,
    hadamard,
    hessian,
    identity,
    index,
    jacobian,
    log,
    matrix,
    matrix_form,
    norm,
    orthogonal,
    scalar,
    simplify,
    sizes,
    solve,
    stationary,
    substitute,
    sum_over,
    symmetric,
    trace,
    vector,
)

m, n = sizes("m n")
i, j, k = index("i", n), index("j", n), index("k", m)
A, B, C, P, S, U = (matrix(name, n, n) for name in "ABCPSU")
X, K, R, one = matrix("X", m, n), matrix("K", n, m), matrix("R", m, m), identity(n)
b, mu, v, w, x, y = *(vector(name, n) for name in ("b", "mu", "v", "w", "x")), vector("y", m)
a, c, t, lam, z = *map(scalar, ("a", "c", "t", "lambda")), scalar("z", complex=True)
ridge = norm(X @ w - y) ** 2 + lam * norm(w) ** 2
kalman = trace((one - K @ X) @ P @ (one - K @ X).T + K @ R @ K.T)
gaussian = HALF * log(det(S)) + HALF * (x - mu).T @ S.I @ (x - mu)

N = sympy.Symbol("n", integer=True, positive=True)
SA, Sx, Sb = sympy.MatrixSymbol("A", N, N), sympy.MatrixSymbol("x", N, 1), sympy.MatrixSymbol("b", N, 1)

RESULTS = [
    (expand, [(A + B) @ (A + B)], "A² + AB + BA + B²"),
    (expand, [(a + c) ** 3], "a³ + 3a²c + 3ac² + c³"),
    (expand, [norm(X @ w - y) ** 2], "wᵀXᵀXw − 2yᵀXw + yᵀy"),
    (expand, [(one - t * A) @ (one + t * A)], "I − t²A²"),
    (expand, [block([[A, B], [0, C]]) @ block([[x], [v]])], "[Ax + Bv; Cv]"),
    (expand, [(z + 1) ** 2], "z² + 2z + 1"),
    (expand, [z * conj(z)], "zz̅"),
    (expand, [(SA + SA.T) ** 2], "A² + AAᵀ + AᵀA + (Aᵀ)²"),
    (simplify, [(A @ B).I @ A], "B⁻¹"),
    (simplify, [x.T @ A @ x + x.T @ A.T @ x], "2xᵀAx"),
    (simplify, [trace(U @ A @ U.T), orthogonal(U)], "tr(A)"),
    (simplify, [norm(U @ x), orthogonal(U)], "‖x‖"),
    (simplify, [(one - P) @ (one - P), eq(P @ P, P)], "I − P"),
    (simplify, [A @ A @ x, eq(A @ x, lam * x)], "λ²x"),
    (simplify, [a * a + 2 * a * c + c * c], "(a + c)²"),
    (simplify, [x.T @ S @ x - 2 * x.T @ S @ v + v.T @ S @ v, symmetric(S)], "(x − v)ᵀS(x − v)"),
    (simplify, [exp(a) * exp(c)], "eᵃ⁺ᶜ"),
    (simplify, [(A + B).I @ x], "(A + B)⁻¹x"),
    (simplify, [sympy.sqrt(sympy.Symbol("t", positive=True) ** 2)], "t"),
    (simplify, ["x^T x - 2 x^T v + v^T v"], "‖x − v‖²"),
    (matrix_form, [sum_over((i, j), A[i, j] * B[i, j])], "tr(AᵀB)"),
    (matrix_form, [sum_over(k, (y[k] - X[k, :] @ w) ** 2)], "‖y − Xw‖²"),
    (matrix_form, [sum_over(i, v[i] * U[:, i] @ U[:, i].T)], "U diag(v)Uᵀ"),
    (matrix_form, [r"\sum_i x_i y_i"], "xᵀy"),
    (entry_form, [x.T @ A @ x], "Σ_{i=1}^n Σ_{j=1}^n xᵢAᵢⱼxⱼ"),
    (entry_form, [(A @ B)[i, j]], "Σ_{k=1}^n AᵢₖBₖⱼ"),
    (entry_form, [norm(X @ w - y) ** 2], "Σ_{i=1}^m (Σ_{j=1}^n Xᵢⱼwⱼ − yᵢ)²"),
    (entry_form, [A @ x], "[Σ_{j=1}^n Aᵢⱼxⱼ]ᵢ₌₁ⁿ"),
    (gradient, [ridge, w], "2Xᵀ(Xw − y) + 2λw"),
    (gradient, [gaussian, mu, symmetric(S)], "S⁻¹(μ − x)"),
    (gradient, [gaussian, S, symmetric(S)], "½S⁻¹(I − (x − μ)(x − μ)ᵀS⁻¹)"),
    (gradient, [kalman, K, [symmetric(P), symmetric(R)]], "2K(XPXᵀ + R) − 2PXᵀ"),
    (gradient, [norm(x - v), x], "(x − v)/‖x − v‖"),
    (gradient, [abs(a), a], "a/|a|"),
    (gradient, [trace(A @ A @ A), A], "3(Aᵀ)²"),
    (gradient, [(A + t * B).I, t], "−(A + tB)⁻¹B(A + tB)⁻¹"),
    (gradient, [Sx.T * SA * Sx, Sx, sympy.Q.symmetric(SA)], "2Ax"),
    (gradient, [r"\log\det X", "X"], "(X⁻¹)ᵀ"),
    (gradient, ["x^T A x", x, "A: symmetric"], "2Ax"),
    (jacobian, [hadamard(x, x), x], "2 diag(x)"),
    (jacobian, [b.T @ x, x], "bᵀ"),
    (jacobian, ["Ax", "x"], "A"),
    (hessian, [ridge, w], "2(XᵀX + λI)"),
    (hessian, [norm(x), x], "I/‖x‖ − xxᵀ/‖x‖³"),
    (stationary, [norm(X @ w - y) ** 2, w], "XᵀXw = Xᵀy"),
    (stationary, [HALF * x.T @ x, x, {vector("nu", m): eq(X @ x, y)}], "x = Xᵀν"),
    (stationary, [x.T @ A @ x / (x.T @ x), x, {}, symmetric(A)], "Ax = (xᵀAx)x/(xᵀx)"),
    (stationary, ["x^T A x", "x", {"lambda": "x^T x = 1"}, "A: symmetric"], "Ax = λx"),
    (solve, [eq(A @ C @ B, S), C], "A⁻¹SB⁻¹"),
    (solve, [eq(x, A @ x + b), x], "(I − A)⁻¹b"),
    (solve, [eq(U @ x, b), x, orthogonal(U)], "Uᵀb"),
    (solve, [eq(C.T, A), C], "Aᵀ"),
    (solve, [eq(block([[2, 0], [0, 4]]) @ vector("u", 2), block([[1], [1]])), vector("u", 2)], "[½; ¼]"),
    (solve, [a * t + c, t], "−c/a"),
    (solve, [eq(v.T @ (x - t * v), 0), t], "vᵀx/(vᵀv)"),
    (solve, [sympy.Eq(SA * Sx, Sb), Sx], "A⁻¹b"),
]


@pytest.mark.parametrize(("function", "arguments", "tidy"), RESULTS, ids=lambda each: getattr(each, "__name__", ""))
def test_a_result_is_proved_and_tidy(function, arguments, tidy):
    result = function(*arguments)

    assert (str(result.term), result.verdict.status) == (tidy, "proved")


@pytest.mark.parametrize(
    "term",
    [
        trace(A @ B.T) / dot(x, v),
        2 * (A - one) @ diag(x) @ B**2,
        x.T @ hadamard(A, B),
        (A @ B)[:, j] + sum_over(i, x[i] * A[:, i]),
        exp(x.T @ A.I @ x) * norm(A @ x),
        (x.T @ x) * x @ v.T,
    ],
    ids=str,
)
def test_any_term_goes_to_entries_and_back(term):
    entries = entry_form(term)

    assert entries and "Σ" in str(entries.term)
    assert matrix_form(entries)


def test_results_feed_each_other_and_numpy():
    data, targets = np.array([[1.0, 2], [3, 4], [5, 7]]), np.array([1.0, 0, 2])

    solution = solve(stationary(ridge, w), w)

    assert solution and str(solution.term) == "(XᵀX + λI)⁻¹Xᵀy"
    expected = np.linalg.lstsq(np.vstack([data, 2 * np.eye(2)]), [*targets, 0, 0], rcond=None)[0]
    assert evaluate(solution, {X: data, y: targets, "lambda": 4}) == pytest.approx(expected)


def test_a_solution_states_the_inverse_that_it_needs():
    assert str(solve(eq(A @ x, b), x).verdict.claim).startswith("A is invertible ⟹")
    assert str(solve(eq(A @ x, b), x, orthogonal(A)).verdict.claim) == "Ax = b ⟺ x = Aᵀb"


def test_substitution_is_simultaneous_and_follows_shapes():
    assert substitute(A @ x + v, {x: v, v: x}) is A @ v + x
    assert substitute(x.T @ x, {x: y}) is y.T @ y
    assert str(substitute("x^T x", {"x": "Uv"})) == "(Uv)ᵀ(Uv)"


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (expand, [None], "is not a term"),
        (expand, [eq(a, c)], "is a statement"),
        (expand, [r"\frac{a}{"], "cannot be read"),
        (gradient, [A, x], "is not a matrix"),
        (gradient, [x.T @ x, A @ x], "cannot be the variable"),
        (gradient, ["x^T x", "q"], "there is no symbol `q`"),
        (hessian, [A @ x, x], "only a scalar has a Hessian"),
        (stationary, [x.T @ x, x, {lam: x.T @ x <= 1}], "must be a real equation"),
        (solve, [eq(X @ x, y), x], "not square"),
        (solve, [eq(t * t, 2), t], "not linear"),
        (solve, [eq(A @ x, b), v], "does not depend on `v`"),
        (solve, [a < c, a], "only an equation"),
        (substitute, [A @ x, {x: B}], "cannot stand for|shape"),
        (evaluate, [A @ x, {x: [1, 2]}], "no value was given for `A`"),
    ],
)
def test_bad_input_gets_a_clear_error(function, arguments, message):
    with pytest.raises(SymeigError, match=message):
        function(*arguments)


def test_a_name_does_not_outlive_its_meaning():
    energy = symeig.named("E", x.T @ A @ x)

    assert str(substitute(energy + c, {x: v})) == "vᵀAv + c"
    assert str(substitute(energy + c, {c: a})) == "E + a"
    assert str(substitute(symeig.named("E", x.T @ A @ x, x), {x: v})) == "E(v)"
    assert str(substitute(z * x, {z: symeig.IMAGINARY_UNIT * t})) == "(it)x"


def test_a_real_value_may_come_in_a_complex_array():
    assert symeig.evaluate(x.T @ x, {x: np.array([3 + 0j, 4 + 0j])}) == 25
