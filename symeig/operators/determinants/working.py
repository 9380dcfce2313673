"""The laws by which a determinant is worked."""

from collections.abc import Iterator
from typing import Any

from symeig.core.building import ZERO, add, identity, multiply, trace, zeros
from symeig.core.formulas import eq
from symeig.core.term import ONE, Formula, Term
from symeig.operators.determinants.meaning import adjugate, det
from symeig.operators.exponentials.meaning import exp
from symeig.operators.ranges.meaning import product_over
from symeig.operators.spectra.working import has_eigenvalues
from symeig.working.blocks import diagonal_blocks, from_grid, grid_of
from symeig.working.indices import new_indices
from symeig.working.inverses import factorings
from symeig.working.ring import recognising_law, rotations, transposed
from symeig.working.tables import CRITERIA, DIFFERENTIALS, Differential, Outcome, Rank, Setting, law, nested
from symeig.working.words import alike, inverted, key, occurrences, product, shown, summands, tidy, without, word_of

_OF_PRODUCT = "determinant of a product"

nested("det", "transpose", "a transpose has the same determinant", det)
nested("det", "inverse", "determinant of an inverse", lambda inner: 1 / det(inner))
nested("det", "power", "determinant of a power", lambda base, exponent: det(base) ** exponent)
nested("det", "identity", r"$\det I = 1$", lambda _: ONE, Rank.CANCEL)
nested(
    "det", "diag", "determinant of a diagonal matrix", lambda v: product_over(i := new_indices([v.rows], v)[0], v[i])
)
nested("det", "kronecker", "determinant of a Kronecker product", lambda a, b: det(a) ** b.rows * det(b) ** a.rows)
nested("det", "exp", "the determinant of an exponential is the exponential of the trace", lambda A: exp(trace(A)))
recognising_law("product", "det", "the determinant is the product of the eigenvalues", has_eigenvalues)


@law("det", "the determinant of a scalar is the scalar", Rank.CANCEL)
def _of_scalar(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].is_scalar:
        yield term.args[0]


@law("det", "a scalar comes out once for each row", Rank.INWARD)
def _of_multiple(term: Term, _: Setting) -> Iterator[Term]:
    if (word := word_of(term.args[0])).scale is not ONE:
        yield multiply(word.scale ** word.shape[0], det(multiply(identity(word.shape[0]), *word.letters)))


@law("det", _OF_PRODUCT, Rank.INWARD)
def _of_product(term: Term, _: Setting) -> Iterator[Term]:
    word, factors, run = word_of(term.args[0]), [], []
    for letter in word.letters if word.scale is ONE else ():
        run.append(letter)
        if letter.columns is run[0].rows:
            factors.append(det(multiply(*run)))
            run = []
    if len(factors) > 1:
        yield multiply(*factors)


@law("mul", "a product of determinants is a determinant | determinant of a product", Rank.ASIDE)
def _joined(term: Term, _: Setting) -> Iterator[Term]:
    found = [factor for factor in term.args if factor.op == "det"]
    for k, one in enumerate(found):
        for other in found[:k] + found[k + 1 :]:
            if one.args[0].shape == other.args[0].shape:
                yield multiply(det(one.args[0] @ other.args[0]), *without(term.args, (one, other)) or ())


@law("det", "a transpose has the same determinant", Rank.ASIDE)
def _transposed(term: Term, setting: Setting) -> Iterator[Term]:
    if term.args[0].op == "add":
        yield det(transposed(term.args[0]))


@law("mul", "a transpose has the same determinant", Rank.ASIDE)
def _square(term: Term, _: Setting) -> Iterator[Term]:
    for factor in dict.fromkeys(term.args):
        if factor.op == "det" and term.args.count(factor) > 1:
            yield multiply(det(factor.args[0].T), *without(term.args, [factor]) or ())


def _beside_identity(term: Term) -> Term | None:
    """The X of det(I + X)."""
    rest = without(summands(term.args[0]), [identity(term.args[0].rows)])
    return rest[0] if rest is not None and len(rest) == 1 else None


@law("det", r"Sylvester's identity, $\det(I + XY) = \det(I + YX)$", Rank.ARRANGE)
def _sylvester(term: Term, setting: Setting) -> Iterator[Term]:
    if (inner := _beside_identity(term)) is not None and (word := word_of(inner)).letters:
        turns = [product(word.scale, turn) for turn in rotations(word.letters)]
        scalars = [1 + turn for turn in turns if turn.is_scalar]
        yield scalars[0] if scalars else setting.usual(term, (det, frozenset(map(key, turns))))


@law("det", _OF_PRODUCT, Rank.UNFOLD - 4, "factor | multiply out")
def _drawn_out(term: Term, setting: Setting) -> Iterator[Outcome]:
    """det(A + X) is det A det(I + A⁻¹X)."""
    words = [word_of(summand) for summand in summands(term.args[0])]
    if term.args[0].op == "add" and all(word.letters for word in words) and any(len(w.letters) == 1 for w in words):
        for factored in factorings(term.args[0], setting):
            if any(word.letters == (factor,) for word in words for factor in factored.args):
                yield det(factored), multiply(*map(det, factored.args))


@law("det", _OF_PRODUCT, Rank.ASIDE, "factor | multiply out")
def _any_drawn_out(term: Term, setting: Setting) -> Iterator[Outcome]:
    for factored in factorings(term.args[0], setting) if term.args[0].op == "add" else ():
        yield det(factored), multiply(*map(det, factored.args))


