"""The quantities known to be nonnegative, from which the order search builds its certificates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from symeig.core.building import ZERO
from symeig.core.counts import difference
from symeig.core.definitions import exposed
from symeig.core.errors import SymeigError
from symeig.core.substitution import substitute
from symeig.core.term import ONE, Term, free_symbols, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.polynomials import Poly
from symeig.search.derived import generalised, instance, specialised
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known
from symeig.search.order import signs
from symeig.search.order.positivity import positive_count
from symeig.search.rewrite.matching import Pattern
from symeig.search.tables import ATOMS, PLAIN_ATOM, Moment, facts_at


@dataclass(eq=False)
class Generator:
    """A polynomial that is at least 0, or above 0, for all values of its ports."""

    source: Known
    symbols: tuple[Term, ...]
    arguments: tuple[Term, ...]  # the ports of the source, in those symbols
    ports: dict[int, Term]
    poly: Poly
    patterns: list[Pattern] = field(default_factory=list)

    @property
    def is_strict(self) -> bool:
        return exposed(self.source.formula).op == "lt"

    def at(self, positions: Sequence[Term]) -> Theorem:
        values = dict(zip(self.symbols, positions, strict=True))
        general = generalised(self.source.ports, self.source.theorem)
        return signs.signed(specialised(general, [substitute(argument, values) for argument in self.arguments]))


def generators_of(in_force: EquationSet, fact: Known) -> Iterator[Generator]:
    space, gap = in_force.space, gap_of(fact.formula)[1]
    for symbols, arguments in in_force.by_pieces(fact.ports):
        poly = space.form(substitute(gap, dict(zip(fact.ports, arguments, strict=True)))).scalar
        ports = {space.label(symbol, symbol.args[0]): symbol.args[0] for symbol in symbols}
        yield Generator(fact, symbols, arguments, ports, poly)


def _of_counts(in_force: EquationSet) -> Iterator[Known]:
    for symbol in free_symbols(in_force.goal, *(fact.formula for fact in in_force.knowns)):
        if symbol.op in ("size", "natural", "index") and symbol in in_force.goal.symbols | in_force.context.symbols:
            bounds = [difference(symbol, ONE) if symbol.op == "size" else symbol]
            bounds += [difference(symbol.args[0], symbol + 1)] if symbol.op == "index" else []
            for bound in bounds:
                yield Known(bound >= 0, partial(instance, "natural", None, k=bound))
            if symbol.op == "size":
                yield Known(make("lt", (ZERO, symbol)), partial(positive_count, symbol))


def known_signs(in_force: EquationSet, heads: set[int]) -> Iterator[Known]:
    """The inequalities that hold of the counts that occur, and of the atoms with these heads."""
    yield from _of_counts(in_force)
    yield from facts_at(Moment.BOUNDS, in_force)
    for atom, ports in list(in_force.atoms):
        if not (bounds := ATOMS.get(atom.op, PLAIN_ATOM).bounds) or heads.isdisjoint(in_force.heads_of(atom)):
            continue
        try:
            yield from (Known(fact.formula, fact.prove, ports + fact.ports) for fact in bounds(in_force, atom))
        except SymeigError as obstacle:
            in_force.budget.obstacles[str(obstacle)] = None
