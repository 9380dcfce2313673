"""Substitution that checks sorts and never captures a variable."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

from symeig.core.building import ZERO, delta, from_entries, zeros
from symeig.core.counts import fits, linear, total
from symeig.core.errors import ShapeError
from symeig.core.limits import check_time
from symeig.core.symbols import fresh, index, scalar
from symeig.core.term import ONE, Term, make

_SHAPED_BY_ARGUMENTS = ("real", "index", "identity", "zeros", "ones")


@dataclass(frozen=True)
class Lambda:
    """What a function symbol is replaced by."""

    parameters: tuple[Term, ...]
    body: Term

    @property
    def symbols(self) -> frozenset[Term]:
        return self.body.symbols.difference(self.parameters).union(*(p.free for p in self.parameters))


Substitution = Mapping[Term, Term | Lambda]


def rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    """The same operator on other arguments."""
    if args == term.args:
        return term
    if term.op in _SHAPED_BY_ARGUMENTS:
        args = tuple(map(total, args))
    return make(term.op, args, term.data)


class _Replacer:
    def __init__(self, values: Substitution) -> None:
        self.values = values
        self.done: dict[Term, Term] = {}

    def sort_of(self, symbol: Term) -> Term:
        """The symbol itself, with the values put into its shape, range or parameters."""
        if symbol.op == "function":
            shape = (total(self.of(side)) for side in symbol.args[:2])
            return rebuild(symbol, (*shape, *map(self.sort_of, symbol.args[2:])))
        return rebuild(symbol, tuple(map(self.of, symbol.args)))

    def of(self, term: Term) -> Term:
        if term.symbols.isdisjoint(self.values):
            return term
        if (new := self.done.get(term)) is None:
            check_time()
            new = self.done[term] = self.replace(term)
        return new

    def replace(self, term: Term) -> Term:
        if term.is_symbol:
            value = self.values.get(term)
            return value if isinstance(value, Term) else self.sort_of(term)
        if term.op == "apply" and isinstance(value := self.values.get(term.args[0]), Lambda):
            return substitute(value.body, dict(zip(value.parameters, map(self.of, term.args[1:]), strict=True)))
        if not (bound := len(term.bound)):
            return rebuild(term, tuple([self.of(arg) for arg in term.args]))
        variables, body = term.args[:bound], term.args[bound]
        outside = body.symbols.difference(variables).union(*(v.free for v in variables))
        inner: dict[Term, Term | Lambda] = {s: self.values[s] for s in outside if s in self.values}
        taken = set().union(*(inner[s].symbols if s in inner else self.of(s).symbols for s in outside))
        names = []
        for variable in variables:
            new = self.sort_of(variable)
            names.append(new := fresh(new, taken) if new in taken else new)
            taken.add(new)
            if new is not variable:
                inner[variable] = new
        result = rebuild(term, (*names, type(self)(inner).of(body), *map(self.of, term.args[bound + 1 :])))
        # A Jacobian with one row is still a row, but the derivative of a scalar is a column.
        is_jacobian = term.op == "derivative" and not (body.is_scalar or variables[0].is_scalar)
        return result.T if is_jacobian and result.args[1].is_scalar and not result.is_scalar else result


def _same_sort(one: Term, other: Term) -> bool:
    return (one.op, one.args) == (other.op, other.args)


def _fits_function(symbol: Term, value: Term | Lambda) -> bool:
    if isinstance(value, Term):
        parameters, shape = value.args[2:], value.shape
        is_function = value.op == "function"
    else:
        parameters, shape, body = value.parameters, value.body.shape, value.body
        is_function = not (body.is_formula or body.is_complex or body.op == "function")
        is_function &= len(set(parameters)) == len(parameters)
        is_function &= all(s.free.isdisjoint(parameters) for s in (*body.symbols, *parameters))
    expected = symbol.args[2:]
    is_function &= shape == symbol.shape and len(parameters) == len(expected)
    return is_function and all(map(_same_sort, parameters, expected))


def substitute(term: Term, values: Substitution) -> Term:
    """Replace free symbols, all at once. A symbol whose shape mentions a replaced size changes shape with it."""
    return _substituted(term, *values.items()) if values else term


@lru_cache(maxsize=16384)
def _substituted(term: Term, *values: tuple[Term, Term | Lambda]) -> Term:
    replace = _Replacer(dict(values))
    for symbol, value in values:
        if not symbol.is_symbol:
            raise ShapeError(f"only a symbol can be replaced, and `{symbol}` is not one")
        sort = replace.sort_of(symbol)
        if not (_fits_function(sort, value) if sort.op == "function" else type(value) is Term and fits(sort, value)):
            raise ShapeError(f"`{value}` cannot stand for `{symbol.name}`: it is of another shape or kind")
    return replace.of(term)


class _Shifter(_Replacer):
    def replace(self, term: Term) -> Term:
        if term.op != "part":
            return super().replace(term)
        args = tuple(map(self.of, term.args))
        try:
            return rebuild(term, args)
        except ShapeError:  # it is out of range
            return zeros(*term.shape)


def shifted(term: Term, index: Term, position: Term) -> Term:
    """The term at a position that may lie outside the range of its index. Operators are total, so it has a value."""
    if index.op != "index" or linear(position) is None:
        raise ShapeError(f"only an index can be shifted, and only to a whole number, not `{index}` to `{position}`")
    return _Shifter({index: position}).of(term)


def replaced(term: Term, old: Term, new: Term) -> Term:
    """The term with `new` wherever `old` is written, also in the meanings of names."""

    @cache
    def visit(part: Term) -> Term:
        if part is old or part.is_symbol or not old.symbols.isdisjoint(part.bound):
            return new if part is old else part
        return rebuild(part, tuple(map(visit, part.args)))

    return visit(term)


def renamed(binder: Term, variables: Sequence[Term]) -> Term:
    body = substitute(binder.args[len(variables)], dict(zip(binder.bound, variables, strict=True)))
    return rebuild(binder, (*variables, body, *binder.args[len(variables) + 1 :]))


def apart_from(binder: Term, taken: Collection[Term] = ()) -> Term:
    """The binder with variables whose names no symbol has that is `taken`, or that is free in it."""
    variables: list[Term] = []
    for variable in binder.bound:
        variables.append(fresh(variable, [*taken, *binder.free, *variables]))
    return binder if tuple(variables) == binder.bound else renamed(binder, variables)


@lru_cache(maxsize=4096)
def with_standard_variables(binder: Term) -> Term:
    """The binder with its own variables renamed in a way that does not depend on their old names."""
    taken = {symbol.name for symbol in binder.free if symbol.op == binder.args[0].op}
    names = (name for k in count() if (name := f"•{k}") not in taken)
    return renamed(binder, [make(old.op, old.args, (next(names), None)) for old in binder.bound])


def derivative_by_name(body: Term, name: Term) -> Term:
    """The derivative as a defined quantity moves, while all that is not written in terms of it stays."""
    variable = fresh(make("real", name.shape, name.data), body.symbols)
    if (general := replaced(body, name, variable)) is body:
        raise ShapeError(f"`{body}` is not written in terms of `{name}`, so it has no derivative by that name")
    return make("derivative", (variable, general, name))


def derivative_by_entry(body: Term, entry: Term) -> Term:
    """The derivative along the line on which one entry of a matrix symbol moves."""
    whole, top, _, left, _ = entry.args
    taken = body.symbols | entry.symbols
    step = fresh(scalar("h"), taken)
    i, j = fresh(index("p", whole.rows), taken), fresh(index("q", whole.columns), taken)
    direction = from_entries((i, j), delta(i, top) if whole.columns is ONE else delta(i, top) * delta(j, left))
    return make("derivative", (step, substitute(body, {whole: whole + step * direction}), ZERO))
