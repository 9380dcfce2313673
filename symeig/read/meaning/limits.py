"""Limits of sequences, series with a closed term, and factorials."""

from collections.abc import Callable

from symeig.core.building import node
from symeig.core.counts import constant, linear, total
from symeig.core.symbols import fresh, natural
from symeig.core.term import Formula, Term, subterms
from symeig.operators.series.meaning import factorial, series
from symeig.read.errors import Unread
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin, own_look
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import spelled

_WHOLE_LETTERS = ("i", "j", "k", "l", "m", "n", "K", "N", r"\ell")


def factorial_of(reading: Reading, factor: Node) -> Term:
    with reading.letters_are(reading.counting or "natural"):
        count = reading.value(factor)
    if linear(count) is None:
        raise Unread(f"symeig reads `!` only after a whole number, and `{count}` is not known to be one")
    if constant(count) is not None:
        reading.doubt("`!` was read as a factorial", is_slight=True)
    return factorial(count)


def _counter(reading: Reading, letter: str) -> Term:
    name = Name(letter)
    taken = [symbol for value in reading.bound.values() for symbol in value.symbols]
    return fresh(natural(name.plain, look=own_look(name, name.plain)), taken)


def closed_series(reading: Reading, letter: str, first: Term, body: Callable[[], Term]) -> Term | None:
    """The series from a first value on, unless its terms are those of an unknown sequence."""
    counter, mark = fresh(_counter(reading, letter), first.symbols), reading.sizes.mark()
    with reading.binding(letter, total(counter, first)):
        term = reading.sizes.settled(body())
    if any(inner.op == "apply" and counter in inner.symbols for inner in subterms(term)):
        reading.sizes.undo(mark)
        return None
    return series(counter, term)


def limit(reading: Reading, left: Node, sign: str, right: Node) -> Formula | None:
    """The statement of "lim s = L", with the limit as a whole side."""
    for side, other in ((left, right), (right, left)) if sign == "=" else ():
        operator, *factors = side.parts[0].parts if side.kind == "sum" and not side.parts[0].text else (side,)
        if operator.text == r"\lim" and factors:
            letter = (operator.script("_") or (operator,))[0]
            meaning = reading.scope.meanings.get(Name(letter.text).key)
            is_declared = meaning is not None and meaning.origin is Origin.DIRECTIVE
            is_whole = meaning.whole.op == "natural" if meaning and is_declared else letter.text in _WHOLE_LETTERS
            if not is_whole or spelled(operator.script("_")[1:]).replace("+", "").split() != [r"\to", r"\infty"]:
                raise Unread("symeig reads `\\lim` only as a natural number tends to infinity")
            if len(side.parts) > 1:
                reading.doubt("`\\lim` was read as taking in the whole side")
            counter, end = _counter(reading, letter.text), reading.value(other)
            with reading.binding(letter.text, counter):
                sequence = reading.value(side._replace(parts=(Node("product", "", tuple(factors)), *side.parts[1:])))
            if any(symbol.name == counter.name for symbol in (sequence.symbols - {counter}) | end.symbols):
                raise Unread(f"`{letter.text}` tends to infinity, and stands for something else too")
            return node("tends", counter, *reading.sizes.alike(sequence, end))
    return None
