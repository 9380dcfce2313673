"""Building terms. Nothing here simplifies, so a term prints as its author wrote it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import pairwise
from math import isfinite
from numbers import Complex, Rational, Real
from typing import Any, TypeAlias, cast

from symeig.core.counts import integer, total
from symeig.core.errors import ArgumentError, ShapeError, expect
from symeig.core.tables import hook
from symeig.core.term import ONE, SCALAR, Term, make

Operand: TypeAlias = Any  # a term, a Python or numpy number or array, or plain SymPy

ZERO = integer(0)
HALF = make("number", (), Fraction(1, 2))
IMAGINARY_UNIT = make("named", (make("complex", (ZERO, ONE)),), ("i", r"\mathrm{i}"))


@lru_cache(maxsize=1024)
def _ratio(top: int, bottom: int) -> Term:
    magnitude = make("number", (), Fraction(abs(top), bottom))
    return make("neg", (magnitude,)) if top < 0 else magnitude


def number(value: Rational | int) -> Term:
    return _ratio(int(value.numerator), int(value.denominator))


def _meant(value: Any) -> Fraction:
    """The shortest decimal at the float's own precision, or the simple fraction that a double is rounded from."""
    decimal = Fraction(str(value))
    if isinstance(value, float) and float(simple := decimal.limit_denominator(1000)) == value:
        return simple
    return decimal


def is_sympy(value: object) -> bool:
    """Asked of the class, which neither loads SymPy nor walks the expression."""
    return hasattr(type(value), "free_symbols")


def as_term(value: Operand) -> Term:
    """A term for a number, an array or a SymPy expression. A float means what was most likely typed.

    >>> from symeig import as_term
    >>> as_term(0.25), as_term(1 / 3)
    (¼, ⅓)
    """
    if type(value) is Term:
        return value
    if isinstance(value, bool):
        raise ArgumentError(
            f"got {value} where mathematics was expected. Python's == compares at once: write eq(a, b), "
            "or Eq(a, b, evaluate=False) in SymPy"
        )
    if isinstance(value, Rational):
        return number(value)
    if is_sympy(value):
        return cast("Term", hook("SymPy as term")(value))
    if isinstance(value, Real) and isfinite(value):
        return number(_meant(value))
    if isinstance(value, Complex) and not isinstance(value, Real):
        return make("complex", (as_term(value.real), as_term(value.imag)))
    if isinstance(value, list | tuple):
        return block([row if isinstance(row, list | tuple) else [row] for row in value])
    if type(value).__module__ == "numpy" and hasattr(value, "flat") and not isinstance(value, Real):
        if value.dtype.kind not in "iufcO" or value.ndim > 2:
            raise ArgumentError(f"an array must hold numbers on at most two axes, and {value!r} does not")
        entries = list(value.flat)  # `tolist` would turn each float into a double
        width = value.shape[1] if value.ndim == 2 and entries else 1
        return as_term([entries[k : k + width] for k in range(0, len(entries), width)] if value.ndim else entries[0])
    if type(computed := getattr(value, "term", None)) is Term:
        return computed
    raise ArgumentError(f"{value!r} is not a term, a finite number or a SymPy expression")


def node(op: str, *operands: Operand) -> Term:
    return make(op, tuple([each if type(each) is Term else as_term(each) for each in operands]))


def add(*terms: Operand) -> Term:
    return node("add", *terms) if len(terms) > 1 else as_term(terms[0]) if terms else ZERO


def multiply(*factors: Operand) -> Term:
    return node("mul", *factors) if len(factors) > 1 else as_term(factors[0]) if factors else ONE


def juxtapose(factors: Sequence[Term]) -> Term:
    """The product of factors written side by side, where a run such as xᵀy may stand for a scalar."""
    try:
        return multiply(*factors)
    except ShapeError:
        for length in range(2, len(factors)):
            for start in range(len(factors) - length + 1):
                run = factors[start : start + length]
                chain = [factor.shape for factor in run if factor.shape != SCALAR]
                links = pairwise(chain)
                if chain and chain[0][0] is ONE and chain[-1][1] is ONE and all(a[1] is b[0] for a, b in links):
                    return juxtapose([*factors[:start], multiply(*run), *factors[start + length :]])
        raise


