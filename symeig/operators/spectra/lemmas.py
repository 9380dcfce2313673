"""What follows from the spectral theorem."""

from symeig.core.building import diag, from_entries, ones, sum_over, trace
from symeig.core.definitions import squared_norm
from symeig.core.formulas import (
    conjunction,
    eq,
    exists,
    for_all,
    implies,
    invertible,
    ne,
    orthogonal,
    positive_definite,
    positive_semidefinite,
    symmetric,
)
from symeig.core.substitution import Lambda
from symeig.core.symbols import index, matrix, vector
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, conjunct, detach, generalise
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.meaning import exp
from symeig.operators.pseudoinverses.lemmas import pseudoinverse_of_symmetric
from symeig.operators.pseudoinverses.meaning import pinv
from symeig.operators.ranges.meaning import product_over
from symeig.operators.roots.meaning import sqrt
from symeig.operators.spectra.laws import entry as f
from symeig.operators.spectra.laws import same_polynomial
from symeig.operators.spectra.meaning import eigenvalues, largest_eigenvalue, smallest_eigenvalue
from symeig.search.derived import instance
from symeig.search.lemmas import A, B, I_n, X, a, given, i, k, lemma, n, x
from symeig.search.outlines import Steps, outlined, searched

j, U, v, lam = index("j", n), matrix("U", n, n), vector("v", n), vector("lambda", n)
E, low, high = eigenvalues(A), smallest_eigenvalue(A), largest_eigenvalue(A)
values = from_entries(i, f(i))


def _has_basis(square: Term, diagonal: Term) -> Formula:
    return orthogonal(U) & eq(square, U @ diag(diagonal) @ U.T)


def _is_eigenvector(v: Term) -> Formula:
    return conjunction([eq(v.T @ v, 1), eq(v.T @ A @ v, E[i]), eq(A @ v, E[i] * v)])


@outlined(implies(same_polynomial, eq(E, eigenvalues(B))))
def equal_eigenvalues() -> Steps:
    yield instance("characteristic_polynomial")
    yield from (instance("real_eigenvalues", A=square) for square in (A, B))


@outlined(implies(_has_basis(A, x), eq(E, eigenvalues(diag(x)))))
def eigenvalues_in_basis() -> Steps:
    yield equal_eigenvalues(B=diag(x))


def entries_of_diagonal(part: int, entry: Term) -> Theorem:
    """That of each entry, once the premise on their order is met."""
    law = instance("diagonal_spectrum", part, f=Lambda((i,), entry))
    return given(law.conclusion.args[0], lambda order: generalise(j, detach(law, order)))


@outlined(implies(symmetric(A), exists(U, _has_basis(A, E)) & for_all((i, j), implies(i <= j, E[i] <= E[j]))))
def diagonalisation() -> Steps:
    yield instance("spectral")
    yield eigenvalues_in_basis(x=lam)
    yield entries_of_diagonal(0, lam[i])
    yield eq(lam, E)
    yield _has_basis(A, E)


def basis() -> Theorem:
    return given(symmetric(A), lambda premise: conjunct(detach(diagonalisation(), premise), 0))


@outlined(implies(symmetric(A), for_all(i, (low <= E[i]) & (E[i] <= high))))
def between_extremes() -> Steps:
    yield diagonalisation()


semidefinite_in_basis = searched(
    "semidefinite_in_basis", implies(_has_basis(A, x) & for_all(i, x[i] >= 0), positive_semidefinite(A))
)


@outlined(implies(symmetric(A), positive_semidefinite(high * I_n - A) & positive_semidefinite(A - low * I_n)))
def rayleigh() -> Steps:
    yield basis()
    yield between_extremes()
    yield semidefinite_in_basis(A=high * I_n - A, x=high * ones(n) - E)
    yield semidefinite_in_basis(A=A - low * I_n, x=E - low * ones(n))


@outlined(
    implies(
        symmetric(A), (trace(X.T @ A @ X) <= high * squared_norm(X)) & (low * squared_norm(X) <= trace(X.T @ A @ X))
    )
)
def forms_between_extremes() -> Steps:
    yield rayleigh()


