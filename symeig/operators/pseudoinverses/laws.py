"""The pseudoinverse is an atom that meets Penrose's equations. It has a derivative where the rank is full."""

from symeig.core.building import identity, multiply
from symeig.core.formulas import invertible
from symeig.core.term import Term
from symeig.kernel.calculus import SLOPES, Direction
from symeig.kernel.cited import CITED, C, Citation
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.pseudoinverses.meaning import penrose, pinv


@SLOPES.of("pinv")
def _slope(d: Direction, G: Term, A: Term) -> Term:
    """Golub and Pereyra's formula. It needs the rank to be constant nearby, as a full one is."""
    d.need(invertible(multiply(A.T, A)) | invertible(multiply(A, A.T)))
    left, right = identity(A.columns) - multiply(G, A), identity(A.rows) - multiply(A, G)
    return multiply(left, d(A).T, G.T, G) + multiply(G, G.T, d(A).T, right) - multiply(G, d(A), G)


FORMS.add(pinv=as_atom)
CITED.add(
    penrose=Citation(
        "the existence of the pseudoinverse",
        "Every matrix has a pseudoinverse, which meets the four equations of Penrose.",
        penrose(C, pinv(C)),
    )
)
