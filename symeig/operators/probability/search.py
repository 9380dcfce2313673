"""What is known of means: which exist, how independence factors them, conditioning, and their order."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from symeig.core.building import multiply, node
from symeig.core.counts import fits, linear
from symeig.core.definitions import exposed
from symeig.core.formulas import eq, ne, positive_semidefinite
from symeig.core.outcomes import OUTCOME, has_chance
from symeig.core.substitution import Lambda, rebuild, renamed, substitute
from symeig.core.symbols import scalar, vector
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.kernel import Rejected, Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import assume, conjoin, conjunct, detach, discharge, generalise, rewrite
from symeig.operators.probability import jensen  # noqa: F401
from symeig.operators.probability.meaning import covariance, expectation, integrable, known_terms
from symeig.operators.probability.moments import (
    MOMENT_RULES,
    Moment,
    as_function,
    by_law,
    concluded,
    is_determined,
    moment_of,
    no_tail,
    plainly,
    replaced,
    separations,
)
from symeig.search import tables
from symeig.search.context import Context
from symeig.search.derived import by_algebra, chained, congruent, flipped, generalised, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Fact, Known, known, unguarded
from symeig.search.tables import ATOMS, Atoms, Stage, source, tactic
from symeig.search.tactics.definitions import by_definitions

_ABOUT_DISTRIBUTIONS = ("apart", "mutually", "alike", "normal")
_ANYWHERE = scalar("◦t")


@tactic("determined polynomial", Stage.AT_ONCE, effort=-1)
def by_form_of_term(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return plainly(goal)


@tactic("apart", Stage.AT_ONCE, effort=-1)
def by_turning(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return next((prove() for *pair, prove in separations(context) if tuple(pair) == goal.args), None)


def outright(context: Context, *ops: str) -> Iterator[tuple[Fact, Theorem]]:
    """Facts with no premises, each for all values of its variables."""
    for fact in (fact for op in ops for fact in context.by_form.get(op, ()) if not fact.premises):
        values = {v: context.fresh(v, *fact.variables[:k]) for k, v in enumerate(fact.variables)}
        yield replace(fact, variables=(*values.values(),), body=substitute(fact.body, values)), fact.derive(values, ())


@tactic("integrable", Stage.DIRECT, effort=0)
def by_tails(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The terms that have a mean form a linear space, so this is an equation among their tails."""
    if OUTCOME in goal.symbols:
        return None
    at, body = _ANYWHERE, renamed(goal, [OUTCOME]).args[1]

    def tails() -> Iterator[Theorem]:
        yield from (generalised(f.variables, no_tail(t, at)) for f, t in outright(context, "integrable"))
        yield from (generalised(f.variables, t) for f, t in outright(context, "integrable", *_ABOUT_DISTRIBUTIONS))

    inner = context if "tails" in context.done else context.derived("tails", tails)
    if (none := inner.prove(eq(node("tail", OUTCOME, body, at), 0), 0)) is None:
        return by_definitions(context, goal, effort) if effort else None
    return detach(conjunct(instance("integrable", F=as_function(body)), 1), generalise(at, none))


