"""Placing the nodes of a weighted graph on a line, so that strongly linked nodes lie close together."""

from typing import Any

import numpy as np
from symeig.derivations import rayleigh_quotient as rayleigh

from symeig import (
    Derivation,
    diag,
    eq,
    exists,
    identity,
    implies,
    index,
    matrix,
    natural,
    ne,
    nonnegative,
    ones,
    positive,
    scalar,
    size,
    sum_over,
    symmetric,
    to_function,
    trace,
    vector,
)

n, k = size("n"), natural("k")
i, j = index("i", n), index("j", n)
W, x, one = matrix("W", n, n), vector("x", n), ones(n)
lam, mu = scalar("lambda"), scalar("mu")
U, nu = matrix("U", n, n), vector("nu", n)

derivation = d = Derivation(
    "Embedding a graph on a line",
    "Among centred unit vectors, the energy of a graph is least at the eigenvector of its Laplacian that has the "
    "smallest eigenvalue apart from the constant one. That eigenvalue is positive if the graph is connected.",
)
is_symmetric, weights = d.assume(symmetric(W)), d.assume(nonnegative(W))
a = d.define("a", W @ one, reason="the degrees")
A = d.define("A", diag(a))
E = d.define("E", sum_over((i, j), W[i, j] * (x[i] - x[j]) ** 2), of=x)
energy = (
    d.calc(E(x))
    .eq(
        sum_over((i, j), W[i, j] * x[i] ** 2)
        - 2 * sum_over((i, j), W[i, j] * x[i] * x[j])
        + sum_over((i, j), W[i, j] * x[j] ** 2),
        "expand",
    )
    .eq(2 * sum_over(i, a[i] * x[i] ** 2) - 2 * sum_over((i, j), W[i, j] * x[i] * x[j]), "the outer sums agree")
    .eq(2 * x.T @ A @ x - 2 * x.T @ W @ x)
    .eq(2 * x.T @ (A - W) @ x)
)
d.slip(eq(E(x), x.T @ (A - W) @ x), "Each edge is counted from both its ends, which gives the factor 2.")
at_least_zero = d.show(E(x) >= 0, "no term is negative")
constant = d.calc((A - W) @ one).eq(a - a).eq(0)

d.section("Stationary points")
unit, centred = eq(x.T @ x, 1), eq(one.T @ x, 0)
with d.stationary(2 * x.T @ (A - W) @ x, wrt=x, subject_to={lam: unit, mu: centred}):
    d.say(r"Multiply by $\mathbf{1}^T$. Only the last term is left.")
    d.calc(mu * n).eq(4 * one.T @ (A - W) @ x - 2 * lam * one.T @ x).eq(0)
    multiplier = d.show(eq(mu, 0))
    eigenvector = d.show(eq(2 * (A - W) @ x, lam * x), using=multiplier)
    value = d.calc(E(x)).eq(lam * x.T @ x, using=eigenvector).eq(lam)
d.slip(
    eq(2 * x.T @ (A - W) @ x - lam * (x.T @ x - 1), 0),
    r"It is the gradient of $\Lambda$ that vanishes. At a stationary point $\Lambda$ itself equals $\lambda$.",
    given=[is_symmetric, weights, unit, centred, eq(2 * (A - W) @ x, lam * x)],
    at={x: [0.5, 0.5, -0.5, -0.5]},
)

d.section("The minimum")
d.say("The constant vector has eigenvalue 0 but is not centred. Lift its eigenvalue out of the way.")
L = d.define("L", A - W)
lift = d.define("c", 1 + trace(L))
M = d.define("M", L + lift * one @ one.T)
d.diagonalise(M, U, nu)
u, low = U[:, 0], nu[0]
bound = d.use(rayleigh.lower.at({rayleigh.A: M, rayleigh.U: U, rayleigh.lam: nu}), "the Rayleigh bound")
with d.suppose(n >= 2):
    loops = d.show(W[i, i] <= a[i], "a degree is a sum of weights", using=weights)
    lifted = d.calc(lift).eq(1 + sum_over(i, a[i] - W[i, i])).ge(1, using=loops)
    mean = d.calc(n * low).le(sum_over(i, nu[i])).eq(trace(M)).eq(lift - 1 + n * lift).lt(n * n * lift, using=lifted)
    below = d.show(low < n * lift, using=mean)
    d.calc(low * one.T @ u).eq(one.T @ M @ u).eq(n * lift * one.T @ u)
    is_centred = d.show(eq(one.T @ u, 0), "the two factors differ", using=below)
    fiedler = d.show(eq(L @ u, low * u) & eq(u.T @ u, 1), using=is_centred)
    with d.suppose(unit, centred):
        optimum = d.calc(E(x)).eq(2 * x.T @ M @ x).ge(2 * low, using=bound).eq(E(u), using=fiedler)
        d.say(
            r"So the least multiplier is $\lambda = 2\nu_1$, and no centred eigenvector of $L$ has a smaller eigenvalue."
        )
        smallest = d.show(implies(eq(2 * L @ x, lam * x), lam / 2 >= low), using=optimum)

d.section("Connected graphs")
d.say("Call the graph connected if, for some $k$, walks of at most $k$ edges link every pair of nodes.")
walks = (identity(n) + W) ** k
with d.suppose(positive(walks), centred, eq(E(x), 0)):
    term = d.calc(W[i, j] * (x[i] - x[j]) ** 2).le(E(x), "no term is negative", using=weights).eq(0)
    square = d.show((W[i, j] * (x[i] - x[j])) ** 2 <= 0, using=[term, weights])
    edges = d.show(eq(W[i, j] * (x[i] - x[j]), 0), using=square)
    commutes = d.show(eq(W @ diag(x), diag(x) @ W), using=edges)
    spreads = d.show(eq(walks @ diag(x), diag(x) @ walks), using=commutes)
    level = d.show(eq(x[i], x[j]), "compare entries", using=spreads)
    vanishes = d.show(eq(x, 0), using=level)
connected = exists(k, positive(walks))
with d.suppose(connected, unit, centred):
    energetic = d.show(ne(E(x), 0), "$x$ is not zero", using=vanishes)
    with d.suppose(eq(2 * L @ x, lam * x)) as stationary:
        positive_multiplier = d.calc(lam).eq(E(x)).gt(0, using=[energetic, at_least_zero])
d.slip(
    lam > 0,
    "This graph has two parts, and a vector that is constant on each has no energy.",
    given=[is_symmetric, weights, unit, centred, stationary],
    at={W: [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]], x: [0.5, 0.5, -0.5, -0.5], lam: 0},
)


def draw(figure: Any) -> None:
    links = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (5, 6), (5, 7), (6, 7), (6, 8), (7, 9), (8, 9)]
    graph = np.zeros((10, 10))
    for p, q in links:
        graph[p, q] = graph[q, p] = 1
    places = np.linalg.eigh(to_function(M, W)(graph))[1][:, :2]
    axes = figure.subplots()
    for link in links:
        axes.plot(*places[list(link)].T, color="grey", linewidth=0.8)
    axes.plot(*places.T, "o")
    axes.set(xlabel="$u_1$, the embedding", ylabel="$u_2$")


d.example("For a path of three nodes:", energy, {W: [[0, 1, 0], [1, 0, 1], [0, 1, 0]], x: [1, 0, -1]})
d.figure(
    "A graph with each node at its entries in the first two eigenvectors of $M$. The first one parts the clusters.",
    draw,
)
