"""What the defined operators mean, in terms of the core ones that the kernel reasons about.

A complex term is a pair of real ones, so the core is real throughout.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from symeig.core.building import ZERO, add, block, identity, multiply, node, trace, zeros
from symeig.core.counts import constant, is_natural
from symeig.core.errors import LimitExceeded, Unsupported
from symeig.core.formulas import FALSE, conjunction, eq, exists, for_all, implies, invertible, ne, symmetric
from symeig.core.limits import MAX_EXPONENT, check_time
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild, with_standard_variables
from symeig.core.symbols import fresh, index, natural, vector
from symeig.core.tables import Table
from symeig.core.term import BINDERS, ONE, SCALAR, Formula, Term, make, subterms

# From the arguments. A definition may give None, where it does not apply.
DEFINITIONS = Table[Callable[..., Term | None]]("meaning")
PARTS = Table[Callable[..., tuple[Term, Term]]]("meaning")  # of a complex value, if its operator is not linear


def product_parts(left: Term, right: Term, product: Callable[[Term, Term], Term]) -> tuple[Term, Term]:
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
    if term.op in PARTS:
        return PARTS[term.op](*term.args)
    if (span := SIGNATURES[term.op].linear) is None:
        raise Unsupported(f"`{term}` cannot be split into a real and an imaginary part")
    real, imaginary = list(term.args), list(term.args)
    real[span], imaginary[span] = zip(*map(parts, term.args[span]), strict=True)
    return rebuild(term, tuple(real)), rebuild(term, tuple(imaginary))


def _quotient_parts(top: Term, bottom: Term) -> tuple[Term, Term]:
    if bottom.is_complex:
        real, imaginary = parts(bottom)
        top, bottom = multiply(top, make("complex", (real, -imaginary))), squared_norm(bottom)
    return parts(top)[0] / bottom, parts(top)[1] / bottom


def _halved_parts(*factors: Term) -> tuple[Term, Term]:
    middle = (len(factors) + 1) // 2
    return product_parts(multiply(*factors[:middle]), multiply(*factors[middle:]), multiply)


def whole_parts(term: Term) -> tuple[Term, Term]:
    """The parts of a term that does not expand, which are atoms."""
    return make("re", (term,)), make("im", (term,))


def _power_parts(base: Term, count: Term) -> tuple[Term, Term]:
    if (exponent := constant(count)) is None:
        return whole_parts(make("power", (base, count)))
    if abs(exponent) > MAX_EXPONENT:
        raise LimitExceeded(f"the exponent {exponent} is above the limit of {MAX_EXPONENT}")
    if exponent < 1:
        return parts(base.I**-exponent if exponent else identity(base.rows))
    return parts(base if exponent == 1 else base ** (exponent // 2) * base ** (exponent - exponent // 2))


PARTS.add(
    complex=lambda real, imaginary: (real, imaginary),
    named=lambda meaning, *_: parts(meaning),
    mul=_halved_parts,
    inverse=lambda z: parts(1 / z) if z.is_scalar else whole_parts(z.I),
    div=_quotient_parts,
    power=_power_parts,
)


def _inner(left: Term, right: Term) -> Term:
    product = multiply(left.T, right)
    return product if product.is_scalar else trace(product)


def squared_norm(term: Term) -> Term:
    return add(*(_inner(part, part) for part in (whole_parts(term) if term.is_complex else [term])))


def norm_argument(term: Term) -> Term | None:
    """The complex z of which the term is the `squared_norm`."""
    inner = next((part for part in subterms(term) if part.is_complex), None) if term.op == "add" else None
    return inner if inner and term is squared_norm(inner) else None


def _entries(term: Term, holds: Callable[[Term], Formula]) -> Formula:
    i, j = (fresh(index(name, side), term.symbols) for name, side in zip("ij", term.shape, strict=True))
    if term.is_scalar:
        return holds(term)
    if ONE in term.shape:
        return for_all(k := j if term.rows is ONE else i, holds(term[k]))
    return for_all((i, j), holds(term[i, j]))


def _definite(A: Term, is_strict: bool) -> Formula:
    if A.is_complex:
        pair = [fresh(vector(name, A.rows), A.symbols) for name in "uv"]
        z = node("complex", *pair)
        sign = node("lt" if is_strict else "le", 0, node("re", multiply(z.H, A, z)))
        return conjunction([eq(A.H, A), for_all(pair, implies(ne(z, 0), sign) if is_strict else sign)])
    x = fresh(vector("x", A.rows), A.symbols)
    sign = node("lt" if is_strict else "le", 0, multiply(x.T, A, x))
    return conjunction([symmetric(A), for_all(x, implies(ne(x, 0), sign) if is_strict else sign)])


def _full_rank(A: Term) -> Formula:
    tall, wide = node("le", A.columns, A.rows), node("le", A.rows, A.columns)
    B = A.H if A.is_complex else A.T
    return conjunction([implies(tall, invertible(B @ A)), implies(wide, invertible(multiply(A, B)))])


def _whole(magnitude: Callable[[Term], Term], a: Term) -> Formula:
    k = fresh(natural("k"), a.symbols)
    return exists(k, eq(a, magnitude(k)) if is_natural(a) else eq(a**2, magnitude(k) ** 2))


def _complex_equation(left: Term, right: Term) -> Formula | None:
    if not (left.is_complex or right.is_complex):
        return None
    return conjunction([make("eq", pair) for pair in zip(parts(left), parts(right), strict=True)])


def _complex_order(op: str, *sides: Term) -> Formula | None:
    """As in xᴴAx ≥ 0, an inequality between complex terms says that they differ by a real number."""
    if not any(side.is_complex for side in sides):
        return None
    real, imaginary = zip(*(whole_parts(side) if side.is_complex else parts(side) for side in sides), strict=True)
    return conjunction([make("eq", imaginary), make(op, real)])


DEFINITIONS.add(
    le=partial(_complex_order, "le"),
    lt=partial(_complex_order, "lt"),
    named=lambda meaning, *_: meaning,
    dot=_inner,
    zeros=lambda *shape: ZERO if shape == SCALAR else None,
    eq=_complex_equation,
    ne=lambda *sides: implies(make("eq", sides), FALSE),
    ge=lambda left, right: make("le", (right, left)),
    gt=lambda left, right: make("lt", (right, left)),
    iff=lambda p, q: conjunction([implies(p, q), implies(q, p)]),
    differentiable=lambda x, body: (
        conjunction([make("differentiable", (x, part)) for part in parts(body)]) if body.is_complex else None
    ),
    symmetric=lambda A: eq(A.T, A),
    skew_symmetric=lambda A: eq(A.T, -A),
    orthogonal=lambda A: conjunction([eq(A.T @ A, identity(A.rows)), eq(multiply(A, A.T), identity(A.rows))]),
    positive_semidefinite=lambda A: _definite(A, False),
    positive_definite=lambda A: _definite(A, True),
    full_rank=_full_rank,
    unit=lambda x: eq(squared_norm(x), 1),
    nonnegative=lambda A: _entries(A, lambda entry: node("le", ZERO, entry)),
    positive=lambda A: _entries(A, lambda entry: node("lt", ZERO, entry)),
    odd=partial(_whole, lambda k: 2 * k + 1),
    even=partial(_whole, lambda k: 2 * k),
    integer=partial(_whole, lambda k: k),
)
DEFINITIONS.of("not")(lambda p: implies(p, FALSE))
DEFINITIONS.of("or")(lambda first, *rest: implies(~first, rest[0] if len(rest) == 1 else make("or", rest)))


@lru_cache(maxsize=16384)
def unfold(term: Term) -> Term | None:
    """One step of the definition of the outermost operator of a real term or formula; None for a core one."""
    if term.is_complex:
        return None
    if (times := SIGNATURES[term.op].real_form) and term.args[0].is_complex:
        real, imaginary = parts(term.args[0])
        whole = node(term.op, block([[real, -imaginary], [imaginary, real]]))
        return whole if times == 1 else whole / times
    return DEFINITIONS[term.op](*term.args) if term.op in DEFINITIONS else None


@lru_cache(maxsize=16384)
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
