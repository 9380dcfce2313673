"""Going through a document in order, and turning each relation into a statement."""

from dataclasses import replace

from symeig.proof.steps import Place
from symeig.read import prose
from symeig.read.defining import definition, given_relation, subject
from symeig.read.directives import declare, general_variables, obey, state_property
from symeig.read.document import Command, Display, Document
from symeig.read.errors import Unread
from symeig.read.knowledge import Knowledge, symbol_names
from symeig.read.layout import Chain
from symeig.read.names import Name, undeclared_reading
from symeig.read.relations import Attempt, relation
from symeig.read.scope import Key, Origin, Scope
from symeig.read.statements import Kind, Statement
from symeig.read.syntax import parse
from symeig.read.tokens import CHECKED, DEFINING, Run, spelled
from symeig.terms.counts import linear
from symeig.terms.errors import ShapeError, SymeigError


def _without_sizes(statement: Statement) -> bool:
    """Whether it only says which indices or sizes are meant, as i ≠ j and n > p do."""
    sides = statement.formula.args if statement.formula is not None else ()
    return bool(sides) and all(linear(side) is not None for side in sides) and any(side.symbols for side in sides)


class Interpreter(Knowledge):
    def __init__(self, document: Document) -> None:
        parts = document.parts
        displays = [part for part in parts if isinstance(part, Display)]
        super().__init__(Scope())
        subjects = [part.subject for part in parts if isinstance(part, Command)]
        self.scope.take_habits([display.tokens for display in displays], subjects, document.vocabulary)
        self._given: Command | None = None
        self._skips = self._is_off = False
        self._last_side: Run = ()  # of the last display, for one that starts with a relation sign
        self._from_text: set[Key] = set()  # the names that the text has declared in this section
        self._previous: Display | None = None
        self.hints = sum(
            prose.hints(text) for text in document.texts
        )  # of properties in the text that were not taken in
        following = {id(one): other.maths.prose for one, other in zip(displays, displays[1:], strict=False)}
        for part in parts:
            if isinstance(part, Command):
                self.obey(part)
            elif isinstance(part, Display):
                self._display(
                    part, following.get(id(part), part.maths.source.text[part.maths.end : part.maths.end + 200])
                )
            elif not self._is_off:
                is_given, self._given, self._skips = part.is_directive or self._given, None, False
                statement = Statement(Kind.UNREAD, part.place, part.text, problem=part.reason)
                statement.clouds = symbol_names(*(m.whole for m in self.scope.meanings.values() if is_given))
                self.statements.append(statement)

    def _names_in(self, tokens: Run) -> frozenset[str]:
        bases = {token.text for token in tokens}
        return symbol_names(*(meaning.whole for meaning in self.scope.meanings.values() if meaning.name.base in bases))

    def _own_names(self, side: Run) -> frozenset[str]:
        """The symbol of a side that is a lone name or call."""
        found = self.scope.find(undeclared_reading(parse(side).factors[0])[0])
        return symbol_names(*(meaning.symbol or meaning.whole for meaning, _ in found))

    def obey(self, command: Command) -> None:
        match command.verb:
            case "given":
                self._given = command
            case "skip":
                self._skips = True
            case "off" | "on":
                self._is_off = command.verb == "off"
            case _:
                try:
                    obey(self, command)
                except SymeigError as error:
                    statement = Statement(
                        Kind.UNREAD, command.place, command.text, problem=f"in this directive, {error}"
                    )
                    statement.clouds = self._names_in(command.subject)
                    self.statements.append(statement)

    def _display(self, display: Display, after: str) -> None:
        maths, waiting = display.maths, list(display.commands)
        if self._from_text:
            self._outdate(display, after)
        links = sorted(
            ((sign.at, k, chain) for chain in display.chains for k, sign in enumerate(chain.signs)),
            key=lambda link: link[0],
        )
        follows = self._previous is not None and not maths.prose.strip(" \t\n\\")
        if display.chains and not (first := display.chains[0]).sides[0] and first.signs:
            before = self._previous.chains[-1].sides[-1] if follows and self._previous and self._previous.chains else ()
            first.goes_on = True
            first.sides[0] = before if not maths.is_display else self._last_side or before
            if not maths.is_display and not follows:
                links = links[1:]
        skipped: list[Chain] = []
        for number, (at, place, chain) in enumerate(links):
            while waiting and waiting[0].start <= at:
                self.obey(waiting.pop(0))
            if self._skips:
                self._skips, skipped = False, [chain] if number else display.chains
            if not self._is_off and not any(chain is other for other in skipped):
                self._link(display, chain, place, after)
        self._skips &= not maths.is_display
        for command in waiting:
            self.obey(command)
        main = [chain for chain in display.chains if not chain.is_aside]
        if main and (maths.is_display or follows):
            self._last_side = main[-1].sides[-1]
        self._previous = display

    def _outdate(self, display: Display, after: str) -> None:
        """What the text declares holds to the end of its section, or until the text brings the symbol in anew."""
        is_described = len(display.tokens) == 1 and prose.describes(display.maths.prose, after)
        keys = {Name(display.tokens[0].text).key} if is_described else set()
        for key in sorted(self._from_text if prose.starts_section(display.maths.prose) else keys & self._from_text):
            self._from_text.remove(key)
            if (meaning := self.scope.meanings.get(key)) and meaning.origin is Origin.TEXT:
                if meaning.symbol and meaning.symbol.name in self.scope.equations:
                    self.scope.meanings[key] = replace(meaning, origin=Origin.GUESS)
                else:
                    self.forget(key)

    def _declaration(self, display: Display, chain: Chain, place: Place, after: str) -> None:
        try:
            names = declare(self, [*chain.listed, chain.sides[0]], chain.sides[1], Origin.TEXT, place)
            self._from_text |= {key for key, meaning in self.scope.meanings.items() if meaning.origin is Origin.TEXT}
            for words in (
                prose.stated_properties(display.maths.prose, after) if len(display.chains) <= len(names) else ()
            ):
                self.hints -= prose.hints(words)
                for tokens in names:
                    state_property(self, parse(tokens), words, Statement(Kind.HYPOTHESIS, place, spelled(tokens)))
        except SymeigError:
            self.hints += 1  # such as x ∈ [0, 1], which says something that is not taken in

    def _link(self, display: Display, chain: Chain, number: int, after: str) -> None:
        sign, (left, right) = chain.signs[number], chain.sides[number : number + 2]
        place = display.maths.source.place(sign.at)
        if sign.text == r"\in" and number == 0:
            self._declaration(display, chain, place, after)
        given = self._given if sign.text in CHECKED or sign.text == r"\approx" else None
        is_enumeration = chain.is_enumeration and number == len(chain.signs) - 1
        if is_enumeration or not (given or sign.text in CHECKED):
            return
        self._given = None
        statement = Statement(Kind.CLAIM, place, spelled((*left, sign, *right)), sides=(spelled(left), spelled(right)))
        statement.continues = number > 0 or chain.goes_on
        statement.is_inline = not display.maths.is_display
        statement.doubts = [why for side, why in chain.doubts.items() if side in (number, number + 1)]
        if sign.inner:
            statement.cue = "set"
        elif number == 0:
            before = chain.cue + " " if chain is not display.chains[0] else display.maths.prose + chain.cue
            statement.cue = prose.condition_cue(before) or (
                chain.cue if chain.is_aside and prose.is_remark(chain.cue) else ""
            )
        try:
            self._relation(statement, chain, number, given, display)
        except SymeigError as error:
            is_misfit = isinstance(error, ShapeError)
            statement.kind, statement.problem = Kind.MISFIT if is_misfit else Kind.UNREAD, str(error)
            statement.formula = None
            if given or sign.text in DEFINING or self._from_text:
                is_lone = left and left[0].kind in ("NAME", "MACRO", "WORD") and _is_subject(left)
                statement.names = self._own_names(left) if is_lone else self._names_in((*left, *right))
                statement.clouds = (
                    statement.names
                    if given or (sign.text in DEFINING and set(left[:1]).isdisjoint(right))
                    else frozenset()
                )
            self.statements.append(statement)

    def note(self, statement: Statement, read: Attempt) -> None:
        reading = read.reading
        statement.formula, statement.other_ways = read.term, read.other_ways
        statement.doubts += reading.doubts
        statement.rests_on_text = bool(reading.origins(Origin.TEXT))

    def _relation(
        self, statement: Statement, chain: Chain, number: int, given: Command | None, display: Display
    ) -> None:
        sign = chain.signs[number].text
        left, right = map(parse, chain.sides[number : number + 2])
        variables = general_variables(self.scope, given.whole) if given else []
        read = None
        if given or sign in DEFINING:
            read = given_relation(self, left, sign, right)
        elif number == 0 and sign in ("=", r"\equiv") and not statement.continues and not chain.listed:
            is_value = statement.is_inline and all(t.kind in ("NUMBER", "SIGN") for t in chain.sides[1])
            if not (is_value or statement.cue in ("if", "when", "whenever", "at")) or prose.introduces(
                display.maths.prose
            ):
                read = definition(self, left, right, is_explicit=False)
        is_assumed = read is not None
        read = read or relation(self.scope, left, sign, right)
        self.note(statement, read)
        if is_assumed and read.term is not None:
            statement.is_definition = not given
            self.assume(read, statement, variables)
            return
        if guesses := [f"`{meaning.name.look}`" for meaning in read.reading.origins(Origin.GUESS)]:
            statement.doubts.insert(0, f"the shape of {', '.join(guesses[:4])} is guessed; `let` would declare it")
        read.result()
        if not _without_sizes(statement):
            self.statements.append(statement)


def _is_subject(tokens: Run) -> bool:
    try:
        return subject(parse(tokens)) is not None
    except Unread:
        return False
