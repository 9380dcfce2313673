"""What a sentence says of its symbols: their shapes and their properties."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symeig.proof.entries import Place
from symeig.read.keeping import kept
from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import is_count, slots
from symeig.read.notation.tokens import PLAIN, Run, is_capital, letter_of
from symeig.read.prose.chance import moments, together
from symeig.read.prose.cues import Role, cue_before
from symeig.read.prose.relations import covariances, eigenpair, equation, factors
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.tagging import Word, head, is_size, shows_argument, tagged
from symeig.read.prose.vocabulary import Sense, find_all, look_up, sense

# These are patterns in the letters that `tagging` gives the words.
_PHRASE = r"(?:[JSNw]|(?<=J)(?:,&|[,&|])(?=J)|\((?=[JN]\))|(?<=\([JN])\))"
_BEFORE = re.compile(rf"[DV]{{0,2}}(?P<said>{_PHRASE}{{0,7}}[NJS])(?P<names>M(?:(?:,&|[,&])M(?![BJ]))*)")
_SUBJECT = r"(?:[DV]{0,2}[JSNw]{0,5}[NJS])?[ME]"
_JOINED = r"(?:,&|[,&|])(?=[AXDB]{0,3}[JS]|D?[JSNw]{0,4}N(?![MEBN]))"
_SAID = rf"(?:A|X|D|V|(?<=B)P(?=J)|Z(?=S)|B(?=[DJS])|{_PHRASE}|{_JOINED})"
_AFTER = re.compile(
    rf"(?P<names>{_SUBJECT}(?:(?:,&|[,&]){_SUBJECT}){{0,8}})"
    rf"(?:(?:,T)?[AX]{{0,2}}B|(?=[JZ])|(?<=[,&]M)(?P<gap>)(?=D[JSNw]{{0,4}}N(?:$|[,&P]))"
    rf"|,(?=[AX]{{0,3}}J[^NMJ]|[AX]{{0,3}}J$|D[JSNw]{{0,4}}N[,P]|D[JSNw]{{0,4}}N$))(?P<said>{_SAID}{{1,16}})"
)
_PARTS = {"column": "columns", "row": "rows", "entry": "entries", "entries": "entries", "element": "entries"}
_PARTS |= {"component": "entries"}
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
_OF_VECTORS = {"orthogonal": "restricted"}


@dataclass(frozen=True)
class Description:
    subject: Run
    place: Place
    shape: str = ""
    members: Run = ()  # the set that it is said to be in
    size: Run = ()  # as in "m × n"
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
    varies_with: Run = ()
    is_doubtful: bool = False  # it is one of several cases, or has yet to be shown


def _phrase(said: Sequence[Word]) -> list[Word]:
    """The words that belong to the description: "a matrix holding data" ends early."""
    nouns = [place for place, word in enumerate(said) if word.tag == "N" and word.sense.shape != "any"]
    verbs = (place for place, word in enumerate(said) if word.tag == "w" and word.text.endswith(("ing", "ed")))
    end = next((place for place in verbs if place > min(nouns, default=len(said))), len(said))
    return list(said[:end])


def _beside(adjective: Sense, noun: Word | None) -> Sense:
    """What an adjective says before a noun. "Diagonal entries" are no diagonal matrix."""
    if noun is None or (
        not set(adjective.properties) - {"restricted", "general", "complex", "random", "constant", "zero mean"}
        and not adjective.shape
    ):
        return adjective
    is_matrix = noun.sense.shape in ("matrix", "square", "spread") or noun.text.startswith(_LIKE_MATRICES)
    if adjective.shape in ("matrix", "square") or "orthogonal" in adjective.properties:
        return adjective if is_matrix else Sense("", ("restricted",))
    is_plain = is_matrix or noun.text.startswith(_PLAIN_NOUNS)
    return adjective if is_plain or adjective.shape else Sense("", ())


def _described(blank: Description, said: Sequence[Word]) -> Description:
    """The last noun gives the shape. An earlier one counts only before a bare "matrix", as in "Hessian matrix"."""
    nouns = [word for word in said if word.tag == "N"]
    last = nouns[-1].sense if nouns else Sense("", ())
    if last == Sense("matrix", ()) and len(nouns) > 1 and nouns[-2].sense.shape in ("square", "spread"):
        last = Sense("square", nouns[-2].sense.properties)
    if nouns and (after := said[said.index(nouns[-1]) + 1 :]) and after[0].tag == "w" and not after[1:]:
        last = Sense("", ()) if not after[0].text.endswith("s") else last  # "the covariance term"
    denied = next((place for place, word in enumerate(said) if word.tag == "X"), len(said))
    adjectives = [
        Sense("", ("restricted",))
        if place and said[place - 1].tag == "w" and word.sense.properties
        else _beside(word.sense, nouns[-1] if nouns else None)
        for place, word in enumerate(said[:denied])  # an unknown word may hedge the next, as in "almost symmetric"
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
        properties = ["restricted"] * ("restricted" in properties)
    elif shape in ("matrix", "square") and any(word.tag == "w" for word in said[-2:-1]) and not last.properties:
        properties.append("unfamiliar")
    size = next((word.subjects[0] for word in said if word.tag == "S" and word.subjects), ())
    return replace(
        blank,
        shape=shape,
        size=size if shape in ("vector", "row") or is_size(size) else (),
        properties=(*properties, *last.properties),
        implied=tuple(name for name in last.properties if name not in properties),
        is_doubtful=blank.is_doubtful or any(word.tag == "|" for word in said),
    )


def _fitted(description: Description) -> Description:
    """The description without what cannot be meant of its subject."""
    name = head(description.subject)
    indices = slots(name.script("_"), 2) if name else ()
    is_cross = len(indices) == 2 and indices[0] != indices[1] and all(len(slot) == 1 for slot in indices)
    if is_cross and description.implied:  # Σ₁₂ is a covariance, but is not symmetric
        kept = tuple(p for p in description.properties if p not in description.implied)
        return replace(description, shape="any", properties=(*kept, "restricted"), implied=())
    if name and not is_capital(name.text) and description.shape not in ("matrix", "square"):
        return replace(description, properties=tuple(_OF_VECTORS.get(p, p) for p in description.properties))
    return description


class _Describer:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.words = sentence, tagged(sentence)
        self.tags = "".join(word.tag for word in self.words)

    def blank(self, word: Word, subject: Run) -> Description:
        assert word.display
        maths, moods = word.display.maths, self.sentence.moods
        before = self.sentence.words[max(word.at - 60, 0) : word.at]
        cue = cue_before(before)
        is_general = any(each in ("all", "every", "any", "general", "arbitrary") for each in before[-4:])
        is_fresh = is_general or cue.words in ("let", "consider", "take", "fix", "pick", "choose")
        after = self.sentence.words[word.at : word.at + 12]
        defines_a_word = cue.role is not Role.IF and ("if" in after or "iff" in after) and "," not in after
        return Description(
            subject,
            maths.source.place(maths.start),
            role=Role.IF if defines_a_word else cue.role,
            is_fresh=is_fresh and "also" not in moods,
            is_withdrawn=self.sentence.withholds(word.at),
            is_another_case=(cue.role is Role.IF or cue.words.startswith(("suppos", "assum"))) and "also" not in moods,
            is_doubtful=self.sentence.withholds(word.at)
            or self.sentence.is_question
            or "whether" in before
            or ("goal" in moods and cue.role is Role.NONE),
        )

    def _each(self, names: Sequence[Word], said: Sequence[Word]) -> Iterator[Description]:
        subjects = [(word, subject) for word in names if word.tag in "ME" for subject in word.subjects]
        groups: list[list[Word]] = [[]]
        for word in said:
            groups += [[]] if word.tag in ",&" and groups[-1] else []
            groups[-1] += [word] if word.tag not in ",&" else []
        has_nouns = sum(any(word.tag == "N" for word in group) for group in groups) > 1
        is_paired = ("respectively" in self.sentence.moods or has_nouns) and len(subjects) > 1 and len(groups) > 1
        if has_nouns and not is_paired:  # "A is a matrix and the vector is …"
            end = next(
                place for place, word in enumerate(said) if word.tag in ",&" and any(w.tag == "N" for w in said[:place])
            )
            said = said[:end]
        for number, (word, subject) in enumerate(subjects):
            nouns = [
                each.text for each in said if each.tag == "N" and each.sense.shape in ("scalar", "vector", "spread")
            ]
            is_collective = (
                bool(nouns) and len(subjects) == 1 and nouns[-1].endswith("s") and nouns[-1] not in ("mass", "radius")
            )
            if is_collective and not any(token.kind == "SCRIPT" for token in subject):  # "the eigenvalues Λ"
                yield replace(
                    self.blank(word, subject), properties=("restricted",) * any(each.tag == "J" for each in said)
                )
            elif not is_paired:
                yield _fitted(_described(self.blank(word, subject), said))
            elif len(groups) == len(subjects):
                noun = [each for each in groups[-1][-1:] if each.tag == "N" and groups[number][-1].tag != "N"]
                yield _fitted(_described(self.blank(word, subject), [*groups[number], *noun]))
            else:
                yield replace(self.blank(word, subject), properties=("restricted",))

    def _is_object(self, start: int) -> bool:
        """Whether a phrase follows a preposition, as in "the inverse of A is", and so is not what the verb is about."""
        return self.tags[start - 1 : start] == "P"

    def appositions(self) -> Iterator[Description]:
        """The forms of "a symmetric matrix $A$"."""
        for match in _BEFORE.finditer(self.tags):
            said = self.words[slice(*match.span("said"))]
            is_predicate = self.tags[: match.start("said")].rstrip("AX").endswith("B") and said[-1].tag == "J"
            is_whole = len(said) > 1 and said[-1].text in ("identity", "zero")
            if not is_predicate and not is_whole:
                yield from self._each(self.words[slice(*match.span("names"))], said)

    def predicates(self) -> Iterator[Description]:
        """The forms of "$A$ and $B$ are symmetric", and of "with $U$ orthogonal"."""
        at = 0
        while match := _AFTER.search(self.tags, at):
            start, end = match.span("names")
            names, said = self.words[start:end], _phrase(self.words[slice(*match.span("said"))])
            at, following = end, "".join(word.text for word in self.words[match.end() : match.end() + 1])
            if match["gap"] is not None:  # "$g$ is the gradient and $H$ the Hessian"
                names = names[-1:] if "B" in self.tags[:start] else []
            elif self._is_object(start):
                first = next(place for place, word in enumerate(names) if word.tag in "ME")
                yield from self._of_parts(start, names[first], said)
                names = names[first + 1 :]
            elif self.words[end].text == "is" and sum(word.tag in "ME" for word in names) > 1:
                names = names[-1:]  # "given $x$, $A$ is"
            is_relative = following in ("to", "between", "in", "under") and said and said[-1].tag in "JN"
            is_had = any(word.text in ("has", "have", "having") for word in self.words[end : match.start("said")])
            if is_had and not any(
                word.text.endswith(("rank", "columns", "rows", "length", "norm")) or word.tag == "S" for word in said
            ):
                said = (
                    [Word("J", start, sense=Sense("", ("restricted",)))]
                    if any(word.sense.properties for word in said)
                    else []
                )
            is_other = self.tags[match.end() : match.end() + 1] in ("M", "E") and match.start("said") == end
            for each in () if is_other else self._each(names, said):
                is_kept = not is_relative or (following != "between" and said[-1].tag == "N")
                yield each if is_kept else replace(each, shape="", properties=("restricted",), implied=())

    def _of_parts(self, start: int, whole: Word, said: Sequence[Word]) -> Iterator[Description]:
        """The forms of "the columns of $U$ are orthonormal"."""
        kind = _PARTS.get(self.words[start - 2].text.removesuffix("s")) if start > 1 else None
        words = " ".join(word.text for word in said)
        if kind and whole.subjects:
            found = look_up("adjectives", [*words.split()[-1:], kind])
            properties = sense(found[0]).properties if found and found[1] == 2 and "not" not in words else ()
            yield replace(self.blank(whole, whole.subjects[0]), properties=properties or ("restricted",))

    def parts(self) -> Iterator[Description]:
        """The forms of "$x_i$ is the $i$-th row of $X$", "the columns $u_i$ of $U$" and "$X$ has rows $x_i^T$"."""
        for place, word in enumerate(self.words):
            kind = _PARTS.get(word.text if word.text == "entries" else word.text.split(" ")[0].removesuffix("s"))
            near = self.words[max(place - 9, 0) : place + 7] if kind and word.tag == "N" else []
            named = [(w, s) for w in near if w.tag in "ME" for s in w.subjects[:1] if s[0].kind in ("NAME", "MACRO")]
            members = [(w, s[:2]) for w, s in named if s[1:2] and s[1].text == "_" and is_count(s[1].inner[:1])]
            wholes = [s for _, s in named if len(s) == 1 and (is_capital(s[0].text) or kind == "entries")]
            for each, member in members if kind else ():
                letter = letter_of(member[0].text).lower()
                alike = [whole for whole in wholes if letter_of(whole[0].text).lower() == letter]
                if alike and kind and all(token.kind != "NUMBER" for token in member[1].inner):
                    yield replace(self.blank(each, member), part=(kind, alike[0]), is_fresh=False)

    def eigenvectors(self) -> Iterator[Description]:
        """The form "$v$ is an eigenvector of $A$ with eigenvalue $λ$", in any order."""
        found: dict[str, tuple[Word, Run]] = {}
        for each in (*self.appositions(), *self.predicates()) if "eigenvector" in " ".join(self.sentence.words) else ():
            word = next(word for word in self.words if each.subject in word.subjects)
            is_vector = each.shape == "vector" and "nonzero" in each.implied
            if is_vector or each.shape == "scalar":
                found.setdefault(each.shape, (word, each.subject))
        at = eigenpair(self.tags, [word.text for word in self.words]) if len(found) == 2 else None
        if at is not None:
            sides = equation("a b = c b", self.words[at].subjects[0], found["vector"][1], found["scalar"][1])
            yield replace(self.blank(*found["vector"]), equation=sides, is_fresh=False)

    def pairs(self) -> Iterator[Description]:
        """The forms of "$A$ and $B$ commute", and of "$u$ and $v$ are orthogonal"."""
        for match in re.finditer(r"([ME])&([ME])", self.tags):
            one, other = (self.words[match.start(k)] for k in (1, 2))
            found = look_up("pairs", [*self.sentence.words, ""], other.at + 1)
            if found and len(one.subjects) == len(other.subjects) == 1:
                are_small = not any(is_capital(word.subjects[0][0].text) for word in (one, other))
                if are_small or "^T" not in found[0]:
                    sides = equation(found[0], one.subjects[0], other.subjects[0])
                    yield replace(self.blank(one, one.subjects[0]), equation=sides, is_fresh=False)

    def dependences(self) -> Iterator[Description]:
        """The forms of "$y$ is a function of $x$", and of "$y = y(x)$"."""
        at = {word.at: word for word in self.words if word.tag == "M"}
        for mood, start, end in find_all("moods", self.sentence.words):
            subjects = (at[place] for place in (start - 1, start - 3) if place in at)
            for word in (
                subjects if mood == "depends" and (end in at or self.sentence.words[end : end + 1] == ["time"]) else ()
            ):
                variable = at[end].subjects[0] if end in at else (PLAIN["t"],)
                yield from (
                    replace(self.blank(word, each), varies_with=variable, is_fresh=False) for each in word.subjects
                )
        for word in self.words:
            for chain in filter(shows_argument, word.display.chains) if word.display else ():
                yield replace(
                    self.blank(word, chain.sides[0]),
                    varies_with=chain.sides[1][len(chain.sides[0]) + 1 : -1],
                    is_fresh=False,
                )

    def factors(self) -> Iterator[Description]:
        for at, subject, words in factors(self.sentence):
            word = next(word for word in self.words if word.at == at)
            yield replace(
                self.blank(word, subject),
                shape="matrix" if words == "diagonal" else "",
                properties=(words,),
                is_doubtful=False,
            )

    def distributions(self) -> Iterator[Description]:
        words = {word.at: word for word in self.words}
        for at, subject, relation in moments(self.sentence):
            yield replace(self.blank(words[at], subject), relation=relation, is_fresh=False, is_another_case=False)
        for at, subjects, said in together(self.sentence):
            if subjects and at in words:
                yield replace(
                    self.blank(words[at], subjects[0]), together=(subjects, said), is_fresh=False, is_another_case=False
                )

    def covariances(self) -> Iterator[Description]:
        """The Σ of 𝒩(μ, Σ), whether or not the formula round it can be read."""
        for word in self.words:
            for subject in covariances(word.display.tokens) if word.display else ():
                said = [Word("N", word.at, "covariance", Sense("spread", ("positive semidefinite",)))]
                blank = replace(self.blank(word, subject), is_fresh=False, is_another_case=False, role=Role.NONE)
                yield _fitted(_described(blank, said))

    def memberships(self) -> Iterator[Description]:
        """The forms of "$A ∈ ℝ^(n×n)$" and "$f: ℝⁿ → ℝ$"."""
        for word in self.words:
            for chain in word.display.chains if word.display else ():
                for subject, members in _memberships(chain):
                    blank = self.blank(word, subject)
                    is_general = blank.is_fresh or "all" in chain.cue.split()
                    is_function = chain.signs[0].text == r"\to"
                    yield replace(blank, members=members, shape="function" * is_function, is_fresh=is_general)


def _memberships(chain: Chain) -> Iterator[tuple[Run, Run]]:
    signs = [sign.text for sign in chain.signs]
    if signs[:1] == [r"\to"] and len(parts := split(chain.sides[0], ":")) == 2 and head(parts[0]):
        yield parts[0], chain.sides[1]
    elif r"\in" in signs and not chain.is_guard and set(signs[: signs.index(r"\in")]) <= {"=", ":="}:
        members = chain.sides[signs.index(r"\in") + 1]
        yield from ((subject, members) for subject in (*chain.listed, chain.sides[0]) if head(subject))


def _merged(one: Description, other: Description) -> Description:
    return replace(
        one,
        shape=max(one.shape, other.shape, key=_SHAPES.index),
        members=one.members or other.members,
        size=one.size or other.size,
        properties=tuple(dict.fromkeys((*one.properties, *other.properties))),
        implied=(*one.implied, *other.implied),
        is_doubtful=one.is_doubtful or other.is_doubtful,
    )


def descriptions(sentence: Sentence) -> list[Description]:
    """One description for each mention of a symbol that the sentence says something of."""
    displays = sentence.displays
    if not displays:
        return []
    places = [display.maths.source.place(display.maths.start) for display in displays.values()]
    written = ((at, d.maths.is_display, d.maths.environment, *[t[:3] for t in d.tokens]) for at, d in displays.items())
    key = "descriptions", sentence.is_question, *sentence.words, *written
    found = kept(key, lambda: [(each, places.index(each.place)) for each in _descriptions(sentence)])
    return [replace(each, place=places[number]) for each, number in found]


def _descriptions(sentence: Sentence) -> list[Description]:
    describer, found = _Describer(sentence), dict[tuple[Run, Place], Description]()
    for each in (*describer.memberships(), *describer.appositions(), *describer.predicates()):
        key = each.subject, each.place
        found[key] = _merged(found[key], each) if key in found else each
    said = [each for each in found.values() if each.shape or each.members or each.size or each.properties]
    said.sort(key=lambda each: (each.place.line, each.place.column))
    return [
        *said,
        *describer.dependences(),
        *describer.factors(),
        *describer.parts(),
        *describer.eigenvectors(),
        *describer.pairs(),
        *describer.covariances(),
        *describer.distributions(),
    ]