@outlined(implies(symmetric(A), exists(v, _is_eigenvector(v))))
def eigenvector() -> Steps:
    yield basis()
    yield _is_eigenvector(U[:, i])


@outlined(implies(positive_semidefinite(A), E[i] >= 0))
def semidefinite_spectrum() -> Steps:
    yield eigenvector()


@outlined(implies(positive_semidefinite(-A), E[i] <= 0))
def negative_spectrum() -> Steps:
    yield eigenvector()
    yield v.T @ (-A) @ v >= 0


@outlined(implies(positive_definite(A), E[i] > 0))
def definite_spectrum() -> Steps:
    yield eigenvector()
    yield ne(v, 0)


@outlined(
    implies(
        symmetric(A) & positive_semidefinite(B), (trace(A @ B) <= high * trace(B)) & (low * trace(B) <= trace(A @ B))
    )
)
def traces_between_extremes() -> Steps:
    yield forms_between_extremes(X=sqrt(B))


@outlined(implies(_has_basis(A, x), eq(trace(A), sum_over(i, x[i])) & eq(det(A), product_over(i, x[i]))))
def invariants_in_basis() -> Steps:
    yield from ()


@outlined(implies(positive_semidefinite(A), E[i] <= trace(A)))
def eigenvalue_below_trace() -> Steps:
    yield from (basis(), generalise(i, detach(semidefinite_spectrum(), assume(positive_semidefinite(A)))))
    yield invariants_in_basis(x=E)


singular_by_kernel = searched("singular_by_kernel", implies(eq(v.T @ v, 1) & eq(A @ v, 0), eq(det(A), 0)))


@outlined(implies(symmetric(A), eq(det(A - E[i] * I_n), 0)))
def eigenvalue_is_root() -> Steps:
    yield eigenvector()
    yield singular_by_kernel(A=A - E[i] * I_n)


_scales = for_all((i, v), implies(eq(A @ v, E[i] * v), eq(B @ v, f(i) * v)))
_invariants = (
    eq(trace(B), sum_over(i, f(i))),
    eq(det(B), product_over(i, f(i))),
    eq(eigenvalues(B), eigenvalues(diag(values))),
)


@outlined(implies(conjunction([symmetric(A), _scales]), conjunction(_invariants)))
def spectral_mapping() -> Steps:
    """B scales the eigenvectors of A, so it is diagonal in their basis."""
    yield basis()
    yield for_all(i, eq(A @ U[:, i], E[i] * U[:, i]))
    yield for_all(i, eq(B @ U[:, i], f(i) * U[:, i]))
    yield eq(B @ U, U @ diag(values))
    yield _has_basis(B, values)
    yield invariants_in_basis(A=B, x=values)
    yield eigenvalues_in_basis(A=B, x=values)


_scaled = eq(A @ v, a * v)


@outlined(implies(_scaled & invertible(A), eq(A.I @ v, v / a)))
def inverse_scales() -> Steps:
    yield eq(a, 0), eq(A.I @ v, v / a)


@outlined(implies(_scaled & symmetric(A), eq(pinv(A) @ v, v / a)))
def pseudoinverse_scales() -> Steps:
    yield pseudoinverse_of_symmetric()
    yield eq(a * (pinv(A) @ v), pinv(A) @ A @ v)
    yield eq(a, 0), eq(pinv(A) @ v, v / a)


@outlined(implies(_scaled, eq(A**k @ v, a**k * v)))
def power_scales() -> Steps:
    yield instance(lemma("power_intertwines"), C=v, D=a)


@outlined(implies(_scaled, eq(exp(A) @ v, exp(a) * v)))
def exponential_scales() -> Steps:
    yield instance("exp_intertwines", 0, C=v, D=a)


@outlined(implies(_scaled & positive_semidefinite(A) & (a >= 0), eq(sqrt(A) @ v, sqrt(a) * v)))
def root_scales() -> Steps:
    """With w the difference of the two sides, (√A + √a)w = 0, and both summands are semidefinite."""
    w = sqrt(A) @ v - sqrt(a) * v
    yield eq(w.T @ sqrt(A) @ w + sqrt(a) * (w.T @ w), 0)
    yield w.T @ sqrt(A) @ w >= 0
    yield eq(a, 0), eq(w, 0)
