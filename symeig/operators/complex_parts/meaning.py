"""Taking a complex term apart, entry by entry."""

from functools import partial

from symeig.core.building import Operand, node
from symeig.core.definitions import DEFINITIONS, PARTS, parts
from symeig.core.signatures import EVERY, declare
from symeig.core.term import Term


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


def _part(place: int, op: str, term: Term) -> Term | None:
    """A part that is its own definition, as those of a spectrum are, stays as it is."""
    part = parts(term)[place]
    return None if (part.op, part.args) == (op, (term,)) else part


declare("re im", lambda term: term.shape, linear=EVERY, complex="drops")
declare("conj", lambda term: term.shape, linear=EVERY, complex="keeps")
declare("adjoint", lambda term: term.shape[::-1], linear=EVERY, complex="keeps")
DEFINITIONS.add(re=partial(_part, 0, "re"), im=partial(_part, 1, "im"), conj=lambda a: a, adjoint=lambda a: a.T)
PARTS.add(conj=lambda z: (parts(z)[0], -parts(z)[1]), adjoint=lambda z: (parts(z)[0].T, -parts(z)[1].T))
