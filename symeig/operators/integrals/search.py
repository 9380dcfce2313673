"""Integrals between two ends, by an antiderivative that the kernel then differentiates."""

from collections.abc import Iterator
from contextlib import suppress

from symeig.core.building import add, derivative, literal, multiply, node
from symeig.core.definitions import exposed
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.substitution import Lambda, apart_from, rebuild, substitute
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.calculus import worked_out
from symeig.kernel.logic import conjoin, detach, generalise, rewrite
from symeig.operators.integrals.ends import window_of
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.meaning import is_polynomial
from symeig.search.context import Context
from symeig.search.derived import chained, congruent, hole_for, instance
from symeig.search.tables import Stage, tactic

_MOST_DEGREE = 8


def _by_parts(body: Term, x: Term) -> Term | None:
    """Of a polynomial p, the sum xp − x²p′/2 + x³p″/6 − … ends."""
    terms, weight = [], x
    for k in range(2, _MOST_DEGREE + 3):
        terms.append(multiply(weight, body))
        if x not in body.symbols or k > _degree(terms[0], x):
            return add(*terms)
        body, weight = worked_out(derivative(body, x))[0], -weight * x / k
    return None


def _degree(term: Term, x: Term) -> int:
    if x not in term.symbols or term is x:
        return int(term is x)
    term = exposed(term)
    degrees = [_degree(arg, x) for arg in term.args]
    if term.op == "power":
        return degrees[0] * int(literal(term.args[1]) or _MOST_DEGREE + 1)
    return max(degrees) if term.op == "add" else sum(degrees)


def _antiderivatives(body: Term, x: Term) -> Iterator[Term]:
    """Guesses, for polynomials, derivatives, and functions that come back after two derivatives, as exp and sin do."""
    if is_polynomial(body, x):
        yield from filter(None, [_by_parts(body, x)])
    elif (body := exposed(body)).op == "derivative" and body.args[2] is x:
        yield substitute(body.args[1], {body.args[0]: x})
    elif body.op in ("add", "neg") or sum(x in arg.symbols for arg in body.args) == 1 == (body.op == "mul"):
        parts = [
            next(_antiderivatives(arg, x), None) if x in arg.symbols or body.op == "add" else arg for arg in body.args
        ]
        yield from [rebuild(body, tuple(filter(None, parts)))] if None not in parts else ()
    elif len(body.args) == 1 and is_polynomial(body.args[0], x) and _degree(body.args[0], x) == 1:
        rate = worked_out(derivative(body.args[0], x))[0].I
        yield multiply(rate, body) if body.op == "exp" else -multiply(rate, rate, worked_out(derivative(body, x))[0])


def _evaluated(context: Context, whole: Term, effort: int) -> Theorem | None:
    x, weighted = apart_from(whole, context.symbols | whole.symbols).args
    start, end, body = window_of(x, weighted) or (None, None, weighted)
    if start is None or end is None or not (exists := context.prove(node("converges", *whole.args), -1)):
        return None
    for guess in _antiderivatives(body, x):
        weight, slope = weighted.args[0] if weighted.op == "mul" else weighted, derivative(guess, x)
        if proofs := context.prove_all([eq(body, slope), node("differentiable", x, guess)], effort):
            equal, hole = generalise(x, proofs[0]), hole_for([x], body)
            converges = rewrite(equal, hole, node("converges", x, multiply(weight, hole(x))), exists)
            law = instance("fundamental_theorem", F=Lambda((x,), guess), a=start, b=end)
            inside = congruent(lambda term, weight=weight: integral(multiply(weight, term), x), equal)  # type: ignore[misc]
            return chained(inside, detach(law, conjoin(proofs[1], converges)))
    return None


@tactic("eq le lt", Stage.RECAST, 43)
def by_antiderivatives(context: Context, goal: Formula, effort: int) -> Theorem | None:
    stated = (fact.body for fact in context.by_form.get("converges", ()) if not fact.variables and not fact.premises)
    wholes = [node("integral", *formula.args) for formula in stated]
    values: list[Theorem] = []
    for whole in dict.fromkeys(wholes) if "antiderivatives" not in context.done else ():
        with suppress(SymeigError):
            values += filter(None, [_evaluated(context, whole, effort)])
    return context.knowing(*values, move="antiderivatives").prove(goal, effort) if values else None
