"""One allowance of work for all that is tried on a claim, so that a search for a working gives up soon."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf

from symeig.core.term import Formula
from symeig.search import brief_search

_REWRITING = 60_000  # parts of terms that are rewritten
_SEARCHING = 18_000  # units of the search's work, on all side conditions
_SIDE_CONDITION = 2_500  # on one
_AT_A_GLANCE = 100  # on each, once the whole is used up


@dataclass
class _Allowance:
    rewriting: float = inf
    searching: float = inf
    answers: dict[tuple[Formula, frozenset[Formula]], bool] = field(default_factory=dict)


_in_force: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def one_allowance() -> Iterator[None]:
    token = _in_force.set(_Allowance(_REWRITING, _SEARCHING))
    try:
        yield
    finally:
        _in_force.reset(token)


def _allowance() -> _Allowance:
    return _in_force.get() or _Allowance()


def spend(work: int) -> int:
    _allowance().rewriting -= work
    return work


def is_spent() -> bool:
    return _allowance().rewriting <= 0


def follows(formula: Formula, given: Sequence[Formula], work: int = _SIDE_CONDITION, effort: int = 1) -> bool:
    """Whether a side condition is quickly proved. Those that are false cost the most."""
    left, question = _allowance(), (formula, frozenset(given))
    if question not in left.answers:
        search = brief_search(formula, given, work if left.searching > 0 else _AT_A_GLANCE)
        left.answers[question] = search.run(*range(effort + 1)) is not None
        left.searching -= search.budget.used
    return left.answers[question]
