"""The trace and the determinant of any real matrix, from the factors of its characteristic polynomial."""

from symeig.core.building import ZERO, derivative, sum_over, trace
from symeig.core.formulas import eq
from symeig.core.term import Formula, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import conjunct, generalise
from symeig.operators.complex_parts.search import carried_over
from symeig.operators.spectra.meaning import spectrum
from symeig.search.budget import WORK, Budget
from symeig.search.context import Context
from symeig.search.derived import congruent, instance, with_argument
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


@tactic("eq", Stage.RECAST, 4)
def by_characteristic_factors(context: Context, goal: Formula, effort: int) -> Theorem | None:
    matrices = [term.args[0] for term in subterms(goal) if term.op == "spectrum" and term.symbols <= goal.symbols]
    if (
        not matrices
        or "factors" in context.done
        or all(term.op not in ("sum", "product", "diag") for term in subterms(goal))
    ):
        return None
    laws = [instance("characteristic_factors", A=M, a=0, b=1) for M in matrices]
    laws += [instance(lemma("sum_of_spectrum"), A=M) for M in matrices]
    return context.knowing(*laws, move="factors").prove(goal, effort)
