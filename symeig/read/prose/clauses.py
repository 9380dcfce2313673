"""What the clauses of a sentence make of the formulas in them."""

import re
from itertools import takewhile

from symeig.read.notation.brackets import split
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.layout import Chain
from symeig.read.notation.tokens import PLAIN, Run, Token, letter_of
from symeig.read.prose.cues import Cue, Role, cue_before
from symeig.read.prose.sentences import FORMULA, Sentence
from symeig.read.prose.tagging import head
from symeig.read.prose.vocabulary import find_all, look_up, sense

_DEFINES = re.compile(
    r"(^an? [a-z ]{1,40}(of \$ )?is (an?|any) [a-z ]{1,30}"
    r"|\b(set of|consists of|locus of|those|all points) [a-z$ ]{0,30})"
    r"(such that|with|where|satisfying|for which|that satisfy)$"
)
_COMPLEX, _FIELDS = Token("NAME", r"\mathbb{C}"), {Token("NAME", rf"\mathbb{{{letter}}}") for letter in "FK"}
_GIVES = re.compile(r"^(given|conditional on|conditioned on|conditioning on|knowing) \$")


def properties_in(sentence: Sentence) -> set[str]:
    found = (heading for table in ("adjectives", "nouns") for heading, *_ in find_all(table, sentence.words))
    names = {name for heading in found for name in sense(heading).properties}
    is_symmetric = not {"symmetry", "sym", "symm"}.isdisjoint(sentence.words) or any(
        name.endswith("definite") for name in names
    )
    names |= {"unit"} if not {"normalised", "normalized"}.isdisjoint(sentence.words) else set()
    return names | ({"symmetric"} if is_symmetric else set())


def gives_formula_as_reason(sentence: Sentence) -> bool:
    """Whether "since" or "because" is followed by a relation, which is then read like any other."""
    words = sentence.words
    return any(
        words[at - 1] in ("since", "because") and display.chains[:1] and display.chains[0].signs
        for at, display in sentence.displays.items()
    )


def is_zeroed_later(sentence: Sentence, at: int) -> bool:
    """Whether the words that set a derivative to zero come after a formula, and are about a later one."""
    is_last = not any(chain.signs for place, each in sentence.displays.items() if place > at for chain in each.chains)
    before = Sentence(words=sentence.words[:at], displays={k: each for k, each in sentence.displays.items() if k < at})
    return "zero" in sentence.moods and not is_last and "zero" not in before.moods


def variables_in(sentence: Sentence) -> list[Run]:
    """The x and y of "with respect to x and y", or the x of "the first-order condition for x"."""
    words = sentence.words
    ends = [end for mood, _, end in find_all("moods", words) if mood == "by"]
    ends += [at for at in sentence.displays if words[max(at - 2, 0) : at] in (["condition", "for"], ["foc", "for"])]
    ends += [at for at in sentence.displays if at > 1 and words[at - 1] == "over" and "imi" in words[at - 2]]
    if len(starts := [end for end in ends if end in sentence.displays]) != 1:
        return []
    listed = takewhile(lambda at: words[at] in (FORMULA, ",", "and"), range(starts[0], len(words)))
    first, *later = places = [at for at in listed if at in sentence.displays]
    following = words[places[-1] + 1 :][:1]
    is_list = bool(later) and words[later[-1] - 1] == "and" and following in ([], ["to"], [","], ["and"], ["gives"])
    return list(takewhile(head, (tuple(sentence.displays[at].tokens) for at in (places if is_list else [first]))))


def is_supposed_in_part(sentence: Sentence, at: int, chain: Chain, cue: Cue) -> bool:
    """Whether what is supposed is an implication, or one case of an induction, and not the relation at large."""
    if not cue.supposes:
        return False
    is_qualified = sentence.words[at + 1 : at + 2] in (["if"], ["when"], ["whenever"]) and not chain.guards
    has_arrow = any(each.is_conclusion for each in sentence.displays[at].chains)
    return is_qualified or has_arrow or "induction" in sentence.moods


def is_implication(sentence: Sentence) -> bool:
    """Whether it is one "if …, then …", in which no conclusion can be taken for a hypothesis."""
    words = sentence.words
    starts = [at for at, word in enumerate(words) if word == "if" or (word in ("for", "when", "whenever") and not at)]
    if len(starts) != 1 or starts[0] > min(sentence.displays, default=0) or "only" in words:
        return False
    marks = ("then",) if "then" in words else (",", ":", "it", "we")
    end = next((at for at in range(starts[0], len(words)) if words[at] in marks), 0)
    return bool(end) and all(cue_before(words[:at]).role is not Role.IF for at in sentence.displays if at > end)


def is_local(sentence: Sentence, at: int) -> bool:
    """Whether words such as "near the origin" or "on ∂Ω" say where a relation holds."""
    at += 1 + (sentence.words[at + 1 : at + 2] == [","])
    place = sentence.displays.get(at + 1) if sentence.words[at : at + 1] == ["on"] else None
    is_boundary = place is not None and place.tokens[:1] in ([PLAIN[r"\partial"]], [PLAIN[r"\Gamma"]])
    return is_boundary or sentence.hedge_at(at) == "local"


def is_aimed_at(sentence: Sentence, at: int) -> bool:
    """Whether a formula comes straight after words such as "we want to show"."""
    before = [word for word in sentence.words[max(at - 4, 0) : at] if word not in ("that", ":", "the", "identity")]
    return bool(before) and look_up("hedges", before[-1:]) == ("aim", 1) and not sentence.is_waived


