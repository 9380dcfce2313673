"""Placing the nodes of a weighted graph on a line, so that strongly linked nodes lie close together."""

from typing import Any

import numpy as np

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
from symeig.derivations import rayleigh_quotient as rayleigh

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
d.say("Node $i$ goes to the place $x_i$. The energy grows when strongly linked nodes lie far apart.")
E = d.define("E", sum_over((i, j), W[i, j] * (x[i] - x[j]) ** 2), of=x)
at_least_zero = d.show(E(x) >= 0, "no term is negative", using=weights)
a = d.define("a", W @ one, reason="the degrees")
A = d.define("A", diag(a))
cross = sum_over((i, j), W[i, j] * x[i] * x[j])
energy = (
    d.calc(E(x))
    .eq(sum_over((i, j), W[i, j] * x[i] ** 2) - 2 * cross + sum_over((i, j), W[i, j] * x[j] ** 2), "expand")
    .eq(2 * sum_over(i, a[i] * x[i] ** 2) - 2 * cross, "the outer sums agree")
    .eq(2 * x.T @ A @ x - 2 * x.T @ W @ x)
    .eq(2 * x.T @ (A - W) @ x)
)
d.slip(eq(E(x), x.T @ (A - W) @ x), "Each edge is counted from both its ends, which gives the factor 2.")
d.say("Putting all nodes in one place costs nothing.")
constant = d.calc((A - W) @ one).eq(a - a).eq(0)

d.section("Stationary points")
d.say(r"To rule that out, ask for $\sum_i x_i^2 = x^\top x = 1$ and $\sum_i x_i = \mathbf{1}^\top x = 0$.")
unit, centred = eq(x.T @ x, 1), eq(one.T @ x, 0)
with d.stationary(2 * x.T @ (A - W) @ x, wrt=x, subject_to={lam: unit, mu: centred}) as stationary:
    d.say(r"Multiply by $\mathbf{1}^\top$. Only the last term is left.")
    summed = d.calc(mu * n).eq(4 * one.T @ (A - W) @ x - 2 * lam * one.T @ x).eq(0)
    multiplier = d.show(eq(mu, 0), using=summed)
    eigenvector = d.show(eq(2 * (A - W) @ x, lam * x), using=multiplier)
    value = d.calc(E(x)).eq(lam * x.T @ x, using=[eigenvector, energy]).eq(lam)
halves = [0.5, 0.5, -0.5, -0.5]
d.slip(
    eq(2 * x.T @ (A - W) @ x - lam * (x.T @ x - 1) - mu * (one.T @ x), 0),
    r"It is the gradient of $\Lambda$ that vanishes at a stationary point. $\Lambda$ itself equals $\lambda$.",
    given=[is_symmetric, weights, unit, centred, stationary],
    at={W: [[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 1, 0]], x: halves, lam: 4, mu: 0},
)

d.section("The minimum")
d.say(r"The vector $\mathbf{1}$ has the eigenvalue 0 but is not centred. We lift its eigenvalue out of the way.")
L = d.define("L", A - W, reason="the Laplacian")
c = d.define("c", 1 + trace(L))
M = d.define("M", L + c * one @ one.T)
spectral = d.diagonalise(M, U, nu)
u, low = U[:, 0], nu[0]
bound = rayleigh.lower.at({rayleigh.A: M, rayleigh.U: U, rayleigh.lam: nu})
with d.suppose(n >= 2):
    d.say(r"The smallest eigenvalue is at most the mean, and so lies below the eigenvalue $nc$ of $\mathbf{1}$.")
    loops = d.show(W[i, i] <= a[i], "a degree is a sum of weights", using=weights)
    lifted = d.calc(c).eq(1 + sum_over(i, a[i] - W[i, i])).ge(1, using=loops)
    mean = d.calc(n * low).le(sum_over(i, nu[i])).eq(trace(M)).eq(c - 1 + n * c).lt(n**2 * c, using=lifted)
    below = d.show(low < n * c, using=mean)
    d.say("Its eigenvector is therefore centred, and an eigenvector of $L$ too.")
    both_ways = d.calc(low * one.T @ u).eq(one.T @ M @ u, using=spectral).eq(n * c * one.T @ u, using=is_symmetric)
    is_centred = d.show(eq(one.T @ u, 0), using=[both_ways, below])
    fiedler = d.show(eq(L @ u, low * u) & eq(u.T @ u, 1), using=[is_centred, spectral])
    with d.suppose(unit, centred):
        optimum = d.calc(E(x)).eq(2 * x.T @ M @ x).ge(2 * low, "the Rayleigh bound", using=bound)
        optimum.eq(E(u), using=[fiedler, is_symmetric])
        d.say(r"So the least multiplier is $\lambda = 2\nu_1$: no centred eigenvector of $L$ has a smaller eigenvalue.")
        smallest = d.show(implies(eq(L @ x, lam / 2 * x), lam / 2 >= low), using=optimum.steps[:2])

d.section("Connected graphs")
edge = W[i, j] * (x[i] - x[j])
term = d.show(W[i, j] * (x[i] - x[j]) ** 2 <= E(x), "no term is negative", using=weights)
with d.suppose(eq(E(x), 0)) as no_energy:
    d.say("With no energy, the two ends of every edge lie in one place.")
    square = d.calc(edge**2).le(W[i, j] * E(x), using=[term, weights]).eq(0, using=no_energy)
    edges = d.show(eq(edge, 0), using=square)
    d.say("In matrix form, that carries over from edges to walks of at most $k$ edges.")
    walks = (identity(n) + W) ** k
    commutes = d.show(eq(W @ diag(x), diag(x) @ W), using=edges)
    spreads = d.show(eq(walks @ diag(x), diag(x) @ walks), using=commutes)
    d.say("Call the graph connected if, for some $k$, such walks link every pair of nodes.")
    with d.suppose(positive(walks), centred):
        level = d.show(eq(x[i], x[j]), "compare entries", using=spreads)
        vanishes = d.show(eq(x, 0), using=level)
d.say("A unit vector is not zero, so in a connected graph it has energy.")
with d.suppose(exists(k, positive(walks)), unit, centred, eq(2 * L @ x, lam * x)) as candidate:
    energetic = d.show(ne(E(x), 0), using=vanishes)
    positive_multiplier = d.calc(lam).eq(E(x)).gt(0, using=[energetic, at_least_zero])
d.slip(
    lam > 0,
    "Without connectedness, a vector that is constant on each part of the graph has no energy.",
    given=[is_symmetric, weights, unit, centred, candidate],
    at={W: [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]], x: halves, lam: 0},
)


def draw(figure: Any) -> None:
    generator, cluster = np.random.default_rng(3), np.arange(24) // 8
    links = np.triu(generator.random((24, 24)) < np.where(cluster == cluster[:, None], 0.5, 0.03), 1)
    places = np.linalg.eigh(to_function(M, W)(1.0 * (links | links.T)))[1][:, :2]
    axes = figure.subplots()
    for link in np.argwhere(links):
        axes.plot(*places[link].T, color="grey", linewidth=0.6)
    for number in range(3):
        axes.plot(*places[cluster == number].T, "o", markersize=5)
    axes.set(xlabel="$u_1$, the embedding", ylabel="$u_2$")


d.example("Three nodes form a path.", energy, {W: [[0, 1, 0], [1, 0, 1], [0, 1, 0]], x: [1, 0, -1]})
d.figure("A graph of three clusters, with each node at its entries in the first two eigenvectors of $M$.", draw)
