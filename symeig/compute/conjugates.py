"""Computing with complex terms as with real ones, in which each symbol and its conjugate are two symbols."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from symeig.compute.polishing import mapped
from symeig.core.errors import Unsupported
from symeig.core.formulas import eq
from symeig.core.term import Formula, Term, subterms
from symeig.numeric.system import conjuncts
from symeig.operators.complex_parts.conjugates import Conjugates
from symeig.operators.complex_parts.meaning import conj


def with_conjugates_apart(compute: Callable[..., Term], terms: Sequence[Term], given: Sequence[Formula]) -> Term:
    """`compute` gets the translations of the terms, and last a list of those of the hypotheses."""
    twins, known = Conjugates(*terms, *given), list[Formula]()
    real = [twins.of(term, False) for term in terms]
    for formula in given:
        with suppress(Unsupported):
            known += [part for bar in (False, True) for part in conjuncts(twins.of(formula, bar))]
    if any(twins.unit in term.symbols for term in (*real, *known)):
        known.append(eq(twins.unit * twins.unit, -1))
    names = {term.args[0]: term for term in subterms(*terms, *given) if term.op == "named"}

    def restored(term: Term) -> Term:
        if term.op == "transpose" and term.is_complex:
            plain = mapped(term.args[0], lambda part: part.args[0] if part.op == "conj" else part)
            if term.args[0] is mapped(
                plain, lambda part: conj(part) if part.op == "named" and part.is_complex else part
            ):
                return plain.H
        if term not in twins.meanings:
            return term
        meaning, is_conjugated = twins.meanings[term]
        return conj(names.get(meaning, meaning)) if is_conjugated else names.get(meaning, meaning)

    return mapped(compute(*real, known), restored)
