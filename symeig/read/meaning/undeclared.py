"""The value of a name that nothing declares: a constant, a part of another symbol, or a new symbol of its sort."""

from dataclasses import replace

from symeig.core.building import block, delta, identity, named, ones, zeros
from symeig.core.counts import constant, difference, is_dimension
from symeig.core.term import ONE, Shape, Term
from symeig.notation.glyphs import ACCENTS
from symeig.operators.trigonometry.meaning import PI
from symeig.read.errors import Unread
from symeig.read.evidence.sorts import Sort, Weight
from symeig.read.meaning.declaring import new_meaning
from symeig.read.meaning.fields import is_quantity, may_be_complex
from symeig.read.meaning.members import count, entry, free_index, member, position
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.brackets import split
from symeig.read.notation.names import Name, index_letters, is_count, letters_in, patterns, slots
from symeig.read.notation.tokens import PLAIN, Run, is_capital, letter_of, spelled
from symeig.read.prose.vocabulary import letters
from symeig.read.text.tex import commands

_ROUNDINGS = commands("bmod mod pmod lfloor lceil")
_AXES = ("i", "j", "k")
_OTHER_PIS = ("probabilit", "prior", "proportion", "fraction", "policy", "profit", "inflation")


def is_index(reading: Reading, letter: str) -> bool:
    scope = reading.scope
    return letter in reading.bound or letter in scope.index_letters or scope.is_natural(letter)


def _is_size(reading: Reading, part: Run) -> bool:
    """Whether a subscript is like n, n₁ + n₂ or np. The nᵢ of a group is not one size, but many."""
    numbers = [token for token in part if token.kind == "SCRIPT"]
    plain = tuple(token for token in part if token.kind != "SCRIPT")
    are_sizes = all(Name(token.text).key in reading.scope.size_symbols for token in plain)
    is_numbered = all(each.text == "_" and spelled(each.inner).isdigit() for each in numbers)
    return is_numbered and (is_count(plain) or (len(plain) == 2 and are_sizes))


def _size(reading: Reading, part: Run) -> Term:
    if (
        is_dimension(value := count(reading, part, "size"))
        or not value.symbols
        or any(s.op != "size" for s in value.symbols)
    ):
        return value
    reading.doubt(f"nothing says that `{spelled(part)}` is positive, so it was read as a size of its own")
    return reading.scope.size(Name(f"({spelled(part).replace(' ', '')})"))


def _written_shape(reading: Reading, script: Run, *, is_oblong: bool) -> list[Term]:
    parts = split(script, r"\times", ",") if script else []
    if len(script) == 2 and (script[0] == script[1] or (is_oblong and {token.kind for token in script} == {"NAME"})):
        parts = [script[:1], script[1:]]
    if len(script) == 4 and is_oblong and [token.kind for token in script] == ["NAME", "SCRIPT"] * 2:
        parts = [script[:2], script[2:]]
    if len(parts) > 2 or not all(_is_size(reading, part) for part in parts):
        return []
    shape = [_size(reading, part) for part in parts]
    if not all(side.symbols <= reading.scope.stated_sizes for side in shape):
        reading.doubt("the subscript of a constant was read as its size", is_slight=True)
    return shape if all(map(is_dimension, shape)) else []


def zero(reading: Reading) -> Term:
    shape = reading.sizes.unknown(), reading.sizes.unknown()
    reading.zero_sizes += shape
    return zeros(*shape)


def _fitting_size(reading: Reading, digit: str) -> Term:
    reading.constant_sizes.setdefault(digit, []).append(side := reading.sizes.unknown(wide=True, firm=digit == "I"))
    return side


def sized_constant(reading: Reading, digit: str, script: Run) -> Term:
    """I, 0 or 1, with the size in its subscript or else with the size that fits."""
    shape = _written_shape(reading, script, is_oblong=digit != "I")
    if script and not shape:
        raise Unread(f"the subscript of `{digit}` is not a size")
    if digit == "I":
        if len(set(shape)) > 1:
            raise Unread("`I` is not square here")
        return identity(shape[0] if shape else _fitting_size(reading, digit))
    if digit == "0":
        return zeros(shape[0], shape[1] if shape[1:] else zero(reading).columns) if shape else zero(reading)
    if len(shape) < 2 and reading.takes_other_way("with 1 as a matrix of ones", is_fallback=True, is_fair=True):
        return ones(*(shape * 2 or [reading.sizes.unknown(), reading.sizes.unknown()]))
    return ones(*(shape or [_fitting_size(reading, digit)]))


