"""The inequalities between ranks. All come from the distance of a matrix to the projection X⁺X."""

from symeig.core.building import block, identity, multiply, zeros
from symeig.core.definitions import squared_norm
from symeig.core.formulas import conjunction, eq, implies, invertible, positive_definite
from symeig.core.symbols import matrix, sizes
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.operators.determinants.meaning import det
from symeig.operators.pseudoinverses.lemmas import G, pseudoinverse_of_gram, pseudoinverse_of_transpose
from symeig.operators.pseudoinverses.meaning import pinv, rank
from symeig.operators.roots.meaning import sqrt
from symeig.search.context import Context
from symeig.search.derived import instance
from symeig.search.lemmas import A, C, D, I_m, I_n, X, lemma, m, n, x
from symeig.search.order.estimates import Survey, estimated_in
from symeig.search.outlines import Steps, outlined
from symeig.search.tables import Stage, estimates, tactic

p, q = sizes("p q")
Y, Z = matrix("Y", m, p), matrix("Z", p, q)


def _square(term: Term) -> Theorem:
    return instance(lemma("nonnegative_norm"), X=term)


@outlined(implies(eq(X @ D, X), rank(X) <= squared_norm(D)))
def rank_below_fixer() -> Steps:
    yield _square(D - G @ X)


@outlined(eq(rank(X.T), rank(X)))
def rank_of_transpose() -> Steps:
    yield pseudoinverse_of_transpose(X=X)


@outlined((rank(X) >= 0) & (rank(X) <= m) & (rank(X) <= n))
def rank_in_range() -> Steps:
    yield from map(_square, (G @ X, I_m - G @ X, I_n - X @ G))


@outlined(rank(X @ Y) <= rank(Y))
def rank_below_right_factor() -> Steps:
    yield rank_below_fixer(X=X @ Y, D=pinv(Y) @ Y)


@outlined(rank(X @ Y) <= rank(X))
def rank_below_left_factor() -> Steps:
    yield rank_below_right_factor(X=Y.T, Y=X.T)
    yield from (rank_of_transpose(X=X), rank_of_transpose(X=X @ Y))


@outlined(implies(eq(C @ X.T, 0), rank(X + C) <= rank(X) + rank(C)))
def rank_of_orthogonal_sum() -> Steps:
    yield eq(C @ G, 0) & eq(X @ pinv(C), 0)
    yield rank_below_fixer(X=X + C, D=G @ X + pinv(C) @ C)


@outlined(rank(X + C) <= rank(X) + rank(C))
def rank_of_sum() -> Steps:
    """The part of C in the row space of X goes with X."""
    yield rank_of_orthogonal_sum(X=X + C @ G @ X, C=C @ (I_m - G @ X))
    yield rank_below_right_factor(X=I_n + C @ G, Y=X)
    yield rank_below_left_factor(X=C, Y=I_m - G @ X)


@outlined(rank(X @ Y) + rank(Y @ Z) <= rank(Y) + rank(X @ Y @ Z))
def rank_of_three_factors() -> Steps:
    """Frobenius' inequality."""
    kept, lost = pinv(X @ Y) @ X @ Y, pinv(Y) @ Y - pinv(X @ Y) @ X @ Y
    yield eq(Y @ Z, Y @ kept @ Z + Y @ lost @ Z)
    yield rank_of_sum(X=Y @ kept @ Z, C=Y @ lost @ Z)
    yield rank_below_right_factor(X=Y @ pinv(X @ Y), Y=X @ Y @ Z)
    yield rank_below_left_factor(X=Y @ lost, Y=Z)
    yield rank_below_fixer(X=Y @ lost, D=lost)


@outlined(rank(X) + rank(Y) <= m + rank(X @ Y))
def rank_of_two_factors() -> Steps:
    """Sylvester's inequality."""
    yield rank_of_three_factors(X=X, Y=I_m, Z=Y)


W = matrix("W", n, p)
_pair = block([[X, W]])


@outlined(conjunction([rank(_pair) <= rank(X) + rank(W), rank(X) <= rank(_pair), rank(W) <= rank(_pair)]))
def rank_side_by_side() -> Steps:
    first, second = block([[I_m, zeros(m, p)]]), block([[zeros(p, m), identity(p)]])
    yield rank_of_sum(X=X @ first, C=W @ second)
    for part, place in ((X, first), (W, second)):
        yield from (rank_below_left_factor(X=part, Y=place), rank_below_left_factor(X=_pair, Y=place.T))


@outlined(implies(positive_definite(D), rank(X) <= rank(X @ D @ X.T)))
def rank_of_congruence() -> Steps:
    half = X @ sqrt(D)
    yield from (instance(lemma("root_is_invertible"), A=D), rank_below_left_factor(X=half, Y=sqrt(D).I))
    yield from (pseudoinverse_of_gram(X=half.T), rank_of_transpose(X=half))
    yield eq(rank(multiply(half, half.T)), rank(half))


@outlined(implies(eq(det(A), 0), rank(A) <= n - 1))
def rank_of_singular() -> Steps:
    yield instance("singular")
    yield _square(I_n - pinv(A) @ A - x @ x.T / (x.T @ x))


@outlined(implies(n <= rank(A), invertible(A)))
def invertible_by_rank() -> Steps:
    yield instance(lemma("zero_norm"), X=I_n - A @ pinv(A))
    yield instance(lemma("factor_of_identity"), A=A, B=pinv(A))


@outlined(implies(rank(X) <= 0, eq(X, 0)))
def zero_by_rank() -> Steps:
    yield instance(lemma("zero_norm"), X=G @ X)


@estimates("rank")
def _estimates(survey: Survey, term: Term, whole: Term) -> None:
    survey.take(rank_in_range, X=whole)
    if term is survey.terms[0]:
        survey.visit(*map(rank, survey.sides()))
    if whole.rows is whole.columns and survey.context.facts:
        survey.take(rank_of_singular, A=whole)
    if whole.op == "transpose":
        survey.follow(rank_of_transpose, X=whole.args[0])
    if whole.op == "block" and whole.data == (1, 2):
        survey.follow(rank_side_by_side, X=whole.args[0], W=whole.args[1])
    if whole.op == "block" and whole.data == (2, 1):
        survey.take(rank_of_transpose, X=whole)
        survey.follow(rank_side_by_side, X=whole.args[0].T, W=whole.args[1].T)
    for left, right in survey.products(whole):
        for law in (rank_below_left_factor, rank_below_right_factor, rank_of_two_factors):
            survey.follow(law, X=left, Y=right)
        for first, second in survey.products(left):
            survey.take(rank_of_three_factors, X=first, Y=second, Z=right)
            if survey.in_force.space.form(first.T) == survey.in_force.space.form(right):
                survey.follow(rank_of_congruence, X=first, D=second)
    for one, other in survey.sums(term):
        survey.take(rank_of_sum, X=one, C=other)


@tactic("invertible eq", Stage.RECAST, 10)
def by_rank(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """Where ranks are known, one may be full, or zero."""
    has_rank = any(term.op == "rank" for theorem in context.theorems for term in estimated_in(theorem.conclusion))
    if not has_rank or goal.args[0].is_scalar or (goal.op == "eq" and goal.args[1].op != "zeros"):
        return None
    law, name = (invertible_by_rank, "A") if goal.op == "invertible" else (zero_by_rank, "X")
    return next((fact.theorem for fact in law.facts(context, effort, **{name: goal.args[0]})), None)
