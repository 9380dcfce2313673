"""What the evaluator needs of its numbers, and how numpy's floats provide it.

Every value is an array whose last two axes are rows and columns. Any axes before those hold a batch.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import inf, log2
from typing import Any, TypeAlias

import numpy as np

from symeig.core.limits import check_time
from symeig.numeric.scalars import Undefined

Array: TypeAlias = Any
Truth: TypeAlias = int

# Truth is graded so that "and" is min, "or" is max and "not" is minus. Samples and overlaps are only LIKELY.
FALSE, UNLIKELY, UNKNOWN, LIKELY, TRUE = range(-2, 3)
TOLERANCE = 1e-9
_largest = np.maximum.reduce
NO_VALUE = (Undefined, np.linalg.LinAlgError, OverflowError, RecursionError)


class Arithmetic(ABC):
    dtype: type
    matmul: Callable[[Array, Array], Array]
    max_side: float  # the most rows or columns of a matrix
    max_batch: float  # the most values of bound variables that are taken at once
    max_entries: float  # the most entries of one value, over its whole batch
    max_work: float  # the most operations in one evaluation

    @abstractmethod
    def array(self, exact: Array) -> Array:
        """Exact entries as numbers of this kind."""

    @abstractmethod
    def entrywise(self, name: str, values: Array) -> Array:
        """One of `scalars.FUNCTIONS`."""

    @abstractmethod
    def of_matrix(self, name: str, matrix: Array) -> Array:
        """inverse, det, exp, sqrt or spectrum."""

    @abstractmethod
    def constant(self, name: str) -> Array:
        """pi or i."""

    @abstractmethod
    def equal(self, left: Array, right: Array) -> Truth: ...

    @abstractmethod
    def positive(self, values: Array, strictly: bool) -> Truth:
        """Whether every entry is above 0, or at least 0."""

    @abstractmethod
    def definite(self, symmetric: Array, strictly: bool) -> Truth: ...

    @abstractmethod
    def independent(self, matrix: Array) -> Truth:
        """Whether the rank is as large as the shape allows."""

    @abstractmethod
    def solve(self, matrix: Array, target: Array) -> Array:
        """Some flat x with `matrix @ x = target`."""

    @abstractmethod
    def from_floats(self, values: Array) -> Array:
        """Numbers of this kind that the floats may stand for."""

    @abstractmethod
    def bounded(self, values: Array) -> Array:
        """The values, unless they have grown too large to go on with."""

    def number(self, value: Fraction | int) -> Array:
        return self.array(np.array([[value.numerator if value.denominator == 1 else value]], dtype=object))

    def identity(self, side: int) -> Array:
        return (_small_identity if side <= 64 else np.eye)(side, dtype=self.dtype)


@cache
def _small_identity(side: int, dtype: type) -> Array:
    identity: Array = np.eye(side, dtype=dtype)
    identity.flags.writeable = False
    return identity


def certain(holds: Any) -> Truth:
    return TRUE if holds else FALSE


def magnitude(values: Array) -> float:
    """The largest modulus of any float entry."""
    largest: float = abs(values.item()) if values.size == 1 else float(_largest(abs(values), None, initial=0.0))
    if not largest < inf:
        raise Undefined
    return largest


def distance(left: Array, right: Array) -> float:
    """The difference of two float arrays, relative to their size where that is above 1."""
    gap = magnitude(left - right)
    return gap and gap / max(1.0, magnitude(left), magnitude(right))


def is_close(left: Array, right: Array) -> bool:
    return magnitude(left - right) <= TOLERANCE or distance(left, right) <= TOLERANCE


def _exponential(matrix: Array) -> Array:
    halvings = max(0, int(log2(magnitude(matrix) * matrix.shape[-1] + 1e-9)) + 2)
    small, total = matrix / 2.0**halvings, (identity := np.eye(matrix.shape[-1]))
    for order in range(14, 0, -1):
        check_time()
        total = identity + small @ total / order
    for _ in range(halvings):
        check_time()
        total = total @ total
    return total


def _root(matrix: Array) -> Array:
    values, vectors = np.linalg.eigh(matrix)
    if not is_close(matrix, matrix.swapaxes(-1, -2)) or values.min() < -TOLERANCE * magnitude(matrix):
        raise Undefined
    return (vectors * np.sqrt(values.clip(0))[..., None, :]) @ vectors.swapaxes(-1, -2)


def _spectrum(matrix: Array) -> Array:
    values = np.linalg.eigvals(matrix).astype(complex)
    order = np.argsort(values.real.round(10) + 1j * values.imag, axis=-1)
    return np.take_along_axis(values, order, axis=-1)[..., None]


_OF_MATRICES: dict[str, Callable[[Array], Array]] = {
    "det": lambda matrix: np.linalg.det(matrix)[..., None, None],
    "exp": _exponential,
    "inverse": np.linalg.inv,
    "spectrum": _spectrum,
    "sqrt": _root,
}


class Floats(Arithmetic):
    """Double precision. Its verdicts guide the search, and never refute anything."""

    dtype = float

    def __init__(self, *, noise: float, max_side: float, max_entries: float, max_work: float) -> None:
        self.noise, self.max_side, self.max_work, self.max_batch = noise, max_side, max_work, 20_000
        self.max_entries, self.matmul = max_entries, np.matmul

    def array(self, exact: Array) -> Array:
        return exact.astype(float)

    def number(self, value: Fraction | int) -> Array:
        return np.array(value.numerator / value.denominator, ndmin=2)

    def entrywise(self, name: str, values: Array) -> Array:
        match name:
            case "re" | "im":
                return values.real if name == "re" else values.imag
            case "reciprocal" if abs(values).min() <= self.noise:
                raise Undefined
            case "log" if values.min() <= self.noise:
                raise Undefined
            case "sqrt":
                if values.min() < -self.noise:
                    raise Undefined
                values = np.maximum(values, 0.0)
        return getattr(np, name)(values)

    def of_matrix(self, name: str, matrix: Array) -> Array:
        if matrix.size * matrix.shape[-1] > 10 * self.max_entries:
            raise Undefined
        size = magnitude(matrix)
        result = _OF_MATRICES[name](matrix)
        if name == "inverse" and max(size, 1.0) * magnitude(result) * self.noise > 1e-3:
            raise Undefined
        return result

    def constant(self, name: str) -> Array:
        return np.array([[np.pi if name == "pi" else 1j]])

    def equal(self, left: Array, right: Array) -> Truth:
        return LIKELY if is_close(left, right) else FALSE

    def positive(self, values: Array, strictly: bool) -> Truth:
        least, slack = values.item() if values.size == 1 else values.min(), TOLERANCE * max(1.0, magnitude(values))
        return certain(least > 0) if abs(least) > slack else UNLIKELY if strictly else LIKELY

    def definite(self, symmetric: Array, strictly: bool) -> Truth:
        return self.positive(np.linalg.eigvalsh(symmetric), strictly)

    def independent(self, matrix: Array) -> Truth:
        return self.positive(np.linalg.svd(self.bounded(matrix), compute_uv=False), strictly=True)

    def solve(self, matrix: Array, target: Array) -> Array:
        step = np.linalg.lstsq(self.bounded(matrix), self.bounded(target), rcond=1e-11)[0]
        if not is_close(matrix @ step, target):
            raise Undefined
        return step

    def from_floats(self, values: Array) -> Array:
        return values

    def bounded(self, values: Array) -> Array:
        magnitude(values)
        return values


FLOATS = Floats(noise=1e-12, max_side=64, max_entries=2**20, max_work=30_000)
UNLIMITED = Floats(noise=0.0, max_side=inf, max_entries=inf, max_work=inf)
