"""Complex numbers on the page: which symbols are complex, the imaginary unit, and the marks for a conjugate."""

from collections.abc import Mapping
from functools import cache

from symeig.core.building import IMAGINARY_UNIT
from symeig.core.formulas import real_symbols
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import Term
from symeig.operators.complex_parts.meaning import conj, im, is_self_adjoint, re
from symeig.read.errors import Unread
from symeig.read.evidence.sorts import Sort
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin, Scope
from symeig.read.meaning.sizes import is_unknown
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import STAR, UNITS, Run, Token, letter_of
from symeig.read.prose.vocabulary import letters

DAGGER = Token("OP", r"\dagger")
_HERMITIAN = frozenset({"hermitian", "positive definite", "positive semidefinite"})
_QUANTITIES = {"i": ("interest", "amperes", "resistor"), "j": ("jerk", "flux")}
_IMAGINARY = (*UNITS, "i", "j")


def is_variable(term: Term) -> bool:
    """Whether a term is a real symbol or a complex one."""
    return all(part.op == "real" for part in real_symbols(term))


def with_values(term: Term, values: Mapping[Term, Term]) -> Term:
    """Substitution, for complex symbols too."""
    parts: dict[Term, Term] = {}
    for old, new in values.items():
        parts |= dict(zip(real_symbols(old), (re(new), im(new)) if old.is_complex else (new,), strict=True))
    stale = {substitute(old, parts): new for old, new in values.items() if old.is_complex}

    @cache
    def renamed(part: Term) -> Term:
        return stale.get(part) or (part if part.is_symbol else rebuild(part, tuple(map(renamed, part.args))))

    return renamed(substitute(term, parts)) if stale else substitute(term, parts)


def may_be_complex(scope: Scope, name: Name, sort: Sort) -> bool:
    """Among complex matrices any symbol may be complex, but for a time or an angle, and the a and b of a + ib."""
    sorts = scope.sorts
    if sorts.is_used(name, "parted"):
        return True
    is_real = letter_of(name.base) in letters("real") and not sort.is_array
    return sorts.is_complex and not is_real and not sorts.is_used(name, "real")


def is_quantity(scope: Scope, letter: str) -> bool:
    """Whether an i or a j is no index, and the section speaks of something that has this letter."""
    is_spoken_of = any(word in scope.sorts.words for word in _QUANTITIES.get(letter, ()))
    return is_spoken_of and not scope.sorts.is_used(Name(letter), "subscript")


def unit(reading: Reading, factor: Node) -> Term | None:
    """An upright i or j. A plain one too, where the section is complex and has no index of that name."""
    scope = reading.scope
    if (
        factor.text not in _IMAGINARY
        or factor.script("_")
        or reading.counting
        or Name(factor.text).key in scope.meanings
    ):
        return None
    if scope.sorts.speaks_of("quaternion") and factor.text not in reading.bound:
        raise Unread(f"`{factor.text}` may be a unit of the quaternions")
    letter = Name(factor.text.strip("\\")[0] if factor.kind == "MACRO" else letter_of(factor.text))
    if factor.text not in UNITS:
        is_index = factor.text in reading.bound or scope.sorts.is_used(letter, "subscript")
        is_complex = scope.sorts.is_complex or scope.sorts.is_used(letter, "phase")
        if not is_complex and is_quantity(scope, factor.text):
            return None
        if not (is_index or is_complex or scope.sorts.has_unit) and scope.sorts.is_used(letter, "like a unit"):
            reading.doubt(f"`{factor.text}` was read as the imaginary unit, though nothing else here is complex")
            return IMAGINARY_UNIT
        if is_index or not is_complex or scope.sorts.has_unit:
            return None
        reading.doubt(f"`{factor.text}` was read as the imaginary unit", is_slight=True)
    return IMAGINARY_UNIT


def is_conjugating(reading: Reading, script: Run) -> bool:
    """Whether a superscript is an H, a star or a dagger that conjugates a complex term."""
    if len(script) != 1:
        return False
    if script[0] == DAGGER:
        return not any(word.startswith(("pseudo", "moore", "penrose")) for word in reading.scope.sorts.words)
    return script[0] == STAR or (letter_of(script[0].text) == "H" and not reading.scope.sorts.counts_to("H"))


def conjugated(reading: Reading, term: Term, mark: Token) -> Term:
    """The adjoint. For an author who writes that with an H, a star is the conjugate alone."""
    if not term.is_complex and any(meaning.origin is Origin.INFERRED for meaning in reading.used.values()):
        if not reading.scope.sorts.is_complex or mark == STAR:
            raise Unread(f"`^{mark.text}` is for complex matrices, and `{term}` was taken to be real")
        reading.doubt(f"`{term}` was taken to be real")
    if term.is_scalar:
        return conj(term)
    if mark == STAR and reading.scope.sorts.has_adjoints != reading.takes_other_way("with the other sense of a star"):
        return conj(term)
    if mark == DAGGER and reading.scope.sorts.has_adjoints:
        raise Unread(f"the dagger on `{term}` may be a pseudoinverse or an adjoint")
    if is_unknown(term.rows):
        reading.sizes.widen(term.rows)
    return term.H if term.is_complex else term.T


def as_real(reading: Reading, term: Term) -> Term:
    """A number such as xᴴAx for a Hermitian A, made fit to stand under a root or a logarithm."""
    said = (meaning for meaning in reading.used.values() if meaning.traits & _HERMITIAN)
    hermitians = [reading.sizes.settled(meaning.whole) for meaning in said]
    return re(term) if term.is_complex and term.is_scalar and is_self_adjoint(term, hermitians) else term


def doubt_fields(reading: Reading) -> None:
    """What is false of complex symbols may be true of real ones."""
    for meaning in reading.origins(Origin.INFERRED):
        if meaning.whole.is_complex and meaning.sort and "complex" not in meaning.traits:
            reading.doubt(f"`{meaning.name.shown}` was taken to be complex", is_slight=True)
