"""Meeting equations by solving them, a block of symbols at a time, for the symbols in which they are linear."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias

import numpy as np

from symeig.core.limits import check_time
from symeig.core.term import Formula, Term
from symeig.numeric.arithmetic import NO_VALUE, UNKNOWN, Arithmetic, Array
from symeig.numeric.evaluation import Point, Scope
from symeig.numeric.scalars import Undefined, is_rational
from symeig.numeric.system import System
from symeig.numeric.truth import cases, sides

_MAX_UNKNOWNS = 400
Errors: TypeAlias = Callable[[Scope], Iterator[Array]]


@dataclass(frozen=True)
class Block:
    symbols: list[Term]
    linear: list[Formula]
    curved: list[Formula]


def plan(system: System, pending: list[Formula], met: list[Formula], entries: Point, rng: Random | None) -> list[Block]:
    """Blocks in the order to solve them. The equations that are `met` hold as drawn, and must stay so.

    Without `rng` the largest symbols are solved for, which keeps an instance generic. With it, any branch may be taken.
    """
    blocks = []
    while pending:
        about: dict[Term, list[Formula]] = {}
        for equation in pending:
            for symbol in system.inputs(equation):
                about.setdefault(symbol, []).append(equation)
        for equation in met:
            for symbol in system.inputs(equation):
                about.get(symbol, []).append(equation)
        weights = {s: entries[s] * (rng.random() ** 3 if rng else 1) for s in about}
        candidates = sorted(about, key=lambda symbol: -weights[symbol])
        chosen: dict[Term, None] = {}
        taken: dict[Formula, None] = {}
        for symbol in candidates:
            check_time()
            is_delicate = bool(system.traits[symbol].keys() - {"symmetric", "skew_symmetric", "diagonal"})
            is_spare = all(equation in taken or equation in met for equation in about[symbol])
            if is_spare and (rng.random() < 0.5 if rng else is_delicate and entries[symbol] > 1):
                continue
            chosen[symbol] = None
            if all(system.degree(equation, chosen) <= 1 for equation in about[symbol]):
                taken |= dict.fromkeys(about[symbol])
            else:
                del chosen[symbol]
        if not chosen or (rng and rng.random() < 0.1):
            chosen, taken = {candidates[0]: None}, dict.fromkeys(about[candidates[0]])
        linear = dict.fromkeys(equation for equation in taken if system.degree(equation, chosen) <= 1)
        blocks.append(Block([*chosen], [*linear], [equation for equation in taken if equation not in linear]))
        pending = [equation for equation in pending if equation not in taken]
    return blocks[::-1]


def differences(scope: Scope, equations: Sequence[Formula]) -> Iterator[Array]:
    """Real arrays that all vanish where the equations hold."""
    for equation in equations:
        for inner, atom in cases(scope, equation, batched=True):
            if (pair := sides(inner, atom)) is not None:
                difference = pair[0] - pair[1]
                is_complex = any(side.is_complex for side in atom.args)
                yield from (inner.entrywise(part, difference) for part in ("re", "im")) if is_complex else [difference]


def _by_vector(measured: Array, count: int) -> Array:
    """A row for each value on the innermost batch axis."""
    rows = measured.swapaxes(0, -3) if measured.ndim > 2 else measured[None]
    rows = rows.reshape(len(rows), -1)
    return rows if len(rows) == count else rows.repeat(count, axis=0)


class Unknowns:
    """The entries of some symbols as one flat vector, on which formulas are evaluated in batches."""

    def __init__(self, arithmetic: Arithmetic, point: Point, symbols: Sequence[Term]) -> None:
        self.arithmetic, self.point, self.symbols = arithmetic, point, symbols
        if not 0 < sum(point[symbol].size for symbol in symbols) <= _MAX_UNKNOWNS:
            raise Undefined
        self.start = np.concatenate([point[symbol].ravel() for symbol in symbols])

    def at(self, vectors: Array) -> dict[Term, Any]:
        point, first = dict(self.point), 0
        for symbol in self.symbols:
            old = point[symbol]
            point[symbol] = vectors[..., first : first + old.size].reshape(*vectors.shape[:-1], *old.shape)
            first += old.size
        return point

    def measure(self, vectors: Array, what: Errors) -> Array:
        """A row of measurements for each vector."""
        scope = Scope(self.arithmetic, self.at(vectors), depth=1)
        scope.batch = count = len(vectors)
        rows = [_by_vector(measured, count) for measured in what(scope)]
        return np.concatenate([vectors[:, :0], *rows], axis=1)

    def linearised(self, vector: Array, what: Errors, step: float) -> tuple[Array, Array]:
        """The measurements, and how they change with a step in each entry."""
        rows = self.measure(np.concatenate([vector[None], vector + step * self.arithmetic.identity(len(vector))]), what)
        return rows[0], (rows[1:] - rows[0]).T


def _roots(arithmetic: Arithmetic, values: Array) -> list[Any]:
    """The roots of the parabola through these values at 1, 2 and 3, counted from 2."""
    before, c, after = values[:, None]
    half = arithmetic.number(Fraction(1, 2))[0]
    a, b = (after + before) * half - c, (after - before) * half
    if arithmetic.equal(a, 0 * a) > UNKNOWN:
        return [-c * arithmetic.entrywise("reciprocal", b)]
    root, scale = arithmetic.entrywise("sqrt", b * b - 4 * a * c), arithmetic.entrywise("reciprocal", 2 * a)
    return [(root - b) * scale, (-root - b) * scale]


def _along_a_line(unknowns: Unknowns, block: Block, project: Callable[[Array], Array]) -> Array:
    """Meet nonlinear equations by scaling the symbol, or by moving one entry, within the linear constraints."""
    arithmetic, start = unknowns.arithmetic, project(unknowns.start)

    def errors(vectors: Array) -> Array:
        return unknowns.measure(vectors, lambda scope: differences(scope, block.curved))

    if arithmetic.equal(error := errors(start[None]), 0 * error) > UNKNOWN:
        return start
    origin, found = project(0 * start), []
    moves = (project(start + step) - start for step in arithmetic.identity(len(start))[:2])
    for base, direction in ((origin, start - origin), *((start, move) for move in moves)):
        try:
            values = errors(np.array([base + k * direction for k in (1, 2, 3)]))
            column = next(k for k in range(error.size) if arithmetic.equal(error[:, k], 0 * error[:, k]) < 0)
            for root in _roots(arithmetic, values[:, column]):
                vector = base + (root + 2) * direction
                if arithmetic.equal(errors(vector[None]), 0 * error) > UNKNOWN:
                    found.append(vector)
        except (*NO_VALUE, StopIteration):
            continue
        if found and (arithmetic.dtype is float or all(map(is_rational, found[-1]))):
            return found[0] if arithmetic.dtype is float else found[-1]
    if not found:
        raise Undefined
    return found[0]


def solved(arithmetic: Arithmetic, point: Point, blocks: Sequence[Block]) -> Point:
    """The point with each block's symbols moved onto its equations."""
    for block in blocks:
        point = _solved_block(Unknowns(arithmetic, point, block.symbols), block)
    return point


def _solved_block(unknowns: Unknowns, block: Block) -> Point:
    error, slopes = unknowns.linearised(unknowns.start, lambda scope: differences(scope, block.linear), 1)

    def project(vector: Array) -> Array:
        if not error.size:
            return vector
        moved = 0 if vector is unknowns.start else slopes @ (vector - unknowns.start)
        return vector + unknowns.arithmetic.solve(slopes, -error - moved)

    return unknowns.at(_along_a_line(unknowns, block, project) if block.curved else project(unknowns.start))
