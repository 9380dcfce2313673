"""Norms and singular values, all by definition. A column is a matrix like any other, and has its usual norms."""

from symeig.core.building import Operand, diag, from_entries, identity, multiply, node, sum_over
from symeig.core.definitions import DEFINITIONS
from symeig.core.formulas import conjunction, eq, for_all, implies, nonnegative, orthogonal
from symeig.core.signatures import declare
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, SCALAR, Formula, Term
from symeig.operators.ranges.meaning import max_over, maximum
from symeig.operators.roots.meaning import sqrt
from symeig.operators.spectra.meaning import eigenvalues, largest_eigenvalue, smallest_eigenvalue


def singular_values(matrix: Operand) -> Term:
    """The singular values in decreasing order, one for each column. So those of a wide matrix end in zeros.

    >>> from symeig import matrix, singular_values
    >>> singular_values(matrix("A", 3, 2))[0]
    σ₁(A)
    """
    return node("singular_values", matrix)


def largest_singular_value(matrix: Operand) -> Term:
    """It is the spectral norm.

    >>> from symeig import largest_singular_value, matrix
    >>> largest_singular_value(matrix("A", 3, 2))
    σₘₐₓ(A)
    """
    return node("largest_singular_value", matrix)


def smallest_singular_value(matrix: Operand) -> Term:
    """The last of the min(m, n) singular values of an m×n matrix.

    >>> from symeig import matrix, smallest_singular_value
    >>> smallest_singular_value(matrix("A", 3, 2))
    σₘᵢₙ(A)
    """
    return node("smallest_singular_value", matrix)


def gram(A: Term) -> Term:
    return multiply(A.T, A)


def is_svd(A: Term, U: Term, values: Term, V: Term) -> Formula:
    i, j = (fresh(index(name, A.columns), A.symbols) for name in "ij")
    factors = eq(gram(U), identity(A.columns)), orthogonal(V), eq(A, multiply(U, diag(values), V.T))
    return conjunction([*factors, nonnegative(values), for_all((i, j), implies(i <= j, values[j] <= values[i]))])


def _indices(A: Term) -> tuple[Term, Term]:
    return fresh(index("i", A.rows), A.symbols), fresh(index("j", A.columns), A.symbols)


@DEFINITIONS.of("norm_1")
def _largest_column_sum(A: Term) -> Term:
    i, j = _indices(A)
    if A.columns is ONE:
        return abs(A) if A.is_scalar else sum_over(i, abs(A[i, 0]))
    return max_over(j, abs(A[0, j]) if A.rows is ONE else sum_over(i, abs(A[i, j])))


@DEFINITIONS.of("norm_max")
def _largest_entry(A: Term) -> Term:
    i, j = _indices(A)
    return max_over(i, max_over(j, abs(A[i, j])))


@DEFINITIONS.of("singular_values")
def _roots_of_eigenvalues(A: Term) -> Term:
    j = _indices(A)[1]
    return from_entries(j, sqrt(-eigenvalues(-gram(A))[j, 0]))


@DEFINITIONS.of("smallest_singular_value")
def _last_singular_value(A: Term) -> Term:
    """Of AᵀA and AAᵀ, the larger one is singular."""
    tall, wide = (sqrt(smallest_eigenvalue(gram(side))) for side in (A, A.T))
    return tall if A.rows is A.columns else maximum(tall, wide)


declare("norm_1 norm_inf norm_max", lambda _: SCALAR, complex="drops")
declare("norm_2 largest_singular_value smallest_singular_value", lambda _: SCALAR, complex="drops", real_form=1)
declare("norm_nuclear", lambda _: SCALAR, complex="drops", real_form=2)
declare("singular_values", lambda A: (A.columns, ONE))
DEFINITIONS.add(
    norm_2=lambda A: sqrt(largest_eigenvalue(gram(A))),
    norm_inf=lambda A: node("norm_1", A.T),
    norm_nuclear=lambda A: sum_over(j := _indices(A)[1], singular_values(A)[j, 0]),
    largest_singular_value=lambda A: node("norm_2", A),
)
