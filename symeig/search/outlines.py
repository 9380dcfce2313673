"""Lemmas whose proof is an outline, which the search fills in. Their statements can be used before they are proved."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from symeig.core.building import Operand, as_term
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import Formula, free_symbols
from symeig.kernel import Rejected, Theorem
from symeig.kernel.logic import assume, choose, conjunct, detach, discharge
from symeig.search.budget import WORK, Budget
from symeig.search.context import Context
from symeig.search.derived import by_cases, instance, with_sizes
from symeig.search.facts import Known
from symeig.search.lemmas import PROOFS, lemma
from symeig.search.scheduler import solve

Step = Theorem | Formula | tuple[Formula, Formula]
Steps = Iterator[Step]


@dataclass(frozen=True)
class Lemma:
    name: str
    statement: Formula

    def __call__(self, **values: Operand) -> Theorem:
        return instance(lemma(self.name), **values) if values else lemma(self.name)

    def at(self, **values: Operand) -> Known:
        symbols = {symbol.name: symbol for symbol in free_symbols(self.statement)}
        terms = {symbols[name]: v if isinstance(v, Lambda) else as_term(v) for name, v in values.items()}
        return Known(substitute(self.statement, with_sizes(terms)), lambda: self(**values))

    def facts(self, context: Context, effort: int = 0, /, **values: Operand) -> Iterator[Known]:
        """Each part of what it concludes, if its premise can be proved."""
        if "outline" in context.done:
            return
        fact = self.at(**values)
        if fact.formula.op == "implies":
            if (premise := context.prove(fact.formula.args[0], effort)) is None:
                return
            fact = fact.then(fact.formula.args[1], detach, premise)
        parts = enumerate(fact.formula.args) if fact.formula.op == "and" else ()
        yield from [fact.then(part, conjunct, place) for place, part in parts] or [fact]


def _filled_in(statement: Formula, steps: Iterable[Step]) -> Theorem:
    premise, goal = statement.args if statement.op == "implies" else (None, statement)
    context = Context(() if premise is None else (assume(premise),), Budget(WORK), solve)
    context.done = frozenset({"outline"})

    def proved(formula: Formula, *cases: Formula) -> Theorem:
        inner = context.knowing(*map(assume, cases)) if cases else context
        if theorem := next(filter(None, (inner.prove(formula, effort) for effort in range(4))), None):
            return theorem
        raise Rejected(f"the outline of `{statement}` has a gap at `{formula}`")

    opened: list[Theorem] = []
    for step in steps:
        if isinstance(step, tuple):
            theorem = by_cases(step[0], proved(step[1], step[0]), proved(step[1], ~step[0]))
        else:
            theorem = step if isinstance(step, Theorem) else proved(step)
        if isinstance(step, Theorem) and theorem.conclusion.op == "implies":
            theorem = detach(theorem, proved(theorem.conclusion.args[0]))
        while theorem.conclusion.op == "exists":
            opened.append(theorem)
            theorem = assume(theorem.conclusion.args[1])
        context = context.knowing(theorem)
    theorem = proved(goal)
    for existence in reversed(opened):
        theorem = choose(existence, existence.conclusion.args[0], theorem)
    return theorem if premise is None else discharge(premise, theorem)


def outlined(statement: Formula) -> Callable[[Callable[[], Steps]], Lemma]:
    """The outline gives formulas to prove in turn, and theorems to take in, whose premises are then proved.

    A pair is a case to split on, and a formula. What is said to exist goes by the name of its variable. The search
    applies no outlined lemma by itself, so none can rest on itself.
    """

    def register(outline: Callable[[], Steps]) -> Lemma:
        PROOFS.of(outline.__name__)(lambda: _filled_in(statement, outline()))
        return Lemma(outline.__name__, statement)

    return register


def searched(name: str, statement: Formula) -> Lemma:
    """A lemma that needs no outline."""
    PROOFS.of(name)(lambda: _filled_in(statement, ()))
    return Lemma(name, statement)
