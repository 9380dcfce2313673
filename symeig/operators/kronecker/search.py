"""Inverses, determinants, powers and exponentials of Kronecker products, factor by factor."""

from collections.abc import Iterator

from symeig.core.counts import is_natural
from symeig.core.formulas import invertible
from symeig.core.stacking import commutation
from symeig.core.term import Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import conjunct, detach
from symeig.operators.determinants.meaning import det, is_determinant
from symeig.operators.kronecker import lemmas
from symeig.search.context import Context
from symeig.search.derived import instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.lemmas import lemma
from symeig.search.tables import SOURCES, Moment, Stage, tactic


def _square_factors(term: Term) -> dict[str, Term]:
    is_fit = term.op == "kronecker" and all(factor.rows is factor.columns for factor in term.args)
    return dict(zip("AD", term.args, strict=True)) if is_fit else {}


def _by_factors(in_force: EquationSet, atom: Term, factors: dict[str, Term]) -> Iterator[Theorem]:
    match atom.op:
        case "inverse":
            if both := in_force.side_condition(invertible(factors["A"]) & invertible(factors["D"])):
                yield detach(instance(lemma("inverse_of_kron"), **factors), both)
        case "eigenvalues":
            yield from (
                fact.theorem for fact in lemmas.largest_of_kron.facts(in_force.context, in_force.effort, **factors)
            )
        case _ if is_determinant(atom):
            yield instance(lemma("det_of_kron"), **factors)
        case "power" if is_natural(atom.args[1]):
            yield instance(lemma("power_of_kron"), k=atom.args[1], **factors)
        case "exp" if factors["D"].op == "identity":
            yield instance(lemma("exp_of_left_factor"), A=factors["A"], m=factors["D"].rows)
        case "exp" if factors["A"].op == "identity":
            yield instance(lemma("exp_of_right_factor"), D=factors["D"], n=factors["A"].rows)


def _swapped(in_force: EquationSet, square: Term) -> Iterator[Theorem]:
    """A determinant that occurs with its Kronecker products the other way round is the same."""
    met = [in_force.heads_of(atom) for atom, _ in in_force.atoms if is_determinant(atom) and atom.args[0] is not square]
    for outer, inner in dict.fromkeys((t.args[0].rows, t.args[1].rows) for t in subterms(square) if _square_factors(t)):
        swap = commutation(inner, outer)
        if swap.rows is square.rows and in_force.heads_of(det(swap @ square @ swap.T)) in met:
            yield instance(lemma("det_of_swapped"), W=square, n=outer, m=inner)


def facts_by_factors(in_force: EquationSet) -> Iterator[Known]:
    for atom, ports in in_force.atoms:  # which grow meanwhile, by those of the factors
        if factors := _square_factors(atom.args[0] if atom.args else atom):
            yield from (Known(t.conclusion, known(t).prove, ports) for t in _by_factors(in_force, atom, factors))
        if atom.op == "pinv" and not ports and (whole := atom.args[0]).op == "kronecker":
            yield known(instance(lemma("pseudoinverse_of_kron"), X=whole.args[0], Z=whole.args[1]))
        elif is_determinant(atom) and not ports and not factors:
            yield from map(known, _swapped(in_force, atom.args[0]))


SOURCES.add(factors_first=(Moment.BEFORE_ATOMS, facts_by_factors), factors_last=(Moment.AFTER_ATOMS, facts_by_factors))


@tactic("invertible positive_semidefinite positive_definite", Stage.RECAST, 5, effort=0)
def by_both_factors(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A Kronecker product is invertible, or definite, if both its factors are."""
    factors = _square_factors(square := goal.args[0])
    if not factors:
        return None
    if goal.op == "positive_definite":
        law = instance(lemma("definite_if_invertible"), A=square)
    else:
        law = instance(lemma("invertible_kron" if goal.op == "invertible" else "semidefinite_kron"), **factors)
    both = context.prove(law.conclusion.args[0], effort)
    return both and detach(law, both)


@tactic("invertible", Stage.RECAST, 6, effort=0)
def by_whole_product(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """The factors of an invertible Kronecker product are invertible."""
    for fact in context.facts:
        if fact.body.op == "invertible" and not fact.variables and not fact.premises:
            factors = _square_factors(whole := fact.body.args[0])
            if factors and goal.args[0] in whole.args:
                both = detach(instance(lemma("invertible_factors"), **factors), fact.derive({}, ()))
                return conjunct(both, whole.args.index(goal.args[0]))
    return None
