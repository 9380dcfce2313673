"""What is taken on trust: the laws of the real numbers and operators, and a short list of standard theorems.

These are the ring's, and each family adds its own in the same symbols. Each holds for all sizes
and all values of its symbols, and each has a numeric test.
"""

from typing import NamedTuple

from symeig.core.building import delta, identity, node, sum_over
from symeig.core.formulas import eq, for_all, implies, invertible, tends_to
from symeig.core.symbols import function, index, matrix, natural, scalar, sizes, vector
from symeig.core.tables import Table
from symeig.core.term import Formula
from symeig.kernel.theorem import Inference, Rejected, _rule


class Citation(NamedTuple):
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
E, S, one = matrix("E", n, m), function("S", k, rows=n, columns=m), identity(n)

LAWS = Table[Formula]("laws")
CITED = Table[Citation]("laws")

LAWS.add(
    total_order=implies(~(a < b), b <= a),
    antisymmetry=implies((a <= b) & (b <= a), eq(a, b)),
    square=a * a >= 0,
    nonnegative_product=implies((a >= 0) & (b >= 0), a * b >= 0),
    positive_product=implies((a > 0) & (b > 0), a * b > 0),
    nonnegative_sum=implies(for_all(counter, f(counter) >= 0), sum_over(counter, f(counter)) >= 0),
    sum_bounds_term=implies(for_all(i, x[i] >= 0), x[j] <= sum_over(i, x[i])),
    natural=k >= 0,
    delta=implies(eq(i, j), eq(delta(i, j), 1)),
    trichotomy=eq(node("below", k, r) + delta(k, r) + node("below", r, k), 1)
    & eq(node("below", k, r) * delta(k, r), 0)
    & eq(node("below", k, r) * node("below", r, k), 0),
    below=implies(k < r, eq(node("below", k, r), 1)) & implies(r <= k, eq(node("below", k, r), 0)),
    counting=eq(sum_over(j, node("below", j, i)), i),
    inverse=implies(invertible(A), eq(A @ A.I, one) & eq(A.I @ A, one)),
    power_of_sum=eq(A ** (k + r), A**k @ A**r),
    power_of_difference=implies(invertible(A), eq(A ** (k - r), A**k @ A.I**r)),
)
CITED.add(
    entrywise_limit=Citation(
        "limits entry by entry",
        "A sequence of vectors converges if each entry does.",
        implies(for_all(i, tends_to(s(k)[i], y[i], k)), tends_to(s(k), y, k)),
    ),
    limits=Citation(
        "the uniqueness of limits",
        "A sequence has at most one limit, and keeps it when its first term is dropped.",
        implies(tends_to(S(k), C, k) & tends_to(S(k), E, k), eq(C, E))
        & implies(tends_to(S(k), C, k), tends_to(S(k + 1), C, k)),
    ),
    limit_of_continuous=Citation(
        "limits of sums and products",
        "Sums, products and other operations pass to the limit where they are differentiable.",
    ),
    derivatives=Citation(
        "the rules of differentiation",
        "The sum, product, quotient and chain rules, and the derivative of each operator.",
    ),
)


@_rule
def cite(name: str) -> Inference:
    """A law or a cited theorem."""
    if name in LAWS:
        return Inference(LAWS[name])
    if name not in CITED or (statement := CITED[name].statement) is None:
        raise Rejected(f"{name!r} is not on the list of laws and cited theorems")
    return Inference(statement, cites=name)
