"""The laws by which expectations are worked."""

from collections.abc import Iterator
from itertools import takewhile

from symeig.core.building import add, identity, multiply, number, ones, trace, zeros
from symeig.core.formulas import eq
from symeig.core.outcomes import is_random
from symeig.core.term import ONE, Term
from symeig.operators.probability.meaning import covariance, expectation, variance
from symeig.operators.roots.meaning import norm
from symeig.working.ring import AS_TRACE, as_trace, constants_outside, expansion, linearly, transposed
from symeig.working.tables import Rank, Setting, law, theorem
from symeig.working.words import (
    is_inner_product,
    mapped,
    parts,
    product,
    shown,
    summands,
    summed,
    tidy,
    views,
    with_argument,
    word_of,
)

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


def _spelt(x: Term, y: Term, setting: Setting) -> Term:
    """Their covariance, as the hypotheses or the claim write it."""
    x, y = shown(x), shown(y)
    spellings = [*[covariance(x), variance(x)] * (x is y), covariance(x, y)]
    met = (spelling for where in (setting.stated, setting.terms) for spelling in spellings if spelling in where)
    return next(met, spellings[x is y and x.is_scalar])


@law("expectation", "a second moment is the covariance plus the product of the means", Rank.ARRANGE)
def _second_moment(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := _pair(term)) and any(_spelt(x, y, setting) in setting.stated for x, y in (pair, pair[::-1])):
        yield _spelt(*pair, setting) + multiply(expectation(pair[0]), tidy(expectation(pair[1]).T))


@law("expectation", "the mean of a square is its variance plus the square of the mean", Rank.INWARD - 4)
def _of_compound_square(term: Term, setting: Setting) -> Iterator[Term]:
    """For ‖u‖² or uᵀAu, where u is more than a symbol, so that this is not what is to be shown."""
    word, has_spread = word_of(term.args[1]), any(map(covaried, (*setting.stated, *setting.terms)))
    if word.weight != 1 or word.letters or not has_spread:
        return
    if len(word.scalars) == 2 and word.scalars[0] is (root := word.scalars[1]):
        u, middle = root.args[0] if root.op == "norm" else root, list[Term]()
    elif is_inner_product(body := term.args[1]) and transposed(body.args[0]) is body.args[-1]:
        *middle, u = body.args[1:]
    else:
        return
    if u.op in ("add", "mul") and u.columns is ONE and not any(map(is_random, middle)):
        mean = expectation(u)
        square = multiply(mean.T, *middle, mean) if middle else (mean if u.is_scalar else norm(mean)) ** 2
        yield trace(multiply(*middle, _spelt(u, u, setting))) + square


@law("expectation", "at mean zero, the second moment is the covariance", Rank.INWARD - 4)
def _central_moment(term: Term, setting: Setting) -> Iterator[Term]:
    pair = _pair(term)
    is_shifted = pair and all(x.op == "add" and all(p.op != "expectation" for p in parts(x)) for x in pair)
    if pair and is_shifted and all(setting.follows(eq(expectation(x), 0)) for x in pair):
        yield _spelt(*pair, setting)


@law("add", "factor | multiply out", Rank.INWARD - 2)
def _centred(term: Term, _: Setting) -> Iterator[Term]:
    """Ax − A𝔼x is A(x − 𝔼x)."""
    word, *others = map(word_of, term.args)
    *lead, x = word.letters or [ONE]
    if lead and is_random(x) and [other.term for other in others] == [tidy(-word.with_letters(*lead, expectation(x)))]:
        yield word.with_letters(*lead, x - expectation(x))


@law("expectation", "by independence, the mean of a product is the product of the means", Rank.ARRANGE + 2)
def _of_independent(term: Term, setting: Setting) -> Iterator[Term]:
    body = term.args[1]
    for k in range(1, len(body.args)) if _has_independence(setting) and body.op == "mul" else ():
        split = multiply(expectation(multiply(*body.args[:k])), expectation(multiply(*body.args[k:])))
        if setting.follows(eq(term, split)):
            yield split


def covaried(term: Term) -> tuple[Term, Term] | None:
    """The x and y of Cov(x, y), which holds them as what is known of them."""
    given = [arg.args[1] for arg in term.args[1:] if arg.op == "knowledge"]
    is_plain = term.op == "named" and term.name in ("Cov", "Var") and given and term.args[0].op == "expectation"
    return (tidy(given[0]), tidy(given[-1])) if is_plain else None


