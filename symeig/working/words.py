"""Tidy terms. Brackets, signs, small powers and the places of scalars are no steps of a proof, so they are fixed here.

A tidy term is a flat sum of words. A word is a number, scalars, and a product of matrices, its letters.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from symeig.core.building import ZERO, add, identity, literal, multiply, number, ones, zeros
from symeig.core.counts import constant, linear, total
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild, with_standard_variables
from symeig.core.term import ONE, SCALAR, Shape, Term, make

_LARGEST_WRITTEN_OUT = 6  # of an exponent
_LEAVES = ("number", "named", "derivative", "identity", "zeros", "ones", "delta")
_cached = lru_cache(maxsize=1 << 15)


class Word(NamedTuple):
    weight: Fraction
    scalars: tuple[Term, ...]
    letters: tuple[Term, ...]
    shape: Shape

    @property
    def term(self) -> Term:
        return _spelt(self)

    @property
    def scale(self) -> Term:
        return Word(self.weight, self.scalars, (), SCALAR).term

    def with_letters(self, *letters: Term) -> Term:
        """The same multiple of another product, which may be of any tidy terms."""
        return product(self.scale, *letters) if letters else self._replace(letters=()).term


def _spelt(word: Word) -> Term:
    if not word.weight:
        return zeros(*word.shape)
    letters = word.letters or (() if word.shape == SCALAR else (identity(word.shape[0]),))
    size = abs(word.weight)
    term = multiply(*[number(size)] * (size != 1), *word.scalars, *letters)
    return term if word.weight > 0 else -term


@_cached
def word_of(term: Term) -> Word:
    """A product of tidy terms as a word. A run such as xᵀy is one of its scalars."""
    if term.op in ("number", "zeros", "identity"):
        return Word(term.data if term.op == "number" else Fraction(term.op == "identity"), (), (), term.shape)
    if term.op == "neg":
        inner = word_of(term.args[0])
        return inner._replace(weight=-inner.weight)
    if term.op != "mul":
        return Word(Fraction(1), (term,) * term.is_scalar, (term,) * (not term.is_scalar), term.shape)
    weight, scalars, letters = Fraction(1), list[Term](), list[Term]()
    for factor in map(word_of, term.args):
        weight *= factor.weight
        scalars += factor.scalars
        for letter in factor.letters:
            letters.append(letter)
            starts = [k for k, other in enumerate(letters) if other.rows is ONE] if letter.columns is ONE else []
            if starts:
                scalars.append(multiply(*letters[starts[-1] :]))
                del letters[starts[-1] :]
    return Word(weight, tuple(scalars), tuple(letters), term.shape)


def is_inner_product(term: Term) -> bool:
    return term.op == "mul" and term.is_scalar and not any(factor.is_scalar for factor in term.args)


def views(term: Term) -> Iterator[Word]:
    """The word, and then the word with each of its inner products opened up as its letters."""
    yield (word := word_of(term))
    for place, scalar in enumerate(word.scalars) if term.is_scalar else ():
        if is_inner_product(scalar):
            yield Word(word.weight, word.scalars[:place] + word.scalars[place + 1 :], scalar.args, SCALAR)


def product(*factors: Term) -> Term:
    return word_of(multiply(*factors)).term


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else () if term is ZERO or term.op == "zeros" else (term,)


def summed(terms: Iterable[Term], shape: Shape) -> Term:
    flat = [summand for term in terms for summand in summands(term)]
    return add(*flat) if flat else zeros(*shape)


def negated(term: Term) -> Term:
    """With the sign of each summand changed."""
    return summed((word_of(-summand).term for summand in summands(term)), term.shape)


def inverted(term: Term) -> Term:
    if term.op == "identity":
        return term
    if not term.is_scalar or not (word := word_of(term)).weight:
        return term.I
    return Word(1 / word.weight, tuple(s.args[0] if s.op == "inverse" else s.I for s in word.scalars), (), SCALAR).term


def places(term: Term) -> range:
    """The arguments in which a law may apply."""
    if term.is_symbol or term.op in _LEAVES:
        return range(0)
    first = len(term.bound) or int(term.op == "apply")
    if term.bound and len(term.args) > first + 1 and not SIGNATURES[term.op].linear:
        return range(first + 1, len(term.args))  # a function applied to something, such as to each entry, stays whole
    return range(first, first + 1 if term.bound or term.op in ("part", "power") else len(term.args))


def with_argument(term: Term, place: int, argument: Term) -> Term:
    return rebuild(term, (*term.args[:place], argument, *term.args[place + 1 :]))


def mapped(term: Term, change: Callable[[Term], Term]) -> Term:
    inside = places(term)
    return rebuild(term, tuple(change(arg) if k in inside else arg for k, arg in enumerate(term.args)))


def parts(term: Term) -> Iterator[Term]:
    yield term
    for place in places(term):
        yield from parts(term.args[place])


def _power(base: Term, exponent: Term) -> Term:
    count = constant(exponent)
    if count is None or abs(count) > _LARGEST_WRITTEN_OUT:
        return make("power", (base, exponent if linear(exponent) is None else total(exponent)))
    return product(identity(base.rows), *[base if count > 0 else inverted(base)] * abs(count))


@_cached
def tidy(term: Term) -> Term:
    term = mapped(term, tidy)
    match term.op, term.args:
        case "add", args:
            return summed(args, term.shape)
        case "mul" | "neg" | "identity" | "zeros", _:
            return word_of(term).term
        case "div", (top, bottom):
            return product(top, inverted(bottom))
        case "inverse", (inner,):
            return inverted(inner)
        case "power", (base, exponent):
            return _power(base, exponent)
        case "ones", (rows, columns) if columns is not ONE or rows is ONE:
            return product(ONE, *[ones(rows)] * (rows is not ONE), *[ones(columns).T] * (columns is not ONE))
        case "trace" | "diag" | "block", (inner,) if inner.is_scalar or term.op == "block":
            return inner
        case "transpose", (inner,) if inner.op in ("identity", "zeros"):
            return inner if inner.op == "identity" else zeros(*term.shape)
        case "transpose", (inner,) if inner.op in ("mul", "neg") and len(word_of(inner).letters) == 1:
            return word_of(inner).with_letters(word_of(inner).letters[0].T)
        case "transpose", (inner,) if inner.is_scalar and not is_inner_product(inner):
            return inner
    return term


def bag(terms: Iterable[Term]) -> Hashable:
    return frozenset(Counter(map(key, terms)).items())


@_cached
def key(term: Term) -> Hashable:
    """The same for tidy terms that differ only in the order of summands and scalars, or in the names of indices."""
    if term.bound:
        term = with_standard_variables(term)
    if term.op in ("add", "delta"):
        return term.op, bag(term.args)
    if term.op == "mul" and not is_inner_product(term):
        word = word_of(term)
        return word.weight, bag(word.scalars), tuple(map(key, word.letters))
    return (term.op, term.data, *map(key, term.args)) if places(term) else term


def alike(one: Term, other: Term) -> bool:
    return key(one) == key(other)


def without(terms: Sequence[Term], unwanted: Iterable[Term]) -> tuple[Term, ...] | None:
    """The terms less one of each of the unwanted, or None if one of those is missing."""
    rest = list(terms)
    for term in unwanted:
        if (place := next((k for k, other in enumerate(rest) if alike(term, other)), None)) is None:
            return None
        del rest[place]
    return tuple(rest)


def occurrences(pattern: Word, term: Term) -> Iterator[Callable[[Term], Term]]:
    """For each place at which a word has the pattern as a factor, a way to put something else there, untidied."""
    length, wanted = len(pattern.letters), tuple(map(key, pattern.letters))
    for word in views(term):
        if (scalars := without(word.scalars, pattern.scalars)) is None:
            continue
        scale = Word(word.weight / pattern.weight, scalars, (), SCALAR).term
        before = [] if scale is ONE else [scale]
        if not length:
            after = word._replace(weight=Fraction(1), scalars=()).term
            yield lambda new, b=before, a=after: multiply(*b, new, *[a] * (a is not ONE))  # type: ignore[misc]
            return
        for k in range(len(word.letters) - length + 1):
            if tuple(map(key, word.letters[k : k + length])) == wanted:
                b, a = (*before, *word.letters[:k]), word.letters[k + length :]
                yield lambda new, b=b, a=a: multiply(*b, new, *a)  # type: ignore[misc]


def gathered(
    patterns: Sequence[Term], term: Term, settle: Callable[[Term], Term] = tidy
) -> Iterator[Callable[[Term], Term]]:
    """Likewise for a sum that has each of the patterns between the same factors."""
    first, *others = sorted(patterns, key=size, reverse=True)
    for place, summand in enumerate(term.args):
        for put in occurrences(word_of(first), summand):
            marked = (*term.args[:place], term, *term.args[place + 1 :])
            if (rest := without(marked, (settle(put(other)) for other in others))) is not None:
                yield lambda new, p=put, r=rest: add(*(p(new) if s is term else s for s in r))  # type: ignore[misc]


@_cached
def size(term: Term) -> int:
    """How much there is to read."""
    if term.op == "derivative":
        return 2 + size(tidy(term.args[1]))
    return (term.op not in ("neg", "mul", "transpose")) + sum(size(term.args[place]) for place in places(term))


def _with_powers(factors: Iterable[Term]) -> list[Term]:
    runs = [(factor, len(list(run))) for factor, run in groupby(factors)]
    return [f if n == 1 else f.args[0] ** -n if f.op == "inverse" else f**n for f, n in runs]


def _shown_product(factors: Sequence[Term]) -> Term:
    signs = sum(factor.op == "neg" for factor in factors[:1])
    factors = [factors[0].args[0], *factors[1:]] if signs else factors
    if factors[0].op == "mul" and factors[0].is_scalar and not is_inner_product(factors[0]):
        factors = [*factors[0].args, *factors[1:]]
    scalars = list(Counter(factor for factor in factors if factor.is_scalar and factor is not ONE).elements())
    below = _with_powers(shown(factor.args[0]) for factor in scalars if factor.op == "inverse")
    ordered = sorted(scalars, key=lambda s: (literal(s) is None, not s.is_symbol, s.op == "sum" or s.op == "mul"))
    above = _with_powers(shown(factor) for factor in ordered if factor.op != "inverse")
    letters = _with_powers(shown(factor) for factor in factors if not factor.is_scalar)
    if not letters and above and is_inner_product(above[-1]) and sum(map(is_inner_product, above)) == 1:
        above = [*above[:-1], *above[-1].args]
    if below and above and (weight := literal(above[0])) and weight.denominator > 1:
        below = [number(weight.denominator), *below]
        above = [number(weight.numerator)] * (weight.numerator != 1) + above[1:]
    term = multiply(*([multiply(*above) / multiply(*below)] if below else above), *letters)
    return -term if signs else term


@_cached
def shown(term: Term) -> Term:
    """A term as a person would spell it, with powers and fractions. Its brackets stay."""
    if term.op == "mul" or (term.op == "inverse" and term.is_scalar):
        return _shown_product(term.args if term.op == "mul" else [term])
    term = mapped(term, shown)
    return term.args[0].args[0] if term.op == "neg" and term.args[0].op == "neg" else term
