"""Norms and singular values at numbers."""

from functools import partial, reduce

import numpy as np

from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.duals import Dual, Value, linear, transpose
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope


def _largest_of_row(scope: Scope, row: Value) -> Value:
    entries = (linear(lambda a, k=k: a[..., k : k + 1], row) for k in range(row.shape[-1]))
    return reduce(partial(duals.larger, scope.arithmetic), entries)


def _largest_column_sum(scope: Scope, value: Value) -> Value:
    return _largest_of_row(scope, linear(lambda a: a.sum(axis=-2, keepdims=True), scope.entrywise("abs", value)))


def _largest_entry(scope: Scope, _: Term, matrix: Term) -> Value:
    row = linear(lambda a: a.reshape(*a.shape[:-2], 1, -1), scope.entrywise("abs", scope(matrix)))
    return _largest_of_row(scope, row)


def _singular_values(scope: Scope, value: Value) -> Value:
    """All min(m, n) of them. Floats would lose the small ones in AᵀA."""
    if type(value) is not Dual and value.dtype != object:
        return np.linalg.svd(scope.arithmetic.bounded(value), compute_uv=False)[..., None]
    tall = value if value.shape[-2] >= value.shape[-1] else transpose(value)
    squares = duals.of_matrix(scope.arithmetic, "eigenvalues", duals.matmul(scope.arithmetic, transpose(tall), tall))
    return scope.entrywise("sqrt", linear(lambda a: a[..., ::-1, :], squares))


def _for_each_column(scope: Scope, term: Term, matrix: Term) -> Value:
    values = _singular_values(scope, scope(matrix))
    return duals.block([values, scope.filled(term, 0)[values.shape[-2] :]], 1)


def _singular_value(place: int, scope: Scope, _: Term, matrix: Term) -> Value:
    return linear(lambda a: a[..., [place], :], _singular_values(scope, scope(matrix)))


NUMBERS.of("norm_2 largest_singular_value")(Numbers(partial(_singular_value, 0), 300))
NUMBERS.add(
    norm_1=Numbers(lambda scope, _, matrix: _largest_column_sum(scope, scope(matrix))),
    norm_inf=Numbers(lambda scope, _, matrix: _largest_column_sum(scope, transpose(scope(matrix)))),
    norm_max=Numbers(_largest_entry),
    norm_nuclear=Numbers(lambda scope, _, matrix: duals.total(_singular_values(scope, scope(matrix))), 300),
    singular_values=Numbers(_for_each_column, 100),
    smallest_singular_value=Numbers(partial(_singular_value, -1), 300),
)
