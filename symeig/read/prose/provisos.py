"""Conditions and reasons that come after the relation which needs them, as in "|x| = x for x ≥ 0"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.layout import COMPARISONS, Chain
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.tagging import head

_HOLDS = r"(, )?(\( )?((which )?(holds|follows|is valid|is true|valid) )?"
_AFTER_WORDS = r"( \$ (is|are)( (?!or\b)[a-z]+){1,4} and)?"  # "if A is symmetric and"
_IF = re.compile(_HOLDS + r"(if|whenever|(provided|assuming|given)( that)?|(as|so) long as)" + _AFTER_WORDS)
_FOR = re.compile(_HOLDS + r"(for( all| any| every| each)?( real| numbers?| vectors?)*|when|at)")
_SINCE = re.compile(
    r"(, )?(the (first|second|last) (step|(in)?equality) )?"
    + _HOLDS
    + r"(since|because( of)?|as|by|using|(?<=follows )from|due to|thanks to|recall(ing)?|noting)"
    + r"( the( [a-z]+)? (fact|identity|relation|definition|property|assumption|equation|constraint|condition))?( that)?"
    + _AFTER_WORDS
)
_ENDS = re.compile(r"(\) ?)?($|;|(, )?(but|while|whereas|where|with|so|which|since|because|otherwise|if)\b)")
_ADDS = re.compile(r"(, )?and( all| any| every| \$ (is|are)|$)")  # and no other range, as "and for negative x" does
_QUALIFIES = re.compile(r"(if|when|whenever|for|provided|otherwise|else|elsewhere)\b")
_DRAWS = re.compile(r"\b(so|hence|thus|therefore|which|we)\b")
_EXPLAINS = re.compile(
    r"(in |for )?the (first|second|third|fourth|last|final) (step|line|(in)?equality|equation)\b"
    r"|this (is|holds|follows) (because|since|from|as)\b|(this|we|we have) use[sd]\b"
)


class Proviso(NamedTuple):
    chain: Chain
    conditions: list[Chain]
    is_reason: bool  # so it holds in any case
    lasts: bool  # what comes next is drawn from it, and is no other case


class _Placed(NamedTuple):
    before: str  # the words since the relation before
    chain: Chain


def is_for_some_values(sentence: Sentence, at: int) -> bool:
    """Whether words like "for x = 0, 1" follow a formula."""
    after = sentence.displays.get(at + 2) if sentence.words[at + 1 : at + 2] in (["for"], ["at"]) else None
    return after is not None and any(chain.signs and not chain.is_guard for chain in after.chains[:1])


def _may_be_law(chain: Chain) -> bool:
    """Whether both ends have the same letters, and several. A true law is no news, and a false one is no reason."""
    first, last = ({token.text for token in side if token.kind == "NAME"} for side in (chain.sides[0], chain.sides[-1]))
    return bool(chain.signs) and first == last and len(first) > 1


def explains_last_display(sentence: Sentence) -> bool:
    """Whether it is like "the last step uses QᵀQ = I"."""
    is_inline = bool(sentence.displays) and not any(each.maths.is_display for each in sentence.displays.values())
    chains = (chain for display in sentence.displays.values() for chain in display.chains)
    return is_inline and bool(_EXPLAINS.match(" ".join(sentence.words[:5]))) and not any(map(_may_be_law, chains))


def _placed(sentence: Sentence) -> Iterator[_Placed]:
    """Each chain with a sign, and then the end of the sentence."""
    start = 0
    for at, display in sentence.displays.items():
        for number, chain in enumerate(chain for chain in display.chains if chain.signs):
            own = chain.cue.lower().replace(",", " ").split()
            yield _Placed(" ".join(own if number else [*sentence.words[start:at], *own]), chain)
            start = at + 1
    yield _Placed(" ".join(sentence.words[start:]).removesuffix(",").strip(), Chain())


def _compares(chain: Chain) -> bool:
    return bool(chain.signs) and all(sign.text in COMPARISONS for sign in chain.signs)


def _gives_value(chain: Chain) -> bool:
    """Whether it gives one name a value or a distribution."""
    is_single = len(chain.signs) == 1 and chain.signs[0].text in ("=", *DISTRIBUTED) and not chain.is_enumeration
    return is_single and all(token.kind == "SCRIPT" for token in chain.sides[0][1:]) and bool(head(chain.sides[0]))


def _names(chain: Chain) -> frozenset[str]:
    return frozenset(token.text for side in chain.sides for token in side if token.kind == "NAME")


def _is_range(chain: Chain) -> bool:
    """Whether it only holds one name against numbers, as 0 < p < 1, |r| < 1 and n = 2 do."""
    lettered = [side for side in chain.sides if any(token.kind == "NAME" for token in side)]
    return len(lettered) == 1 and head(tuple(token for token in lettered[0] if token.text != "|")) is not None


def _is_condition(each: _Placed, *, takes_equations: bool) -> bool:
    before, chain = each
    if chain.is_aside and not before:
        return _is_range(chain) and (chain.is_bracketed or _compares(chain))
    if _compares(chain) or (takes_equations and _gives_value(chain)):
        return bool(_IF.fullmatch(before) or _FOR.fullmatch(before))
    return takes_equations and bool(chain.signs and _IF.fullmatch(before))


def _abbreviates(chain: Chain, main: Chain) -> bool:
    """Whether it is like the κ = L/μ beside a row that ends in κ."""
    name, start = chain.sides[0][0], {token.text for token in main.sides[0][:1]}
    is_used = name not in main.sides[0] and any(name in side for side in main.sides[1:])
    return is_used and chain.signs[0].text == "=" and len(_names(chain)) > 1 and _names(chain).isdisjoint(start)


def _is_reason(each: _Placed, main: Chain) -> bool:
    before, chain = each
    is_function = bool(chain.signs) and chain.sides[0][1:2] != () and chain.sides[0][1].text == "("
    if before in ("for", "of", ", for") and is_function and _names(chain) - {chain.sides[0][0].text}:  # "for f(x) = x²"
        return any(token.kind == "NAME" for token in chain.sides[-1])
    if chain.is_aside and not before and _gives_value(chain) and _abbreviates(chain, main):
        return True
    return bool(chain.signs and (_SINCE.fullmatch(before) or (chain.is_bracketed and chain.is_aside and not before)))


def _goes_on(placed: Sequence[_Placed], at: int) -> bool:
    """Whether a chain is one more of a list, and not the next case."""
    before, chain = placed[at]
    is_listed = before == "and" or (before in (",", ", and") and (_compares(chain) or _gives_value(chain)))
    return bool(chain.signs) and is_listed and not _QUALIFIES.match(placed[at + 1].before)


def provisos(sentence: Sentence) -> Iterator[Proviso]:
    placed, start, main = list(_placed(sentence)), 1, 0
    takes_equations = sentence.moods.isdisjoint(("zero", "optimum"))  # there the condition is what is claimed
    while start < len(placed) - 1:
        is_reason, end = not _is_condition(placed[start], takes_equations=takes_equations), start + 1
        if is_reason and not _is_reason(placed[start], placed[main].chain):
            main, start = start, end
            continue
        while _goes_on(placed, end) or (not is_reason and _is_condition(placed[end], takes_equations=takes_equations)):
            end += 1
        conditions, after = (
            [each.chain for each in placed[start:end] if each.chain.listed or not each.chain.is_guard],
            placed[end],
        )
        conditions = [chain for chain in conditions if not (is_reason and _may_be_law(chain))]
        are_apart = len(set(map(_names, conditions))) == len(conditions)  # "for x < 0 and x > 1" may mean either
        is_closed = placed[end - 1].chain.is_aside or _ENDS.match(after.before) or _ADDS.match(after.before)
        if conditions and ((is_closed or not after.chain.signs) if is_reason else is_closed and are_apart):
            is_drawn = after.chain.is_conclusion or bool(_DRAWS.search(after.before))
            lasts = is_drawn and {"otherwise", "else", "but"}.isdisjoint(sentence.words)
            yield Proviso(placed[main].chain, conditions, is_reason, lasts)
        start = end
