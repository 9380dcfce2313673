"""The parts of a spectrum are atoms of its matrix, and a few theorems say what eigenvalues there are."""

from symeig.core.building import diag, from_entries, node
from symeig.core.errors import Unsupported
from symeig.core.formulas import eq, exists, for_all, iff, implies, orthogonal, symmetric
from symeig.core.symbols import function
from symeig.core.term import Formula, Term
from symeig.kernel.calculus import SLOPES, Direction
from symeig.kernel.cited import CITED, LAWS, A, B, Citation, U, a, b, i, j, lam, n, one, t, z
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.complex_parts.meaning import re
from symeig.operators.determinants.meaning import det
from symeig.operators.ranges.meaning import product_over
from symeig.operators.spectra.meaning import eigenvalue, eigenvalues, spectrum

same_polynomial = for_all(t, eq(det(one + t * A), det(one + t * B)))
entry = function("f", i)
_sorted_entries = eigenvalues(diag(from_entries(i, entry(i))))


def _ordered(relation: str) -> Formula:
    return for_all((i, j), implies(i <= j, node(relation, entry(i), entry(j))))


@SLOPES.of("eigenvalues")
def _no_slope(_: Direction, __: Term, square: Term) -> Term:
    raise Unsupported(
        f"symeig does not differentiate the eigenvalues of `{square}`, or norms that are made of them: they have no "
        "derivative where two meet. Declare a simple eigenvalue and its vector as functions, with `A v = λ v`"
    )


FORMS.add(eigenvalues=as_atom)
LAWS.add(real_eigenvalues=eq(eigenvalues(A), re(spectrum(A))))
CITED.add(
    characteristic_factors=Citation(
        "the factors of the characteristic polynomial",
        "Over the complex numbers, the characteristic polynomial has one linear factor for each eigenvalue.",
        eq(det(a * one + b * A), product_over(i, a + b * spectrum(A)[i])),
    ),
    characteristic_polynomial=Citation(
        "the characteristic polynomial",
        "The eigenvalues are the roots of the characteristic polynomial, so it determines them.",
        implies(same_polynomial, eq(spectrum(A), spectrum(B))),
    ),
    diagonal_spectrum=Citation(
        "the eigenvalues of a diagonal matrix",
        "The eigenvalues of a diagonal matrix are its diagonal entries, sorted.",
        implies(_ordered("le"), eq(_sorted_entries[j], entry(j)))
        & implies(_ordered("ge"), eq(_sorted_entries[j], entry(n - 1 - j))),
    ),
    spectral=Citation(
        "the spectral theorem",
        "A symmetric matrix has an orthonormal basis of eigenvectors, with the eigenvalues in increasing order.",
        implies(
            symmetric(A),
            exists(
                (U, lam),
                orthogonal(U) & eq(A, U @ diag(lam) @ U.T) & for_all((i, j), implies(i <= j, lam[i] <= lam[j])),
            ),
        ),
    ),
    spectrum=Citation(
        "the existence of eigenvalues",
        r"A real $n \times n$ matrix has $n$ complex eigenvalues, counted with multiplicity.",
        iff(eigenvalue(z, A), exists(i, eq(z, spectrum(A)[i]))),
    ),
)
