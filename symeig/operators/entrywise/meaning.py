"""Products, quotients and scalar functions, entry by entry.

entrywise(t, body, matrix) has the body at t = each entry of the matrix.
"""

from collections.abc import Callable
from itertools import count

from symeig.core.building import ZERO, Operand, as_term, from_entries, identity, node
from symeig.core.definitions import DEFINITIONS, PARTS, product_parts
from symeig.core.errors import ShapeError, expect
from symeig.core.formulas import eq
from symeig.core.shapes import common_shape, scalar_shape
from symeig.core.signatures import declare
from symeig.core.substitution import renamed, substitute
from symeig.core.symbols import fresh, index, scalar
from symeig.core.term import ONE, Shape, Term

_serial = count()  # so that the variable of one function is never that of another inside it


def entrywise(function: Callable[[Term], Operand], term: Operand) -> Term:
    """A function of one real number, applied to each entry. It may be an unknown function.

    >>> from symeig import entrywise, function, scalar, vector
    >>> entrywise(function("f", scalar("t")), vector("x", 3))
    f(x)
    """
    expect(function, Callable, "the first argument", "a function of one number")  # type: ignore[arg-type]
    if (term := as_term(term)).is_scalar:
        return as_term(function(term))
    t = scalar(f"◦entry{next(_serial)}")
    whole = node("entrywise", t, function(t), term)
    return renamed(whole, [fresh(scalar("t"), whole.free)])


def lifted(op: str, term: Operand, *, has_series: bool = True) -> Term:
    """A scalar operator, on each entry. With `has_series`, a square matrix is left to the operator itself."""
    term = as_term(term)
    return node(op, term) if has_series and term.rows is term.columns else entrywise(lambda t: node(op, t), term)


def hadamard(left: Operand, right: Operand) -> Term:
    """The entrywise product.

    >>> from symeig import hadamard, vector
    >>> hadamard(vector("x", 3), vector("y", 3))
    x ⊙ y
    """
    return node("hadamard", left, right)


def hadamard_power(base: Operand, exponent: Operand) -> Term:
    """Each entry raised to one power.

    >>> from symeig import hadamard_power, vector
    >>> hadamard_power(vector("x", 3), 2)
    x^{∘2}
    """
    return entrywise(lambda t: t**exponent, base)


def hadamard_quotient(top: Operand, bottom: Operand) -> Term:
    """The entrywise quotient.

    >>> from symeig import hadamard_quotient, vector
    >>> hadamard_quotient(vector("x", 3), vector("y", 3))
    x ⊘ y
    """
    return node("hadamard_quotient", top, bottom)


def indices_of(whole: Term, *others: Term) -> tuple[Term, Term]:
    """New indices for the rows and the columns."""
    taken = whole.symbols.union(*(other.symbols for other in others))
    return fresh(index("i", whole.rows), taken), fresh(index("j", whole.columns), taken)


def _alike(a: Term, b: Term) -> Shape:
    return common_shape(a, b, action="combine entry by entry")


def _shape(t: Term, body: Term, whole: Term) -> Shape:
    if not t.is_scalar:
        raise ShapeError(f"`{t}` stands for an entry, so it must be a scalar")
    return scalar_shape(body, role="the value at an entry") and whole.shape


@DEFINITIONS.of("entrywise")
def _table(t: Term, body: Term, whole: Term) -> Term:
    if whole.is_scalar:
        return substitute(body, {t: whole})
    i, j = indices_of(whole, body)
    entry = whole[ZERO if whole.rows is ONE else i, ZERO if whole.columns is ONE else j]
    return from_entries(i if whole.columns is ONE else (i, j), substitute(body, {t: entry}))


declare("hadamard", _alike, is_product=True, complex="keeps", is_analytic=True)
declare("hadamard_quotient", _alike, is_shorthand=True)
declare("entrywise", _shape, binds=1, variables=("real",), is_shorthand=True)
PARTS.add(hadamard=lambda a, b: product_parts(a, b, hadamard))
DEFINITIONS.add(hadamard_quotient=lambda a, b: hadamard(a, entrywise(lambda t: 1 / t, b)))
DEFINITIONS.add(diagonal=lambda A: eq(A, hadamard(A, identity(A.rows))))
