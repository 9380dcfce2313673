"""Logistic regression: its gradient and Hessian, and Newton's step as weighted least squares."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    derivative,
    diag,
    eq,
    exp,
    hadamard,
    index,
    invertible,
    log,
    logistic,
    matrix,
    ones,
    positive_definite,
    positive_semidefinite,
    scalar,
    sizes,
    sum_over,
    to_function,
    vector,
)

n, m = sizes("n m")
i, t, one = index("i", n), scalar("t"), ones(n)
X, y, w, v = matrix("X", n, m), vector("y", n), vector("w", m), vector("v", m)

derivation = d = Derivation(
    "Logistic regression",
    "The loss is convex, and each step of Newton's method on it solves a weighted least-squares problem.",
)
d.say(r"The logistic function $\sigma(t) = 1/(1 + e^{-t})$ turns a score into a probability.")
is_probability = d.show((logistic(t) > 0) & (logistic(t) < 1))
slope = (
    d.calc(derivative(logistic(t), t))
    .eq(exp(-t) / (1 + exp(-t)) ** 2, "the quotient rule")
    .eq(logistic(t) * (1 - logistic(t)))
)

d.section("The loss and its gradient")
d.say(
    "Each row of $X$ describes one example, and its label in $y$ is 1 or 0. The model gives the label 1 the "
    r"probabilities $p$, and the loss is minus the logarithm of the likelihood. Here $\sigma$ and $\log$ "
    "act on each entry."
)
p = d.define("p", logistic(X @ w), of=w)
loss = d.define("L", -y.T @ log(p(w)) - (one - y).T @ log(one - p(w)), of=w)
scores = d.show(eq(loss(w), one.T @ log(one + exp(X @ w)) - y.T @ X @ w), "in terms of the scores")
gradient = (
    d.calc(derivative(loss(w), w))
    .eq(sum_over(i, (p(w)[i] - y[i]) * X[i, :].T), "each example pulls by its error")
    .eq(X.T @ (p(w) - y))
)

d.section("The Hessian")
d.say(r"The slopes of $\sigma$ at the scores go on a diagonal. They are largest where the model is least sure.")
S = d.define("S", diag(hadamard(p(w), one - p(w))))
jacobian = d.show(eq(derivative(p(w), w), S @ X), "the chain rule")
H = d.define("H", X.T @ S @ X)
hessian = d.calc(derivative(derivative(loss(w), w), w)).eq(X.T @ derivative(p(w), w)).eq(H, using=jacobian)
d.say("Its form is a sum of squares with positive weights, so the loss is convex.")
form = d.calc(v.T @ H @ v).eq(sum_over(i, p(w)[i] * (1 - p(w)[i]) * (X @ v)[i] ** 2)).ge(0)
convex = d.show(positive_semidefinite(H))
d.slip(positive_definite(H), "A feature that repeats another leaves a flat direction.", at={X: [[1, 1]], w: [0, 0]})
independent = d.assume(invertible(X.T @ X), "so the columns of $X$ are independent")
strictly_convex = d.show(positive_definite(H))

d.section("Newton's step")
d.say("Correct each score by its error, measured in units of its slope. That gives the working response $z$.")
z = d.define("z", X @ w + S.I @ (y - p(w)))
following = d.define("w_new", w - H.I @ derivative(loss(w), w), look=r"w_{\mathrm{new}}")
newton = (
    d.calc(following)
    .eq(H.I @ (H @ w + X.T @ (y - p(w))), using=gradient)
    .eq((X.T @ S @ X).I @ X.T @ S @ z, r"draw out $X^\top S$")
)
d.say("These are the normal equations for fitting $z$ with the weights $S$. No other $v$ fits it better.")
misfit = d.define("E", (z - X @ v).T @ S @ (z - X @ v), of=v)
best = H.I @ X.T @ S @ z
least_squares = (
    d.calc(misfit(v))
    .eq(misfit(best) + (v - best).T @ H @ (v - best), "complete the square")
    .ge(misfit(best), "which is the misfit of Newton's step", using=convex)
)


def reweighted_step(X: Any, y: Any, w: Any) -> Any:
    p = 1 / (1 + np.exp(-X @ w))
    S = np.diag(p * (1 - p))
    z = X @ w + np.linalg.solve(S, y - p)
    return np.linalg.solve(X.T @ S @ X, X.T @ S @ z)


def draw(figure: Any) -> None:
    random, line = np.random.default_rng(3), np.linspace(-3, 3, 100)
    feature = random.uniform(-3, 3, 40)
    labels = (random.random(40) < 1 / (1 + np.exp(1 - 2 * feature))).astype(float)
    design, steps = np.column_stack([np.ones(40), feature]), [np.zeros(2)]
    while len(steps) < 8:
        steps.append(to_function(newton.term, X, y, w)(design, labels, steps[-1]))
    fits, slopes = figure.subplots(1, 2)
    fits.plot(feature, labels, ".", color="grey")
    for count in (1, 2, 7):
        curve = to_function(p(w), X, w)(np.column_stack([np.ones(100), line]), steps[count])
        fits.plot(line, curve, label=f"step {count}")
    fits.set(xlabel="feature", ylabel="probability")
    fits.legend()
    slopes.semilogy([np.linalg.norm(to_function(gradient.term, X, y, w)(design, labels, at)) for at in steps], "o-")
    slopes.set(xlabel="step", ylabel="length of the gradient")


d.algorithm("One step of iteratively reweighted least squares", reweighted_step)
d.example("At $w = 0$ every probability is one half.", gradient, {X: [[1, 0], [1, 1], [1, 2]], y: [0, 1, 1], w: [0, 0]})
d.figure("The fit after some of Newton's steps, and how fast the gradient vanishes.", draw)
