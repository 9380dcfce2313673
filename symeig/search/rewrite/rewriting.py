"""Reducing polynomials by equations, with a record from which the kernel's certificate is written.

A rule is placed wherever one of its heaviest monomials occurs. The placed rules go through Gaussian
elimination, which also copes with rules such as AB = BA that have no lighter side.
"""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from symeig.core.building import ZERO, zeros
from symeig.core.counts import is_dimension, total
from symeig.core.substitution import substitute
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, Term, make
from symeig.kernel import Theorem
from symeig.kernel.algebra import combine, gap_of
from symeig.kernel.grids import Grid
from symeig.kernel.labelling import Network
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import COLUMN, ROW, Monomial, Poly, Renaming, accumulate, weighted_sum
from symeig.search.budget import Budget
from symeig.search.derived import generalised, hole_for
from symeig.search.rewrite.cuts import CutList
from symeig.search.rewrite.matching import Pattern
from symeig.search.rewrite.ordering import Ordering
from symeig.search.rewrite.readback import Readback
from symeig.search.rewrite.rules import Combination, Equation, Placement, Row, Rule, quotient, with_holes

MAX_TIED = 400  # monomials explored at once among rules with no lighter side
_FREE_PAIRS = 200  # of monomials in one product


class _Charged(Normaliser):
    """Multiplying out long sums counts as work, or only the timeout would stop it."""

    def __init__(self, budget: Budget, *setting: Any) -> None:
        super().__init__(*setting)
        self._budget = budget
        budget.workings.append(self)

    def contract(self, left: Poly, left_names: Renaming, right: Poly, *others: Any, ties: Network = ()) -> Poly:
        found = super().contract(left, left_names, right, *others, ties=ties)
        if (pairs := len(left) * len(right)) > _FREE_PAIRS:
            self._budget.spend(pairs // 8)
        return found


class Rewriter:
    def __init__(
        self, cuts: CutList, properties: Sequence[tuple[Formula, Callable[[], Theorem]]], budget: Budget
    ) -> None:
        self.cuts, self.properties, self.budget = cuts, properties, budget
        budget.workings.append(self)
        setting = cuts, frozenset(formula for formula, _ in properties)
        if setting not in budget.orderings:
            absorbed = ([f.args[0] for f, _ in properties if f.op == kind] for kind in ("symmetric", "diagonal"))
            budget.orderings[setting] = Ordering(_Charged(budget, dict(cuts), *absorbed))
        self.order: Ordering = budget.orderings[setting]
        self.space: Normaliser = self.order.space
        self.read = Readback(self.space)
        self.rules: list[Rule] = []
        self._pivots: dict[Monomial, Row] = {}
        self._tried: dict[Monomial, int] = {}  # how many rules each monomial has been held against
        self._neighbours: dict[Monomial, dict[Monomial, None]] = {}
        self._holes = 0

    def port(self, length: Term, number: int) -> Term:
        """An index symbol for a port. Its label never stands for a fixed position."""
        return index(f"◦{number}", length)

    def equation(self, variables: Sequence[Term], like: Term, prove: Callable[[], Theorem]) -> Equation:
        self._holes += 1
        return Equation(hole_for(variables, like, self._holes), lambda: generalised(variables, prove()))

    def rules_of(self, variables: Sequence[Term], formula: Formula, prove: Callable[[], Theorem]) -> Iterator[Rule]:
        """A rule for each block of an equation, on each piece of the ranges of its index variables."""
        gap, space = gap_of(formula)[1], self.space
        equation = self.equation(variables, gap, prove)
        for symbols, arguments in self.by_pieces(variables):
            grid = space.form(substitute(gap, dict(zip(variables, arguments, strict=True))))
            labels = {space.label(symbol, symbol.args[0]): symbol.args[0] for symbol in symbols}
            for place, poly in grid.blocks.items():
                yield Rule(equation, place, symbols, arguments, space.axes(gap.shape, place) | labels, poly)

    def by_pieces(self, variables: Sequence[Term]) -> Iterator[tuple[tuple[Term, ...], tuple[Term, ...]]]:
        """For each choice of pieces: ports over them, and the variables in terms of the ports."""
        lengths = [variable.args[0] for variable in variables]
        for choice in product(*(zip(self.space.starts(n), self.space.pieces(n), strict=False) for n in lengths)):
            ports = [None if length is ONE else self.port(length, k) for k, (_, length) in enumerate(choice)]
            positions = (start if p is None else total(start, p) for (start, _), p in zip(choice, ports, strict=True))
            yield tuple(filter(None, ports)), tuple(positions)

    def derived_rule(self, poly: Poly, ports: dict[int, Term], combination: Combination) -> Rule:
        """The rule for a polynomial that is this combination of rows. Its ports are axes, or labels of `port`."""
        ports = dict(sorted(ports.items()))
        shape = ports.get(ROW, ONE), ports.get(COLUMN, ONE)
        names = self.read.names()
        symbols = tuple(names[label] for label in ports if label > COLUMN)

        def prove() -> Theorem:
            goal = make("eq", (zeros(*shape), self.read.poly(poly, shape)))
            return self.certify(goal, {(0, 0): combination})

        return Rule(self.equation(symbols, zeros(*shape), prove), (0, 0), symbols, symbols, ports, poly)

    def identical(self, rule: Rule, names: dict[int, int] | None = None) -> Row:
        """The rule as a row, with its ports renamed or left as they are."""
        placement = Placement([], [], {port: port for port in rule.ports} | (names or {}), {}, 0)
        return Row(placement.of(rule.poly, self.space) if names else rule.poly, (rule, placement))

    def install(self, rule: Rule) -> None:
        top = self.order.key(self.order.leading(rule.poly))[0]
        heaviest = [monomial for monomial in rule.poly if self.order.key(monomial)[0] == top]
        rule.patterns = [Pattern(self.order.flat(monomial), rule.ports) for monomial in heaviest]
        self.rules.append(rule)

    def forget_rows(self) -> None:
        """Rows of a retired rule would rewrite that rule to nothing, and so lose it."""
        self._pivots, self._tried, self._neighbours = {}, {}, {}

    def placed(self, rule: Rule, placement: Placement) -> Row:
        self.budget.spend(len(rule.poly))
        return Row(placement.of(rule.poly, self.space), (rule, placement))

    def spare_port(self, length: Term) -> int | None:
        """Where to send a port that the matched monomial does not have: to the first position, if there is one."""
        return self.space.label(ZERO, length) if is_dimension(length) else None

    def rows(self, rule: Rule, monomial: Monomial) -> Iterator[Row]:
        target = self.order.flat(monomial)
        for pattern in rule.patterns:
            for used, found in islice(pattern.matches(target), 24):
                names = {p: found[p] if p in found else self.spare_port(n) for p, n in rule.ports.items()}
                if len(given := {port: name for port, name in names.items() if name is not None}) == len(names):
                    summed = {name: target.ranges[name] for name in given.values() if name < 0}
                    yield self.placed(rule, Placement(*target.without(used), given, summed, target.lowest))

    def _insert(self, row: Row) -> None:
        poly, parts = row.poly, Combination([(1, row)])
        while poly and (pivot := self._pivots.get(lead := self.order.leading(poly))):
            weight = -quotient(poly[lead], pivot.poly[lead])
            poly = weighted_sum((1, poly), (weight, pivot.poly))
            parts.append((weight, pivot))
        if poly:
            self._pivots[lead] = row if len(parts) == 1 else Row(poly, None, parts)

    def _expand(self, start: Monomial) -> None:
        """Find rows for a monomial, and for all that rules without a lighter side lead to from it."""
        rank, tied, met = self.order.key(start)[0], [start], {start}
        for monomial in tied:
            heads = self.order.flat(monomial).by_head.keys()
            fresh_rules = self.rules[self._tried.get(monomial, 0) :]
            self._tried[monomial] = len(self.rules)
            usable = [rule for rule in fresh_rules if not rule.is_retired and rule.patterns[0].heads <= heads]
            lighter = (row for rule in usable if len(rule.patterns) == 1 for row in self.rows(rule, monomial))
            if row := next((row for row in lighter if monomial in row.poly), None):
                self._insert(row)
                if len(tied) == 1:
                    return
            neighbours = self._neighbours.setdefault(monomial, {})
            for row in (row for rule in usable if len(rule.patterns) > 1 for row in self.rows(rule, monomial)):
                self._insert(row)
                neighbours.update((other, None) for other in row.poly if self.order.key(other)[0] == rank)
            for other in neighbours:
                if other not in met and len(tied) < MAX_TIED:
                    met.add(other)
                    tied.append(other)

    def reduce(self, poly: Poly) -> tuple[Poly, Combination]:
        """What is left of the polynomial, and the combination of rows that was taken from it."""
        rest, taken = dict(poly), Combination()
        waiting = sorted(map(self.order.key, rest)) if self.rules else []
        while waiting:
            monomial = waiting.pop()[1]
            if monomial not in rest:
                continue
            is_settled = monomial in self._pivots and not self._neighbours.get(monomial)
            if not is_settled and self._tried.get(monomial, 0) < len(self.rules):
                self._expand(monomial)
            if pivot := self._pivots.get(monomial):
                self.budget.spend()
                for other in pivot.poly:
                    if other not in rest:
                        insort(waiting, self.order.key(other))
                taken.append((quotient(rest[monomial], pivot.poly[monomial]), pivot))
                accumulate(rest, pivot.poly, -taken[-1][0])
        return rest, taken

    def absorbed(self, *terms: Term) -> tuple[Theorem, ...]:
        """The proofs of those properties, built into the normal form, that concern the terms."""
        return tuple(prove() for f, prove in self.properties if any(f.args[0] in term.symbols for term in terms))

    def certify(
        self,
        goal: Formula,
        combinations: dict[tuple[int, int], Combination],
        inequalities: Sequence[tuple[Term, Theorem]] = (),
    ) -> Theorem:
        """Have the kernel check that the goal's gap is, block by block, these combinations and inequalities."""
        written = {place: with_holes(combination, self.space) for place, combination in combinations.items()}
        grid = Grid(gap_of(goal)[1].shape, {place: poly for place, (poly, _) in written.items() if poly})
        context = self.read.term(grid)
        used = {equation: None for _, equations in written.values() for equation in equations}
        holes = tuple((equation.hole, equation.theorem) for equation in used)
        properties = self.absorbed(goal, context, *(theorem.conclusion for _, theorem in (*holes, *inequalities)))
        return combine(goal, context, holes, tuple(inequalities), properties, self.cuts)
