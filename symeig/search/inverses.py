"""What is known of inverses and reciprocals."""

from collections.abc import Iterator

from symeig.core.building import ZERO, identity, multiply
from symeig.core.counts import at_most
from symeig.core.definitions import unfold
from symeig.core.formulas import eq, invertible, ne
from symeig.core.term import ONE, Term, free_symbols
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.logic import conjunct, detach, restate
from symeig.kernel.polynomials import weighted_sum
from symeig.search.derived import by_algebra, instance, unequal, with_argument
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, by_lemma, known
from symeig.search.lemmas import lemma
from symeig.search.order import signs
from symeig.search.order.lemmas import difference_of, nonzero_as
from symeig.search.order.positivity import Signs, positive_count
from symeig.search.rewrite.rules import quotient
from symeig.search.rewrite.words import factorisations, side_by_side
from symeig.search.tables import ATOMS, Atoms


def inverse_rules(term: Term, nonsingular: Known) -> Iterator[Known]:
    products = multiply(term, term.I), multiply(term.I, term)
    for side, product in enumerate(products[: 1 if term.is_scalar else 2]):

        def derive(theorem: Theorem, side: int = side) -> Theorem:
            return conjunct(detach(instance("inverse", A=term), theorem), side)

        yield nonsingular.then(eq(product, identity(term.rows)), derive)


def stated_nonsingular(in_force: EquationSet) -> Iterator[tuple[Term, Known]]:
    """The terms that the facts show at once to be invertible or nonzero."""
    for fact in in_force.stated("invertible", "ne", "lt"):
        formula = fact.formula
        if formula.op == "invertible":
            yield formula.args[0], fact
        elif formula.op == "lt":
            term = formula.args[1] if formula.args[0] is ZERO else gap_of(formula)[1]
            yield term, fact.then(formula, signs.signed).then(ne(term, 0), unequal, ne(term, 0))
        elif (term := difference_of(formula)).is_scalar and not term.is_complex:
            fact = fact.then(ne(term, 0), nonzero_as, ne(term, 0))
            square = term.args[0] if len(term.args) == 1 and term.args[0].rows is term.args[0].columns else term
            yield square if unfold(invertible(square)) is ne(term, 0) else term, fact


def nonsingular(in_force: EquationSet, term: Term) -> Known | None:
    """That the term is invertible, from a fact with the same normal form or by a proof."""
    if term.is_scalar and at_most(ONE, term):
        return Known(ne(term, 0), lambda: unequal(positive_count(term), ne(term, 0)))
    theorem = in_force.side_condition(ne(term, 0) if term.is_scalar else invertible(term))
    return known(theorem) if theorem else None


def inverse_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    term, heads = atom.args[-1], in_force.heads_of(atom)
    for candidate, fact in stated_nonsingular(in_force):
        is_related = candidate.shape == term.shape and not candidate.symbols.isdisjoint(term.symbols)
        if is_related and in_force.heads_of(candidate.I) == heads:
            for rule in inverse_rules(candidate, fact):
                in_force.learn(rule)
            if in_force.follows(multiply(term, term.I), identity(term.rows)):
                return
    if proof := nonsingular(in_force, term):
        yield from inverse_rules(term, proof)


def _factors_of_identity(in_force: EquationSet) -> Iterator[tuple[Term, Known]]:
    """Square matrices that an equation shows to have an inverse on one side, and so on both."""
    for fact in in_force.stated("eq"):
        gap, size = gap_of(fact.formula)[1], fact.formula.args[0].rows
        if gap.columns is not size or size is ONE or fact.ports or len(in_force.space.pieces(size)) > 1:
            continue
        poly, unit = in_force.space.form(gap).scalar, in_force.space.identity(size).scalar
        if weight := poly.get(next(iter(unit))):
            words = in_force.read.words(weighted_sum((1, unit), (quotient(-1, weight), poly)), gap.shape)
            for left, right in factorisations(words, gap.shape):
                if left.columns is size and (equation := in_force.follows(multiply(left, right), identity(size))):
                    law = instance(lemma("factor_of_identity"), A=left, B=right)
                    yield left, known(detach(law, equation()))


def rank_bounds(in_force: EquationSet) -> Iterator[Known]:
    """An invertible matrix cannot factor through a smaller size."""
    regular = [(term, fact) for term, fact in stated_nonsingular(in_force) if not term.is_scalar and not fact.ports]
    for square, fact in regular:
        whole = len(in_force.space.pieces(square.rows)) == 1
        words = in_force.read.words(in_force.space.form(square).scalar, square.shape) if whole else []
        for left, right in [*factorisations(words, square.shape), *side_by_side(words, square.rows)]:
            if left.columns is not square.rows:
                is_product = by_algebra(eq(square, multiply(left, right)), properties=in_force.absorbed(square))
                theorem = with_argument(restate(fact.theorem, invertible(square)), 0, is_product)
                yield known(detach(instance(lemma("rank_bound"), Y=left, X=right), theorem))


def learn_cancellation(in_force: EquationSet) -> None:
    """Add the inverse of whatever is known to have one, so that completion can cancel it."""
    in_rules = {head for rule in in_force.rules for m in rule.poly for head in in_force.order.flat(m).by_head}
    sizes = [s for s in free_symbols(in_force.goal, *(k.formula for k in in_force.knowns)) if s.op == "size"]
    for term, fact in [
        *stated_nonsingular(in_force),
        *_factors_of_identity(in_force),
        *((size, nonsingular(in_force, size)) for size in sizes),
    ]:
        heads = in_force.heads_of(term)
        if fact and (not heads or not in_rules.isdisjoint(heads) or (in_rules and term.op == "size")):
            for rule in inverse_rules(term, fact):
                in_force.learn(rule)


def _reciprocal_bounds(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    """A positive summand is a positive share of the sum."""
    for bound in by_lemma("positive_reciprocal", in_force.side_condition(atom.args[1] > 0), a=atom.args[1]):
        yield bound
        for summand in atom.args[1].args if atom.args[1].op == "add" else ():
            if summand.symbols and (sign := Signs(in_force.context)(summand)):
                yield known(signs.times(signs.signed(sign[1]()), bound.theorem))


ATOMS.add(div=Atoms(inverse_facts, _reciprocal_bounds, is_eager=True), inverse=Atoms(inverse_facts, is_eager=True))
