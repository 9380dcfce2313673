"""One claim in any spelling: terms, SymPy or LaTeX."""

from collections.abc import Iterable, Sequence

from symeig.core.building import Operand
from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.limits import time_limit
from symeig.core.term import Formula, Term, free_symbols
from symeig.proof import prove as engine
from symeig.proof.lemmas import one_or_many
from symeig.proof.verdict import Verdict


def prove(claim: Operand, given: Iterable[Operand] = (), timeout: float = 10.0) -> Verdict:
    """Prove a claim for every size, or refute it with a small example, in at most `timeout` seconds.

    The claim and each hypothesis is a formula, a SymPy relation or predicate, or a string of LaTeX.

    >>> from symeig import eq, matrix, prove, size, symmetric
    >>> n = size("n")
    >>> A = matrix("A", n, n)
    >>> print(prove(eq(A @ A.T, A.T @ A)).status)
    refuted
    >>> print(prove(eq(A @ A.T, A.T @ A), given=[symmetric(A)]).status)
    proved
    >>> print(prove("(AB)^T = B^T A^T").status)
    proved
    """
    engine.check_timeout(timeout)
    statements = [claim, *one_or_many(given)]
    with time_limit(timeout):
        try:
            if any(isinstance(statement, str) for statement in statements):
                statements = as_statements(statements, is_claimed=True)
        except OutOfTime:
            return engine.unread_in_time(timeout)
        except SymeigError as error:
            return engine.failed(error, is_latex=True)
        return engine.prove(statements[0], statements[1:], timeout)


def assert_proved(claim: Operand, given: Iterable[Operand] = (), timeout: float = 10.0) -> Verdict:
    """Like `prove`, but raise an AssertionError with the diagnostic on anything but `proved`.

    >>> from symeig import assert_proved
    >>> verdict = assert_proved("(A + B)^T = A^T + B^T")
    >>> assert_proved("AB = BA")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: refuted: AB = BA...
    """
    __tracebackhide__ = True
    if not (verdict := prove(claim, given, timeout)):
        raise AssertionError(repr(verdict))
    return verdict


def as_terms(statements: list[Operand]) -> list[Operand]:
    """The statements as formulas, followed by what SymPy's assumptions amount to. LaTeX stays as it is."""
    formulas = iter(engine.as_formulas([statement for statement in statements if not isinstance(statement, str)]))
    return [*(statement if isinstance(statement, str) else next(formulas) for statement in statements), *formulas]


def as_statements(statements: list[Operand], known: Sequence[Term] = (), *, is_claimed: bool = False) -> list[Formula]:
    """A name in the LaTeX means the symbol of that name in `known` or the other statements, if there is one."""
    claim, *given = statements = as_terms(statements)
    if not any(isinstance(statement, str) for statement in statements):
        return statements
    from symeig.read import read_claim

    known = free_symbols(*known, *(statement for statement in statements if isinstance(statement, Term)))
    written = [statement for statement in given if isinstance(statement, str)]
    built = [statement for statement in given if not isinstance(statement, str)]
    formula, assumed = read_claim(claim if isinstance(claim, str) else "0 = 0", written, known, is_claimed=is_claimed)
    return [formula if isinstance(claim, str) else claim, *built, *assumed]
