"""λᵢ(A), σₘₐₓ(A) and κ(A), with the order that the numbers of eigenvalues go by."""

from collections.abc import Sequence
from contextlib import suppress

from symeig.core.building import named, node
from symeig.core.counts import difference
from symeig.core.definitions import parts
from symeig.core.errors import SymeigError
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Formula, Term, free_symbols
from symeig.kernel.normal_form import Normaliser
from symeig.operators.norms.meaning import largest_singular_value, singular_values, smallest_singular_value
from symeig.operators.spectra.meaning import eigenvalues, spectrum
from symeig.read.errors import Unread
from symeig.read.evidence.usage import is_spectral
from symeig.read.meaning.calls import declared
from symeig.read.meaning.members import count, position
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.scripts import scripted
from symeig.read.meaning.sizes import is_unknown
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Run, Token, letter_of
from symeig.search.rewrite.cuts import cuts_for

_ORDERS = {
    "decreasing": ("decreasing", "descending", "nonincreasing"),
    "increasing": ("increasing", "ascending", "nondecreasing"),
}
_EXTREMES = {"max": "largest", "min": "smallest"}


def _order(reading: Reading) -> str:
    """The order that is stated. Beside singular values, which always decrease, eigenvalues do too."""
    scope, sigma = reading.scope, Name(r"\sigma", (Token("NAME", "i"),))
    said = [order for order, words in _ORDERS.items() if any(word in scope.sorts.words for word in words)]
    if stated := scope.notation.get("eigenvalues"):
        return stated
    if len(said) == 1 and "order" in scope.sorts.words:
        reading.doubt(f"the eigenvalues were read in {said[0]} order")
        return said[0]
    return "decreasing" if scope.sorts.is_used(sigma, "numbered") else ""


def _is_symmetric(reading: Reading, A: Term) -> bool:
    known = [s for s in free_symbols(A) if s.name in reading.scope.symmetric and s.op == "real" and s.rows is s.columns]
    with suppress(SymeigError):
        return not Normaliser(dict(cuts_for([A])), known).form(A - A.T).blocks
    return False


def _eigenvalue(reading: Reading, A: Term, slot: Run) -> Term:
    is_real = _is_symmetric(reading, A) or reading.takes_other_way(
        "with real eigenvalues", is_fair=True, is_fallback=True
    )
    place, order = position(reading, slot, A.rows), _order(reading)
    A, values = reading.sizes.settled(A), eigenvalues if is_real else spectrum
    whole = named("lambda", -values(-A), A, look=r"\lambda(#1)") if order == "decreasing" else values(A)
    if not order:
        reading.unsorted.append(whole[place, 0])
    return whole[place, 0]


def _singular_value(reading: Reading, A: Term, slot: Run) -> Term:
    """An index that runs over the rows counts those of Aᵀ, which are the same but for zeros at the end."""
    place = difference(count(reading, slot, "index"), ONE)
    A = reading.sizes.settled(A)
    if A.rows is not A.columns and any(i.op == "index" and i.args[0] is A.rows for i in place.symbols):
        return named("sigma", singular_values(A.T), A, look=r"\sigma(#1)")[place, 0]
    place = position(reading, slot, A.columns)
    return singular_values(reading.sizes.settled(A))[place, 0]


def spectral_value(reading: Reading, factors: Sequence[Node]) -> Term | None:
    """The value of the first two factors, if they are one of these functions and its matrix."""
    if len(factors) < 2 or not is_spectral(*factors[:2]):
        return None
    (factor, bracket), below = factors[:2], factors[0].script("_")
    letter, word = letter_of(factor.text), "".join(token.text for token in below)
    known, is_lone = declared(reading, factor), bool(bracket.items[0].lone)
    is_number = reading.scope.sorts.is_used(Name(factor.text, below), "factor") and word not in _EXTREMES
    if known and (known[0].origin is Origin.DIRECTIVE or known[0].parameters):
        return None
    if (known or is_number) and not is_lone and (word not in _EXTREMES or len(factors) > 2):
        return None  # λᵢ(A − B)v may well be a product
    mark = reading.sizes.mark()
    if ONE in (A := reading.value(bracket.bare)).shape:
        reading.sizes.undo(mark)
        return None
    for side in filter(is_unknown, A.shape):
        reading.sizes.widen(side)
    A = reading.sizes.square(A) if letter == r"\lambda" else A
    if (letter == r"\kappa" or word == "min") and A.rows is not A.columns and any(map(is_unknown, A.shape)):
        reading.doubt("nothing says that the matrix of a least singular value may be wide")
    if letter == r"\kappa":
        value = named("kappa", largest_singular_value(A) / smallest_singular_value(A), A, look=r"\kappa(#1)")
    elif word in _EXTREMES:
        value = node(_EXTREMES[word] + ("_eigenvalue" if letter == r"\lambda" else "_singular_value"), A)
    else:
        value = (_eigenvalue if letter == r"\lambda" else _singular_value)(reading, A, below)
    return scripted(reading, value, (*(script for script in factor.scripts if script.text == "^"), *bracket.scripts))


def _mirrored(term: Term, entries: Sequence[Term]) -> Term:
    if term in entries:
        return term.args[0][difference(term.args[0].rows, term.args[1] + 1), 0]
    return term if term.is_symbol else rebuild(term, tuple(_mirrored(arg, entries) for arg in term.args))


def refuse_unstated_order(reading: Reading, formula: Formula) -> None:
    """Authors sort eigenvalues both ways. One index over them all says the same either way, and so does λ₁ + λ₂."""
    entries = [reading.sizes.settled(entry) for entry in reading.unsorted]

    def is_general(entry: Term) -> bool:
        place, size = entry.args[1], entry.args[0].rows
        return any(i.op == "index" and i.args[0] is size for i in (place, difference(size, place + 1)))

    own = {entry.args[1] for entry in entries}  # each spectrum may have an index of its own
    are_apart = len(reading.free) == len(own) == len({*entries}) == len({entry.args[0] for entry in entries})
    if not entries or (all(map(is_general, entries)) and (len(reading.free) < 2 or are_apart)):
        return
    if formula.op in RELATIONS:
        gap = formula.args[0] - formula.args[1]
        space = Normaliser(dict(cuts_for([gap])))
        if not any(space.form(part).blocks for part in parts(gap - _mirrored(gap, entries))):
            return
    raise Unread(
        "this depends on how the eigenvalues are sorted; `notation eigenvalues: decreasing` or `increasing` settles it",
        "notation eigenvalues: decreasing",
    )
