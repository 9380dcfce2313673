"""What is known at one point of a proof, and what has been tried there."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from symeig.kernel import Theorem
from symeig.kernel.logic import assume
from symeig.search.budget import Budget
from symeig.search.facts import Fact, facts_of
from symeig.terms.symbols import fresh
from symeig.terms.term import Formula, Term

Solver = Callable[["Context", Formula, int], Theorem | None]


class Context:
    """Effort 0 looks things up and rewrites. Each higher effort proves side conditions at the one below."""

    def __init__(
        self, theorems: tuple[Theorem, ...], budget: Budget, solve: Solver, done: frozenset[object] = frozenset()
    ) -> None:
        self.theorems = theorems
        self.budget = budget
        self.done = done  # moves that were made on the way here, and may not be made again
        self._solve = solve
        self._tried: dict[Formula, tuple[int, Theorem | None]] = {}
        self._children: dict[object, Context] = {}

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for theorem in self.theorems for fact in facts_of(theorem)]

    @cached_property
    def symbols(self) -> frozenset[Term]:
        formulas = (formula for theorem in self.theorems for formula in (theorem.conclusion, *theorem.hypotheses))
        return frozenset().union(*(formula.symbols for formula in formulas))

    def fresh(self, symbol: Term, *others: Term) -> Term:
        return fresh(symbol, self.symbols.union(*(other.symbols for other in others)))

    def with_theorems(self, theorems: Iterable[Theorem], move: object = None) -> Context:
        return Context(tuple(theorems), self.budget, self._solve, self.done | {move})

    def knowing(self, *theorems: Theorem, move: object = None) -> Context:
        return self.with_theorems((*self.theorems, *theorems), move)

    def assuming(self, formula: Formula, move: object = None) -> Context:
        if (formula, move) not in self._children:
            self._children[formula, move] = self.knowing(assume(formula), move=move)
        return self._children[formula, move]

    def prove(self, goal: Formula, effort: int) -> Theorem | None:
        """A theorem whose conclusion is the goal. Below effort 0 it must be known as it stands."""
        tried, theorem = self._tried.get(goal, (-2, None))
        if theorem is None and tried < max(effort, -1):
            self.budget.spend()
            self._tried[goal] = effort, None  # also stops a goal from being its own side condition
            theorem = self._solve(self, goal, max(effort, -1))
            self._tried[goal] = effort, theorem
        return theorem

    def prove_all(self, goals: Iterable[Formula], effort: int) -> list[Theorem] | None:
        proofs = []
        for goal in goals:
            if (proof := self.prove(goal, effort)) is None:
                return None
            proofs.append(proof)
        return proofs
