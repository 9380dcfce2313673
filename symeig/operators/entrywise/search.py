"""Arrays of function values are equal if their entries are, and for numbers there are more ways to tell."""

from symeig.core.building import ZERO, from_entries
from symeig.core.formulas import eq
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import generalise
from symeig.operators.entrywise.meaning import hadamard
from symeig.search.context import Context
from symeig.search.derived import by_algebra, congruent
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
