"""Outcomes at numbers. An outcome is a row of independent coordinates, and a random symbol is a function of some.

Coordinates with a few values give exact sums. Standard normal ones give a rule that is exact for polynomials.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import Term, free_symbols
from symeig.numeric.arithmetic import Array
from symeig.numeric.degrees import reach
from symeig.numeric.evaluation import Rule, Scope
from symeig.numeric.scalars import Undefined

NORMAL, CHOICE = "normal", "choice"
CHOICES = 3
_HALF = Fraction(1, 2)
LAWS: dict[str, tuple[Sequence[Any], Sequence[Fraction]]] = {  # values and probabilities
    CHOICE: (range(CHOICES), [Fraction(1, CHOICES)] * CHOICES),
    "even": ((1, -1), (_HALF, _HALF)),  # these two have mean 0 and variance 1
    "skew": ((-_HALF, 2), (Fraction(4, 5), Fraction(1, 5))),
}
_MOST_OUTCOMES: dict[type, int] = {float: 4096, object: 729}
_MOST_LISTED, _SAMPLES = 32, 3
_NORMAL_SAMPLES = (1, -1, 2, -2, 3)


class Source(NamedTuple):
    """Coordinates of one kind. Different sources are independent."""

    number: int
    kind: str


class Coordinates(Rule):
    """The first coordinates of a source, as a column; a choice as the column that is 1 at the chosen place.

    With `members`, each member of a family has coordinates of its own.
    """

    terms = ()

    def __init__(self, source: Source, rows: Term, members: Term | None) -> None:
        self.source, self.rows, self.members = source, rows, members

    def each_width(self, scope: Scope) -> int:
        return 1 if self.source.kind == CHOICE else scope.side(self.rows)

    def width(self, scope: Scope) -> int:
        return self.each_width(scope) * (1 if self.members is None else max(0, int(scope.count(self.members))))

    def value(self, scope: Scope, *arguments: Any) -> Array:
        outcome, width = arguments[0], self.each_width(scope)
        first = _columns(scope)[self.source].start + (0 if self.members is None else arguments[1] * width)
        if type(outcome) is not np.ndarray or outcome.shape[-1] != _width(scope):
            raise Undefined  # a number that is no outcome
        own = outcome[..., first : first + width].swapaxes(-1, -2)
        return scope.whole(own == np.arange(CHOICES)[:, None]) if self.source.kind == CHOICE else own


def _columns(scope: Scope) -> dict[Source, range]:
    """Where the coordinates of each source stand in an outcome."""
    root = scope.outermost
    if Source not in root.known:
        widths: dict[Source, int] = {}
        for rule in root.own.values():
            if type(rule) is Coordinates:
                widths[rule.source] = max(widths.get(rule.source, 0), rule.width(root))
        starts = np.cumsum([0, *widths.values()]).tolist()
        root.known[Source] = {source: range(*starts[k : k + 2]) for k, source in enumerate(widths)}
    columns: dict[Source, range] = root.known[Source]
    return columns


def _width(scope: Scope) -> int:
    return 1 + sum(map(len, _columns(scope).values()))


def coordinate_symbols(scope: Scope, *terms: Term) -> list[Term]:
    point = scope.outermost.own
    return [symbol for symbol in reach(free_symbols(*terms), point) if type(point.get(symbol)) is Coordinates]


def columns_of(scope: Scope, *terms: Term) -> dict[int, str]:
    """The coordinates on which the terms may depend, with their kinds."""
    root = scope.outermost
    rules = (root.own[symbol] for symbol in coordinate_symbols(scope, *terms))
    found = {k: rule.source.kind for rule in rules for k in _columns(root)[rule.source][: rule.width(root)]}
    return dict(sorted(found.items()))


def spelled_out(scope: Scope, term: Term) -> Term:
    """The term in coordinates, with no function that a formula defines."""
    point = scope.outermost.own
    while meanings := tuple((s, point[s]) for s in free_symbols(term) if isinstance(point.get(s), Lambda)):
        term = _substituted(term, meanings)
    return term


@lru_cache(maxsize=1024)
def _substituted(term: Term, meanings: tuple[tuple[Term, Lambda], ...]) -> Term:
    return substitute(term, dict(meanings))


@cache
def _normal_rule(degree: int, dtype: type) -> tuple[Sequence[Any], Sequence[Any]]:
    """Nodes and weights that give the mean of every polynomial up to this degree: Gauss–Hermite's, or rational ones."""
    if dtype is float:
        roots, masses = np.polynomial.hermite_e.hermegauss(degree // 2 + 1)
        return roots.tolist(), (masses / masses.sum()).tolist()
    nodes = range(-(degree // 2), degree // 2 + 1)

    def weight(node: int) -> Fraction:
        factors = (np.array([Fraction(-k, node - k), Fraction(1, node - k)]) for k in nodes if k != node)
        lagrange = reduce(np.convolve, factors, np.array([Fraction(1)]))
        return Fraction(sum(lagrange[k] * prod(range(1, k, 2)) for k in range(0, len(lagrange), 2)))

    return ((1, -1), (_HALF, _HALF)) if degree // 2 == 1 else (nodes, [*map(weight, nodes)])


@lru_cache(maxsize=256)
def grid(columns: tuple[tuple[int, str], ...], width: int, degree: int, dtype: type) -> tuple[Array, Array]:
    rules = [_normal_rule(degree, dtype) if kind == NORMAL else LAWS[kind] for _, kind in columns]
    if (count := prod(len(values) for values, _ in rules)) > _MOST_OUTCOMES[dtype]:
        raise Undefined
    outcomes: Array = np.zeros((count, width), dtype=dtype)
    weights: Array = np.ones(count, dtype=dtype)
    places = np.indices([len(values) for values, _ in rules]).reshape(len(rules), count)
    for (column, _), (values, masses), place in zip(columns, rules, places, strict=True):
        outcomes[:, column] = np.array(values, dtype=dtype)[place]
        weights = weights * np.array(masses, dtype=dtype)[place]
    return outcomes, weights


def over_outcomes(scope: Scope, variable: Term, columns: dict[int, str], degree: int = 0) -> tuple[Scope, Array]:
    """A scope with all outcomes of these coordinates on a new batch axis, and their weights along it."""
    outcomes, weights = grid(tuple(columns.items()), _width(scope), degree, scope.arithmetic.dtype)
    axes = len(weights), *(1,) * (scope.depth + 1)
    return scope.inner({variable: outcomes.reshape(*axes, -1)}, len(weights)), weights.reshape(*axes, 1)


def outcomes_of(scope: Scope, *terms: Term) -> tuple[Iterator[Scope], bool]:
    """A scope for each outcome that the terms tell apart, or for a few; and whether those are all."""
    columns, width, dtype = columns_of(scope, *terms), _width(scope), scope.arithmetic.dtype
    values = [_NORMAL_SAMPLES if kind == NORMAL else LAWS[kind][0] for kind in columns.values()]
    if is_whole := NORMAL not in columns.values() and prod(map(len, values)) <= _MOST_LISTED:
        rows = grid(tuple(columns.items()), width, 0, dtype)[0]
    else:
        rng, rows = Random(0), np.zeros((_SAMPLES, width), dtype=dtype)
        rows[:, list(columns)] = [[rng.choice(options) for options in values] for _ in rows]
    return (scope.inner({OUTCOME: row[None]}) for row in rows), is_whole
