"""The hypotheses and lemmas in force, indexed so that a step pays only for those that concern it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from symeig.core.existence import as_hypothesis
from symeig.core.term import Formula, Term, free_symbols
from symeig.kernel import Theorem
from symeig.kernel.logic import assume
from symeig.numeric import Instances
from symeig.proof.entries import Step

MAX_HYPOTHESES = 100  # handed to the search for one step, nearest first
MAX_LEMMAS = 8
_COMMON = 8  # hypotheses about one symbol, above which it no longer links them all
_LOOSE = 16
_RECENT = 40  # how far back the lemmas about one symbol are looked at


@dataclass(eq=False)
class Item:
    """A hypothesis, or with `proof` a lemma. The search sees both as assumptions, which shows what it used."""

    formula: Formula
    step: Step | None = None
    proof: Theorem | None = None
    existence: Theorem | None = None  # for a hypothesis that names witnesses
    is_usable: bool = True  # False for witnesses that were not shown to exist
    stated: Formula | None = None  # a hypothesis as it was written, with its indices free

    @cached_property
    def assumed(self) -> Theorem:
        return assume(self.formula if self.proof else as_hypothesis(self.formula))

    @cached_property
    def subjects(self) -> list[Term]:
        return subjects(self.formula)


def subjects(formula: Formula) -> list[Term]:
    """What a formula is about. Sizes count only if there is nothing else, or in an equation such as n = 2k + 1."""
    symbols = free_symbols(formula)
    are_counts = all(symbol.op in ("size", "natural") for symbol in symbols) and formula.op == "eq"
    return symbols if are_counts else [symbol for symbol in symbols if symbol.op != "size"] or symbols


class Knowledge:
    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.items: dict[Item, int] = {}
        self.hypotheses: list[Item] = []
        self._about: dict[tuple[Term | None, bool], list[Item]] = {}
        self._instances = [Instances()]  # the last is for as many hypotheses as `_counts` says
        self._counts = [0]
        for item in items:
            self.add(item)

    def add(self, item: Item) -> Item:
        self.items[item] = len(self.items)
        if not item.proof:
            self.hypotheses.append(item)
        symbols: Sequence[Term | None] = item.subjects
        for symbol in symbols or [None]:
            self._about.setdefault((symbol, bool(item.proof)), []).append(item)
        return item

    def without(self, is_dropped: Callable[[Item], bool]) -> Knowledge:
        other = Knowledge(item for item in self.items if not is_dropped(item))
        shared = next((k for k, item in enumerate(self.hypotheses) if is_dropped(item)), len(self.hypotheses))
        kept = sum(count <= shared for count in self._counts)
        other._instances, other._counts = self._instances[:kept], self._counts[:kept]
        return other

    def take_instances(self, instances: Instances) -> None:
        """Share the points that were drawn for the same hypotheses before."""
        self._instances, self._counts = [Instances(), instances.extended()], [0, len(self.hypotheses)]

    def mentions(self, symbol: Term) -> bool:
        return symbol.op == "size" or (symbol, False) in self._about or (symbol, True) in self._about

    @property
    def given(self) -> tuple[Formula, ...]:
        """What a proof may assume. Witnesses that were not shown to exist only steer the numbers."""
        return tuple(item.formula for item in self.hypotheses if item.is_usable)

    @property
    def instances(self) -> Instances:
        if self._counts[-1] < len(self.hypotheses):
            latest = self._instances[-1].extended(*(item.formula for item in self.hypotheses[self._counts[-1] :]))
            self._instances, self._counts = (
                [*self._instances[:1], *self._instances[1:][-8:], latest],
                [0, *self._counts[1:][-8:], len(self.hypotheses)],
            )
        return self._instances[-1]

    def _is_telling(self, symbol: Term, item: Item) -> bool:
        """A symbol that many hypotheses share says little of one that has a rarer symbol."""
        if item.existence and item.step:
            return symbol in item.step.witnesses
        uses = len(self._about[symbol, False])
        return uses <= _COMMON or uses <= 2 * min(len(self._about[other, False]) for other in item.subjects)

    def connected(self, *formulas: Formula, loosely: bool = False) -> list[Item]:
        """The hypotheses that a chain of telling symbols links to the formulas; `loosely`, a few more."""
        found = {item: None for item in self._about.get((None, False), []) if item.is_usable}
        symbols = free_symbols(*formulas)
        met, spare = set(symbols), _LOOSE * loosely
        for symbol in symbols:
            for item in reversed(self._about.get((symbol, False), [])):
                if item.is_usable and item not in found and len(found) < MAX_HYPOTHESES:
                    is_linked = met.issuperset(item.subjects) or self._is_telling(symbol, item)
                    if is_linked or (spare := spare - 1) >= 0:
                        found[item] = None
                        symbols += [other for other in free_symbols(item.formula) if other not in met]
                        met.update(item.formula.symbols)
        return sorted(found, key=self.items.__getitem__)

    def lemmas_for(self, claim: Formula) -> list[Item]:
        """The lemmas that have most in common with the claim, recent ones first."""
        symbols = subjects(claim)
        recent = {item: None for s in (*symbols, None) for item in self._about.get((s, True), [])[-_RECENT:]}
        newest = max(map(self.items.__getitem__, recent), default=0)

        def distance(item: Item) -> float:
            strangers = sum(symbol not in claim.symbols for symbol in item.subjects)
            return strangers + (newest - self.items[item]) / 4

        return sorted(sorted(recent, key=distance)[:MAX_LEMMAS], key=self.items.__getitem__)
