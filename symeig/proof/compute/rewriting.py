"""A term through the normal form and back, with chosen parts left as they were written."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from symeig.kernel.logic import assume
from symeig.proof.compute.polishing import mapped, polished
from symeig.proof.lemmas import plainly_follows
from symeig.proof.prove import knowing
from symeig.search import WORK
from symeig.search.atoms.saturation import saturate
from symeig.search.budget import Budget, OutOfWork
from symeig.search.context import Context
from symeig.search.rewrite.words import Word
from symeig.search.tactics.goals import solve
from symeig.search.workspace import Workspace
from symeig.terms.errors import LimitExceeded, OutOfTime, Unsupported
from symeig.terms.existence import conditions
from symeig.terms.formulas import eq, symmetric
from symeig.terms.limits import time_limit
from symeig.terms.operators import zeros
from symeig.terms.substitution import rebuild, substitute
from symeig.terms.symbols import matrix
from symeig.terms.term import Formula, Term

TIMEOUT = 10.0
Writer = Callable[[Workspace, Term], Term]


@contextmanager
def budgeted() -> Iterator[None]:
    try:
        with time_limit(TIMEOUT):
            yield
    except (OutOfTime, OutOfWork):
        raise LimitExceeded("the term is too large to rewrite within the budget") from None


def is_in_blocks(workspace: Workspace, term: Term) -> bool:
    return any(len(workspace.space.pieces(side)) > 1 for side in term.shape)


def words_of(workspace: Workspace, term: Term) -> list[Word]:
    if is_in_blocks(workspace, term):
        raise Unsupported("an equation between block matrices is not supported here; take it block by block")
    return workspace.read.words(workspace.space.form(term).scalar, term.shape)


def _workspace(term: Term, given: Sequence[Formula]) -> Workspace:
    facts = [*(item.assumed for item in knowing(given).hypotheses), *map(assume, conditions(term))]
    workspace = Workspace(Context(tuple(facts), Budget(WORK), solve), eq(zeros(*term.shape), term), 1)
    saturate(workspace)
    return workspace


def _is_symmetric(term: Term, given: Sequence[Formula]) -> bool:
    is_square = term.rows is term.columns and not term.is_scalar and not term.is_complex
    return is_square and plainly_follows(eq(term.T, term), given)


def rewritten(term: Term, given: Sequence[Formula], write: Writer, keeps: Callable[[Term], bool]) -> Term:
    """The term as `write` gives it. The parts that it `keeps` pass through as if they were real symbols."""
    stand_ins: dict[Term, Term] = {}

    @cache
    def hidden(part: Term) -> Term:
        if part.is_symbol or part in stand_ins:
            return stand_ins.get(part, part)
        if part.symbols <= term.symbols and not part.is_formula and keeps(part):
            return stand_ins.setdefault(part, matrix(f"◦kept{len(stand_ins)}", *part.shape))
        return rebuild(part, tuple(map(hidden, part.args)))

    general, known = hidden(term), list(map(hidden, given))
    known += [symmetric(symbol) for part, symbol in stand_ins.items() if _is_symmetric(part, given)]
    written = write(_workspace(general, known), general)
    kept = {symbol: part for part, symbol in stand_ins.items()}
    real = substitute(written, {symbol: part for symbol, part in kept.items() if not part.is_complex})
    return polished(mapped(real, lambda part: kept.get(part, part)))
