"""Single claims that grow."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import sympy as sp

from benchmarks.peers import Problem, shown, timed, with_symeig, with_sympy

n = sp.Symbol("n", integer=True, positive=True)
Eq = partial(sp.Eq, evaluate=False)


def squares(stem: str, count: int) -> list[sp.MatrixSymbol]:
    return [sp.MatrixSymbol(f"{stem}{k}", n, n) for k in range(count)]


def regrouped_power(k: int) -> Problem:
    A, B, C = squares("A", 3)
    pairs = sp.MatAdd(*(a * b for a, b in product((A, B, C), repeat=2)))
    return Eq(sp.MatPow(A + B + C, k), sp.MatPow(pairs, k // 2)), []


def rotated_trace(count: int) -> Problem:
    factors = squares("A", count)
    return Eq(sp.Trace(sp.MatMul(*factors)), sp.Trace(sp.MatMul(*factors[count // 3 :], *factors[: count // 3]))), []


def few_hypotheses_matter(count: int) -> Problem:
    A, x = squares("A", count), sp.MatrixSymbol("x", n, 1)
    given = [Eq(matrix * x, (k + 2) * x) for k, matrix in enumerate(A)]
    return Eq(A[0] * A[count // 2] * A[-1] * x, 2 * (count // 2 + 2) * (count + 1) * x), given


def block_product(count: int) -> Problem:
    A, B = ([squares(f"{stem}{row}_", count) for row in range(count)] for stem in "AB")
    places = range(count)
    result = [[sp.MatAdd(*(A[i][k] * B[k][j] for k in places)) for j in places] for i in places]
    return Eq(sp.MatMul(sp.BlockMatrix(A), sp.BlockMatrix(B)), sp.BlockMatrix(result)), []


CASES = {
    "(A+B+C)^k regrouped, k =": (regrouped_power, (4, 6, 8)),
    "A rotated trace, factors:": (rotated_trace, (20, 200, 2000)),
    "Three hypotheses matter, of": (few_hypotheses_matter, (5, 50)),
    "A product of k×k blocks, k =": (block_product, (2, 4, 8)),
}


def report() -> Iterator[list[str]]:
    yield from (["Claim", "symeig", "SymPy"], ["---"] * 3)
    for name, (build, sizes) in CASES.items():
        for size in sizes:
            yield [
                f"{name} {size}",
                *(shown(timed(engine, partial(build, size))) for engine in (with_symeig, with_sympy)),
            ]
