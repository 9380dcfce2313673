"""Binders of an index, with a scalar body."""

from collections.abc import Callable

from symeig.core.building import Operand, diag, from_entries, node
from symeig.core.counts import at_most, is_dimension
from symeig.core.definitions import DEFINITIONS, PARTS, parts
from symeig.core.errors import ShapeError, Unsupported
from symeig.core.shapes import scalar_shape
from symeig.core.signatures import declare
from symeig.core.term import ONE, Shape, Term
from symeig.operators.determinants.meaning import det


def product_over(index: Term, body: Operand) -> Term:
    """The product of a scalar over every value of an index.

    >>> from symeig import index, product_over, vector
    >>> i, x = index("i", 3), vector("x", 3)
    >>> product_over(i, x[i])
    Π_{i=1}^3 xᵢ
    """
    return node("product", index, body)


def max_over(index: Term, body: Operand) -> Term:
    """The largest value of a scalar over an index.

    >>> from symeig import index, max_over, vector
    >>> i, x = index("i", 3), vector("x", 3)
    >>> max_over(i, abs(x[i]))
    max_{1≤i≤3} |xᵢ|
    """
    return node("max", index, body)


def min_over(index: Term, body: Operand) -> Term:
    """The smallest value of a scalar over an index.

    >>> from symeig import index, min_over, vector
    >>> i, x = index("i", 3), vector("x", 3)
    >>> min_over(i, x[i])
    min_{1≤i≤3} xᵢ
    """
    return node("min", index, body)


def maximum(one: Operand, other: Operand) -> Term:
    """The larger of two scalars.

    >>> from symeig import maximum, scalar
    >>> maximum(scalar("t"), 0)
    max(t, 0)
    """
    return node("maximum", one, other)


def minimum(one: Operand, other: Operand) -> Term:
    """The smaller of two scalars.

    >>> from symeig import minimum, scalar
    >>> minimum(scalar("t"), 0)
    min(t, 0)
    """
    return node("minimum", one, other)


def _product(index: Term, body: Term) -> Shape:
    if body.is_complex and not is_dimension(index.args[0]):
        raise Unsupported(f"a product of complex numbers must run over a size, and `{index}` does not")
    return scalar_shape(body, role="the body of a product")


def _extreme(name: str) -> Callable[[Term, Term], Shape]:
    def shape(index: Term, body: Term) -> Shape:
        if not at_most(ONE, index.args[0]):
            raise ShapeError(f"the range of `{index}` may be empty, so it has no {name}")
        return scalar_shape(body, role=f"the body of a {name}")

    return shape


declare("product", _product, binds=1, complex="keeps", is_analytic=True)
PARTS.add(product=lambda index, body: parts(det(diag(from_entries(index, body)))))
declare("max", _extreme("max"), binds=1)
declare("min", _extreme("min"), binds=1)
declare("maximum minimum", lambda a, b: scalar_shape(a, b, role="each argument of a maximum or minimum"))
DEFINITIONS.add(
    min=lambda index, body: -max_over(index, -body),
    maximum=lambda a, b: (a + b + abs(a - b)) / 2,
    minimum=lambda a, b: (a + b - abs(a - b)) / 2,
)
