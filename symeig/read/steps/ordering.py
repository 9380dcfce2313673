"""The order in which the relations of a sentence take effect, where that is not the one in which they are written."""

from collections.abc import Sequence

from symeig.read.prose.cues import Cue, Role
from symeig.read.prose.provisos import provisos
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.tagging import head
from symeig.read.steps.events import Event, Link
from symeig.read.steps.memory import letters


def is_drawn_from(event: Event, earlier: Sequence[Event]) -> bool:
    """Whether it is like the end of "J = …, with det J = r", which needs the formula that it explains."""
    if not isinstance(event, Link) or event.first.sign.text != "=" or head(side := event.first.sides[0]):
        return False
    named = (each.sides[0] for each in earlier if isinstance(each, Link) and each.sign.text in ("=", ":="))
    return any(len(name) == 1 and letters(name) == letters(side) != frozenset() for name in named)


def _served(qualified: Sequence[Link], reason: Link) -> Link:
    """The first link that may need a reason: that of its row, or the first that does more than name something."""
    first = qualified[0]
    if reason.chain.is_aside:
        return next((link for link in reversed(qualified) if link.sign.at < reason.sign.at), first)
    is_named = head(first.sides[0]) and letters(first.sides[0][:1]) <= letters(*reason.sides)
    return qualified[1] if is_named and qualified[1:] else first


def with_provisos_first(sentence: Sentence, events: list[Event]) -> list[Event]:
    links, cue = [event for event in events if isinstance(event, Link)], None
    found = list(provisos(sentence))
    has_cases = sum(not proviso.is_reason for proviso in found) > 1
    for link in links:  # as "unless x = 0" beside a row
        if link.chain.is_aside and link.chain.cue and link.cue.role is Role.IF and not link.chain.is_guard:
            link.ends_with = link.chain
    for proviso in found:
        qualified = [link for link in links if link.chain is proviso.chain]
        moved = [link for link in links if any(link.chain is each for each in proviso.conditions)]
        for link in moved if not proviso.is_reason else ():
            link.cue = link.cue if link.cue.role is Role.IF else Cue(Role.IF, "if")
            link.ends_with = None if proviso.lasts and proviso is found[-1] else proviso.chain
        for link in qualified:  # the "if" before a later case belongs to the case before
            cue = link.cue = cue if cue and link.cue.role is Role.IF else link.cue
            link.ends_with = link.chain if has_cases and not proviso.is_reason else link.ends_with
        if not (qualified and moved) or qualified[0].cue.role in (Role.LET, Role.IF):
            continue
        if not (proviso.is_reason and is_drawn_from(moved[0], qualified[-1:])):
            events = [event for event in events if event not in moved]
            at = events.index(_served(qualified, moved[0]) if proviso.is_reason else qualified[0])
            events[at:at] = moved
    return events


def as_written(explaining: list[Event], rest: list[Event]) -> list[Event]:
    """A directive holds from where it stands, so nothing moves past one."""
    waiting, found = list(explaining), list[Event]()
    for event in rest:
        while waiting and isinstance(event, Link) and getattr(waiting[0], "order", 0) < event.order:
            found.append(waiting.pop(0))
        found.append(event)
    return [*found, *waiting]
