"""Solving Ax = b when b is a combination of eigenvectors."""

from symeig import Derivation, eq, index, matrix, ne, sizes, sum_over, vector

n, k = sizes("n k")
i = index("i", k)
A, V = matrix("A", n, n), matrix("V", n, k)
c, lam = vector("c", k), vector("lambda", k)

derivation = d = Derivation(
    "A linear system in eigenvectors",
    "If $b$ is a combination of eigenvectors with nonzero eigenvalues, dividing each coefficient by its eigenvalue "
    "solves $Ax = b$. The eigenvectors need not span the space, nor $A$ be invertible.",
)
eigenpairs, nonzero = d.assume(eq(A @ V[:, i], lam[i] * V[:, i])), d.assume(ne(lam[i], 0))
d.say(r"Along $v_i$ the matrix only multiplies by $\lambda_i$, and a division undoes that.")
b = d.define("b", sum_over(i, c[i] * V[:, i]))
x = d.define("x", sum_over(i, c[i] / lam[i] * V[:, i]))
solution = (
    d.calc(A @ x)
    .eq(sum_over(i, c[i] / lam[i] * A @ V[:, i]), "by linearity")
    .eq(sum_over(i, c[i] / lam[i] * lam[i] * V[:, i]))
    .eq(b)
)
d.example(
    r"The solution is $x = 2v_1 + 2v_2 = (4, 0)^\top$.",
    solution,
    {A: [[2, 1], [1, 2]], V: [[1, 1], [1, -1]], lam: [3, 1], c: [6, 2]},
)
