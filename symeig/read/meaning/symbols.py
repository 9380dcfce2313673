"""The value of a name in a formula: a symbol, a member of a family, or a call of a function."""

from collections.abc import Sequence
from typing import NamedTuple

from symeig.core.counts import constant
from symeig.core.term import ONE, Term
from symeig.operators.complex_parts.meaning import conj
from symeig.operators.roots.meaning import sqrt
from symeig.read.errors import Unread
from symeig.read.meaning.calls import Call, call, declared
from symeig.read.meaning.guessing import guessed, implied_value
from symeig.read.meaning.members import free_index, member
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import exponent
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import PLAIN, PRIMED, STAR, TOP, Run, Token, is_bold, letter_of

_SQUARED = (Token("NUMBER", "2"),)
_STARRED = Token("SCRIPT", "^", (STAR,))
_USUALLY_FUNCTIONS = frozenset(
    {"f", "g", "h", "p", "q", r"\ell", r"\phi", r"\varphi", r"\psi", r"\sigma", r"\Delta", r"\delta"}
)


class Named(NamedTuple):
    value: Term
    scripts: Run  # left to act on the value
    length: int = 1  # how many factors it is written as


def is_operator(name: Name, bracket: Node) -> bool:
    """Whether this is an expectation, a variance or the like, which is no function of its argument's value."""
    letter = letter_of(name.base)
    return (
        r"\mathbb" in name.base or letter.lower() in ("var", "cov", "pr") or (letter in "EPV" and bracket.text != "(")
    )


def _refuse_unknown_function(reading: Reading, name: Name, rest: Run, factors: Sequence[Node]) -> None:
    habits = reading.scope.habits
    is_transposed = bool(rest) and not habits.writes_top and is_bold(name.base)
    if len(factors) < 2 or not factors[1].is_bracket or set(rest) - {PRIMED} or is_transposed:
        return
    is_usual = letter_of(name.base) in _USUALLY_FUNCTIONS or factors[0].kind == "WORD" or r"\mathcal" in name.base
    if is_usual or is_operator(name, factors[1]) or name.base in habits.called or len(factors[1].items) > 1:
        raise Unread(f"the function `{name.look}` is not declared")


def _printed_call(reading: Reading, factors: Sequence[Node]) -> Named | None:
    for length in (2, 1):
        *front, last = factors[:length]
        for kept in range(len(last.scripts), -1, -1):
            if term := reading.scope.calls.get((*front, last._replace(scripts=last.scripts[:kept]))):
                return Named(term, last.scripts[kept:], len(front) + 1)
    return None


def _declared_value(reading: Reading, found: Call, factors: Sequence[Node]) -> Named | None:
    meaning = found.meaning
    if reading.counting and meaning.whole.op == "real" and not found.filling:
        if meaning.origin is Origin.GUESS:  # here the letter is an index or a size after all
            del reading.used[meaning.name.key]
            return None
        if reading.counting == "size":
            reading.doubt(f"`{meaning.name.look}` is both a real symbol and a size")
            return Named(reading.scope.size(meaning.name), found.scripts)
    if meaning.whole.op == "natural" and not meaning.name.below:
        return Named(free_index(reading, factors[0].text, meaning.whole), found.scripts)
    if not meaning.parameters and not found.scripts and len(factors) > 1 and factors[1].is_bracket:
        if meaning.origin is not Origin.DIRECTIVE:
            _refuse_unknown_function(reading, meaning.name, (), factors)
        elif meaning.name.base in reading.scope.habits.called and (meaning.whole.is_scalar or factors[1].items[0].lone):
            reading.doubt(f"`{meaning.name.look}(…)` was read as a product; `let` can declare a function")
    return Named(found.value(reading), found.scripts, found.length)


def _conjugate(reading: Reading, factors: Sequence[Node]) -> Named | None:
    unbarred = factors[0]._replace(text=factors[0].text.removeprefix(r"\bar{")[:-1])
    if factors[0].text.startswith(r"\bar{") and (known := declared(reading, unbarred)) and known[0].whole.is_complex:
        plain = name_value(reading, [unbarred, *factors[1:]])
        return plain._replace(value=conj(plain.value))
    return None


def _root_of_square(reading: Reading, name: Name, rest: Run) -> Named | None:
    """σ and σ⁴, where only σ² is declared."""
    if name.above or not (square := reading.scope.meanings.get(Name(name.base, name.below, _SQUARED).key)):
        return None
    reading.used[square.name.key] = square
    is_power = bool(rest) and rest[0].text == "^" and rest[0].inner[-1].kind == "NUMBER"
    halved, odd = divmod(constant(exponent(reading, rest[0].inner)) or 1, 2) if is_power else (0, 1)
    return Named(sqrt(square.whole), rest) if odd else Named(square.whole**halved, rest[1:])


def _plainly_written(reading: Reading, factor: Node) -> Node | None:
    """A declared name without a subscript that only shows its shape, or a declared matrix with its star as a T."""
    if PLAIN[r"\times"] in factor.script("_"):
        unshaped = factor._replace(scripts=tuple(script for script in factor.scripts if script.text != "_"))
        return unshaped if declared(reading, unshaped) else None
    unstarred = factor._replace(scripts=tuple(s._replace(inner=(TOP,)) if s == _STARRED else s for s in factor.scripts))
    found = declared(reading, unstarred) if _STARRED in factor.scripts else None
    if not found or found[0].origin is not Origin.DIRECTIVE or found[0].holes or ONE in found[0].whole.shape:
        return None
    reading.doubt(f"the star on `{factor.text}` was read as a transposition; `let` can make it part of a name")
    return unstarred


def _undeclared_value(reading: Reading, factors: Sequence[Node]) -> Named:
    if plain := _plainly_written(reading, factors[0]):
        return name_value(reading, [plain, *factors[1:]])
    if factors[0].kind == "MACRO":
        raise Unread(f"the macro `{factors[0].text}` is not defined")
    name, rest = undeclared_reading(factors[0])
    if derived := _conjugate(reading, factors) or _root_of_square(reading, name, rest):
        return derived
    if (value := implied_value(reading, name)) is not None:
        return Named(value, rest)
    _refuse_unknown_function(reading, name, rest, factors)
    meaning, filling = guessed(reading, name)
    reading.used[meaning.name.key] = meaning
    return Named(member(reading, meaning, filling, (), meaning.whole), rest)


def name_value(reading: Reading, factors: Sequence[Node]) -> Named:
    """The value of the name with which the factors start."""
    node = factors[0]
    if node.text in reading.bound and not node.script("_"):
        return Named(reading.sizes.settled(reading.bound[node.text]), node.scripts)
    named = _printed_call(reading, factors) if reading.scope.calls else None
    if not named and (found := call(reading, factors)):
        named = _declared_value(reading, found, factors)
    return named or _undeclared_value(reading, factors)
