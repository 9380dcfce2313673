"""Products. Factors stand side by side, and the shapes say which of them are scalars, such as the xᵀy in xᵀy z."""

import re
from collections.abc import Sequence

from symeig.core.building import block, dot, juxtapose, kron, named
from symeig.core.counts import integer
from symeig.core.term import ONE, Term
from symeig.operators.entrywise.meaning import hadamard, hadamard_quotient
from symeig.read.errors import MAX_FACTORS, Unread
from symeig.read.evidence.sorts import Weight
from symeig.read.meaning.entries import broadcast, divides, on_entries
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin
from symeig.read.meaning.sizes import is_unknown, unknowns
from symeig.read.notation.names import Name

TIMES = (r"\cdot", r"\times", "*")
SEPARATORS = (*TIMES, r"\odot", r"\oslash", r"\otimes", "/")
_OTHER_SENSES = {
    r"\times": ("cross", "cartesian"),
    "*": ("convolution", "convolved", "numpy", "elementwise", "hadamard"),
    r"\odot": ("composition",),
}


def _is_column(term: Term) -> bool:
    return term.columns is ONE and term.rows is not ONE


def _find_scalars(reading: Reading, factors: Sequence[Term]) -> None:
    """An undeclared small letter is a scalar unless it stands where a vector would: last, or in an outer product."""
    sizes = reading.sizes
    for place, factor in enumerate(factors):
        if not _is_column(factor) or not sizes.may_be_one(rows := sizes.settled(factor.rows)):
            continue
        before = [term for term in map(sizes.settled, factors[:place]) if not term.is_scalar]
        after = [term for term in map(sizes.settled, factors[place + 1 :]) if not term.is_scalar]
        if not after:
            is_vector = not before or before[-1].columns is not ONE
        else:
            is_vector = after[0].rows is ONE and (
                after[-1].columns is not ONE or bool(before and before[-1].columns is not ONE)
            )
            is_vector &= len(after) == 1 or bool(before) or (factor.is_symbol and factor.name[0] in "uvwxyz")
        if not is_vector:
            sizes.fit(rows, ONE)


def product(reading: Reading, factors: Sequence[Term]) -> Term:
    sizes = reading.sizes
    if len(factors) == 1:
        return sizes.settled(factors[0])
    if len(factors) > MAX_FACTORS:
        raise Unread(f"a product has more than the limit of {MAX_FACTORS} factors")
    _find_scalars(reading, factors)
    runs: list[list[Term]] = []  # the first and last factor of each product under way; all but one must end as 1×1
    for factor in factors:
        if (factor := sizes.settled(factor)).is_scalar:
            continue
        if not runs or (factor.rows is ONE and sizes.settled(runs[-1][1].columns) is not ONE):
            runs.append([factor, factor])
        else:
            inner = [sizes.settled(side) for side in (runs[-1][1].columns, factor.rows)]
            reading.is_narrowed |= ONE in inner and any(map(sizes.is_wide, inner))
            sizes.fit_sides(runs[-1][1], 1, factor, 0)
            inner = list(map(sizes.settled, inner))
            if inner[0] is not inner[1] and any(not side.is_symbol and unknowns(side) for side in inner):
                raise Unread("the sizes of the parts of a product are not known; `let` can declare them")
            runs[-1][1] = factor
        if sizes.settled(runs[-1][0].rows) is ONE and sizes.settled(factor.columns) is ONE:
            runs.pop()
    return juxtapose([sizes.settled(factor) for factor in factors])


def _is_vector(reading: Reading, term: Term) -> bool:
    return _is_column(term) and not reading.sizes.may_be_one(term.rows)


def quotient(reading: Reading, numerator: Term, denominator: Term) -> Term:
    if divides(reading, numerator, denominator):
        inverted = on_entries(reading, lambda t: 1 / t, denominator)
        if reading.sizes.settled(numerator).is_scalar:
            return inverted if numerator is ONE else reading.sizes.settled(numerator) * inverted
        return hadamard_quotient(*reading.sizes.alike(numerator, denominator))
    if not (denominator := reading.sizes.scalar(denominator)).is_scalar:
        raise Unread(f"symeig does not divide by the vector or matrix `{denominator}`")
    return reading.sizes.settled(numerator) / denominator


def _divided(reading: Reading, left: list[Term], right: list[Term]) -> list[Term]:
    """In a/bc the c may be above or below. After a fraction of numbers, as in 1/2 x, it is usually above."""
    length = 1
    if len(right) > 1:
        if not right[0].is_scalar and not is_unknown(right[0].rows):
            length = len(right)
        elif (right[1].is_scalar or reading.sizes.may_be_one(right[1].rows)) and right[1].op != "sum":
            is_below = any(term.symbols for term in (*left, right[0])) and right[1].is_scalar
            if is_below != reading.takes_other_way("with a/bc read the other way", is_fair=not right[0].symbols):
                length = next((k for k, term in enumerate(right) if k > 1 and not term.is_scalar), len(right))
    return [quotient(reading, product(reading, left), product(reading, right[:length])), *right[length:]]


