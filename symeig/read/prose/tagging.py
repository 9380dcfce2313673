"""One letter for the part of speech of each word, so that the few forms of a description are patterns in letters."""

from functools import lru_cache
from typing import NamedTuple

from symeig.core.errors import SymeigError
from symeig.read.document import Display
from symeig.read.notation.brackets import flat, paired, split
from symeig.read.notation.layout import Chain
from symeig.read.notation.names import undeclared_reading
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import PLAIN, Run, letter_of
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.vocabulary import LONGEST, Sense, look_up, sense

# M names  E another expression  S a size  N noun  J adjective  D article  V every  B is  A adverb  X not
# & and  | or  Z "of size"  P preposition  T a word that ends a phrase  w any other word
_GRAMMAR = {"article": "D", "every": "V", "is": "B", "adverb": "A", "not": "X", "and": "&", "or": "|", "size": "Z"}
_GRAMMAR |= {"preposition": "P", "stop": "T"}


class Word(NamedTuple):
    tag: str
    at: int  # among the words of the sentence
    text: str = ""
    sense: Sense = Sense("", ())
    subjects: tuple[Run, ...] = ()
    display: Display | None = None


@lru_cache(maxsize=4096)
def head(tokens: Run) -> Node | None:
    """The name in tokens that are a name alone, or a name with its arguments."""
    try:
        first, *rest = parse(flat(paired(tokens))).factors or (Node("none"),)
    except SymeigError:
        return None
    if not first.is_name or len(rest) > 1 or (rest and (not rest[0].is_bracket or rest[0].scripts)):
        return None
    left_over = undeclared_reading(first)[1]
    return first if not left_over or (letter_of(first.text) in (r"\sigma", "s") and len(left_over) == 1) else None


def shows_argument(chain: Chain) -> bool:
    """Whether a chain is y = y(x), which only says what y depends on."""
    name, call = chain.sides[0], chain.sides[-1]
    return (
        len(chain.signs) == 1
        and len(call) == len(name) + 3
        and call[: len(name) + 1] == (*name, PLAIN["("])
        and call[-2].kind == "NAME"
    )


def is_size(tokens: Run) -> bool:
    sides = split(tokens[1:-1] if len(paired(tokens)) == 1 and tokens[0].text == "(" else tokens, r"\times")
    return len(sides) == 2 and all(0 < len(side) < 8 for side in sides)


def _subject(chain: Chain) -> Run:
    """The first side, or the f of f: ℝⁿ → ℝ."""
    is_typed = [sign.text for sign in chain.signs] == [r"\to"]
    return split(chain.sides[0], ":")[0] if is_typed else chain.sides[0]


def _formula(display: Display, at: int, following: str) -> Word:
    chains = [chain for chain in display.chains if chain.sides[0]]
    firsts = tuple(_subject(chain) for chain in chains if chain.sides[0] != (PLAIN[r"\dots"],))
    if following in ("strongly", "smooth", "lipschitz") and len(firsts) == 1 and not chains[0].signs:
        return Word("A", at)  # "μ-strongly convex"
    if (
        len(chains) == 1
        and not chains[0].signs
        and (
            is_size(firsts[0] if firsts else ()) or (following in ("vector", "vectors", "dimensional", "by") and firsts)
        )
    ):
        return Word("S", at, subjects=firsts, display=display)
    if firsts and all(map(head, firsts)) and (len(firsts) == 1 or not display.maths.is_display):
        return Word("M", at, subjects=firsts, display=display)
    is_expression = len(chains) == 1 and not chains[0].signs and not display.maths.is_display
    return Word("E" if is_expression else "T", at, subjects=firsts, display=display)


@lru_cache(maxsize=16384)
def _longest(words: tuple[str, ...]) -> tuple[tuple[str, int] | None, str]:
    """The longest phrase with which some words start, and its table."""
    options = [(look_up(table, words), table) for table in ("nouns", "adjectives", "grammar")]
    return max(options, key=lambda option: option[0][1] if option[0] else 0)


def tagged(sentence: Sentence) -> list[Word]:
    words, found, at = sentence.words, list[Word](), 0
    while at < len(words):
        best, table = _longest(tuple(words[at : at + LONGEST]))
        length = best[1] if best else 1
        text = " ".join(words[at : at + length])
        if at in sentence.displays:
            is_replaced = sentence.hedge_at(max(at - 1, 0)) == "changing"  # "replace A by B" has no size
            word = _formula(sentence.displays[at], at, "" if is_replaced else "".join(words[at + 1 : at + 2]))
            if found and found[-1].tag == "Z" and word.tag in "ME":
                word = word._replace(tag="S")
            elif [w.text or w.tag for w in found[-2:]] in (["S", "by"], ["S", "×"]):  # "$m$-by-$n$"
                size = (*found[-2].subjects[0], PLAIN[r"\times"], *sum(word.subjects, ()))
                word, found = word._replace(tag="S", subjects=(size,)), found[:-2]
        elif text == "given" and found and found[-1].tag == "N":  # "the loss given x"
            word = Word("P", at, text)
        elif best and table == "grammar":
            word = Word(_GRAMMAR[best[0]], at, text)
        elif best:
            word = Word("N" if table == "nouns" else "J", at, text, sense(best[0]))
        else:
            word = Word(text if text in ",()" else "w" if text[0].isalpha() else "T", at, text)
        found.append(word)
        at += length
    return found
