"""Inequalities that follow since the exponential increases."""

from collections.abc import Iterator
from itertools import islice, permutations

from symeig.core.building import ZERO
from symeig.core.counts import is_natural
from symeig.core.definitions import core
from symeig.core.formulas import FALSE, eq
from symeig.core.term import ONE, Formula, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, by_contradiction, conjunct, detach
from symeig.operators.exponentials.lemmas import exp_of_sum
from symeig.operators.exponentials.meaning import exp, log
from symeig.search.context import Context
from symeig.search.derived import applied, by_algebra, flipped, instance, opposite, with_argument
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import a, b, given, lemma, proves_lemma
from symeig.search.order import signs
from symeig.search.tables import Moment, source, tactic

_MOST_COMPARED = 6  # exponentials, up to which every two are compared


def _increasing(relation: str) -> Theorem:
    def proof(order: Theorem) -> Theorem:
        above_one = by_algebra(make(relation, (ONE, exp(b - a))), order, instance("exp_tangent", 1, a=b - a))
        product = signs.times(instance("exp_tangent", 0, a=a), signs.signed(above_one))
        return by_algebra(make(relation, (exp(a), exp(b))), product, (-1, exp_of_sum(a, b - a)))

    return given(make(relation, (a, b)), proof)


@proves_lemma
def exp_keeps_le() -> Theorem:
    return _increasing("le")


@proves_lemma
def exp_keeps_lt() -> Theorem:
    return _increasing("lt")


def _exponentiated(order: Theorem, formula: Formula) -> Theorem:
    return applied(instance(lemma(f"exp_keeps_{formula.op}"), a=formula.args[0], b=formula.args[1]), order)


@source(Moment.BOUNDS)
def _ordered_exponentials(in_force: EquationSet) -> Iterator[Known]:
    atoms = [(atom, ports) for atom, ports in in_force.atoms if atom.op == "exp" and atom.is_scalar]
    atoms = [(atom, ports) for atom, ports in atoms if all(term.op != "log" for term in subterms(atom))]
    for (small, mine), (large, theirs) in permutations(atoms[:_MOST_COMPARED] if in_force.effort > 0 else (), 2):
        for relation in ("lt", "le"):
            order = make(relation, (small.args[0], large.args[0]))
            if not in_force.context.is_hopeless(order) and (proof := in_force.context.prove(order, 0)):
                fact = known(_exponentiated(proof, order))
                yield Known(fact.formula, fact.prove, tuple(dict.fromkeys(mine + theirs)))
                break


@proves_lemma
def log_of_ratio_bound() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        gap = log(b) - log(a)
        first, second = (detach(instance("logarithm", 1, a=t), conjunct(both, place)) for place, t in enumerate((a, b)))
        tangent = signs.signed(by_algebra(exp(gap) - 1 - gap >= ZERO, instance("exp_tangent", 1, a=gap)))
        scaled = signs.times(signs.signed(conjunct(both, 0)), tangent)
        return by_algebra(a * gap <= b - a, scaled, (-1, exp_of_sum(log(a), gap)), (-exp(gap), first), second)

    return given((a > 0) & (b > 0), proof)


@source(Moment.BOUNDS)
def _compared_logarithms(in_force: EquationSet) -> Iterator[Known]:
    """a (log b − log a) ≤ b − a, which summed over the entries is Gibbs' inequality. A size n also stands for 1/n."""
    logs = [(atom.args[0], ports) for atom, ports in in_force.atoms if atom.op == "log"]
    for (one, mine), (other, theirs) in permutations(logs[:_MOST_COMPARED] if in_force.effort > 0 else (), 2):
        if not mine or (theirs and theirs != mine):
            continue
        if not theirs and is_natural(other):
            if not (reciprocal := in_force.context.prove(eq(log(1 / other), -log(other)), 1)):
                continue
            if positive := in_force.side_condition((one > 0) & (1 / other > 0)):
                bound = detach(instance(lemma("log_of_ratio_bound"), a=one, b=1 / other), positive)
                fact = known(by_algebra(one * (-log(other) - log(one)) <= 1 / other - one, bound, (-one, reciprocal)))
                yield Known(fact.formula, fact.prove, mine)
        elif positive := in_force.side_condition((one > 0) & (other > 0)):
            fact = known(detach(instance(lemma("log_of_ratio_bound"), a=one, b=other), positive))
            yield Known(fact.formula, fact.prove, mine)


@tactic("le lt", order=15)
def by_comparing_exponentials(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """That removes logarithms from the goal, and brings it to facts about exponentials."""
    bounds = (core(fact.body) for fact in context.facts if fact.body.op in ("le", "lt"))
    ops = {term.op for term in subterms(core(goal))}
    is_apt = "log" in ops or ("exp" not in ops and any(term.op == "exp" for term in subterms(*bounds)))
    if not is_apt or "exponentials" in context.done or effort > 1:
        return None
    if not (compared := context.knowing(move="exponentials").prove(make(goal.op, tuple(map(exp, goal.args))), effort)):
        return None
    denied = opposite(assume(~goal))
    return by_contradiction(goal, by_algebra(FALSE, compared, _exponentiated(denied, denied.conclusion)))


@tactic("le lt", order=14)
def by_sign_of_logarithm(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """aᵇ lies on the side of 1 that the sign of b log a gives."""
    power = goal.args[0] if goal.args[1] is ONE else goal.args[1]
    if ONE not in goal.args or power.op != "power" or all(s.op != "real" for s in power.args[1].symbols):
        return None
    base, exponent = power.args
    if power.is_complex or "powers" in context.done or not (positive := context.prove(base > 0, effort)):
        return None
    sides = (context.prove(side, effort) for side in (log(base) >= 0, log(base) <= 0))
    inner = context.with_theorems([*context.theorems, *islice(filter(None, sides), 1)], "powers")
    order = make(goal.op, tuple(ZERO if side is ONE else exponent * log(base) for side in goal.args))
    if not (sign := inner.prove(order, effort)):
        return None
    unfolded = detach(instance("real_power", a=base, b=exponent), positive)
    bound = with_argument(_exponentiated(sign, order), goal.args.index(power), flipped(unfolded))
    return context.with_theorems([bound], "powers").prove(goal, 0)
