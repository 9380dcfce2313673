"""A term at a point, or between two: F|ₓ₌₀ and [F]ₐᵇ."""

from symeig.core.substitution import substitute
from symeig.core.term import Term
from symeig.read.errors import Unread
from symeig.read.meaning.dependence import moved
from symeig.read.meaning.reading import Reading
from symeig.read.notation.brackets import split
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node, parse_script
from symeig.read.notation.tokens import Run, letter_of


def evaluated(reading: Reading, term: Term, script: Run) -> Term:
    """The value after a bar, as in |_{x = 0}."""
    tree = parse_script(script) if script else None
    if tree is None:
        raise Unread("symeig does not read `|` here")
    pairs = [_value_at(reading, term, item) for item in (tree.parts if tree.kind == "list" else (tree,))]
    values = {reading.sizes.settled(variable): reading.sizes.settled(point) for variable, point in pairs}
    if len(values) < len(pairs):
        raise Unread("it is not clear which symbol each value after `|` is for")
    return substitute(moved(reading, reading.sizes.settled(term), list(values)), values)


def between_ends(reading: Reading, term: Term, marked: Node) -> Term | None:
    """[F]ₐᵇ or F|ₐᵇ, where F has the variable of the last integral."""
    term, name = reading.sizes.settled(term), reading.scope.notation.get("integrated")
    variables = [symbol for symbol in term.symbols if symbol.op == "real" and symbol.name == name and symbol.is_scalar]
    ends = [split(marked.script(mark), "=")[-1] for mark in "_^"]
    if not variables or len(marked.scripts) != 2 or not all(ends):
        return None
    low, high = (reading.sizes.scalar(reading.value(parse_script(end))) for end in ends)
    term = moved(reading, reading.sizes.settled(term), variables, sees_all=True)
    return substitute(term, {variables[0]: high}) - substitute(term, {variables[0]: low})


def _value_at(reading: Reading, term: Term, item: Node) -> list[Term]:
    """The symbol and the value in x = 0, or in a lone x₀, which is a value of x."""
    if item.kind == "relation" and item.text == "=":
        variable, point = map(reading.value, item.parts)
    else:
        letter = letter_of(item.lone.text) if item.lone and item.lone.is_name else None
        alike = [
            symbol
            for meaning in reading.used.values()
            if letter_of(meaning.name.base) == letter and meaning.name == Name(meaning.name.base) and not meaning.holes
            if (symbol := reading.sizes.settled(meaning.whole)) in reading.sizes.settled(term).symbols
        ]
        if len(alike) != 1:
            raise Unread("symeig does not read `|` here")
        variable, point = alike[0], reading.value(item)
    if variable.op != "real":
        raise Unread(f"`{variable}` is not a symbol that can be given a value")
    return reading.sizes.alike(variable, point)
