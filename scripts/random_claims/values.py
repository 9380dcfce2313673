"""Matrices of exact numbers, and the few operations on them that numpy does not have."""

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

import mpmath
import numpy as np

precise = mpmath.mp.clone()
precise.prec = 400


@dataclass(frozen=True)
class Complex:
    real: Fraction
    imag: Fraction

    def __add__(self, other):
        return Complex(self.real + other.real, self.imag + other.imag)

    def __mul__(self, other):
        return Complex(self.real * other.real - self.imag * other.imag, self.real * other.imag + self.imag * other.real)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __bool__(self):
        return bool(self.real or self.imag)


def array(rows):
    return np.array(rows, dtype=object)


def table(rows, columns, entry):
    return array([[entry(i, j) for j in range(columns)] for i in range(rows)]).reshape(rows, columns)


def each(change, matrix):
    return table(*matrix.shape, lambda i, j: change(matrix[i, j]))


def eye(size):
    return table(size, size, lambda i, j: int(i == j))


def squared_norm(matrix):
    return sum(x.real**2 + x.imag**2 for x in matrix.flat)


def reciprocal(x):
    return Complex(x.real, -x.imag) * reciprocal(x.real**2 + x.imag**2) if type(x) is Complex else 1 / Fraction(x)


def eliminated(matrix):
    """The determinant, and the inverse or None."""
    size = len(matrix)
    rows, determinant = list(np.hstack([matrix, eye(size)])), 1
    for k in range(size):
        if (pivot := next((i for i in range(k, size) if rows[i][k]), None)) is None:
            return 0, None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        determinant *= rows[k][k] if pivot == k else -rows[k][k]
        rows[k] = rows[k] * reciprocal(rows[k][k])
        rows = [row if i == k or not row[k] else row - rows[k] * row[k] for i, row in enumerate(rows)]
    return determinant, array(rows)[:, size:]


def pivots(matrix):
    """What a symmetric matrix is congruent to: a diagonal, or a list with -1 in it if it is not semidefinite."""
    if not len(matrix):
        return []
    if not (corner := matrix[0, 0]):
        return [-1] if any(matrix[0]) else [0, *pivots(matrix[1:, 1:])]
    return [corner, *pivots(matrix[1:, 1:] - matrix[1:, :1] @ matrix[:1, 1:] * reciprocal(corner))]


def rational_root(x):
    root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
    return root if root * root == x else None


def to_float(x):
    if isinstance(x, np.ndarray):
        return precise.matrix(each(to_float, x).tolist())
    if type(x) is Complex:
        return precise.mpc(to_float(x.real), to_float(x.imag))
    return precise.mpf(x.numerator) / x.denominator


def from_float(x):
    if isinstance(x, precise.matrix):
        return table(x.rows, x.cols, lambda i, j: from_float(x[i, j]))
    if isinstance(x, precise.mpc):
        return Complex(from_float(x.real), from_float(x.imag))
    return Fraction(int(precise.ldexp(x, precise.prec)), 2**precise.prec)
