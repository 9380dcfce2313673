"""Indices, and the entries, columns and members of sequences that they pick."""

from collections.abc import Sequence

from symeig.core.building import ZERO
from symeig.core.counts import at_most, constant, difference, integer, is_natural, linear, total
from symeig.core.errors import ShapeError
from symeig.core.symbols import index, natural
from symeig.core.term import ONE, Term, free_symbols, make
from symeig.read.errors import Unread
from symeig.read.meaning.fields import with_values
from symeig.read.meaning.reading import Again, Reading, unread
from symeig.read.meaning.scope import Meaning, Origin, own_look
from symeig.read.meaning.sizes import is_unknown
from symeig.read.notation.brackets import split
from symeig.read.notation.names import Name, is_count, letters_in, slots
from symeig.read.notation.syntax import parse_script
from symeig.read.notation.tokens import Run, spelled

_LONGEST_SHIFT = 5
_WHOLE = (":", r"\cdot", "*")


def new_index(letter: str, length: Term) -> Term:
    name = Name(letter)
    return index(name.plain, length, look=own_look(name, name.plain))


def free_index(reading: Reading, letter: str, declared: Term | None = None) -> Term:
    """The value of a letter that is an index and is not summed over. An index counts from 1 on the page."""
    if letter not in reading.free:
        name = Name(letter)
        if letter in reading.lessons.positions or (reading.counting == "index" and not declared):
            reading.free[letter] = new_index(letter, reading.sizes.unknown())
        else:
            reading.free[letter] = declared or natural(name.plain, look=own_look(name, name.plain))
    symbol = reading.sizes.settled(reading.free[letter])
    shift = 1 if symbol.op == "index" else reading.lessons.shifts.get(symbol, 0)
    return symbol + shift if shift else symbol


def count(reading: Reading, tokens: Run, letters: str) -> Term:
    """A whole number, in which undeclared letters are of the given kind."""
    with reading.letters_are(letters):
        value = reading.value(parse_script(tokens))
    if linear(value) is None:
        raise Unread(f"`{spelled(tokens)}` is not a whole number made of sizes and indices")
    return total(value)


def position(reading: Reading, slot: Run, length: Term) -> Term:
    """The position, from 0, that an index picks among `length` entries. An unknown range becomes that length."""
    place = difference(count(reading, slot, "index"), ONE)
    if naturals := [
        letter for letter, symbol in reading.free.items() if symbol.op == "natural" and symbol in place.symbols
    ]:
        reading.lessons.positions.update(naturals)
        raise Again
    indices = [symbol for symbol in linear(place) or () if symbol.op == "index"]
    length = reading.sizes.settled(length)
    if len(indices) == 1:
        span, offset = indices[0].args[0], difference(place, indices[0])
        if is_unknown(span):
            reading.sizes.fit(span, length)
        elif is_unknown(length) and (constant(offset) or 0) >= 0:
            reading.sizes.fit(length, total(span, offset))
        elif (
            not at_most(total(span, offset), length) and not span.symbols <= reading.scope.stated_sizes | length.symbols
        ):
            reading.doubt(f"`{spelled(slot)}` runs to {span}, which may be another name for {length}")
    return reading.sizes.settled(place)


def _naturals(value: Term) -> list[Term]:
    return [symbol for symbol in free_symbols(value) if symbol.op == "natural" and symbol in (linear(value) or ())]


def shift_if_negative(reading: Reading, value: Term, *, always: bool = False) -> None:
    """A relation with a count such as τ − 1 is stated for τ + 1 throughout, so that the count exists."""
    if is_natural(value) or len(naturals := _naturals(value)) != 1:
        return
    shift, is_fixed = reading.lessons.shifts.get(naturals[0], 0), naturals[0].name in reading.scope.mentioned
    would_help = (linear(value) or {})[naturals[0]] > 0 and is_natural(total(value, integer(_LONGEST_SHIFT - shift)))
    if would_help and (always or not is_fixed):
        reading.lessons.shifts[naturals[0]] = shift + 1
        raise Again


