"""Integrals at numbers: those of polynomials times Gaussian bells, which a rule with a few nodes gives exactly."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from symeig.core.building import add, derivative, multiply, node, zeros
from symeig.core.substitution import apart_from, rebuild
from symeig.core.term import ONE, Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import TRUE, Array, Truth, is_close
from symeig.numeric.degrees import NONLINEAR, degree
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, along, is_batchable
from symeig.numeric.outcomes import NORMAL, grid
from symeig.numeric.scalars import Undefined
from symeig.numeric.truth import TRUTHS
from symeig.operators.determinants.numbers import bell_volume
from symeig.operators.integrals.ends import window_of

_MOST_NODES = 12


def _exponent(bell: Term) -> Term | None:
    """The logarithm of a density or an exponential, but for a constant."""
    if bell.op == "density":
        x, centre, spread = bell.args
        return -multiply((x - centre).T, spread.I, x - centre) / 2
    return bell.args[0] if bell.op == "exp" and bell.is_scalar else None


def degree_with_logs(root: Term, variables: Sequence[Term]) -> int:
    """The logarithm of a bell is a polynomial too."""

    @cache
    def without_logs(term: Term) -> Term:
        if term.free.isdisjoint(variables):
            return term
        if term.op == "log":
            return _log_like(term.args[0], variables) or term
        return rebuild(term, tuple(map(without_logs, term.args)))

    return degree(without_logs(root), variables, {})


@lru_cache(maxsize=1024)
def _degree(root: Term, x: Term) -> int:
    return degree_with_logs(root, [x])


def _log_like(term: Term, variables: Sequence[Term]) -> Term | None:
    """A term of at least the degree of the logarithm of a product or a quotient of bells."""
    if term.symbols.isdisjoint(variables):
        return ONE
    if term.op in ("mul", "div") and all(arg.is_scalar for arg in term.args):
        parts = [_log_like(arg, variables) for arg in term.args]
        return None if None in parts else add(*parts)
    return None if term.op == "density" and not term.args[2].symbols.isdisjoint(variables) else _exponent(term)


def _of_bells(scope: Scope, x: Term, factors: tuple[Term, ...]) -> Value:
    exponents = {k: q for k, factor in enumerate(factors) if x in factor.symbols and (q := _exponent(factor))}
    exponent, rest = add(*exponents.values()), multiply(*(f for k, f in enumerate(factors) if k not in exponents))
    if x.columns is not ONE or _degree(exponent, x) != 2 or (order := _degree(rest, x)) >= NONLINEAR:
        raise Undefined
    if any(x in factors[k].args[2].symbols for k in exponents if factors[k].op == "density"):
        raise Undefined
    origin, side, depth = zeros(*x.shape), scope.side(x.rows), scope.depth
    spread = (-derivative(derivative(exponent, x), x, origin)).I
    centre = scope(multiply(spread, derivative(exponent, x, origin)))
    nodes, weights = grid(tuple((k, NORMAL) for k in range(side)), side, order, scope.arithmetic.dtype)
    nodes, weights = (array.reshape(len(weights), *(1,) * depth, -1, 1) for array in (nodes, weights))
    points = centre + duals.matmul(scope.arithmetic, scope(node("sqrt", spread)), nodes)
    values = scope.inner({x: points}, len(weights))(rest)
    peak = scope.inner({x: centre})(multiply(*(factors[k] for k in exponents)))
    volume = scope(bell_volume(spread))
    return peak * volume * duals.linear(lambda a: (weights * along(a, depth, len(weights))).sum(axis=0), values)


@cache
def _rule(order: int) -> list[tuple[Fraction, Fraction]]:
    """Nodes in (0, 1), and the weights that make the rule exact up to this degree."""
    nodes, rule = [Fraction(k + 1, order + 2) for k in range(order + 1)], []
    for point in nodes:
        basis = [Fraction(1)]
        for other in (other for other in nodes if other != point):
            basis = [
                (high - other * low) / (point - other)
                for high, low in zip([Fraction(), *basis], [*basis, Fraction()], strict=True)
            ]
        rule.append((point, sum((c / (k + 1) for k, c in enumerate(basis)), Fraction())))
    return rule


@cache
def _gauss(count: int) -> list[tuple[Fraction, Fraction]]:
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return [(Fraction((t + 1) / 2), Fraction(w / 2)) for t, w in zip(nodes, weights, strict=True)]


@cache
def _as_arrays(rule: Callable[[int], list[tuple[Fraction, Fraction]]], order: int, dtype: type) -> Array:
    return np.array(rule(order), dtype=dtype).T


def _between(scope: Scope, x: Term, start: Term | None, end: Term | None, body: Term) -> Value:
    """Exact for a polynomial. Otherwise two of Gauss's rules must agree, in floats."""
    if start is None or end is None:
        raise Undefined
    origin, length, depth, dtype = scope(start), scope(end - start), scope.depth, scope.arithmetic.dtype

    def by(rule: Array) -> Value:
        if scope.batch * (count := rule.shape[1]) > scope.arithmetic.max_batch or not is_batchable(x, body):
            values = [scope.inner({x: origin + length * t})(body) * weight for t, weight in rule.T[..., None, None]]
            return length * sum(values[1:], values[0])
        nodes, weights = rule.reshape(2, count, *(1,) * (2 + depth))
        at_nodes = scope.inner({x: origin + length * nodes}, count)(body)
        return length * duals.linear(lambda a: (weights * along(a, depth, count)).sum(axis=0), at_nodes)

    if (order := _degree(body, x)) < _MOST_NODES:
        return by(_as_arrays(_rule, order, dtype))
    if dtype is float:
        rough, fine = (by(_as_arrays(_gauss, count, float)) for count in (11, 16))
        if is_close(duals.plain(rough), duals.plain(fine)):
            return fine
    raise Undefined


