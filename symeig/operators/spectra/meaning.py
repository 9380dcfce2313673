"""Eigenvalues. A spectrum is sorted by real part, and then by imaginary part."""

from symeig.core.building import IMAGINARY_UNIT, Operand, multiply, node
from symeig.core.counts import difference
from symeig.core.definitions import DEFINITIONS, PARTS
from symeig.core.existence import CONDITIONS
from symeig.core.formulas import conjunction, eq, exists, ne
from symeig.core.shapes import scalar_of_square, scalar_shape, square_shape
from symeig.core.signatures import declare, declare_property
from symeig.core.symbols import fresh, index, vector
from symeig.core.term import ONE, Formula, Term
from symeig.operators.complex_parts.meaning import im, re
from symeig.operators.ranges.meaning import max_over


def spectrum(matrix: Operand) -> Term:
    """The complex vector of all eigenvalues of a real matrix, with multiplicity.

    >>> from symeig import matrix, spectrum
    >>> spectrum(matrix("A", 2, 2)).shape
    (2, 1)
    """
    return node("spectrum", matrix)


def eigenvalues(matrix: Operand) -> Term:
    """The real vector of eigenvalues in increasing order. It exists if they are all real, as for a symmetric matrix.

    >>> from symeig import eigenvalues, matrix
    >>> eigenvalues(matrix("A", 2, 2))[0]
    λ₁(A)
    """
    return node("eigenvalues", matrix)


def largest_eigenvalue(matrix: Operand) -> Term:
    """The last of `eigenvalues`.

    >>> from symeig import largest_eigenvalue, matrix
    >>> largest_eigenvalue(matrix("A", 2, 2))
    λₘₐₓ(A)
    """
    return node("largest_eigenvalue", matrix)


def smallest_eigenvalue(matrix: Operand) -> Term:
    """The first of `eigenvalues`.

    >>> from symeig import matrix, smallest_eigenvalue
    >>> smallest_eigenvalue(matrix("A", 2, 2))
    λₘᵢₙ(A)
    """
    return node("smallest_eigenvalue", matrix)


def spectral_radius(matrix: Operand) -> Term:
    """The largest modulus in the spectrum.

    >>> from symeig import matrix, spectral_radius
    >>> spectral_radius(matrix("A", 2, 2)) < 1
    ρ(A) < 1
    """
    return node("spectral_radius", matrix)


def eigenvalue(value: Operand, matrix: Operand) -> Formula:
    """Some nonzero vector, complex if the value or the matrix is, has `matrix @ v = value * v`.

    >>> from symeig import eigenvalue, matrix, scalar
    >>> eigenvalue(scalar("lambda"), matrix("A", 2, 2))
    λ is an eigenvalue of A
    """
    return node("eigenvalue", value, matrix)


@DEFINITIONS.of("spectral_radius")
def _largest_modulus(matrix: Term) -> Term:
    i = fresh(index("i", matrix.rows), matrix.symbols)
    return max_over(i, abs(spectrum(matrix)[i]))


@DEFINITIONS.of("eigenvalue")
def _has_eigenvector(value: Term, matrix: Term) -> Formula:
    names = "uv" if value.is_complex or matrix.is_complex else "v"
    unknowns = [fresh(vector(name, matrix.rows), value.symbols | matrix.symbols) for name in names]
    v = unknowns[0] + IMAGINARY_UNIT * unknowns[1] if len(names) == 2 else unknowns[0]
    return exists(unknowns, conjunction([ne(v, 0), eq(multiply(matrix, v), multiply(value, v))]))


declare("spectrum", lambda A: (square_shape(A, "`spectrum`")[0], ONE), complex="makes")
declare("spectral_radius", scalar_of_square("`spectral_radius`"), complex="drops", real_form=1)
declare(
    "eigenvalue",
    lambda value, A: scalar_shape(value, role="an eigenvalue") and square_shape(A, "`eigenvalue`"),
    is_formula=True,
    complex="drops",
)
PARTS.add(spectrum=lambda A: (re(spectrum(A)), im(spectrum(A))))

declare("eigenvalues", lambda A: (square_shape(A, "an eigenvalue")[0], ONE))
declare("largest_eigenvalue smallest_eigenvalue", scalar_of_square("an eigenvalue"), complex="drops", real_form=1)
declare_property("real_spectrum", lambda A: square_shape(A, "an eigenvalue"), complex="drops", real_form=1)
CONDITIONS.of("eigenvalues largest_eigenvalue smallest_eigenvalue")(
    lambda A: [] if A.is_scalar and not A.is_complex else [node("real_spectrum", A)]
)
DEFINITIONS.add(
    eigenvalues=lambda A: A if A.is_scalar else None,
    largest_eigenvalue=lambda A: eigenvalues(A)[difference(A.rows, ONE), 0],
    smallest_eigenvalue=lambda A: eigenvalues(A)[0, 0],
    real_spectrum=lambda A: eq(im(spectrum(A)), 0),
)
