"""What a phrase such as "a symmetric n × n matrix" says of a symbol."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from symeig.proof.entries import Place
from symeig.read.notation.names import slots
from symeig.read.notation.tokens import Run, is_bold, is_capital
from symeig.read.prose.cues import Role
from symeig.read.prose.tagging import Word, head, is_size
from symeig.read.prose.vocabulary import Sense, letters, look_up

_SHAPES = ("", "any", "spread", "count", "scalar", "vector", "row", "matrix", "square", "function")  # the later wins
_LIKE_MATRICES = ("operator", "map", "transformation", "tensor", "block", "factor", "basis")
_PLAIN_NOUNS: tuple[str, ...] = (
    "scalar",
    "number",
    "real",
    "constant",
    "integer",
    "value",
    "parameter",
    "weight",
    "coefficient",
    "vector",
)
_PLAIN_NOUNS += ("eigenv", "column vector", "basis")
_OF_ANYTHING = {"restricted", "general", "complex", "random", "constant", "zero mean", "named law", "convex", "concave"}
_OF_VECTORS = {"orthogonal": "restricted", "abstract": "foreign"}


@dataclass(frozen=True)
class Description:
    subject: Run
    place: Place
    shape: str = ""
    noun: str = ""
    members: Run = ()  # the set that it is said to be in
    size: Run = ()  # as in "m × n"
    count: Run = ()  # of the members of a family that it is said of
    properties: tuple[str, ...] = ()
    implied: tuple[str, ...] = ()  # those of the properties that only its noun gives
    part: tuple[str, Run] | None = None  # it stands for the "columns", "rows" or "entries" of another
    equation: tuple[Run, Run] | None = None  # that ties it to others, as that of an eigenvector
    relation: tuple[Run, str, Run] | None = None  # which its words amount to, as "with mean μ" does
    together: tuple[tuple[Run, ...], str] | None = None  # it is one of some that are independent, or the like
    role: Role = Role.NONE
    is_fresh: bool = False  # it is brought in anew, so that what was said of it before is over
    is_another_case: bool = False  # it is supposed, in the place of what was supposed of it before
    is_withdrawn: bool = False  # it is said not to be assumed
    is_asserted: bool = False  # "H is symmetric", which the text may go on to show
    is_apposed: bool = False  # "the symmetric matrix H"
    is_changed: bool = False  # it is given a new value, which need not have the properties of the old
    varies_with: Run = ()
    made_from: Run = ()  # as the length of x is from x
    has_other_sense: bool = False  # it is an I that is no identity, an e that is not Euler's, or an x̄ that is no mean
    is_real: bool = False  # in so many words
    is_doubtful: bool = False  # it is one of several cases, or has yet to be shown


def phrase(said: Sequence[Word]) -> list[Word]:
    """The words that belong to the description: "a matrix holding data" ends early, "a matrix's row" starts late."""
    said = said[max((place + 1 for place, word in enumerate(said) if word.text == "s"), default=0) :]
    nouns = [place for place, word in enumerate(said) if word.tag == "N" and word.sense.shape != "any"]
    verbs = (place for place, word in enumerate(said) if word.tag == "w" and word.text.endswith(("ing", "ed")))
    end = next((place for place in verbs if place > min(nouns, default=len(said))), len(said))
    return list(said[:end])


def _beside(adjective: Sense, noun: Word | None) -> Sense:
    """What an adjective says before a noun. "Diagonal entries" are no diagonal matrix."""
    if noun is None or (_OF_ANYTHING.issuperset(adjective.properties) and not adjective.shape):
        return adjective
    is_matrix = noun.sense.shape in ("matrix", "square", "spread") or noun.text.startswith(_LIKE_MATRICES)
    if adjective.shape in ("matrix", "square") or "orthogonal" in adjective.properties:
        return adjective if is_matrix else Sense("", ("restricted",))
    is_plain = is_matrix or noun.text.startswith(_PLAIN_NOUNS)
    return adjective if is_plain or adjective.shape else Sense("", ())


def _as_adjective(word: Word, following: Word) -> Word:
    """The first word of "constant symmetric M"."""
    return (
        word._replace(tag="J", sense=Sense("", ("constant",)))
        if word.text == "constant" and following.tag == "J"
        else word
    )


def alters(word: str) -> bool:
    """Whether it is a participle such as "masked", after which a thing may have lost its properties."""
    return word.endswith("ed") and len(word) > 5 and not word.startswith(tuple(letters("sparing")))


def _is_prefix(word: Word) -> bool:
    """Whether it makes a noun another thing, as in "log variance"."""
    return alters(word.text) or (look_up("hedges", word.text.split(" ")) or ("",))[0] == "before"


def _may_hedge(word: Word) -> bool:
    """Whether it may make the next word another property, as in "almost symmetric" and "block symmetric"."""
    return word.tag == "w" or word.text in ("block", "row", "column")


def described(blank: Description, said: Sequence[Word]) -> Description:
    """The last noun gives the shape. An earlier one counts only before a bare "matrix", as in "Hessian matrix"."""
    said = [_as_adjective(word, following) for word, following in pairwise([*said, Word("", 0)])]
    if [word.text for word in said[:2]] == ["the", "negative"] and said[2:]:  # it is minus what follows
        said = [
            said[1]._replace(sense=Sense("", ("restricted",))),
            *(w._replace(sense=Sense(w.sense.shape, ())) for w in said[2:]),
        ]
    nouns = [word for word in said if word.tag == "N"]
    last = nouns[-1].sense if nouns else Sense("", ())
    if last == Sense("matrix", ()) and len(nouns) > 1 and nouns[-2].sense.shape in ("square", "spread"):
        last = Sense("square", nouns[-2].sense.properties)
    if nouns and (after := said[said.index(nouns[-1]) + 1 :]) and after[0].tag == "w" and not after[1:]:
        last = (
            Sense(last.shape, ("restricted",) * bool(last.properties)) if after[0].text.endswith("s") else Sense("", ())
        )  # "the covariance term"
    before = said[: said.index(nouns[-1])][-1:] if nouns else ()
    is_fragile = last.properties == ("idempotent",) or "orthogonal" in last.properties  # "a scaled rotation" is none
    if any(_is_prefix(word) or (word.tag in "wN" and is_fragile) for word in before):
        last = Sense("matrix" if last.shape == "square" else last.shape, ("restricted",) * bool(last.properties))
    denied = next((place for place, word in enumerate(said) if word.tag == "X"), len(said))
    adjectives = [
        Sense("", ("restricted",))
        if place and _may_hedge(said[place - 1]) and word.sense.properties
        else _beside(word.sense, nouns[-1] if nouns else None)
        for place, word in enumerate(said[:denied])
        if word.tag == "J"
    ]
    if any("symmetric" in word.sense.properties for word in said[denied:]):  # our definite matrices are symmetric
        adjectives = [
            Sense("square", ("restricted",)) if "definite" in "".join(a.properties) else a for a in adjectives
        ]
    if denied < len(said):
        last = last if nouns and said.index(nouns[-1]) < denied else Sense("", ())
        adjectives.append(Sense("", ("general",)))
    shape = max((each.shape for each in (last, *adjectives)), key=_SHAPES.index)
    shape = last.shape if last.shape in ("vector", "row", "scalar", "count", "function") else shape
    properties = [name for adjective in adjectives for name in adjective.properties]
    if shape == "function":
        properties = [name for name in properties if name in ("restricted", "convex", "concave")]
    elif shape in ("matrix", "square") and any(word.tag == "w" for word in said[-2:-1]) and not last.properties:
        properties.append("unfamiliar")
    size = next((word.subjects[0] for word in said if word.tag == "S" and word.subjects), ())
    return replace(
        blank,
        shape=shape,
        noun=nouns[-1].text if nouns else "",
        size=size if shape in ("vector", "row") or is_size(size) else (),
        properties=(*properties, *last.properties),
        implied=tuple(name for name in last.properties if name not in properties),
        is_real=any(word.text.split()[:1] in (["real"], ["reals"]) for word in said[:denied] if word.tag in "JN"),
        is_doubtful=blank.is_doubtful or any(word.tag == "|" for word in said),
    )


def fitted(description: Description) -> Description:
    """The description without what cannot be meant of its subject."""
    name = head(description.subject)
    indices = slots(name.script("_"), 2) if name else ()
    is_cross = len(indices) == 2 and indices[0] != indices[1] and all(len(slot) == 1 for slot in indices)
    if is_cross and description.implied:  # Σ₁₂ is a covariance, but is not symmetric
        return replace(without(description, description.implied), shape="any")
    is_signed = description.shape == "spread" and description.noun.startswith("covariance")
    if name and not is_capital(name.text) and is_signed and not is_bold(name.text) and not name.script("^"):
        return without(description, {"positive semidefinite"})
    if name and not is_capital(name.text) and description.shape not in ("matrix", "square"):
        return replace(description, properties=tuple(_OF_VECTORS.get(p, p) for p in description.properties))
    return description


def without(description: Description, names: Collection[str]) -> Description:
    """The description of a thing that has the name of its noun, but need not have these properties."""
    if not any(name in names for name in description.implied):
        return description
    kept = (name for name in description.properties if name not in description.implied)
    return replace(description, properties=(*kept, "restricted"), implied=())


def merged(one: Description, other: Description) -> Description:
    return replace(
        one,
        shape=max(one.shape, other.shape, key=_SHAPES.index),
        members=one.members or other.members,
        size=one.size or other.size,
        properties=tuple(dict.fromkeys((*one.properties, *other.properties))),
        implied=(*one.implied, *other.implied),
        is_doubtful=one.is_doubtful or other.is_doubtful,
        is_real=one.is_real or other.is_real,
        is_apposed=one.is_apposed or other.is_apposed,
    )
