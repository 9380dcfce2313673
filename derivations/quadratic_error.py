"""Gradient descent on a quadratic error, one eigenvector of the Hessian at a time."""

from typing import Any

import numpy as np

from symeig import (
    HALF,
    Derivation,
    derivative,
    diag,
    eq,
    for_all,
    function,
    identity,
    iff,
    index,
    matrix,
    natural,
    positive_definite,
    scalar,
    size,
    substitute,
    sum_over,
    tends_to,
    to_function,
    vector,
)

n, tau = size("n"), natural("tau")
i, j = index("i", n), index("j", n)
H, U, lam = matrix("H", n, n), matrix("U", n, n), vector("lambda", n)
w, w_star, v = vector("w", n), vector("w_star", n), vector("v", n)
E0, rho = scalar("E_0"), scalar("rho")
iterate = function("w", tau, rows=n, look=r"w^{(#1)}")

derivation = d = Derivation(
    "Gradient descent on a quadratic error",
    "Along each eigenvector of the Hessian, gradient descent closes the gap to the minimum by a fixed factor a step. "
    r"It converges if $0 < \rho < 2/\lambda_{\max}$.",
)
definite = d.assume(positive_definite(H))
E = d.define("E", E0 + HALF * (w - w_star).T @ H @ (w - w_star), of=w)
d.say("Then $H$ is the Hessian of $E$, and $w^*$ is its minimum.")
slope, curvature = d.gradient(E(w), w), d.hessian(E(w), w)
minimum = d.calc(E(w)).ge(E0, "the form is never negative").eq(E(w_star))

d.section("Coordinates along the eigenvectors")
spectral = d.diagonalise(H, U, lam)
d.say("The eigenvalues are positive, since no column $u_j$ is zero.")
positive = d.calc(lam[j]).eq(U[:, j].T @ H @ U[:, j], using=spectral).gt(0)
d.say("Put the origin at the minimum and the axes along the eigenvectors.")
coordinates = d.show(iff(eq(w - w_star, U @ v), eq(v, U.T @ (w - w_star))), using=spectral)
D = d.define("D", diag(lam))
diagonal_form = (
    d.calc(E(w_star + U @ v))
    .eq(E0 + HALF * (U @ v).T @ H @ (U @ v))
    .eq(E0 + HALF * v.T @ U.T @ U @ D @ U.T @ U @ v, using=spectral)
    .eq(E0 + HALF * v.T @ D @ v, using=spectral)
    .eq(E0 + HALF * sum_over(i, lam[i] * v[i] ** 2))
)
d.slip(
    eq(E(w_star + U @ v), HALF * v.T @ D @ v),
    "Moving the origin does not change the height $E_0$ of the minimum.",
    given=[definite, spectral],
)
d.say(r"The gradient turns with the axes. It is a vector with the entries $\lambda_j v_j$, and not their sum.")
rotated = d.calc(derivative(E(w_star + U @ v), v)).eq(U.T @ derivative(E(w), w, at=w_star + U @ v)).eq(D @ v)

d.section("The iteration")
start = d.assume(eq(iterate(0), 0))
descent = d.assume(for_all(tau, eq(iterate(tau + 1), iterate(tau) - rho * derivative(E(w), w, at=iterate(tau)))))
step = d.show(eq(iterate(tau + 1), iterate(tau) - rho * H @ (iterate(tau) - w_star)), using=[descent, definite])
offset = d.define("v", U.T @ (iterate(tau) - w_star), of=tau, look=r"v^{(#1)}")
update = (
    d.calc(offset(tau + 1))
    .eq(offset(tau) - rho * D @ offset(tau), using=[step, spectral])
    .eq((identity(n) - rho * D) @ offset(tau))
)
without_half = v - rho * derivative(E0 + v.T @ D @ v, v)
d.slip(
    eq(without_half, (identity(n) - rho * D) @ v),
    r"Without the $\tfrac12$ in $E$ the gradient doubles.",
    at={lam: 1, rho: 0.25, v: 1},
)
doubled = d.show(eq(without_half[j], (1 - 2 * rho * lam[j]) * v[j]), r"the factor without the $\tfrac12$")
d.say("The matrix $D$ is diagonal, so each component along an eigenvector evolves alone.")
part = d.define("w", iterate(tau).T @ U[:, j], of=(j, tau), look=r"w_{#1}^{(#2)}")
goal = d.define("w_star", w_star.T @ U[:, j], of=j, look=r"w_{#1}^{*}")
factor = 1 - rho * lam[j]
shrinks = d.show(eq(part(j, tau + 1) - goal(j), factor * (part(j, tau) - goal(j))), using=update)
decay = d.show(eq(part(j, tau) - goal(j), factor**tau * (part(j, 0) - goal(j))), "by induction", using=shrinks)
closed_form = d.show(eq(part(j, tau), (1 - factor**tau) * goal(j)), using=[decay, start])
d.slip(
    eq(part(j, tau) - goal(j), factor**tau * part(j, 0) - goal(j)),
    r"The power multiplies the whole of $w_j^{(0)} - w_j^*$.",
    given=[definite, spectral, start, step],
    at={H: 1, U: 1, lam: 1, w_star: 1, rho: HALF, iterate(tau): 1 - HALF**tau, j: 0},
)

