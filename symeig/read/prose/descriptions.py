"""What a sentence says of its symbols: their shapes and their properties."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from symeig.proof.entries import Place
from symeig.read.keeping import kept
from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import is_count
from symeig.read.notation.tokens import PLAIN, Run, is_capital, letter_of, spelled
from symeig.read.prose.chance import moments, together
from symeig.read.prose.cues import Role, cue_before
from symeig.read.prose.dependence import dependences
from symeig.read.prose.phrases import Description, alters, described, fitted, merged, phrase, without
from symeig.read.prose.relations import covariances, eigenpair, equation, factors
from symeig.read.prose.sentences import FORMULA, Sentence
from symeig.read.prose.standing import is_for_some_members, is_hearsay, is_instance
from symeig.read.prose.tagging import Word, head, tagged
from symeig.read.prose.vocabulary import Sense, find_all, letters, look_up, sense

# These are patterns in the letters that `tagging` gives the words.
_PHRASE = r"(?:[JSNw]|(?<=J)(?:,&|[,&|])(?=J)|\((?=[JN]\))|(?<=\([JN])\))"
_BEFORE = re.compile(rf"[DV]{{0,2}}(?P<said>{_PHRASE}{{0,7}}[NJS])(?P<names>M(?:(?:,&|[,&])M(?![BJ]))*)")
_SUBJECT = r"(?:[DV]{0,2}[JSNw]{0,5}[NJS])?[ME]"
_JOINED = r"(?:,&|[,&|])(?=[AXDB]{0,3}[JS]|D?[JSNw]{0,4}N(?![MEBN]|P[DJSNwME]{1,5}B))"
_SAID = rf"(?:A|X|D|V|(?<=B)P(?=J)|Z(?=S)|B(?=[DJS])|{_PHRASE}|{_JOINED})"
_AFTER = re.compile(
    rf"(?P<names>{_SUBJECT}(?:(?:,&|[,&]){_SUBJECT}){{0,8}})"
    rf"(?:(?:,T)?[AX]{{0,2}}B|(?=[JZ])|(?<=[,&T]M)(?P<gap>)(?=D[JSNw]{{0,4}}N(?:$|[,&P]))"
    rf"|,(?=[AX]{{0,3}}J[^NMJ]|[AX]{{0,3}}J$|D[JSNw]{{0,4}}N[,P]|D[JSNw]{{0,4}}N$))(?P<said>{_SAID}{{1,16}})"
)
_OPERATOR = re.compile(r"(\\frac\{)?(d|\\partial)(/|\}\{)(d|\\partial)\\?\w+\}?")
_ARITHMETIC = ("plus", "minus", "times", "twice", "half")  # "twice a projector" is none
_QUALIFYING = ("after", "operating", "inexact", "unreal", "local", "somewhere", "momentary")  # after a property
_MATRICES_THAT = re.compile(r"(be|are) ((two|real|square|symmetric|invertible|\$) )*matrices (that|which)\b")
_VERBS = ("is", "are", "has", "have", "commute", "anticommute")
_PARTS = {"column": "columns", "row": "rows", "entry": "entries", "entries": "entries", "element": "entries"}
_PARTS |= {"component": "entries"}
_USUAL_SENSES = {
    "I": ("ident", "unit", "one", "eye"),
    "e": ("euler", "base", "exponential", "napier", "natural"),
    r"\bar": ("mean", "averag", "centr", "center", "barycent", "expect"),
}


class _Describer:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.words = sentence, tagged(sentence)
        self.tags = "".join(word.tag for word in self.words)
        self._has_relation = any(word.tag == "T" and word.display for word in self.words)

    def blank(self, word: Word, subject: Run, start: Word | None = None) -> Description:
        """`start` is the first word of the phrase, if a preposition in that would seem a cue."""
        assert word.display
        maths, moods = word.display.maths, self.sentence.moods
        before = self.sentence.words[: (start or word).at][-60:]
        cue = cue_before(before)
        is_general = any(each in ("all", "every", "any", "general", "arbitrary") for each in before[-4:])
        is_fresh = is_general or cue.words in ("let", "consider", "take", "fix", "pick", "choose")
        after = self.sentence.words[word.at : word.at + 12]
        defines_a_word = cue.role is not Role.IF and ("if" in after or "iff" in after) and "," not in after
        is_seldom = any(kind == "seldom" for kind, *_ in find_all("hedges", before))
        verb = next((each for each in after if each not in (FORMULA, ",", "and")), "")
        return Description(
            subject,
            maths.source.place(maths.start),
            role=Role.IF if defines_a_word or is_instance(self.sentence, word.at) else cue.role,
            is_fresh=is_fresh and "also" not in moods,
            is_asserted=cue.role in (Role.NONE, Role.CLAIM) and verb in _VERBS,
            is_withdrawn=self.sentence.withholds(word.at),
            is_another_case=(cue.role is Role.IF or cue.supposes) and "also" not in moods,
            is_doubtful=self.sentence.withholds(word.at)
            or self.sentence.is_question
            or "whether" in before
            or is_seldom
            or is_hearsay(self.sentence, word.at)
            or is_for_some_members(self.sentence, word.at, subject, cue)
            or ("goal" in moods and cue.role is Role.NONE and "easy" not in before),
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
        if len(names) == 1 and any(each.text == "orthonormal" for each in said) and (listed := _listed(names[0])):
            yield replace(self.blank(names[0], listed[0]), properties=("orthonormal",), count=listed[1])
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
                yield fitted(described(self.blank(word, subject), said))
            elif len(groups) == len(subjects):
                is_shared = groups[number][-1].tag != "N" or groups[-1][-1].text == "operators"
                noun = [each for each in groups[-1][-1:] if each.tag == "N" and is_shared]
                yield fitted(described(self.blank(word, subject), [*groups[number], *noun]))
            else:
                yield replace(self.blank(word, subject), properties=("restricted",))

    def _is_hedged(self, at: int) -> bool:
        """Whether words go on as in "orthogonal up to scale", which is another property."""
        is_later = re.match(r"(if|when|once) (\w+ed|we)\b", " ".join(self.sentence.words[at : at + 2]))
        return bool(is_later) or self.sentence.hedge_at(at) in _QUALIFYING

    def _is_altered(self, name: Word) -> bool:
        """Whether words make a plain letter another thing, as in "the squared a"."""
        article, word = ["", "", *self.sentence.words[: name.at]][-2:]
        is_plain = all(len(subject) == 1 and "{" not in subject[0].text for subject in name.subjects)
        return is_plain and article == "the" and alters(word)

    def _is_in_subject(self, start: int) -> bool:
        """Whether the clause of a phrase began with a noun that still waits for its verb: "the sum of a, b is"."""
        return bool(re.search(r"(^|[T,])D[JNw]{1,4}P[DV]{0,2}$", self.tags[:start]))

    def _is_reworked(self, at: int) -> bool:
        """Whether a noun goes on as in "scaled by two" or "with one entry changed"."""
        after = re.match(
            r"(?:, |with (?:its|one|some) (?:[a-z]+ ){1,2})?([a-z]+)", " ".join(self.sentence.words[at : at + 5])
        )
        return bool(after and alters(after[1]))

    def _is_object(self, start: int, *, has_verb: bool) -> bool:
        """Whether a phrase is not what the verb is about, as in "the inverse of A is" and "what diagonalises A is"."""
        while start and self.tags[start - 1] in "DV" and self.words[start - 1].text != "that":
            start -= 1
        earlier, last = (self.words[k] if k >= 0 else Word("", 0) for k in (start - 2, start - 1))
        is_saying = look_up("cues", [last.text]) or last.text.startswith(tuple(letters("saying")))
        is_verb = last.tag == "w" and not is_saying
        is_governed = earlier.text in ("that", "which") or (earlier.tag == "P" and last.text.endswith("ing"))
        is_attached = (is_verb and last.text.endswith("ing")) or last.text in letters("attaching")
        is_attached |= (
            last.text.endswith("ing") and earlier.tag == "N" and not last.text.startswith(("assum", "suppos"))
        )
        is_attached |= last.text == "but" and (earlier.tag == "N" or earlier.text == "everything")
        is_governed |= is_attached and earlier.tag in ("N", "w", "J") and not look_up("cues", [earlier.text])
        is_factor = self.words[start].text == "times" and last.tag in ("M", "E")
        return (
            last.tag == "P"
            or is_factor
            or (has_verb and (last.text in ("with", "for") or ((is_verb or is_attached) and is_governed)))
        )

    def _is_proviso(self, start: int) -> bool:
        """Whether a phrase is the "for symmetric $A$" of one item of a list, or of the identity just before it."""
        has_identity = any(word.tag == "T" and word.display for word in self.words[max(start - 3, 0) : start])
        return start > 0 and self.words[start - 1].text == "for" and (has_identity or bool(self.sentence.item))

    def appositions(self) -> Iterator[Description]:
        """The forms of "a symmetric matrix $A$"."""
        for match in _BEFORE.finditer(self.tags):
            said = self.words[slice(*match.span("said"))]
            is_predicate = self.tags[: match.start("said")].rstrip("AX").endswith("B") and said[-1].tag == "J"
            is_whole = len(said) > 1 and said[-1].text in ("identity", "zero")
            if not is_predicate and not is_whole:
                for each in self._each(_alike(self.words[slice(*match.span("names"))], said), said):
                    role = Role.IF if self._is_proviso(match.start()) else each.role
                    yield replace(each, is_asserted=False, is_apposed=True, role=role)

    def predicates(self) -> Iterator[Description]:
        """The forms of "$A$ and $B$ are symmetric", and of "with $U$ orthogonal"."""
        at = 0
        while match := _AFTER.search(self.tags, at):
            start, end = match.span("names")
            names, said = self.words[start:end], phrase(self.words[slice(*match.span("said"))])
            said = [
                *(word for word in self.words[end : match.start("said")] if word.tag == "X"),
                *said,
            ]  # "need not be"
            at, following = end, "".join(word.text for word in self.words[match.end() : match.end() + 1])
            if match["gap"] is not None:  # "$g$ is the gradient and $H$ the Hessian"
                is_with = "with" in self.sentence.words[: self.words[end].at]
                is_listed = self.tags[end - 2] != "T" and ("B" in self.tags[:start] or is_with)
                names = names[-1:] if is_listed or self.words[end - 2].text == "with" else []
            elif self._is_object(start, has_verb=self.words[end].text in ("is", "are") or "B," in self.tags[:start]):
                first = next(place for place, word in enumerate(names) if word.tag in "ME")
                yield from self._of_parts(start, names[first], said)
                is_pair = [word.tag for word in names[first + 1 :]] in (["&", "M"], ["&", "E"])  # "the sum of A and B"
                names = [] if is_pair or self._is_in_subject(start) else names[first + 1 :]
            elif self.words[end].text == "is" and sum(word.tag in "ME" for word in names) > 1:
                names = names[-1:]  # "given $x$, $A$ is"
            beyond = self.words[match.end()].at if following else len(self.sentence.words)
            is_relative = self.sentence.hedge_at(beyond) in ("relative", "local") and said and said[-1].tag in "JN"
            is_kept = not is_relative or (following != "between" and said[-1].tag == "N")
            is_hedged = any(w.tag == "J" and self._is_hedged(w.at + len(w.text.split())) for w in said)
            is_hedged |= following in _ARITHMETIC
            is_hedged |= (
                bool(said) and said[-1].tag == "N" and self._is_reworked(said[-1].at + len(said[-1].text.split()))
            )
            is_hedged |= any(word.text in _ARITHMETIC and after.tag == "D" for word, after in pairwise(said))
            is_cross = bool(said) and said[-1].text.startswith("covariance") and len(names) == 1
            is_cross &= bool(re.match(r"P[ME][&T][ME](?![BD])", self.tags[match.end() :]))  # "of x and y"
            is_unsure = self.tags[max(start - 2, 0) : start] in ("M|", "E|")  # "$A$ or $B$ is symmetric"
            is_unsure |= any(look_up("hedges", [word.text]) == ("seldom", 1) for word in self.words[end : match.end()])
            is_unsure |= self.sentence.words[beyond : beyond + 2] in (["or", "not"], ["is", "false"])
            is_unsure |= len(self.sentence.displays) == 1 and {"positive", "negative"} <= {w.text for w in self.words}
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
            is_unsure |= bool(names) and self._is_altered(names[0])
            is_unsure |= bool(names) and self.sentence.hedges_before(names[0].at, "somewhere", reach=1)
            for each in () if is_other else self._each(names, said):
                each = replace(each, is_doubtful=True) if is_unsure else each
                is_bare = match.start("said") == end and each.role is Role.NONE  # "$A$ symmetric"
                each = replace(each, role=Role.IF) if is_bare and self.sentence.item and self._has_relation else each
                if is_hedged or is_cross:
                    each = replace(each, properties=("restricted",), implied=())
                yield each if is_kept else replace(each, shape="", properties=("restricted",), implied=())

    def other_senses(self) -> Iterator[Description]:
        """The form "$I$ is the moment of inertia", of a name that would have a usual sense."""
        for match in re.finditer(r"MA?BD([JSNwP]{1,6})", self.tags):
            word, said = self.words[match.start()], self.words[slice(*match.span(1))]
            bland = tuple(letters("bland"))
            texts = [each.text for each in said if each.tag in "JNw" and not each.text.startswith(bland)]
            for subject in word.subjects[:1] if len(word.subjects) == 1 and len(word.subjects[0]) == 1 else ():
                name = r"\bar" if subject[0].text.startswith(r"\bar{") else letter_of(subject[0].text)
                is_usual = any(stem in text for text in texts for stem in _USUAL_SENSES.get(name, ("",)))
                if texts and (not is_usual or "weighted" in texts):
                    yield replace(
                        self.blank(word, subject), has_other_sense=True, is_fresh=False, is_another_case=False
                    )

    def _of_parts(self, start: int, whole: Word, said: Sequence[Word]) -> Iterator[Description]:
        """The forms of "the columns of $U$ are orthonormal"."""
        kind = _PARTS.get(self.words[start - 2].text.removesuffix("s")) if start > 1 else None
        words = " ".join(word.text for word in said)
        if kind and whole.subjects:
            found = look_up("adjectives", [*words.split()[-1:], kind])
            is_of_all = self.tags[:start][-3:-2] in "TV,&" or self.words[start - 3].text in ("the", "that")
            is_plain = (
                all(word.tag in "AJ" or word.text == "mutually" for word in said)
                and not self._is_hedged(said[-1].at + 1)
                if said
                else False
            )
            properties = sense(found[0]).properties if found and found[1] == 2 and is_of_all and is_plain else ()
            blank = self.blank(whole, whole.subjects[0], self.words[start - 2])
            yield replace(blank, properties=properties or ("restricted",), is_fresh=False)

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
            is_vector = each.shape == "vector" and each.implied == ("nonzero",)
            is_value = any(
                other.startswith("eigen") for other in self.sentence.words[max(word.at - 3, 0) : word.at + 7]
            )
            is_value &= each.shape == "scalar" and not each.implied
            if is_vector or is_value:
                found.setdefault(each.shape, (word, each.subject))
        at = eigenpair(self.tags, self.words) if len(found) == 2 else None
        if at is not None and not {"relative", "respect"} & {*self.sentence.words}:  # to a second matrix
            sides = equation("a b = c b", self.words[at].subjects[0], found["vector"][1], found["scalar"][1])
            yield replace(self.blank(*found["vector"]), equation=sides, is_fresh=False)

    def _has_third(self, at: int) -> bool:
        is_relative = self.sentence.hedge_at(at) == "relative" and at + 1 not in self.sentence.displays
        return (
            is_relative
            or self._is_hedged(at)
            or self.sentence.words[at : at + 1] in (["with"], ["to"], ["if"], ["iff"])
        )

    def _is_outright(self, end: int) -> bool:
        """Whether what is said of two symbols stands as it is. After a verb, only the end of the clause shows that."""
        last, *rest = self.sentence.words[end - 1 : end + 2]
        if self._has_third(end) or re.match(r"(, )?or\b|[a-z]+ly$", " ".join(rest[: 1 + (rest[:1] == [","])])):
            return False
        return not (rest and last.endswith(("commute", "commutes"))) or rest[0] in letters("after_clause")

    def pairs(self) -> Iterator[Description]:
        """The forms of "$A$ and $B$ commute", and of "$u$ and $v$ are orthogonal"."""
        for match in re.finditer(r"([ME])&([ME])", self.tags):
            one, other = (self.words[match.start(k)] for k in (1, 2))
            between = _MATRICES_THAT.match(" ".join(self.sentence.words[other.at + 1 : other.at + 9]))
            verb = other.at + 1 + (len(between[0].split()) if between else 0)
            found = look_up("pairs", [*self.sentence.words, ""], verb)
            found = None if self._is_in_subject(match.start()) else found
            if found and len(one.subjects) == len(other.subjects) == 1 and self._is_outright(verb + found[1]):
                are_small = not any(is_capital(word.subjects[0][0].text) for word in (one, other))
                if are_small or "^T" not in found[0]:
                    sides = equation(found[0], one.subjects[0], other.subjects[0])
                    yield replace(self.blank(one, one.subjects[0]), equation=sides, is_fresh=False)

    def dependences(self) -> Iterator[Description]:
        for word, subject, variable, is_stated in dependences(self.sentence, self.words):
            blank = replace(self.blank(word, subject), is_fresh=False, is_another_case=False)
            yield replace(blank, varies_with=variable) if is_stated else replace(blank, made_from=variable)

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
        words = {word.at: word for k, word in enumerate(self.words) if word.display and not self._is_in_subject(k)}
        for at, subject, relation in (each for each in moments(self.sentence) if each[0] in words):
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
                yield fitted(described(blank, said))

    def changes(self) -> Iterator[Description]:
        """The forms of "$A ← PA$" and "replace $A$ by $PA$"."""
        for word in (word for word in self.words if word.display):
            is_replaced = word.tag == "M" and self.sentence.hedges_before(word.at, "changing", reach=5)
            is_replaced &= "in" not in self.sentence.words[word.at :]  # in a formula, which changes nothing
            for chain in word.display.chains if word.display else ():
                name, sign = chain.sides[0], "".join(sign.text for sign in chain.signs[:1])
                is_updated = sign == r"\gets" or (sign == ":=" and len(name) == 1 and name[0] in chain.sides[1])
                if (is_replaced or is_updated) and name and head(name):
                    yield replace(self.blank(word, name), is_changed=True, is_fresh=False, is_another_case=False)

    def counts(self) -> Iterator[Description]:
        """The forms of "$N$ samples of dimension $D$"."""
        for word in (word for word in self.words if word.tag in "MS" and len(word.subjects) == 1):
            (name, *scripts), is_size = word.subjects[0], word.tag == "S"
            is_counting = is_size or self.sentence.hedge_at(word.at + 1) == "counted"
            if is_counting and name.text in letters("count") and not scripts:
                yield replace(self.blank(word, (name,)), shape="count", is_fresh=False, is_another_case=False)

    def operators(self) -> Iterator[Description]:
        """The form "$D = d/dx$"."""
        for word in self.words:
            for chain in word.display.chains if word.display else ():
                if len(chain.sides) == 2 and _OPERATOR.fullmatch("".join(token.text for token in chain.sides[1])):
                    yield replace(self.blank(word, chain.sides[0]), properties=("foreign",))

    def strangers(self) -> Iterator[Description]:
        """The names of a sentence such as "let $G$ be a group and $g, h ∈ G$"."""
        kinds = tuple(sorted(self.sentence.moods & {"abstract", "foreign"}))
        for word in self.words if kinds else ():
            for subject in (subject for subject in word.subjects if word.tag == "M"):
                if is_capital(subject[0].text) or "abstract" in kinds:
                    yield fitted(replace(self.blank(word, subject), properties=kinds))

    def memberships(self) -> Iterator[Description]:
        """The forms of "$A ∈ ℝ^(n×n)$" and "$f: ℝⁿ → ℝ$"."""
        for word in self.words:
            for chain in word.display.chains if word.display else ():
                for subject, members in _memberships(chain):
                    blank = self.blank(word, subject)
                    is_general = blank.is_fresh or "all" in chain.cue.split()
                    is_function = chain.signs[0].text == r"\to"
                    shape = "function" * is_function
                    yield replace(blank, members=members, shape=shape, is_fresh=is_general, is_asserted=False)


def _alike(names: Sequence[Word], said: Sequence[Word]) -> list[Word]:
    """In "for symmetric A and x ≠ 0", a word for matrices is not about the small letter."""
    is_of_matrices = any(word.sense.shape in ("matrix", "square") for word in said)
    if not (is_of_matrices and names[0].subjects and is_capital(names[0].subjects[0][0].text)):
        return list(names)
    return [word for word in names if all(is_capital(subject[0].text) for subject in word.subjects)]


def _listed(word: Word) -> tuple[Run, Run] | None:
    """The qᵢ and the n of q₁, …, qₙ."""
    if not word.display or PLAIN[r"\dots"] not in word.display.tokens or {len(each) for each in word.subjects} != {2}:
        return None
    (name, first), (other, last) = word.subjects[0], word.subjects[-1]
    is_listed = name == other and spelled([first]) == "_1" and [token.kind for token in last.inner] == ["NAME"]
    return ((name, first._replace(inner=(PLAIN["i"],))), last.inner) if is_listed else None


def _memberships(chain: Chain) -> Iterator[tuple[Run, Run]]:
    signs = [sign.text for sign in chain.signs]
    if signs[:1] == [r"\to"] and len(parts := split(chain.sides[0], ":")) == 2 and head(parts[0]):
        yield parts[0], chain.sides[1]
    elif r"\in" in signs and not chain.is_guard and set(signs[: signs.index(r"\in")]) <= {"=", ":="}:
        members = chain.sides[signs.index(r"\in") + 1]
        yield from ((subject, members) for subject in (*chain.listed, chain.sides[0]) if head(subject))


def descriptions(sentence: Sentence) -> list[Description]:
    """One description for each mention of a symbol that the sentence says something of."""
    displays = sentence.displays
    if not displays:
        return []
    places = [display.maths.source.place(display.maths.start) for display in displays.values()]
    written = ((at, d.maths.is_display, d.maths.environment, *[t[:3] for t in d.tokens]) for at, d in displays.items())
    key = "descriptions", sentence.is_question, bool(sentence.item), *sentence.words, *written
    found = kept(key, lambda: [(each, places.index(each.place)) for each in _descriptions(sentence)])
    return [replace(each, place=places[number]) for each, number in found]


def _descriptions(sentence: Sentence) -> list[Description]:
    describer, found = _Describer(sentence), dict[tuple[Run, Place, bool], Description]()
    for each in (*describer.memberships(), *describer.appositions(), *describer.predicates()):
        key = each.subject, each.place, each.is_asserted
        found[key] = merged(found[key], each) if key in found else each
    excepted = {name for name, *_ in find_all("exceptions", sentence.words)}
    said = [without(each, excepted) for each in found.values()]
    said = [each for each in said if each.shape or each.members or each.size or each.properties]
    said.sort(key=lambda each: (each.place.line, each.place.column))
    said += (*describer.other_senses(), *describer.changes(), *describer.strangers(), *describer.dependences())
    said += (*describer.factors(), *describer.parts(), *describer.eigenvectors(), *describer.pairs())
    said += (*describer.covariances(), *describer.distributions(), *describer.counts(), *describer.operators())
    return [replace(each, is_doubtful=True) if each.is_asserted and sentence.sets_goal else each for each in said]
