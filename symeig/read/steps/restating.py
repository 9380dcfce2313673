"""A description as a directive. One that only repeats the text at its place adds nothing, and is passed over."""

from collections.abc import Sequence

from symeig.read.context.properties import PROPERTIES
from symeig.read.document import Command, Display, Part
from symeig.read.notation.tokens import letter_of, spelled
from symeig.read.prose.descriptions import descriptions
from symeig.read.prose.phrases import Description
from symeig.read.prose.sentences import sentences
from symeig.read.prose.tagging import head


def as_directive(said: Description) -> str:
    """Empty if a directive cannot say it."""
    subject, properties = spelled(said.subject), ", ".join(name for name in said.properties if name in PROPERTIES)
    if said.is_doubtful or said.shape == "function" or said.equation:
        return ""
    if said.part:
        return f"let {subject}: {said.part[0]} of {spelled(said.part[1])}"
    members = spelled(said.members) if said.members and letter_of(said.members[0].text) in "RS" else ""
    members = members or (rf"\mathbb{{R}}^{{{spelled(said.size)}}}" if said.size and said.shape != "row" else "")
    if members and head(said.subject):
        return rf"let {subject} \in {members}" + f": {properties}" * bool(properties)
    return f"assume {subject}: {properties}" if properties else ""


def without_repeats(parts: Sequence[Part]) -> list[Part]:
    starts = {part.maths.start for part in parts if isinstance(part, Display)}
    if not any(isinstance(part, Command) and part.verb in ("let", "assume") and part.start in starts for part in parts):
        return list(parts)
    said: dict[int, set[str]] = {}
    for sentence in sentences(parts):
        repeats = {"".join(as_directive(each).split()) for each in descriptions(sentence)}
        said |= {id(display): repeats for display in sentence.displays.values()}
    kept: list[Part] = []
    following: Display | None = None
    for part in reversed(parts):
        following = part if isinstance(part, Display) else following
        is_placed = isinstance(part, Command) and following is not None and part.start == following.maths.start
        if not (isinstance(part, Command) and is_placed and "".join(part.text.split()) in said[id(following)]):
            kept.append(part)
    return kept[::-1]
