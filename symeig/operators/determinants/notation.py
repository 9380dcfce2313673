"""det A and adj A."""

from symeig.notation.tables import OF_EXPLICIT, in_sympy, written_as

written_as("det", "det", "square")
in_sympy("det", "", "Determinant")
written_as("adjugate", "adj Adj", "square")
OF_EXPLICIT.add(adjugate=lambda _, A: A.adjugate())
