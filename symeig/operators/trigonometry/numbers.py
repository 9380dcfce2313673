"""Circular and hyperbolic functions at numbers."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np

from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import OF_ENTRIES, OfEntries
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, by_entries
from symeig.numeric.scalars import Scalar, enclosed


def _rate(name: str, sign: int = 1) -> Callable[..., Value]:
    return lambda arithmetic, x, _: duals.entrywise(arithmetic, name, x) * arithmetic.number(sign)


def _hyperbolic(sign: int, x: Scalar) -> Scalar:
    return (1 + sign) // 2 if x == 0 else (enclosed("exp", x) + enclosed("exp", -x) * sign) * Fraction(1, 2)


def turn(scope: Scope, angle: Value) -> Value:
    return scope.entrywise("cos", angle) + scope.entrywise("sin", angle) * scope.arithmetic.imaginary_unit


def _pi(scope: Scope, _: Term) -> Value:
    return np.array([[np.pi if scope.arithmetic.dtype is float else enclosed("atan", 1) * 4]])


OF_ENTRIES.add(
    sin=OfEntries(lambda x, _: np.sin(x), lambda x: 0 if x == 0 else enclosed("sin", x), _rate("cos")),
    cos=OfEntries(lambda x, _: np.cos(x), lambda x: 1 if x == 0 else enclosed("cos", x), _rate("sin", -1)),
    sinh=OfEntries(lambda x, _: np.sinh(x), partial(_hyperbolic, -1), _rate("cosh")),
    cosh=OfEntries(lambda x, _: np.cosh(x), partial(_hyperbolic, 1), _rate("sinh")),
)
NUMBERS.of("sin cos sinh cosh")(Numbers(by_entries, is_entire=True))
NUMBERS.add(pi=Numbers(_pi))
