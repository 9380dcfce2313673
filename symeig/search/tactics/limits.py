"""Limits of sequences: write the sequence as a continuous function of sequences whose limits are known."""

from symeig.core.building import from_entries
from symeig.core.counts import difference
from symeig.core.definitions import unfold
from symeig.core.formulas import eq, tends_to
from symeig.core.substitution import Lambda, apart_from, rebuild, renamed, substitute
from symeig.core.symbols import matrix
from symeig.core.term import Formula, Term, make
from symeig.kernel import Theorem
from symeig.kernel.calculus import pass_to_limit
from symeig.kernel.logic import detach, generalise, restate, rewrite
from symeig.search.context import Context
from symeig.search.derived import by_algebra, hole_for, instance, with_argument
from symeig.search.instantiation import lookup, match
from symeig.search.tables import LIMITS, Stage, tactic


class _NoLimit(Exception):
    pass


def with_sequence(limit: Theorem, equation: Theorem) -> Theorem:
    """From a(k) → L and a(k) = b(k) for an arbitrary k, b(k) → L."""
    counter, sequence, end = limit.conclusion.args
    hole = hole_for([counter], sequence)
    return rewrite(generalise(counter, equation), hole, make("tends", (counter, hole(counter), end)), limit)


class _Splitter:
    """Turns a sequence into a context whose holes are sequences with known limits."""

    def __init__(self, context: Context, counter: Term, effort: int) -> None:
        self.context, self.counter, self.effort = context, counter, effort
        self.limits: list[tuple[Term, Theorem]] = []
        self.unfolded: set[Term] = set()

    def _known(self, sequence: Term) -> Theorem | None:
        k = self.counter
        for fact in self.context.facts:
            values: dict[Term, Term] = {}
            if fact.body.op == "tends":
                pattern = renamed(fact.body, [k]).args[1]
                if match(pattern, sequence, fact.variables, values):
                    end = substitute(fact.body.args[2], values)
                    if theorem := lookup(self.context, tends_to(sequence, end, k), self.effort):
                        return theorem
        found: Theorem | None = (
            LIMITS[sequence.op](self.context, k, sequence, self.effort) if sequence.op in LIMITS else None
        )
        return found

    def _closed_form(self, term: Term) -> Term | None:
        for fact in reversed(self.context.facts):
            if fact.body.op == "eq" and fact.variables and term not in self.unfolded:
                values: dict[Term, Term] = {}
                if not fact.body.args[0].is_symbol and match(fact.body.args[0], term, fact.variables, values):
                    value = substitute(fact.body.args[1], values)
                    if not any(symbol.op == "function" for symbol in value.symbols):
                        self.unfolded.add(term)
                        return value
        return None

    def __call__(self, term: Term, bound: tuple[Term, ...] = ()) -> Term:
        if self.counter not in term.symbols:
            return term
        indices = [i for i in bound if i in term.symbols]
        if (limit := self._known(term)) and len(indices) <= term.is_scalar:
            if indices:  # a vector of sequences
                (i,) = indices
                entries, ends = from_entries(i, term), from_entries(i, limit.conclusion.args[2])
                same_entry = by_algebra(eq(term, entries[i]))
                entry = with_argument(
                    with_sequence(limit, same_entry), 2, by_algebra(eq(limit.conclusion.args[2], ends[i]))
                )
                law = instance("entrywise_limit", s=Lambda((self.counter,), entries), y=ends)
                limit = restate(detach(law, generalise(i, entry)), tends_to(entries, ends, self.counter))
            hole = matrix(f"◦limit{len(self.limits)}", *limit.conclusion.args[1].shape)
            self.limits.append((hole, limit))
            return hole[indices[0]] if indices else hole
        if (other := self._closed_form(term) or unfold(term)) is not None:
            return self(other, bound)
        if term.op == "power" and self.counter in term.args[1].symbols and term.args[1] is not self.counter:
            shift = difference(term.args[1], self.counter)
            if self.counter not in shift.symbols:
                return self(term.args[0] ** self.counter * term.args[0] ** shift, bound)
        if term.is_symbol or term.op == "apply":
            raise _NoLimit
        count = len(term.bound)
        return rebuild(term, (*term.args[:count], *(self(arg, bound + term.bound) for arg in term.args[count:])))


def limit_of(context: Context, counter: Term, sequence: Term, effort: int) -> Theorem | None:
    """That the sequence tends to something."""
    split = _Splitter(context, counter, effort)
    try:
        limit = pass_to_limit(counter, split(sequence), tuple(split.limits))
    except _NoLimit:
        return None
    if limit.conclusion.op == "implies":
        if (needs := context.prove(limit.conclusion.args[0], effort)) is None:
            return None
        limit = detach(limit, needs)
    equal = context.prove(eq(limit.conclusion.args[1], sequence), effort)
    return equal and with_sequence(limit, equal)


@tactic("tends", Stage.DIRECT, effort=0)
def by_limits(context: Context, goal: Formula, effort: int) -> Theorem | None:
    counter, sequence, end = apart_from(goal, context.symbols).args
    limit = limit_of(context, counter, sequence, effort)
    equal = limit and context.prove(eq(limit.conclusion.args[2], end), effort)
    return equal and limit and restate(with_argument(limit, 2, equal), goal)
