"""What is said of several random terms together, or of all the members of a family."""

from collections.abc import Sequence

from symeig.core.building import ZERO
from symeig.core.formulas import conjunction, for_all, implies, ne
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import Formula, Term, free_symbols
from symeig.operators.probability.meaning import identically_distributed, independent, uncorrelated
from symeig.read.errors import Unread
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.sums import is_dots, over, pattern_of
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import Run

JOINT = {
    "independent": (independent,),
    "mutually independent": (independent,),
    "uncorrelated": (uncorrelated,),
    "identically distributed": (identically_distributed,),
    **dict.fromkeys(("i.i.d.", "i.i.d", "iid"), (independent, identically_distributed)),
}


def _of_family(statement: object, i: Term, member: Term) -> Formula:
    if statement is independent:
        return independent(member, over=i)
    if statement is identically_distributed:
        return for_all(i, identically_distributed(substitute(member, {i: ZERO}), member))
    j = fresh(i, member.symbols)
    return for_all((i, j), implies(ne(i, j), uncorrelated(member, substitute(member, {i: j}))))


def members_in(reading: Reading, trees: Sequence[Node]) -> tuple[Term | None, list[Term]]:
    """The terms of a list. Of one with dots, an index and the term at that index."""
    if len(trees) < 3 or not is_dots(trees[-2]):
        return None, [*map(reading.sizes.settled, [reading.value(tree) for tree in trees])]
    span, general, covered = pattern_of(reading, trees[:-2], trees[-1])
    if covered < len(trees) - 2:
        raise Unread("the first items do not follow the pattern of the dots")
    i, member = over(reading, span, lambda: reading.value(general))
    return i, [member]


def jointly(reading: Reading, subjects: Sequence[Run], words: str) -> Formula:
    """Of "x, y", of "x₁, …, xₙ", or of "xᵢ"."""
    i, terms = members_in(reading, [parse(tokens) for tokens in subjects if tokens])
    if i is None:
        if len(terms) > 1:
            return conjunction([statement(*terms) for statement in JOINT[words]])
        if len(indices := [symbol for symbol in free_symbols(*terms) if symbol.op == "index"]) != 1:
            raise Unread(f"`{words}` is said of two terms or more, or of the members of a family")
        i = indices[0]
    return conjunction([_of_family(statement, i, terms[0]) for statement in JOINT[words]])
