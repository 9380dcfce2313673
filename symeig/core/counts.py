"""Counts: integer combinations of naturals, indices and products of sizes. Shapes, ranges and positions are counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from types import MappingProxyType

from symeig.core.errors import ShapeError, Unsupported
from symeig.core.term import ONE, Term, make

Linear = Mapping[Term, int]  # each key is a symbol, a product of sizes, or ONE for the constant
_MAX_DEGREE = 8


@lru_cache(maxsize=512)
def integer(value: int) -> Term:
    return make("number", (), Fraction(value))


def _combined(*weighted: tuple[int, Linear]) -> dict[Term, int]:
    total: dict[Term, int] = {}
    for weight, form in weighted:
        for symbol, coefficient in form.items():
            total[symbol] = total.get(symbol, 0) + weight * coefficient
    return {symbol: coefficient for symbol, coefficient in total.items() if coefficient}


def factors(key: Term) -> list[Term]:
    """The symbols of which a key of a count is the product."""
    if key.op == "power":
        return [key.args[0]] * int(key.args[1].data)
    return [symbol for arg in key.args for symbol in factors(arg)] if key.op == "mul" else [key] * (key is not ONE)


def _key(sizes: Iterable[Term]) -> Term:
    times = Counter(sorted(sizes, key=lambda size: repr(size.data)))
    powers = tuple(size if k == 1 else make("power", (size, integer(k))) for size, k in times.items())
    return make("mul", powers) if len(powers) > 1 else powers[0]


def _times(one: Linear | None, other: Linear | None) -> Linear | None:
    """Only sizes multiply each other, so a count stays linear in its naturals and indices."""
    if one is None or other is None:
        return None
    summands = []
    for a, weight in one.items():
        for b, other_weight in other.items():
            key = b if a is ONE else a
            if ONE not in (a, b):
                sizes = factors(a) + factors(b)
                if len(sizes) > _MAX_DEGREE or any(size.op != "size" for size in sizes):
                    return None
                key = _key(sizes)
            summands.append((weight, {key: other_weight}))
    return MappingProxyType(_combined(*summands))


@lru_cache(maxsize=8192)
def linear(term: Term) -> Linear | None:
    """The coefficients of a count, or None for any other term."""
    if term.op in ("size", "natural", "index"):
        return MappingProxyType({term: 1})
    if term.op == "number":
        return MappingProxyType(_combined((int(term.data), {ONE: 1}))) if term.data.denominator == 1 else None
    if term.op == "power" and term.free and 0 < (times := constant(term.args[1]) or 0) <= _MAX_DEGREE:
        return reduce(_times, [linear(term.args[0])] * times)
    if term.op not in ("add", "neg", "mul"):
        return None
    if term.op == "mul":
        return reduce(_times, map(linear, term.args))
    forms = [form for arg in term.args if (form := linear(arg)) is not None]
    if len(forms) < len(term.args):
        return None
    return MappingProxyType(_combined(*((1 if term.op == "add" else -1, form) for form in forms)))


def _linear(term: Term) -> Linear:
    if (form := linear(term)) is None:
        raise ShapeError(f"`{term}` is not a whole number made of sizes and indices")
    return form


def from_linear(form: Linear) -> Term:
    """The one term that stands for all counts with these coefficients."""
    summands = []
    for symbol in sorted(form, key=lambda s: (s is ONE, form[s] < 0, s.op, [repr(f.data) for f in factors(s)])):
        size, parts = integer(abs(form[symbol])), symbol.args if symbol.op == "mul" else (symbol,)
        summand = size if symbol is ONE else symbol if size is ONE else make("mul", (size, *parts))
        summands.append(summand if form[symbol] > 0 else make("neg", (summand,)))
    return make("add", tuple(summands)) if len(summands) > 1 else summands[0] if summands else integer(0)


@lru_cache(maxsize=8192)
def total(*counts: Term) -> Term:
    """The sum in its standard spelling, so that `n + m` and `m + n` are one shape."""
    return from_linear(_combined(*((1, _linear(count)) for count in counts)))


@lru_cache(maxsize=1024)
def product(*lengths: Term) -> Term:
    """The product of lengths in its standard spelling, so that `m n` and `n m` are one shape."""
    if (form := reduce(_times, map(linear, lengths), linear(ONE))) is None:
        raise Unsupported(f"a size may be a product of up to {_MAX_DEGREE} sizes, and of nothing else")
    return from_linear(form)


@lru_cache(maxsize=4096)
def difference(larger: Term, smaller: Term) -> Term:
    return from_linear(_combined((1, _linear(larger)), (-1, _linear(smaller))))


@lru_cache(maxsize=4096)
def constant(term: Term) -> int | None:
    """The value of a count without symbols."""
    form = linear(term)
    return form.get(ONE, 0) if form is not None and form.keys() <= {ONE} else None


@lru_cache(maxsize=8192)
def at_most(small: Term, large: Term, margin: int = 0) -> bool:
    """Whether both are counts and `small + margin <= large` for every value of their symbols."""
    low, high = linear(small), linear(large)
    if low is None or high is None:
        return False
    gap = _combined((1, high), (-1, low), (-margin, {ONE: 1}))
    while indices := [symbol for symbol in gap if symbol.op == "index"]:
        index = max(indices, key=lambda symbol: symbol.depth)  # its range may mention the others
        weight = gap.pop(index)
        if weight < 0:  # the gap is least at the last value of the index
            gap = _combined((1, gap), (weight, _linear(index.args[0])), (-weight, {ONE: 1}))
    if any(key.op in ("mul", "power") for key in gap):  # in the sizes less one, no coefficient may be negative
        return min(_combined(*((weight, _from_zero(key)) for key, weight in gap.items())).values(), default=0) >= 0
    if any(weight < 0 for symbol, weight in gap.items() if symbol is not ONE):
        return False
    return sum(weight for symbol, weight in gap.items() if symbol.op != "natural") >= 0


def _from_zero(key: Term) -> Linear:
    """The key with n + 1 for each size n."""
    return _linear(product(*(total(symbol, integer(symbol.op == "size")) for symbol in factors(key))))


def is_natural(term: Term) -> bool:
    return at_most(integer(0), term)


@lru_cache(maxsize=1024)
def is_dimension(term: Term) -> bool:
    """Whether a matrix may have this many rows: at least 1, and made of sizes alone."""
    return at_most(ONE, term) and all(symbol.op == "size" for symbol in term.symbols)


def fits(symbol: Term, value: Term) -> bool:
    """Whether every value of the term is one that the symbol may take."""
    match symbol.op:
        case "size":
            return is_dimension(value)
        case "natural":
            return is_natural(value)
        case "index":
            return is_natural(value) and at_most(value, symbol.args[0], 1)
    is_array = not (value.is_formula or value.is_complex or value.op == "function")
    return symbol.op == "real" and is_array and value.shape == symbol.shape
