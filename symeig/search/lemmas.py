"""General lemmas that the search leans on. Each is proved through the kernel on first use."""

from collections.abc import Callable
from functools import cache

from symeig.kernel import Rejected, Theorem
from symeig.kernel.algebra import combine
from symeig.kernel.logic import (
    assume,
    by_contradiction,
    choose,
    conjoin,
    conjunct,
    detach,
    discharge,
    generalise,
    induct,
    parts_of,
    restate,
    specialise,
)
from symeig.search import signs
from symeig.search.derived import (
    adapted,
    applied,
    by_algebra,
    by_cases,
    chained,
    congruent,
    flipped,
    generalised,
    hole_for,
    instance,
    opposite,
    unequal,
)
from symeig.terms.definitions import exposed, parts
from symeig.terms.formulas import (
    FALSE,
    eq,
    for_all,
    invertible,
    ne,
    orthogonal,
    positive_definite,
    positive_semidefinite,
    symmetric,
)
from symeig.terms.operators import ZERO, add, block, det, diag, exp, from_entries, identity, log, norm, sqrt, zeros
from symeig.terms.substitution import substitute
from symeig.terms.symbols import index, matrix, natural, scalar, sizes, vector
from symeig.terms.term import ONE, Formula, Term, make

n, m = sizes("n m")
k, i, j = natural("k"), index("i", n), index("j", m)
a, b, x = scalar("a"), scalar("b"), vector("x", n)
A, B, C, D, X, Y = (
    matrix(name, *shape) for name, shape in zip("ABCDXY", [(n, n), (n, n), (n, m), (m, m), (n, m), (m, n)], strict=True)
)
I_n, I_m = identity(n), identity(m)

_PROOFS: dict[str, Callable[[], Theorem]] = {}


@cache
def lemma(name: str) -> Theorem:
    return _PROOFS[name]()


def _lemma(proof: Callable[[], Theorem]) -> Callable[[], Theorem]:
    _PROOFS[proof.__name__] = proof
    return proof


def _given(formula: Formula, proof: Callable[[Theorem], Theorem]) -> Theorem:
    return discharge(formula, proof(assume(formula)))


def _by_induction(
    claim: Formula, base: Callable[[Formula], Theorem], step: Callable[[Formula, Theorem], Theorem]
) -> Theorem:
    successor = _given(claim, lambda hypothesis: step(substitute(claim, {k: k + 1}), hypothesis))
    return specialise(induct(for_all(k, claim), base(substitute(claim, {k: ZERO})), generalise(k, successor)), k)


def _next_power(base: Term) -> Theorem:
    return instance("power_of_sum", A=base, k=k, r=1)


def _inverse(term: Term, nonsingular: Theorem, side: int = 0) -> Theorem:
    return conjunct(detach(instance("inverse", A=term), nonsingular), side)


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


def difference_of(relation: Formula) -> Term:
    left, right = relation.args
    return left if right is ZERO or right.op == "zeros" else add(left, -right)


def vanishes(term: Term, small_norm: Theorem) -> Theorem:
    """From ‖t‖² ≤ 0, t = 0."""
    return applied(instance(lemma("zero_norm"), X=term), small_norm)


def nonzero_as(different: Theorem, goal: Formula) -> Theorem:
    """One `ne` from another whose sides differ by as much."""
    equal = parts_of(goal, "implies")[0]
    denied = parts_of(different.conclusion, "implies")[0]
    return restate(discharge(equal, detach(different, adapted(assume(equal), denied))), goal)


def positive_norm(different: Theorem) -> Theorem:
    """From a ≠ b, 0 < ‖a − b‖², for real or complex terms."""
    gap = difference_of(different.conclusion)
    goal = make("lt", (ZERO, norm(gap) ** 2))
    small = opposite(assume(~goal))
    equation = exposed(different.conclusion).args[0]
    if not gap.is_complex:
        return by_contradiction(goal, detach(different, by_algebra(equation, vanishes(gap, small))))
    halves = []
    for part, other, half in zip(parts(gap), parts(gap)[::-1], exposed(equation).args, strict=True):
        bound = by_algebra(norm(part) ** 2 <= 0, small, instance(lemma("nonnegative_norm"), X=other))
        halves.append(by_algebra(half, vanishes(part, bound)))
    return by_contradiction(goal, detach(different, conjoin(*halves)))


