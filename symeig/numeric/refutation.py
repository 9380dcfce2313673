"""The search for a counterexample. Floats find candidates, and only exact arithmetic accepts one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from symeig.core.existence import stated_conditions
from symeig.core.formulas import eq
from symeig.core.term import Formula, Term, free_symbols
from symeig.numeric.arithmetic import FALSE, LIKELY, NO_VALUE, TRUE, UNKNOWN, Array
from symeig.numeric.degrees import is_entire
from symeig.numeric.evaluation import COUNTS, Scope
from symeig.numeric.exact import EXACT
from symeig.numeric.groups import Readings
from symeig.numeric.sampling import Sample, Sampler
from symeig.numeric.scalars import Undefined, is_enclosure
from symeig.numeric.settings import Setting, search_settings, settle, uniform
from symeig.numeric.small_integers import sieved
from symeig.numeric.system import kernel_of
from symeig.numeric.truth import ORDERS, truth

_FIRST_STYLES = ("one", "plain", "whole", "plain", "fine", "sparse", "frame")
_LATER_STYLES = (
    *("plain", "mixed", "special", "sparse", "frame", "mixed", "whole", "alike", "spread", "zero", "singular"),
    *("small", "plain", "special", "large", "alike", "negative", "positive", "mixed", "huge", "rank one", "diagonal"),
)
_GENERIC_BY = 3  # so many of the first styles show whether an identity fails
_ATTEMPTS_A_TURN = 11
_MAX_EXACT_UNKNOWNS = 75
_MAX_MOVED = 50
_SIEVED_TURNS = 3
_VARIANTS = (0, 0, 1, 2)
_MARGINS = (1e-6, 1e-1, 1e-3)
QUICK_WORK, THOROUGH_WORK = 6_000, 90_000  # in operations on floats, a few microseconds each
_ONE_SIDED = ORDERS | {"positive", "nonnegative", "positive_definite", "positive_semidefinite"}


def _is_small(sampler: Sampler) -> bool:
    return max(sampler.entries.values(), default=1) <= 4


@dataclass(frozen=True)
class Find:
    """An instance that is certain."""

    setting: Setting
    sample: Sample
    scope: Scope

    @property
    def values(self) -> dict[Term, Array]:
        return {symbol: self.scope.own[symbol] for symbol in self.sample.drawn}


class Hunt:
    """Looks for exact instances of the hypotheses in which the claim is false, and counts the work that it does."""

    def __init__(
        self, hypotheses: Sequence[Formula], claim: Formula, rules: tuple[Formula, ...], also: Sequence[Term] = ()
    ) -> None:
        symbols = free_symbols(*hypotheses, claim, *also)
        self.claim, self.rules, self.readings = claim, rules, Readings(hypotheses, symbols)
        self.counts = [symbol for symbol in symbols if symbol.op in COUNTS]
        formulas = (*hypotheses, claim) if any(symbol.op == "function" for symbol in symbols) else ()
        self.smoothness = [c for formula in formulas for c in stated_conditions(formula) if c.op == "differentiable"]
        self.is_one_sided = kernel_of(claim)[2].op in _ONE_SIDED
        self.work = 0
        self._fruitless: list[tuple[Setting, int, bool]] = []

    @cached_property
    def _is_identity(self) -> bool:
        """Whether it equates entire functions of free symbols, so that generic values are as telling as any."""
        equation = kernel_of(self.claim)[2]
        if self.readings.hypotheses or equation.op != "eq":
            return False
        reals = [symbol for symbol in equation.symbols if symbol.op not in COUNTS]
        return all(is_entire(side, symbol, {}) for side in equation.args for symbol in reals)

    def certain(self, setting: Setting, sample: Sample, drawn: dict[Term, Array]) -> Find | None:
        """The one gate: these draws, moved onto the equations, meet every hypothesis and break the claim."""
        system = sample.sampler.system
        unknowns = [sum(drawn[symbol].size for symbol in block.symbols) for block in sample.blocks]
        if max(unknowns, default=0) > _MAX_EXACT_UNKNOWNS:
            return None
        self.work += sum(2 * value.size for value in drawn.values()) + sum(
            40 + 4 * count**2 + count**3 // 4 for count in unknowns
        )
        try:
            scope = Scope(EXACT, sample.exact(drawn))
        except NO_VALUE:
            return None
        is_certain = (
            not any(is_enclosure(x) for block in sample.blocks for s in block.symbols for x in scope.own[s].flat)
            and all(truth(scope, formula) >= LIKELY for formula in system.built)
            and truth(scope, self.claim) == FALSE
            and all(truth(scope, formula) == TRUE for formula in (*system.checks, *self.smoothness))
            and all(truth(Scope(EXACT, setting), rule) == TRUE for rule in self.rules)
        )
        self.work += scope.work + scope.cost // 4
        return Find(setting, sample, scope) if is_certain else None

    def _confirmed(self, setting: Setting, sample: Sample, closely: bool) -> Find | None:
        """`closely` also tries a sample at which floats see nothing wrong but cannot be sure."""
        before = sample.scope.work
        verdict = truth(sample.scope, self.claim)
        self.work += sample.scope.work - before
        if (verdict == TRUE and self.claim.symbols) or (verdict >= UNKNOWN and not closely):
            return None
        tries = None if verdict == FALSE else 1 if verdict >= UNKNOWN or not closely else 3
        return next(
            filter(None, (self.certain(setting, sample, d) for d in islice(sample.exact_draws(self.claim), tries))),
            None,
        )

    def at(self, setting: Setting, turn: int, closely: bool = False) -> Find | None:
        """Turn 0 tries the plain and the generic. Later ones try the degenerate and extreme, and search locally."""
        if (setting, turn, closely) in self._fruitless:
            return None
        if (find := self._at(setting, turn, closely)) is None:
            self._fruitless.append((setting, turn, closely))
        return find

    def _at(self, setting: Setting, turn: int, closely: bool) -> Find | None:
        numbers = range(_ATTEMPTS_A_TURN * (turn - 1), _ATTEMPTS_A_TURN * turn) if turn else ()
        later = [(_VARIANTS[k % len(_VARIANTS)], _LATER_STYLES[k % len(_LATER_STYLES)]) for k in numbers]
        for k, (variant, style) in enumerate(later if turn else [(0, style) for style in _FIRST_STYLES]):
            if k == _GENERIC_BY and not turn and not closely and self._is_identity:
                break
            try:
                sampler = self.readings.sampler(variant, setting)
            except NO_VALUE:
                self.work += 100
                return None
            if sampler.pending and max(sampler.entries.values()) > _MAX_EXACT_UNKNOWNS:
                return None
            before = sampler.work
            samples = self._samples(sampler, style, turn, k)
            is_telling = _is_small(sampler) or (style == "whole" and not turn)
            find = next(filter(None, (self._confirmed(setting, s, closely and is_telling) for s in samples)), None)
            self.work += sampler.work - before + 10
            if find:
                return find
        return None

    def _samples(self, sampler: Sampler, style: str, turn: int, attempt: int) -> Iterator[Sample]:
        sample, is_met = sampler.attempt(style, 100 * turn + attempt, repairs=6 if turn else 3)
        if is_met:
            yield sample
        if 0 < turn <= _SIEVED_TURNS and not attempt:
            yield from sieved(sampler, self.claim, turn)
        descends = attempt == _ATTEMPTS_A_TURN // 2 + 1 or (_is_small(sampler) and attempt == 1 and turn > 1)
        if turn and descends and sum(sampler.entries.values()) <= _MAX_MOVED and (self.is_one_sided or not is_met):
            margin = _MARGINS[turn % len(_MARGINS)]
            if moved := sampler.descended(sample, [~self.claim], margin, move_all=turn % 2 == 0):
                yield moved

    def finds(self, budget: int) -> Iterator[Find]:
        """Counterexamples, until the budget is spent. Half of it goes on many settings, and half on small ones."""
        thorough, visited = budget > QUICK_WORK, []
        for setting in search_settings(self.counts, self.rules, thorough):
            if self.work > (budget // 2 if thorough else budget):
                break
            visited.append(setting)
            if find := self.at(setting, 0, closely=thorough and self.work < budget // 4):
                yield find
        visited.sort(key=lambda setting: sum(setting.values()))
        budget = max(budget, self.work + budget // 2) if thorough else budget
        for turn in range(1, 2 if not thorough else 3 if self._is_identity else 40):
            for setting in visited[: 30 // turn + 4]:
                if self.work > budget:
                    return
                if find := self.at(setting, turn, closely=thorough and turn < 5):
                    yield find

    def beside(self, setting: Setting) -> Find:
        """A find whose counts agree with those that the setting has. Raises `Undefined` if there is none."""
        rules = self.rules and (*self.rules, *(eq(symbol, value) for symbol, value in setting.items()))
        free = [symbol for symbol in self.counts if symbol not in setting]
        for turn, level in product(range(3), range(1, 5 if free else 2)):
            settled = settle(setting | uniform(free, level), rules)
            if settled is not None and setting.items() <= settled.items() and (find := self.at(settled, turn)):
                return find
        raise Undefined
