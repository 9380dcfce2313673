"""Inequalities between the determinants of definite matrices, all from log t ≤ t − 1 at each eigenvalue."""

from itertools import islice, permutations

from symeig.core.building import sum_over, trace
from symeig.core.formulas import eq, implies, positive_definite, positive_semidefinite
from symeig.core.term import Formula, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, detach, generalise
from symeig.operators.determinants.meaning import det, is_determinant
from symeig.operators.exponentials.meaning import log
from symeig.operators.roots.meaning import sqrt
from symeig.operators.spectra.lemmas import E, basis, definite_spectrum, invariants_in_basis
from symeig.search.context import Context
from symeig.search.derived import instance
from symeig.search.lemmas import A, B, i, lemma, n
from symeig.search.outlines import Steps, outlined
from symeig.search.tables import Stage, tactic

_MOST_PAIRS = 6


@outlined(implies(positive_definite(A), log(det(A)) <= trace(A) - n))
def log_determinant_below_trace() -> Steps:
    yield from (basis(), generalise(i, detach(definite_spectrum(), assume(positive_definite(A)))))
    yield invariants_in_basis(x=E)
    yield eq(log(det(A)), sum_over(i, log(E[i])))
    yield sum_over(i, log(E[i])) <= sum_over(i, E[i]) - n


@outlined(implies(positive_definite(A) & positive_definite(B), log(det(A)) - log(det(B)) <= trace(B.I @ A) - n))
def log_determinant_below_tangent() -> Steps:
    whitened = sqrt(B).I @ A @ sqrt(B).I
    ratio = det(A) / det(B)
    yield from (det(B) > 0, det(A) > 0, eq(log(ratio), log(det(A)) - log(det(B))))
    yield from (eq(det(sqrt(B)) ** 2, det(B)), eq(det(whitened), ratio), eq(log(det(whitened)), log(ratio)))
    yield log_determinant_below_trace(A=whitened)
    yield eq(trace(whitened), trace(B.I @ A))


@outlined(
    implies(positive_definite(A) & positive_semidefinite(B - A), (det(A) <= det(B)) & (log(det(A)) <= log(det(B))))
)
def determinant_increases() -> Steps:
    yield positive_definite(B)
    yield log_determinant_below_tangent()
    yield positive_semidefinite(gap := sqrt(B).I @ (B - A) @ sqrt(B).I)
    yield trace(gap) >= 0
    yield eq(trace(gap), n - trace(B.I @ A))
    yield log(det(A)) <= log(det(B))
    yield instance(lemma("exp_keeps_le"), a=log(det(A)), b=log(det(B)))
    yield from (instance("logarithm", 1, a=det(square)) for square in (A, B))


@outlined(implies(positive_definite(A), det(A) ** (1 / n) <= trace(A) / n))
def geometric_below_arithmetic_mean() -> Steps:
    """The first bound, for the multiple of A whose trace is n."""
    mean = trace(A) / n
    yield from (mean > 0, det(A) > 0, positive_definite(A / mean), det(A / mean) > 0)
    yield log_determinant_below_trace(A=A / mean)
    yield eq(det(A / mean) * mean**n, det(A))
    yield eq(log(det(A / mean) * mean**n), log(det(A / mean)) + n * log(mean))
    yield eq(log(det(A / mean) * mean**n), log(det(A)))
    yield log(det(A)) <= n * log(mean)
    yield (1 / n) * log(det(A)) <= log(mean)
    yield instance(lemma("exp_keeps_le"), a=(1 / n) * log(det(A)), b=log(mean))
    yield from (instance("logarithm", 1, a=mean), instance("real_power", a=det(A), b=1 / n))


@tactic("le lt", Stage.RECAST, 60, effort=2)
def by_comparing_determinants(context: Context, goal: Formula, effort: int) -> Theorem | None:
    terms = [term for term in subterms(goal) if term.symbols <= goal.symbols and not term.is_complex]
    squares = [term.args[0] for term in terms if is_determinant(term)]
    if "determinants" in context.done:
        return None
    inner, has_logs = context.knowing(move="determinants"), any(term.op == "log" for term in terms)
    for square in squares if any(term.op == "power" and is_determinant(term.args[0]) for term in terms) else ():
        for fact in geometric_below_arithmetic_mean.facts(inner, 1, A=square):
            if theorem := inner.knowing(fact.theorem).prove(goal, 1):
                return theorem
    for one, other in islice(
        (pair for pair in permutations(squares, 2) if pair[0].shape == pair[1].shape), _MOST_PAIRS
    ):
        for law in (determinant_increases, log_determinant_below_tangent)[: 1 + has_logs]:
            facts = [fact.theorem for fact in law.facts(inner, 1, A=one, B=other)]
            if facts and (theorem := inner.knowing(*facts).prove(goal, 1)):
                return theorem
    return None
