"""The same functions at numbers. Floats take a way that does not overflow."""

import numpy as np

from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import OF_ENTRIES, OfEntries
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, by_entries
from symeig.numeric.scalars import Scalar, enclosed, reciprocal


def _logistic(x: Scalar) -> Scalar:
    return reciprocal(2 if x == 0 else 1 + enclosed("exp", -x))


def _shifted(scope: Scope, whole: Term, axes: tuple[int, ...]) -> tuple[Value, Value, Value]:
    """A constant near the largest entries, the exponentials of the entries less that, and their sums."""
    value = scope(whole)
    shift = duals.plain(value).max(axes, keepdims=True) if scope.arithmetic.dtype is float else 0
    powers = scope.entrywise("exp", value + -shift)
    return shift, powers, duals.linear(lambda a: a.sum(axes, keepdims=True), powers)


def _softmax(scope: Scope, term: Term, whole: Term) -> Value:
    _, powers, sums = _shifted(scope, whole, (-1, -2) if term.op == "softmax" else (-1,))
    return powers * scope.entrywise("reciprocal", sums)


def _log_sum_exp(scope: Scope, _: Term, whole: Term) -> Value:
    shift, _, total = _shifted(scope, whole, (-1, -2))
    return scope.entrywise("log", total) + shift


OF_ENTRIES.add(
    logistic=OfEntries(lambda x, _: np.exp(-np.logaddexp(0, -x)), _logistic, lambda a, x, y: y + -(y * y)),
    tanh=OfEntries(lambda x, _: np.tanh(x), lambda x: _logistic(x * 2) * 2 - 1, lambda a, x, y: -(y * y) + a.number(1)),
)
NUMBERS.of("logistic tanh")(Numbers(by_entries, is_entire=True))
NUMBERS.of("softmax row_softmax")(Numbers(_softmax, is_entire=True))
NUMBERS.add(log_sum_exp=Numbers(_log_sum_exp, is_entire=True))
