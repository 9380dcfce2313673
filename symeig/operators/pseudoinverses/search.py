"""What is known of pseudoinverses: a closed form where one can be found, and otherwise Penrose's equations."""

from collections.abc import Iterator
from fractions import Fraction

from symeig.core.building import block, multiply, zeros
from symeig.core.formulas import eq
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import conjoin, conjunct, detach
from symeig.operators.pseudoinverses import lemmas, ranks  # noqa: F401
from symeig.operators.pseudoinverses.meaning import penrose, pinv
from symeig.search.budget import AT_EFFORT
from symeig.search.context import Context
from symeig.search.derived import congruent, flipped, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.inverses import inverse_rules, nonsingular
from symeig.search.lemmas import lemma
from symeig.search.rewrite.words import Word
from symeig.search.saturation import saturate
from symeig.search.scheduler import FULL_EFFORT
from symeig.search.tables import ATOMS, Atoms, Stage, tactic
from symeig.search.tactics.definitions import has_definitions


def _penrose_rules(X: Term) -> Iterator[Known]:
    for formula, law in (
        (penrose(X, pinv(X)), lambda: instance("penrose", C=X)),
        (lemmas.absorbing(X, pinv(X)), lambda: instance(lemma("pseudoinverse_absorbs"), X=X)),
    ):
        both = Known(formula, law)
        yield from (both.then(part, conjunct, place) for place, part in enumerate(formula.args))


def _checked(in_force: EquationSet, X: Term, guess: Term) -> Known | None:
    """That the guess is the pseudoinverse, if rewriting shows it."""
    proofs = []
    for equation in penrose(X, guess).args:
        if not (proof := in_force.follows(*equation.args)):
            return None
        proofs.append(proof)
    return Known(eq(pinv(X), guess), lambda: detach(lemmas.unique(X, guess), conjoin(*(prove() for prove in proofs))))


def _of_letter(in_force: EquationSet, letter: Term) -> Term:
    """Its pseudoinverse, with what is known of that in force."""
    if letter.op == "transpose":
        return _of_letter(in_force, letter.args[0]).T
    if letter.op == "pinv":
        return letter.args[0]
    for fact in _facts(in_force, pinv(letter)):
        in_force.learn(fact)
    return pinv(letter)


def _by_rank(in_force: EquationSet, X: Term) -> Iterator[Known]:
    """Where the rank is full, the pseudoinverse is made of an inverse."""
    context, effort = in_force.context, in_force.effort - 1
    if not context.facts and X.op != "add":
        return
    if X.rows is X.columns and (regular := nonsingular(in_force, X)):
        yield from (*inverse_rules(X, regular), *lemmas.pseudoinverse_of_invertible.facts(context, effort, A=X))
        return
    for side in (X, X.T):
        if regular := nonsingular(in_force, gram := multiply(side.T, side)):
            yield from inverse_rules(gram, regular)
            yield from lemmas.pseudoinverse_of_transpose.facts(context, X=X) if side is not X else ()
            yield from lemmas.pseudoinverse_of_independent.facts(context, effort, X=side)
            return


def _by_form(in_force: EquationSet, X: Term) -> Iterator[Known]:
    context, words = in_force.context, in_force.words(X) or []
    if len(words) == 1 and words[0].scale is not ONE:
        bare = Word(Fraction(1), (), words[0].letters).term(X.shape)
        yield from lemmas.pseudoinverse_of_multiple.facts(context, a=words[0].scale, X=bare)
    elif X.columns is ONE or X.rows is ONE:
        yield from lemmas.pseudoinverse_of_column.facts(context, x=X if X.columns is ONE else X.T)
        yield from lemmas.pseudoinverse_of_transpose.facts(context, X=X) if X.columns is not ONE else ()
    elif (context.facts or not X.is_symbol) and (found := _checked(in_force, X, X.T)):
        yield found
    elif X.op == "block" and X.data[0] == X.data[1] and X.args.count(zeros(*X.args[1].shape)):
        size, blocks = X.data[0], [b.T if b is zeros(*b.shape) else _of_letter(in_force, b) for b in X.args]
        yield from filter(None, [_checked(in_force, X, block([blocks[k::size] for k in range(size)]))])
    elif len(words) == 1 and (len(letters := words[0].letters) > 1 or letters[0].op in ("pinv", "transpose")):
        backwards = multiply(*(_of_letter(in_force, letter) for letter in reversed(letters)))
        yield from filter(None, [_checked(in_force, X, backwards)])


