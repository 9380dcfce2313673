"""The exponential of a scalar or a square matrix, and the logarithm."""

from symeig.core.building import Operand, literal
from symeig.core.definitions import PARTS, parts
from symeig.core.errors import Unsupported
from symeig.core.existence import CONDITIONS
from symeig.core.shapes import scalar_of_scalar, square_shape
from symeig.core.signatures import declare
from symeig.core.term import Shape, Term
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
    return lifted("log", term)


def _shape(term: Term) -> Shape:
    if term.is_complex and not term.is_scalar:
        raise Unsupported(f"the exponential of a complex matrix, such as `{term}`, is not supported")
    return square_shape(term, "an exponential")


@PARTS.of("exp")
def _euler(z: Term) -> tuple[Term, Term]:
    growth, angle = parts(z)
    return exp(growth) * cos(angle), exp(growth) * sin(angle)


declare("exp", _shape, complex="keeps")
declare("log", scalar_of_scalar("log"))
CONDITIONS.add(log=lambda a: [] if (literal(a) or 0) > 0 else [a > 0])
