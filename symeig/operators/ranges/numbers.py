"""Products, maxima and minima at numbers."""

import operator
from collections.abc import Iterable
from functools import partial, reduce

from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope


def _terms(scope: Scope, index: Term, body: Term) -> list[Value]:
    if (length := scope.count(index.args[0])) <= 0:
        return []
    values = scope.stacked(index, body)
    return [duals.linear(operator.itemgetter(k), values) for k in range(length)]


def _product(scope: Scope, term: Term, index: Term, body: Term) -> Value:
    return reduce(operator.mul, _terms(scope, index, body) or [scope.filled(term, 1)])


def _largest(scope: Scope, values: Iterable[Value]) -> Value:
    return reduce(partial(duals.larger, scope.arithmetic), values)


NUMBERS.add(
    product=Numbers(_product, is_entire=True),
    maximum=Numbers(lambda scope, _, *pair: _largest(scope, map(scope, pair))),
    minimum=Numbers(lambda scope, _, *pair: -_largest(scope, (-scope(term) for term in pair))),
    max=Numbers(lambda scope, _, i, body: _largest(scope, _terms(scope, i, body))),
    min=Numbers(lambda scope, _, i, body: -_largest(scope, (-value for value in _terms(scope, i, body)))),
)
