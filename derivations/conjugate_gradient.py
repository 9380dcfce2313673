"""One step of the method of conjugate gradients, and why the next can be taken in the same way."""

from typing import Any

from symeig import HALF, Derivation, derivative, eq, matrix, ne, positive_definite, scalar, size, vector

n = size("n")
A, b, x, p, t = matrix("A", n, n), vector("b", n), vector("x_0", n), vector("p_0", n), scalar("t")

derivation = d = Derivation(
    "Conjugate gradients",
    "An exact step along each direction leaves a residual that is orthogonal to the last, and a direction that is "
    "conjugate to the last.",
)
d.assume(positive_definite(A))
d.say("To solve $Ax = b$, minimise a quadratic. The residual is its steepest descent.")
f = d.define("f", HALF * x.T @ A @ x - b.T @ x, of=x)
r = d.define("r_0", b - A @ x)
descent = d.derive(eq(derivative(f(x), x), -r))

d.section("The step length")
d.assume(ne(p, 0), "the direction of the step")
with d.stationary(f(x + t * p), wrt=t) as flat:
    exact_step = d.show(eq(t, p.T @ r / (p.T @ A @ p)), "solve for $t$", using=flat)
d.say(
    "The first direction is $r_0$ itself, which plainly meets two conditions. We shall see that each step keeps them."
)
aligned, kept = d.assume(eq(p.T @ r, r.T @ r)), d.assume(eq(r.T @ A @ p, p.T @ A @ p))
d.assume(ne(r, 0), "or else we are done")
alpha = d.define("alpha", r.T @ r / (p.T @ A @ p))
x_next = d.define("x_1", x + alpha * p)
r_next = d.define("r_1", r - alpha * A @ p)
residual = d.derive(eq(b - A @ x_next, r_next))

d.section("The residuals are orthogonal")
to_direction = d.derive(eq(p.T @ r_next, 0))
orthogonal = d.derive(eq(r.T @ r_next, 0))

d.section("The directions are conjugate")
beta = d.define("beta", r_next.T @ r_next / (r.T @ r))
p_next = d.define("p_1", r_next + beta * p)
cross = (
    d.calc(r_next.T @ A @ p)
    .eq(r_next.T @ (r - r_next) / alpha, "definition of $r_1$")
    .eq(-(r_next.T @ r_next) / alpha, using=orthogonal)
    .eq(-beta * p.T @ A @ p, r"definitions of $\alpha$ and $\beta$")
)
conjugate = d.derive(eq(p_next.T @ A @ p, 0), using=cross)
d.say("So the two conditions hold again, and the next step goes as this one did.")
aligned_next = d.derive(eq(p_next.T @ r_next, r_next.T @ r_next), using=to_direction)
kept_next = d.derive(eq(r_next.T @ A @ p_next, p_next.T @ A @ p_next), using=conjugate)


def conjugate_gradients(A: Any, b: Any, x: Any, epsilon: float) -> Any:
    r = b - A @ x
    p = r
    while r @ r > epsilon:
        alpha = (r @ r) / (p @ A @ p)
        x = x + alpha * p
        s = r - alpha * A @ p
        beta = (s @ s) / (r @ r)
        p = s + beta * p
        r = s
    return x


d.algorithm("Conjugate gradients", conjugate_gradients)
