"""Refuting a set of inequalities: a nonnegative combination of them, and of squares, that says 0 < 0."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations_with_replacement, islice

from symeig.core.building import ZERO, multiply
from symeig.core.counts import is_dimension
from symeig.core.errors import Unsupported
from symeig.core.existence import CONDITIONS
from symeig.core.formulas import FALSE
from symeig.core.substitution import substitute
from symeig.core.term import Formula, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import gap_of
from symeig.kernel.polynomials import UNIT, Number, Poly, weighted_sum
from symeig.search.budget import AT_EFFORT
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known
from symeig.search.order import signs
from symeig.search.order.generators import Generator, generators_of, known_signs
from symeig.search.order.proofs import Solution, contradiction, forced_zeros
from symeig.search.order.simplex import nonnegative_solution
from symeig.search.order.squares import Candidate, Squares
from symeig.search.rewrite.matching import Pattern
from symeig.search.saturation import saturate

MAX_PAIRED = 12  # generators, up to which every product of two is a candidate


def _scaled(inequality: Theorem, scale: Theorem) -> Theorem:
    return signs.times(signs.signed(inequality), scale)


class Refuter:
    """`denied` is the negated goal, if there is one. `focus` holds the newest equations, which may hide squares."""

    def __init__(self, in_force: EquationSet, denied: Known | None, focus: Sequence[Formula] = ()) -> None:
        self.in_force = in_force
        self.stated = self._generators([*in_force.stated("le", "lt"), *filter(None, [denied])])
        in_force.notice(generator.poly for generator in self.stated)
        self._saturate()
        self.denied = self.stated[-1] if denied else None
        self.focus = [in_force.space.form(gap_of(formula)[1]).scalar for formula in focus]
        self.focus += [g.poly for g in self.stated[-1 if denied else -6 :] if not g.ports]
        self.positions = in_force.space.free_ranges([*self.focus, *(g.poly for g in self.stated if not g.ports)])
        flats = map(in_force.order.flat, self._monomials([*self.focus, *(g.poly for g in self.stated)]))
        heads = {head for flat in flats for head in flat.by_head}
        self.generators = self.stated + self._generators(known_signs(in_force, heads))
        in_force.notice(g.poly for g in self.generators if g.source.formula.args[1].op in CONDITIONS)
        self._saturate()

    def _saturate(self) -> None:
        saturate(self.in_force)

    def _monomials(self, polys: Iterable[Poly]) -> list[tuple[int, ...]]:
        """As they stand and after rewriting: either may show a square."""
        return list({monomial: None for poly in polys for monomial in (*poly, *self.in_force.reduce(poly)[0])})

    def _generators(self, facts: Iterable[Known]) -> list[Generator]:
        found: list[Generator] = []
        for fact in facts:
            try:
                found += generators_of(self.in_force, fact)
            except Unsupported as obstacle:
                self.in_force.budget.obstacles[str(obstacle)] = None
        return found

    def _at_fixed_positions(self) -> Iterator[Generator]:
        """The generators with one port, at each position that the others speak of, or else at the first."""
        space, names = self.in_force.space, self.in_force.read.names()
        for generator in (generator for generator in self.generators if len(generator.ports) == 1):
            ((port, length),) = generator.ports.items()
            positions = [names[label] for label, other in self.positions.items() if other is length][:4]
            for position in positions or [ZERO] * is_dimension(length):
                arguments = tuple(substitute(a, {generator.symbols[0]: position}) for a in generator.arguments)
                poly = space.renamed(generator.poly, {port: space.label(position, length)})
                yield Generator(generator.source, (), arguments, {}, poly)

    def _cleared(self, generator: Generator) -> Generator | None:
        """The generator times its denominators, where they are positive."""
        in_force, fact = self.in_force, generator.source
        for denominator, times in in_force.denominators([generator.poly]) if not fact.ports else ():
            if positive := in_force.side_condition(denominator > 0):
                scale = reduce(signs.times, [positive] * times)
                op, gap = gap_of(fact.formula)
                fact = fact.then(make(op, (ZERO, multiply(gap, signs.value_of(scale)))), _scaled, scale)
        return next(generators_of(in_force, fact)) if fact is not generator.source else None

    def _candidates(self) -> Iterator[list[Candidate]]:
        """Ever larger sets of candidates."""
        in_force, effort = self.in_force, self.in_force.effort
        instances = list(self._at_fixed_positions())
        plain = [generator for generator in self.generators if not generator.ports] + instances
        cleared = {generator: new for generator in plain if effort > 0 and (new := self._cleared(generator))}
        plain += cleared.values()
        found = [Candidate(UNIT), *(Candidate(generator.poly, ((generator, ()),)) for generator in plain)]
        yield found

        denied = cleared.get(self.denied, self.denied) if self.denied else None
        weights = [g for g in (*self.generators, *cleared.values()) if effort > 1 or g not in (self.denied, denied)]
        for generator in weights:
            flats = map(in_force.order.flat, filter(None, self._monomials([generator.poly])))
            generator.patterns = [Pattern(flat, generator.ports) for flat in flats]
        squares = Squares(in_force, weights, self.positions)
        target = weighted_sum((-1, in_force.reduce(denied.poly)[0])) if denied else {}
        stated = [generator for generator in plain if generator in self.stated or generator in instances]
        few = next((group for group in (plain, stated) if len(group) <= MAX_PAIRED), [])
        pairs = [*combinations_with_replacement(few, 2), *((denied, g) for g in plain[:40] if denied)]
        products: list[Candidate] = []
        waiting = [*self.focus, *([denied.poly] if denied else [])]
        for _ in range(2 + (effort > 1) if effort or squares.has_compound_form else 1):
            squares.wanted.update(monomials := self._monomials(waiting))
            for monomial in monomials:
                squares.account_for(monomial)
            more = found + list(islice(squares.candidates(target), most := AT_EFFORT[effort].candidates))
            if len(more) == len(found) + most:
                in_force.budget.reached(most, "squares")
            yield more + products
            if effort > 0 and not products:
                weighted = (((one, ()), (other, ())) for one, other in dict.fromkeys(pairs))
                products = [Candidate(squares.value(both, (), UNIT), both) for both in weighted]
                yield more + products
            waiting = [candidate.poly for candidate in more if candidate.leads_on]
            facts = set(stated) - {self.denied} if len(stated) <= MAX_PAIRED // 2 else set()
            waiting += [c.poly for c in products if facts.issuperset(generator for generator, _ in c.weights)]

    def _is_informative(self, candidate: Candidate) -> bool:
        """Whether it would be news that the candidate is zero."""
        root, space = candidate.root, self.in_force.space
        if not root or not candidate.has_positive_weights:
            return False
        image = space.times(space.form(candidate.form.formula.args[0]), root) if candidate.form else root
        return bool(self.in_force.remainder(image).blocks)

    def _solve(self, candidates: list[Candidate], weakly: bool = False) -> Solution:
        """A combination that is zero and has a strict part or, `weakly`, a square that it forces to be zero."""
        usable, columns, seen = [], list[dict[Hashable, Number]](), set()
        for candidate in candidates:
            rest, taken = self.in_force.reduce(candidate.poly)
            counts = self._is_informative(candidate) if weakly else candidate.is_strict
            if (key := (frozenset(rest.items()), counts)) not in seen:
                seen.add(key)
                usable.append((candidate, taken))
                columns.append(dict(rest.items()))
                columns[-1].update({"strict": 1} if counts else {})
        self.in_force.budget.spend(len(candidates) // 4)
        weights = nonnegative_solution(columns, "strict", self.in_force.budget) or {}
        return [(weight, *usable[k]) for k, weight in sorted(weights.items())]

    def refute(self) -> Theorem | None:
        in_force, context = self.in_force, self.in_force.context
        may_force = (
            in_force.effort > (1 if self.denied and self.denied.is_strict else 0) and "zeros" not in context.done
        )
        for candidates in self._candidates():
            if solution := self._solve(candidates):
                return contradiction(in_force, solution)
            if may_force and (zeros := forced_zeros(in_force, self._solve(candidates, weakly=True))):
                may_force = False
                known = [*zeros, *([self.denied.source.theorem] if self.denied else [])]
                if theorem := context.knowing(*known, move="zeros").prove(FALSE, in_force.effort):
                    return theorem
        return None
