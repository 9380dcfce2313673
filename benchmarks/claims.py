"""Everyday claims, all true."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean, median

import sympy as sp
from sympy import BlockMatrix, Derivative, Determinant, Identity, Inverse, Q, Trace, Transpose

from benchmarks.peers import Problem, timed, with_symeig, with_sympy

n, m = sp.symbols("n m", integer=True, positive=True)
k, t = sp.Symbol("k", integer=True, nonnegative=True), sp.Symbol("t", real=True)
A, B, C, U = (sp.MatrixSymbol(name, n, n) for name in "ABCU")
X, Y, x, y, w = (sp.MatrixSymbol(*spec) for spec in (("X", n, m), ("Y", n, m), ("x", n, 1), ("y", n, 1), ("w", m, 1)))
Eq, one = partial(sp.Eq, evaluate=False), Identity(n)

PROBLEMS: list[Problem] = [
    (Eq(Transpose(A * (B + C)), B.T * A.T + C.T * A.T), []),
    (Eq((A - B) * (A - B), A * A - A * B - B * A + B * B), []),
    (Eq((one + t * A) * (one - t * A), one - t**2 * A**2), []),
    (Eq(Trace((X - Y).T * (X - Y)), Trace(X.T * X) - 2 * Trace(X.T * Y) + Trace(Y.T * Y)), []),
    (Eq(Trace(A * B * C - B * C * A), 0), []),
    (Eq((x + y).T * A * (x - y), x.T * A * x - x.T * A * y + y.T * A * x - y.T * A * y), []),
    (Eq((U * A * U.T) * (U * B * U.T), U * A * B * U.T), [Q.orthogonal(U)]),
    (Eq(Transpose(X.T * A * X), X.T * A * X), [Q.symmetric(A)]),
    (Eq(A * (A * x), t**2 * x), [Eq(A * x, t * x)]),
    (Eq(Inverse(A * B * C), C.I * B.I * A.I), []),
    (Eq(A.I - B.I, A.I * (B - A) * B.I), []),
    (Eq((one + A).I, one - A * (one + A).I), []),
    (Eq(X.T * (y - X * (X.T * X).I * X.T * y), sp.ZeroMatrix(m, 1)), []),
    (Eq(Determinant(A * B * A.I), Determinant(B)), []),
    (Eq(Determinant(one + x * y.T), 1 + Trace(y.T * x)), []),
    (Eq(BlockMatrix([[A, B]]) * BlockMatrix([[x], [y]]), A * x + B * y), []),
    (Eq(Transpose(BlockMatrix([[A, B], [C, U]])), BlockMatrix([[A.T, C.T], [B.T, U.T]])), []),
    (Eq(Derivative(Trace(A * X * Y.T), X), A.T * Y), []),
    (Eq(Derivative(Trace((X * w - y).T * (X * w - y)), w), 2 * X.T * (X * w - y)), []),
    (Eq(Derivative(Trace(A.I * B), A), -(A.I * B * A.I).T), []),
    (Eq(A ** (k + 1) * x, t ** (k + 1) * x), [Eq(A * x, t * x)]),
]


def report() -> Iterator[list[str]]:
    ours, theirs = (
        [timed(engine, lambda p=problem: p) for problem in PROBLEMS] for engine in (with_symeig, with_sympy)
    )
    yield from (["", "Proved", "Total", "Median"], ["---"] * 4)
    for name, results in (("symeig", ours), ("SymPy", theirs)):
        times = [seconds for _, seconds in results]
        proved = sum(is_proved for is_proved, _ in results)
        yield [name, f"{proved} of {len(results)}", f"{sum(times):.2f} s", f"{1000 * median(times):.1f} ms"]
    ratios = [b[1] / a[1] for a, b in zip(ours, theirs, strict=True) if a[0] and b[0]]
    yield [
        "SymPy's time over symeig's, where both prove",
        str(len(ratios)),
        "",
        f"{geometric_mean(ratios):.1f} (geometric mean)",
    ]
