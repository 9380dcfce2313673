"""The Sylvester equation through vec, and the discrete Lyapunov equation as a series."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    eq,
    identity,
    iff,
    index,
    invertible,
    kron,
    matrix,
    natural,
    scalar,
    series,
    sizes,
    spectral_radius,
    sum_over,
    tends_to,
    to_function,
    vec,
    vector,
)

m, n = sizes("m n")
k = natural("k")
i = index("i", k)
A, B, C, X = matrix("A", m, m), matrix("B", n, n), matrix("C", m, n), matrix("X", m, n)
F, P, Q = matrix("F", n, n), matrix("P", n, n), matrix("Q", n, n)
u, v, lam, mu = vector("u", m), vector("v", n), scalar("lambda"), scalar("mu")

derivation = d = Derivation(
    "The Sylvester and Lyapunov equations",
    r"With the columns of $X$ stacked into one vector, $AX + XB = C$ is an ordinary linear system. "
    r"The discrete Lyapunov equation $P = FPF^\top + Q$ has one solution if the powers of $F$ die away: a series.",
)
d.section("Stacking the columns")
d.say(
    r"No inverse frees $X$ from $AX + XB$, since $A$ and $B$ act from different sides. But $\operatorname{vec}(X)$, "
    r"the columns of $X$ one below the other, turns both into matrices that act from the left. Column $j$ of $AXB$ is "
    r"$\sum_l B_{lj} A x_l$, so block $(j, l)$ of its matrix is $B_{lj} A$: that is a Kronecker product."
)
stacking = d.show(eq(vec(A @ X @ B), kron(B.T, A) @ vec(X)))
d.slip(eq(vec(A @ X @ B), kron(B, A) @ vec(X)), "The factor from the right is transposed.")
M = d.define("M", kron(identity(n), A) + kron(B.T, identity(m)))
system = (
    d.calc(vec(A @ X + X @ B))
    .eq(vec(A @ X @ identity(n)) + vec(identity(m) @ X @ B), "by linearity")
    .eq(kron(identity(n), A) @ vec(X) + kron(B.T, identity(m)) @ vec(X), "by the rule above, twice")
    .eq(M @ vec(X))
)
with d.suppose(invertible(M)):
    d.say("Then there is exactly one solution.")
    solution = d.show(iff(eq(A @ X + X @ B, C), eq(vec(X), M.I @ vec(C))))
d.example(
    r"The columns of $X$ are $(1, 3)^\top$ and $(2, 4)^\top$, and both sides are those of $AX + XB$.",
    system,
    {A: [[1, 1], [0, 2]], B: [[3, 0], [1, 1]], X: [[1, 2], [3, 4]]},
)

d.section("When the system is singular")
with d.suppose(eq(A @ u, lam * u), eq(B.T @ v, mu * v)):
    d.say(r"An eigenvalue of $A$ and one of $B$ add up to an eigenvalue of $M$.")
    eigenvalues = (
        d.calc(M @ kron(v, u)).eq(kron(v, A @ u) + kron(B.T @ v, u), "factor by factor").eq((lam + mu) * kron(v, u))
    )
    d.say(r"So if $\lambda = -\mu$, any multiple of $uv^\top$ can be added to a solution.")
    kernel = d.show(eq(A @ (u @ v.T) + (u @ v.T) @ B, (lam + mu) * u @ v.T))

d.section("The discrete Lyapunov equation")
d.say(
    r"A state is multiplied by $F$ at each step, and gains noise of covariance $Q$. "
    "A covariance $P$ that the step leaves as it is solves the Lyapunov equation."
)
with d.suppose(eq(P, F @ P @ F.T + Q)):
    d.say("Put the equation into itself $k$ times.")
    unrolled = d.show(eq(P, sum_over(i, F**i @ Q @ F.T**i) + F**k @ P @ F.T**k), "by induction on $k$")
stable = d.assume(spectral_radius(F) < 1)
d.say("With every eigenvalue inside the unit circle, the last term dies away.")
remainder = d.show(tends_to(F**k @ P @ F.T**k, 0, k))
S = d.define("S", series(k, F**k @ Q @ F.T**k))
d.say(
    r"What is left is the series $S$. Its terms, stacked, are $(F \otimes F)^k \operatorname{vec}(Q)$, "
    "so it converges as a geometric series does."
)
geometric = d.show(eq(vec(S), (identity(n * n) - kron(F, F)).I @ vec(Q)), "the Neumann series")
solves = d.show(eq(S, F @ S @ F.T + Q))
d.say("So $S$ is a solution, and there is no other.")
with d.suppose(eq(P, F @ P @ F.T + Q)):
    unique = d.show(eq(P, S))


def draw(figure: Any) -> None:
    axes, angles = figure.subplots(), np.linspace(0, 2 * np.pi, 200)
    step, noise = np.array([[0.8, 0.45], [-0.25, 0.7]]), np.diag([1.0, 0.05])
    partial, limit = to_function(sum_over(i, F**i @ Q @ F.T**i), F, Q, k), to_function(S, F, Q)
    for terms in (1, 2, 4, 8, None):
        covariance = partial(step, noise, terms) if terms else limit(step, noise)
        ellipse = np.linalg.cholesky(covariance) @ [np.cos(angles), np.sin(angles)]
        axes.plot(*ellipse, **{"label": f"$k = {terms}$"} if terms else {"label": "$S$", "color": "black", "ls": "--"})
    axes.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


d.figure("The ellipse of one standard deviation after $k$ steps grows towards that of $S$.", draw)
