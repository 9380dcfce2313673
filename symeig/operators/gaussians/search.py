"""Which terms are Gaussian, their moments by Stein's lemma, and integrals against the density."""

from collections.abc import Iterator
from contextlib import suppress

from symeig.core.building import add, block, delta, derivative, identity, multiply, node, zeros
from symeig.core.counts import total
from symeig.core.definitions import exposed
from symeig.core.errors import Unsupported
from symeig.core.formulas import eq
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import Lambda, apart_from, renamed, substitute
from symeig.core.symbols import vector
from symeig.core.term import ONE, Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.calculus import differentiate, worked_out
from symeig.kernel.logic import conjunct, detach, generalise, rewrite
from symeig.kernel.normal_form import Normaliser
from symeig.operators.exponentials.lemmas import exp_of_sum
from symeig.operators.exponentials.meaning import exp
from symeig.operators.gaussians import densities  # noqa: F401
from symeig.operators.gaussians.meaning import normal
from symeig.operators.probability.meaning import expectation, is_polynomial, known_terms
from symeig.operators.probability.moments import (
    MOMENT_RULES,
    Moment,
    as_function,
    by_law,
    concluded,
    is_determined,
    no_tail,
    random_calls,
    replaced,
    separations,
)
from symeig.operators.probability.search import outright
from symeig.operators.roots.meaning import sqrt
from symeig.search.context import Context
from symeig.search.derived import by_algebra, chained, hole_for, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.instantiation import match
from symeig.search.rewrite.cuts import cuts_for
from symeig.search.rewrite.readback import Readback
from symeig.search.tables import Stage, tactic
from symeig.search.tactics.definitions import by_definitions


def _in_terms_of(term: Term, whole: Term, v: Term) -> Term | None:
    """The term with v for a random vector, which may be a stack, or a random term plus constants."""
    new, whole = {whole: v}, exposed(whole)
    if whole.op == "block":
        starts = [total(*(above.rows for above in whole.args[:k])) for k in range(len(whole.args) + 1)]
        new |= {part: v[starts[k] : starts[k + 1], :] for k, part in enumerate(whole.args)}
    elif whole.op == "add" and len(moving := [part for part in whole.args if OUTCOME in part.symbols]) == 1:
        new[moving[0]] = v - add(*(part for part in whole.args if part is not moving[0]))
    return None if OUTCOME in (result := replaced(term, new)).symbols else result


def _slope(term: Term, v: Term) -> Term:
    """The matrix of a column that is affine in v."""
    slope = worked_out(derivative(term, v, zeros(*v.shape)))[0]
    return slope.T if term.is_scalar else slope


def _as(context: Context, theorem: Theorem | None, goal: Formula) -> Theorem | None:
    """That an equal term is Gaussian."""
    if theorem is None:
        return None
    old, new = (renamed(formula, [OUTCOME]).args[1] for formula in (theorem.conclusion, goal))
    hole, equal = hole_for([OUTCOME], new), context.with_theorems(()).prove(eq(old, new), 0)
    return equal and rewrite(generalise(OUTCOME, equal), hole, normal(hole(OUTCOME)), theorem)


def _by_affine_map(context: Context, z: Term) -> Iterator[Theorem | None]:
    for fact in context.by_form.get("normal", ()):
        whole = renamed(fact.body, [OUTCOME]).args[1]
        for call in random_calls(z) if fact.variables else [whole]:
            values: dict[Term, Term] = {}
            if fact.premises or not match(whole, call, fact.variables, values) or len(values) < len(fact.variables):
                continue
            v = context.fresh(vector("◦v", call.rows), z)
            if (general := _in_terms_of(z, call, v)) is not None and is_polynomial(general, v):
                shift = substitute(general, {v: zeros(*v.shape)})
                law = instance("affine_gaussian", 1, w=as_function(call), C=_slope(general, v), y=shift)
                yield detach(law, fact.derive(values, ()))


def _without(z: Term, calls: list[Term]) -> Term:
    return replaced(z, {call: zeros(*call.shape) for call in calls})


def _by_sum(context: Context, z: Term) -> Iterator[Theorem | None]:
    calls = random_calls(z)
    for one, other, apart in separations(context):
        own = [call for call in calls if is_determined(call, one)]
        if own and (rest := [call for call in calls if call not in own]):
            s, u = _without(z, rest), _without(z, own) - _without(z, calls)
            law = instance("gaussian_sum", 0, a=one, b=other, s=as_function(s), u=as_function(u))
            yield by_law(context, law, 0, apart())


