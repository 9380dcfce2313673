"""Lemmas on roots and absolute values."""

from symeig.core.building import ZERO
from symeig.core.definitions import exposed
from symeig.core.formulas import FALSE, eq, ne
from symeig.core.term import make
from symeig.kernel import Theorem
from symeig.kernel.logic import assume, by_contradiction, conjunct, detach
from symeig.operators.roots.meaning import sqrt
from symeig.search.derived import applied, by_algebra, instance, opposite
from symeig.search.lemmas import a, b, given, lemma, proves_lemma
from symeig.search.order import signs


def _compare_squares(relation: str) -> Theorem:
    """If 0 ≤ b and a² is below b², so is a."""
    goal = make(relation, (a, b))

    def proof(both: Theorem) -> Theorem:
        sign, squares, above = conjunct(both, 0), conjunct(both, 1), signs.signed(opposite(assume(~goal)))
        total = by_algebra(make(exposed(above.conclusion).op, (ZERO, a + b)), above, (2, sign))
        return by_contradiction(goal, by_algebra(FALSE, squares, signs.times(above, total)))

    return given((b >= 0) & make(relation, (a * a, b * b)), proof)


@proves_lemma
def le_by_squares() -> Theorem:
    return _compare_squares("le")


@proves_lemma
def lt_by_squares() -> Theorem:
    return _compare_squares("lt")


@proves_lemma
def below_absolute() -> Theorem:
    root = detach(instance("root", a=a * a), signs.square(a))
    squares = by_algebra(a * a <= abs(a) * abs(a), (-1, conjunct(root, 1)))
    return applied(instance(lemma("le_by_squares"), a=a, b=abs(a)), conjunct(root, 0), squares)


@proves_lemma
def absolute_of_nonnegative() -> Theorem:
    def proof(sign: Theorem) -> Theorem:
        squares = by_algebra(abs(a) * abs(a) <= a * a, conjunct(detach(instance("root", a=a * a), signs.square(a)), 1))
        above = applied(instance(lemma("le_by_squares"), a=abs(a), b=a), sign, squares)
        return applied(instance("antisymmetry", a=abs(a), b=a), above, lemma("below_absolute"))

    return given(a >= 0, proof)


@proves_lemma
def positive_root() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        root = applied(instance("root", a=a), positive)
        squares = by_algebra(sqrt(a) * sqrt(a) > ZERO * ZERO, positive, (-1, conjunct(root, 1)))
        return applied(instance(lemma("lt_by_squares"), a=0, b=sqrt(a)), conjunct(root, 0), squares)

    return given(a > 0, proof)


@proves_lemma
def nonzero_root() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        root = applied(instance("root", a=a), conjunct(both, 0))
        positive = applied(instance(lemma("nonzero_is_positive"), a=sqrt(a)), conjunct(root, 0), conjunct(both, 1))
        return by_algebra(a > 0, signs.times(positive, positive), conjunct(root, 1))

    return given((a >= 0) & ne(sqrt(a), 0), proof)


@proves_lemma
def ordered_squares() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        gap = signs.signed(conjunct(both, 1))
        return by_algebra(a * a <= b * b, signs.square(b - a), (2, signs.times(conjunct(both, 0), gap)))

    return given((a >= 0) & (a <= b), proof)


@proves_lemma
def equal_by_squares() -> Theorem:
    def proof(facts: Theorem) -> Theorem:
        squares = conjunct(facts, 2)
        below = applied(lemma("le_by_squares"), conjunct(facts, 1), by_algebra(a * a <= b * b, squares))
        swapped = instance(lemma("le_by_squares"), a=b, b=a)
        above = applied(swapped, conjunct(facts, 0), by_algebra(b * b <= a * a, (-1, squares)))
        return applied(instance("antisymmetry"), below, above)

    return given((a >= 0) & (b >= 0) & eq(a * a, b * b), proof)
