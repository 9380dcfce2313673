"""Means at numbers: sums over all outcomes, with no sampling."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from symeig.core.building import node
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import FALSE, TOLERANCE, TRUE, UNKNOWN, Array, Truth, is_close
from symeig.numeric.degrees import NONLINEAR, degree
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope, along
from symeig.numeric.functions import MODELS
from symeig.numeric.outcomes import NORMAL, columns_of, coordinate_symbols, over_outcomes, spelled_out
from symeig.numeric.scalars import Undefined, is_enclosure
from symeig.numeric.truth import TRUTHS
from symeig.operators.integrals.numbers import degree_with_logs
from symeig.operators.probability.models import model

_SMOOTH_DEGREES = (23, 31)  # of two rules that must agree on what is no polynomial


@lru_cache(maxsize=1024)
def _degree(term: Term, coordinates: tuple[Term, ...]) -> int:
    return degree_with_logs(term, coordinates)


def normal_degree(scope: Scope, term: Term) -> int:
    """Its degree in the normal coordinates, or more."""
    point = scope.outermost.own
    normal = tuple(symbol for symbol in coordinate_symbols(scope, term) if point[symbol].source.kind == NORMAL)
    return _degree(spelled_out(scope, term), normal) if normal else 0


def _weighted(scope: Scope, outcome: Term, body: Term, order: int) -> Value:
    inner, weights = over_outcomes(scope, outcome, columns_of(scope, body), order)
    return duals.linear(lambda a: (weights * along(a, scope.depth, len(weights))).sum(axis=0), inner(body))


def mean(scope: Scope, outcome: Term, body: Term) -> Value:
    if (order := normal_degree(scope, body)) < NONLINEAR:
        return _weighted(scope, outcome, body, order)
    if scope.arithmetic.dtype is float:
        rough, fine = (_weighted(scope, outcome, body, order) for order in _SMOOTH_DEGREES)
        if is_close(duals.plain(rough), duals.plain(fine)):
            return fine
    elif body.op == "exp" and body.is_scalar and set(columns_of(scope, body).values()) == {NORMAL}:
        (exponent,), centre = body.args, node("expectation", outcome, body.args[0])
        if normal_degree(scope, exponent) == 1:  # no rule is exact for it, but the lognormal mean is
            return scope(node("exp", centre + node("expectation", outcome, (exponent - centre) ** 2) / 2))
    raise Undefined


def _told(code: Term) -> Iterator[tuple[Term, Term]]:
    """The terms that a code stands for, each with its outcome."""
    if code.op not in ("knowledge", "jointly"):
        raise Undefined
    for part in code.args if code.op == "jointly" else ():
        yield from _told(part)
    yield from [(code.args[0], code.args[1])] if code.op == "knowledge" else ()


def _same(one: Value, other: Value) -> Array:
    """Whether two matrices are equal, for each of a batch."""
    one, other = duals.plain(one), duals.plain(other)
    if one.dtype != object:
        return (abs(one - other) <= TOLERANCE).all(axis=(-2, -1), keepdims=True)
    if any(map(is_enclosure, (*one.flat, *other.flat))):
        raise Undefined
    return (one - other == 0).all(axis=(-2, -1), keepdims=True)


def _finite(scope: Scope, *terms: Term) -> dict[int, str]:
    if NORMAL in (columns := columns_of(scope, *terms)).values():
        raise Undefined
    return columns


def _conditional(scope: Scope, _: Term, outcome: Term, body: Term, code: Term, at: Term) -> Value:
    columns = _finite(scope, body, code)
    inner, weights = over_outcomes(scope, outcome, columns)
    for variable, term in _told(code):
        anywhere, here = over_outcomes(scope, variable, columns)[0](term), scope.inner({variable: scope(at)})(term)
        weights = weights * scope.whole(_same(anywhere, here))
    total = duals.linear(lambda a: (weights * along(a, scope.depth, len(weights))).sum(axis=0), inner(body))
    return total * scope.entrywise("reciprocal", weights.sum(axis=0))


def _no_number(*_: object) -> Value:
    raise Undefined


def _table(scope: Scope, code: Term, columns: dict[int, str], order: int = 0) -> tuple[Array, Array]:
    """A row of all that the code tells at each outcome, and the weights of the outcomes."""
    if scope.depth:
        raise Undefined
    parts = []
    for variable, term in _told(code):
        inner, weights = over_outcomes(scope, variable, columns, order)
        parts.append(along(duals.plain(inner(term)), 0, len(weights)).reshape(len(weights), 1, -1))
    return np.concatenate(parts, axis=-1), weights


def _masses(table: Array, weights: Array, at: Array) -> Array:
    """The probability of each row of `at`."""
    return (weights[:, None] * _same(table[:, None], at[None])).sum(axis=0)


def _own_columns(scope: Scope, code: Term) -> set[int]:
    """The coordinates whose change is seen, which for one member of a family are few of those that it mentions."""
    columns, order = columns_of(scope, code), max(normal_degree(scope, term) for _, term in _told(code))
    if order >= NONLINEAR:
        return set(columns)
    table = _table(scope, code, columns, 2 * order)[0]
    sides = [round(len(table) ** (1 / len(columns)))] * len(columns) if len(set(columns.values())) == 1 else None
    if sides is None:
        return set(columns)
    cube = table.reshape(*sides, 1, -1)
    return {column for axis, column in enumerate(columns) if not _same(cube, np.roll(cube, 1, axis)).all()}


@TRUTHS.of("independent apart")
def _independent(scope: Scope, *codes: Term) -> Truth:
    return _are_independent([(scope, code) for code in codes])


def _are_independent(parts: Sequence[tuple[Scope, Term]]) -> Truth:
    for found in (lambda scope, code: set(columns_of(scope, code)), _own_columns):
        if all(one.isdisjoint(other) for one, other in combinations([found(*part) for part in parts], 2)):
            return TRUE
    scope = parts[0][0]
    columns = columns_of(scope, *(code for _, code in parts))
    if NORMAL in columns.values():  # only a correlation is looked for
        if (order := max(normal_degree(at, term) for at, code in parts for _, term in _told(code))) >= NONLINEAR:
            return UNKNOWN
        tables = [_table(at, code, columns, 2 * order) for at, code in parts]
        weights = tables[0][1]
        centred = [table - (weights * table).sum(axis=0) for table, _ in tables]
        links = [(weights * one.swapaxes(1, 2) * other).sum(axis=0) for one, other in combinations(centred, 2)]
        return FALSE if any(scope.arithmetic.equal(link, 0 * link) == FALSE for link in links) else UNKNOWN
    tables = [_table(at, code, columns) for at, code in parts]
    whole, weights = np.concatenate([table for table, _ in tables], axis=-1), tables[0][1]
    apart = np.prod([_masses(table, weights, table) for table, _ in tables], axis=0)
    return scope.arithmetic.equal(_masses(whole, weights, whole), apart)  # both sum to 1 only if nothing is missing


@TRUTHS.of("mutually")
def _mutually(scope: Scope, i: Term, code: Term) -> Truth:
    return _are_independent([(inner, code) for inner in scope.each(i)])


@TRUTHS.of("alike")
def _alike(scope: Scope, *codes: Term) -> Truth:
    one, other = (_table(scope, code, _finite(scope, code)) for code in codes)
    return scope.arithmetic.equal(_masses(*one, one[0]), _masses(*other, one[0]))


@TRUTHS.of("determined")
def _determined(scope: Scope, outcome: Term, body: Term, code: Term) -> Truth:
    columns = _finite(scope, body, code)
    inner, weights = over_outcomes(scope, outcome, columns)
    known, value = _table(scope, code, columns)[0], along(duals.plain(inner(body)), 0, len(weights))
    return FALSE if (_same(known[:, None], known[None]) & ~_same(value[:, None], value[None])).any() else TRUE


@TRUTHS.of("integrable")
def _integrable(scope: Scope, outcome: Term, body: Term) -> Truth:
    scope(node("expectation", outcome, body))
    return TRUE


TRUTHS.add(polynomial=lambda _, variable, body: TRUE if degree(body, [variable], {}) < NONLINEAR else UNKNOWN)
NUMBERS.of("knowledge jointly")(Numbers(_no_number))
NUMBERS.add(
    expectation=Numbers(lambda scope, _, outcome, body: mean(scope, outcome, body)),
    conditional=Numbers(_conditional),
    tail=Numbers(lambda scope, _, outcome, body, at: mean(scope, outcome, body) * scope.arithmetic.number(0)),
)
MODELS.add(random=model)
