"""Lemmas on singular values, and on the norm of an inverse."""

from symeig.core.building import diag, node
from symeig.core.definitions import squared_norm
from symeig.core.formulas import conjunction, eq, for_all, implies, invertible, ne, positive_semidefinite
from symeig.core.substitution import Lambda
from symeig.kernel.logic import conjoin, generalise
from symeig.operators.determinants.meaning import det
from symeig.operators.norms.lemmas import (
    Y,
    absolute_bounds,
    absolute_of_positive,
    cauchy_schwarz,
    norm_of_semidefinite,
    one,
    spectral_attained,
    spectral_of_transpose,
    spectral_root,
    spectral_stretch,
    two,
    v,
)
from symeig.operators.norms.meaning import gram, singular_values, smallest_singular_value
from symeig.operators.pseudoinverses.lemmas import pseudoinverse_of_independent
from symeig.operators.pseudoinverses.meaning import pinv
from symeig.operators.ranges.meaning import product_over
from symeig.operators.roots.meaning import norm, sqrt
from symeig.operators.spectra import lemmas as spectral
from symeig.operators.spectra.meaning import eigenvalues, largest_eigenvalue, smallest_eigenvalue
from symeig.search.derived import instance
from symeig.search.lemmas import A, I_m, I_n, X, a, i, j, lemma, m, n
from symeig.search.outlines import Steps, outlined

nuclear = node("norm_nuclear", X)
least = sqrt(smallest_eigenvalue(gram(X)))


@outlined(conjunction([least >= 0, eq(least * least, smallest_eigenvalue(gram(X))), least * norm(Y) <= norm(X @ Y)]))
def least_stretch() -> Steps:
    yield spectral.semidefinite_spectrum(A=gram(X), i=0)
    yield spectral.forms_between_extremes(A=gram(X), X=Y)
    yield instance(lemma("le_by_squares"), a=least * norm(Y), b=norm(X @ Y))


@outlined(implies(positive_semidefinite(A), smallest_singular_value(A) <= smallest_eigenvalue(A)))
def least_below_eigenvalue() -> Steps:
    yield from (spectral.eigenvector(i=0), spectral.semidefinite_spectrum(i=0), least_stretch(X=A, Y=spectral.v))
    yield absolute_of_positive(a=smallest_eigenvalue(A))


@outlined(implies(positive_semidefinite(A), eq(smallest_singular_value(A), smallest_eigenvalue(A))))
def least_of_semidefinite() -> Steps:
    w = spectral.v
    yield from (least_below_eigenvalue(), spectral.eigenvector(A=gram(A), i=0), spectral.forms_between_extremes(X=w))
    yield from (cauchy_schwarz(X=w, C=A @ w), absolute_bounds(a=w.T @ A @ w))
    yield smallest_eigenvalue(A) <= smallest_singular_value(A)


@outlined(least <= two(X))
def least_below_largest() -> Steps:
    yield from (spectral_attained(), least_stretch(Y=v))


_outer = smallest_eigenvalue(gram(X.T))


@outlined(implies(conjunction([m <= n, eq(v.T @ v, 1), eq(X @ v, 0)]), _outer <= 0))
def singular_by_rank() -> Steps:
    """The rank is below m, so some direction is outside the range of X."""
    outside = I_n - X @ pinv(X)
    yield instance(lemma("nonnegative_norm"), X=I_m - pinv(X) @ X - v @ v.T)
    yield squared_norm(outside) > 0
    yield spectral.forms_between_extremes(A=gram(X.T), X=outside)
    yield _outer * squared_norm(outside) <= 0


@outlined(implies(conjunction([m <= n, eq(v.T @ v, 1), eq(gram(X) @ v, a * v)]), _outer <= a))
def eigenvalue_of_both_grams() -> Steps:
    yield eq(squared_norm(X @ v), a)
    yield spectral.forms_between_extremes(A=gram(X.T), X=X @ v)
    yield _outer * a <= a * a
    yield conjoin(singular_by_rank(), instance(lemma("zero_norm"), X=X @ v))
    yield a <= 0, _outer <= a


