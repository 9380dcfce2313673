"""The laws of the norms, and how they compare. Those of the ∞-norm are the 1-norm's, transposed."""

from symeig.core.building import diag, from_entries, node, ones, sum_over, trace
from symeig.core.definitions import exposed, parts, squared_norm
from symeig.core.formulas import (
    conjunction,
    eq,
    exists,
    for_all,
    implies,
    invertible,
    ne,
    positive_semidefinite,
    symmetric,
)
from symeig.core.substitution import Lambda
from symeig.core.symbols import index, matrix, size, vector
from symeig.core.term import Term
from symeig.kernel.cited import z
from symeig.kernel.logic import assume, conjoin, conjunct, detach, generalise, restate
from symeig.operators.determinants.meaning import det
from symeig.operators.norms.meaning import gram, singular_values, smallest_singular_value
from symeig.operators.pseudoinverses.meaning import pinv, rank
from symeig.operators.ranges.meaning import maximum, product_over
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
from symeig.search.derived import adapted, generalised, instance
from symeig.search.lemmas import A, C, I_m, I_n, X, a, b, i, j, k, lemma, m, n, x
from symeig.search.order import signs
from symeig.search.outlines import Steps, outlined, searched

nuclear = node("norm_nuclear", X)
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


column = sum_over(i, abs(X[i, j]))
column_sums = searched("column_sums", for_all(j, column <= one(X)))
one_nonnegative = searched("one_nonnegative", one(X) >= 0)


@outlined(implies(for_all(j, column <= a), one(X) <= a))
def one_at_most() -> Steps:
    yield from ()


@outlined(eq(one(I_m), 1))
def one_of_identity() -> Steps:
    """An entry of I is its own square."""
    row = index("i", m)
    entry = I_m[row, j]
    own_size = detach(absolute_of_positive(a=entry * entry), signs.square(entry))
    yield generalised((row, j), adapted(own_size, eq(abs(entry), entry)))


@outlined(one(X + C) <= one(X) + one(C))
def one_triangle() -> Steps:
    yield generalised((i, j), absolute_triangle(a=X[i, j], b=C[i, j]))
    yield from (column_sums(), column_sums(X=C), one_at_most(X=X + C, a=one(X) + one(C)))


@outlined(eq(one(a * X), abs(a) * one(X)))
def one_scaling() -> Steps:
    yield generalised((i, j), absolute_product(b=X[i, j]))
    yield from (column_sums(), column_sums(X=a * X), one_at_most(X=a * X, a=abs(a) * one(X)))
    yield abs(a) * one(X) <= one(a * X)


@outlined(one(X @ Y) <= one(X) * one(Y))
def one_product() -> Steps:
    yield generalised((i, j, q), absolute_product(a=X[i, j], b=Y[j, q]))
    yield generalised((i, q), absolute_sum(x=from_entries(j, X[i, j] * Y[j, q])))
    yield column_sums()
    yield for_all(q, sum_over(i, abs((X @ Y)[i, q])) <= sum_over(j, column * abs(Y[j, q])))
    yield for_all(q, sum_over(j, column * abs(Y[j, q])) <= one(X) * sum_over(j, abs(Y[j, q])))
    yield from (column_sums(X=Y), one_nonnegative(), one_at_most(X=X @ Y, a=one(X) * one(Y)))


@outlined(norm(x) <= one(x))
def length_below_sum() -> Steps:
    yield for_all(i, abs(x[i]) <= one(x))
    yield for_all(i, x[i] * x[i] <= abs(x[i]) * one(x))


@outlined(one(x) <= sqrt(n) * norm(x))
def sum_below_length() -> Steps:
    yield cauchy_schwarz(X=ones(n), C=from_entries(i, abs(x[i])))


@outlined(norm(X[:, j]) <= two(X))
def column_below_spectral() -> Steps:
    yield spectral_stretch(Y=I_m[:, j])


@outlined(abs(X[i, j]) <= two(X))
def entry_below_spectral() -> Steps:
    yield from (cauchy_schwarz(X=I_n[:, i], C=X[:, j]), column_below_spectral())


@outlined(one(X) <= sqrt(n) * two(X))
def one_below_spectral() -> Steps:
    yield generalise(j, sum_below_length(x=X[:, j]))
    yield generalise(j, signs.times(conjunct(frobenius_root(X=ones(n)), 0), signs.signed(column_below_spectral())))
    yield one_at_most(a=sqrt(n) * two(X))


@outlined(norm(X) <= sqrt(m) * one(X))
def frobenius_below_one() -> Steps:
    yield from (generalise(j, length_below_sum(x=X[:, j])), column_sums(), one_nonnegative())
    yield for_all(j, norm(X[:, j]) <= one(X))
    yield for_all(j, squared_norm(X[:, j]) <= one(X) * one(X))
    yield instance(lemma("le_by_squares"), a=norm(X), b=sqrt(m) * one(X))


@outlined(implies(eq(A @ x, a * x) & ne(x, 0), abs(a) <= one(A)))
def eigenvalue_below_one() -> Steps:
    yield from (one_scaling(X=x), one_product(X=A, Y=x), length_below_sum())
    yield one(x) > 0


@outlined(two(X) * two(X) <= one(X.T) * one(X))
def spectral_between() -> Steps:
    yield from (spectral.eigenvector(A=gram(X), i=m - 1), spectral_root(), one_product(X=X.T, Y=X))
    yield eigenvalue_below_one(A=gram(X), x=v, a=largest_eigenvalue(gram(X)))


@outlined(for_all((i, j), abs(X[i, j]) <= largest(X)))
def entries_below_largest() -> Steps:
    yield from ()


@outlined(implies(for_all((i, j), abs(X[i, j]) <= a), largest(X) <= a))
def largest_at_most() -> Steps:
    yield from ()


@outlined(largest(X) <= largest(X.T))
def largest_of_transpose() -> Steps:
    yield from (entries_below_largest(X=X.T), largest_at_most(a=largest(X.T)))


@outlined(largest(X + C) <= largest(X) + largest(C))
def largest_triangle() -> Steps:
    yield generalised((i, j), absolute_triangle(a=X[i, j], b=C[i, j]))
    yield from (entries_below_largest(), entries_below_largest(X=C))
    yield largest_at_most(X=X + C, a=largest(X) + largest(C))


@outlined(largest(X) <= one(X))
def largest_below_one() -> Steps:
    yield for_all((i, j), abs(X[i, j]) <= column)
    yield from (column_sums(), largest_at_most(a=one(X)))


@outlined(largest(X) <= two(X))
def largest_below_spectral() -> Steps:
    yield generalised((i, j), entry_below_spectral())
    yield largest_at_most(a=two(X))


@outlined(conjunction([largest(X) >= 0, one(X) <= n * largest(X), norm(X) <= sqrt(n * m) * largest(X)]))
def others_below_largest() -> Steps:
    yield from (entries_below_largest(), one_at_most(a=n * largest(X)))
    yield largest(X) >= 0
    yield for_all((i, j), X[i, j] * X[i, j] <= largest(X) * largest(X))
    yield instance(lemma("le_by_squares"), a=norm(X), b=sqrt(n * m) * largest(X))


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
    yield squared_norm(z) <= largest_eigenvalue(gram(A))
    yield instance(lemma("le_by_squares"), a=abs(z), b=two(A))


@outlined(spectral_radius(A) <= two(A))
def radius_below_norm() -> Steps:
    value = spectrum(A)[i]
    yield for_all(i, eigenvalue(value, A))
    yield generalise(i, eigenvalue_below_spectral(**dict(zip(("Re(z)", "Im(z)"), parts(value), strict=True))))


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
