"""Going through a document in order: opening and closing its scopes, and taking each event in turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from symeig.core.counts import constant
from symeig.core.term import Term
from symeig.proof.entries import Place, Role, Step
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.directives import obey
from symeig.read.context.facts import Fact, next_serial, symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.document import Command, Display, Document, Failure
from symeig.read.errors import reason_of
from symeig.read.evidence.sorts import Formula, Said, Sorts, formulas_in
from symeig.read.meaning.dependence import ANY_VARIABLE
from symeig.read.meaning.scope import Origin, Scope
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.brackets import split
from symeig.read.notation.habits import Habits
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.tokens import Run
from symeig.read.prose.circumstances import Circumstance
from symeig.read.prose.dependence import ANYTHING
from symeig.read.prose.phrases import Description
from symeig.read.prose.sentences import BLOCK, Break
from symeig.read.prose.tagging import head
from symeig.read.steps.circles import is_conclusion, is_proviso
from symeig.read.steps.describing import describe, set_shape
from symeig.read.steps.events import Link, Opening, Section
from symeig.read.steps.judging import Judge
from symeig.read.steps.memory import letters
from symeig.read.steps.outline import outline
from symeig.read.steps.restating import without_repeats

Progress = Callable[[Path, int, int], None]  # told after each relation of a document how many of how many are done


def _formulas(section: Section) -> Iterator[Formula]:
    for serial, display in section.displays.items():
        yield from formulas_in(display.chains, display.maths.source.place(display.maths.start), serial)


def _name_in(tokens: Run) -> Name | None:
    return undeclared_reading(node)[0] if tokens and (node := head(tokens)) else None


def _said(section: Section) -> Iterator[Said]:
    serial = 0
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
            )


def _is_value(fact: Fact) -> bool:
    return bool(fact.subject) and isinstance(fact.source, Link) and not letters(fact.source.sides[1])


def _is_said_in_passing(fact: Fact) -> bool:
    """Whether it is a value, a property or a condition, and does not bring in a symbol."""
    if isinstance(source := fact.source, Description):
        return not (source.is_fresh or source.implied)
    return isinstance(source, Link) and not (fact.subject and letters(source.sides[1]) and not head(source.sides[1]))


class Walk:
    """`steps` are those of the document, in the order in which they were judged."""

    def __init__(self, document: Document, timeout: float) -> None:
        self.knowledge = Knowledge(Scope(has_prose=True))
        self.document, self.judge = document, Judge(self.knowledge, timeout)
        self.steps = self.judge.steps
        parts = without_repeats(document.parts)
        self.sections = outline(parts, is_complex=document.is_complex)
        self._open: list[Break] = []
        self._may_have_proof = False  # a theorem has ended, and its hypotheses last if its proof comes next
        self._case_start: int | None = None  # the facts with a later serial are from one of some cases or parts
        self._is_implying: bool | None = None  # the block is under one "if"; None before its first
        self._circumstance = Circumstance()  # of the last sentence
        self._qualified: dict[Fact, str] = {}  # what was said under some circumstance, with how its sentence opens
        formulas = [part.tokens for part in parts if isinstance(part, Display)]
        subjects = [part.subject for part in parts if isinstance(part, Command) and part.verb == "let"]
        self._is_directed = bool(subjects)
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
            self.judge.take(event)
        elif isinstance(event, Description):
            describe(self.knowledge, event)
            self.judge.memory.note(event)
            if event.is_fresh or event.is_another_case or event.is_withdrawn:
                self.judge.leaning.forget_above()
        elif isinstance(event, Opening):
            self.judge.memory.normals.begin(event)
            self._begin_sentence(event)
        elif isinstance(event, Break):
            self.judge.leaning.forget_above()
            self.judge.memory.normals.forget()
            self._part(event)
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

    def _begin_sentence(self, opening: Opening) -> None:
        knowledge = self.knowledge
        if self._may_have_proof:
            self._close(BLOCK)
        if "anew" in opening.moods:
            self.judge.leaning.forget_above()
            self._close(BLOCK + 1)
            if "example" in opening.moods:
                self._begin(Break("other", BLOCK + 1))
        if opening.moods & {"implication", "case"} or (self._is_implying and opening.sets_scene):
            self._is_implying, goes_on = self._is_implying is None and "case" not in opening.moods, opening.goes_on
        else:  # the later sentences of a theorem are under its "if" too
            goes_on = opening.goes_on or (bool(self._is_implying and self._open) and self._open[-1].kind == "statement")
        for fact in knowledge.facts.newest(lambda fact: fact.serial > knowledge.argument_start) if not goes_on else ():
            if fact.is_passing:
                knowledge.retire(fact)
                self._forget_sized(fact)
        self._change_circumstance(opening.circumstance)
        if not self._is_directed:
            knowledge.latest.clear()
        knowledge.sentence_start = next_serial()
        knowledge.argument_start = knowledge.argument_start if goes_on else knowledge.sentence_start
        knowledge.scope.sorts.number = opening.serial

    def _change_circumstance(self, new: Circumstance) -> None:
        """End what was said under other circumstances than those with which a sentence opens."""
        knowledge, last, self._circumstance = self.knowledge, self._circumstance, new
        for fact in knowledge.facts.newest(lambda fact: fact.serial > knowledge.sentence_start):
            if last.is_qualified and (_is_said_in_passing(fact) or (last.is_set and fact.subject and fact.source)):
                self._qualified[fact] = last.opening
        for fact in [fact for fact, opening in self._qualified.items() if new.opening not in ("", opening)]:
            del self._qualified[fact]
            if not _is_said_in_passing(fact):  # a definition may serve in both
                fact.is_recalled |= new.is_set
            elif fact in knowledge.facts:
                knowledge.retire(fact)

    def _release(self, facts: Iterable[Fact]) -> None:
        """End those of some facts that were only supposed."""
        for fact in facts:
            source = fact.source
            if isinstance(source, Link):
                is_supposed = source.cue.supposes
                is_supposed &= not (fact.subject and letters(source.sides[1]))
            else:
                is_supposed = isinstance(source, Description) and source.is_another_case
            if is_supposed:
                self.knowledge.retire(fact)

    def _turn(self, kind: str) -> None:
        """The next case or part, the converse, or words such as "in general"."""
        facts = list(self.knowledge.facts)
        proof = next((depth for depth, block in enumerate(self._open, 1) if block.kind == "proof"), None)
        if kind == "case":
            self._release(fact for fact in facts if self._case_start is not None and fact.serial > self._case_start)
            self._case_start = next_serial()
        elif kind == "converse" and proof:
            for fact in (fact for fact in facts if fact.depth >= proof and fact.source and not fact.subject):
                self.knowledge.retire(fact)
        else:
            self._release(facts[-3:])
            for fact in filter(_is_value, facts[-3:]):
                self.knowledge.retire(fact)

    def _forget_sized(self, fact: Fact) -> None:
        """Forget the symbols that a passing example has given a fixed size."""
        scope = self.knowledge.scope

        def is_fixed(term: Term) -> bool:
            return any((constant(side) or 1) > 1 for side in scope.sizes.settled(term).shape)

        if any(is_fixed(symbol) for symbol in fact.formula.symbols if symbol.op == "real"):
            for key, meaning in list(scope.meanings.items()):
                if meaning.origin is Origin.INFERRED and meaning.sort and is_fixed(meaning.whole):
                    self.knowledge.forget(key)
                    self.judge.memory.lapsed.add(key)

    def _part(self, each: Break) -> None:
        is_stated = bool(self._open) and any(block.kind == "statement" for block in self._open[-2:])
        if each.kind == "end" and is_stated and self._open[-1].kind != "proof":
            self._may_have_proof = True
        elif each.kind in ("case", "converse", "release"):
            self._turn(each.kind)
        elif each.kind == "proof":
            self._may_have_proof = False
            for fact in self.knowledge.facts.newest(lambda fact: is_stated and fact.depth == self.knowledge.depth):
                if is_conclusion(fact):
                    self.knowledge.retire(fact)
                elif self._is_implying and is_proviso(fact):  # the proof may suppose it
                    fact.is_passing = False
            self._begin(each._replace(level=BLOCK + 1))
        else:
            self.judge.statements.waiting.clear()
            self._case_start = None
            self._close(each.level)
            if each.kind not in ("end", "setting"):
                self._begin(each)

    def _begin(self, block: Break) -> None:
        self._open.append(block)
        self._is_implying = None
        self.knowledge.depth = len(self._open)

    def _close(self, level: int) -> None:
        """End the sections and blocks at a level and below, with what the text said in them."""
        knowledge, self._may_have_proof = self.knowledge, False
        kept = [block for block in self._open if block.level < level or (block.kind == "proof" and level > BLOCK)]
        if len(kept) == len(self._open):
            return
        self._open, knowledge.depth = kept, len(kept)
        for fact in knowledge.facts:
            if fact.depth > knowledge.depth and fact.origin is not Origin.DIRECTIVE:
                knowledge.retire(fact)
        for key, meaning in list(knowledge.scope.meanings.items()):
            is_needed = meaning.symbol is not None and knowledge.facts.mention(meaning.symbol.name)
            if meaning.depth > knowledge.depth and meaning.origin is not Origin.DIRECTIVE and not is_needed:
                knowledge.forget(key)
        knowledge.clouds = {
            name: c for name, c in knowledge.clouds.items() if not c.is_slight or c.depth <= knowledge.depth
        }
        if not self._is_directed and not knowledge.scope.meanings:
            knowledge.scope.start_over()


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
