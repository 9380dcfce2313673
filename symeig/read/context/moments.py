"""What convention says of μₓ, x̄, σₓ and Σ_xy in a claim about means: that they are moments of x and y."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.term import Formula, Term
from symeig.operators.probability.meaning import covariance, expectation
from symeig.proof.entries import Place
from symeig.read.context.facts import Fact, core, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.randomness import speaks_of_chance
from symeig.read.meaning.scope import Meaning, Origin
from symeig.read.notation.names import Name
from symeig.read.notation.tokens import letter_of


def _moment(knowledge: Knowledge, meaning: Meaning) -> tuple[Term, Term] | None:
    """What of the symbol is a moment, and that moment."""
    name, settled, letter = meaning.name, knowledge.scope.sizes.settled, letter_of(meaning.name.base)
    is_barred = name.base.startswith(r"\bar{") and not name.below
    written = [name.base[len(r"\bar{") : -1]] if is_barred else [t.text for t in name.below if t.text != ","]
    found = [knowledge.scope.meanings.get(Name(text).key) for text in written]
    terms = [settled(each.whole) for each in found if each and each.whole.op == "real"]
    if not 0 < len(terms) == len(found) <= 1 + (letter == r"\Sigma") or name.above or r"\hat" in name.base:
        return None
    if is_barred or letter == r"\mu":
        return meaning.whole, expectation(terms[0])
    if letter in (r"\Sigma", r"\sigma"):
        return meaning.whole**2 if letter == r"\sigma" else meaning.whole, covariance(*dict.fromkeys(terms))
    return None


def named_moments(knowledge: Knowledge, claim: Formula, place: Place) -> Iterator[Sequence[Fact]]:
    """Their equations, if there are any. The sizes that those need hold until the next item is asked for."""
    near, sizes = knowledge.facts.concerning(claim), knowledge.scope.sizes
    if not speaks_of_chance(claim):
        return
    tied = (fact for fact in near if fact.subject or (fact.is_condition and not speaks_of_chance(fact.formula)))
    valued = (side for fact in near if fact.is_condition for side in core(fact.formula).args if side.is_symbol)
    names = symbol_names(claim) - {name for fact in tied for name in fact.names} - symbol_names(*valued)
    mark, found = sizes.mark(), []
    for meaning in list(knowledge.scope.meanings.values()):
        if meaning.whole.op == "real" and meaning.whole.name in names and meaning.origin is not Origin.DIRECTIVE:
            with suppress(SymeigError):
                if not meaning.holes and (sides := _moment(knowledge, meaning)):
                    found.append(Fact(place, "convention", eq(*sizes.alike(*sides)), Origin.INFERRED))
    if found:
        yield found
    sizes.undo(mark)
