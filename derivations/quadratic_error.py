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
    gradient,
    hessian,
    identity,
    iff,
    implies,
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
slope = d.show(eq(derivative(E(w), w), gradient(E(w), w, definite)))
curvature = d.show(eq(derivative(derivative(E(w), w), w), hessian(E(w), w, definite)), "so $H$ is the Hessian")
minimum = d.calc(E(w)).ge(E0, "the form is never negative").eq(E(w_star))

d.section("Coordinates along the eigenvectors")
spectral = d.diagonalise(H, U, lam)
D = d.define("D", diag(lam))
positive = d.calc(lam[j]).eq(U[:, j].T @ H @ U[:, j]).gt(0, "$u_j$ is not zero")
d.say("Put the origin at the minimum and the axes along the eigenvectors: $w - w^* = Uv$.")
diagonal_form = (
    d.calc(E(w_star + U @ v))
    .eq(E0 + HALF * (U @ v).T @ H @ (U @ v))
    .eq(E0 + HALF * v.T @ D @ v)
    .eq(E0 + HALF * sum_over(i, lam[i] * v[i] ** 2))
)
d.slip(
    eq(E(w_star + U @ v), HALF * v.T @ D @ v),
    "Moving the origin does not change the height $E_0$ of the minimum.",
    given=[spectral],
)
d.say("The gradient turns with the axes.")
rotated = d.calc(derivative(E(w_star + U @ v), v)).eq(U.T @ derivative(E(w), w, at=w_star + U @ v)).eq(D @ v)

d.section("The iteration")
start = d.assume(eq(iterate(0), 0))
descent = d.assume(for_all(tau, eq(iterate(tau + 1), iterate(tau) - rho * derivative(E(w), w, at=iterate(tau)))))
offset = d.define("v", U.T @ (iterate(tau) - w_star), of=tau, look=r"v^{(#1)}")
update = d.calc(offset(tau + 1)).eq(offset(tau) - rho * D @ offset(tau)).eq((identity(n) - rho * D) @ offset(tau))
d.slip(
    eq(v - rho * derivative(v.T @ D @ v, v), (identity(n) - rho * D) @ v),
    r"Without the $\frac12$ in $E$ the gradient doubles, and each factor is $1 - 2\rho\lambda_j$.",
    given=[rho > 0],
)
doubled = d.show(eq((v - rho * derivative(v.T @ D @ v, v))[j], (1 - 2 * rho * lam[j]) * v[j]))
d.say("The matrix $D$ is diagonal, so each component along an eigenvector evolves alone.")
part = d.define("w", iterate(tau).T @ U[:, j], of=(j, tau), look=r"w_{#1}^{(#2)}")
goal = d.define("w_star", w_star.T @ U[:, j], of=j, look=r"w_{#1}^{*}")
factor = 1 - rho * lam[j]
shrinks = d.show(eq(part(j, tau + 1) - goal(j), factor * (part(j, tau) - goal(j))), using=update)
decay = d.show(eq(part(j, tau) - goal(j), factor**tau * (part(j, 0) - goal(j))), "by induction", using=shrinks)
a, b, r = scalar("a"), scalar("b"), scalar("r")
d.slip(eq(r**tau * (a - b), r**tau * a - b), r"The power multiplies the whole of $w_j^{(0)} - w_j^*$.")
closed_form = d.show(eq(part(j, tau), (1 - factor**tau) * goal(j)), using=[decay, start])

d.section("Convergence")
modes = sum_over(j, (1 - factor**tau) * goal(j) * U[:, j])
whole = d.calc(iterate(tau)).eq(sum_over(j, part(j, tau) * U[:, j])).eq(modes, using=closed_form)
solution = d.show(eq(iterate(tau), modes), using=whole)
contracts = for_all(j, abs(factor) < 1)
converges = d.show(implies(contracts, tends_to(iterate(tau), w_star, tau)), using=solution)
low, high = (
    d.define("lambda_min", lam[0], look=r"\lambda_{\min}"),
    d.define("lambda_max", lam[n - 1], look=r"\lambda_{\max}"),
)
between = d.show((low <= lam[j]) & (lam[j] <= high))
stable_range = d.show(iff(contracts, (rho > 0) & (rho < 2 / high)), using=[positive, between])
d.say("The step that treats the two extreme modes alike bounds every factor.")
best_rate = d.show(
    implies(eq(rho, 2 / (low + high)), abs(factor) <= (high - low) / (high + low)), using=[positive, between]
)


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
    contours.legend()
    gaps.set(xlabel=r"$\tau$", ylabel=r"$|w_j^{(\tau)} - w_j^*|$")


d.algorithm("Gradient descent from the origin", descend)
d.example("After ten steps, with eigenvalues 1 and 5:", solution, {**numbers, tau: 10})
d.figure(
    r"Descent paths on the contours of $E$, and the gap in the modes $\lambda = 1$ (solid) and $\lambda = 5$ (dashed).",
    draw,
)
