"""A network as matrices between its indices, and the Kronecker products that its digits stand for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from symeig.core.building import diag, identity, kron, multiply, ones, vec
from symeig.core.stacking import commutation, unvec
from symeig.core.term import ONE, Term
from symeig.kernel.digits import Digits


class Edge(NamedTuple):
    """A product of matrices between two indices. A vector has None at one end, a scalar at both."""

    letters: tuple[Term, ...]
    start: int | None
    end: int | None


Turn = Callable[[Edge, int | None], Edge]  # the edge as it is seen from one of its ends


def _strands(
    number: Digits, others: Sequence[Digits], edges: list[Edge], names: Mapping[int, Term], turned: Turn
) -> list[tuple[Term, int | None]]:
    """The factor at each digit, and the index at which it ends. What goes into them is taken from `edges`."""
    strands: list[tuple[Term, int | None]] = []
    digits = list(number.digits)
    while digits:
        index, base = digits.pop(0)
        here = [edge for edge in edges if index in (edge.start, edge.end)]
        is_own = index < 0 and [i for n in (number, *others) for i in n.indices].count(index) == 1
        edge = turned(here[0], index) if len(here) == 1 and index < 0 and here[0].start != here[0].end else None
        if index in names:
            strands.append((identity(base)[:, names[index]], None))
        elif is_own and not here:
            strands.append((ones(base), None))
        elif edge and edge.end is None:
            edges.remove(here[0])
            strands.append((multiply(*edge.letters), None) if is_own else (diag(multiply(*edge.letters)), index))
        elif edge and is_own:
            edges.remove(here[0])
            attached = [e for e in edges if edge.end in (e.start, e.end)]
            uses = [i for n in (number, *others) for i in n.indices].count(edge.end or 0)
            if digits and digits[0][0] == edge.end and digits[0][0] < 0 and not attached and uses == 1:
                strands.append((vec(multiply(*turned(edge, digits.pop(0)[0]).letters)), None))
            else:
                strands.append((multiply(*edge.letters), edge.end))
        else:
            strands.append((identity(base), index))
    return strands


def _joined(factors: Sequence[Term]) -> Term:
    """The Kronecker product, with a column beside a row as their outer product."""
    found: list[Term] = []
    waiting = list(factors)
    while waiting:
        if (factor := waiting.pop(0)).op == "kronecker":
            waiting[:0] = factor.args
        elif found and (found[-1].columns is factor.rows is ONE or found[-1].rows is factor.columns is ONE):
            pair = found.pop(), factor
            found.append(multiply(*pair[:: 1 if factor.rows is ONE else -1]))
        else:
            found.append(factor)
    return kron(*found)


def as_kronecker(
    numbers: Sequence[Digits], edges: Sequence[Edge], names: Mapping[int, Term], turned: Turn
) -> tuple[list[Digits], list[Edge]] | None:
    """The network with an edge in place of some digits, if their factors end at one index or at another's digits."""
    options = []
    for k, number in enumerate(numbers):
        others, rest = [*numbers[:k], *numbers[k + 1 :]], list(edges)
        strands = _strands(number, others, rest, names, turned)
        term, ends = _joined([factor for factor, _ in strands]), [end for _, end in strands if end is not None]
        if len(ends) > 1:
            turns = [ends[k:] + ends[:k] for k in range(len(ends))]
            partner = next((other for other in others if other.indices[1:] in turns), None)
            others = [other for other in others if other is not partner]
            used = {i for edge in rest for i in (edge.start, edge.end)}.union(*(other.indices for other in others))
            if partner is None or max(ends) >= 0 or len(set(ends)) < len(ends) or not used.isdisjoint(ends):
                continue
            if shift := partner.indices[1:].index(ends[0]):
                swap = commutation(*(Digits(0, run).length for run in (partner.digits[shift:], partner.digits[:shift])))
                term = swap if all(factor.op == "identity" for factor, _ in strands) else multiply(term, swap)
            ends = [partner.whole]
        start, end = number.whole, ends[0] if ends else None
        if start in names or end in names:
            term = term[tuple(names[i] if i is not None and i in names else slice(None) for i in (start, end))]
        edge = Edge(term.args if term.op == "mul" else (term,), *(None if i in names else i for i in (start, end)))
        options.append((sum(factor.op == "identity" for factor, _ in strands), others, [*rest, edge]))
    if options:
        return min(options, key=lambda option: (len(option[1]), option[0]))[1:]
    for number in (number for number in numbers if len(number.digits) == 2 and number.whole < 0):
        (column, columns), (row, rows) = number.digits
        here = [turned(edge, number.whole) for edge in edges if number.whole in (edge.start, edge.end)]
        is_alone = [i for n in numbers for i in n.indices].count(number.whole) == 1
        if is_alone and len(here) == 1 and here[0].end is None and names.keys().isdisjoint(number.indices):
            rest = [edge for edge in edges if number.whole not in (edge.start, edge.end)]
            matrix = Edge((unvec(multiply(*here[0].letters), rows, columns),), row, column)
            return [other for other in numbers if other is not number], [*rest, matrix]
    return None
