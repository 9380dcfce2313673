"""The two eigenvalues of a symmetric 2×2 matrix, by the quadratic formula."""

from symeig.core.building import trace
from symeig.core.counts import constant
from symeig.core.formulas import eq, implies, symmetric
from symeig.core.symbols import matrix
from symeig.core.term import Formula, subterms
from symeig.kernel import Theorem
from symeig.operators.determinants.meaning import det
from symeig.operators.roots.meaning import sqrt
from symeig.operators.spectra.lemmas import basis, between_extremes, invariants_in_basis
from symeig.operators.spectra.meaning import eigenvalues
from symeig.search.context import Context
from symeig.search.derived import instance
from symeig.search.lemmas import a, b
from symeig.search.outlines import Steps, outlined, searched
from symeig.search.tables import Stage, tactic

A, s, p = matrix("A", 2, 2), matrix("s", 1, 1), matrix("p", 1, 1)
E, root = eigenvalues(A), sqrt(trace(A) ** 2 - 4 * det(A))
_OF_EIGENVALUES = ("eigenvalues", "largest_eigenvalue", "smallest_eigenvalue")

gap_of_roots = searched("gap_of_roots", implies(eq(s, a + b) & eq(p, a * b) & (a <= b), eq(sqrt(s**2 - 4 * p), b - a)))


@outlined(implies(symmetric(A), eq(E[0], (trace(A) - root) / 2) & eq(E[1], (trace(A) + root) / 2)))
def quadratic_formula() -> Steps:
    yield from (instance(basis(), A=A), between_extremes(A=A), invariants_in_basis(A=A, x=E))
    yield gap_of_roots(s=trace(A), p=det(A), a=E[0], b=E[1])


@tactic("eq", Stage.RECAST, 3)
def by_quadratic_formula(context: Context, goal: Formula, effort: int) -> Theorem | None:
    terms = [term for term in subterms(goal) if term.symbols <= goal.symbols]
    squares = [term.args[0] for term in terms if term.op in _OF_EIGENVALUES and constant(term.args[0].rows) == 2]
    if not squares or "quadratic" in context.done or all(term.op != "sqrt" for term in terms):
        return None
    laws = [fact.theorem for M in squares if not M.is_complex for fact in quadratic_formula.facts(context, A=M)]
    return context.knowing(*laws, move="quadratic").prove(goal, effort) if laws else None
