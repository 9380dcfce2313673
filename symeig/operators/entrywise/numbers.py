"""Entrywise operators at numbers."""

from functools import partial, reduce
from operator import itemgetter

import numpy as np

from symeig.core.building import node
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import Array
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, arranged, is_batchable


def entrywise_product(*factors: Term) -> Term:
    """For the other families' numbers, which may not import a meaning."""
    return reduce(partial(node, "hadamard"), factors)


def _each_entry(scope: Scope, term: Term, t: Term, body: Term, whole: Term) -> Value:
    rows, columns, value = scope.side(term.rows), scope.side(term.columns), scope(whole)
    if not is_batchable(t, body) or any(symbol.op == "function" for symbol in body.free):
        places = (np.s_[..., i : i + 1, j : j + 1] for i, j in np.ndindex(rows, columns))
        return duals.block([scope.inner({t: duals.linear(itemgetter(at), value)})(body) for at in places], columns)

    def as_batch(array: Array) -> Array:
        batch = (1,) * (2 + scope.depth - array.ndim) + array.shape[:-2]
        return np.moveaxis(array.reshape(*batch, rows * columns, 1, 1), -3, 0)

    return arranged(scope.inner({t: duals.linear(as_batch, value)}, rows * columns)(body), scope.depth, rows, columns)


NUMBERS.add(
    hadamard=Numbers(lambda scope, _, a, b: scope(a) * scope(b)),
    hadamard_quotient=Numbers(lambda scope, _, a, b: scope(a) * scope.entrywise("reciprocal", scope(b))),
    entrywise=Numbers(_each_entry),
)
