"""The signatures of what the engines know by name: the ring of matrices with its order, derivatives, and logic.

part(matrix, first row, rows, first column, columns)   block(*blocks, row by row)   build(i, j, entry)
below(i, j): 1 if i < j, and else 0
named(meaning, *arguments shown)   apply(function, *arguments)   complex(real part, imaginary part)
derivative(x, body, point): by a scalar it has the shape of the body, of a scalar it has the shape of x, and of a
column by a column it is the Jacobian   tends(natural, sequence, limit)   differentiable(x, body): at every x
"""

from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from symeig.core.counts import at_most, fits, integer, linear, product, total
from symeig.core.errors import LimitExceeded, ShapeError, Unsupported
from symeig.core.limits import MAX_NUMBER_BITS
from symeig.core.shapes import common_shape, describe, dimensions, scalar_of_square, scalar_shape, square_shape
from symeig.core.signatures import EVERY, declare, declare_property
from symeig.core.term import ONE, SCALAR, Shape, Term


def _counts(*terms: Term) -> Shape:
    for term in terms:
        if linear(term) is None:
            raise ShapeError(f"`{term}` is not a whole number made of sizes and indices")
    return SCALAR


def _product(*factors: Term) -> Shape:
    chain = [factor for factor in factors if factor.shape != SCALAR]
    for left, right in pairwise(chain):
        if left.columns is not right.rows:
            raise ShapeError(f"cannot multiply: {describe(left)}, but {describe(right)}")
    return (chain[0].rows, chain[-1].columns) if chain else SCALAR


def _block(grid: Any, *blocks: Term) -> Shape:
    if not (isinstance(grid, tuple) and min(grid) > 0 and grid[0] * (width := grid[1]) == len(blocks)):
        raise ShapeError(f"{len(blocks)} blocks do not fill a grid of {grid}")
    for place, block in enumerate(blocks):
        beside, above = blocks[place - place % width], blocks[place % width]
        if block.rows is not beside.rows or block.columns is not above.columns:
            other = beside if block.rows is not beside.rows else above
            raise ShapeError(f"the blocks do not line up: {describe(other)}, but {describe(block)}")
    return dimensions(total(*(b.rows for b in blocks[::width])), total(*(b.columns for b in blocks[:width])))


def _part(whole: Term, top: Term, rows: Term, left: Term, columns: Term) -> Shape:
    for first, length, side in ((top, rows, whole.rows), (left, columns, whole.columns)):
        if at_most(first, integer(-1)) or at_most(side, total(first, length), 1):
            raise ShapeError(f"position {first} (counting from 0) is out of range: {describe(whole)}")
    return dimensions(rows, columns)


def _derivative(variable: Term, body: Term, point: Term) -> Shape:
    if not fits(variable, point):
        raise ShapeError(f"a derivative is taken by a real symbol, at a point of its shape, not by `{variable}`")
    if variable.is_scalar or body.is_scalar:
        return body.shape if variable.is_scalar else variable.shape
    if body.columns is ONE and variable.columns is ONE:
        return body.rows, variable.rows
    raise Unsupported(f"this derivative is not a matrix: {describe(body)} and {describe(variable)}")


def _number(value: object) -> Shape:
    if type(value) is not Fraction:
        raise ShapeError(f"{value!r} is not a rational number")
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_NUMBER_BITS:
        raise LimitExceeded(f"a number has more than {MAX_NUMBER_BITS} bits")
    return SCALAR


def _function(rows: Term, columns: Term, *parameters: Term) -> Shape:
    if any(parameter.op not in ("real", "natural", "index") for parameter in parameters):
        raise ShapeError("the parameters of a function must be symbols, and no sizes")
    return dimensions(rows, columns)


def _apply(function: Term, *given: Term) -> Shape:
    if function.op != "function":
        raise ShapeError(f"`{function}` is not a function; write * or @ for a product")
    arguments, parameters = list(given), list(function.args[2:])
    if len(parameters) != len(arguments) or not all(map(fits, parameters, arguments)):
        raise ShapeError(f"the arguments {arguments} do not fit the parameters {parameters} of {function.name}")
    return function.shape


