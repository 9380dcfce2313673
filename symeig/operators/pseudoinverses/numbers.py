"""Pseudoinverses and ranks at numbers."""

from functools import partial, reduce

import numpy as np

from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import OF_MATRICES, Arithmetic, Array, Floats, OfMatrices
from symeig.numeric.duals import Dual, Value, transpose
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope
from symeig.numeric.exact import inverse
from symeig.numeric.linear_algebra import Echelon, matmul


def _exactly(matrix: Array) -> Array:
    """From the independent columns, and the rows that combine them."""
    reduced = Echelon(matrix.tolist(), matrix.shape[1])
    if not reduced.pivots:
        return matrix.T
    columns, rows = matrix[:, reduced.pivots].T, np.array(reduced.solution(0), dtype=object).T
    return reduce(matmul, (rows, inverse(reduce(matmul, (columns, matrix, rows))), columns))


def _in_floats(matrix: Array, noise: float = 0.0) -> Array:
    """A singular value counts as zero where numpy's `matrix_rank` takes it so, or if it may be noise."""
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    largest = values[..., :1]
    cutoff = np.maximum(largest * max(matrix.shape[-2:]) * np.finfo(float).eps, noise * np.maximum(largest, 1))
    scales = np.divide(1, values, out=np.zeros_like(values), where=values > cutoff)
    return ((left * scales[..., None, :]) @ right).conj().swapaxes(-1, -2)


def _pseudoinverse(arithmetic: Arithmetic, x: Value) -> Value:
    if type(x) is not Dual:
        if isinstance(arithmetic, Floats):
            return _in_floats(arithmetic.bounded(x), 100 * arithmetic.noise)
        return arithmetic.of_matrix("pinv", x)
    if x.shape[0] < x.shape[1]:
        return transpose(_pseudoinverse(arithmetic, transpose(x)))
    times = partial(duals.matmul, arithmetic)
    return times(duals.of_matrix(arithmetic, "inverse", times(transpose(x), x)), transpose(x))


def _rank(scope: Scope, _: Term, matrix: Term) -> Value:
    value = scope(matrix)
    count = duals.total(transpose(_pseudoinverse(scope.arithmetic, value)) * value)
    return count.real.round() if type(count) is not Dual and count.dtype != object else count


OF_MATRICES.add(pinv=OfMatrices(_in_floats, _exactly))
NUMBERS.add(
    pinv=Numbers(lambda scope, _, A: scope.through_real_form(partial(_pseudoinverse, scope.arithmetic), A), 12),
    rank=Numbers(_rank, 50),
)
