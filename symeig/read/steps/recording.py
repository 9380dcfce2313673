"""Recording a verdict as a step, with how it was read and what it rests on."""

from collections.abc import Sequence

from symeig.proof.entries import Ground, Step
from symeig.proof.entries import Role as StepRole
from symeig.proof.verdict import Status, Verdict
from symeig.read.context.knowledge import Knowledge
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.sizes import Lettering
from symeig.read.steps.events import Link
from symeig.read.steps.grounds import grounds
from symeig.read.steps.memory import defined_key
from symeig.read.steps.premises import Premises
from symeig.read.steps.proving import Finding, Problem
from symeig.read.steps.weighing import Doubt


class Recorder:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.scope, self.facts = knowledge, knowledge.scope, knowledge.facts
        self.steps: list[Step] = []
        self._premises = Premises(self.facts)

    def record(
        self,
        link: Link,
        verdict: Verdict,
        read: Attempt | None = None,
        finding: Finding | None = None,
        *,
        after: Link | None = None,
        notes: Sequence[Ground] = (),
        **details: str,
    ) -> Step:
        """`after` is the end of a chain, if what was judged is only the way from there to the right side."""
        if read and read.reading.opaque and verdict.status is Status.OPEN:
            verdict = Verdict(Status.UNREAD, None, read.reading.opaque)
        used = finding.used if finding else []
        lettered = finding.problem.lettered if finding else Lettering(self.scope.sizes, self.scope.taken)
        meanings = read.reading.used.values() if read else ()
        constants = finding.problem.coefficients if finding else ()
        notes = [*notes, *(Ground(f"`{symbol}` is not random, by convention") for symbol in constants)]
        functions = [
            fact for m in meanings if m.undefined and m.symbol and (fact := self.facts.definition(m.symbol.name))
        ]
        is_definition = verdict.status is Status.GIVEN and defined_key(link) is not None
        step = Step(
            verdict,
            link.place,
            StepRole.CLAIM
            if verdict.status is not Status.GIVEN
            else StepRole.DEFINITION
            if is_definition
            else StepRole.HYPOTHESIS,
            text=link.text,
            continues=link.continues,
            rests_on=tuple(dict.fromkeys(fact.step for fact in used if fact.step is not None)) if verdict else (),
            reading=(*notes, *grounds(meanings, [fact for fact in (*functions, *used) if fact.text], lettered))
            if verdict.status is not Status.GIVEN
            else (),
            premises=self._premises.of(verdict.claim, [*functions, *used], after)
            if verdict and verdict.claim is not None
            else (),
            **details,  # type: ignore[arg-type]
        )
        self.steps.append(step)
        self._premises.note(link, step)
        return step

    def leave_open(self, link: Link, read: Attempt, doubt: Doubt, problem: Problem | None = None) -> None:
        verdict = Verdict(Status.OPEN, problem.claim if problem else None, doubt.why)
        finding = Finding(verdict, problem, [*problem.definitions, *problem.hypotheses.values()]) if problem else None
        self.record(link, verdict, read, finding, remedy=doubt.remedy)
