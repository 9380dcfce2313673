"""Norms by singular values, and those by eigenvalues."""

from collections.abc import Iterator

from symeig.core.building import multiply, node
from symeig.core.formulas import positive_semidefinite
from symeig.core.substitution import rebuild
from symeig.core.term import Term
from symeig.operators.norms.meaning import largest_singular_value, smallest_singular_value
from symeig.operators.spectra.meaning import largest_eigenvalue, smallest_eigenvalue
from symeig.working.ring import defining_law
from symeig.working.tables import Rank, Setting, law, nested, theorem
from symeig.working.words import word_of

_LARGEST = "norm_2 largest_singular_value"

defining_law("norm_2", "definition of the spectral norm", Rank.UNFOLD + 4)
nested(
    "largest_singular_value",
    "inverse",
    "an inverse has the reciprocal singular values",
    lambda A: 1 / smallest_singular_value(A),
)


@law("norm_2", "the spectral norm is the largest singular value", Rank.UNFOLD)
def _as_singular_value(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op != "identity":
        yield largest_singular_value(term.args[0])


@theorem(
    f"{_LARGEST} smallest_singular_value",
    "the singular values of a semidefinite matrix are its eigenvalues",
    Rank.UNFOLD + 2,
)
def _of_semidefinite(term: Term, setting: Setting) -> Iterator[Term]:
    A = term.args[0]
    if A.rows is A.columns and A.op != "identity" and setting.follows(positive_semidefinite(A)):
        yield largest_eigenvalue(A) if term.op in _LARGEST.split() else smallest_eigenvalue(A)


@law(f"{_LARGEST} norm_1 norm_inf norm_max norm_nuclear", "a scalar comes out of a norm", Rank.INWARD)
def _of_multiple(term: Term, _: Setting) -> Iterator[Term]:
    word = word_of(term.args[0])
    if word.letters and (word.scalars or word.weight != 1):
        yield multiply(abs(word.weight), *map(abs, word.scalars), rebuild(term, (multiply(*word.letters),)))


@theorem(f"{_LARGEST} norm_nuclear", "a transpose has the same singular values", Rank.INWARD)
def _of_transpose(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op == "transpose":
        yield node(term.op, *term.args[0].args)
