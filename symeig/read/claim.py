"""One claim and its hypotheses, from LaTeX strings."""

import re
from collections.abc import Sequence

from symeig.core.errors import ShapeError, Unsupported
from symeig.core.term import Formula, Term
from symeig.proof.entries import Place
from symeig.proof.prove import knowing
from symeig.read.context.directives import obey
from symeig.read.context.facts import symbol_names
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.known import learn_terms
from symeig.read.context.randomness import Randomness, has_random_parameter, speaks_of_chance
from symeig.read.document import COMPLEX, Command, Failure, Typesetter
from symeig.read.errors import Unread
from symeig.read.evidence.sorts import Sorts, formulas_in
from symeig.read.meaning.guards import constrain
from symeig.read.meaning.relations import Attempt, attempt
from symeig.read.meaning.scope import Scope
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.layout import chains
from symeig.read.notation.spelling import Spelling
from symeig.read.notation.tokens import Run
from symeig.read.sentences import sentence
from symeig.read.steps.bridges import conventions
from symeig.read.text.plain import as_latex
from symeig.read.text.scanning import Directive
from symeig.read.text.source import Source
from symeig.read.text.tex import pieces

_DELIMITED = re.compile(r"\s*(?:\$+|\\[\[(])(.*?)(?:\$+|\\[\])])\s*", re.DOTALL)
_PLAIN_WORDS = re.compile(r"(?<=\s)(for all|with)(?=\s[^{}]*(?:\{|$))")  # outside the braces of a \text

_LAYOUT = re.compile("transposed|rows as column")  # a string has to keep to the usual one


def _bare(text: str) -> str:
    return found[1] if (found := _DELIMITED.fullmatch(text)) else text


def _directive(typesetter: Typesetter, text: str) -> Command:
    text = _bare(text).strip()
    if not re.match(r"(let|assume|forget|notation)\s|\\(re|provide)?(new)?command|\\def|\\Declare", text):
        text = "let " + text if re.match(r"[^=<>]*(\\in\b|∈)", text) else "assume " + text
    if text.startswith("assume "):
        text = as_latex(text, typesetter.vocabulary.names)
    source = Source("given", text)
    command = typesetter.command(Directive(source, 0, text, source, 0))
    if isinstance(command, Failure):
        raise Unread(command.reason)
    return command


def _fixed_places(runs: Sequence[Run]) -> set[str]:
    """The letters that are set to a whole number, as in t = 1, and otherwise stand only in subscripts."""
    settings = [run for run in runs if len(run) == 3 and run[1].text == "=" and run[2].text.isdigit()]
    others = [token for run in runs if run not in settings for token in run]
    below = {inner.text for token in others if token.text == "_" for inner in token.inner}
    elsewhere = {each.text for token in others if token.text != "_" for each in (token, *token.inner)}
    return {run[0].text for run in settings} & below - elsewhere


def read_claim(claim: str, given: Sequence[str] = (), known: Sequence[Term] = ()) -> tuple[Formula, list[Formula]]:
    r"""A claim and its hypotheses as formulas. Each of `given` is a relation or a directive.

    A name means the symbol in `known` that prints as it. Any other gets the most general shape that fits.

    >>> read_claim("(AB)^T = B^T A", ["A: symmetric"])
    ((AB)ᵀ = BᵀA, [A is symmetric])
    """
    typesetter = Typesetter()
    commands = [_directive(typesetter, text) for text in given]
    knowledge = Knowledge(scope := Scope())
    learn_terms(scope, typesetter, known)
    latex = as_latex(_bare(claim), typesetter.vocabulary.names)
    written = typesetter.tokens(pieces(_PLAIN_WORDS.sub(r"\\text{\1}", latex)))
    assumed = [command.subject for command in commands if command.verb == "assume"]
    is_complex = any(term.is_complex for term in known) or any(map(COMPLEX.search, (claim, *given)))
    spelling = Spelling([written, *assumed], typesetter.vocabulary.names, is_complex=is_complex)
    tokens = tuple(spelling(written))
    commands = [command.respelled(spelling) for command in commands]
    scope.take_habits([tokens], [command.subject for command in commands], typesetter.vocabulary)
    formulas = [formula for run in (tokens, *map(spelling, assumed)) for formula in formulas_in(chains(run))]
    scope.sorts = Sorts(formulas, words={"matrix"})
    places = _fixed_places([tokens, *assumed])
    scope.counters = scope.habits.counters.union(places, *scope.habits.stepping.values()) - {"i", "j"}
    for command in sorted(commands, key=lambda command: command.verb != "let"):
        obey(knowledge, command)
    constrain(read := attempt(scope, lambda reading: sentence(reading, tokens)), knowledge.constraints)
    formula = _as_meant(knowledge, read)
    knowledge.keep(read.reading)
    formula, *hypotheses = _with_conventions(knowledge, formula)
    if speaks_of_chance(formula, *hypotheses):
        formula, *hypotheses = _with_outcomes(Randomness(scope, formula, hypotheses), [formula, *hypotheses])
    return formula, hypotheses


def _as_meant(knowledge: Knowledge, read: Attempt) -> Formula:
    """The usual reading of a claim, unless numbers break it and bear out another that is as fair."""
    usual = read.result()
    if read.reading.is_narrowed:
        raise ShapeError("the shapes fit only if a matrix in a product is a vector")
    fair = [way.formula for way in read.other_ways if way.is_fair and not _LAYOUT.search(way.what)]
    hidden = next((why for why in read.reading.doubts if why.endswith("may hide a sum")), None)
    if not (fair or hidden) or speaks_of_chance(usual):
        return usual
    lettered = Lettering(knowledge.scope.sizes, knowledge.scope.taken)
    instances = knowing([lettered(fact.formula) for fact in knowledge.facts if not fact.unfolds]).instances
    meant = next((formula for formula in (usual, *fair) if instances.agrees(lettered(formula))), None)
    if meant is None and hidden:
        raise Unread(f"it fails as written, but {hidden}; write the sum with `\\sum`")
    return usual if meant is None else meant


def _with_conventions(knowledge: Knowledge, claim: Formula) -> list[Formula]:
    """The claim and its hypotheses, and that x̄ is the mean of x, or the like, if numbers bear it out only then."""

    def lettered(*more: Formula) -> list[Formula]:
        given = (fact.formula for fact in knowledge.facts if not fact.unfolds)
        return list(map(Lettering(knowledge.scope.sizes, knowledge.scope.taken), (claim, *given, *more)))

    def holds(formula: Formula, *given: Formula) -> bool:
        return bool(knowing(given).instances.agrees(formula))

    written = lettered()
    if not speaks_of_chance(*written):
        for bridges in conventions(knowledge, symbol_names(claim), Place("claim", 1, 1)):
            if holds(*(tied := lettered(*(fact.formula for fact in bridges)))) and not holds(*written):
                return tied
    return written


def _with_outcomes(randomness: Randomness, formulas: Sequence[Formula]) -> list[Formula]:
    """With the unsettled symbols random if the claim seems to hold so, and constant if it fails even then."""
    for are_random in (True, False):
        claim, *hypotheses = written = randomness.written(formulas, are_unsettled_random=are_random)
        if any(map(has_random_parameter, written)):
            raise Unread("the parameters of a distribution must be constant")
        if not randomness.unsettled or are_random == (not knowing(hypotheses).instances.refute(claim, thorough=False)):
            return written
    raise Unsupported("{}, which `{}` would settle".format(*randomness.question()))
