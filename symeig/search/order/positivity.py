"""The sign of a term from its form alone: sums, products, squares, and what the families add.

It is cheap, so it settles most side conditions before any search begins.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from typing import cast

from symeig.core.building import HALF, ZERO, add, literal, multiply
from symeig.core.counts import at_most, difference, is_dimension, is_natural
from symeig.core.definitions import exposed, squared_norm
from symeig.core.formulas import ne, positive_semidefinite
from symeig.core.substitution import apart_from
from symeig.core.term import ONE, Formula, Term, make
from symeig.kernel import Theorem
from symeig.kernel.logic import conjunct, specialise
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, by_algebra, instance, unequal
from symeig.search.instantiation import lookup
from symeig.search.lemmas import lemma
from symeig.search.order import signs
from symeig.search.tables import SIGNS, Stage, tactic

Sign = tuple[bool, Callable[[], Theorem]]  # whether it is strict, and a proof of 0 < t or 0 ≤ t


def _above_zero(term: Term, is_strict: bool) -> Formula:
    return make("lt" if is_strict else "le", (ZERO, term))


def positive_count(count: Term) -> Theorem:
    return adapted(instance("natural", k=difference(count, ONE)), _above_zero(count, True))


def _squared(term: Term) -> Term | None:
    """The t for which the term is tᵀt or tr(tᵀt)."""
    product = term.args[0] if term.op == "trace" else term
    if product.op == "mul" and len(product.args) == 2:
        left, right = product.args
        if (left.op == "transpose" and left.args[0] is right) or (right.op == "transpose" and right.args[0] is left):
            return right
    return None


class Signs:
    def __init__(self, context: Context) -> None:
        self.context = context

    def stated(self, formula: Formula) -> Theorem | None:
        return lookup(self.context, formula, -1)

    def __call__(self, term: Term) -> Sign | None:
        for is_strict in (True, False) if term.symbols else ():
            if theorem := self.stated(_above_zero(term, is_strict)):
                return self.sharpened(term, (is_strict, lambda: theorem))
        found = self.by_form(exposed(term))
        if found is None:
            return None
        return self.sharpened(term, (found[0], lambda: adapted(found[1](), _above_zero(term, found[0]))))

    def sharpened(self, term: Term, sign: Sign) -> Sign:
        if not sign[0] and (nonzero := self.stated(ne(term, 0))):
            return True, lambda: applied(instance(lemma("nonzero_is_positive"), a=term), sign[1](), nonzero)
        if not sign[0] and (nonzero := self.stated(ne(term**HALF, 0))):
            return True, lambda: applied(instance(lemma("nonzero_root"), a=term), sign[1](), nonzero)
        return sign

    def all_of(self, terms: tuple[Term, ...]) -> list[Sign] | None:
        found = []
        for term in terms:
            if not term.is_scalar or (sign := self(term)) is None:
                return None
            found.append(sign)
        return found

    def by_form(self, term: Term) -> Sign | None:
        if (value := literal(term)) is not None:
            return (value > 0, lambda: by_algebra(_above_zero(term, value > 0))) if value >= 0 else None
        if is_natural(term):
            return (
                (True, lambda: positive_count(term))
                if at_most(ONE, term)
                else (False, lambda: instance("natural", k=term))
            )
        if (root := _squared(term)) is not None:
            if theorem := self.stated(_above_zero(squared_norm(root), True)):
                return True, lambda: theorem
            return False, lambda: instance(lemma("nonnegative_norm"), X=root)
        is_form = (
            term.op == "mul"
            and len(term.args) > 2
            and term.args[0] is term.args[-1].T
            and term.args[-1].rows is not ONE
        )
        if is_form and (definite := self.stated(positive_semidefinite(multiply(*term.args[1:-1])))):
            return False, lambda: specialise(conjunct(definite, 1), term.args[-1])
        match term.op, term.args:
            case "add", summands if parts := self.all_of(summands):
                is_strict = any(strict for strict, _ in parts)
                return is_strict, lambda: by_algebra(_above_zero(term, is_strict), *(prove() for _, prove in parts))
            case "mul", factors if parts := self.all_of(factors):
                return all(strict for strict, _ in parts), lambda: reduce(signs.times, (prove() for _, prove in parts))
            case "div", (top, bottom) if (parts := self.all_of((top, bottom))) and parts[1][0]:
                law = instance(lemma("positive_reciprocal"), a=bottom)
                return parts[0][0], lambda: signs.times(parts[0][1](), applied(law, parts[1][1]()))
            case op, args if op in SIGNS:
                return cast("Sign | None", SIGNS[op](self, *args))
            case "sum", _:
                i, body = apart_from(term, self.context.symbols).args
                if sign := self(body):
                    is_strict = sign[0] and is_dimension(i.args[0])
                    return is_strict, lambda: signs.summed(i, signs.signed(sign[1]()), is_strict)
        return None


def _summands(term: Term, sign: int) -> Iterator[tuple[Term, int]]:
    if term.op in ("add", "neg"):
        for inner in term.args:
            yield from _summands(inner, -sign if term.op == "neg" else sign)
    elif term is not ZERO:
        yield term, sign


def _uncancelled(small: Term, large: Term) -> Term | None:
    """The difference as a sum of written terms, if none of them is left with a minus sign."""
    if small is ZERO:
        return large
    counts: Counter[Term] = Counter()
    for term, sign in (*_summands(large, 1), *_summands(small, -1)):
        counts[term] += sign
    return add(*counts.elements()) if min(counts.values(), default=0) >= 0 else None


@tactic("", Stage.AT_ONCE, effort=-1)
def by_positivity(context: Context, goal: Formula, _: int) -> Theorem | None:
    relation = exposed(goal)
    if relation.op == "implies" and relation.args[1].op == "false":
        equation = exposed(relation.args[0])
        if equation.op == "eq" and equation.args[1] is ZERO and (sign := Signs(context)(equation.args[0])) and sign[0]:
            return unequal(signs.signed(sign[1]()), goal)
    if relation.op not in ("le", "lt"):
        return None
    small, large = relation.args
    if at_most(small, large, relation.op == "lt"):
        return adapted(instance("natural", k=difference(large, small + 1 if relation.op == "lt" else small)), goal)
    if (
        (rest := _uncancelled(small, large)) is not None
        and (sign := Signs(context)(rest))
        and (sign[0] or relation.op == "le")
    ):
        return adapted(sign[1](), goal)
    return None
