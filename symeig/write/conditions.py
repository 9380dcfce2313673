"""Which conditions for the sides of a step to exist are worth a reader's attention."""

from collections.abc import Iterator, Sequence

from symeig.core.existence import as_claim, as_hypothesis
from symeig.core.term import Formula, subterms
from symeig.proof.entries import Role, Step
from symeig.search import plainly_follows

_RECENT = 12  # steps


def open_conditions(steps: Sequence[Step], may_search: bool = True) -> Iterator[tuple[Step, list[Formula]]]:
    """For each step, those that neither its hypotheses nor a recent step were proved to meet.

    Without `may_search`, one of them must state the condition outright.
    """
    unfounded = {step.claim for step in steps if step.role is Role.WITNESS and not step}
    answers: dict[tuple[Formula, ...], bool] = {}

    def is_met(condition: Formula, step: Step, earlier: Sequence[Step]) -> bool:
        given = [formula for formula in step.verdict.given if formula not in unfounded]
        shown = [
            other.claim
            for other in earlier
            if other and other.role is Role.CLAIM and other.claim is not None and not other.verdict.conditions
            if condition.args[0] in subterms(other.claim) and set(other.verdict.given) <= set(step.verdict.given)
        ]
        if condition in given or condition in shown:
            return True
        if (question := (condition, *given, *shown)) not in answers:
            answers[question] = may_search and plainly_follows(condition, [*given, *shown])
        return answers[question]

    for place, step in enumerate(steps):
        earlier = steps[max(0, place - _RECENT) : place]
        claim = step.verdict.claim
        # Under "there is", a condition is proved along with the rest, and not assumed.
        is_conditional = step and claim is not None and as_claim(claim) is not as_hypothesis(claim)
        yield step, [c for c in step.verdict.conditions if is_conditional and not is_met(c, step, earlier)]
