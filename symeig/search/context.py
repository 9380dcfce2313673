"""What is known at one point of a proof, and what has been tried there."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from symeig.core.definitions import exposed
from symeig.core.signatures import PROPERTIES, RELATIONS
from symeig.core.symbols import fresh
from symeig.core.term import Formula, Term
from symeig.kernel import Theorem
from symeig.kernel.logic import assume
from symeig.search.budget import AT_EFFORT, Budget, OutOfWork
from symeig.search.facts import Fact, facts_of

Solver = Callable[["Context", Formula, int], Theorem | None]
Oracle = Callable[[Formula], bool]  # whether a formula holds at some numbers that meet all the facts


def _is_plain(formula: Formula) -> bool:
    """Whether one evaluation settles the formula at an instance."""
    if formula.op == "and" or (formula.op == "forall" and formula.args[0].op == "index"):
        return all(_is_plain(arg) for arg in formula.args if arg.is_formula)
    return formula.op in RELATIONS or formula.op in PROPERTIES


class Context:
    """Effort 0 looks things up and rewrites. Each higher effort proves side conditions at the one below."""

    def __init__(
        self, theorems: tuple[Theorem, ...], budget: Budget, solve: Solver, oracle: Oracle | None = None
    ) -> None:
        self.theorems = theorems
        self.budget = budget
        self.done: frozenset[object] = frozenset()  # moves that were made on the way here, and may not be made again
        self._solve = solve
        self._oracle = oracle
        self._tried: dict[Formula, tuple[int, Theorem | None]] = {}
        self._children: dict[object, Context] = {}

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for theorem in self.theorems for fact in facts_of(theorem)]

    @cached_property
    def by_form(self) -> dict[str, list[Fact]]:
        """The facts by the core operator that is outermost in their body."""
        found: dict[str, list[Fact]] = {}
        for fact in self.facts:
            found.setdefault(exposed(fact.body).op, []).append(fact)
        return found

    @cached_property
    def symbols(self) -> frozenset[Term]:
        formulas = (formula for theorem in self.theorems for formula in (theorem.conclusion, *theorem.hypotheses))
        return frozenset().union(*(formula.symbols for formula in formulas))

    def fresh(self, symbol: Term, *others: Term) -> Term:
        return fresh(symbol, self.symbols.union(*(other.symbols for other in others)))

    def with_theorems(self, theorems: Iterable[Theorem], move: object = None) -> Context:
        """A context whose theorems follow from the present ones."""
        child = Context(tuple(theorems), self.budget, self._solve, self._oracle)
        child.done = self.done | {move}
        return child

    def knowing(self, *theorems: Theorem, move: object = None) -> Context:
        child = self.with_theorems((*self.theorems, *theorems), move)
        if self._oracle and not all(_is_plain(t.conclusion) and self._oracle(t.conclusion) for t in theorems):
            child._oracle = None
        child._tried = {goal: found for goal, found in self._tried.items() if found[1]}
        return child

    def derived(self, move: object, theorems: Callable[[], Iterable[Theorem]]) -> Context:
        """`with_theorems`, made once for each move."""
        if move not in self._children:
            self._children[move] = self.with_theorems(theorems(), move)
        return self._children[move]

    def assuming(self, formula: Formula, move: object = None) -> Context:
        if (formula, move) not in self._children:
            self._children[formula, move] = self.knowing(assume(formula), move=move)
        return self._children[formula, move]

    def prove(self, goal: Formula, effort: int) -> Theorem | None:
        """A theorem whose conclusion is the goal. Below effort 0 it must be known as it stands."""
        effort = max(effort, -1)
        tried, theorem = self._tried.get(goal, (-2, None))
        if theorem is None and tried < effort:
            self.budget.spend()
            self._tried[goal] = effort, None  # also stops a goal from being its own side condition
            try:
                theorem = self._solved(goal, effort)
            except OutOfWork:  # it may be taken up again with more
                self._tried[goal] = tried, None
                raise
            self._tried[goal] = effort, theorem
        return theorem

    def _solved(self, goal: Formula, effort: int) -> Theorem | None:
        """A goal at a lower effort than the one that it serves is a side condition, and gets only so much work."""
        budget, outer = self.budget, self.budget.effort
        budget.effort = effort
        try:
            if not 0 <= effort < outer:
                return self._solve(self, goal, effort)
            with budget.at_most(AT_EFFORT[outer].side_condition):
                return self._solve(self, goal, effort)
            return None
        finally:
            budget.effort = outer

    def is_hopeless(self, goal: Formula) -> bool:
        return self._oracle is not None and _is_plain(goal) and not self._oracle(goal)

    def prove_all(self, goals: Iterable[Formula], effort: int) -> list[Theorem] | None:
        proofs = []
        for goal in goals:
            if (proof := self.prove(goal, effort)) is None:
                return None
            proofs.append(proof)
        return proofs