def _by_others(in_force: EquationSet, X: Term) -> Iterator[Known]:
    """The matrix may be the transpose, or a Gram matrix, of another whose pseudoinverse occurs."""
    context = in_force.context
    if X.rows is X.columns and in_force.follows(X.T, X):
        yield from lemmas.pseudoinverse_of_symmetric.facts(context, A=X)
    for other in [atom.args[0] for atom, ports in in_force.atoms if atom.op == "pinv" and not ports]:
        for Y in (other, other.T):
            is_gram = X.shape == (Y.columns, Y.columns) and in_force.follows(X, Y.T @ Y)
            yield from lemmas.pseudoinverse_of_gram.facts(context, X=Y) if is_gram else ()
            if Y is not other and (is_gram or (X.shape == Y.shape and in_force.follows(X, Y))):
                yield from lemmas.pseudoinverse_of_transpose.facts(context, X=other)


def _absorbed_projections(in_force: EquationSet, X: Term) -> Iterator[Known]:
    """A projection that leaves a product as it is does the same to its pseudoinverse."""
    for Y in [atom.args[0] for atom, ports in in_force.atoms if atom.op == "pinv" and not ports and X.op == "mul"]:
        for S in (multiply(Y, pinv(Y)), multiply(pinv(Y), Y)) if Y is not X else ():
            if S.rows is X.rows and in_force.follows(multiply(S.T, X), X):
                yield from lemmas.absorbs_on_the_right.facts(in_force.context, X=X, A=S)
            if S.rows is X.columns and in_force.follows(multiply(X, S.T), X):
                yield from lemmas.absorbs_on_the_left.facts(in_force.context, X=X, D=S)


def _without_end_letters(X: Term) -> Iterator[Known]:
    """XX⁺X = X, times the matrix that undoes a pseudoinverse at either end of X. Completion is slow to find it."""
    first = next(_penrose_rules(X))
    if X.op == "mul" and X.args[0].op == "pinv":
        yield known(congruent(lambda side: multiply(X.args[0].args[0], side), first.theorem))
    if X.op == "mul" and X.args[-1].op == "pinv":
        yield known(congruent(lambda side: multiply(side, X.args[-1].args[0]), first.theorem))


def _facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (X,) = atom.args
    for closed_forms in (_by_form, _by_rank, _by_others):
        if in_force.is_reduced(atom):
            yield from closed_forms(in_force, X)
    yield from _penrose_rules(X)
    yield from (*_absorbed_projections(in_force, X), *_without_end_letters(X)) if in_force.effort else ()


def _after_one_completion(context: Context, X: Term, guess: Term, effort: int) -> Theorem | None:
    """A long completion is too dear to repeat for each of the four equations."""
    in_force = EquationSet(context, penrose(X, guess).args[0], effort)
    saturate(in_force)
    in_force.complete(AT_EFFORT[effort].completion // 2, lambda: bool(_checked(in_force, X, guess)))
    return found.theorem if (found := _checked(in_force, X, guess)) else None


@tactic("eq", Stage.RECAST, 35)
def by_penrose_equations(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A matrix that meets the four equations is the pseudoinverse. Definitions serve as rules, since they swell it."""
    if "penrose" in context.done or all(side.op != "pinv" for side in goal.args):
        return None
    inner = context.knowing(move="penrose")
    if "definitions" not in context.done and has_definitions(context):
        inner, effort = inner.knowing(move="definitions"), max(effort, 2)
    for side, other in (goal.args, goal.args[::-1]):
        if side.op != "pinv" or side in subterms(other):
            continue
        (X,) = side.args
        theorem = _after_one_completion(inner, X, other, effort) if effort == FULL_EFFORT else None
        if not theorem and (equations := inner.prove(penrose(X, other), effort)):
            theorem = detach(lemmas.unique(X, other), equations)
        if theorem:
            return theorem if side is goal.args[0] else flipped(theorem)
    return None


ATOMS.add(pinv=Atoms(_facts, weight=lambda _, size: 8 + 8 * size * size))