def _integrated(scope: Scope, x: Term, factors: tuple[Term, ...]) -> Value:
    """The integral of a product, which is multiplied out until its bells are factors."""
    if len(factors) == 1 and (window := window_of(x, factors[0])):
        return _between(scope, x, *window)
    for k, factor in enumerate(factors):
        if _exponent(factor) or _degree(factor, x) < NONLINEAR:
            continue

        def with_factors(scope: Scope, *new: Term, k: int = k) -> Value:
            return _integrated(scope, x, (*factors[:k], *new, *factors[k + 1 :]))

        match factor.op, factor.args:
            case "add", (first, *others):
                return sum((with_factors(scope, other) for other in others), with_factors(scope, first))
            case "sum", _ if scope.count(factor.args[0].args[0]) > 0:
                i, body = apart_from(factor, multiply(*factors).symbols).args
                values = [with_factors(inner, body) for inner in scope.each(i)]
                return sum(values[1:], values[0])
            case "mul", parts if sum(not part.is_scalar for part in parts) < 2 or not factor.is_scalar:
                return with_factors(scope, *parts)
            case "neg", (inner,):
                return -with_factors(scope, inner)
            case "div", (top, bottom) if x not in bottom.symbols:
                return with_factors(scope, top, 1 / bottom)
            case "named", (meaning, *_):
                return with_factors(scope, meaning)
            case "power", (base, exponent) if exponent.op == "number" and exponent.data == 2:
                return with_factors(scope, base, base)
        raise Undefined
    return _of_bells(scope, x, factors)


@TRUTHS.of("converges")
def _converges(scope: Scope, x: Term, body: Term) -> Truth:
    _integrated(scope, x, (body,))
    return TRUE


NUMBERS.add(sign=Numbers(lambda scope, _, x: scope(x / abs(x))))
NUMBERS.add(integral=Numbers(lambda scope, _, x, body: _integrated(scope, x, (body,))))
