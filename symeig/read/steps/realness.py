"""Proofs that hold of real numbers alone, where the text may mean complex ones, as it may of an eigenvalue."""

from collections.abc import Iterator

from symeig.core.term import Term, subterms
from symeig.read.context.facts import core, symbol_names
from symeig.read.evidence.sorts import Sorts
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.notation.tokens import letter_of
from symeig.read.prose.vocabulary import complex_letters
from symeig.read.steps.proving import Finding

_ORDERS = ("le", "lt", "ge", "gt")


def _outside_bars(term: Term) -> set[str]:
    if term.is_symbol or term.op == "abs":
        return set(symbol_names(term)) if term.is_symbol else set()
    return set().union(*map(_outside_bars, term.args))


def _perhaps_complex(read: Attempt, sorts: Sorts) -> Iterator[Term]:
    is_real = "(real_spectrum)" in sorts.file_words and not sorts.speaks_of("skew", "antisymm")
    stems = (stem for stem in complex_letters() if sorts.speaks_of(stem) and not (is_real and stem == "eigenval"))
    letters = {letter for stem in stems for letter in complex_letters()[stem]}
    for meaning in read.reading.used.values() if letters else ():
        is_guessed = meaning.origin is Origin.INFERRED and not meaning.whole.is_complex
        if is_guessed and meaning.symbol and letter_of(meaning.name.base) in letters:
            yield meaning.symbol


def needed_real(read: Attempt, finding: Finding) -> Term | None:
    """A symbol that may be complex, and that the proof compares, takes for its modulus, or pins down by a length."""
    claim, used = core(finding.claim), [core(fact.formula) for fact in finding.used]
    for symbol in _perhaps_complex(read, read.reading.scope.sorts):
        name = symbol.name
        if name not in _outside_bars(claim) or any(f.op in _ORDERS and name in _outside_bars(f) for f in used):
            continue
        has_modulus = any(part.op == "abs" and name in symbol_names(part) for part in subterms(claim))
        has_length = any(part.op in ("transpose", "orthogonal", "skew_symmetric") for part in subterms(*used))
        if claim.op in _ORDERS or has_modulus or (has_length and symbol_names(claim) == {name}):
            return symbol
    return None
