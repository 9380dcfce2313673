"""What is taken on trust: the laws of the real numbers and operators, and a short list of standard theorems.

Each holds for all sizes and all values of its symbols, and each has a numeric test.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from symeig.core.building import (
    PI,
    ZERO,
    block,
    cos,
    delta,
    derivative,
    det,
    diag,
    exp,
    identity,
    log,
    max_over,
    node,
    product_over,
    sin,
    spectrum,
    sqrt,
    sum_over,
    trace,
    zeros,
)
from symeig.core.formulas import (
    eigenvalue,
    eq,
    exists,
    for_all,
    iff,
    implies,
    invertible,
    ne,
    orthogonal,
    positive_semidefinite,
    symmetric,
    tends_to,
)
from symeig.core.symbols import function, index, matrix, natural, scalar, sizes, vector
from symeig.core.term import Formula
from symeig.kernel.calculus import DERIVATIVES, LIMITS
from symeig.kernel.theorem import Inference, Rejected, _rule


@dataclass(frozen=True)
class Citation:
    title: str
    words: str
    statement: Formula | None = None  # None for a rule that applies to any term


n, m = sizes("n m")
k, r = natural("k"), natural("r")
i, j, counter = index("i", n), index("j", n), index("i", k)
a, b, t, z = scalar("a"), scalar("b"), scalar("t"), scalar("z", complex=True)
x, y, lam = vector("x", n), vector("y", n), vector("lambda", n)
A, B, U, C, D = matrix("A", n, n), matrix("B", n, n), matrix("U", n, n), matrix("C", n, m), matrix("D", m, m)
f, g, c, s = function("f", counter), function("g", counter), function("c", t), function("s", k, rows=n)
one = identity(n)

LAWS: Mapping[str, Formula] = MappingProxyType(
    {
        "total_order": implies(~(a < b), b <= a),
        "antisymmetry": implies((a <= b) & (b <= a), eq(a, b)),
        "square": a * a >= 0,
        "nonnegative_product": implies((a >= 0) & (b >= 0), a * b >= 0),
        "positive_product": implies((a > 0) & (b > 0), a * b > 0),
        "nonnegative_sum": implies(for_all(counter, f(counter) >= 0), sum_over(counter, f(counter)) >= 0),
        "sum_bounds_term": implies(for_all(i, x[i] >= 0), x[j] <= sum_over(i, x[i])),
        "natural": k >= 0,
        "delta": implies(eq(i, j), eq(delta(i, j), 1)),
        "inverse": implies(invertible(A), eq(A @ A.I, one) & eq(A.I @ A, one)),
        "root": implies(a >= 0, (sqrt(a) >= 0) & eq(sqrt(a) * sqrt(a), a)),
        "maximum": x[j] <= max_over(i, x[i]),
        "power_of_sum": eq(A ** (k + r), A**k @ A**r),
        "power_of_difference": implies(invertible(A), eq(A ** (k - r), A**k @ A.I**r)),
        "real_power": implies(a > 0, eq(a**b, exp(b * log(a)))),
        "logarithm": eq(log(exp(a)), a) & implies(a > 0, eq(exp(log(a)), a)),
        "pi": (PI > 3) & (PI < 4),
    }
)

CITED: Mapping[str, Citation] = MappingProxyType(
    {
        "spectral": Citation(
            "the spectral theorem",
            "A symmetric matrix has an orthonormal basis of eigenvectors, with the eigenvalues in increasing order.",
            implies(
                symmetric(A),
                exists(
                    (U, lam),
                    orthogonal(U) & eq(A, U @ diag(lam) @ U.T) & for_all((i, j), implies(i <= j, lam[i] <= lam[j])),
                ),
            ),
        ),
        "matrix_root": Citation(
            "the square root of a matrix",
            "A positive semidefinite matrix has a positive semidefinite square root.",
            implies(positive_semidefinite(A), positive_semidefinite(sqrt(A)) & eq(sqrt(A) @ sqrt(A), A)),
        ),
        "unique_root": Citation(
            "the uniqueness of the square root",
            "A positive semidefinite matrix is the root of its square.",
            implies(positive_semidefinite(A), eq(sqrt(A @ A), A)),
        ),
        "spectrum": Citation(
            "the existence of eigenvalues",
            r"A real $n \times n$ matrix has $n$ complex eigenvalues, counted with multiplicity.",
            iff(eigenvalue(z, A), exists(i, eq(z, spectrum(A)[i]))),
        ),
        "finite_maximum": Citation(
            "the existence of finite maxima",
            "The maximum of finitely many numbers is one of them.",
            exists(j, eq(max_over(i, x[i]), x[j])),
        ),
        "det_product": Citation(
            "the product rule for determinants",
            "The determinant of a product is the product of the determinants.",
            eq(det(A @ B), det(A) * det(B)),
        ),
        "det_diagonal": Citation(
            "the determinant of a diagonal matrix",
            "The determinant of a diagonal matrix is the product of its diagonal entries.",
            eq(det(diag(x)), product_over(i, x[i])) & eq(det(a * one), a**n) & eq(det(one), 1),
        ),
        "det_triangular": Citation(
            "the determinant of a block triangular matrix",
            "The determinant of a block triangular matrix is the product of those of its diagonal blocks.",
            eq(det(block([[A, C], [0, D]])), det(A) * det(D)),
        ),
        "singular": Citation(
            "the kernel of a singular matrix",
            "A matrix with determinant zero maps some nonzero vector to zero.",
            implies(eq(det(A), 0), exists(x, ne(x, 0) & eq(A @ x, 0))),
        ),
        "finite_products": Citation(
            "the rules for finite products",
            "Factors may be regrouped, and the exponential turns a sum into a product.",
            eq(
                product_over(counter, f(counter) * g(counter)),
                product_over(counter, f(counter)) * product_over(counter, g(counter)),
            )
            & eq(product_over(counter, exp(f(counter))), exp(sum_over(counter, f(counter))))
            & eq(product_over(counter, a), a**k),
        ),
        "exp_sum": Citation(
            "the exponential of a commuting sum",
            "$e^0 = I$, and $e^{A+B} = e^A e^B$ if $AB = BA$.",
            eq(exp(zeros(n, n)), one) & implies(eq(A @ B, B @ A), eq(exp(A + B), exp(A) @ exp(B))),
        ),
        "exp_intertwines": Citation(
            "the exponential as a power series",
            "If $AC = CD$, then $e^A C = C e^D$. Also $e^{aI} = e^a I$.",
            implies(eq(A @ C, C @ D), eq(exp(A) @ C, C @ exp(D))) & eq(exp(a * one), exp(a) * one),
        ),
        "exp_determinant": Citation(
            "the determinant of an exponential",
            "The determinant of an exponential is the exponential of the trace.",
            eq(det(exp(A)), exp(trace(A))),
        ),
        "exp_tangent": Citation(
            "the convexity of the exponential",
            r"For real $a$, $e^a > 0$ and $e^a \ge 1 + a$.",
            (exp(a) > 0) & (exp(a) >= 1 + a),
        ),
        "angle_sum": Citation(
            "the addition theorems for sine and cosine",
            "The sine is odd, the cosine is even, and both have an addition theorem.",
            eq(sin(a + b), sin(a) * cos(b) + cos(a) * sin(b))
            & eq(cos(a + b), cos(a) * cos(b) - sin(a) * sin(b))
            & eq(sin(-a), -sin(a))
            & eq(cos(-a), cos(a))
            & eq(sin(0), 0)
            & eq(cos(0), 1),
        ),
        "scalar_ode": Citation(
            "the solution of the scalar linear equation",
            "If $c'(t) = a c(t)$ for all $t$, then $c(t) = c(0) e^{at}$.",
            implies(
                node("differentiable", t, c(t)) & for_all(t, eq(derivative(c(t), t), a * c(t))),
                for_all(t, eq(c(t), c(ZERO) * exp(a * t))),
            ),
        ),
        "geometric_limit": Citation(
            "the limit of a geometric sequence",
            r"If $|a| < 1$, then $a^k \to 0$ as $k \to \infty$.",
            implies((a > -1) & (a < 1), tends_to(a**k, 0, k)),
        ),
        "entrywise_limit": Citation(
            "limits entry by entry",
            "A sequence of vectors converges if each entry does.",
            implies(for_all(i, tends_to(s(k)[i], y[i], k)), tends_to(s(k), y, k)),
        ),
        LIMITS: Citation(
            "limits of sums and products",
            "Sums, products and other operations pass to the limit where they are differentiable.",
        ),
        DERIVATIVES: Citation(
            "the rules of differentiation",
            "The sum, product, quotient and chain rules, and the derivatives of the inverse, the determinant, "
            "powers, exp, log, the square root, sine and cosine.",
        ),
    }
)


@_rule
def cite(name: str) -> Inference:
    """A law or a cited theorem."""
    if name in LAWS:
        return Inference(LAWS[name])
    if name not in CITED or (statement := CITED[name].statement) is None:
        raise Rejected(f"{name!r} is not on the list of laws and cited theorems")
    return Inference(statement, cites=name)
