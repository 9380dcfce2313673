"""Whether a sentence grants what it says of a formula: for every index, and beyond its own end.

Where the words are unknown it does not, since a lost hypothesis only leaves a step open.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from symeig.read.notation.tokens import Run
from symeig.read.prose.circumstances import circumstance
from symeig.read.prose.clauses import gives_number
from symeig.read.prose.cues import Cue, Role, cue_before
from symeig.read.prose.sentences import CLAUSE_ENDS, FORMULA, Sentence
from symeig.read.prose.tagging import head
from symeig.read.prose.vocabulary import find_all, letters, look_up

_LISTING = (FORMULA, ",", "and", "or", ":", "the", "following", "holds")
_PRONOUNS = ("we", "this", "it", "one", "you")
_PICKS = re.compile(
    r"\b(one|almost all|largest|smallest|remaining|many|some|(first|last) \$( [a-z]+)?|how often)$"
    r"|\b(the|of|is a) (positive|negative|nonzero)$|\$ such that$|\b(the|those|over) ([a-z]+ )?[a-z]+s (with|having)$"
)
_UNCONDITIONAL = re.compile(
    r"\b(for|in) (all|any|every) (square |real )?(matrix|matrices|numbers?|dimensions?)( [,:]| we |$)"
    r"|\b(even without (this|that|it)|regardless of symmetry|is not needed|(this|it) does not (use|need|require))\b"
    r"|^this holds for (all|any|every) (square )?matri"
    r"|^after (round|pivot|permut|perturb|train|prun|quanti[sz]|mask|clipp|truncat)(ing|ation) (,|we )"
)
_PART = "(appendix|chapter|section|lecture)"
_LATER = rf"(later( on)?|eventually|in (the appendix|(the next|a later) {_PART}))"
_SUPPOSE = "(assume|suppose|take|choose|set|let)( that)?"
_FOREIGN = re.compile(  # it was supposed at another time, or by others
    r"\b(so far|thus far|up to now|(last|previous) (chapter|section|lecture))"
    r"( we( have)? (assumed|supposed|had|took|taken|set)( that)?)?$"
    rf"|^{_LATER}$|\b({_LATER}|in {_PART}( [\d.]+)?) we( will| shall)?( also)? {_SUPPOSE}$"
    rf"|\bwill {_LATER} {_SUPPOSE}$|^{_PART}( [\d.]+)? (treats|covers|considers|handles) (the )?case( \w+)?$"
    rf"|\b(some|others) (?!set){_SUPPOSE}$"
    r"|\b(et al\.?|authors|textbooks|books|papers|people)( (?!we )[a-z]+)? (assume|suppose|take|set|use)( that)?$"
    r"|^todo\b"
)
_FREES = re.compile(
    r"((?P<wholly>(all|any|every) real|a different)|larger|smaller|other values of|for (positive|nonzero)"
    r"|(in|de)creas(e|ing)|vary(ing)?)$"
)
_RESTATES = re.compile(
    r"\b(if|since|as|because|by|us(e|ed|ing)|with|where|here|so|hence|thus|i\.e|that is|recall\w*|remember\w*"
    r"|not(e|ing)|assum\w+|throughout|generality|wlog|we (take|set)|taking|setting)\b|^(\$ (and )?)*\$( and)?$"
)
_VERB = re.compile(r"(is|was) (?!the\b|fixed|given|known)|(may|can|always|also|works|satisfies|solves|corresponds)\b")
_HAS = re.compile(
    r"(.+(?= (?:have|has|sets?)$)|.*\b(?:points|vectors|examples|samples|constraints)\b.*(?= satisfy$)) \w+"
)
_WHOLE_FAMILY = re.compile(
    r".*\b(we|they|it|one|which|that|all|each|every)\b.*|.*\$.*|(\w+ )?(the|these|its|their) \w+( of .*)?"
)


def _clause(sentence: Sentence, at: int) -> list[str]:
    return list(takewhile(lambda word: word not in CLAUSE_ENDS, reversed(sentence.words[max(at - 12, 0) : at])))[::-1]


def _vouches(words: Sequence[str]) -> bool:
    """Whether a cue, or a verb such as "shows", is among some words."""
    stems = tuple(letters("saying") | letters("vouching"))
    return any(kind != "at" for kind, *_ in find_all("cues", words)) or any(word.startswith(stems) for word in words)


def _is_signed(sentence: Sentence, at: int) -> bool:
    return any(chain.signs for chain in sentence.displays[at].chains)


def _gives_value(sentence: Sentence, at: int) -> bool:
    return any(gives_number(chain) and head(chain.sides[0]) and not chain.cue for chain in sentence.displays[at].chains)


def is_one_of_some(sentence: Sentence, at: int) -> bool:
    """Whether a formula is in a list after words such as "at least one of"."""
    before = sentence.words[max(at - 20, 0) : at]
    start = len(before) - len(list(takewhile(_LISTING.__contains__, reversed(before))))
    is_parted = before[start:][:1] in ([","], ["and"]) or before[start:][-3:] == [FORMULA, ",", "the"]
    is_parted |= before[start - 1 : start] == ["some"] and _is_signed(sentence, at)  # "for some a > 0"
    return not is_parted and any(kind == "few" and end == start for kind, _, end in find_all("hedges", before))


def is_hearsay(sentence: Sentence, at: int) -> bool:
    """Whether nobody vouches for a formula, as after "it seems that", "perhaps" and "we allow"."""
    if sentence.displays[at].maths.is_display:
        return False
    clause = _clause(sentence, at)
    if any(kind == "unsure" for kind, *_ in find_all("hedges", clause)) or is_one_of_some(sentence, at):
        return True
    if _FOREIGN.search(" ".join(word for word in sentence.words[max(at - 12, 0) : at] if word != ",")):
        return True
    if "that" in clause[1:] and FORMULA not in clause[: (end := clause.index("that", 1))]:
        is_relative = look_up("nouns", clause, end - 1) is not None or not {"such", "one", "those"}.isdisjoint(
            clause[:end]
        )
        is_relative |= clause[end + 1 :][:1] not in ([], ["the"], [FORMULA]) or len(clause) - end > 5  # a verb follows
        return not (is_relative or _vouches(clause[: end + 1]))
    is_object = len(clause) == 2 and clause[0] in _PRONOUNS and look_up("grammar", clause, 1) is None
    return is_object and _gives_value(sentence, at) and not _vouches(clause)


def picks_members(sentence: Sentence, at: int) -> bool:
    """Whether a formula with an index is about some members only, as in "outliers have rᵢ > 1"."""
    before, after = " ".join(sentence.words[max(at - 5, 0) : at]), " ".join(sentence.words[at + 1 : at + 7])
    if _PICKS.search(before) or re.search(r"\bfor (even|odd|some|most)\b", after):
        return True
    having = _HAS.fullmatch(" ".join(_clause(sentence, at)))
    is_of_a_kind = bool(re.match(r"(for|at|on) .*s$", circumstance(sentence).opening))
    return "every" not in sentence.moods and (is_of_a_kind or bool(having and not _WHOLE_FAMILY.fullmatch(having[1])))


def is_for_some_members(sentence: Sentence, at: int, subject: Run, cue: Cue) -> bool:
    """Whether what is said of an xᵢ picks out some members, as in "we keep the positive xᵢ"."""
    if not any(token.text == "_" and {"i", "j", "k"} & {each.text for each in token.inner} for token in subject):
        return False
    is_case = cue.role is Role.IF and sentence.words[at + 1 : at + 2] == ["is"]
    return (is_case and sentence.words[at - 1] not in ("each", "every")) or picks_members(sentence, at)


def is_instance(sentence: Sentence, at: int) -> bool:
    """Whether a formula comes after words such as "a common choice is"."""
    return any(kind in ("instance", "seldom") for kind, *_ in find_all("hedges", sentence.words[max(at - 6, 0) : at]))


def _is_digression(sentence: Sentence, at: int) -> bool:
    """Whether a formula is in an aside that neither restates the text, as "(here a = 1)" does, nor gives a reason."""
    if at not in sentence.asides:
        return False
    before = takewhile(sentence.asides.__contains__, range(at - 1, -1, -1))
    words = " ".join(word for place in reversed([*before]) if (word := sentence.words[place]) not in "(,")
    is_spoken_of = at + 1 in sentence.asides and sentence.words[at + 1] not in _LISTING
    return not _RESTATES.search(words) if words else is_spoken_of


def speaks_of_value(sentence: Sentence, at: int) -> bool:
    """Whether a value is one of many that a letter may have, as in "x = 0 is feasible" and "such as β = 1"."""
    display = sentence.displays[at]
    if display.maths.is_display or not _gives_value(sentence, at):
        return False
    is_subject = bool(_VERB.match(" ".join(sentence.words[at + 1 : at + 3])))
    is_one_of_many = is_instance(sentence, at) or _is_digression(sentence, at)
    return is_one_of_many or (is_subject and not cue_before(sentence.words[:at]).lays_down)


def ends_in_remark(sentence: Sentence) -> bool:
    """Whether its one condition only says where its words hold, as in "the graph has a kink at x = 0"."""
    signed = [at for at in sentence.displays if _is_signed(sentence, at)]
    if len(signed) > 1 or not sentence.displays or not sentence.moods.isdisjoint(("zero", "optimum", "vanishing")):
        return False
    before = sentence.words[: (signed or [max(sentence.displays)])[0]]
    cues = find_all("cues", before)
    is_led = any(kind in ("let", "use") or start < 1 + (kind in ("if", "at")) for kind, start, _ in cues)
    return not is_led and (cue_before(before).role is Role.IF or (not signed and "for" in before[-3:]))


def solves(sentence: Sentence, before: Sentence) -> bool:
    """Whether it starts with a formula for a letter that an equation in the sentence before leaves implicit."""
    first, equations = ([c for d in each.displays.values() for c in d.chains if c.signs] for each in (sentence, before))
    name = first[0].sides[0] if first and head(first[0].sides[0]) else ()
    return bool(name) and any(
        c.signs[0].text == "=" and not head(c.sides[0]) and name[0] in (*c.sides[0], *c.sides[1]) for c in equations
    )


def dismisses(sentence: Sentence) -> bool:
    """Whether it is done with a case, as "if x = 0 there is nothing to prove" and an "if" in an aside are."""
    words = sentence.words
    is_subject = bool(re.match(r"(the|this) (\w+ )?case\b[^,]{0,30}\$ (is|was|has|follows|can)\b", " ".join(words)))
    last = max(sentence.displays, default=0)
    conditions = [start for kind, start, _ in find_all("cues", words) if kind == "if"]
    is_subject |= bool(conditions) and sentence.asides.issuperset(conditions) and not sentence.is_aside
    is_subject |= any(speaks_of_value(sentence, at) for at in sentence.displays)
    is_subject |= any(is_instance(sentence, at) and not _is_signed(sentence, at) for at in sentence.displays)
    return is_subject or any(
        kind == "dismissed" and (start > last or ends_in_remark(sentence))
        for kind, start, _ in find_all("hedges", words)
    )


def is_unconditional(sentence: Sentence) -> bool:
    """Whether it is like "for any matrix", with no name, "even without this" or "after pivoting"."""
    return bool(_UNCONDITIONAL.search(" ".join(sentence.words)))


def freed_in(sentence: Sentence) -> dict[str, bool]:
    """The letters that it lets vary, as "for larger n" does, with whether it frees them of all that was said."""
    found: dict[str, bool] = {}
    for at, display in sentence.displays.items():
        tokens = [token for token in display.tokens if token.kind != "COMMA"]
        if len(tokens) == 1 and (freeing := _FREES.search(" ".join(sentence.words[max(at - 3, 0) : at]))):
            found[tokens[0].text] = bool(freeing["wholly"])
        elif tokens[1:] and tokens[-2].text == "for all":
            found[tokens[-1].text] = True
        elif len(tokens) > 2 and tokens[-2].text == r"\in" and tokens[-1].text == r"\mathbb{R}":
            is_range = len(tokens) > 3 or sentence.words[at - 1] in ("for", "(")
            found |= {tokens[-3].text: True} if is_range else {}
    return found
