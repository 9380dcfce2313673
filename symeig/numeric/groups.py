"""Hypotheses that share symbols, and their instances in floats. Unconnected groups never cost each other anything."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from symeig.core.term import Formula, Term, free_symbols
from symeig.numeric.arithmetic import NO_VALUE
from symeig.numeric.evaluation import COUNTS, Point
from symeig.numeric.sampling import Sample, Sampler
from symeig.numeric.settings import Setting, trial_settings
from symeig.numeric.system import System

_SOLVED_WHOLE = 12  # a larger group first tries to extend the instances of the groups that it grew from
_FAINT = 0.02
_PATIENCE = 3
_ATTEMPTS = ((0, "fine"), (0, "frame"), (1, "fine"), (0, "positive"), (2, "fine"), (0, "whole"), (0, "plain"))
_DESCENTS = {2: 0, 6: 3}  # after which attempt Gauss–Newton is tried, and from which


def is_long_shot(setting: Setting, trial: int) -> bool:
    """After some trials without an instance, only other sizes can help. The least are easiest, and get a full try."""
    return trial >= _PATIENCE and max(setting.values(), default=2) > 1


class Readings:
    """The systems that some hypotheses can be read as, each made when it is first needed."""

    def __init__(self, hypotheses: Sequence[Formula], symbols: Sequence[Term], known: Point | None = None) -> None:
        self.hypotheses, self.symbols, self.known = hypotheses, symbols, known or {}
        self._systems: dict[int, System] = {}
        self._samplers: dict[tuple[int, ...], Sampler] = {}
        self._counts = [symbol for symbol in symbols if symbol.op in COUNTS]

    def sampler(self, variant: int, setting: Setting) -> Sampler:
        """Raises `Undefined` if a symbol is too large."""
        if variant not in self._systems:
            self._systems[variant] = System(self.hypotheses, self.symbols, variant, self.known)
        key = (variant, *(setting[symbol] for symbol in self._counts))
        if key not in self._samplers:
            counts = {symbol: setting[symbol] for symbol in self._counts}
            self._samplers[key] = Sampler(self._systems[variant], {**self.known, **counts})
        return self._samplers[key]

    def generic(self, setting: Setting, trial: int, *, briefly: bool = False) -> Point | None:
        """An instance in floats, with no vector or matrix zero if that can be helped."""
        names = " ".join(symbol.name for symbol in self.symbols[:8] if symbol.op not in COUNTS)
        seed, trivial, starts = crc32(f"{names} {trial}".encode()), None, []
        try:
            for k, (variant, style) in enumerate(_ATTEMPTS[:1] if briefly else _ATTEMPTS):
                sample, is_met = self.sampler(variant, setting).attempt(style, seed + k, repairs=4 if briefly else 10)
                if is_met and not _has_zero(sample):
                    return _frozen(sample)
                trivial = trivial or (sample if is_met else None)
                starts.append(sample)
                if k in _DESCENTS:
                    start = starts[_DESCENTS.get(k, 0)]
                    start = start.unsolved() if _has_zero(start) else start  # a descent would never leave zero
                    found = start.sampler.descended(start, (), margin=0.01 * (k <= 2), move_all=True)
                    if found and not _has_zero(found):
                        return _frozen(found)
            return _frozen(trivial) if trivial else None
        except NO_VALUE:
            return None


def _has_zero(sample: Sample) -> bool:
    values = (sample.scope.own[symbol] for symbol in sample.drawn if symbol not in sample.sampler.system.zeros)
    return any(value.size > 1 and abs(value).max() < 1e-6 for value in values)


def _frozen(sample: Sample) -> Point:
    point, system = dict(sample.scope.own), sample.sampler.system
    point.update({symbol: sample.scope(symbol) for symbol in system.definitions if symbol.op == "real"})
    for witness in system.witnesses:
        del point[witness]
    return point


class Group:
    """The groups in `parents`, joined by one more hypothesis."""

    def __init__(self, parents: Sequence[Group], hypothesis: Formula) -> None:
        self.parents, self.hypothesis = parents, hypothesis
        self.hypotheses: tuple[Formula, ...] = (*sum((parent.hypotheses for parent in parents), ()), hypothesis)
        self.symbols: dict[Term, None] = {}
        self.counts: dict[Term, None] = {}
        for parent in parents:
            self.symbols |= parent.symbols
            self.counts |= parent.counts
        for symbol in free_symbols(hypothesis):
            (self.counts if symbol.op in COUNTS else self.symbols)[symbol] = None
        self._points: dict[tuple[int, ...], Point | None] = {}
        self._has_instance: dict[tuple[Formula, ...], bool] = {}
        self._is_faint: dict[tuple[Formula, ...], bool] = {}

    @cached_property
    def readings(self) -> Readings:
        return Readings(self.hypotheses, [*self.counts, *self.symbols])

    def _instances(self, rules: tuple[Formula, ...]) -> Iterator[Point]:
        is_barren = True
        for trial, setting in enumerate(trial_settings(list(self.counts), rules)):
            if (point := self.point(setting, trial, briefly=is_barren and is_long_shot(setting, trial))) is not None:
                is_barren = False
                yield point

    def has_instance(self, rules: tuple[Formula, ...]) -> bool:
        if rules not in self._has_instance:
            self._has_instance[rules] = next(self._instances(rules), None) is not None
        return self._has_instance[rules]

    def is_faint(self, rules: tuple[Formula, ...]) -> bool:
        """Whether every instance has a value that is close to zero, but is not zero."""
        if rules not in self._is_faint:
            values = ([v for v in point.values() if isinstance(v, np.ndarray)] for point in self._instances(rules))
            faint = (any(0 < abs(value).max() < _FAINT for value in arrays) for arrays in values)
            self._is_faint[rules] = next(faint, False) and all(faint)
        return self._is_faint[rules]

    def point(self, setting: Setting, trial: int, *, briefly: bool) -> Point | None:
        def key(group: Group) -> tuple[int, ...]:
            return trial, briefly, *(setting[symbol] for symbol in group.counts)

        waiting = [self]  # a stack, since the line of parents may be too long to recurse along
        while waiting:
            group = waiting.pop()
            parents = group.parents if len(group.hypotheses) > _SOLVED_WHOLE else ()
            if key(group) in group._points:
                continue
            if missing := [parent for parent in parents if key(parent) not in parent._points]:
                waiting += [group, *missing]
            else:
                points = [parent._points[key(parent)] for parent in parents]
                group._points[key(group)] = group._grown(points, setting, trial, briefly=briefly)
        return self._points[key(self)]

    def _grown(self, points: list[Point | None], setting: Setting, trial: int, *, briefly: bool) -> Point | None:
        known: dict[Term, object] = {}
        for point in points:
            if point is None:
                return None
            known.update(point)
        if known:
            grown = Readings([self.hypothesis], free_symbols(self.hypothesis), known).generic(
                setting, trial, briefly=briefly
            )
            if grown is not None:
                return grown
        return self.readings.generic(setting, trial, briefly=briefly)


@lru_cache(maxsize=512)
def joined(parents: tuple[Group, ...], hypothesis: Formula) -> Group:
    """A group's points depend on its hypotheses alone, so every problem with those hypotheses shares them."""
    return Group(parents, hypothesis)
