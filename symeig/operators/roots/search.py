"""What is known of roots and absolute values."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import isqrt

import symeig.operators.roots.lemmas  # noqa: F401
from symeig.core.building import literal
from symeig.core.definitions import exposed, squared_norm
from symeig.core.formulas import eq, positive_semidefinite
from symeig.core.term import SCALAR, Formula, Term, free_symbols, make, subterms
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.grids import Atom
from symeig.kernel.logic import conjunct, detach
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, by_algebra, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import lemma
from symeig.search.order.positivity import Sign, Signs
from symeig.search.rewrite.words import sum_of_words
from symeig.search.saturation import saturate
from symeig.search.tables import ATOMS, PLAIN_ATOM, SIGNS, Atoms, Moment, Stage, source, tactic


def _root_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (argument,) = atom.args
    if not argument.is_scalar:
        if proof := in_force.side_condition(positive_semidefinite(argument)):
            root = detach(instance("matrix_root", A=argument), proof)
            yield known(conjunct(root, 1))
            yield Known(eq(atom.T, atom), lambda: conjunct(conjunct(root, 0), 0))
    elif (value := literal(argument)) is not None and value >= 0:
        if (whole := Fraction(isqrt(value.numerator), isqrt(value.denominator))) ** 2 == value:
            law = instance(lemma("absolute_of_nonnegative"), a=whole)
            yield known(detach(law, by_algebra(law.conclusion.args[0])))
        else:
            yield known(conjunct(detach(instance("root", a=argument), by_algebra(argument >= 0)), 1))
    elif proof := in_force.side_condition(argument >= 0):
        yield known(conjunct(detach(instance("root", a=argument), proof), 1))


def _bounds(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    if atom.is_scalar and (proof := in_force.side_condition(atom.args[0] >= 0)):
        yield known(conjunct(detach(instance("root", a=atom.args[0]), proof), 0))


@SIGNS.of("sqrt")
def _sign(sign_of: Signs, inner: Term) -> Sign | None:
    if (sign := sign_of(inner)) is None:
        return None
    if sign[0]:
        return True, lambda: applied(instance(lemma("positive_root"), a=inner), sign[1]())
    return False, lambda: conjunct(applied(instance("root", a=inner), sign[1]()), 0)


@source(Moment.BOUNDS)
def _around_absolute_values(in_force: EquationSet) -> Iterator[Known]:
    fixed = in_force.goal.symbols | in_force.context.symbols
    for term in subterms(in_force.goal, *(fact.formula for fact in in_force.knowns)):
        if term.op == "abs" and not term.args[0].is_complex:
            loose = [symbol for symbol in free_symbols(term) if symbol not in fixed]
            if all(symbol.op == "index" for symbol in loose):
                for inner in (term.args[0], -term.args[0]):
                    formula = inner <= term
                    law = instance(lemma("below_absolute"), a=inner)
                    yield Known(formula, partial(adapted, law, formula), tuple(loose))


@source(Moment.BOUNDS)
def _squared_bounds(in_force: EquationSet) -> Iterator[Known]:
    """A bound on a root is one on its square, in which the root no longer shows."""
    for fact in in_force.stated("le", "lt"):
        small, large = fact.formula.args
        if exposed(small).op == "sqrt" and (sign := in_force.context.prove(small >= 0, -1)):
            law = instance(lemma("ordered_squares"), a=small, b=large)
            yield fact.then(law.conclusion.args[1], lambda bound, law, sign: applied(law, sign, bound), law, sign)


def _measured(term: Term) -> Term | None:
    """The u of ‖u‖²."""
    is_square = term.op == "power" and literal(term.args[1]) == 2 and term.args[0].op == "norm"
    return u if is_square and not (u := term.args[0].args[0]).is_complex else None


@tactic("le", Stage.DIRECT, 55)
def by_pythagoras(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """u is no longer than v if it is orthogonal to v − u, as the residual of least squares is."""
    u, v = map(_measured, goal.args)
    if u is None or v is None or u.shape != v.shape:
        return None
    split = context.prove(eq(squared_norm(v), squared_norm(u) + squared_norm(v - u)), effort)
    return split and by_algebra(goal, (-1, split), instance(lemma("nonnegative_norm"), X=v - u))


@tactic("le lt", order=25)
def by_squaring(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """With roots about, compare the squares of the two sides."""
    rounds = sum(("squared", k) in context.done for k in range(2))
    if rounds == 2 or all(term.op not in ("sqrt", "abs", "norm") for term in subterms(goal)):
        return None
    in_force = EquationSet(context, goal, effort)
    saturate(in_force)
    words = in_force.words(gap_of(goal)[1]) or []
    rooted = [word for word in words if any(scalar.op == "sqrt" for scalar in word.scalars)]
    positive = [word for word in words if word.coefficient > 0]
    inner = context.knowing(move=("squared", rounds))
    for large in (rooted, [word for word in words if word not in rooted], positive) if rooted else ():
        b, a = sum_of_words(large, SCALAR), -sum_of_words([word for word in words if word not in large], SCALAR)
        if (
            large
            and (sign := context.prove(b >= 0, effort - 1))
            and (squares := inner.prove(make(goal.op, (a * a, b * b)), effort))
        ):
            compared = applied(instance(lemma(f"{goal.op}_by_squares"), a=a, b=b), sign, squares)
            if same_gap := in_force.follows(b - a, gap_of(goal)[1]):
                return in_force.by_algebra(goal, compared, same_gap())
    return None


def _weight(atom: Atom, size: int) -> int:
    """A matrix root is light, so that A rewrites to its square."""
    return PLAIN_ATOM.weight(atom, size) if atom.shape == SCALAR else 2


ATOMS.add(sqrt=Atoms(_root_facts, _bounds, is_eager=True, is_extremal=True, weight=_weight))
