"""Three quadratic problems whose solutions are a linear system or an eigenvector."""

from symeig.derivations import rayleigh_quotient as rayleigh

from symeig import (
    HALF,
    Derivation,
    derivative,
    eq,
    implies,
    matrix,
    norm,
    positive_semidefinite,
    scalar,
    sizes,
    symmetric,
    vector,
)

m, n = sizes("m n")
A, U, lams = matrix("A", n, n), matrix("U", n, n), vector("lambda", n)
C, V, sigma = matrix("C", m, n), matrix("V", n, n), vector("nu", n)
x, y, b, mu = vector("x", n), vector("y", n), vector("b", n), scalar("mu")
unit = eq(x.T @ x, 1)

derivation = d = Derivation(
    "Minimising a quadratic",
    "Without a constraint, a quadratic leads to a linear system. On the unit sphere it leads to an eigenvalue problem.",
)
f = d.define("f", HALF * x.T @ A @ x - x.T @ b, of=x)
d.slip(implies(eq(derivative(f(x), x), 0), eq(A @ x, b)), "The function sees only the symmetric part of $A$.")
is_symmetric = d.assume(symmetric(A))

d.section("Without a constraint")
with d.stationary(f(x), wrt=x) as linear_system:
    excess = d.show(eq(f(y), f(x) + HALF * (y - x).T @ A @ (y - x)), "complete the square")
    global_minimum = d.show(implies(positive_semidefinite(A), f(y) >= f(x)), using=excess)

d.section("On the unit sphere")
with d.stationary(HALF * x.T @ A @ x, wrt=x, subject_to={mu / 2: unit}) as eigenvector:
    value = d.show(eq(HALF * x.T @ A @ x, mu / 2))
d.diagonalise(A, U, lams)
low = d.define("lambda_min", lams[0], look=r"\lambda_{\min}")
with d.suppose(unit):
    least = d.calc(HALF * x.T @ A @ x).ge(low / 2, using=rayleigh.lower).eq(HALF * U[:, 0].T @ A @ U[:, 0])

d.section("The largest stretch")
d.say("The matrix $C$ may have any shape. Its Gram matrix is symmetric.")
with d.stationary(norm(C @ x) ** 2, wrt=x, subject_to={mu: unit}, name="Gamma") as singular_vector:
    stretch = d.show(eq(norm(C @ x) ** 2, mu))
d.diagonalise(C.T @ C, V, sigma)
high = d.define("nu_max", sigma[n - 1], look=r"\nu_{\max}")
bound = rayleigh.upper.at({rayleigh.A: C.T @ C, rayleigh.U: V, rayleigh.lam: sigma})
with d.suppose(unit):
    greatest = d.calc(norm(C @ x) ** 2).le(high, using=bound).eq(norm(C @ V[:, n - 1]) ** 2)
