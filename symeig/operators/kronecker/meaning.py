"""What is defined by the Kronecker product, which itself is of the ring."""

from symeig.core.building import identity, kron, sum_over
from symeig.core.definitions import DEFINITIONS, PARTS, product_parts
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, Term


@DEFINITIONS.of("vec")
def _stacked(matrix: Term) -> Term:
    if matrix.columns is ONE:
        return matrix
    j = fresh(index("j", matrix.columns), matrix.symbols)
    return sum_over(j, kron(identity(matrix.columns)[:, j], matrix[:, j]))


PARTS.add(kronecker=lambda a, b: product_parts(a, b, kron))