@_lemma
def zero_square() -> Theorem:
    def proof(small: Theorem) -> Theorem:
        zero = applied(instance("antisymmetry", a=a * a, b=0), small, signs.square(a))
        nonzero = assume(~eq(a, 0))
        return by_contradiction(
            eq(a, 0), detach(nonzero, by_algebra(eq(a, 0), (a.I, zero), (-a, _inverse(a, nonzero))))
        )

    return _given(a * a <= 0, proof)


@_lemma
def nonnegative_norm() -> Theorem:
    return adapted(signs.summed(i, signs.summed(j, signs.square(X[i, j]))), norm(X) ** 2 >= 0)


@_lemma
def zero_norm() -> Theorem:
    def proof(small: Theorem) -> Theorem:
        entry = signs.square(X[i, j])
        bounds = signs.above_term(j, entry, j), signs.above_term(i, signs.summed(j, entry), i)
        zero = detach(instance(lemma("zero_square"), a=X[i, j]), by_algebra(X[i, j] * X[i, j] <= 0, small, *bounds))
        hole = hole_for((i, j), a)
        return combine(eq(X, 0), from_entries((i, j), hole(i, j)), ((hole, generalised((i, j), zero)),), (), (), ())

    return _given(norm(X) ** 2 <= 0, proof)


@_lemma
def positive_reciprocal() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        product = signs.times(positive, signs.signed(opposite(assume(~(1 / a > 0)))))
        return by_contradiction(1 / a > 0, by_algebra(FALSE, product, (-1, _inverse(a, unequal(positive, ne(a, 0))))))

    return _given(a > 0, proof)


@_lemma
def zero_weighted_square() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        above = opposite(assume(~(b * b <= 0)))
        small = by_contradiction(
            b * b <= 0, by_algebra(FALSE, signs.times(conjunct(both, 0), above), conjunct(both, 1))
        )
        return detach(instance(lemma("zero_square"), a=b), small)

    return _given((a > 0) & (a * b * b <= 0), proof)


@_lemma
def zero_form() -> Theorem:
    def proof(facts: Theorem) -> Theorem:
        definite, scale, small = (conjunct(facts, place) for place in range(3))
        positive = detach(specialise(conjunct(definite, 1), x), assume(~eq(x, 0)))
        return by_contradiction(eq(x, 0), by_algebra(FALSE, signs.times(scale, positive), small))

    return _given(positive_definite(A) & (a > 0) & (a * (x.T @ A @ x) <= 0), proof)


def _semidefinite(square: Term, is_symmetric: Theorem, form: Callable[[Formula, Term], Theorem]) -> Theorem:
    variable, goal = exposed(positive_semidefinite(square)).args[1].args
    both = conjoin(adapted(is_symmetric, eq(square.T, square)), generalise(variable, form(goal, variable)))
    return restate(both, positive_semidefinite(square))


@_lemma
def semidefinite_inverse() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        semidefinite, right = conjunct(both, 0), _inverse(A, conjunct(both, 1))
        mirrored = congruent(lambda term: term.I, conjunct(semidefinite, 0))

        def form(goal: Formula, v: Term) -> Theorem:
            return by_algebra(goal, specialise(conjunct(semidefinite, 1), A.I @ v), (v.T @ A.I.T, right, v))

        return _semidefinite(A.I, mirrored, form)

    return _given(positive_semidefinite(A) & invertible(A), proof)


@_lemma
def semidefinite_exponential() -> Theorem:
    def proof(is_symmetric: Theorem) -> Theorem:
        half, mirrored = exp(A / 2), congruent(lambda term: exp(term / 2), is_symmetric)

        def form(goal: Formula, v: Term) -> Theorem:
            uses = (v.T, mirrored, half @ v), (-v.T, exp_of_sum(A / 2, A / 2), v)
            return by_algebra(goal, instance(lemma("nonnegative_norm"), X=half @ v), *uses)

        return _semidefinite(exp(A), congruent(exp, is_symmetric), form)

    return _given(symmetric(A), proof)


