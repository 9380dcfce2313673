"""Theorems of the form 0 ≤ t or 0 < t, built from squares, products and sums."""

from symeig.core.building import ZERO, from_entries, sum_over
from symeig.core.definitions import exposed
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import Term, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import detach, generalise, specialise
from symeig.search.derived import adapted, applied, by_algebra, instance


def signed(inequality: Theorem) -> Theorem:
    """The inequality with 0 on its left."""
    formula = exposed(inequality.conclusion)
    return adapted(inequality, formula if formula.args[0] is ZERO else make(formula.op, (ZERO, gap_of(formula)[1])))


def value_of(sign: Theorem) -> Term:
    return exposed(sign.conclusion).args[1]


def is_strict(sign: Theorem) -> bool:
    return exposed(sign.conclusion).op == "lt"


def weakened(sign: Theorem) -> Theorem:
    return adapted(sign, make("le", (ZERO, value_of(sign))))


def square(term: Term) -> Theorem:
    return instance("square", a=term)


def times(one: Theorem, other: Theorem) -> Theorem:
    law = "positive_product" if is_strict(one) and is_strict(other) else "nonnegative_product"
    return applied(instance(law, a=value_of(one), b=value_of(other)), one, other)


def above_term(index: Term, sign: Theorem, position: Term) -> Theorem:
    """From 0 ≤ t(i) for an arbitrary i: t(position) ≤ the sum of t."""
    term = value_of(sign)
    entries = from_entries(index, term)
    law = instance("sum_bounds_term", x=entries, j=position)
    every = generalise(index, adapted(weakened(sign), entries[index] >= 0))
    return adapted(detach(law, every), substitute(term, {index: position}) <= sum_over(index, term))


def summed(index: Term, sign: Theorem, strictly: bool = False) -> Theorem:
    """From 0 ≤ t(i) for an arbitrary i, 0 ≤ the sum of t. With `strictly`, both are strict."""
    term = value_of(sign)
    if strictly:
        first = specialise(generalise(index, sign), ZERO)
        return by_algebra(sum_over(index, term) > 0, above_term(index, sign, ZERO), first)
    return detach(instance("nonnegative_sum", f=Lambda((index,), term)), generalise(index, weakened(sign)))
