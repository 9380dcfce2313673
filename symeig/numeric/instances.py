"""Seeded instances of some hypotheses, on which claims are spot-checked and refuted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import numpy as np

from symeig.core.errors import ShapeError
from symeig.core.formulas import FALSE, for_all
from symeig.core.outcomes import surely
from symeig.core.substitution import substitute
from symeig.core.term import Formula, Term, free_symbols
from symeig.numeric import draws
from symeig.numeric.arithmetic import FLOATS, LIKELY, NO_VALUE, TRUE, UNKNOWN, Truth
from symeig.numeric.counterexample import Counterexample, counterexample
from symeig.numeric.degrees import closure
from symeig.numeric.evaluation import COUNTS, Point, Scope
from symeig.numeric.exact import EXACT, as_rationals
from symeig.numeric.groups import Group, Readings, is_long_shot, joined
from symeig.numeric.implications import Goal, edges, goals
from symeig.numeric.refutation import QUICK_WORK, THOROUGH_WORK, Find, Hunt
from symeig.numeric.settings import size_bounds, trial_settings
from symeig.numeric.shrinking import shrunk
from symeig.numeric.system import conjuncts, within_range
from symeig.numeric.truth import about_counts, residual, truth

_TRIALS = 4
_COMMON = 8  # hypotheses about one symbol
_COMPLETIONS = 6  # how many finds may fail to fit the hypotheses that the claim does not touch


@dataclass(frozen=True)
class SpotCheck:
    """How a claim fared in floats. It is evidence, and never a proof.

    >>> from symeig import eq, matrix, size
    >>> from symeig.numeric import Instances
    >>> A = matrix("A", size("n"), size("n"))
    >>> Instances([]).spot_check(eq(A.T.T, A))
    SpotCheck(trials=4, worst_residual=0.0, sizes=(1, 2, 3, 4), failed=False, doubtful=0)
    """

    trials: int  # 0 if no instance of the hypotheses was found at which the claim could be evaluated
    worst_residual: float
    sizes: tuple[int, ...]
    failed: bool = False  # a trial broke the claim, and an exact counterexample confirms it
    doubtful: int = 0  # trials that broke the claim in floats alone; they are not among `trials`
    unmet: tuple[Goal, ...] = field(default=(), repr=False)  # the parts of the claim for which no instance was found


class Instances:
    """Instances that meet some hypotheses. Each is built once, and no answer depends on what was asked before.

    >>> from symeig import eq, matrix, size, symmetric
    >>> from symeig.numeric import Instances
    >>> A = matrix("A", size("n"), size("n"))
    >>> Instances([]).agrees(eq(A.T, A)), Instances([symmetric(A)]).agrees(eq(A.T, A))
    (False, True)
    """

    def __init__(self, hypotheses: Sequence[Formula] = ()) -> None:
        self._group_of: dict[Term, Group] = {}
        self._groups: dict[Group, None] = {}
        self._counts: dict[Term, None] = {}
        self._rules: tuple[Formula, ...] = ()  # the hypotheses on counts alone
        self._refutations: dict[Formula, Counterexample | None] = {}
        self._fared: dict[Goal, Truth] = {}
        for hypothesis in hypotheses:
            self._add(hypothesis)

    def extended(self, *formulas: Formula) -> Instances:
        """The instances that meet further hypotheses too."""
        other = copy(self)
        other._group_of, other._groups, other._counts = dict(self._group_of), dict(self._groups), dict(self._counts)
        other._refutations, other._fared = {}, {}
        for formula in formulas:
            other._add(formula)
        return other

    def _add(self, hypothesis: Formula) -> None:
        for formula in map(within_range, conjuncts(hypothesis)):
            symbols = free_symbols(formula)
            self._counts |= {symbol: None for symbol in symbols if symbol.op in COUNTS}
            rules = [formula] if about_counts(formula) else size_bounds(formula)
            self._rules += tuple(rule for rule in dict.fromkeys(rules) if rule not in self._rules)
            if not about_counts(formula):
                group = joined(tuple(self._touched(symbols)), formula)
                for parent in group.parents:
                    del self._groups[parent]
                self._groups[group] = None
                self._group_of |= dict.fromkeys(group.symbols, group)

    def _touched(self, symbols: Sequence[Term]) -> list[Group]:
        return list(dict.fromkeys(self._group_of[symbol] for symbol in symbols if symbol in self._group_of))

    def _goals(self, claim: Formula) -> Iterator[tuple[Instances, Goal]]:
        taken = (
            [*self._group_of, *self._counts, *claim.symbols] if claim.op in ("forall", "and", "iff", "implies") else ()
        )
        for goal in goals(surely(claim), taken):
            yield self.extended(*goal.premises) if goal.premises else self, goal

    def _open_indices(self, conclusion: Formula) -> list[Term]:
        """The free indices that no hypothesis speaks of, each after those that its range mentions."""
        if all(symbol.op != "index" for symbol in conclusion.symbols):
            return []
        found = [s for s in free_symbols(conclusion) if s.op == "index" and s not in self._counts]
        return sorted(found, key=lambda index: index.depth)

    def _sizes(self, formula: Formula) -> list[Term]:
        return [symbol for symbol in (*self._counts, *formula.symbols) if symbol.op == "size"]

    def _linked(self, *formulas: Formula) -> list[Term]:
        """The symbols of the formulas and of the hypotheses linked to them. A very common symbol links nothing."""
        symbols = free_symbols(*formulas)
        about: dict[Term, list[Formula]] = {}
        for group in self._touched(symbols):
            for hypothesis in group.hypotheses:
                for symbol in hypothesis.symbols:
                    about.setdefault(symbol, []).append(hypothesis)
        for rule in self._rules:
            for symbol in rule.symbols:
                about.setdefault(symbol, []).append(rule)
        links = {
            symbol: free_symbols(*(h for h in found if symbol.op not in COUNTS or about_counts(h)))
            for symbol, found in about.items()
            if symbol.op in COUNTS or len(found) <= _COMMON
        }
        return closure(symbols, lambda symbol: links.get(symbol, ()))

    def _points(self, formula: Formula) -> Iterator[Point]:
        """Generic instances in floats, at sizes that differ, with a value for each symbol of the formula."""
        symbols = free_symbols(formula)
        groups = self._touched(symbols)
        if not all(group in groups or group.has_instance(self._rules) for group in self._groups):
            return
        counts = dict.fromkeys(
            [*(s for group in groups for s in group.counts), *(s for s in symbols if s.op in COUNTS)]
        )
        loose = [symbol for symbol in symbols if symbol.op not in COUNTS and symbol not in self._group_of]
        reals = [symbol for symbol in loose if symbol.op == "real"]
        functions = [symbol for symbol in loose if symbol.op == "function"]
        for draw in range(2 if reals else 1):  # a second draw makes up for those outside the formula's domain
            is_barren = True
            for trial, setting in enumerate(trial_settings(list(counts), self._rules)):
                parts = [
                    group.point(setting, trial, briefly=is_barren and is_long_shot(setting, trial)) for group in groups
                ]
                parts += [_function_at(symbol, tuple((s, setting[s]) for s in counts), trial) for symbol in functions]
                parts.append(_drawn_freely(reals, setting, f"{trial} {draw}"))
                if None not in parts:
                    is_barren = False
                    point: dict[Term, Any] = dict(setting)
                    for part in parts:
                        point.update(part or {})
                    yield point

    def _trials(self, conclusion: Formula) -> Iterator[tuple[Scope, Formula, int]]:
        """Each instance at which floats have an opinion on the conclusion, with that opinion."""
        closed = for_all(self._open_indices(conclusion), conclusion)
        for point in self._points(closed):
            verdict = truth(scope := Scope(FLOATS, point), closed)
            if closed.op == "exists" and closed.args[0].op != "index" and verdict < LIKELY:
                verdict = LIKELY if closed.args[0].op == "real" and _has_witness(closed, point) else UNKNOWN
            if verdict != UNKNOWN:
                yield scope, closed, verdict

    def agrees(self, claim: Formula) -> bool:
        """False if floats break the claim at one of two instances. A cheap filter, which settles nothing."""
        with np.errstate(all="ignore"):
            return all(
                verdict > UNKNOWN
                for instances, goal in self._goals(claim)
                for *_, verdict in islice(instances._trials(goal.conclusion), 2)
            )

    def bears_out(self, claim: Formula) -> bool:
        """Whether there are instances, and the claim holds at each that a spot-check would try."""
        parts = sorted(self._goals(claim), key=lambda part: part[1] not in self._fared)  # an edit leaves most alone
        with np.errstate(all="ignore"):
            for instances, goal in parts:
                if goal not in self._fared:
                    self._fared[goal] = instances._fares(goal.conclusion)
                if self._fared[goal] < UNKNOWN:
                    return False
        return any(self._fared[goal] > UNKNOWN for _, goal in parts)

    def _fares(self, conclusion: Formula) -> Truth:
        found = UNKNOWN
        for trial, (scope, closed, verdict) in enumerate(islice(self._trials(conclusion), _TRIALS)):
            if verdict < UNKNOWN and (trial < 2 or truth(_without_rounding(scope.own), closed) < LIKELY):
                return verdict
            found = LIKELY
        return found

    def sieve(self, false_claim: Formula) -> Callable[[Formula], bool]:
        """A test of edits of a claim: False if one fails where the claim does. Only what it changes is evaluated."""
        with np.errstate(all="ignore"):
            trials = (self._trials(goal.conclusion) for _, goal in self._goals(false_claim) if not goal.premises)
            failures = (scope for scope, _, verdict in islice(chain(*trials), _TRIALS) if verdict == -TRUE)
            scope = next(failures, None)

        def passes(edit: Formula) -> bool:
            if scope is None:
                return True
            with np.errstate(all="ignore"):
                for goal in (goal for _, goal in self._goals(edit) if not goal.premises):
                    scope.work, closed = 0, for_all(self._open_indices(goal.conclusion), goal.conclusion)
                    if closed.symbols <= scope.own.keys() and truth(scope, closed) == -TRUE:
                        return False
            return True

        return passes

    def spot_check(self, claim: Formula) -> SpotCheck:
        """Try the claim in floats at a few instances."""
        residuals, sizes, doubtful, unmet = list[float](), set[int](), 0, list[Goal]()
        with np.errstate(all="ignore"):
            for instances, goal in self._goals(claim):
                before = len(residuals)
                for scope, closed, verdict in islice(instances._trials(goal.conclusion), _TRIALS):
                    sizes.update(scope.own[size] for size in instances._sizes(closed) if size in scope.own)
                    if verdict < UNKNOWN:
                        if self.refute(claim, thorough=False):
                            return SpotCheck(len(residuals) + 1, residual(scope, closed), tuple(sorted(sizes)), True)
                        scope = _without_rounding(scope.own)
                        if truth(scope, closed) < LIKELY:
                            doubtful += 1
                            continue
                    residuals.append(residual(scope, closed))
                is_telling = len(residuals) > before and not any(arg.is_formula for arg in goal.conclusion.args)
                if not (instances._are_firm() and (is_telling or self._meet(goal.opened()))):
                    unmet.append(goal.opened())
        worst = max(residuals, default=0.0)
        return SpotCheck(len(residuals), worst, tuple(sorted(sizes)), doubtful=doubtful, unmet=tuple(unmet))

    def _meet(self, goal: Goal) -> bool:
        """Whether some instance meets the premises and conditions, though the conclusion may have no value there."""
        needs = [condition for condition in goal.conditions if condition.op != "differentiable"]
        instances = self.extended(*goal.premises, *needs)
        return next(instances._points(FALSE), None) is not None and instances._are_firm()

    def _are_firm(self) -> bool:
        """Whether more than rounding meets the hypotheses. In floats, a small t meets both t² = 0 and t ≠ 0."""
        faint = (group for group in self._groups if group.is_faint(self._rules))
        return all(_has_exact_instance(group.hypotheses, self._rules) for group in faint)

    def refute(self, claim: Formula, thorough: bool = True, work: int = THOROUGH_WORK) -> Counterexample | None:
        """A small exact counterexample, or None if none was found within a fixed amount of work."""
        with np.errstate(all="ignore"):
            if claim not in self._refutations:
                self._refutations[claim] = self._refuted(claim, QUICK_WORK)
            return self._refutations[claim] or (self._refuted(claim, work) if thorough else None)

    def _refuted(self, claim: Formula, work: int) -> Counterexample | None:
        for instances, goal in self._goals(claim):
            conclusion, attempts = goal.conclusion, [(instances, work)]
            if work > QUICK_WORK and (near_misses := [instances.extended(edge) for edge in edges(conclusion)]):
                attempts = [(context, work // 2) for context in (*near_misses, instances)]
            for context, budget in attempts:
                if found := context._broken_near_first(conclusion, claim, budget):
                    return found
        return None

    def _broken_near_first(self, conclusion: Formula, claim: Formula, budget: int) -> Counterexample | None:
        """Where hypotheses pile up on one symbol, those near the claim are met first, and the rest fitted to them."""
        linked, touched = set(self._linked(conclusion, claim)), self._touched(free_symbols(conclusion))
        is_crowded = any(not linked.issuperset(group.symbols) for group in touched)
        if is_crowded and all(symbol.op != "function" for symbol in linked):  # a recursion is written only in part
            hypotheses = [hypothesis for group in self._groups for hypothesis in group.hypotheses]
            near = dict.fromkeys(hypothesis for hypothesis in hypotheses if hypothesis.symbols <= linked)
            if (found := Instances([*self._rules, *near])._broken(conclusion, claim, budget)) is None:
                return None
            if whole := _fitted(found, [hypothesis for hypothesis in hypotheses if hypothesis not in near]):
                return whole
        return self._broken(conclusion, claim, budget)

    def _broken(self, conclusion: Formula, claim: Formula, budget: int) -> Counterexample | None:
        indices = self._open_indices(conclusion)
        closed = for_all(indices, conclusion)
        groups = self._touched(free_symbols(closed))
        hunt = Hunt([hypothesis for group in groups for hypothesis in group.hypotheses], closed, self._rules)
        for find in islice(hunt.finds(budget), _COMPLETIONS):
            try:
                scope = Scope(EXACT, self._completed(shrunk(hunt, find), groups, claim, indices))
                for symbol in [s for s, meaning in scope.own.items() if type(meaning) is Term]:
                    scope(symbol)  # in order, so that a long chain of definitions needs no deep recursion
                places = [scope]
                for index in indices:
                    places = [inner for place in places for inner in place.each(index)]
                place = next(place for place in places if truth(place, conclusion) == -TRUE)
                named = [*self._counts, *self._group_of, *free_symbols(conclusion, surely(claim))]
                return counterexample(place, list(dict.fromkeys(named)), conclusion, self._linked(conclusion, claim))
            except (*NO_VALUE, StopIteration):
                continue
        return None

    def _completed(self, find: Find, used: list[Group], claim: Formula, indices: list[Term]) -> Point:
        """The find, with plain values for the symbols that played no part in it. Raises if there are none."""
        point, setting = dict(find.scope.own), dict(find.setting)
        others = [group.hypotheses for group in self._groups if group not in used]
        spare = [
            s for s in free_symbols(surely(claim)) if s not in point and s not in self._group_of and s not in indices
        ]
        for hypotheses, symbols in (*((h, []) for h in others), *([((), spare)] if spare else [])):
            other = Hunt(hypotheses, FALSE, self._rules, symbols).beside(setting)
            setting |= other.setting
            point = {**other.scope.own, **point}
        return {**point, **setting}


@lru_cache(maxsize=256)
def _has_exact_instance(hypotheses: tuple[Formula, ...], rules: tuple[Formula, ...]) -> bool:
    return any(Hunt(hypotheses, FALSE, rules).finds(QUICK_WORK))


@lru_cache(maxsize=1024)
def _function_at(symbol: Term, setting: tuple[tuple[Term, int], ...], trial: int) -> Point | None:
    return Readings((), [*dict(setting), symbol]).generic(dict(setting), trial)


def _drawn_freely(symbols: Sequence[Term], setting: Point, seed: str) -> Point | None:
    side = Scope(FLOATS, setting).side
    try:
        return {s: draws.generic_floats((side(s.rows), side(s.columns)), f"{s.name} {seed}") for s in symbols}
    except NO_VALUE:
        return None


def _fitted(found: Counterexample, hypotheses: Sequence[Formula]) -> Counterexample | None:
    """The counterexample with values for the other symbols of these hypotheses, which then hold too."""
    pinned = found.assignment
    try:
        rest = Instances([substitute(hypothesis, pinned) for hypothesis in hypotheses]).refute(FALSE, thorough=False)
    except ShapeError:  # at these sizes, a position is out of range
        return None
    others = {s: substitute(s, pinned) for s in free_symbols(*hypotheses) if s not in pinned}
    if rest is None or not all(resized in rest.assignment for resized in others.values()):
        return None
    values = {**pinned, **{symbol: rest.assignment[resized] for symbol, resized in others.items()}}
    return replace(found, assignment=values, bystanders=found.bystanders | {symbol.name for symbol in others})


def _has_witness(claim: Formula, point: Point) -> bool:
    setting = {symbol: value for symbol, value in point.items() if symbol.op in COUNTS}
    return Readings([claim], free_symbols(claim), point).generic(setting, 0) is not None


def _without_rounding(point: Point) -> Scope:
    return Scope(EXACT, {s: as_rationals(x) if isinstance(x, np.ndarray) else x for s, x in point.items()})