@_lemma
def invertible_exponential() -> Theorem:
    product = by_algebra(eq(exp(A) @ exp(-A), I_n), (-1, exp_of_sum(A, -A)), instance("exp_sum", 0, n=n))
    return detach(instance(lemma("factor_of_identity"), A=exp(A), B=exp(-A)), product)


@_lemma
def definite_if_invertible() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        root, S = detach(instance("matrix_root", A=A), conjunct(both, 0)), sqrt(A)
        variable, implication = exposed(positive_definite(A)).args[1].args
        nonzero, goal = implication.args
        uses = (variable.T, conjunct(root, 1), variable), (variable.T, conjunct(conjunct(root, 0), 0), S @ variable)
        image = vanishes(S @ variable, by_algebra(norm(S @ variable) ** 2 <= 0, opposite(assume(~goal)), *uses))
        inverse = _inverse(S, detach(lemma("root_is_invertible"), both), 1)
        zero = by_algebra(eq(variable, 0), (S.I, image), (-1, inverse, variable))
        everywhere = generalise(variable, _given(nonzero, lambda h: by_contradiction(goal, detach(h, zero))))
        return restate(conjoin(conjunct(conjunct(both, 0), 0), everywhere), positive_definite(A))

    return _given(positive_semidefinite(A) & invertible(A), proof)


@_lemma
def definite_is_semidefinite() -> Theorem:
    def proof(definite: Theorem) -> Theorem:
        weak = exposed(positive_semidefinite(A)).args[1]
        variable, goal = weak.args
        at_zero = by_algebra(goal, (-variable.T @ A, assume(eq(variable, 0))))
        elsewhere = adapted(detach(specialise(conjunct(definite, 1), variable), assume(~eq(variable, 0))), goal)
        everywhere = generalise(variable, by_cases(eq(variable, 0), at_zero, elsewhere))
        return restate(conjoin(conjunct(definite, 0), everywhere), positive_semidefinite(A))

    return _given(positive_definite(A), proof)


def invertible_by_kernel(square: Term, witness: Term, refute: Callable[[Formula], Theorem | None]) -> Theorem | None:
    """Invertibility, if `refute` derives false from: the witness is nonzero and the matrix maps it to zero."""
    singular = assume(eq(det(square), 0))
    existence = detach(instance("singular", A=square), singular)
    variable, body = existence.conclusion.args
    absurdity = refute(substitute(body, {variable: witness}))
    return absurdity and restate(
        discharge(singular.conclusion, choose(existence, witness, absurdity)), invertible(square)
    )


@_lemma
def definite_is_invertible() -> Theorem:
    def proof(definite: Theorem) -> Theorem:
        def refute(kernel: Formula) -> Theorem:
            positive = detach(specialise(conjunct(definite, 1), x), conjunct(assume(kernel), 0))
            return by_algebra(FALSE, positive, (x.T, conjunct(assume(kernel), 1)))

        if (theorem := invertible_by_kernel(A, x, refute)) is None:
            raise Rejected("unreachable: `refute` always succeeds")
        return theorem

    return _given(positive_definite(A), proof)


@_lemma
def factor_of_identity() -> Theorem:
    def proof(product: Theorem) -> Theorem:
        one = chained(flipped(instance("det_diagonal", 2, n=n)), det_from(product, [A, B]))
        singular = assume(eq(det(A), 0))
        return restate(discharge(singular.conclusion, by_algebra(FALSE, one, (det(B), singular))), invertible(A))

    return _given(eq(A @ B, I_n), proof)


@_lemma
def orthogonal_is_invertible() -> Theorem:
    return _given(orthogonal(A), lambda h: detach(instance(lemma("factor_of_identity"), A=A, B=A.T), conjunct(h, 1)))


@_lemma
def lower_triangular() -> Theorem:
    upper = instance("det_triangular", A=A.T, C=Y.T, D=D.T)
    return adapted(upper, eq(det(block([[A, 0], [Y, D]])), det(A) * det(D)))


@_lemma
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


