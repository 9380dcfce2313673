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

derivation = d = Derivation(
    "Eigenvalues and eigenvectors",
    "An eigenvector can be normalised, and no eigenvalue exceeds the spectral radius. A symmetric matrix has real "
    "eigenvalues, and orthogonal eigenvectors for distinct ones.",
)
d.say(r"The matrix $A$ is real. The vector $z$ and the numbers $\lambda$ and $c$ may be complex.")
eigenpair = ne(z, 0), eq(A @ z, lam * z)

d.section("Scale does not matter")
with d.suppose(*eigenpair):
    multiple = d.show(eq(A @ (c * z), lam * (c * z)))
    lengths = d.show(eq(norm(c * z) ** 2, abs(c) ** 2 * norm(z) ** 2))
    still_nonzero = d.show(implies(ne(c, 0), ne(c * z, 0)), using=lengths)
    unit = d.define("u", z / norm(z))
    has_length = d.show(norm(z) > 0)
    normalised = d.show(eq(A @ unit, lam * unit) & eq(norm(unit) ** 2, 1))

d.section("The spectral radius")
d.say("The spectrum lists all eigenvalues, and the spectral radius is the largest of their moduli.")
with d.suppose(eigenvalue(lam, A)):
    listed = d.obtain(i, eq(lam, spectrum(A)[i]))
    chain = d.calc(abs(lam)).eq(abs(spectrum(A)[i])).le(spectral_radius(A))
    radius = d.show(abs(lam) <= spectral_radius(A), using=chain)

d.section("Symmetric matrices")
is_symmetric = d.assume(symmetric(A))
with d.suppose(*eigenpair):
    d.say("The conjugate transpose is needed here: $z^T z$ can vanish for a complex $z$ that is not zero.")
    both_ways = (
        d.calc(lam * z.H @ z).eq(z.H @ A @ z).eq((A @ z).H @ z, "$A$ is real and symmetric").eq(conj(lam) * z.H @ z)
    )
    real = d.show(eq(im(lam), 0), using=both_ways)
with d.suppose(eq(A @ x, alpha * x), eq(A @ y, beta * y), ne(alpha, beta)):
    d.calc(alpha * x.T @ y).eq((A @ x).T @ y).eq(x.T @ (A @ y)).eq(beta * x.T @ y)
    orthogonal = d.show(eq(x.T @ y, 0))
