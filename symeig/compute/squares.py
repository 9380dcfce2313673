"""Spotting (a − b)², ‖Xw − y‖² and (x − μ)ᵀS(x − μ) in a scalar that was multiplied out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import isqrt

from symeig.compute.factoring import factored, summands
from symeig.core.building import add, multiply
from symeig.core.limits import check_time
from symeig.core.term import SCALAR, Term
from symeig.operators.roots.meaning import norm
from symeig.search.equation_set import EquationSet
from symeig.search.rewrite.words import Word, sum_of_words

_MOST_WORDS = 16


def _as_square(in_force: EquationSet, word: Word) -> tuple[Word, tuple[Term, ...]] | None:
    """The u and the M for which the word is a multiple of uᵀMu, or of its trace."""
    counts = Counter(word.scalars)
    root = Word(Fraction(1), tuple(scalar for scalar, times in counts.items() for _ in range(times // 2)), ())
    match [scalar for scalar, times in counts.items() if times % 2]:
        case []:
            return root, ()
        case [odd] if (product := odd.args[0] if odd.op == "trace" else odd).op == "mul":
            letters = product.args
            for half in range(len(letters) // 2, 0, -1):
                has_square_form = odd.op == "mul" or 2 * half == len(letters)
                if has_square_form and in_force.read.transposed(letters[:half]) == letters[-half:]:
                    return replace(root, letters=letters[-half:]), letters[half:-half]
    return None


def _squares(in_force: EquationSet, words: list[Word]) -> Iterator[Word]:
    """Each square of a sum or difference whose two outer terms are among the words."""
    found = [(word.coefficient, *halves) for word in words if (halves := _as_square(in_force, word))]
    for (weight, one, middle), (other_weight, other, other_middle) in combinations(found, 2):
        ratio = abs(other_weight / weight)
        root = Fraction(isqrt(ratio.numerator), isqrt(ratio.denominator))
        shape = multiply(*one.letters).shape
        if middle == other_middle and weight * root**2 == other_weight and multiply(*other.letters).shape == shape:
            for sign in (-1, 1):
                base = sum_of_words([one, replace(other, coefficient=sign * root)], shape)
                square = multiply(base.T, *middle, base) if middle else (base if shape == SCALAR else norm(base)) ** 2
                yield Word(weight, (square,), ())


def with_squares(in_force: EquationSet, words: list[Word]) -> Term:
    """The scalar sum of the words, with squares in the place of the three or more words that they stand for."""
    total = sum_of_words(words, SCALAR)
    for square in _squares(in_force, words) if len(words) <= _MOST_WORDS else ():
        check_time()
        rest = in_force.read.words(in_force.space.form(total - square.scale).scalar, SCALAR)
        if len(rest) <= len(words) - 3:
            others = summands(with_squares(in_force, rest)) if rest else ()
            return add(square.scale, *others)
    return factored(words, SCALAR)
