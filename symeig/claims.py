"""One claim in any spelling: terms, SymPy or LaTeX."""

from collections.abc import Iterable
from typing import Any

from symeig.proof import prove as engine
from symeig.proof.verdict import Status, Verdict
from symeig.terms.errors import LimitExceeded, ShapeError, SymeigError
from symeig.terms.operators import Operand
from symeig.terms.term import Term, free_symbols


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
    statements = [claim, *hypotheses(given)]
    if any(isinstance(statement, str) for statement in statements):
        try:
            statements = _read(statements)
        except ShapeError as error:
            return Verdict(Status.ILL_FORMED, None, str(error))
        except LimitExceeded as error:
            return Verdict(Status.OPEN, None, str(error))
        except SymeigError as error:
            return Verdict(Status.UNREAD, None, str(error))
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


def hypotheses(given: Any) -> list[Operand]:
    """A list, also where the user gave a single hypothesis bare."""
    return [given] if isinstance(given, str | Term) or not isinstance(given, Iterable) else list(given)


def as_terms(statements: list[Operand]) -> list[Operand]:
    """The statements with SymPy converted, followed by what the assumptions on its symbols amount to."""
    if not (foreign := [statement for statement in statements if hasattr(statement, "free_symbols")]):
        return statements
    from symeig.terms.sympy_in import read_statements

    formulas, declared = read_statements(foreign)
    converted = iter(formulas)
    return [*(next(converted) if hasattr(each, "free_symbols") else each for each in statements), *declared]


def _read(statements: list[Operand]) -> list[Operand]:
    """A name in the LaTeX means the symbol of that name in the other statements, if there is one."""
    from symeig.read import read_claim

    claim, *given = statements = as_terms(statements)
    known = free_symbols(*(statement for statement in statements if isinstance(statement, Term)))
    written = [statement for statement in given if isinstance(statement, str)]
    built = [statement for statement in given if not isinstance(statement, str)]
    formula, assumed = read_claim(claim if isinstance(claim, str) else "0 = 0", written, known)
    return [formula if isinstance(claim, str) else claim, *built, *assumed]
