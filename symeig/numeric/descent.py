"""Gauss–Newton in floats, for the equations and inequalities that construction did not meet."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

import numpy as np

from symeig.core.term import Formula, Term
from symeig.numeric.arithmetic import FLOATS, NO_VALUE, Array, least_squares, magnitude
from symeig.numeric.evaluation import Point, Scope
from symeig.numeric.solving import Unknowns, differences
from symeig.numeric.truth import ORDERS, cases, gap

_STEP = 1e-7
_ROUNDS = 25
_PATIENCE = 5  # rounds without a fall in the error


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


class Descent:
    """Moves some symbols until the equations hold, and the inequalities with a margin. It counts its work."""

    def __init__(self, point: Point, symbols: Sequence[Term], formulas: Sequence[Formula], margin: float) -> None:
        self.unknowns, self.formulas, self.margin = Unknowns(FLOATS, point, symbols), formulas, margin
        self.work = 0

    def _errors(self, scope: Scope) -> Iterator[Array]:
        yield from differences(scope, self.formulas)
        for formula in self.formulas:
            for inner, atom in cases(scope, formula, batched=True):
                if (slack := _slack(inner, atom)) is not None:
                    yield np.minimum(slack - self.margin, 0.0)
                if atom.op in ("positive_definite", "positive_semidefinite"):
                    yield inner(atom.args[0]) - inner(atom.args[0]).swapaxes(-1, -2)
        self.work += scope.work + 40 + scope.batch**2 // 15

    def _newton(self, vector: Array, loose: Array, rounds: int) -> tuple[Array, bool]:
        """Move the loose entries, and say whether the errors vanished. Steps may go uphill, so that it roams."""
        step, least, stalled = 0 * vector, inf, 0
        for _ in range(rounds):
            try:
                error, slopes = self.unknowns.linearised(vector, self._errors, _STEP)
                if (size := magnitude(error)) < 1e-12:
                    return vector, True
                least, stalled = (size, 0) if size < 0.9 * least else (least, stalled + 1)
                last, step = (
                    step,
                    least_squares(FLOATS.bounded(slopes) * loose / _STEP, -error, 1e-6) * loose,
                )
                length = magnitude(step)
                if magnitude(2 * step - last) < 0.02 * length:  # towards a double root, each step goes half way
                    step = 2 * step
            except NO_VALUE:  # the step left the domain
                step = step / 2
                vector = vector - step
                length = magnitude(step)
            else:
                step = step * min(1.0, (1 + magnitude(vector)) / (length or 1))
                vector = vector + step
            if length < 1e-14 or stalled > _PATIENCE:
                break
        return vector, False

    def end(self) -> Point:
        """Where the descent stops, which may or may not meet the formulas."""
        start = self.unknowns.start
        return self.unknowns.at(self._newton(start, np.ones_like(start), _ROUNDS)[0])

    def snapped(self, is_good: Callable[[Point], bool]) -> Point:
        """Round the entries one by one while the others make up for it, so that those left may be recognised."""
        vector, loose = self.unknowns.start, np.ones_like(self.unknowns.start)
        for parts in (1, 2):
            for place in np.argsort(abs(vector * parts - (vector * parts).round())):
                if loose[place]:
                    guess, loose[place] = vector.copy(), 0
                    guess[place] = (guess[place] * parts).round() / parts
                    guess, is_met = self._newton(guess, loose, _ROUNDS // 3)
                    vector, loose[place] = (guess, 0) if is_met and is_good(self.unknowns.at(guess)) else (vector, 1)
        return self.unknowns.at(vector)
