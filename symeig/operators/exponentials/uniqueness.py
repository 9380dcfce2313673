"""Equality by uniqueness: a difference that starts at zero and solves c′ = ac is zero."""

from itertools import product

from symeig.core.building import ZERO, derivative, from_entries, multiply, zeros
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, Term, free_symbols, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import combine, gap_of
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import detach, specialise
from symeig.kernel.normal_form import Normaliser
from symeig.operators.exponentials.lemmas import exp_of_sum
from symeig.operators.exponentials.meaning import exp
from symeig.search.context import Context
from symeig.search.derived import adapted, by_algebra, generalised, hole_for, instance
from symeig.search.instantiation import has_derivative
from symeig.search.rewrite.cuts import cuts_for
from symeig.search.tables import tactic


def _scalar(context: Context, gap: Term, t: Term, rate: Term, effort: int) -> Theorem | None:
    law = instance("scalar_ode", c=Lambda((t,), gap), a=rate)
    if not (start := context.prove(eq(0, substitute(gap, {t: ZERO})), effort)):
        return None
    if not (premises := context.prove(law.conclusion.args[0], effort)):
        return None
    return by_algebra(eq(0, gap), (-1, specialise(detach(law, premises), t)), (exp(rate * t), start))


def _vanishing(context: Context, gap: Term, t: Term, rate: Term, effort: int) -> Theorem | None:
    """0 = gap, entry by entry in each block."""
    cuts, context = cuts_for([gap]), context.knowing(move="uniqueness")
    space, tables, equations = Normaliser(dict(cuts)), list[Term](), list[tuple[Term, Theorem]]()
    heights, widths = ([*zip(space.starts(side), space.pieces(side), strict=False)] for side in gap.shape)
    for (top, rows), (left, columns) in product(heights, widths):
        i, j = context.fresh(index("i", rows), gap), context.fresh(index("j", columns), gap)
        indices = [variable for variable in (i, j) if variable.args[0] is not ONE]
        entry = gap[top + i if i in indices else top, left + j if j in indices else left]
        if not (theorem := _scalar(context, entry, t, rate, effort)):
            return None
        hole = hole_for(indices, entry, len(equations))
        tables.append(from_entries((i, j), hole(*indices)) if indices else hole)
        equations.append((hole, generalised(indices, theorem)))
    table = make("block", tuple(tables), (len(heights), len(widths)))
    return combine(eq(zeros(*gap.shape), gap), table, tuple(equations), (), (), cuts)


def _exponents(*roots: Term) -> list[Term]:
    free = frozenset().union(*(root.symbols for root in roots))
    return [term.args[0] for term in subterms(*roots) if term.op == "exp" and term.symbols <= free]


def by_exponential_factor(context: Context, goal: Formula, effort: int, t: Term) -> Theorem | None:
    """The gap times exp(−M) is constant, for a matrix M in the goal that moves with t."""
    gap = gap_of(goal)[1]
    for M in (M for M in _exponents(goal) if t in M.symbols and not M.is_scalar and M.rows is gap.rows):
        if theorem := _vanishing(context, multiply(exp(-M), gap), t, ZERO, effort):
            uses = (exp(M), theorem), (-1, exp_of_sum(M, -M), gap), (1, instance("exp_sum", 0, n=M.rows), gap)
            return by_algebra(goal, *uses)
    return None


@tactic("eq", order=20)
def by_uniqueness(context: Context, goal: Formula, effort: int) -> Theorem | None:
    calls = [term for term in subterms(goal) if term.op == "apply"]
    has_equation = any(has_derivative(fact.body) for fact in context.facts if fact.variables)
    moving = [*(calls if has_equation else ()), *(M for M in _exponents(goal) if not M.is_scalar)]
    times = [t for t in free_symbols(*moving) if t.op == "real" and t.is_scalar and t not in context.symbols]
    if not times or "uniqueness" in context.done:
        return None
    t = next((time for time in times if time.name == "t"), times[0])
    solved = [side for side in goal.args if all(t not in call.symbols for call in subterms(side) if call.op == "apply")]
    slopes = (worked_out(derivative(exponent, t))[0] for exponent in _exponents(*solved) if exponent.is_scalar)
    rates = dict.fromkeys([*(rate for rate in slopes if t not in rate.symbols), ZERO] if calls else [])
    for level, rate in product((0, effort), rates):
        if theorem := _vanishing(context, gap_of(goal)[1], t, rate, level):
            return adapted(theorem, goal)
    return by_exponential_factor(context, goal, effort, t)
