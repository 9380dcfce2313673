"""The truth of a formula at an instance. Where a term does not exist, the truth is unknown."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

import numpy as np

from symeig.core.formulas import eq
from symeig.core.outcomes import OUTCOME
from symeig.core.tables import Table
from symeig.core.term import Formula, Term, free_symbols
from symeig.numeric import draws
from symeig.numeric.arithmetic import (
    FALSE,
    FLOATS,
    LIKELY,
    NO_VALUE,
    TOLERANCE,
    TRUE,
    UNKNOWN,
    UNLIKELY,
    Array,
    Truth,
    certain,
    distance,
)
from symeig.numeric.degrees import degree, is_entire
from symeig.numeric.evaluation import COUNTS, Scope, is_batchable
from symeig.numeric.exact import to_floats
from symeig.numeric.outcomes import outcomes_of
from symeig.numeric.recurrences import Diverges, recurrent
from symeig.numeric.scalars import is_rational

ORDERS = frozenset({"le", "lt", "ge", "gt"})
TRUTHS = Table[Callable[..., Truth]]("numbers")  # of the families' statements, from the scope and the arguments
_NATURALS = range(7)
_SAMPLE_STYLES = ("fine", "plain", "whole", "fine")
_MOST_ENTRIES = 6  # of a variable for which an equation is decided at all values
_LATE_STEPS = (100, 200)


def about_counts(formula: Formula) -> bool:
    return all(symbol.op in COUNTS for symbol in formula.symbols)


def instances_of(scope: Scope, variable: Term, body: Term) -> Iterator[Scope]:
    """A scope for each value of an index, or for some values of any other variable."""
    if variable is OUTCOME:
        yield from outcomes_of(scope, body)[0]
    elif variable.op == "index":
        yield from scope.each(variable)
    elif variable.op == "natural":
        yield from (scope.inner({variable: value}) for value in _NATURALS)
    else:
        shape = scope.side(variable.rows), scope.side(variable.columns)
        for seed, style in enumerate(_SAMPLE_STYLES):
            sample = draws.entries(shape, style, Random(f"{variable.name} {seed}"))
            yield scope.inner({variable: scope.arithmetic.array(sample)})


def _is_guarded(formula: Formula) -> bool:
    return formula.op == "implies" and about_counts(formula.args[0])


@lru_cache(maxsize=4096)
def _layout(formula: Formula) -> tuple[list[Term], list[Term], Formula] | None:
    """The counts, the variables and the relation, if one relation is stated for variables that can be batched."""
    variables, atom = list[Term](), formula
    while atom.op == "forall" or _is_guarded(atom):
        variables += atom.args[: atom.op == "forall"]
        atom = atom.args[1]
    if atom.op not in ORDERS | {"eq"} or OUTCOME in variables:
        return None
    if any(v.op == "natural" or not is_batchable(v, atom) for v in variables):
        return None
    return [symbol for symbol in free_symbols(formula) if symbol.op in COUNTS], variables, atom


@lru_cache(maxsize=1024)
def _table(formula: Formula, variables: tuple[Term, ...], setting: tuple[tuple[Term, int], ...]) -> list[Array]:
    """For each variable, its values in all the cases of the formula."""
    rows = [[inner.lookup(v) for v in variables] for inner, _ in cases(Scope(FLOATS, dict(setting)), formula)]
    return [np.array([np.atleast_2d(value) for value in column]) for column in zip(*rows, strict=True)]


def _at_once(scope: Scope, formula: Formula) -> tuple[Scope, Formula] | None:
    """All cases of a universal formula as one batch of floats, where that can be done."""
    if scope.arithmetic is not FLOATS or (layout := _layout(formula)) is None:
        return None
    counts, variables, atom = layout
    table = _table(formula, tuple(variables), tuple((symbol, scope.lookup(symbol)) for symbol in counts))
    if not table or scope.batch * len(table[0]) > FLOATS.max_batch:
        return None
    columns = (column.reshape(len(column), *(1,) * scope.depth, *column.shape[1:]) for column in table)
    return scope.inner(dict(zip(variables, columns, strict=True)), len(table[0])), atom


def cases(scope: Scope, formula: Formula, batched: bool = False) -> Iterator[tuple[Scope, Formula]]:
    """What a formula asks for, with its quantifiers spelled out and its guards on counts decided."""
    if formula.op == "forall":
        if batched and (batch := _at_once(scope, formula)):
            yield batch
        else:
            for inner in instances_of(scope, *formula.args):
                yield from cases(inner, formula.args[1], batched)
    elif formula.op == "and":
        for part in formula.args:
            yield from cases(scope, part, batched)
    elif _is_guarded(formula):
        if truth(scope, formula.args[0]) > UNKNOWN:
            yield from cases(scope, formula.args[1], batched)
    else:
        yield scope, formula


def gap(scope: Scope, order: Formula) -> Array:
    """By how much an inequality holds."""
    left, right = map(scope, order.args)
    difference = right - left if order.op in ("le", "lt") else left - right
    return scope.entrywise("re", difference) if any(side.is_complex for side in order.args) else difference


def sides(scope: Scope, formula: Formula) -> tuple[Array, Array] | None:
    """The two arrays that an equation, or a property that is one, says are equal."""
    if formula.op == "eq":
        return scope(formula.args[0]), scope(formula.args[1])
    if formula.op == "unit":
        return scope.squared_norm(formula.args[0]), scope.arithmetic.number(1)
    if formula.op not in ("symmetric", "skew_symmetric", "diagonal", "orthogonal"):
        return None
    matrix = scope(formula.args[0])
    flipped, identity = matrix.swapaxes(-1, -2), scope.arithmetic.identity(matrix.shape[-1])
    if formula.op == "orthogonal":
        return scope.arithmetic.matmul(flipped, matrix), identity
    return matrix, flipped if formula.op == "symmetric" else -flipped if formula.op != "diagonal" else matrix * identity


def _as_polynomial(scope: Scope, variable: Term, equation: Formula) -> Truth | None:
    """An equation of degree two holds everywhere if it does at each sum of at most two unit vectors."""
    if scope.arithmetic.dtype is not object or variable.op != "real" or variable is OUTCOME or equation.op != "eq":
        return None
    shape = scope.side(variable.rows), scope.side(variable.columns)
    if (entries := shape[0] * shape[1]) > _MOST_ENTRIES or degree(equation, [variable], {}) > 2:
        return None
    units = np.eye(entries + 1, entries, dtype=object).reshape(-1, *shape)  # the last is zero
    return min(truth(scope.inner({variable: a + b}), equation) for a, b in combinations_with_replacement(units, 2))


def _quantified(scope: Scope, formula: Formula) -> Truth:
    variable, body = formula.args
    if variable.op != "index" and variable not in body.symbols:
        return truth(scope, body)
    if formula.op == "forall" and (decided := _as_polynomial(scope, variable, body)):
        return decided
    batch = _at_once(scope, formula) if formula.op == "forall" else None
    if batch and (verdict := truth(*batch)) not in (UNKNOWN, UNLIKELY):
        return verdict if all(symbol.op == "index" for symbol in batch[0].own) else min(verdict, LIKELY)
    direction = 1 if formula.op == "forall" else -1
    found = []
    for inner in instances_of(scope, variable, body):
        found.append(direction * truth(inner, body))
        if found[-1] == FALSE:
            break
    if variable.op == "index" or (variable is OUTCOME and outcomes_of(scope, body)[1]):
        return direction * min(found, default=TRUE)
    return direction * min(LIKELY, min(filter(None, found), default=UNKNOWN))


def _tends(scope: Scope, step: Term, sequence: Term, limit: Term) -> Truth:
    if step not in sequence.symbols:
        return scope.arithmetic.equal(scope(sequence), scope(limit))
    if scope.arithmetic.dtype is object:
        return UNKNOWN if step in limit.symbols else certain(recurrent(scope, step, sequence - limit).vanishes)
    early, late = (distance(scope.inner({step: k})(sequence), scope(limit)) for k in _LATE_STEPS)
    return LIKELY if late < TOLERANCE or late < 0.6 * early else UNKNOWN


def _is_whole(value: Array, remainder: int, modulus: int) -> Truth:
    x = value.item()
    if is_rational(x):
        return certain((x - remainder) % modulus == 0)
    rough = Fraction(FLOATS.bounded(to_floats(value)).item() - remainder) / modulus
    return LIKELY if abs(rough - round(rough)) < TOLERANCE else FALSE if type(x) is float else UNLIKELY


def _atom(scope: Scope, formula: Formula) -> Truth:
    arithmetic, op = scope.arithmetic, formula.op
    if (pair := sides(scope, formula)) is not None:
        return arithmetic.equal(*pair)
    if op in ORDERS:
        holds = arithmetic.positive(gap(scope, formula), strictly=op in ("lt", "gt"))
        if not any(side.is_complex for side in formula.args):
            return holds
        return min(holds, arithmetic.equal(*(scope.entrywise("im", scope(side)) for side in formula.args)))
    match op:
        case "ne":
            return -arithmetic.equal(*map(scope, formula.args))
        case "tends":
            return _tends(scope, *formula.args)
        case _ if op in TRUTHS:
            return TRUTHS[op](scope, *formula.args)
        case "differentiable":
            return _is_differentiable(scope, *formula.args)
    value = scope.real_form(formula.args[0])
    match op:
        case "invertible" | "full_rank":
            return arithmetic.independent(value)
        case "positive" | "nonnegative":
            return arithmetic.positive(value, strictly=op == "positive")
        case "odd" | "even" | "integer":
            return _is_whole(value, int(op == "odd"), 1 if op == "integer" else 2)
    if (symmetric := arithmetic.equal(value, value.T)) == FALSE:
        return FALSE
    return min(symmetric, arithmetic.definite(value + value.T, strictly=op == "positive_definite"))


def _is_differentiable(scope: Scope, variable: Term, body: Term) -> Truth:
    """Certain for what is built from entire functions alone."""
    return TRUE if is_entire(body, variable, scope.outermost.own) else LIKELY


def truth(scope: Scope, formula: Formula) -> Truth:
    """TRUE and FALSE are certain if the arithmetic is exact."""
    try:
        match formula.op:
            case "false":
                return FALSE
            case "not":
                return -truth(scope, formula.args[0])
            case "and":
                return min(truth(scope, part) for part in formula.args)
            case "or":
                return max(truth(scope, part) for part in formula.args)
            case "implies":
                premise = truth(scope, formula.args[0])
                return TRUE if premise == FALSE else max(-premise, truth(scope, formula.args[1]))
            case "iff":
                left, right = (truth(scope, part) for part in formula.args)
                return min(max(-left, right), max(left, -right))
            case "forall" | "exists":
                return _quantified(scope, formula)
        return _atom(scope, formula)
    except Diverges as error:  # to equate a series with a value is to say that it converges
        others = [side for side in formula.args if side is not error.args[0]]
        is_equated = formula.op == "eq" and len(others) == 1
        return FALSE if is_equated and truth(scope, eq(others[0], others[0])) > UNKNOWN else UNKNOWN
    except NO_VALUE:
        return UNKNOWN


def residual(scope: Scope, formula: Formula, batched: bool = True) -> float:
    """The worst relative difference between the sides of the equations that a formula asks for."""
    worst = 0.0
    with suppress(*NO_VALUE):  # the work allowed may run out among the cases
        for inner, atom in cases(scope, formula, batched):
            try:
                if (pair := sides(inner, atom)) is not None:
                    worst = max(worst, distance(*map(to_floats, pair)))
            except NO_VALUE:
                if inner.batch > 1:  # only some of its cases may lack a value
                    return residual(scope, formula, batched=False)
    return worst
