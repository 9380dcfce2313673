"""Equations as rules, and rows: the multiples of rules, with the record that makes them a certificate."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import NamedTuple

from symeig.core.substitution import substitute
from symeig.core.term import Shape, Term
from symeig.kernel import Theorem
from symeig.kernel.labelling import Factor
from symeig.kernel.polynomials import Number, Poly, Polynomials, accumulate
from symeig.search.rewrite.matching import Pattern


def quotient(top: Number, bottom: Number) -> Number:
    """Whole numbers stay `int`, which is several times faster than `Fraction`."""
    if bottom in (1, -1):
        return top * bottom
    return exact.numerator if (exact := Fraction(top, bottom)).denominator == 1 else exact


@dataclass(eq=False)
class Equation:
    """An equation for all values of some variables. It is proved only if a certificate needs it."""

    hole: Term  # a function of the variables, or a plain symbol if there are none
    prove: Callable[[], Theorem]

    @cached_property
    def theorem(self) -> Theorem:
        return self.prove()


@dataclass(eq=False)
class Rule:
    """One block of the gap of an equation: a polynomial that is zero for all values of its ports."""

    equation: Equation
    block: tuple[int, int]
    symbols: tuple[Term, ...]  # the index symbols behind the ports that are not axes
    arguments: tuple[Term, ...]  # of the hole, in those symbols
    ports: dict[int, Term]  # with their ranges; the axes come first
    poly: Poly
    patterns: list[Pattern] = field(default_factory=list)  # its heaviest monomials
    is_retired: bool = False

    @property
    def shape(self) -> Shape:
        return self.equation.hole.shape

    def at(self, positions: Sequence[Term]) -> Term:
        values = dict(zip(self.symbols, positions, strict=True))
        return (
            self.equation.hole(*(substitute(a, values) for a in self.arguments))
            if self.arguments
            else self.equation.hole
        )


class Placement(NamedTuple):
    """What a polynomial is multiplied by, and where its ports go."""

    factors: list[Factor]
    closed: list[int]
    names: Mapping[int, int]
    summed: Mapping[int, Term]
    lowest: int  # no summed index of the placement is below this

    def of(self, poly: Poly, space: Polynomials) -> Poly:
        total: Poly = {}
        for monomial, coefficient in poly.items():
            factors, closed = space.opened([(monomial, self.names)], self.lowest)
            accumulate(total, space.product(self.factors + factors, self.summed, self.closed + closed), coefficient)
        return total


_serial = count()


@dataclass(eq=False)
class Row:
    """A polynomial that is zero: a rule in a placement, or a combination of earlier rows."""

    poly: Poly
    source: tuple[Rule, Placement] | None = None
    parts: Sequence[tuple[Number, Row]] = ()
    age: int = field(default_factory=lambda: next(_serial))


Combination = list[tuple[Number, Row]]


def with_holes(combination: Iterable[tuple[Number, Row]], space: Polynomials) -> tuple[Poly, list[Equation]]:
    """The combination with a hole in place of each rule, and the equations behind those holes."""
    weights: dict[Row, Number] = {}
    for weight, row in combination:
        weights[row] = weights.get(row, 0) + weight
    reached = list(weights)
    for row in reached:
        for _, part in row.parts:
            if part not in weights:
                weights[part] = 0
                reached.append(part)
    total: Poly = {}
    equations: dict[Equation, None] = {}
    for row in sorted(reached, key=lambda row: -row.age):
        for weight, part in row.parts:
            weights[part] += weight * weights[row]
        if row.source and weights[row]:
            rule, placement = row.source
            hole = space.head("hole", rule, tuple(rule.ports.values())), tuple(placement.names[p] for p in rule.ports)
            accumulate(
                total, space.product([*placement.factors, hole], placement.summed, placement.closed), weights[row]
            )
            equations[rule.equation] = None
    return total, list(equations)
