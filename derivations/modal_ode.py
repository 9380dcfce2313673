"""Solving y' = By one eigenvector at a time."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    block,
    conj,
    derivative,
    diag,
    eq,
    exp,
    for_all,
    function,
    identity,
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
B, U, lam = matrix("B", n, n), matrix("U", n, n), vector("lambda", n)
V, mu, a = matrix("V", n, k, complex=True), vector("mu", k, complex=True), vector("a", k, complex=True)
y = function("y", t, rows=n)

derivation = d = Derivation(
    "A linear differential equation, mode by mode",
    "In a basis of eigenvectors of $B$, the system $y' = By$ falls apart into scalar equations, each solved by an "
    "exponential. Conversely, any eigenpairs, real or complex, give a solution.",
)
d.section("Every solution is a sum of modes")
solves = for_all(t, eq(derivative(y(t), t), B @ y(t)))
with d.suppose(solves, for_all(i, eq(B @ U[:, i], lam[i] * U[:, i])), invertible(U)):
    d.say("The eigenvectors $u_i$ are a basis, so $y(t)$ has coordinates in it.")
    c = d.define("c", (U.I @ y(t))[i], of=(i, t), look="c_{#1}(#2)")
    expansion = d.show(eq(y(t), sum_over(i, c(i, t) * U[:, i])))
    d.say("Put that into both sides of the equation.")
    both_ways = (
        d.calc(sum_over(i, derivative(c(i, t), t) * U[:, i]))
        .eq(derivative(y(t), t))
        .eq(B @ y(t))
        .eq(sum_over(i, c(i, t) * B @ U[:, i]))
        .eq(sum_over(i, lam[i] * c(i, t) * U[:, i]))
    )
    decoupled = d.show(eq(derivative(c(i, t), t), lam[i] * c(i, t)), "compare coordinates", using=both_ways)
    coordinate = d.show(eq(c(i, t), c(i, 0) * exp(lam[i] * t)), using=decoupled)
    solution = d.show(eq(y(t), sum_over(i, c(i, 0) * exp(lam[i] * t) * U[:, i])), using=coordinate)

d.section("A basis of complex eigenvectors")
Q, W, nu = matrix("Q", n, n, complex=True), matrix("W", n, n, complex=True), vector("nu", n, complex=True)
d.say("Let the columns of $Q$ be complex eigenvectors, and $W$ its inverse.")
with d.suppose(solves, eq(B @ Q, Q @ diag(nu)), eq(W @ Q, identity(n)), eq(Q @ W, identity(n))) as inverse:
    rows = d.calc(W @ B).eq(W @ B @ Q @ W, using=inverse).eq(W @ Q @ diag(nu) @ W).eq(diag(nu) @ W)
    b = d.define("b", (W @ y(t))[i], of=(i, t), look="b_{#1}(#2)")
    apart = d.show(eq(derivative(b(i, t), t), nu[i] * b(i, t)), using=rows)
    steady = d.show(eq(derivative(exp(-nu[i] * t) * b(i, t), t), 0), using=apart)
    constant = d.show(eq(exp(-nu[i] * t) * b(i, t), b(i, 0)), "so the product is constant", using=steady)
    complex_coordinate = d.show(eq(b(i, t), b(i, 0) * exp(nu[i] * t)), using=constant)
    complex_solution = d.show(eq(y(t), sum_over(i, b(i, 0) * exp(nu[i] * t) * Q[:, i])), using=complex_coordinate)

d.section("When there is no basis")
ell, start = scalar("lambda"), vector("y_0", 2)
J, guess = block([[ell, 1], [0, ell]]), exp(ell * t) * start
d.slip(
    eq(derivative(guess, t), J @ guess),
    r"This Jordan block has only the eigenvalue $\lambda$, but no basis of eigenvectors.",
    at={ell: 1, start: [0, 1], t: 0},
)
d.say("Its solutions need a further term, which grows with $t$.")
drifting = d.define("g", exp(ell * t) * block([[1, t], [0, 1]]) @ start, of=t)
jordan = d.show(eq(derivative(drifting(t), t), J @ drifting(t)))

d.section("Every sum of modes is a solution")
d.say("Now take any $k$ eigenpairs. They may be complex, and need not span the space.")
eigenpairs = d.assume(eq(B @ V[:, j], mu[j] * V[:, j]))
z = d.define("z", sum_over(j, a[j] * exp(mu[j] * t) * V[:, j]), of=t)
converse = (
    d.calc(derivative(z(t), t))
    .eq(sum_over(j, a[j] * exp(mu[j] * t) * mu[j] * V[:, j]))
    .eq(sum_over(j, a[j] * exp(mu[j] * t) * B @ V[:, j]))
    .eq(B @ z(t))
)
initial = d.show(eq(z(0), sum_over(j, a[j] * V[:, j])), "the initial condition")
d.say("Because $B$ is real, the conjugate of an eigenpair is one too, and the real part of a solution is a solution.")
conjugate = d.show(eq(B @ conj(V[:, j]), conj(mu[j]) * conj(V[:, j])), using=eigenpairs)
real_solution = d.show(eq(derivative(re(z(t)), t), B @ re(z(t))), using=converse)
d.say("So a real starting point has a real solution.")
real_start = d.show(implies(eq(im(z(0)), 0), eq(re(z(0)), sum_over(j, a[j] * V[:, j]))))


def modal_solution(B: Any, y_0: Any, t: float) -> Any:
    mu, V = np.linalg.eig(B)
    a = np.linalg.solve(V, y_0)
    return np.real(V @ (np.exp(mu * t) * a))


d.algorithm("The solution at time $t$, for a matrix with a basis of eigenvectors", modal_solution)
d.example(
    r"A rotation has the eigenvalues $\pm \mathrm{i}$, and here the real solution $(\cos t, -\sin t)^\top$.",
    real_solution,
    {B: [[0, 1], [-1, 0]], V: [[1, 1], [1j, -1j]], mu: [1j, -1j], a: [0.5, 0.5], t: 1},
)
