"""The best approximation of rank k, from the singular value decomposition, and PCA with k components."""

from typing import Any

import numpy as np

from symeig import Derivation, diag, eq, index, matrix, norm, pinv, rank, sizes, sum_over, trace, vector

m, k, r = sizes("m k r")
n = k + r
i, j, p = index("i", k), index("j", r), index("p", n)
A, B, Q = matrix("A", m, n), matrix("B", m, n), matrix("Q", n, k)
U, sigma, V = matrix("U", m, n), vector("sigma", n), matrix("V", n, n)

derivation = d = Derivation(
    "The best approximation of low rank",
    "No matrix of rank $k$ is nearer to $A$, in the Frobenius norm, than the first $k$ terms of its singular value "
    "decomposition. So the first $k$ principal components lose the least.",
)
d.say("Let $A$ have $k + r$ columns, of which we can afford $k$. A wide matrix is treated through its transpose.")
tall = d.assume(n <= m)
svd = d.decompose(A, U, sigma, V)

d.section("The error of the truncation")
d.say("Keep the $k$ largest singular values, with their columns of $U$ and $V$.")
A_k = d.define("A_k", U[:, :k] @ diag(sigma[:k]) @ V[:, :k].T)
is_low = d.show(rank(A_k) <= k, "it has a factor with $k$ columns")
kept, dropped = sum_over(i, sigma[i] ** 2), sum_over(j, sigma[k + j] ** 2)
total = (
    d.calc(norm(A) ** 2)
    .eq(norm(U @ diag(sigma) @ V.T) ** 2, using=svd)
    .eq(kept + dropped, "orthonormal factors keep the norm", using=svd)
)
error = (
    d.calc(norm(A - A_k) ** 2)
    .eq(norm(U[:, k:] @ diag(sigma[k:]) @ V[:, k:].T) ** 2, "the terms that were dropped", using=svd)
    .eq(dropped, using=svd)
)

d.section("No other matrix does better")
d.say("Take any $B$ of rank at most $k$, and project on the space of its rows.")
with d.suppose(rank(B) <= k):
    P = d.define("P", pinv(B) @ B)
    d.say("The rows of $B$ lie in that space, so none is nearer to a row of $A$ than the projection of that row.")
    projected = (
        d.calc(norm(A - B) ** 2)
        .eq(norm(A - A @ P) ** 2 + norm(A @ P - B) ** 2, "Pythagoras")
        .ge(norm(A - A @ P) ** 2)
        .eq(norm(A) ** 2 - norm(A @ P) ** 2, "Pythagoras again")
    )
    d.say("How much of $A$ can the projection keep? It keeps a share $w_p$ of each direction $v_p$.")
    w = d.define("w", norm(P @ V[:, p]) ** 2, of=p, look="w_{#1}")
    weighted = d.show(eq(norm(A @ P) ** 2, sum_over(p, w(p) * sigma[p] ** 2)), using=svd)
    share = d.calc(1 - w(p)).eq(norm(V[:, p] - P @ V[:, p]) ** 2, using=svd).ge(0)
    budget = d.calc(sum_over(p, w(p))).eq(trace(P), using=svd).eq(rank(B)).le(k)
    d.say(
        r"So the shares lie between 0 and 1, and add up to at most $k$. They are best spent on the largest singular "
        r"values. To see that, compare each one with $\sigma_k$."
    )
    level = sigma[k - 1] ** 2
    above, below = d.show(sigma[i] ** 2 - level >= 0, using=svd), d.show(level - sigma[k + j] ** 2 >= 0, using=svd)
    head = d.show(sum_over(i, (1 - w(i)) * (sigma[i] ** 2 - level)) >= 0, using=[share, above])
    tail = d.show(sum_over(j, w(k + j) * (level - sigma[k + j] ** 2)) >= 0, using=below)
    at_most = (
        d.calc(sum_over(p, w(p) * sigma[p] ** 2))
        .le(kept + level * (-k + sum_over(p, w(p))), "add these two sums", using=[head, tail])
        .le(kept, using=budget)
    )
    optimum = (
        d.calc(norm(A - B) ** 2)
        .ge(dropped, using=[projected, total, weighted, at_most])
        .eq(norm(A - A_k) ** 2, using=error)
    )

d.section("Principal components")
d.say("Let the rows of $A$ be points, and project them on $k$ directions, the columns of $Q$.")
is_projection_low = d.show(rank(A @ Q @ Q.T) <= k)
components = d.show(
    norm(A - A @ Q @ Q.T) ** 2 >= dropped, using=[optimum.at({B: A @ Q @ Q.T}), is_projection_low, error]
)
d.say("The first $k$ columns of $V$ reach that bound. They are the top eigenvectors of $A^\\top A$.")
attained = d.show(eq(A @ V[:, :k] @ V[:, :k].T, A_k), using=svd)
eigenvectors = d.show(eq(A.T @ A @ V[:, p], sigma[p] ** 2 * V[:, p]), using=svd)


def truncated(A: Any, k: int) -> Any:
    U, sigma, V_T = np.linalg.svd(A, full_matrices=False)
    return U[:, :k] @ np.diag(sigma[:k]) @ V_T[:k]


def draw(figure: Any) -> None:
    rows, columns = np.mgrid[-1:1:60j, -1:1:60j]
    ring = np.exp(-((np.hypot(rows, 1.2 * columns - 0.4 * rows) - 0.6) ** 2) / 0.02)
    *pictures, errors = figure.subplots(1, 4, width_ratios=[1, 1, 1, 1.5])
    for axes, count in zip(pictures, (60, 2, 6), strict=True):
        axes.imshow(truncated(ring, count), cmap="Greys", vmin=0, vmax=1)
        axes.set(xticks=[], yticks=[], title="$A$" if count == 60 else f"$A_{count}$")
    counts = range(1, 13)
    errors.plot(counts, [(np.linalg.svd(ring)[1][count:] ** 2).sum() for count in counts])
    errors.plot(counts, [np.linalg.norm(ring - truncated(ring, count)) ** 2 for count in counts], ".")
    errors.set(xlabel="$k$", ylabel=r"$\|A - A_k\|_F^2$")


d.algorithm("The truncated decomposition", truncated)
d.figure("A picture, two truncations, and their errors (dots) on the sums of the dropped squares (line).", draw)