@law("det", "determinant of a block triangular matrix", Rank.INWARD)
def _triangular(term: Term, _: Setting) -> Iterator[Term]:
    if blocks := diagonal_blocks(term.args[0]):
        grid = grid_of(term.args[0])
        pairs = [(j, k) for j in range(len(grid)) for k in range(j)]
        if not any(summands(grid[j][k]) for j, k in pairs) or not any(summands(grid[k][j]) for j, k in pairs):
            yield multiply(*(det(block) for block in blocks if block.op != "identity"))


@law("det", _OF_PRODUCT, Rank.UNFOLD, "eliminate a block, which leaves its Schur complement | multiply block by block")
def _schur(term: Term, setting: Setting) -> Iterator[Outcome]:
    if len(diagonal_blocks(term.args[0])) == 2:
        (a, b), (c, d) = grid_of(term.args[0])
        one, other, above, below = identity(a.rows), identity(d.rows), zeros(*b.shape), zeros(*c.shape)
        options = (
            (a, [[one, above], [c @ a.I, other]], [[a, b], [below, d - c @ a.I @ b]]),
            (d, [[one, b @ d.I], [below, other]], [[a - b @ d.I @ c, above], [c, d]]),
        )
        for pivot, *grids in options:
            if setting.is_invertible(pivot):
                yield det(multiply(*map(from_grid, grids))), multiply(*(det(from_grid(grid)) for grid in grids))


@law("det", "add the lower blocks to the upper, then take the left from the right", Rank.UNFOLD - 2)
def _by_block_operations(term: Term, _: Setting) -> Iterator[Term]:
    """Where the columns have equal sums, that leaves a zero."""
    if len(diagonal_blocks(term.args[0])) == 2:
        (a, b), (c, d) = grid_of(term.args[0])
        if a.shape == d.shape and alike(tidy(a + c), tidy(b + d)):
            yield det(from_grid([[a + c, zeros(*b.shape)], [c, d - c]]))


@law("det", "expand along the first row", Rank.UNFOLD - 6)
def _by_first_row(term: Term, _: Setting) -> Iterator[Term]:
    if term.args[0].op == "block" and all(entry.is_scalar for entry in term.args[0].args):
        first, *rest = grid_of(term.args[0])
        minors = (tidy(from_grid([[*row[:k], *row[k + 1 :]] for row in rest])) for k in range(len(first)))
        yield add(*((-1) ** k * first[k] * (m if m.is_scalar else det(m)) for k, m in enumerate(minors)))


@law("mul", r"$M \operatorname{adj} M = (\det M) I$", Rank.CANCEL)
def _by_adjugate(term: Term, _: Setting) -> Iterator[Term]:
    for factor in (factor for factor in term.args if factor.op == "adjugate"):
        for pair in ((factor, factor.args[0]), (factor.args[0], factor)):
            for put in occurrences(word_of(product(*pair)), term):
                yield put(det(factor.args[0]) * identity(factor.rows))


@law("adjugate", "the adjugate of an invertible matrix", Rank.UNFOLD)
def _adjugate_by_inverse(term: Term, setting: Setting) -> Iterator[Term]:
    if setting.is_invertible(term.args[0]):
        yield det(term.args[0]) * term.args[0].I


@CRITERIA.of("null_vector")
def _by_null_vector(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    if claim.op == "eq" and claim.args[0].op == "det" and claim.args[1] is ZERO:
        square = claim.args[0].args[0]
        for formula in setting.given:
            if formula.op == "ne" and (vector := formula.args[0]).shape == (square.rows, ONE):
                yield [eq(square @ vector, 0), formula], "a matrix that takes a nonzero vector to zero is singular"


@CRITERIA.of("determinant")
def _by_determinant(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    for formula in setting.given if claim.op == "invertible" else ():
        if formula.op == "eq" and formula.args[1].op == "identity" and formula.args[0].op == "mul":
            factors = formula.args[0].args
            if claim.args[0] in factors and all(factor.shape == claim.args[0].shape for factor in factors):
                yield [eq(multiply(*map(det, factors)), 1)], "its determinant is not zero"


@CRITERIA.of("inverse")
def _by_inverse(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    """The candidates are the inverse by factors, the transpose, and the cofactors in a hypothesis."""
    if claim.op == "invertible":
        square, one = claim.args[0], identity(claim.args[0].rows)
        word = word_of(tidy(square))
        candidates = [product(inverted(word.scale), one, *map(inverted, word.letters[::-1]))] * (
            all(map(setting.is_invertible, word.letters)) and square.op in ("mul", "power")
        )
        candidates += [square.args[0].I.T] if square.op == "transpose" else []
        others = [term for term in setting.terms if term.shape == square.shape and term.op == "real"]
        candidates += [square.T, square, *others, *(one + sign * term for term in others for sign in (1, -1))]
        for candidate in map(shown, map(tidy, candidates)):
            if setting.follows(equation := eq(multiply(square, candidate), one)):
                yield [equation], "a product of square matrices that is $I$ has invertible factors"


def _by_cofactors(d: Any, A: Term) -> Term:
    """With the adjugate if the claim has it, since then the matrix may be singular."""
    is_wanted = any(term.op == "adjugate" and term.args[0] is A for term in d.setting.terms)
    return trace(adjugate(A) @ d(A)) if is_wanted else det(A) * trace(A.I @ d(A))


DIFFERENTIALS.add(
    det_power=Differential("determinant of a power", lambda d, P: d(det(P.args[0]) ** P.args[1])),
    det=Differential("Jacobi's formula", _by_cofactors),
)
DIFFERENTIALS.of("log_det")(
    Differential("derivative of a log determinant", lambda d, inner: trace(inner.args[0].I @ d(inner.args[0])))
)
