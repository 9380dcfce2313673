"""What a sentence says of distributions: "noise $v$ with mean $m$ and covariance $R$", and what is independent."""

import re
from collections.abc import Iterator

from symeig.read.notation.brackets import flat, paired
from symeig.read.notation.chance import DISTRIBUTED
from symeig.read.notation.tokens import PLAIN, Run, Token, spelled
from symeig.read.prose.sentences import Sentence

Statement = tuple[int, tuple[Run, ...], str]  # where it stands, its subjects, and a property of them or a relation sign

_OF_CHANCE = re.compile(r"random|noise|gaussian|normal|distributed|stochastic|i\.?i\.?d|independent|uncorrelated")
_HEDGES = re.compile(
    r"\b(not|no|cannot|never|neither|without|unless|whether|either|or|almost|nearly|approximately|asymptotically"
    r"|pairwise|drop\w*|relax\w*|were|might|may|only)\b|n't"
)
_LIST = r"@\d+(?: , @\d+ , and @\d+| (?:,|and) @\d+)*"  # ", and" after a single item starts a new clause
_SAID = r"(?: (?!with|has|have|having|let|where|then|if|of|@)\S+){0,9}?"
_MEAN = rf"(?:(?P<zero>zero mean|mean zero)|(?:means?|expectations?|expected values?)(?: vectors?)? (?P<means>{_LIST}))"
_SPREAD = rf"(?:(?P<unit>unit variance)|(?:co)?variances?(?: matrix| matrices)? (?P<spreads>{_LIST}))"
_ASIDE = r"(?: (?:a|the|unknown|known|finite|common))*"
_MOMENTS = re.compile(
    rf"(?P<before>(?:(?!@)\S+ ){{0,5}})(?P<names>{_LIST})(?P<said>{_SAID}(?: @\d+ (?:dimensional|vector){_SAID})?)"
    rf" (?:with|has|have|having|of(?= mean| (?:co)?variance)){_ASIDE}(?: {_MEAN})?"
    rf"(?:(?: ,| and| , and)?{_ASIDE} {_SPREAD})?"
)
_JOINT = r"(?P<word>independent and identically distributed|i\.?i\.?d\.?|independent|uncorrelated)"
_TOGETHER = (
    re.compile(rf"with (?P<names>{_LIST}) {_JOINT}(?! of)"),
    re.compile(
        rf"(?P<names>{_LIST}) (?:are|be)(?: (?:mutually|assumed|to|be|two|three|all|also|zero|mean|,))*"
        rf" {_JOINT}(?! of)"
    ),
    re.compile(
        rf"(?<!linearly )(?<!not )(?<!pairwise ){_JOINT}"
        rf"(?:(?: (?:random|gaussian|normal|zero|mean))+ \w+| samples| draws| observations) (?P<names>{_LIST})"
    ),
    re.compile(
        rf"(?P<names>@\d+)(?: \w+){{0,9}}?(?<! not)(?<! linearly)(?<! conditionally)(?: ,)?"
        rf" {_JOINT} (?:of|with|from)(?: the(?: random)? \w+)? (?P<other>@\d+)"
    ),
)
_PARAMETER = re.compile(
    r"(?:with|of|and) (?:mean|(?:co)?variance(?: matrix)?) @\d+"
    rf"(?= (?:, |and |and is )?{_JOINT}| and (?:co)?var)"
)
_ZERO, _ONE = (Token("NUMBER", "0"),), (Token("NUMBER", "1"),)


def _call(name: Token, *arguments: Run) -> Run:
    listed = [token for argument in arguments for token in (PLAIN[","], *argument)][1:]
    return name, PLAIN["("], *listed, PLAIN[")"]


def _text(sentence: Sentence) -> str:
    """The words, with @ and its place for a formula in the line. One on a line of its own is in no list."""
    marks = {at: "$" if display.maths.is_display else f"@{at}" for at, display in sentence.displays.items()}
    return " ".join(marks.get(at, word) for at, word in enumerate(sentence.words))


