"""Forward-mode differentiation: a value with its slope, and the matrix functions on such pairs."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from symeig.core.limits import check_time
from symeig.numeric import exact, scalars
from symeig.numeric.arithmetic import OF_ENTRIES, OF_MATRICES, Arithmetic, Array, OfEntries, OfMatrices, where
from symeig.numeric.scalars import Undefined

Value: TypeAlias = Any  # an Array or a Dual


class Dual:
    """`value + ε·slope` with ε² = 0. Each nested derivative has its own ε, and the highest level is outermost."""

    __slots__ = ("level", "slope", "value")
    __array_ufunc__ = None  # so that numpy leaves mixed operations to this class

    def __init__(self, value: Value, slope: Value, level: int) -> None:
        self.value, self.slope, self.level = value, slope, level

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.value.shape[-2:])

    def __add__(self, other: Value) -> Value:
        if _level(other) > self.level:
            return other + self
        if _level(other) < self.level:
            return Dual(self.value + other, self.slope, self.level)
        return Dual(self.value + other.value, self.slope + other.slope, self.level)

    __radd__ = __add__

    def __neg__(self) -> Value:
        return Dual(-self.value, -self.slope, self.level)

    def __mul__(self, other: Value) -> Value:
        return _bilinear(operator.mul, self, other)

    __rmul__ = __mul__


def _level(x: Value) -> int:
    return x.level if type(x) is Dual else -1


def plain(x: Value) -> Array:
    return plain(x.value) if type(x) is Dual else x


def size(x: Value) -> int:
    return size(x.value) + size(x.slope) if type(x) is Dual else int(x.size)


def split(x: Value, level: int) -> tuple[Value, Value]:
    return (x.value, x.slope) if _level(x) == level else (x, np.zeros(plain(x).shape, plain(x).dtype))


def linear(function: Callable[..., Array], *arguments: Value) -> Value:
    """Apply a function that is linear in all its arguments together."""
    if Dual not in map(type, arguments):
        return function(*arguments)
    level = max(map(_level, arguments))
    values, slopes = zip(*(split(x, level) for x in arguments), strict=True)
    return Dual(linear(function, *values), linear(function, *slopes), level)


def _bilinear(product: Callable[[Value, Value], Value], a: Value, b: Value) -> Dual:
    if _level(a) > _level(b):
        return Dual(product(a.value, b), product(a.slope, b), a.level)
    if _level(a) < _level(b):
        return Dual(product(a, b.value), product(a, b.slope), b.level)
    return Dual(product(a.value, b.value), product(a.slope, b.value) + product(a.value, b.slope), a.level)


def matmul(arithmetic: Arithmetic, a: Value, b: Value) -> Value:
    if type(a) is Dual or type(b) is Dual:
        return _bilinear(partial(matmul, arithmetic), a, b)
    return arithmetic.matmul(a, b)


def transpose(x: Value) -> Value:
    return Dual(transpose(x.value), transpose(x.slope), x.level) if type(x) is Dual else x.swapaxes(-1, -2)


def total(x: Value) -> Value:
    return linear(lambda a: a.sum(axis=(-1, -2), keepdims=True), x)


def trace(x: Value) -> Value:
    return linear(lambda a: a.diagonal(0, -1, -2).sum(axis=-1, keepdims=True)[..., None], x)


def block(blocks: list[Value], width: int) -> Value:
    def join(*arrays: Array) -> Array:
        if any(a.ndim > 2 for a in arrays):
            batch = np.broadcast_shapes(*(a.shape[:-2] for a in arrays))
            arrays = tuple(np.broadcast_to(a, (*batch, *a.shape[-2:])) for a in arrays)
        return np.concatenate([np.concatenate(arrays[k : k + width], -1) for k in range(0, len(arrays), width)], -2)

    return linear(join, *blocks)


def entrywise(arithmetic: Arithmetic, name: str, x: Value) -> Value:
    if type(x) is not Dual or (rate := OF_ENTRIES[name].rate) is None:
        return linear(lambda a: arithmetic.entrywise(name, a), x)
    value = entrywise(arithmetic, name, x.value)
    return Dual(value, rate(arithmetic, x.value, value) * x.slope, x.level)


def reciprocal(arithmetic: Arithmetic, x: Value) -> Value:
    return entrywise(arithmetic, "reciprocal", x)


def _inverse(arithmetic: Arithmetic, x: Dual) -> Dual:
    inverse = of_matrix(arithmetic, "inverse", x.value)
    return Dual(inverse, -matmul(arithmetic, matmul(arithmetic, inverse, x.slope), inverse), x.level)


def _rate_of_modulus(arithmetic: Arithmetic, x: Value, y: Value) -> Value:
    if any(isinstance(entry, complex | scalars.Complex) for entry in plain(x).flat):
        raise Undefined
    return x * reciprocal(arithmetic, y)


# What the numbers themselves can do, as a field with square roots.
OF_MATRICES.add(inverse=OfMatrices(np.linalg.inv, exact.inverse, _inverse, "reciprocal"))
OF_ENTRIES.add(
    re=OfEntries(lambda x, _: x.real, scalars.real_part, None),
    im=OfEntries(lambda x, _: x.imag, scalars.imaginary_part, None),
    abs=OfEntries(lambda x, _: abs(x), scalars.absolute, _rate_of_modulus),
    reciprocal=OfEntries(
        lambda x, noise: 1 / where(abs(x).min() > noise, x), scalars.reciprocal, lambda a, x, y: -(y * y)
    ),
    sqrt=OfEntries(
        lambda x, noise: np.sqrt(np.maximum(where(x.min() >= -noise, x), 0.0)),
        scalars.square_root,
        lambda a, x, y: reciprocal(a, y + y),
    ),
)


def of_matrix(arithmetic: Arithmetic, name: str, x: Value) -> Value:
    function = OF_MATRICES[name]
    if x.shape[-1] == 1 and function.of_entry:
        return entrywise(arithmetic, function.of_entry, x)
    if type(x) is not Dual:
        return arithmetic.of_matrix(name, x)
    if function.dual is None:
        raise Undefined
    return function.dual(arithmetic, x)


def whole_power(arithmetic: Arithmetic, base: Value, exponent: int) -> Value:
    if exponent.bit_length() > 64:
        raise Undefined
    if exponent < 0:
        base, exponent = of_matrix(arithmetic, "inverse", base), -exponent
    if exponent < 2:
        return base if exponent else arithmetic.identity(base.shape[-1])
    check_time()
    half = whole_power(arithmetic, base, exponent // 2)
    if exponent > 8:
        arithmetic.bounded(plain(half))
    square = matmul(arithmetic, half, half)
    return matmul(arithmetic, square, base) if exponent % 2 else square


def larger(arithmetic: Arithmetic, a: Value, b: Value) -> Value:
    if arithmetic.dtype is float and Dual not in (type(a), type(b)):
        return np.maximum(a, b)
    return (a + b + entrywise(arithmetic, "abs", a + -b)) * arithmetic.number(Fraction(1, 2))
