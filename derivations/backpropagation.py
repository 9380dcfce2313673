"""The gradients of a network of two layers, from its output back to its input."""

from typing import Any

import numpy as np

from symeig import HALF, Derivation, derivative, eq, hadamard, logistic, matrix, norm, ones, sizes, vector

n, h, m = sizes("n h m")
x, y = vector("x", n), vector("y", m)
W1, b1, W2, b2 = matrix("W_1", h, n), vector("b_1", h), matrix("W_2", m, h), vector("b_2", m)

derivation = d = Derivation(
    "Backpropagation",
    "The gradient of a layer's weights is its delta times its input, and each delta comes from the one after it.",
)
d.say(r"The network takes $x$ through a hidden layer, with the logistic function $\sigma$, to $z_2$. It aims at $y$.")
z1 = d.define("z_1", W1 @ x + b1)
a = d.define("a", logistic(z1))
z2 = d.define("z_2", W2 @ a + b2)
loss = d.define("L", HALF * norm(z2 - y) ** 2)

d.section("The deltas")
d.say("A layer's delta says how the loss changes with that layer's $z$.")
delta1, delta2 = d.define("delta_1", derivative(loss, z1)), d.define("delta_2", derivative(loss, z2))
output_delta = d.derive(eq(delta2, z2 - y))
d.say("The hidden layer acts on the loss only through $z_2$, so its delta comes from that one.")
hidden_delta = d.derive(eq(delta1, hadamard(W2.T @ delta2, hadamard(a, ones(h) - a))))

d.section("The gradients")
output_weights = d.derive(eq(derivative(loss, W2), delta2 @ a.T))
output_bias = d.derive(eq(derivative(loss, b2), delta2))
d.say("The first layer goes the same way.")
hidden_weights = d.derive(eq(derivative(loss, W1), delta1 @ x.T))
hidden_bias = d.derive(eq(derivative(loss, b1), delta1))


def gradients(W_1: Any, b_1: Any, W_2: Any, b_2: Any, x: Any, y: Any) -> Any:
    a = 1 / (1 + np.exp(-(W_1 @ x + b_1)))
    delta_2 = W_2 @ a + b_2 - y
    delta_1 = (W_2.T @ delta_2) * a * (1 - a)
    return np.outer(delta_1, x), delta_1, np.outer(delta_2, a), delta_2


d.algorithm("One pass forward and one back, for the gradients by $W_1$, $b_1$, $W_2$ and $b_2$", gradients)
