"""The working of an equation: one chain from its left side to its right."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, tee
from typing import NamedTuple

from symeig.compute.explaining.differentials import differentiated
from symeig.compute.explaining.hypotheses import in_words, laws_of, setting_of
from symeig.compute.explaining.paths import Paths, effort
from symeig.compute.explaining.rewrites import Line, Rewriter, backwards
from symeig.compute.tidying import expanded
from symeig.core.building import HALF, ZERO, from_entries, multiply
from symeig.core.counts import constant, integer
from symeig.core.existence import as_claim
from symeig.core.formulas import eq
from symeig.core.substitution import rebuild
from symeig.core.symbols import scalar
from symeig.core.term import ONE, SCALAR, Formula, Term, subterms
from symeig.search import WORK, Search
from symeig.working.blocks import from_grid
from symeig.working.indices import entry, is_one_product, new_indices
from symeig.working.inverses import CANCELLING, CANCELLING_SCALARS, flattened
from symeig.working.tables import ENTRIES, NAMED_LAWS, Law, Name, Rank, Setting, called
from symeig.working.words import alike, inverted, key, mapped, negated, parts, shown, summands, summed, tidy, word_of

MOST_LINKS = 25
_WORK = (500, 2_500, 12_000)  # for each plan, round by round
_SHORT = 5.0  # the effort of a chain, up to which no other plan is tried
_SMALL = 3  # the size up to which a matrix may be written out
Around = Callable[[list[Line]], list[Line]]


class Working(NamedTuple):
    lines: list[Line]
    idea: str = ""  # a sentence to read first, where the lines alone would seem to come from nowhere


class _Plan(NamedTuple):
    """To join the two sides, join two other terms and put that chain in a context."""

    paths: Paths
    around: Around = lambda lines: lines
    idea: str = ""
    is_last_resort: bool = False  # it is only for when no other has found a chain


def _within(context: Callable[[Term], Term], lines: Sequence[Line]) -> list[Line]:
    return [line._replace(term=context(line.term)) for line in lines]


def _outer_inverses(sides: Sequence[Term], setting: Setting, end: int) -> list[Term]:
    """The matrices whose inverses stand at this end of a summand, and so are worth multiplying by."""
    words = sorted((word_of(summand) for side in sides for summand in summands(side)), key=lambda w: len(w.letters))
    found = [word.letters[end].args[0] for word in words if word.letters and word.letters[end].op == "inverse"]
    stated = [word_of(tidy(side)) for formula in setting.given if formula.op == "eq" for side in formula.args]
    fitting = [w.letters[end] for w in stated if len(w.letters) > 1 and w.letters[end].rows is sides[0].shape[end]]
    found += filter(setting.is_invertible, fitting)
    return list({key(matrix): matrix for matrix in found}.values())[:2]


def _multipliers(left: Term, right: Term, setting: Setting) -> Iterator[tuple[Term, Term]]:
    before, after = (_outer_inverses((left, right), setting, end) for end in (0, -1))
    yield from ((one, other) for one in before[:1] for other in after if not alike(one, other))
    yield from ((matrix, ONE) for matrix in before)
    yield from ((ONE, matrix) for matrix in after)
    for formula in setting.given:
        if formula.op == "ne" and (gap := tidy(formula.args[0] - formula.args[1])).columns is ONE:
            yield from [(gap, ONE)] if gap.is_scalar else [(tidy(gap.T @ gap), ONE)] * left.is_scalar


def _multiplied(left: Term, right: Term, before: Term, after: Term, rewriter: Rewriter) -> _Plan:
    """L = P⁻¹(PLQ)Q⁻¹, so it is enough to join PLQ and PRQ."""
    name = called(CANCELLING_SCALARS if before.is_scalar and after is ONE else CANCELLING)
    cancelling = Rewriter((law for law in rewriter.laws if law.name == name and not law.preparation), rewriter.setting)
    ends = [tidy(multiply(before, side, after)) for side in (left, right)]
    first, last = ((cancelling.settled(end) or [Line(end, name)])[-1].term for end in ends)

    def inside(term: Term) -> Term:
        factors = (inverted(before), term, inverted(after))
        return flattened(multiply(*(factor for factor in factors if factor is not ONE)))

    opening = [] if alike(tidy(inside(first)), left) else [Line(inside(first), name.reversed)]
    closing = [] if alike(tidy(inside(last)), right) else [Line(right, name)]
    sides = (("left", before), ("right", after))
    where = " and ".join(f"on the {side} by ${shown(matrix).latex()}$" for side, matrix in sides if matrix is not ONE)
    where = f"by ${shown(before).latex()}$" if before.is_scalar and after is ONE else where
    idea = f"Multiplied {where}, the two sides come to the same."
    if not (opening or closing):
        idea = ""
    elif first.op == "identity" and after is ONE:
        idea = f"The point is that ${shown(before).latex()}$ times the right side is $I$. To see that, read upwards."
    return _Plan(Paths(first, last, rewriter), _between(opening, partial(_within, inside), closing), idea)


def _by_entries(left: Term, right: Term, claim: Formula, setting: Setting) -> _Plan:
    i, j = new_indices(left.shape, claim, *setting.given)
    first, last = (tidy(entry(side, i, j)) for side in (left, right))
    name = called("a matrix is made of its entries")

    def built(term: Term) -> Term:
        return from_entries(j, term).T if i is ZERO else from_entries(i if j is ZERO else (i, j), term)

    def around(lines: list[Line]) -> list[Line]:
        return lines if left.is_scalar else [Line(built(first), name), *_within(built, lines), Line(right, name)]

    return _Plan(Paths(first, last, rewriter_for(claim, setting.given, by_entries=True)), around)


def _as_product(term: Term, _: Setting) -> Iterator[Term]:
    result = expanded(term) if is_one_product(term) else term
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
        yield _Plan(plan.paths, _between([Line(first, name)], plan.around, [Line(right, name.reversed)]), "", True)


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

    def around(lines: list[Line]) -> list[Line]:
        halves = _within(
            lambda term: tidy(HALF * left + HALF * term), [Line(left, called("split into halves")), *lines]
        )
        return [*halves, Line(ZERO, called("opposite terms cancel"))]

    return _Plan(Paths(left, negated(left), rewriter), around)


def _between_common_ends(left: Term, right: Term, claim: Formula, rewriter: Rewriter) -> Iterator[_Plan]:
    one, other = word_of(left), word_of(right)
    for end in (0, -1) if min(len(one.letters), len(other.letters)) > 1 else ():
        if (letter := one.letters[end]) is other.letters[end]:
            inner = [word.with_letters(*(word.letters[:-1] if end else word.letters[1:])) for word in (one, other)]

            def beside(term: Term, letter: Term = letter, end: int = end) -> Term:
                return flattened(multiply(term, letter) if end else multiply(letter, term))

            for plan in _plans(inner[0], inner[1], claim, rewriter):
                yield plan._replace(around=lambda lines, old=plan.around: _within(beside, old(lines)), idea="")  # type: ignore[misc]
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


def _by_arithmetic(left: Term, right: Term, rewriter: Rewriter) -> Working | None:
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
    if has_fraction and all(Search(as_claim(equation), [[]], work=WORK // 4).run(0, 1, 2) for equation in equations):
        return Working([*down, Line(other, called("arithmetic of fractions")), *backwards(right, up)])
    return None


def _joined(left: Term, right: Term, claim: Formula, rewriter: Rewriter, rounds: Sequence[int]) -> Working | None:
    """The chain that is least to read, of those that the first successful round finds."""
    for work, plans in zip(rounds, tee(_plans(left, right, claim, rewriter), len(rounds)), strict=True):
        found: list[Working] = []
        for plan in plans:
            if not (found and plan.is_last_resort) and (lines := plan.paths.find(work)) is not None:
                found.append(Working(plan.around(lines), plan.idea))
                if effort(found[-1].lines) <= _SHORT:
                    break
        if found:
            return min(found, key=lambda option: effort(option.lines))
        if work == _WORK[1] and (by_arithmetic := _by_arithmetic(left, right, rewriter)):
            return by_arithmetic
    return None


def _merged(start: Term, lines: Sequence[Line]) -> list[Line]:
    """A run of one law is one line, and a line that only moves brackets is none."""
    kept: list[Line] = []
    for line in lines:
        if not alike(line.term, kept[-1].term if kept else start):
            if kept and kept[-1].name == line.name:
                kept.pop()
            kept.append(line)
    return kept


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


def working(claim: Formula, given: Sequence[Formula], is_thorough: bool = True) -> Working | None:
    """The lines after the left side, as they are to be printed. The last is the right side."""
    left, right = map(tidy, claim.args)
    if left.op == right.op == "derivative" and left.args[::2] == right.args[::2]:
        variable, _, point = left.args
        if inner := working(eq(left.args[1], right.args[1]), (), is_thorough):
            return Working(_within(lambda term: rebuild(left, (variable, term, point)), inner.lines))
    rewriter = rewriter_for(claim, given)
    down, idea = differentiated(left, rewriter.setting)
    up = [] if down and right in parts(down[-1].term) else differentiated(right, rewriter.setting)[0]
    first, last = down[-1].term if down else left, up[-1].term if up else right
    if not (middle := _joined(first, last, claim, rewriter, _WORK if is_thorough else _WORK[:-1])):
        return None
    lines = _with_tidying(claim, _merged(left, [*down, *middle.lines, *backwards(right, up)]))
    lines = [*_within(shown, lines[:-1]), lines[-1]._replace(term=claim.args[1])]
    return Working(lines, idea or middle.idea) if len(lines) <= MOST_LINKS else None
