"""The search for a counterexample. Floats find candidates, and only exact arithmetic accepts one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from random import Random

import numpy as np

from symeig.numeric import draws
from symeig.numeric.arithmetic import FALSE, LIKELY, NO_VALUE, TRUE, UNKNOWN, Array
from symeig.numeric.evaluation import COUNTS, Scope
from symeig.numeric.exact import EXACT
from symeig.numeric.groups import Readings
from symeig.numeric.sampling import Sample
from symeig.numeric.scalars import Scalar, Undefined, is_enclosure, is_rational
from symeig.numeric.settings import Setting, search_settings, settle, smaller_settings, uniform
from symeig.numeric.system import kernel_of
from symeig.numeric.truth import ORDERS, truth
from symeig.terms.existence import stated_conditions
from symeig.terms.formulas import eq
from symeig.terms.term import Formula, Term, free_symbols

# Each attempt is a variant of the system and a style of drawing.
_FIRST = ((0, "one"), (0, "plain"), (0, "whole"), (0, "plain"), (0, "fine"), (0, "sparse"), (0, "frame"))
_LATER = (
    *("plain", "mixed", "special", "sparse", "frame", "mixed", "whole", "alike", "spread", "mixed", "singular"),
    *("small", "plain", "special", "large", "mixed", "negative", "positive", "zero", "huge", "rank one", "diagonal"),
)
_WORK = {False: 6_000, True: 90_000}  # by `thorough`, in evaluated operations
_SHRINKING_WORK = 4_000
_EXACT_COST = 4
_PLAINEST = (0, 1, -1, 2)
_ONE_SIDED = ORDERS | {"positive", "nonnegative", "positive_definite", "positive_semidefinite"}


def _ugliness(x: Scalar) -> int:
    if not is_rational(x):
        return 1000
    return int(
        2 * min(abs(x.numerator), 20 + abs(x.numerator).bit_length()) + (x < 0) + 5 * (x.denominator - 1).bit_length()
    )


@dataclass(frozen=True)
class Find:
    """An instance that is certain."""

    setting: Setting
    sample: Sample
    scope: Scope

    @property
    def values(self) -> dict[Term, Array]:
        return {symbol: self.scope.own[symbol] for symbol in self.sample.drawn}

    @property
    def ugliness(self) -> int:
        return sum(_ugliness(x) for value in self.values.values() for x in value.flat)


class Hunt:
    """Looks for an exact instance of the hypotheses in which the claim is false."""

    def __init__(
        self, hypotheses: Sequence[Formula], claim: Formula, rules: tuple[Formula, ...], also: Sequence[Term] = ()
    ) -> None:
        symbols = free_symbols(*hypotheses, claim, *also)
        self.claim, self.rules, self.readings = claim, rules, Readings(hypotheses, symbols)
        self.counts = [symbol for symbol in symbols if symbol.op in COUNTS]
        formulas = (*hypotheses, claim) if any(symbol.op == "function" for symbol in symbols) else ()
        self.smoothness = [c for formula in formulas for c in stated_conditions(formula) if c.op == "differentiable"]
        self.work = 0

    def _certain(self, setting: Setting, sample: Sample, drawn: dict[Term, Array]) -> Find | None:
        system = sample.sampler.system
        self.work += (
            _EXACT_COST * sum(len(b.linear) * sum(drawn[s].size for s in b.symbols) ** 2 for b in sample.blocks) // 8
        )
        try:
            scope = Scope(EXACT, sample.exact(drawn))
            if any(is_enclosure(x) for block in sample.blocks for s in block.symbols for x in scope.own[s].flat):
                return None
        except NO_VALUE:
            return None
        is_certain = (
            all(truth(scope, formula) >= LIKELY for formula in system.built)
            and truth(scope, self.claim) == FALSE
            and all(truth(scope, formula) == TRUE for formula in (*system.checks, *self.smoothness))
        )
        self.work += scope.work * _EXACT_COST * max(1, max(setting.values(), default=1) ** 2 // 4)
        return Find(setting, sample, scope) if is_certain else None

    def _confirmed(self, setting: Setting, sample: Sample, look_closely: bool) -> Find | None:
        """`look_closely` also tries a sample at which floats see nothing wrong but cannot be sure."""
        before = sample.scope.work
        verdict = truth(sample.scope, self.claim)
        self.work += sample.scope.work - before
        if verdict == TRUE or (verdict >= UNKNOWN and not look_closely):
            return None
        for drawn in sample.exact_draws():
            if (find := self._certain(setting, sample, drawn)) or verdict >= UNKNOWN:
                return find
        return None

    def at(self, setting: Setting, turn: int, look_closely: bool = False) -> Find | None:
        """Turn 0 tries the plain and the generic. Later ones try the degenerate and extreme, and search locally."""
        later = [((0, 0, 1, 2)[k % 4], _LATER[k % len(_LATER)]) for k in range(11 * turn - 11, 11 * turn)]
        for k, (variant, style) in enumerate(later if turn else _FIRST):
            try:
                sampler = self.readings.sampler(variant, setting)
            except NO_VALUE:
                self.work += 100
                return None
            before = sampler.work
            sample, is_met = sampler.attempt(style, 100 * turn + k, repairs=6 if turn else 3)
            find = None
            if is_met:
                find = self._confirmed(
                    setting, sample, look_closely and (turn > 0 or style in ("one", "whole")) and k % 2 == 0
                )
            is_one_sided = kernel_of(self.claim)[2].op in _ONE_SIDED
            if not find and turn and k == 6 and (is_one_sided or not is_met):
                margin = (1e-2, 1e-4, 1e-6)[turn % 3]
                if moved := sampler.descended(sample, [~self.claim], margin, move_all=False):
                    find = self._confirmed(setting, moved, look_closely=False)
            self.work += sampler.work - before + 10
            if find:
                return find
        return None

    def finds(self, thorough: bool) -> Iterator[Find]:
        """Counterexamples, shrunk, until the budget is spent."""
        settings = search_settings(self.counts, self.rules, thorough)
        visited: list[Setting] = []
        for turn in count():
            for setting in settings if not turn else sorted(visited, key=lambda s: sum(s.values()))[: 30 // turn + 4]:
                if self.work > _WORK[thorough] * (1 if turn or not thorough else 0.5):
                    break
                if find := self.at(
                    setting, turn, look_closely=thorough and sum(setting.values()) < (9 if turn else 13)
                ):
                    yield self.plainest(self._smallest(find, turn, visited if not turn else []))
                visited += [] if turn else [setting]
            if not visited or self.work > _WORK[thorough] or turn == (40 if thorough else 1):
                return

    def beside(self, setting: Setting) -> Find:
        """A find whose counts agree with those that the setting has. Raises `Undefined` if there is none."""
        rules = self.rules and (*self.rules, *(eq(symbol, value) for symbol, value in setting.items()))
        free = [symbol for symbol in self.counts if symbol not in setting]
        for turn, level in product(range(3), range(1, 5 if free else 2)):
            settled = settle(setting | uniform(free, level), rules)
            if settled is not None and setting.items() <= settled.items() and (find := self.at(settled, turn)):
                return self.plainest(find) if find.sample.blocks else find
        raise Undefined

    def _smallest(self, find: Find, turn: int, barren: list[Setting]) -> Find:
        barren, limit = list(barren), self.work + 4 * _SHRINKING_WORK
        is_subtle = truth(find.sample.scope, self.claim) >= UNKNOWN
        while True:
            for setting in smaller_settings(find.setting, self.rules):
                if setting in barren or self.work > limit:
                    continue
                barren.append(setting)
                if smaller := self.at(setting, 0, is_subtle) or (self.at(setting, turn, is_subtle) if turn else None):
                    find = smaller
                    break
            else:
                return find

    def plainest(self, find: Find) -> Find:
        limit = self.work + _SHRINKING_WORK
        for symbol in find.values:
            for value in self._plainer(find, symbol):
                find = self._improved(find, symbol, value, limit)
        for symbol, start in find.values.items():
            traits = find.sample.sampler.system.traits[symbol]
            for place in np.ndindex(start.shape):
                for entry in _PLAINEST:
                    value = find.values[symbol].copy()
                    if _ugliness(entry) < _ugliness(value[place]):
                        value[place] = entry
                        find = self._improved(find, symbol, draws.mirrored(value, traits), limit)
        return find

    def _plainer(self, find: Find, symbol: Term) -> Iterator[Array]:
        """Whole values to try, for symbols whose entries cannot change one at a time."""
        sampler = find.sample.sampler
        yield np.zeros(sampler.shapes[symbol], dtype=object)
        if sampler.system.traits[symbol] or symbol in sampler.own:
            for seed, style in enumerate(("zero", "sparse", "sparse", "plain")):
                yield sampler.draw(symbol, style, Random(seed))

    def _improved(self, find: Find, symbol: Term, value: Array, limit: int) -> Find:
        if self.work > limit or sum(map(_ugliness, value.flat)) >= sum(map(_ugliness, find.scope.own[symbol].flat)):
            return find
        other = self._certain(find.setting, find.sample, find.values | {symbol: value})
        return other if other and other.ugliness < find.ugliness else find