@_lemma
def power_intertwines() -> Theorem:
    def proof(swap: Theorem) -> Theorem:
        def step(goal: Formula, hypothesis: Theorem) -> Theorem:
            uses = (A**k, swap), (1, hypothesis, D), (1, _next_power(A), C), (-C, _next_power(D))
            return by_algebra(goal, *uses)

        return _by_induction(eq(A**k @ C, C @ D**k), by_algebra, step)

    return _given(eq(A @ C, C @ D), proof)


@_lemma
def power_of_product() -> Theorem:
    def proof(commute: Theorem) -> Theorem:
        slide = detach(instance(lemma("power_intertwines"), A=B, C=A, D=B), flipped(commute))

        def step(goal: Formula, hypothesis: Theorem) -> Theorem:
            growth = _next_power(A @ B), (-1, _next_power(A), B ** (k + 1)), (-(A**k @ A), _next_power(B))
            return by_algebra(goal, *growth, (1, hypothesis, A @ B), (A**k, slide, B))

        return _by_induction(eq((A @ B) ** k, A**k @ B**k), by_algebra, step)

    return _given(eq(A @ B, B @ A), proof)


@_lemma
def power_of_one() -> Theorem:
    return _by_induction(eq(I_n**k, I_n), by_algebra, lambda goal, last: by_algebra(goal, _next_power(I_n), last))


@_lemma
def power_of_diagonal() -> Theorem:
    def step(goal: Formula, hypothesis: Theorem) -> Theorem:
        entries = congruent(lambda entry: diag(from_entries(i, entry)), generalise(i, _next_power(x[i])))
        return by_algebra(goal, _next_power(diag(x)), (1, hypothesis, diag(x)), (-1, entries))

    return _by_induction(eq(diag(x) ** k, diag(from_entries(i, x[i] ** k))), by_algebra, step)


def _power_keeps_sign(relation: str) -> Theorem:
    def proof(sign: Theorem) -> Theorem:
        def step(goal: Formula, hypothesis: Theorem) -> Theorem:
            return by_algebra(goal, signs.times(hypothesis, sign), (-1, _next_power(a)))

        return _by_induction(make(relation, (ZERO, a**k)), by_algebra, step)

    return _given(make(relation, (ZERO, a)), proof)


@_lemma
def nonnegative_power() -> Theorem:
    return _power_keeps_sign("le")


@_lemma
def positive_power() -> Theorem:
    return _power_keeps_sign("lt")


def _compare_squares(relation: str) -> Theorem:
    """If 0 ≤ b and a² is below b², so is a."""
    goal = make(relation, (a, b))

    def proof(both: Theorem) -> Theorem:
        sign, squares, above = conjunct(both, 0), conjunct(both, 1), signs.signed(opposite(assume(~goal)))
        total = by_algebra(make(exposed(above.conclusion).op, (ZERO, a + b)), above, (2, sign))
        return by_contradiction(goal, by_algebra(FALSE, squares, signs.times(above, total)))

    return _given((b >= 0) & make(relation, (a * a, b * b)), proof)


@_lemma
def le_by_squares() -> Theorem:
    return _compare_squares("le")


@_lemma
def lt_by_squares() -> Theorem:
    return _compare_squares("lt")


@_lemma
def below_absolute() -> Theorem:
    root = detach(instance("root", a=a * a), signs.square(a))
    squares = by_algebra(a * a <= abs(a) * abs(a), (-1, conjunct(root, 1)))
    return applied(instance(lemma("le_by_squares"), a=a, b=abs(a)), conjunct(root, 0), squares)


@_lemma
def absolute_of_nonnegative() -> Theorem:
    def proof(sign: Theorem) -> Theorem:
        squares = by_algebra(abs(a) * abs(a) <= a * a, conjunct(detach(instance("root", a=a * a), signs.square(a)), 1))
        above = applied(instance(lemma("le_by_squares"), a=abs(a), b=a), sign, squares)
        return applied(instance("antisymmetry", a=abs(a), b=a), above, lemma("below_absolute"))

    return _given(a >= 0, proof)


