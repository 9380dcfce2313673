"""Taking a complex term apart, entry by entry, and the properties that speak of its adjoint."""

from collections.abc import Collection
from functools import partial

from symeig.core.building import Operand, identity, multiply, node
from symeig.core.definitions import DEFINITIONS, PARTS, parts
from symeig.core.formulas import eq
from symeig.core.shapes import square_shape
from symeig.core.signatures import EVERY, SIGNATURES, declare, declare_property
from symeig.core.term import Formula, Term


def re(term: Operand) -> Term:
    """The real part, entry by entry.

    >>> from symeig import re, scalar
    >>> re(scalar("z", complex=True))
    Re(z)
    """
    return node("re", term)


def im(term: Operand) -> Term:
    """The imaginary part, entry by entry.

    >>> from symeig import im, scalar
    >>> im(scalar("z", complex=True))
    Im(z)
    """
    return node("im", term)


def conj(term: Operand) -> Term:
    """The complex conjugate, entry by entry.

    >>> from symeig import conj, scalar
    >>> conj(scalar("z", complex=True))
    z̅
    """
    return node("conj", term)


def hermitian(matrix: Operand) -> Formula:
    """Aᴴ = A.

    >>> from symeig import hermitian, matrix
    >>> hermitian(matrix("A", 2, 2, complex=True))
    A is Hermitian
    """
    return node("hermitian", matrix)


def unitary(matrix: Operand) -> Formula:
    """A is square and AᴴA = AAᴴ = I.

    >>> from symeig import matrix, unitary
    >>> unitary(matrix("U", 2, 2, complex=True))
    U is unitary
    """
    return node("unitary", matrix)


def is_plainly_real(term: Term) -> bool:
    """Whether a scalar is real, or is made of products such as xᴴAᴴAx, which are their own adjoints."""
    if not (term.is_complex and term.is_scalar):
        return term.is_scalar
    pairs = zip(term.args, term.args[::-1], strict=True)
    if term.op == "mul" and all(a is b.H or b is a.H for a, b in pairs):
        return True
    return term.op in ("add", "neg", "mul", "div") and all(map(is_plainly_real, term.args))


def is_self_adjoint(term: Term, hermitians: Collection[Term] = ()) -> bool:
    """Whether the form of a term shows that it is its own adjoint, as that of det(I + HQHᴴ) does if Q is Hermitian."""
    if is_plainly_real(term) or term.op == "identity" or term in hermitians:
        return True
    if term.op == "mul":
        chain = [factor for factor in term.args if not is_plainly_real(factor)]
        half, odd = divmod(len(chain), 2)
        is_mirrored = all(a is b.H or b is a.H for a, b in zip(chain[:half], chain[::-1], strict=False))
        return is_mirrored and (not odd or is_self_adjoint(chain[half], hermitians))
    keeps = term.op in ("add", "neg", "div", "inverse", "adjoint", "trace") or SIGNATURES[term.op].keeps_hermitian
    return keeps and all(is_self_adjoint(part, hermitians) for part in term.args)


def _part(place: int, op: str, term: Term) -> Term | None:
    """A part that is its own definition, as those of a spectrum are, stays as it is."""
    part = parts(term)[place]
    return None if (part.op, part.args) == (op, (term,)) else part


declare("re im", lambda term: term.shape, linear=EVERY, complex="drops")
declare("conj", lambda term: term.shape, linear=EVERY, complex="keeps")
declare("adjoint", lambda term: term.shape[::-1], linear=EVERY, complex="keeps")
DEFINITIONS.add(re=partial(_part, 0, "re"), im=partial(_part, 1, "im"), conj=lambda a: a, adjoint=lambda a: a.T)
PARTS.add(conj=lambda z: (parts(z)[0], -parts(z)[1]), adjoint=lambda z: (parts(z)[0].T, -parts(z)[1].T))
declare_property("hermitian", lambda A: square_shape(A, "`hermitian`"), complex="drops")
declare_property("unitary", lambda A: square_shape(A, "`unitary`"), complex="drops")
DEFINITIONS.add(
    hermitian=lambda A: eq(A.H, A),
    unitary=lambda A: eq(multiply(A.H, A), identity(A.rows)) & eq(multiply(A, A.H), identity(A.rows)),
)
