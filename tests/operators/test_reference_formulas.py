"""Formulas of the kinds that reference sheets list, each beside a slip where there is a likely one."""

import pytest

import symeig as s

SQUARE, WIDE = r"let A, B \in \mathbb{R}^{n \times n}", r"let A \in \mathbb{R}^{m \times n}"
SHIFT = [r"let L \in \mathbb{R}^{n \times n}", r"let x \in \mathbb{R}^n", r"let t \in \mathbb{N}"]
SHIFT += [r"assume t \ge 2", r"assume t \le n", r"assume L_{ij} = \delta_{i,j+1}"]
MIXTURE = [
    r"let \Sigma_k \in \mathbb{R}^{n \times n}",
    r"let K, j \in \mathbb{N}",
    r"assume j \ge 1",
    r"assume j \le K",
]
SYMMETRIC = [rf"let {name} \in \mathbb{{R}}^{{{side} \times {side}}}: symmetric" for name, side in ("An", "Bm")]
MINORS = r"A_{11} \det(\begin{bmatrix} A_{22} & A_{23} \\ A_{32} & A_{33} \end{bmatrix})"

CASES = {  # hypotheses, a claim with a gap, what fills it, and a slip
    "eigenvalues of a 2×2 matrix": (
        [r"let A \in \mathbb{R}^{2 \times 2}: symmetric"],
        r"2 \lambda_{\min}(A) = \tr A - \sqrt{(\tr A)^2 - @ \det A}", "4", "2",
    ),
    "linear factors": (
        [SQUARE, r"let t \in \mathbb{R}"],
        r"\det(t I - A) = \prod_{i=1}^n (t @ \lambda_i(A))", "-", "+",
    ),
    "two characteristic polynomials": (
        [WIDE, r"let B \in \mathbb{R}^{n \times m}", r"let t \in \mathbb{R}"],
        r"t^n \det(t I - A B) = t^@ \det(t I - B A)", "m", "n",
    ),
    "cofactors": (
        [SQUARE, r"let e_i: columns of I_n"],
        r"(\operatorname{adj}(A))_{@} = \det(A - e_i e_i^T A + e_i e_j^T)", "ji", "ij",
    ),
    "two means": ([SQUARE + ": positive definite"], r"\det(A)^{1/n} @ \frac{\tr A}{n}", r"\le", r"\ge"),
    "a norm by its definition": ([WIDE], r"\max_{i,j} |A_{ij}| @ \|A\|_2", r"\le", r"\ge"),
    "odd size": (
        [SQUARE + ": skew-symmetric", r"let k \in \mathbb{N}", "assume n = 2 k + 1"], r"\det(A) = @", "0", "1"
    ),
    "a form that vanishes": (
        [SQUARE + ": positive semidefinite", r"let X \in \mathbb{R}^{n \times p}", "assume X^T A X = 0"],
        "@ X = 0", "A", "B",
    ),
    "an entry of a declared vector": (SHIFT, "[L x]_t = x_{@}", "t-1", "t"),
    "entries inside an array": (
        [r"let A \in \mathbb{R}^{3 \times 3}", "assume A_{12} = 0", "assume A_{13} = 0"],
        r"\det(A) = @" + MINORS, "", "-",
    ),
    "by one matrix of a family": (
        [*MIXTURE, r"let \rho_k \in \mathbb{R}"],
        r"\frac{\partial \sum_{k=1}^K \rho_k \tr(\Sigma_k^2)}{\partial \Sigma_j} = 2 \rho_j \Sigma_j@", "^T", "",
    ),
    "by an entry of a complex matrix": (
        [r"let X \in \mathbb{C}^{m \times n}"],
        r"\frac{\partial \tr(X^H X)}{\partial X_{ij}} = @", r"\overline{X_{ij}}", "X_{ij}"
    ),
    "the Fourier matrix": (
        [r"let W \in \mathbb{C}^{n \times n}", r"assume W_{ij} = e^{2 \pi \mathrm{i} (i - 1)(j - 1)/n}"],
        r"W^@ W = n I", "H", "T",
    ),
    "a permutation by its sums": (
        [SQUARE, r"assume A \odot A = A", r"assume A \mathbf{1} = \mathbf{1}", r"assume A^T \mathbf{1} = \mathbf{1}"],
        "A@ A = I", "^T", "",
    ),
    "a product over pairs": (
        [r"let v \in \mathbb{R}^3", r"let V \in \mathbb{R}^{3 \times 3}", "assume V_{ij} = v_i^{j-1}"],
        r"\det(V) = \prod_{i@j} (v_i - v_j)", ">", "<",
    ),
    "the slope of a product of eigenvalues": (
        [SQUARE + ": invertible"],
        r"\frac{\partial (\prod_{i=1}^n \lambda_i(A))}{\partial A} = \det(A) A^{@}", "-T", "-1"
    ),
    "eigenvalues of a Kronecker product": (
        SYMMETRIC, r"\det(A \otimes B - (\lambda_i(A) @ \lambda_j(B)) I) = 0", "", "+"
    ),
    "their characteristic polynomial": (
        SYMMETRIC, r"\det(I + A \otimes B) = \prod_{i=1}^n \prod_{j=1}^m (1 @ \lambda_i(A) \lambda_j(B))", "+", "-"
    ),
    "a sum up to a minimum": (
        [WIDE], r"\sum_{i=1}^{\min(m, n)} \sigma_i(A)^2 @ \sum_{i=1}^{n} \sigma_i(A)^2", r"\le", "<"
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_a_formula_is_proved_and_its_slip_is_refuted(name):
    given, claim, right, wrong = CASES[name]
    assert s.prove(claim.replace("@", right), given=given).status == "proved"
    assert s.prove(claim.replace("@", wrong), given=given).status == "refuted"


def test_the_derivative_of_a_constant_is_read_only_to_be_called_zero():
    given = [SQUARE, r"let t \in \mathbb{R}"]
    assert s.prove(r"\frac{dA}{dt} = 0", given=given)
    assert s.prove(r"\frac{dA}{dt} = B \frac{dA}{dt}", given=given).status == "unread"


n = s.size("n")
A, B, x, t = s.matrix("A", n, n), s.matrix("B", n, n), s.vector("x", n), s.scalar("t")


def test_conditions_that_always_hold_are_not_listed():
    assert s.gradient(s.log(1 + s.exp(t)) + 1 / (1 + x.T @ x + t**2), t).verdict.conditions == ()
    assert len(s.gradient(s.log(1 - s.exp(t)) + 1 / (x.T @ x + t**2), t).verdict.conditions) == 4


@pytest.mark.parametrize(
    ("term", "cause"), [(s.largest_eigenvalue(A), "where two meet"), (s.trace(s.sqrt(A)), "no closed form")]
)
def test_a_gradient_that_is_refused_says_why(term, cause):
    with pytest.raises(s.SymeigError, match=cause):
        s.gradient(term, A)


def test_adjugates_are_simplified():
    assert str(s.simplify(A @ s.adjugate(A)).term) == "det(A)Iₙ"


@pytest.mark.parametrize(
    ("claim", "line"),
    [
        (s.trace(A) ** 2 <= n * s.norm(A) ** 2, "n‖A − (tr(A)/n)I‖_F²"),
        (s.eq(s.pinv(s.pinv(A)), A), "(AA⁺)ᵀ = AA⁺"),
        (s.eq(s.det(A), s.sum_over(j := s.index("j", n), A[0, j] * s.adjugate(A)[j, 0])), "A adj(A)"),
    ],
)
def test_a_working_has_the_line_that_a_textbook_would(claim, line):
    assert line in repr(s.derive(claim))


def test_numbers_know_the_slope_of_a_simple_eigenvalue():
    path = s.block([[t, 1], [1, -t]])
    slope = s.derivative(s.largest_eigenvalue(path), t)
    assert s.prove(s.eq(slope, t / s.sqrt(1 + t**2)), timeout=2).status != "refuted"
    assert s.prove(s.eq(slope, 2 * t / s.sqrt(1 + t**2))).status == "refuted"
