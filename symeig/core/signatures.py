"""Every operator, what it means and which arguments it takes. No term is built without passing here.

Each operator is total, so that the kernel needs no side conditions to compare terms: where the usual
value does not exist (1/0, the inverse of a singular matrix, log -1, an entry out of range) it is zero.
`existence` lists the places where a formula relies on the usual value. Positions count from 0.

symbols    real(rows, columns)  size  natural  index(count)  function(rows, columns, *parameters)
constants  number  pi  identity(n)  zeros(rows, columns)  ones(rows, columns)
algebra    add(*terms)  neg  mul(*factors)  div(term, scalar)  hadamard(a, b)  dot(a, b)  transpose
           inverse  power(base, exponent)  trace  det  norm (Euclidean, or Frobenius)
structure  diag(vector)  block(*blocks, row by row)  part(matrix, first row, rows, first column, columns)
           delta(i, j)  build(i, j, entry)
functions  exp and sqrt (of a square matrix: the matrix function)  log  abs  sin  cos
           apply(function, *arguments)  named(meaning, *arguments shown)
binders    sum(i, body)  product(i, body)  max(i, body)  min(i, body)
           derivative(x, body, point): by a scalar it has the shape of the body, of a scalar it has the
           shape of x, and of a column by a column it is the Jacobian
complex    complex(re, im)  re  im  conj  adjoint  spectral_radius
           spectrum(matrix): all eigenvalues with multiplicity, sorted by real and then imaginary part
formulas   eq ne le lt ge gt  false  not  and(*)  or(*)  implies  iff  forall(x, body)  exists(x, body)
           tends(natural, sequence, limit)  differentiable(x, body): at every x
           eigenvalue(value, matrix)  and the properties in PROPERTIES
"""

from collections.abc import Hashable
from fractions import Fraction
from itertools import pairwise

from symeig.core.counts import at_most, constant, fits, integer, is_dimension, linear, total
from symeig.core.errors import LimitExceeded, ShapeError, Unsupported
from symeig.core.limits import MAX_FIXED_SIZE, MAX_NUMBER_BITS
from symeig.core.term import BINDERS, ONE, SCALAR, Shape, Term

RELATIONS = frozenset({"eq", "ne", "le", "lt", "ge", "gt"})
CONNECTIVES = frozenset({"not", "and", "or", "implies", "iff"})
_OF_SQUARES = frozenset(
    {"symmetric", "skew_symmetric", "diagonal", "orthogonal", "invertible"}
    | {"positive_definite", "positive_semidefinite"}
)
_OF_SCALARS = frozenset({"odd", "even", "integer"})
PROPERTIES = _OF_SQUARES | _OF_SCALARS | {"full_rank", "unit", "nonnegative", "positive"}
_TAKE_COMPLEX = frozenset(
    {"add", "neg", "mul", "div", "hadamard", "transpose", "power", "trace", "norm", "diag", "block", "part"}
    | {"build", "exp", "abs", "named", "sum", "derivative", "re", "im", "conj", "adjoint"}
    | {"eq", "ne", "unit", "eigenvalue", "differentiable"}
)
_WORDS = {"det": "a determinant", "sqrt": "a square root", "exp": "an exponential", "inverse": "an inverse"}


def describe(term: Term) -> str:
    """A term with its shape in words, for messages."""
    rows, columns = (f"({side})" if side.op == "add" else str(side) for side in term.shape)
    return f"`{term}` is " + ("a scalar" if term.is_scalar else f"{rows}×{columns}")


def _dimensions(rows: Term, columns: Term) -> Shape:
    for side in (rows, columns):
        if not is_dimension(side):
            raise ShapeError(f"`{side}` is not a size: it must be made of sizes, and be at least 1")
        if (constant(side) or 0) > MAX_FIXED_SIZE:
            raise LimitExceeded(f"the size {side} is above the limit of {MAX_FIXED_SIZE}")
    return total(rows), total(columns)


def _same(terms: tuple[Term, ...], action: str) -> Shape:
    for other in terms[1:]:
        if other.shape != terms[0].shape:
            raise ShapeError(f"cannot {action}: {describe(terms[0])}, but {describe(other)}")
    return terms[0].shape


