"""A derivation that was generated for one claim."""

from collections.abc import Sequence

from symeig.compute.explaining.arguments import Argument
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
        self.announcement: Entry | None = None
        for hypothesis in given:
            self._grant(for_all_indices(hypothesis, beside=given), Role.HYPOTHESIS)

    def conclude(self, claim: Formula, argument: Argument | None = None) -> None:
        self.say(f"We show that ${claim.latex()}$.")
        self.announcement = announcement = self.entries[-1]
        self.step = work(self, claim, "", (), argument)
        self.verdict = self.step.verdict
        if not self.step.links:  # the one step says as much
            self.entries.remove(announcement)
        chain = self.step.links or (self.step,)
        if claim.op == "eq" and argument is None:
            self._asides = {step for step in self.steps if step not in chain and step.role is not Role.HYPOTHESIS}

    def fail(self, verdict: Verdict, text: str) -> None:
        self.step, self.verdict = self._append(verdict, text=text), verdict

    @property
    def steps(self) -> list[Step]:
        """Those of an equation are its hypotheses and one chain. What a link rests on is in `entries` alone."""
        return [step for step in self.written_steps if step not in self._asides]

    @property
    def claim(self) -> Formula | None:
        return self.verdict.claim

    def __bool__(self) -> bool:
        return bool(self.verdict)

    def __repr__(self) -> str:
        return str(hook("worked proof as text")(self))
