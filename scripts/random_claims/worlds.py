"""Finite probability spaces, and an evaluator of means in them that shares no code with symeig's."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

import symeig as s
from scripts.random_claims import values as v
from scripts.random_claims.oracle import Oracle, Undefined
from scripts.random_claims.points import draw, random_point
from symeig import covariance as cov
from symeig import expectation as mean
from symeig.core.building import multiply
from symeig.core.outcomes import OUTCOME, is_random_symbol
from symeig.core.term import free_symbols

# Weights at whole numbers that give the moments 1, 3 and 15, and so every Gaussian moment up to the seventh.
BELL = {0: Fraction(5, 12), 1: Fraction(11, 48), 2: Fraction(7, 120), 3: Fraction(1, 240)}
BELL |= {-node: weight for node, weight in BELL.items()}


class ChanceOracle(Oracle):
    """The outcomes are 0, 1, …, with these weights. With `is_bell`, their coordinates stand for standard Gaussians."""

    def __init__(self, weights, is_bell=False, **options):
        super().__init__(**options)
        self.weights, self.is_bell, self.known = weights, is_bell, {}

    def over(self, variable, point):
        if variable is OUTCOME:
            return [{**point, variable: v.array([[k]])} for k in range(len(self.weights))]
        return super().over(variable, point)

    def values(self, outcome, body, point):
        fixed = (point.get(symbol) for symbol in free_symbols(body) if symbol is not outcome)
        if (key := (outcome, body, *(tuple(x.flat) for x in fixed if not callable(x)))) not in self.known:
            self.known[key] = [self.value(body, {**point, outcome: v.array([[k]])}) for k in range(len(self.weights))]
        return self.known[key]

    def mean(self, values, chosen=None):
        weights = [w * (chosen is None or chosen[k]) for k, w in enumerate(self.weights)]
        return sum(w * value for w, value in zip(weights, values, strict=True)) * (1 / Fraction(sum(weights)))

    def told(self, code, point):
        """What a code shows at each outcome."""
        if code.op == "jointly":
            return list(zip(*(self.told(part, point) for part in code.args), strict=True))
        return [tuple(value.flat) for value in self.values(*code.args, point)]

    def masses(self, column):
        found = Counter()
        for weight, shown in zip(self.weights, column, strict=True):
            found[shown] += weight
        return found

    def are_independent(self, columns):
        joint, alone = self.masses(zip(*columns, strict=True)), list(map(self.masses, columns))
        return all(joint[row] == prod(m[x] for m, x in zip(alone, row, strict=True)) for row in product(*alone))

    def _value(self, term, point):
        match term.op, term.args:
            case "expectation", (outcome, body):
                key = term, *(tuple(x.flat) for x in map(point.get, free_symbols(term)) if not callable(x))
                return (
                    self.known[key]
                    if key in self.known
                    else self.known.setdefault(key, self.mean(self.values(outcome, body, point)))
                )
            case "conditional", (outcome, body, code, at):
                told = self.told(code, point)
                return self.mean(self.values(outcome, body, point), [x == told[self.count(at, point)] for x in told])
            case "integral", (variable, body) if body.args[0].op == "named":  # between two ends, by Simpson's rule
                low, high = (self.value(end, point) for end in body.args[0].args[2:])
                nodes = ((1, low), (4, (low + high) * Fraction(1, 2)), (1, high))
                total = sum(w * self.value(multiply(*body.args[1:]), {**point, variable: x}) for w, x in nodes)
                return total * (high - low)[0, 0] * Fraction(1, 6)
            case "integral", (variable, body):
                return self.against_density(variable, body.args, point)
            case "tail", _:
                return 0 * self.value(term.args[1], {**point, term.args[0]: v.array([[0]])})
        return super()._value(term, point)

    def against_density(self, variable, factors, point):
        """The integral of a normal density times a polynomial is a mean."""
        (density,) = (factor for factor in factors if factor.op == "density")
        rest = multiply(*(factor for factor in factors if factor is not density))
        centre, root = self.value(density.args[1], point), self.value(s.sqrt(density.args[2]), point)
        return sum(
            prod(map(BELL.get, nodes)) * self.value(rest, {**point, variable: centre + root @ v.array([nodes]).T})
            for nodes in product(BELL, repeat=len(centre))
        )

    def is_gaussian(self, values):
        """By the third and fourth cumulants of some linear functions."""
        for weights in product((1, -2), repeat=len(values[0])):
            line = [sum(w * x for w, x in zip(weights, value.flat, strict=True)) for value in values]
            centre = self.mean(line)
            second, third, fourth = (self.mean([(x - centre) ** k for x in line]) for k in (2, 3, 4))
            if self.sign(third) or self.sign(fourth - 3 * second**2) or (self.sign(second) and not self.is_bell):
                return False
        return True

    def holds(self, formula, point):
        match formula.op, formula.args:
            case "integrable" | "polynomial", _:
                return True
            case "independent" | "apart", codes:
                return self.are_independent([self.told(code, point) for code in codes])
            case "mutually", (i, code):
                return self.are_independent([self.told(code, at) for at in self.over(i, point)])
            case "alike", codes:
                return self.masses(self.told(codes[0], point)) == self.masses(self.told(codes[1], point))
            case "determined", (outcome, body, code):
                told, values = self.told(code, point), (tuple(x.flat) for x in self.values(outcome, body, point))
                return len(set(zip(told, values, strict=True))) == len(set(told))
            case "normal" | "gaussian", (outcome, x, *parameters):
                values = self.values(outcome, x, point)
                centre = self.mean(values)
                moments = centre, self.mean([(value - centre) @ (value - centre).T for value in values])
                fit = all(self.is_zero(m - self.value(p, point)) for m, p in zip(moments, parameters, strict=False))
                return fit and self.is_gaussian(values)
        return super().holds(formula, point)


def space(rng, is_bell):
    """Two independent coordinates at each outcome, and the weights."""
    laws = [BELL] * 2 if is_bell else [rng.choice(LAWS) for _ in range(2)]
    outcomes = list(product(*laws))
    return outcomes, [prod(law[c] for law, c in zip(laws, outcome, strict=True)) for outcome in outcomes]


LAWS = ({-1: Fraction(1, 2), 1: Fraction(1, 2)}, {0: Fraction(1, 2), 1: Fraction(1, 3), 3: Fraction(1, 6)})


def random_function(rng, shape, outcomes, is_bell):
    """Of one coordinate, of both or of none. A member of a family uses the coordinate of its own number."""
    seen = rng.choice([(0,), (1,), (0,), (1,), (0, 1), ()])
    coefficients, is_affine = [draw(rng, *shape) for _ in range(4)], is_bell and rng.random() < 0.9

    def function(outcome, *member):
        used = (int(member[0][0, 0]) % 2,) if member and len(seen) == 1 else seen
        a, b = (*(outcomes[int(outcome[0, 0])][k] for k in used), 0, 0)[:2]
        return sum(c * x for c, x in zip(coefficients, (1, a, b, 0 if is_affine else a * a + a * b), strict=True))

    return function


def random_world(rng, formulas, is_bell=False):
    """An oracle and a point. A constant that an equation gives the value of a moment takes that value."""
    outcomes, weights = space(rng, is_bell)
    oracle, point = ChanceOracle(weights, is_bell), random_point(rng, formulas, largest=2)
    for symbol in filter(is_random_symbol, list(point)):
        point[symbol] = random_function(rng, oracle.shape(symbol, point), outcomes, is_bell)
        twins = [f for f in list(point)[: list(point).index(symbol)] if f.args == symbol.args]
        if twins and symbol.args[3:] == () and rng.random() < 0.15:
            point[symbol] = lambda outcome, twin=point[twins[0]]: twin(
                len(outcomes) - 1 - outcome
            )  # often distributed alike
    for formula in formulas:
        pairs = (
            zip(formula.args[2:], (mean(formula.args[1]), cov(formula.args[1])), strict=True)
            if formula.op == "gaussian"
            else [formula.args[::-1]] * (formula.op == "eq" and formula is not formulas[-1])
        )
        point |= {symbol: oracle.value(moment, point) for symbol, moment in pairs if symbol.op == "real"}
    return oracle, point


def shown_world(refutation):
    """The space and the point that a counterexample shows."""
    plain = Oracle()
    point = {symbol: plain.value(value, {}) for symbol, value in refutation.assignment.items()}
    tables = []
    for table in refutation.distributions:
        rows = [[plain.value(entry, {}) for entry in row] for row in table.outcomes]
        if table.gaussian:
            centre, root = plain.value(table.gaussian[0], {}), plain.value(s.sqrt(table.gaussian[1]), {})
            ends = np.cumsum([int(term.rows.data) for term in table.terms])[:-1]
            rows = [
                [
                    v.array([[prod(map(BELL.get, nodes))]]),
                    *np.split(centre + root @ v.array([[x] for x in nodes]), ends),
                ]
                for nodes in product(BELL, repeat=len(centre))
            ]
        keys = [(term.args[0].name, *(int(place.data) for place in term.args[2:])) for term in table.terms]
        tables.append([(row[0][0, 0], dict(zip(keys, row[1:], strict=True))) for row in rows])
    if prod(map(len, tables)) > 400:
        raise Undefined
    outcomes = list(product(*tables))
    values = [{key: value for _, row in outcome for key, value in row.items()} for outcome in outcomes]
    oracle = ChanceOracle(
        [prod(w for w, _ in outcome) for outcome in outcomes], any(t.gaussian for t in refutation.distributions)
    )
    oracle.rounded = plain.rounded
    return oracle, point, lambda name: lambda *at: values[int(at[0][0, 0])][name, *(int(x[0, 0]) for x in at[1:])]
