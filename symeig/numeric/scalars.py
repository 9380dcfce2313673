"""Numbers beyond the rationals: sums of square roots, rigorous enclosures, and complex pairs of those."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import gcd, isqrt
from typing import Any, TypeAlias

import numpy as np

from symeig.core.limits import check_time

Scalar: TypeAlias = Any  # an int, Fraction, Surd, Interval or Complex; never a float

BITS = 256
UNIT = 1 << BITS
_MAX_RADICAND = 10**9
_MAX_ROOTS = 8
_FEW = 9  # entries that need no look at the clock between them


class Undefined(Exception):
    """A term has no value at this instance, or none that can be had for certain and at a fair cost."""


class _Number:
    """What follows from addition and multiplication."""

    __slots__ = ()

    def __add__(self, other: Scalar) -> Scalar:
        raise NotImplementedError

    def __mul__(self, other: Scalar) -> Scalar:
        raise NotImplementedError

    def __radd__(self, other: Scalar) -> Scalar:
        return self + other

    def __rmul__(self, other: Scalar) -> Scalar:
        return self * other

    def __neg__(self) -> Scalar:
        return self * -1

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other


class Interval(_Number):
    """Some real number from `low / UNIT` to `high / UNIT`. Every operation rounds outwards."""

    __slots__ = ("high", "low")

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def __add__(self, other: Scalar) -> Scalar:
        if type(other) is Complex:
            return other + self
        other = enclose(other)
        return Interval(self.low + other.low, self.high + other.high)

    def __mul__(self, other: Scalar) -> Scalar:
        if type(other) is Complex:
            return other * self
        if other == 0:
            return 0
        other = enclose(other)
        ends = self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high
        return Interval(min(ends) >> BITS, -(-max(ends) >> BITS))

    def __float__(self) -> float:
        return (self.low + self.high) / (2 * UNIT)


class Surd(_Number):
    """An irrational sum of rational multiples of the roots of distinct squarefree numbers."""

    __slots__ = ("roots",)

    def __init__(self, roots: dict[int, Fraction]) -> None:
        self.roots = roots

    @staticmethod
    def of(roots: dict[int, Fraction]) -> Scalar:
        roots = {radicand: weight for radicand, weight in roots.items() if weight}
        if roots.keys() <= {1}:  # such roots are independent over the rationals, so nothing else cancels
            return roots.get(1, 0)
        return Surd(roots) if len(roots) <= _MAX_ROOTS else enclose(Surd(roots))

    def __add__(self, other: Scalar) -> Scalar:
        if type(other) in (Interval, Complex):
            return other + self
        roots = dict(self.roots)
        for radicand, weight in _roots(other).items():
            roots[radicand] = roots.get(radicand, 0) + weight
        return Surd.of(roots)

    def __mul__(self, other: Scalar) -> Scalar:
        if type(other) in (Interval, Complex):
            return other * self
        check_time()
        roots: dict[int, Fraction] = {}
        for a, x in self.roots.items():
            for b, y in _roots(other).items():
                common = gcd(a, b)
                radicand = a * b // common**2
                roots[radicand] = roots.get(radicand, 0) + x * y * common
        return Surd.of(roots)

    def flipped(self) -> Scalar:
        """The conjugate whose product with this number has one prime fewer under its roots."""
        factor = max(self.roots)
        for radicand in self.roots:
            factor = common if (common := gcd(factor, radicand)) > 1 else factor
        return Surd({d: -weight if d % factor == 0 else weight for d, weight in self.roots.items()})

    def __float__(self) -> float:
        return float(enclose(self))


class Complex(_Number):
    __slots__ = ("imag", "real")

    def __init__(self, real: Scalar, imag: Scalar) -> None:
        self.real, self.imag = real, imag

    def __add__(self, other: Scalar) -> Scalar:
        return Complex(self.real + real_part(other), self.imag + imaginary_part(other))

    def __mul__(self, other: Scalar) -> Scalar:
        a, b = real_part(other), imaginary_part(other)
        return Complex(self.real * a - self.imag * b, self.real * b + self.imag * a)


def real_part(x: Scalar) -> Scalar:
    return x.real if type(x) is Complex else x


def imaginary_part(x: Scalar) -> Scalar:
    return x.imag if type(x) is Complex else 0


def is_rational(x: Scalar) -> bool:
    return type(x) is int or type(x) is Fraction


def is_enclosure(x: Scalar) -> bool:
    return Interval in (type(real_part(x)), type(imaginary_part(x)))


def lowest(x: Fraction) -> Scalar:
    """Whole numbers are kept as ints, which are many times faster."""
    return x.numerator if x.denominator == 1 else x


def ratio(numerator: int, denominator: int) -> Scalar:
    return Fraction(numerator, denominator) if numerator % denominator else numerator // denominator


def bits(x: Scalar) -> int:
    if type(x) is Complex:
        return max(bits(x.real), bits(x.imag))
    if type(x) is Surd:
        return max(map(bits, x.roots.values()))
    return max(int(part).bit_length() for part in ((x.low, x.high) if type(x) is Interval else x.as_integer_ratio()))


def each(function: Callable[[Scalar], Scalar], values: Any) -> Any:
    """The function of every entry of an array."""

    def in_time(x: Scalar) -> Scalar:
        check_time()
        return function(x)

    return np.frompyfunc(in_time if values.size > _FEW else function, 1, 1)(values)


def _roots(x: Scalar) -> dict[int, Fraction]:
    return x.roots if type(x) is Surd else {1: x}


def enclose(x: Scalar) -> Interval:
    if type(x) is Interval:
        return x
    if type(x) is Surd:
        return enclose(sum(_enclosed_root(enclose(d)) * weight for d, weight in x.roots.items()))
    scaled = x.numerator << BITS
    return Interval(scaled // x.denominator, -(-scaled // x.denominator))


def within(radius: Scalar) -> Interval:
    """Every number whose size is at most `radius`."""
    high = enclose(radius).high
    return Interval(-high, high)


def sign(x: Scalar) -> int | None:
    """The sign of a real number, or None if its enclosure leaves that open."""
    if is_rational(x):
        return int(x.numerator > 0) - int(x.numerator < 0)
    x = enclose(x)
    return 1 if x.low > 0 else -1 if x.high < 0 else None


def certain_sign(x: Scalar) -> int:
    if (found := sign(x)) is None:
        raise Undefined
    return found


def absolute(x: Scalar) -> Scalar:
    if type(x) is Complex:
        return square_root(x.real * x.real + x.imag * x.imag)
    if (found := sign(x)) is not None:
        return x * found
    x = enclose(x)
    return Interval(0, max(-x.low, x.high))


def reciprocal(x: Scalar) -> Scalar:
    if type(x) is Complex:
        return Complex(x.real, -x.imag) * reciprocal(x.real * x.real + x.imag * x.imag)
    if not certain_sign(x):
        raise Undefined
    if type(x) is Surd:
        return x.flipped() * reciprocal(x * x.flipped())
    if type(x) is Interval:
        return Interval(UNIT * UNIT // x.high, -(-UNIT * UNIT // x.low))
    return lowest(Fraction(x.denominator, x.numerator))


def _enclosed_root(x: Interval) -> Interval:
    return Interval(isqrt(x.low << BITS), isqrt(x.high << BITS) + 1)


def _square_part(whole: int) -> int:
    """The largest number whose square divides this one."""
    found, prime = 1, 2
    while prime**3 <= whole:
        while whole % prime**2 == 0:
            whole, found = whole // prime**2, found * prime
        whole, prime = whole // prime if whole % prime == 0 else whole, prime + 1
    root = isqrt(whole)  # at most two primes are left
    return found * root if root**2 == whole else found


def square_root(x: Scalar) -> Scalar:
    if is_rational(x) and x >= 0:
        radicand = x.numerator * x.denominator
        if (outside := isqrt(radicand)) ** 2 == radicand:
            return lowest(Fraction(outside, x.denominator))
        if radicand < _MAX_RADICAND:
            outside = _square_part(radicand)
            return Surd({radicand // outside**2: Fraction(outside, x.denominator)})
    if (x := enclose(x)).low < 0:
        raise Undefined
    return _enclosed_root(x)


def enclosed(name: str, x: Scalar) -> Interval:
    """A function by mpmath's interval routines, which keep no state."""
    from mpmath import libmp

    x = enclose(x)
    if x.low <= 0 if name == "log" else max(-x.low, x.high) > 2000 * UNIT:
        raise Undefined
    ends = libmp.from_man_exp(x.low, -BITS), libmp.from_man_exp(x.high, -BITS)
    low, high = (libmp.mpf_shift(end, BITS) for end in getattr(libmp, f"mpi_{name}")(ends, BITS + 20))
    return Interval(int(libmp.to_int(low, "f")) - 1, int(libmp.to_int(high, "c")) + 1)


def recognise(x: float) -> Scalar:
    """A guess at the rational, or root of a rational, that a float stands for. The caller must check it."""
    if abs((guess := Fraction(x).limit_denominator(2000)) - x) < 1e-11:
        return lowest(guess)
    if abs((guess := Fraction(x * x).limit_denominator(2000)) - x * x) < 1e-11:
        return square_root(guess) * (1 if x > 0 else -1)
    raise Undefined
