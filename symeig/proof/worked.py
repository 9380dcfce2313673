"""A derivation that was generated for one claim."""

from collections.abc import Sequence
from functools import cached_property, partial

from symeig.compute.explaining.arguments import Argument, Calculation, InOneChain
from symeig.core.guards import for_all_indices
from symeig.core.tables import hook
from symeig.core.term import Formula, Term
from symeig.proof.derivation import Derivation
from symeig.proof.entries import Entry, Role, Step
from symeig.proof.verdict import Verdict
from symeig.proof.working import work


class Worked(Derivation):
    """What `derive` gives, and a computation with `worked=True`. It is true only if its claim was proved.

    >>> from symeig import derive
    >>> proof = derive("(A^T B)^T = B^T A")
    >>> bool(proof), [step.reason for step in proof.steps]
    (True, ['transpose of a product'])
    """

    verdict: Verdict  # on the claim as a whole
    step: Step  # the claim as one step, to use as a lemma
    term: Term  # of a computation, its result

    def __init__(self, title: str, given: Sequence[Formula], timeout: float = 10.0) -> None:
        super().__init__(title, timeout=timeout)
        self._asides: set[Step] = set()
        self._in_one_chain: Calculation | None = None
        self._first_link = len(given)
        self.announcement: Entry | None = None
        for hypothesis in given:
            self._grant(for_all_indices(hypothesis, beside=given), Role.HYPOTHESIS)

    def conclude(self, claim: Formula, argument: Argument | None = None) -> None:
        self.say(f"We show that ${claim.latex()}$.")
        self.announcement = announcement = self.entries[-1]
        self.step = work(self, claim, "", (), argument, partial(self._keep_chain, claim))
        self.verdict = self.step.verdict
        if not self.step.links:  # the one step says as much
            self.entries.remove(announcement)
        chain = () if self._in_one_chain else self.step.links or (self.step,)
        if claim.op == "eq" and argument is None:
            self._asides = {step for step in self.steps if step not in chain and step.role is not Role.HYPOTHESIS}

    def _keep_chain(self, claim: Formula, argument: Argument) -> None:
        if isinstance(first := argument[0], InOneChain):
            start, links = first.calculation
            self._in_one_chain = first.calculation if (start, links[-1].term) == claim.args else None

    @cached_property
    def _links(self) -> list[Step]:
        """Of the one chain, where that is not what is written. They are proved when they are first asked for."""
        assert self._in_one_chain is not None
        apart = Derivation(self.title, timeout=self.timeout)
        apart._knowledge = self._knowledge.without(lambda item: item.proof is not None)
        chain = apart.calc(self._in_one_chain.start)
        is_proved = all(chain.then(*link).steps[-1] for link in self._in_one_chain.links)
        return chain.steps if is_proved else [self.step]

    def fail(self, verdict: Verdict, text: str) -> None:
        self.step, self.verdict = self._append(verdict, text=text), verdict

    @property
    def steps(self) -> list[Step]:
        """Those of an equation are its hypotheses and one chain. `written_steps` has the proof as it is printed."""
        kept = [step for step in self.written_steps if step not in self._asides]
        if not (self._in_one_chain and self._asides):
            return kept
        return [*kept[: self._first_link], *self._links, *kept[self._first_link :]]

    @property
    def claim(self) -> Formula | None:
        return self.verdict.claim

    def __bool__(self) -> bool:
        return bool(self.verdict)

    def __repr__(self) -> str:
        return str(hook("worked proof as text")(self))
