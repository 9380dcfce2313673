"""The laws by which entrywise products are worked."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from symeig.core.building import add, dot, multiply, node, ones
from symeig.core.substitution import substitute
from symeig.core.term import ONE, Term
from symeig.operators.entrywise.meaning import hadamard
from symeig.working.ring import defining_law, linear_law, transposing_law
from symeig.working.tables import ADJOINTS, DIFFERENTIALS, ENTRIES, Differential, Rank, Setting, law
from symeig.working.words import bag, shown, tidy, without, word_of

transposing_law("hadamard", "transpose of an entrywise product", lambda flip, a, b: hadamard(flip(a), flip(b)))
linear_law("hadamard", "the entrywise product distributes", Rank.EXPAND + 2)


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "hadamard" else [term]


@law("hadamard", "reorder the entrywise factors", Rank.ARRANGE)
def _usual_order(term: Term, setting: Setting) -> Iterator[Term]:
    yield setting.usual(term, (hadamard, bag(_factors(term))))


@law("hadamard", "ones change no entry", Rank.CANCEL)
def _by_ones(term: Term, _: Setting) -> Iterator[Term]:
    for one, other in (term.args, term.args[::-1]):
        if one is tidy(ones(*term.shape)):
            yield other


@law("hadamard", "an entry cancels its reciprocal", Rank.CANCEL)
def _by_reciprocal(term: Term, _: Setting) -> Iterator[Term]:
    factors = _factors(term)
    for factor in factors:
        is_reciprocal = factor.op == "entrywise" and tidy(factor.args[1]) is factor.args[0].I
        if is_reciprocal and (rest := without(factors, [factor, factor.args[2]])) is not None:
            yield reduce(hadamard, rest) if rest else ones(*term.shape)


@law("hadamard", "a transpose has the same diagonal", Rank.INWARD)
def _of_diagonal(term: Term, _: Setting) -> Iterator[Term]:
    for one, other in (term.args, term.args[::-1]):
        if one.op == "identity" and other.op == "transpose":
            yield hadamard(other.args[0], one)


def _across(moves: Callable[[Term], bool], weight: Term, one: Term, other: Term) -> Term:
    fixed, moving = (other, one) if moves(one) else (one, other)
    return dot(hadamard(weight, fixed), moving)


transposing_law(
    "entrywise", "transpose entry by entry", lambda flip, t, body, whole: node("entrywise", t, body, flip(whole))
)
defining_law("hadamard_quotient", "an entrywise quotient is a product with reciprocals")


def _spread(t: Term, body: Term, whole: Term) -> Term:
    """With the sums and products of the body as sums and entrywise products of arrays."""
    word = word_of(body)
    if t not in body.symbols or body is t:
        return whole if body is t else body * ones(*whole.shape)
    if body.op == "add":
        return add(*(_spread(t, summand, whole) for summand in body.args))
    if body.op not in ("mul", "neg"):
        return node("entrywise", t, shown(body), whole)
    constant = word._replace(scalars=tuple(scalar for scalar in word.scalars if t not in scalar.symbols)).term
    return constant * reduce(hadamard, (_spread(t, scalar, whole) for scalar in word.scalars if t in scalar.symbols))


@law("entrywise", "entry by entry", Rank.EXPAND)
def _by_parts(term: Term, _: Setting) -> Iterator[Term]:
    yield _spread(term.args[0], tidy(term.args[1]), term.args[2])


@law("mul", "a diagonal matrix scales the entries", Rank.EXPAND + 2)
def _scaling(term: Term, _: Setting) -> Iterator[Term]:
    for k, factor in enumerate(term.args[:-1]):
        if factor.op == "diag" and term.args[-1].columns is ONE and not term.is_scalar:
            yield multiply(*term.args[:k], hadamard(factor.args[0], multiply(*term.args[k + 1 :])))


def _of_function(d: Any, t: Term, body: Term, whole: Term) -> Term | None:
    return None if d.moves(body) else hadamard(_spread(t, d.by_scalar(t, body), whole), d(whole))


DIFFERENTIALS.add(entrywise=Differential("chain rule, entry by entry", _of_function))
ENTRIES.add(
    hadamard=lambda entry, a, b: entry(a) * entry(b),
    entrywise=lambda entry, t, body, whole: substitute(body, {t: entry(whole)}),
)
ADJOINTS.add(hadamard=Differential("an entrywise factor crosses the inner product", _across))
