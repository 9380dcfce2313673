"""Lemmas on powers, exponentials and logarithms."""

from symeig.core.building import ZERO, diag, from_entries, sum_over
from symeig.core.formulas import eq, invertible
from symeig.core.term import ONE, Formula, Term, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import combine
from symeig.kernel.logic import conjunct, detach, generalise
from symeig.operators.determinants.lemmas import det_from
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.meaning import exp, log
from symeig.search.derived import adapted, applied, by_algebra, chained, congruent, flipped, hole_for, instance
from symeig.search.lemmas import (
    A,
    B,
    C,
    D,
    I_n,
    a,
    b,
    by_induction,
    given,
    i,
    inverse_law,
    k,
    lemma,
    n,
    proves_lemma,
    x,
)
from symeig.search.order import signs


def _next_power(base: Term) -> Theorem:
    return instance("power_of_sum", A=base, k=k, r=1)


@proves_lemma
def power_intertwines() -> Theorem:
    def proof(swap: Theorem) -> Theorem:
        def step(goal: Formula, hypothesis: Theorem) -> Theorem:
            uses = (A**k, swap), (1, hypothesis, D), (1, _next_power(A), C), (-C, _next_power(D))
            return by_algebra(goal, *uses)

        return by_induction(eq(A**k @ C, C @ D**k), by_algebra, step)

    return given(eq(A @ C, C @ D), proof)


@proves_lemma
def power_of_product() -> Theorem:
    def proof(commute: Theorem) -> Theorem:
        slide = detach(instance(lemma("power_intertwines"), A=B, C=A, D=B), flipped(commute))

        def step(goal: Formula, hypothesis: Theorem) -> Theorem:
            growth = _next_power(A @ B), (-1, _next_power(A), B ** (k + 1)), (-(A**k @ A), _next_power(B))
            return by_algebra(goal, *growth, (1, hypothesis, A @ B), (A**k, slide, B))

        return by_induction(eq((A @ B) ** k, A**k @ B**k), by_algebra, step)

    return given(eq(A @ B, B @ A), proof)


@proves_lemma
def power_of_one() -> Theorem:
    return by_induction(eq(I_n**k, I_n), by_algebra, lambda goal, last: by_algebra(goal, _next_power(I_n), last))


@proves_lemma
def power_of_diagonal() -> Theorem:
    def step(goal: Formula, hypothesis: Theorem) -> Theorem:
        entries = congruent(lambda entry: diag(from_entries(i, entry)), generalise(i, _next_power(x[i])))
        return by_algebra(goal, _next_power(diag(x)), (1, hypothesis, diag(x)), (-1, entries))

    return by_induction(eq(diag(x) ** k, diag(from_entries(i, x[i] ** k))), by_algebra, step)


def _power_keeps_sign(relation: str) -> Theorem:
    def proof(sign: Theorem) -> Theorem:
        def step(goal: Formula, hypothesis: Theorem) -> Theorem:
            return by_algebra(goal, signs.times(hypothesis, sign), (-1, _next_power(a)))

        return by_induction(make(relation, (ZERO, a**k)), by_algebra, step)

    return given(make(relation, (ZERO, a)), proof)


@proves_lemma
def nonnegative_power() -> Theorem:
    return _power_keeps_sign("le")


@proves_lemma
def positive_power() -> Theorem:
    return _power_keeps_sign("lt")


@proves_lemma
def det_of_power() -> Theorem:
    def step(goal: Formula, hypothesis: Theorem) -> Theorem:
        split = det_from(flipped(_next_power(A)), [A**k, A])
        return by_algebra(goal, split, (det(A), hypothesis), (-1, _next_power(det(A))))

    def base(goal: Formula) -> Theorem:
        return adapted(instance("det_diagonal", 2, n=n), goal)

    return by_induction(eq(det(A**k), det(A) ** k), base, step)