d.section("Convergence")
modes = sum_over(j, (1 - factor**tau) * goal(j) * U[:, j])
solution = d.calc(iterate(tau)).eq(sum_over(j, part(j, tau) * U[:, j]), using=spectral).eq(modes, using=closed_form)
d.say("The powers die out if every factor is less than 1 in size.")
contracts = for_all(j, abs(factor) < 1)
with d.suppose(contracts):
    converges = d.show(tends_to(iterate(tau), w_star, tau), using=solution)

d.section("Choosing the step")
d.forget(iterate)
d.say("The largest eigenvalue decides for which steps every factor is less than 1 in size.")
low = d.define("lambda_min", lam[0], look=r"\lambda_{\min}")
high = d.define("lambda_max", lam[n - 1], look=r"\lambda_{\max}")
between = d.show((low <= lam[j]) & (lam[j] <= high), using=spectral)
with d.suppose(contracts):
    top = d.show((rho * high > 0) & (rho * high < 2), "take $j = n$")
    necessary = d.show((rho > 0) & (rho < 2 / high), using=[top, positive])
with d.suppose(rho > 0, rho < 2 / high) as small:
    below = d.calc(rho * lam[j]).le(rho * high, using=between).lt(2, using=[small, positive])
    above = d.show(rho * lam[j] > 0, using=positive)
    sufficient = d.show(abs(factor) < 1, using=[below, above])
stable_range = d.show(iff(contracts, (rho > 0) & (rho < 2 / high)), using=[necessary, sufficient])
d.say("The step that treats the two extreme modes alike bounds every factor.")
rate = (high - low) / (high + low)
with d.suppose(eq(rho, 2 / (high + low))) as balanced:
    forward = d.show(rho > 0, using=[balanced, positive])
    slowest = d.calc(factor).le(1 - rho * low, using=[forward, between]).eq(rate, using=balanced)
    fastest = d.calc(factor).ge(1 - rho * high, using=[forward, between]).eq(-rate, using=balanced)
    best_rate = d.show(abs(factor) <= rate, using=[slowest, fastest])


def descend(H: Any, w_star: Any, rho: float, steps: int) -> Any:
    w = np.zeros(len(w_star))
    for _ in range(steps):
        w = w - rho * H @ (w - w_star)
    return w


turn = np.array([[0.8, -0.6], [0.6, 0.8]])
numbers = {U: turn, lam: [1, 5], w_star: [2, 1], rho: 0.3}


def draw(figure: Any) -> None:
    contours, gaps = figure.subplots(1, 2)
    error = to_function(substitute(E(w), {E0: 0}), w, w_star, H)
    xs, ys = np.linspace(-0.6, 3, 40), np.linspace(-0.8, 2, 40)
    heights = [[error([x, y], numbers[w_star], turn @ np.diag([1, 5]) @ turn.T) for x in xs] for y in ys]
    contours.contour(xs, ys, heights, 12, colors="grey", linewidths=0.5)
    position = to_function(modes, tau, rho, U, lam, w_star)
    for step_size in (0.1, 0.35):
        path = np.array([position(k, step_size, turn, [1, 5], [2, 1]) for k in range(16)])
        (line,) = contours.plot(*path.T, ".-", label=rf"$\rho = {step_size}$")
        for mode, style in zip(((path - [2, 1]) @ turn).T, ("-", "--"), strict=True):
            gaps.semilogy(abs(mode), style, color=line.get_color())
    contours.set(aspect="equal", xlabel="$w_1$", ylabel="$w_2$")
    contours.legend(loc="upper center", bbox_to_anchor=(0.5, 1.25), ncols=2)
    gaps.set(xlabel=r"$\tau$", ylabel=r"$|w_j^{(\tau)} - w_j^*|$")


d.algorithm("Gradient descent from the origin", descend)
d.example("Ten steps come close to the minimum.", solution, {**numbers, tau: 10})
d.figure(
    r"Descent on the contours of $E$, and the gap in the modes $\lambda = 1$ (solid) and $\lambda = 5$ (dashed).",
    draw,
)
