"""Sums, products, transposes and traces."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from itertools import product as choices
from math import prod

from symeig.core.building import add, diag, identity, multiply, ones, trace, zeros
from symeig.core.definitions import unfold
from symeig.core.formulas import eq
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Term
from symeig.working.tables import TRANSPOSES, Rank, Setting, law, nested
from symeig.working.words import (
    Word,
    bag,
    is_inner_product,
    key,
    mapped,
    parts,
    places,
    product,
    summands,
    tidy,
    with_argument,
    without,
    word_of,
)

_MOST_TERMS = 36  # of a product that is multiplied out at once


def transposed(term: Term) -> Term:
    """The transpose of a tidy term, moved in through sums, products and inverses."""
    if term.is_scalar:
        return term
    if term.op in ("add", "neg", "inverse", "power"):
        return tidy(mapped(term, transposed))
    if term.op == "mul":
        word = word_of(term)
        return product(word.scale, *map(transposed, reversed(word.letters or (identity(term.rows),))))
    if term.op in TRANSPOSES:
        return tidy(TRANSPOSES[term.op](transposed, *term.args))
    return tidy(term.T)


def transposing_law(op: str, name: str, rule: Callable[..., Term], rank: int = Rank.INWARD) -> None:
    """The transpose of an operator, from the map that transposes and the arguments."""
    TRANSPOSES.of(op)(rule)
    nested("transpose", op, name, partial(rule, transposed), rank)


def flipped(letters: Sequence[Term]) -> list[Term]:
    return [letter.args[0] if letter.op == "transpose" else letter.T for letter in reversed(letters)]


@law("transpose", "transpose of a product", Rank.INWARD)
def _transpose_of_product(term: Term, _: Setting) -> Iterator[Term]:
    if is_inner_product(inner := term.args[0]):
        yield multiply(*flipped(inner.args))
    elif inner.op in ("mul", "neg") and not inner.is_scalar:
        yield word_of(inner).with_letters(*flipped(word_of(inner).letters))


transposing_law("transpose", "transposing twice changes nothing", lambda _, inner: inner, Rank.CANCEL)
nested("transpose", "add", "transpose of a sum", lambda *terms: add(*map(transposed, terms)))
transposing_law("diag", "a diagonal matrix is symmetric", lambda _, vector: diag(vector))
nested("trace", "identity", "the trace of the identity is its size", lambda size: size, Rank.CANCEL)
nested("trace", "transpose", "a transpose has the same trace", trace)


def spread(factors: Sequence[Term], chosen: Sequence[int]) -> Term:
    options = [summands(factor) if k in chosen else (factor,) for k, factor in enumerate(factors)]
    return add(*(multiply(*choice) for choice in choices(*options)))


@law("mul neg", "multiply out | factor", Rank.EXPAND)
def multiplied_out(term: Term, _: object = None) -> Iterator[Term]:
    if term.op == "neg":
        if (inner := term.args[0]).op == "add":
            yield add(*(-summand for summand in inner.args))
        for result in multiplied_out(inner) if inner.op == "mul" else ():
            yield add(*(-summand for summand in result.args))
        return
    factors = [f for factor in term.args for f in (factor.args if _hides_sum(factor, term) else (factor,))]
    sums = [k for k, factor in enumerate(factors) if factor.op == "add"]
    if len(sums) > 1 and prod(len(factors[k].args) for k in sums) <= _MOST_TERMS:
        yield spread(factors, sums)
    yield from (spread(factors, [k]) for k in sums)


def _hides_sum(factor: Term, term: Term) -> bool:
    """As 2·xᵀ(y + z) does. Opened up, it is multiplied out in one line."""
    return is_inner_product(factor) and term.is_scalar and sum(map(is_inner_product, term.args)) == 1


@law("add", "factor | multiply out", Rank.ASIDE)
def _factored(term: Term, _: Setting) -> Iterator[Term]:
    words = [word_of(summand) for summand in term.args]
    for end in (0, -1) if all(len(word.letters) > 1 for word in words) else ():
        if len({word.letters[end] for word in words}) == 1:
            rest = add(*(word.with_letters(*(word.letters[:-1] if end else word.letters[1:])) for word in words))
            yield multiply(rest, words[0].letters[-1]) if end else multiply(words[0].letters[0], rest)


@law("add", "opposite terms cancel | add and subtract the same term", Rank.CANCEL)
def _opposites(term: Term, _: Setting) -> Iterator[Term]:
    rest = term.args
    for summand in term.args:
        if summand.op == "neg" and (fewer := without(rest, (summand, summand.args[0]))) is not None:
            rest = fewer
    if rest != term.args:
        yield add(*rest) if rest else zeros(*term.shape)


@law("add", "collect like terms | split a term", Rank.CANCEL + 2)
def collected(term: Term, _: object = None) -> Iterator[Term]:
    found: dict[Hashable, Word] = {}
    for word in map(word_of, term.args):
        like = found.get(mark := (bag(word.scalars), *map(key, word.letters)))
        found[mark] = like._replace(weight=like.weight + word.weight) if like else word
    if len(found) < len(term.args):
        yield add(*(word.term for word in found.values()))


def linearly(term: Term, place: int) -> Term | None:
    """An operator that is linear in this argument, spread over a sum there, with its constant scalars taken out."""
    pieces = []
    for word in map(word_of, summands(term.args[place])):
        inside = tuple(s for s in word.scalars if not s.symbols.isdisjoint(term.bound))
        outside = word._replace(scalars=tuple(s for s in word.scalars if s not in inside)).scale
        pieces.append(
            multiply(outside, with_argument(term, place, word._replace(weight=ONE.data, scalars=inside).term))
        )
    result = tidy(add(*pieces)) if pieces else zeros(*term.shape)
    return None if result is term else result


def constants_outside(term: Term) -> Iterator[Term]:
    """A sum or a mean, with transposes, traces and the constant factors at its ends taken out of it."""
    body = term.args[1]
    if body.op in ("transpose", "trace"):
        yield rebuild(body, (with_argument(term, 1, body.args[0]),))
    word = word_of(body)._replace(scalars=(), letters=body.args) if is_inner_product(body) else word_of(body)
    varying = [k for k, letter in enumerate(word.letters) if term.args[0] in letter.symbols]
    start, end = (varying[0], varying[-1] + 1) if varying else (0, 0)
    if end - start < len(word.letters):
        inner = with_argument(term, 1, multiply(word.scale, *word.letters[start:end]))
        yield multiply(*word.letters[:start], inner, *word.letters[end:])


def as_trace(term: Term) -> Iterator[Term]:
    """A sum or a mean of xᵀAx as that of tr(Axxᵀ), from which the A can come out."""
    if is_inner_product(body := term.args[1]) and all(term.args[0] in body.args[end].symbols for end in (0, -1)):
        yield with_argument(term, 1, trace(multiply(*body.args[1:], body.args[0])))


AS_TRACE = "a scalar is its own trace, and the trace is cyclic"


def linear_law(op: str, name: str, rank: int = Rank.INWARD + 2) -> None:
    """For an operator that is linear in each of its arguments."""

    def rewrite(term: Term, _: Setting) -> Iterator[Term]:
        yield from filter(None, (linearly(term, place) for place in places(term)))

    rewrite.__name__ = op
    law(op, name, rank)(rewrite)


def defining_law(op: str, name: str, rank: int = Rank.UNFOLD) -> None:
    """For an operator that has a definition."""

    def rewrite(term: Term, _: Setting) -> Iterator[Term]:
        yield from filter(None, [unfold(term)])

    rewrite.__name__ = op
    law(op, name, rank)(rewrite)


def recognising_law(op: str, values: str, name: str, applies: Callable[[Term], bool] = lambda _: True) -> None:
    """For a theorem that gives this operator a value of those kinds. The value is looked for in the claim."""

    def rewrite(term: Term, setting: Setting) -> Iterator[Term]:
        for value in setting.sides if applies(term) and any(term in parts(side) for side in setting.sides) else ():
            for part in parts(value):
                is_like = part.op in values.split() and part.shape == term.shape and part.symbols >= term.symbols
                if is_like and term not in parts(part) and setting.follows(eq(term, part)):
                    yield part

    law(op, name, Rank.UNFOLD + 6)(rewrite)


@law("", "by definition", Rank.ASIDE)
def _defined(term: Term, _: Setting) -> Iterator[Term]:
    """For the operators whose families have no better name for it."""
    is_leaf = not places(term) or term.bound or any(arg.is_complex for arg in term.args)
    yield from filter(None, [None if is_leaf else unfold(term)])


linear_law("trace", "the trace is linear")
linear_law("diag", "diag is linear")
defining_law("dot", "the inner product as a matrix product", Rank.INWARD)


def rotations(letters: Sequence[Term]) -> list[Term]:
    return [multiply(*letters[k:], *letters[:k]) for k in range(len(letters))]


def _traced_letters(term: Term) -> tuple[Term, ...]:
    word = word_of(term.args[0])
    return word.letters if word.scale is ONE else ()


@law("trace", "the trace is cyclic", Rank.ARRANGE)
def _usual_rotation(term: Term, setting: Setting) -> Iterator[Term]:
    if turns := rotations(_traced_letters(term)):
        scalars = [turn for turn in turns if turn.is_scalar]
        yield scalars[0] if scalars else setting.usual(term, ("turns", frozenset(map(key, turns))))


@law("trace", "the trace is cyclic", Rank.ASIDE)
def _any_rotation(term: Term, _: Setting) -> Iterator[Term]:
    yield from map(trace, rotations(_traced_letters(term))[1:])


def _plain(letters: Sequence[Term], setting: Setting) -> list[Term]:
    """The letters of the transpose, where a hypothesis says that some are symmetric."""
    return [setting.symmetrised(transposed(letter)) for letter in reversed(letters)]


@law("trace", "a transpose has the same trace", Rank.ARRANGE + 2)
def _usual_way_round(term: Term, setting: Setting) -> Iterator[Term]:
    if letters := _traced_letters(term):
        turns, over = (frozenset(map(key, rotations(each))) for each in (letters, _plain(letters, setting)))
        if key(setting.usual(term, turns | over).args[0]) not in turns:
            yield trace(multiply(*flipped(letters)))


@law("trace", "a transpose has the same trace", Rank.ASIDE)
def _other_way_round(term: Term, _: Setting) -> Iterator[Term]:
    if letters := _traced_letters(term):
        yield trace(multiply(*flipped(letters)))


@law("mul", "a scalar is its own transpose", Rank.ARRANGE)
def _usual_inner_product(term: Term, setting: Setting) -> Iterator[Term]:
    if is_inner_product(term):
        both = frozenset({key(term), key(multiply(*_plain(term.args, setting)))})
        if key(setting.usual(term, both)) != key(term):
            yield multiply(*flipped(term.args))


@law("mul", "a scalar is its own transpose", Rank.ASIDE)
def _other_inner_product(term: Term, _: Setting) -> Iterator[Term]:
    if is_inner_product(term):
        yield multiply(*flipped(term.args))


@law("mul", r"$\mathbf{1}^\top \mathbf{1}$ counts the entries", Rank.CANCEL)
def _count(term: Term, _: Setting) -> Iterator[Term]:
    if is_inner_product(term) and term.args == (ones(size := term.args[-1].rows).T, ones(size)):
        yield size


@law("mul", r"$\operatorname{diag}(v) \mathbf{1} = v$", Rank.CANCEL)
def _diagonal_times_ones(term: Term, _: Setting) -> Iterator[Term]:
    for k, (one, other) in enumerate(pairwise(term.args)):
        if one.op == "diag" and other.op == "ones":
            yield multiply(*term.args[:k], one.args[0], *term.args[k + 2 :])


def _matrices_in(term: Term) -> set[Hashable]:
    """The matrices of which a square one is a function. A transpose is another matrix."""
    if term.is_scalar or term.op == "identity":
        return set()
    arguments = [term.args[place] for place in places(term)]
    is_function = term.op in ("add", "neg", "mul") or (len(arguments) == 1 and not SIGNATURES[term.op].linear)
    if is_function and all(arg.is_scalar or arg.shape == term.shape for arg in arguments):
        return set().union(*map(_matrices_in, arguments))
    return {key(term)}


@law("mul", "functions of one matrix commute", Rank.ASIDE)
def _commuted(term: Term, _: Setting) -> Iterator[Term]:
    for k, (one, other) in enumerate(pairwise(term.args)):
        if one is not other and len(matrices := _matrices_in(one)) == 1 and matrices == _matrices_in(other):
            yield multiply(*term.args[:k], other, one, *term.args[k + 2 :])


def expansion(term: Term) -> Term:
    """A term multiplied out and collected, outside any other operator."""
    while term.op in ("mul", "neg") and (result := next(multiplied_out(term), None)):
        term = tidy(result)
    if term.op != "add":
        return term
    term = tidy(add(*map(expansion, term.args)))
    return tidy(next(collected(term), term)) if term.op == "add" else term
