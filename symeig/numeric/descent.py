"""Gauss–Newton in floats, for the equations and inequalities that construction did not meet."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from symeig.numeric.arithmetic import FLOATS, NO_VALUE, Array, magnitude
from symeig.numeric.evaluation import Point, Scope
from symeig.numeric.solving import MAX_UNKNOWNS, Errors, Unknowns, differences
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


def _errors(formulas: Sequence[Formula], margin: float, scope: Scope) -> Iterator[Array]:
    yield from differences(scope, formulas)
    for formula in formulas:
        for inner, atom in cases(scope, formula):
            if (slack := _slack(inner, atom)) is not None:
                yield np.minimum(slack - margin, 0.0)
            if atom.op in ("positive_definite", "positive_semidefinite"):
                yield inner(atom.args[0]) - inner(atom.args[0]).swapaxes(-1, -2)


def _newton(unknowns: Unknowns, errors: Errors, vector: Array, loose: Array, rounds: int) -> tuple[Array, bool]:
    """Move the `loose` entries until the errors vanish, and say whether they did. No step is damped, so it roams."""
    step = 0 * vector
    for _ in range(rounds):
        try:
            error, slopes = unknowns.linearised(vector, errors, _STEP)
            if magnitude(error) < 1e-12:
                return vector, True
            step = np.linalg.lstsq(FLOATS.bounded(slopes) * loose / _STEP, -error, rcond=1e-6)[0] * loose
            length = magnitude(step)
        except NO_VALUE:  # the step left the domain
            step = step / 2
            vector = vector - step
            continue
        if length < 1e-14:
            break
        step = step * min(1.0, (1 + magnitude(vector)) / length)
        vector = vector + step
    return vector, False


def descend(point: Point, symbols: Sequence[Term], formulas: Sequence[Formula], margin: float) -> Point:
    """A point that is likelier to meet the equations, and the inequalities with room to spare."""
    if not symbols or sum(point[symbol].size for symbol in symbols) > MAX_UNKNOWNS:
        return point
    unknowns = Unknowns(FLOATS, point, symbols)
    loose = np.ones_like(unknowns.start)
    return unknowns.at(_newton(unknowns, partial(_errors, formulas, margin), unknowns.start, loose, _ROUNDS)[0])


def snapped(point: Point, symbols: Sequence[Term], formulas: Sequence[Formula]) -> Point:
    """Round the entries one by one while the others make up for it, so that those left may be recognised."""
    unknowns = Unknowns(FLOATS, point, symbols)
    vector, loose = unknowns.start, np.ones_like(unknowns.start)
    for place in np.argsort(abs(vector - vector.round())):
        guess, loose[place] = vector.copy(), 0
        guess[place] = guess[place].round()
        guess, is_met = _newton(unknowns, partial(_errors, formulas, 0.0), guess, loose, _ROUNDS // 3)
        vector, loose[place] = (guess, 0) if is_met else (vector, 1)
    return unknowns.at(vector)
