"""The parts of a spectrum are atoms of its matrix, and two theorems say what eigenvalues there are."""

from symeig.core.building import diag
from symeig.core.formulas import eq, exists, for_all, iff, implies, orthogonal, symmetric
from symeig.core.term import Term
from symeig.kernel.cited import CITED, A, Citation, U, i, j, lam, z
from symeig.kernel.grids import Grid
from symeig.kernel.normal_form import FORMS, Normaliser, as_atom
from symeig.kernel.theorem import require
from symeig.operators.spectra.meaning import eigenvalue, spectrum


@FORMS.of("re im")
def _part_of_spectrum(space: Normaliser, term: Term, whole: Term) -> Grid:
    require(whole.op == "spectrum", "the parts of any other term are definitions")
    return as_atom(space, term, whole.args[0])


CITED.add(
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
