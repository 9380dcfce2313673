"""Why multiplying by a matrix again and again finds its dominant eigenvector, and how fast."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    diag,
    eq,
    for_all,
    function,
    index,
    matrix,
    natural,
    ne,
    orthogonal,
    scalar,
    size,
    tends_to,
    vector,
)

n, k = size("n"), natural("k")
i = index("i", n)
A, U, lam, c = matrix("A", n, n), matrix("U", n, n), vector("lambda", n), vector("c", n)
q, rho, s = scalar("q"), scalar("rho"), scalar("s")
x = function("x", k, rows=n, look="x^{(#1)}")

derivation = d = Derivation(
    "Power iteration",
    r"Each step shrinks every other component against the dominant one, by $|\lambda_2 / \lambda_1|$ at least.",
)
d.say("Write a symmetric matrix, and the first iterate, in an orthonormal basis of eigenvectors.")
d.assume(orthogonal(U))
d.assume(eq(A, U @ diag(lam) @ U.T))
d.assume(eq(x(0), U @ c))
d.assume(for_all(k, eq(x(k + 1), A @ x(k))))

d.section("The iterate in the eigenbasis")
iterate = d.derive(eq(x(k), U @ diag(lam) ** k @ c))
component = d.show(eq(U[:, i].T @ x(k), lam[i] ** k * c[i]), "take one coordinate", using=iterate)

d.section("The rate")
d.say("Each coordinate grows as a power, so first compare two powers.")
product = d.show(eq(abs(q * s), abs(q) * abs(s)))
with d.suppose(abs(q) <= rho) as smaller:
    induction = d.induction(abs(q**k * s) <= rho**k * abs(s), on=k)
    with induction as hypothesis:
        chain = d.calc(abs(q ** (k + 1) * s)).eq(abs(q) * abs(q**k * s), using=product.at({s: q**k * s}))
        chain.le(rho * abs(q**k * s), using=smaller).le(rho ** (k + 1) * abs(s), using=[hypothesis, smaller])
powers = induction.step

d.say(r"Let the start have some of $u_1$ in it, and measure each coordinate against that one.")
d.assume(n >= 2)
d.assume(ne(lam[0], 0) & ne(c[0], 0))
ratio, second = lam[i] / lam[0], abs(lam[1] / lam[0])
share = d.define("e", U[:, i].T @ x(k) / (U[:, 0].T @ x(k)), of=(i, k), look="e_{#1}^{(#2)}")
decay = d.show(eq(share(i, k), ratio**k * (c[i] / c[0])), using=component)
with d.suppose(abs(lam[i]) <= abs(lam[1]), reason="as holds for every $i > 1$ if the moduli decrease"):
    scaled = [product.at({q: lam[j], s: 1 / lam[0]}) for j in (i, 1)]
    bounded = d.show(abs(ratio) <= second, using=scaled)
    lemma = powers.at({q: ratio, rho: second, s: c[i] / c[0]})
    rate = d.calc(abs(share(i, k))).eq(abs(decay.right), using=decay)
    rate.le(second**k * abs(c[i] / c[0]), using=[lemma, bounded])
with d.suppose(abs(ratio) < 1):
    vanishes = d.show(tends_to(share(i, k), 0, k), "so the iterate turns towards $u_1$", using=decay)


def dominant_eigenpair(A: Any, x: Any, steps: int) -> Any:
    for _ in range(steps):
        x = A @ x
        x = x / np.linalg.norm(x)
    return x @ A @ x, x


d.algorithm("Power iteration. Scaling keeps the numbers in range, and changes no direction", dominant_eigenpair)
