"""Lagrangians, and the equation that says that a gradient vanishes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from symeig.compute.conjugates import with_conjugates_apart
from symeig.compute.factoring import common_scale, divided, factored, summands
from symeig.compute.rewriting import budgeted, rewritten, words_of
from symeig.core.building import add, dot, multiply, zeros
from symeig.core.definitions import exposed
from symeig.core.errors import ShapeError, Unsupported
from symeig.core.formulas import eq
from symeig.core.term import Formula, Term
from symeig.search.equation_set import EquationSet
from symeig.search.rewrite.words import sum_of_words

VANISHING = "set the gradient to zero"


def gap_of(constraint: Formula) -> Term:
    """What a constraint sets to zero."""
    equation = exposed(constraint)
    if equation.op != "eq":
        raise Unsupported(f"a constraint must be a real equation, and `{constraint}` is not")
    left, right = equation.args
    return left if right is zeros(*right.shape) else left - right


def lagrangian(objective: Term, constraints: Mapping[Term, Formula]) -> Term:
    """The objective minus each multiplier times the gap in its constraint."""
    if not objective.is_scalar:
        raise ShapeError(f"an objective must be a scalar, and `{objective}` is not")
    total = objective
    for multiplier, constraint in constraints.items():
        if (gap := gap_of(constraint)).shape != multiplier.shape:
            raise ShapeError(f"the multiplier `{multiplier}` must be {gap.rows}×{gap.columns}, like `{constraint}`")
        total -= multiply(multiplier, gap) if gap.is_scalar else dot(multiplier, gap)
    return total


def _balanced(in_force: EquationSet, slope: Term) -> Formula:
    if words := words_of(in_force, slope):
        scale = common_scale(words)
        never_zero = tuple(factor for factor in scale.scalars if factor.op in ("div", "exp"))
        words = divided(words, replace(scale, scalars=never_zero))
    parts = summands(factored(words, slope.shape))
    if all(part.op != "neg" for part in parts):
        parts = summands(sum_of_words(words, slope.shape))
    return eq(add(*(p for p in parts if p.op != "neg")), add(*(p.args[0] for p in parts if p.op == "neg")))


def vanishing(slope: Term, given: Sequence[Formula]) -> Formula:
    """slope = 0, without the factors that cannot vanish, and with its negative summands on the right."""
    if slope.is_complex:
        return with_conjugates_apart(vanishing, [slope], given)
    with budgeted():
        return rewritten(slope, given, _balanced, lambda part: part.op in ("named", "norm") and not part.is_complex)
