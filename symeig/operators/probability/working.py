"""The laws by which expectations are worked."""

from collections.abc import Iterator

from symeig.core.building import add, multiply, zeros
from symeig.core.formulas import eq
from symeig.core.outcomes import is_random
from symeig.core.term import ONE, Term
from symeig.operators.probability.meaning import covariance, expectation, variance
from symeig.working.ring import AS_TRACE, as_trace, constants_outside, linearly, transposed
from symeig.working.tables import Rank, Setting, law
from symeig.working.words import is_inner_product, mapped, shown, summands, tidy, with_argument, word_of

_MEANS = "expectation conditional"


def _of_constants(term: Term) -> Term:
    """Without the signs of the mean before what is not random."""
    term = mapped(term, _of_constants)
    return term.args[1] if term.op in _MEANS.split() and not is_random(term.args[1]) else term


@law(_MEANS, "a constant is its own mean", Rank.CANCEL)
def _of_constant(term: Term, _: Setting) -> Iterator[Term]:
    if not is_random(term.args[1]):
        yield term.args[1]


@law(_MEANS, "expectation is linear", Rank.INWARD + 2)
def _linear(term: Term, _: Setting) -> Iterator[Term]:
    for result in filter(None, (linearly(term, 1), *constants_outside(term))):
        yield _of_constants(tidy(result))


@law(_MEANS, AS_TRACE, Rank.ARRANGE - 2)
def _of_form(term: Term, _: Setting) -> Iterator[Term]:
    return as_trace(term)


@law(_MEANS, "a scalar is its own transpose", Rank.ARRANGE - 2)
def _of_scaled_vector(term: Term, _: Setting) -> Iterator[Term]:
    """(aᵀx)x is (xxᵀ)a."""
    word = word_of(term.args[1])
    if len(word.scalars) == 1 and is_inner_product(scalar := word.scalars[0]) and word.letters and word.shape[1] is ONE:
        for letters in (scalar.args, tuple(map(transposed, scalar.args[::-1]))):
            if not is_random(letters[-1]):
                yield multiply(word.weight, with_argument(term, 1, multiply(*word.letters, *letters[:-1])), letters[-1])


def _has_independence(setting: Setting) -> bool:
    return any(formula.op in ("independent", "mutually") for formula in setting.given)


def _pair(term: Term) -> tuple[Term, Term] | None:
    """The x and y of 𝔼[xyᵀ]."""
    word = word_of(term.args[1])
    factors = (*word.scalars, *word.letters)
    if word.weight != 1 or len(factors) != 2 or factors[0].columns is not ONE or factors[1].rows is not ONE:
        return None
    return factors[0], transposed(factors[1])


@law("expectation", "a second moment is the covariance plus the product of the means", Rank.ARRANGE)
def _second_moment(term: Term, setting: Setting) -> Iterator[Term]:
    if pair := _pair(term):
        x, y = pair
        spreads = [covariance(x, y), covariance(y, x).T, *[covariance(x), variance(x)] * (x is y)]
        for spread in spreads:
            if (spread if spread.op == "named" else spread.args[0]) in setting.stated:
                yield spread + multiply(expectation(x), tidy(expectation(y).T))


@law("expectation", "by independence, the mean of a product is the product of the means", Rank.ARRANGE + 2)
def _of_independent(term: Term, setting: Setting) -> Iterator[Term]:
    body = term.args[1]
    for k in range(1, len(body.args)) if _has_independence(setting) and body.op == "mul" else ():
        split = multiply(expectation(multiply(*body.args[:k])), expectation(multiply(*body.args[k:])))
        if setting.follows(eq(term, split)):
            yield split


def _covaried(term: Term) -> tuple[Term, Term] | None:
    """The x and y of Cov(x, y), which holds them as what is known of them."""
    given = [arg.args[1] for arg in term.args[1:] if arg.op == "knowledge"]
    is_plain = term.name in ("Cov", "Var") and given and term.args[0].op == "expectation"
    return (tidy(given[0]), tidy(given[-1])) if is_plain else None


@law("named", "covariance is linear in each argument", Rank.INWARD)
def _of_sums(term: Term, _: Setting) -> Iterator[Term]:
    if (pair := _covaried(term)) and any(sum(map(is_random, summands(side))) > 1 for side in pair):
        alone = variance if term.name == "Var" else covariance
        terms = [(x, y) for x in summands(pair[0]) for y in summands(pair[1]) if is_random(x) and is_random(y)]
        yield add(*(alone(shown(x)) if x is y else covariance(shown(x), shown(y)) for x, y in terms))


@law("named", "what is independent has no covariance", Rank.HYPOTHESIS)
def _of_independent_pair(term: Term, setting: Setting) -> Iterator[Term]:
    if (
        (pair := _covaried(term))
        and pair[0] is not pair[1]
        and _has_independence(setting)
        and setting.follows(eq(term, 0))
    ):
        yield zeros(*term.shape)


@law("expectation", "the tower rule", Rank.CANCEL)
def _tower(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[1].op == "conditional":
        yield expectation(term.args[1].args[1])
