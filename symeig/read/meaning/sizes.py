"""Sizes that are not written down, such as that of I, found by unification."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, reduce
from itertools import count, islice
from operator import and_
from typing import Any

from symeig.core.counts import Linear, difference, factors, from_linear, is_dimension, linear, product, total
from symeig.core.substitution import substitute
from symeig.core.symbols import size
from symeig.core.term import ONE, Term, free_symbols


def is_unknown(term: Term) -> bool:
    return term.op == "size" and term.name[0] == "?"


@lru_cache(maxsize=8192)
def unknowns(*terms: Term) -> tuple[Term, ...]:
    is_any = any(is_unknown(symbol) for term in terms for symbol in term.symbols)
    return tuple(filter(is_unknown, free_symbols(*terms))) if is_any else ()


def _bands(term: Term, axis: int) -> list[Term]:
    """The heights or widths of the blocks that a term is seen to be made of."""
    match term.op:
        case "block":
            width = term.data[1]
            return [block.shape[axis] for block in (term.args[:width] if axis else term.args[::width])]
        case "transpose" | "inverse" | "pinv":
            return _bands(term.args[0], 1 - axis)
        case "add" | "neg" | "div" | "power":
            return _bands(term.args[0], axis)
        case "mul" if not term.is_scalar:
            return _bands([factor for factor in term.args if not factor.is_scalar][-axis], axis)
    return [term.shape[axis]]


def _digits(term: Term, axis: int) -> list[Term]:
    """The lengths of which a side is seen to be the product, in their order."""
    match term.op:
        case "kronecker":
            return [length for factor in term.args for length in _digits(factor, axis)]
        case "vec" if not axis:
            return [term.args[0].columns, term.args[0].rows]
        case "transpose" | "inverse" | "pinv":
            return _digits(term.args[0], 1 - axis)
        case "add":
            return max((_digits(summand, axis) for summand in term.args), key=len)
        case "neg" | "div" | "power":
            return _digits(term.args[0], axis)
        case "mul" if not term.is_scalar:
            return _digits([factor for factor in term.args if not factor.is_scalar][-axis], axis)
    return [term.shape[axis]] * (term.shape[axis] is not ONE)


def _without_common_factors(gap: Linear) -> dict[Term, int]:
    common = reduce(and_, (Counter(factors(key)) for key in gap)) if len(gap) > 1 else None
    return {product(*(Counter(factors(key)) - common).elements()): w for key, w in gap.items()} if common else dict(gap)


class Sizes:
    def __init__(self) -> None:
        self._solution: dict[Term, Term] = {}
        self._solved = self._solution.keys()
        self._wide: dict[Term, None] = {}  # unknowns that there is reason to think are not 1
        self._firm: dict[Term, None] = {}  # those of them that cannot be 1
        self._born: dict[Term, bool] = {}  # those that were made wide, which no undoing changes; with whether firm
        self._made = 0
        self.is_strict = False  # then no wide unknown may be 1
        self.refusals = 0  # how often one was not allowed to be

    def unknown(self, *, wide: bool = False, firm: bool = False) -> Term:
        self._made += 1
        made = size(f"?{self._made}")
        if wide or firm:
            self._born[made] = firm
        return made

    def widen(self, side: Term, *, firm: bool = False) -> None:
        self._wide.setdefault(side)
        if firm:
            self._firm.setdefault(side)

    def may_be_one(self, side: Term) -> bool:
        return is_unknown(side) and not self.is_wide(side)

    def is_wide(self, side: Term) -> bool:
        return is_unknown(side) and (side in self._wide or side in self._born)

    def mark(self) -> tuple[int, ...]:
        return len(self._solution), len(self._wide), len(self._firm)

    def undo(self, mark: tuple[int, ...]) -> None:
        tables: tuple[dict[Term, Any], ...] = self._solution, self._wide, self._firm
        for table, length in zip(tables, mark, strict=True):
            while len(table) > length:
                table.popitem()

    def since(self, mark: tuple[int, ...]) -> Callable[[], None]:
        """A way to do again what has been done since the mark."""
        tables: tuple[dict[Term, Any], ...] = self._solution, self._wide, self._firm
        tails = [[*islice(reversed(table.items()), len(table) - k)] for table, k in zip(tables, mark, strict=True)]

        def redo() -> None:
            self.undo(mark)
            for table, tail in zip(tables, tails, strict=True):
                table.update(reversed(tail))

        return redo

    def settled(self, term: Term) -> Term:
        """The term with every size that has been found."""
        solution = self._solution
        while not self._solved.isdisjoint(term.symbols):
            if term in solution:
                term = solution[term]
            else:
                term = substitute(term, {s: self.settled(s) for s in unknowns(term) if s in solution})
        return term

    def fit(self, one: Term, other: Term) -> bool:
        """Make two counts equal, if that can be done by finding one unknown."""
        if one is other:
            return True
        gap = _without_common_factors(linear(difference(self.settled(one), self.settled(other))) or {})
        # The newest gives way, so that symbols that outlive a formula keep their sizes.
        for unknown in sorted(filter(is_unknown, gap), key=lambda symbol: -int(symbol.name[1:])):
            value = from_linear({s: -weight * gap[unknown] for s, weight in gap.items() if s is not unknown})
            if abs(gap[unknown]) == 1 and is_dimension(value) and unknown not in value.symbols:
                is_firm = unknown in self._firm or self._born.get(unknown, False)
                if value is ONE and (is_firm or (self.is_strict and self.is_wide(unknown))):
                    self.refusals += not is_firm
                    return False
                self._solution[unknown] = value
                if self.is_wide(unknown):
                    self.widen(value, firm=is_firm)
                return True
        return not gap

    def fit_sides(self, one: Term, axis: int, other: Term, other_axis: int) -> bool:
        """Fit the rows or columns of one term to those of another, part by part if they have like blocks or factors."""
        if one.shape[axis] is other.shape[other_axis]:
            return True
        for parts in (_bands, _digits):
            these, those = parts(one, axis), parts(other, other_axis)
            if len(these) == len(those) > 1 and unknowns(*these, *those):
                for this, that in zip(these, those, strict=True):
                    self.fit(this, that)
        return self.fit(one.shape[axis], other.shape[other_axis])

    def alike(self, *terms: Term) -> list[Term]:
        """The terms, with one shape if they can have it."""
        for term in terms[1:]:
            for axis in (0, 1):
                self.fit_sides(terms[0], axis, term, axis)
        return [self.settled(term) for term in terms]

    def scalar(self, term: Term) -> Term:
        if not term.is_scalar:
            self.fit(term.rows, ONE)
            self.fit(term.columns, ONE)
        return self.settled(term)

    def square(self, term: Term) -> Term:
        self.fit_sides(term, 0, term, 1)
        return self.settled(term)


def _free_letters(taken: Collection[str]) -> Iterator[Term]:
    names = (f"{letter}_{number}" if number else letter for number in count() for letter in "nmpqr")
    return (size(name) for name in names if name not in taken)


def lettered_text(message: str, taken: Collection[str]) -> str:
    """A message with letters for the unknown sizes in it."""
    letters = defaultdict[str, Term](_free_letters(taken).__next__)
    return re.sub(r"\?\d+", lambda unknown: letters[unknown[0]].name, message)


class Lettering:
    """Letters for the sizes that stay unknown in some terms, the same in all of them."""

    def __init__(self, sizes: Sizes, taken: Collection[str]) -> None:
        self._sizes = sizes
        self._letters = defaultdict[Term, Term](_free_letters(taken).__next__)

    def __call__(self, term: Term) -> Term:
        term = self._sizes.settled(term)
        if not (found := unknowns(term)):
            return term
        return substitute(term, {unknown: total(self._letters[unknown]) for unknown in found})
