"""The laws of the absolute value, and of the Frobenius and spectral norms."""

from symeig.core.building import add, from_entries, node, sum_over, trace
from symeig.core.definitions import exposed, parts, squared_norm
from symeig.core.formulas import conjunction, eq, exists, for_all, implies, positive_semidefinite, symmetric
from symeig.core.substitution import substitute
from symeig.core.symbols import index, matrix, size, vector
from symeig.core.term import Term
from symeig.kernel.cited import z
from symeig.kernel.logic import assume, conjoin, conjunct, detach, exhibit, generalise, restate
from symeig.operators.norms.meaning import gram
from symeig.operators.pseudoinverses.meaning import pinv, rank
from symeig.operators.ranges.meaning import maximum
from symeig.operators.roots.meaning import norm, sqrt
from symeig.operators.spectra import lemmas as spectral
from symeig.operators.spectra.meaning import (
    eigenvalue,
    eigenvalues,
    largest_eigenvalue,
    smallest_eigenvalue,
    spectral_radius,
    spectrum,
)
from symeig.search.derived import by_algebra, instance
from symeig.search.lemmas import A, C, I_m, I_n, X, a, b, i, k, lemma, m, n, x
from symeig.search.outlines import Steps, outlined, searched

p = size("p")
Y, v, q = matrix("Y", m, p), vector("v", m), index("q", p)


def one(term: Term) -> Term:
    return node("norm_1", term)


def two(term: Term) -> Term:
    return node("norm_2", term)


def largest(term: Term) -> Term:
    return node("norm_max", term)


root_of_product = searched("root_of_product", implies((a >= 0) & (b >= 0), eq(sqrt(a * b), sqrt(a) * sqrt(b))))
absolute_product = searched("absolute_product", eq(abs(a * b), abs(a) * abs(b)))
absolute_triangle = searched("absolute_triangle", abs(a + b) <= abs(a) + abs(b))
absolute_bounds = searched("absolute_bounds", (a <= abs(a)) & (-a <= abs(a)))
absolute_of_positive = searched("absolute_of_positive", implies(a >= 0, eq(abs(a), a)))


@outlined(abs(sum_over(i, x[i])) <= sum_over(i, abs(x[i])))
def absolute_sum() -> Steps:
    yield generalise(i, absolute_bounds(a=x[i]))
    yield (sum_over(i, x[i]) <= sum_over(i, abs(x[i]))) & (-sum_over(i, x[i]) <= sum_over(i, abs(x[i])))


frobenius_root = searched("frobenius_root", (norm(X) >= 0) & eq(norm(X) * norm(X), squared_norm(X)))
frobenius_triangle = searched("frobenius_triangle", norm(X + C) <= norm(X) + norm(C))
frobenius_scaling = searched("frobenius_scaling", eq(norm(a * X), abs(a) * norm(X)))
frobenius_product = searched("frobenius_product", norm(X @ Y) <= norm(X) * norm(Y))
cauchy_schwarz = searched("cauchy_schwarz", abs(trace(X.T @ C)) <= norm(X) * norm(C))


@outlined(
    conjunction([largest_eigenvalue(gram(X)) >= 0, two(X) >= 0, eq(two(X) * two(X), largest_eigenvalue(gram(X)))])
)
def spectral_root() -> Steps:
    yield spectral.eigenvector(A=gram(X), i=m - 1)
    yield largest_eigenvalue(gram(X)) >= 0


@outlined(norm(X @ Y) <= two(X) * norm(Y))
def spectral_stretch() -> Steps:
    yield spectral_root()
    yield spectral.forms_between_extremes(A=gram(X), X=Y)
    yield instance(lemma("le_by_squares"), a=norm(X @ Y), b=two(X) * norm(Y))


@outlined(exists(v, conjunction([eq(norm(v), 1), eq(norm(X @ v), two(X))])))
def spectral_attained() -> Steps:
    yield spectral.eigenvector(A=gram(X), i=m - 1)
    yield eq(norm(v), 1) & eq(norm(X @ v), two(X))


@outlined(eq(two(I_m), 1))
def spectral_of_identity() -> Steps:
    yield spectral_attained(X=I_m)


@outlined(two(X + C) <= two(X) + two(C))
def spectral_triangle() -> Steps:
    yield spectral_attained(X=X + C)
    yield frobenius_triangle(X=X @ v, C=C @ v)
    yield from (spectral_stretch(X=term, Y=v) for term in (X, C))


@outlined(abs(a) * two(X) <= two(a * X))
def spectral_multiple() -> Steps:
    yield spectral_attained()
    yield from (frobenius_scaling(X=X @ v), spectral_stretch(X=a * X, Y=v))


@outlined(eq(two(a * X), abs(a) * two(X)))
def spectral_scaling() -> Steps:
    yield from (spectral_multiple(), spectral_attained(X=a * X))
    yield from (frobenius_scaling(X=X @ v), spectral_stretch(Y=v))
    yield two(a * X) <= abs(a) * two(X)


@outlined(two(X @ Y) <= two(X) * two(Y))
def spectral_product() -> Steps:
    w = vector("v", p)
    yield from (spectral_attained(X=X @ Y), spectral_root())
    yield from (spectral_stretch(Y=Y @ w), spectral_stretch(X=Y, Y=w))


@outlined(two(X) <= two(X.T))
def spectral_of_transpose() -> Steps:
    yield from (spectral_attained(), spectral_root(), spectral_root(X=X.T))
    yield from (cauchy_schwarz(X=v, C=X.T @ X @ v), spectral_stretch(X=X.T, Y=X @ v))
    yield two(X) * two(X) <= two(X.T) * two(X)