def logarithm_of(value: Term, exponent: Term, equation: Theorem) -> Theorem:
    """From exp(t) = v, log v = t."""
    logs = congruent(log, adapted(equation, eq(exp(exponent), value)))
    return chained(flipped(logs), instance("logarithm", 0, a=exponent))


def exp_of_sum(one: Term, other: Term) -> Theorem:
    law = instance("exp_sum", 1, A=one, B=other)
    return detach(law, by_algebra(law.conclusion.args[0]))


@_lemma
def log_of_product() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        first, second = (detach(instance("logarithm", 1, a=t), conjunct(both, place)) for place, t in enumerate((a, b)))
        product = by_algebra(
            eq(exp(log(a) + log(b)), a * b), exp_of_sum(log(a), log(b)), (exp(log(b)), first), (a, second)
        )
        return logarithm_of(a * b, log(a) + log(b), product)

    return _given((a > 0) & (b > 0), proof)


@_lemma
def log_of_one() -> Theorem:
    return logarithm_of(ONE, ZERO, instance("exp_sum", 0, n=1))


@_lemma
def log_tangent() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        inverse = detach(instance("logarithm", 1, a=a), positive)
        return by_algebra(log(a) <= a - 1, instance("exp_tangent", 1, a=log(a)), inverse)

    return _given(a > 0, proof)


@_lemma
def semidefinite_determinant() -> Theorem:
    def proof(semidefinite: Theorem) -> Theorem:
        split = det_from(conjunct(detach(instance("matrix_root", A=A), semidefinite), 1), [sqrt(A), sqrt(A)])
        return by_algebra(det(A) >= 0, signs.square(det(sqrt(A))), (-1, split))

    return _given(positive_semidefinite(A), proof)


@_lemma
def nonzero_is_positive() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        zero = applied(instance("antisymmetry", a=a, b=0), opposite(assume(~(a > 0))), conjunct(both, 0))
        return by_contradiction(a > 0, detach(conjunct(both, 1), zero))

    return _given((a >= 0) & ne(a, 0), proof)


@_lemma
def nonzero_factor() -> Theorem:
    def proof(nonzero: Theorem) -> Theorem:
        return restate(_given(eq(a, 0), lambda zero: detach(nonzero, by_algebra(eq(a * b, 0), (b, zero)))), ne(a, 0))

    return _given(ne(a * b, 0), proof)


@_lemma
def positive_root() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        root = applied(instance("root", a=a), positive)
        squares = by_algebra(sqrt(a) * sqrt(a) > ZERO * ZERO, positive, (-1, conjunct(root, 1)))
        return applied(instance(lemma("lt_by_squares"), a=0, b=sqrt(a)), conjunct(root, 0), squares)

    return _given(a > 0, proof)


@_lemma
def nonzero_root() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        root = applied(instance("root", a=a), conjunct(both, 0))
        positive = applied(instance(lemma("nonzero_is_positive"), a=sqrt(a)), conjunct(root, 0), conjunct(both, 1))
        return by_algebra(a > 0, signs.times(positive, positive), conjunct(root, 1))

    return _given((a >= 0) & ne(sqrt(a), 0), proof)


@_lemma
def root_is_invertible() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        root = conjunct(detach(instance("matrix_root", A=A), conjunct(both, 0)), 1)
        product = by_algebra(eq(sqrt(A) @ (sqrt(A) @ A.I), I_n), (1, root, A.I), _inverse(A, conjunct(both, 1)))
        return detach(instance(lemma("factor_of_identity"), A=sqrt(A), B=sqrt(A) @ A.I), product)

    return _given(positive_semidefinite(A) & invertible(A), proof)


@_lemma
def inverse_is_unique() -> Theorem:
    def proof(product: Theorem) -> Theorem:
        left = _inverse(A, detach(lemma("factor_of_identity"), product), 1)
        return by_algebra(eq(A.I, B), (-A.I, product), (1, left, B))

    return _given(eq(A @ B, I_n), proof)


@_lemma
def cancel() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        return by_algebra(eq(X, 0), (a.I, conjunct(both, 1)), (-X, _inverse(a, conjunct(both, 0))))

    return _given(ne(a, 0) & eq(a * X, zeros(n, m)), proof)
