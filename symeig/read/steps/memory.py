"""What the text has said, or will say, that is not in force here.

A definition from an earlier section is taken up again where a relation goes on with it. Anything else proves nothing,
but keeps a step that follows from it from being called a slip.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from symeig.core.errors import SymeigError
from symeig.core.term import Formula
from symeig.read.context.defining import definition, subject
from symeig.read.context.directives import restrict
from symeig.read.context.facts import Fact
from symeig.read.context.knowledge import Knowledge
from symeig.read.evidence.usage import all_names
from symeig.read.meaning.relations import Attempt, relation
from symeig.read.meaning.scope import Origin
from symeig.read.notation.names import Name, is_transposition, undeclared_reading
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import FUNCTIONS, Run, letter_of
from symeig.read.prose.cues import Role
from symeig.read.prose.phrases import Description
from symeig.read.prose.tagging import head
from symeig.read.steps.describing import readings_of
from symeig.read.steps.events import Link, Opening, Section
from symeig.read.steps.normals import Normals
from symeig.read.steps.roles import differentiates

Source: TypeAlias = Link | Description
_TRIED = 14  # statements that one failing step is tried under
_AHEAD = 40  # events
_BEHIND = 150  # statements
_NAMED = 8  # formulas before a relation
_RECALLED = 4  # how many sections back a definition is taken up from


@lru_cache(maxsize=4096)
def letters(*runs: Run) -> frozenset[str]:
    names = (token.text for run in runs for token in run if token.kind in ("NAME", "MACRO", "WORD"))
    return frozenset(name for name in names if letter_of(name) not in ("I", "0", "1") and name not in FUNCTIONS)


def _letters_of(source: Source) -> frozenset[str]:
    return letters(*source.sides) if isinstance(source, Link) else letters(source.subject, *(source.equation or ()))


def _is_exponential(node: Node) -> bool:
    power = node.script("^") if node.text == "e" and not node.script("_") else ()
    return bool(letters(power)) and power[0].text != "(" and not is_transposition(power)


@lru_cache(maxsize=4096)
def _keys(*sides: Run) -> tuple[tuple[str, ...], ...]:
    names = (node for side in sides for node in parse(side).walk() if node.is_name and not _is_exponential(node))
    return tuple(dict.fromkeys(undeclared_reading(node)[0].key for node in names))


def defined_key(link: Link) -> tuple[str, ...] | None:
    with suppress(SymeigError):
        if (parts := subject(parse(link.sides[0]))) and not (found := undeclared_reading(parts[0]))[1]:
            return found[0].key
    return None


class Memory:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.section, self.position, self._count = Section(), 0, 0
        self.last_drawn: Link | None = None  # the last relation that was set to zero, or drawn from an equation
        self.lapsed: set[tuple[str, ...]] = set()  # the names that went with a passing example, or a definition
        self.oblong: set[str] = set()  # the matrices of the relation at hand that nothing before it made square
        self.normals = Normals()
        self.seen: set[str] = set()  # the letters of the relations so far
        self.last_proved: Link | None = None
        self._definitions: dict[tuple[str, ...], tuple[Link, int]] = {}  # each with the number of its section
        self._earlier: list[tuple[str, ...]] = []  # the names that earlier sections have defined
        self._nouns: dict[tuple[str, ...], Description] = {}

    def enter(self, section: Section) -> None:
        self.section, self._count = section, self._count + bool(section.displays)
        self._definitions = {key: each for key, each in self._definitions.items() if self._count - each[1] <= _RECALLED}
        self._earlier = list(self._definitions)

    def is_mentioned(self, words: str) -> bool:
        """Whether the section speaks of a property without saying plainly what has it."""
        return words in self.section.stray_properties or (
            words == "orthonormal columns" and "orthogonal" in self.section.stray_properties
        )

    def is_written_once(self, name: Name) -> bool:
        """Whether no other formula of the section has a name, nor another row of its own."""
        count = 0
        for side in (side for each in self.section.displays.values() for chain in each.chains for side in chain.sides):
            with suppress(SymeigError):
                count += name.base in letters(side) and name in all_names(parse(side))
        return count < 2

    def is_spoken_of(self, link: Link) -> bool:
        """Whether the sentences before a relation name its symbols, and say something that was not read."""
        events = self.section.events[max(self.position - _AHEAD, 0) : self.position]
        described = {event.place for event in events if isinstance(event, Description)}
        ends = [0, *(event.serial for event in events if isinstance(event, Opening))][-2:]  # of sentences
        before = (self.section.displays.get(serial) for serial in range(link.serial - _NAMED, ends[0] + 1))
        return any(
            not any(chain.signs for chain in each.chains)
            and not letters(tuple(each.tokens)).isdisjoint(letters(*link.sides))
            and each.maths.source.place(each.maths.start) not in described
            for each in before
            if each
        )

    def is_arguing(self, link: Link) -> bool:
        return self.last_drawn is not None and 0 <= link.order - self.last_drawn.order <= 1

    def follows_proof(self, link: Link) -> bool:
        return self.last_proved is not None and link.order - self.last_proved.order == 1

    def recalled_for(self, read: Attempt, facts: Sequence[Fact]) -> Fact | None:
        """A definition from an earlier section that a reading rests on."""
        symbols = (meaning.symbol for meaning in read.reading.used.values() if meaning.symbol is not None)
        found = (*facts, *(self.knowledge.facts.definition(symbol.name) for symbol in symbols))
        return next((fact for fact in found if fact and fact.is_recalled), None)

    def note(self, source: Source) -> None:
        """Keep a definition, or what a noun implies, for later sections."""
        if isinstance(source, Link):
            if (key := defined_key(source)) and letters(source.sides[1]):
                self._definitions.pop(key, None)
                self._definitions[key] = source, self._count
            elif key:
                self._definitions.pop(key, None)
        elif source.relation:
            self.seen |= letters(*source.relation[::2])
        elif node := head(source.subject):
            key = undeclared_reading(node)[0].key
            if source.is_fresh or source.members or source.size:
                self._definitions.pop(key, None)
            if source.implied and source.role is not Role.IF:
                self._nouns[key] = source
            elif source.is_fresh or source.members or source.shape not in ("", "any"):
                self._nouns.pop(key, None)

    def recall(self, link: Link, depth: int = 0) -> None:
        """Take up the earlier definitions that a relation goes on with, and what nouns said of its symbols."""
        knowledge, scope = self.knowledge, self.knowledge.scope
        for key in _keys(*link.sides) if self._definitions or self._nouns else ():
            meaning = scope.meanings.get(key)
            if meaning and (
                meaning.origin is not Origin.INFERRED
                or not meaning.symbol
                or knowledge.facts.definition(meaning.symbol.name)
            ):
                continue
            if not meaning and key in self._nouns:
                for text, read in readings_of(knowledge, said := self._nouns[key], only_implied=True):
                    knowledge.assume(read, said.place, text, origin=Origin.TEXT).source = said
            if key in self._definitions and depth < 4 and self._goes_on_with(link, key, is_nested=depth > 0):
                self._take_up(key, depth)
        own = letters(*link.sides)
        for key in self._earlier[-30:] if len(own) > 1 and not depth else ():
            earlier, count = self._definitions.get(key, (link, self._count))
            theirs, meaning = letters(earlier.sides[1]), scope.meanings.get(key)
            is_put_in = len(theirs) > 1 and theirs <= own and 0 < self._count - count <= _RECALLED  # QR, for X
            if is_put_in and meaning and meaning.symbol and not knowledge.facts.definition(meaning.symbol.name):
                self._take_up(key, depth)

    def _goes_on_with(self, link: Link, key: tuple[str, ...], *, is_nested: bool) -> bool:
        """Whether a relation speaks of a defined name together with what it was defined by, or differentiates it."""
        earlier, count = self._definitions[key]
        if (
            self._count - count > _RECALLED
            or earlier is link
            or (
                count == self._count
                and "conditional" not in earlier.moods
                and earlier.cue.role is not Role.IF
                and key not in self.lapsed
            )
        ):
            return False
        theirs, own = letters(earlier.sides[1]) - {key[0]}, letters(*link.sides) - {key[0]}
        if key == defined_key(link) and not link.continues:
            is_alike = bool(own) and (own <= theirs or (link.cue.role is Role.CLAIM and bool(own & theirs)))
            return is_alike and not is_nested and link.cue.words not in ("let", "define")
        is_operand = differentiates(link) and key[0] not in letters(link.sides[1]) and len(letters(link.sides[0])) < 4
        if any(token.text == "(" for token in earlier.sides[0]):
            return is_operand or self.knowledge.scope.sorts.is_used(
                undeclared_reading(parse(earlier.sides[0]).factors[0])[0], "call"
            )
        return is_operand or 2 * len(theirs & own) >= len(theirs) or bool(theirs & own and (key[1] or key[2]))

    def _take_up(self, key: tuple[str, ...], depth: int) -> None:
        """Put a definition in force again, with what was said of its symbols beside it."""
        earlier, knowledge = self._definitions[key][0], self.knowledge
        self._definitions[key] = earlier, self._count
        with suppress(SymeigError):
            self.recall(earlier, depth + 1)
            left, right = map(parse, earlier.sides)
            read = definition(knowledge, left, right, is_explicit=False)
            if read is None or read.term is None:
                return
            fact = knowledge.assume(read, earlier.place, earlier.text, origin=Origin.TEXT)
            fact.source, fact.is_recalled = earlier, True
            for old in knowledge.retired[-_BEHIND:]:
                is_beside = (
                    old.place.file == fact.place.file
                    and old.place.cell == fact.place.cell
                    and abs(old.place.line - fact.place.line) < 16
                )
                if is_beside and old.is_property and not old.is_passing and isinstance(old.source, Link | Description):
                    for again in self.reread(old.source) if _letters_of(old.source) <= letters(*earlier.sides) else ():
                        again.source, again.is_recalled = old.source, True
                        knowledge.add(again)

    def _ahead(self, link: Link) -> list[Source]:
        """What is yet to be laid down, as when a theorem is stated before its symbols are defined."""
        events = self.section.events[self.position + 1 : self.position + _AHEAD]
        return [
            event
            for event in events
            if (isinstance(event, Description) and not event.is_fresh)
            or (
                isinstance(event, Link)
                and not event.continues
                and event.sides[0] != link.first.sides[0]
                and (event.cue.role in (Role.USE, Role.LET) or (defined_key(event) and event.cue.role is not Role.IF))
            )
        ]

    def possible(self, link: Link, names: frozenset[str], *, looks_ahead: bool) -> Iterator[Sequence[Source]]:
        """Statements about these symbols, nearest first, and then several at once."""
        scope = self.knowledge.scope
        own = {m.name.base for m in scope.meanings.values() if m.symbol and m.symbol.name in names} | letters(
            *link.sides
        )
        retired = [fact.source for fact in self.knowledge.retired[-_BEHIND:]]
        behind = [
            each for each in (*retired, *self.knowledge.possible[-_BEHIND:]) if isinstance(each, Link | Description)
        ]
        behind.sort(key=lambda each: (each.place.file == link.place.file, each.place.cell or 0, each.place.line))
        ahead = self._ahead(link) if looks_ahead else []
        groups: list[Sequence[Source]] = []
        for side in (behind[::-1], ahead):
            near = [each for each in dict.fromkeys(side) if _bears_on(each, own)][:_TRIED]
            yield from ([each] for each in near)
            groups.append(near[:6])
        groups.append([each for group in groups for each in group if isinstance(each, Description)])
        for group in groups:
            yield from [group] * (len(group) > 1)

    def reread(self, source: Source, *, if_sure: bool = False) -> list[Fact]:
        """A statement as it reads here."""
        knowledge = self.knowledge
        if isinstance(source, Description):
            return [
                Fact(source.place, text, read.result(), Origin.TEXT) for text, read in readings_of(knowledge, source)
            ]
        with suppress(SymeigError):
            read = relation(knowledge.scope, parse(source.sides[0]), source.sign.text, parse(source.sides[1]))
            if if_sure and not read.is_sure:
                return []
            restrict(read, source.chain.guards, ())
            knowledge.keep(read.reading)
            formula: Formula = knowledge.closed(read.result(), read.reading, ())
            left = formula.args[0]
            is_lone = formula.op == "eq" and left.op == "real" and left not in formula.args[1].symbols
            return [Fact(source.place, source.text, formula, Origin.TEXT, left.name if is_lone else "")]
        return []


def _bears_on(source: Source, own: set[str] | frozenset[str]) -> bool:
    theirs = _letters_of(source)
    return 2 * len(theirs & own) > len(theirs) or (
        isinstance(source, Link) and bool(letters(source.sides[0][:1]) & own) and len(theirs & own) > 1
    )
