"""Lemmas on signs and sums of squares."""

from symeig.core.building import ZERO, add, from_entries
from symeig.core.definitions import exposed, parts, squared_norm
from symeig.core.formulas import FALSE, eq, ne
from symeig.core.term import Formula, Term, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import combine
from symeig.kernel.logic import assume, by_contradiction, conjoin, conjunct, detach, discharge, parts_of, restate
from symeig.search.derived import adapted, applied, by_algebra, generalised, hole_for, instance, opposite, unequal
from symeig.search.lemmas import X, a, b, given, i, inverse_law, j, lemma, proves_lemma
from symeig.search.order import signs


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
    goal = make("lt", (ZERO, squared_norm(gap)))
    small = opposite(assume(~goal))
    equation = exposed(different.conclusion).args[0]
    if not gap.is_complex:
        return by_contradiction(goal, detach(different, by_algebra(equation, vanishes(gap, small))))
    halves = []
    for part, other, half in zip(parts(gap), parts(gap)[::-1], exposed(equation).args, strict=True):
        bound = by_algebra(squared_norm(part) <= 0, small, instance(lemma("nonnegative_norm"), X=other))
        halves.append(by_algebra(half, vanishes(part, bound)))
    return by_contradiction(goal, detach(different, conjoin(*halves)))


@proves_lemma
def zero_square() -> Theorem:
    def proof(small: Theorem) -> Theorem:
        zero = applied(instance("antisymmetry", a=a * a, b=0), small, signs.square(a))
        nonzero = assume(~eq(a, 0))
        return by_contradiction(
            eq(a, 0), detach(nonzero, by_algebra(eq(a, 0), (a.I, zero), (-a, inverse_law(a, nonzero))))
        )

    return given(a * a <= 0, proof)


@proves_lemma
def nonnegative_norm() -> Theorem:
    return adapted(signs.summed(i, signs.summed(j, signs.square(X[i, j]))), squared_norm(X) >= 0)


@proves_lemma
def zero_norm() -> Theorem:
    def proof(small: Theorem) -> Theorem:
        entry = signs.square(X[i, j])
        bounds = signs.above_term(j, entry, j), signs.above_term(i, signs.summed(j, entry), i)
        zero = detach(instance(lemma("zero_square"), a=X[i, j]), by_algebra(X[i, j] * X[i, j] <= 0, small, *bounds))
        hole = hole_for((i, j), a)
        return combine(eq(X, 0), from_entries((i, j), hole(i, j)), ((hole, generalised((i, j), zero)),), (), (), ())

    return given(squared_norm(X) <= 0, proof)


@proves_lemma
def positive_reciprocal() -> Theorem:
    def proof(positive: Theorem) -> Theorem:
        product = signs.times(positive, signs.signed(opposite(assume(~(1 / a > 0)))))
        return by_contradiction(
            1 / a > 0, by_algebra(FALSE, product, (-1, inverse_law(a, unequal(positive, ne(a, 0)))))
        )

    return given(a > 0, proof)


@proves_lemma
def zero_weighted_square() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        above = opposite(assume(~(b * b <= 0)))
        small = by_contradiction(
            b * b <= 0, by_algebra(FALSE, signs.times(conjunct(both, 0), above), conjunct(both, 1))
        )
        return detach(instance(lemma("zero_square"), a=b), small)

    return given((a > 0) & (a * b * b <= 0), proof)


@proves_lemma
def nonzero_is_positive() -> Theorem:
    def proof(both: Theorem) -> Theorem:
        zero = applied(instance("antisymmetry", a=a, b=0), opposite(assume(~(a > 0))), conjunct(both, 0))
        return by_contradiction(a > 0, detach(conjunct(both, 1), zero))

    return given((a >= 0) & ne(a, 0), proof)


@proves_lemma
def nonzero_factor() -> Theorem:
    def proof(nonzero: Theorem) -> Theorem:
        return restate(given(eq(a, 0), lambda zero: detach(nonzero, by_algebra(eq(a * b, 0), (b, zero)))), ne(a, 0))

    return given(ne(a * b, 0), proof)