def step(reading: Reading, value: Term) -> Term:
    """The number of a member of a sequence."""
    shift_if_negative(reading, value, always=True)
    if not is_natural(value):
        raise Unread(f"the index `{value}` may be negative, or not whole")
    reading.steps |= dict.fromkeys(_naturals(value))
    return total(value)


def _span(reading: Reading, slot: Run | None, length: Term) -> tuple[Term, Term]:
    if slot is None or (len(slot) == 1 and slot[0].text in _WHOLE):
        return ZERO, length
    if len(ends := split(slot, ":")) == 2 and all(map(is_count, ends)):
        first = difference(count(reading, ends[0], "size"), ONE)
        return first, difference(count(reading, ends[1], "size"), first)
    if not is_count(slot):
        raise Unread(f"symeig does not read the index `{spelled(slot)}`")
    return position(reading, slot, length), ONE


def part(reading: Reading, whole: Term, row: Run | None, column: Run | None) -> Term:
    spans = (*_span(reading, row, whole.rows), *_span(reading, column, whole.columns))
    try:
        return make("part", tuple(map(reading.sizes.settled, (whole, *spans))))
    except ShapeError as error:
        unread(error)


def entry(reading: Reading, whole: Term, script: Run) -> Term:
    """What a subscript picks of a vector or a matrix."""
    is_vector = ONE in whole.shape
    indices = slots(script, 1 if is_vector and len(slots(script)) != 2 else 2)
    if len(indices) == 2:
        return part(reading, whole, *indices)
    if len(indices) == 1 and not is_vector:
        reading.sizes.fit(whole.columns, ONE)
        whole = reading.sizes.settled(whole)
    if len(indices) != 1 or ONE not in whole.shape:
        raise Unread(f"`_{{{spelled(script)}}}` may pick a row or a column of `{whole}`; say which with `let … of`")
    return part(reading, whole, *((indices[0], None) if whole.columns is ONE else (None, indices[0])))


def member(reading: Reading, meaning: Meaning, filling: Sequence[Run], arguments: Sequence[Term], whole: Term) -> Term:
    """The value of a name at its indices and arguments."""
    if not (filling or arguments or meaning.holes or meaning.parameters):
        return reading.sizes.settled(whole)
    is_first = meaning.origin is Origin.INFERRED and [spelled(slot) for slot in filling] == ["0"]
    if is_first and "(expansion)" in reading.scope.sorts.words:
        raise Unread(f"`{meaning.name.base}_0` may be the point of the expansion, or the start of the sequence")
    values: dict[Term, Term] = dict(zip(meaning.parameters, arguments, strict=True))
    picks: list[Run | None] = [None, None]
    for hole, slot in zip(meaning.holes, filling, strict=True):
        if isinstance(hole, int):
            picks[hole] = slot
        else:
            values[hole] = (
                step(reading, count(reading, slot, "natural"))
                if hole.op == "natural"
                else position(reading, slot, hole.args[0])
            )
    settled = reading.sizes.settled
    changed = {settled(old): settled(new) for old, new in values.items() if settled(old) is not settled(new)}
    try:
        value = with_values(settled(whole), changed) if changed else settled(whole)
    except ShapeError as error:
        unread(error)
    return value if picks == [None, None] else part(reading, value, *picks)


def can_fill(reading: Reading, filling: Sequence[Run]) -> bool:
    """Whether these slots can be indices: none of their letters is declared as a real symbol."""
    for letter in (letter for slot in filling for letter in letters_in(slot)):
        meaning = reading.scope.meanings.get(Name(letter).key)
        is_real = meaning and meaning.origin is Origin.DIRECTIVE and linear(meaning.whole) is None
        if is_real and letter not in reading.bound and letter not in reading.scope.index_letters:
            return False
    return True
