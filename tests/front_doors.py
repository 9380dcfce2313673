"""Small inputs that the tests of the command line and of the pytest plugin share."""

HEAD = """\
from symeig import Derivation, eq, matrix, sizes, symmetric, vector
m, n = sizes("m n")
A, B, x, y = matrix("A", n, n), matrix("B", n, n), vector("x", n), vector("y", m)
d = Derivation("Transposes")
"""
TRUE = "d.show(eq((A @ B).T, B.T @ A.T))\n"
FALSE = "d.show(eq(A.T @ x, A @ x))\n"
OUT_OF_TIME = 'Derivation("Hurried", timeout=1e-9).show(eq((A + B) ** 9, (B + A) ** 4 @ (A + B) ** 5))\n'

DECLARATIONS = "<!-- symeig: let A, B \\in \\mathbb{R}^{n \\times n} -->\n\n"
NOTES = DECLARATIONS + "$$ (AB)^T = B^T A^T $$\n\n$$ (AB)^T = A^T B^T $$\n\n$$ \\mystery{A} + B = B^T $$\n"
