"""Notation that acts entry by entry: functions of vectors, their quotients and powers, and numbers added to them."""

from collections.abc import Callable, Sequence

from symeig.core.building import ones
from symeig.core.symbols import matrix, scalar
from symeig.core.term import ONE, Term, subterms
from symeig.operators.activations.meaning import logistic, softmax
from symeig.operators.entrywise.meaning import entrywise, hadamard, hadamard_quotient
from symeig.read.errors import Unread
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.meaning.sizes import is_unknown
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import letter_of

_A = matrix("A", 2, 2)
_BY_ENTRIES = {
    term.op for term in (logistic(_A), hadamard(_A, _A), hadamard_quotient(_A, _A), softmax(_A), softmax(_A[:, 0]))
}


def has_entries(reading: Reading, term: Term) -> bool:
    """Whether a term is an array of which no function of a square matrix can be meant."""
    rows, columns = (term := reading.sizes.settled(term)).shape
    if ONE in term.shape:
        is_open = reading.sizes.may_be_one(columns if rows is ONE else rows)
        return not term.is_scalar and (not is_open or reading.scope.sorts.has_odot)
    return rows is not columns and not (is_unknown(rows) or is_unknown(columns))


def is_array(reading: Reading, term: Term) -> bool:
    term = reading.sizes.settled(term)
    return has_entries(reading, term) or not (ONE in term.shape or all(map(reading.sizes.may_be_one, term.shape)))


def _is_shown(reading: Reading, term: Term) -> bool:
    """Whether the term or its section shows that the author works entry by entry."""
    return is_array(reading, term) and (term.op in _BY_ENTRIES or reading.scope.sorts.is_entrywise)


def is_by_entries(reading: Reading, name: str, term: Term) -> bool:
    """Whether a function that square matrices have too, such as exp, acts on each entry here."""
    if has_entries(reading, term) or not _is_shown(reading, term):
        return has_entries(reading, term)
    is_usual = term.op in _BY_ENTRIES or is_unknown(term.rows)
    return is_usual != reading.takes_other_way(f"with the other sense of `{name}` of a matrix", is_fair=True)


def on_entries(reading: Reading, function: Callable[[Term], Term], term: Term) -> Term:
    term = reading.sizes.settled(term)
    if term.is_complex:
        raise Unread(f"symeig applies functions entry by entry only to real arrays, and `{term}` is complex")
    if any(map(is_unknown, term.shape)) or not reading.scope.sorts.is_entrywise:
        reading.doubt(f"a function of `{term}` was read entry by entry", is_slight=not any(map(is_unknown, term.shape)))
    return entrywise(function, term)


def has_powers(reading: Reading, term: Term) -> bool:
    """Whether x² is meant entry by entry. Elsewhere it may be xᵀx."""
    return has_entries(reading, term) and _is_shown(reading, term)


def divides(reading: Reading, top: Term, bottom: Term) -> bool:
    """Whether a fraction is meant entry by entry."""
    top, bottom = map(reading.sizes.settled, (top, bottom))
    is_open = any(map(reading.sizes.may_be_one, bottom.shape))
    is_shown = any(part.op in _BY_ENTRIES and not part.is_scalar for part in subterms(bottom))
    is_shown |= reading.scope.sorts.is_entrywise or (top.shape == bottom.shape and not is_unknown(top.rows))
    return has_entries(reading, bottom) and not is_open and is_shown


def _spreads(term: Term) -> bool:
    """Numbers, tolerances and normalisers are added to every entry. Any other scalar is more likely a slip."""
    own = [symbol for symbol in term.symbols if symbol.op in ("real", "function")]
    is_normaliser = any(part.op in ("log", "log_sum_exp") for part in (term, *term.args))
    return term.is_scalar and (is_normaliser or all("epsilon" in symbol.name for symbol in own))


def broadcast(reading: Reading, terms: Sequence[Term]) -> list[Term]:
    """The terms of 1 − σ(x), with the number as an array."""
    terms = [reading.sizes.settled(term) for term in terms]
    if not any(map(_spreads, terms)) or not (arrays := [term for term in terms if is_array(reading, term)]):
        return terms
    is_shown = any(part.op in _BY_ENTRIES and not part.is_scalar for part in subterms(*arrays))
    is_plain = has_entries(reading, arrays[0]) or any(
        (a.args[0] if a.op == "neg" else a).op in _BY_ENTRIES for a in arrays
    )
    if not (is_plain and (is_shown or reading.scope.sorts.is_entrywise)):
        return terms
    if any(map(is_unknown, arrays[0].shape)):
        reading.doubt("a number was added to every entry", is_slight=True)
    full = ones(*arrays[0].shape)
    return [(full if term is ONE else term * full) if _spreads(term) else term for term in terms]


def is_activation(reading: Reading, name: Name) -> bool:
    """Whether an unknown function of a vector is one of a number, applied to each entry."""
    sorts = reading.scope.sorts
    return sorts.is_entrywise and (sorts.is_used(name, "primed") or letter_of(name.base) == r"\sigma")


def as_logistic(reading: Reading, name: Name) -> Meaning | None:
    """σ, unless a text leaves open which function it is."""
    words = reading.scope.sorts.words
    if name != Name(r"\sigma") or (reading.scope.has_prose and "sigmoid" not in words and "logistic" not in words):
        return None
    t = scalar("•t")
    return Meaning(name, logistic(t), Origin.INFERRED, (), (t,), (Node("none"),))
