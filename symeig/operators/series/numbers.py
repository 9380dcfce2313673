"""Series and factorials at numbers."""

from fractions import Fraction
from math import factorial

import numpy as np

from symeig.core.counts import linear
from symeig.core.substitution import rebuild
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import magnitude
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope
from symeig.numeric.exact import norm_bound
from symeig.numeric.recurrences import Diverges, recurrent
from symeig.numeric.scalars import Undefined, within

_MOST_TERMS, _EXACT_TERMS, _LARGEST = 400, 40, 1000


def _in_floats(scope: Scope, counter: Term, body: Term) -> Value:
    """Until several terms in a row change nothing."""
    total, largest, idle = scope.filled(body, 0), 0.0, 0
    for k in range(_MOST_TERMS):
        term = scope.inner({counter: k})(body)
        total, size = total + term, magnitude(duals.plain(term))
        largest, scale = max(largest, size), max(1.0, magnitude(duals.plain(total)))
        idle = idle + 1 if size < 1e-15 * scale else 0
        if idle > 6 and largest < 1e4 * scale:  # else rounding has eaten the sum
            return total
        if idle > 6 or size > 1e12:
            break
    raise Undefined


def _without_factorial(term: Term, counter: Term) -> Term | None:
    """The term without one factorial that divides it and is at least k!."""
    if term.op == "div" and (bottom := term.args[1]).op == "factorial":
        form = linear(bottom.args[0]) or {}
        return term.args[0] if counter in form and min(form.values()) > 0 else None
    for place, arg in enumerate(term.args[: None if term.op == "mul" else term.op in ("neg", "div")]):
        if (rest := _without_factorial(arg, counter)) is not None:
            return rebuild(term, (*term.args[:place], rest, *term.args[place + 1 :]))
    return None


def _series(scope: Scope, term: Term, counter: Term, body: Term) -> Value:
    if scope.arithmetic.dtype is not object:
        return _in_floats(scope, counter, body)
    top = _without_factorial(body, counter)
    sequence = recurrent(scope, counter, top or body)
    if top is None:
        if not sequence.vanishes:
            raise Diverges(term)
        return sequence.total
    if not any(sequence.weights[:-1]):  # the series ends
        return sum((scope.inner({counter: k})(body) for k in range(len(sequence.weights))), scope.filled(body, 0))
    rate = max(Fraction(1), sum(map(abs, sequence.weights[:-1]), Fraction(0)))  # so the k-th top is at most C·rateᵏ
    if 2 * rate > _EXACT_TERMS:
        raise Undefined
    tail = 2 * max(map(norm_bound, sequence.terms)) * rate**_EXACT_TERMS / factorial(_EXACT_TERMS)
    return sum(scope.inner({counter: k})(body) for k in range(_EXACT_TERMS)) + scope.filled(body, 1) * within(tail)


def _factorial(scope: Scope, _: Term, count: Term) -> Value:
    values = np.array(scope.count(count), ndmin=2)
    if values.min() < 0 or values.max() > _LARGEST:
        raise Undefined
    return scope.arithmetic.array(np.vectorize(factorial, [object])(values))


NUMBERS.add(series=Numbers(_series, cost=20), factorial=Numbers(_factorial))
