"""Relations that go on outside their dollar signs, as "det $A = 1$" and "$y = Ax$ plus noise" do."""

import re

from symeig.read.document import Display
from symeig.read.notation.tokens import ENDS_OPERAND, is_bold, is_capital
from symeig.read.prose.clauses import gives_number
from symeig.read.prose.sentences import FORMULA, Sentence
from symeig.read.prose.vocabulary import letters

_SIGN = re.compile(r"[ ~]?(?:[-+/×·−–]|--|x|times|plus|minus)[ ~]?")
_TOUCHES_START = re.compile(r"(?:(?<=[a-z] )[-−]|(?<![\w.)\\])(?:\d+|[d∂Δ∇√]))\Z")
_TOUCHES_END = re.compile(r"[.,]?\d|e-?\d|[²³]|(?:\\,|~)?\\%|<sup>[-\dT]+</|\\textsuperscript\{[-\dT]+\}")
_IS_SUBJECT = re.compile(r"(^|\b(suppose|assume|if|since|then|so|hence|thus|that) )the( [a-z]+){1,2} (of|in)$")
_NAMES_THE_CASE = re.compile(r"\b(case|example|role|choice|effect|meaning|proof|limit|presence|assumption)\b")


def _is_inline(display: Display | None) -> bool:
    return display is not None and not display.maths.is_display and bool(display.tokens)


def _are_joined(first: Display | None, second: Display | None) -> bool:
    """Whether two formulas are one, with a sign or nothing between them."""
    if not (first and second and _is_inline(first) and _is_inline(second)):
        return False
    between, start = second.maths.prose, second.tokens[0]
    if between.strip(" ~"):
        is_dash = between.strip() in ("-", "--", "–") and second.tokens[0].kind != "NUMBER"
        is_dash &= between.strip() != "-" or first.tokens[:1] == second.tokens[:1]  # "$m$ - $m = 2$" is a legend
        return bool(_SIGN.fullmatch(between)) and not is_dash
    is_open = first.tokens[-1].kind == "OP" or start.kind == "SCRIPT" or start.text in (r"\cdot", r"\times", "/")
    return is_open or (not between and first.tokens[-1].kind in ENDS_OPERAND and start.kind != "REL")


def _neighbour(sentence: Sentence, at: int, step: int) -> Display | None:
    return sentence.displays.get(at + step) or sentence.displays.get(at + 2 * step)


def starts_outside(sentence: Sentence, at: int) -> bool:
    display, before = sentence.displays[at], sentence.words[max(at - 6, 0) : at]
    if not _is_inline(display) or display.tokens[0].kind == "REL":
        return False
    if _are_joined(_neighbour(sentence, at, -1), display) or _TOUCHES_START.search(display.maths.prose[-9:]):
        return True
    start, word = display.tokens[0], "".join(before[-1:])
    is_array = is_capital(start.text) or is_bold(start.text) or start.kind == "OPEN"
    is_touching = display.maths.prose.rstrip(" ~}").lower().endswith(word)
    if is_touching and (word in letters("of_numbers") or (is_array and word in letters("of_matrices"))):
        return before[-2:-1] not in (["of"], ["with"], ["has"], ["the"], ["a"])  # "a matrix of rank $R = 2$"
    after, subject = sentence.words[at + 1 : at + 2], _IS_SUBJECT.search(" ".join(before))
    has_no_verb = not after or (after[0] in (",", "and", "then") and any(map(gives_number, display.chains)))
    return has_no_verb and subject is not None and not _NAMES_THE_CASE.search(subject[0])


def ends_outside(sentence: Sentence, at: int) -> bool:
    display = sentence.displays[at]
    maths, at = display.maths, at + 1
    if not _is_inline(display) or display.tokens[-1].kind == "COMMA" or display.tokens[-1].text == ".":
        return False
    if _are_joined(display, _neighbour(sentence, at - 1, 1)) or _TOUCHES_END.match(maths.source.text, maths.end):
        return True
    is_multiple = sentence.words[at : at + 1] == ["times"] and sentence.words[at + 1 : at + 2] in (["a"], [FORMULA])
    return is_multiple or sentence.hedge_at(at + (sentence.words[at : at + 1] == [","])) == "operating"