def _general(runs: list[Run]) -> list[Run]:
    """xᵢ for x₁, …, xₙ."""
    if len(runs) < 3 or spelled(runs[-2]) != r"\dots":
        return runs
    first, last = runs[0], runs[-1]
    if not (len(first) == len(last) == 2 and first[0] == last[0] and spelled(first[1:]).strip() in ("_1", "^{(1)}")):
        return []
    return [(first[0], first[1]._replace(inner=tuple(PLAIN["i"] if t == _ONE[0] else t for t in first[1].inner)))]


def _runs(sentence: Sentence, listed: str | None, *signs: str) -> list[Run]:
    """What the formulas of a list name. Of "x ∈ ℝⁿ" that is x, and a list with any other relation names nothing."""
    chains = [chain for at in re.findall(r"@(\d+)", listed or "") for chain in sentence.displays[int(at)].chains]
    is_plain = all(sign.text in (r"\in", *DISTRIBUTED, *signs) for chain in chains for sign in chain.signs)
    return [flat(paired(chain.sides[0])) for chain in chains if chain.sides[0]] if is_plain else []


def _start(match: re.Match[str]) -> int:
    return int(re.findall(r"\d+", match["names"])[0])


def _is_hedged(match: re.Match[str]) -> bool:
    """Whether the words deny it, doubt it, or make it one of two cases."""
    return bool(_HEDGES.search(match.string[: match.end()])) or match.string[match.end() :].startswith(" or ")


def moments(sentence: Sentence) -> Iterator[tuple[int, Run, tuple[Run, str, Run]]]:
    """The relations that give a symbol its mean and covariance, each with its place and that symbol."""
    text = _text(sentence)
    for match in _MOMENTS.finditer(text) if "mean" in text or "variance" in text else ():
        words, names = match["before"] + match["said"], _general(_runs(sentence, match["names"]))
        means, spreads = _runs(sentence, match["means"], "="), _runs(sentence, match["spreads"], "=")
        means = [_ZERO] if match["zero"] or "zero mean" in words else means
        spreads = [_ONE] if match["unit"] else spreads
        is_whole = all(len(each) in (0, 1, len(names)) for each in (means, spreads))
        is_whole &= len(names) == 1 or not text.startswith(" , and @", match.end())  # the list may go on
        lists = sum(PLAIN[r"\dots"] in display.tokens for display in sentence.displays.values())
        is_whole &= lists < 2 or names == _runs(sentence, match["names"])  # x₁, …, xₖ may be some of the members
        is_plain = not re.search(
            r"\b(given|conditional\w*|not|log|each)\b|of $", match["before"] + " ".join(match["said"].split())
        )
        is_stated = is_whole and is_plain and not _is_hedged(match)
        for k, name in enumerate(names) if is_stated and _OF_CHANCE.search(words) else ():
            mean, spread = (each[k % len(each)] if each else () for each in (means, spreads))
            if mean and spread and re.search(r"gaussian|normal(ly distributed| distribution| random)", words):
                yield _start(match), name, (name, r"\sim", _call(Token("NAME", r"\mathcal{N}"), mean, spread))
                continue
            for operator, value in ((Token("NAME", r"\mathbb{E}"), mean), (Token("WORD", "Cov"), spread)):
                yield from [(_start(match), name, (_call(operator, name), "=", value))] if value else ()


def together(sentence: Sentence) -> Iterator[Statement]:
    """The symbols that are said to be independent or uncorrelated."""
    text = _text(sentence)
    text = _PARAMETER.sub(lambda found: found[0].replace("@", ""), text)  # in "w with mean m, independent of x"
    is_meant = _OF_CHANCE.search(text) and not re.search(r"\b(given|conditional\w*)\b", text)
    matches = (match for form in _TOGETHER for match in form.finditer(text) if not _is_hedged(match))
    for match in matches if is_meant else ():
        names = [*_runs(sentence, match["names"]), *_runs(sentence, match.groupdict().get("other"))]
        yield (
            _start(match),
            tuple(names),
            match["word"] if match["word"] in ("independent", "uncorrelated") else "i.i.d.",
        )