def _by_family(context: Context, z: Term) -> Iterator[Theorem | None]:
    """A linear function of all members of a family, or of all entries of a vector."""
    for fact, theorem in outright(context, "mutually"):
        j, code = apart_from(fact.body, [*z.symbols, *context.symbols]).args
        member = next(known_terms(code), ONE)
        is_general = not fact.body.symbols.isdisjoint(fact.variables)
        if is_general or len(calls := random_calls(member)) != 1 or member.columns is not ONE:
            continue
        symbol, v = calls[0].args[0], context.fresh(vector("◦v", member.rows), z)
        parameters = (OUTCOME, *(context.fresh(p, j) for p in symbol.args[3:]))
        alone = (
            delta(parameters[1], j) * v
            if member is symbol(OUTCOME, *[j][: len(parameters) - 1]) and parameters[1:]
            else None
        )
        if member.op == "part" and calls[0].columns is ONE and member is calls[0][j]:
            alone = identity(symbol.rows)[:, j] * v
        if alone is not None and OUTCOME not in (general := substitute(z, {symbol: Lambda(parameters, alone)})).symbols:
            weight = Lambda((j,), _slope(general, v))
            shift = substitute(z, {symbol: Lambda(parameters, zeros(*symbol.shape))})
            law = instance("gaussian_sum", 1, z=Lambda((OUTCOME, j), member), G=weight, y=shift)
            yield by_law(context, law, 0, theorem)


@tactic("normal", Stage.DIRECT, effort=0)
def by_linear_parts(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if OUTCOME in goal.symbols:
        return None
    if OUTCOME not in (z := renamed(goal, [OUTCOME]).args[1]).symbols:
        return instance("affine_gaussian", 0, y=z)
    for way in (_by_affine_map, _by_sum, _by_family):
        with suppress(Unsupported):
            if theorem := next(filter(None, (_as(context, found, goal) for found in way(context, z))), None):
                return theorem
    return by_definitions(context, goal, effort) if effort else None


@tactic("chi_squared", Stage.DIRECT)
def by_standardising(context: Context, goal: Formula, effort: int) -> Theorem | None:
    q = renamed(goal, [OUTCOME]).args[1]
    for x, spread in (
        (t.args[1].args[1], t) for f in context.facts for t in f.body.args if t.op == "named" and t.name == "Cov"
    ):
        in_force = EquationSet(context, eq(x, x), 0)
        s = multiply(sqrt(in_force.reduced(spread)).I, x - in_force.reduced(expectation(x)))
        for standard in (x, s) if x.rows is goal.args[2] else ():
            equal = context.prove(eq(standard.T @ standard, q), effort)
            if equal and (found := by_law(context, instance("chi_squared", s=as_function(standard)), effort)):
                hole = hole_for([OUTCOME], q)
                return rewrite(generalise(OUTCOME, equal), hole, node(goal.op, OUTCOME, hole(OUTCOME), x.rows), found)
    return None


def _tidied(equation: Theorem, left: Term, weight: Term) -> Theorem:
    """From an equation that gives `left` once it is multiplied by the weight, one with no blocks in it."""
    right = multiply(weight, equation.conclusion.args[1])
    space = Normaliser(dict(cuts_for([right, equation.conclusion])))
    return by_algebra(eq(left, Readback(space).term(space.form(right))), (weight, equation))


def _of_exponentials(context: Context, moment: Moment) -> Iterator[Known]:
    exponent, *others = (factor.args[0] for factor in moment.factors)
    joined = by_algebra(eq(exp(exponent), exp(exponent)))
    for other in others:
        whole = eq(exp(exponent + other), multiply(joined.conclusion.args[1], exp(other)))
        joined, exponent = by_algebra(whole, exp_of_sum(exponent, other), (exp(other), joined)), exponent + other
    if both := by_law(context, instance("lognormal_mean", f=as_function(exponent)), 0):
        hole, equation = hole_for([OUTCOME], exponent), concluded(moment, both)
        inside = (
            node("expectation", OUTCOME, hole(OUTCOME))
            if moment.at is None
            else node("tail", OUTCOME, hole(OUTCOME), moment.at)
        )
        yield known(rewrite(generalise(OUTCOME, joined), hole, eq(inside, equation.conclusion.args[1]), equation))


@MOMENT_RULES.of("stein")
def _by_stein(in_force: EquationSet, moment: Moment) -> Iterator[Known]:
    context, (first, *others), calls = in_force.context, moment.factors, random_calls(moment.product)
    if "normal" not in context.by_form or not calls or any(call.columns is not ONE for call in calls):
        return
    if all(factor.op == "exp" for factor in moment.factors):
        yield from _of_exponentials(context, moment)
        return
    s = calls[0] if len(calls) == 1 else block([[call] for call in calls])
    v = context.fresh(vector("◦v", s.rows), moment.product)
    h = _in_terms_of(multiply(*others) if moment.at is None else moment.product, s, v)
    if h is None or (moment.at is None and len(others) < 2) or (line := _in_terms_of(first, s, v)) is None:
        return
    if is_polynomial(line, v) and (both := by_law(context, instance("stein", s=as_function(s), h=Lambda((v,), h)), 0)):
        if moment.at is not None:
            tail = no_tail(conjunct(both, 0), moment.at)
            yield known(by_algebra(eq(node("tail", OUTCOME, moment.product, moment.at), 0), tail))
        else:
            equation = conjunct(both, 1)
            equation = chained(equation, differentiate(equation.conclusion.args[1]))
            yield known(_tidied(equation, expectation(moment.product), _slope(line, v)))
