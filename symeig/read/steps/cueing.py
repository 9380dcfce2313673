"""The cue of a chain: from its own words, those of its sentence, or those of the sentence before."""

from symeig.read.notation.layout import Chain
from symeig.read.prose.clauses import defines_a_term
from symeig.read.prose.cues import Cue, Role, cue_before
from symeig.read.prose.optima import is_met_by_optimum
from symeig.read.prose.sentences import FORMULA, Sentence
from symeig.read.prose.vocabulary import find_all, look_up

_OPERATING = (
    "substitute",
    "plug",
    "insert",
    "solve",
    "isolate",
    "factor",
    "combine",
    "group",
    "move",
)  # on an equation


def _is_named_subject(sentence: Sentence, at: int) -> bool:
    """Whether a formula only says what is spoken of, as in "show that the matrix $H = …$ is idempotent"."""
    words = sentence.words
    has_verb = words[at + 1 : at + 2] in (["is"], ["are"], ["has"], ["satisfies"], ["solves"])
    return has_verb and at > 0 and look_up("nouns", words, at - 1) is not None


def cue_of(sentence: Sentence, at: int, chain: Chain, lead: Sentence | None) -> Cue:
    """`lead` is the sentence before, which may be all that introduces a display."""
    display = sentence.displays[at]
    if chain.is_conclusion:
        return Cue(Role.CLAIM, "⇒")
    words = chain.cue.lower().replace(",", " , ").rstrip(". ").split()
    if words and (cue := cue_before(words)).role is not Role.NONE:
        return cue
    before = sentence.words[:at]
    if not before and not display.maths.is_display and sentence.words[at + 1 : at + 2] == [":"]:  # one of some cases
        return Cue(Role.IF)
    if display.maths.is_display and set(before) <= {FORMULA, ","} and lead and not lead.displays:
        if lead.words[:1] and lead.words[0] in _OPERATING:
            return Cue(Role.CLAIM, lead.words[0])
        is_led = cue_before(lead.words).role is Role.CLAIM or "following" in lead.words
        before = [*lead.words, ",", *before] if is_led else before
    cue = cue_before(before, is_display=display.maths.is_display)
    if cue.role is not Role.CLAIM and defines_a_term(sentence, at):
        return Cue(Role.IF, cue.words)
    if cue.role is Role.NONE and _adds_to_a_claim(sentence, lead):
        return Cue(Role.CLAIM, "also")
    if cue.words.endswith("that") and _is_named_subject(sentence, at):
        return Cue(Role.USE, "where")
    is_result = cue.words.startswith(("substitut", "plug", "insert")) and "into" in before
    if (
        display.maths.is_display
        and cue.role is Role.USE
        and (is_result or (cue.words.startswith("solv") and "for" in before[-5:]))
    ):
        return Cue(Role.CLAIM, cue.words)
    if is_met_by_optimum(sentence, at):
        return Cue(Role.CLAIM, cue.words)
    if cue.words == "condition" and "zero" in sentence.moods:  # of the first order
        return Cue(Role.CLAIM, cue.words)
    later = (kind for table in ("cues", "moods") for kind, *_ in find_all(table, sentence.words[at:]))
    if (cue.words == "for" and not {"let", "task"}.isdisjoint(later)) or (
        cue.words == "of" and "task" in sentence.moods
    ):
        return Cue(Role.USE, cue.words)  # "For f(x) = …, put r = …" sets the scene
    is_first = chain is next(each for each in display.chains if each.signs)
    if chain.is_aside and words and words != ["and"]:
        return Cue(Role.IF, chain.cue)
    is_later = not is_first or (display.maths.is_display and before[-1:] == [FORMULA])
    return Cue() if is_later and cue.role is Role.USE and not chain.is_aside and cue.words != "where" else cue


def _adds_to_a_claim(sentence: Sentence, lead: Sentence | None) -> bool:
    """Whether it starts like "Also $x = y$", just after a sentence that ends in a claim."""
    opening = look_up("moods", sentence.words) if sentence.words else None
    if not (opening and opening[0] == "also" and lead and lead.displays):
        return False
    is_direct = FORMULA in sentence.words[opening[1] : opening[1] + 2]
    return is_direct and cue_before(lead.words[: max(lead.displays)]).role is Role.CLAIM
