"""Terms print as written, in LaTeX and in Unicode, and convert to SymPy without changing their meaning."""

import subprocess
import sys

import pytest
import sympy as sp

import symeig as se
from symeig import HALF, derivative, eq, for_all, norm, sum_over

n, m = se.sizes("n m")
A, H, U = (se.matrix(name, n, n) for name in "AHU")
X, y = se.matrix("X", m, n), se.vector("y", m)
v, w, x, lam, w_star = (se.vector(name, n) for name in ("v", "w", "x", "lambda", "w_star"))
r, t, tau, z = se.scalar("rho"), se.scalar("t"), se.natural("tau"), se.vector("z", n, complex=True)
i, j, k = se.index("i", n), se.index("j", n), se.index("k", tau)
iterate = se.function("w", tau, rows=n, look="w^{(#1)}")
c = se.function("c", i, t)

FORMS = [
    ((U @ v).T @ H @ (U @ v), "(Uv)ᵀH(Uv)", r"(U v)^{\top} H (U v)"),
    (2 * X.T @ (X @ w - y), "2Xᵀ(Xw − y)", r"2 X^{\top} (X w - y)"),
    (HALF * r - (r - t), "½ρ − (ρ − t)", r"\tfrac{1}{2} \rho - (\rho - t)"),
    (r * 2 * (-t), "ρ·2(−t)", r"\rho \cdot 2 (-t)"),
    (-(r**2) + (-r) ** 2, "−ρ² + (−ρ)²", r"-\rho^2 + (-\rho)^2"),
    ((r + 1) / (2 * t) * x, "((ρ + 1)/(2t))x", r"\frac{\rho + 1}{2 t} x"),
    (0.1 * r ** (t / 2), "0.1ρ^{t/2}", r"0.1 \rho^{t/2}"),
    (norm(x) ** 2 + norm(X), "‖x‖² + ‖X‖_F", r"\|x\|^2 + \|X\|_F"),
    (se.ones(n).T @ x, "𝟏ᵀx", r"\mathbf{1}^{\top} x"),
    (se.trace(se.identity(n)), "tr(Iₙ)", r"\operatorname{tr}(I_n)"),
    (A.I.T + A**-HALF, "(A⁻¹)ᵀ + A^{−1/2}", r"(A^{-1})^{\top} + A^{-1/2}"),
    (se.hadamard(A, H) @ x, "(A ⊙ H)x", r"(A \odot H) x"),
    (se.block([[A, 0], [0, H]]), "[A, 0; 0, H]", r"\begin{bmatrix} A & 0 \\ 0 & H \end{bmatrix}"),
    (derivative(x.T @ A @ x, x), "∇ₓ(xᵀAx)", r"\nabla_x (x^{\top} A x)"),
    (derivative(c(i, t), t, 0), "cᵢ′(0)", "c_i' (0)"),
    (derivative(t * x, t), "d/dt (tx)", r"\frac{\mathrm{d}}{\mathrm{d} t} (t x)"),
    (derivative(derivative(c(i, t), t), t), "cᵢ′′(t)", "c_i'' (t)"),
    (derivative(derivative(t * x, t), t), "d²/dt² (tx)", r"\frac{\mathrm{d}^2}{\mathrm{d} t^2} (t x)"),
    (sum_over(i, x[i]) * r, "(Σ_{i=1}^n xᵢ)ρ", r"\left( \sum_{i = 1}^n x_i \right) \rho"),
    (se.positive_definite(A), "A is positive definite", r"A \text{ is positive definite}"),
    (for_all(i, lam[i] > 0), "λᵢ > 0 for all i", r"\lambda_i > 0 \quad \text{for all } i"),
    (se.max_over(i, abs(x[i])), "max_{1≤i≤n} |xᵢ|", r"\max_{1 \le i \le n} |x_i|"),
    (se.from_entries(i, se.log(x[i])), "[log(xᵢ)]ᵢ₌₁ⁿ", r"[\log (x_i)]_{i = 1}^n"),
    (z.H @ se.conj(z), "zᴴz̅", r"z^{\mathsf{H}} \overline{z}"),
    (se.tends_to(r**tau, 0, tau), "ρ^τ → 0 as τ → ∞", r"\rho^{\tau} \to 0 \text{ as } \tau \to \infty"),
    (~(r < t) | (r > 0), "not (ρ < t) or ρ > 0", r"\text{not } (\rho < t) \text{ or } \rho > 0"),
    (w_star.T, "(w*)ᵀ", r"(w^*)^{\top}"),
    (w_star[j], "wⱼ*", "w_j^*"),
    (iterate(tau + 1)[j], "wⱼ^(τ+1)", r"w_j^{(\tau + 1)}"),
    (se.vector("x_0", n)[i], "(x₀)ᵢ", "(x_0)_i"),
]


