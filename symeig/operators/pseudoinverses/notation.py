"""A⁺ and rank(A)."""

from symeig.notation.tables import LAYOUTS, OF_EXPLICIT, written_as

LAYOUTS.add(pinv=lambda layout, matrix: layout.box(matrix).raised(("+",)))
written_as("pinv", "pinv", "matrix", prints=False)
written_as("rank", "rank Rank rk", "matrix")
# With symbols in it, a matrix has the rank that SymPy gives it only for most of their values.
OF_EXPLICIT.add(
    pinv=lambda _, A: None if A.free_symbols else A.pinv(), rank=lambda _, A: None if A.free_symbols else A.rank()
)
