"""The laws by which exponentials and logarithms are worked."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise

from symeig.core.building import add, identity, multiply
from symeig.core.formulas import eq
from symeig.core.term import Term
from symeig.operators.exponentials.meaning import exp, log
from symeig.working.ring import transposing_law
from symeig.working.tables import DIFFERENTIALS, Differential, Rank, Setting, law, nested
from symeig.working.words import negated, product, summands, tidy, without, word_of

nested("inverse", "exp", "the inverse of an exponential", lambda inner: exp(negated(inner)))
transposing_law("exp", "transpose of an exponential", lambda flip, inner: exp(flip(inner)))
nested("log", "exp", "the logarithm undoes the exponential", lambda inner: inner, Rank.CANCEL)
nested("exp", "log", "the exponential undoes the logarithm", lambda inner: inner, Rank.CANCEL)


@law("exp", "the exponential of zero", Rank.CANCEL)
def _of_zero(term: Term, _: Setting) -> Iterator[Term]:
    if not summands(term.args[0]):
        yield identity(term.rows)


def _joined(term: Term, setting: Setting, of_scalars: bool) -> Iterator[Term]:
    places = [k for k, factor in enumerate(term.args) if factor.is_scalar == of_scalars]
    for j, k in combinations(places, 2) if of_scalars else pairwise(places):
        one, other = term.args[j], term.args[k]
        if one.op == other.op == "exp" and setting.commute(one.args[0], other.args[0]):
            yield multiply(*term.args[:j], exp(one.args[0] + other.args[0]), *term.args[j + 1 : k], *term.args[k + 1 :])


@law("mul", "exponents add | exponential of a sum", Rank.ARRANGE)
def _scalars_joined(term: Term, setting: Setting) -> Iterator[Term]:
    return _joined(term, setting, of_scalars=True)


@law("mul", "exponents that commute add | exponential of a sum whose terms commute", Rank.ARRANGE)
def _matrices_joined(term: Term, setting: Setting) -> Iterator[Term]:
    return _joined(term, setting, of_scalars=False)


@law("mul", r"$e^{XY} X = X e^{YX}$, term by term in the series", Rank.ASIDE)
def _slid(term: Term, _: Setting) -> Iterator[Term]:
    for k, (one, other) in enumerate(pairwise(term.args)):
        if one.op == "exp" and len((word := word_of(one.args[0])).letters) > 1 and word.letters[0] is other:
            yield multiply(*term.args[:k], other, exp(word.with_letters(*word.letters[1:], other)), *term.args[k + 2 :])


@law("mul", "on an eigenvector, each term of the series acts as a number", Rank.ARRANGE)
def _on_eigenvector(term: Term, setting: Setting) -> Iterator[Term]:
    for k, (one, vector) in enumerate(pairwise(term.args)):
        for formula in setting.given if one.op == "exp" and not one.is_scalar else ():
            exponent, image = word_of(one.args[0]), word_of(tidy(formula.args[-1])) if formula.op == "eq" else None
            if image and image.letters == (vector,) and tidy(formula.args[0]) is product(*exponent.letters, vector):
                yield multiply(exp(exponent.scale * image.scale), *term.args[:k], *term.args[k + 1 :])


@law("exp", "a multiple of $I$ commutes with everything", Rank.INWARD)
def _of_shift(term: Term, _: Setting) -> Iterator[Term]:
    for shift in summands(term.args[0]) if not term.is_scalar else ():
        if not word_of(shift).letters:
            rest = without(summands(term.args[0]), [shift])
            yield multiply(exp(word_of(shift).scale), exp(add(*rest)) if rest else identity(term.rows))


def _by_square(name: str, square: Callable[[Term], Term], value: Callable[[Term, Term], Term]) -> None:
    """The series of exp(tA), summed with the help of what A² is."""

    def rewrite(term: Term, setting: Setting) -> Iterator[Term]:
        word = word_of(term.args[0])
        if len(word.letters) == 1 and setting.given and setting.follows(eq((A := word.letters[0]) @ A, square(A))):
            yield value(word.scale, A)

    law("exp", name, Rank.UNFOLD)(rewrite)


_by_square("the series stops, since the square is zero", lambda A: 0 * A, lambda t, A: identity(A.rows) + t * A)
_by_square(
    "sum the series, in which all powers are equal", lambda A: A, lambda t, A: identity(A.rows) + (exp(t) - 1) * A
)
_by_square(
    "sum the even and the odd terms of the series, since the square is $I$",
    lambda A: identity(A.rows),
    lambda t, A: (exp(t) + exp(-t)) / 2 * identity(A.rows) + (exp(t) - exp(-t)) / 2 * A,
)
nested("log", "sqrt", "logarithm of a root", lambda inner: log(inner) / 2)


@law("log", "logarithm of a product", Rank.INWARD)
def _of_product(term: Term, setting: Setting) -> Iterator[Term]:
    word = word_of(term.args[0])
    factors = [*[word._replace(scalars=()).term] * (word.weight != 1), *word.scalars]
    plain = [factor.args[0] if factor.op == "inverse" else factor for factor in factors]
    if plain != [term.args[0]] and all(setting.follows(factor > 0) for factor in plain):
        yield add(*(log(base) if base is factor else -log(base) for base, factor in zip(plain, factors, strict=True)))


@law("log", "logarithm of a power", Rank.INWARD)
def _of_power(term: Term, setting: Setting) -> Iterator[Term]:
    if (inner := term.args[0]).op == "power" and setting.follows(inner.args[0] > 0):
        yield inner.args[1] * log(inner.args[0])


DIFFERENTIALS.add(
    exp=Differential("derivative of the exponential", lambda d, inner: exp(inner) * d(inner)),
    log=Differential("derivative of the logarithm", lambda d, inner: d(inner) / inner),
)
