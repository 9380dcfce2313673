import pytest

from symeig import Derivation, evaluate, prove, scalar, solve


@pytest.mark.parametrize(
    "claim",
    [
        "inv(A*B) = inv(B)*inv(A)",
        "(A @ B).T == B.T @ A.T",
        "A.T.I == A.inv().T",
        "transpose(kron(A, B)) = kron(A^T, B^T)",
        "(A*B)**-1 = B^-1 * A^(-1)",
        "A^-T = (A^T)^-1",
        "norm(x)**2 = dot(x, x)",
        "sqrt(x^2) = abs(x)",
        "det(expm(A)) = e^tr(A)",
        "det(e^A) = e^{tr(A)}",
        "e^(a+b) e^-a = e^b",
        "2^10 = 1024",
        "log10(100) = 2",
        "(x1 + x2)^2 = x1^2 + 2*x1*x2 + x2^2",
        "sin(pi) = 0",
        "lambda*(mu + 1) = lambda + mu*lambda",
        "x != x + 1",
        "e**alpha * e**-alpha = 1",
        "x ~= x + 1",
        "A .* B = B .* A",
        "det([a, b; c, d]) = ad - bc",
        "[A, B; C, D]^T = [A^T, C^T; B^T, D^T]",
        "||x||^2 = x'x",
        "sum_{i=1}^n i = n(n+1)/2",
        "int_0^1 x dx = 1/2",
        "ln(e^a) = a",
        "Ax = lambda x => A^2 x = lambda^2 x",
        r"Ax = \lambda x \rightarrow A^2 x = \lambda^2 x",
        "Var(X + Y) = Var(X) + Var(Y) + 2Cov(X, Y)",
        r"\frac{d}{dx} x^n = n x^{n-1}",
        "e_i^T A e_j = A_{ij}",
        r"\sum_i e_i e_i^T = I",
        "Cov(X, Y) = E[XY] - E[X]E[Y]",
        r"\det(cA) = c^n \det(A)",
        r"\det(A \otimes B) = \det(A)^m \det(B)^n",
        r"\operatorname{rank}(A) \le n",
        "x*step = step x",
        "a > 0 and b > 0 => ab > 0",
        "abc(x + y) = abcx + abcy",
        r"\sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 - n\bar{x}^2",
    ],
)
def test_what_is_typed_at_a_prompt_is_proved(claim):
    assert prove(claim).status == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "norm(x + y) = norm(x) + norm(y)",
        "inv(A + B) = inv(A) + inv(B)",
        "(A @ B).T == A.T @ B.T",
        "step*x = pets*x",
        r"\det(cA) = c^{n+1} \det(A)",
        "[x; y]^T [y; x] = x^T y",
        "Var(X + Y) = Var(X) + Var(Y)",
        "e_i^T A e_j = A_{ji}",
        "2**ab = 2**a * b",
        "2**n1 = 2**n",
        "a/b*c = a/(b*c)",
        r"\sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 + n\bar{x}^2",
    ],
)
def test_a_slip_typed_at_a_prompt_is_refuted(claim):
    assert prove(claim).status == "refuted"


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("2**3**2 == 64", "power of a power"),
        ("e^-x^2 = e^(-2*x)", "power of a power"),
        ("eig(A + B) = eig(A) + eig(B)", "eig"),
        ("inv(A, B) = A", "inv"),
        ("[A x; B x] = [A; B] x", "commas"),
        (r"|z|^2 = z \bar z", "conjugate"),
        (r"(AB)^\dagger = B^\dagger A^\dagger", "adjoint"),
        (r"a \times b = -b \times a", "cross product"),
        (r"\det(A) = \prod_i \lambda_i", "λᵢ"),
        ("A*B == A @ B", "between matrices"),
        ("np.trace(A*B) = np.trace(B*A)", "code"),
        ("A[i, j] == A.T[j, i]", "subscript"),
        (r"\alpha^10 = 0", "add braces"),
    ],
)
def test_what_would_be_a_guess_is_unread(claim, cause):
    verdict = prove(claim)
    assert verdict.status == "unread"
    assert cause in verdict.reason


def test_a_hypothesis_is_read_in_the_same_way():
    assert prove("inv(A).T = inv(A)", given=["A.T == A"]).status == "proved"
    assert prove("(AB)^T = BA", given=["A, B are symmetric"]).status == "proved"


@pytest.mark.parametrize("name", ["lam", "step", "lr", "x1"])
def test_a_name_from_python_is_the_same_in_a_string(name):
    (d := Derivation("Names")).assume(scalar(name) > 0)
    assert d.show(f"2*{name} > 0").status == "proved"
    assert evaluate("2*lam*x1", {"lam": 2, "x1": 3}) == 12


def test_a_convention_that_a_proof_needs_is_shown_in_its_claim():
    verdict = prove(r"\sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - n \bar x^2")
    assert str(verdict).startswith("proved: x̄ = (Σ_{i=1}^n xᵢ)/n ⟹")


def test_an_equation_to_solve_need_not_hold():
    assert str(solve("A^* x = b", "x").term) == "(A*)⁻¹b"
