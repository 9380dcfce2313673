"""The value of a term, in any arithmetic. It shares no rule with the kernel and unfolds no definition."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from symeig.core import counts
from symeig.core.limits import check_time
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import Lambda
from symeig.core.symbols import matrix
from symeig.core.tables import Table
from symeig.core.term import ONE, Term, make, subterms
from symeig.numeric import duals
from symeig.numeric.arithmetic import Arithmetic, Array
from symeig.numeric.duals import Dual, Value, linear
from symeig.numeric.scalars import Undefined

COUNTS = frozenset({"size", "natural", "index"})
_LARGE_BATCH = 40
_BETWEEN_LOOKS = 8  # operations between two looks at the clock

# A count has an int. Any other symbol has an array, or a Term, Lambda or Rule that is worked out when needed.
Point: TypeAlias = Mapping[Term, Any]


class Numbers(NamedTuple):
    """What the oracle knows of an operator."""

    value: Callable[..., Value]  # from the scope, the term and its arguments
    cost: int = 1  # of one exact entry
    is_entire: bool = False  # smooth everywhere; what is linear, or a product, is that unasked
    is_root_of_squares: bool = False  # its square is the squared norm of its argument
    shows_full_rank: bool = False  # it is zero unless its argument has full rank
    # Simpler formulas that make it equal a number, from the system, the argument and that number.
    solved: Callable[..., list[Term]] | None = None
    at_zero: Callable[[Term], Term] | None = None  # its value, to tidy a counterexample


NUMBERS = Table[Numbers]("numbers")


class Rule(ABC):
    """A way to work out a symbol that no term expresses."""

    terms: tuple[Term, ...]  # what it depends on
    starts: tuple[Term, ...] = ()  # the symbols that stand for its first values

    @abstractmethod
    def value(self, scope: Scope, *arguments: int) -> Value: ...


@lru_cache(maxsize=4096)
def is_batchable(variable: Term, body: Term) -> bool:
    """Whether many values can be taken at once: they set no range, exponent or whole argument of a function."""
    for term in subterms(body):
        is_rigid = term.op == "power" or (term.op == "apply" and variable.op in COUNTS)
        fixed = term.args if term.op == "index" else term.args[1:] if is_rigid else ()
        if any(variable in arg.symbols for arg in fixed):
            return False
    return True


def along(array: Array, depth: int, length: int) -> Array:
    """The array with the batch axis of this depth in front, at its full length."""
    array = array.reshape((1,) * (3 + depth - array.ndim) + array.shape)
    return array if len(array) == length else array.repeat(length, axis=0)


@lru_cache(maxsize=256)
def _grid(shape: tuple[int, ...]) -> tuple[Array, ...]:
    return np.indices(shape, sparse=True)


def _pick(top: Array, rows: int, left: Array, columns: int, array: Array) -> Array:
    if type(top) is int and type(left) is int:
        return array[..., top : top + rows, left : left + columns]
    *batch, down, across = _grid((*array.shape[:-2], rows, columns))
    return array[(*batch, top if rows == 1 else top + down, left if columns == 1 else left + across)]


class Scope:
    """Values for symbols, with the values of the terms that were asked for so far. Call it on a term.

    A binder opens an inner scope. Where it can, it takes all values of its variable at once, on a new first axis.
    """

    __slots__ = ("arithmetic", "batch", "cost", "depth", "known", "outer", "own", "root", "work")

    def __init__(self, arithmetic: Arithmetic, point: Point, depth: int = 0) -> None:
        self.arithmetic, self.own, self.depth = arithmetic, point, depth
        self.known: dict[Any, Value] = {}
        self.outer: Scope | None = None
        self.root: Scope | None = None
        self.batch, self.work, self.cost = 1, 0, 0  # operations in all; and roughly, those on exact entries

    @property
    def outermost(self) -> Scope:
        return self.root or self

    def inner(self, own: Point, batch: int | None = None) -> Scope:
        scope = Scope(self.arithmetic, own, self.depth + (batch is not None))
        scope.outer, scope.root, scope.batch = self, self.root or self, self.batch * (batch or 1)
        return scope

    def lookup(self, symbol: Term) -> Any:
        scope = self
        while symbol not in scope.own and scope.outer:
            scope = scope.outer
        return scope.own[symbol]

    def count(self, term: Term) -> Any:
        """The whole number that a count stands for, or an array of them in a batch."""
        if term is ONE:
            return 1
        if term.op in COUNTS:
            return self.lookup(term)
        if term.op == "number":
            return term.data.numerator
        form = counts.linear(term) or {}
        return sum(weight * prod(map(self.count, counts.factors(key))) for key, weight in form.items())

    def side(self, term: Term) -> int:
        if (length := int(self.count(term))) > self.arithmetic.max_side:
            raise Undefined
        return length

    def each(self, index: Term) -> Iterator[Scope]:
        for position in range(self.count(index.args[0])):
            self.spend()
            yield self.inner({index: position})

    def spend(self, work: int = 1) -> None:
        root = self.root or self
        root.work += work
        if root.work > self.arithmetic.max_work:
            raise Undefined
        if root.work % _BETWEEN_LOOKS < work:
            check_time()

    def _work_for_batch(self, term: Term) -> int:
        """Charged before the value is made, which bounds the memory in use."""
        entries: int = self.batch * self.count(term.rows) * self.count(term.columns)
        if entries > self.arithmetic.max_entries:
            raise Undefined
        return 1 + entries // 1000

    def __call__(self, term: Term) -> Value:
        if (value := self.known.get(term)) is not None:
            return value
        if self.outer and term.symbols.isdisjoint(self.own):
            value = self.known[term] = self.outer(term)
            return value
        root = self.root or self
        if self.batch > _LARGE_BATCH or root.work % _BETWEEN_LOOKS == _BETWEEN_LOOKS - 1:
            self.spend(self._work_for_batch(term) if self.batch > _LARGE_BATCH else 1)
        else:
            root.work += 1
        args, numbers = term.args, NUMBERS[term.op]
        if args and args[0].is_complex and not term.is_complex and SIGNATURES[term.op].real_form:
            value = self._at_real_form(term)
        else:
            value = numbers.value(self, term, *args)
        self.known[term] = value
        if self.arithmetic.dtype is object:
            entries = value.size if type(value) is np.ndarray else duals.size(value)
            root.cost += entries * value.shape[-1] * numbers.cost
        return value

    def entrywise(self, name: str, value: Value) -> Value:
        return duals.entrywise(self.arithmetic, name, value)

    def filled(self, term: Term, entry: int) -> Array:
        return np.full((self.side(term.rows), self.side(term.columns)), entry, dtype=self.arithmetic.dtype)

    def whole(self, value: Array) -> Array:
        """A count as a number of the arithmetic."""
        if type(value) is int:
            return self.arithmetic.number(value)
        return value.astype(int).astype(self.arithmetic.dtype)

    def conjugate(self, term: Term) -> Value:
        if not term.is_complex:
            return self(term)
        return self.entrywise("re", self(term)) + -(self.entrywise("im", self(term)) * self.arithmetic.imaginary_unit)

    def real_form(self, term: Term) -> Value:
        """[Re, −Im; Im, Re] for a complex term, which is as definite and as regular."""
        if not term.is_complex:
            return self(term)
        real, imaginary = self.entrywise("re", self(term)), self.entrywise("im", self(term))
        return duals.block([real, -imaginary, imaginary, real], 2)

    def _at_real_form(self, term: Term) -> Value:
        """A real number that goes with a complex matrix, such as its rank."""
        whole = matrix("◦real form", *(counts.total(side, side) for side in term.args[0].shape))
        value = self.inner({whole: self.real_form(term.args[0])})(make(term.op, (whole,)))
        return value * self.arithmetic.number(Fraction(1, SIGNATURES[term.op].real_form))

    def through_real_form(self, function: Callable[[Value], Value], term: Term) -> Value:
        """A function of real matrices that takes real forms to real forms, as the inverse does."""
        value = function(self.real_form(term))
        if not term.is_complex:
            return value
        rows, columns = (side // 2 for side in value.shape[-2:])
        real, imaginary = (linear(operator.itemgetter((..., at, slice(columns))), value) for at in np.s_[:rows, rows:])
        return real + imaginary * self.arithmetic.imaginary_unit

    def squared_norm(self, term: Term) -> Value:
        squares = duals.total(self(term) * self.conjugate(term))
        return self.entrywise("re", squares) if term.is_complex else squares

    def stacked(self, index: Term, body: Term) -> Value:
        """The body at every value of the index, along the batch axis of this depth."""
        if (length := self.count(index.args[0])) > self.arithmetic.max_work:
            raise Undefined
        if self.batch * length <= self.arithmetic.max_batch and is_batchable(index, body):
            positions = np.arange(length).reshape(length, *(1,) * (2 + self.depth))
            return linear(lambda a: along(a, self.depth, length), self.inner({index: positions}, length)(body))
        values = [scope(body) for scope in self.each(index)]
        return linear(lambda *a: np.concatenate([along(x, self.depth, 1) for x in np.broadcast_arrays(*a)]), *values)


def _symbol(scope: Scope, symbol: Term, *_: Term) -> Value:
    value = scope.own[symbol] if symbol in scope.own else scope.lookup(symbol)
    if type(value) is np.ndarray:
        return value
    if type(value) is Term:
        value = scope(value)
        scope.arithmetic.bounded(duals.plain(value))
    return value.value(scope) if isinstance(value, Rule) else value


def _product(scope: Scope, term: Term, *factors: Term) -> Value:
    weight = chain = None
    for factor in factors:
        value = scope(factor)
        if factor.is_scalar:
            weight = value if weight is None else weight * value
        else:
            chain = value if chain is None else duals.matmul(scope.arithmetic, chain, value)
    product = chain if weight is None else weight if chain is None else weight * chain
    if term.depth % 4 == 0 and term.depth > 4:  # repeated squaring doubles the digits at every level
        scope.arithmetic.bounded(duals.plain(product))
    return product


def _part(scope: Scope, _: Term, whole: Term, *place: Term) -> Value:
    top, rows, left, columns = map(scope.count, place)
    value = scope(whole)
    for first, length, side in ((top, rows, value.shape[-2]), (left, columns, value.shape[-1])):
        positions = [first] if type(first) is int else first.ravel().tolist()
        if min(positions) < 0 or max(positions) + length > side:
            raise Undefined
    return linear(partial(_pick, top, rows, left, columns), value)


def _build(scope: Scope, term: Term, row: Term, column: Term, entry: Term) -> Value:
    rows, columns = scope.side(term.rows), scope.side(term.columns)
    if not (is_batchable(row, entry) and is_batchable(column, entry)):
        return duals.block([place(entry) for line in scope.each(row) for place in line.each(column)], columns)
    i, j = np.indices((rows, columns)).reshape(2, rows * columns, *(1,) * (2 + scope.depth))
    return arranged(scope.inner({row: i, column: j}, rows * columns)(entry), scope.depth, rows, columns)


def arranged(value: Value, depth: int, rows: int, columns: int) -> Value:
    """Turn the batch axis of this depth, which holds scalars or columns, into the axes of a matrix."""

    def arrange(array: Array) -> Array:
        array = along(array, depth, rows * columns // array.shape[-2])
        return array.transpose(*range(1, array.ndim), 0).reshape(*array.shape[1:-2], rows, columns)

    return linear(arrange, value)


def _sum(scope: Scope, term: Term, index: Term, body: Term) -> Value:
    if scope.count(index.args[0]) <= 0:
        return scope.filled(term, 0)
    return linear(lambda a: a.sum(axis=0), scope.stacked(index, body))


def _derivative(scope: Scope, term: Term, variable: Term, body: Term, point: Term) -> Value:
    rows, columns = scope.side(variable.rows), scope.side(variable.columns)
    entries, level = rows * columns, scope.depth
    if scope.batch * entries**2 > scope.arithmetic.max_entries or level > 8:
        raise Undefined
    directions = scope.arithmetic.identity(entries).reshape(entries, *(1,) * level, rows, columns)
    moved = scope.inner({variable: Dual(scope(point), directions, level)}, entries)
    slope = duals.split(moved(body), level)[1]
    if variable.is_scalar:
        return linear(lambda a: along(a, level, 1)[0], slope)
    return arranged(slope, level, scope.side(term.rows), scope.side(term.columns))


def _apply(scope: Scope, _: Term, function: Term, *arguments: Term) -> Value:
    meaning = scope.lookup(function)
    kinds = zip(function.args[2:], arguments, strict=True)
    values = [scope.count(argument) if kind.op in COUNTS else scope(argument) for kind, argument in kinds]
    if isinstance(meaning, Rule):
        return meaning.value(scope.outermost, *values)
    if not isinstance(meaning, Lambda):
        return meaning(*values)
    call = scope.outermost.inner(dict(zip(meaning.parameters, values, strict=True)))
    call.depth, call.batch = scope.depth, scope.batch
    return call(meaning.body)


def by_entries(scope: Scope, term: Term, argument: Term) -> Value:
    """The value of an operator that is in `OF_ENTRIES` under its own name."""
    return scope.entrywise(term.op, scope(argument))


def as_matrix(scope: Scope, term: Term, argument: Term) -> Value:
    """The same for `OF_MATRICES`."""
    return scope.through_real_form(partial(duals.of_matrix, scope.arithmetic, term.op), argument)


NUMBERS.of("size natural index")(Numbers(lambda s, t, *_: s.whole(s.count(t))))
NUMBERS.add(
    add=Numbers(lambda s, _, *terms: reduce(operator.add, map(s, terms))),
    apply=Numbers(_apply, is_entire=True),
    below=Numbers(lambda s, _, i, j: s.whole((s.count(i) < s.count(j)) * 1)),
    block=Numbers(lambda s, t, *blocks: duals.block(list(map(s, blocks)), t.data[1])),
    build=Numbers(_build),
    complex=Numbers(lambda s, _, a, b: s(a) + s(b) * s.arithmetic.imaginary_unit),
    delta=Numbers(lambda s, _, i, j: s.whole((s.count(i) == s.count(j)) * 1)),
    derivative=Numbers(_derivative),
    diag=Numbers(lambda s, t, a: s(a) * s.arithmetic.identity(s.side(t.rows))),
    div=Numbers(lambda s, _, a, b: s(a) * s.entrywise("reciprocal", s(b))),
    dot=Numbers(lambda s, _, a, b: duals.total(s(a) * s(b))),
    identity=Numbers(lambda s, _, side: s.arithmetic.identity(s.side(side))),
    inverse=Numbers(as_matrix, cost=4),
    mul=Numbers(_product),
    named=Numbers(lambda s, _, meaning, *shown: s(meaning), is_entire=True),
    neg=Numbers(lambda s, _, a: -s(a)),
    number=Numbers(lambda s, t: s.arithmetic.number(t.data)),
    ones=Numbers(lambda s, t, *_: s.filled(t, 1)),
    part=Numbers(_part),
    real=Numbers(_symbol, is_entire=True),
    sum=Numbers(_sum),
    trace=Numbers(lambda s, _, a: duals.trace(s(a))),
    transpose=Numbers(lambda s, _, a: duals.transpose(s(a))),
    zeros=Numbers(lambda s, t, *_: s.filled(t, 0)),
)
