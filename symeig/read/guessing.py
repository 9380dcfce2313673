"""What an undeclared name most likely is: a constant, a part of something declared, or a symbol of unknown shape."""

from symeig.read.brackets import split
from symeig.read.declaring import new_meaning
from symeig.read.errors import Unread
from symeig.read.members import count, entry, free_index, position
from symeig.read.names import Name, index_letters, is_count, letters_in, pattern, slots
from symeig.read.reading import Reading
from symeig.read.scope import Meaning, Origin
from symeig.read.tokens import Run, is_bold, is_capital, letter_of
from symeig.terms.counts import is_dimension
from symeig.terms.operators import PI, delta, identity, ones, zeros
from symeig.terms.printing.glyphs import ACCENTS
from symeig.terms.term import ONE, Term

_USUALLY_SCALAR = frozenset(
    {"t", *("\\" + name for name in "lambda alpha eta rho sigma tau gamma kappa omega".split())}
)


def is_index(reading: Reading, letter: str) -> bool:
    scope = reading.scope
    return letter in reading.bound or letter in scope.index_letters or scope.is_natural(letter)


def _written_shape(reading: Reading, script: Run) -> list[Term]:
    parts = split(script, r"\times", ",") if script else []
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
    letter = letter_of(name.base)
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


def _as_entry(reading: Reading, name: Name) -> Term | None:
    """x_i as an entry of the vector x or 𝐱, and a_{ij} as one of the matrix A."""
    indices = slots(name.below)
    whole = Name(name.base, (), name.above)
    if any(token.text in (":", r"\cdot") for token in name.below) and (sliced := reading.scope.meanings.get(whole.key)):
        reading.used[whole.key] = sliced
        return None if sliced.parameters else entry(reading, reading.sizes.settled(sliced.whole), name.below)
    if not any(map(letters_in, indices)) or len(indices) > 2 or not all(map(is_count, indices)):
        return None
    letter = letter_of(name.base)
    capital = letter.upper() if len(letter) == 1 else "\\" + letter[1:].capitalize()
    bold = r"\mathbf{%s}" if len(letter) == 1 else r"\boldsymbol{%s}"
    spellings = [letter, bold % letter, *([capital, bold % capital] if len(indices) == 2 else [])]
    are_indices = all(is_index(reading, i) or i in "klm" for slot in indices for i in letters_in(slot))
    if len(indices) == 1 and name.base + "_" in reading.scope.habits.arrays:
        return None
    for base in dict.fromkeys([name.base, *(name.base.replace(letter, other) for other in spellings)]):
        whole = Name(base, (), name.above)
        meaning = reading.scope.meanings.get(whole.key)
        if meaning is None and base in reading.in_sight and not name.above and are_indices:
            if len(indices) == 2 or not (is_capital(base) or is_bold(name.base)):
                meaning = guessed(reading, whole)[0]
        if meaning and not meaning.parameters and not (value := reading.sizes.settled(meaning.whole)).is_scalar:
            if (len(indices) == 1) == (ONE in value.shape) and (are_indices or len(indices) == 2):
                reading.used[whole.key] = meaning
                if base != name.base or len(indices) == 1:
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
    if name.key in scope.size_symbols or (is_letter and name.base in scope.habits.limits and not is_bold(name.base)):
        if name.base not in scope.habits.arrays and (reading.counting or name.base not in scope.habits.summed):
            return scope.size(name)
    if reading.counting == "size":
        return scope.size(name)
    if is_letter and (reading.counting or name.base in reading.free or is_index(reading, name.base)):
        if not reading.counting and name.base not in reading.free:
            reading.doubt(f"`{name.base}` was read as an index")
        return free_index(reading, name.base)
    return _constant(reading, name) or _as_entry(reading, name)