def _scalars(*terms: Term, role: str) -> Shape:
    for term in terms:
        if not term.is_scalar:
            raise ShapeError(f"{role} must be a scalar, but {describe(term)}")
    return SCALAR


def _square(term: Term, op: str) -> Shape:
    if term.rows is not term.columns:
        raise ShapeError(f"{_WORDS.get(op, f'`{op}`')} needs a square matrix, but {describe(term)}")
    return term.shape


def _counts(*terms: Term) -> None:
    for term in terms:
        if linear(term) is None:
            raise ShapeError(f"`{term}` is not a whole number made of sizes and indices")


def _product(factors: tuple[Term, ...]) -> Shape:
    chain = [factor for factor in factors if factor.shape != SCALAR]
    for left, right in pairwise(chain):
        if left.columns is not right.rows:
            raise ShapeError(f"cannot multiply: {describe(left)}, but {describe(right)}")
    return (chain[0].rows, chain[-1].columns) if chain else SCALAR


def _block(blocks: tuple[Term, ...], height: int, width: int) -> Shape:
    for place, block in enumerate(blocks):
        beside, above = blocks[place - place % width], blocks[place % width]
        if block.rows is not beside.rows or block.columns is not above.columns:
            other = beside if block.rows is not beside.rows else above
            raise ShapeError(f"the blocks do not line up: {describe(other)}, but {describe(block)}")
    return _dimensions(total(*(b.rows for b in blocks[::width])), total(*(b.columns for b in blocks[:width])))


def _part(whole: Term, top: Term, rows: Term, left: Term, columns: Term) -> Shape:
    _counts(top, left)
    for first, length, side in ((top, rows, whole.rows), (left, columns, whole.columns)):
        if at_most(first, integer(-1)) or at_most(side, total(first, length), 1):
            raise ShapeError(f"position {first} (counting from 0) is out of range: {describe(whole)}")
    return _dimensions(rows, columns)


def _derivative(variable: Term, body: Term, point: Term) -> Shape:
    if variable.op != "real" or not fits(variable, point):
        raise ShapeError(f"a derivative is taken by a real symbol, at a point of its shape, not by `{variable}`")
    if variable.is_scalar or body.is_scalar:
        return body.shape if variable.is_scalar else variable.shape
    if body.columns is ONE and variable.columns is ONE:
        return body.rows, variable.rows
    raise Unsupported(f"this derivative is not a matrix: {describe(body)} and {describe(variable)}")


def _check_kinds(op: str, args: tuple[Term, ...]) -> None:
    for place, arg in enumerate(args):
        if type(arg) is not Term:
            raise TypeError(f"{arg!r} is not a term")
        wants_formula = op in CONNECTIVES or (op in ("forall", "exists") and place == 1)
        if arg.is_formula != wants_formula:
            raise ShapeError(f"`{arg}` is not a {'statement' if wants_formula else 'number or matrix'}")
        if arg.op == "function" and (op, place) != ("apply", 0):
            raise ShapeError(f"the function `{arg.name}` needs its arguments")
        if arg.is_complex and op not in _TAKE_COMPLEX:
            if op in RELATIONS:
                raise ShapeError(f"complex numbers have no order, and `{arg}` is complex")
            raise Unsupported(f"`{op}` takes real arguments only, and `{arg}` is complex")
    for variable in args[: BINDERS.get(op, 0)]:
        allowed = {"tends": ("natural",), "derivative": ("real",), "differentiable": ("real",)}.get(op, ("index",))
        if variable.op not in (("real", "natural", "index") if op in ("forall", "exists") else allowed):
            raise ShapeError(f"`{variable}` cannot be the variable of `{op}`, which ranges over a {allowed[0]} symbol")


def _is_formula(op: str, args: tuple[Term, ...]) -> bool:
    match op, args:
        case "eq" | "ne", (_, _):
            _same(args, "compare the two sides")
        case "le" | "lt" | "ge" | "gt", (_, _):
            _scalars(*args, role="each side of an inequality")
        case "tends", (_, sequence, limit):
            _same((sequence, limit), "compare a sequence with its limit")
        case "eigenvalue", (value, matrix):
            _scalars(value, role="an eigenvalue")
            _square(matrix, op)
        case _, (term,) if op in _OF_SQUARES:
            _square(term, op)
        case _, (term,) if op in _OF_SCALARS:
            _scalars(term, role=f"what is {op}")
        case _, (_,) if op in PROPERTIES or op == "not":
            pass
        case ("false", ()) | ("and" | "or", (_, _, *_)):
            pass
        case "implies" | "iff" | "forall" | "exists" | "differentiable", (_, _):
            pass
        case _:
            return False
    return True


