"""Lemmas on the Kronecker product A ⊗ D of an n×n and an m×m matrix."""

from collections.abc import Callable

from symeig.core.building import block, identity, kron, multiply, sum_over, zeros
from symeig.core.counts import product
from symeig.core.formulas import eq, implies, invertible, positive_semidefinite, symmetric
from symeig.core.stacking import commutation
from symeig.core.substitution import substitute
from symeig.core.symbols import matrix, sizes, vector
from symeig.core.term import ONE, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, conjoin, conjunct, detach, discharge, generalise, induct_on_size, restate
from symeig.operators.determinants.lemmas import det_from
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.meaning import exp
from symeig.operators.pseudoinverses.meaning import penrose, pinv
from symeig.operators.roots.meaning import sqrt
from symeig.operators.spectra import lemmas as spectra
from symeig.operators.spectra.meaning import largest_eigenvalue
from symeig.search.derived import by_algebra, chained, congruent, instance, with_argument
from symeig.search.lemmas import A, D, I_m, I_n, X, by_induction, given, i, inverse_law, j, k, lemma, m, n, proves_lemma
from symeig.search.outlines import Steps, outlined, searched
from symeig.search.rewrite.cuts import cuts_for

W, SWAP = matrix("W", product(n, m), product(n, m)), commutation(m, n)
_gram = searched("semidefinite_product", positive_semidefinite(X.T @ X))


def factor_by_factor(left: Theorem, right: Theorem) -> Theorem:
    """From a = b and c = d, a ⊗ c = b ⊗ d."""
    first = congruent(lambda a: kron(a, right.conclusion.args[0]), left)
    return chained(first, congruent(lambda c: kron(left.conclusion.args[1], c), right))


@proves_lemma
def kron_times_inverse() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        units = factor_by_factor(inverse_law(A, conjunct(both, 0)), inverse_law(D, conjunct(both, 1)))
        return by_algebra(eq(kron(A, D) @ kron(A.I, D.I), identity(W.rows)), units)

    return given(invertible(A) & invertible(D), proof)


def _from_inverse(name: str) -> Theorem:
    law = instance(lemma(name), A=kron(A, D), B=kron(A.I, D.I))
    return given(invertible(A) & invertible(D), lambda both: detach(law, detach(lemma("kron_times_inverse"), both)))


@proves_lemma
def inverse_of_kron() -> Theorem:
    return _from_inverse("inverse_is_unique")


@proves_lemma
def invertible_kron() -> Theorem:
    return _from_inverse("factor_of_identity")


@proves_lemma
def det_of_swapped() -> Theorem:
    """The commutation matrix is orthogonal."""
    unit = det_from(by_algebra(eq(SWAP @ SWAP.T, identity(W.rows))), [SWAP, SWAP.T])
    whole, one = SWAP @ W @ SWAP.T, instance("det_diagonal", 2, n=W.rows)
    split = det_from(by_algebra(eq(whole, whole)), [SWAP, W, SWAP.T])
    return by_algebra(eq(det(whole), det(W)), split, (-det(W), unit), (det(W), one))


@proves_lemma
def det_of_repeated() -> Theorem:
    """I ⊗ D has n blocks D on its diagonal."""
    claim, corner = eq(det(kron(I_n, D)), det(D) ** n), zeros(W.rows, m)

    def step(hypothesis: Theorem) -> Theorem:
        blocks = by_algebra(eq(kron(identity(n + 1), D), block([[kron(I_n, D), corner], [0, D]])), cuts=cuts)
        split = chained(congruent(det, blocks), instance("det_triangular", A=kron(I_n, D), C=corner, D=D))
        power = instance("power_of_sum", A=det(D), k=n, r=1)
        return by_algebra(substitute(claim, {n: n + 1}), split, (det(D), hypothesis), (-1, power), cuts=cuts)

    cuts = cuts_for([kron(block([[I_n, zeros(n)], [0, 1]]), D)])
    return induct_on_size(n, claim, by_algebra(substitute(claim, {n: ONE})), given(claim, step))


@proves_lemma
def det_of_kron() -> Theorem:
    """A ⊗ D = (A ⊗ I)(I ⊗ D), and the commutation matrix takes A ⊗ I to I ⊗ A."""
    left, right = kron(A, I_m), kron(I_n, D)
    split = det_from(by_algebra(eq(left @ right, kron(A, D))), [left, right])
    swapped, repeated = instance(lemma("det_of_swapped"), W=left), instance(lemma("det_of_repeated"), D=A, n=m)
    uses = split, (-det(right), swapped), (det(right), repeated), (det(A) ** m, lemma("det_of_repeated"))
    return by_algebra(eq(det(kron(A, D)), det(A) ** m * det(D) ** n), *uses)


