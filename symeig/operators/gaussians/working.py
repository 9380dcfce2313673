"""The normal density, integrals against it, and the moments that only a Gaussian has."""

from collections.abc import Callable, Iterator

from symeig.core.building import HALF, add, identity, multiply, trace
from symeig.core.outcomes import is_random
from symeig.core.substitution import substitute
from symeig.core.term import ONE, Term
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.gaussians.meaning import gaussian_density, normal
from symeig.operators.probability.meaning import covariance, expectation
from symeig.operators.probability.working import covaried
from symeig.operators.roots.meaning import sqrt
from symeig.operators.trigonometry.meaning import PI
from symeig.working.ring import transposed
from symeig.working.tables import DIFFERENTIALS, Differential, Rank, Setting, law, nested, theorem
from symeig.working.words import is_inner_product, summands, tidy, without, word_of


def _exponent(x: Term, mean: Term, spread: Term) -> Term:
    return -HALF * multiply(tidy(x - mean).T, spread.I, x - mean)


@law("density", "definition of the normal density", Rank.UNFOLD + 2)
def _written_out(term: Term, _: Setting) -> Iterator[Term]:
    yield exp(_exponent(*term.args)) / sqrt(det(2 * PI * term.args[2]))


nested(
    "log", "density", "logarithm of the normal density", lambda x, m, S: _exponent(x, m, S) - log(det(2 * PI * S)) / 2
)


def _against_density(term: Term) -> Iterator[tuple[Term, Term, Term, Term]]:
    """The x, m, Σ and f of ∫ 𝒩(x; m, Σ) f dx."""
    x, word = term.args[0], word_of(term.args[1])
    for bell in (factor for factor in word.scalars if factor.op == "density" and factor.args[0] is x):
        if all(x not in parameter.symbols for parameter in bell.args[1:]):
            yield x, bell.args[1], bell.args[2], word._replace(scalars=without(word.scalars, [bell]) or ()).term


def _is_shift(term: Term, x: Term) -> bool:
    return [summand for summand in summands(term) if x in summand.symbols] == [x]


@law("integral", "a density integrates to 1", Rank.CANCEL)
def _total(term: Term, _: Setting) -> Iterator[Term]:
    yield from (f for x, _m, _S, f in _against_density(term) if x not in f.symbols)


@law("integral", "the mean of a Gaussian", Rank.CANCEL)
def _mean(term: Term, _: Setting) -> Iterator[Term]:
    for x, mean, _S, f in _against_density(term):
        moving = [factor for factor in (f.args if f.op == "mul" else [f]) if x in factor.symbols]
        if len(moving) == 1 and (_is_shift(moving[0], x) or _is_shift(transposed(moving[0]), x)):
            yield substitute(f, {x: mean})


@law("integral", "the second moment of a Gaussian", Rank.INWARD - 4)
def _second_moment(term: Term, _: Setting) -> Iterator[Term]:
    for x, mean, spread, f in _against_density(term):
        factors = f.args if f.op == "mul" else ()
        if len(factors) < 2 or any(x in inner.symbols for inner in factors[1:-1]):
            continue
        first, *middle, last = factors
        at_mean = [] if tidy(x - mean) in (first, last) else [substitute(f, {x: mean})]
        if is_inner_product(f) and _is_shift(transposed(first), x) and _is_shift(last, x):
            yield add(trace(multiply(*middle, spread)), *at_mean)
        elif not middle and _is_shift(first, x) and _is_shift(transposed(last), x):
            yield add(spread, *at_mean)


@theorem("integral", "a marginal of a Gaussian keeps its own blocks", Rank.INWARD)
def _marginal(term: Term, _: Setting) -> Iterator[Term]:
    x, bell = term.args
    if bell.op == "density" and [arg.data for arg in bell.args] == [(2, 1), (2, 1), (2, 2)] and x in bell.args[0].args:
        kept = 1 - bell.args[0].args.index(x)
        yield gaussian_density(bell.args[0].args[kept], bell.args[1].args[kept], bell.args[2].args[3 * kept])


def _form(term: Term) -> tuple[Term, Term] | None:
    """The x and A of xᵀAx."""
    if is_inner_product(term) and transposed(term.args[0]) is (x := term.args[-1]):
        middle = multiply(identity(x.rows), *term.args[1:-1])
        return None if is_random(middle) else (x, middle)
    return None


@law("named", "Isserlis' theorem, for two quadratic forms in a Gaussian", Rank.INWARD)
def _of_forms(term: Term, setting: Setting) -> Iterator[Term]:
    one, other = map(_form, covaried(term) or (ONE, ONE))
    if one and other and one[0] is other[0] and setting.follows(normal(one[0])):
        (x, A), (_, B) = one, other
        mean, spread = expectation(x), covariance(x)
        yield trace(A @ spread @ (B + B.T) @ spread) + mean.T @ (A + A.T) @ spread @ (B + B.T) @ mean


def _of_density(d: Callable[[Term], Term], *arguments: Term) -> Term:
    return gaussian_density(*arguments) * d(log(gaussian_density(*arguments)))


def _of_logarithm(d: Callable[[Term], Term], density: Term) -> Term:
    return d(_exponent(*density.args) - log(det(2 * PI * density.args[2])) / 2)


DIFFERENTIALS.add(
    density=Differential("differentiate by way of the logarithm", _of_density),
    log_density=Differential("logarithm of the normal density", _of_logarithm),
)
