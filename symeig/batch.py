"""Many claims at once, on any executor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING

from symeig.claims import as_terms, hypotheses, prove
from symeig.proof.verdict import Status, Verdict
from symeig.terms.errors import SymeigError
from symeig.terms.operators import Operand
from symeig.terms.term import Term

if TYPE_CHECKING:
    from concurrent.futures import Executor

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
    from symeig.pool import ordered_map

    patience = 2 * timeout + _START_UP if isfinite(timeout) else None
    return ordered_map(partial(_prove, timeout), map(_portable, problems), _lost, executor, patience=patience)


def _portable(problem: Operand) -> list[Operand]:
    """SymPy evaluates what it unpickles, which can change a claim, so it travels as terms."""
    claim, given = problem if isinstance(problem, tuple | list) and len(problem) == 2 else (problem, ())
    statements = [claim, *hypotheses(given)]
    try:
        return as_terms(statements)
    except SymeigError:  # `prove` says the same at once, with the right status
        return [_prove(_START_UP, statements)]


def _prove(timeout: float, statements: list[Operand]) -> Verdict:
    claim, *given = statements
    if isinstance(claim, Verdict) and not claim:
        return claim
    try:
        return prove(claim, given, timeout)
    except SymeigError as error:
        return _open(claim, str(error))


def _lost(statements: list[Operand], error: Exception) -> Verdict:
    from concurrent.futures import BrokenExecutor

    if isinstance(error, TimeoutError):
        return _open(statements[0], "the time ran out, and its worker had to be stopped")
    if isinstance(error, BrokenExecutor):
        return _open(statements[0], "its worker died")
    return _open(statements[0], f"checking it raised {error!r}")


def _open(claim: Operand, reason: str) -> Verdict:
    return Verdict(Status.OPEN, claim if isinstance(claim, Term) else None, reason)