def power(base: Operand, exponent: Operand) -> Term:
    base, exponent = as_term(base), as_term(exponent)
    value = literal(exponent)
    if value is not None and value.denominator == 2:
        root = node("sqrt", base)
        return root if value.numerator == 1 else node("power", root, value.numerator)
    return make("power", (base, exponent))


def literal(term: Term) -> Fraction | None:
    """The value of a number, of its negative, or of a fraction of such."""
    if term.op == "number":
        return cast("Fraction", term.data)
    if term.op == "neg" and (value := literal(term.args[0])) is not None:
        return -value
    if term.op == "div" and (top := literal(term.args[0])) is not None and (bottom := literal(term.args[1])):
        return top / bottom
    return None


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, Term | str)


def block(rows: Sequence[Sequence[Operand]]) -> Term:
    """A matrix from rows of blocks or numbers. A plain 0 takes the shape that fits.

    >>> from symeig import block, matrix
    >>> A = matrix("A", 2, 2)
    >>> block([[A, 0], [0, A.T]])
    [A, 0; 0, Aᵀ]
    """
    if not (_is_list(rows) and all(map(_is_list, rows := list(rows)))):
        raise ArgumentError(f"a block matrix is a list of rows, each a list, and {rows!r} is not")
    grid = [[as_term(entry) for entry in row] for row in rows]
    if not grid or not grid[0] or any(len(row) != len(grid[0]) for row in grid):
        raise ShapeError("a block matrix needs rows of equal, nonzero length")
    heights = [next((b.rows for b in row if b is not ZERO), ONE) for row in grid]
    widths = [next((b.columns for b in column if b is not ZERO), ONE) for column in zip(*grid, strict=True)]
    blocks = tuple(
        zeros(height, width) if entry is ZERO else entry
        for height, row in zip(heights, grid, strict=True)
        for width, entry in zip(widths, row, strict=True)
    )
    return make("block", blocks, (len(heights), len(widths)))


def identity(size: Operand) -> Term:
    """The identity matrix.

    >>> from symeig import identity, matrix
    >>> matrix("A", 2, 2) - identity(2)
    A − I
    """
    return make("identity", (total(as_term(size)),))


def zeros(rows: Operand, columns: Operand = 1) -> Term:
    """The zero vector or matrix.

    >>> from symeig import zeros
    >>> zeros(2, 3).shape
    (2, 3)
    """
    shape = total(as_term(rows)), total(as_term(columns))
    return ZERO if shape == SCALAR else make("zeros", shape)


def ones(rows: Operand, columns: Operand = 1) -> Term:
    """The vector or matrix whose entries are all 1.

    >>> from symeig import matrix, ones
    >>> matrix("A", 2, 2) @ ones(2)
    A𝟏
    """
    return make("ones", (total(as_term(rows)), total(as_term(columns))))


def named(name: str, meaning: Operand, *shown: Operand, look: str | None = None) -> Term:
    """A term that prints as a name, with the arguments `shown`, and means `meaning` everywhere.

    >>> from symeig import matrix, named
    >>> X = matrix("X", 3, 2)
    >>> named("G", X.T @ X).I
    G⁻¹
    """
    expect(name, str, "a name", "a string")
    expect(look, str | None, "a look", "a string of LaTeX")
    return make("named", (as_term(meaning), *map(as_term, shown)), (name, look))


def sum_over(indices: Term | Sequence[Term], body: Operand) -> Term:
    """The sum of `body` over every value of one index or of several.

    >>> from symeig import index, sum_over, vector
    >>> i, x = index("i", 3), vector("x", 3)
    >>> sum_over(i, x[i] ** 2)
    Σ_{i=1}^3 xᵢ²
    """
    term = as_term(body)
    for index in reversed(indices if isinstance(indices, Sequence) else [indices]):
        term = node("sum", index, term)
    return term


def from_entries(indices: Term | Sequence[Term], entry: Operand) -> Term:
    """The vector with this entry at each value of an index, or the matrix for a pair of indices.

    >>> from symeig import from_entries, index, vector
    >>> i, x = index("i", 3), vector("x", 3)
    >>> from_entries(i, x[i] ** 2).shape
    (3, 1)
    """
    if isinstance(indices, Sequence) and len(indices) != 2:
        raise ArgumentError(f"from_entries takes one index or a pair, not {indices!r}")
    row, column = indices if isinstance(indices, Sequence) else (indices, make("index", (ONE,), ("•", None)))
    return node("build", row, column, entry)


