"""The unproved claims on which a proof rests. An author goes on from a step whether or not symeig can prove it."""

from collections.abc import Sequence

from symeig.core.term import Formula, subterms
from symeig.proof.entries import Step
from symeig.proof.verdict import Status
from symeig.read.context.facts import Fact, Facts
from symeig.read.steps.events import Link
from symeig.read.steps.roles import chain_so_far


class Premises:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._doubted: dict[Link, tuple[Step, ...]] = {}  # for a relation, the unproved claims that it is or rests on

    def note(self, link: Link, step: Step) -> None:
        if doubted := step.premises if step.status in (Status.PROVED, Status.GIVEN) else (step,):
            self._doubted[link] = doubted

    def of(self, claim: Formula, used: Sequence[Fact], after: Link | None) -> tuple[Step, ...]:
        """Those behind the facts that a proof uses, the definitions written into its claim, and the chain before."""
        if not self._doubted:
            return ()
        written = (self._facts.definition(part.name) for part in subterms(claim) if part.op == "named")
        links = list(chain_so_far(after)) if after else []
        for source in (fact.source for fact in (*used, *written) if fact):
            if isinstance(source, Link):
                links += chain_so_far(source.drawn_from) if source.drawn_from else [source]
        found = dict.fromkeys(step for link in links for step in self._doubted.get(link, ()))
        return tuple(sorted(found, key=lambda step: (step.place.cell or 0, step.place.line, step.place.column)))
