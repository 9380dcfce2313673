"""Small edits that mend a step. That one does is the best evidence that the step was read as its author meant it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache, lru_cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from symeig.core.building import literal, multiply
from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.existence import stated_conditions
from symeig.core.formulas import eq
from symeig.core.limits import check_time, time_limit
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import rebuild
from symeig.core.term import BINDERS, ONE, Formula, Term, subterms
from symeig.proof.edits import COMMON, Edit, edited, off_by_one, other_values, rarer, reindexed
from symeig.read.context.facts import core, symbol_names
from symeig.read.context.randomness import is_distribution
from symeig.read.keeping import kept
from symeig.read.notation.names import is_transposition
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import TOP, Token
from symeig.read.steps.proving import Problem, Prover

_EDITS = 120  # of each kind
_MANY = (6, 12)  # names in a step, if a matrix comes or goes, and if a number does
_TRANSPOSED = Token("SCRIPT", "^", (TOP,))

IsNumber = Callable[[Node], bool]


class Strength(IntEnum):
    NONE = 0
    FAINT = 1  # a term is dropped, as it would be if something unsaid made it vanish
    WEAK = 2  # a symbol comes or goes, which something unsaid might as well explain
    STRONG = 3  # a sign, a number, a transposition, an order, an inverse or a power


class Mend(NamedTuple):
    strength: Strength = Strength.NONE
    is_numeric: bool = False  # it changes a sign or a number, which no property of the symbols would explain
    scale: int = 0  # -1 or 2 if it negates, doubles or halves a whole side, as one may do on purpose
    conditions: tuple[Formula, ...] = ()  # that only the mended step needs, for its sides to exist
    is_telling: bool = False  # a true equation is so near that this one can hardly be another, or be misread
    claim: Formula | None = None  # as mended
    raised: Term | None = None  # the symbol whose power it changes, which a property such as P² = P might explain
    is_shift: bool = False  # of an index or a range, which "it stays the same" or "the first is zero" might explain

    @property
    def is_decisive(self) -> bool:
        return self.is_telling and self.is_numeric


def _atoms(term: Term) -> Iterator[Term]:
    if term is OUTCOME:
        return
    if term.op in ("real", "named", "apply", "part") or (
        term.op == "derivative" and any(s.op == "function" for s in term.symbols)
    ):
        yield term
    elif not term.is_symbol:
        for part in term.args[BINDERS.get(term.op, 0) :]:
            yield from _atoms(part)


def _other_letter(claim: Formula, *, is_repeated: bool) -> Edit:
    """One name in the place of another. If the first stands elsewhere too, no unsaid equation explains it."""
    atoms = Counter(islice(_atoms(claim), 200))

    def edit(term: Term, _: bool) -> Iterator[Term]:
        if term in atoms and (atoms[term] > 1) == is_repeated:
            yield from (
                other for other in atoms if other is not term and other.shape == term.shape and other.op == term.op
            )

    return edit


def _matrix_factor(claim: Formula) -> Edit:
    """One square matrix less in a product, or one more."""
    squares = [atom for atom in dict.fromkeys(islice(_atoms(claim), 200)) if atom.rows is atom.columns is not ONE]

    def edit(term: Term, _: bool) -> Iterator[Term]:
        factors = term.args if term.op == "mul" else ()
        for place, factor in enumerate(factors):
            yield from [multiply(*factors[:place], *factors[place + 1 :])] if factor in squares else ()
            fitting = (square for square in squares[:4] if square.columns is factor.rows)
            yield from (multiply(*factors[:place], square, *factors[place:]) for square in fitting)

    return edit


def _replaced(term: Term, old: Term, new: Term) -> Term:
    if term is old or term.is_symbol or term.op == "named" or old not in subterms(term):
        return new if term is old else term
    return rebuild(term, tuple(_replaced(arg, old, new) for arg in term.args))


def _everywhere(claim: Formula, old: Term, new: Term) -> Formula:
    """The claim with the same edit made wherever it can be on the right, as when a slip is copied."""
    with suppress(SymeigError):
        return rebuild(claim, (*claim.args[:-1], _replaced(claim.args[-1], old, new)))
    return claim


def _squared(term: Term, _: bool) -> Iterator[Term]:
    if term.op in ("real", "named") and term.rows is term.columns and not term.is_scalar:
        yield term**2


def _squared_weights(term: Term, _: bool) -> Iterator[Term]:
    """The αΣ + βT of a variance, in which every weight has lost its square."""
    if term.op == "add" and all(
        part.op == "mul" and part.args[0].is_symbol and part.args[0].is_scalar for part in term.args
    ):
        yield rebuild(term, tuple(rebuild(part, (part.args[0] ** 2, *part.args[1:])) for part in term.args))


def _is_rounding(old: Term, new: Term) -> bool:
    one, other = literal(old), literal(new)
    return (
        one is not None and other is not None and one.denominator > 1 and 2 * one != other != one / 2 and one != -other
    )


def _scale(prover: Prover, problem: Problem) -> int:
    if problem.claim.op != "eq":
        return 0
    left, right = problem.claim.args
    multiples = ((-1, -right), (2, 2 * right), (2, right / 2))
    return next((scale for scale, multiple in multiples if prover.seems_true(problem, eq(left, multiple))), 0)


def is_unknown_function(symbol: Term) -> bool:
    """Whether it is a function of a number, a vector or a matrix, and no sequence or random symbol."""
    return symbol.op == "function" and any(each.op == "real" and each is not OUTCOME for each in symbol.args[2:])


def find_mend(prover: Prover, problem: Problem) -> Mend:
    is_passing = any(fact.is_passing for fact in (*problem.definitions, *problem.hypotheses.values()))
    key = "mend", is_passing, problem.claim, *problem.hypotheses
    return kept(key, lambda: _find_mend(prover, problem, is_passing=is_passing), travels=True)


def _other_value(prover: Prover, problem: Problem, passes: Callable[[Formula], bool]) -> Mend | None:
    """The value that a side has, where another is claimed. No further hypothesis could make that claim true."""
    for mended in filter(passes, other_values(problem.claim)):
        # A derivative also vanishes if it was not seen how its body depends on the variable.
        is_lost = literal(mended.args[1]) == 0 and any(part.op == "derivative" for part in subterms(mended))
        if not is_lost and prover.seems_true(problem, mended):
            return Mend(Strength.STRONG, is_numeric=True, is_telling=_is_rewriting(problem), claim=mended)
    return None


def _find_mend(prover: Prover, problem: Problem, *, is_passing: bool) -> Mend:
    claim = problem.claim
    # An edit that seems true shows nothing if the claim fails only at a special point, and none does with no instance.
    if prover.seems_true(problem) or (prover.agrees(problem) and prover.agrees(problem, ~claim)):
        return Mend()
    if not all(map(symbol_names, claim.args)) and any(map(is_unknown_function, claim.symbols)):
        return Mend()  # it gives a value that the text knows of the function, and an edit could only make that vanish
    inverse, scale, power, summand = rarer(claim)
    letter, other_letter = (_other_letter(claim, is_repeated=each) for each in (True, False))
    indices = reindexed(claim), off_by_one
    strengths = dict.fromkeys((*COMMON, inverse, power, _squared, _squared_weights, *indices, letter), Strength.STRONG)
    strengths |= {
        scale: Strength.STRONG,
        _matrix_factor(claim): Strength.WEAK,
        other_letter: Strength.WEAK,
        summand: Strength.FAINT,
    }
    seen, best = {claim}, Mend()
    with suppress(OutOfTime), time_limit(prover.timeout):
        passes = prover.sieve(problem)
        if not is_passing and (value := _other_value(prover, problem, passes)):
            return value
        for edit, usual in strengths.items():
            for whole, old, new in islice(edited(claim, edit), _EDITS):
                check_time()
                ways = dict.fromkeys((whole, _everywhere(claim, old, new)))
                if not (left := [each for each in ways if each not in seen and passes(each)]):
                    continue
                strength = usual if edit in (letter, *indices) else min(usual, _at_most(old, new))
                is_factor = (
                    strength is Strength.WEAK and edit is not other_letter and _is_among_many(claim, whole, old, new)
                )
                strength = Strength.STRONG if is_factor else strength
                for mended in left if strength > best.strength and not _is_rounding(old, new) else ():
                    is_copy = mended is not whole and mended.args[0] is mended.args[-1]  # any other side would do
                    if not is_copy and _mends(prover, problem, mended):
                        is_renamed = mended is not whole and edit is inverse and old.is_scalar  # σ for 1/σ throughout
                        is_strong = strength is Strength.STRONG and not is_renamed
                        raised = _raised(claim, mended)
                        is_numeric = edit in COMMON[:2] and not is_factor and (raised is None or raised.is_scalar)
                        best = Mend(
                            strength if is_strong else min(strength, Strength.WEAK),
                            is_numeric and is_strong,
                            _scale(prover, problem),
                            _new_conditions(claim, mended),
                            is_strong and edit is not letter and _is_rewriting(problem),
                            mended,
                            raised,
                            edit is off_by_one or _are_members(old, new),
                        )
                        if is_strong:
                            return best
                    seen.add(mended)
    return best


def _are_members(one: Term, other: Term) -> bool:
    if one.op == other.op == "named":
        return one.name == other.name
    return one.op == other.op and one.op in ("part", "apply") and one.args[0] is other.args[0]


def _raised(claim: Formula, mended: Formula) -> Term | None:
    powers = [{part for part in subterms(each) if part.op == "power"} for each in (claim, mended)]
    bases = {part.args[0] for part in powers[0] ^ powers[1] if literal(part.args[1]) in (2, 3)}
    return base if len(bases) == 1 and (base := bases.pop()).op in ("real", "named") else None


def renaming(prover: Prover, problem: Problem, mended: Formula) -> Mend:
    """The mend that puts a known name in the place of a stray one, if that is one."""
    is_mended = mended.args[0] is not mended.args[-1] and _mends(prover, problem, mended)
    return Mend(Strength.STRONG, is_telling=True, claim=mended) if is_mended else Mend()


def _mends(prover: Prover, problem: Problem, mended: Formula) -> bool:
    """Whether it seems true, and not just since it exists only where the claim holds, or since both sides vanish."""
    if not prover.seems_true(problem, mended):
        return False
    if (more := _new_conditions(problem.claim, mended)) and prover.agrees(problem.under(more)):
        return False
    may_vanish = mended.op == "eq" and all(map(symbol_names, mended.args))
    return not (may_vanish and prover.seems_true(problem, eq(mended.args[0], 3 * mended.args[1])))


def _new_conditions(claim: Formula, mended: Formula) -> tuple[Formula, ...]:
    return tuple(c for c in stated_conditions(mended) if c not in stated_conditions(claim)) if claim.op == "eq" else ()


def _at_most(old: Term, new: Term) -> Strength:
    if literal(new) == 0:
        return Strength.FAINT
    is_alike = Counter(_atoms(old)) == Counter(_atoms(new)) and old.symbols == new.symbols
    is_alike |= new.op == "power" and new.args[0] is old
    return Strength.STRONG if is_alike else Strength.WEAK


def _is_among_many(claim: Formula, mended: Formula, old: Term, new: Term) -> bool:
    """Whether a factor comes or goes in a long side which has it elsewhere too, so that it is not just taken as 1."""
    atoms = [[list(_atoms(side)) for side in each.args] for each in (claim, mended)]
    is_kept = all(set(one) == set(other) for one, other in zip(*atoms, strict=False))
    before, after = Counter(_atoms(old)), Counter(_atoms(new))
    is_number = any(atom.is_scalar for atom in (before - after) + (after - before)) or before == after
    return claim.op == "eq" and is_kept and sum(map(len, atoms[0])) >= _MANY[is_number]


def _is_rewriting(problem: Problem) -> bool:
    """Whether an equation is more than one edit from saying nothing new.

    A symmetry such as f(−x) = f(x) is not, nor is the QQᵀ = I beside a QᵀQ = I. And many edits mend a bound.
    """
    claim, *known = map(core, (problem.claim, *problem.hypotheses))
    if claim.op != "eq":
        return is_distribution(claim) or (claim.op == "and" and all(part.op == "eq" for part in claim.args))
    said = [list(map(_factors, formula.args)) for formula in known if formula.op == "eq"]
    near = (map(_factors, each.args) for each in _near(claim))
    return not any(one == other or [one, other] in said for one, other in near)


@lru_cache(maxsize=1024)
def is_one_edit_apart(one: Term, other: Term) -> bool:
    return any(_factors(each) == _factors(other) for each in _near(one))


def _near(term: Term) -> Iterator[Term]:
    inverse, _, power, _ = rarer(term)
    edits = (*COMMON, inverse, power, reindexed(term), off_by_one)
    return (each for edit in edits for each, *_ in islice(edited(term, edit), _EDITS))


def _factors(term: Term) -> list[Term]:
    if term.op == "power" and literal(term.args[1]) == 1:
        return _factors(term.args[0])
    parts = [part for factor in term.args for part in _factors(factor)] if term.op == "mul" else [term]
    return [part for part in parts if literal(part) != 1]


def _retransposed(factor: Node) -> Iterator[Node]:
    kept = tuple(s for s in factor.scripts if not (s.text == "^" and is_transposition(s.inner)))
    if factor.is_name or factor.is_bracket or factor.kind == "matrix":
        yield factor._replace(scripts=kept if kept != factor.scripts else (*kept, _TRANSPOSED))


def _reordered(factors: Sequence[Node], is_number: IsNumber) -> Iterator[tuple[Node, ...]]:
    """A function such as exp keeps its argument."""
    if any(factor.kind == "OP" for factor in factors) or sum(not is_number(factor) for factor in factors) < 2:
        return
    starts = [k for k in range(len(factors)) if not (k and factors[k - 1].kind == "WORD" and factors[k].is_bracket)]
    units = [tuple(factors[start:end]) for start, end in pairwise([*starts, len(factors)])]
    swaps = ([*units[: k - 1], units[k], units[k - 1], *units[k + 1 :]] for k in range(1, len(units)))
    turns = ([*units[k:], *units[:k]] for k in range(1, len(units)))
    yield from (sum(order, ()) for order in (*swaps, *turns, units[::-1]))


def _rewritten(tree: Node, is_number: IsNumber, *, reorders: bool) -> Iterator[Node]:
    if tree.kind == "product" and reorders:
        yield from (tree._replace(parts=factors) for factors in dict.fromkeys(_reordered(tree.parts, is_number)))
    for place, part in enumerate(tree.parts):
        if not is_number(part):
            own = _retransposed(part) if tree.kind == "product" and not reorders else ()
            for new in (*own, *_rewritten(part, is_number, reorders=reorders)):
                yield tree._replace(parts=(*tree.parts[:place], new, *tree.parts[place + 1 :]))


def rewritings(left: Node, right: Node, suspects: Sequence[Node], is_number: IsNumber) -> Iterator[tuple[Node, Node]]:
    """The sides with one transposition added to a suspect or dropped, or with one product in another order."""
    is_number = cache(is_number)
    for reorders, is_left in product((False, True), repeat=2):
        with suppress(SymeigError):
            if (side := left if is_left else right) in suspects:
                for new in islice(_rewritten(side, is_number, reorders=reorders), _EDITS // 3):
                    yield (new, right) if is_left else (left, new)