def axis(reading: Reading, name: Name) -> Term | None:
    """The unit vectors î, ĵ and k̂: of space if the text has the last, and else of the plane."""
    if name.below or name.above or not name.base.startswith((r"\hat{", r"\mathbf{\hat{", r"\boldsymbol{\hat{")):
        return None
    if (letter := letter_of(name.base)) not in _AXES:
        return None
    used = [reading.scope.sorts.has(Name(name.base.replace(f"{{{letter}}}", f"{{{each}}}"))) for each in _AXES]
    if not all(used[:2]) or (reading.scope.has_prose and reading.speaks_of("indices", "estimat")):
        return None
    return named(name.plain, block([[int(each == letter)] for each in _AXES[: 2 + used[2]]]), look=name.look)


def _constant(reading: Reading, name: Name) -> Term | None:
    letter = "I" if name.base == "Id" else letter_of(name.base)
    is_plain = ACCENTS.keys().isdisjoint(name.base.split("{"))
    if letter == "I" and reading.scope.sorts.of(name).shape == "scalar":  # a current, or a moment of inertia
        if reading.scope.sorts.has_arrays and reading.scope.sorts.of(name).weight < Weight.PROSE and not name.below:
            reading.doubt("`I` was read as a number")
        return None
    if letter == "I" and not name.below and reading.scope.sorts.is_used(name, "otherwise"):
        return None
    if letter in ("I", "0", "1") and is_plain and not name.above:
        is_multiple = [token.kind for token in name.below] == ["NUMBER", "NAME"] and name.below[1].text not in "ij"
        if (
            letter == "I"
            and len(slots(name.below)) == 2
            and not is_multiple
            and all(is_index(reading, i) for i in index_letters(name))
        ):
            reading.doubt(f"`{name.look}` was read as an entry of the identity")
            return entry(reading, sized_constant(reading, "I", ()), name.below)
        return sized_constant(reading, letter, name.below)
    if (unit := axis(reading, name)) is not None:
        return unit
    if name == Name(r"\pi") and not (sort := reading.scope.sorts.of(name)).is_array:
        is_spoken_of = any(word.startswith(_OTHER_PIS) for word in reading.scope.sorts.words)
        return None if is_spoken_of and sort.weight is Weight.PROSE else PI
    if (
        name.base == r"\delta"
        and not name.above
        and len(pair := slots(name.below, 2)) == 2
        and all(map(is_count, pair))
    ):
        if any(token.text == "0" or reading.scope.is_natural(token.text) for token in name.below):  # they count from 0
            return delta(*(difference(count(reading, slot, "natural"), ONE) for slot in pair))
        length = reading.sizes.unknown()
        places = [position(reading, slot, length) for slot in pair]
        return delta(*map(reading.sizes.settled, places))
    return None


def _spellings(name: Name, index_count: int) -> list[str]:
    """The letters of which the name may be an entry: its own, in bold or not, and for two indices its capital."""
    letter = letter_of(name.base)
    capital = letter.upper() if len(letter) == 1 else "\\" + letter[1:].capitalize()
    bold = r"\mathbf{%s}" if len(letter) == 1 else r"\boldsymbol{%s}"
    others = [letter, bold % letter, rf"\vec{{{letter}}}", *([capital, bold % capital] if index_count == 2 else [])]
    return list(dict.fromkeys([name.base, *(name.base.replace(letter, other) for other in others)]))


def _as_slice(reading: Reading, name: Name) -> Term | None:
    whole = reading.scope.meanings.get(Name(name.base, (), name.above).key)
    is_line = len(pair := slots(name.below)) == 2 and (PLAIN[":"],) in pair and is_capital(name.base)
    whole = whole or (inferred(reading, Name(name.base, (), name.above))[0] if is_line else None)
    if not whole or whole.parameters or not any(token.text in (":", r"\cdot") for token in name.below):
        return None
    reading.used[whole.name.key] = whole
    return entry(reading, reading.sizes.settled(whole.whole), name.below)


