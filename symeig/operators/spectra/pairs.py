"""The eigenvalues of a Kronecker product of symmetric matrices are the products of theirs."""

from symeig.core.building import ZERO, from_entries, identity, kron, vec
from symeig.core.formulas import eq, implies, orthogonal, symmetric
from symeig.core.substitution import replaced
from symeig.core.symbols import matrix, vector
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.operators.determinants.meaning import det
from symeig.operators.ranges.meaning import product_over
from symeig.operators.spectra.lemmas import U, basis, eigenvector, invariants_in_basis, singular_by_kernel, v
from symeig.operators.spectra.meaning import eigenvalues
from symeig.search.context import Context
from symeig.search.derived import instance
from symeig.search.lemmas import A, D, a, b, i, j, m
from symeig.search.outlines import Steps, outlined
from symeig.search.tables import Stage, tactic

_whole, _value = kron(A, D), eigenvalues(A)[i] * eigenvalues(D)[j]
_one, _both = identity(_whole.rows), symmetric(A) & symmetric(D)


@outlined(implies(_both, eq(det(a * _one + b * _whole), product_over(i, product_over(j, a + b * _value)))))
def factors_of_pairs() -> Steps:
    both, values = kron(U, matrix("U", m, m)), from_entries((j, i), a + b * _value)
    yield from (basis(), instance(basis(), A=D), orthogonal(both))
    yield invariants_in_basis(A=a * _one + b * _whole, U=both, x=vec(values))
    yield instance("product_by_columns", C=values)


@outlined(implies(_both, eq(det(_whole - _value * _one), 0)))
def root_of_pair() -> Steps:
    yield from (eigenvector(), eigenvector(A=D, i=j))
    yield singular_by_kernel(A=_whole - _value * _one, v=kron(v, vector("v", m)))


@tactic("eq", Stage.RECAST, 3)
def by_pairs_of_eigenvalues(context: Context, goal: Formula, effort: int) -> Theorem | None:
    terms = [] if "pairs" in context.done else list(subterms(goal))
    for first, second in (term.args for term in terms if term.op == "kronecker" and term.symbols <= goal.symbols):
        one, other = _eigenvalue_in(terms, first), _eigenvalue_in(terms, second)
        if not (one and other):
            continue
        inner, places = context.knowing(move="pairs"), {"i": one.args[1], "j": other.args[1]}
        facts = [*root_of_pair.facts(inner, A=first, D=second, **places)] if one.symbols <= goal.symbols else []
        for factor in (t.args[1].args[1] for t in terms if t.op == "product" and t.args[1].op == "product"):
            constant, unit = (replaced(replaced(factor, one, value), other, ONE) for value in (ZERO, ONE))
            if unit.symbols <= goal.symbols:
                facts += factors_of_pairs.facts(inner, A=first, D=second, a=constant, b=unit - constant)
        if facts:
            return inner.knowing(*(fact.theorem for fact in facts)).prove(goal, effort)
    return None


def _eigenvalue_in(terms: list[Term], square: Term) -> Term | None:
    entries = (term for term in terms if term.op == "part" and term.is_scalar and term.args[0].op == "eigenvalues")
    return next((entry for entry in entries if entry.args[0].args[0] is square), None)
