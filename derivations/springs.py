"""Masses joined by springs: from Newton's and Hooke's laws to normal modes."""

from typing import Any

import numpy as np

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
from symeig.derivations import modal_ode

n, t = size("n"), scalar("t")
M, A, u, omega = matrix("M", n, n), matrix("A", n, n), vector("u", n), scalar("omega")
x, F = function("x", t, rows=n), function("F", t, rows=n)
acceleration = derivative(derivative(x(t), t), t)

derivation = d = Derivation(
    "Masses on springs",
    r"Each eigenpair $M^{-1}Au = -\omega^2 u$ of a system of masses and springs gives an oscillation "
    r"$\cos(\omega t)u$.",
)
d.say("The matrix $M$ holds the masses. Springs pull in proportion to their stretch, so the forces are linear in $x$.")
newton, hooke = for_all(t, eq(F(t), M @ acceleration)), for_all(t, eq(F(t), A @ x(t)))
with d.suppose(newton, hooke, reason="the laws of Newton and of Hooke"):
    motion = d.show(eq(M @ acceleration, A @ x(t)))
masses = d.assume(invertible(M))
d.say("With the velocity as a second unknown, the equation is of first order.")
v = d.define("v", derivative(x(t), t), of=t)
B = d.define("B", block([[0, identity(n)], [M.I @ A, 0]]))
state = block([[x(t)], [v(t)]])
first_order = d.show(iff(eq(M @ acceleration, A @ x(t)), eq(derivative(state, t), B @ state)))

d.section("Normal modes")
mode, nonzero = d.assume(eq(M.I @ A @ u, -(omega**2) * u)), d.assume(ne(u, 0))
turn = IMAGINARY_UNIT * omega
z = d.define("z", block([[u], [turn * u]]))
eigenpair = d.show(eq(B @ z, turn * z), using=mode)
eigenvalues = d.show(eigenvalue(turn, B) & eigenvalue(-turn, B))
d.say("$B$ need not have a basis of eigenvectors. But every sum of modes solves $y' = By$, and so does its real part.")
one_mode = modal_ode.real_solution.at({modal_ode.B: B, modal_ode.V: z, modal_ode.mu: turn, modal_ode.a: 1})
y = d.define("y", re(exp(turn * t) * z), of=t)
solves = d.show(eq(derivative(y(t), t), B @ y(t)), using=[one_mode, eigenpair])
d.say("Its upper half is the oscillation.")
wave = d.define("p", cos(omega * t) * u, of=t)
halves = d.show(eq(y(t), block([[wave(t)], [derivative(wave(t), t)]])))
oscillation = d.show(eq(M @ derivative(derivative(wave(t), t), t), A @ wave(t)), using=solves)

d.section("Three equal masses")
d.say("Two springs of stiffness 1 join three unit masses in a row. Each mass is pulled towards its neighbours.")
q = vector("q", 3)
K = d.define("K", block([[-1, 1, 0], [1, -2, 1], [0, 1, -1]]))
forces = d.show(eq(K @ q, as_term([-(q[0] - q[1]), -(q[1] - q[0]) - (q[1] - q[2]), -(q[2] - q[1])])), "Hooke's law")
shift, slow, fast = as_term([1, 1, 1]), as_term([1, 0, -1]), as_term([1, -2, 1])
d.show(eq(K @ slow, -slow), r"$\omega = 1$: the ends swing")
d.show(eq(K @ fast, -3 * fast), r"$\omega = \sqrt3$: the middle swings against the ends")
d.say(r"The third mode has $\omega = 0$. The free chain drifts at any steady speed, which no sum of modes does.")
drift = d.show(eq(derivative(derivative(t * shift, t), t), K @ (t * shift)))
fastest = d.define("f", cos(sqrt(3) * t) * fast, of=t)
instance = oscillation.at({M: identity(3), A: K, u: fast, omega: sqrt(3)})
chain = d.show(eq(derivative(derivative(fastest(t), t), t), K @ fastest(t)), using=instance)


def draw(figure: Any) -> None:
    times, stiffness = np.linspace(0, 8, 801), to_function(K)()
    for axes, (shape, frequency) in zip(
        figure.subplots(1, 2, sharey=True), [(slow, as_term(1)), (fast, sqrt(3))], strict=True
    ):
        proved = to_function(substitute(wave(t), {u: shape, omega: frequency}), t)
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


d.example("Acceleration and force agree in the fastest mode.", chain, {t: 1})
d.figure("The two oscillating modes (lines), and a numerical integration of the equations of motion (dots).", draw)
