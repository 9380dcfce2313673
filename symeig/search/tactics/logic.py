"""Goals and facts with a logical structure: quantifiers, cases and denials."""

from collections.abc import Iterable, Iterator

from symeig.core.building import zeros
from symeig.core.counts import constant, fits, integer
from symeig.core.definitions import exposed, parts
from symeig.core.formulas import FALSE
from symeig.core.substitution import apart_from, substitute
from symeig.core.term import Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import choose, conjoin, detach, discharge, exhaust, exhibit, generalise
from symeig.search.context import Context
from symeig.search.derived import by_cases, generalised
from symeig.search.rewrite.cuts import MAX_ENTRIES
from symeig.search.tables import Stage, tactic

MAX_WITNESSES = 8


@tactic("eq le lt false exists", order=0, effort=0)
def by_witness_of_fact(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Name what a fact says exists, and go on with it."""
    for fact in context.facts if effort > 0 or goal.op == "exists" else ():
        is_new = fact.body.op == "exists" and not fact.variables and fact.body not in context.done
        if is_new and (proofs := context.prove_all(fact.premises, effort - 1)) is not None:
            witness, chosen = apart_from(fact.body, context.symbols | goal.symbols).args
            theorem = context.assuming(chosen, move=fact.body).prove(goal, effort)
            return (
                choose(fact.derive({}, proofs), witness, theorem)
                if theorem and chosen in theorem.hypotheses
                else theorem
            )
    return None


def _witnesses(context: Context, goal: Formula) -> Iterator[Term]:
    variable = goal.args[0]
    terms = [t for t in subterms(goal, *(fact.body for fact in reversed(context.facts))) if not t.is_formula]
    fixed = context.symbols | goal.symbols
    options = (part for term in terms if term.op != "function" for part in (parts(term) if term.is_complex else [term]))
    options = (exposed(term) if any(arg.is_complex for arg in term.args) else term for term in options)
    fitting = [term for term in dict.fromkeys(options) if term.symbols <= fixed and fits(variable, term)]
    yield from sorted(fitting, key=lambda term: not term.is_symbol)[:MAX_WITNESSES]
    yield zeros(*variable.shape)
    yield from (term + step for term in fitting[:2] if term.is_scalar for step in (1, -1))


@tactic("exists")
def by_witness(context: Context, goal: Formula, effort: int) -> Theorem | None:
    variable, body = goal.args
    for witness in _witnesses(context, goal):
        if fits(variable, witness) and (theorem := context.prove(substitute(body, {variable: witness}), effort)):
            return exhibit(goal, witness, theorem)
    return None


@tactic("and", Stage.AT_ONCE, effort=-1)
def by_known_parts(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return by_parts(context, goal, effort) if effort < 0 else None


@tactic("and", Stage.DIRECT, effort=0)
def by_parts(context: Context, goal: Formula, effort: int) -> Theorem | None:
    proofs = context.prove_all(goal.args, effort)
    return conjoin(*proofs) if proofs else None


@tactic("implies", Stage.DIRECT, effort=0)
def by_assuming(context: Context, goal: Formula, effort: int) -> Theorem | None:
    premise, conclusion = goal.args
    theorem = context.assuming(premise).prove(conclusion, effort)
    return theorem and discharge(premise, theorem)


@tactic("forall", Stage.DIRECT, effort=0)
def by_arbitrary_value(context: Context, goal: Formula, effort: int) -> Theorem | None:
    arbitrary, body = (apart_from(goal, context.symbols) if goal.args[0] in context.symbols else goal).args
    theorem = context.prove(body, effort)
    return theorem and generalise(arbitrary, theorem)


@tactic("forall", effort=0)
def by_each_value(context: Context, goal: Formula, effort: int) -> Theorem | None:
    variable, body = goal.args
    count = constant(variable.args[0]) or 0 if variable.op == "index" else 0
    values = range(count if count <= MAX_ENTRIES else 0)
    cases = context.prove_all((substitute(body, {variable: integer(k)}) for k in values), effort)
    return exhaust(goal, *cases) if cases else None


@tactic("false", order=10)
def by_denied_formula(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A contradiction, by proving what a fact denies. Rewriting has already tried the denied equations."""
    for fact in reversed(context.facts):
        body = exposed(fact.body)
        is_new = (body is FALSE or body.op == "implies") and not fact.variables and fact.body not in context.done
        is_tried = fact.body.op == "invertible" or (
            fact.body.op == "ne" and exposed(body.args[0]).op == "eq" and effort < 2
        )
        if is_new and not is_tried:
            proofs = context.knowing(move=fact.body).prove_all(fact.premises + body.args[:1], effort - 1)
            if proofs is not None:
                denial = fact.derive({}, proofs[: len(fact.premises)])
                return denial if body is FALSE else detach(denial, proofs[-1])
    return None


@tactic("", Stage.LAST, 0)
def by_meeting_premises(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """An equation for a function is a definition, and can be differentiated, only if it holds everywhere."""
    if "premises" in context.done:
        return None
    general = []
    for fact in context.facts:
        if (
            fact.premises
            and fact.variables
            and fact.body.op == "eq"
            and any(s.op == "function" for s in fact.body.symbols)
        ):
            values = {variable: context.fresh(variable, goal) for variable in fact.variables}
            if proofs := context.prove_all((substitute(premise, values) for premise in fact.premises), effort - 1):
                general.append(generalised([*values.values()], fact.derive(values, proofs)))
    return context.knowing(*general, move="premises").prove(goal, effort) if general else None


@tactic("eq le lt false", order=80, effort=2, work=1_500)
def by_splitting(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Cases on the premise of a fact. That of `p or q` is `not p`."""
    premises = [fact.premises[0] for fact in context.facts if fact.premises and not fact.variables]
    return in_cases(context, goal, effort, [p.args[0] if p.op == "not" else p for p in premises])


def in_cases(context: Context, goal: Formula, effort: int, cases: Iterable[Formula]) -> Theorem | None:
    for case in dict.fromkeys(cases) if "cases" not in context.done else ():
        if_not = None if context.prove(case, 0) else context.assuming(~case, "cases").prove(goal, effort - 1)
        if if_not and (if_so := context.assuming(case, "cases").prove(goal, effort - 1)):
            return by_cases(case, if_so, if_not)
    return None
