"""The sort of each name in a section, solved once from all the evidence in it.

The prose outranks the way a name is used, and that outranks convention. A capital is a matrix until something shows it
to be a number, so that no step passes only because numbers commute.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from symeig.core.errors import SymeigError
from symeig.proof.entries import Place
from symeig.read.evidence.marks import SECTION, marks
from symeig.read.evidence.usage import (
    Use,
    has_arrays,
    is_bracketed_pair,
    is_derivative,
    is_plain,
    name_of,
    own_names,
    uses,
)
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import is_bold, is_capital, letter_of
from symeig.read.prose.vocabulary import letters

_ARRAYS = ("vector", "row", "matrix", "square")


class Weight(IntEnum):
    CONVENTION = 0
    HINT = 1  # a use that is usual for the sort
    USE = 2  # a use that only the sort allows
    PROSE = 3


class Sort(NamedTuple):
    shape: str  # "scalar", "vector", "row", "matrix", "square", or "column" for a vector that may be a number
    weight: Weight = Weight.CONVENTION
    why: str = ""
    place: Place | None = None
    number: int = 0  # of the formula that shows it

    @property
    def is_array(self) -> bool:
        return self.shape in _ARRAYS


class Formula(NamedTuple):
    """One chain of relations, or one expression, as evidence."""

    sides: Sequence[Node]
    place: Place | None = None
    number: int = 0


class Said(NamedTuple):
    name: Name
    shape: str
    place: Place
    number: int
    varies_with: Name | None = None
    has_other_sense: bool = False
    is_foreign: bool = False
    is_real: bool = False
    made_from: Name | None = None


def formulas_in(chains: Iterable[Chain], place: Place | None = None, number: int = 0) -> Iterator[Formula]:
    for chain in chains:
        sides: list[Node] = []
        for side in chain.sides:
            with suppress(SymeigError):
                sides.append(parse(side))
        is_equation = all(sign.text in ("=", ":=", r"\approx") for sign in chain.signs)
        yield from (Formula(each, place, number) for each in ([sides] if is_equation else ([side] for side in sides)))


def _kin(name: Name) -> tuple[str, ...]:
    return (name.base + "_" * bool(name.below),)


@lru_cache(maxsize=4096)
def _root(name: Name) -> tuple[str, ...]:
    """What x̂, x* and x₀ have in common with x."""
    return letter_of(name.base), "bold" * is_bold(name.base)


@lru_cache(maxsize=8192)
def _uses(side: Node) -> tuple[Use, ...]:
    return tuple(dict.fromkeys(uses(side)))


@lru_cache(maxsize=8192)
def _marks(side: Node) -> tuple[Use, ...]:
    return tuple(dict.fromkeys(marks(side)))


class Sorts:
    """`outer` is the evidence of the whole file, for what the section does not show."""

    def __init__(
        self,
        formulas: Sequence[Formula] = (),
        said: Iterable[Said] = (),
        outer: "Sorts | None" = None,
        *,
        words: Collection[str] = (),
    ) -> None:
        self.number = 0  # of the formula that is being read
        self._outer, self._numbers = outer, frozenset[tuple[str, ...]]()
        self._votes: dict[tuple[str, ...], list[Sort]] = defaultdict(list)
        self._weighed: dict[tuple[tuple[str, ...], int], Sort | None] = {}  # since the last vote
        self._stems: dict[tuple[str, ...], bool] = {}
        self._used: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._variables: dict[tuple[str, ...], list[Name]] = defaultdict(list)
        self.sources: dict[tuple[str, ...], list[Name]] = {}  # of the names that words describe in terms of others
        self.words = words
        self._text = " ".join(["", *words])
        self._has_operators = self.speaks_of("pauli", "commutator", "anticommut", "ladder", "bosonic", "fermionic")
        self.has_commutators = self.speaks_of("commutator") or any(map(_commutes, formulas))
        self.has_blocks = self.speaks_of("block", "partition", "submatri", "schur")
        speaks_of_arrays = self.speaks_of("matri", "vector", "eigen", "array", "矩阵", "向量")
        self.has_arrays = speaks_of_arrays or any(has_arrays(side) for each in formulas for side in each.sides)
        self._has_scalar_capital = self._has_bold_capital = False
        found = [(each, use) for each in formulas for side in each.sides for use in _uses(side)]
        self.arguments: dict[tuple[str, ...], Node] = {}  # of each function, the first that are plain names
        self.calls: dict[tuple[str, ...], Node] = {}  # and the first of any kind
        for use in dict.fromkeys(use for _, use in found):
            self.calls |= {use.name.key: use.bracket} if use.bracket and use.name.key not in self.calls else {}
            if use.bracket and all(
                each.lone and each.lone.is_name and not each.lone.scripts for each in use.bracket.items
            ):
                self.arguments.setdefault(use.name.key, use.bracket)
            self._used[use.kind].update((_kin(use.name), _root(use.name)))
            if use.by:
                self._used["varies"].add((*use.name.key, *use.by.key))
                self._variables[use.name.key].append(use.by)
            self._has_bold_capital |= is_bold(use.name.base) and is_capital(use.name.base)
        for formula, use in found:
            if use.kind in ("scalar", "varied", "array", "matrix", "operand"):
                self._vote_by_use(use, formula)
        for use in (use for each in formulas for side in each.sides for use in _marks(side)):
            self._used[use.kind].add(_kin(use.name))
        self.has_unit, self.has_odot = (self.is_used(SECTION, kind) for kind in ("unit", "odot"))
        self.has_frobenius_norm = self.is_used(SECTION, "frobenius")
        self.has_adjoints = self.is_used(SECTION, "adjoint") and not self.counts_to("H")
        self.is_complex = self.has_adjoints or self.is_used(SECTION, "parted")  # or once a symbol is said to be
        self.is_complex |= "(complex_field)" in words
        self.is_entrywise = self.has_odot or self.is_used(SECTION, "activation")
        self.is_entrywise |= self.speaks_of(*letters("entrywise"))
        for each in said:
            self._vote_by_prose(each)
            self._used["otherwise"].update([_kin(each.name)] * each.has_other_sense)
            self._used["real"].update([_kin(each.name)] * each.is_real)
            self._used["foreign"].update([_kin(each.name)] * each.is_foreign)
            self._used["varies"].add((*each.name.key, *each.varies_with.key) if each.varies_with else ())
            self._used["variable"].update([_kin(each.varies_with)] if each.varies_with else [])
            if source := each.made_from or each.varies_with:
                self.sources.setdefault(each.name.key, []).append(source)
        self._spread_scalars(formulas)

    def is_used(self, name: Name, kind: str) -> bool:
        """Whether the section writes the name in a `call`, as a `factor`, or `bare`: without arguments."""
        return _kin(name) in self._used[kind]

    def has(self, name: Name) -> bool:
        """Whether the section or the rest of its file writes the name."""
        return self.is_used(name, "bare") or bool(self._outer and self._outer.has(name))

    @property
    def file_words(self) -> Collection[str]:
        return self._outer.words if self._outer else self.words

    def counts_to(self, letter: str) -> bool:
        """Whether a letter is in a subscript or a limit, as the horizon H is."""
        return self.is_used(Name(letter), "subscript") and not self.is_used(Name(letter), "factor")

    def varies(self, name: Name, variable: Name) -> bool:
        """Whether the section writes a derivative of the name alone by the variable."""
        return (*name.key, *variable.key) in self._used["varies"]

    def variables_of(self, name: Name) -> Sequence[Name]:
        """Those by which the section writes a derivative of the name alone."""
        return self._variables.get(name.key, ())

    def is_moving(self, name: Name) -> bool:
        """Whether the section gives the name a derivative or an argument."""
        return self.is_used(name, "call") or any(key[:3] == name.key for key in self._used["varies"])

    def is_column(self, name: Name) -> bool:
        """Whether the section puts a vector of this letter after a matrix, or its transpose before one."""
        return _root(name) in self._used["column"]

    def may_be_matrix(self, name: Name) -> bool:
        """Whether a capital stands where only a matrix is usual: before a vector, or added to a matrix."""
        return is_capital(name.base) and not self._is_number(name, self.number) and not self.is_used(name, "count")

    def speaks_of(self, *stems: str) -> bool:
        if stems not in self._stems:
            self._stems[stems] = any(f" {stem}" in self._text for stem in stems)
        return self._stems[stems]

    def _vote(self, name: Name, sort: Sort) -> None:
        self._weighed.clear()
        for key in (name.key, _kin(name), *([_root(name)] if not name.below and sort.is_array else [])):
            votes = self._votes[key]
            if len(votes) > 1 and votes[-1][:2] == votes[-2][:2] == sort[:2]:  # the ends of a run say all that it does
                votes.pop()
            votes.append(sort)
        is_count = letter_of(name.base) in "NMDKT" and not name.below and self.has_arrays
        self._has_scalar_capital |= sort.shape == "scalar" and is_capital(name.base) and not is_count

    def _vote_by_use(self, use: Use, formula: Formula) -> None:
        is_matrix = is_capital(use.name.base) or (use.kind == "matrix" and use.is_firm and not is_bold(use.name.base))
        if use.kind == "scalar" or (use.kind == "varied" and not self.has_arrays):
            shape = "scalar"
        elif use.kind in ("array", "matrix") and (use.is_firm or letter_of(use.name.base) not in letters("scalar")):
            shape = "matrix" if is_matrix else "vector"
        elif use.kind == "operand" and self.has_arrays and letter_of(use.name.base) in letters("vector"):
            shape = "vector"
        else:
            return
        weight = Weight.USE if use.is_firm else Weight.HINT
        self._vote(use.name, Sort(shape, weight, use.why, formula.place, formula.number))

    def _vote_by_prose(self, said: Said) -> None:
        name, shape = said.name, said.shape
        is_array = is_bold(name.base) or any(v.is_array and v.weight is Weight.USE for v in self._votes[name.key])
        if shape == "spread":
            is_matrix = is_capital(name.base) and (is_array or self.has_arrays or letter_of(name.base)[0] == "\\")
            shape = "square" if is_matrix else "" if is_array else "scalar"
        if shape in _ARRAYS or (shape in ("scalar", "count") and not is_array):
            shape = "scalar" if shape == "count" else shape
            self._vote(name, Sort(shape, Weight.PROSE, "", said.place, said.number))

    def _shown(self, name: Name, number: int) -> Sort | None:
        """The weightiest evidence. Where it disagrees with itself a letter is reused, and the nearest counts."""
        if (key := (name.key, number)) not in self._weighed:
            self._weighed[key] = self._weightiest(name, number)
        return self._weighed[key]

    def _weightiest(self, name: Name, number: int) -> Sort | None:
        own = self._votes.get(name.key, ())
        votes = own if any(vote.weight >= Weight.USE for vote in own) else self._votes.get(_kin(name), own)
        later = [vote for vote in votes if vote.weight is Weight.PROSE and vote.number > number + 3]
        votes = [v._replace(weight=Weight.HINT) if v in later else v for v in votes if v.is_array or v not in later]
        if not votes:
            return None
        best = max(votes, key=lambda vote: (vote.weight, vote.number <= number, -abs(vote.number - number)))
        rivals = [vote for vote in own if vote.weight >= Weight.USE and vote.is_array != best.is_array]
        if rivals and best.weight >= Weight.USE:
            allies = [vote for vote in own if vote.weight >= Weight.USE and vote.is_array == best.is_array] or [best]
            distance = min(abs(vote.number - number) for vote in allies)
            return next((vote for vote in rivals if abs(vote.number - number) < distance), best)
        return best

    def _is_number(self, name: Name, number: int) -> bool:
        if shown := self._shown(name, number):
            return shown.shape == "scalar"
        return not is_bold(name.base) and letter_of(name.base) in letters("scalar")

    def _shows_number(self, name: Name, number: int) -> bool:
        """The α of Kα may be a vector, though most are numbers."""
        may_be_vector = self.has_arrays and self.is_used(name, "operand") and not self._shown(name, number)
        return self._is_number(name, number) and not may_be_vector

    def _spread_scalars(self, formulas: Sequence[Formula]) -> None:
        """In a relation with no mark of a vector, one term that is a number shows the capitals in it to be numbers."""
        waiting = [each for each in formulas if len(each.sides) > 1 and not any(map(has_arrays, each.sides))]
        for _ in range(3):
            later = []
            for formula in waiting:
                names = [name for side in formula.sides for name in own_names(side)]
                shown = [self._shown(name, formula.number) for name in names]
                if any(sort and sort.is_array and sort.weight >= Weight.USE for sort in shown):
                    continue
                terms = (list(own_names(term)) for side in formula.sides for term in _terms(side))
                if not any(term and all(self._shows_number(name, formula.number) for name in term) for term in terms):
                    later.append(formula)
                    continue
                for name in dict.fromkeys(names):
                    self._vote(name, Sort("scalar", Weight.USE, "added to numbers", formula.place, formula.number))
            waiting = later

    def _are_capitals_numbers(self) -> bool:
        if self.has_arrays:
            return False
        outer = self._outer
        return self._has_scalar_capital or bool(outer and (outer._are_capitals_numbers() or outer._has_bold_capital))

    @contextmanager
    def with_numbers(self, names: Iterable[Name]) -> Iterator[None]:
        """Meanwhile these are numbers, whatever the evidence."""
        self._numbers = frozenset(map(_kin, names))
        try:
            yield
        finally:
            self._numbers = frozenset()

    def of(self, name: Name, index_count: int = 0) -> Sort:
        sort = Sort("scalar", Weight.USE) if _kin(name) in self._numbers else self._of(name, index_count)
        is_row = sort.shape == "vector" and self.is_used(name, "leading") and not self.is_column(name)
        return (
            sort._replace(shape="row", why="written before a matrix") if is_row and self._outer_agrees(name) else sort
        )

    def _outer_agrees(self, name: Name) -> bool:
        return not (self._outer and self._outer.is_column(name))

    def _of(self, name: Name, index_count: int) -> Sort:
        letter, shown = letter_of(name.base), self._shown(name, self.number)
        if is_bold(name.base) and not (shown and shown.is_array and shown.weight >= Weight.USE):
            return Sort("matrix" if is_capital(name.base) else "vector", Weight.USE, "bold")
        is_operator = name.base.startswith(r"\hat") or (letter in (r"\sigma", r"\gamma") and bool(name.below))
        if self._has_operators and is_operator and not (shown and shown.weight is Weight.PROSE):
            return Sort("square")
        is_of_chain = letter == r"\pi" and not name.below and self.speaks_of("markov", "stationary", "pagerank")
        if is_of_chain and not self.is_used(name, "circular") and not (shown and shown.weight is Weight.PROSE):
            return Sort("vector", Weight.HINT, "a distribution")
        if shown:
            return shown
        if (letter.rstrip(".").isalnum() and len(letter) > 1) or index_count > 1:
            return Sort("scalar")
        for sorts, key in ((self, _root(name)), (self._outer if self.has_arrays else None, _kin(name))):
            votes = sorts._votes.get(key, ()) if sorts and (key == _kin(name) or not name.below) else ()
            if votes and all(vote.is_array for vote in votes):
                wide = [vote for vote in votes if is_capital(name.base) and vote.shape in ("matrix", "square")]
                return max(wide or votes, key=lambda vote: vote.weight)._replace(weight=Weight.HINT)
        if letter in letters("scalar") or (is_capital(name.base) and self._are_capitals_numbers()):
            return Sort("scalar")
        return Sort("matrix" if is_capital(name.base) else "column")


def _commutes(formula: Formula) -> bool:
    """Whether a lone [A, B] is said to be zero, or a sum of other such pairs, as a row of blocks seldom is."""
    first, *others = formula.sides or [Node("none")]
    if first.lone is None or first.lone.scripts or not is_bracketed_pair(first.lone):
        return False
    is_zero = any(side.lone == Node("NUMBER", "0") for side in others)
    return is_zero or any(sum(map(is_bracketed_pair, side.walk())) > 1 for side in others)


def _terms(side: Node) -> Iterator[Node]:
    """The terms of a side in which nothing is hidden, such as a derivative by a vector or a sum over an index."""
    for term in side.parts if side.kind == "sum" else ():
        is_hidden = any(n.kind == "OP" or (n.kind == "FRAC" and is_derivative(n)) for n in term.walk())
        has_call = any(name_of(a) and b.is_bracket for a, b in zip(term.parts, term.parts[1:], strict=False))
        if not is_hidden and not has_call and is_plain(term):
            yield term
