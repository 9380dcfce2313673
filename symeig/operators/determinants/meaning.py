"""The determinant. A matrix is invertible if it is not zero."""

from symeig.core.building import Operand, node
from symeig.core.definitions import DEFINITIONS, PARTS, parts, whole_parts
from symeig.core.formulas import ne
from symeig.core.shapes import scalar_of_square, square_shape
from symeig.core.signatures import declare
from symeig.core.term import Term


def det(matrix: Operand) -> Term:
    """The determinant.

    >>> from symeig import det, matrix
    >>> det(matrix("A", 2, 2))
    det(A)
    """
    return node("det", matrix)


def is_determinant(term: Term) -> bool:
    return term.op == "det"


def adjugate(matrix: Operand) -> Term:
    """The transposed matrix of cofactors.

    >>> from symeig import adjugate, matrix
    >>> adjugate(matrix("A", 2, 2))
    adj(A)
    """
    return node("adjugate", matrix)


declare("adjugate", lambda A: square_shape(A, "an adjugate"))
declare("det", scalar_of_square("a determinant"), complex="keeps", is_analytic=True, keeps_hermitian=True)
PARTS.add(det=lambda A: parts(A) if A.is_scalar else whole_parts(det(A)))
DEFINITIONS.add(det=lambda A: A if A.is_scalar else None, invertible=lambda A: ne(det(A), 0))
