"""The values that a user gives to symbols."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from symeig.core.building import as_term
from symeig.core.definitions import parts
from symeig.core.errors import ShapeError, expect
from symeig.core.formulas import real_symbols
from symeig.core.substitution import Lambda, rebuild, substitute
from symeig.core.term import Term
from symeig.search.derived import with_sizes


def substitution(values: Mapping[Term, Any]) -> dict[Term, Term | Lambda]:
    expect(values, Mapping, "the values", "a dict by symbol")
    found: dict[Term, Term | Lambda] = {}
    for key, value in values.items():
        symbols, term = real_symbols(key := as_term(key)), as_term(value)
        if key.op == "apply":
            found[key.args[0]] = Lambda(key.args[1:], term)
        elif len(symbols) == 2:
            found.update(zip(symbols, parts(term), strict=True))
        elif key.is_symbol:
            found[key] = term
        else:
            raise ShapeError(f"`{key}` is not a symbol, so it cannot be given a value")
    return found


def with_values(term: Term, values: Mapping[Term, Any]) -> Term:
    """The term at these values. A name that would come to stand for something else gives way to its meaning."""
    given, keys = substitution(values), {as_term(key): as_term(value) for key, value in values.items()}
    sized = with_sizes(given)
    complex_values = {substitute(key, sized): value for key, value in keys.items() if key.is_complex}

    @cache
    def unnamed(part: Term, replaced: frozenset[Term]) -> Term:
        if part.is_symbol or part in keys or part.free.isdisjoint(replaced):
            return part
        if part.op == "named" and replaced.difference(*(shown.symbols for shown in part.args[1:])) & part.free:
            return unnamed(part.args[0], replaced)
        inner = replaced.difference(part.bound)
        return rebuild(part, tuple(unnamed(arg, inner) for arg in part.args))

    @cache
    def filled(part: Term) -> Term:
        return complex_values[part] if part in complex_values else rebuild(part, tuple(map(filled, part.args)))

    result = substitute(unnamed(term, frozenset(symbol for symbol in given if symbol.op != "size")), sized)
    return filled(result) if complex_values else result
