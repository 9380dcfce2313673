"""Writing a sum of words as a person would, with common factors drawn out. The result still has to be proved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm

from symeig.search.words import Word, common_factor, sum_of_words
from symeig.terms.limits import check_time
from symeig.terms.term import SCALAR, Shape, Term

_MOST_WORDS = 12  # up to which every grouping is tried


@lru_cache(maxsize=4096)
def length(term: Term) -> int:
    """How much there is to read."""
    if term.is_symbol or term.op in ("named", "number", "ones", "pi"):
        return 2
    if term.op == "identity":
        return 4
    arguments = term.args[:1] if term.op == "part" else term.args
    return sum(map(length, arguments)) + (term.op not in ("neg", "mul", "transpose"))


def common_scale(words: list[Word]) -> Word:
    """The largest scalar factor of all the words, negative if they all are."""
    scalars = Counter(words[0].scalars)
    for word in words[1:]:
        scalars &= Counter(word.scalars)
    size = Fraction(gcd(*(w.coefficient.numerator for w in words)), lcm(*(w.coefficient.denominator for w in words)))
    return Word(size if any(word.coefficient > 0 for word in words) else -size, tuple(scalars.elements()), ())


def divided(word: Word, scale: Word) -> Word:
    return Word(
        word.coefficient / scale.coefficient,
        tuple((Counter(word.scalars) - Counter(scale.scalars)).elements()),
        word.letters,
    )


def _as_one_word(words: list[Word], shape: Shape) -> Word:
    scale = common_scale(words)
    words, ends = [divided(word, scale) for word in words], []
    for on_left in (True, False):
        letters: list[Term] = []
        while found := common_factor(words, shape, on_left):
            letter, words, shape = found
            letters.append(letter)
        ends.append(letters if on_left else letters[::-1])
    is_bare = not any(ends) and scale == Word(Fraction(1), (), ())
    inner = sum_of_words(words, shape) if is_bare else factored(words, shape)
    if shape == SCALAR:
        return Word(scale.coefficient, (*scale.scalars, inner), (*ends[0], *ends[1]))
    return replace(scale, letters=(*ends[0], inner, *ends[1]))


def _groups(words: list[Word]) -> Iterator[list[Word]]:
    """The sets of words that share their first letter, their last, or a scalar."""
    groups: dict[object, list[Word]] = {}
    for word in words:
        marks = [("first", word.letters[:1]), ("last", word.letters[-1:])] if word.letters else []
        marks += [(*mark, word.scalars, abs(word.coefficient)) for mark in marks]
        for mark in dict.fromkeys([*marks, *word.scalars, abs(word.coefficient)]):
            groups.setdefault(mark, []).append(word)
    return iter({tuple(group): group for group in groups.values() if len(group) > 1}.values())


def factored(words: list[Word], shape: Shape) -> Term:
    """The shortest way found to write the sum."""
    check_time()
    best = sum_of_words(words, shape)
    options = []
    for group in _groups(words) if len(words) <= _MOST_WORDS else list(_groups(words))[:1]:
        merged = _as_one_word(group, shape)
        grouped = [merged if word is group[0] else word for word in words if word is group[0] or word not in group]
        options.append((length(sum_of_words(grouped, shape)), len(options), grouped))
    if options and min(options)[0] < length(best):
        return factored(min(options)[2], shape)
    return best
