"""Relations between determinants, all from the product rule and block triangular matrices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from symeig.kernel import Theorem
from symeig.search.derived import chained, congruent, instance
from symeig.search.facts import Known, known
from symeig.search.inverses import inverse_rules, nonsingular
from symeig.search.lemmas import det_from, lemma
from symeig.search.words import Word, common_factor, sum_of_words
from symeig.search.workspace import Workspace
from symeig.terms.counts import difference
from symeig.terms.formulas import eq
from symeig.terms.operators import ZERO, block, det, diag, from_entries, identity, multiply, zeros
from symeig.terms.symbols import index
from symeig.terms.term import ONE, Term, make

MAX_LETTERS = 7  # in a word that multiplying by an inverse may lead to


def product_rule(workspace: Workspace, factors: Sequence[Term], result: Term | None = None) -> Iterator[Known]:
    """det(result) = det f₁ · det f₂ ⋯, where the result is the reduced product unless it is given."""
    result = workspace.reduced(multiply(*factors)) if result is None else result
    if equation := workspace.follows(multiply(*factors), result):
        yield Known(eq(det(result), multiply(*map(det, factors))), lambda: det_from(equation(), list(factors)))


def _as(workspace: Workspace, square: Term, law: Theorem) -> Iterator[Known]:
    """A law det(M) = v, for a matrix that equals M."""
    other, value = law.conclusion.args[0].args[0], law.conclusion.args[1]
    if equation := workspace.follows(square, other):
        yield Known(eq(det(square), value), lambda: chained(congruent(det, equation()), law))


def _inverse_of(workspace: Workspace, letter: Term) -> Term | None:
    if letter.rows is not letter.columns:
        return None
    if workspace.follows(multiply(letter.T, letter), identity(letter.rows)):
        return letter.T
    if letter.op == "transpose":
        return (inverse := _inverse_of(workspace, letter.args[0])) and inverse.T
    inner = letter.args[0] if letter.op == "inverse" else letter
    if (proof := nonsingular(workspace, inner)) is None:
        return None
    for rule in inverse_rules(inner, proof):
        workspace.learn(rule)
    return inner if letter.op == "inverse" else letter.I


def _factored(words: list[Word], size: Term) -> list[Term] | None:
    """Two square factors: a common scalar, or letters that start or end every word."""
    scalars = Counter(words[0].scalars)
    for word in words[1:]:
        scalars &= Counter(word.scalars)
    same_size = len({abs(word.coefficient) for word in words}) == 1 and sum(w.coefficient for w in words) != 0
    scale = max((w.coefficient for w in words), key=lambda c: c) if same_size else Fraction(1)
    if scalars or scale != 1:
        rest = [Word(w.coefficient / scale, tuple((Counter(w.scalars) - scalars).elements()), w.letters) for w in words]
        return [Word(scale, tuple(scalars.elements()), ()).term((size, size)), sum_of_words(rest, (size, size))]
    for on_left in (True, False):
        rest, shape, letters = words, (size, size), []
        while found := common_factor(rest, shape, on_left):
            letter, rest, shape = found
            letters.append(letter)
            if shape == (size, size) and any(word.letters for word in rest):
                return [multiply(*letters[:: 1 if on_left else -1]), sum_of_words(rest, shape)][:: 1 if on_left else -1]
    return None


def _of_words(workspace: Workspace, square: Term, words: list[Word]) -> Iterator[Known]:
    size = square.rows
    words = [replace(w, letters=()) if w.letters == (identity(size),) else w for w in words]
    if all(not word.letters for word in words):
        scale = sum_of_words(words, (ONE, ONE))
        law = instance("det_diagonal", 2, n=size) if scale is ONE else instance("det_diagonal", 1, a=scale, n=size)
        yield from _as(workspace, square, law)
        return
    if factors := _factored(words, size):
        yield from product_rule(workspace, factors, square)
        return
    i = workspace.context.fresh(index("i", size), square)
    if workspace.follows(square, diag(entries := from_entries(i, square[i, i]))):
        yield from _as(workspace, square, instance("det_diagonal", 0, x=entries))
        return
    constants, others = [w for w in words if not w.letters], [w for w in words if w.letters]
    if len(constants) == 1 and constants[0].scale is ONE:
        for on_left in (True, False):
            if found := common_factor(others, square.shape, on_left):
                pair = [found[0], sum_of_words(found[1], found[2])][:: 1 if on_left else -1]
                if any(word.letters for word in found[1]):
                    yield from _as(workspace, square, instance(lemma("sylvester"), X=pair[0], Y=pair[1]))
                break
    elif len(constants) == 1 and (proof := nonsingular(workspace, scale := constants[0].scale)):
        yield from inverse_rules(scale, proof)
        yield from product_rule(workspace, [identity(size) / scale, square])
    for end in (0, -1):
        for letter in dict.fromkeys(word.letters[end] for word in others):
            if (len(words) > 1 or letter.op == "inverse") and (inverse := _inverse_of(workspace, letter)):
                factors = [inverse, square] if end == 0 else [square, inverse]
                if end == 0 and constants:  # a similarity keeps the multiple of the identity
                    factors.append(letter)
                result = workspace.words(multiply(*factors)) or []
                length = sum(len(word.letters) for word in result)
                is_shorter = length < sum(len(word.letters) for word in words)
                makes_identity = not constants and any(w.letters in ((), (identity(size),)) for w in result)
                drops_inverse = letter.op == "inverse" and not constants
                if is_shorter or ((makes_identity or drops_inverse) and length <= MAX_LETTERS * len(words)):
                    yield from product_rule(workspace, [inverse, letter])
                    yield from product_rule(workspace, factors)


def _of_blocks(workspace: Workspace, square: Term) -> Iterator[Known]:
    """Split off the first piece. Shears have determinant 1, so they may be used to clear a corner."""
    size = square.rows
    top = next(s for s in workspace.space.starts(size)[1:] if _halves(workspace, size, s))
    rest = difference(size, top)
    A, B, C, D = (
        workspace.reduced(make("part", (square, *a, *b))) for a in _spans(top, rest) for b in _spans(top, rest)
    )
    if C is zeros(*C.shape) or B is zeros(*B.shape):
        is_upper = C is zeros(*C.shape)
        law = (
            instance("det_triangular", A=A, C=B, D=D)
            if is_upper
            else instance(lemma("lower_triangular"), A=A, Y=C, D=D)
        )
        yield from _as(workspace, square, law)
        return

    def upper(corner: Term) -> Term:
        return block([[identity(top), corner], [zeros(rest, top), identity(rest)]])

    def lower(corner: Term) -> Term:
        return block([[identity(top), zeros(top, rest)], [corner, identity(rest)]])

    options = []
    if inverse := _inverse_of(workspace, A) if A is not zeros(*A.shape) else None:
        options.append([lower(-multiply(C, inverse)), square])
    if inverse := _inverse_of(workspace, D) if D is not zeros(*D.shape) else None:
        options.append([upper(-multiply(B, inverse)), square])
    if top is rest:
        one = identity(top)
        swap = [upper(one), lower(-one), upper(one), square]
        for factors in (swap, [lower(-one), square, lower(one)], [lower(one), square, lower(-one)]):
            product = multiply(*factors)
            corners = (make("part", (product, *a, *b)) for a, b in (_spans(top, rest), _spans(top, rest)[::-1]))
            if any(workspace.follows(corner, zeros(top, top)) for corner in corners):
                options.append(factors)
                break
    for factors in options:
        yield from product_rule(workspace, factors)


def _spans(top: Term, rest: Term) -> list[tuple[Term, Term]]:
    return [(ZERO, top), (top, rest)]


def _halves(workspace: Workspace, size: Term, top: Term) -> bool:
    pieces = workspace.space.pieces
    return top is size or pieces(top) + pieces(difference(size, top)) == pieces(size)


def determinant_facts(workspace: Workspace, atom: Term) -> Iterator[Known]:
    square = atom.args[0]
    if square.op == "exp":
        yield known(instance("exp_determinant", A=square.args[0]))
    elif (words := workspace.words(square)) is None:
        yield from _of_blocks(workspace, square)
    else:
        yield from _of_words(workspace, square, words)


def determinants_of_equations(workspace: Workspace) -> Iterator[Known]:
    """Equal square matrices have equal determinants."""
    for fact in workspace.stated("eq"):
        left, right = fact.formula.args
        if left.rows is left.columns is not ONE and workspace.heads_of(det(left)) != workspace.heads_of(det(right)):
            yield fact.then(eq(det(left), det(right)), lambda theorem: congruent(det, theorem))
            for side in (left, right):
                if side.op == "mul" and all(factor.shape == side.shape for factor in side.args):
                    yield from product_rule(workspace, side.args, side)
