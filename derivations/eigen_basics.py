"""Eigenvectors and their scale, the spectral radius, and what symmetry adds."""

from symeig import (
    Derivation,
    conj,
    eigenvalue,
    eq,
    im,
    implies,
    index,
    matrix,
    ne,
    norm,
    scalar,
    size,
    spectral_radius,
    spectrum,
    symmetric,
    vector,
)

n = size("n")
i = index("i", n)
A = matrix("A", n, n)
z, lam, c = vector("z", n, complex=True), scalar("lambda", complex=True), scalar("c", complex=True)
x, y, alpha, beta = vector("x", n), vector("y", n), scalar("alpha"), scalar("beta")
eigenpair = ne(z, 0), eq(A @ z, lam * z)

derivation = d = Derivation(
    "Eigenvalues and eigenvectors",
    "An eigenvector can be normalised, and no eigenvalue exceeds the spectral radius. A symmetric matrix has real "
    "eigenvalues, and orthogonal eigenvectors for distinct ones.",
)
d.say(r"The matrix $A$ is real. Its eigenvalue $\lambda$, the eigenvector $z$ and the factor $c$ may be complex.")

d.section("Scale does not matter")
with d.suppose(*eigenpair):
    d.say("A nonzero multiple of an eigenvector is one too.")
    multiple = d.show(implies(ne(c, 0), ne(c * z, 0) & eq(A @ (c * z), lam * (c * z))))
    d.say("So we may always take one of length 1.")
    u = d.define("u", z / norm(z))
    normalised = d.show(eq(A @ u, lam * u) & eq(norm(u) ** 2, 1))

d.section("The spectral radius")
d.say(r"The spectrum lists all eigenvalues, and the spectral radius $\rho(A)$ is the largest of their moduli.")
with d.suppose(eigenvalue(lam, A)):
    d.obtain(i, eq(lam, spectrum(A)[i]))
    radius = d.calc(abs(lam)).eq(abs(spectrum(A)[i])).le(spectral_radius(A))

d.section("Symmetric matrices")
d.slip(
    implies(ne(z, 0) & eq(A @ z, lam * z), eq(im(lam), 0)),
    "A quarter turn is real, and leaves no real direction in place.",
    at={A: [[0, -1], [1, 0]], z: [1, -1j], lam: 1j},
)
d.slip(
    implies(ne(z, 0), ne(z.T @ z, 0)),
    r"The squared length of a complex vector is $z^{\mathsf H} z$, with the conjugate transpose.",
    at={z: [1, 1j]},
)
is_symmetric = d.assume(symmetric(A))
with d.suppose(*eigenpair):
    both_ways = d.calc(lam * z.H @ z).eq(z.H @ A @ z).eq((A @ z).H @ z, "$A$ is real").eq(conj(lam) * z.H @ z)
    real = d.show(eq(im(lam), 0), r"$z^{\mathsf H} z$ is not zero", using=both_ways)
d.say("The same trick, with two eigenvectors, shows that they are orthogonal.")
with d.suppose(eq(A @ x, alpha * x), eq(A @ y, beta * y), ne(alpha, beta)):
    both_ways = d.calc(alpha * x.T @ y).eq((A @ x).T @ y).eq(x.T @ (A @ y)).eq(beta * x.T @ y)
    orthogonal = d.show(eq(x.T @ y, 0), using=both_ways)
