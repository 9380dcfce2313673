"""Jensen's inequality: a function that stays on one side of its tangent at the mean does so in the mean."""

from collections.abc import Iterator
from contextlib import suppress

from symeig.core.formulas import eq
from symeig.core.outcomes import OUTCOME, surely
from symeig.core.term import Term, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import generalise, specialise
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.probability.meaning import expectation, integrable
from symeig.operators.probability.moments import as_function, by_law
from symeig.search.context import Context
from symeig.search.derived import by_algebra, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.tables import Moment, source


def _gaps(body: Term) -> Iterator[tuple[Term, Term]]:
    """Distances from a tangent, each in a form that shows its sign and in one that shows its mean."""
    if not body.args or not body.is_scalar or not (f := body.args[-1]).is_scalar or OUTCOME not in f.symbols:
        return
    m = expectation(f)
    if body is exp(f):
        yield exp(m) * (exp(f - m) - 1 - f + m), body - exp(m) * (1 + f - m)
    elif body is log(f):
        yield f / m - 1 - log(f / m), f / m - 1 - body + log(m)
    elif body is abs(f):
        yield from ((gap, gap) for gap in (body - f, body + f))
    elif body is 1 / f or body is f.I:
        yield (gap := body - 2 / m + f / m**2), gap


def _in_the_mean(context: Context, signed: Term, gap: Term) -> Theorem | None:
    if proofs := context.prove_all([integrable(gap), surely(signed >= 0), surely(eq(signed, gap))], 1):
        with suppress(Rejected):
            sign = generalise(OUTCOME, by_algebra(gap >= 0, *(specialise(proof, OUTCOME) for proof in proofs[1:])))
            return by_law(context, instance("nonnegative_mean", f=as_function(gap)), 0, proofs[0], sign)
    return None


@source(Moment.BOUNDS)
def by_tangents(in_force: EquationSet) -> Iterator[Known]:
    context = in_force.context
    if "integrable" not in context.by_form or "tangents" in context.done or OUTCOME in context.symbols:
        return
    for term in subterms(in_force.goal):
        is_mean = term.op == "expectation" and term.args[0] is OUTCOME and term.symbols <= in_force.goal.symbols
        for signed, gap in _gaps(term.args[1]) if is_mean and OUTCOME not in in_force.goal.symbols else ():
            if bound := _in_the_mean(context.derived("tangents", lambda: context.theorems), signed, gap):
                yield known(bound)
