"""A definition of eₖ is one for every k, so it also gives the eₖ₊₁ or e₂ that a later relation speaks of."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from symeig.core.errors import SymeigError
from symeig.read.context.defining import definition
from symeig.read.context.facts import Fact, Facts
from symeig.read.context.knowledge import Knowledge
from symeig.read.errors import Unread
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import PLAIN, Run, Token
from symeig.read.steps.events import Link

_COUNTERS = ("k", "t", "n", "m", r"\tau", r"\ell")
_MEMBER = re.compile(rf"(?P<letter>{'|'.join(map(re.escape, _COUNTERS))})(?P<offset>[+-][1-9])|[1-9]")
_DEEPEST = 3  # definitions in terms of others that are stepped on with it


class _Number(NamedTuple):
    """A letter plus an offset, or the offset alone."""

    letter: str
    offset: int

    @property
    def written(self) -> Run:
        digits = Token("NUMBER", str(abs(self.offset)))
        if not self.letter:
            return (digits,)
        return Token("NAME", self.letter), *((PLAIN["+" if self.offset > 0 else "-"], digits) if self.offset else ())


def _at(script: Run, letter: str, number: _Number) -> Run:
    """The script with the number for the letter, and with the offsets added up."""
    if (name := Token("NAME", letter)) not in script:
        return script
    at = script.index(name)
    sign, digits = (*script[at + 1 : at + 3], name, name)[:2]
    has_offset = sign.kind == "SIGN" and digits.text.isdigit()
    moved = number._replace(offset=number.offset + (int(sign.text + digits.text) if has_offset else 0))
    if (moved.offset < 0 and not moved.letter) or (at and script[at - 1].kind not in ("OPEN", "COMMA")):
        raise Unread("the index is no plain number")
    return *script[:at], *moved.written, *_at(script[at + 1 + 2 * has_offset :], letter, number)


def _side_at(side: Run, letter: str, number: _Number) -> Iterator[Token]:
    for token in side:
        if token == Token("NAME", letter):
            yield from (PLAIN["("], *number.written, PLAIN[")"])
        else:
            yield token._replace(inner=_at(token.inner, letter, number)) if token.inner else token


def _generalisations(name: Name) -> Iterator[tuple[Name, str, _Number]]:
    """The names of which this is a member, with the letter and its value. A member 0 is often a thing apart."""
    for place, script in enumerate(name[1:], 1):
        is_framed = len(script) > 2 and script[0].text in "([" and place == 2
        before, inside, after = (script[:1], script[1:-1], script[-1:]) if is_framed else ((), script, ())
        text = "".join(token.text for token in inside) if place == 1 or is_framed else ""
        if found := _MEMBER.fullmatch(text):
            for letter in [found["letter"]] if found["letter"] else _COUNTERS:
                general = (*before, Token("NAME", letter), *after)
                other = name._replace(below=general) if place == 1 else name._replace(above=general)
                yield other, letter, _Number(found["letter"] or "", int(found["offset"] or text))


def _definition_of(knowledge: Knowledge, name: Name) -> Fact | None:
    meaning = knowledge.scope.meanings.get(name.key)
    return knowledge.facts.definition(meaning.symbol.name) if meaning and meaning.symbol else None


@lru_cache(maxsize=4096)
def _names(*sides: Run) -> tuple[Name, ...]:
    nodes = (node for side in sides for node in parse(side).walk() if node.is_name)
    return tuple(dict.fromkeys(undeclared_reading(node)[0] for node in nodes))


def take_next_terms(knowledge: Knowledge, *sides: Run, depth: int = 0) -> None:
    """Define each new name of the sides whose general term has a definition in force, that is no recurrence."""
    for name in (name for name in _names(*sides) if name.below or name.above):
        for general, letter, number in _generalisations(name) if name.key not in knowledge.scope.meanings else ():
            fact = _definition_of(knowledge, general)
            if not fact or not isinstance(link := fact.source, Link) or fact.is_recalled or link.chain.guards:
                continue
            if link.cue.supposes:  # perhaps of one k, as in an induction
                continue
            with suppress(SymeigError):
                left, right = (tuple(_side_at(side, letter, number)) for side in link.sides)
                if right != link.sides[1] and name.base not in (each.base for each in _names(right)):
                    _define(knowledge, link.with_sides(left, right), depth)


def _define(knowledge: Knowledge, link: Link, depth: int) -> None:
    if depth < _DEEPEST:
        take_next_terms(knowledge, link.sides[1], depth=depth + 1)
    read = definition(knowledge, *map(parse, link.sides), is_explicit=False)
    if read is not None and read.term is not None:
        knowledge.assume(read, link.place, link.text, origin=Origin.TEXT).is_recalled = True


def is_next_term(facts: Facts, read: Attempt) -> bool:
    """Whether the left side is a name that only the definition of its general term defines."""
    left = read.result().args[0]
    fact = facts.definition(left.name) if left.op == "real" else None
    return fact is not None and fact.is_recalled and fact.source is None
