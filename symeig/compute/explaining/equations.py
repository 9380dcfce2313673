"""The working of an equation: one chain from its left side to its right."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, tee
from typing import NamedTuple

from symeig.compute.explaining.board import Run, merged, on_the_board, oriented
from symeig.compute.explaining.budget import follows
from symeig.compute.explaining.differentials import differentiated
from symeig.compute.explaining.hypotheses import in_words, laws_of, setting_of
from symeig.compute.explaining.paths import Paths, effort
from symeig.compute.explaining.rewrites import Aside, Line, Rewriter, backwards
from symeig.compute.tidying import expanded
from symeig.core.building import HALF, ZERO, add, from_entries, identity, multiply
from symeig.core.counts import constant, integer
from symeig.core.formulas import eq, ne
from symeig.core.substitution import rebuild
from symeig.core.symbols import scalar
from symeig.core.term import ONE, SCALAR, Formula, Term, subterms
from symeig.working.blocks import from_grid
from symeig.working.indices import as_entry_of_product, entry, is_one_product, new_indices
from symeig.working.inverses import CANCELLING, CANCELLING_SCALARS, flattened
from symeig.working.tables import ENTRIES, NAMED_LAWS, Law, Name, Rank, Setting, called
from symeig.working.words import (
    alike,
    inverted,
    key,
    mapped,
    negated,
    parts,
    shown,
    size,
    summands,
    summed,
    tidy,
    word_of,
)

MOST_LINKS = 25
_WORK = (500, 2_500, 12_000)  # for each plan, round by round
_SHORT = 5.0  # the effort of a chain, up to which no other plan is tried
_FRACTIONS = 6_000  # of the search's work, on an equation between them
_SMALL = 3  # the size up to which a matrix may be written out
Around = Callable[[list[Line]], list[Line]]


class Working(NamedTuple):
    lines: list[Line]  # one chain, after the left side
    board: list[str | Run]  # the same as a lecturer would lay it out


class _Plan(NamedTuple):
    """To join the two sides, join two other terms and put that chain in a context."""

    paths: Paths
    around: Around = lambda lines: lines
    is_last_resort: bool = False  # it is only for when no other has found a chain


def _within(context: Callable[[Term], Term], lines: Sequence[Line]) -> list[Line]:
    return [line._replace(term=context(line.term)) for line in lines]


def _apart(context: Callable[[Term], Term], opening: Line, closing: Line, idea: str, leaving: str) -> Around:
    """The lines in a context, with a line into it and one out. The opening is given without the context."""

    def around(lines: list[Line]) -> list[Line]:
        inside = [
            Line(context(line.term), line.name, Aside(line.term, idea, called(leaving), line is opening))
            for line in (opening, *lines)
        ]
        return [*(inside if idea and len(lines) > 1 else _within(context, [opening, *lines])), closing]

    return around


def _outer_inverses(sides: Sequence[Term], end: int) -> list[Term]:
    """The matrices whose inverses stand at this end of a summand, and so are worth multiplying by."""
    words = sorted((word_of(summand) for side in sides for summand in summands(side)), key=lambda w: len(w.letters))
    found = [word.letters[end].args[0] for word in words if word.letters and word.letters[end].op == "inverse"]
    return list({key(matrix): matrix for matrix in found}.values())[:2]


def _outer_factors(side: Term, setting: Setting, end: int) -> Iterator[Term]:
    """Those with which a hypothesis begins or ends."""
    stated = [word_of(tidy(each)) for formula in setting.given if formula.op == "eq" for each in formula.args]
    fitting = [w.letters[end] for w in stated if len(w.letters) > 1 and w.letters[end].rows is side.shape[end]]
    return filter(setting.is_invertible, fitting[:2])


def _multipliers(left: Term, right: Term, setting: Setting) -> Iterator[tuple[Term, Term]]:
    before, after = (_outer_inverses((left, right), end) for end in (0, -1))
    is_inverse = any(side.op == "inverse" for side in (left, right))  # then it is a product that is to be I
    yield from ((one, other) for one in before[:1] for other in after if not (is_inverse or alike(one, other)))
    yield from ((matrix, ONE) for matrix in (*before, *_outer_factors(left, setting, 0)))
    yield from ((ONE, matrix) for matrix in (*after, *_outer_factors(left, setting, -1)))
    for formula in setting.given:
        if formula.op == "ne" and (gap := tidy(formula.args[0] - formula.args[1])).columns is ONE:
            yield from [(gap, ONE)] if gap.is_scalar else [(tidy(gap.T @ gap), ONE)] * left.is_scalar
        elif formula.op == "eq" and left.is_scalar and formula.args[0].columns is ONE:  # as for μ in μv = …
            for word in (word_of(summand) for side in formula.args for summand in summands(tidy(side))):
                if word.scalars == (left,) and len(word.letters) == 1 and setting.follows(ne(word.letters[0], 0)):
                    yield tidy(word.letters[0].T @ word.letters[0]), ONE


def _as_inverse(matrix: Term, right: Term, on_left: bool, rewriter: Rewriter) -> _Plan:
    """M⁻¹ = R − M⁻¹(MR − I), and the bracket is multiplied out until nothing is left of it."""

    def beside(factor: Term, term: Term) -> Term:
        return multiply(factor, term) if on_left else multiply(term, factor)

    one, first = identity(matrix.rows), tidy(beside(matrix, right))
    around = _apart(
        lambda term: add(*summands(right), -beside(matrix.I, add(*summands(term), -one))),
        Line(first, called("add and subtract the right side")),
        Line(right, called("the bracket is zero")),
        f"We multiply ${shown(matrix).latex()}$ by its supposed inverse.",
        "their product is $I$",
    )
    return _Plan(Paths(first, one, rewriter), around)


def _inserting(before: Term, after: Term, setting: Setting) -> Name:
    """It says why the inverse exists, where only a hypothesis AB = I tells that."""
    name = called(CANCELLING_SCALARS if before.is_scalar and after is ONE else CANCELLING).reversed
    for formula in setting.given:
        is_identity = formula.op == "eq" and formula.args[1].op == "identity" and formula.args[0].op == "mul"
        if is_identity and any(m in formula.args[0].args and m.I not in setting.terms for m in (before, after)):
            return name._replace(forward=f"{name.forward}, which exists since {in_words(formula)}")
    return name


def _multiplied(left: Term, right: Term, before: Term, after: Term, rewriter: Rewriter) -> _Plan:
    """L = P⁻¹(PLQ)Q⁻¹, so it is enough to join PLQ and PRQ."""
    if left.op == "inverse" and {before, after} == {left.args[0], ONE} and not left.is_scalar:
        return _as_inverse(left.args[0], right, after is ONE, rewriter)
    is_scaled = before.is_scalar and after is ONE
    name = called(CANCELLING_SCALARS if is_scaled else CANCELLING)
    cancelling = Rewriter((law for law in rewriter.laws if law.name == name and not law.preparation), rewriter.setting)
    ends = [tidy(multiply(before, side, after)) for side in (left, right)]
    first, last = ((cancelling.settled(end) or [Line(end, name)])[-1].term for end in ends)

    def inside(term: Term) -> Term:
        factors = (inverted(before), term, inverted(after))
        return flattened(multiply(*(factor for factor in factors if factor is not ONE)))

    def where(change: Callable[[Term], Term]) -> str:
        sides = (("left", before), ("right", after))
        return " and ".join(f"on the {side} by ${shown(change(m)).latex()}$" for side, m in sides if m is not ONE)

    idea, leaving = f"Multiplied {where(tidy)}, the two sides come to the same.", f"multiply {where(inverted)}"
    if is_scaled:
        idea, leaving = f"We multiply by ${shown(before).latex()}$.", f"divide by ${shown(before).latex()}$, not zero"
    if alike(tidy(inside(first)), left) and alike(tidy(inside(last)), right):
        idea = ""
    opening = Line(first, _inserting(before, after, rewriter.setting))
    return _Plan(Paths(first, last, rewriter), _apart(inside, opening, Line(right, name), idea, leaving))


def _by_entries(left: Term, right: Term, claim: Formula, setting: Setting) -> _Plan:
    i, j = new_indices(left.shape, claim, *setting.given)
    first, last = (tidy(entry(side, i, j)) for side in (left, right))
    name = called("a matrix is made of its entries")

    def built(term: Term) -> Term:
        return from_entries(j, term).T if i is ZERO else from_entries(i if j is ZERO else (i, j), term)

    around = _apart(built, Line(first, name), Line(right, name), "We compare the entries.", "all their entries agree")
    paths = Paths(first, last, rewriter_for(claim, setting.given, by_entries=True))
    return _Plan(paths) if left.is_scalar else _Plan(paths, around)


def _as_product(term: Term, _: Setting) -> Iterator[Term]:
    result = expanded(term) if is_one_product(term) else as_entry_of_product(term) or term
    if not any(part.op == "sum" for part in parts(result)):
        yield result


_AS_PRODUCT = Law(
    ("sum",), _as_product, called("this sum is a matrix product | a matrix product by entries"), Rank.EXPAND + 4
)


def rewriter_for(claim: Formula, given: Sequence[Formula], *more: Law, by_entries: bool = False) -> Rewriter:
    setting = setting_of(claim, given, by_entries)
    return Rewriter(chain(NAMED_LAWS.values(), laws_of(claim, setting), more), setting)


def _spelt_out(term: Term) -> Term:
    """With each symbol of a small fixed size as the array of its entries."""
    rows, columns = (constant(side) or 0 for side in term.shape)
    if (
        term.op in ("real", "identity", "part")
        and not term.is_scalar
        and 0 < min(rows, columns) <= max(rows, columns) <= _SMALL
    ):
        return from_grid([[_fixed_entry(term, j, k) for k in range(columns)] for j in range(rows)])
    return term if term.op == "part" else mapped(term, _spelt_out)


def _fixed_entry(term: Term, j: int, k: int) -> Term:
    if term.op == "part":
        top, left = (constant(term.args[place]) for place in (1, 3))
        return term[j, k] if top is None or left is None else _fixed_entry(term.args[0], top + j, left + k)
    return integer(int(j == k)) if term.op == "identity" else term[j, k]


def _written_out(left: Term, right: Term, claim: Formula, rewriter: Rewriter) -> Iterator[_Plan]:
    first, last = (tidy(_spelt_out(side)) for side in (left, right))
    name = called("write out the entries | gather the entries")
    for plan in _plans(first, last, claim, rewriter) if (first, last) != (left, right) else ():
        yield _Plan(plan.paths, _between([Line(first, name)], plan.around, [Line(right, name.reversed)]), True)


def _between(opening: list[Line], around: Around, closing: list[Line]) -> Around:
    return lambda lines: [*opening, *around(lines), *closing]


def _with_identity(left: Term, right: Term, rewriter: Rewriter) -> Iterator[_Plan]:
    """B = CAB, where a hypothesis says that CA = I."""
    for formula in rewriter.setting.given if not left.is_scalar else ():
        if formula.op == "eq" and formula.args[1].op == "identity":
            one, name = formula.args[0], called(f"since {in_words(formula)}").reversed
            for factors in ((one, left), (left, one)):
                if factors[0].columns is factors[1].rows and (first := tidy(multiply(*factors))).shape == left.shape:
                    paths = Paths(first, right, rewriter)
                    yield _Plan(paths, _between([Line(first, name)], list, []), is_last_resort=True)


def _by_sign(left: Term, rewriter: Rewriter) -> _Plan:
    """What is its own negative is zero."""
    around = _apart(
        lambda term: tidy(HALF * left + HALF * term),
        Line(left, called("split into halves")),
        Line(ZERO, called("opposite terms cancel")),
        "We show that it is its own negative.",
        "only zero is its own negative",
    )
    return _Plan(Paths(left, negated(left), rewriter), around)


def _between_common_ends(left: Term, right: Term, claim: Formula, rewriter: Rewriter) -> Iterator[_Plan]:
    one, other = word_of(left), word_of(right)
    for end in (0, -1) if min(len(one.letters), len(other.letters)) > 1 else ():
        if (letter := one.letters[end]) is other.letters[end]:
            inner = [word.with_letters(*(word.letters[:-1] if end else word.letters[1:])) for word in (one, other)]

            def beside(term: Term, letter: Term = letter, end: int = end) -> Term:
                return flattened(multiply(term, letter) if end else multiply(letter, term))

            for plan in _plans(inner[0], inner[1], claim, rewriter):
                yield plan._replace(around=lambda lines, old=plan.around: _within(beside, old(lines)))  # type: ignore[misc]
            return


def _plans(left: Term, right: Term, claim: Formula, rewriter: Rewriter) -> Iterator[_Plan]:
    setting, ops = rewriter.setting, {part.op for side in (left, right) for part in parts(side)}
    yield _Plan(Paths(left, right, rewriter))
    if not ops.isdisjoint((*ENTRIES, "diag", "sum", "part", "build")):
        yield _by_entries(left, right, claim, setting)
    if "inverse" in ops:
        yield from _between_common_ends(left, right, claim, rewriter)
    for before, after in dict.fromkeys(_multipliers(left, right, setting)):
        yield _multiplied(left, right, before, after, rewriter)
    yield from _with_identity(left, right, rewriter)
    yield from _written_out(left, right, claim, rewriter)
    if right is ZERO:
        yield _by_sign(left, rewriter)
    if "sum" in ops:
        yield _Plan(Paths(left, right, rewriter_for(claim, setting.given, _AS_PRODUCT)), is_last_resort=True)


def _by_arithmetic(left: Term, right: Term, rewriter: Rewriter) -> list[Line] | None:
    """Where the sides come to the same matrices with other scalars before them, which school algebra shows equal."""
    down, up = rewriter.settled(left), rewriter.settled(right)
    one, other = down[-1].term if down else left, up[-1].term if up else right
    names: dict[object, Term] = {}

    def abstracted(term: Term) -> Term:
        is_opaque = term.op == "named" or term.bound or any(not arg.is_scalar for arg in term.args)
        return names.setdefault(key(term), scalar(f"◦{len(names)}")) if is_opaque else mapped(term, abstracted)

    scales: dict[object, tuple[list[Term], list[Term]]] = {}
    for side, term in enumerate((one, other)):
        for word in map(word_of, summands(term)):
            scales.setdefault(tuple(map(key, word.letters)), ([], []))[side].append(abstracted(word.scale))
    equations = [eq(shown(summed(these, SCALAR)), shown(summed(those, SCALAR))) for these, those in scales.values()]
    has_fraction = any(part.op == "div" for part in subterms(*equations))
    if has_fraction and all(follows(equation, (), _FRACTIONS, effort=2) for equation in equations):
        return [*down, Line(other, called("arithmetic of fractions")), *backwards(right, up)]
    return None


def _joined(left: Term, right: Term, claim: Formula, rewriter: Rewriter, rounds: Sequence[int]) -> list[Line] | None:
    """The chain that is least to read, of those that the first successful round finds."""
    for work, plans in zip(rounds, tee(_plans(left, right, claim, rewriter), len(rounds)), strict=True):
        found: list[list[Line]] = []
        for plan in plans:
            if not (found and plan.is_last_resort) and (lines := plan.paths.find(work)) is not None:
                found.append(plan.around(lines))
                if effort(found[-1]) <= _SHORT:
                    break
        if found:
            return min(found, key=effort)
        if work == _WORK[1] and (by_arithmetic := _by_arithmetic(left, right, rewriter)):
            return by_arithmetic
    return None


def _tidying(side: Term) -> Name | None:
    """What tidying does to powers, which a reader wants to be told."""
    powers = [part.args for part in parts(side) if part.op == "power"]
    if any(exponent is ZERO for _, exponent in powers):
        return called("a zeroth power is the identity")
    is_written_out = any(
        base.op == "mul" and not base.is_scalar and exponent.op == "number" for base, exponent in powers
    )
    return called("write out the power | gather the factors into a power") if is_written_out else None


def _with_tidying(claim: Formula, lines: list[Line]) -> list[Line]:
    first, last = map(_tidying, claim.args)
    if not lines:
        return [Line(claim.args[1], first or (last.reversed if last else called("regroup and reorder")))]
    opening = [Line(tidy(claim.args[0]), first)] if first else []
    return [*opening, *lines, *([Line(claim.args[1], last.reversed)] if last else [])]


def _is_whole(term: Term) -> bool:
    return term.op == "named" or (term.op not in ("add", "mul", "neg") and size(term) > 2)


def _restored(terms: Sequence[Term]) -> set[Term]:
    """The names and the functions that a chain takes apart, only to put them together again."""
    inside = [{p for p in parts(term) if _is_whole(p)} for term in terms]
    gone = {
        part for k in range(1, len(terms)) for part in inside[k - 1] - inside[k] if part in set().union(*inside[k:])
    }
    return gone - {terms[0], terms[-1]}


def _chain(claim: Formula, given: Sequence[Formula], is_thorough: bool) -> list[Line] | None:
    left, right = map(tidy, claim.args)
    if left.op == right.op == "derivative" and left.args[::2] == right.args[::2]:
        variable, _, point = left.args
        if inner := _chain(eq(left.args[1], right.args[1]), (), is_thorough):
            return _within(lambda term: rebuild(left, (variable, shown(term), point)), inner)
    rewriter = rewriter_for(claim, given)
    down = differentiated(left, rewriter.setting)
    up = [] if down and right in parts(down[-1].term) else differentiated(right, rewriter.setting)
    first, last = down[-1].term if down else left, up[-1].term if up else right
    middle = _joined(first, last, claim, rewriter, _WORK if is_thorough else _WORK[:-1])
    if middle and (restored := _restored([first, *(line.term for line in middle)])):
        direct = _joined(first, last, claim, Rewriter(rewriter.laws, rewriter.setting, restored), _WORK[:1])
        middle = min(direct or middle, middle, key=effort)
    return None if middle is None else [*down, *middle, *backwards(right, up)]


def working(claim: Formula, given: Sequence[Formula], is_thorough: bool = True) -> Working | None:
    """The lines as they are to be printed. The last is the right side."""
    if (found := _chain(claim, given, is_thorough)) is None:
        return None
    left, right = claim.args
    chain = _with_tidying(claim, merged(tidy(left), found))
    chain = [*_within(shown, chain[:-1]), chain[-1]._replace(term=right)]
    if len(chain) > MOST_LINKS:
        return None
    if not any(line.aside for line in chain):
        return Working(chain, list(oriented(left, chain)))
    return Working(chain, on_the_board(claim, found))