def is_special_case(sentence: Sentence, at: int) -> bool:
    """Whether a sentence only remarks on its one relation, as "setting λ = 0 recovers least squares" does."""
    if sentence.displays[at].maths.is_display:
        return False
    is_only = sum(bool(chain.signs) for each in sentence.displays.values() for chain in each.chains) == 1
    is_subject = sentence.words[0].endswith("ing") or sentence.words[0] in ("with", "note", "notice")
    goes_on = len(sentence.words) > at + 2 and sentence.words[-1] != ":"
    return not sentence.moods.isdisjoint(("example", "special")) or (is_only and is_subject and goes_on)


def domain_in(sentence: Sentence) -> list[Run]:
    """The ends of the interval in "on [0, 1]", or in "f: [0, 1] → ℝ"."""
    for at, display in sentence.displays.items():
        for chain in display.chains[:1]:
            is_typed = [sign.text for sign in chain.signs] == [r"\to"]
            run = split(chain.sides[0], ":")[-1] if is_typed or sentence.words[at - 1 : at] == ["on"] else ()
            is_interval = len(run) > 4 and run[0].text in "([" and run[-1].text in ")]"
            if is_interval and len(ends := split(run[1:-1], ",")) == 2:
                return ends
    return []


def is_one_of_several(sentence: Sentence, chain: Chain) -> bool:
    """Whether a sentence gives a name two values, as in "the roots are x = 1 and x = 2"."""
    inline = (each for display in sentence.displays.values() if not display.maths.is_display for each in display.chains)
    values = {each.sides[1] for each in inline if each.sides[0] == chain.sides[0] and gives_number(each)}
    return gives_number(chain) and len(values) > 1 and sentence.words[0] not in ("if", "when", "for", "at")


def gives_number(chain: Chain) -> bool:
    return [sign.text for sign in chain.signs] == ["="] and all(
        t.kind in ("NUMBER", "SIGN") or letter_of(t.text) in ("0", "I") for t in chain.sides[1]
    )


def is_main_clause(sentence: Sentence, at: int) -> bool:
    """Whether this is the sentence's first display, after a comma: "For f(x) = …, where …, [display]"."""
    first = next((place for place, display in sentence.displays.items() if display.maths.is_display), None)
    since_formula = list(takewhile(lambda word: word not in (FORMULA, "where", "with"), reversed(sentence.words[:at])))
    last = sentence.displays.get(at - len(since_formula) - 1)
    follows_relation = last is not None and any(chain.signs for chain in last.chains)
    has_verb = follows_relation and ("is" in since_formula or since_formula[-1:] not in ([], ["and"]))
    return at == first and (has_verb or not {",", ":"}.isdisjoint(since_formula))


def may_be_random(sentence: Sentence) -> set[str]:
    """The letters, in lower case, that a sentence about chance names, or that stand before a ∼."""
    found = set()
    for display in sentence.displays.values():
        for chain in (chain for chain in display.chains if chain.sides and chain.sides[0]):
            signs = [sign.text for sign in chain.signs]
            is_named = "chance" in sentence.moods and not display.maths.is_display and signs[:1] in ([], [r"\in"])
            if is_named or (signs and signs[0] in DISTRIBUTED):
                found.add(letter_of(chain.sides[0][0].text).lower())
    return found


def may_be_complex(sentence: Sentence) -> set[str]:
    """The letters that a sentence names, if it speaks of complex numbers or of a field that may be theirs."""
    formulas = [display.tokens for display in sentence.displays.values() if not display.maths.is_display]
    has_field = any(each == [_COMPLEX] or not _FIELDS.isdisjoint(each) for each in formulas)
    return {each[0].text for each in formulas if each} if has_field or "unreal_numbers" in sentence.moods else set()


def may_not_be_arithmetic(sentence: Sentence, at: int) -> bool:
    """Whether a value has a unit, or numbers alone may have decimal commas or be the shapes of a product."""
    tokens = [token for token in sentence.displays[at].tokens if token.kind != "GAP"]
    if sentence.hedge_at(at + 1) == "unit" and tokens[-1:] and tokens[-1].kind == "NUMBER":
        return True
    if any(token.kind in ("NAME", "BEGIN") for token in tokens):
        return False
    kinds = " ".join(token.kind for token in tokens)
    is_of_shapes = not {"shape", "shapes", "sizes", "dimensions"}.isdisjoint(sentence.words)
    return is_of_shapes or any(run in kinds for run in ("NUMBER TEXT", "NUMBER LABEL", "NUMBER COMMA NUMBER"))


def has_other_source(sentence: Sentence, at: int, cue: Cue) -> bool:
    """Whether something else than the equations above gives a relation, as "the experiment gives" says."""
    is_given = cue.words.startswith(("give", "yield")) and cue.role is Role.CLAIM
    return is_given and all(kind != "drawing" for kind, *_ in find_all("hedges", sentence.words[:at]))


def defines_a_term(sentence: Sentence, at: int) -> bool:
    """Whether an inline condition only says what a word means, as in "a root is a number with p(x) = 0"."""
    display = sentence.displays[at]
    is_condition = any(
        chain.signs and (len(chain.sides[0]) > 1 or chain.signs[0].text != "=") for chain in display.chains
    )
    return is_condition and not display.maths.is_display and bool(_DEFINES.search(" ".join(sentence.words[:at])))


def conditioning_in(sentence: Sentence) -> Run:
    """The y of a sentence that starts with "given y"."""
    is_given = _GIVES.match(" ".join(sentence.words[:3]))
    return tuple(next(iter(sentence.displays.values())).tokens) if is_given else ()
