"""The hypotheses and definitions in force, indexed so that a step pays only for those that concern it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count, takewhile
from operator import attrgetter

from symeig.core.outcomes import OUTCOME
from symeig.core.signatures import RELATIONS
from symeig.core.term import Formula, Term
from symeig.proof.entries import Place, Step
from symeig.read.meaning.scope import Origin, whole_name

MOST_FACTS = 80  # for one step
next_serial = count().__next__


@lru_cache(maxsize=4096)
def symbol_names(*terms: Term) -> frozenset[str]:
    return frozenset(whole_name(s) for term in terms for s in term.symbols - {OUTCOME} if s.op not in ("size", "index"))


@lru_cache(maxsize=4096)
def _with_subject(formula: Formula, subject: str) -> frozenset[str]:
    return symbol_names(formula) | {subject} - {""}


def core(formula: Formula) -> Formula:
    """A formula without its quantifiers and guards."""
    return core(formula.args[1]) if formula.op in ("implies", "forall") else formula


@dataclass(eq=False)
class Fact:
    place: Place
    text: str
    formula: Formula
    origin: Origin = Origin.DIRECTIVE
    subject: str = ""  # the symbol or function that it defines
    unfolds: bool = False  # it defines a function, which is written out wherever it is called
    source: object = None  # the relation or description that it was read from
    step: Step | None = None
    depth: int = 0  # of the section or block with which it ends
    sentence: int = 0  # the serial with which its sentence starts
    is_passing: bool = False  # it ends with its argument, as what follows "if" does
    is_recalled: bool = False  # from a section that is over, or in the place of another from which it does not follow
    is_stationary: bool = False  # it sets a derivative to zero
    last_used: int = 0  # the number of the last relation that was drawn from it
    forms: list["Fact"] = field(default_factory=list)  # other ways in which the text has given its subject
    serial: int = field(default_factory=next_serial)

    @property
    def names(self) -> frozenset[str]:
        return _with_subject(self.formula, self.subject)

    def in_form(self, form: "Fact") -> "Fact":
        """This definition as another relation has given it."""
        return replace(form, subject=self.subject, serial=self.serial)

    @property
    def is_condition(self) -> bool:
        """Whether it is an equation that ties symbols together, and defines none."""
        return core(self.formula).op == "eq" and not self.subject

    @property
    def is_property(self) -> bool:
        return not self.subject and (len(self.names) == 1 or self.formula.op not in (*RELATIONS, "forall", "implies"))


class Facts:
    def __init__(self) -> None:
        self._all: dict[Fact, frozenset[str]] = {}  # with their names
        self._about: dict[str, dict[Fact, None]] = {}
        self._definitions: dict[str, Fact] = {}
        self._concerning: dict[frozenset[str], list[Fact]] = {}  # as found since the last change
        self._hidden = frozenset[Fact]()

    def __iter__(self) -> Iterator[Fact]:
        return iter(list(self._all))

    def __contains__(self, fact: Fact) -> bool:
        return fact in self._all

    def add(self, fact: Fact) -> None:
        if fact.subject in self._definitions:
            fact.subject = ""
        elif fact.subject:
            self._definitions[fact.subject] = fact
        self._all[fact], self._concerning = fact.names, {}
        for name in fact.names or [""]:
            self._about.setdefault(name, {})[fact] = None

    def remove(self, fact: Fact) -> None:
        if fact not in self._all:
            return
        del self._all[fact]
        self._concerning = {}
        self._definitions.pop(fact.subject, None)
        for name in fact.names or [""]:
            self._about[name].pop(fact, None)

    def newest(self, is_wanted: Callable[[Fact], bool]) -> list[Fact]:
        """The facts that were added last, as far back as all are wanted."""
        found = []
        for fact in reversed(self._all):
            if not is_wanted(fact):
                break
            found.append(fact)
        return found[::-1]

    def about(self, name: str) -> list[Fact]:
        return list(self._about.get(name, ()))

    def mention(self, name: str) -> bool:
        return bool(self._about.get(name))

    def definition(self, name: str) -> Fact | None:
        return self._definitions.get(name)

    def reach(self, names: Iterable[str]) -> set[str]:
        """These symbols, and all that their definitions lead to."""
        seen, waiting = set[str](), set(names)
        while waiting and len(seen) < 4 * MOST_FACTS:
            seen.add(name := waiting.pop())
            if fact := self._definitions.get(name):
                waiting |= symbol_names(fact.formula) - seen
        return seen

    def sources(self, names: Iterable[str]) -> frozenset[str]:
        """The undefined symbols that these are made of."""
        return frozenset(
            name for name in self.reach(names) if name not in self._definitions or self._is_recursive(name)
        )

    def _is_recursive(self, name: str) -> bool:
        formula = self._definitions[name].formula
        return formula.op == "eq" and name in symbol_names(formula.args[1])

    def _bears_on_its_parts(self, fact: Fact) -> bool:
        """A definition says something of the symbols in it if more is known of what it defines."""
        return any(not other.subject for other in self._about[fact.subject])

    def concerning(self, *formulas: Formula) -> list[Fact]:
        """The facts that symbols link to the formulas, in their order. If there are too many, the nearest."""
        if (names := symbol_names(*formulas)) not in self._concerning:
            self._concerning[names] = self._linked(sorted(names))
        return [fact for fact in self._concerning[names] if fact not in self._hidden]

    @contextmanager
    def hiding(self, facts: Iterable[Fact]) -> Iterator[None]:
        """Meanwhile these concern no formula."""
        before, self._hidden = self._hidden, self._hidden.union(facts)
        try:
            yield
        finally:
            self._hidden = before

    def _linked(self, names: list[str]) -> list[Fact]:
        found = dict.fromkeys(self._about.get("", ()))
        met = set(names)
        within = [fact for name in names for fact in self._about.get(name, ()) if self._all[fact] <= met]
        found |= dict.fromkeys([fact for fact in within if not (fact.unfolds or fact.subject)][-MOST_FACTS // 2 :])
        for name in takewhile(lambda _: len(found) < MOST_FACTS, names):
            own = [self._definitions[name]] if name in self._definitions else []
            for fact in (*own, *list(self._about.get(name, ()))[: -MOST_FACTS - 1 : -1]):
                if fact in found or fact.unfolds or len(found) >= MOST_FACTS:
                    continue
                if fact.subject in ("", name) or self._bears_on_its_parts(fact):
                    found[fact] = None
                    if new := self._all[fact] - met:
                        names += sorted(new)
                        met |= new
        return sorted(found, key=attrgetter("serial"))
