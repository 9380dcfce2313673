"""The trace and the determinant of any real matrix, from the factors of its characteristic polynomial."""

from collections.abc import Iterator
from itertools import combinations

from symeig.core.building import ZERO, derivative, multiply, sum_over, trace
from symeig.core.counts import constant, integer
from symeig.core.formulas import eq, for_all
from symeig.core.substitution import replaced, substitute
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import conjunct, detach, generalise
from symeig.operators.complex_parts.search import carried_over
from symeig.operators.spectra.meaning import spectrum
from symeig.search.budget import WORK, Budget
from symeig.search.context import Context
from symeig.search.derived import congruent, instance, specialised, with_argument
from symeig.search.instantiation import computed_sides
from symeig.search.lemmas import A, b, i, lemma, proves_lemma
from symeig.search.scheduler import solve
from symeig.search.tables import Stage, tactic


@proves_lemma
def sum_of_spectrum() -> Theorem:
    """The slopes of both sides of det(I + bA) = Π(1 + bλᵢ), at b = 0."""
    context, slopes = Context((), Budget(WORK), solve), []
    for part in (0, 1):
        everywhere = generalise(b, conjunct(instance("characteristic_factors", a=1), part))
        slope = congruent(lambda side: derivative(side, b, ZERO), everywhere)
        for place, equation in (computed_sides(context, slope.conclusion, 1) or (None, {}))[1].items():
            slope = with_argument(slope, place, equation)
        slopes.append(slope)
    if theorem := carried_over("any_field", context.knowing(*slopes), eq(trace(A), sum_over(i, spectrum(A)[i])), 1):
        return theorem
    raise Rejected("the slopes do not give the trace")


def _written_out(context: Context, product: Term) -> Theorem | None:
    place, factor = product.args
    if not 0 < (count := constant(place.args[0]) or 0) <= 3:
        return None
    return context.prove(eq(product, multiply(*(substitute(factor, {place: integer(k)}) for k in range(count)))), 1)


def _of_linear_factors(goal: Formula, square: Term) -> Iterator[Theorem]:
    """For each product of a + bλᵢ."""
    for product in (term for term in subterms(goal) if term.op == "product" and term.symbols <= goal.symbols):
        place, factor = product.args
        if place.args[0] is square.rows and factor is not (value := spectrum(square)[place]):
            at_zero, at_one = (replaced(factor, value, number) for number in (ZERO, ONE))
            if place not in at_one.symbols and not at_one.is_complex:
                yield instance("characteristic_factors", A=square, a=at_zero, b=at_one - at_zero)


@tactic("eq", Stage.RECAST, 4)
def by_characteristic_factors(context: Context, goal: Formula, effort: int) -> Theorem | None:
    matrices = [term.args[0] for term in subterms(goal) if term.op == "spectrum" and term.symbols <= goal.symbols]
    if not matrices or "factors" in context.done:
        return None
    inner, laws = context.knowing(move="factors"), list[Theorem]()
    for one, other in combinations(matrices, 2):
        if one.shape == other.shape and not context.is_hopeless(eq(spectrum(one), spectrum(other))):
            law = instance("characteristic_polynomial", A=one, B=other)
            laws += [detach(law, same)] if (same := inner.prove(law.conclusion.args[0], effort)) else []
    has_range = any(term.op in ("sum", "product", "diag") for term in subterms(goal))
    for M in (M for M in matrices if has_range or constant(M.rows)):
        laws += [instance("characteristic_factors", A=M, a=0, b=1), instance(lemma("sum_of_spectrum"), A=M)]
        laws += filter(None, [_written_out(inner, laws[-2].conclusion.args[1])])
    laws += [law for M in matrices for law in _of_linear_factors(goal, M)]
    places = [s for s in free_symbols(goal) if s.op == "index" and constant(s.args[0]) and s not in context.symbols]
    theorem = inner.knowing(*laws).prove(for_all(places, goal), effort) if laws else None
    return theorem and specialised(theorem, places)
