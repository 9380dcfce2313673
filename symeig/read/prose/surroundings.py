"""What the text round a sentence says of its formulas: that they are shown as errors, or why a step holds."""

import re
from collections import defaultdict
from collections.abc import Sequence

from symeig.read.document import Display
from symeig.read.prose.sentences import BLOCK, Sentence
from symeig.read.prose.standing import is_unconditional
from symeig.read.prose.vocabulary import find_all, letters

_POINTS_BACK = re.compile(
    r"((but|however|unfortunately|alas|of course) (, )?)?"
    r"((this|that|it)( [a-z]+)? (is|was|does|cannot|contains|has)"
    r"|find|spot|where|what|why|is (this|that|it)|wrong|false)\b"
)
_OF_A_TERM = re.compile(r"\bterms? .{0,60}\b(zero|vanish|cancel|drop|disappear|neglig|small|constant|is \$$)")
_OF_A_FACTOR = re.compile(r"\b(factors?|a constant|the 2)\b")
_OF_A_STEP = re.compile(
    r"(in |for )?the [a-z]+ (step|line|(in)?equality)\b|here we|(this|we|we have) (use|follow|appl)"
)
_CITES = re.compile(r"\b(by|using|from) (part |equation |eq )?(\( |\d|,|\$|$)|\bdefinition of \$")
_NOTED = re.compile(
    r"(?:\\(?:tag\*?|overset|underset|stackrel)|\}[_^])\{(?:\\(?:text\w*|mathrm)\{)?([A-Za-z(][A-Za-z ]{2,80})"
)
_IMPERSONAL = re.compile(r"\b(to|that) [a-z]|\bconverse\b")  # "it is wrong to think that"


def _denies(words: Sequence[str]) -> bool:
    """A method that is called naive may still be right."""
    return any(mood == "denied" and "naive" not in words[start] for mood, start, _ in find_all("moods", words))


def _has_relation(sentence: Sentence) -> bool:
    return any(chain.signs for display in sentence.displays.values() for chain in display.chains)


def _is_listed(sentence: Sentence) -> bool:
    """Whether it is an item, or no more than a label and a formula."""
    return bool(sentence.item) or all(len(word) == 1 for word in sentence.words)


def _takes_back(sentence: Sentence) -> bool:
    """Whether it is like "but this is false", and so about the sentence before."""
    if sentence.displays or any(each.kind != "paragraph" for each in sentence.breaks):
        return False
    words = " ".join(sentence.words)
    return bool(_POINTS_BACK.match(words)) and _denies(sentence.words) and not _IMPERSONAL.search(words, 4)


def _appeals(sentence: Sentence) -> bool:
    """Whether it is like "by the constraint" or "using (3)"."""
    stems = tuple(letters("appealing"))
    return any(word.startswith(stems) for word in sentence.words) or bool(_CITES.search(" ".join(sentence.words)))


def _reasons(sentence: Sentence) -> set[str]:
    """The moods that a sentence such as "the middle term is zero" or "the data are centred" lends to the one before."""
    if any(each.kind != "paragraph" for each in sentence.breaks):
        return set()
    words = " ".join(sentence.words)
    is_in_words = not sentence.breaks and not _has_relation(sentence)
    lent = {"particular", "commuting", *["loose"] * bool(_OF_A_FACTOR.search(words))} if is_in_words else set()
    is_explaining = bool(_OF_A_TERM.search(words) or (_OF_A_STEP.match(words) and _appeals(sentence)))
    is_freeing = words.startswith("this ") and is_unconditional(sentence)
    return (lent & sentence.moods) | {*["annotated"] * is_explaining, *["unconditional"] * is_freeing}


def remarks_in(display: Display) -> Sentence:
    """The words in a formula, also those at a brace, over a sign and in a tag."""
    noted = _NOTED.findall(display.maths.source.text, display.maths.start, display.maths.end)
    text = " ".join((*(token.text for token in display.tokens if token.kind == "TEXT"), *noted))
    return Sentence(words=re.findall(r"[\w']+", text.lower()))


def moods_from_outside(found: Sequence[Sentence]) -> dict[Sentence, set[str]]:
    """A sentence is denied under a heading such as "Common mistakes", in a list after "which hold?", or by the next."""
    moods, heading, is_listed = defaultdict[Sentence, set[str]](set), BLOCK, False
    for before, sentence in zip([Sentence(), *found], found, strict=False):
        for each in (each for each in sentence.breaks if each.kind == "heading" and each.level <= heading):
            hedges = find_all("hedges", re.findall("[a-z]+", each.title.lower()))
            heading = each.level if any(kind == "exhibiting" for kind, *_ in hedges) else BLOCK
        is_listed = _is_listed(sentence) and (is_listed if _is_listed(before) else _denies(before.words))
        is_listed &= all(each.kind == "paragraph" for each in sentence.breaks)
        moods[sentence] |= {"denied"} if heading < BLOCK or is_listed else set()
        moods[sentence] |= before.moods & {"commuting"} if not sentence.breaks else set()
        is_led = not (sentence.breaks or _has_relation(before)) and _appeals(before)
        moods[sentence] |= {"annotated"} if sentence.displays and (is_led or _appeals(sentence)) else set()
        moods[before] |= {"denied"} if _takes_back(sentence) else set()
        moods[before] |= _reasons(sentence) if before.displays else set()
    return moods
