"""Expressions that the text sets out to minimise or maximise, and the relations that answer it."""

import re

from symeig.read.notation.brackets import split
from symeig.read.notation.layout import Chain
from symeig.read.notation.tokens import OPTIMA, STAR, Run, spelled
from symeig.read.prose.clauses import properties_in
from symeig.read.prose.sentences import Sentence
from symeig.read.prose.tagging import head

_MEETS = re.compile(
    r"(imi[sz]er|(stationary|critical) point)( of \$( ,? ?with [^,]+ ,)?)? (satisfies|solves|is a solution of)$"
    r"|^at the (min|max)imum( ,)?( we have)?$|imi[sz]ing over \$ (gives|yields)$"
)


def _free_variable(tokens: Run) -> Run:
    """The x of "x" or "x ∈ ℝⁿ". Over any other set, an optimum need not be stationary."""
    variable, *members = split(tokens, r"\in")
    is_free = all(spelled(each[:1]) == r"\mathbb{R}" and "+" not in spelled(each) for each in members)
    return variable if is_free and head(variable) else ()


def _objective_in_words(sentence: Sentence, at: int) -> tuple[Run, Run]:
    body, over = sentence.displays[at].chains[0].sides[0], sentence.displays.get(at + 2)
    others = Sentence(words=[word for word in sentence.words[:at] if not word.startswith(("minimi", "maximi"))])
    if not sentence.hedges_before(at, "optimising", reach=2) or properties_in(others):
        return (), ()  # "the nearest rotation minimises …" has a constraint
    if over is None or sentence.words[at + 1] != "over":
        return body, ()
    variable = _free_variable(tuple(over.tokens))
    return (body, variable) if variable and any(variable[0] in (t, *t.inner) for t in body) else ((), ())


def objective_in(sentence: Sentence, at: int) -> tuple[Run, Run]:
    """The expression in "we minimise ‖Ax − b‖²", "minₓ ‖Ax − b‖²" or "x̂ = argminₓ ‖Ax − b‖²", and any variable."""
    chains = sentence.displays[at].chains
    if (
        len(chains) != 1
        or sentence.hedge_at(at + 1) in ("after", "operating")
        or any(s.text not in ("=", ":=") for s in chains[0].signs)
    ):
        return (), ()
    sides = chains[0].sides
    ranged = [side for side in sides if side[2:] and side[0].text in ("min", "max", *OPTIMA) and side[1].text == "_"]
    if not ranged:
        return _objective_in_words(sentence, at) if len(sides) == 1 else ((), ())
    variable = _free_variable(ranged[-1][1].inner)
    body = sides[-1] if head(ranged[-1][2:]) and sides[-1] is not ranged[-1] else ranged[-1][2:]  # min J(w) = …
    return (body, variable) if variable else ((), ())


def gives_estimate(sentence: Sentence, chain: Chain) -> bool:
    """Whether it is like "the solution is ŵ = …" or "in closed form, w* = …"."""
    name = head(chain.sides[0])
    is_marked = name is not None and (name.text.startswith(r"\hat") or name.script("^") == (STAR,))
    return is_marked and not {"solution", "closed"}.isdisjoint(sentence.words)


def is_met_by_optimum(sentence: Sentence, at: int) -> bool:
    """Whether a formula follows words such as "its minimiser satisfies"."""
    return "optimum" in sentence.moods and bool(_MEETS.search(" ".join(sentence.words[:at])))
