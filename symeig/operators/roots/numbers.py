"""Roots and norms at numbers."""

import numpy as np

from symeig.core.term import Term
from symeig.numeric.arithmetic import FLOATS, OF_MATRICES, TOLERANCE, TRUE, Array, OfMatrices, is_close, magnitude
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, as_matrix
from symeig.numeric.exact import EXACT, as_rationals, norm_bound, to_floats
from symeig.numeric.linear_algebra import matmul
from symeig.numeric.scalars import Undefined, each, recognise, square_root, within


def _in_floats(matrix: Array) -> Array:
    values, vectors = np.linalg.eigh(matrix)
    if not is_close(matrix, matrix.swapaxes(-1, -2)) or values.min() < -TOLERANCE * magnitude(matrix):
        raise Undefined
    return (vectors * np.sqrt(values.clip(0))[..., None, :]) @ vectors.swapaxes(-1, -2)


def _exactly(matrix: Array) -> Array:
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
    return near + np.full(near.shape, within(square_root(norm_bound(matrix - matmul(near, near)))), dtype=object)


def _norm(scope: Scope, _: Term, argument: Term) -> Value:
    if argument.is_scalar and not argument.is_complex:
        return scope.entrywise("abs", scope(argument))
    return scope.entrywise("sqrt", scope.squared_norm(argument))


OF_MATRICES.add(sqrt=OfMatrices(_in_floats, _exactly, of_entry="sqrt"))
NUMBERS.add(sqrt=Numbers(as_matrix, 20))
NUMBERS.of("norm abs")(Numbers(_norm, is_root_of_squares=True))
