"""Making a counterexample simpler: first smaller sizes, and then plainer entries."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random

import numpy as np

from symeig.core.term import Term
from symeig.numeric import draws
from symeig.numeric.arithmetic import UNKNOWN, Array
from symeig.numeric.refutation import Find, Hunt
from symeig.numeric.scalars import Scalar, each, is_rational
from symeig.numeric.settings import Setting, settle, smaller_settings
from symeig.numeric.truth import truth

_SIZE_WORK, _ENTRY_WORK = 12_000, 6_000
_PLAIN_ENOUGH = 8  # the mean ugliness of entries below which no fresh start is tried


@lru_cache(maxsize=1024)
def _of_ratio(top: int, bottom: int) -> int:
    return 2 * min(abs(top), 10 + 2 * top.bit_length()) + (top < 0) + 4 * (bottom - 1).bit_length()


def _ugliness(x: Scalar) -> int:
    return _of_ratio(*x.as_integer_ratio()) if is_rational(x) else 100


def _total(*values: Array) -> int:
    return sum(_ugliness(x) for value in values for x in value.flat)


def _rounded(value: Array, largest: int) -> Array:
    """Whole numbers in about the same proportions."""
    floats = value.astype(float)
    scale = largest / (abs(floats).max() or 1)
    return each(round, floats * scale)


class _Shrinker:
    def __init__(self, hunt: Hunt, find: Find) -> None:
        self.hunt, self.find, self.limit = hunt, find, 0
        self.is_subtle = truth(find.sample.scope, hunt.claim) >= UNKNOWN  # floats cannot see what is wrong

    def _without_a_row(self) -> Iterator[Find | None]:
        """The instance with one position of one size struck out of every symbol."""
        find = self.find
        for size, length in find.setting.items():
            sides = {side for symbol in find.values for side in symbol.shape if size in side.symbols}
            setting = find.setting | {size: length - 1}
            if sides != {size} or length == 1 or settle(setting, self.hunt.rules) != setting:
                continue
            sampler = self.hunt.readings.sampler(find.sample.sampler.system.variant, setting)
            for position in range(length):
                kept = [k for k in range(length) if k != position]
                drawn = {
                    s: value[kept if s.rows is size else slice(None)][:, kept if s.columns is size else slice(None)]
                    for s, value in find.values.items()
                }
                yield self.hunt.certain(setting, replace(find.sample, sampler=sampler, drawn=drawn), drawn)

    def _afresh(self, turn: int, tried: list[tuple[Setting, int]]) -> Iterator[Find | None]:
        for setting in smaller_settings(self.find.setting, self.hunt.rules):
            if (setting, turn) not in tried:
                tried.append((setting, turn))
                yield self.hunt.at(setting, turn, self.is_subtle)

    def sizes(self) -> None:
        limit, tried = self.hunt.work + _SIZE_WORK, list[tuple[Setting, int]]()
        # An identity without hypotheses that holds at generic values holds at all of them.
        is_generic = not self.hunt.readings.hypotheses and self.hunt.claim.op == "eq"

        def candidates() -> Iterator[Find | None]:
            yield from self._afresh(0, tried)
            if not is_generic:
                yield from self._without_a_row()
                for turn in (1, 2):
                    yield from self._afresh(turn, tried)

        while True:
            for smaller in candidates():
                if smaller:
                    self.find = smaller
                    break
                if self.hunt.work > limit:
                    return
            else:
                return

    def _try(self, changes: dict[Term, Array]) -> None:
        find, values = self.find, self.find.values
        if self.hunt.work < self.limit and _total(*changes.values()) < _total(*(values[s] for s in changes)):
            self._take(self.hunt.certain(find.setting, find.sample, values | changes))

    def _take(self, other: Find | None) -> None:
        if other and _total(*other.values.values()) < _total(*self.find.values.values()):
            self.find = other

    def _is_ugly(self) -> bool:
        values = self.find.values.values()
        return _total(*values) > _PLAIN_ENOUGH * sum(value.size for value in values)

    def _whole_values(self, symbol: Term) -> Iterator[Array]:
        sampler, value = self.find.sample.sampler, self.find.values[symbol]
        yield 0 * value
        if sampler.system.traits[symbol] or symbol in sampler.own:  # its entries may not change one at a time
            for seed, style in enumerate(("zero", "sparse", "sparse", "plain")):
                yield sampler.draw(symbol, style, Random(seed))
        yield from (_rounded(value, largest) for largest in (1, 3, 10, 100))

    def entries(self) -> None:
        self.limit = self.hunt.work + _ENTRY_WORK
        for largest in (2, 5, 20):
            if self._is_ugly():
                self._try({symbol: _rounded(value, largest) for symbol, value in self.find.values.items()})
        for turn in (0, 1):
            if self._is_ugly() and self.hunt.work < self.limit - _ENTRY_WORK // 2:
                self._take(self.hunt.at(self.find.setting, turn, self.is_subtle))
        for symbol in self.find.values:
            for value in self._whole_values(symbol):
                self._try({symbol: value})
        places = [(s, at) for s, value in self.find.values.items() for at in reversed(list(np.ndindex(value.shape)))]
        unchanged = 0
        for symbol, place in places * 3:
            before = self.find
            self._one_entry(symbol, place)
            if (unchanged := unchanged + 1 if self.find is before else 1) == len(places):
                break

    def _one_entry(self, symbol: Term, place: tuple[int, ...]) -> None:
        if (start := self.find.scope.own[symbol][place]) == 0:
            return
        traits, x = self.find.sample.sampler.system.traits[symbol], float(start)
        near = () if type(start) is int else (Fraction(x).limit_denominator(4),)
        for entry in dict.fromkeys((0, 1, -1, 2, int(x / 8), int(x / 2), round(x), *near)):
            if self.hunt.work < self.limit and _ugliness(entry) < _ugliness(self.find.scope.own[symbol][place]):
                value = self.find.scope.own[symbol].copy()
                value[place] = entry
                self._try({symbol: draws.mirrored(value, traits)})


def shrunk(hunt: Hunt, find: Find) -> Find:
    shrinker = _Shrinker(hunt, find)
    shrinker.sizes()
    with suppress(OverflowError):  # entries too large for floats are left as they are
        shrinker.entries()
    return shrinker.find
