"""Completion: where two rules overlap, the difference of their rewritings is a new rule.

On matrix words this is a noncommutative Gröbner basis, lowest degree first. It need not end, so it runs in
instalments.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, product

from symeig.core.counts import is_dimension
from symeig.core.term import Term
from symeig.kernel.labelling import Factor
from symeig.kernel.polynomials import COLUMN, ROW, weighted_sum
from symeig.search.rewrite.matching import Pattern
from symeig.search.rewrite.overlaps import Overlap, overlaps
from symeig.search.rewrite.rewriting import Rewriter
from symeig.search.rewrite.rules import Combination, Placement, Rule, quotient

MAX_RULE_TERMS = 120
MAX_DEGREE = 24
_ages = count()


_Pair = tuple[Rule, Pattern, Rule, Pattern]


class Completer(Rewriter):
    extends_ties = False
    _paired = 0  # how many rules have been queued with their elders

    @cached_property
    def _queue(self) -> list[tuple[int, int, _Pair, Overlap | None]]:
        """By cost and then by age. The overlaps of a pair are found only when it comes up."""
        return []

    def _push(self, degree: int, pair: _Pair, overlap: Overlap | None) -> None:
        if degree <= MAX_DEGREE:
            heappush(
                self._queue, (4 * degree + (len(pair[0].poly) + len(pair[2].poly)) // 2, next(_ages), pair, overlap)
            )

    def add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            rest, taken = self.reduce(rule.poly)
            if not taken:
                self._adopt(rule)
            elif rest:
                self._derive([(1, self.identical(rule))], rule.ports)

    def _derive(self, combination: Combination, ports: dict[int, Term]) -> None:
        rest, taken = self.reduce(weighted_sum(*((weight, row.poly) for weight, row in combination)))
        if rest and len(rest) <= MAX_RULE_TERMS:
            self._adopt(self.derived_rule(rest, ports, combination + [(-weight, row) for weight, row in taken]))

    def _adopt(self, rule: Rule) -> None:
        older = [old for old in self.rules if not old.is_retired]
        self.install(rule)
        pattern = rule.patterns[0]
        if len(rule.patterns) == 1 and pattern.flat.ranges.keys() >= rule.ports.keys():
            outdated = [old for old in older if next(pattern.matches(old.patterns[0].flat), None)]
            for old in outdated:
                old.is_retired = True
                self.forget_rows()
            for old in outdated:
                self._derive([(1, self.identical(old))], old.ports)
        for head, ends in pattern.flat.factors:  # a delta never matches inside a sum, but its diagonal does
            if (
                self.space.heads[head].kind == "delta"
                and (port := next((e for e in ends[::-1] if e in rule.ports), None)) is not None
            ):
                ports = {other: length for other, length in rule.ports.items() if other != port}
                self._derive([(1, self.identical(rule, {port: ends[0] + ends[1] - port}))], ports)
                break
        self._by_digits(rule)

    def _by_digits(self, rule: Rule) -> None:
        """Digits vanish where two Kronecker products meet, so a port that has digits gives way to them."""
        for head, (whole, *_) in (f for f in rule.patterns[0].flat.factors if self.space.as_digits(f)):
            if whole in rule.ports:
                ports = {port: length for port, length in rule.ports.items() if port != whole}
                names, digits = {port: port for port in ports} | {whole: -1}, []
                for base in self.space.heads[head].ranges[1:]:
                    taken = {position.name for (position, _), k in self.space.labels.items() if k in ports}
                    symbol = next(s for k in count() if (s := self.port(base, k)).name not in taken)
                    axes = [axis for axis in (ROW, COLUMN) if axis not in ports and is_dimension(base)]
                    digits.append(axes[0] if axes else self.space.label(symbol, base))
                    ports[digits[-1]] = base
                placement = Placement([(head, (-1, *digits))], [], names, {-1: rule.ports[whole]}, -1)
                return self._derive([(1, self.placed(rule, placement))], ports)

    def _queue_pairs(self) -> None:
        while self._paired < len(self.rules):
            new = self.rules[self._paired]
            self._paired += 1
            for old in self.rules[: self._paired] if not new.is_retired else ():
                if not old.is_retired and not old.patterns[0].heads.isdisjoint(new.patterns[0].heads):
                    for mine, theirs in product(new.patterns[:2], old.patterns[:2]):
                        self._push(max(len(mine.order), len(theirs.order)), (new, mine, old, theirs), None)

    def _queue_overlaps(self, pair: _Pair) -> None:
        _, mine, _, theirs = pair
        self.budget.spend()
        for overlap in overlaps(mine, theirs, self.budget):
            if mine is not theirs or any(a != b for a, b in overlap.links):
                self._push(len(mine.order) + len(theirs.order) - len(overlap.shared), pair, overlap)

    def _resolve(self, one: Rule, mine: Pattern, other: Rule, theirs: Pattern, overlap: Overlap) -> None:
        """Glue the two monomials, with fresh numbers for all their indices, and rewrite the result both ways."""
        links = dict(sorted(overlap.links))
        first: dict[int, int] = {a: b for b, a in links.items() if b >= 0 and b not in other.ports}
        second: dict[int, int] = {}
        ports: dict[int, Term] = {}
        summed: dict[int, Term] = {}
        bound = {a for b, a in links.items() if b < 0}

        def renamed(index: int, length: Term, is_summed: bool, rule: Rule) -> int:
            if is_summed:
                summed[name := -1 - len(summed)] = length
            elif index not in rule.ports:
                name = index
            else:
                axis = next((axis for axis in (ROW, COLUMN) if axis not in ports), None)
                has_axis = axis is not None and is_dimension(length)
                name = (
                    axis if has_axis and axis is not None else self.space.label(self.port(length, len(ports)), length)
                )
                ports[name] = length
            return name

        for a, length in (one.ports | mine.flat.ranges).items():
            if a not in first:
                first[a] = renamed(a, length, a < 0 or a in bound, one)
        for b, length in (other.ports | theirs.flat.ranges).items():
            second[b] = first[links[b]] if b in links else renamed(b, length, b < 0, other)
        if len(ports) > max(2, len(one.ports), len(other.ports)):
            return

        def unshared(pattern: Pattern, names: dict[int, int], side: int) -> list[Factor]:
            shared = {pair[side] for pair in overlap.shared}
            factors = (factor for place, factor in enumerate(pattern.flat.factors) if place not in shared)
            return [(head, tuple(names[index] for index in indices)) for head, indices in factors]

        combination = Combination()
        for rule, pattern, names, around, sign in (
            (one, mine, first, unshared(theirs, second, 1), 1),
            (other, theirs, second, unshared(mine, first, 0), -1),
        ):
            at = {port: names[port] for port in rule.ports}
            placement = Placement(around, [], at, {i: summed[i] for i in at.values() if i < 0}, -len(summed))
            combination.append((quotient(sign, rule.poly[pattern.flat.monomial]), self.placed(rule, placement)))
        count = len(self.rules)
        self._derive(combination, ports)
        if len(self.rules) == count and self.extends_ties and len(one.patterns) + len(other.patterns) == 3:
            self._extend(combination, ports)

    def _extend(self, combination: Combination, ports: dict[int, Term]) -> None:
        """Keep a rule that follows only by way of a rule without a lighter side: its own overlaps are new."""
        if poly := weighted_sum(*((weight, row.poly) for weight, row in combination)):
            lead = self.order.flat(self.order.leading(poly))
            plain = (rule.patterns[0] for rule in self.rules if len(rule.patterns) == 1 and not rule.is_retired)
            if not any(next(pattern.matches(lead), None) for pattern in plain):
                self.install(self.derived_rule(poly, ports, combination))

    def take_traces(self) -> None:
        """The trace of a rule between square matrices closes it into a loop, where other rules may apply."""
        for rule in [r for r in self.rules if not r.is_retired and r.ports.get(ROW, 0) is r.ports.get(COLUMN, 1)]:
            others = {port: length for port, length in rule.ports.items() if port > COLUMN}
            loop = Placement([], [], {port: port for port in others} | {ROW: -1, COLUMN: -1}, {-1: rule.ports[ROW]}, -1)
            if (traced := self.placed(rule, loop)).poly:
                lead = self.order.leading(traced.poly)
                rows = [row for other in self.rules if not other.is_retired for row in self.rows(other, lead)]
                self._derive([(1, traced)], others)
                for row in (row for row in rows if lead in row.poly):
                    self._derive([(1, traced), (-quotient(traced.poly[lead], row.poly[lead]), row)], others)

    def complete(self, allowance: int, is_done: Callable[[], bool] = lambda: False) -> bool:
        """Resolve overlaps until `is_done`, none is left, or this much work is spent."""
        limit = self.budget.used + allowance
        while self.rules and self.budget.used < limit:
            self._queue_pairs()
            if not self._queue:
                break
            _, _, pair, overlap = heappop(self._queue)
            known = len(self.rules)
            if pair[0].is_retired or pair[2].is_retired:
                continue
            if overlap is None:
                self._queue_overlaps(pair)
            else:
                self._resolve(*pair, overlap)
            if len(self.rules) > known and is_done():
                return True
        if self.budget.used >= limit:
            self.budget.reached(allowance, "units of completion")
        return False
