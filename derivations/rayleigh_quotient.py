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
    "For a matrix that is not symmetric, an eigenvector need not be a critical point.",
)
is_symmetric = d.assume(symmetric(A))

d.section("Critical points")
with d.suppose(ne(x, 0)):
    slope = d.calc(derivative(R(x), x)).eq(gradient(R(x), x, is_symmetric)).eq(2 * (A @ x - R(x) * x) / (x.T @ x))
    critical = d.show(iff(eq(derivative(R(x), x), 0), eq(A @ x, R(x) * x)), using=slope)
    value = d.show(implies(eq(A @ x, mu * x), eq(R(x), mu)), "at an eigenvector, $R$ is its eigenvalue")
    d.say("So the critical points are exactly the eigenvectors.")
    eigenvectors = d.show(iff(eq(derivative(R(x), x), 0), exists(mu, eq(A @ x, mu * x))), using=[critical, value])
d.say("And the critical values are exactly the eigenvalues.")
eigenvalues = d.show(iff(eigenvalue(mu, A), exists(x, ne(x, 0) & eq(derivative(R(x), x), 0) & eq(R(x), mu))))

d.section("The range")
spectral = d.diagonalise(A, U, lam)
low, high = (
    d.define("lambda_min", lam[0], look=r"\lambda_{\min}"),
    d.define("lambda_max", lam[n - 1], look=r"\lambda_{\max}"),
)
between = d.show((low <= lam[i]) & (lam[i] <= high))
d.say("The form is a sum of the eigenvalues, with weights that are nonnegative and add up to the squared length.")
weight = (U[:, i].T @ x) ** 2
chain = d.calc(x.T @ A @ x).eq(sum_over(i, lam[i] * weight)).le(sum_over(i, high * weight)).eq(high * norm(x) ** 2)
upper = d.show(x.T @ A @ x <= high * norm(x) ** 2, using=chain)
lower = d.show(x.T @ A @ x >= low * norm(x) ** 2, "in the same way", using=[spectral, between])
bounds = d.show((low <= R(x)) & (R(x) <= high), using=[lower, upper])
attained = d.show(eq(R(U[:, i]), lam[i]), "so both bounds are attained")
