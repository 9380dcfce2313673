"""The laws by which pseudoinverses are worked. Most facts about them come of checking Penrose's four equations."""

from collections.abc import Callable, Iterator

from symeig.core.building import identity, kron
from symeig.core.formulas import eq
from symeig.core.term import Formula, Term
from symeig.operators.complex_parts.working import adjoined, conjugated
from symeig.operators.pseudoinverses.meaning import pinv, rank
from symeig.working.ring import defining_law, transposing_law
from symeig.working.tables import CRITERIA, Rank, Setting, law, nested, theorem
from symeig.working.words import alike, occurrences, parts, product, shown, size, tidy, word_of

transposing_law("pinv", "transposing and the pseudoinverse commute", lambda flip, inner: pinv(flip(inner)))
nested("adjoint", "pinv", "transposing and the pseudoinverse commute", lambda inner: pinv(adjoined(inner)))
nested("conj", "pinv", "conjugating and the pseudoinverse commute", lambda inner: pinv(conjugated(inner)))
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


def _projects(name: str, place: int) -> None:
    """Penrose's third or fourth equation, as it stands."""

    def untransposed(term: Term, _: Setting) -> Iterator[Term]:
        factors = term.args[0].args if term.args[0].op == "mul" else ()
        if factors and (G := factors[place]).op == "pinv" and (term.op == "adjoint") == term.is_complex:
            yield from term.args * alike(product(*(factors[:-1] if place else factors[1:])), G.args[0])

    law("transpose adjoint", name, Rank.CANCEL)(untransposed)


_projects("$M M^+$ is symmetric", -1)
_projects("$M^+ M$ is symmetric", 0)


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


def _projection(whole: Term, setting: Setting) -> Term:
    """The plainest form of MG or GM, among the identity and the projections of the matrices in it."""
    options = [tidy(setting.computed(whole)), *[identity(whole.rows)] * bool(setting.given)]
    for G in (part for part in parts(tidy(whole)) if part.op == "pinv"):
        N = G.args[0].args[0] if G.args[0].op in ("transpose", "adjoint") else G.args[0]
        options += [product(N, pinv(N)), product(pinv(N), N)]
    options += [product(N, N.T) for N in setting.stated if N.op == "real" and N in whole.symbols]
    shorter = (P for P in dict.fromkeys(options) if P.shape == whole.shape and size(P) < size(tidy(whole)))
    return next((shown(P) for P in sorted(shorter, key=size) if setting.follows(eq(whole, P))), whole)


@CRITERIA.of("Penrose")
def _by_four_equations(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    """The two products are worked out once, and the four equations are checked on what they come to."""
    for side, G in (claim.args, claim.args[::-1]) if claim.op == "eq" else ():
        if side.op == "pinv":
            products = (M := side.args[0]) @ G, G @ M
            plain = tuple(_projection(whole, setting) for whole in products)
            for P, Q in dict.fromkeys((plain, products)):
                worked = [eq(whole, short) for whole, short in zip(products, (P, Q), strict=True) if whole is not short]
                checks = [eq(P @ M, M), eq(Q @ G, G), *(eq(R.H if R.is_complex else R.T, R) for R in (P, Q))]
                needed = [check for check in dict.fromkeys(checks) if not alike(*map(tidy, check.args))]
                yield [*worked, *needed], "only the pseudoinverse meets Penrose's four equations"
