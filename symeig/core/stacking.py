"""Matrices as columns: the way back from `vec`, the commutation matrix, and derivatives by vec(X)."""

from symeig.core.building import Operand, as_term, derivative, identity, kron, multiply, named, sum_over, vec
from symeig.core.counts import is_dimension, product, total
from symeig.core.errors import ShapeError
from symeig.core.shapes import describe
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, index, vector
from symeig.core.term import ONE, Term


def unvec(column: Operand, rows: Operand, columns: Operand) -> Term:
    """The matrix of this shape whose `vec` is the column.

    >>> from symeig import unvec, vector
    >>> unvec(vector("x", 6), 2, 3)
    vec⁻¹(x)
    """
    column, rows, columns = as_term(column), total(as_term(rows)), total(as_term(columns))
    if column.shape != (product(rows, columns), ONE):
        raise ShapeError(
            f"a {rows}×{columns} matrix needs a column of {product(rows, columns)}, but {describe(column)}"
        )
    j = fresh(index("j", columns), column.symbols | rows.symbols | columns.symbols)
    unit = identity(columns)[j, :]
    one_column = multiply(multiply(kron(unit, identity(rows)), column), unit)
    return named("unvec", sum_over(j, one_column), column, look=r"\mathrm{vec}^{-1}(#1)")


def commutation(rows: Operand, columns: Operand) -> Term:
    """The permutation matrix that takes vec(X) to vec(Xᵀ), for an X of this shape.

    >>> from symeig import commutation, sizes
    >>> commutation(*sizes("m n")).shape
    (mn, mn)
    """
    rows, columns = total(as_term(rows)), total(as_term(columns))
    i = fresh(index("i", rows), rows.symbols | columns.symbols)
    unit = identity(rows)[:, i]
    return named("K", sum_over(i, kron(unit, identity(columns), unit.T)), rows, columns, look="K_{#1,#2}")


def commuted_sides(term: Term) -> tuple[Term, ...]:
    """The two sizes of a commutation matrix, and nothing for any other term."""
    sides = term.args[1:] if term.op == "named" and term.name == "K" else ()
    return sides if len(sides) == 2 and all(map(is_dimension, sides)) and term is commutation(*sides) else ()


def derivative_by_vec(body: Term, stacked: Term) -> Term:
    """The derivative by vec(X) is that by a vector x, with the matrix whose `vec` is x in place of X."""
    (matrix,) = stacked.args
    if body.is_scalar:
        meaning = vec(derivative(body, matrix))
    else:
        x = fresh(vector("x", stacked.rows), body.symbols | stacked.symbols)
        meaning = derivative(substitute(body, {matrix: unvec(x, *matrix.shape)}), x, at=stacked)
    return named("∂", meaning, body, stacked, look=r"\frac{\partial (#1)}{\partial #2}")
