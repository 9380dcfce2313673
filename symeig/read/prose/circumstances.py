"""Words such as "in exact arithmetic" or "before the collision", under which alone a sentence holds."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from symeig.read.prose.sentences import FORMULA, Sentence
from symeig.read.prose.vocabulary import find_all, look_up, sense

_LONGEST = 7  # words
_BACK = frozenset((FORMULA, "this", "that", "these", "those", "the"))
_ENDS = (",", ":", ";", FORMULA, "we", "one", "it", "and", "but")


class Circumstance(NamedTuple):
    opening: str = ""  # the words with which the sentence sets its own, if it does
    is_set: bool = False  # those are more than a turn such as "now"
    is_qualified: bool = False  # by those, or by some after a relation or a property


def _phrase_at(words: Sequence[str], at: int) -> str:
    """The circumstance that starts at a word. One with a formula, as "for x > 0", is read as any condition is."""
    found = look_up("circumstances", words, at) if at < len(words) else None
    if not found or found[0] in ("bland", "topic"):
        return ""
    phrase = list(takewhile(lambda word: word not in _ENDS, words[at : at + _LONGEST]))
    has_object = found[0] != "preposition" or not set(phrase[found[1] :]) <= {"a", "an", "the"}
    return " ".join(phrase) if has_object and look_up("circumstances", phrase[-1:]) != ("topic", 1) else ""


def circumstance(sentence: Sentence) -> Circumstance:
    words = sentence.words
    relations = [at for at, display in sentence.displays.items() if any(chain.signs for chain in display.chains)]
    ends = [end for heading, _, end in find_all("adjectives", words) if sense(heading).properties]
    opening, start = _phrase_at(words, 0), look_up("circumstances", words) if words else None
    is_set = bool(opening and start and start[0] != "turn")
    if words[:1] == ["with"] and "," in words[2:4] and _BACK.isdisjoint(words[1:3]):  # only ends a "without"
        opening = " ".join(words[: words.index(",")])
    is_qualified = is_set or any(_phrase_at(words, at) for at in (*ends, *(at + 1 for at in relations)))
    is_qualified = is_qualified or any(words[at - 1] in ("while", "once") for at in relations if at > 1)
    return Circumstance(opening, is_set, is_qualified)


def labels_a_case(sentence: Sentence, at: int) -> bool:
    """Whether a relation is like "y = 1 for spam", "y = 1 means spam" or "the points where y = 1"."""
    words = sentence.words
    is_picking = at > 1 and words[at - 1] == "where" and words[at - 2].endswith("s")
    return (
        is_picking
        or sentence.hedges_before(at, "bounding", reach=0)
        or sentence.hedge_at(at + 1) in ("labels", "bounding")
        or (words[at + 1 : at + 2] == ["for"] and bool(_phrase_at(words, at + 1)))
    )
