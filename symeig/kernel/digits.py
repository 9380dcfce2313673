"""Indices over a product of lengths, as numbers with several digits.

Row I of A ⊗ B is row i of A and row j of B, where I = i·n + j and B has n rows. A head says so: it is 1 where I has
the digits (i, j) in the bases (m, n), and 0 elsewhere. Each I has one tuple of digits and each tuple has one I, and
every rule here follows from that. A ⊗ B and B ⊗ A have one shape, and differ in these heads.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple, TypeAlias

from symeig.core.counts import product
from symeig.core.term import Term

Run: TypeAlias = tuple[tuple[int, Term], ...]  # indices with their ranges, the most significant first


class Digits(NamedTuple):
    whole: int
    digits: Run

    @property
    def length(self) -> Term:
        return product(*(base for _, base in self.digits))

    @property
    def indices(self) -> list[int]:
        return [self.whole, *(index for index, _ in self.digits)]


def _aligned(one: Run, other: Run) -> Iterator[tuple[Run, Run]]:
    """Two spellings of one number, parted wherever the bases so far have the same product."""
    while one:
        heads = ((a, b) for a in range(1, len(one) + 1) for b in range(1, len(other) + 1))
        ends = ((a, b) for a, b in heads if Digits(0, one[:a]).length is Digits(0, other[:b]).length)
        a, b = next(ends)
        yield one[:a], other[:b]
        one, other = one[a:], other[b:]


def _from_pair(first: Digits, second: Digits, spare: int) -> list[Digits] | None:
    """What the second may be replaced by, beside the first. Summed indices from `spare` down are unused."""
    if first.digits == second.digits:
        return [Digits(second.whole, ((first.whole, first.length),))]
    for k, (index, _) in enumerate(second.digits):
        if index == first.whole:  # the digits of a digit
            return [Digits(second.whole, second.digits[:k] + first.digits + second.digits[k + 1 :])]
    if first.whole == second.whole and len(runs := list(_aligned(first.digits, second.digits))) > 1:
        return [Digits(spare - k, run) for k, pair in enumerate(runs) for run in pair]
    return None


def _joined(number: Digits, pair: Run, index: int) -> Digits:
    """With one digit for each occurrence of two neighbours."""
    digits = number.digits
    for k in reversed(range(len(digits))):
        if digits[k : k + 2] == pair:
            digits = (*digits[:k], (index, Digits(index, pair).length), *digits[k + 2 :])
    return Digits(number.whole, digits)


def simpler(numbers: Sequence[Digits], elsewhere: Collection[int], summed: dict[int, Term]) -> list[Digits] | None:
    """Heads with the same sum, in a network whose other factors have the indices `elsewhere`; or None at the end.

    `summed` is kept up to date with the ranges of the summed indices that may fall out of use.
    """
    used = [index for number in numbers for index in number.indices]
    spare = min(0, *used, *elsewhere, *summed) - 1
    for k, number in enumerate(numbers):
        if number.whole < 0 and number.whole not in elsewhere and used.count(number.whole) == 1:
            summed.pop(number.whole, None)
            summed.update((index, base) for index, base in number.digits if index < 0)
            return [*numbers[:k], *numbers[k + 1 :]]
    for a, b in permutations(range(len(numbers)), 2):
        if (others := _from_pair(numbers[a], numbers[b], spare)) is not None:
            return [*numbers[:b], *others, *numbers[b + 1 :]]
    for pair in (pair for number in numbers for pair in pairwise(number.digits)):
        (i, _), (j, _) = pair
        if i != j and max(i, j) < 0 and i not in elsewhere and j not in elsewhere:
            joined = [_joined(number, pair, spare) for number in numbers]
            if not any(i in number.indices or j in number.indices for number in joined):  # they only occur together
                summed.pop(i, None)
                summed.pop(j, None)
                return joined
    return None
