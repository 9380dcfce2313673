"""Many claims at once, on any executor."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from functools import partial
from math import isfinite
from typing import TypeAlias, cast

from symeig.core.building import Operand, is_sympy
from symeig.core.errors import ArgumentError, SymeigError, expect
from symeig.core.term import Term
from symeig.interfaces.claims import as_terms, prove
from symeig.proof.lemmas import one_or_many
from symeig.proof.prove import check_timeout, failed
from symeig.proof.verdict import Status, Verdict

_Problem: TypeAlias = list[Operand] | SymeigError  # a claim and its hypotheses, or why they could not be built
_START_UP = 10.0  # seconds that a new worker may need before it starts on a claim


def prove_all(
    problems: Iterable[Operand | tuple[Operand, Iterable[Operand]]],
    executor: Executor | None = None,
    timeout: float = 10.0,
) -> Iterator[Verdict]:
    """Yield a verdict for each problem, in order. A problem is a claim, or a pair of a claim and its hypotheses.

    The work runs on `executor`, or else on a process for each core. `problems` is read only a little ahead, so it may
    be endless. A claim that runs past `timeout`, raises or kills its worker is `open`, and the rest go on.

    >>> from symeig import prove_all
    >>> problems = ["(AB)^T = B^T A^T", "AB = BA", ("A^T A = A A^T", ["A^T = A"])]
    >>> [str(verdict.status) for verdict in prove_all(problems)]
    ['proved', 'refuted', 'proved']
    """
    from symeig.interfaces.pool import ordered_map

    check_timeout(timeout)
    expect(executor, Executor | None, "the executor", "a concurrent.futures.Executor")
    if isinstance(problems, str | Term) or not isinstance(problems, Iterable):
        raise ArgumentError(f"prove_all takes a list of problems, not {problems!r}; for one claim, call prove")
    patience = 2 * timeout + _START_UP if isfinite(timeout) else None
    outcomes = ordered_map(partial(_prove, timeout), map(_portable, problems), _lost, executor, patience=patience)
    return _verdicts(outcomes)


def _verdicts(outcomes: Iterator[Verdict | SymeigError]) -> Iterator[Verdict]:
    """A mistake in a problem is raised in its turn, so that no earlier verdict is lost."""
    with closing(cast("Generator[Verdict | SymeigError, None, None]", outcomes)) as each:
        yield from (failed(outcome) if isinstance(outcome, SymeigError) else outcome for outcome in each)


def _portable(problem: Operand) -> _Problem:
    """SymPy evaluates what it unpickles, which can change a claim, so it travels as terms."""
    claim, given = problem if isinstance(problem, tuple | list) and len(problem) == 2 else (problem, ())
    statements = [claim, *one_or_many(given)]
    if any(is_sympy(statement) for statement in statements):
        try:
            return as_terms(statements)
        except SymeigError as error:
            return error
    return statements


def _prove(timeout: float, problem: _Problem) -> Verdict | SymeigError:
    try:
        return problem if isinstance(problem, SymeigError) else prove(problem[0], problem[1:], timeout)
    except ArgumentError as error:
        return error


def _lost(problem: _Problem, error: Exception) -> Verdict | SymeigError:
    claim = problem[0] if isinstance(problem, list) and isinstance(problem[0], Term) else None
    if isinstance(error, TimeoutError):
        return Verdict(Status.OPEN, claim, "the time ran out, and its worker had to be stopped")
    reason = "its worker died" if isinstance(error, BrokenExecutor) else f"checking it raised {error!r}"
    return Verdict(Status.OPEN, claim, reason)
