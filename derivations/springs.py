"""Masses joined by springs: from Newton's and Hooke's laws to normal modes."""

from typing import Any

import numpy as np
from symeig.derivations import modal_ode

from symeig import (
    IMAGINARY_UNIT,
    Derivation,
    as_term,
    block,
    cos,
    derivative,
    eigenvalue,
    eq,
    exp,
    for_all,
    function,
    identity,
    iff,
    invertible,
    matrix,
    ne,
    re,
    scalar,
    size,
    sqrt,
    substitute,
    to_function,
    vector,
)

n, t = size("n"), scalar("t")
M, A, u, omega = matrix("M", n, n), matrix("A", n, n), vector("u", n), scalar("omega")
x, F = function("x", t, rows=n), function("F", t, rows=n)
acceleration = derivative(derivative(x(t), t), t)

derivation = d = Derivation(
    "Masses on springs",
    r"Each eigenpair $M^{-1}Au = -\omega^2 u$ of a system of masses and springs gives an oscillation $\cos(\omega t)u$.",
)
d.say(
    "The matrix $M$ holds the masses. Each spring pulls in proportion to its stretch, so the forces are linear in $x$."
)
with d.suppose(
    for_all(t, eq(F(t), M @ acceleration)), for_all(t, eq(F(t), A @ x(t))), reason="the laws of Newton and Hooke"
):
    motion = d.show(eq(M @ acceleration, A @ x(t)))
masses = d.assume(invertible(M))
v = d.define("v", derivative(x(t), t), of=t)
B = d.define("B", block([[0, identity(n)], [M.I @ A, 0]]))
state = block([[x(t)], [v(t)]])
first_order = d.show(iff(eq(M @ acceleration, A @ x(t)), eq(derivative(state, t), B @ state)))

d.section("Normal modes")
mode, nonzero = d.assume(eq(M.I @ A @ u, -(omega**2) * u)), d.assume(ne(u, 0))
turn = IMAGINARY_UNIT * omega
z = d.define("z", block([[u], [turn * u]]))
eigenpair = d.show(eq(B @ z, turn * z))
eigenvalues = d.show(eigenvalue(turn, B) & eigenvalue(-turn, B), "the second by conjugation")
d.say(
    "A free chain can drift, so $B$ has no basis of eigenvectors. But any one eigenpair gives a solution: its real part."
)
one_mode = modal_ode.real_solution.at({modal_ode.B: B, modal_ode.Z: z, modal_ode.mu: turn, modal_ode.a: 1})
swing = d.define("y", re(exp(turn * t) * z), of=t)
solves = d.show(eq(derivative(swing(t), t), B @ swing(t)), using=[one_mode, eigenpair])
wave = cos(omega * t) * u
d.show(eq(swing(t), block([[wave], [derivative(wave, t)]])))
oscillation = d.show(eq(M @ derivative(derivative(wave, t), t), A @ wave), using=solves)

d.section("Three equal masses")
d.say("Two springs of stiffness 1 join three unit masses in a row, with both ends free.")
K = d.define("K", block([[-1, 1, 0], [1, -2, 1], [0, 1, -1]]))
modes = [(as_term([1, 1, 1]), as_term(0)), (as_term([1, 0, -1]), as_term(1)), (as_term([1, -2, 1]), sqrt(3))]
for (shape, frequency), name in zip(
    modes, ("a shift", "the ends swing", "the middle swings against the ends"), strict=True
):
    d.show(eq(K @ shape, -(frequency**2) * shape), name)
chain = d.use(oscillation.at({M: identity(3), A: K, u: modes[2][0], omega: sqrt(3)}))


def draw(figure: Any) -> None:
    times, stiffness = np.linspace(0, 8, 801), to_function(K)()
    for axes, (shape, frequency) in zip(figure.subplots(1, 2, sharey=True), modes[1:], strict=True):
        proved = to_function(substitute(wave, {u: shape, omega: frequency}), t)
        position, velocity, path = proved(0), np.zeros(3), []
        for _ in times:  # the leapfrog method, which knows nothing of modes
            path.append(position)
            velocity = velocity + 0.005 * stiffness @ position
            position = position + 0.01 * velocity
            velocity = velocity + 0.005 * stiffness @ position
        for mass in range(3):
            axes.plot(times[::4], [proved(time)[mass] + 4 * mass for time in times[::4]], color=f"C{mass}")
            axes.plot(times[::40], np.array(path)[::40, mass] + 4 * mass, ".", color=f"C{mass}")
        axes.set(
            xlabel="$t$",
            title=rf"$\omega = {frequency.latex()}$",
            yticks=[0, 4, 8],
            yticklabels=["$x_1$", "$x_2$", "$x_3$"],
        )


d.example("The fastest mode after one unit of time:", chain, {t: 1})
d.figure("The two oscillating modes (lines), and a numerical integration of the equations of motion (dots).", draw)
