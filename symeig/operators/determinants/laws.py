"""The normal form and the derivative of a determinant, and the theorems that are cited of it."""

from symeig.core.building import block, diag, multiply, trace
from symeig.core.formulas import eq, exists, for_all, implies, invertible, ne
from symeig.core.term import Term
from symeig.kernel.calculus import SLOPES, Direction
from symeig.kernel.cited import CITED, A, B, C, Citation, D, a, i, j, n, one, x, y
from symeig.kernel.grids import Grid, scalar_grid
from symeig.kernel.normal_form import FORMS, Normaliser, as_atom
from symeig.operators.determinants.meaning import adjugate, det
from symeig.operators.ranges.meaning import product_over


@FORMS.of("det")
def _form(space: Normaliser, term: Term, square: Term) -> Grid:
    """A small matrix that is cut into entries has its determinant written out."""
    if (minor := space.minors(space.form(square))) is None:
        return as_atom(space, term, square, transposable=True)
    every = tuple(range(len(space.pieces(square.rows))))
    return scalar_grid(minor(every, every))


@FORMS.of("adjugate")
def _cofactors(space: Normaliser, term: Term, square: Term) -> Grid:
    return space.cofactors(space.form(square)) or as_atom(space, term, square, transposable=True)


@SLOPES.of("det")
def _slope(d: Direction, term: Term, square: Term) -> Term:
    if d.general:  # Jacobi's formula
        return trace(multiply(adjugate(square), d(square)))
    d.need(invertible(square))
    return multiply(term, trace(multiply(square.I, d(square))))


@SLOPES.of("adjugate")
def _slope_of_cofactors(d: Direction, _: Term, square: Term) -> Term:
    return d(multiply(det(square), square.I))


CITED.add(
    det_product=Citation(
        "the product rule for determinants",
        "The determinant of a product is the product of the determinants.",
        eq(det(A @ B), det(A) * det(B)),
    ),
    det_diagonal=Citation(
        "the determinant of a diagonal matrix",
        "The determinant of a diagonal matrix is the product of its diagonal entries.",
        eq(det(diag(x)), product_over(i, x[i])) & eq(det(a * one), a**n) & eq(det(one), 1),
    ),
    det_triangular=Citation(
        "the determinant of a block triangular matrix",
        "The determinant of a block triangular matrix is the product of those of its diagonal blocks.",
        eq(det(block([[A, C], [0, D]])), det(A) * det(D)),
    ),
    det_of_entries=Citation(
        "the determinant of a triangular matrix",
        "The determinant of a triangular matrix is the product of its diagonal entries.",
        implies(for_all((i, j), implies(i < j, eq(A[i, j], 0))), eq(det(A), product_over(i, A[i, i]))),
    ),
    laplace=Citation(
        "Laplace's expansion",
        "A row or column times its own cofactors gives the determinant, and times those of another gives zero.",
        eq(A @ adjugate(A), det(A) * one) & eq(adjugate(A) @ A, det(A) * one),
    ),
    determinant_lemma=Citation(
        "the matrix determinant lemma",
        "A change of rank one moves a determinant by the cofactors that it meets.",
        eq(det(A + x @ y.T), det(A) + y.T @ adjugate(A) @ x),
    ),
    singular=Citation(
        "the kernel of a singular matrix",
        "A matrix with determinant zero maps some nonzero vector to zero.",
        implies(eq(det(A), 0), exists(x, ne(x, 0) & eq(A @ x, 0))),
    ),
)
