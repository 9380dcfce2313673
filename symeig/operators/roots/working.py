"""The laws by which roots and norms are worked."""

from collections.abc import Callable, Iterator

from symeig.core.building import dot, multiply, trace
from symeig.core.definitions import squared_norm
from symeig.core.formulas import eq
from symeig.core.term import ONE, Formula, Term
from symeig.operators.roots.meaning import norm, sqrt
from symeig.working.ring import transposing_law
from symeig.working.tables import CRITERIA, DIFFERENTIALS, Differential, Rank, Setting, law
from symeig.working.words import summands, without, word_of


def _squares(term: Term, ops: tuple[str, ...], square: Callable[[Term], Term]) -> Iterator[Term]:
    for k, factor in enumerate(term.args):
        base = factor.args[0] if factor.op == "inverse" else factor
        if base.op in ops and factor in term.args[k + 1 : None if factor.is_scalar else k + 2]:
            value = square(base.args[0])
            after = without(term.args[k + 1 :], [factor]) or ()
            yield multiply(*term.args[:k], value if base is factor else value.I, *after)


@law("mul", "the square of a square root", Rank.CANCEL)
def _of_root(term: Term, _: Setting) -> Iterator[Term]:
    return _squares(term, ("sqrt",), lambda inner: inner)


@law("mul", "a squared norm is an inner product", Rank.INWARD - 2)
def _of_norm(term: Term, _: Setting) -> Iterator[Term]:
    return _squares(term, ("norm", "abs"), lambda inner: trace((inner.H if inner.is_complex else inner.T) @ inner))


@law("sqrt", "the root of the square of what is nonnegative", Rank.CANCEL)
def _of_square(term: Term, setting: Setting) -> Iterator[Term]:
    word = word_of(term.args[0])
    if term.args[0] is ONE:
        yield ONE
    if term.is_scalar and word.weight == 1 and len(word.scalars) == 2 and len(set(word.scalars)) == 1:
        yield from word.scalars[:1] if setting.follows(word.scalars[0] >= 0) else ()


@law("norm", "definition of the norm", Rank.UNFOLD)
def _as_root(term: Term, _: Setting) -> Iterator[Term]:
    yield sqrt(squared_norm(term.args[0]))


@law("norm", "a scalar comes out of a norm", Rank.INWARD)
def _of_multiple(term: Term, _: Setting) -> Iterator[Term]:
    if (word := word_of(term.args[0])).scale is not ONE and word.letters:
        scalars = (abs(scalar) for scalar in word.scalars)
        yield multiply(abs(word.weight), *scalars, norm(multiply(*word.letters)))


transposing_law("sqrt", "the square root is symmetric", lambda _, inner: sqrt(inner))


@CRITERIA.of("zero_norm")
def _by_zero_norm(claim: Formula, _: Setting) -> Iterator[tuple[list[Formula], str]]:
    if claim.op == "eq" and not claim.args[0].is_scalar and not summands(claim.args[1]):
        yield [eq(norm(claim.args[0]) ** 2, 0)], "only zero has the norm 0"


def _of_squared_norm(d: Callable[[Term], Term], base: Term, exponent: Term) -> Term | None:
    return 2 * dot(base.args[0], d(base.args[0])) if exponent.data == 2 else None


DIFFERENTIALS.add(
    power_norm=Differential("derivative of a squared norm", _of_squared_norm),
    norm=Differential("derivative of a norm", lambda d, inner: dot(inner, d(inner)) / norm(inner)),
    sqrt=Differential("derivative of the square root", lambda d, inner: d(inner) / (2 * sqrt(inner))),
)
