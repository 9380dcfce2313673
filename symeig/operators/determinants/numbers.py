"""Determinants at numbers."""

from functools import partial, reduce

import numpy as np

from symeig.core.building import literal, multiply, node
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import NO_VALUE, OF_MATRICES, Arithmetic, Array, OfMatrices
from symeig.numeric.duals import Dual, Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, as_matrix
from symeig.numeric.exact import characteristic
from symeig.numeric.linear_algebra import Echelon


def bell_volume(spread: Term) -> Term:
    """What lies under a Gaussian bell of height 1 with this covariance."""
    return node("sqrt", node("det", multiply(2, node("pi"), spread)))


def _det(matrix: Array) -> Array:
    return np.array([[Echelon(matrix.tolist(), len(matrix)).determinant()]], dtype=object)


def _dual(arithmetic: Arithmetic, x: Dual) -> Value:
    try:
        rate = duals.total(duals.transpose(duals.of_matrix(arithmetic, "inverse", x.value)) * x.slope)
    except NO_VALUE:
        return characteristic(-x, arithmetic, duals.trace, partial(duals.matmul, arithmetic))[-1]
    value = duals.of_matrix(arithmetic, "det", x.value)
    return Dual(value, value * rate, x.level)


def _adjugate(scope: Scope, _: Term, matrix: Term) -> Value:
    """From the characteristic polynomial. In floats, where that is unstable, from the singular values."""
    arithmetic, x = scope.arithmetic, scope(matrix)
    one, times = arithmetic.identity(x.shape[-1]), partial(duals.matmul, arithmetic)
    if type(x) is not Dual and x.dtype != object:
        left, values, right = np.linalg.svd(arithmetic.bounded(x))
        others = np.where(one, 1, values[..., None, :]).prod(axis=-1)[..., None, :]
        return np.linalg.det(left @ right)[..., None, None] * ((left * others) @ right).conj().swapaxes(-1, -2)
    coefficients = characteristic(-x, arithmetic, duals.trace, times)[1:-1]
    return reduce(lambda so_far, coefficient: times(-x, so_far) + coefficient * one, coefficients, one)


def _value(scope: Scope, term: Term, matrix: Term) -> Value:
    """Elimination in exact numbers goes by signs, which complex numbers lack."""
    arithmetic, value = scope.arithmetic, scope(matrix)
    if not matrix.is_complex:
        return as_matrix(scope, term, matrix)
    if arithmetic.dtype is float and type(value) is not Dual:
        return arithmetic.of_matrix(term.op, value)
    return characteristic(-value, arithmetic, duals.trace, partial(duals.matmul, arithmetic))[-1]


OF_MATRICES.add(det=OfMatrices(lambda matrix: np.linalg.det(matrix)[..., None, None], _det, _dual, of_entry="re"))
NUMBERS.add(
    adjugate=Numbers(_adjugate, 10, is_entire=True),
    det=Numbers(
        _value,
        40,
        is_entire=True,
        shows_full_rank=True,
        solved=lambda system, A, c: [] if literal(c) else system.singular(A),
    ),
)
