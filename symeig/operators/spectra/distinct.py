"""Eigenvectors for distinct eigenvalues are orthogonal, since VᵀV commutes with the diagonal matrix of those."""

from symeig.core.building import diag, from_entries, identity
from symeig.core.formulas import conjunction, eq, for_all, implies, ne
from symeig.core.symbols import scalar
from symeig.core.term import ONE, Formula, free_symbols
from symeig.kernel import Theorem
from symeig.kernel.cited import A, a, b, i, j, x
from symeig.kernel.logic import assume, conjunct, detach, discharge
from symeig.search.context import Context
from symeig.search.derived import applied, congruent, flipped, generalised, specialised
from symeig.search.outlines import Steps, outlined, searched
from symeig.search.tables import Stage, tactic


def _off_diagonal(formula: Formula) -> Formula:
    return for_all((i, j), implies(ne(i, j), formula))


c = scalar("c")
cancels = searched("cancels", implies(conjunction([ne(a, b), eq(a * c, b * c)]), eq(c, 0)))


@outlined(
    implies(conjunction([_off_diagonal(ne(x[i], x[j])), eq(A @ diag(x), diag(x) @ A)]), _off_diagonal(eq(A[i, j], 0)))
)
def commutes_with_distinct() -> Steps:
    premise = assume(commutes_with_distinct.statement.args[0])
    apart = detach(specialised(conjunct(premise, 0), (i, j)), assume(ne(i, j)))
    commuted = congruent(lambda side: side[i, j], conjunct(premise, 1))
    entry = applied(cancels(a=x[i], b=x[j], c=A[i, j]), apart, flipped(commuted))
    yield generalised((i, j), discharge(ne(i, j), entry))


@tactic("eq", Stage.RECAST, 45, effort=2)
def by_distinct_eigenvalues(context: Context, goal: Formula, effort: int) -> Theorem | None:
    for fact in context.facts if "distinct" not in context.done else ():
        if fact.body.op != "ne" or [v.op for v in fact.variables] != ["index"] * 2:
            continue
        (first, second), value = fact.variables, fact.body.args[0]
        if not value.is_scalar or value.is_complex or second in value.symbols:
            continue
        inner = context.knowing(move="distinct")
        for V in (V for V in free_symbols(goal) if V.op == "real" and V.columns is first.args[0] and V.rows is not ONE):
            for apart in commutes_with_distinct.facts(inner, effort, A=V.T @ V, x=from_entries(first, value)):
                inner = inner.knowing(apart.theorem)
                unit = inner.prove(eq(V.T @ V, identity(V.columns)), effort - 1)
                return (inner.knowing(unit) if unit else inner).prove(goal, effort)
    return None
