"""Kronecker products and vec at numbers."""

import numpy as np

from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope


def _kronecker(scope: Scope, term: Term, left: Term, right: Term) -> Value:
    shape = scope.side(term.rows), scope.side(term.columns)
    outer = duals.linear(
        lambda a: a.repeat(scope.side(right.rows), -2).repeat(scope.side(right.columns), -1), scope(left)
    )
    return outer * duals.linear(lambda b: np.tile(b, (shape[0] // b.shape[-2], shape[1] // b.shape[-1])), scope(right))


def _vec(scope: Scope, term: Term, matrix: Term) -> Value:
    length = scope.side(term.rows)
    return duals.linear(lambda a: a.swapaxes(-1, -2).reshape(*a.shape[:-2], length, 1), scope(matrix))


NUMBERS.add(kronecker=Numbers(_kronecker), vec=Numbers(_vec))
