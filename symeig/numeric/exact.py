"""Arithmetic without rounding: exact where it can be, and by rigorous enclosures elsewhere."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from symeig.core.limits import MAX_NUMBER_BITS, check_time
from symeig.numeric import scalars
from symeig.numeric.arithmetic import (
    FALSE,
    FLOATS,
    LIKELY,
    OF_ENTRIES,
    OF_MATRICES,
    TRUE,
    UNKNOWN,
    Arithmetic,
    Array,
    Truth,
    certain,
)
from symeig.numeric.linear_algebra import Echelon, matmul
from symeig.numeric.scalars import (
    Complex,
    Interval,
    Scalar,
    Undefined,
    absolute,
    bits,
    certain_sign,
    each,
    enclose,
    imaginary_part,
    real_part,
    recognise,
    sign,
)


def to_floats(values: Array) -> Array:
    if values.dtype != object:
        return values
    if any(type(x) is Complex for x in values.flat):
        return each(real_part, values).astype(float) + 1j * each(imaginary_part, values).astype(float)
    return values.astype(float)


def as_rationals(floats: Array) -> Array:
    """The very numbers that the floats are."""
    return each(Fraction, FLOATS.bounded(floats))


def inverse(matrix: Array) -> Array:
    side = len(matrix)
    reduced = Echelon(np.hstack([matrix, EXACT.identity(side)]).tolist(), side)
    if len(reduced.pivots) < side:
        raise Undefined
    return np.array(reduced.solution(side), dtype=object)


def norm_bound(matrix: Array) -> Fraction:
    """A rational at or above every operator norm that is used here."""
    return Fraction(enclose(each(absolute, matrix).sum()).high, scalars.UNIT)


def characteristic(
    matrix: Array, arithmetic: Arithmetic, trace: Callable[[Array], Array], times: Callable[[Array, Array], Array]
) -> list[Array]:
    """The coefficients of det(tI − A), highest first, by Faddeev and LeVerrier. It divides by no entry."""
    side = matrix.shape[-1]
    coefficients, product = [arithmetic.number(1)], matrix
    for k in range(1, side + 1):
        check_time()
        coefficients.append(trace(product) * arithmetic.number(Fraction(-1, k)))
        product = times(matrix, product + coefficients[-1] * arithmetic.identity(side))
    return coefficients


def _is_zero(x: Scalar) -> Truth:
    if type(x) is int:
        return FALSE if x else TRUE
    if type(x) is Complex:
        return min(_is_zero(x.real), _is_zero(x.imag))
    if type(x) is Interval and sign(x) is None:
        return LIKELY if x.high - x.low < scalars.UNIT >> 16 else UNKNOWN
    return certain(x == 0)


def _is_positive(x: Scalar, strictly: bool) -> Truth:
    if (found := sign(x)) is None:
        return UNKNOWN if strictly else min(LIKELY, abs(_is_zero(x)))
    return certain(found >= strictly)


class Exact(Arithmetic):
    dtype, imaginary_unit = object, np.array([[Complex(0, 1)]], dtype=object)
    max_side, max_batch, max_entries, max_work = 16, 250, 30_000, 10_000
    matmul = staticmethod(matmul)

    def array(self, exact: Array) -> Array:
        return exact

    def entrywise(self, name: str, values: Array) -> Array:
        return each(OF_ENTRIES[name].exact, values)

    def of_matrix(self, name: str, matrix: Array) -> Array:
        results = np.stack([OF_MATRICES[name].exact(one) for one in matrix.reshape(-1, *matrix.shape[-2:])])
        return self.bounded(results.reshape(*matrix.shape[:-2], *results.shape[-2:]))

    def equal(self, left: Array, right: Array) -> Truth:
        return min(map(_is_zero, (left - right).ravel().tolist()))

    def positive(self, values: Array, strictly: bool) -> Truth:
        return min(_is_positive(x, strictly) for x in values.flat)

    def definite(self, symmetric: Array, strictly: bool) -> Truth:
        while symmetric.size:
            check_time()
            pivot, column, rest = certain_sign(symmetric[0, 0]), symmetric[1:, :1], symmetric[1:, 1:]
            if pivot < strictly or (not pivot and any(map(certain_sign, column.flat))):
                return FALSE
            symmetric = rest - column @ column.T * self.entrywise("reciprocal", symmetric[:1, :1]) if pivot else rest
        return TRUE

    def independent(self, matrix: Array) -> Truth:
        return certain(len(Echelon(matrix.tolist(), matrix.shape[1]).pivots) == min(matrix.shape))

    def solve(self, matrix: Array, target: Array) -> Array:
        """The solution that is 0 wherever it is free, so that plain entries stay plain."""
        rows = [row for row in np.column_stack([matrix, target]).tolist() if any(row)]
        reduced = Echelon(rows, matrix.shape[1])
        if any(row[-1] for row in reduced.rows[len(reduced.pivots) :]):
            raise Undefined
        step = np.zeros(matrix.shape[1], dtype=object)
        step[reduced.pivots] = [x for (x,) in reduced.solution(-1)]
        return step

    def from_floats(self, values: Array) -> Array:
        return each(recognise, values)

    def bounded(self, values: Array) -> Array:
        if max(map(bits, values.flat)) > MAX_NUMBER_BITS // 2:
            raise Undefined
        return values


EXACT = Exact()
