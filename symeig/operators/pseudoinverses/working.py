"""The laws by which pseudoinverses are worked. Most facts about them come of checking Penrose's four equations."""

from collections.abc import Callable, Iterator

from symeig.core.formulas import eq
from symeig.core.term import Formula, Term
from symeig.operators.complex_parts.working import adjoined
from symeig.operators.pseudoinverses.meaning import pinv
from symeig.working.ring import defining_law, transposing_law
from symeig.working.tables import CRITERIA, Rank, Setting, law, nested
from symeig.working.words import occurrences, product, word_of

transposing_law("pinv", "transposing and the pseudoinverse commute", lambda flip, inner: pinv(flip(inner)))
nested("adjoint", "pinv", "transposing and the pseudoinverse commute", lambda inner: pinv(adjoined(inner)))
defining_law("rank", r"the rank is the trace of the projection $A^+ A$")


def _penrose(name: str, rank: int, sides: Callable[[Term, Term, Term, Term], tuple[list[Term], list[Term]]]) -> None:
    """A law about a matrix M, its pseudoinverse G, and their (conjugate) transposes."""

    def rewrite(term: Term, _: Setting) -> Iterator[Term]:
        for inverse in (factor for factor in dict.fromkeys(term.args) if factor.op == "pinv"):
            flipped = adjoined(matrix := inverse.args[0])
            old, new = (product(*side) for side in sides(matrix, inverse, flipped, pinv(flipped)))
            yield from (put(new) for put in occurrences(word_of(old), term))

    law("mul", name, rank)(rewrite)


_penrose("$M M^+ M = M$", Rank.CANCEL, lambda M, G, *_: ([M, G, M], [M]))
_penrose("$M^+ M M^+ = M^+$", Rank.CANCEL, lambda M, G, *_: ([G, M, G], [G]))
_penrose("$M M^+$ is symmetric", Rank.ASIDE, lambda M, G, Mt, Gt: ([M, G], [Gt, Mt]))
_penrose("$M^+ M$ is symmetric", Rank.ASIDE, lambda M, G, Mt, Gt: ([G, M], [Mt, Gt]))


@law("pinv", "the pseudoinverse of an invertible matrix is its inverse", Rank.UNFOLD)
def _of_invertible(term: Term, setting: Setting) -> Iterator[Term]:
    if setting.is_invertible(term.args[0]):
        yield term.args[0].I


@law("pinv", "an orthogonal projection is its own pseudoinverse", Rank.UNFOLD)
def _of_projection(term: Term, setting: Setting) -> Iterator[Term]:
    P = term.args[0]
    if P.op == "mul" and P.rows is P.columns and setting.follows(eq(P @ P, P) & eq(adjoined(P), P)):
        yield P


@CRITERIA.of("Penrose")
def _by_four_equations(claim: Formula, _: Setting) -> Iterator[tuple[list[Formula], str]]:
    for side, G in (claim.args, claim.args[::-1]) if claim.op == "eq" else ():
        if side.op == "pinv":
            M = side.args[0]
            symmetric = (eq(P.H if P.is_complex else P.T, P) for P in (M @ G, G @ M))
            yield (
                [eq(M @ G @ M, M), eq(G @ M @ G, G), *symmetric],
                "only the pseudoinverse meets Penrose's four equations",
            )
