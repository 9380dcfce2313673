"""A term through the normal form and back, with chosen parts left as they were written."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from symeig.compute.polishing import polished
from symeig.core.building import zeros
from symeig.core.counts import linear
from symeig.core.errors import LimitExceeded, OutOfTime, Unsupported
from symeig.core.existence import as_hypothesis, conditions
from symeig.core.formulas import eq, symmetric
from symeig.core.guards import for_all_indices
from symeig.core.limits import time_limit
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import matrix
from symeig.core.term import Formula, Term
from symeig.kernel.logic import assume
from symeig.search import WORK, plainly_follows
from symeig.search.budget import Budget, OutOfWork
from symeig.search.context import Context
from symeig.search.equation_set import EquationSet
from symeig.search.rewrite.words import Word
from symeig.search.saturation import saturate
from symeig.search.scheduler import solve
from symeig.search.tables import ESTIMATES

TIMEOUT = 10.0
Writer = Callable[[EquationSet, Term], Term]


@contextmanager
def budgeted() -> Iterator[None]:
    try:
        with time_limit(TIMEOUT):
            yield
    except (OutOfTime, OutOfWork):
        raise LimitExceeded("the term is too large to rewrite within the budget") from None


def is_in_blocks(in_force: EquationSet, term: Term) -> bool:
    return any(len(in_force.space.pieces(side)) > 1 for side in term.shape)


def words_of(in_force: EquationSet, term: Term) -> list[Word]:
    if is_in_blocks(in_force, term):
        raise Unsupported("an equation between block matrices is not supported here; take it block by block")
    return in_force.read.words(in_force.space.form(term).scalar, term.shape)


def _equations(term: Term, given: Sequence[Formula]) -> EquationSet:
    facts = map(assume, [*(as_hypothesis(for_all_indices(each, beside=given)) for each in given), *conditions(term)])
    in_force = EquationSet(Context(tuple(facts), Budget(WORK), solve), eq(zeros(*term.shape), term), 1)
    saturate(in_force)
    return in_force


def _is_symmetric(term: Term, given: Sequence[Formula]) -> bool:
    is_square = term.rows is term.columns and not term.is_scalar and not term.is_complex
    return is_square and plainly_follows(eq(term.T, term), given)


def is_measure(term: Term) -> bool:
    """Whether it is a rank, a matrix norm or the like, whose definition nobody wants to see."""
    return term.op in ESTIMATES and not ESTIMATES[term.op].is_plain


def rewritten(term: Term, given: Sequence[Formula], write: Writer, keeps: Callable[[Term], bool]) -> Term:
    """The term as `write` gives it. The parts that it `keeps` pass through as if they were real symbols."""
    stand_ins: dict[Term, Term] = {}

    @cache
    def hidden(part: Term) -> Term:
        if part.is_symbol or part in stand_ins:
            return stand_ins.get(part, part)
        if part.symbols <= term.symbols and not part.is_formula and linear(part) is None and keeps(part):
            return stand_ins.setdefault(part, matrix(f"◦kept{len(stand_ins)}", *part.shape))
        return rebuild(part, tuple(map(hidden, part.args)))

    general, known = hidden(term), list(map(hidden, given))
    known += [symmetric(symbol) for part, symbol in stand_ins.items() if _is_symmetric(part, given)]
    written = write(_equations(general, known), general)
    kept = {symbol: part for part, symbol in stand_ins.items()}
    return polished(substitute(written, kept))
