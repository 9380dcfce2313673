"""Sums of words: products of matrices, each with scalar factors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

from symeig.core import building as op
from symeig.core.term import ONE, SCALAR, Shape, Term


@dataclass(frozen=True)
class Word:
    coefficient: Fraction
    scalars: tuple[Term, ...]
    letters: tuple[Term, ...]  # none means the identity

    @property
    def scale(self) -> Term:
        return replace(self, letters=()).term(SCALAR)

    def term(self, shape: Shape) -> Term:
        divisors = [x.args[1] for x in self.scalars if x.op == "div" and x.args[0] is ONE]
        scalars = [x for x in self.scalars if not (x.op == "div" and x.args[0] is ONE)]
        letters = self.letters or (() if shape == SCALAR else (op.identity(shape[0]),))
        size = abs(self.coefficient)
        product = op.multiply(*([op.number(size)] if size != 1 else []), *_with_powers(scalars), *letters)
        product = product / op.multiply(*_with_powers(divisors)) if divisors else product
        return product if self.coefficient > 0 else -product


def _with_powers(factors: Sequence[Term]) -> list[Term]:
    return [factor if times == 1 else factor**times for factor, times in Counter(factors).items()]


def sum_of_words(words: Sequence[Word], shape: Shape) -> Term:
    """The sum, with a positive word first if there is one."""
    first = next((k for k, word in enumerate(words) if word.coefficient > 0), 0)
    ordered = [*words[first : first + 1], *words[:first], *words[first + 1 :]]
    return op.add(*(word.term(shape) for word in ordered)) if words else op.zeros(*shape)


def common_factor(words: Sequence[Word], shape: Shape, on_left: bool) -> tuple[Term, list[Word], Shape] | None:
    """A letter that starts every word, or ends every word; the words without it; and their shape."""
    ends = {word.letters[0 if on_left else -1] if word.letters else None for word in words}
    if len(ends) != 1 or (letter := ends.pop()) is None or letter.op == "identity":
        return None
    rest = [replace(word, letters=word.letters[1:] if on_left else word.letters[:-1]) for word in words]
    return letter, rest, (letter.columns, shape[1]) if on_left else (shape[0], letter.rows)


def factorisations(words: Sequence[Word], shape: Shape) -> Iterator[tuple[Term, Term]]:
    """The sum as a product of two matrices, of which one is letters that start, or end, every word."""
    words = [replace(word, letters=tuple(chain.from_iterable(map(_as_vectors, word.letters)))) for word in words]
    for on_left in (True, False):
        rest, inner, letters = words, shape, list[Term]()
        while (found := common_factor(rest, inner, on_left)) and any(word.letters for word in found[1]):
            letter, rest, inner = found
            letters.insert(len(letters) if on_left else 0, letter)
            outer, others = op.multiply(*letters), sum_of_words(rest, inner)
            yield (outer, others) if on_left else (others, outer)


def side_by_side(words: list[Word], size: Term) -> Iterator[tuple[Term, Term]]:
    """A sum of narrow products as one product of block matrices."""
    pairs = [
        next((pair for pair in factorisations([word], (size, size)) if pair[0].columns is not size), None)
        for word in words
    ]
    if len(words) > 1 and len(narrow := list(filter(None, pairs))) == len(words):
        yield op.block([[left for left, _ in narrow]]), op.block([[right] for _, right in narrow])


def _as_vectors(letter: Term) -> tuple[Term, ...]:
    is_outer = letter.op == "ones" and ONE not in letter.shape
    return (op.ones(letter.rows), op.ones(letter.columns).T) if is_outer else (letter,)


MAX_MULTIPLE = 12  # a multiple ka is split for whole k up to this


def halves_of(words: list[Word], shape: tuple[Term, Term]) -> tuple[Term, Term] | None:
    """Two summands for an addition theorem; or, for a negative word, it and its opposite."""
    if len(words) > 1:
        return sum_of_words(words[:1], shape), sum_of_words(words[1:], shape)
    word, c = words[0], words[0].coefficient
    if c < 0:
        return word.term(shape), replace(word, coefficient=-c).term(shape)
    if c != 1 and max(c.numerator, c.denominator) <= MAX_MULTIPLE:
        unit = Fraction(1, c.denominator)
        return replace(word, coefficient=unit).term(shape), replace(word, coefficient=(c - unit or 1 - unit)).term(
            shape
        )
    return None
