"""Writing a sum of words with its common factors drawn out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm

from symeig.core.limits import check_time
from symeig.core.term import SCALAR, Shape, Term, subterms
from symeig.search.rewrite.words import Word, common_factor, sum_of_words

UNIT = Word(Fraction(1), (), ())
_MOST_WORDS = 12  # up to which every grouping is tried


@lru_cache(maxsize=4096)
def length(term: Term) -> int:
    """How much there is to read."""
    if term.is_symbol or term.op in ("named", "number", "ones", "pi"):
        return 2
    if term.op == "identity":
        return 4
    arguments = term.args[:1] if term.op == "part" else term.args[2:] if term.op == "entrywise" else term.args
    own = term.op not in ("neg", "mul", "transpose")
    return own + sum(map(length, arguments)) + 3 * _nests_brackets_for_a_number(term)


def _nests_brackets_for_a_number(term: Term) -> bool:
    """As 2(A(x − y) + z) does, where 2A(x − y) + 2z is easier on the eye."""
    if term.op != "mul" or [factor.op for factor in term.args] != ["number", "add"]:
        return False
    return any(part.op == "add" for part in subterms(*term.args[1].args))


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else (term,)


def common_scale(words: Sequence[Word]) -> Word:
    """The largest scalar factor of all the words, negative if they all are."""
    scalars = Counter(words[0].scalars)
    for word in words[1:]:
        scalars &= Counter(word.scalars)
    size = Fraction(gcd(*(w.coefficient.numerator for w in words)), lcm(*(w.coefficient.denominator for w in words)))
    return Word(size if any(word.coefficient > 0 for word in words) else -size, tuple(scalars.elements()), ())


def divided(words: Sequence[Word], scale: Word) -> list[Word]:
    """The words without a scalar factor that each of them has."""
    gone = Counter(scale.scalars)
    return [
        Word(word.coefficient / scale.coefficient, tuple((Counter(word.scalars) - gone).elements()), word.letters)
        for word in words
    ]


def _as_one_word(words: list[Word], shape: Shape) -> Word:
    scale = common_scale(words)
    words = divided(words, scale)
    ends: dict[bool, list[Term]] = {True: [], False: []}
    # A − λI reads well, but not with a whole quotient in the place of λ.
    has_plain_weights = all(scalar.is_symbol or scalar.op == "named" for word in words for scalar in word.scalars)
    for on_left in ends if has_plain_weights else ():
        while found := common_factor(words, shape, on_left):
            letter, words, shape = found
            ends[on_left].append(letter)
    before, after = ends[True], ends[False][::-1]
    inner = factored(words, shape) if before or after or scale != UNIT else sum_of_words(words, shape)
    if shape == SCALAR:
        return Word(scale.coefficient, (*scale.scalars, inner), (*before, *after))
    return replace(scale, letters=(*before, inner, *after))


def _groups(words: list[Word]) -> list[list[Word]]:
    """The sets of words that share their first letter, their last, or a scalar."""
    groups: dict[object, list[Word]] = {}
    for word in words:
        ends = [("first", word.letters[0]), ("last", word.letters[-1])] if word.letters else []
        weighted_ends = [(end, word.scalars, abs(word.coefficient)) for end in ends]
        for mark in dict.fromkeys([*ends, *weighted_ends, *word.scalars, abs(word.coefficient)]):
            groups.setdefault(mark, []).append(word)
    return list({tuple(group): group for group in groups.values() if len(group) > 1}.values())


def _merged(words: list[Word], group: list[Word], shape: Shape) -> list[Word]:
    merged = _as_one_word(group, shape)
    return [merged if word is group[0] else word for word in words if word is group[0] or word not in group]


def factored(words: list[Word], shape: Shape) -> Term:
    """The shortest way found to write the sum."""
    check_time()
    groups = _groups(words)[: None if len(words) <= _MOST_WORDS else 1]
    options = [words, *(_merged(words, group, shape) for group in groups)]
    best = min(options, key=lambda option: length(sum_of_words(option, shape)))
    return sum_of_words(words, shape) if best is words else factored(best, shape)
