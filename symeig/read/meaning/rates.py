"""Symbols that vary though no argument is written: those with a dot, and those whose own derivative is taken.

The rate of such a symbol is a symbol of its own, as ẋ is. To first order x moves along it, which gives the derivative.
"""

from dataclasses import replace

from symeig.core.building import derivative, named
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, scalar
from symeig.core.term import Term, free_symbols
from symeig.read.errors import Unread
from symeig.read.meaning.declaring import new_meaning
from symeig.read.meaning.dependence import moved
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.names import Name

TIME = Name("t")
_DIFFERENTIAL = Name("")
_STATES = ("q", "u", "x", "y", "z")  # which vary, though nothing may say so


def undotted(name: Name) -> Name | None:
    for accent, inner in ((r"\dot{", "%s"), (r"\ddot{", r"\dot{%s}")):
        if name.base.startswith(accent):
            return name._replace(base=inner % name.base[len(accent) : -1])
    return None


def _rate_name(name: Name, variable: Name) -> Name:
    if variable == _DIFFERENTIAL:
        return Name(rf"\mathrm{{d}} {name.base}", *name[1:])
    if variable != TIME:
        return Name(rf"\partial_{{{variable.look}}} {name.base}", *name[1:])
    is_dotted = name.base.startswith(r"\dot{")
    return name._replace(base=r"\d" + name.base[1:] if is_dotted else rf"\dot{{{name.base}}}")


def _varying(reading: Reading, variable: Name) -> dict[Term, Meaning]:
    scope = reading.scope

    def varies(name: Name) -> bool:
        is_rate = undotted(name) is not None if variable == TIME else name.base.startswith(r"\partial")
        return is_rate or scope.sorts.varies(name, variable)

    meanings = (*scope.meanings.values(), *reading.introduced.values())
    return {
        reading.sizes.settled(meaning.symbol): meaning
        for meaning in meanings
        if meaning.symbol is not None
        and meaning.symbol.op == "real"
        and meaning.origin is not Origin.DIRECTIVE
        and not meaning.holes
        and varies(meaning.name)
    }


def _rate(reading: Reading, symbol: Term, meaning: Meaning, variable: Name) -> Term:
    name = _rate_name(meaning.name, variable)
    if not (rate := reading.scope.meanings.get(name.key) or reading.introduced.get(name.key)):
        rate = new_meaning(reading.scope, name, (), symbol.shape, Origin.INFERRED)
        rate = reading.introduced[name.key] = replace(rate, sort=meaning.sort)
    if rate.whole.op != "real":
        raise Unread(f"`{name.look}` is not the rate of `{meaning.name.look}`")
    reading.used[name.key] = rate
    return reading.sizes.alike(symbol, rate.whole)[1]


def total_derivative(reading: Reading, body: Term, by: Name, variable: Term | None) -> Term | None:
    """The derivative by a number, if something in the body varies with it unseen."""
    varying = _varying(reading, by)
    is_free = [symbol for symbol in varying if not _is_explicit(reading, symbol, varying, variable)]
    opened = moved(reading, body, [*is_free, *([] if variable is None else [variable])], sees_all=True)
    if not (moving := [symbol for symbol in free_symbols(opened) if symbol in is_free]):
        return None
    rates = [_rate(reading, symbol, varying[symbol], by) for symbol in moving]
    if opened.is_symbol:
        return rates[0]
    settled, step = reading.sizes.settled, fresh(scalar("s"), [*opened.symbols, *rates])
    shifts = {
        settled(symbol): settled(symbol) + step * settled(rate) for symbol, rate in zip(moving, rates, strict=True)
    }
    shifts |= {} if variable is None else {variable: variable + step}
    reading.doubt(f"only what has a derivative of its own was taken to vary with `{by.look}`", is_slight=True)
    value = derivative(substitute(settled(opened), shifts), step, 0)
    return named("rate", value, settled(body), look=rf"\partial_{{{by.look}}}(#1)")


def rate_in_time(reading: Reading, body: Term, time: Term | None) -> Term | None:
    """Also of what its equation gives in terms of the time alone."""
    if (rate := total_derivative(reading, body, TIME, time)) is not None or time is None:
        return rate
    opened = moved(reading, body, [time], sees_all=True)
    has_state = any(symbol.name in _STATES for symbol in opened.symbols if symbol.op == "real")
    return derivative(opened, time) if time in opened.symbols and not has_state else None


def differential(reading: Reading, body: Term) -> Term:
    """The change to first order. Every symbol may change, unless it is constant or is no argument of the function."""
    reading.opaque = "symeig takes every symbol under `d` to vary, unless it is constant; `let` can make `d` a number"
    body, scope = reading.sizes.settled(body), reading.scope
    meanings = {
        reading.sizes.settled(each.symbol): each
        for each in (*scope.meanings.values(), *reading.introduced.values())
        if each.symbol is not None
    }
    is_call = body.op == "named" and any(m.undefined and s.name == body.name for s, m in meanings.items())
    symbols = [s for s in free_symbols(*(body.args[1:] if is_call else [body])) if s.op == "real"]
    if body.is_complex or not symbols or any(symbol not in meanings for symbol in symbols):
        raise Unread(f"symeig does not read the differential of `{body}`")
    moving = [symbol for symbol in symbols if "constant" not in meanings[symbol].traits]
    changes = [_rate(reading, symbol, meanings[symbol], _DIFFERENTIAL) for symbol in moving]
    if moving == [body]:
        return changes[0]
    step = fresh(scalar("s"), [*body.symbols, *changes])
    shifts = {symbol: symbol + step * change for symbol, change in zip(moving, changes, strict=True)}
    return named("rate", derivative(substitute(body, shifts), step, 0), body, look=r"\mathrm{d}(#1)")


def _is_explicit(reading: Reading, symbol: Term, varying: dict[Term, Meaning], variable: Term | None) -> bool:
    """Whether the equation of a symbol shows how it varies."""
    others = [other for other in varying if other is not symbol] + ([] if variable is None else [variable])
    return symbol.name in reading.scope.equations and not moved(
        reading, symbol, others, sees_all=True
    ).symbols.isdisjoint(others)
