"""Going through a document in order: with the evidence of each section, taking each event in turn."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from symeig.proof.entries import Place, Role, Step
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.directives import obey
from symeig.read.context.facts import next_serial, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.document import Command, Display, Document, Failure
from symeig.read.errors import reason_of
from symeig.read.evidence.sorts import Formula, Said, Sorts, formulas_in
from symeig.read.meaning.dependence import ANY_VARIABLE
from symeig.read.meaning.scope import Scope
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.brackets import split
from symeig.read.notation.habits import Habits
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.tokens import Run, letter_of
from symeig.read.prose.cues import Role as Cued
from symeig.read.prose.dependence import ANYTHING
from symeig.read.prose.phrases import Description
from symeig.read.prose.sentences import Break
from symeig.read.prose.tagging import head
from symeig.read.steps.describing import describe, set_shape
from symeig.read.steps.events import Link, Opening, Section
from symeig.read.steps.judging import Judge
from symeig.read.steps.lifetimes import Lifetimes
from symeig.read.steps.outline import outline
from symeig.read.steps.restating import without_repeats

Progress = Callable[[Path, int, int], None]  # told after each relation of a document how many of how many are done


def _formulas(section: Section) -> Iterator[Formula]:
    for serial, display in section.displays.items():
        yield from formulas_in(display.chains, display.maths.source.place(display.maths.start), serial)


def _name_in(tokens: Run) -> Name | None:
    return undeclared_reading(node)[0] if tokens and (node := head(tokens)) else None


def _admits_complex(said: Description) -> bool:
    is_unsure = said.is_real and (said.is_doubtful or said.is_withdrawn or said.role is Cued.IF)
    return is_unsure or "complex" in said.properties or any(letter_of(each.text) == "C" for each in said.members[:1])


def _said(section: Section) -> Iterator[Said]:
    serial, said = 0, (event for event in section.events if isinstance(event, Description))
    maybe_complex = {each.subject[:1] for each in said if _admits_complex(each)}
    for event in section.events:
        serial = event.serial if isinstance(event, Opening) else serial
        if isinstance(event, Description) and not event.part and (node := head(event.subject)):
            name = undeclared_reading(node)[0]
            if by := _name_in(event.varies_with):
                yield Said(name, "", event.place, serial, by)
            if source := ANY_VARIABLE if event.made_from == ANYTHING else _name_in(event.made_from):
                yield Said(name, "", event.place, serial, made_from=source)
            shape = set_shape(event.members) or event.shape
            yield Said(
                name,
                event.shape if shape == "matrix" and event.shape == "square" else shape,
                event.place,
                serial,
                has_other_sense=event.has_other_sense,
                is_foreign="foreign" in event.properties,
                is_real=event.is_real and event.subject[:1] not in maybe_complex,
            )


class Walk:
    """`steps` are those of the document, in the order in which they were judged."""

    def __init__(self, document: Document, timeout: float, sections: Sequence[Section] = ()) -> None:
        """`sections` are those of an earlier walk through the same document, if there was one."""
        self.knowledge = Knowledge(Scope(has_prose=True))
        self.document, self.judge = document, Judge(self.knowledge, timeout)
        self.steps = self.judge.steps
        parts = without_repeats(document.parts)
        self.sections = sections or outline(parts, is_complex=document.is_complex)
        formulas = [part.tokens for part in parts if isinstance(part, Display)]
        subjects = [part.subject for part in parts if isinstance(part, Command) and part.verb == "let"]
        self._is_directed = bool(subjects)
        self._lifetimes = Lifetimes(self.judge, is_directed=self._is_directed)
        self.knowledge.scope.take_habits(formulas, subjects, document.vocabulary)

    def run(self, progress: Progress = lambda *_: None) -> None:
        evidence = [(list(_formulas(section)), list(_said(section))) for section in self.sections]
        files: dict[str, list[int]] = {}
        for number, section in enumerate(self.sections):
            files.setdefault(next((d.maths.source.file for d in section.displays.values()), ""), []).append(number)
        outer: dict[int, Sorts] = {}
        for numbers in (numbers for numbers in files.values() if len(numbers) > 1):
            formulas, said = ([each for number in numbers for each in evidence[number][k]] for k in (0, 1))
            words = set().union(*(self.sections[number].words for number in numbers))
            outer |= dict.fromkeys(numbers, Sorts(formulas, said, words=words))  # type: ignore[arg-type]
        total = sum(isinstance(event, Link) for section in self.sections for event in section.events)
        for number, section in enumerate(self.sections):
            self._enter(section, Sorts(*evidence[number], outer.get(number), words=section.words))
            for self.judge.memory.position, event in enumerate(section.events):
                self.take(event)
                if isinstance(event, Link):
                    progress(self.document.path, event.order, total)

    def _enter(self, section: Section, sorts: Sorts) -> None:
        scope = self.knowledge.scope
        self.judge.memory.enter(section)
        if self._is_directed:
            scope.sorts = sorts
        else:
            habits = Habits([display.tokens for display in section.displays.values()])
            habits.writes_top = scope.habits.writes_top
            scope.enter_section(habits, sorts)

    def take(self, event: object) -> None:
        if isinstance(event, Link):
            self._lifetimes.begin_relation(event)
            self.judge.take(event)
        elif isinstance(event, Description):
            describe(self.knowledge, event)
            self.judge.memory.note(event)
            if event.is_fresh or event.is_another_case or event.is_withdrawn:
                self.judge.leaning.forget_above()
        elif isinstance(event, Opening):
            self.judge.memory.normals.begin(event)
            self._lifetimes.begin_sentence(event)
        elif isinstance(event, Break):
            self.judge.leaning.forget_above()
            self.judge.memory.normals.forget()
            self._lifetimes.part(event)
        elif isinstance(event, Command):
            self.judge.leaning.forget_above()
            self._obey(event)
        elif isinstance(event, Failure):
            if event.is_directive or event.is_given:  # it may have been about anything
                meanings = self.knowledge.scope.meanings.values()
                self.knowledge.cloud(
                    symbol_names(*(meaning.whole for meaning in meanings)), event.place, is_slight=False
                )
            self._unread(event.place, event.text, event.reason)

    def _unread(self, place: Place, text: str, reason: str) -> None:
        self.steps.append(Step(Verdict(Status.UNREAD, None, reason), place, text=text, is_fault=bool(text)))

    def _obey(self, command: Command) -> None:
        knowledge, start = self.knowledge, next_serial()
        try:
            obey(knowledge, command)
        except Exception as error:
            subject = command.subject
            if command.verb == "let":  # it says nothing of the arguments of a function
                subject = tuple(name[0] for name in split(split(subject, r"\in")[0], ",") if name)
            knowledge.cloud(knowledge.names_in(subject), command.place, is_slight=False)
            self._unread(command.place, command.text, f"in this directive, {reason_of(error)}")
        for fact in knowledge.facts.newest(lambda fact: fact.serial > start):
            shown = Lettering(knowledge.scope.sizes, knowledge.scope.taken)(fact.formula)
            role = Role.DEFINITION if fact.subject else Role.HYPOTHESIS
            fact.step = Step(Verdict(Status.GIVEN, shown), fact.place, role, text=fact.text)
            self.steps.append(fact.step)


def in_written_order(steps: Sequence[Step]) -> list[Step]:
    """The steps of a "where" clause are judged before their formula, but are listed after it."""
    found: list[Step] = []
    for step in steps:
        place = len(found)
        while place and len(found) - place < 200 and _comes_after(found[place - 1].place, step.place):
            place -= 1
        found.insert(place, step)
    return found


def _comes_after(one: Place, other: Place) -> bool:
    return one.file == other.file and (one.cell or 0, one.line, one.column) > (
        other.cell or 0,
        other.line,
        other.column,
    )
