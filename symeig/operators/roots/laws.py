"""The derivative of a square root, and what is taken on trust of roots."""

from functools import partial

from symeig.core.errors import Unsupported
from symeig.core.formulas import eq, implies, positive_semidefinite
from symeig.core.term import Term
from symeig.kernel.calculus import SLOPES, Direction
from symeig.kernel.cited import CITED, LAWS, A, Citation, a
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.roots.meaning import sqrt


@SLOPES.of("sqrt")
def _slope(d: Direction, term: Term, inner: Term) -> Term | None:
    if not inner.is_scalar:
        raise Unsupported(
            f"symeig does not differentiate the matrix root `{term}`: its derivative has no closed form. "
            f"Name the root S, and differentiate `S S = {inner}`"
        )
    d.need(inner > 0)
    return d(inner) / (2 * term)


FORMS.add(sqrt=partial(as_atom, transposable=True))

LAWS.add(root=implies(a >= 0, (sqrt(a) >= 0) & eq(sqrt(a) * sqrt(a), a)))
CITED.add(
    matrix_root=Citation(
        "the square root of a matrix",
        "A positive semidefinite matrix has a positive semidefinite square root.",
        implies(positive_semidefinite(A), positive_semidefinite(sqrt(A)) & eq(sqrt(A) @ sqrt(A), A)),
    ),
    unique_root=Citation(
        "the uniqueness of the square root",
        "A positive semidefinite matrix is the root of its square.",
        implies(positive_semidefinite(A), eq(sqrt(A @ A), A)),
    ),
)
