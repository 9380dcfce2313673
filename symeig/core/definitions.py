"""What the defined operators mean, in terms of the core ones that the kernel reasons about.

A complex term is a pair of real ones, so the core is real throughout.
"""

from collections.abc import Callable
from functools import lru_cache

from symeig.core.building import (
    IMAGINARY_UNIT,
    ZERO,
    add,
    cos,
    exp,
    hadamard,
    identity,
    im,
    max_over,
    multiply,
    node,
    re,
    sin,
    spectrum,
    sqrt,
    trace,
    zeros,
)
from symeig.core.counts import constant, is_natural
from symeig.core.errors import LimitExceeded
from symeig.core.formulas import (
    FALSE,
    conjunction,
    eq,
    exists,
    for_all,
    implies,
    invertible,
    ne,
    symmetric,
)
from symeig.core.limits import MAX_EXPONENT, check_time
from symeig.core.substitution import rebuild, with_standard_variables
from symeig.core.symbols import fresh, index, natural, vector
from symeig.core.term import BINDERS, ONE, Formula, Term, make

# For each operator that is linear over the reals, the arguments in which it is.
_LINEAR = {
    **dict.fromkeys(("add", "neg", "transpose", "trace", "diag", "block"), slice(None)),
    "part": slice(0, 1),
    "sum": slice(1, 2),
    "derivative": slice(1, 2),
    "build": slice(2, 3),
}


def _times(left: Term, right: Term, product: Callable[[Term, Term], Term]) -> tuple[Term, Term]:
    (a, b), (c, d) = parts(left), parts(right)
    if not left.is_complex:
        return product(a, c), product(a, d)
    if not right.is_complex:
        return product(a, c), product(b, c)
    return add(product(a, c), -product(b, d)), add(product(a, d), product(b, c))


