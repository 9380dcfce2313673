"""One claim with its connectives, quantifiers and properties, in the words in which symeig prints them."""

import re
from collections.abc import Callable, Sequence

from symeig.core import formulas
from symeig.core.building import node
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, index
from symeig.core.term import Formula, Term, free_symbols, make
from symeig.operators.spectra.meaning import eigenvalue
from symeig.read.context.properties import has_property
from symeig.read.errors import Unread
from symeig.read.meaning.guards import index_premises
from symeig.read.meaning.independence import JOINT, jointly
from symeig.read.meaning.members import free_index
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.relations import doubt_hidden_sums, related
from symeig.read.meaning.statements import whole_statement
from symeig.read.meaning.sums import over, pattern_of
from symeig.read.notation.brackets import paired, split
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.layout import chains
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import CHECKED, Run, letter_of, spelled

_PREDICATE = re.compile(r"(?:is an? |is |has )(.*?)(?: vector| entries)?")
_CONNECTIVES = ((r"\iff", "iff"), (r"\implies", "implies"), ("or", "or"), ("and", "and"))


def _trimmed(tokens: Run) -> Run:
    while tokens and tokens[-1].kind in ("GAP", "COMMA"):
        tokens = tokens[:-1]
    while tokens and tokens[0].kind == "GAP":
        tokens = tokens[1:]
    is_enclosed = len(paired(tokens)) == 1 and tokens[0].text == "(" and tokens[-1].text == ")"
    return _trimmed(tokens[1:-1]) if is_enclosed and any(t.kind in ("REL", "TEXT") for t in tokens) else tokens


def _tree(side: Run) -> Node:
    return parse(sum(paired(_trimmed(side)), ()))


def _values(reading: Reading, *sides: Run) -> list[Term]:
    terms = [reading.value(_tree(side)) for side in sides]
    return [reading.sizes.settled(term) for term in terms]


def _quantified(reading: Reading, op: str, heading: Run, body: Callable[[], Formula]) -> Formula:
    """The heading lists symbols, each perhaps with its set or its range."""
    parts = [split(part, r"\in", "=") for part in split(heading, ",") if part]
    ranges = {place + offset for place, part in enumerate(parts) if part[1:] and len(part[1]) == 1 for offset in (1, 2)}
    if any(token.text == r"\dots" for token in heading):
        parts = [part for place, part in enumerate(parts) if place not in ranges]
    for name, *members in parts:
        if members and members[0] and letter_of(members[0][0].text) == "N" and len(name) == 1:
            free_index(reading, name[0].text)
    formula = body()
    spans = (chain for chain in chains(heading) if chain.span and chain.is_guard and op == "forall")
    if premises := [premise for chain in spans for premise in index_premises(reading, chain)]:
        formula = formulas.implies(formulas.conjunction(premises), reading.sizes.settled(formula))
    variables = [
        free_symbols(term)[0] if term.op == "add" else term for term in _values(reading, *(part[0] for part in parts))
    ]
    return (formulas.for_all if op == "forall" else formulas.exists)(variables, reading.sizes.settled(formula))


def _relations(reading: Reading, tokens: Run) -> Formula:
    found = []
    for chain in chains(tokens):
        if not chain.signs or chain.listed or chain.cue:
            raise Unread(f"`{spelled(tokens)}` is not a relation, such as an equation or an inequality")
        for sign, left, right in zip(chain.signs, chain.sides, chain.sides[1:], strict=False):
            if sign.text not in (*CHECKED, *DISTRIBUTED):
                raise Unread(f"symeig does not check relations with `{sign.text}`")
            if (formula := whole_statement(reading, _tree(left), sign.text, _tree(right), related)) is None:
                one, other = _values(reading, left, right)
                doubt_hidden_sums(reading, _tree(left), _tree(right))
                formula = related(reading, one, sign.text, other)
            found.append(formula)
    if not found:
        raise Unread("there is no relation to check")
    return formulas.conjunction([reading.sizes.settled(formula) for formula in found])


def _increasing(reading: Reading, firsts: Sequence[Run], last: Run) -> Formula:
    """λ₁ ≤ … ≤ λₙ."""
    span, general, covered = pattern_of(reading, [parse(first) for first in firsts], parse(last))
    if covered < len(firsts):
        raise Unread("the first terms do not follow the pattern of the dots")
    i, term = over(reading, span, lambda: reading.sizes.scalar(reading.value(general)))
    j = fresh(index("j", i.args[0]), term.symbols)
    return formulas.for_all((i, j), formulas.implies(i <= j, term <= substitute(term, {i: j})))


