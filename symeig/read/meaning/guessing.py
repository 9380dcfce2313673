"""What an undeclared name most likely is: a constant, a part of something declared, or a symbol of unknown shape."""

from symeig.core.building import delta, identity, ones, zeros
from symeig.core.counts import is_dimension
from symeig.core.term import ONE, Term
from symeig.notation.glyphs import ACCENTS
from symeig.operators.trigonometry.meaning import PI
from symeig.read.errors import Unread
from symeig.read.meaning.declaring import new_meaning
from symeig.read.meaning.members import count, entry, free_index, position
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.brackets import split
from symeig.read.notation.names import Name, index_letters, is_count, letters_in, pattern, slots
from symeig.read.notation.tokens import Run, is_bold, is_capital, letter_of
from symeig.read.text.tex import commands

_USUALLY_SCALAR = {"t"} | commands("lambda alpha eta rho sigma tau gamma kappa omega")


def is_index(reading: Reading, letter: str) -> bool:
    scope = reading.scope
    return letter in reading.bound or letter in scope.index_letters or scope.is_natural(letter)


def _written_shape(reading: Reading, script: Run) -> list[Term]:
    parts = split(script, r"\times", ",") if script else []
    if len(script) == 2 and script[0] == script[1]:
        parts = [script[:1], script[1:]]
    if len(parts) > 2 or not all(map(is_count, parts)):
        return []
    shape = [count(reading, part, "size") for part in parts]
    if not all(side.symbols <= reading.scope.stated_sizes for side in shape):
        reading.doubt("the subscript of a constant was read as its size")
    return shape if all(map(is_dimension, shape)) else []


def zero(reading: Reading) -> Term:
    shape = reading.sizes.unknown(), reading.sizes.unknown()
    reading.zero_sizes += shape
    return zeros(*shape)


def _fitting_size(reading: Reading, digit: str) -> Term:
    reading.constant_sizes.setdefault(digit, []).append(side := reading.sizes.unknown(wide=True))
    return side


def sized_constant(reading: Reading, digit: str, script: Run) -> Term:
    """I, 0 or 1, with the size in its subscript or else with the size that fits."""
    shape = _written_shape(reading, script)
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


def _constant(reading: Reading, name: Name) -> Term | None:
    letter = "I" if name.base == "Id" else letter_of(name.base)
    is_plain = ACCENTS.keys().isdisjoint(name.base.split("{"))
    if letter in ("I", "0", "1") and is_plain and not name.above:
        if letter == "I" and len(slots(name.below)) == 2 and all(is_index(reading, i) for i in index_letters(name)):
            return entry(reading, sized_constant(reading, "I", ()), name.below)
        return sized_constant(reading, letter, name.below)
    if name == Name(r"\pi"):
        return PI
    if (
        name.base == r"\delta"
        and not name.above
        and len(pair := slots(name.below, 2)) == 2
        and all(map(is_count, pair))
    ):
        length = reading.sizes.unknown()
        places = [position(reading, slot, length) for slot in pair]
        return delta(*map(reading.sizes.settled, places))
    return None


def _spellings(name: Name, index_count: int) -> list[str]:
    """The letters of which the name may be an entry: its own, in bold or not, and for two indices its capital."""
    letter = letter_of(name.base)
    capital = letter.upper() if len(letter) == 1 else "\\" + letter[1:].capitalize()
    bold = r"\mathbf{%s}" if len(letter) == 1 else r"\boldsymbol{%s}"
    others = [letter, bold % letter, *([capital, bold % capital] if index_count == 2 else [])]
    return list(dict.fromkeys([name.base, *(name.base.replace(letter, other) for other in others)]))


def _as_slice(reading: Reading, name: Name) -> Term | None:
    whole = reading.scope.meanings.get(Name(name.base, (), name.above).key)
    if not whole or whole.parameters or not any(token.text in (":", r"\cdot") for token in name.below):
        return None
    reading.used[whole.name.key] = whole
    return entry(reading, reading.sizes.settled(whole.whole), name.below)


def _as_entry(reading: Reading, name: Name) -> Term | None:
    """xᵢ as an entry of the vector x or 𝐱, and aᵢⱼ as one of the matrix A."""
    indices = slots(name.below)
    if not any(map(letters_in, indices)) or len(indices) > 2 or not all(map(is_count, indices)):
        return None
    are_indices = all(is_index(reading, i) or i in "klm" for slot in indices for i in letters_in(slot))
    is_single = len(indices) == 1
    if is_single and (not are_indices or name.base + "_" in reading.scope.habits.arrays):
        return None
    for base in _spellings(name, len(indices)):
        whole = Name(base, (), name.above)
        meaning = reading.scope.meanings.get(whole.key)
        may_be_family = is_single and (is_capital(base) or is_bold(name.base))
        if not meaning and base in reading.in_sight and are_indices and not (name.above or may_be_family):
            meaning = guessed(reading, whole)[0]
        value = reading.sizes.settled(meaning.whole) if meaning and not meaning.parameters else ONE
        if meaning and not value.is_scalar and is_single == (ONE in value.shape):
            reading.used[whole.key] = meaning
            if base != name.base or is_single:
                reading.doubt(f"`{name.look}` was read as an entry of `{whole.look}`; say so with `let … of`")
            return entry(reading, value, name.below)
    return None


def is_no_scalar(reading: Reading, name: Name) -> bool:
    """Whether the way an undeclared name is written shows that it is a vector or a matrix."""
    return is_bold(name.base) or name.base + "_" * bool(name.below) in reading.scope.habits.arrays


def guessed(reading: Reading, name: Name) -> tuple[Meaning, list[Run]]:
    """A symbol whose shape is as general as its letter allows: a capital is a matrix, a small letter a column."""
    family, filling = pattern(name, lambda letter: is_index(reading, letter))
    if family.key not in reading.guesses:
        sizes, is_array = reading.sizes, is_no_scalar(reading, name)
        is_word = letter_of(name.base).rstrip(".").isalnum() and len(letter_of(name.base)) > 1
        if not is_array and (is_word or letter_of(name.base) in _USUALLY_SCALAR or len(filling) > 1):
            shape = ONE, ONE
        elif is_capital(name.base):
            shape = sizes.unknown(wide=True), sizes.unknown(wide=True)
        else:
            shape = sizes.unknown(wide=is_array), ONE
        reading.guesses[family.key] = new_meaning(reading.scope, family, filling, shape, Origin.GUESS)
    return reading.guesses[family.key], filling


def implied_value(reading: Reading, name: Name) -> Term | None:
    """The value of an undeclared name that needs no symbol of its own."""
    scope, is_letter = reading.scope, not name.below and not name.above
    is_size = name.key in scope.size_symbols or (is_letter and name.base in scope.habits.limits)
    is_something_else = is_no_scalar(reading, name) or (name.base in scope.habits.summed and not reading.counting)
    if reading.counting == "size" or (is_size and not is_something_else):
        return scope.size(name)
    if is_letter and (reading.counting or name.base in reading.free or is_index(reading, name.base)):
        if not reading.counting and name.base not in reading.free:
            reading.doubt(f"`{name.base}` was read as an index")
        return free_index(reading, name.base)
    return _constant(reading, name) or _as_slice(reading, name) or _as_entry(reading, name)
