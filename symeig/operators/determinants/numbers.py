"""Determinants at numbers."""

from functools import partial

import numpy as np

from symeig.core.building import literal
from symeig.numeric import duals
from symeig.numeric.arithmetic import NO_VALUE, OF_MATRICES, Arithmetic, Array, OfMatrices
from symeig.numeric.duals import Dual, Value
from symeig.numeric.evaluation import NUMBERS, Numbers, as_matrix
from symeig.numeric.exact import characteristic
from symeig.numeric.linear_algebra import Echelon


def _det(matrix: Array) -> Array:
    return np.array([[Echelon(matrix.tolist(), len(matrix)).determinant()]], dtype=object)


def _dual(arithmetic: Arithmetic, x: Dual) -> Value:
    try:
        rate = duals.total(duals.transpose(duals.of_matrix(arithmetic, "inverse", x.value)) * x.slope)
    except NO_VALUE:
        return characteristic(-x, arithmetic, duals.trace, partial(duals.matmul, arithmetic))[-1]
    value = duals.of_matrix(arithmetic, "det", x.value)
    return Dual(value, value * rate, x.level)


OF_MATRICES.add(det=OfMatrices(lambda matrix: np.linalg.det(matrix)[..., None, None], _det, _dual, of_entry="re"))
NUMBERS.add(
    det=Numbers(as_matrix, 40, is_entire=True, solved=lambda system, A, c: [] if literal(c) else system.singular(A))
)
