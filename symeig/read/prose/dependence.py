"""What a sentence says that a symbol depends on, which a derivative must then not take for a constant."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symeig.read.notation.tokens import PLAIN, Run
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.tagging import Word, shows_argument
from symeig.read.prose.vocabulary import find_all, look_up

ANYTHING: Run = (PLAIN[r"\cdot"],)  # for a variable that only words name, such as "the state"
_TIME: Run = (PLAIN["t"],)
# These are patterns in the letters that `tagging` gives the words.
_SUBJECTS = re.compile(r"M(?:(?:,&|[,&])M)*(?:,T?)?A?(?:BA?[DJNSw]{0,4}|D)?$")
_APPOSED = re.compile(r"[JNSw]{0,3}M")
_OBJECTS = re.compile(r"[JNw]{0,2}M?(?P<objects>(?:(?:P[DJNw]{0,3}){1,2}[ME](?:&[ME])?)+)")
_VARIABLES = re.compile(r"[DJNw]{0,3}M(?:(?:,&|[,&])M(?![AB]))*")


class Dependence(NamedTuple):
    word: Word
    subject: Run
    variable: Run
    is_stated: bool  # in so many words, and not by a noun as in "the length of x"


def _matched(pattern: re.Pattern[str], words: Sequence[Word], group: int | str = 0) -> list[Word]:
    """The formulas in the match, which is at the start of the words unless the pattern holds it to their end."""
    tags = "".join(word.tag for word in words)
    match = pattern.search(tags) if pattern is _SUBJECTS else pattern.match(tags)
    return [word for word in words[slice(*match.span(group))] if word.tag in "ME"] if match else []


def _named_in_words(words: Sequence[str]) -> list[Run]:
    kinds = {found[0] for at in range(len(words)) if (found := look_up("variables", words, at))}
    return [_TIME if kind == "time" else ANYTHING for kind in sorted(kinds)]


def _of_phrase(sentence: Sentence, words: Sequence[Word], kind: str, start: int, end: int) -> Iterator[Dependence]:
    before, after = [w for w in words if w.at < start][-12:], [w for w in words if w.at >= end][:12]
    variables: list[Run] = [_TIME]
    if kind == "derived":
        rest = [word for word in words if word.at > start][:16]
        objects = _matched(_OBJECTS, rest, "objects")
        variables = [(token,) for word in objects if word.tag == "E" for each in word.subjects for token in each]
        variables += (subject for word in objects if word.tag == "M" for subject in word.subjects)
        after = [word for word in after[:1] if word not in objects]
    elif kind == "on":
        variables = [subject for word in _matched(_VARIABLES, after) for subject in word.subjects]
        variables, after = variables or _named_in_words(sentence.words[end : end + 3]), []
    elif kind == "compound":  # "state-dependent"
        variables = [*before[-1].subjects] or _named_in_words(sentence.words[start - 1 : start]) if before else []
        before = before[:-1]
    for word in _matched(_SUBJECTS, before) or _matched(_APPOSED, after):
        for subject in word.subjects:
            for variable in variables:
                yield Dependence(word, subject, variable, kind != "derived" and variable != ANYTHING)


def dependences(sentence: Sentence, words: Sequence[Word]) -> Iterator[Dependence]:
    """The forms of "$y$ is a function of $x$", "a time-varying $A$", "$r$ is the length of $x$" and "$y = y(x)$"."""
    for phrase in find_all("dependence", sentence.words):
        yield from _of_phrase(sentence, words, *phrase)
    for word in words:
        for chain in filter(shows_argument, word.display.chains) if word.display else ():
            yield Dependence(word, chain.sides[0], chain.sides[1][len(chain.sides[0]) + 1 : -1], True)
