"""Going through a document in order: obeying its directives, and taking each relation in turn."""

from dataclasses import replace

from symeig.read.context.declarations import declare
from symeig.read.context.directives import obey
from symeig.read.context.knowledge import Knowledge, symbol_names
from symeig.read.context.properties import state_properties
from symeig.read.context.statements import Kind, Statement
from symeig.read.document import Command, Display, Document, Failure
from symeig.read.errors import reason_of
from symeig.read.meaning.scope import Key, Origin, Scope
from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import Name
from symeig.read.notation.tokens import CHECKED, Run
from symeig.read.steps.links import Link, take_link
from symeig.read.text import prose


class Interpreter(Knowledge):
    """The statements of a document. `hints` counts the mentions of properties in its text that were not taken in."""

    def __init__(self, document: Document) -> None:
        super().__init__(Scope())
        self.hints = sum(map(prose.hints, document.texts))
        self._given: Command | None = None
        self._skips = self._is_off = False
        self._last_side: Run = ()  # of the last display, for one that starts with a relation sign
        self._previous: Display | None = None
        self._from_text: set[Key] = set()  # the names that the text has declared in this section
        formulas = [part.tokens for part in document.parts if isinstance(part, Display)]
        subjects = [part.subject for part in document.parts if isinstance(part, Command)]
        self.scope.take_habits(formulas, subjects, document.vocabulary)
        for part in document.parts:
            if isinstance(part, Command):
                self._obey(part)
            elif isinstance(part, Display):
                self._display(part)
            elif not self._is_off:
                self._failure(part)

    def _failure(self, failure: Failure) -> None:
        """Text that could not even be taken apart. If it was to be assumed, it may have been about anything."""
        statement = Statement(Kind.UNREAD, failure.place, failure.text, problem=failure.reason)
        if failure.is_directive or self._given:
            statement.clouds = symbol_names(*(meaning.whole for meaning in self.scope.meanings.values()))
        if not failure.is_directive:
            self._given, self._skips = None, False
        self.statements.append(statement)

    def _obey(self, command: Command) -> None:
        if command.verb == "given":
            self._given = command
        elif command.verb == "skip":
            self._skips = True
        elif command.verb in ("off", "on"):
            self._is_off = command.verb == "off"
        else:
            try:
                obey(self, command)
            except Exception as error:
                subject = command.subject
                if command.verb == "let":  # it says nothing of the arguments of a function
                    subject = tuple(name[0] for name in split(split(subject, r"\in")[0], ",") if name)
                problem, clouds = f"in this directive, {reason_of(error)}", self.names_in(subject)
                self.statements.append(
                    Statement(Kind.UNREAD, command.place, command.text, problem=problem, clouds=clouds)
                )

    def _links(self, display: Display) -> list[Link]:
        """The links in the order of their signs. A display that starts with a sign goes on from the one before."""
        links = [Link(display, chain, number) for chain in display.chains for number in range(len(chain.signs))]
        before, self._previous = self._previous, display
        follows = bool(before and before.chains) and not display.maths.prose.strip(" \t\n\\")
        if links and not (first := links[0].chain).sides[0] and first is display.chains[0]:
            if before and follows and not (display.maths.is_display and before.maths.is_display):
                self._last_side = before.chains[-1].sides[-1]
            first.goes_on, first.sides[0] = True, self._last_side
            if not (display.maths.is_display or follows):
                del links[0]
        if (main := [chain for chain in display.chains if not chain.is_aside]) and (
            display.maths.is_display or follows
        ):
            self._last_side = main[-1].sides[-1]
        return sorted(links, key=lambda link: link.sign.at)

    def _display(self, display: Display) -> None:
        if self._from_text:
            self._outdate(display)
        waiting = list(display.commands)
        skipped: list[Chain] = []
        for number, link in enumerate(self._links(display)):
            while waiting and waiting[0].start <= link.sign.at:
                self._obey(waiting.pop(0))
            if self._skips:  # placed after the first sign, it leaves out the rest of one chain
                self._skips, skipped = False, [link.chain] if number else display.chains
            if self._is_off or any(link.chain is chain for chain in skipped):
                continue
            if link.sign.text == r"\in" and not link.number:
                self._declaration(link)
            elif not link.is_enumeration and (
                link.sign.text in CHECKED or (self._given and link.sign.text == r"\approx")
            ):
                given, self._given = self._given, None
                self.take(link, given)
        self._skips &= not display.maths.is_display
        for command in waiting:
            self._obey(command)

    def take(self, link: Link, given: Command | None) -> None:
        take_link(self, link, given)

    def _declaration(self, link: Link) -> None:
        """Take in "A ∈ ℝ^(n×n)" from the text, with the properties that its sentence plainly gives."""
        maths, names = link.display.maths, [*link.chain.listed, link.sides[0]]
        place = maths.source.place(link.sign.at)
        try:
            declared = declare(self, names, link.sides[1], Origin.TEXT, place)
            self._from_text.update(declared)
            if len(link.display.chains) <= len(declared):
                properties = prose.stated_properties(maths.prose, maths.after)
                state_properties(self, declared.values(), properties, place)
                self.hints -= sum(map(prose.hints, properties))
        except Exception:
            self.hints += 1  # such as x ∈ [0, 1], which says something that is not taken in

    def _outdate(self, display: Display) -> None:
        """What the text declares holds to the end of its section, or until the text brings the symbol in anew."""
        maths = display.maths
        is_described = len(display.tokens) == 1 and prose.describes(maths.prose, maths.after)
        keys = {Name(display.tokens[0].text).key} if is_described else set()
        for key in sorted(self._from_text if prose.starts_section(maths.prose) else keys & self._from_text):
            self._from_text.remove(key)
            if (meaning := self.scope.meanings.get(key)) and meaning.origin is Origin.TEXT:
                if meaning.symbol and meaning.symbol.name in self.scope.equations:
                    self.scope.meanings[key] = replace(meaning, origin=Origin.GUESS)
                else:
                    self.forget(key)
