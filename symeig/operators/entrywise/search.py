"""Arrays of function values are equal if their entries are, and for numbers there are more ways to tell."""

from functools import partial

from symeig.core.building import ZERO, diag, from_entries, ones, sum_over
from symeig.core.formulas import eq, implies
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import generalise
from symeig.operators.entrywise.meaning import hadamard
from symeig.search.context import Context
from symeig.search.derived import by_algebra, congruent
from symeig.search.lemmas import n, x
from symeig.search.outlines import searched
from symeig.search.tables import PRODUCTS, tactic

PRODUCTS.add(parallel=hadamard)


@tactic("eq", order=55)
def by_each_entry(context: Context, goal: Formula, effort: int) -> Theorem | None:
    left, right = goal.args
    if left.is_scalar or left.is_complex or right.is_complex or all(t.op != "entrywise" for t in subterms(goal)):
        return None
    i, j = (context.fresh(index(letter, side), goal) for letter, side in zip("ij", left.shape, strict=True))
    place = (i, ZERO if left.columns is ONE else j)
    if not (equal := context.prove(eq(left[place], right[place]), effort)):
        return None
    indices = (i,) if left.columns is ONE else (i, j)
    for each in reversed(indices):
        equal = generalise(each, equal)
    return by_algebra(goal, congruent(lambda entry: from_entries(indices if indices[1:] else i, entry), equal))


one_hot = searched("one_hot", implies(eq(hadamard(x, x), x) & eq(ones(n).T @ x, 1), eq(x @ x.T, diag(x))))


@tactic("eq", order=56)
def by_one_hot_lines(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A matrix of zeros and ones whose columns, or rows, add up to 1 has a single 1 in each."""
    if "one hot" in context.done:
        return None
    equations = (fact.body.args for fact in context.by_form.get("eq", ()) if fact.body.op == "eq")
    laws = []
    for P in (right for left, right in equations if left.op == "hadamard" and left.args == (right, right)):
        for side in (P, P.T) if ONE not in P.shape else ():
            k = context.fresh(index("k", side.columns), goal)
            for fact in one_hot.facts(context, 0, x=side[:, k]):
                summed = congruent(partial(sum_over, k), generalise(k, fact.theorem))
                laws.append(by_algebra(eq(side @ side.T, diag(side @ ones(k.args[0]))), summed))
    return context.knowing(*laws, move="one hot").prove(goal, effort) if laws else None
