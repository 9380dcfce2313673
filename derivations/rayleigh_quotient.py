"""The Rayleigh quotient of a symmetric matrix: its critical points, and its range."""

from symeig import (
    Derivation,
    derivative,
    eigenvalue,
    eq,
    exists,
    gradient,
    iff,
    implies,
    index,
    matrix,
    ne,
    norm,
    scalar,
    size,
    sum_over,
    symmetric,
    vector,
)

n = size("n")
i = index("i", n)
A, U, lam = matrix("A", n, n), matrix("U", n, n), vector("lambda", n)
x, mu = vector("x", n), scalar("mu")

derivation = d = Derivation(
    "The Rayleigh quotient",
    "For a symmetric matrix, the critical points of the Rayleigh quotient are the eigenvectors, its critical values "
    "are the eigenvalues, and it lies between the smallest and the largest of them.",
)
R = d.define("R", (x.T @ A @ x) / (x.T @ x), of=x)
d.slip(
    implies(eq(A @ x, mu * x), eq(derivative(R(x), x), 0)),
    "The quotient sees only the symmetric part of $A$, which has other eigenvectors.",
    at={A: [[1, 1], [0, 2]], x: [1, 0], mu: 1},
)
is_symmetric = d.assume(symmetric(A))

d.section("Critical points")
with d.suppose(ne(x, 0)):
    slope = d.calc(derivative(R(x), x)).eq(gradient(R(x), x, is_symmetric)).eq(2 * (A @ x - R(x) * x) / (x.T @ x))
    critical = d.show(iff(eq(derivative(R(x), x), 0), eq(A @ x, R(x) * x)), using=slope)
    d.say("At an eigenvector, $R$ is the eigenvalue. So the critical points are exactly the eigenvectors.")
    value = d.show(implies(eq(A @ x, mu * x), eq(R(x), mu)))
    eigenvectors = d.show(iff(eq(derivative(R(x), x), 0), exists(mu, eq(A @ x, mu * x))), using=[critical, value])
d.say("And the critical values are exactly the eigenvalues.")
eigenvalues = d.show(iff(eigenvalue(mu, A), exists(x, ne(x, 0) & eq(derivative(R(x), x), 0) & eq(R(x), mu))))

d.section("The range")
spectral = d.diagonalise(A, U, lam)
low = d.define("lambda_min", lam[0], look=r"\lambda_{\min}")
high = d.define("lambda_max", lam[n - 1], look=r"\lambda_{\max}")
between = d.show((low <= lam[i]) & (lam[i] <= high), using=spectral)
d.say(r"The form is a sum of the eigenvalues, with weights that are nonnegative and add up to $\|x\|^2$.")
weight = (U[:, i].T @ x) ** 2
upper = d.calc(x.T @ A @ x).eq(sum_over(i, lam[i] * weight)).le(sum_over(i, high * weight)).eq(high * norm(x) ** 2)
lower = d.show(x.T @ A @ x >= low * norm(x) ** 2, "in the same way", using=[spectral, between])
with d.suppose(ne(x, 0)):
    bounds = d.show((low <= R(x)) & (R(x) <= high), using=[lower, upper])
d.say("Both bounds are attained, at the first and the last eigenvector.")
attained = d.show(eq(R(U[:, i]), lam[i]), using=spectral)
d.example("This matrix has the eigenvalues 1 and 3.", bounds, {A: [[2, 1], [1, 2]], lam: [1, 3], x: [2, 1]})