def shape_of(op: str, args: tuple[Term, ...], data: Hashable) -> Shape | None:
    """The shape of a new term, or None for a formula."""
    _check_kinds(op, args)
    if _is_formula(op, args):
        return None
    match op, args:
        case "number", () if type(data) is Fraction:
            if max(data.numerator.bit_length(), data.denominator.bit_length()) > MAX_NUMBER_BITS:
                raise LimitExceeded(f"a number has more than {MAX_NUMBER_BITS} bits")
            return SCALAR
        case "size" | "natural" | "pi", ():
            return SCALAR
        case ("index", (_,)) | ("delta", (_, _)):
            _counts(*args)
            return SCALAR
        case "real" | "zeros" | "ones", (rows, columns):
            return _dimensions(rows, columns)
        case "function", (rows, columns, *parameters) if all(p.op in ("real", "natural", "index") for p in parameters):
            return _dimensions(rows, columns)
        case "identity", (size,):
            return _dimensions(size, size)
        case "add", (_, _, *_):
            return _same(args, "add")
        case "mul", (_, _, *_):
            return _product(args)
        case "div", (numerator, denominator):
            _scalars(denominator, role="a denominator")
            return numerator.shape
        case "hadamard" | "complex", (_, _):
            return _same(args, "combine entry by entry")
        case "dot", (_, _):
            _same(args, "take a dot product")
            return SCALAR
        case ("neg" | "re" | "im" | "conj", (term,)) | ("named", (term, *_)):
            return term.shape
        case "transpose" | "adjoint", (term,):
            return term.columns, term.rows
        case "inverse" | "exp" | "sqrt", (term,):
            if term.is_complex and not term.is_scalar:
                raise Unsupported(f"the exponential of a complex matrix, such as `{term}`, is not supported")
            return _square(term, op)
        case "power", (base, exponent):
            _scalars(exponent, role="an exponent")
            if base.is_complex or exponent.is_complex:
                if (constant(exponent) or 0) < 1:
                    raise Unsupported("a complex power needs a fixed positive whole exponent")
            elif not base.is_scalar and linear(exponent) is None:
                raise Unsupported(f"the exponent of a matrix must be a whole number, not `{exponent}`")
            return _square(base, op)
        case "trace" | "det" | "spectral_radius", (term,):
            _square(term, op)
            return SCALAR
        case "spectrum", (term,):
            return _square(term, op)[0], ONE
        case "norm", (_,):
            return SCALAR
        case "log" | "abs" | "sin" | "cos", (term,):
            return _scalars(term, role=f"the argument of {op}")
        case "diag", (term,):
            if term.columns is not ONE:
                raise ShapeError(f"diag needs a column vector, but {describe(term)}")
            return term.rows, term.rows
        case "block", (_, *_) if isinstance(data, tuple) and min(data) > 0 and data[0] * data[1] == len(args):
            return _block(args, *data)
        case "part", (_, _, _, _, _):
            return _part(*args)
        case "build", (row, column, entry) if row is not column:
            _scalars(entry, role="an entry")
            return _dimensions(row.args[0], column.args[0])
        case "sum", (_, body):
            return body.shape
        case "product" | "max" | "min", (index, body):
            if op != "product" and not at_most(ONE, index.args[0]):
                raise ShapeError(f"the range of `{index}` may be empty, so it has no {op}")
            return _scalars(body, role=f"the body of a {op}")
        case "derivative", (_, _, _):
            return _derivative(*args)
        case "apply", (function, *arguments):
            if function.op != "function":
                raise ShapeError(f"`{function}` is not a function; write * or @ for a product")
            parameters = list(function.args[2:])
            if len(parameters) != len(arguments) or not all(map(fits, parameters, arguments)):
                raise ShapeError(f"the arguments {arguments} do not fit the parameters {parameters} of {function.name}")
            return function.shape
    raise ShapeError(f"`{op}` does not take {len(args)} such arguments")
