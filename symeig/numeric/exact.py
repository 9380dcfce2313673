"""Arithmetic without rounding: exact where it can be, and by rigorous enclosures elsewhere."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from math import factorial, log2

import numpy as np

from symeig.core.limits import MAX_NUMBER_BITS, check_time
from symeig.numeric import scalars
from symeig.numeric.arithmetic import FALSE, FLOATS, LIKELY, TRUE, UNKNOWN, Arithmetic, Array, Truth, certain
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
    is_rational,
    real_part,
    reciprocal,
    recognise,
    sign,
    square_root,
    within,
)

_TAYLOR_ORDER = 22


def to_floats(values: Array) -> Array:
    if values.dtype != object:
        return values
    if any(type(x) is Complex for x in values.flat):
        return each(real_part, values).astype(float) + 1j * each(imaginary_part, values).astype(float)
    return values.astype(float)


def as_rationals(floats: Array) -> Array:
    """The very numbers that the floats are."""
    return each(Fraction, FLOATS.bounded(floats))


def _inverse(matrix: Array) -> Array:
    side = len(matrix)
    reduced = Echelon(np.hstack([matrix, EXACT.identity(side)]).tolist(), side)
    if len(reduced.pivots) < side:
        raise Undefined
    return np.array(reduced.solution(side), dtype=object)


def _det(matrix: Array) -> Array:
    return np.array([[Echelon(matrix.tolist(), len(matrix)).determinant()]], dtype=object)


def _norm_bound(matrix: Array) -> Fraction:
    """A rational at or above every operator norm that is used here."""
    return Fraction(enclose(each(absolute, matrix).sum()).high, scalars.UNIT)


def _is_nilpotent(matrix: Array) -> bool:
    if is_rational(trace := matrix.trace()) and trace:
        return False
    for _ in range((len(matrix) - 1).bit_length()):
        matrix = EXACT.bounded(matmul(matrix, matrix))
    return all(x == 0 for x in matrix.flat)


def _exponential(matrix: Array) -> Array:
    identity = EXACT.identity(side := len(matrix))
    order, halvings, tail = side, 0, 0
    if not _is_nilpotent(matrix):  # otherwise the series ends
        if (size := _norm_bound(matrix)) > 2000:
            raise Undefined
        order, halvings = _TAYLOR_ORDER, max(0, int(log2(size)) + 6)
        tail = 2 * (size / 2**halvings) ** (order + 1) / factorial(order + 1)
        matrix = each(enclose, matrix * Fraction(1, 2**halvings))
    total = identity
    for k in range(order, 0, -1):
        total = identity + matmul(matrix, total) * (enclose(Fraction(1, k)) if tail else Fraction(1, k))
    if tail:
        total = total + np.full((side, side), within(tail), dtype=object)
    for _ in range(halvings):
        total = matmul(total, total)
    return total


def _root(matrix: Array) -> Array:
    if min(EXACT.equal(matrix, matrix.T), EXACT.definite(matrix, strictly=False)) < TRUE:
        raise Undefined
    rough = FLOATS.of_matrix("sqrt", to_floats(matrix))
    try:
        guess = each(recognise, rough)
        square = matmul(guess, guess)
        if min(EXACT.equal(guess, guess.T), EXACT.definite(guess, False), EXACT.equal(square, matrix)) == TRUE:
            return guess
    except Undefined:
        pass
    half = as_rationals(FLOATS.of_matrix("sqrt", rough))
    near = matmul(half, half.T)  # semidefinite, so ‖√A − S‖ ≤ √‖A − S²‖
    return near + np.full(near.shape, within(square_root(_norm_bound(matrix - matmul(near, near)))), dtype=object)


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


def _divided(polynomial: list[Scalar], root: Scalar) -> tuple[list[Scalar], Scalar]:
    """The quotient by (t − root), and the value at the root."""
    partial = polynomial[:1]
    for coefficient in polynomial[1:]:
        partial.append(partial[-1] * root + coefficient)
    return partial[:-1], partial[-1]


def _modulus(z: Complex) -> Scalar:
    return square_root(z.real * z.real + z.imag * z.imag)


def _spectrum(matrix: Array) -> Array:
    """Roots that can be recognised are divided out. Each other one is enclosed in a disc of its own."""
    if not all(map(is_rational, matrix.flat)):
        raise Undefined
    coefficients = characteristic(matrix, EXACT, lambda m: np.array([[m.trace()]], dtype=object), matmul)
    polynomial = [coefficient.item() for coefficient in coefficients]
    roots: list[Complex] = []
    rest: list[Complex] = []
    for rough in FLOATS.of_matrix("spectrum", to_floats(matrix)).flat:
        check_time()
        guess = Complex(*(Fraction(part).limit_denominator(100) for part in (rough.real, rough.imag)))
        quotient, remainder = _divided(polynomial, guess)
        if remainder.real == 0 == remainder.imag:
            polynomial = quotient
            roots.append(guess)
        else:
            rest.append(Complex(Fraction(rough.real), Fraction(rough.imag)))
    for centre in rest:  # a polynomial of degree d has a root within d·|p(z)/p′(z)| of any z
        check_time()
        quotient, value = _divided(polynomial, centre)
        error = within(len(rest) * _modulus(value * reciprocal(_divided(quotient, centre)[1])))
        roots.append(Complex(centre.real + error, centre.imag + error if centre.imag else 0))
    return _in_order(roots, rest)


def _in_order(roots: list[Complex], centres: list[Complex]) -> Array:
    """Sort the roots, of which the last ones are enclosures about these centres, if their order is certain."""
    keys = [(z.real, z.imag) for z in (*roots[: len(roots) - len(centres)], *centres)]
    for (a, (x, y)), (b, other) in combinations(zip(roots, keys, strict=True), 2):
        if sign(a.real - b.real) is None and not (other == (x, -y) and sign(a.imag) and sign(b.imag)):
            raise Undefined
    return np.array([[roots[k]] for k in sorted(range(len(roots)), key=keys.__getitem__)], dtype=object)


_OF_MATRICES = {"det": _det, "exp": _exponential, "inverse": _inverse, "spectrum": _spectrum, "sqrt": _root}


def _is_zero(x: Scalar) -> Truth:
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
    dtype = object
    max_side, max_batch, max_entries, max_work = 16, 250, 30_000, 10_000
    matmul = staticmethod(matmul)

    def array(self, exact: Array) -> Array:
        return exact

    def entrywise(self, name: str, values: Array) -> Array:
        return each(scalars.FUNCTIONS[name], values)

    def of_matrix(self, name: str, matrix: Array) -> Array:
        results = np.stack([_OF_MATRICES[name](one) for one in matrix.reshape(-1, *matrix.shape[-2:])])
        return self.bounded(results.reshape(*matrix.shape[:-2], *results.shape[-2:]))

    def constant(self, name: str) -> Array:
        return np.array([[scalars.pi() if name == "pi" else Complex(0, 1)]], dtype=object)

    def equal(self, left: Array, right: Array) -> Truth:
        return min(map(_is_zero, (left - right).flat))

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
