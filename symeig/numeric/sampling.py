"""Instances of a system: drawn exactly, solved and tried in floats, and made exact again when that is wanted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import isfinite, prod
from random import Random

from symeig.core.term import Formula, Term
from symeig.numeric import draws
from symeig.numeric.arithmetic import FALSE, FLOATS, LIKELY, NO_VALUE, Array
from symeig.numeric.descent import Descent
from symeig.numeric.evaluation import Point, Scope
from symeig.numeric.exact import EXACT
from symeig.numeric.scalars import each, lowest
from symeig.numeric.solving import Block, plan, solved
from symeig.numeric.system import System
from symeig.numeric.truth import truth

_MAX_SNAPPED = 18
_DEGENERATE_STYLES = ["special", "special", "special", "sparse", "singular"]
_REPAIR_STYLES = ["fine", "whole", "positive", "positive", "small", "small", "tiny", "large", "dominant", "negative"]


def _nearest(limit: int, x: float) -> Fraction | int:
    return lowest(Fraction(x).limit_denominator(limit))  # type: ignore[no-any-return]


def _fails(scope: Scope, formula: Formula) -> bool:
    return truth(scope, formula) < LIKELY


@lru_cache(maxsize=1024)
def _specimen(shape: draws.Shape, traits: tuple[str, ...], seed: int) -> Array:
    return FLOATS.array(draws.draw(shape, traits, "fine", Random(seed)))


@dataclass(frozen=True)
class Sample:
    """Exact draws, the blocks that move them onto the equations, and the result in floats."""

    sampler: Sampler
    drawn: dict[Term, Array]
    blocks: list[Block]
    scope: Scope

    def unsolved(self) -> Sample:
        """The draws as they were before the blocks moved them."""
        floats = {symbol: FLOATS.array(value) for symbol, value in self.drawn.items()}
        return replace(self, scope=Scope(FLOATS, {**self.sampler.fixed, **floats}))

    def exact(self, drawn: dict[Term, Array]) -> Point:
        return solved(EXACT, {**self.sampler.fixed, **drawn}, self.blocks)

    def exact_draws(self, claim: Formula) -> Iterator[dict[Term, Array]]:
        """The draws as they were, and then ever closer to where floats took them and broke the claim."""
        yield self.drawn
        point, system = self.scope.own, self.sampler.system
        if not (moved := [s for s, value in self.drawn.items() if (FLOATS.array(value) != point[s]).any()]):
            return
        if not all(isfinite(abs(entry)) for s in moved for entry in point[s].flat):
            return
        for limit in (1, 4, 30, 1000, 10**6):
            rounded = {s: draws.mirrored(each(partial(_nearest, limit), point[s]), system.traits[s]) for s in moved}
            yield self.drawn | rounded

        def is_good(other: Point) -> bool:
            return self.sampler.failing(scope := Scope(FLOATS, other)) is None and truth(scope, claim) == FALSE

        if system.equations and sum(point[s].size for s in moved) <= _MAX_SNAPPED:
            with suppress(*NO_VALUE):
                descent = Descent(point, moved, system.adjustable, margin=0.0)
                near = descent.snapped(is_good)
                self.sampler.work += descent.work
                yield self.drawn | {symbol: EXACT.from_floats(near[symbol]) for symbol in moved}


class Sampler:
    """Draws instances of a system at given sizes. `given` has the counts, and any symbols that are already known."""

    def __init__(self, system: System, given: Point) -> None:
        self.system, self.fixed = system, {**given, **system.definitions}
        scope = Scope(FLOATS, given)
        self.shapes = {s: (scope.side(s.rows), scope.side(s.columns)) for s in system.unknowns}
        self.entries = {symbol: prod(shape) for symbol, shape in self.shapes.items()}
        self.own: dict[Term, list[Formula]] = {}
        for equation in system.equations:
            if len(symbols := system.inputs(equation)) == 1:
                self.own.setdefault(symbols[0], []).append(equation)
        self.families = {symbol: self._families(symbol, equations) for symbol, equations in self.own.items()}
        self.met = [equation for symbol, own in self.own.items() if self.families[symbol] for equation in own]
        self.pending = [equation for equation in system.equations if equation not in self.met]
        self.work = 0

    def _families(self, symbol: Term, equations: list[Formula]) -> list[str]:
        """The families that meet the symbol's own equations. The empty name means that its traits are enough."""
        rows, columns = shape = self.shapes[symbol]
        traits, ops = self.system.traits[symbol], {equation.op for equation in equations}
        if all(equation.args[0] is symbol for equation in equations):
            if ops <= traits.keys():
                return [""]
            if ops in ({"orthogonal"}, {"unit"}):
                return ["orthonormal" if "orthogonal" in ops else "unit"]
        is_linear = all(self.system.degree(equation, [symbol]) <= 1 for equation in equations)
        names = [] if is_linear else draws.SQUARE_FAMILIES if rows == columns > 1 else draws.FAMILIES
        found = []
        for name in ("", *names):
            scopes = (Scope(FLOATS, {**self.fixed, symbol: _specimen(shape, (name, *traits), k)}) for k in range(2))
            if all(truth(scope, equation) >= LIKELY for scope in scopes for equation in equations):
                found.append(name)
                if not name or (columns == 1 and name == "orthonormal"):
                    break
        return found

    def draw(self, symbol: Term, style: str, rng: Random) -> Array:
        """A value with the symbol's traits. The style "mixed" picks any style, and "special" any family."""
        shape, traits = self.shapes[symbol], self.system.traits[symbol]
        families = self.families.get(symbol) or [""]
        if style == "special" and families == [""] and not traits.keys() - {"symmetric"}:
            families = list(draws.SQUARE_FAMILIES if shape[0] == shape[1] > 1 else draws.FAMILIES)
        self.work += 4 + prod(shape) * (min(shape) if traits or families != [""] else 1) // 4
        if style in ("mixed", "special"):
            style = rng.choice(draws.STYLES)
        return draws.draw(shape, [rng.choice(families), *traits], style, rng)

    def _varied(self, symbol: Term, value: Array, rng: Random) -> Array:
        if self.system.traits[symbol] or symbol in self.own:
            return value
        return rng.choice((value, value, -value, value[::-1], value.T if len(value) == len(value.T) else value))

    def failing(self, scope: Scope) -> Formula | None:
        system = self.system
        return next((f for f in (*system.built, *system.checks, *system.laws) if _fails(scope, f)), None)

    @cached_property
    def _generic_plan(self) -> list[Block]:
        return plan(self.system, self.pending, self.met, self.entries, None)

    def attempt(self, style: str, seed: int, repairs: int) -> tuple[Sample, bool]:
        """A sample, and whether it meets the hypotheses. A symbol of a hypothesis that fails is drawn again."""
        rng, system = Random(seed), self.system
        if style == "alike":  # symbols of one shape get one value, or nearly
            drawn = {
                symbol: self._varied(symbol, self.draw(symbol, "whole", Random(seed)), rng) for symbol in self.shapes
            }
        else:
            style = f"frame {seed}" if style == "frame" else style
            drawn = {symbol: self.draw(symbol, style, rng) for symbol in self.shapes}
        is_generic = style.startswith(("fine", "frame"))
        blocks = self._generic_plan if is_generic else plan(system, self.pending, self.met, self.entries, rng)
        point = {**self.fixed, **{symbol: FLOATS.array(value) for symbol, value in drawn.items()}}
        solved_for = {symbol for block in blocks for symbol in block.symbols}
        failing = None
        for left in range(repairs, -1, -1):
            scope = Scope(FLOATS, point)
            try:
                # What failed last time is tried first, and before any solving if that cannot change it.
                if failing is None or not solved_for.isdisjoint(system.inputs(failing)) or not _fails(scope, failing):
                    self.work += sum(60 + sum(self.entries[s] for s in block.symbols) ** 2 // 8 for block in blocks)
                    scope = Scope(FLOATS, solved(FLOATS, point, blocks)) if blocks else scope
                    failing = failing if failing is not None and _fails(scope, failing) else self.failing(scope)
                is_met, styles = failing is None, _REPAIR_STYLES
                suspects = [] if failing is None else system.inputs(failing)
            except NO_VALUE:  # the equations have no solution unless some other symbol is special
                failing, is_met, styles = None, False, _DEGENERATE_STYLES
                suspects = [] if is_generic else [s for e in self.pending for s in system.inputs(e)]
            self.work += scope.work
            if not left or not suspects:
                break
            symbol = rng.choice(suspects)
            drawn[symbol] = self.draw(symbol, rng.choice((style, *styles)).replace("alike", "whole"), rng)
            point[symbol] = FLOATS.array(drawn[symbol])
        return Sample(self, drawn, blocks, scope), is_met

    def descended(self, start: Sample, aims: Sequence[Formula], margin: float, move_all: bool) -> Sample | None:
        """A sample that meets the hypotheses, reached by Gauss–Newton, which also tries to meet the aims."""
        symbols = [s for s in self.shapes if move_all or not any(self.families.get(s, ()))]
        try:
            descent = Descent(start.scope.own, symbols, [*self.system.adjustable, *aims], margin)
            scope = Scope(FLOATS, descent.end())
        except NO_VALUE:
            return None
        self.work += descent.work
        return None if self.failing(scope) is not None else replace(start, scope=scope)