@proves_lemma
def invertible_factors() -> Theorem:
    def regular(whole: Theorem, factor: Term, other: Term) -> Theorem:
        singular, rest = assume(eq(det(factor), 0)), det(other) ** factor.rows
        power = instance("power_of_sum", A=det(factor), k=other.rows - 1, r=1)
        uses = lemma("det_of_kron"), (rest, power), (rest * det(factor) ** (other.rows - 1), singular)
        absurdity = detach(whole, by_algebra(eq(det(kron(A, D)), 0), *uses))
        return restate(discharge(singular.conclusion, absurdity), invertible(factor))

    return given(invertible(kron(A, D)), lambda whole: conjoin(regular(whole, A, D), regular(whole, D, A)))


@proves_lemma
def power_of_kron() -> Theorem:
    def step(goal: Term, hypothesis: Theorem) -> Theorem:
        whole, *factors = (instance("power_of_sum", A=base, k=k, r=1) for base in (kron(A, D), A, D))
        return by_algebra(goal, whole, (1, hypothesis, kron(A, D)), (-1, factor_by_factor(*factors)))

    return by_induction(eq(kron(A, D) ** k, kron(A**k, D**k)), by_algebra, step)


def _exp_beside_identity(square: Term, place: Term, beside: Callable[[Term, Term], Term]) -> Theorem:
    """Beside each column of the identity, the Kronecker product acts as the matrix itself does."""
    unit = identity(place.args[0])
    whole, columns = beside(square, unit), beside(identity(square.rows), unit[:, place])
    law = instance("exp_intertwines", 0, A=whole, C=columns, D=square)
    each = generalise(place, detach(law, by_algebra(law.conclusion.args[0])))
    summed = congruent(lambda side: sum_over(place, multiply(side, columns.T)), each)
    return by_algebra(eq(exp(whole), beside(exp(square), unit)), summed)


@proves_lemma
def exp_of_left_factor() -> Theorem:
    return _exp_beside_identity(A, j, kron)


@proves_lemma
def exp_of_right_factor() -> Theorem:
    return _exp_beside_identity(D, i, lambda square, unit: kron(unit, square))


@proves_lemma
def semidefinite_kron() -> Theorem:
    """It is RᵀR, where R is the Kronecker product of the roots."""

    def square(M: Term, semidefinite: Theorem) -> Theorem:
        root = detach(instance("matrix_root", A=M), semidefinite)
        return by_algebra(eq(sqrt(M).T @ sqrt(M), M), (1, conjunct(conjunct(root, 0), 0), sqrt(M)), conjunct(root, 1))

    def proof(both: Theorem) -> Theorem:
        squares, root = (
            factor_by_factor(square(A, conjunct(both, 0)), square(D, conjunct(both, 1))),
            kron(sqrt(A), sqrt(D)),
        )
        return with_argument(_gram(X=root), 0, by_algebra(eq(root.T @ root, kron(A, D)), squares))

    return given(positive_semidefinite(A) & positive_semidefinite(D), proof)


@proves_lemma
def pseudoinverse_of_kron() -> Theorem:
    """Each of Penrose's equations holds factor by factor."""
    Z = matrix("Z", *sizes("p q"))
    whole, guess, laws = kron(X, Z), kron(pinv(X), pinv(Z)), [instance("penrose", C=factor) for factor in (X, Z)]
    equations = (
        by_algebra(equation, factor_by_factor(*(conjunct(law, place) for law in laws)))
        for place, equation in enumerate(penrose(whole, guess).args)
    )
    return detach(instance(lemma("pseudoinverse_is_unique"), X=whole, Y=guess), conjoin(*equations))


_TOP, _a, _d = map(largest_eigenvalue, (kron(A, D), A, D))


@outlined(
    implies(
        positive_semidefinite(A) & positive_semidefinite(D), eq(_TOP, _a * _d) & eq(sqrt(_TOP), sqrt(_a) * sqrt(_d))
    )
)
def largest_of_kron() -> Steps:
    """The product of the top eigenvectors attains it, and ad·I − A ⊗ D is a sum of two semidefinite products."""
    yield symmetric(kron(A, D))
    for square in (A, D):
        yield spectra.rayleigh(A=square)
        yield spectra.semidefinite_spectrum(A=square, i=square.rows - 1)
    for square in (A, D, kron(A, D)):
        yield spectra.eigenvector(A=square, i=square.rows - 1)
    yield spectra.forms_between_extremes(A=kron(A, D), X=kron(vector("v", n), vector("v", m)))
    yield _a * _d <= _TOP
    top = vector("v", W.rows)
    for left, right in ((_a * I_n - A, _d * I_m), (A, _d * I_m - D)):
        yield instance(lemma("semidefinite_kron"), A=left, D=right)
        yield top.T @ kron(left, right) @ top >= 0
    yield _a * _d >= _TOP
    yield eq(_TOP, _a * _d)
    yield instance(lemma("root_of_product"), a=_a, b=_d)
