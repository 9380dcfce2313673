"""Lemmas on definite and semidefinite matrices."""

from collections.abc import Callable

from symeig.core.building import ZERO
from symeig.core.definitions import exposed, squared_norm
from symeig.core.formulas import FALSE, eq, invertible, positive_definite, positive_semidefinite, symmetric
from symeig.core.term import ONE, Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, by_contradiction, conjoin, conjunct, detach, generalise, restate, specialise
from symeig.operators.determinants.lemmas import det_from, in_kernel, invertible_by_kernel
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.lemmas import exp_of_sum, power_of_both
from symeig.operators.exponentials.meaning import exp
from symeig.operators.roots.meaning import sqrt
from symeig.search.derived import adapted, applied, by_algebra, by_cases, congruent, instance, opposite
from symeig.search.lemmas import A, I_n, X, a, given, inverse_law, k, lemma, proves_lemma, x
from symeig.search.order import signs
from symeig.search.order.lemmas import vanishes


@proves_lemma
def zero_form() -> Theorem:
    def proof(facts: Theorem) -> Theorem:
        semidefinite, scale, small = (conjunct(facts, place) for place in range(3))
        root, S, form = detach(instance("matrix_root", A=A), semidefinite), sqrt(A), x.T @ A @ x
        absurd = by_algebra(FALSE, signs.times(scale, opposite(assume(~(form <= 0)))), small)
        uses = (x.T, conjunct(root, 1), x), (x.T, conjunct(conjunct(root, 0), 0), S @ x)
        image = vanishes(S @ x, by_algebra(squared_norm(S @ x) <= 0, by_contradiction(form <= 0, absurd), *uses))
        return by_algebra(eq(A @ x, 0), (S, image), (-1, conjunct(root, 1), x))

    return given(positive_semidefinite(A) & (a > 0) & (a * (x.T @ A @ x) <= 0), proof)


@proves_lemma
def zero_image() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        return by_algebra(eq(x, 0), (A.I, conjunct(both, 1)), (-1, inverse_law(A, conjunct(both, 0), 1), x))

    return given(invertible(A) & eq(A @ x, 0), proof)


def _semidefinite(square: Term, is_symmetric: Theorem, form: Callable[[Formula, Term], Theorem]) -> Theorem:
    variable, goal = exposed(positive_semidefinite(square)).args[1].args
    both = conjoin(adapted(is_symmetric, eq(square.T, square)), generalise(variable, form(goal, variable)))
    return restate(both, positive_semidefinite(square))


@proves_lemma
def semidefinite_gram() -> Theorem:
    def form(goal: Formula, v: Term) -> Theorem:
        return by_algebra(goal, instance(lemma("nonnegative_norm"), X=X @ v))

    return _semidefinite(X.T @ X, by_algebra(eq((X.T @ X).T, X.T @ X)), form)


@proves_lemma
def definite_is_semidefinite() -> Theorem:
    def proof(definite: Theorem) -> Theorem:
        weak = exposed(positive_semidefinite(A)).args[1]
        variable, goal = weak.args
        at_zero = by_algebra(goal, (-variable.T @ A, assume(eq(variable, 0))))
        elsewhere = adapted(detach(specialise(conjunct(definite, 1), variable), assume(~eq(variable, 0))), goal)
        everywhere = generalise(variable, by_cases(eq(variable, 0), at_zero, elsewhere))
        return restate(conjoin(conjunct(definite, 0), everywhere), positive_semidefinite(A))

    return given(positive_definite(A), proof)


@proves_lemma
def definite_is_invertible() -> Theorem:
    def proof(definite: Theorem) -> Theorem:
        kernel = assume(in_kernel(A, x))
        positive = detach(specialise(conjunct(definite, 1), x), conjunct(kernel, 0))
        return invertible_by_kernel(A, x, by_algebra(FALSE, positive, (x.T, conjunct(kernel, 1))))

    return given(positive_definite(A), proof)


@proves_lemma
def definite_if_invertible() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        variable, implication = exposed(positive_definite(A)).args[1].args
        nonzero, goal = implication.args
        law = instance(lemma("zero_form"), x=variable, a=1)
        image = applied(law, conjunct(both, 0), by_algebra(ZERO < ONE), opposite(assume(~goal)))
        zero = applied(instance(lemma("zero_image"), x=variable), conjunct(both, 1), image)
        everywhere = generalise(variable, given(nonzero, lambda h: by_contradiction(goal, detach(h, zero))))
        return restate(conjoin(conjunct(conjunct(both, 0), 0), everywhere), positive_definite(A))

    return given(positive_semidefinite(A) & invertible(A), proof)


@proves_lemma
def root_is_invertible() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        root = conjunct(detach(instance("matrix_root", A=A), conjunct(both, 0)), 1)
        product = by_algebra(eq(sqrt(A) @ (sqrt(A) @ A.I), I_n), (1, root, A.I), inverse_law(A, conjunct(both, 1)))
        return detach(instance(lemma("factor_of_identity"), A=sqrt(A), B=sqrt(A) @ A.I), product)

    return given(positive_semidefinite(A) & invertible(A), proof)


@proves_lemma
def semidefinite_determinant() -> Theorem:
    def proof(semidefinite: Theorem) -> Theorem:
        split = det_from(conjunct(detach(instance("matrix_root", A=A), semidefinite), 1), [sqrt(A), sqrt(A)])
        return by_algebra(det(A) >= 0, signs.square(det(sqrt(A))), (-1, split))

    return given(positive_semidefinite(A), proof)


@proves_lemma
def semidefinite_inverse() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        semidefinite, right = conjunct(both, 0), inverse_law(A, conjunct(both, 1))
        mirrored = congruent(lambda term: term.I, conjunct(semidefinite, 0))

        def form(goal: Formula, v: Term) -> Theorem:
            return by_algebra(goal, specialise(conjunct(semidefinite, 1), A.I @ v), (v.T @ A.I.T, right, v))

        return _semidefinite(A.I, mirrored, form)

    return given(positive_semidefinite(A) & invertible(A), proof)


@proves_lemma
def semidefinite_exponential() -> Theorem:
    def proof(is_symmetric: Theorem) -> Theorem:
        half, mirrored = exp(A / 2), congruent(lambda term: exp(term / 2), is_symmetric)

        def form(goal: Formula, v: Term) -> Theorem:
            uses = (v.T, mirrored, half @ v), (-v.T, exp_of_sum(A / 2, A / 2), v)
            return by_algebra(goal, instance(lemma("nonnegative_norm"), X=half @ v), *uses)

        return _semidefinite(exp(A), congruent(exp, is_symmetric), form)

    return given(symmetric(A), proof)


@proves_lemma
def semidefinite_power() -> Theorem:
    def proof(semidefinite: Theorem) -> Theorem:
        root, S = detach(instance("matrix_root", A=A), semidefinite), sqrt(A)
        square = power_of_both(S, S, conjunct(root, 1), by_algebra(eq(S @ S, S @ S)))
        mirrored = congruent(lambda base: base**k, conjunct(conjunct(root, 0), 0))

        def form(goal: Formula, v: Term) -> Theorem:
            uses = (v.T, mirrored, S**k @ v), (-v.T, square, v)
            return by_algebra(goal, instance(lemma("nonnegative_norm"), X=S**k @ v), *uses)

        return _semidefinite(A**k, congruent(lambda base: base**k, conjunct(semidefinite, 0)), form)

    return given(positive_semidefinite(A), proof)
