"""Exponentials, logarithms and powers at numbers."""

from fractions import Fraction
from math import factorial, log2

import numpy as np

from symeig.core import counts
from symeig.core.building import identity, node
from symeig.core.formulas import eq
from symeig.core.limits import check_time
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import Lambda
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import (
    OF_ENTRIES,
    OF_MATRICES,
    Arithmetic,
    Array,
    OfEntries,
    OfMatrices,
    magnitude,
    where,
)
from symeig.numeric.degrees import is_root_of_squares
from symeig.numeric.duals import Dual, Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, as_matrix, by_entries
from symeig.numeric.exact import EXACT, norm_bound
from symeig.numeric.functions import MODELS, Models, helper
from symeig.numeric.linear_algebra import matmul
from symeig.numeric.scalars import Scalar, Undefined, certain_sign, each, enclose, enclosed, is_rational, within
from symeig.operators.trigonometry.numbers import turn

_TAYLOR_ORDER = 22


def _is_nilpotent(matrix: Array) -> bool:
    if is_rational(trace := matrix.trace()) and trace:
        return False
    for _ in range((len(matrix) - 1).bit_length()):
        matrix = EXACT.bounded(matmul(matrix, matrix))
    return all(x == 0 for x in matrix.flat)


def _exactly(matrix: Array) -> Array:
    identity = EXACT.identity(side := len(matrix))
    order, halvings, tail = side, 0, 0
    if not _is_nilpotent(matrix):  # otherwise the series ends
        if (size := norm_bound(matrix)) > 2000:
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


def _in_floats(matrix: Array) -> Array:
    halvings = max(0, int(log2(magnitude(matrix) * matrix.shape[-1] + 1e-9)) + 2)
    small, total = matrix / 2.0**halvings, (identity := np.eye(matrix.shape[-1]))
    for order in range(14, 0, -1):
        check_time()
        total = identity + small @ total / order
    for _ in range(halvings):
        check_time()
        total = total @ total
    return total


def _dual(arithmetic: Arithmetic, x: Dual) -> Dual:
    """exp [[A, E], [0, A]] holds the derivative of exp at A along E in its corner."""
    side, doubled = x.shape[-1], duals.block([x.value, x.slope, np.zeros_like(duals.plain(x)), x.value], 2)
    corner = duals.linear(lambda a: a[..., :side, side:], duals.of_matrix(arithmetic, "exp", doubled))
    return Dual(duals.of_matrix(arithmetic, "exp", x.value), corner, x.level)


def _exponential(scope: Scope, term: Term, argument: Term) -> Value:
    if not (argument.is_complex and argument.is_scalar):
        return as_matrix(scope, term, argument)
    growth, angle = (scope.entrywise(part, scope(argument)) for part in ("re", "im"))
    return scope.entrywise("exp", growth) * turn(scope, angle)


def _logarithm(x: Scalar) -> Scalar:
    if certain_sign(x) <= 0:
        raise Undefined
    return 0 if x == 1 else enclosed("log", x)


def _power(scope: Scope, _: Term, base: Term, exponent: Term) -> Value:
    value = scope(exponent) if counts.linear(exponent) is None else None
    if value is None:
        power = Fraction(scope.count(exponent))
    elif type(value) is not Dual and value.size == 1 and (is_rational(x := value.item()) or type(x) is float):
        power = Fraction(scope.arithmetic.bounded(value).item())
    else:
        power = None
    if power is not None and power.denominator == 1:
        if is_root_of_squares(base) and power % 2 == 0:  # smooth at 0, and rational
            return duals.whole_power(scope.arithmetic, scope.squared_norm(base.args[0]), int(power) // 2)
        return duals.whole_power(scope.arithmetic, scope(base.I if power < 0 else base), abs(int(power)))
    x = scope(base)
    if power is not None and power > 0 and type(x) is not Dual and not any(x.flat):
        return x
    if power is not None and power.denominator == 2:
        return duals.whole_power(scope.arithmetic, scope.entrywise("sqrt", x), power.numerator)
    return scope.entrywise("exp", value * scope.entrywise("log", x))


OF_MATRICES.add(exp=OfMatrices(_in_floats, _exactly, _dual, of_entry="exp"))
OF_ENTRIES.add(
    exp=OfEntries(lambda x, _: np.exp(x), lambda x: 1 if x == 0 else enclosed("exp", x), lambda a, x, y: y),
    log=OfEntries(
        lambda x, noise: np.log(where(x.min() > noise, x)), _logarithm, lambda a, x, y: duals.reciprocal(a, x)
    ),
)
NUMBERS.add(
    exp=Numbers(
        _exponential,
        200,
        is_entire=True,
        solved=lambda _, x, c: [eq(x, node("log", c))],
        at_zero=lambda x: identity(x.rows),
    ),
    log=Numbers(by_entries, solved=lambda _, x, c: [eq(x, node("exp", c))]),
    power=Numbers(_power, 3),
)


@MODELS.of("exponentials")
def _never_singular(models: Models, variant: int) -> None:
    """No sample shows that a polynomial in t is always invertible. A product of exponentials is."""
    for formula in list(models.rest) if variant == 1 else ():
        if formula.op != "forall" or (claim := formula.args[1]).op not in ("invertible", "positive_definite"):
            continue
        time, call = formula.args[0], claim.args[0]
        is_path = call.op == "apply" and call.args[1:] == (time,) and time.op == "real" and time.is_scalar
        if is_path and time is not OUTCOME and (symbol := call.args[0]) in models.open:
            rate, start = (helper(symbol, name, *symbol.shape) for name in ("rate", "start"))
            path = node("exp", time * rate) @ node("exp", start)
            models.rest.remove(formula)
            models.laws.append(formula)
            models.give(symbol, Lambda((time,), path if claim.op == "invertible" else path @ path.T))