def power_of_both(one: Term, other: Term, product: Theorem, commute: Theorem) -> Theorem:
    """From PQ = R and PQ = QP: Rᵏ = PᵏQᵏ."""
    split = applied(instance(lemma("power_of_product"), A=one, B=other), commute)
    return chained(flipped(congruent(lambda base: base**k, product)), split)


@proves_lemma
def invertible_power() -> Theorem:
    def proof(regular: Theorem) -> Theorem:
        right, left = inverse_law(A, regular), inverse_law(A, regular, 1)
        both = power_of_both(A, A.I, right, chained(right, flipped(left)))
        return applied(
            instance(lemma("factor_of_identity"), A=A**k, B=A.I**k), chained(flipped(both), lemma("power_of_one"))
        )

    return given(invertible(A), proof)


def logarithm_of(value: Term, exponent: Term, equation: Theorem) -> Theorem:
    """From exp(t) = v, log v = t."""
    logs = congruent(log, adapted(equation, eq(exp(exponent), value)))
    return chained(flipped(logs), instance("logarithm", 0, a=exponent))


def exp_of_sum(one: Term, other: Term) -> Theorem:
    law = instance("exp_sum", 1, A=one, B=other)
    return detach(law, by_algebra(law.conclusion.args[0]))


@proves_lemma
def invertible_exponential() -> Theorem:
    product = by_algebra(eq(exp(A) @ exp(-A), I_n), (-1, exp_of_sum(A, -A)), instance("exp_sum", 0, n=n))
    return detach(instance(lemma("factor_of_identity"), A=exp(A), B=exp(-A)), product)


@proves_lemma
def log_of_product() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        first, second = (detach(instance("logarithm", 1, a=t), conjunct(both, place)) for place, t in enumerate((a, b)))
        product = by_algebra(
            eq(exp(log(a) + log(b)), a * b), exp_of_sum(log(a), log(b)), (exp(log(b)), first), (a, second)
        )
        return logarithm_of(a * b, log(a) + log(b), product)

    return given((a > 0) & (b > 0), proof)


@proves_lemma
def log_of_one() -> Theorem:
    return logarithm_of(ONE, ZERO, instance("exp_sum", 0, n=1))


@proves_lemma
def log_tangent() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        inverse = detach(instance("logarithm", 1, a=a), positive)
        return by_algebra(log(a) <= a - 1, instance("exp_tangent", 1, a=log(a)), inverse)

    return given(a > 0, proof)


@proves_lemma
def log_from_below() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        unit = by_algebra(
            eq(a * exp(-log(a)), 1),
            (-exp(-log(a)), detach(instance("logarithm", 1, a=a), positive)),
            (-1, exp_of_sum(log(a), -log(a))),
            instance("exp_sum", 0, n=1),
        )
        reciprocal = applied(instance(lemma("inverse_is_unique"), A=a, B=exp(-log(a))), unit)
        return by_algebra(1 - 1 / a <= log(a), instance("exp_tangent", 1, a=-log(a)), (-1, reciprocal))

    return given(a > 0, proof)


@proves_lemma
def exp_of_diagonal() -> Theorem:
    """Each unit vector is an eigenvector."""
    law = instance("exp_intertwines", 0, A=diag(x), C=I_n[:, i], D=x[i])
    column = generalise(i, detach(law, by_algebra(law.conclusion.args[0])))
    hole = hole_for([i], x)
    goal = eq(exp(diag(x)), diag(from_entries(i, exp(x[i]))))
    return combine(goal, sum_over(i, hole(i) @ I_n[i, :]), ((hole, column),), (), (), ())


@proves_lemma
def power_of_exponential() -> Theorem:
    def step(goal: Formula, hypothesis: Theorem) -> Theorem:
        return by_algebra(goal, _next_power(exp(A)), (1, hypothesis, exp(A)), (-1, exp_of_sum(k * A, A)))

    return by_induction(eq(exp(A) ** k, exp(k * A)), lambda goal: by_algebra(goal, (-1, instance("exp_sum", 0))), step)
