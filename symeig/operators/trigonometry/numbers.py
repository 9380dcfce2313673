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


def _of_square(scope: Scope, term: Term, argument: Term) -> Value:
    """exp [[0, A], [−A, 0]] is [[cos A, sin A], [−sin A, cos A]], and without the minus they are hyperbolic."""
    if (side := scope.side(argument.rows)) == 1:
        return by_entries(scope, term, argument)
    x, zero, left = scope(argument), scope.filled(argument, 0), side * term.op.startswith("sin")
    doubled = duals.block([zero, x, x if term.op.endswith("h") else -x, zero], 2)
    return duals.linear(lambda a: a[..., :side, left : left + side], duals.of_matrix(scope.arithmetic, "exp", doubled))


def _pi(scope: Scope, _: Term) -> Value:
    return np.array([[np.pi if scope.arithmetic.dtype is float else enclosed("atan", 1) * 4]])


OF_ENTRIES.add(
    sin=OfEntries(lambda x, _: np.sin(x), lambda x: 0 if x == 0 else enclosed("sin", x), _rate("cos")),
    cos=OfEntries(lambda x, _: np.cos(x), lambda x: 1 if x == 0 else enclosed("cos", x), _rate("sin", -1)),
    arctan=OfEntries(
        lambda x, _: np.arctan(x),
        lambda x: 0 if x == 0 else enclosed("atan", x),
        lambda arithmetic, x, _: duals.reciprocal(arithmetic, x * x + arithmetic.number(1)),
    ),
    sinh=OfEntries(lambda x, _: np.sinh(x), partial(_hyperbolic, -1), _rate("cosh")),
    cosh=OfEntries(lambda x, _: np.cosh(x), partial(_hyperbolic, 1), _rate("sinh")),
)
NUMBERS.of("sin cos sinh cosh")(Numbers(_of_square, is_entire=True))
NUMBERS.add(pi=Numbers(_pi), arctan=Numbers(by_entries))
