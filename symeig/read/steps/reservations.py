"""Proofs that take for granted what the text may not: a real eigenvalue, a prior mean, or a special case."""

from collections.abc import Iterator

from symeig.core.term import Term, subterms
from symeig.read.context.facts import Fact, core, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.randomness import speaks_of_chance
from symeig.read.evidence.sorts import Sorts
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.notation.tokens import letter_of, spelled
from symeig.read.prose.clauses import gives_number
from symeig.read.prose.phrases import Description
from symeig.read.prose.vocabulary import complex_letters
from symeig.read.steps.events import Link
from symeig.read.steps.proving import Finding
from symeig.read.steps.weighing import Doubt

_MODULI = ("abs", "norm")
_ORDERS = ("le", "lt", "ge", "gt")


def _outside_bars(term: Term) -> set[str]:
    if term.is_symbol or term.op in _MODULI:
        return set(symbol_names(term)) if term.is_symbol else set()
    return set().union(*map(_outside_bars, term.args))


def _perhaps_complex(read: Attempt, sorts: Sorts) -> Iterator[Term]:
    is_real = "(real_spectrum)" in sorts.file_words and not sorts.speaks_of("skew", "antisymm")
    stems = (stem for stem in complex_letters() if sorts.speaks_of(stem) and not (is_real and stem == "eigenval"))
    letters = {letter for stem in stems for letter in complex_letters()[stem]}
    for meaning in read.reading.origins(Origin.INFERRED):
        is_hinted = letter_of(meaning.name.base) in letters or f"(complex {meaning.name.base})" in sorts.words
        if is_hinted and meaning.symbol and not (meaning.whole.is_complex or sorts.is_used(meaning.name, "real")):
            yield meaning.symbol


def _needed_real(read: Attempt, finding: Finding) -> Term | None:
    """A symbol that may be complex, and that the proof compares, takes for its modulus, or pins down by a length."""
    claim, used = core(finding.claim), [core(fact.formula) for fact in finding.used]
    for symbol in _perhaps_complex(read, read.reading.scope.sorts):
        name = symbol.name
        if name not in _outside_bars(claim) or any(f.op in _ORDERS and name in _outside_bars(f) for f in used):
            continue
        has_modulus = any(part.op in _MODULI and name in symbol_names(part) for part in subterms(claim))
        has_length = any(part.op in ("transpose", "orthogonal", "skew_symmetric") for part in subterms(*used))
        if claim.op in _ORDERS or has_modulus or (has_length and symbol_names(claim) == {name}):
            return symbol
    return None


def _prior(knowledge: Knowledge, link: Link, finding: Finding) -> Fact | None:
    """A distribution or a moment that the proof uses, where words have since given news of its symbol."""
    is_conditioned = bool(link.known) or "conditioned" in link.moods
    if not is_conditioned or not speaks_of_chance(finding.claim) or any(t.text == "|" for t in link.first.sides[0]):
        return None
    observed = knowledge.facts.reach(knowledge.names_in(link.known))
    for fact in finding.used:
        is_later = isinstance(fact.source, Link) and (fact.source.known or "conditioned" in fact.source.moods)
        is_prior = fact.source and speaks_of_chance(fact.formula) and fact.sentence < knowledge.sentence_start
        if is_prior and not is_later and (not link.known or observed & fact.names & symbol_names(finding.claim)):
            return fact
    return None


def _is_stray(fact: Fact, link: Link, kept: frozenset[str]) -> bool:
    said = fact.source
    is_value = isinstance(said, Link) and bool(fact.subject) and gives_number(said.chain)
    if not (is_value or (said and not fact.subject and len(fact.names) == 1)):
        return False
    letter = said.sides[0] if isinstance(said, Link) else said.subject if isinstance(said, Description) else ()
    is_wholly_freed = link.freed.get(spelled(letter))
    if "unconditional" in link.moods or is_wholly_freed or (is_value and is_wholly_freed is not None):
        return True
    is_laid_down = isinstance(said, Link) and (said.cue.lays_down or said.display.maths.is_display)
    return is_value and fact.subject in kept and (fact.is_passing or not is_laid_down)


def stray_facts(knowledge: Knowledge, link: Link, finding: Finding) -> list[Fact]:
    """What earlier sentences say of one letter, if words free it, or if a value in passing leaves it on both sides."""
    claim = core(finding.claim)
    kept = frozenset.intersection(*map(symbol_names, claim.args)) if claim.op in ("eq", *_ORDERS) else frozenset()
    return [fact for fact in finding.used if fact.sentence < knowledge.sentence_start and _is_stray(fact, link, kept)]


def reservation(knowledge: Knowledge, link: Link, read: Attempt, finding: Finding) -> Doubt | None:
    if symbol := _needed_real(read, finding):
        return Doubt(f"it holds if `{symbol}` is real, which the text does not say")
    for fact in stray_facts(knowledge, link, finding):
        return Doubt(f"it holds under what line {fact.place.line} says, but may be meant without that")
    if prior := _prior(knowledge, link, finding):
        return Doubt(f"it holds under what line {prior.place.line} says, but its mean may be a conditional one")
    return None
