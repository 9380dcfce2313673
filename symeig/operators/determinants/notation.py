"""det A and adj A."""

from symeig.notation.tables import in_sympy, written_as

written_as("det", "det", "square")
in_sympy("det", "", "Determinant")
written_as("adjugate", "adj Adj", "square")
in_sympy("adjugate")
