"""Why a claim is about nothing: its hypotheses, premises and conditions cannot all hold.

The search looks for an absurdity among them, and among their traces, determinants and ranks.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symeig.core.building import literal, trace
from symeig.core.errors import SymeigError
from symeig.core.existence import as_hypothesis
from symeig.core.formulas import FALSE, eq
from symeig.core.substitution import substitute
from symeig.core.term import Formula, Term
from symeig.kernel.logic import assume
from symeig.numeric.implications import Goal
from symeig.numeric.settings import size_bounds
from symeig.numeric.system import conjuncts
from symeig.operators.determinants.meaning import det
from symeig.proof.entries import Role
from symeig.proof.knowledge import Knowledge
from symeig.search import WORK, Search

_RECENT = 30  # hypotheses that are looked at, beside those linked to the claim
_DENIALS = 6
Clash = frozenset[Formula]
Facts = dict[Formula, Clash]  # each with the user's formulas from which it follows


def _is_square(term: Term) -> bool:
    return (term.op == "mul" and term.args == term.args[:1] * 2) or (term.op == "power" and literal(term.args[1]) == 2)


def _measures(fact: Formula) -> Iterator[Formula]:
    """What a fact about matrices says of their traces and determinants."""
    if any(side.is_formula or side.is_complex or side.is_scalar for side in fact.args):
        return
    match fact.op, fact.args:
        case "eq", (left, right) if left.rows is left.columns:
            yield from (eq(measure(left), measure(right)) for measure in (trace, det))
            yield from (det(side) >= 0 for side in fact.args if _is_square(side))
        case "eq", (left, right):
            yield eq(trace(left.T @ left), trace(right.T @ right))
        case "positive_definite", (matrix,):
            yield from (measure(matrix) > 0 for measure in (trace, det))
        case "positive_semidefinite", (matrix,):
            yield from (measure(matrix) >= 0 for measure in (trace, det))
        case "skew_symmetric", (matrix,):
            yield from _measures(eq(matrix.T, -matrix))


def _ranks(facts: Facts) -> Facts:
    """What the facts need of the sizes, also where an equation gives a symbol its value."""
    found = {bound: sources for fact, sources in facts.items() for bound in size_bounds(fact)}
    for equation, reasons in facts.items():
        for symbol, value in (equation.args, equation.args[::-1]) if equation.op == "eq" else ():
            for fact, sources in facts.items() if symbol.op == "real" and not value.is_complex else ():
                for bound in size_bounds(substitute(fact, {symbol: value})):
                    found.setdefault(bound, sources | reasons)
    return found


def _attempts(facts: Facts) -> Iterator[tuple[Formula, Clash, Facts]]:
    """Goals that would show a contradiction, each with what it denies and the facts to prove it from."""
    measures = {each: sources for fact, sources in facts.items() for each in _measures(fact)}
    if ranks := _ranks(facts):
        on_counts = {f: sources for f, sources in facts.items() if all(s.op != "real" for s in f.symbols)}
        yield FALSE, Clash(), ranks | on_counts
    yield FALSE, Clash(), facts
    if measures:
        yield FALSE, Clash(), measures | facts
    for fact in [fact for fact in facts if fact.op in ("invertible", "ne")][-_DENIALS:]:
        goal = eq(*fact.args) if fact.op == "ne" else eq(det(fact.args[0]), 0)
        yield goal, facts[fact], measures | facts


def _clash(formulas: Sequence[Formula]) -> Clash:
    """Some of the formulas that cannot hold together, or none if the search finds none."""
    facts = {part: Clash({whole}) for whole in formulas for part in conjuncts(as_hypothesis(whole))}
    with suppress(SymeigError):
        for goal, denied, known in _attempts(facts) if facts else ():
            if theorem := Search(goal, [list(map(assume, known))], work=WORK // 10).run(0, 1):
                return denied.union(*(known.get(used, ()) for used in theorem.hypotheses))
    return Clash()


def contradiction(knowledge: Knowledge, goal: Goal, *, is_implication: bool) -> str | None:
    """Why no instance can exist. A supposition or a premise may contradict the rest: that is a way to argue."""
    linked = knowledge.connected(goal.conclusion, *goal.premises)
    items = [item for item in dict.fromkeys([*knowledge.hypotheses[-_RECENT:], *linked[-_RECENT:]]) if item.is_usable]
    lasting = [item.formula for item in items if item.step is None or item.step.role is not Role.SUPPOSITION]
    assumed = [*(item.formula for item in items), *goal.premises]
    conditions = [condition for condition in goal.conditions if condition not in assumed]
    clash = _clash([*assumed, *conditions])

    def named(formulas: Sequence[Formula]) -> str:
        return " and ".join(f"`{formula}`" for formula in dict.fromkeys(formulas) if formula in clash)

    if clash and not clash.issubset(lasting) and (clash.isdisjoint(conditions) or _clash(assumed)):
        leads_somewhere = is_implication and goal.conclusion.symbols  # rather than to an absurdity such as 0 = 1
        is_range = all(
            s.op == "index" for premise in goal.premises for s in premise.symbols
        )  # as i < j in a 1×1 matrix
        if leads_somewhere and not is_range and (clash := _clash(goal.premises)):
            return f"the premise never holds: nothing meets {named(goal.premises)}"
        clash = _clash(lasting) or _clash([*lasting, *conditions])
    if needed := named(conditions):
        return f"the sides never exist: they need {needed}" + f", against {named(assumed)}" * bool(named(assumed))
    if len(clash) == 1:
        return f"the hypotheses contradict themselves: nothing meets {named(lasting)}"
    return f"the hypotheses contradict each other: {named(lasting)}" if clash else None
