"""All that there is to say of one step of a document, for a card in the report and for an editor."""

from collections.abc import Callable, Iterator

from symeig.proof.entries import Ground, Place, Role, Step
from symeig.proof.verdict import Status
from symeig.write.terminal import claim_text, headline, notes, proviso

Where = Callable[[Place], str]


def sourced(ground: Ground, where: Where) -> str:
    return f"{ground.text} ({where(ground.place)})" if ground.place else ground.text


def account(step: Step, where: Where, *, hints: bool = True) -> Iterator[tuple[str, str]]:
    """Facts under their labels, with `code` between backticks. The search for a hint takes time."""
    verdict = step.verdict
    if step.premises:
        yield "proved", proviso(step, where)
    if claim := claim_text(verdict):
        yield "read as", f"`{claim}`"
    if step.status is Status.GIVEN:
        yield "reason", "it is a definition" if step.role is Role.DEFINITION else "it is taken as a hypothesis"
    elif (reason := headline(verdict)) != claim:
        yield "reason", reason
    if step.carries is not None:
        yield "note", f"it carries forward the slip at {where(step.carries.place)}"
    yield from notes(verdict, hints=hints)
    if step.mend:
        yield "help", step.mend
    if step.remedy:
        yield "help", f"the directive `{step.remedy}` may settle it"
    for ground in step.reading:
        yield "rests on", sourced(ground, where)