def _split(side: Term) -> tuple[Term, Term]:
    """A constant factor on the left, and the rest."""
    for word in reversed(list(views(side))):
        fixed = [scalar for scalar in word.scalars if not is_random(scalar)]
        lead = list(takewhile(lambda letter: not is_random(letter), word.letters))
        varying = [*filter(is_random, word.scalars), *word.letters[len(lead) :]]
        if len(varying) == 1 and (lead or fixed or word.weight != 1):
            return product(number(word.weight), *fixed, *lead), varying[0]
    return ONE, side


@theorem("named", r"$\operatorname{Cov}(Ax, By) = A \operatorname{Cov}(x, y) B^\top$", Rank.INWARD - 2)
def _of_multiples(term: Term, setting: Setting) -> Iterator[Term]:
    if pair := covaried(term):
        (A, x), (B, y) = map(_split, pair)
        if (A, B) != (ONE, ONE):
            yield multiply(A, _spelt(x, y, setting), B.T if B.op == "add" else transposed(B))


@theorem("named", "a constant shift changes no covariance", Rank.INWARD - 2)
def _of_shifted(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := covaried(term)) and not all(is_random(summand) for side in pair for summand in summands(side)):
        x, y = (summed(filter(is_random, summands(side)), side.shape) for side in pair)
        yield _spelt(x, y, setting) if summands(x) and summands(y) else zeros(*term.shape)


def _by_source(side: Term) -> Term:
    """With one term for each random vector."""
    found: dict[Term, list[Term]] = {}
    for summand in summands(expansion(side)):
        factor, source = _split(summand)
        found.setdefault(source, []).append(product(factor, identity(source.rows)))
    return tidy(add(*(multiply(summed(factors, factors[0].shape), source) for source, factors in found.items())))


@law("named", "collect the terms in each random vector", Rank.INWARD - 3)
def _regrouped(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := covaried(term)) and all(side.op == "add" for side in pair):
        sources = [_split(summand)[1] for summand in pair[0].args]
        if len(set(sources)) < len(sources) or any(source.op == "add" for source in sources):
            yield _spelt(_by_source(pair[0]), _by_source(pair[1]), setting)


@law("named", "this sum is a matrix product", Rank.INWARD)
def _of_total(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := covaried(term)) and pair[0] is pair[1] and pair[0].op == "sum":
        counter, body = pair[0].args
        if body.op == "part" and body.args[1] is counter and (whole := body.args[0]).shape == (counter.args[0], ONE):
            yield _spelt(total := multiply(ones(whole.rows).T, whole), total, setting)


@law("named", "covariance is linear in each argument", Rank.INWARD)
def _of_sums(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := covaried(term)) and any(side.op == "add" for side in pair):
        terms = [(x, y) for x in summands(pair[0]) for y in summands(pair[1])]
        if all(is_random(x) and is_random(y) for x, y in terms):  # constants go in a line of their own
            yield add(*(_spelt(x, y, setting) for x, y in terms))


@law("named", "the variance is the covariance of a term with itself", Rank.CANCEL)
def _respelt(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := covaried(term)) and term not in setting.stated and (usual := _spelt(*pair, setting)) in setting.stated:
        yield usual


@law("named", "swapping its arguments transposes a covariance", Rank.INWARD)
def _swapped(term: Term, setting: Setting) -> Iterator[Term]:
    if (pair := covaried(term)) and term not in setting.stated:
        other = _spelt(pair[1], pair[0], setting)
        yield from [other.T] * (other in setting.stated and pair[0] is not pair[1])


@law("named", "what is independent has no covariance", Rank.HYPOTHESIS)
def _of_independent_pair(term: Term, setting: Setting) -> Iterator[Term]:
    if (
        (pair := covaried(term))
        and pair[0] is not pair[1]
        and _has_independence(setting)
        and setting.follows(eq(term, 0))
    ):
        yield zeros(*term.shape)


@law("expectation", "the tower rule", Rank.CANCEL)
def _tower(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[1].op == "conditional":
        yield expectation(term.args[1].args[1])
