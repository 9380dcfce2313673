"""The laws of the 1-norm and of the largest entry. Those of the ∞-norm are the 1-norm's, transposed."""

from symeig.core.building import diag, from_entries, ones, sum_over
from symeig.core.definitions import squared_norm
from symeig.core.formulas import conjunction, eq, for_all, implies, ne
from symeig.core.symbols import index
from symeig.core.term import Term
from symeig.kernel import Theorem
from symeig.kernel.logic import conjunct, detach, generalise
from symeig.operators.norms.lemmas import (
    Y,
    absolute_of_positive,
    absolute_product,
    absolute_sum,
    absolute_triangle,
    cauchy_schwarz,
    frobenius_root,
    largest,
    one,
    q,
    spectral_root,
    spectral_stretch,
    two,
    v,
)
from symeig.operators.norms.meaning import gram
from symeig.operators.roots.meaning import norm, sqrt
from symeig.operators.spectra import lemmas as spectral
from symeig.operators.spectra.meaning import largest_eigenvalue
from symeig.search.derived import adapted, generalised, instance
from symeig.search.lemmas import A, C, I_m, I_n, X, a, i, j, lemma, m, n, x
from symeig.search.order import signs
from symeig.search.outlines import Steps, outlined, searched

column = sum_over(i, abs(X[i, j]))
column_sums = searched("column_sums", for_all(j, column <= one(X)))
one_nonnegative = searched("one_nonnegative", one(X) >= 0)


@outlined(implies(for_all(j, column <= a), one(X) <= a))
def one_at_most() -> Steps:
    yield from ()


def _own_size(entry: Term) -> Theorem:
    """An entry of I is its own square."""
    return adapted(detach(absolute_of_positive(a=entry * entry), signs.square(entry)), eq(abs(entry), entry))


@outlined(eq(one(I_m), 1))
def one_of_identity() -> Steps:
    row = index("i", m)
    yield generalised((row, j), _own_size(I_m[row, j]))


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


@outlined(eq(one(diag(x)), one(x.T)))
def one_of_diagonal() -> Steps:
    other = index("l", n)
    yield generalised((other, i), absolute_product(a=I_n[other, i], b=x[i]))
    yield generalised((other, i), _own_size(I_n[other, i]))


@outlined(one(x.T) <= two(diag(x)))
def entries_below_diagonal() -> Steps:
    yield generalise(i, entry_below_spectral(X=diag(x), i=i, j=i))


@outlined(eq(two(diag(x)), one(x.T)))
def norm_of_diagonal() -> Steps:
    yield from (entries_below_diagonal(), spectral_between(X=diag(x)), one_nonnegative(X=x.T))
    yield from (one_of_diagonal(), instance(lemma("le_by_squares"), a=two(diag(x)), b=one(x.T)))
