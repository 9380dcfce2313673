"""Sums over a part of an axis, as sums over all of it.

A range that depends on another index, or one that meets its entries at a shift, is a window on a longer range.
Which range is a choice, and each choice gives an equal sum. A good one makes equal sums look alike.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from symeig.core.building import ZERO, add, multiply, node, sum_over, zeros
from symeig.core.counts import at_most, constant, difference, integer, is_natural, linear, total
from symeig.core.definitions import exposed
from symeig.core.errors import ShapeError, Unsupported
from symeig.core.substitution import rebuild, shifted
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, Term, subterms

_MOST_SUMMANDS = 64
_MOST_TAKEN_OFF = 3  # terms at either end that are subtracted one by one


def has_index(count: Term) -> bool:
    return any(symbol.op == "index" for symbol in count.symbols)


def _positions(body: Term) -> Iterator[tuple[Term, Term]]:
    """Each position in the body, with the length of the axis that it points into."""
    for term in subterms(body):
        if term.op == "part":
            yield from zip(term.args[1::2], term.args[0].shape, strict=True)
        elif term.op == "apply":
            pairs = zip(term.args[1:], term.args[0].args[2:], strict=True)
            yield from ((argument, parameter.args[0]) for argument, parameter in pairs if parameter.op == "index")


def _windows(variable: Term, body: Term, direction: int) -> list[tuple[Term, Term]]:
    """Where the range starts in each axis that it runs along in this direction and stays within; the earliest first."""
    found, length = dict[tuple[Term, Term], None](), variable.args[0]
    for position, side in _positions(body):
        if (linear(position) or {}).get(variable) == direction and not has_index(side):
            start = difference(position, variable) if direction > 0 else total(position, variable, ONE, -length)
            is_within = is_natural(start) and at_most(total(start, length), side)
            if is_within and total(start, side).symbols <= body.symbols | length.symbols:
                found[start, side] = None
    return sorted(
        found, key=lambda pair: (sum(at_most(other, pair[0], 1) for other, _ in found), pair[1] is not length)
    )


def longest(length: Term) -> Term:
    """A range without indices that is at least as long. That of an index in it is the most likely to recur."""
    bound, ranges = length, []
    while indices := [symbol for symbol in linear(bound) or () if symbol.op == "index"]:
        last = max(indices, key=lambda symbol: (symbol.depth, symbol.name))
        ranges.append(last.args[0])
        bound = total(shifted(bound, last, last.args[0] - 1 if (linear(bound) or {})[last] > 0 else ZERO))
    while (constant_part := (linear(bound) or {}).get(ONE, 0)) < 0 and not is_natural(bound):
        bound = difference(bound, integer(constant_part))
    for side in (*ranges, bound):
        if not has_index(side) and is_natural(side) and at_most(length, side):
            return side
    raise Unsupported(f"the range {length} of an index may be negative")


def _summands(term: Term) -> list[Term]:
    """Terms that add up to it, with its products multiplied out."""
    term, found = exposed(term), [term]
    if term.op == "add":
        found = [summand for arg in term.args for summand in _summands(arg)]
    elif term.op in ("neg", "transpose", "div"):
        found = [rebuild(term, (summand, *term.args[1:])) for summand in _summands(term.args[0])]
    elif term.op == "power" and constant(term.args[1]) == 2:
        found = _summands(multiply(term.args[0], term.args[0]))
    elif term.op == "mul":
        choices = product(*map(_summands, term.args))
        found = [multiply(*factors) for factors, _ in zip(choices, range(_MOST_SUMMANDS + 1), strict=False)]
    return found if len(found) <= _MOST_SUMMANDS else [term]


def _over_whole(variable: Term, body: Term, start: Term, side: Term) -> Term:
    length, stop = variable.args[0], total(start, variable.args[0])
    whole = fresh(index(variable.name, side), body.symbols | stop.symbols | start.symbols | side.symbols)
    moved = shifted(body, variable, difference(whole, start))
    before, after = constant(start), constant(difference(side, stop))
    if before is not None and after is not None and max(before, after) <= _MOST_TAKEN_OFF and is_natural(length):
        with suppress(ShapeError):  # a sequence may have no term there
            outside = [*map(integer, range(-before, 0)), *(total(length, integer(k)) for k in range(after))]
            return add(sum_over(whole, moved), *(-shifted(body, variable, position) for position in outside))
    return sum_over(whole, multiply(node("below", start, total(whole, ONE)), node("below", whole, stop), moved))


def over_whole_axes(variable: Term, body: Term, is_piece: Callable[[Term, Term, Term], bool]) -> Term | None:
    """The sum in terms of sums over whole ranges; or None if it is one, or covers a piece of a cut axis."""
    length = variable.args[0]
    if at_most(length, ZERO):
        return zeros(*body.shape)
    windows, is_plain = _windows(variable, body, 1), not has_index(length) and is_natural(length)
    if is_plain and any(is_piece(start, length, side) for start, side in windows[:1]):
        return None
    if len(windows) > 1 and len(summands := _summands(body)) > 1:
        return add(*(sum_over(variable, summand) for summand in summands))
    try:
        if not windows and _windows(variable, body, -1):
            return sum_over(variable, shifted(body, variable, difference(length, total(variable, ONE))))
        if windows or not is_plain:
            return _over_whole(variable, body, *windows[0] if windows else (ZERO, longest(length)))
    except ShapeError as error:
        if not is_plain:
            raise Unsupported(f"the sum over {length} terms cannot be taken over a whole range: {error}") from error
    return None
