"""Small edits that mend a step. That one does is the best evidence that the step was read as its author meant it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from symeig.core.building import literal
from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.existence import stated_conditions
from symeig.core.formulas import eq
from symeig.core.limits import check_time, time_limit
from symeig.core.outcomes import OUTCOME
from symeig.core.substitution import rebuild
from symeig.core.term import BINDERS, Formula, Term
from symeig.proof.edits import COMMON, Edit, edited, rarer
from symeig.read.keeping import kept
from symeig.read.notation.names import is_transposition
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import TOP, Token
from symeig.read.steps.proving import Problem, Prover

_EDITS = 120  # of each kind
_TRANSPOSED = Token("SCRIPT", "^", (TOP,))


class Strength(IntEnum):
    NONE = 0
    FAINT = 1  # a term is dropped, as it would be if something unsaid made it vanish
    WEAK = 2  # a factor or a letter, which something unsaid might as well explain
    STRONG = 3  # a sign, a factor of two, a transposition, an order, an inverse or a power


class Mend(NamedTuple):
    strength: Strength = Strength.NONE
    is_numeric: bool = False  # it changes a sign or a number, which no property of the symbols would explain
    scale: int = 0  # -1 or 2 if it negates, doubles or halves a whole side, as one may do on purpose
    conditions: tuple[Formula, ...] = ()  # for the sides of the mended step to exist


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


def _everywhere(claim: Formula, old: Term, new: Term) -> Formula:
    """The claim with the same edit made wherever it can be on the right, as when a slip is copied."""

    def replaced(term: Term) -> Term:
        return (
            new
            if term is old
            else term
            if term.is_symbol or term.op == "named"
            else rebuild(term, tuple(map(replaced, term.args)))
        )

    with suppress(SymeigError):
        return rebuild(claim, (*claim.args[:-1], replaced(claim.args[-1])))
    return claim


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


def find_mend(prover: Prover, problem: Problem) -> Mend:
    return kept(("mend", problem.claim, *problem.hypotheses), lambda: _find_mend(prover, problem))


def _find_mend(prover: Prover, problem: Problem) -> Mend:
    claim = problem.claim
    inverse, scale, power, summand = rarer(claim)
    kinds = [(edit, Strength.STRONG) for edit in (*COMMON, inverse, power, _other_letter(claim, is_repeated=True))]
    kinds += [(_squared_weights, Strength.STRONG)]
    kinds += [(edit, Strength.WEAK) for edit in (scale, _other_letter(claim, is_repeated=False))] + [
        (summand, Strength.FAINT)
    ]
    seen = {claim}
    with suppress(OutOfTime), time_limit(prover.timeout):
        for edit, strength in kinds:
            for whole, old, new in islice(edited(claim, edit), _EDITS):
                check_time()
                for mended in (whole, _everywhere(claim, old, new)) if not _is_rounding(old, new) else ():
                    if mended not in seen and prover.seems_true(problem, mended):
                        is_dropped = literal(new) == 0
                        return Mend(
                            Strength.FAINT if is_dropped else strength,
                            edit in COMMON[:2] and not is_dropped,
                            _scale(prover, problem),
                            stated_conditions(mended) if mended.op == "eq" else (),
                        )
                    seen.add(mended)
    return Mend()


def _retransposed(factor: Node) -> Iterator[Node]:
    kept = tuple(s for s in factor.scripts if not (s.text == "^" and is_transposition(s.inner)))
    if factor.is_name or factor.is_bracket or factor.kind == "matrix":
        yield factor._replace(scripts=kept if kept != factor.scripts else (*kept, _TRANSPOSED))


def _reordered(factors: Sequence[Node]) -> Iterator[tuple[Node, ...]]:
    if all(factor.kind != "OP" for factor in factors):
        for place in range(1, len(factors)):
            yield *factors[place:], *factors[:place]
            yield *factors[: place - 1], factors[place], factors[place - 1], *factors[place + 1 :]
        yield from [tuple(factors[::-1])] * (len(factors) > 2)


def _rewritten(tree: Node, *, reorders: bool) -> Iterator[Node]:
    if tree.kind == "product" and reorders:
        yield from (tree._replace(parts=factors) for factors in _reordered(tree.parts))
    for place, part in enumerate(tree.parts):
        own = _retransposed(part) if tree.kind == "product" and not reorders else ()
        for new in (*own, *_rewritten(part, reorders=reorders)):
            yield tree._replace(parts=(*tree.parts[:place], new, *tree.parts[place + 1 :]))


def rewritings(left: Node, right: Node) -> Iterator[tuple[Node, Node]]:
    """The sides with one transposition added or dropped, or with the factors of one product in another order."""
    for reorders in (False, True):
        with suppress(SymeigError):
            yield from ((left, new) for new in islice(_rewritten(right, reorders=reorders), _EDITS // 3))
            yield from ((new, right) for new in islice(_rewritten(left, reorders=reorders), _EDITS // 3))
