"""Determinants of definite and of triangular matrices, maxima, and geometric sums under a hypothesis."""

import pytest

import symeig as s
from symeig import det, eq, log, prove, trace
from symeig import positive_definite as definite

n, k = s.size("n"), s.natural("k")
A, B, x = s.matrix("A", n, n), s.matrix("B", n, n), s.vector("x", n)
i, j, r, one = s.index("i", n), s.index("j", n), s.index("r", k), s.identity(n)
DIAGONAL = s.product_over(i, A[i, i])

NEEDS_ITS_LAST_HYPOTHESIS = [
    (log(det(A)) - log(det(B)) <= trace(B.I @ A) - n, definite(B), definite(A)),
    (det(A + B) >= det(A), definite(A), s.positive_semidefinite(B)),
    (log(det(one + A)) >= log(det(one + B)), definite(B), s.positive_semidefinite(A - B)),
    (eq(det(A), DIAGONAL), s.for_all((i, j), s.implies(i < j, eq(A[i, j], 0)))),
    (eq(det(A), DIAGONAL), s.for_all((i, j), s.implies(i > j, eq(A[i, j], 0)))),
    (eq((one - A).I, s.sum_over(r, A**r)), eq(A**k, 0)),
]


@pytest.mark.parametrize("case", NEEDS_ITS_LAST_HYPOTHESIS, ids=lambda case: str(case[0]))
def test_it_is_proved_with_its_hypotheses_and_refuted_without(case):
    claim, *given = case

    assert prove(claim, given, timeout=60)
    assert prove(claim, given[:-1], timeout=60).status == "refuted"


def test_a_maximum_is_below_what_each_term_is_below():
    assert prove(s.max_over(i, x[i]) <= s.log_sum_exp(x))
    assert prove(s.max_over(i, x[i]) <= s.sum_over(i, x[i])).status == "refuted"


@pytest.mark.parametrize("side", ["lower", "upper"])
def test_a_directive_can_call_a_matrix_triangular(side):
    given = rf"let L \in \mathbb{{R}}^{{n \times n}}: {side} triangular"

    assert prove(r"\det L = \prod_{i=1}^n L_{ii}", given)
    assert prove("L = L^T", given).status == "refuted"