def _atomic(reading: Reading, tokens: Run) -> Formula:
    if len(sides := split(tokens, r"\le")) > 2 and spelled(sides[-2]) == r"\dots":
        return _increasing(reading, sides[:-2], sides[-1])
    if len(sides := split(tokens, "is an eigenvalue of")) == 2:
        value, matrix = _values(reading, *sides)
        return eigenvalue(reading.sizes.scalar(value), reading.sizes.square(matrix))
    if len(sides := split(tokens, "is differentiable in")) == 2:
        return node("differentiable", *reversed(_values(reading, *sides)))
    if len(sides := split(tokens, r"\to", "as")) == 4 and spelled(sides[3]) == r"\infty":
        sequence, limit, step = _values(reading, *sides[:3])
        return node("tends", step, *reading.sizes.alike(sequence, limit))
    if tokens and tokens[-1].kind == "TEXT" and (words := tokens[-1].text.removeprefix("are ")) in JOINT:
        return jointly(reading, split(tokens[:-1], ",", "and"), words)
    if tokens and tokens[-1].kind == "TEXT" and (predicate := _PREDICATE.fullmatch(tokens[-1].text)):
        return has_property(reading, _values(reading, tokens[:-1])[0], predicate[1])
    return _relations(reading, tokens)


def _items(tokens: Run) -> list[Run]:
    """The statements of "a, b" in "a, b and c"."""
    return split(_trimmed(tokens), ",") if len(paired(tokens)) > 1 else [tokens]


def _joined(reading: Reading, op: str, *parts: Run) -> Formula:
    operands = [sentence(reading, part) for part in parts]
    return make(op, tuple(map(reading.sizes.settled, operands)))


def _leaves_free(tokens: Run, heading: Run) -> bool:
    letters = {token.text for token in heading if token.kind == "NAME"}
    is_quantified = any(token.text == "for all" for token in tokens)
    return not is_quantified and any(part.text in letters for token in tokens for part in (token, *token.inner))


def _for_all(reading: Reading, body: Run, tail: Run) -> Formula:
    """The tail is "i, j", "i, j with i ≠ j" or just "i ≠ j"."""
    heading, *guard = split(tail, "with")
    if not guard and len(sides := split(tail, r"\ne", "<", ">", r"\le", r"\ge")) > 1:
        heading, guard = sides[0], [tail]
    if not guard:
        return _quantified(reading, "forall", heading, lambda: sentence(reading, body))
    *others, last = split(body, "and")
    if others and not any(_leaves_free(part, heading) for part in others):  # the quantifier is about the last alone
        formulas = [sentence(reading, item) for part in others for item in _items(part)]
        return make("and", tuple(map(reading.sizes.settled, (*formulas, _for_all(reading, last, tail)))))

    def guarded() -> Formula:
        conclusion = sentence(reading, body)  # first, since it shows what the indices range over
        return make("implies", tuple(map(reading.sizes.settled, (sentence(reading, guard[0]), conclusion))))

    return _quantified(reading, "forall", heading, guarded)


def sentence(reading: Reading, tokens: Run) -> Formula:
    tokens = _trimmed(tokens)
    if tokens and tokens[0].text in ("there is", "there are"):
        heading = split(tokens[1:], "such that")[0]
        return _quantified(reading, "exists", heading, lambda: sentence(reading, tokens[len(heading) + 2 :]))
    if len(parts := split(tokens, "for all")) > 1 and parts[0]:
        return _for_all(reading, tokens[: -len(parts[-1]) - 1], parts[-1])
    is_joint = bool(tokens) and tokens[-1].text.removeprefix("are ") in JOINT and all(t.kind != "REL" for t in tokens)
    for mark, op in () if is_joint else _CONNECTIVES:
        if len(parts := split(tokens, mark)) > 1:
            if len(parts) > 2 and op in ("iff", "implies"):
                raise Unread(f"put brackets round all but one `{mark}`")
            return _joined(reading, op, *(item for part in parts for item in _items(part)))
    parts = split(tokens, r"\to")
    if len(parts) == 2 and all(len(split(part, *CHECKED)) > 1 and len(split(part, "as")) == 1 for part in parts):
        return _joined(reading, "implies", *parts)
    return _atomic(reading, tokens)