@tactic("eq", Stage.DIRECT, 1, effort=0)
def by_naming_no_moments(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Put a higher moment in the place of its name, since its Kronecker products make an unwieldy rule."""
    for fact in context.by_form.get("eq", ()) if "integrable" in context.by_form else ():
        is_plain = fact.body.op == "eq" and not fact.variables and not fact.premises
        for name, moment in (fact.body.args, fact.body.args[::-1]) if is_plain else ():
            is_named = name.op == "real" and name in goal.symbols and name not in moment.symbols
            if is_named and moment.op == "expectation" and any(t.op == "kronecker" for t in subterms(moment)):
                others = (theorem for theorem in context.theorems if name not in theorem.conclusion.symbols)
                if found := context.with_theorems(others).prove(substitute(goal, {name: moment}), effort or 1):
                    equation = fact.derive({}, ())
                    return rewrite(flipped(equation) if name is fact.body.args[0] else equation, name, goal, found)
    return None


def _factored(context: Context, factors: list[Term], one: Term, other: Term, apart: Theorem) -> Theorem | None:
    f, g = (
        multiply(*(f for f in factors if is_determined(f, one))),
        multiply(*(f for f in factors if not is_determined(f, one))),
    )
    law = instance("independent_product", a=one, b=other, f=as_function(f), g=as_function(g))
    return by_law(context, law, 0, apart)


def _is_parted(factors: list[Term], one: Term, other: Term) -> bool:
    rest = [factor for factor in factors if not is_determined(factor, one)]
    return 0 < len(rest) < len(factors) and all(is_determined(factor, other) for factor in rest)


def _at_members(context: Context, op: str, moment: Moment) -> Iterator[tuple[Formula, Callable[[], Theorem]]]:
    """The facts of one form. One about a family is taken at the members that occur."""
    counts = [s for s in free_symbols(*moment.factors) if s.op in ("index", "natural")]
    counts += [arg for term in subterms(*moment.factors) if term.op == "apply" for arg in term.args[2:]]
    for fact in context.by_form.get(op, ()):
        for choice in product(dict.fromkeys(counts), repeat=len(fact.variables)) if not fact.premises else ():
            if all(map(fits, fact.variables, choice)):
                values = dict(zip(fact.variables, choice, strict=True))
                yield substitute(fact.body, values), partial(fact.derive, values, ())


@MOMENT_RULES.of("independence")
def _by_independence(in_force: EquationSet, moment: Moment) -> Iterator[Known]:
    for apart, prove in _at_members(in_force.context, "apart", moment):
        one, other = apart.args
        is_parted = _is_parted(moment.factors, one, other)
        if is_parted and (both := _factored(in_force.context, moment.factors, one, other, prove())):
            yield known(concluded(moment, both))
            return


@MOMENT_RULES.of("families")
def _by_members(in_force: EquationSet, moment: Moment) -> Iterator[Known]:
    """Two members are independent unless they are one."""
    context, positions = in_force.context, [s for s in free_symbols(*moment.factors) if s.op == "index"]
    positions += [
        arg
        for t in subterms(*moment.factors)
        if t.op in ("apply", "part")
        for arg in t.args[1:]
        if linear(arg) is not None
    ]
    for fact, theorem in outright(context, "mutually"):
        variable, code = fact.body.args
        for i, j in combinations([p for p in dict.fromkeys(positions) if fits(variable, p)], 2):
            one, other = (substitute(code, {variable: position}) for position in (i, j))
            if not fact.body.symbols.isdisjoint(fact.variables) or not _is_parted(moment.factors, one, other):
                continue
            law = instance("independent_pair", c=Lambda((variable,), code), i=i, j=j)
            is_general = i.op == j.op == "index"
            distinct = assume(ne(i, j)) if is_general else context.prove(ne(i, j), 0)
            if distinct and (
                both := _factored(context, moment.factors, one, other, detach(law, conjoin(theorem, distinct)))
            ):
                equation = concluded(moment, both)
                yield known(_unless_equal(equation, i, j) if is_general else equation)


def _unless_equal(equation: Theorem, i: Term, j: Term) -> Theorem:
    """An equation that assumes i ≠ j, times 1 − δ."""
    provided = discharge(ne(i, j), equation)
    fact = unguarded(Fact((i, j), (ne(i, j),), equation.conclusion, lambda _, proofs: detach(provided, proofs[0])))
    if fact is None:
        raise Rejected("the two members are counted in different ways")
    return fact.derive({i: i, j: j}, ())


@MOMENT_RULES.of("likeness")
def _by_distribution(in_force: EquationSet, moment: Moment) -> Iterator[Known]:
    """Of a product of two members, this takes the case in which they are one."""
    if "alike" not in in_force.context.by_form:
        return
    if len(moment.ports) == 2 and moment.ports[0].args == moment.ports[1].args:
        first, second = moment.ports
        moment = moment._replace(factors=[substitute(factor, {second: first}) for factor in moment.factors])
    for alike, prove in _at_members(in_force.context, "alike", moment):
        s, u = (next(known_terms(code), ONE) for code in alike.args)
        v = in_force.context.fresh(vector("◦v", s.rows), moment.product)
        for side, subject in enumerate((s, u)) if s.shape == u.shape == v.shape and s is not u else ():
            if OUTCOME not in (h := replaced(moment.product, {subject: v})).symbols:
                law = instance("same_distribution", s=as_function(s), u=as_function(u), h=Lambda((v,), h))
                exists, equal = (conjunct(detach(law, prove()), k) for k in (0, 1))
                if moment.at is not None:
                    if mean := by_law(in_force.context, conjunct(exists, 1 - side), -1 if side == 0 else 0):
                        yield known(no_tail(mean, moment.at))
                elif side and (equation := by_law(in_force.context, equal, 0)):
                    yield known(equation)


def _given(term: Term, code: Term) -> Term:
    return node("conditional", OUTCOME, term, code, OUTCOME)


@MOMENT_RULES.of("tower")
def _by_tower(in_force: EquationSet, moment: Moment) -> Iterator[Known]:
    """Drop a condition from a factor, if the other factors are known; or bring in one that the facts speak of."""
    context = in_force.context
    for k, factor in enumerate(moment.factors):
        whole = factor.args[0] if factor.op == "part" else factor
        if whole.op == "conditional" and whole.args[0] is whole.args[3] is OUTCOME:
            others, code = moment.factors[:k] + moment.factors[k + 1 :], whole.args[2]
            inside = multiply(*others, replaced(factor, {whole: whole.args[1]}))
            law = instance("tower", f=as_function(inside), a=code)
            if all(is_determined(other, code) for other in others) and (both := by_law(context, law, 0)):
                yield known(concluded(moment, both))
                return
    stated = (term for fact in in_force.stated("eq") for term in subterms(fact.formula) if term.op == "conditional")
    is_plain = moment.at is None and all(term.op != "conditional" for term in subterms(moment.product))
    for code in dict.fromkeys(term.args[2] for term in stated) if is_plain else ():
        inner = _given(moment.product, code)
        value = in_force.reduced(inner)
        if all(term.op != "conditional" for term in subterms(value)):
            both = by_law(context, instance("tower", f=as_function(moment.product), a=code), 0)
            if both and (equal := in_force.follows(inner, value)):
                yield known(chained(flipped(conjunct(both, 1)), _in_the_mean(equal())))


def _in_the_mean(equation: Theorem) -> Theorem:
    return congruent(expectation, generalise(OUTCOME, equation))


def _moment_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    facts = in_force.context.by_form
    is_informed = any(op in facts for op in _ABOUT_DISTRIBUTIONS) or any(
        a.op == "conditional" for a, _ in in_force.atoms
    )
    if is_informed and (moment := moment_of(in_force, atom)):
        for rule in MOMENT_RULES.values():
            for fact in rule(in_force, moment):
                yield Known(fact.formula, fact.prove, tuple(p for p in moment.ports if p in fact.formula.symbols))


def _conditional_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    if atom.args[3] is OUTCOME and "apart" in in_force.context.by_form and (moment := moment_of(in_force, atom)):
        for one, other, apart in separations(in_force.context):
            if one is atom.args[2] and is_determined(moment.product, other):
                law = instance("independent_condition", a=one, b=other, f=as_function(moment.product))
                if equation := by_law(in_force.context, law, 0, apart()):
                    yield known(equation, moment.ports)


@source(tables.Moment.BEFORE_ATOMS)
def means_of_equations(in_force: EquationSet) -> Iterator[Known]:
    """What is equal at every outcome is equal in the mean."""
    for fact in in_force.context.by_form.get("eq", ()) if any(a.op == "expectation" for a, _ in in_force.atoms) else ():
        if fact.variables == (OUTCOME,) and not fact.premises and not fact.body.args[0].is_complex:
            yield known(_in_the_mean(fact.derive({OUTCOME: OUTCOME}, ())))


@source(tables.Moment.BEFORE_ATOMS)
def means_by_conditioning(in_force: EquationSet) -> Iterator[Known]:
    """A sum may have a mean though its summands have none, so this conditions it as a whole."""
    for fact in in_force.context.by_form.get("integrable", ()):
        if not fact.variables and not fact.premises and fact.body.args[0] is OUTCOME:
            body = fact.body.args[1]
            codes = (term.args[2] for term in subterms(body) if term.op == "conditional" and term is not body)
            for code in dict.fromkeys(codes) if body.is_scalar and "tails" not in in_force.context.done else ():
                if both := by_law(in_force.context, instance("tower", f=as_function(body), a=code), -1):
                    yield known(conjunct(both, 1))


def _inside_means(term: Term) -> Term:
    """The term with each outermost mean replaced by what it is the mean of."""
    if term.is_symbol or not has_chance(term):
        return term
    if (term := exposed(term)).op == "expectation":
        return renamed(term, [OUTCOME]).args[1]
    return rebuild(term, tuple(map(_inside_means, term.args)))


@tactic("le", Stage.DIRECT, 40, effort=0)
def by_each_outcome(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An inequality that is linear in its means holds if it does at every outcome."""
    if not has_chance(goal) or OUTCOME in goal.symbols or OUTCOME in context.symbols:
        return None
    gap = gap_of(goal)[1]
    with suppress(Rejected):
        equal = by_algebra(eq(expectation(inside := _inside_means(gap)), gap))
        if sign := by_law(context, instance("nonnegative_mean", f=as_function(inside)), effort):
            return by_algebra(goal, sign, equal)
    return None


def _with_variances(in_force: EquationSet) -> list[Term]:
    """What the problem takes the mean of, and what it multiplies there, if that has a second moment."""
    context, fixed, found = in_force.context, set(in_force.read.taken), list[Term]()
    if "integrable" not in context.by_form or "variances" in context.done or in_force.effort < 1:
        return []
    for term in subterms(in_force.goal, *(fact.formula for fact in in_force.stated("eq", "le", "lt"))):
        if term.op == "expectation" and term.args[0] is OUTCOME and term.symbols <= fixed:
            body = term.args[1]
            found += [body, *(body.args if body.op == "mul" else body.args[:1] if body.op == "power" else ())]
    terms = [term for term in dict.fromkeys(found) if OUTCOME in term.symbols and term.columns is ONE]
    return [u for u in terms[:10] if context.prove(integrable(multiply(u, u.T)), 0)]


def _proved(context: Context, formulas: Iterable[Formula]) -> Iterator[Known]:
    proofs = (context.derived("variances", lambda: context.theorems).prove(formula, 0) for formula in formulas)
    return map(known, filter(None, proofs))


@source(tables.Moment.ORDER)
def semidefinite_covariances(in_force: EquationSet) -> Iterator[Known]:
    columns = (u for u in _with_variances(in_force) if not u.is_scalar)
    return _proved(in_force.context, (positive_semidefinite(covariance(u)) for u in columns))


@source(tables.Moment.BOUNDS)
def bounds_on_second_moments(in_force: EquationSet) -> Iterator[Known]:
    scalars = [u for u in _with_variances(in_force) if u.is_scalar]
    yield from _proved(in_force.context, (covariance(u) >= 0 for u in scalars))
    for f, g in combinations(scalars, 2):
        if bound := by_law(in_force.context, instance("cauchy_schwarz", f=as_function(f), g=as_function(g)), 0):
            yield known(bound)


ATOMS.of("expectation tail")(Atoms(_moment_facts))
ATOMS.add(conditional=Atoms(_conditional_facts))
