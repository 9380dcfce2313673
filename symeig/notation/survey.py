"""What must be known of a whole term before any part of it is laid out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from symeig.core.counts import linear, total
from symeig.core.signatures import RELATIONS
from symeig.core.term import ONE, Term, subterms

SMALL_CHANGE = r"\mathrm{d}"
_CONSTANTS = ("identity", "zeros", "ones")


def shown_arguments(term: Term) -> tuple[Term, ...]:
    """The arguments that appear on the page: not the shape of a symbol, nor the meaning of a name."""
    return () if term.is_symbol else term.args[1:] if term.op == "named" else term.args


def shown_subterms(*roots: Term) -> Iterator[Term]:
    seen: set[Term] = set()
    stack = list(reversed(roots))
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(shown_arguments(term)))


def is_small_change(term: Term) -> bool:
    """Whether it is the dX or the d(…) of a worked gradient."""
    return (term.is_symbol or term.op == "named") and (term.data[1] or "").startswith(SMALL_CHANGE)


@lru_cache(maxsize=4096)
def names_in(root: Term) -> list[Term]:
    """The symbols and defined names that mean something outside a term too."""
    names = (term for term in subterms(root) if term.is_symbol or term.op == "named")
    return [term for term in names if term.symbols <= root.symbols and not is_small_change(term)]


@lru_cache(maxsize=4096)
def position_arguments(call: Term) -> tuple[bool, ...]:
    """For each argument of a function or a name, whether it is a position, which prints counting from 1."""
    if call.op == "apply":
        return tuple(parameter.op == "index" for parameter in call.args[0].args[2:])
    meaning, *arguments = call.args
    if not arguments:
        return ()
    inside = {total(position) for term in subterms(meaning) for position, _ in positions(term)}
    indices = {symbol for position in inside for symbol in position.symbols if symbol.op == "index"}
    raised = re.findall(r"\^\{?\(?#(\d)", call.data[1] or "")
    return tuple(
        linear(argument) is not None
        and (not indices.isdisjoint(argument.symbols) or (total(argument) in inside and str(place) not in raised))
        for place, argument in enumerate(arguments, 1)
    )


def positions(term: Term) -> list[tuple[Term, Term | None]]:
    """The positions that this operator takes, each with the length of what it points into."""
    match term.op, term.args:
        case "part", (whole, top, rows, left, columns):
            spans = ((top, rows, whole.rows), (left, columns, whole.columns))
            return [(first, side) for first, length, side in spans if length is not side or first.symbols]
        case "delta" | "below", both:
            return [(position, None) for position in both]
        case "apply", (function, *arguments):
            pairs = zip(arguments, function.args[2:], strict=True)
            return [(argument, parameter.args[0]) for argument, parameter in pairs if parameter.op == "index"]
        case "named", (_, *arguments):
            chosen = [a for a, is_position in zip(arguments, position_arguments(term), strict=True) if is_position]
            return [(argument, argument.args[0] if argument.op == "index" else None) for argument in chosen]
    return []


@lru_cache(maxsize=8192)
def indices_in_positions(term: Term) -> frozenset[Term]:
    """The free indices that occur in a position, or are compared with one. These count from 1 on the page."""
    if not any(symbol.op == "index" for symbol in term.free):
        return frozenset()
    found = {symbol for position, _ in positions(term) for symbol in linear(position) or () if symbol.op == "index"}
    if term.op in RELATIONS and None not in map(linear, term.args):  # i ≠ 1 speaks of the position of x₁
        found = {symbol for side in term.args for symbol in linear(side) or () if symbol.op == "index"}
    return frozenset(found.union(*map(indices_in_positions, shown_arguments(term))).difference(term.bound))


def has_evident_range(index: Term, body: Term) -> bool:
    """Whether the index is seen to run over the whole of something, as in xᵢ."""
    return any((index, index.args[0]) in positions(term) for term in shown_subterms(body))


def unsized_constants(root: Term) -> set[Term]:
    """The identities, zeros and ones whose size nothing round them gives away, as in tr(I)."""
    found: set[Term] = set()
    seen: set[tuple[Term, frozenset[Term]]] = set()
    stack = [(root, frozenset({ONE}))]
    while stack:
        if (state := stack.pop()) in seen:
            continue
        seen.add(state)
        term, known = state
        if term.op in _CONSTANTS and not known.issuperset(term.shape):
            found.add(term)
        parts = shown_arguments(term)
        known = known.intersection(term.shape) | {ONE}
        is_reduction = (
            len(parts) == 1 and not term.is_formula and term.shape not in (parts[0].shape, parts[0].shape[::-1])
        )
        if not is_reduction and term.op not in ("part", "apply", "named"):
            anchors = (part for part in parts if any(symbol.op in ("real", "function") for symbol in part.symbols))
            known = known.union(*(anchor.shape for anchor in anchors))
        stack += ((part, known) for part in parts)
    return found
