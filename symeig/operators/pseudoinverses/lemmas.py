"""What follows from Penrose's equations."""

from symeig.core.building import multiply
from symeig.core.formulas import conjunction, eq, for_all, implies, invertible, positive_semidefinite, symmetric
from symeig.core.term import Term
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, conjoin, conjunct, generalise, specialise
from symeig.operators.pseudoinverses.meaning import penrose, pinv
from symeig.search.derived import Use, by_algebra, congruent, instance
from symeig.search.lemmas import A, D, X, Y, a, given, lemma, proves_lemma, x
from symeig.search.outlines import Steps, outlined

G = pinv(X)


def absorbing(X: Term, G: Term) -> Term:
    """These let rewriting do without the two equations that only say that a product is symmetric."""
    words = (X.T, X, G), (G, X, X.T), (G, G.T, X.T), (X.T, G.T, G)
    return conjunction([eq(multiply(*word), rest) for word, rest in zip(words, (X.T, X.T, G, G), strict=True)])


def _absorbed(X: Term, G: Term, equations: Theorem) -> list[Theorem]:
    first, second, left, right = (conjunct(equations, place) for place in range(4))
    mirrored, goals = congruent(lambda term: term.T, first), absorbing(X, G).args
    uses: list[tuple[Theorem, Use]] = [(mirrored, (-X.T, left)), (mirrored, (-1, right, X.T))]
    uses += [(second, (G, left)), (second, (1, right, G))]
    return [by_algebra(goal, *use) for goal, use in zip(goals, uses, strict=True)]


@proves_lemma
def pseudoinverse_absorbs() -> Theorem:
    return conjoin(*_absorbed(X, G, instance("penrose", C=X)))


@proves_lemma
def pseudoinverse_is_unique() -> Theorem:
    """Both are GXY."""

    def proof(equations: Theorem) -> Theorem:
        ours, theirs = _absorbed(X, G, instance("penrose", C=X)), _absorbed(X, Y, equations)
        to_left = (-1, ours[2]), (-G @ G.T, theirs[0]), (1, ours[2], X @ Y)
        to_right = theirs[3], (1, ours[1], Y.T @ Y), (-G @ X, theirs[3])
        return by_algebra(eq(G, Y), *to_left, *to_right)

    return given(penrose(X, Y), proof)


def unique(X: Term, Y: Term) -> Theorem:
    return instance(lemma("pseudoinverse_is_unique"), X=X, Y=Y)


@outlined(eq(pinv(X.T), G.T))
def pseudoinverse_of_transpose() -> Steps:
    yield unique(X.T, G.T)


@outlined(eq(pinv(X.T @ X), G @ G.T))
def pseudoinverse_of_gram() -> Steps:
    yield unique(X.T @ X, G @ G.T)


@outlined(eq(pinv(a * X), G / a))
def pseudoinverse_of_multiple() -> Steps:
    yield eq(a, 0), penrose(a * X, G / a)
    yield unique(a * X, G / a)


@outlined(eq(pinv(x), x.T / (x.T @ x)))
def pseudoinverse_of_column() -> Steps:
    yield eq(x, 0), penrose(x, x.T / (x.T @ x))
    yield unique(x, x.T / (x.T @ x))


@outlined(implies(invertible(A), eq(pinv(A), A.I)))
def pseudoinverse_of_invertible() -> Steps:
    yield unique(A, A.I)


@outlined(implies(invertible(X.T @ X), eq(G, (X.T @ X).I @ X.T)))
def pseudoinverse_of_independent() -> Steps:
    yield unique(X, (X.T @ X).I @ X.T)


@outlined(implies(symmetric(A), eq(pinv(A).T, pinv(A)) & eq(A @ pinv(A), pinv(A) @ A)))
def pseudoinverse_of_symmetric() -> Steps:
    yield pseudoinverse_of_transpose(X=A)


@outlined(implies(positive_semidefinite(A), positive_semidefinite(pinv(A))))
def semidefinite_pseudoinverse() -> Steps:
    yield pseudoinverse_of_symmetric()
    yield generalise(x, specialise(conjunct(assume(positive_semidefinite(A)), 1), pinv(A) @ x))
    yield for_all(x, x.T @ pinv(A) @ x >= 0)


@outlined(implies(eq(A.T @ X, X), eq(G @ A, G)))
def absorbs_on_the_right() -> Steps:
    yield eq(G @ G.T @ X.T @ A, G)


@outlined(implies(eq(X @ D.T, X), eq(D @ G, G)))
def absorbs_on_the_left() -> Steps:
    yield eq(D @ X.T @ G.T @ G, G)
