"""Two functions are equal if their difference starts at zero and solves c′ = ac."""

from symeig.kernel import Theorem
from symeig.kernel.algebra import combine, gap_of
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import detach, specialise
from symeig.search.context import Context
from symeig.search.derived import by_algebra, generalised, hole_for, instance
from symeig.terms.formulas import eq
from symeig.terms.operators import ZERO, derivative, exp, from_entries
from symeig.terms.substitution import Lambda, substitute
from symeig.terms.symbols import index
from symeig.terms.term import ONE, Formula, Term, free_symbols, subterms


def _scalar(context: Context, gap: Term, t: Term, rate: Term, effort: int) -> Theorem | None:
    law = instance("scalar_ode", c=Lambda((t,), gap), a=rate)
    if not (start := context.prove(eq(0, substitute(gap, {t: ZERO})), effort)):
        return None
    if not (premises := context.prove(law.conclusion.args[0], effort)):
        return None
    return by_algebra(eq(0, gap), (-1, specialise(detach(law, premises), t)), (exp(rate * t), start))


def by_uniqueness(context: Context, goal: Formula, effort: int) -> Theorem | None:
    gap = gap_of(goal)[1]
    calls = [term for term in subterms(goal) if term.op == "apply"]
    times = [t for t in free_symbols(*calls) if t.op == "real" and t.is_scalar and t in goal.symbols]
    has_equation = any(
        term.op == "derivative" for fact in context.facts if fact.variables for term in subterms(fact.body)
    )
    if not has_equation or len(times) != 1 or times[0] in context.symbols or "uniqueness" in context.done:
        return None
    context, t = context.knowing(move="uniqueness"), times[0]
    exponents = [
        term.args[0] for term in subterms(goal) if term.op == "exp" and term.is_scalar and term.symbols <= goal.symbols
    ]
    rates = [rate for term in exponents if t not in (rate := worked_out(derivative(term, t))[0]).symbols]
    i, j = (context.fresh(index(name, side), goal) for name, side in zip("ij", gap.shape, strict=True))
    indices = [variable for variable in (i, j) if variable.args[0] is not ONE]
    entry = gap[i if i in indices else 0, j if j in indices else 0]
    for rate in dict.fromkeys([*rates, ZERO]):
        if theorem := _scalar(context, entry, t, rate, effort):
            hole = hole_for(indices, entry)
            table = from_entries((i, j), hole(*indices)) if indices else hole
            return combine(goal, table, ((hole, generalised(indices, theorem)),), (), (), ())
    return None
