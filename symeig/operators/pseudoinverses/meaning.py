"""The pseudoinverse, which every matrix has. The rank is the trace of the projection A⁺A."""

from symeig.core.building import Operand, multiply, node, trace
from symeig.core.definitions import DEFINITIONS, PARTS, whole_parts
from symeig.core.formulas import conjunction, eq
from symeig.core.signatures import declare
from symeig.core.term import SCALAR, Formula, Term


def pinv(matrix: Operand) -> Term:
    """The Moore–Penrose pseudoinverse.

    >>> from symeig import matrix, pinv
    >>> pinv(matrix("A", 3, 2))
    A⁺
    """
    return node("pinv", matrix)


def rank(matrix: Operand) -> Term:
    """The number of independent columns.

    >>> from symeig import matrix, rank
    >>> rank(matrix("A", 3, 2)) <= 2
    rank(A) ≤ 2
    """
    return node("rank", matrix)


def penrose(A: Term, G: Term) -> Formula:
    """The four equations that make G the pseudoinverse of A."""
    left, right = multiply(A, G), multiply(G, A)
    return conjunction([eq(multiply(left, A), A), eq(multiply(right, G), G), eq(left.T, left), eq(right.T, right)])


declare("pinv", lambda A: A.shape[::-1], complex="keeps", real_form=1)
declare("rank", lambda _: SCALAR, complex="drops", real_form=2)
PARTS.add(pinv=lambda A: whole_parts(pinv(A)))
DEFINITIONS.add(rank=lambda A: trace(multiply(pinv(A), A)))