@pytest.mark.parametrize(("term", "text", "latex"), FORMS, ids=[text for _, text, _ in FORMS])
def test_a_term_prints_as_written(term, text, latex):
    assert (str(term), term.latex()) == (text, latex)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (x[0] + x[n - 1], "x₁ + xₙ"),
        (sum_over(k, r**k), "Σ_{k=0}^{τ−1} ρᵏ"),
        (sum_over(i, r**i * x[i]), "Σ_{i=1}^n ρⁱ⁻¹xᵢ"),
        (sum_over(i, (i + 1) * x[n - 1 - i]), "Σ_{i=1}^n ixₙ₋ᵢ₊₁"),
        (sum_over(k, iterate(k)), "Σ_{k=0}^{τ−1} w⁽ᵏ⁾"),
        (sum_over(i, x[i] * sum_over(se.index("k", i), 1)), "Σ_{i=1}^n xᵢ Σ_{k=1}^{i−1} 1"),
        (c(0, 0) * se.delta(i, 0), "c₁(0)δ_{i,1}"),
        (for_all((i, j), se.implies(i < j, eq(A[i, j], 0))), "Aᵢⱼ = 0 for all i, j with i < j"),
        (for_all(k, r**k > 0), "ρᵏ > 0 for all k = 0, …, τ − 1"),
    ],
    ids=str,
)
def test_positions_print_from_one_and_numbers_keep_their_value(term, text):
    assert str(term) == text


def test_an_abbreviation_gives_way_to_a_symbol_that_looks_like_it():
    assert str(X[:, i]) == "xᵢ"
    assert str(X[:, i] * x[i]) == "X_{:,i} xᵢ"
    assert str(x[0] + se.scalar("x_1")) == "[x]₁ + x₁"
    assert str(se.exp(t) * se.scalar("e")) == "exp(t)e"


def test_a_bound_index_is_renamed_if_a_free_one_has_its_name():
    assert str(sum_over(i, X[se.index("i", m), i])) == "Σ_{i′=1}^n X_{ii′}"


def test_a_complex_symbol_is_quantified_as_one():
    assert str(se.exists(z, se.ne(z, 0))) == "there is z ∈ ℂⁿ such that z ≠ 0"


@pytest.mark.parametrize(
    ("name", "latex"),
    [
        ("lam", r"\lambda"),
        ("Sigma", r"\Sigma"),
        ("σ", r"\sigma"),
        ("E0", "E_0"),
        ("w_hat", r"\hat{w}"),
        ("x_bar_new", r"\bar{x}_{\mathrm{new}}"),
        ("loss", r"\mathrm{loss}"),
        ("_xi'", r"\xi'"),
        ("a%b", r"{\text{a}{\%}\text{b}}"),
    ],
)
def test_a_name_gets_its_usual_look(name, latex):
    assert se.scalar(name).latex() == latex


def test_an_argument_is_bracketed_where_its_look_would_split_it():
    square = se.function("s", t, look=r"\sigma(#1) + #1^2")
    assert str(2 * square(r + 1)) == "2(σ(ρ + 1) + (ρ + 1)²)"


@pytest.mark.parametrize("command", ["input", "write", "def", "href", "csname", "catcode", "thetav"])
def test_a_look_cannot_run_tex(command):
    for look in (rf"\{command}{{x}}", rf"\text{{\{command} x}}", rf"^^5c{command} x", rf"}}$\{command}"):
        latex = se.scalar("q", look=look).latex()
        assert "\\" + command not in latex
        assert "^^" not in latex
        assert latex.count("{") == latex.count("}")


def test_the_transpose_mark_and_bold_type_can_be_chosen():
    se.set_notation(transpose=r"\mathsf{T}", bold=True)
    try:
        assert (r * lam.T @ A).latex() == r"\rho \boldsymbol{\lambda}^{\mathsf{T}} \mathbf{A}"
    finally:
        se.set_notation()
    assert x.T.latex() == r"x^{\top}"


def test_printing_does_not_load_sympy():
    code = "import sys, symeig; x = symeig.scalar('x'); str(x + 1), x.latex(); sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_sympy_does_not_rewrite_what_it_is_given():
    assert (A.I @ A).sympy().args == (sp.Inverse(A.sympy()), A.sympy())
    assert isinstance(se.det(A @ H).sympy(), sp.Determinant)
    assert isinstance(eq(x.T @ x, se.trace(A)).sympy(), sp.Eq)
    assert (r / r).sympy() != 1


def test_sympy_gets_the_value_that_symeig_computes():
    B, u = se.matrix("B", 2, 2), se.vector("u", 2)
    p = se.index("p", 2)
    values = {B: [[1, 2], [3, 5]], u: [2, -1]}
    terms = [u.T @ B.I @ u + 1, sum_over(p, p * u[p]), norm(B) ** 2, se.dot(B @ u, u), se.trace(B**3 / 2 - B.T)]
    for term in terms:
        exact = term.sympy().xreplace({s.sympy(): sp.ImmutableMatrix(value) for s, value in values.items()}).doit()
        assert float(exact) == pytest.approx(se.evaluate(term, values))


@pytest.mark.parametrize("term", [for_all(x, x.T @ x >= 0), iterate(tau)], ids=str)
def test_what_sympy_cannot_say_is_refused(term):
    with pytest.raises(se.Unsupported, match="SymPy"):
        term.sympy()


def test_a_term_that_would_fill_the_memory_is_not_printed():
    term = se.scalar("t")
    for _ in range(30):
        term = term * term + term

    assert str(term) == "(too long to print)"
