"""Sequences that meet a linear recurrence with constant coefficients, whose limits and sums can be told exactly."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np

from symeig.core.building import ZERO
from symeig.core.counts import is_natural, linear
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import shifted
from symeig.core.term import Term
from symeig.numeric.arithmetic import Array
from symeig.numeric.evaluation import Scope
from symeig.numeric.exact import EXACT
from symeig.numeric.scalars import Undefined, is_rational

_MAX_ORDER = 20


class Diverges(Undefined):
    """The series that is its argument has no sum, for certain."""


def _order(scope: Scope, counter: Term, term: Term) -> int:
    """The dimension, at most, of a space of sequences that is closed under shifts and holds every entry."""
    if counter not in term.symbols:
        return 1
    if linear(term) is not None:
        return 2
    signature, (first, *rest) = SIGNATURES[term.op], term.args
    if term.op == "power" and counter not in first.symbols and is_natural(rest[0]):
        return scope.side(first.rows)
    if term.op == "power" and is_natural(rest[0]) and counter not in rest[0].symbols:
        return int(_order(scope, counter, first) ** min(scope.count(rest[0]), _MAX_ORDER))
    if term.op == "sum" and is_natural(first.args[0]) and counter not in shifted(rest[0], first, ZERO).symbols:
        return 1 + _order(scope, first, rest[0])  # its differences are its terms
    if term.op in ("named", "div") and (term.op == "named" or counter not in rest[0].symbols):
        return _order(scope, counter, first)
    if term.op == "div" and (bottom := rest[0]).op == "power" and counter not in bottom.args[0].symbols:
        return _order(scope, counter, first) * _order(scope, counter, bottom)
    if signature.is_product or (signature.linear == slice(None) and not term.bound):
        return (prod if signature.is_product else sum)(_order(scope, counter, arg) for arg in term.args)
    raise Undefined


class Recurrent(NamedTuple):
    """The first terms, and the shortest recurrence: Σ weights[j] · term(k + j) = 0, where the last weight is 1."""

    terms: list[Array]
    weights: list[Fraction]

    @property
    def vanishes(self) -> bool:
        """Whether every root of the recurrence is inside the unit circle, by the test of Schur and Cohn."""
        p = self.weights
        while len(p) > 1:
            if abs(p[0]) >= abs(p[-1]):
                return False
            p = [(p[-1] * a - p[0] * b) / p[-1] for a, b in zip(p[1:], p[-2::-1], strict=True)]
        return True

    @property
    def total(self) -> Array:
        """The sum of a sequence that vanishes, from the recurrence summed over k."""
        starts = (weight * sum(self.terms[:j], 0 * self.terms[0]) for j, weight in enumerate(self.weights))
        return sum(starts) * Fraction(1, 1) / sum(self.weights)


def recurrent(scope: Scope, counter: Term, term: Term) -> Recurrent:
    """A recurrence that holds as often in a row as the order holds for ever. Raises `Undefined` if none is known."""
    if (order := _order(scope, counter, term)) > _MAX_ORDER:
        raise Undefined
    terms = [scope.inner({counter: k})(term) for k in range(2 * order + 1)]
    if not all(type(t) is np.ndarray and t.ndim == 2 and all(map(is_rational, t.flat)) for t in terms):
        raise Undefined
    columns = [np.concatenate([t.ravel() for t in terms[j : j + order]]) for j in range(order + 1)]
    if not any(columns[0]):
        return Recurrent(terms, [Fraction(1)])
    for length in range(1, order + 1):
        try:
            weights = EXACT.solve(np.column_stack(columns[:length]), -columns[length])
        except Undefined:
            continue
        return Recurrent(terms, [*map(Fraction, weights), Fraction(1)])
    raise Undefined
