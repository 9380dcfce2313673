"""One link of a chain as a statement: a hypothesis, a definition, a claim, or something that cannot be read."""

from contextlib import suppress
from dataclasses import dataclass

from symeig.core.counts import linear
from symeig.core.errors import ShapeError
from symeig.core.term import Formula
from symeig.read.context.defining import definition, given_relation, subject
from symeig.read.context.directives import general_variables, restrict
from symeig.read.context.knowledge import Knowledge, symbol_names
from symeig.read.context.statements import Kind, Statement
from symeig.read.document import Command, Display
from symeig.read.errors import reason_of
from symeig.read.meaning.guards import constrain
from symeig.read.meaning.relations import Attempt, relation
from symeig.read.meaning.scope import Origin
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import look_of, undeclared_reading
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import DEFINING, Run, Token, spelled
from symeig.read.text import prose


@dataclass(frozen=True)
class Link:
    display: Display
    chain: Chain
    number: int

    @property
    def sign(self) -> Token:
        return self.chain.signs[self.number]

    @property
    def sides(self) -> tuple[Run, Run]:
        return self.chain.sides[self.number], self.chain.sides[self.number + 1]

    @property
    def is_enumeration(self) -> bool:
        return self.chain.is_enumeration and self.number == len(self.chain.signs) - 1

    @property
    def cue(self) -> str:
        """The words that make it a condition, such as "if" or "subject to"."""
        if self.sign.inner:  # a mark over the sign
            return "set"
        if self.number:
            return ""
        words = self.chain.cue
        before = self.display.maths.prose if self.chain is self.display.chains[0] else ""
        return prose.condition_cue(before + words) or (words if self.chain.is_aside and prose.is_remark(words) else "")

    def statement(self) -> Statement:
        left, right = self.sides
        return Statement(
            Kind.CLAIM,
            self.display.maths.source.place(self.sign.at),
            spelled((*left, self.sign, *right)),
            doubts=[why for side, why in self.chain.doubts.items() if side - self.number in (0, 1)],
            sides=self.sides,
            continues=self.number > 0 or self.chain.goes_on,
            is_inline=not self.display.maths.is_display,
            cue=self.cue,
        )


def _may_define(link: Link, statement: Statement) -> bool:
    """A passing "x = 2" or "if A = B" defines nothing, but "let x = 2" does."""
    if statement.continues or link.chain.listed or link.sign.text not in ("=", r"\equiv"):
        return False
    is_value = statement.is_inline and all(token.kind in ("NUMBER", "SIGN") for token in link.sides[1])
    is_passing = is_value or statement.cue.lower() in ("if", "when", "whenever", "at")
    return not is_passing or prose.introduces(link.display.maths.prose)


def _only_counts(formula: Formula) -> bool:
    """Whether it only says which indices or sizes are meant, as i ≠ j and n > p do."""
    return bool(formula.symbols) and all(linear(side) is not None for side in formula.args)


def _read(knowledge: Knowledge, link: Link, statement: Statement, given: Command | None) -> Attempt:
    sign, (left, right) = link.sign.text, map(parse, link.sides)
    variables = general_variables(knowledge.scope, given.whole) if given else []
    if given or sign in DEFINING:
        assumed: Attempt | None = given_relation(knowledge, left, sign, right)
    else:
        assumed = definition(knowledge, left, right, is_explicit=False) if _may_define(link, statement) else None
    read = assumed or relation(knowledge.scope, left, sign, right)
    if read.term is not None:
        restrict(read, link.chain.guards, given.whole if given else ())
    statement.other_ways = read.other_ways
    for meaning in read.reading.used.values():
        if meaning.holes in ((0,), (1,)) and not meaning.parameters:
            statement.families[meaning.whole, int(meaning.holes == (1,))] = look_of(meaning.name, [1])
    statement.doubts += read.reading.doubts
    statement.rests_on_text = bool(read.reading.origins(Origin.TEXT))
    if assumed and read.term is not None:
        statement.is_definition = not given
        knowledge.assume(read, statement, variables)
        return read
    if guesses := [f"`{meaning.name.look}`" for meaning in knowledge.uncertain(read.reading.origins(Origin.GUESS))]:
        statement.doubts.insert(0, f"the shape of {', '.join(guesses[:4])} is guessed; `let` would declare it")
    if not _only_counts(read.result()):
        constrain(read, knowledge.hypotheses)
        statement.formula, statement.other_ways = read.result(), read.other_ways
        knowledge.statements.append(statement)
    return read


def _concerns(knowledge: Knowledge, left: Run, right: Run) -> frozenset[str]:
    """The symbols of which an unread relation may say something: that on its left, if it stands alone there."""
    with suppress(Exception):  # whatever kept the relation from being read
        if parts := subject(parse(left)):
            found = knowledge.scope.find(undeclared_reading(parts[0])[0])
            return symbol_names(*(meaning.symbol or meaning.whole for meaning, _ in found))
    return knowledge.names_in((*left, *right))


def take_link(knowledge: Knowledge, link: Link, given: Command | None) -> Attempt | None:
    """Add the statement for a link. Gives its reading, if it has one."""
    statement = link.statement()
    try:
        return _read(knowledge, link, statement, given)
    except Exception as error:
        left, right = link.sides
        statement.kind = Kind.MISFIT if isinstance(error, ShapeError) else Kind.UNREAD
        statement.formula, statement.problem, statement.is_definition = None, reason_of(error), False
        statement.names = _concerns(knowledge, left, right)
        is_update = not set(left[:1]).isdisjoint(right)
        if given or (link.sign.text in DEFINING and not is_update):
            statement.clouds = statement.names
        knowledge.statements.append(statement)
        return None
