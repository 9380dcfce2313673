"""The random symbols of a counterexample: a table of outcomes, or a Gaussian, for each independent source."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from symeig.core.counts import integer
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import substitute
from symeig.core.term import Term
from symeig.numeric.arithmetic import Array
from symeig.numeric.evaluation import Scope, along
from symeig.numeric.outcomes import NORMAL, Coordinates, columns_of, over_outcomes
from symeig.numeric.scalars import Undefined

_STEPS = 3  # members shown of a family that has no end


@dataclass(frozen=True)
class Distribution:
    """The joint distribution of some random symbols, which are independent of those in any other.

    >>> from symeig import eq, expectation, prove, random_variable
    >>> x = random_variable("x")
    >>> (table,) = prove(eq(expectation(x**2), expectation(x) ** 2)).refutation.distributions
    >>> table.terms, table.outcomes
    ((x,), ((⅔, 0), (⅓, 1)))
    """

    terms: tuple[Term, ...]
    outcomes: tuple[tuple[Term, ...], ...] = ()  # a probability, and then the value of each term
    gaussian: tuple[Term, Term] | None = None  # otherwise the mean and the covariance of the terms, stacked

    @property
    def name(self) -> str:
        return ", ".join(map(str, self.terms))

    def values(self) -> dict[Any, Any]:
        """In SymPy: the probability of each value or tuple of values, or the `mean` and the `covariance`."""
        if self.gaussian:
            return {name: term.sympy().doit() for name, term in zip(("mean", "covariance"), self.gaussian, strict=True)}
        rows = ([term.sympy().doit() for term in row] for row in self.outcomes)
        return {values[0] if len(values) == 1 else tuple(values): mass for mass, *values in rows}


def _members(scope: Scope, symbol: Term) -> Iterator[Term]:
    """With the sizes in them replaced by numbers, so that any position is in range."""
    if any(parameter.op == "real" for parameter in symbol.args[3:]):  # no table shows a random function
        raise Undefined
    sizes = {size: integer(scope.count(size)) for size in symbol.free}
    counts = [range(scope.count(p.args[0]) if p.op == "index" else _STEPS) for p in symbol.args[3:]]
    return (substitute(symbol, sizes)(OUTCOME, *place) for place in product(*counts))


def _values(scope: Scope, symbol: Term, member: Term, count: int) -> Array:
    """At each of the outcomes in the scope."""
    meaning = scope.lookup(symbol)
    point = dict(zip(meaning.parameters, [scope(OUTCOME), *map(scope.count, member.args[2:])], strict=True))
    return along(scope.inner(point)(meaning.body), scope.depth - 1, count)


def distributions(scope: Scope, symbols: Sequence[Term], written: Callable[[Array], Term]) -> Iterator[Distribution]:
    """Those symbols that an equation defines are left out."""
    root = scope.outermost
    sources: dict[object, tuple[dict[int, str], list[tuple[Term, Term]]]] = {}
    for symbol in symbols:
        rules = [rule for s in root.lookup(symbol).body.free if type(rule := root.own.get(s)) is Coordinates]
        for place, member in enumerate(_members(root, symbol) if rules else ()):
            rule, columns = rules[0], list(columns_of(root, symbol).items())
            width, own = rule.each_width(root), 0 if rule.members is None else place
            kinds, members = sources.setdefault((rule.source, own), ({}, []))
            kinds.update(columns[own * width : (own + 1) * width])
            members.append((symbol, member))
    if len(used := [column for kinds, _ in sources.values() for column in kinds]) > len(set(used)):
        everything = {column: kind for kinds, _ in sources.values() for column, kind in kinds.items()}
        if len({kind == NORMAL for kind in everything.values()}) > 1:
            raise Undefined
        sources = {None: (everything, [member for _, members in sources.values() for member in members])}
    for kinds, members in sources.values():
        inner, weights = over_outcomes(root, OUTCOME, kinds, degree=2)
        values, terms = [_values(inner, *member, len(weights)) for member in members], tuple(m for _, m in members)
        if NORMAL in kinds.values():
            stacked = np.concatenate(values, axis=1)
            centred = stacked - (mean := (weights * stacked).sum(axis=0))
            spread = (weights * centred * centred.swapaxes(1, 2)).sum(axis=0)
            yield Distribution(terms, gaussian=(written(mean), written(spread)))
            continue
        masses: dict[tuple[Term, ...], Array] = {}
        for weight, *row in zip(weights, *values, strict=True):
            key = tuple(map(written, row))
            masses[key] = masses.get(key, 0) + weight
        rows = sorted(masses.items(), key=lambda row: -row[1].item())
        yield Distribution(terms, tuple((written(mass), *key) for key, mass in rows))