def _whole(reading: Reading, name: Name) -> Meaning | None:
    """The vector or matrix of this name, if it has been met or its section shows it to be one."""
    scope = reading.scope
    if meaning := scope.meanings.get(name.key) or reading.introduced.get(name.key):
        return meaning
    is_shown = scope.sorts.is_used(name, "bare") and scope.sorts.of(name).is_array
    return inferred(reading, name)[0] if is_shown and not name.above else None


def _member(reading: Reading, name: Name) -> tuple[Meaning, Term] | None:
    for key, filling in patterns(name):
        if (meaning := reading.scope.meanings.get(key) or reading.introduced.get(key)) and not meaning.parameters:
            return meaning, member(reading, meaning, filling, (), meaning.whole)
    return None


def _as_entry(reading: Reading, name: Name) -> Term | None:
    """xᵢ as an entry of the vector x or 𝐱, and aᵢⱼ or A₂₁ as one of the matrix A."""
    scope = reading.scope
    is_pair = len(slots(name.below, 2)) == 2 and (is_capital(name.base) or len(slots(name.below)) == 2)
    indices = (
        slots(name.below, 2) if is_pair or (name.below[:1] and name.below[0].kind == "NUMBER") else slots(name.below)
    )
    if not 0 < len(indices) <= 2 or not all(map(is_count, indices)) or any(slot[0].text == "0" for slot in indices):
        return None
    is_single, sort = len(indices) == 1, scope.sorts.of(name, len(indices))
    own_letters = [letter for slot in indices for letter in letters_in(slot)]
    lengths = (
        [size.name for size in known.whole.rows.symbols] if (known := scope.meanings.get(Name(name.base).key)) else []
    )
    is_stated = bool(known and known.origin is Origin.DIRECTIVE and not known.whole.is_scalar and not scope.has_prose)
    lengths += [i for i in own_letters if is_stated and scope.is_natural(i)]
    if is_single and not all(is_index(reading, i) or i in "klm" or i in lengths for i in own_letters):
        return None
    if not is_single and not all(is_index(reading, i) or i in "abcklmnpqrs" for i in own_letters):
        return None
    is_sequence = is_single and scope.habits.is_sequence(name.base)
    is_marked = sort.is_array and sort.weight >= Weight.HINT and (is_single or not own_letters)
    if is_stated and (is_sequence or (is_marked and not is_single)):  # no words say that it is a term, or a block
        is_small = not is_single and known is not None and not known.whole.rows.symbols  # so entries are likelier
        way = f"with the subscripts of `{name.base}` " + ("as parts of names" if is_small else "as entries")
        if reading.takes_other_way(way, is_fair=True) != is_small:
            is_sequence = is_marked = False
    elif is_marked and is_single and known and known.origin is not Origin.INFERRED:
        way = f"with the subscripts of `{name.base}` as entries"
        is_marked = not reading.takes_other_way(way, is_fair=True, is_fallback=True)
    if is_sequence or is_marked or (not own_letters and scope.sorts.has_blocks):
        return None
    for base in sorted(_spellings(name, len(indices)), key=lambda base: Name(base).key not in reading.used):
        whole = Name(base, (), name.above)
        meaning = (
            _whole(reading, whole) if not is_single or not is_capital(base) or whole.key in scope.meanings else None
        )
        value = reading.sizes.settled(meaning.whole) if meaning and not meaning.parameters else ONE
        if not meaning and name.above and (found := _member(reading, whole)):  # the x⁽ⁱ⁾ of xⱼ⁽ⁱ⁾
            meaning, value = found
        if meaning and not value.is_scalar and is_single == (ONE in value.shape):
            if reading.sizes.may_be_one(value.rows) or reading.takes_other_way(
                f"with `{name.base}` and its subscript as a name",
                is_fallback=True,
                is_fair=meaning.origin is not Origin.DIRECTIVE,
            ):
                return None
            reading.used[meaning.name.key] = meaning
            if base != name.base or is_single:
                why = f"`{name.look}` was read as an entry of `{whole.look}`; say so with `let … of`"
                reading.doubt(why, is_slight=True)
            if not own_letters and constant(value.rows) is None and meaning.origin is not Origin.DIRECTIVE:
                reading.doubt(f"`{whole.look}` may have no more entries than are written", is_slight=True)
            return entry(reading, value, name.below)
    return None


