"""What the evaluator needs of its numbers, and how numpy's floats provide it.

Every value is an array whose last two axes are rows and columns. Any axes before those hold a batch.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import nullcontext
from fractions import Fraction
from functools import cache
from math import inf
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from symeig.core.tables import Table
from symeig.numeric.scalars import Scalar, Undefined

Array: TypeAlias = Any
Truth: TypeAlias = int

# Truth is graded so that "and" is min, "or" is max and "not" is minus. Samples and overlaps are only LIKELY.
FALSE, UNLIKELY, UNKNOWN, LIKELY, TRUE = range(-2, 3)
TOLERANCE = 1e-9
_largest = np.maximum.reduce
NO_VALUE = (Undefined, np.linalg.LinAlgError, OverflowError, RecursionError)


class OfEntries(NamedTuple):
    """A function that is applied to each entry. Where it has no value it raises `Undefined`."""

    floats: Callable[[Array, float], Array]  # of an array, and of the size below which a float may be a zero
    exact: Callable[[Scalar], Scalar]
    rate: Callable[..., Any] | None  # its derivative, from the arithmetic, the argument and the value; None if linear


class OfMatrices(NamedTuple):
    """A function of a square matrix."""

    floats: Callable[[Array], Array]  # of a batch
    exact: Callable[[Array], Array]  # of one
    dual: Callable[..., Any] | None = None  # from the arithmetic and a `Dual`
    of_entry: str | None = None  # what it comes to for a single entry


OF_ENTRIES = Table[OfEntries]("numbers")
OF_MATRICES = Table[OfMatrices]("numbers")


class Arithmetic(ABC):
    dtype: type
    matmul: Callable[[Array, Array], Array]
    imaginary_unit: Array
    max_side: float  # the most rows or columns of a matrix
    max_batch: float  # the most values of bound variables that are taken at once
    max_entries: float  # the most entries of one value, over its whole batch
    max_work: float  # the most operations in one evaluation

    @abstractmethod
    def array(self, exact: Array) -> Array:
        """Exact entries as numbers of this kind."""

    @abstractmethod
    def entrywise(self, name: str, values: Array) -> Array:
        """One of `OF_ENTRIES`."""

    @abstractmethod
    def of_matrix(self, name: str, matrix: Array) -> Array:
        """One of `OF_MATRICES`."""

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


def where(is_defined: Any, values: Array) -> Array:
    if not is_defined:
        raise Undefined
    return values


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
    gap = magnitude(left - right)
    return gap <= TOLERANCE or gap <= TOLERANCE * max(magnitude(left), magnitude(right))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def least_squares(matrix: Array, target: Array, cutoff: float) -> Array:
    """At our sizes more threads gain nothing, and on a busy machine they wait for each other forty times as long."""
    with _thread_pools().limit(limits=1) if matrix.size > 8_000 else nullcontext():
        return np.linalg.lstsq(matrix, target, rcond=cutoff)[0]


class Floats(Arithmetic):
    """Double precision. Its verdicts guide the search, and never refute anything."""

    dtype, imaginary_unit = float, np.array([[1j]])

    def __init__(self, *, noise: float, max_side: float, max_entries: float, max_work: float) -> None:
        self.noise, self.max_side, self.max_work, self.max_batch = noise, max_side, max_work, 20_000
        self.max_entries, self.matmul = max_entries, np.matmul

    def array(self, exact: Array) -> Array:
        return exact.astype(float)

    def number(self, value: Fraction | int) -> Array:
        return np.array(value.numerator / value.denominator, ndmin=2)

    def entrywise(self, name: str, values: Array) -> Array:
        return OF_ENTRIES[name].floats(values, self.noise)

    def of_matrix(self, name: str, matrix: Array) -> Array:
        if matrix.size * matrix.shape[-1] > 10 * self.max_entries:
            raise Undefined
        size = magnitude(matrix)
        result = OF_MATRICES[name].floats(matrix)
        if name == "inverse" and max(size, 1.0) * magnitude(result) * self.noise > 1e-3:
            raise Undefined
        return result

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
        step = least_squares(self.bounded(matrix), self.bounded(target), 1e-11)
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
