"""The directives that say what symbols are: `let`, `assume`, `forget` and `notation`."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from symeig.core.term import Term
from symeig.read.context.declarations import declare, declare_part, family_of, head_of
from symeig.read.context.defining import given_relation
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.properties import state_properties
from symeig.read.document import Command
from symeig.read.errors import Unread
from symeig.read.meaning.guards import has_index, narrow
from symeig.read.meaning.relations import Attempt, attempt, values
from symeig.read.meaning.scope import Scope
from symeig.read.notation.brackets import split
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.layout import Chain, chains
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import CHECKED, PLAIN, Run, spelled
from symeig.read.sentences import sentence

_NOTATIONS: dict[str, tuple[str, str]] = {"matrix norm": ("frobenius", "spectral"), "gradient": ("row", "column")}
_NOTATIONS |= {"eigenvalues": ("decreasing", "increasing")}
_WHOLE_SET = re.compile(r"(\\math\w+\{[RCN]\}|\[\w\])(\^.*)?")
_CONNECTIVES = (r"\implies", r"\iff", "or")


def _listed(attributes: str) -> list[str]:
    return re.split(",| and ", attributes)


def _let(knowledge: Knowledge, command: Command) -> None:
    (names, *members), properties = split(command.subject, r"\in"), _listed(command.attributes)
    subjects = split(names, ",")
    if command.whole:
        kind, *properties = properties
        for tokens in subjects:
            declare_part(knowledge, tokens, kind, command.whole)
    elif len(members) == 1:
        declare(knowledge, subjects, members[0], command.place)
    elif members or not command.attributes:
        raise Unread(r"`let` takes names and a set, as in `let A, B \in \mathbb{R}^{n \times n}`")
    state_properties(knowledge, subjects, properties, command.place)


def _is_understood(chain: Chain) -> bool:
    """Whether a part of what follows `for all` is a name, a condition, or a range that leaves nothing out."""
    if not chain.signs:
        return not chain.cue and all(a.kind != "NAME" or b.kind != "NAME" for a, b in pairwise(chain.sides[0]))
    return bool(chain.span or chain.signs[0].text in CHECKED or _WHOLE_SET.fullmatch(spelled(chain.sides[1])))


def restrict(read: Attempt, guards: Sequence[Chain], tokens: Run) -> None:
    """Narrow a hypothesis by its guards, and by the conditions that its directive ends in."""
    if not all(map(_is_understood, chains(tokens))):
        raise Unread(
            "symeig cannot tell for which values this is said; write `for all t > 0` or `for i = 1, \\dots, m`"
        )
    found = [chain for chain in chains(tokens) if chain.span or (chain.signs and chain.signs[0].text in CHECKED)]
    on_indices = [chain for chain in found if chain.is_guard and (chain.span or has_index(read.reading, chain))]
    narrow(read, [*guards, *on_indices], [chain for chain in found if chain not in on_indices])


def general_variables(scope: Scope, tokens: Run) -> list[Term]:
    """The symbols after `for all`."""
    listed = chains(tokens) if tokens[:1] != (PLAIN[","],) else []
    names = [c.sides[0] for c in listed if c.sides[0] and c.sides[0][0].text not in ("i", "j", r"\dots")]
    found, reading = values(scope, [parse(name) for name in names])
    scope.meanings |= reading.introduced
    return [term for term in dict.fromkeys(found) if term.op in ("real", "natural")]


def _assume(knowledge: Knowledge, command: Command) -> None:
    if command.attributes:
        state_properties(knowledge, split(command.subject, ","), _listed(command.attributes), command.place)
        return
    variables = general_variables(knowledge.scope, command.whole)
    if any(len(split(command.subject, mark)) > 1 for mark in _CONNECTIVES):
        read = attempt(knowledge.scope, lambda reading: sentence(reading, command.subject))
        restrict(read, (), command.whole)
        knowledge.assume(read, command.place, spelled(command.subject), variables)
        return
    found = [chain for chain in chains(command.subject) if chain.signs]
    if not found:
        raise Unread("`assume` takes a relation, or a term and its properties, as in `assume X^T X: invertible`")
    guards = [guard for chain in found for guard in chain.guards]
    for chain in (chain for chain in found if chain not in guards):
        if chain.doubts and not chain.guards:
            raise Unread(next(iter(chain.doubts.values())))
        if chain.is_conclusion or chain.cue.strip(" ,") not in ("", "and", "with", "where"):
            raise Unread(f"symeig cannot assume what follows `{chain.cue or 'the arrow'}`")
        if chain.is_enumeration and not chain.is_guard:
            raise Unread("symeig cannot assume that a symbol is one of a list")
        for place, sign in enumerate(chain.signs):
            if sign.text not in CHECKED and sign.text not in DISTRIBUTED:
                raise Unread(f"symeig cannot assume a relation with `{sign.text}`")
            right = chain.sides[place + 1]
            for left in (*(chain.listed if place == 0 else ()), chain.sides[place]):
                read = given_relation(knowledge, parse(left), sign.text, parse(right))
                restrict(read, chain.guards, command.whole)
                knowledge.assume(read, command.place, spelled((*left, sign, *right)), variables)


def _forget(knowledge: Knowledge, command: Command) -> None:
    for tokens in split(command.subject, ","):
        name = head_of(tokens)[0]
        key = name.key if name.key in knowledge.scope.meanings else family_of(knowledge.scope, name)[0].key
        if (symbol := knowledge.forget(key)) is not None:
            knowledge.scope.drop_parts(symbol)
            knowledge.scope.release(key)


def _notation(knowledge: Knowledge, command: Command) -> None:
    topic, _, choice = (part.strip() for part in command.attributes.partition(":"))
    if choice not in _NOTATIONS.get(topic, ()):
        known = ", ".join(f"`{name}: {' | '.join(choices)}`" for name, choices in _NOTATIONS.items())
        raise Unread(f"`notation` takes one of {known}")
    knowledge.scope.notation[topic] = choice


_DIRECTIVES = {"let": _let, "assume": _assume, "forget": _forget, "notation": _notation}


def obey(knowledge: Knowledge, command: Command) -> None:
    if command.verb in _DIRECTIVES:
        _DIRECTIVES[command.verb](knowledge, command)
    elif command.verb != "macro":
        verbs = [*_DIRECTIVES, "given", "skip", "off", "on"]
        close = "".join(f"; did you mean `{verb}`?" for verb in get_close_matches(command.verb, verbs, 1))
        raise Unread(f"`{command.text[:40].partition(' ')[0]}` is not a directive{close}")
