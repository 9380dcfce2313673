"""A ⊗ B and vec(X)."""

from typing import Any

from symeig.core.building import block, kron, vec
from symeig.core.counts import constant
from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, TO_SYMPY, written_as


@LAYOUTS.of("kronecker")
def _product(layout: Layout, *factors: Term) -> Box:
    while factors[0].op == "kronecker":
        factors = (*factors[0].args, *factors[1:])
    return layout.infix(r"\otimes", *factors)


written_as("vec", "vec Vec", "any")
FROM_SYMPY.add(KroneckerProduct=kron)


@TO_SYMPY.of("vec")
def _stacked(write: Any, matrix: Term) -> Any:
    """SymPy has no vec, but it has a matrix with a formula for its entries."""
    i, rows = write.sympy.Dummy("i", integer=True, nonnegative=True), write.count(matrix.rows)
    if (width := constant(matrix.columns)) is not None:
        return write(matrix if width == 1 else block([[matrix[:, j]] for j in range(width)]))
    entry = write.matrix(matrix)[write.sympy.Mod(i, rows), write.sympy.floor(i / rows)]
    return write.sympy.FunctionMatrix(
        write.count(vec(matrix).rows), 1, write.sympy.Lambda((i, write.sympy.Dummy()), entry)
    )


TO_SYMPY.add(
    kronecker=lambda write, a, b: write.by_class("Mul" if a.is_scalar and b.is_scalar else "KroneckerProduct", a, b)
)
