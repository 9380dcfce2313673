"""The role that the words before a relation give it."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from symeig.read.prose.sentences import FORMULA
from symeig.read.prose.vocabulary import find_all, look_up

_WINDOW = 60  # words
_OPENS_A_CLAUSE = ("since", "because", "if", "when", "whenever", "assuming", "provided", "substituting", "setting")

_NO_OPERATIONS = (
    "according",
    "during",
    "following",
    "regarding",
    "including",
    "starting",
    "beginning",
    "using",
    "being",
)


class Role(Enum):
    NONE = "none"
    LET = "let"
    USE = "use"
    IF = "if"
    CLAIM = "claim"


class Cue(NamedTuple):
    role: Role = Role.NONE
    words: str = ""

    @property
    def is_guessed(self) -> bool:
        """Whether it only starts like "Adding", which may as well change what a name stands for."""
        return self.words.endswith("ing") and look_up("cues", self.words.split()) is None

    @property
    def supposes(self) -> bool:
        return self.words.startswith(("suppos", "assum"))

    @property
    def is_reason(self) -> bool:
        """Whether what follows is offered as true, and not as a condition."""
        return self.role is Role.USE and (self.purpose == "quoted" or self.words in ("since", "because", "by", "using"))

    @property
    def lays_down(self) -> bool:
        return self.role is Role.LET or (self.role is Role.USE and not self.is_reason)

    @property
    def purpose(self) -> str:
        found = look_up("purposes", self.words.split()) if self.words else None
        return found[0] if found else ""


_ADJACENT = {"with": Role.USE, "at": Role.IF}


def _is_adjacent(between: Sequence[str]) -> bool:
    """Whether only articles, or the earlier items of a list, stand between a preposition and the formula."""
    is_listed = between[-1:] == ["and"] or FORMULA not in between
    return is_listed and all(
        word in (FORMULA, "and", ",", "the", "all", "any", "every", "each", "some", "(") for word in between
    )


def is_operation(word: str) -> bool:
    """Whether a sentence that starts with a word, as with "Subtracting", works on what came before."""
    return word.endswith("ing") and word not in _NO_OPERATIONS


def cue_before(words: Sequence[str], *, is_display: bool = False) -> Cue:
    """The last cue among the words of a sentence that stand before a relation."""
    words = list(words[-_WINDOW:])
    is_worked = 0 < len(words) < 12 and words[-1] in (",", "," if is_display else ":") and is_operation(words[0])
    if is_worked and is_display and FORMULA not in words:
        return Cue(Role.CLAIM, words[0])
    for kind, start, end in reversed(find_all("cues", words)):
        phrase, between = " ".join(words[start:end]), words[end:]
        if phrase == "where" and len(between) < 12 and "," not in between[-1:]:
            return Cue(Role.USE, phrase)
        if kind in _ADJACENT:
            is_passive = phrase in ("by", "as", "to") and start > 0  # "is given by", "expands as"
            if _is_adjacent(between) and not is_passive and not (is_display and kind == "at"):
                return Cue(_ADJACENT[kind], phrase)
            continue
        is_clause = phrase in _OPENS_A_CLAUSE or phrase.endswith("ing")
        is_closed = len(between) > 1 and "," in between[1:] and between[-1] != "and"
        if kind != "claim" and is_clause and is_closed and (is_display or between[-2:] != [FORMULA, ","]):
            return Cue(Role.CLAIM, phrase)  # the relation is in the main clause
        if kind == "let" and between and look_up("grammar", between, len(between) - 1) == ("is", 1):
            return Cue()  # "taking the trace, the result is"
        return Cue(Role(kind), phrase)
    return Cue(Role.CLAIM, words[0]) if is_worked else Cue()
