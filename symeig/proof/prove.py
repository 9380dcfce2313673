"""One claim, with its hypotheses, to a verdict."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

from symeig.core.building import Operand, as_term, is_sympy
from symeig.core.errors import ArgumentError, LimitExceeded, OutOfTime, ShapeError, SymeigError
from symeig.core.guards import for_all_indices, guarded, indices_in
from symeig.core.limits import time_limit
from symeig.core.term import Formula
from symeig.proof.dependence import refuse_hidden_dependence
from symeig.proof.knowledge import Item, Knowledge
from symeig.proof.settling import settle
from symeig.proof.verdict import Status, Verdict


def as_formula(statement: Operand) -> Formula:
    if not (formula := as_term(getattr(statement, "claim", statement))).is_formula:
        raise ArgumentError(f"`{formula}` is not a statement; write eq(a, b), a <= b or a property, as symmetric(A)")
    return formula


def as_formulas(statements: Sequence[Operand], known: Sequence[Formula] = ()) -> list[Formula]:
    """The statements as formulas, followed by what the assumptions on any SymPy symbols amount to."""
    declared: list[Formula] = []
    if foreign := [statement for statement in statements if is_sympy(statement)]:
        from symeig.notation.sympy_in import read_statements

        formulas, declared = read_statements(foreign)
        if foreign[0] is statements[0]:  # SymPy's i is an index only in the statements that show it to be one
            formulas[0] = guarded(formulas[0], indices_in(formulas[0]), [*known, *formulas[1:]])
        converted = iter(formulas)
        statements = [next(converted) if is_sympy(each) else each for each in statements]
    return [*map(as_formula, statements), *declared]


def knowing(given: Sequence[Formula]) -> Knowledge:
    return Knowledge(Item(for_all_indices(formula, beside=given)) for formula in given)


def failed(error: SymeigError, is_latex: bool = False) -> Verdict:
    """The verdict on a claim that could not be built. A mistake in the call gets none."""
    if isinstance(error, ArgumentError):
        raise error from None
    if is_latex and not isinstance(error, ShapeError | LimitExceeded):
        return Verdict(Status.UNREAD, None, str(error))
    return Verdict(Status.ILL_FORMED if isinstance(error, ShapeError) else Status.OPEN, None, str(error))


def unread_in_time(timeout: float) -> Verdict:
    return Verdict(Status.OPEN, None, f"the timeout of {timeout:g} s ran out while the claim was read")


def check_timeout(timeout: Any) -> None:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise ArgumentError(f"the timeout must be a positive number of seconds, not {timeout!r}")


def prove(claim: Operand, given: Iterable[Operand] = (), timeout: float = 10.0) -> Verdict:
    check_timeout(timeout)
    try:
        with time_limit(timeout):
            formula, *hypotheses = as_formulas([claim, *given])
            if hypotheses:
                refuse_hidden_dependence(formula, hypotheses, allows_partial=True)
            return settle(knowing(hypotheses), formula, timeout)[0]
    except OutOfTime:
        return unread_in_time(timeout)
    except SymeigError as error:
        return failed(error)
