"""The one rule that computes: a relation follows from others if normal forms say so."""

from functools import lru_cache

from symeig.core.building import ZERO, add, literal, multiply, zeros
from symeig.core.definitions import exposed
from symeig.core.substitution import substitute
from symeig.core.term import Formula, Term
from symeig.kernel.logic import as_value, sides_of
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import constant_of
from symeig.kernel.theorem import Inference, Theorem, _rule, require


@lru_cache(maxsize=4096)
def gap_of(relation: Formula) -> tuple[str, Term]:
    """`eq`, `le` or `lt`, and the right side minus the left. False is 0 < 0."""
    relation = exposed(relation)
    if relation.op == "false":
        return "lt", ZERO
    require(relation.op in ("eq", "le", "lt"), "expected an equation or an inequality")
    return relation.op, add(relation.args[1], -relation.args[0])


def _absorbed(properties: tuple[Theorem, ...], op: str) -> list[Term]:
    symbols = [theorem.conclusion.args[0] for theorem in properties if theorem.conclusion.op == op]
    require(all(symbol.op == "real" for symbol in symbols), "only a property of a symbol can be absorbed")
    return symbols


@_rule
def combine(
    goal: Formula,
    context: Term,
    equations: tuple[tuple[Term, Theorem], ...],
    inequalities: tuple[tuple[Term, Theorem], ...],
    properties: tuple[Theorem, ...],
    cuts: tuple[tuple[Term, tuple[Term, ...]], ...],
) -> Inference:
    """The goal's gap is the context, plus positive multiples of the inequalities' gaps, plus a constant.

    Each equation comes with a hole of the context, which is filled once with its gap and once with zero. The
    two results are equal, so their difference adds nothing. For an equation to follow, nothing else may be
    added. `properties` says which symbols are symmetric or diagonal, and `cuts` how sizes split into blocks.
    """
    relation, gap = gap_of(goal)
    filled, emptied = {}, {}
    for hole, equation in equations:
        variables, left, right = sides_of(equation.conclusion)
        require(hole.op in ("real", "function"), "a hole must be a real symbol or a function")
        filled[hole], emptied[hole] = as_value(variables, add(right, -left)), as_value(variables, zeros(*left.shape))
    summands = [gap, -substitute(context, filled), substitute(context, emptied)]
    is_strict = False
    for weight, inequality in inequalities:
        kind, slack = gap_of(inequality.conclusion)
        require(relation != "eq" and kind != "eq" and (literal(weight) or 0) > 0, "this multiple proves nothing")
        summands.append(-multiply(weight, slack))
        is_strict |= kind == "lt"
    normaliser = Normaliser(dict(cuts), _absorbed(properties, "symmetric"), _absorbed(properties, "diagonal"))
    rest = normaliser.form(add(*summands))
    if relation == "eq":
        require(not rest.blocks, "the certificate leaves something over")
    else:
        left_over = constant_of(rest.scalar)
        require(left_over is not None and left_over >= 0, "the certificate leaves something over")
        require(relation == "le" or is_strict or bool(left_over), "nothing makes the inequality strict")
    return Inference(goal, mentions=[context])
