"""Three quadratic problems whose solutions are a linear system or an eigenvector."""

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
from symeig.derivations import rayleigh_quotient as rayleigh

m, n = sizes("m n")
A, U, lam = matrix("A", n, n), matrix("U", n, n), vector("lambda", n)
C, V, nu = matrix("C", m, n), matrix("V", n, n), vector("nu", n)
x, y, b, mu = vector("x", n), vector("y", n), vector("b", n), scalar("mu")
unit = eq(x.T @ x, 1)

derivation = d = Derivation(
    "Minimising a quadratic",
    "Without a constraint, a quadratic leads to a linear system. On the unit sphere it leads to an eigenvalue problem.",
)
f = d.define("f", HALF * x.T @ A @ x - x.T @ b, of=x)
d.slip(
    implies(eq(derivative(f(x), x), 0), eq(A @ x, b)),
    r"The function sees only the symmetric part $\tfrac12 (A + A^\top)$.",
    at={A: [[2, 2], [0, 2]], x: [1, 1], b: [3, 3]},
)
is_symmetric = d.assume(symmetric(A))

d.section("Without a constraint")
with d.stationary(f(x), wrt=x) as linear_system:
    excess = d.show(eq(f(y), f(x) + HALF * (y - x).T @ A @ (y - x)), "complete the square")
    with d.suppose(positive_semidefinite(A)):
        global_minimum = d.show(f(y) >= f(x), "so $x$ is a global minimum", using=excess)
d.slip(
    implies(eq(A @ x, b), f(y) >= f(x)),
    "If $A$ has a negative eigenvalue, the stationary point may be a saddle.",
    at={A: [[1, 0], [0, -1]], x: [0, 0], b: [0, 0], y: [0, 1]},
)

d.section("On the unit sphere")
d.say(r"Here $A$ need not be semidefinite. The multiplier $\mu$ turns out to be an eigenvalue.")
with d.stationary(HALF * x.T @ A @ x, wrt=x, subject_to={mu / 2: unit}) as eigenvector:
    value = d.show(eq(HALF * x.T @ A @ x, mu / 2))
d.say("So the smallest eigenvalue should give the minimum. The Rayleigh bound confirms it.")
d.diagonalise(A, U, lam)
low = d.define("lambda_min", lam[0], look=r"\lambda_{\min}")
with d.suppose(unit):
    least = d.calc(HALF * x.T @ A @ x).ge(low / 2, using=rayleigh.lower).eq(HALF * U[:, 0].T @ A @ U[:, 0])

d.section("The largest stretch")
d.say(r"A matrix $C$ of any shape has $\|Cx\|^2 = x^\top C^\top C x$, and $C^\top C$ is symmetric.")
with d.stationary(norm(C @ x) ** 2, wrt=x, subject_to={mu: unit}, name="Gamma") as singular_vector:
    stretch = d.show(eq(norm(C @ x) ** 2, mu))
d.diagonalise(C.T @ C, V, nu)
high = d.define("nu_max", nu[n - 1], look=r"\nu_{\max}")
bound = rayleigh.upper.at({rayleigh.A: C.T @ C, rayleigh.U: V, rayleigh.lam: nu})
with d.suppose(unit):
    greatest = d.calc(norm(C @ x) ** 2).le(high, using=bound).eq(norm(C @ V[:, n - 1]) ** 2)