def derivative(body: Operand, variable: Operand, at: Operand = None) -> Term:
    """The derivative by a scalar, vector or matrix symbol, by one entry of it, or by its `vec`.

    The entries of the variable count as independent, whatever is assumed of it. By a complex symbol, or by its
    conjugate, it is Wirtinger's derivative, for which the other of the two is constant.

    >>> from symeig import derivative, vector
    >>> x = vector("x", 3)
    >>> derivative(x.T @ x, x)
    ∇ₓ(xᵀx)
    """
    body, variable = as_term(body), as_term(variable)
    whole = variable.args[0] if variable.op in ("conj", "re", "im") else variable
    owner, *place = whole.args if whole.op == "part" and whole.is_scalar else (whole,)
    if owner.op == "named" and (pair := owner.args[0]).op == "complex" and at is None:
        across, up = (derivative(body, make("part", (part, *place)) if place else part) for part in pair.args)
        if not variable.is_complex:
            return across if variable.op == "re" else up
        meaning = add(across, multiply(-IMAGINARY_UNIT if variable is whole else IMAGINARY_UNIT, up)) / 2
        return named("∂", meaning, body, variable, look=r"\frac{\partial (#1)}{\partial #2}")
    if variable.op == "named" and not variable.is_complex and at is None:
        from symeig.core.substitution import derivative_by_name

        return derivative_by_name(body, variable)
    if variable.op == "part" and variable.is_scalar and at is None:
        whole, *place = variable.args
        if body.is_scalar:
            return make("part", (derivative(body, whole), *place))
        from symeig.core.substitution import derivative_by_entry

        look = r"\frac{\partial #1}{\partial #2}" if body.is_symbol else r"\frac{\partial (#1)}{\partial #2}"
        return named("∂", derivative_by_entry(body, variable), body, variable, look=look)
    if variable.op == "vec" and variable.args[0].op == "real" and at is None:
        from symeig.core.stacking import derivative_by_vec

        return derivative_by_vec(body, variable)
    return node("derivative", variable, body, variable if at is None else at)


def steepest(body: Operand, variable: Term) -> Term:
    """The gradient. By a complex symbol it is twice the derivative by the conjugate."""
    if not variable.is_complex:
        return derivative(body, variable)
    return named("∇", 2 * derivative(body, node("conj", variable)), body, variable, look=r"\nabla_{#2} (#1)")


def trace(matrix: Operand) -> Term:
    """The sum of the diagonal entries.

    >>> from symeig import matrix, trace
    >>> trace(matrix("A", 2, 2))
    tr(A)
    """
    return node("trace", matrix)


def diag(vector: Operand) -> Term:
    """The diagonal matrix with this vector on its diagonal.

    >>> from symeig import diag, vector
    >>> diag(vector("x", 3))
    diag(x)
    """
    term = as_term(vector)
    return node("diag", term.T if term.rows is ONE and term.columns is not ONE else term)


def dot(left: Operand, right: Operand) -> Term:
    """The sum of the products of matching entries of two real vectors or matrices.

    >>> from symeig import dot, vector
    >>> dot(vector("x", 3), vector("y", 3))
    x·y
    """
    return node("dot", left, right)


def kron(first: Operand, *others: Operand) -> Term:
    """The Kronecker product: the block matrix with the second factor times each entry of the first.

    >>> from symeig import kron, matrix, sizes
    >>> m, n = sizes("m n")
    >>> product = kron(matrix("A", m, m), matrix("B", n, n))
    >>> product, product.shape
    (A ⊗ B, (mn, mn))
    """
    return reduce(partial(node, "kronecker"), others, as_term(first))


def vec(matrix: Operand) -> Term:
    """The columns of a matrix, one below the other.

    >>> from symeig import matrix, vec
    >>> vec(matrix("X", 2, 3)).shape
    (6, 1)
    """
    return node("vec", matrix)


def delta(i: Operand, j: Operand) -> Term:
    """The Kronecker delta: 1 where two indices are equal, and 0 elsewhere.

    >>> from symeig import delta, index
    >>> delta(index("i", 3), index("j", 3))
    δᵢⱼ
    """
    return node("delta", i, j)
