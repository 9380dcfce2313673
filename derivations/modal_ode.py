"""Solving y' = By one eigenvector at a time."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    block,
    conj,
    derivative,
    eq,
    exp,
    for_all,
    function,
    im,
    implies,
    index,
    invertible,
    matrix,
    re,
    scalar,
    sizes,
    sum_over,
    vector,
)

n, k = sizes("n k")
i, j, t = index("i", n), index("j", k), scalar("t")
B, Y, lam = matrix("B", n, n), matrix("Y", n, n), vector("lambda", n)
y = function("y", t, rows=n)

derivation = d = Derivation(
    "A linear differential equation, mode by mode",
    "In a basis of eigenvectors of $B$, the system $y' = By$ falls apart into scalar equations, each solved by an exponential.",
)
d.section("Every solution is a sum of modes")
with d.suppose(
    for_all(t, eq(derivative(y(t), t), B @ y(t))),
    for_all(i, eq(B @ Y[:, i], lam[i] * Y[:, i])),
    invertible(Y),
):
    d.say("The columns $y_i$ of $Y$ are a basis, so $y(t)$ has coordinates in it.")
    c = d.define("c", (Y.I @ y(t))[i], of=(i, t), look="c_{#1}(#2)")
    expansion = d.show(eq(y(t), sum_over(i, c(i, t) * Y[:, i])))
    both_ways = (
        d.calc(sum_over(i, derivative(c(i, t), t) * Y[:, i]))
        .eq(derivative(y(t), t))
        .eq(sum_over(i, c(i, t) * B @ Y[:, i]))
        .eq(sum_over(i, lam[i] * c(i, t) * Y[:, i]))
    )
    decoupled = d.show(eq(derivative(c(i, t), t), lam[i] * c(i, t)), "compare coordinates")
    coordinate = d.show(eq(c(i, t), c(i, 0) * exp(lam[i] * t)), using=decoupled)
    solution = d.show(eq(y(t), sum_over(i, c(i, 0) * exp(lam[i] * t) * Y[:, i])), using=coordinate)

ell, start = scalar("lambda"), vector("y_0", 2)
guess = exp(ell * t) * start
d.slip(
    eq(derivative(guess, t), block([[ell, 1], [0, ell]]) @ guess),
    r"This Jordan block has no basis of eigenvectors, though $\lambda$ is its only eigenvalue.",
)

d.section("Every sum of modes is a solution")
d.say("Now take any $k$ eigenpairs. They may be complex, and need not span the space.")
Z, mu, a = matrix("Z", n, k, complex=True), vector("mu", k, complex=True), vector("a", k, complex=True)
eigenpairs = d.assume(eq(B @ Z[:, j], mu[j] * Z[:, j]))
z = d.define("z", sum_over(j, a[j] * exp(mu[j] * t) * Z[:, j]), of=t)
chain = (
    d.calc(derivative(z(t), t))
    .eq(sum_over(j, a[j] * exp(mu[j] * t) * mu[j] * Z[:, j]))
    .eq(sum_over(j, a[j] * exp(mu[j] * t) * B @ Z[:, j]))
    .eq(B @ z(t))
)
initial = d.show(eq(z(0), sum_over(j, a[j] * Z[:, j])))
d.say("Because $B$ is real, the conjugate of an eigenpair is one too, and the real part of a solution is a solution.")
conjugate = d.show(eq(B @ conj(Z[:, j]), conj(mu[j]) * conj(Z[:, j])))
real_solution = d.show(eq(derivative(re(z(t)), t), B @ re(z(t))))
real_start = d.show(implies(eq(im(Z @ a), 0), eq(re(z(0)), Z @ a)), "real data are met by a real solution")


def modal_solution(B: Any, y_0: Any, t: float) -> Any:
    lam, Y = np.linalg.eig(B)
    c = np.linalg.solve(Y, y_0)
    return np.real(Y @ (np.exp(lam * t) * c))


d.algorithm("The solution at time $t$, for a matrix with a basis of eigenvectors", modal_solution)
d.example(
    "A rotation has the eigenvalues $\\pm i$. After one unit of time:",
    real_solution,
    {B: [[0, 1], [-1, 0]], Z: [[1, 1], [1j, -1j]], mu: [1j, -1j], a: [0.5, 0.5], t: 1},
)
