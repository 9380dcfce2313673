"""Sines and cosines of real scalars and square matrices, the arctangent, and π."""

from symeig.core.building import Operand
from symeig.core.shapes import scalar_of_scalar, square_shape
from symeig.core.signatures import declare
from symeig.core.term import SCALAR, Term, make
from symeig.operators.entrywise.meaning import lifted


def sin(term: Operand) -> Term:
    """The sine of a real scalar or, as a power series, of a square matrix; or of each entry of a vector.

    >>> from symeig import scalar, sin
    >>> sin(scalar("t"))
    sin(t)
    """
    return lifted("sin", term)


def cos(term: Operand) -> Term:
    """The cosine of a real scalar or, as a power series, of a square matrix; or of each entry of a vector.

    >>> from symeig import cos, scalar
    >>> cos(scalar("t"))
    cos(t)
    """
    return lifted("cos", term)


def sinh(term: Operand) -> Term:
    """The hyperbolic sine of a real scalar or, as a power series, of a square matrix; or of each entry of a vector.

    >>> from symeig import sinh, scalar
    >>> sinh(scalar("t"))
    sinh(t)
    """
    return lifted("sinh", term)


def cosh(term: Operand) -> Term:
    """The hyperbolic cosine of a real scalar or, as a power series, of a square matrix; or of each entry of a vector.

    >>> from symeig import cosh, scalar
    >>> cosh(scalar("t"))
    cosh(t)
    """
    return lifted("cosh", term)


def arctan(term: Operand) -> Term:
    """The angle between −π/2 and π/2 with this tangent, of a real scalar or of each entry of an array.

    >>> from symeig import arctan, scalar
    >>> arctan(scalar("t"))
    arctan(t)
    """
    return lifted("arctan", term, has_series=False)


declare("arctan", scalar_of_scalar("arctan"))
for _name in ("sin", "cos", "sinh", "cosh"):
    declare(_name, lambda term: square_shape(term, "a sine or cosine"), is_analytic=True)
declare("pi", lambda: SCALAR, is_analytic=True)


PI = make("pi")
