"""Hints for a refuted claim: one small edit, or one more hypothesis, under which it is proved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice

from symeig.proof.prove import knowing
from symeig.proof.settling import settle
from symeig.terms.errors import OutOfTime, SymeigError
from symeig.terms.formulas import eq, ne
from symeig.terms.limits import check_time, time_limit
from symeig.terms.operators import add, multiply, node, number
from symeig.terms.signatures import RELATIONS
from symeig.terms.substitution import rebuild
from symeig.terms.term import BINDERS, ONE, Formula, Term, free_symbols, make

MAX_EDITS = 1500
MAX_PROOFS = 6
_OF_SQUARES = (
    "symmetric",
    "invertible",
    "diagonal",
    "orthogonal",
    "positive_semidefinite",
    "positive_definite",
    "skew_symmetric",
)
_RELATED = {"le": ("ge",), "ge": ("le",), "lt": ("le", "gt", "ge"), "gt": ("ge", "lt", "le"), "eq": ("le", "ge")}
Edit = Callable[[Term], Iterator[Term]]


def _sign(term: Term) -> Iterator[Term]:
    yield term.args[0] if term.op == "neg" else -term


def _transpose(term: Term) -> Iterator[Term]:
    if not term.is_scalar:
        yield term.args[0] if term.op == "transpose" else term.T


def _inverse(term: Term) -> Iterator[Term]:
    if term.op == "div":
        yield multiply(*term.args[::-1])
    if term.rows is term.columns and term.op not in ("number", "identity", "neg"):
        yield term.args[0] if term.op == "inverse" else 1 / term if term.is_scalar else term.I


def _order(term: Term) -> Iterator[Term]:
    if term.op == "mul" and sum(not factor.is_scalar for factor in term.args) > 1:
        factors = term.args
        for a, b in sorted(combinations(range(len(factors)), 2), key=lambda pair: pair[1] - pair[0]):
            with suppress(SymeigError):
                yield multiply(*factors[:a], factors[b], *factors[a + 1 : b], factors[a], *factors[b + 1 :])
        for reordered in (factors[::-1], *(factors[k:] + factors[:k] for k in range(1, len(factors)))):
            with suppress(SymeigError):
                yield multiply(*reordered)


def _scaling(factors: Sequence[Term]) -> Edit:
    def edit(term: Term) -> Iterator[Term]:
        if term.op == "number":
            values = (term.data * 2, term.data / 2, Fraction(round(term.data)), term.data - 1, term.data + 1)
            yield from (number(value) for value in values if value != term.data)
            return
        if term.op == "div":
            yield term.args[0]
        inner = term.args if term.op == "mul" else (term,)
        yield from (
            multiply(*inner[:k], *inner[k + 1 :])
            for k, factor in enumerate(inner)
            if factor.is_scalar and len(inner) > 1
        )
        for factor in factors if term.op != "neg" else ():
            yield from (multiply(factor, *inner), term / factor)

    return edit


def _power(term: Term) -> Iterator[Term]:
    if term.op == "power":
        yield from (term.args[0], term.args[0] ** (term.args[1] + 1), term.args[0] ** (term.args[1] - 1))
    elif term.is_scalar and term.op != "number":
        yield term**2


def _summand(term: Term) -> Iterator[Term]:
    if term.op == "add":
        yield from (add(*term.args[:k], *term.args[k + 1 :]) for k in range(len(term.args)))


def _edited(term: Term, edit: Edit, is_factor: bool = False) -> Iterator[tuple[Term, Term, Term]]:
    """The term with one part edited, that part, and what it became. Outer parts come first."""
    if not term.is_formula and not (is_factor and edit.__name__ in ("edit", "_sign") and term.op != "number"):
        with suppress(SymeigError):
            yield from ((new, term, new) for new in edit(term) if new.shape == term.shape)
    if term.is_symbol or term.op in ("named", "identity", "zeros", "ones"):
        return
    places = range(
        BINDERS.get(term.op, 0), 1 if term.op == "part" else 2 if term.op == "derivative" else len(term.args)
    )
    for place in reversed(places) if term.op in RELATIONS else places:
        for whole, old, new in _edited(term.args[place], edit, term.op in ("mul", "neg")):
            with suppress(SymeigError):
                yield rebuild(term, (*term.args[:place], whole, *term.args[place + 1 :])), old, new


def _said(claim: Formula, edited: Formula, old: Term, new: Term) -> str:
    if str(claim).count(str(old)) == 1 and old not in claim.args:
        return f"the step holds with `{new}` in place of `{old}`"
    if claim.op in RELATIONS:
        place = claim.args[0] is edited.args[0]
        return f"the step holds if the {'right' if place else 'left'} side is `{edited.args[place]}`"
    return f"the step holds as `{edited}`"


def _properties(claim: Formula, given: Sequence[Formula]) -> Iterator[Formula]:
    symbols = free_symbols(claim, *given)
    reals = [symbol for symbol in symbols if symbol.op == "real"]
    squares = [symbol for symbol in reals if symbol.rows is symbol.columns is not ONE]
    yield from (node(_OF_SQUARES[0], square) for square in squares)
    yield from (eq(a @ b, b @ a) for a, b in combinations(squares, 2) if a.shape == b.shape)
    yield from (symbol >= 1 for symbol in symbols if symbol.op == "natural")
    yield from (ne(symbol, 0) for symbol in reals)
    yield from (node(name, square) for name in _OF_SQUARES[1:] for square in squares)
    yield from (node("nonnegative", symbol) if not symbol.is_scalar else symbol >= 0 for symbol in reals)
    yield from (symbol > 0 for symbol in reals if symbol.is_scalar)
    yield from (node("unit", symbol) for symbol in reals if symbol.columns is ONE is not symbol.rows)
    yield from (ne(a, b) for a, b in combinations(reals, 2) if a.is_scalar and b.is_scalar)
    yield from (eq(a @ a, a) for a in squares)
    yield from (node("full_rank", symbol) for symbol in reals if symbol.rows is not symbol.columns)
    sizes = [symbol for symbol in symbols if symbol.op == "size"]
    yield from (formula for a, b in combinations(sizes, 2) for formula in (a >= b, b >= a, eq(a, b)))


def _candidates(
    claim: Formula, given: Sequence[Formula]
) -> Iterator[tuple[Formula, Formula | None, Callable[[], str]]]:
    """Each is a claim, perhaps a further hypothesis, and the hint to give if that is proved."""
    scalars = [s for s in free_symbols(claim) if s.is_scalar and s.op in ("real", "size")]
    factors = [number(2), number(4), number(3), *scalars[:4]]
    for edits in (
        (_sign, _scaling(factors[:1]), _transpose, _order, _inverse),
        (_scaling(factors[1:]), _power, _summand),
    ):
        for edit in edits:
            for edited, old, new in islice(_edited(claim, edit), MAX_EDITS // 8):
                yield edited, None, lambda edited=edited, old=old, new=new: _said(claim, edited, old, new)  # type: ignore[misc]
        if _sign in edits:
            for extra in _properties(claim, given):
                yield claim, extra, lambda extra=extra: f"the step holds if {_clause(extra)}"  # type: ignore[misc]
    for op in (
        _RELATED.get(claim.op, ()) if claim.args and claim.args[0].is_scalar and not claim.args[0].is_complex else ()
    ):
        with suppress(SymeigError):
            yield (other := make(op, claim.args)), None, lambda other=other: f"the step holds as `{other}`"  # type: ignore[misc]


def _clause(formula: Formula) -> str:
    subject = str(formula.args[0])
    is_property = formula.op not in RELATIONS and str(formula).startswith(subject)
    return f"`{subject}`{str(formula).removeprefix(subject)}" if is_property else f"`{formula}`"


def hint_for(claim: Formula, given: Sequence[Formula], timeout: float) -> str | None:
    base, proofs, seen = knowing(given), 0, set()
    with suppress(OutOfTime), time_limit(timeout):
        for edited, extra, say in _candidates(claim, given):
            check_time()
            if (edited, extra) in seen:
                continue
            seen.add((edited, extra))
            with suppress(SymeigError):
                instances = base.instances if extra is None else base.instances.extended(extra)
                if instances.agrees(edited) and instances.spot_check(edited).trials:
                    knowledge = base if extra is None else knowing([*given, extra])
                    if settle(knowledge, edited, timeout, efforts=(1, 2))[0]:
                        return say()
                    if (proofs := proofs + 1) >= MAX_PROOFS:
                        break
    return None
