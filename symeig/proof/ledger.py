"""The record of a derivation: its entries in order, and what they have put in force."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

from symeig.core.building import Operand, as_term
from symeig.core.errors import ArgumentError, SymeigError, expect
from symeig.core.guards import for_all_indices, is_constraint
from symeig.core.tables import hook
from symeig.core.term import Formula, Shape, Term
from symeig.notation.survey import names_in
from symeig.proof.chains import Chain, Conclude
from symeig.proof.entries import Entry, Lemma, Place, Role, Step
from symeig.proof.knowledge import Item, Knowledge
from symeig.proof.lemmas import imported, is_worth_keeping, lemma_item, one_or_many
from symeig.proof.places import caller
from symeig.proof.prove import as_formulas
from symeig.proof.settling import FULL, Patience, settle
from symeig.proof.verdict import Status, Verdict


class Ledger:
    def __init__(self, title: str, timeout: float) -> None:
        self.title = title
        self.timeout = timeout
        self.place = caller()
        self.entries: list[Entry] = []
        self.sources: dict[str, str | list[str]] = {}  # for a document: the text of each of its files
        self._knowledge = Knowledge()
        self._within: tuple[Step, ...] = ()
        # From LaTeX, which may have brought in symbols that no step has yet, with the number of entries before each.
        self._read: list[tuple[int, Term]] = []

    @property
    def steps(self) -> list[Step]:
        return self.written_steps

    @property
    def written_steps(self) -> list[Step]:
        """The steps, and in a worked proof also those that its chain rests on."""
        return [entry for entry in self.entries if isinstance(entry, Step)]

    def _append(self, verdict: Verdict, place: Place | None = None, **details: Any) -> Step:
        expect(details.get("reason", ""), str, "a reason", "a string")
        self.entries.append(step := Step(verdict, place or caller(), within=self._within, origin=self.title, **details))
        return step

    def _from_latex(self, text: str, is_hypothesis: bool = False, shape: Shape | None = None) -> list[Term]:
        """A name means what it last meant in this derivation."""
        claims = [(k, e.claim) for k, e in enumerate(self.entries) if isinstance(e, Step) and e.claim is not None]
        written = [term for _, term in sorted([*self._read, *claims], key=itemgetter(0))]
        known = list(dict.fromkeys(name for term in reversed(written) for name in names_in(term)))
        terms: list[Term] = hook("LaTeX as terms")((text, known, is_hypothesis, shape))
        self._read += ((len(self.entries), term) for term in terms)
        return terms

    def _term(self, operand: Operand, shape: Shape | None = None) -> Term:
        """The operand as a term. LaTeX is read at the `shape`, if that is given."""
        return self._from_latex(operand, shape=shape)[0] if isinstance(operand, str) else as_term(operand)

    def _operand(self, operand: Operand) -> Operand:
        """LaTeX as a term, and anything else as it is."""
        return self._term(operand) if isinstance(operand, str) else operand

    def _values(self, values: Mapping[Operand, Any]) -> dict[Operand, Any]:
        return {self._operand(symbol): value for symbol, value in values.items()}

    def _formula(self, statement: Operand) -> Formula:
        """The statement as a formula. What SymPy assumes of its symbols becomes a hypothesis, in plain sight."""
        formula, *declared = as_formulas([self._operand(statement)], self._knowledge.given)
        for hypothesis in declared:
            if hypothesis not in self._knowledge.given:
                self._grant(hypothesis, Role.HYPOTHESIS)
        return formula

    def _closed(self, formula: Formula, *beside: Formula) -> Formula:
        fixed = (symbol for step in self._within if step.claim is not None for symbol in step.claim.symbols)
        return for_all_indices(formula, fixed, (*self._knowledge.given, *beside))

    def _grant(self, formula: Formula, role: Role, place: Place | None = None, **details: Any) -> Step:
        is_lasting = role is Role.HYPOTHESIS
        if is_lasting and is_constraint(formula):
            self._narrow_latest(formula)
        closed = self._closed(formula) if is_lasting else formula
        step = self._append(Verdict(Status.GIVEN, closed), place, role=role, **details)
        self._knowledge.add(Item(closed, step, stated=formula if is_lasting else None))
        return step

    def _narrow_latest(self, constraint: Formula) -> None:
        """A constraint also guards the hypotheses just before it, on which nothing rests yet."""
        for step, item in zip(reversed(self.steps), self._knowledge.hypotheses[::-1], strict=False):
            if item.step is not step or item.stated is None:
                return
            if (closed := self._closed(item.stated, constraint)) is not item.formula:
                self.replace(step, step := replace(step, verdict=Verdict(Status.GIVEN, closed)))
                narrowed = replace(item, formula=closed, step=step)
                self._knowledge = Knowledge(narrowed if old is item else old for old in self._knowledge.items)

    def _items(self, lemmas: Any) -> Iterator[Item]:
        """Steps, chains, verdicts or computed results, as the search can use them here."""
        for lemma in one_or_many(lemmas):
            if isinstance(lemma, Chain):
                yield from self._items(lemma.lemmas)
                continue
            step = lemma if isinstance(lemma, Step) else getattr(lemma, "step", None)
            verdict = step.verdict if step is not None else getattr(lemma, "verdict", lemma)
            if not isinstance(verdict, Verdict):
                raise ArgumentError(f"`using` takes steps and verdicts, not `{lemma}`; to assume it, call assume")
            values = lemma.values if isinstance(lemma, Lemma) else {}
            own = [item for item in self._knowledge.items if item.step is step] if step is not None else []
            for item in own if own and not values else [imported(verdict, step, values, self._knowledge)]:
                if item is not None and item.is_usable:
                    yield item

    def _concluder(self) -> Conclude:
        """A way to prove something later under the hypotheses that are in force now."""
        knowledge, hypotheses = self._knowledge, set(self._knowledge.hypotheses)

        def conclude(claim: Formula, steps: Sequence[Step]) -> Verdict:
            then = knowledge.without(lambda item: item not in hypotheses)
            lemmas = [imported(step.verdict, step, {}, then) for step in steps]
            return settle(then, claim, self.timeout, [lemma for lemma in lemmas if lemma is not None])[0]

        return conclude

    def _settle(
        self,
        claim: Formula,
        using: Sequence[Item],
        place: Place | None = None,
        cases: Sequence[Step] = (),
        **details: Any,
    ) -> Step:
        verdict, used = settle(self._knowledge, claim, self.timeout, using)
        step = self._append(
            verdict,
            place,
            rests_on=tuple(dict.fromkeys([*cases, *(i.step for i in used if i.step is not None)])),
            **details,
        )
        if verdict and verdict.theorem and is_worth_keeping(verdict.theorem):
            self._knowledge.add(lemma_item(verdict.theorem, step))
        return step

    def _end(self, suppositions: Sequence[Step]) -> None:
        """Lemmas that rest on the suppositions keep them as premises. Witnesses chosen meanwhile go."""
        hypotheses = self._knowledge.hypotheses
        ended = [item for item in hypotheses if item.step in suppositions]
        witnesses = [
            item
            for item in hypotheses
            if item.step is not None and item.step.role is Role.WITNESS and suppositions[0] in item.step.within
        ]
        lost = {item.assumed.conclusion for item in ended + witnesses}
        affected = {
            item: item.proof
            for item in self._knowledge.items
            if item.proof is not None and not lost.isdisjoint(item.proof.hypotheses)
        }
        self._knowledge = self._knowledge.without({*ended, *witnesses, *affected}.__contains__)
        self._within = tuple(step for step in self._within if step not in suppositions)
        for item, theorem in affected.items():
            lemma = lemma_item(theorem, item.step, [supposition.formula for supposition in ended])
            if lemma.proof is not None and lost.isdisjoint(lemma.proof.hypotheses):
                self._knowledge.add(lemma)

    def check(self, claim: Operand, *, also: Iterable[Operand] = (), patience: Patience = FULL) -> Verdict:
        """The verdict on a claim at this point, perhaps under further hypotheses. Nothing is recorded.

        Less `patience` makes a shorter search, whose outcome does not depend on the speed of the machine.
        """
        formula, *extra = as_formulas(list(map(self._operand, (claim, *one_or_many(also)))))
        knowledge = self._knowledge.without(lambda _: False) if extra else self._knowledge
        for hypothesis in extra:
            knowledge.add(Item(for_all_indices(hypothesis)))
        return settle(knowledge, formula, self.timeout, patience=patience)[0]

    def forget(self, *symbols: Term) -> None:
        """Drop the hypotheses and lemmas that mention these symbols, so that they can be used afresh."""
        gone = {
            part
            for symbol in map(self._term, symbols)
            for part in ([symbol] if symbol.is_symbol else symbol.symbols)
            if part.op != "size" or part is symbol
        }
        if any(map(self._knowledge.mentions, gone)):

            def is_gone(item: Item) -> bool:
                formulas = (item.formula, *(item.proof.hypotheses if item.proof else ()))
                return any(not gone.isdisjoint(formula.symbols) for formula in formulas)

            self._knowledge = self._knowledge.without(is_gone)

    def record(self, step: Step) -> Step:
        """Append a step that was not checked here, such as one that could not be read. It is no lemma."""
        if step.status is Status.PROVED:
            raise SymeigError("a proved step cannot be recorded; prove it with show")
        self.entries.append(step)
        return step

    def replace(self, old: Step, new: Step) -> None:
        """Put one step that is not proved in the place of another."""
        if Status.PROVED in (old.status, new.status):
            raise SymeigError("a proved step cannot be replaced, nor put in")
        self.entries[next(k for k in reversed(range(len(self.entries))) if self.entries[k] is old)] = new

    def undo(self) -> Step:
        """Drop the last step, with any text after it, and give it back."""
        if not self.steps:
            raise SymeigError("there is no step to drop")
        step = self.steps[-1]
        del self.entries[self.entries.index(step) :]
        self._knowledge = self._knowledge.without(lambda item: item.step is step)
        self._within = tuple(outer for outer in self._within if outer is not step)
        return step
