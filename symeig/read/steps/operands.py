"""If both sides start with the same operator, such as sup or Σ over a set, it is enough to compare their operands.

The converse is false, so nothing is ever refuted this way.
"""

from collections.abc import Iterator
from typing import NamedTuple

from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import OPTIMA, Run, Token, spelled
from symeig.read.steps.events import Link

_MONOTONE = ("sup", "inf", "max", "min", r"\lim", r"\sum")
_OF_ONE_TERM = (r"\sum", r"\prod", r"\int")
_OPERATORS = frozenset({*_MONOTONE, *_OF_ONE_TERM, *OPTIMA})
_DIFFERENTIALS = ("d", r"\mathrm{d}")


class Operands(NamedTuple):
    link: Link
    operator: str
    bound: Run  # the names that the operator binds, and those in its range


def _start(side: Run) -> int | None:
    """Where the operand starts, if a side starts with an operator that says what it runs over."""
    if not side or side[0].text not in _OPERATORS:
        return None
    start = next((k for k, token in enumerate(side) if k and token.kind != "SCRIPT"), len(side))
    return start if start > 1 or side[0].text == r"\int" else None


def _is_one_operand(operator: str, operand: Node, bound: Run) -> bool:
    """Whether it is sure to reach to the end. In max f(x) + c and in max f(x)c, the c may stand outside."""
    if operand.kind != "sum":
        return False
    if operator in _OF_ONE_TERM and operand.parts[1:]:
        return False
    letters = {token.text for token in bound}
    *front, last = operand.parts[-1].parts
    is_reached = not letters.isdisjoint(_letters(last)) or operator in (*_OF_ONE_TERM, r"\lim")
    is_reached |= any(factor.text == r"\sum" for factor in front)
    return operator in OPTIMA or is_reached or not (front or operand.parts[1:])


def _letters(tree: Node) -> set[str]:
    nodes = list(tree.walk())
    return {node.text for node in nodes} | {t.text for node in nodes for s in node.scripts for t in s.inner}


def operands(link: Link) -> Iterator[Operands]:
    """Under the first operator, under the next, and so on."""
    bound: Run = ()
    while found := _operands(link):
        link, bound = found.link, (*bound, *found.bound)
        yield found._replace(bound=bound)


def _operands(link: Link) -> Operands | None:
    left, right = link.sides
    if (start := _start(left)) is None or _start(right) != start or spelled(left[:start]) != spelled(right[:start]):
        return None
    operator, sides = left[0].text, [left[start:], right[start:]]
    if link.sign.text != "=" and not (link.sign.text in (r"\le", r"\ge") and operator in _MONOTONE):
        return None
    bound: tuple[Token, ...] = tuple(t for script in left[1:start] if script.text == "_" for t in script.inner)
    if operator == r"\int":
        if len(left) < start + 3 or left[-2].text not in _DIFFERENTIALS or spelled(left[-2:]) != spelled(right[-2:]):
            return None
        bound, sides = left[-1:], [side[:-2] for side in sides]
    bound = tuple(token for token in bound if token.kind in ("NAME", "MACRO"))
    if not all(side and _is_one_operand(operator, parse(side), bound) for side in sides):
        return None
    return Operands(link.with_sides(sides[0], sides[1], link.before), operator, bound)
