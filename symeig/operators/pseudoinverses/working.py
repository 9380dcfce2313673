"""The laws by which pseudoinverses are worked. Most facts about them come of checking Penrose's four equations."""

from collections.abc import Callable, Iterator

from symeig.core.building import kron
from symeig.core.formulas import eq
from symeig.core.term import Formula, Term
from symeig.operators.complex_parts.working import adjoined
from symeig.operators.pseudoinverses.meaning import pinv, rank
from symeig.working.ring import defining_law, transposing_law
from symeig.working.tables import CRITERIA, Rank, Setting, law, nested, theorem
from symeig.working.words import occurrences, product, word_of

transposing_law("pinv", "transposing and the pseudoinverse commute", lambda flip, inner: pinv(flip(inner)))
nested("adjoint", "pinv", "transposing and the pseudoinverse commute", lambda inner: pinv(adjoined(inner)))
defining_law("rank", r"the rank is the trace of the projection $A^+ A$")


def _penrose(name: str, order: int, sides: Callable[[Term, Term, Term, Term], tuple[list[Term], list[Term]]]) -> None:
    """A law about a matrix M, its pseudoinverse G, and their (conjugate) transposes."""

    def rewrite(term: Term, _: Setting) -> Iterator[Term]:
        for inverse in (factor for factor in dict.fromkeys(term.args) if factor.op == "pinv"):
            flipped = adjoined(matrix := inverse.args[0])
            old, new = (product(*side) for side in sides(matrix, inverse, flipped, pinv(flipped)))
            yield from (put(new) for put in occurrences(word_of(old), term))

    law("mul", name, order)(rewrite)


_penrose("$M M^+ M = M$ | insert $M^+ M$, as $M = M M^+ M$", Rank.CANCEL, lambda M, G, *_: ([M, G, M], [M]))
_penrose("$M^+ M M^+ = M^+$ | insert $M M^+$, as $M^+ = M^+ M M^+$", Rank.CANCEL, lambda M, G, *_: ([G, M, G], [G]))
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


@theorem("pinv", "the pseudoinverse at full rank", Rank.UNFOLD + 2)
def _at_full_rank(term: Term, setting: Setting) -> Iterator[Term]:
    M, flipped = term.args[0], adjoined(term.args[0])
    if setting.is_invertible(product(flipped, M)):
        yield product(flipped, M).I @ flipped
    elif setting.is_invertible(product(M, flipped)):
        yield flipped @ product(M, flipped).I


@theorem("mul", r"$(M^\top M)^+ M^\top = M^+$", Rank.CANCEL + 2)
def _through_gram(term: Term, _: Setting) -> Iterator[Term]:
    for inverse in (factor for factor in term.args if factor.op == "pinv" and factor.args[0].op == "mul"):
        if len(letters := inverse.args[0].args) == 2 and letters[0] is adjoined(M := letters[1]):
            yield from (put(pinv(M)) for put in occurrences(word_of(product(inverse, letters[0])), term))


@theorem("rank", "a transpose has the same rank", Rank.INWARD)
def _rank_of_transpose(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op in ("transpose", "adjoint"):
        yield rank(term.args[0].args[0])


@theorem("rank", "a Gram matrix has the rank of its factor", Rank.INWARD)
def _rank_of_gram(term: Term, _: Setting) -> Iterator[Term]:
    letters = term.args[0].args if term.args[0].op == "mul" else ()
    if len(letters) == 2 and letters[0] is adjoined(letters[1]):
        yield rank(min(letters, key=lambda letter: letter.depth))


@theorem("rank", "an invertible factor changes no rank", Rank.INWARD + 2)
def _rank_of_product(term: Term, setting: Setting) -> Iterator[Term]:
    word = word_of(term.args[0])
    for end in (0, -1) if len(word.letters) > 1 else ():
        if setting.is_invertible(word.letters[end]):
            yield rank(word.with_letters(*(word.letters[:-1] if end else word.letters[1:])))


@theorem("pinv", "pseudoinverse of a Kronecker product", Rank.INWARD)
def _of_kronecker(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op == "kronecker":
        yield kron(*map(pinv, term.args[0].args))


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
