"""A⁺ and rank(A)."""

from symeig.notation.tables import LAYOUTS, in_sympy, written_as

LAYOUTS.add(pinv=lambda layout, matrix: layout.box(matrix).raised(("+",)))
written_as("pinv", "pinv", "any", prints=False)
written_as("rank", "rank Rank rk", "any")
in_sympy("pinv")
in_sympy("rank")
