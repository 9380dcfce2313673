"""Gauss–Newton in floats, for the equations and inequalities that construction did not meet."""

from collections.abc import Iterator, Sequence

import numpy as np

from symeig.numeric.arithmetic import FLOATS, NO_VALUE, Array, magnitude
from symeig.numeric.evaluation import Point, Scope
from symeig.numeric.solving import Unknowns, differences
from symeig.numeric.truth import ORDERS, cases, gap
from symeig.terms.term import Formula, Term

_STEP = 1e-7
_ROUNDS = 25


def _slack(scope: Scope, atom: Formula) -> Array | None:
    """Numbers that are all positive where an inequality holds."""
    if atom.op in ORDERS:
        return gap(scope, atom)
    if atom.op in ("positive", "nonnegative"):
        return scope(atom.args[0])
    if atom.op in ("positive_definite", "positive_semidefinite"):
        matrix = FLOATS.bounded(scope(atom.args[0]))
        return np.linalg.eigvalsh(matrix + matrix.swapaxes(-1, -2))[..., None]
    if atom.op == "not" and (slack := _slack(scope, atom.args[0])) is not None:
        return -slack.min(axis=(-1, -2), keepdims=True)
    return None


def descend(point: Point, symbols: Sequence[Term], formulas: Sequence[Formula], margin: float) -> Point | None:
    """A point nearby that meets the equations, and the inequalities with room to spare."""

    def errors(scope: Scope) -> Iterator[Array]:
        yield from differences(scope, formulas)
        for formula in formulas:
            for inner, atom in cases(scope, formula):
                if (slack := _slack(inner, atom)) is not None:
                    yield np.minimum(slack - margin, 0.0)
                if atom.op in ("positive_definite", "positive_semidefinite"):
                    yield inner(atom.args[0]) - inner(atom.args[0]).swapaxes(-1, -2)

    try:
        unknowns = Unknowns(FLOATS, point, symbols)
    except (*NO_VALUE, ValueError):
        return None
    vector, step = unknowns.start, 0 * unknowns.start
    for _ in range(_ROUNDS):
        try:
            error, slopes = unknowns.linearised(vector, errors, _STEP)
            if magnitude(error) < 1e-12:
                return unknowns.at(vector)
            step = np.linalg.lstsq(FLOATS.bounded(slopes) / _STEP, -error, rcond=1e-6)[0]
            length = magnitude(step)
        except NO_VALUE:  # the step left the domain
            step = step / 2
            vector = vector - step
            continue
        if length < 1e-14:
            break
        step = step * min(1.0, (1 + magnitude(vector)) / length)
        vector = vector + step
    return unknowns.at(vector)
