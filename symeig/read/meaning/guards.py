"""The "for i ≠ j" or "i = r + 1, …, n" that says for which indices a relation is stated."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from symeig.core.counts import at_most, constant
from symeig.core.formulas import conjunction, eq, implies
from symeig.core.guards import guarded
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Formula, Term, free_symbols
from symeig.read.errors import Unread
from symeig.read.meaning.members import count, free_index
from symeig.read.meaning.reading import Again, Reading
from symeig.read.meaning.relations import Attempt, related
from symeig.read.meaning.sizes import is_unknown
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import letters_in
from symeig.read.notation.syntax import parse


def _comparisons(reading: Reading, guard: Chain) -> Iterator[tuple[Term, str, Term]]:
    written, signs = guard.sides, [sign.text for sign in guard.signs]
    if span := guard.span:
        written, signs = [span[0], written[0], span[1]], [r"\le", r"\le"]
    elif guard.is_enumeration:  # k = 2, 3, …
        signs = [r"\ge"]
    sides = [count(reading, side, "size") for side in written]
    return zip(sides, signs, sides[1:], strict=False)


def _narrows(reading: Reading, one: Term, sign: str, other: Term) -> bool:
    """1 ≤ i leaves no index out. Nor does i ≤ N, where nothing else says how long the range is."""
    if sign in (r"\ge", ">"):
        one, sign, other = other, r"\le" if sign == r"\ge" else "<", one
    if sign in ("<", r"\le") and any(symbol.op == "natural" for symbol in other.symbols):
        return not at_most(one, other, int(sign == "<"))
    lengths = [symbol.args[0] for symbol in one.symbols if symbol.op == "index"]
    if sign != r"\le" or any(symbol.op == "index" for symbol in other.symbols):
        return sign != r"\le" or constant(one) is None or not at_most(one, ONE)
    if not lengths and other.symbols and reading.scope.has_prose:  # a sequence is taken to be as long as its uses need
        return False
    is_stated = not any(map(is_unknown, lengths)) or (not reading.scope.has_prose and bool(reading.scope.habits.limits))
    return is_stated and not at_most(one, other)


def _free_letters(reading: Reading, guard: Chain) -> list[str]:
    return [letter for side in guard.sides for letter in letters_in(side) if letter in reading.free]


def has_index(reading: Reading, guard: Chain) -> bool:
    return any(reading.free[letter].op == "index" for letter in _free_letters(reading, guard))


def index_premises(reading: Reading, guard: Chain) -> list[Formula]:
    if not _free_letters(reading, guard):
        return []
    with ExitStack() as bound:
        for letter in _free_letters(reading, guard):
            bound.enter_context(reading.binding(letter, free_index(reading, letter)))
        return [related(reading, *each) for each in _comparisons(reading, guard) if _narrows(reading, *each)]


def narrow(read: Attempt, guards: Sequence[Chain], conditions: Sequence[Chain] = ()) -> None:
    """State a relation only for the indices that its guards allow, and only where its conditions hold."""
    reading = read.reading
    try:
        premises = [premise for guard in guards for premise in index_premises(reading, guard)]
        for condition in conditions:
            sides = [reading.value(parse(side)) for side in condition.sides]
            premises += [related(reading, sides[k], sign.text, sides[k + 1]) for k, sign in enumerate(condition.signs)]
    except Again:  # too late, as the relation has been read
        raise Unread("a condition counts with a letter in another way than its relation does") from None
    if premises:
        read.term, read.other_ways = reading.sizes.settled(implies(conjunction(premises), read.result())), []


def on_the_page(reading: Reading, counters: Sequence[Term]) -> dict[str, Term]:
    """What the letter of each index or counter stands for: an index counts from 1, and a counter may be shifted."""
    shifts = {symbol: 1 if symbol.op == "index" else reading.lessons.shifts.get(symbol, 0) for symbol in counters}
    return {symbol.name: symbol + shift if shift else symbol for symbol, shift in shifts.items()}


def constrain(read: Attempt, hypotheses: Sequence[Formula]) -> None:
    """State a claim only for the values of its letters that the hypotheses allow."""
    reading, claim = read.reading, read.result()
    counters = [symbol for symbol in free_symbols(claim) if symbol.op in ("index", "natural")]
    others = [each for each in hypotheses if each.symbols.isdisjoint(counters)]

    def constrained(claim: Formula) -> Formula:
        for symbol in counters:
            if (shift := reading.lessons.shifts.get(symbol)) and any(symbol in each.symbols for each in hypotheses):
                earlier = fresh(symbol, claim.symbols.union(*(each.symbols for each in hypotheses)))
                claim = implies(eq(symbol, earlier + shift), substitute(claim, {symbol: earlier}))
        return guarded(claim, on_the_page(reading, counters), others)

    if (claim := constrained(claim)) is not read.term:
        alike = [way for way in read.other_ways if not reading.lessons.shifts and way.formula.symbols >= {*counters}]
        read.term, read.other_ways = claim, [replace(way, formula=constrained(way.formula)) for way in alike]
