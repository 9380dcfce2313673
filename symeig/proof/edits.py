"""Small edits of a formula: a sign, a factor, a transpose, an order, an inverse, a power, an index or a summand."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations, product

from symeig.core.building import add, literal, multiply, node, number
from symeig.core.counts import difference, integer, linear, total
from symeig.core.errors import SymeigError
from symeig.core.outcomes import OUTCOME
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import rebuild
from symeig.core.term import Formula, Term, free_symbols, make, subterms

_DIGITS = re.compile(r"\d+")
Edit = Callable[[Term, bool], Iterator[Term]]  # of a term, and whether it is a factor of a product
Edited = tuple[Term, Term, Term]  # the whole, the part that was changed, and what it became


def _sign(term: Term, is_factor: bool) -> Iterator[Term]:
    if term.op == "neg" or not is_factor:
        yield term.args[0] if term.op == "neg" else -term


def _transpose(term: Term, _: bool) -> Iterator[Term]:
    if term.is_complex and term.op in ("transpose", "adjoint", "conj"):
        inner = term.args[0]
        yield from (other for other in (inner.H, inner.T, node("conj", inner), inner) if other is not term)
    elif not term.is_scalar:
        yield term.args[0] if term.op == "transpose" else term.T
    if term.is_complex and term.op == "named":
        yield from (node("conj", term), term.H)


def _inverse(term: Term, _: bool) -> Iterator[Term]:
    if term.op == "div":
        yield multiply(*term.args[::-1])
    if term.rows is term.columns and term.op not in ("number", "identity", "neg"):
        yield term.args[0] if term.op == "inverse" else 1 / term if term.is_scalar else term.I


def _order(term: Term, _: bool) -> Iterator[Term]:
    factors = term.args
    if term.op == "kronecker":
        yield rebuild(term, factors[::-1])
    if term.op == "mul" and sum(not factor.is_scalar for factor in factors) > 1:
        pairs = sorted(combinations(range(len(factors)), 2), key=lambda pair: pair[1] - pair[0])
        swaps = ((*factors[:a], factors[b], *factors[a + 1 : b], factors[a], *factors[b + 1 :]) for a, b in pairs)
        for reordered in (*swaps, factors[::-1], *(factors[k:] + factors[:k] for k in range(1, len(factors)))):
            with suppress(SymeigError):
                yield multiply(*reordered)


def _scale(scales: Sequence[Term], term: Term, is_factor: bool) -> Iterator[Term]:
    if term.op == "number":
        values = term.data * 2, term.data / 2, Fraction(round(term.data)), term.data - 1, term.data + 1, Fraction(1)
        yield from (number(value) for value in dict.fromkeys(values) if value != term.data)
        return
    factors = term.args if term.op == "mul" else (term,)
    yield from term.args[:1] if term.op == "div" else ()
    for k, factor in enumerate(factors) if len(factors) > 1 else ():
        yield from [multiply(*factors[:k], *factors[k + 1 :])] if factor.is_scalar else ()
    for scale in () if is_factor or term.op == "neg" else scales:
        yield from (multiply(scale, *factors), term / scale)


def other_number(term: Term, _: bool) -> Iterator[Term]:
    """Any small whole number in the place of another."""
    if term.op == "number" and term.data.denominator == 1 and term.data:
        yield from (number(value) for value in range(2, 13) if value != term.data)


def _power(sizes: Sequence[Term], term: Term, _: bool) -> Iterator[Term]:
    for size in sizes if term.is_scalar else ():
        yield from [term**size] if term.op == "real" else []
        yield from [multiply(number(-1) ** size, term.args[0])] if term.op == "neg" else []
    if term.op == "power":
        yield from (term.args[0], term.args[0] ** (term.args[1] + 1), term.args[0] ** (term.args[1] - 1))
        yield from [term.args[0].I] if (literal(term.args[1]) or 0) < -1 and not term.is_scalar else ()
    elif term.is_scalar and term.op != "number":
        yield term**2


def _summand(term: Term, _: bool) -> Iterator[Term]:
    if term.op == "add":
        yield from (add(*term.args[:k], *term.args[k + 1 :]) for k in range(len(term.args)))


COMMON: Sequence[Edit] = (_sign, partial(_scale, [number(2)]), _transpose, _order)


def rarer(claim: Formula) -> Sequence[Edit]:
    """A new inverse brings a condition, under which too much may hold. So it is not tried early."""
    scalars = [s for s in free_symbols(claim) if s.is_scalar and s.op in ("real", "size") and s is not OUTCOME]
    sizes = [*dict.fromkeys(part.args[0].rows for part in subterms(claim) if part.op == "det")]  # det(cA) = cⁿ det A
    return _inverse, partial(_scale, [number(4), number(3), *scalars[:4]]), partial(_power, sizes[:2]), _summand


def renumbered(*formulas: Formula) -> Edit:
    """One numbered name in the place of another, as x₁ for x₀."""
    names = [part for part in subterms(*formulas) if part.op in ("real", "named") and _DIGITS.search(part.name)]

    def edit(term: Term, _: bool) -> Iterator[Term]:
        for other in names if term in names else ():
            if other.name != term.name and _DIGITS.sub("", other.name) == _DIGITS.sub("", term.name):
                yield from [other] * (other.shape == term.shape)

    return edit


def _moved(count: Term) -> Iterator[Term]:
    for step in (1, -1) if count.symbols else ():
        with suppress(SymeigError):
            yield total(count, integer(step))


def _replaced(term: Term, old: Term, new: Term) -> Term:
    """Unlike a substitution, this lets i − 1 stand for i where the whole stays in range."""
    if term is old or term.depth <= old.depth or term.is_symbol:
        return new if term is old else term
    return rebuild(term, tuple(_replaced(arg, old, new) for arg in term.args))


def _other_ranges(term: Term) -> Iterator[Term]:
    """A sum with one term more or less, at its end or at its start."""
    old, body = term.args
    for length, is_at_start in product(_moved(old.args[0]), (False, True)):
        with suppress(SymeigError):
            new = make("index", (length,), old.data)
            position = total(new, difference(old.args[0], length)) if is_at_start else new
            yield rebuild(term, (new, _replaced(body, old, position)))


def _positions(term: Term) -> list[int]:
    places = {"part": (1, 3), "apply": range(1, len(term.args))}.get(term.op, ())
    return [place for place in places if term.args[place].symbols and linear(term.args[place]) is not None]


def _placed(term: Term, place: int, positions: Iterable[Term]) -> Iterator[Term]:
    for position in positions:
        with suppress(SymeigError):
            yield rebuild(term, (*term.args[:place], position, *term.args[place + 1 :]))


def off_by_one(term: Term, _: bool) -> Iterator[Term]:
    if term.op in ("sum", "product"):
        yield from _other_ranges(term)
    for place in _positions(term):
        yield from _placed(term, place, _moved(term.args[place]))


def reindexed(claim: Formula) -> Edit:
    """One index in the place of another."""
    indices = [part for part in subterms(claim) if part.op == "index"][:6]

    def edit(term: Term, _: bool) -> Iterator[Term]:
        for place in _positions(term):
            old = term.args[place]
            yield from _placed(
                term, place, (new for new in indices if new is not old and old in indices and new.args == old.args)
            )

    return edit


def other_values(claim: Formula) -> Iterator[Formula]:
    """An equation that gives something a value, with each small whole number as that value."""
    if claim.op == "eq" and literal(claim.args[1]) is not None and claim.args[0].is_scalar:
        values = (value for value in sorted(range(-12, 13), key=abs) if value != literal(claim.args[1]))
        yield from (rebuild(claim, (claim.args[0], number(value))) for value in values)


def edited(term: Term, edit: Edit, is_factor: bool = False) -> Iterator[Edited]:
    """Every way to edit one part. Outer parts come first, and the right side before the left."""
    if not term.is_formula and term is not OUTCOME:
        with suppress(SymeigError):
            yield from ((new, term, new) for new in edit(term, is_factor))
    if term.is_symbol or term.op in ("named", "identity", "zeros", "ones"):
        return
    is_plain_slope = term.op == "derivative" and term.args[-1].is_symbol
    places = range(len(term.bound), 1 if term.op == "part" else 2 if is_plain_slope else len(term.args))
    for place in reversed(places) if term.op in RELATIONS else places:
        for whole, old, new in edited(term.args[place], edit, term.op == "mul"):
            with suppress(SymeigError):
                yield rebuild(term, (*term.args[:place], whole, *term.args[place + 1 :])), old, new
