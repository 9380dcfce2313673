"""The few directives that would settle the most open and unread steps of some documents."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from click import style

from symeig.proof.entries import Step
from symeig.write.terminal import location, printable

_SHOWN = 5


class Remedy(NamedTuple):
    steps: int
    target: str  # the context file, or the place in an included file at which to write a comment
    directive: str


def remedies(steps: Iterable[Step], file: str) -> list[Remedy]:
    """Each directive once, placed at the first step that needs it."""
    found: dict[tuple[str, str], Remedy] = {}
    for step in (step for step in steps if step.remedy and step.remedy.partition(" ")[2] != "given"):
        is_placed = step.remedy.startswith("@")
        directive = step.remedy.partition(" ")[2] if is_placed else step.remedy
        if is_placed and step.place.file != file:
            new = Remedy(0, location(step.place), f"% symeig: {directive}")
        else:
            new = Remedy(0, str(PurePath(file).with_suffix(".symeig")), step.remedy)
        old = found.setdefault((step.place.file * is_placed, directive), new)
        found[step.place.file * is_placed, directive] = old._replace(steps=old.steps + 1)
    return list(found.values())


def remedies_text(found: Sequence[Remedy]) -> str:
    best = sorted(found, key=lambda remedy: -remedy.steps)[:_SHOWN]
    lines = []
    for target in dict.fromkeys(remedy.target for remedy in best):
        own = [remedy for remedy in best if remedy.target == target]
        count = sum(remedy.steps for remedy in own)
        advice = f"if {'these are' if own[1:] else 'this is'} meant, put {'them' if own[1:] else 'it'} in {target}"
        lines.append(f"{style('help', bold=True)}: {printable(advice)}, for {count} more step{'s' * (count > 1)}")
        lines += [f"    {printable(remedy.directive)}" for remedy in own]
    return "\n".join(lines)
