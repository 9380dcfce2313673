"""Eigenvalues at numbers."""

from fractions import Fraction
from functools import partial, reduce
from itertools import combinations

import numpy as np

from symeig.core.limits import check_time
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import (
    FLOATS,
    OF_MATRICES,
    TOLERANCE,
    TRUE,
    UNKNOWN,
    Arithmetic,
    Array,
    OfMatrices,
    Truth,
    magnitude,
    where,
)
from symeig.numeric.duals import Dual, Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, as_matrix
from symeig.numeric.exact import EXACT, as_rationals, characteristic, norm_bound, to_floats
from symeig.numeric.linear_algebra import matmul
from symeig.numeric.scalars import (
    Complex,
    Scalar,
    Undefined,
    each,
    is_rational,
    real_part,
    reciprocal,
    sign,
    square_root,
    within,
)
from symeig.numeric.truth import TRUTHS


def _in_floats(matrix: Array) -> Array:
    values = np.linalg.eigvals(matrix).astype(complex)
    order = np.argsort(values.real.round(10) + 1j * values.imag, axis=-1)
    return np.take_along_axis(values, order, axis=-1)[..., None]


def _divided(polynomial: list[Scalar], root: Scalar) -> tuple[list[Scalar], Scalar]:
    """The quotient by (t − root), and the value at the root."""
    partial = polynomial[:1]
    for coefficient in polynomial[1:]:
        partial.append(partial[-1] * root + coefficient)
    return partial[:-1], partial[-1]


def _modulus(z: Complex) -> Scalar:
    return square_root(z.real * z.real + z.imag * z.imag)


def _exactly(matrix: Array) -> Array:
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


def _real_in_floats(matrix: Array) -> Array:
    is_symmetric = magnitude(matrix - matrix.swapaxes(-1, -2)) <= TOLERANCE * magnitude(matrix)
    values = np.linalg.eigvalsh(matrix)[..., None] if is_symmetric else _in_floats(matrix)
    return where(magnitude(values.imag) <= 1e-7 * magnitude(values), values.real)


def _real_exactly(matrix: Array) -> Array:
    """Any symmetric matrix has enclosures, by the bounds of Weyl and Ostrowski on its distance from QDQᵀ."""
    try:
        values = _exactly(matrix)
        return where(all(z.imag == 0 for z in values.flat), each(real_part, values))
    except Undefined:
        if EXACT.equal(matrix, matrix.T) < TRUE:
            raise
    values, Q = map(as_rationals, np.linalg.eigh(to_floats(matrix)))
    skew = norm_bound(matmul(Q.T, Q) - EXACT.identity(len(Q)))
    return values[:, None] + within(norm_bound(matrix - matmul(Q * values, Q.T)) + skew * norm_bound(values))


def _moving(arithmetic: Arithmetic, x: Dual) -> Dual:
    """Eigenvalues that are real and apart move by minus the change in the characteristic polynomial over its slope."""
    if type(x.value) is Dual or type(x.slope) is Dual:
        raise Undefined
    values = arithmetic.of_matrix("eigenvalues", x.value)
    polynomial: Value = arithmetic.number(0) * values
    slope = polynomial
    for coefficient in characteristic(x, arithmetic, duals.trace, partial(duals.matmul, arithmetic)):
        slope = slope * values + duals.plain(polynomial)
        polynomial = coefficient + polynomial * values
    return Dual(values, -polynomial.slope * duals.reciprocal(arithmetic, slope), x.level)


def _extreme(place: int, scope: Scope, _: Term, matrix: Term) -> Value:
    return duals.linear(lambda a: a[..., [place], :], duals.of_matrix(scope.arithmetic, "eigenvalues", scope(matrix)))


@TRUTHS.of("real_spectrum")
def _is_real(scope: Scope, matrix: Term) -> Truth:
    arithmetic, value = scope.arithmetic, scope.real_form(matrix)
    if (is_symmetric := arithmetic.equal(value, value.swapaxes(-1, -2))) > UNKNOWN:
        return is_symmetric
    return arithmetic.equal(scope.entrywise("im", arithmetic.of_matrix("spectrum", value)), arithmetic.number(0))


def _spectral_radius(scope: Scope, _: Term, matrix: Term) -> Value:
    values = duals.of_matrix(scope.arithmetic, "spectrum", scope(matrix))
    real, imaginary = scope.entrywise("re", values), scope.entrywise("im", values)
    squares = real * real + imaginary * imaginary
    moduli = [scope.entrywise("abs", squares[..., k : k + 1, :]) for k in range(values.shape[-2])]
    return scope.entrywise("sqrt", reduce(partial(duals.larger, scope.arithmetic), moduli))


@TRUTHS.of("eigenvalue")
def _is_eigenvalue(scope: Scope, value: Term, matrix: Term) -> Truth:
    shifted = scope(matrix) - scope(value) * scope.arithmetic.identity(scope.side(matrix.rows))
    if value.is_complex or matrix.is_complex:
        real, imaginary = scope.entrywise("re", shifted), scope.entrywise("im", shifted)
        shifted = np.block([[real, -imaginary], [imaginary, real]])
    return -scope.arithmetic.independent(shifted)


OF_MATRICES.add(
    spectrum=OfMatrices(_in_floats, _exactly, _moving),
    eigenvalues=OfMatrices(_real_in_floats, _real_exactly, _moving, of_entry="re"),
)
NUMBERS.of("spectrum eigenvalues")(Numbers(as_matrix, 50))
NUMBERS.add(
    spectral_radius=Numbers(_spectral_radius, 500),
    largest_eigenvalue=Numbers(partial(_extreme, -1), 200),
    smallest_eigenvalue=Numbers(partial(_extreme, 0), 200),
)
