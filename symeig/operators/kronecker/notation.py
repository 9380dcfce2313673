"""A ⊗ B and vec(X)."""

from typing import Any

from symeig.core.building import block, kron
from symeig.core.counts import constant
from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, OF_EXPLICIT, TO_SYMPY, written_as


@LAYOUTS.of("kronecker")
def _product(layout: Layout, *factors: Term) -> Box:
    while factors[0].op == "kronecker":
        factors = (*factors[0].args, *factors[1:])
    return layout.infix(r"\otimes", *factors)


written_as("vec", "vec Vec", "any")
FROM_SYMPY.add(KroneckerProduct=kron)


@TO_SYMPY.of("vec")
def _stacked(write: Any, matrix: Term) -> Any:
    """SymPy has no vec, but it can stack a fixed number of columns."""
    width = constant(matrix.columns)
    return None if width is None else write(matrix if width == 1 else block([[matrix[:, j]] for j in range(width)]))


OF_EXPLICIT.add(vec=lambda _, A: A.vec())
TO_SYMPY.add(
    kronecker=lambda write, a, b: write.by_class("Mul" if a.is_scalar and b.is_scalar else "KroneckerProduct", a, b)
)