def _refuse_other_sense(reading: Reading, mark: str, one: Term, other: Term) -> None:
    """Between two letters, a mark may be a cross product, a convolution or a composition."""
    letters = [term.name for term in (one, other) if term.op == "real"]
    are_functions = mark in ("*", r"\odot") and set(letters) <= set("fgh")
    are_functions &= not all(reading.scope.sorts.is_used(Name(letter), "transposed") for letter in letters)
    is_spoken_of = any(word in reading.scope.sorts.words for word in _OTHER_SENSES.get(mark, ()))
    is_spoken_of |= mark == r"\times" and all(re.fullmatch("[ijk]_hat", letter) for letter in letters)
    is_spoken_of &= mark != r"\times" or not (_is_vector(reading, one) and _is_vector(reading, other))
    if len(letters) == 2 and (are_functions or is_spoken_of) and reading.origins(Origin.INFERRED):
        raise Unread(f"`{mark}` between `{one}` and `{other}` may not be a product")
    if mark == r"\times" and len(letters) == 2 and ONE in one.shape and ONE in other.shape:
        sorts = [meaning.sort for meaning in reading.used.values() if meaning.symbol and meaning.symbol.name in letters]
        if all(sort and sort.weight is Weight.CONVENTION for sort in sorts):
            reading.opaque = "`\\times` may be a cross product"


def _cross(reading: Reading, *pair: Term) -> Term:
    if not all(reading.sizes.fit(term.rows, integer(3)) for term in pair):
        raise Unread("symeig reads `\\times` between vectors only in three dimensions")
    u, v = map(reading.sizes.settled, pair)
    entries = [[u[i] * v[j] - u[j] * v[i]] for i, j in ((1, 2), (2, 0), (0, 1))]
    return named("cross", block(entries), u, v, look=r"(#1 \times #2)")


def joined(reading: Reading, segments: Sequence[list[Term]], marks: Sequence[str]) -> Term:
    """Runs of factors, with a mark such as \\cdot or / between each run and the next."""
    if not marks and segments[0]:
        return product(reading, segments[0])
    if not all(segments):
        raise Unread(f"`{marks[0] if marks else '|'}` lacks an operand")
    sizes, left = reading.sizes, segments[0]
    for mark, right in zip(marks, segments[1:], strict=True):
        _refuse_other_sense(reading, mark, left[-1], right[0])
        if mark == "/":
            left = _divided(reading, left, right)
            continue
        if mark == r"\oslash":
            left = [hadamard_quotient(*sizes.alike(*broadcast(reading, [product(reading, s) for s in (left, right)])))]
            continue
        if mark == r"\otimes":
            is_tight = len(left) + len(right) > 2 and reading.takes_other_way(
                "with `\\otimes` binding more tightly than a product", is_fair=True, is_fallback=True
            )
            before, after = (left[:-1], right[1:]) if is_tight else ([], [])
            sides = product(reading, left[len(before) :]), product(reading, right[: len(right) - len(after)])
            left = [*before, kron(*map(sizes.settled, sides)), *after]
            continue
        if mark == r"\odot":
            if len(left) + len(right) > 2 and sum(not term.is_scalar for term in (*left, *right)) > 2:
                reading.doubt("`\\odot` was read as binding more loosely than a product")
            left = [hadamard(*sizes.alike(product(reading, left), product(reading, right)))]
            continue
        ends = [sizes.settled(term) for term in (*left[::-1], *right)]
        last = next((term for term in ends[: len(left)] if not term.is_scalar), ONE)
        first = next((term for term in ends[len(left) :] if not term.is_scalar), ONE)
        if last.columns is ONE and first.rows is not ONE and not last.is_scalar:
            one, other = product(reading, left), product(reading, right)
            is_unsure = mark == r"\cdot" and sizes.may_be_one(sizes.settled(one).rows) != sizes.may_be_one(other.rows)
            if is_unsure and reading.takes_other_way(
                "with `\\cdot` as an inner product", is_fair=True, is_fallback=True
            ):
                one, other = sizes.alike(one, other)
            if _is_vector(reading, sizes.settled(one)) and _is_vector(reading, other):
                if mark == "*":
                    raise Unread(f"symeig does not read `{mark}` between two vectors")
                left = [dot(*sizes.alike(one, other)) if mark == r"\cdot" else _cross(reading, one, other)]
                continue
        if last.shape == first.shape and last.rows is not last.columns:
            reading.doubt(f"`{mark}` was read as a matrix product")
        left = [*left, *right]
    return product(reading, left)