@outlined(two(X) <= norm(X))
def spectral_below_frobenius() -> Steps:
    yield from (spectral_attained(), frobenius_product(Y=v))


@outlined(norm(X) <= sqrt(m) * two(X))
def frobenius_below_spectral() -> Steps:
    yield spectral_stretch(Y=I_m)


@outlined(norm(X) <= sqrt(rank(X)) * two(X))
def frobenius_by_rank() -> Steps:
    yield spectral_stretch(Y=pinv(X) @ X)


@outlined(implies(symmetric(A), abs(eigenvalues(A)[i]) <= two(A)))
def below_norm() -> Steps:
    yield spectral.eigenvector()
    yield spectral_stretch(X=A, Y=spectral.v)


@outlined(implies(symmetric(A), (largest_eigenvalue(A) <= two(A)) & (-smallest_eigenvalue(A) <= two(A))))
def eigenvalues_below_norm() -> Steps:
    yield below_norm(i=0)
    yield below_norm(i=n - 1)


@outlined(implies(conjunction([symmetric(A), largest_eigenvalue(A) <= a, -a <= smallest_eigenvalue(A)]), two(A) <= a))
def norm_from_eigenvalues() -> Steps:
    yield spectral.between_extremes()
    yield for_all(i, eigenvalues(A)[i] ** 2 <= a * a)
    yield spectral.basis()
    yield spectral.semidefinite_in_basis(A=a * a * I_n - A.T @ A, x=from_entries(i, a * a - eigenvalues(A)[i] ** 2))
    yield from (spectral.eigenvector(A=gram(A), i=n - 1), spectral_root(X=A))
    yield instance(lemma("le_by_squares"), a=two(A), b=a)


@outlined(implies(symmetric(A), eq(two(A), maximum(largest_eigenvalue(A), -smallest_eigenvalue(A)))))
def norm_of_symmetric() -> Steps:
    yield eigenvalues_below_norm()
    yield norm_from_eigenvalues(a=maximum(largest_eigenvalue(A), -smallest_eigenvalue(A)))


@outlined(implies(positive_semidefinite(A), eq(two(A), largest_eigenvalue(A))))
def norm_of_semidefinite() -> Steps:
    yield from (spectral.semidefinite_spectrum(i=0), spectral.between_extremes(), eigenvalues_below_norm())
    yield norm_from_eigenvalues(a=largest_eigenvalue(A))


@outlined(implies(two(A**k) <= two(A) ** k, two(A ** (k + 1)) <= two(A) ** (k + 1)))
def spectral_next_power() -> Steps:
    yield from (spectral_product(X=A, Y=A**k), spectral_root(X=A))


@outlined(two(A**k) <= two(A) ** k)
def spectral_power() -> Steps:
    yield from (spectral_attained(X=I_n), generalise(k, spectral_next_power()))
    yield two(A**0) <= two(A) ** 0


@outlined(implies(eigenvalue(z, A), abs(z) <= two(A)))
def eigenvalue_below_spectral() -> Steps:
    u, w = vector("u", n), spectral.v
    yield restate(assume(eigenvalue(z, A)), exposed(eigenvalue(z, A)))
    yield from (spectral_root(X=A), *(spectral.forms_between_extremes(A=gram(A), X=part) for part in (u, w)))
    yield add(*(part * part for part in parts(z))) <= largest_eigenvalue(gram(A))
    yield instance(lemma("le_by_squares"), a=abs(z), b=two(A))


@outlined(abs(spectrum(A)[i]) <= two(A))
def spectrum_below_norm() -> Steps:
    value = dict(zip(("Re(z)", "Im(z)"), parts(spectrum(A)[i]), strict=True))
    listed = conjunct(instance("spectrum", **value), 1)
    place, equation = (existence := listed.conclusion.args[0]).args
    itself = conjoin(*map(by_algebra, exposed(equation := substitute(equation, {place: i})).args))
    is_eigenvalue = detach(listed, exhibit(existence, i, restate(itself, equation)))
    bound = detach(eigenvalue_below_spectral(**value), is_eigenvalue)
    yield restate(bound, spectrum_below_norm.statement)


@outlined(spectral_radius(A) <= two(A))
def radius_below_norm() -> Steps:
    yield generalise(i, spectrum_below_norm())


absolute_at_most = searched("absolute_at_most", implies((a <= b) & (-a <= b), abs(a) <= b))


@outlined(eq(two(x @ v.T), norm(x) * norm(v)))
def norm_of_outer_product() -> Steps:
    yield from (spectral_below_frobenius(X=x @ v.T), frobenius_product(X=x, Y=v.T), spectral_root(X=x @ v.T))
    yield from (spectral_stretch(X=x @ v.T, Y=v), frobenius_scaling(a=v.T @ v, X=x), absolute_of_positive(a=v.T @ v))
    yield (norm(x) * norm(v) - two(x @ v.T)) * norm(v) <= 0
    yield norm(v) > 0, norm(x) * norm(v) <= two(x @ v.T)


@outlined(implies(eq(Y @ Y.T, I_m), two(X) <= two(X @ Y)))
def orthonormal_rows_keep_norm() -> Steps:
    yield from (spectral_of_transpose(), spectral_of_transpose(X=Y.T @ X.T))
    yield eq(two(Y.T @ X.T), two(X.T))
