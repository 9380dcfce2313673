"""The first principal component, by a Lagrangian and then by the Rayleigh bound."""

from typing import Any

import numpy as np

from symeig import Derivation, dot, eq, iff, index, matrix, ne, norm, scalar, sizes, sum_over, to_function, vector
from symeig.derivations import rayleigh_quotient as rayleigh

m, n = sizes("m n")
i = index("i", n)
X, v, c = matrix("X", m, n), vector("v", m), scalar("c")
lam, s = scalar("lambda"), scalar("s")
U, mu = matrix("U", m, m), vector("mu", m)
x = X[:, i]

derivation = d = Derivation(
    "The first principal component",
    r"Of all lines through the origin, the one along a top eigenvector of $XX^\top$ passes closest to the columns "
    "of $X$.",
)
d.say("Measure a direction $v$ by how far the points $x_i$, the columns of $X$, lie from their projections on it.")
error = d.define("E", sum_over(i, norm(x - dot(x, v) / dot(v, v) * v) ** 2), of=v)
with d.suppose(ne(v, 0), ne(s, 0)):
    rescaled = d.show(eq(error(s * v), error(v)), "only the direction counts")
unit = d.assume(eq(v.T @ v, 1), "which takes away nothing but the freedom of scale")

d.section("The best coefficient")
d.say("Which multiple $cv$ lies closest to the point $x_i$?")
miss = norm(x - c * v) ** 2
slope = d.gradient(miss, c)
coefficient = d.show(iff(eq(slope.left, 0), eq(c, dot(x, v))), using=[slope, unit])
d.say("That coefficient gives a minimum, as completing the square shows.")
best = d.calc(miss).eq(norm(x - dot(x, v) * v) ** 2 + (c - dot(x, v)) ** 2).ge(norm(x - dot(x, v) * v) ** 2)

d.section("The best direction")
expansion = (
    d.calc(error(v))
    .eq(sum_over(i, norm(x - dot(x, v) * v) ** 2))
    .eq(sum_over(i, norm(x) ** 2) - 2 * sum_over(i, dot(x, v) ** 2) + sum_over(i, dot(x, v) ** 2), "expand")
    .eq(sum_over(i, norm(x) ** 2) - sum_over(i, dot(x, v) ** 2))
    .eq(norm(X) ** 2 - norm(X.T @ v) ** 2, r"$X^\top v$ has the entries $x_i \cdot v$")
    .eq(norm(X) ** 2 - v.T @ X @ X.T @ v)
)
d.say("The first term is constant, so the error is least where the second is greatest. Form its Lagrangian.")
with d.stationary(v.T @ X @ X.T @ v, wrt=v, subject_to={lam: unit}) as eigenvector:
    value = d.calc(v.T @ X @ X.T @ v).eq(lam * v.T @ v).eq(lam)

d.say("Every eigenvector is stationary. To single out the best one, sort the eigenvalues.")
spectral = d.diagonalise(X @ X.T, U, mu)
top, high = U[:, m - 1], d.define("lambda_max", mu[m - 1], look=r"\lambda_{\max}")
rayleigh_bound = rayleigh.upper.at({rayleigh.A: X @ X.T, rayleigh.U: U, rayleigh.lam: mu, rayleigh.x: v})
bound = d.show(v.T @ X @ X.T @ v <= high, "the Rayleigh bound", using=[rayleigh_bound, unit])
attained = d.show(eq(top.T @ X @ X.T @ top, high), using=spectral)
d.say("So no direction does better than the top eigenvector.")
optimum = d.calc(error(v)).ge(norm(X) ** 2 - high, using=[bound, expansion]).eq(error(top), using=spectral)


def principal_axis(X: Any) -> Any:
    lam, U = np.linalg.eigh(X @ X.T)
    return U[:, np.argmax(lam)]


def draw(figure: Any) -> None:
    points = np.array([[1.6, -0.3], [0.9, 0.6]]) @ np.random.default_rng(1).normal(size=(2, 40))
    cloud, errors = figure.subplots(1, 2)
    axis = principal_axis(points)
    for point in points.T:
        cloud.plot(*np.array([point, (point @ axis) * axis]).T, color="grey", linewidth=0.5)
    cloud.plot(*points, ".")
    cloud.axline((0, 0), tuple(axis), color="C1")
    cloud.set(aspect="equal")
    angles, proved_error = np.linspace(0, 180, 91), to_function(expansion.term, X, v)
    errors.plot(angles, [proved_error(points, [np.cos(a), np.sin(a)]) for a in np.radians(angles)])
    errors.axvline(np.degrees(np.arctan2(axis[1], axis[0])) % 180, color="C1")
    errors.set(xlabel="direction of $v$, in degrees", ylabel="$E(v)$")


d.algorithm("The principal axis", principal_axis)
d.example("Three points lie almost on one line.", expansion, {X: [[1, 2, -3], [1, 3, -4]], v: [0.6, 0.8]})
d.figure("A point cloud with its principal axis, and the error of every direction.", draw)
