"""The state of one attempt to give a relation a meaning."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from symeig.core.errors import ShapeError
from symeig.core.term import Formula, Term
from symeig.read.errors import MAX_FORMULA_TOKENS, MAX_NESTING, Unread
from symeig.read.meaning.scope import Key, Meaning, Origin, Scope
from symeig.read.notation.syntax import Node


class Again(Exception):
    """The relation must be read afresh, with what was just added to its `Lessons`."""


class Choice(NamedTuple):
    is_fair: bool
    is_fallback: bool
    is_lasting: bool


class Lessons:
    def __init__(self) -> None:
        self.shifts: dict[Term, int] = {}  # τ stands for τ + 1 throughout a relation with v^(τ-1)
        self.positions: set[str] = set()  # letters that pick an entry, and so are no plain natural numbers
        self.whole: set[str] = set()  # the k of k Aᵏ, which seems a real number until it is seen to count
        self.real: set[str] = set()  # the p of 2ᵖ ≥ 1, which holds of whole numbers alone
        self.unsummed: set[str] = set()  # the j of a sum over i < j, if it is free outside


class Reading:
    def __init__(
        self, scope: Scope, evaluate: Callable[["Reading", Node], Term], lessons: Lessons, other_way: str = ""
    ) -> None:
        self.scope, self.sizes, self.lessons = scope, scope.sizes, lessons
        self._evaluate, self._other_way = evaluate, other_way
        self._depth = self._work = 0
        self.bound: dict[str, Term] = {}  # the value of each letter that is summed over
        self.free: dict[str, Term] = {}  # the symbol of each free index
        self.steps: dict[Term, None] = {}  # the naturals that pick a member of a sequence
        self.open_ranges: list[tuple[str, Term]] = []  # of the sums that leave their range out
        self.far_reaching: set[str] = set()  # the letters of sums that take in later terms, as Σᵢ xᵢ + yᵢ does
        self.second_letters: set[str] = set()  # the j of each sum over i < j that sums over both
        self.introduced: dict[Key, Meaning] = {}
        self.used: dict[Key, Meaning] = {}
        self.measures: set[str] = set()  # the subscripts of its means
        self.matrices: list[Term] = []  # of unknown size, but not meant to be 1×1
        self.usual_sizes: dict[Term, None] = {}  # letters that only convention makes sizes
        self.unsorted: list[Term] = []  # numbered eigenvalues, whose order nothing states
        self.constants: dict[Term, str] = {}  # declared symbols under a derivative by another, and the objection
        self.zero_sizes: list[Term] = []
        self.constant_sizes: dict[str, list[Term]] = {}  # of each I, and of each vector of ones
        self.doubts: dict[str, bool] = {}  # each with whether it is slight
        self.implied: list[Formula] = []  # by the notation, as a covariance is definite in a density
        self.sign = 0  # what ± stands for, while a relation is read with each
        self.opaque = ""  # why it is unread unless it is proved or laid down: a part was read as an unknown function
        self.has_differentials = False  # a d stands on both sides, so it is no number
        self.is_passing = False  # as a hypothesis it is too unwieldy to keep in force
        self.is_differentiating = False  # a derivative has been met
        self.is_narrowed = False  # a product fits only if what seems a matrix is a row or a column
        self.choices: dict[str, Choice] = {}
        self.counting = ""  # what an undeclared letter is here: "index", "natural" or "size"

    def value(self, node: Node) -> Term:
        self._work += 1
        if self._depth > MAX_NESTING or self._work > MAX_FORMULA_TOKENS:
            raise Unread(f"the formula is nested more than {MAX_NESTING} deep, or takes too many tries to read")
        self._depth += 1
        try:
            return self._evaluate(self, node)
        finally:
            self._depth -= 1

    def doubt(self, why: str, *, is_slight: bool = False) -> None:
        """Note a reason not to trust a refutation. A small edit that mends the step dispels a slight one."""
        self.doubts[why] = is_slight

    def takes_other_way(
        self, what: str, *, is_fair: bool = False, is_fallback: bool = False, is_lasting: bool = False
    ) -> bool:
        """Whether this attempt reads an ambiguity the less usual way, which `what` describes.

        A refutation stands only if it holds both ways. A proof counts the usual way, and a `fair` other way.
        A `fallback` is tried only when the shapes do not fit the usual way. A `lasting` one is a convention:
        once the shapes have settled it, that is the usual way for the rest of the document, and the only fair one.
        If it was never fair, it is no excuse once the shapes have ruled it out.
        """
        if is_fair or what not in self.scope.ways:
            self.choices[what] = Choice(is_fair and what not in self.scope.ways, is_fallback, is_lasting)
        return (what == self._other_way) != self.scope.ways.get(what, False)

    @contextmanager
    def letters_are(self, kind: str) -> Iterator[None]:
        outside, self.counting = self.counting, kind
        try:
            yield
        finally:
            self.counting = outside

    @contextmanager
    def binding(self, letter: str, value: Term) -> Iterator[None]:
        outside, self.bound = self.bound, self.bound | {letter: value}
        try:
            yield
        finally:
            self.bound = outside

    def speaks_of(self, *stems: str) -> bool:
        """Whether a word of the section starts so. A lone claim may be about anything."""
        return not self.scope.has_prose or self.scope.sorts.speaks_of(*stems)

    def origins(self, origin: Origin) -> list[Meaning]:
        return [meaning for meaning in self.used.values() if meaning.origin is origin]


def unread(error: ShapeError) -> NoReturn:
    """For shapes that do not fit because the notation means something else, not because the author slipped."""
    raise Unread(str(error)) from None
