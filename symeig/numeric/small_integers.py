"""Thousands of instances with tiny whole entries at once, for equations that are linear in no symbol."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import numpy as np

from symeig.core.term import Formula
from symeig.numeric.arithmetic import FLOATS, NO_VALUE, TOLERANCE, Array, Floats
from symeig.numeric.evaluation import Scope
from symeig.numeric.sampling import Sample, Sampler
from symeig.numeric.solving import Unknowns, differences

_CANDIDATES = 3000
_SURVIVORS = 25
_MAX_ENTRIES = 27
_POOLS = ((0, 0, 1, -1), (0, 1, -1, 1, -1, 2, -2, 0), (0, 0, 0, 0, 0, 1, 1, -1))


class _Lenient(Floats):
    """Most batches hold a singular matrix. It gets a large inverse, which meets no equation, so the rest can go on."""

    def of_matrix(self, name: str, matrix: Array) -> Array:
        if name == "inverse":
            is_singular = abs(np.linalg.det(matrix))[..., None, None] < TOLERANCE
            return np.linalg.inv(np.where(is_singular, self.identity(matrix.shape[-1]) * np.pi / 1000, matrix))
        return super().of_matrix(name, matrix)


_LENIENT = _Lenient(
    noise=FLOATS.noise, max_side=FLOATS.max_side, max_entries=FLOATS.max_entries, max_work=FLOATS.max_work
)


def sieved(sampler: Sampler, claim: Formula, seed: int) -> Iterator[Sample]:
    """Samples that meet the hypotheses, and at which the claim, if it is an equation, fails."""
    system = sampler.system
    if not system.equations or (entries := sum(sampler.entries.values())) > _MAX_ENTRIES:
        return
    sampler.work += 100 * entries
    pool = np.array(_POOLS[seed % len(_POOLS)], dtype=float)
    picks = np.frombuffer(Random(seed).randbytes(_CANDIDATES * entries), dtype=np.uint8) % len(pool)
    vectors = pool[picks].reshape(_CANDIDATES, entries)
    try:
        point = {**sampler.fixed, **{symbol: np.zeros(shape) for symbol, shape in sampler.shapes.items()}}
        unknowns = Unknowns(_LENIENT, point, list(sampler.shapes))
        errors = unknowns.measure(vectors, lambda scope: differences(scope, system.equations))
        vectors = vectors[(abs(errors) < TOLERANCE).all(axis=1)]
    except NO_VALUE:
        return
    if len(vectors) and claim.op == "eq":
        with suppress(*NO_VALUE):
            errors = unknowns.measure(vectors, lambda scope: differences(scope, [claim]))
            vectors = vectors[(abs(errors) > TOLERANCE).any(axis=1)]
    for vector in vectors[:_SURVIVORS]:
        scope = Scope(FLOATS, unknowns.at(vector))
        if sampler.failing(scope) is None:
            drawn = {symbol: scope.own[symbol].astype(int).astype(object) for symbol in sampler.shapes}
            yield Sample(sampler, drawn, [], scope)
