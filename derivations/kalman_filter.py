"""One step of the Kalman filter: the linear update whose error has the least mean square."""

from typing import Any

import numpy as np

from symeig import (
    Derivation,
    covariance,
    derivative,
    eq,
    expectation,
    identity,
    matrix,
    norm,
    positive_definite,
    positive_semidefinite,
    random_variable,
    sizes,
    trace,
)

n, m = sizes("n m")
F, P, Q, M = (matrix(name, n, n) for name in "FPQM")
H, R, G = matrix("H", m, n), matrix("R", m, m), matrix("G", n, m)
e, guess = random_variable("e", n), random_variable("x_hat", n, look=r"\hat x")
u, w, v, one = random_variable("u", n), random_variable("w", n), random_variable("v", m), identity(n)

derivation = d = Derivation(
    "The Kalman filter",
    "Predict with the model, and correct by a gain times what the measurement did not confirm. "
    "One gain makes the error least, whatever the distribution of the noise.",
)
d.section("Prediction")
d.say(r"The state is $\hat x + e$: an estimate, and an error with covariance $P$. The model adds the noise $w$.")
known = d.assume(eq(covariance(e), P))
process = d.assume(eq(covariance(w), Q))
fresh = d.assume(eq(covariance(e, w), 0))
prediction = (
    d.calc(covariance(F @ (guess + e) + w - F @ guess))
    .eq(covariance(F @ e + w))
    .eq(F @ covariance(e) @ F.T + covariance(w), "the noise is new", using=fresh)
    .eq(F @ P @ F.T + Q, using=[known, process])
)

d.section("Correction with any gain")
d.say(
    r"From here on $\hat x$ is the prediction, $u$ its error, and $M$ that covariance. The sensor adds the noise $v$."
)
centred = [d.assume(eq(expectation(u), 0)), d.assume(eq(expectation(v), 0))]
prior = d.assume(eq(covariance(u), M))
sensor = d.assume(eq(covariance(v), R))
unrelated = d.assume(eq(covariance(u, v), 0))
x = d.define("x", guess + u)
z = d.define("z", H @ x + v)
d.say("Move the prediction by a gain $G$ times the surprise.")
after = d.define("e_plus", x - (guess + G @ (z - H @ guess)), look="e^+")
J = d.define("J", (one - G @ H) @ M @ (one - G @ H).T + G @ R @ G.T, of=G)
update = d.show(eq(after, (one - G @ H) @ u - G @ v))
unbiased = d.show(eq(expectation(after), 0), using=centred)
joseph = (
    d.calc(covariance(after))
    .eq((one - G @ H) @ covariance(u) @ (one - G @ H).T + G @ covariance(v) @ G.T, using=unrelated)
    .eq(J(G), "Joseph's form", using=[prior, sensor])
)
mean_square = (
    d.calc(expectation(norm(after) ** 2)).eq(trace(covariance(after)), using=unbiased).eq(trace(J(G)), using=joseph)
)

d.section("The best gain")
noisy = d.assume(positive_definite(R))
semidefinite = d.show(positive_semidefinite(M), "it is a covariance", using=prior)
S = d.define("S", H @ M @ H.T + R)
K = d.define("K", M @ H.T @ S.I)
innovation = d.show(positive_definite(S), using=[semidefinite, noisy])
slope = d.show(eq(derivative(trace(J(G)), G), 2 * (G @ S - M @ H.T)), using=[semidefinite, noisy])
d.say("It vanishes at $K$. Completing the square shows that this is the minimum.")
square = d.show(eq(J(G) - J(K), (G - K) @ S @ (G - K).T), using=[semidefinite, noisy])
smallest = d.show(positive_semidefinite((G - K) @ S @ (G - K).T), using=innovation)
best_gain = (
    d.calc(trace(J(G))).eq(trace(J(K)) + trace((G - K) @ S @ (G - K).T), using=square).ge(trace(J(K)), using=smallest)
)

d.section("Shorter forms")
d.say("These hold for the best gain alone. In floating point, Joseph's form is the one that stays semidefinite.")
symmetry = [semidefinite, noisy]
short_form = d.calc(J(K)).eq(M - K @ S @ K.T, using=symmetry).eq((one - K @ H) @ M, using=symmetry)
d.say("Where $M$ has an inverse, the measurement adds its information to that of the prediction.")
information_form = d.show(eq((one - K @ H) @ M, (M.I + H.T @ R.I @ H).I))
gain_by_information = d.show(eq(K, (one - K @ H) @ M @ H.T @ R.I))


def kalman_step(x: Any, P: Any, z: Any, F: Any, Q: Any, H: Any, R: Any) -> Any:
    x = F @ x
    M = F @ P @ F.T + Q
    K = M @ H.T @ np.linalg.inv(H @ M @ H.T + R)
    x = x + K @ (z - H @ x)
    A = np.eye(len(x)) - K @ H
    P = A @ M @ A.T + K @ R @ K.T
    return x, P


d.algorithm("One step of the filter", kalman_step)
