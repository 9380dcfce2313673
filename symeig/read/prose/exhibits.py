"""Formulas that the text round their sentence shows as errors, or as candidates for the reader to judge."""

import re
from collections.abc import Sequence

from symeig.read.prose.sentences import BLOCK, Sentence
from symeig.read.prose.vocabulary import find_all

_POINTS_BACK = re.compile(
    r"((but|however|unfortunately|alas|of course) (, )?)?"
    r"((this|that|it)( [a-z]+)? (is|was|does|cannot|contains|has)"
    r"|find|spot|where|what|why|is (this|that|it)|wrong|false)\b"
)
_IMPERSONAL = re.compile(r"\b(to|that) [a-z]|\bconverse\b")  # "it is wrong to think that"


def _denies(words: Sequence[str]) -> bool:
    return any(mood == "denied" for mood, *_ in find_all("moods", words))


def _takes_back(sentence: Sentence) -> bool:
    """Whether it is like "but this is false", and so about the sentence before."""
    if sentence.displays or any(each.kind != "paragraph" for each in sentence.breaks):
        return False
    words = " ".join(sentence.words)
    return bool(_POINTS_BACK.match(words)) and _denies(sentence.words) and not _IMPERSONAL.search(words, 4)


def exhibits(found: Sequence[Sentence]) -> set[Sentence]:
    """The sentences under a heading such as "Common mistakes", in a list after "which hold?", or taken back."""
    shown, heading, is_listed = set[Sentence](), BLOCK, False
    for before, sentence in zip([Sentence(), *found], found, strict=False):
        for each in (each for each in sentence.breaks if each.kind == "heading" and each.level <= heading):
            hedges = find_all("hedges", re.findall("[a-z]+", each.title.lower()))
            heading = each.level if any(kind == "exhibiting" for kind, *_ in hedges) else BLOCK
        is_listed = bool(sentence.item) and (is_listed if before.item else _denies(before.words))
        shown |= {sentence} if heading < BLOCK or is_listed else set()
        shown |= {before} if _takes_back(sentence) else set()
    return shown
