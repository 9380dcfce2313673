"""Least squares is the best linear unbiased estimator, and its residual estimates the noise."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    covariance,
    eq,
    expectation,
    for_all,
    identity,
    implies,
    invertible,
    matrix,
    norm,
    positive_semidefinite,
    random_variable,
    scalar,
    sizes,
    trace,
    variance,
    vector,
)

n, p = sizes("n p")
X, C = matrix("X", n, p), matrix("C", p, n)
beta, b, a, sigma = vector("beta", p), vector("b", p), vector("a", p), scalar("sigma")
noise = random_variable("varepsilon", n)

derivation = d = Derivation(
    "The Gauss–Markov theorem",
    "With uncorrelated noise of equal variance, least squares is unbiased, and no linear unbiased estimator has a "
    "smaller covariance. The noise need not be Gaussian.",
)
d.say(r"The design $X$ is fixed, and its columns are independent. Only the noise $\varepsilon$ is random.")
regular = d.assume(invertible(X.T @ X))
centred = d.assume(eq(expectation(noise), 0))
white = d.assume(eq(covariance(noise), sigma**2 * identity(n)))
y = d.define("y", X @ beta + noise)
L = d.define("L", (X.T @ X).I @ X.T)
estimate = d.define("beta_hat", L @ y, look=r"\hat\beta")

d.section("Mean and covariance")
error = d.calc(estimate).eq(L @ X @ beta + L @ noise).eq(beta + L @ noise, "since $LX = I$", using=regular)
unbiased = d.calc(expectation(estimate)).eq(beta + L @ expectation(noise), using=error).eq(beta, using=centred)
spread = (
    d.calc(covariance(estimate))
    .eq(L @ covariance(noise) @ L.T, "constants shift nothing")
    .eq(sigma**2 * L @ L.T, using=white)
    .eq(sigma**2 * (X.T @ X).I, using=regular)
)

d.section("No linear unbiased estimator does better")
d.say(r"An estimator $Cy$ has the mean $CX\beta$. So it is unbiased, whatever $\beta$ is, only if $CX = I$.")
linear_mean = d.show(eq(expectation(C @ y), C @ X @ beta), using=centred)
left_inverse = d.show(implies(for_all(b, eq(C @ X @ b, b)), eq(C @ X, identity(p))))
D = d.define("D", C - L)
with d.suppose(eq(C @ X, identity(p))) as is_unbiased:
    d.say("What it adds to least squares does not see the signal, so the cross terms vanish.")
    blind = d.show(eq(D @ X, 0), using=[is_unbiased, regular])
    excess = (
        d.calc(covariance(C @ y))
        .eq(sigma**2 * (L + D) @ (L + D).T, using=white)
        .eq(sigma**2 * L @ L.T + sigma**2 * D @ D.T, using=blind)
        .eq(covariance(estimate) + sigma**2 * D @ D.T, using=white)
    )
    best = d.show(positive_semidefinite(covariance(C @ y) - covariance(estimate)), using=excess)
    each_combination = (
        d.calc(variance(a.T @ C @ y))
        .eq(a.T @ covariance(C @ y) @ a)
        .eq(a.T @ covariance(estimate) @ a + sigma**2 * norm(D.T @ a) ** 2, using=excess)
        .ge(a.T @ covariance(estimate) @ a)
        .eq(variance(a.T @ estimate))
    )

d.section("The variance of the noise")
M = d.define("M", identity(n) - X @ L)
residual = d.show(eq(y - X @ estimate, M @ noise), "the fit removes the signal", using=regular)
residual_sum = (
    d.calc(expectation(norm(y - X @ estimate) ** 2))
    .eq(expectation(noise.T @ M.T @ M @ noise), using=regular)
    .eq(sigma**2 * trace(M.T @ M), using=[centred, white])
    .eq((n - p) * sigma**2, "the trace of a projection is its rank", using=regular)
)
d.say("So with $n > p$, dividing by $n - p$ gives an unbiased estimate, and dividing by $n$ one that is too small.")
s2 = d.define("s_squared", norm(y - X @ estimate) ** 2 / (n - p), look="s^2")
noise_estimate = d.show(eq(expectation(s2), sigma**2), using=residual_sum)


def least_squares(X: Any, y: Any) -> Any:
    n, p = X.shape
    beta = np.linalg.inv(X.T @ X) @ X.T @ y
    r = y - X @ beta
    return beta, r @ r / (n - p)


d.algorithm("The coefficients, and the variance of the noise", least_squares)