@lru_cache(maxsize=4096)
def parts(term: Term) -> tuple[Term, Term]:
    """The real and imaginary parts, as real terms."""
    if not term.is_complex:
        return term, zeros(*term.shape)
    if (span := _LINEAR.get(term.op)) is not None:
        real, imaginary = list(term.args), list(term.args)
        real[span], imaginary[span] = zip(*map(parts, term.args[span]), strict=True)
        return rebuild(term, tuple(real)), rebuild(term, tuple(imaginary))
    first = term.args[0]
    match term.op:
        case "complex":
            return first, term.args[1]
        case "spectrum":
            return re(term), im(term)
        case "named":
            return parts(first)
        case "conj":
            return parts(first)[0], -parts(first)[1]
        case "adjoint":
            return parts(first)[0].T, -parts(first)[1].T
        case "mul":
            return _times(multiply(*term.args[:-1]), term.args[-1], multiply)
        case "hadamard":
            return _times(first, term.args[1], hadamard)
        case "div" if not term.args[1].is_complex:
            return parts(first)[0] / term.args[1], parts(first)[1] / term.args[1]
        case "div":
            return parts(multiply(first, node("conj", term.args[1])) / squared_norm(term.args[1]))
        case "power":
            if (exponent := constant(term.args[1]) or 0) > MAX_EXPONENT:
                raise LimitExceeded(f"the exponent {exponent} is above the limit of {MAX_EXPONENT}")
            return parts(first if exponent == 1 else first ** (exponent // 2) * first ** (exponent - exponent // 2))
    real_part, angle = parts(first)  # only exp is left
    return exp(real_part) * cos(angle), exp(real_part) * sin(angle)


def _inner(left: Term, right: Term) -> Term:
    product = multiply(left.T, right)
    return product if product.is_scalar else trace(product)


def squared_norm(term: Term) -> Term:
    return add(*(_inner(part, part) for part in (parts(term) if term.is_complex else [term])))


def _entries(term: Term, holds: Callable[[Term], Formula]) -> Formula:
    i, j = (fresh(index(name, side), term.symbols) for name, side in zip("ij", term.shape, strict=True))
    if term.is_scalar:
        return holds(term)
    if ONE in term.shape:
        return for_all(k := j if term.rows is ONE else i, holds(term[k]))
    return for_all((i, j), holds(term[i, j]))


def _unfold_term(term: Term) -> Term | None:
    match term.op, term.args:
        case "named", (meaning, *_):
            return meaning
        case "dot", (left, right):
            return _inner(left, right)
        case "norm", (inner,):
            return sqrt(squared_norm(inner))
        case "abs", (inner,):
            return sqrt(squared_norm(inner))
        case "power", (base, exponent) if base.op in ("norm", "abs") and (k := constant(exponent) or 1) % 2 == 0:
            return squared_norm(base.args[0]) ** (k // 2)
        case "min", (variable, body):
            return -max_over(variable, -body)
        case "spectral_radius", (matrix,):
            i = fresh(index("i", matrix.rows), term.symbols)
            return max_over(i, abs(spectrum(matrix)[i]))
        case "re" | "im", (inner,) if inner.op != "spectrum":
            return parts(inner)[term.op == "im"]
        case "conj", (inner,):
            return inner
        case "det", (inner,) if inner.is_scalar:
            return inner
        case "zeros", _ if term.is_scalar:
            return ZERO
        case "adjoint", (inner,):
            return inner.T
    return None


def _unfold_property(op: str, A: Term) -> Formula | None:
    rows, columns = A.shape
    x, k = fresh(vector("x", columns), A.symbols), fresh(natural("k"), A.symbols)
    match op:
        case "symmetric":
            return eq(A.T, A)
        case "skew_symmetric":
            return eq(A.T, -A)
        case "diagonal":
            return eq(A, hadamard(A, identity(rows)))
        case "orthogonal":
            return conjunction([eq(A.T @ A, identity(rows)), eq(multiply(A, A.T), identity(rows))])
        case "invertible":
            return ne(node("det", A), 0)
        case "positive_semidefinite":
            return conjunction([symmetric(A), for_all(x, node("le", 0, multiply(x.T, A, x)))])
        case "positive_definite":
            return conjunction([symmetric(A), for_all(x, implies(ne(x, 0), node("lt", 0, multiply(x.T, A, x))))])
        case "full_rank":
            tall, wide = node("le", columns, rows), node("le", rows, columns)
            return conjunction([implies(tall, invertible(A.T @ A)), implies(wide, invertible(multiply(A, A.T)))])
        case "unit":
            return eq(squared_norm(A), 1)
        case "nonnegative" | "positive":
            return _entries(A, lambda entry: node("le" if op == "nonnegative" else "lt", ZERO, entry))
        case "odd" | "even" | "integer":
            magnitude = {"odd": 2 * k + 1, "even": 2 * k, "integer": k}[op]
            return exists(k, eq(A, magnitude) if is_natural(A) else eq(A**2, magnitude**2))
    return None


def _unfold_formula(formula: Formula) -> Formula | None:
    match formula.op, formula.args:
        case "eq", (left, right) if left.is_complex or right.is_complex:
            return conjunction([make("eq", pair) for pair in zip(parts(left), parts(right), strict=True)])
        case "ne", sides:
            return implies(make("eq", sides), FALSE)
        case "ge" | "gt", (left, right):
            return make("le" if formula.op == "ge" else "lt", (right, left))
        case "not", (inner,):
            return implies(inner, FALSE)
        case "or", (first, *rest):
            return implies(~first, rest[0] if len(rest) == 1 else make("or", tuple(rest)))
        case "iff", (left, right):
            return conjunction([implies(left, right), implies(right, left)])
        case "differentiable", (variable, body) if body.is_complex:
            return conjunction([make("differentiable", (variable, part)) for part in parts(body)])
        case "eigenvalue", (value, matrix):
            names = "uv" if value.is_complex or matrix.is_complex else "v"
            unknowns = [fresh(vector(name, matrix.rows), formula.symbols) for name in names]
            v = unknowns[0] + IMAGINARY_UNIT * unknowns[1] if len(names) == 2 else unknowns[0]
            return exists(unknowns, conjunction([ne(v, 0), eq(multiply(matrix, v), multiply(value, v))]))
        case op, (term,):
            return _unfold_property(op, term)
    return None


@lru_cache(maxsize=16384)
def unfold(term: Term) -> Term | None:
    """One step of the definition of the outermost operator of a real term or formula; None for a core one."""
    if term.is_complex:
        return None
    return _unfold_formula(term) if term.is_formula else _unfold_term(term)


def exposed(term: Term) -> Term:
    """The term with definitions unfolded until its outermost operator is a core one."""
    while (meaning := unfold(term)) is not None:
        term = meaning
    return term


@lru_cache(maxsize=16384)
def core(term: Term) -> Term:
    """The term with every definition unfolded and its bound variables named in a standard way."""
    if term.is_symbol:
        return term
    check_time()
    term = exposed(term)
    if term.op in BINDERS:
        term = with_standard_variables(term)
    return rebuild(term, tuple(map(core, term.args)))


def same(one: Term, other: Term) -> bool:
    """Whether two real terms or formulas differ only by definitions and the names of bound variables."""
    return one is other or core(one) is core(other)