def shape_of(reading: Reading, sort: Sort) -> Shape:
    """The most general shape of a sort."""
    is_firm = sort.weight >= (Weight.PROSE if sort.shape == "matrix" else Weight.USE)
    side = reading.sizes.unknown(wide=sort.is_array, firm=is_firm and sort.is_array)
    if sort.shape == "matrix":
        return side, reading.sizes.unknown(wide=True, firm=is_firm)
    return {"scalar": (ONE, ONE), "square": (side, side), "row": (ONE, side)}.get(sort.shape, (side, ONE))


def _is_label(reading: Reading, name: Name, letter: str) -> bool:
    """Whether it is like the i of Kᵢ beside Kₚ: nothing counts with it, and other letters stand in its place."""
    habits = reading.scope.habits
    is_counted = letter in reading.bound or letter in habits.summed or len(habits.subscripted.get(letter, ())) > 1
    is_counted |= letter in habits.stepping.get(name.base, ())
    others = [each for each, bases in habits.subscripted.items() if name.base in bases and each not in "ijklmn"]
    return reading.scope.has_prose and len(name.below) == 1 and bool(others) and not is_counted


def inferred(reading: Reading, name: Name) -> tuple[Meaning, list[Run]]:
    """A new symbol of the sort that the evidence gives the name."""
    family, filling = reading.scope.family(name, lambda i: is_index(reading, i) and not _is_label(reading, name, i))
    if rounding := next((token.text for token in name.below if token.text in _ROUNDINGS), None):
        raise Unread(f"symeig does not read `{rounding}` in an index")
    for slot in (slot for script in family[1:] for slot in slots(script)):
        is_word = all(token.kind in ("NAME", "WORD") for token in slot)
        if not is_word and (hidden := reading.bound.keys() & {t.text for token in slot for t in (token, *token.inner)}):
            raise Unread(f"symeig does not read how `{name.look}` depends on the index `{min(hidden)}`")
    if family.key not in reading.introduced:
        sort = reading.scope.sorts.of(name, len(filling))
        is_shift = name.base == "t" and reading.scope.sorts.speaks_of("translation", "rigid", "camera")
        is_operand = sort == Sort("scalar") and (is_shift or reading.scope.sorts.is_used(name, "operand"))
        if is_operand and reading.takes_other_way(f"with `{name.look}` as a vector", is_fallback=True, is_fair=True):
            sort = Sort("vector")
        if len(filling) == 2 and sort.why == "bold":
            reading.doubt(f"`{name.look}` was read as a block, and may be an entry")
        shape, is_complex = shape_of(reading, sort), may_be_complex(reading.scope, name, sort)
        meaning = new_meaning(reading.scope, family, filling, shape, Origin.INFERRED, is_complex=is_complex)
        reading.introduced[family.key] = replace(meaning, sort=sort)
    return reading.introduced[family.key], filling


def implied_value(reading: Reading, name: Name) -> Term | None:
    """The value of an undeclared name that needs no symbol of its own."""
    scope, is_letter = reading.scope, not name.below and not name.above
    is_size = name.key in scope.size_symbols or (is_letter and name.base in scope.habits.limits)
    is_size &= not (scope.has_prose and name.base in "kt" and scope.is_natural(name.base))  # a sum up to the present
    sort = scope.sorts.of(name)
    is_array = sort.is_array and sort.weight >= Weight.HINT
    is_something_else = is_array or (name.base in scope.habits.summed and not reading.counting)
    is_usual_size = is_letter and name.base in letters("size") and scope.sorts.has_arrays and not is_size
    if is_usual_size and not (is_something_else or reading.counting or scope.sorts.may_be_matrix(name)):
        is_size = not is_index(reading, name.base) and name.base not in reading.lessons.whole
    if reading.counting == "size" or (is_size and not is_something_else):
        if not reading.counting and name.base in letters("size") and name.base not in scope.habits.limits:
            reading.usual_sizes[scope.size(name)] = None
        return scope.size(name)
    if is_letter and not reading.counting and is_quantity(scope, name.base):
        return None
    if is_letter and not reading.counting and scope.has_prose and name.base in scope.naturals:
        return free_index(reading, name.base)
    if is_letter and (
        reading.counting or name.base in reading.lessons.whole | {*reading.free} or is_index(reading, name.base)
    ):
        if not reading.counting and name.base not in reading.free:
            reading.doubt(f"`{name.base}` was read as an index")
        return free_index(reading, name.base)
    return _constant(reading, name) or _as_slice(reading, name) or _as_entry(reading, name)
