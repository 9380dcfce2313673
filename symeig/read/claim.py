"""One claim and its hypotheses, from LaTeX strings."""

import re
from collections.abc import Sequence

from symeig.read.brackets import flat, paired, split
from symeig.read.directives import has_property, obey
from symeig.read.document import Command, Failure, Typesetter
from symeig.read.errors import Unread
from symeig.read.knowledge import Knowledge
from symeig.read.known import learn_terms
from symeig.read.layout import chains
from symeig.read.reading import Reading
from symeig.read.relations import attempt, related
from symeig.read.scanning import Directive
from symeig.read.scope import Scope
from symeig.read.sizes import Lettering
from symeig.read.source import Source
from symeig.read.statements import Forgetting, Kind
from symeig.read.syntax import parse
from symeig.read.tex import pieces
from symeig.read.tokens import CHECKED, Run, spelled
from symeig.terms import formulas
from symeig.terms.term import Formula, Term, make

_DELIMITED = re.compile(r"\s*(?:\$+|\\[\[(])(.*?)(?:\$+|\\[\])])\s*", re.DOTALL)
_PREDICATE = re.compile(r"(?:is an? |is |has )(.*?)(?: vector| entries)?")
_CONNECTIVES = ((r"\iff", "iff"), (r"\implies", "implies"), ("or", "or"), ("and", "and"))


def _bare(text: str) -> str:
    return found[1] if (found := _DELIMITED.fullmatch(text)) else text


def _trimmed(tokens: Run) -> Run:
    while tokens and tokens[-1].kind in ("GAP", "COMMA"):
        tokens = tokens[:-1]
    while tokens and tokens[0].kind == "GAP":
        tokens = tokens[1:]
    runs = paired(tokens)
    is_enclosed = len(runs) == 1 and tokens[0].text == "(" and any(token.kind in ("REL", "TEXT") for token in tokens)
    return _trimmed(tokens[1:-1]) if is_enclosed and len(tokens) > 2 else tokens


def _variables(reading: Reading, tokens: Run) -> list[Term]:
    """The symbols after "for all". A set after them must have been declared already."""
    found = []
    for part in split(tokens, ","):
        name, *where = split(part, r"\in", "=")
        if name and name[0].kind == "NAME":
            found.append(reading.free.get(name[0].text) or reading.value(parse(name)))
        if where and r"\dots" in (token.text for token in tokens):
            break
    indices = (next((s for s in term.args if s.op == "index"), term) if term.op == "add" else term for term in found)
    return [reading.sizes.settled(term) for term in indices]


def _relations(reading: Reading, tokens: Run) -> Formula:
    found = []
    for chain in chains(tokens):
        if not chain.signs or chain.listed or chain.cue:
            raise Unread(f"`{spelled(tokens)}` is not a relation, such as an equation or an inequality")
        for sign, left, right in zip(chain.signs, chain.sides, chain.sides[1:], strict=False):
            if sign.text not in CHECKED:
                raise Unread(f"symeig does not check relations with `{sign.text}`")
            found.append(related(reading, reading.value(parse(left)), sign.text, reading.value(parse(right))))
    if not found:
        raise Unread("there is no relation to check")
    return formulas.conjunction([reading.sizes.settled(formula) for formula in found])


def _statement(reading: Reading, tokens: Run) -> Formula:
    tokens = _trimmed(tokens)
    if len(parts := split(tokens, "for all")) == 2 and parts[0]:
        body = _statement(reading, parts[0])
        variables = _variables(reading, parts[1])
        return formulas.for_all(variables, reading.sizes.settled(body))
    for mark, op in _CONNECTIVES:
        if len(parts := split(tokens, mark)) > 1:
            if len(parts) > 2 and op in ("iff", "implies"):
                raise Unread(f"put brackets round all but one `{mark}`")
            operands = [_statement(reading, part) for part in parts]
            return make(op, tuple(map(reading.sizes.settled, operands)))
    if tokens and tokens[-1].kind == "TEXT" and (predicate := _PREDICATE.fullmatch(tokens[-1].text)):
        return has_property(reading, reading.value(parse(flat(paired(tokens[:-1])))), predicate[1])
    return _relations(reading, tokens)


def _directive(typesetter: Typesetter, text: str) -> Command:
    text = _bare(text).strip()
    if not re.match(r"(let|assume|forget|notation)\s|\\(re|provide)?(new)?command|\\def|\\Declare", text):
        text = ("let " if re.match(r"[^=<>]*(\\in\b|∈)", text) else "assume ") + text
    source = Source("given", text)
    command = typesetter.command(Directive(source, 0, text, source, 0))
    if isinstance(command, Failure):
        raise Unread(command.reason)
    return command


def read_claim(claim: str, given: Sequence[str] = (), known: Sequence[Term] = ()) -> tuple[Formula, list[Formula]]:
    r"""A claim and its hypotheses as formulas. Each of `given` is a relation or a directive.

    A name means the symbol in `known` that prints as it. Any other gets the most general shape that fits.

    >>> read_claim("(AB)^T = B^T A", ["A: symmetric"])
    ((AB)ᵀ = BᵀA, [A is symmetric])
    """
    typesetter = Typesetter()
    commands = [_directive(typesetter, text) for text in given]
    knowledge = Knowledge(scope := Scope())
    learn_terms(scope, typesetter, known)
    tokens = tuple(typesetter.tokens(pieces(_bare(claim))))
    scope.take_habits([tokens], [command.subject for command in commands], typesetter.vocabulary)
    for command in sorted(commands, key=lambda command: command.verb != "let"):
        obey(knowledge, command)
    in_sight = frozenset(
        t.text for t, after in zip(tokens, (*tokens[1:], None), strict=False) if not after or after.text != "_"
    )
    formula = attempt(scope, lambda reading: _statement(reading, tokens), in_sight).result()
    hypotheses: list[Formula] = []
    for statement in knowledge.statements:
        if isinstance(statement, Forgetting):
            hypotheses = [h for h in hypotheses if statement.symbol not in h.symbols]
        elif statement.kind is Kind.HYPOTHESIS and statement.formula is not None:
            hypotheses.append(statement.formula)
    lettered = Lettering(scope.sizes, scope.taken)
    for each in (formula, *hypotheses):
        lettered.keep(each)
    return lettered(formula), [lettered(hypothesis) for hypothesis in hypotheses]
