"""The earlier relations on which a step leans though they are not in force: those just above, and those it cites."""

import re
from collections.abc import Iterable, Iterator

from symeig.proof.entries import Step
from symeig.proof.verdict import Status
from symeig.read.meaning.scope import Key, Scope
from symeig.read.prose.cues import Role
from symeig.read.steps.events import Link
from symeig.read.steps.memory import letters

_LABEL = re.compile(r"\\label\s*\{([^{}]+)\}|:label:\s*(\S+)|\{#([^{} ]+)\}")
_REFERENCE = re.compile(r"\\(?:eq|c|C|auto)?ref\s*\{([^{}]+)\}|\{eq\}`([^`]+)`|@(eq-[\w-]+)")
_SENTENCE_END = re.compile(r"(?<!\b[Ee]q)(?<!\b[Ee]qs)(?<!\b[Ee]qn)\.\s+(?=\S)")
_UNSURE = frozenset({"denied", "goal", "loose", "withheld"})
_MOST_CITED = 6
_RECENT = 2
_NEAR = 9  # relations


def _names(pattern: re.Pattern[str], text: str) -> list[str]:
    return ["".join(found) for found in pattern.findall(text)]


def _source(link: Link) -> str:
    maths = link.display.maths
    return maths.source.text[maths.start : maths.end]


def _as_a_whole(link: Link) -> Link | None:
    """The relation between the two ends of the chain so far, if its links are all equations or it has only one."""
    if not link.continues:
        return link
    is_equation = all(sign.text == "=" for sign in link.chain.signs) and link.first.sign.text == "="
    return link.as_a_whole if is_equation and link.before else None


class Leaning:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._above: Link | None = None
        self._recent: list[Link] = []  # the last few displayed chains of this argument
        self._labelled: dict[str, dict[Link, Link]] = {}  # by label, and by the first link of each chain
        self.steps: dict[Link, Step] = {}
        self._numbers: dict[Link, dict[Key, bool]] = {}  # which names in each were numbers

    def forget_above(self) -> None:
        self._above, self._recent = None, []

    def note(self, link: Link, step: Step | None, keys: Iterable[Key], *, is_suspect: bool) -> None:
        """Keep a displayed relation, unless something suggests that it is wrong or that its author does not hold it."""
        if not link.display.maths.is_display:
            return
        whole, self._above = _as_a_whole(link), None
        is_read = step is not None and step.status in (Status.PROVED, Status.GIVEN, Status.OPEN) and not link.doubts
        is_held = not (is_suspect or link.first.is_announced or link.moods & _UNSURE or link.cue.role is Role.IF)
        is_held &= "partial" not in link.moods or not any(token.text == "_" for side in link.sides for token in side)
        for label in _names(_LABEL, _source(link)):
            self._labelled.setdefault(label, {}).pop(link.first, None)
        if whole and step is not None and is_read and is_held:
            self._above, self.steps[whole], self._numbers[whole] = whole, step, self._kinds(keys)
            others = [each for each in self._recent if (each.drawn_from or each).first is not link.first]
            self._recent = [*others[-_RECENT:], whole] if "conditional" not in link.moods else others
            for label in _names(_LABEL, _source(link)) if "conditional" not in link.moods else ():
                self._labelled[label][link.first] = whole

    def reads_alike(self, link: Link) -> bool:
        """Whether no vector in an earlier relation has since become a number, or the other way round."""
        now = self._kinds(key for key in self._numbers[link] if key in self._scope.meanings)
        return now.items() <= self._numbers[link].items()

    def _kinds(self, keys: Iterable[Key]) -> dict[Key, bool]:
        return {key: self._scope.sizes.settled(self._scope.meanings[key].whole).is_scalar for key in keys}

    def above(self, link: Link) -> list[Link]:
        """The relation from which a step goes on, if it does."""
        is_drawn = not link.continues and (link.cue.role is Role.CLAIM or (link.cue.role is Role.NONE and link.adjoins))
        if not (is_drawn and self._above and self._above.order > link.order - _NEAR):
            return []
        return [self._above] if link.adjoins or "conditional" not in self._above.moods else []

    def _further_up(self, link: Link) -> list[Link]:
        """The last displays before the chain of a displayed claim, nearest first."""
        if not (link.display.maths.is_display and (link.cue.role is Role.CLAIM or link.continues or link.adjoins)):
            return []
        others = [each for each in self._recent if (each.drawn_from or each).first is not link.first]
        near = (each for each in others[: -_RECENT - 1 : -1] if each.order > link.order - _NEAR)
        own = letters(*link.sides, link.first.sides[0])
        return [each for each in near if 2 * len(letters(*each.sides) & own) > len(letters(*each.sides))]

    def is_solved_for(self, link: Link, keys: Iterable[Key]) -> bool:
        """Whether a step may solve the equation above it for one of these names."""
        above = (each for each in self.above(link) if each.sign.text == "=" and each.sides[0] != link.sides[0])
        return any(self.steps[each].status is Status.OPEN and self._numbers[each].keys() & keys for each in above)

    def choices(self, link: Link) -> Iterator[list[Link]]:
        """Each set of relations from which a step may be meant to follow."""
        above = self.above(link)
        words = _SENTENCE_END.split(link.display.maths.prose[-600:])[-2:]
        labels = _names(_REFERENCE, " ".join([*words, _source(link)]))
        cited = [
            each for label in labels for each in self._labelled.get(label, {}).values() if each.serial < link.serial
        ]
        cited = [each for each in dict.fromkeys(cited) if each not in above][:_MOST_CITED]
        alone = [[each] for each in (*cited * (len(cited) > 1), *self._further_up(link)) if [each] != above]
        for sources in filter(None, (above, cited, above and cited and [*above, *cited], *alone)):
            if not any(each.sides == link.sides and self.steps[each].status is Status.OPEN for each in sources):
                yield sources