def _power(base: Term, exponent: Term) -> Shape:
    scalar_shape(exponent, role="an exponent")
    if (base.is_complex or exponent.is_complex or not base.is_scalar) and linear(exponent) is None:
        kind = "a complex power" if base.is_scalar else "a matrix"
        raise Unsupported(f"the exponent of {kind} must be a whole number, not `{exponent}`")
    return square_shape(base, "`power`")


def _diag(vector: Term) -> Shape:
    if vector.columns is not ONE:
        raise ShapeError(f"diag needs a column vector, but {describe(vector)}")
    return vector.rows, vector.rows


def _build(row: Term, column: Term, entry: Term) -> Shape:
    if row is column:
        raise ShapeError(f"`{row}` cannot run over both the rows and the columns")
    return scalar_shape(entry, role="an entry") and dimensions(row.args[0], column.args[0])


def _declare_square_property(name: str) -> None:
    declare_property(
        name, lambda matrix: square_shape(matrix, f"`{name}`"), complex="refuses" if name == "orthogonal" else "drops"
    )


declare("number", _number, has_data=True)
declare("size natural", lambda: SCALAR)
declare("index", lambda length: _counts(length))
declare("delta below", lambda i, j: _counts(i, j))
declare("real zeros ones", dimensions)
declare("identity", lambda size: dimensions(size, size))
declare("function", _function)
declare("apply", _apply)
declare("dot", lambda a, b: common_shape(a, b, action="take a dot product") and SCALAR, is_product=True)
declare("complex", lambda a, b: common_shape(a, b, action="combine entry by entry"), linear=EVERY, complex="makes")

declare("named", lambda meaning, *_: meaning.shape, complex="keeps")
declare("derivative", _derivative, binds=1, variables=("real",), linear=slice(1, 2), complex="keeps")

_declare = partial(declare, complex="keeps", is_analytic=True)
_declare("inverse", lambda matrix: square_shape(matrix, "an inverse"), real_form=1)
_declare("add", lambda a, b, *rest: common_shape(a, b, *rest, action="add"), linear=EVERY)
_declare("neg", lambda term: term.shape, linear=EVERY)
_declare("mul", lambda a, b, *rest: _product(a, b, *rest), is_product=True)
_declare("kronecker", lambda a, b: dimensions(product(a.rows, b.rows), product(a.columns, b.columns)), is_product=True)
_declare("vec", lambda term: dimensions(product(*term.shape), ONE), linear=EVERY)
_declare("div", lambda top, bottom: scalar_shape(bottom, role="a denominator") and top.shape)
_declare("power", _power)
_declare("transpose", lambda term: term.shape[::-1], linear=EVERY)
_declare("trace", scalar_of_square("`trace`"), linear=EVERY)
_declare("diag", _diag, linear=EVERY)
_declare("block", _block, has_data=True, linear=EVERY)
_declare("part", _part, linear=slice(0, 1))
_declare("build", _build, binds=2, linear=slice(2, 3))
_declare("sum", lambda _, body: body.shape, binds=1, linear=slice(1, 2))

_declare = partial(declare, is_formula=True)
_declare("eq ne", lambda a, b: common_shape(a, b, action="compare the two sides"), complex="drops")
_declare("le lt ge gt", lambda a, b: scalar_shape(a, b, role="each side of an inequality"), complex="drops")
_declare("false", lambda: None)
_declare("not", lambda p: None)
_declare("implies iff", lambda p, q: None)
_declare("and or", lambda p, q, *rest: None)
_declare("forall exists", lambda x, p: None, binds=1, variables=("real", "natural", "index"))
_declare("differentiable", lambda x, body: None, binds=1, variables=("real",), complex="drops")
_declare(
    "tends",
    lambda _, sequence, limit: common_shape(sequence, limit, action="compare a sequence with its limit"),
    binds=1,
    variables=("natural",),
)

for _name in (
    "symmetric",
    "skew_symmetric",
    "diagonal",
    "orthogonal",
    "invertible",
    "positive_definite",
    "positive_semidefinite",
):
    _declare_square_property(_name)
for _name in ("odd", "even", "integer"):
    declare_property(_name, lambda term: scalar_shape(term, role="a whole number"))
for _name in ("nonnegative", "positive"):
    declare_property(_name)
for _name in ("full_rank", "unit"):
    declare_property(_name, complex="drops")