@outlined(implies(m <= n, eq(smallest_singular_value(X), least)))
def least_of_tall() -> Steps:
    yield from (spectral.eigenvector(A=gram(X), i=0), eigenvalue_of_both_grams(a=smallest_eigenvalue(gram(X))))
    yield from (spectral.semidefinite_spectrum(A=gram(side), i=0) for side in (X, X.T))
    yield instance(lemma("le_by_squares"), a=sqrt(_outer), b=least)
    yield absolute_of_positive(a=least - sqrt(_outer))


@outlined(implies(invertible(A), two(A.I) * smallest_singular_value(A) <= 1))
def inverse_stretch() -> Steps:
    yield from (spectral_attained(X=A.I), least_stretch(X=A, Y=A.I @ spectral.v))


@outlined(implies(invertible(A), eq(two(A.I), 1 / smallest_singular_value(A))))
def norm_of_inverse() -> Steps:
    yield from (spectral.eigenvector(A=gram(A), i=0), spectral_stretch(X=A.I, Y=A @ spectral.v), inverse_stretch())
    yield eq(two(A.I) * smallest_singular_value(A), 1)
    yield ne(smallest_singular_value(A), 0)


@outlined(implies(invertible(A) & positive_semidefinite(A), eq(two(A.I) * smallest_eigenvalue(A), 1)))
def inverse_of_definite() -> Steps:
    yield from (norm_of_inverse(), least_of_semidefinite(), instance(lemma("definite_if_invertible")))
    yield spectral.definite_spectrum(i=0)


@outlined(implies(invertible(gram(X)), eq(two(pinv(X).T) * least, 1)))
def stretch_of_pseudoinverse() -> Steps:
    yield from (inverse_of_definite(A=gram(X)), norm_of_semidefinite(A=gram(X).I), spectral_root(X=pinv(X).T))
    yield from (pseudoinverse_of_independent(), spectral.semidefinite_spectrum(A=gram(X), i=0))
    yield eq(two(pinv(X).T) * two(pinv(X).T), largest_eigenvalue(gram(X).I))
    yield eq(two(pinv(X).T) * two(pinv(X).T) * smallest_eigenvalue(gram(X)), 1)


@outlined(implies(invertible(gram(X)), eq(two(pinv(X)), 1 / smallest_singular_value(X))))
def norm_of_pseudoinverse() -> Steps:
    yield from (instance(lemma("rank_bound"), Y=X.T), least_of_tall(), stretch_of_pseudoinverse())
    yield from (spectral_of_transpose(X=side) for side in (pinv(X), pinv(X).T))
    yield eq(two(pinv(X)), two(pinv(X).T))
    yield instance(lemma("inverse_is_unique"), A=smallest_singular_value(X), B=two(pinv(X)))


sigma = singular_values(X)[j]


@outlined(conjunction([sigma >= 0, eq(sigma * sigma, -eigenvalues(-gram(X))[j]), sigma <= two(X)]))
def singular_root() -> Steps:
    yield from (spectral.eigenvector(A=-gram(X), i=j), spectral_stretch(Y=v), spectral_root())
    yield -eigenvalues(-gram(X))[j] >= 0
    yield eq(sigma, norm(X @ v))


@outlined(conjunction([eq(nuclear, one(singular_values(X))), eq(norm(X), norm(singular_values(X)))]))
def norms_of_singular_values() -> Steps:
    yield generalise(j, singular_root())
    yield spectral.spectral_mapping(A=-gram(X), B=-gram(X), f=Lambda((j,), eigenvalues(-gram(X))[j]))
    yield for_all(j, eq(abs(sigma), sigma))


@outlined(eq(product_over(i, singular_values(A)[i]), abs(det(A))))
def product_of_singular_values() -> Steps:
    values = singular_values(A)
    yield generalise(i, singular_root(X=A, j=i))
    yield spectral.spectral_mapping(A=-gram(A), B=gram(A), f=Lambda((i,), values[i] * values[i]))
    yield instance("finite_products", 0, f=Lambda((i,), values[i]), g=Lambda((i,), values[i]))
    yield instance(lemma("semidefinite_determinant"), A=diag(values))
    yield product_over(i, values[i]) >= 0
    yield eq(det(A) * det(A), product_over(i, values[i]) * product_over(i, values[i]))
    yield absolute_of_positive(a=product_over(i, values[i]))
