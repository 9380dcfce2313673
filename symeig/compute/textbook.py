"""Of the forms of a result that are about as short as each other, the one that a textbook would print."""

from collections.abc import Sequence
from contextlib import suppress

from symeig.compute.explaining.equations import rewriter_for
from symeig.compute.factoring import length
from symeig.compute.polishing import mapped
from symeig.compute.rewriting import is_measure
from symeig.compute.solving import solution
from symeig.compute.tidying import simplified, tidied
from symeig.core.building import add, identity, multiply
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.operators.entrywise.meaning import hadamard
from symeig.operators.probability.expanding import multiplied_out
from symeig.working.words import shown, size, summands, tidy, word_of


def _as_update(term: Term) -> Term:
    """(I − KH)P for P − KHP."""
    words = [word_of(summand) for summand in summands(tidy(term))]
    if len(words) != 2 or term.op != "add":
        return term
    bare, other = sorted(words, key=lambda word: len(word.letters))
    if bare.scale is not ONE or len(bare.letters) != 1 or len(other.letters) < 2:
        return term
    (letter,), letters = bare.letters, other.letters
    if letters.count(letter) != 1 or letter not in (letters[0], letters[-1]):
        return term
    rest = other.with_letters(*(factor for factor in letters if factor is not letter))
    bracket = add(identity(rest.rows), shown(rest))
    return multiply(bracket, shown(letter)) if letter is letters[-1] else multiply(shown(letter), bracket)


def _by_entries(term: Term) -> Term:
    """f′(z) ⊙ v for diag(f′(z))v, where there are entrywise functions about anyway."""
    if term.op == "mul" and term.columns is ONE and not term.is_scalar:
        for k, factor in reversed(list(enumerate(term.args[:-1]))):
            if factor.op == "diag" and any(SIGNATURES[part.op].is_shorthand for part in subterms(term)):
                return _by_entries(multiply(*term.args[:k], hadamard(factor.args[0], multiply(*term.args[k + 1 :]))))
    return term


def presented(term: Term) -> Term:
    return mapped(term, _by_entries)


def computed(term: Term, given: Sequence[Formula]) -> Term:
    """A derivative, or a sum over entries, worked out."""
    return presented(tidied(term, given))


def _is_opaque(term: Term) -> bool:
    """Whether the normal form takes it whole, so that the named laws may know more of it."""
    return term.op in ("named", "adjugate", "sqrt") or is_measure(term)


def _by_hand(term: Term, given: Sequence[Formula]) -> list[Term]:
    """The shortest line that the named laws give. They keep the author's names, and use the equations as written."""
    with suppress(SymeigError):
        if any(formula.op == "eq" for formula in given) or any(map(_is_opaque, subterms(term))):
            lines = rewriter_for(eq(term, term), given).settled(tidy(term))
            return (
                [simplified(multiplied_out(shown(min((line.term for line in lines), key=size)), given), ())]
                if lines
                else []
            )
    return []


def _to_read(term: Term) -> int:
    """An adjugate is a whole matrix of determinants, so a form without one is worth a few more symbols."""
    return length(term) + 3 * sum(part.op == "adjugate" for part in subterms(term))


def simplest(term: Term, given: Sequence[Formula]) -> Term:
    """The shortest form, and of two such the one with fewer transposes."""
    options = [simplified(term, given), *(() if term.is_complex else _by_hand(term, given))]
    best = min(options, key=lambda form: (_to_read(form), sum(part.op == "transpose" for part in subterms(form))))
    return presented(_as_update(best))


def without_derivatives(equation: Formula, given: Sequence[Formula]) -> Formula:
    """The equation with its derivatives worked out, so that it can be solved."""
    has_derivative = [any(part.op == "derivative" for part in subterms(side)) for side in equation.args]
    return rebuild(
        equation, tuple(computed(s, given) if has else s for s, has in zip(equation.args, has_derivative, strict=True))
    )


def solved(equation: Formula, unknown: Term, given: Sequence[Formula]) -> Term:
    return _as_update(solution(without_derivatives(equation, given), unknown, given))
