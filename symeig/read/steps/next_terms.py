"""A definition of eₖ is one for every k, so it also gives the eₖ₊₁ that a later relation speaks of."""

from collections.abc import Iterator
from contextlib import suppress

from symeig.core.errors import SymeigError
from symeig.read.context.defining import definition
from symeig.read.context.facts import Fact, Facts
from symeig.read.context.knowledge import Knowledge
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Origin
from symeig.read.notation.names import Name, undeclared_reading
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import PLAIN, Run, Token
from symeig.read.steps.outline import Link

_COUNTERS = ("k", "t", "n", "m", r"\tau", r"\ell")
_DEEPEST = 3  # definitions in terms of others that are stepped on with it


def _stepped(script: Run, letter: str, by: int) -> Run:
    """The script with the letter, or the letter plus or minus a number, moved on."""
    if (name := Token("NAME", letter)) not in script:
        return script
    at = script.index(name) + 1
    sign, number = (*script[at : at + 2], name, name)[:2]
    has_offset = sign.kind == "SIGN" and number.text.isdigit()
    offset = by + (int(sign.text + number.text) if has_offset else 0)
    written = (PLAIN["+" if offset > 0 else "-"], Token("NUMBER", str(abs(offset)))) if offset else ()
    return *script[:at], *written, *_stepped(script[at + 2 * has_offset :], letter, by)


def _is_numbering(script: Token) -> bool:
    return script.kind == "SCRIPT" and (script.text == "_" or script.inner[0].text in "([")


def _only_numbers(side: Run, letter: str) -> bool:
    """Whether the letter is nowhere a value, as it is in Aᵏ and 1/k."""
    others = (each for token in side if not _is_numbering(token) for each in (token, *token.inner))
    return all(token.text != letter for token in others)


def _next_side(side: Run, letter: str) -> Run:
    return tuple(t._replace(inner=_stepped(t.inner, letter, 1)) if _is_numbering(t) else t for t in side)


def _definition_of(knowledge: Knowledge, name: Name) -> Fact | None:
    meaning = knowledge.scope.meanings.get(name.key)
    return knowledge.facts.definition(meaning.symbol.name) if meaning and meaning.symbol else None


def _names(*sides: Run) -> Iterator[Name]:
    return (undeclared_reading(node)[0] for side in sides for node in parse(side).walk() if node.is_name)


def take_next_terms(knowledge: Knowledge, *sides: Run, depth: int = 0) -> None:
    """Define each new name of the sides whose predecessor has a definition in force."""
    for name in dict.fromkeys(name for name in _names(*sides) if len(name.below) > 2 or len(name.above) > 2):
        for letter in _COUNTERS if name.key not in knowledge.scope.meanings else ():
            before = Name(name.base, *(_stepped(script, letter, -1) for script in name[1:]))
            fact = _definition_of(knowledge, before) if before != name else None
            if fact and isinstance(link := fact.source, Link) and not fact.is_recalled:
                left, right = link.sides
                is_general = _only_numbers((*left, *right), letter) and _next_side(right, letter) != right
                if is_general and name.base not in (each.base for each in _names(right)):
                    _define(knowledge, link.with_sides(_next_side(left, letter), _next_side(right, letter)), depth)


def _define(knowledge: Knowledge, link: Link, depth: int) -> None:
    with suppress(SymeigError):
        if depth < _DEEPEST:
            take_next_terms(knowledge, link.sides[1], depth=depth + 1)
        read = definition(knowledge, *map(parse, link.sides), is_explicit=False)
        if read is not None and read.term is not None:
            knowledge.assume(read, link.place, link.text, origin=Origin.TEXT).is_recalled = True


def is_next_term(facts: Facts, read: Attempt) -> bool:
    """Whether the left side is a name that only the definition of its predecessor defines."""
    left = read.result().args[0]
    fact = facts.definition(left.name) if left.op == "real" else None
    return fact is not None and fact.is_recalled and fact.source is None
