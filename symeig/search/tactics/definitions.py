"""Putting in what the facts define: symbols, functions and sizes."""

from contextlib import suppress
from functools import lru_cache

from symeig.core.counts import fits
from symeig.core.definitions import exposed, unfold
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import Formula, Term, free_symbols
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import fix_count, rewrite, sides_of
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import weighted_sum
from symeig.search.context import Context
from symeig.search.derived import by_algebra, flipped, generalised, restored, reverted
from symeig.search.facts import Fact
from symeig.search.rewrite.readback import Readback
from symeig.search.rewrite.rules import quotient
from symeig.search.scheduler import or_give_up, run
from symeig.search.tables import Stage, tactic


def _alone(fact: Fact, theorem: Theorem) -> Theorem | None:
    """The equation as a definition, if one side is a symbol or a function of the fact's variables."""
    left, right = fact.body.args
    for side, other in ((left, right), (right, left)):
        head, arguments = (side.args[0], side.args[1:]) if side.op == "apply" else (side, ())
        is_general = len(arguments) == len(fact.variables) and set(arguments) == set(fact.variables)
        has_same_sorts = [(p.op, p.args) for p in head.args[2:]] == [(v.op, v.args) for v in arguments]
        if head.op in ("real", "function") and is_general and has_same_sorts and head not in other.symbols:
            return generalised(arguments, theorem if side is left else flipped(theorem))
    return None


def _solved(fact: Fact, theorem: Theorem) -> Theorem | None:
    """The equation solved for a symbol that is one of its summands."""
    if fact.variables or all(exposed(side).op != "add" for side in fact.body.args):
        return None
    space, gap = Normaliser(), gap_of(fact.body)[1]
    poly = space.form(gap).scalar
    for symbol in (s for s in free_symbols(fact.body) if s.op == "real" and s.shape == gap.shape):
        alone = space.form(symbol).scalar
        if weight := poly.get(next(iter(alone))):
            value = Readback(space).poly(weighted_sum((1, alone), (quotient(-1, weight), poly)), symbol.shape)
            if symbol not in value.symbols:
                return by_algebra(eq(symbol, value), (quotient(-1, weight), theorem))
    return None


@lru_cache(maxsize=4096)
def _definition_in(fact: Fact) -> Theorem | None:
    if fact.body.op != "eq" or fact.premises:
        return None
    with suppress(SymeigError):
        theorem = fact.derive({variable: variable for variable in fact.variables}, ())
        return _alone(fact, theorem) or _solved(fact, theorem)
    return None


def has_definitions(context: Context) -> bool:
    return any(map(_definition_in, context.facts))


def _defined_symbol(definition: Theorem) -> Term:
    left = sides_of(definition.conclusion)[1]
    return left.args[0] if left.op == "apply" else left


@tactic("differentiable", effort=0)
def by_definitions(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Replace every symbol that an equation defines, in the goal and in all the facts."""
    if "definitions" in context.done:
        return None
    theorems, undo = list(context.theorems), []
    for _ in range(100):
        facts = context.with_theorems(theorems).facts
        definition = next(filter(None, map(_definition_in, reversed(facts))), None)
        if definition is None:
            break
        context.budget.spend(len(theorems))
        symbol = _defined_symbol(definition)
        variables, _, value = sides_of(definition.conclusion)
        theorems = [
            rewrite(definition, symbol, t.conclusion, t) if symbol in t.conclusion.symbols else t for t in theorems
        ]
        if symbol in goal.symbols:
            undo.append((flipped(definition), symbol, goal))
            goal = substitute(goal, {symbol: Lambda(variables, value) if variables else value})
    theorem = context.with_theorems(theorems, "definitions").prove(goal, effort)
    for equation, symbol, formula in reversed(undo):
        theorem = theorem and rewrite(equation, symbol, formula, theorem)
    return theorem


def _count_equation(context: Context) -> Theorem | None:
    """A fact n = c that fixes a size or a natural number."""
    for fact in context.facts:
        if fact.body.op == "eq" and not fact.variables and not fact.premises:
            for side, other in (fact.body.args, fact.body.args[::-1]):
                if side.op in ("size", "natural") and fits(side, other) and side not in other.symbols:
                    theorem = fact.derive({}, ())
                    return theorem if side is fact.body.args[0] else flipped(theorem)
    return None


@tactic("", Stage.RECAST, 20, effort=0)
def by_unfolding(context: Context, goal: Formula, effort: int) -> Theorem | None:
    return None if (meaning := unfold(goal)) is None else or_give_up(context.prove(meaning, effort))


@tactic("eq le lt false", Stage.RECAST, 30)
def by_fixing(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if (equation := _count_equation(context)) is None:
        return None
    whole = reverted(context.theorems, goal)
    symbol, value = exposed(equation.conclusion).args
    special = or_give_up(context.with_theorems(()).prove(substitute(whole, {symbol: value}), effort))
    return restored(fix_count(equation, whole, special), context.theorems)


@tactic("eq le lt false", Stage.RECAST, 40)
def by_putting_in(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Definitions may swell the goal, so it first gets a short try as it stands."""
    if "definitions" in context.done or not has_definitions(context):
        return None
    return or_give_up(run(context, goal, 1, Stage.DIRECT, Stage.DIRECT) or by_definitions(context, goal, effort))
