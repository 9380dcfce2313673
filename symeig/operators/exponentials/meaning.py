"""The exponential of a scalar or a square matrix, and the logarithm."""

from symeig.core.building import Operand, as_term, literal
from symeig.core.definitions import PARTS, parts, whole_parts
from symeig.core.existence import CONDITIONS
from symeig.core.shapes import scalar_of_scalar, square_shape
from symeig.core.signatures import declare
from symeig.core.term import Term
from symeig.operators.complex_parts.meaning import is_self_adjoint, re
from symeig.operators.entrywise.meaning import lifted
from symeig.operators.trigonometry.meaning import cos, sin


def exp(term: Operand) -> Term:
    """The exponential of a scalar, or of each entry of a vector. Of a square matrix it is the matrix exponential.

    >>> from symeig import exp, matrix, scalar
    >>> exp(scalar("t") * matrix("A", 2, 2))
    e^{tA}
    """
    return lifted("exp", term)


def log(term: Operand) -> Term:
    """The natural logarithm of a positive scalar, or of each entry of a vector.

    >>> from symeig import log, scalar
    >>> log(scalar("t"))
    log(t)
    """
    term = as_term(term)
    return lifted("log", re(term) if term.is_complex and term.is_scalar and is_self_adjoint(term) else term)


@PARTS.of("exp")
def _euler(z: Term) -> tuple[Term, Term]:
    if not z.is_scalar:
        return whole_parts(exp(z))
    growth, angle = parts(z)
    return exp(growth) * cos(angle), exp(growth) * sin(angle)


declare("exp", lambda A: square_shape(A, "an exponential"), complex="keeps", is_analytic=True, real_form=1)
declare("log", scalar_of_scalar("log"))
CONDITIONS.add(log=lambda a: [] if (literal(a) or 0) > 0 else [a > 0])
