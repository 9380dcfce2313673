"""Relations between determinants, all from the product rule and block triangular matrices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from symeig.core.building import ZERO, block, identity, multiply, zeros
from symeig.core.counts import constant, difference, is_natural
from symeig.core.definitions import core
from symeig.core.formulas import eq, positive_semidefinite
from symeig.core.term import ONE, SCALAR, Term, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import detach
from symeig.kernel.normal_form import Normaliser
from symeig.operators.determinants import adjugates, bodies, invertibility  # noqa: F401
from symeig.operators.determinants.lemmas import det_from
from symeig.operators.determinants.meaning import det, is_determinant
from symeig.search.derived import applied, by_algebra, chained, congruent, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.inverses import inverse_rules, nonsingular
from symeig.search.lemmas import lemma
from symeig.search.rewrite.cuts import cuts_for
from symeig.search.rewrite.readback import Readback
from symeig.search.rewrite.words import Word, factorisations, side_by_side, sum_of_words
from symeig.search.tables import ATOMS, Atoms, Moment, source

MAX_LETTERS = 7  # in a word that multiplying by an inverse may lead to


def product_rule(in_force: EquationSet, factors: Sequence[Term], result: Term | None = None) -> Iterator[Known]:
    """det(result) = det f₁ · det f₂ ⋯, where the result is the reduced product unless it is given."""
    result = in_force.reduced(multiply(*factors)) if result is None else result
    if equation := in_force.follows(multiply(*factors), result):
        yield Known(eq(det(result), multiply(*map(det, factors))), lambda: det_from(equation(), list(factors)))


def _as(in_force: EquationSet, square: Term, law: Theorem) -> Iterator[Known]:
    """A law det(M) = v, for a matrix that equals M."""
    other, value = law.conclusion.args[0].args[0], law.conclusion.args[1]
    if equation := in_force.follows(square, other):
        yield Known(eq(det(square), value), lambda: chained(congruent(det, equation()), law))


def _inverse_of(in_force: EquationSet, letter: Term) -> Term | None:
    if letter.rows is not letter.columns:
        return None
    if in_force.follows(multiply(letter.T, letter), identity(letter.rows)):
        return letter.T
    if letter.op == "transpose":
        return (inverse := _inverse_of(in_force, letter.args[0])) and inverse.T
    inner = letter.args[0] if letter.op == "inverse" else letter
    if (proof := nonsingular(in_force, inner)) is None:
        return None
    for rule in inverse_rules(inner, proof):
        in_force.learn(rule)
    return inner if letter.op == "inverse" else letter.I


def _factored(words: list[Word], size: Term) -> list[Term] | None:
    """Two square factors: a common scalar, or letters that start or end every word. The first word sets the sign."""
    scalars = Counter(words[0].scalars)
    for word in words[1:]:
        scalars &= Counter(word.scalars)
    is_even = len({abs(word.coefficient) for word in words}) == 1
    scale = words[0].coefficient if is_even else Fraction(1 if words[0].coefficient > 0 else -1)
    if scalars or scale != 1:
        rest = [Word(w.coefficient / scale, tuple((Counter(w.scalars) - scalars).elements()), w.letters) for w in words]
        return [Word(scale, tuple(scalars.elements()), ()).term((size, size)), sum_of_words(rest, (size, size))]
    pairs = (pair for pair in factorisations(words, (size, size)) if pair[0].columns is size)
    return next(map(list, pairs), None)


def _sylvester(in_force: EquationSet, square: Term, words: list[Word]) -> Iterator[Known]:
    """det(I + XY) = det(I + YX), where the words are XY."""
    for pair in islice(factorisations(words, square.shape), MAX_LETTERS):
        yield from _as(in_force, square, instance(lemma("sylvester"), X=pair[0], Y=pair[1]))
    for left, right in side_by_side(words, square.rows):
        if (count := constant(left.columns)) is not None and count <= 3:  # the small determinant is written out
            law, space = instance(lemma("sylvester"), X=left, Y=right), Normaliser(dict(cuts_for([left])))
            whole, small = law.conclusion.args
            written = by_algebra(eq(small, Readback(space).term(space.form(small))))
            expanded = by_algebra(eq(sum_of_words(words, square.shape) + identity(square.rows), whole.args[0]))
            yield known(chained(congruent(det, expanded), law, written))


def _is_progress(old: list[Word], new: list[Word], letter: Term) -> bool:
    """Whether the new sum is shorter, or brings out the identity or drops an inverse at a fair price."""
    (had_identity, before), (has_identity, after) = (
        (any(not word.letters for word in words), sum(len(word.letters) for word in words)) for words in (old, new)
    )
    is_opening = (has_identity or letter.op == "inverse") and (not had_identity or letter.op == "add")
    is_simpler = after < before + has_identity or len(new) < len(old)
    return is_simpler or (is_opening and after <= MAX_LETTERS * len(old))


def _multiples(in_force: EquationSet, square: Term, words: list[Word]) -> Iterator[Known]:
    """Draw out an invertible letter from either end, or a matrix whose inverse occurs."""
    ends = [(word.letters[end], end) for end in (0, -1) for word in words if word.letters]
    ends += [(atom.args[0], 0) for atom, ports in in_force.atoms if atom.op == "inverse" and not ports]
    for letter, end in dict.fromkeys(ends):
        if letter.shape != square.shape or (inverse := _inverse_of(in_force, letter)) is None:
            continue
        options: list[tuple[list[Term], list[Term]]] = [([letter], [])] if end == 0 else [([], [letter])]
        options += [([letter], [inverse])] if end == 0 and not words[0].letters else []  # a similarity keeps I
        for left, right in options:
            undo = {letter: inverse, inverse: letter}
            rest = multiply(*(undo[factor] for factor in left), square, *(undo[factor] for factor in right))
            if _is_progress(words, _words(in_force, rest) or [], letter):
                yield from product_rule(in_force, [*left, in_force.reduced(rest), *right], square)
                yield from product_rule(in_force, [inverse, letter]) if left and right else ()


def _words(in_force: EquationSet, square: Term) -> list[Word] | None:
    """With the identity as the empty word, and first."""
    words = in_force.words(square)
    plain = (replace(word, letters=()) if word.letters == (identity(square.rows),) else word for word in words or ())
    return None if words is None else sorted(plain, key=lambda word: bool(word.letters))


def _of_words(in_force: EquationSet, square: Term, words: list[Word]) -> Iterator[Known]:
    size, constants = square.rows, [word for word in words if not word.letters]
    scale = sum_of_words(constants, SCALAR)
    if len(constants) == len(words):
        law = instance("det_diagonal", 2, n=size) if scale is ONE else instance("det_diagonal", 1, a=scale, n=size)
        yield from _as(in_force, square, law)
        return
    if factors := _factored(words, size):
        yield from product_rule(in_force, factors, square)
        return
    if (entries := in_force.diagonal_of(square)) is not None:
        yield from _as(in_force, square, instance("det_diagonal", 0, x=entries))
        return
    if square.op == "inverse" and (inverse := _inverse_of(in_force, square)) is not None:
        yield from product_rule(in_force, [inverse, square])
    if len(words) == 1:
        return
    if scale is ONE:
        yield from _sylvester(in_force, square, words[1:])
    elif constants and (proof := nonsingular(in_force, scale)):
        yield from inverse_rules(scale, proof)
        yield from product_rule(in_force, [scale * identity(size), in_force.reduced(square / scale)], square)
    yield from _multiples(in_force, square, words)


def _of_blocks(in_force: EquationSet, square: Term) -> Iterator[Known]:
    """Split off the first piece. Shears have determinant 1, so they may be used to clear a corner."""
    size = square.rows
    top = next(s for s in in_force.space.starts(size)[1:] if _halves(in_force, size, s))
    rest = difference(size, top)
    A, B, C, D = (
        in_force.reduced(make("part", (square, *a, *b))) for a in _spans(top, rest) for b in _spans(top, rest)
    )
    if C is zeros(*C.shape) or B is zeros(*B.shape):
        is_upper = C is zeros(*C.shape)
        law = (
            instance("det_triangular", A=A, C=B, D=D)
            if is_upper
            else instance(lemma("lower_triangular"), A=A, Y=C, D=D)
        )
        yield from _as(in_force, square, law)
        return

    def upper(corner: Term) -> Term:
        return block([[identity(top), corner], [zeros(rest, top), identity(rest)]])

    def lower(corner: Term) -> Term:
        return block([[identity(top), zeros(top, rest)], [corner, identity(rest)]])

    options = []
    if inverse := _inverse_of(in_force, A) if A is not zeros(*A.shape) else None:
        options.append([lower(-multiply(C, inverse)), square])
    if inverse := _inverse_of(in_force, D) if D is not zeros(*D.shape) else None:
        options.append([upper(-multiply(B, inverse)), square])
    if top is rest:
        one = identity(top)
        swap = [upper(one), lower(-one), upper(one), square]
        for factors in (swap, [lower(-one), square, lower(one)], [lower(one), square, lower(-one)]):
            product = multiply(*factors)
            corners = (make("part", (product, *a, *b)) for a, b in (_spans(top, rest), _spans(top, rest)[::-1]))
            if any(in_force.follows(corner, zeros(top, top)) for corner in corners):
                options.append(factors)
                break
    for factors in options:
        yield from product_rule(in_force, factors)


def _spans(top: Term, rest: Term) -> list[tuple[Term, Term]]:
    return [(ZERO, top), (top, rest)]


def _halves(in_force: EquationSet, size: Term, top: Term) -> bool:
    pieces = in_force.space.pieces
    return top is size or pieces(top) + pieces(difference(size, top)) == pieces(size)


def determinant_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    square = atom.args[0]
    if square.is_symbol and in_force.effort > 0 and in_force.follows(square.T, -square):
        yield from product_rule(in_force, [-identity(square.rows), square], square.T)
    if square.op == "exp":
        yield known(instance("exp_determinant", A=square.args[0]))
    elif square.op == "power" and is_natural(square.args[1]):
        yield known(instance(lemma("det_of_power"), A=square.args[0], k=square.args[1]))
    elif (words := _words(in_force, square)) is None:
        yield from _of_blocks(in_force, square)
    else:
        yield from _of_words(in_force, square, words)


@source(Moment.BEFORE_ATOMS)
def determinants_of_equations(in_force: EquationSet) -> Iterator[Known]:
    """Equal square matrices have equal determinants."""
    for fact in in_force.stated("eq") if any(atom.op == "det" for atom, _ in in_force.atoms) else ():
        left, right = fact.formula.args
        if left.rows is left.columns is not ONE and in_force.heads_of(det(left)) != in_force.heads_of(det(right)):
            yield fact.then(eq(det(left), det(right)), lambda theorem: congruent(det, theorem))
            for side in (left, right):
                if side.op == "mul" and all(factor.shape == side.shape for factor in side.args):
                    yield from product_rule(in_force, side.args, side)


@source(Moment.BEFORE_ATOMS)
def determinants_of_triangles(in_force: EquationSet) -> Iterator[Known]:
    """Of each matrix that a hypothesis says has zeros in some places."""
    zeros_in = (
        fact.body.args[0]
        for fact in in_force.context.by_form.get("eq", ())
        if fact.variables and fact.premises and fact.body.args[1] is ZERO
    )
    squares = dict.fromkeys(entry.args[0] for entry in zeros_in if entry.op == "part") if in_force.effort > 0 else {}
    for square in squares if any(map(is_determinant, subterms(core(in_force.goal)))) else ():
        for side in (
            (square, square.T) if square.rows is square.columns and square.symbols <= in_force.context.symbols else ()
        ):
            law = instance("det_of_entries", A=side)
            if triangular := in_force.context.prove(law.conclusion.args[0], 0):
                yield known(detach(law, triangular))
                break


def _bounds(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (square,) = atom.args
    if proof := in_force.side_condition(positive_semidefinite(square)):
        weak = detach(instance(lemma("semidefinite_determinant"), A=square), proof)
        nonzero = nonsingular(in_force, square)
        yield known(applied(instance(lemma("nonzero_is_positive"), a=atom), weak, nonzero.theorem) if nonzero else weak)


ATOMS.add(det=Atoms(determinant_facts, _bounds, splits=True, weight=lambda _, size: 8 + 2 * size * size))
