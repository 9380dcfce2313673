"""Hints for a refuted claim: one small edit, or one more hypothesis, under which it is proved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, islice

from symeig.core.building import node
from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.formulas import declared_symbols, eq, ne
from symeig.core.limits import check_time, time_limit
from symeig.core.signatures import RELATIONS
from symeig.core.term import ONE, Formula, Term, make
from symeig.numeric import Instances
from symeig.proof.edits import (
    COMMON,
    Edit,
    Edited,
    edited,
    off_by_one,
    other_number,
    other_values,
    rarer,
    reindexed,
    renumbered,
)
from symeig.proof.prove import knowing
from symeig.proof.settling import USUAL, settle

MAX_EDITS = 200  # of each kind
MAX_PROOFS = 6  # that are attempted
_RARER_PROPERTIES = (
    "orthogonal",
    "positive_semidefinite",
    "positive_definite",
    "skew_symmetric",
    "diagonal",
)
_OF_COMPLEX_MATRICES = ("hermitian", "unitary", "invertible", "positive_semidefinite", "positive_definite")
_RELATED = {"le": ("ge",), "ge": ("le",), "lt": ("le", "gt", "ge"), "gt": ("ge", "lt", "le"), "eq": ("le", "ge")}


@dataclass(frozen=True)
class Repair:
    original: Formula
    claim: Formula
    given: tuple[Formula, ...]
    change: tuple[Term, Term] | None = None  # a part of the claim, and what it became

    @property
    def sentence(self) -> str:
        original, claim = self.original, self.claim
        if claim is original:
            extra, subject = str(self.given[-1]), str(self.given[-1].args[0])
            is_property = self.given[-1].op not in RELATIONS and extra.startswith(subject)
            return "the step holds if " + (f"`{subject}`{extra.removeprefix(subject)}" if is_property else f"`{extra}`")
        if self.change and str(original).count(str(self.change[0])) == 1 and self.change[0] not in original.args:
            return f"the step holds with `{self.change[1]}` in place of `{self.change[0]}`"
        if self.change and claim.op in RELATIONS:
            is_right = claim.args[0] is original.args[0]
            return f"the step holds if the {'right' if is_right else 'left'} side is `{claim.args[is_right]}`"
        return f"the step holds as `{claim}`"


def _symbols(claim: Formula, given: Sequence[Formula]) -> Sequence[Term]:
    return declared_symbols(claim, *(formula for formula in given if len(given) < 10))


def _usual_hypotheses(claim: Formula, given: Sequence[Formula]) -> Iterator[Formula]:
    """What the author may have left out, the likeliest first."""
    symbols = _symbols(claim, given)
    for symbol in (symbol for symbol in symbols if symbol.is_complex):
        is_square = symbol.rows is symbol.columns is not ONE
        yield from (node(name, symbol) for name in _OF_COMPLEX_MATRICES if is_square)
        yield from (ne(symbol, 0), eq(node("im", symbol), 0))
    reals = [symbol for symbol in symbols if symbol.op == "real"]
    squares = [symbol for symbol in reals if symbol.rows is symbol.columns is not ONE]
    yield from (node("symmetric", square) for square in squares)
    yield from (eq(a @ b, b @ a) for a, b in combinations(squares, 2) if a.shape == b.shape)
    yield from (symbol >= 1 for symbol in symbols if symbol.op == "natural")
    yield from (ne(symbol, 0) for symbol in reals)
    yield from (node("invertible", square) for square in squares)


def _rarer_hypotheses(claim: Formula, given: Sequence[Formula]) -> Iterator[Formula]:
    symbols = _symbols(claim, given)
    reals = [symbol for symbol in symbols if symbol.op == "real"]
    squares = [symbol for symbol in reals if symbol.rows is symbol.columns is not ONE]
    yield from (node(name, square) for name in _RARER_PROPERTIES for square in squares)
    yield from (symbol >= 0 if symbol.is_scalar else node("nonnegative", symbol) for symbol in reals)
    yield from (symbol > 0 for symbol in reals if symbol.is_scalar)
    yield from (node("unit", symbol) for symbol in reals if symbol.columns is ONE is not symbol.rows)
    yield from (ne(a, b) for a, b in combinations(reals, 2) if a.is_scalar and b.is_scalar)
    yield from (eq(square @ square, square) for square in squares)
    yield from (node("full_rank", symbol) for symbol in reals if symbol.rows is not symbol.columns)
    sizes = [symbol for symbol in symbols if symbol.op == "size"]
    yield from (formula for a, b in combinations(sizes, 2) for formula in (a >= b, b >= a, eq(a, b)))


@lru_cache(maxsize=4096)
def _length(term: Term) -> int:
    return 1 if term.is_symbol or term.op == "named" else 1 + sum(map(_length, term.args))


def _cancels(part: Term) -> bool:
    """Whether it is like v/v, which nobody meant to write."""
    return part.op == "div" and part.args[0] is part.args[1]


def _is_sharp(instances: Instances, bound: Formula) -> bool:
    """Whether an inequality seems true, and its sides come within a tenth of each other, though not everywhere."""
    left, right = bound.args
    with suppress(SymeigError):
        if instances.bears_out(bound) and not instances.bears_out(eq(left, right)):
            is_near = instances.refute((left + right) ** 2 <= 400 * (left - right) ** 2, thorough=False)
            return bool(is_near) and not instances.refute(bound, thorough=False)
    return False


def sharpened(instances: Instances, bound: Formula) -> Iterator[Edited]:
    """Many edits make an inequality true. One of a sign or a number that leaves no slack shows what was meant."""
    for edit in (*COMMON[:2], rarer(bound)[1]):
        for each in sorted(islice(edited(bound, edit), MAX_EDITS), key=lambda each: _length(each[0])):
            check_time()
            yield from [each] if _is_sharp(instances, each[0]) else ()


def _candidates(claim: Formula, given: tuple[Formula, ...], instances: Instances) -> Iterator[Repair]:
    passes = _sieve(instances, claim)

    def by(*edits: Edit) -> list[Repair]:
        found = (each for edit in edits for each in islice(edited(claim, edit), MAX_EDITS))
        kept = sorted((each for each in found if not _cancels(each[2]) and passes(each[0])), key=rank)
        return [Repair(claim, whole, given, (old, new)) for whole, old, new in kept]

    def rank(edit: Edited) -> tuple[bool, int, int]:
        """The right side first. A stray minus is better taken out than cancelled, and a small part changed."""
        return claim.op in RELATIONS and edit[0].args[0] is not claim.args[0], _length(edit[0]), _length(edit[1])

    is_order = claim.op in _RELATED and claim.args[0].is_scalar and not any(side.is_complex for side in claim.args)
    related = [Repair(claim, make(op, claim.args), given) for op in _RELATED[claim.op]] if is_order else []
    yield from related if claim.op != "eq" else ()  # first, since a sign mends most inequalities to no purpose
    if is_order and claim.op in ("le", "ge"):
        yield from (Repair(claim, whole, given, (old, new)) for whole, old, new in sharpened(instances, claim))
    yield from (Repair(claim, whole, given, (claim.args[1], whole.args[1])) for whole in other_values(claim))
    yield from by(*COMMON[:2])
    yield from by(*COMMON[2:])
    yield from (Repair(claim, claim, (*given, extra)) for extra in _usual_hypotheses(claim, given))
    inverse, *others = rarer(claim)
    yield from by(inverse)
    yield from by(other_number) if claim.op == "eq" else ()
    yield from (Repair(claim, claim, (*given, extra)) for extra in _rarer_hypotheses(claim, given))
    for edit in (renumbered(claim, *given), reindexed(claim), off_by_one, *others):
        yield from by(edit)
    yield from related


def _sieve(instances: Instances, claim: Formula) -> Callable[[Formula], bool]:
    sieve = cache(lambda: instances.sieve(claim))

    def passes(edit: Formula) -> bool:
        check_time()
        with suppress(SymeigError):
            return sieve()(edit)
        return False

    return passes


def _empties(instances: Instances, repair: Repair) -> bool:
    """Whether the new hypothesis leaves only the zero matrix, as "skew-symmetric" does of a symmetric one."""
    subject = repair.given[-1].args[0]
    return not subject.is_scalar and instances.bears_out(eq(subject, 0))


def mended(claim: Formula, given: tuple[Formula, ...], timeout: float) -> Repair | None:
    """Floats sift the candidates, and the first that is proved on some instance of its hypotheses wins."""
    base, attempts, seen = knowing(given), 0, {(claim, given)}
    with suppress(OutOfTime), time_limit(timeout):
        for repair in _candidates(claim, given, base.instances):
            check_time()
            if (repair.claim, repair.given) in seen or attempts >= MAX_PROOFS:
                continue
            seen.add((repair.claim, repair.given))
            with suppress(SymeigError):
                instances = base.instances.extended(repair.given[-1]) if repair.claim is claim else base.instances
                if instances.bears_out(repair.claim) and not (repair.claim is claim and _empties(instances, repair)):
                    attempts += 1
                    knowledge = knowing(repair.given) if repair.claim is claim else base
                    if settle(knowledge, repair.claim, timeout, patience=USUAL)[0]:
                        return repair
    return None
