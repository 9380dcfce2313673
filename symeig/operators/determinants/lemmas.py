"""Lemmas on determinants and inverses."""

from symeig.core.building import block, multiply, trace
from symeig.core.definitions import squared_norm
from symeig.core.formulas import FALSE, eq, invertible, ne, orthogonal
from symeig.core.substitution import substitute
from symeig.core.symbols import vector
from symeig.core.term import ONE, Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.algebra import combine
from symeig.kernel.logic import assume, choose, conjunct, detach, discharge, restate
from symeig.operators.determinants.meaning import det
from symeig.search.derived import adapted, by_algebra, chained, congruent, flipped, hole_for, instance
from symeig.search.lemmas import A, B, D, I_m, I_n, X, Y, given, inverse_law, lemma, m, n, proves_lemma
from symeig.search.order.lemmas import vanishes


def det_of_product(factors: list[Term]) -> Theorem:
    """det(f₁(f₂(…))) = det f₁ · det f₂ ⋯, for a product bracketed from the right."""
    head, *tail = factors
    if len(tail) == 1:
        return instance("det_product", A=head, B=tail[0])
    inner = det_of_product(tail)
    first = instance("det_product", A=head, B=inner.conclusion.args[0].args[0])
    return chained(first, congruent(lambda rest: det(head) * rest, inner))


def det_from(equation: Theorem, factors: list[Term]) -> Theorem:
    """From f₁ f₂ ⋯ = M in any form with that gap: det M = det f₁ · det f₂ ⋯."""
    split = det_of_product(factors)
    product = split.conclusion.args[0].args[0]
    return chained(congruent(det, flipped(adapted(equation, eq(product, equation.conclusion.args[1])))), split)


def in_kernel(square: Term, vector: Term) -> Formula:
    return ne(vector, 0) & eq(multiply(square, vector), 0)


def invertible_by_kernel(square: Term, witness: Term, absurdity: Theorem) -> Theorem:
    """From `in_kernel(square, witness)` ⊢ false, that the matrix is invertible."""
    singular = assume(eq(det(square), 0))
    existence = detach(instance("singular", A=square), singular)
    variable, body = existence.conclusion.args
    chosen = assume(substitute(body, {variable: witness}))
    absurdity = detach(discharge(in_kernel(square, witness), absurdity), chosen)
    return restate(discharge(singular.conclusion, choose(existence, witness, absurdity)), invertible(square))


@proves_lemma
def factor_of_identity() -> Theorem:
    def proof(product: Theorem) -> Theorem:
        one = chained(flipped(instance("det_diagonal", 2, n=n)), det_from(product, [A, B]))
        singular = assume(eq(det(A), 0))
        return restate(discharge(singular.conclusion, by_algebra(FALSE, one, (det(B), singular))), invertible(A))

    return given(eq(A @ B, I_n), proof)


@proves_lemma
def orthogonal_is_invertible() -> Theorem:
    return given(orthogonal(A), lambda h: detach(instance(lemma("factor_of_identity"), A=A, B=A.T), conjunct(h, 1)))


@proves_lemma
def inverse_is_unique() -> Theorem:
    def proof(product: Theorem) -> Theorem:
        left = inverse_law(A, detach(lemma("factor_of_identity"), product), 1)
        return by_algebra(eq(A.I, B), (-A.I, product), (1, left, B))

    return given(eq(A @ B, I_n), proof)


@proves_lemma
def lower_triangular() -> Theorem:
    upper = instance("det_triangular", A=A.T, C=Y.T, D=D.T)
    return adapted(upper, eq(det(block([[A, 0], [Y, D]])), det(A) * det(D)))


@proves_lemma
def sylvester() -> Theorem:
    """det(I + XY) = det(I + YX), from two ways to factor one block matrix."""
    shear, whole = block([[I_n, 0], [Y, I_m]]), block([[I_n, -X], [Y, I_m]])
    unit_shear = instance(lemma("lower_triangular"), A=I_n, Y=Y, D=I_m)
    one_n, one_m = (instance("det_diagonal", 2, n=size) for size in (n, m))

    def value(corner: Term, last: Term, order: int, one: Theorem) -> Theorem:
        upper = instance("det_triangular", A=corner, C=-X, D=last)
        factors = [shear, upper.conclusion.args[0].args[0]][::order]
        split = det_from(by_algebra(eq(factors[0] @ factors[1], whole)), factors)
        small = det(last if order > 0 else corner)
        product = upper.conclusion.args[1]
        uses = split, (det(shear), upper), (product, unit_shear), (product * det(I_m), one_n), (product, one_m)
        return by_algebra(eq(det(whole), small), *uses, (small, one))

    return chained(flipped(value(I_n + X @ Y, I_m, -1, one_m)), value(I_n, I_m + Y @ X, 1, one_n))


@proves_lemma
def rank_bound() -> Theorem:
    """XᵀX is invertible too, and the squared norm of I − X(XᵀX)⁻¹Xᵀ is n − m."""

    def proof(regular: Theorem) -> Theorem:
        v, gram = vector("v", m), X.T @ X
        kernel = assume(in_kernel(gram, v))
        image = vanishes(X @ v, by_algebra(squared_norm(X @ v) <= 0, (v.T, conjunct(kernel, 1))))
        zero = by_algebra(eq(v, 0), ((Y @ X).I @ Y, image), (-1, inverse_law(Y @ X, regular, 1), v))
        unit = inverse_law(gram, invertible_by_kernel(gram, v, detach(conjunct(kernel, 0), zero)))
        hole, square = hole_for((), D), instance(lemma("nonnegative_norm"), X=I_n - X @ gram.I @ X.T)
        return combine(m <= n, -trace(hole @ (I_m - gram @ gram.I)), ((hole, unit),), ((ONE, square),), (), ())

    return given(invertible(Y @ X), proof)
