"""What is known of adjugates."""

from collections.abc import Iterator
from itertools import islice, permutations

from symeig.core.definitions import exposed
from symeig.core.formulas import eq
from symeig.core.term import ONE, Term, subterms
from symeig.operators.determinants.meaning import det, is_determinant
from symeig.operators.exponentials.powers import through
from symeig.search.derived import by_algebra, instance
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.inverses import nonsingular
from symeig.search.lemmas import inverse_law
from symeig.search.tables import ATOMS, Atoms

_MOST_GUESSES = 6


def _adjugate_facts(in_force: EquationSet, atom: Term) -> Iterator[Known]:
    (square,) = atom.args
    products = [instance("laplace", side, A=square) for side in range(2)]
    if regular := nonsingular(in_force, square):
        uses = (square.I, products[0]), (-1, inverse_law(square, regular.theorem, 1), atom)
        yield known(by_algebra(eq(atom, det(square) * square.I), *uses))
        return
    yield from map(known, products)
    yield from _changes_of_rank_one(in_force, square)


def _changes_of_rank_one(in_force: EquationSet, square: Term) -> Iterator[Known]:
    """Where the cofactors of a matrix are spoken of, they give the determinants of those that differ by one column."""
    for changed in subterms(in_force.goal):
        if is_determinant(changed) and changed.symbols <= in_force.goal.symbols and changed.args[0].op == "add":
            for x, y in _outer_factors(changed.args[0], square):
                yield from through(in_force, changed.args[0], det, instance("determinant_lemma", A=square, x=x, y=y))


def _outer_factors(changed: Term, square: Term) -> Iterator[tuple[Term, Term]]:
    """Guesses at x and y with changed = square + xyᵀ. A unit vector gives the other as a row or a column."""
    gap = changed - square if changed.shape == square.shape else ONE
    columns = [t for t in subterms(gap) if t.shape == (square.rows, ONE) and t.symbols <= gap.symbols]
    for unit in (column for column in columns if exposed(column).op == "part"):
        yield from ((unit, gap.T @ unit), (gap @ unit, unit))
    yield from islice(permutations(columns, 2), _MOST_GUESSES)


ATOMS.add(adjugate=Atoms(_adjugate_facts, weight=lambda _, size: 24 + 4 * size * size))
