"""One claim and its hypotheses, from LaTeX strings."""

import re
from collections.abc import Sequence

from symeig.core.errors import ShapeError
from symeig.core.term import Formula, Term
from symeig.read.context.directives import obey
from symeig.read.context.knowledge import Knowledge
from symeig.read.context.known import learn_terms
from symeig.read.context.randomness import Randomness, speaks_of_chance
from symeig.read.document import COMPLEX, Command, Failure, Typesetter
from symeig.read.errors import Unread
from symeig.read.evidence.sorts import Sorts, formulas_in
from symeig.read.meaning.guards import constrain
from symeig.read.meaning.relations import attempt
from symeig.read.meaning.scope import Scope
from symeig.read.notation.layout import chains
from symeig.read.notation.spelling import Spelling
from symeig.read.notation.tokens import Run
from symeig.read.senses import as_meant, random_numbers, refuse_other_senses, with_conventions, with_outcomes
from symeig.read.sentences import sentence
from symeig.read.text.plain import as_latex
from symeig.read.text.scanning import Directive
from symeig.read.text.source import Source
from symeig.read.text.tex import pieces

_DELIMITED = re.compile(r"\s*(?:\$+|\\[\[(])(.*?)(?:\$+|\\[\])])\s*", re.DOTALL)
_PLAIN_WORDS = re.compile(r"(?<=\s)(for all|with)(?=\s[^{}]*(?:\{|$))")  # outside the braces of a \text

_IS = re.compile(r"^([^=<>]+?) (?:is|are) (?:an? )?(?=[A-Za-z -]+$)")
_PRIME = re.compile(r"(?<=[A-Za-z}])'(?= ?[A-Za-z])")  # as in x'y, which may also be a product with another x


def _bare(text: str) -> str:
    return found[1] if (found := _DELIMITED.fullmatch(text)) else text


def _directive(typesetter: Typesetter, text: str) -> Command:
    text = _IS.sub(r"\1: ", _bare(text).strip())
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


def read_claim(
    claim: str, given: Sequence[str] = (), known: Sequence[Term] = (), *, is_claimed: bool = False
) -> tuple[Formula, list[Formula]]:
    r"""A claim and its hypotheses as formulas. Each of `given` is a relation or a directive.

    A name means the symbol in `known` that prints as it. Any other gets the most general shape that fits.
    An equation to solve is not `is_claimed`: that it fails at numbers says nothing of its sense.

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
    if not (known or given) and (numbers := random_numbers(latex)):
        commands.append(_directive(typesetter, rf"{', '.join(numbers)} \in \mathbb{{R}}"))
    for command in sorted(commands, key=lambda command: command.verb != "let"):
        obey(knowledge, command)
    read = attempt(scope, lambda reading: sentence(reading, tokens))
    if isinstance(read.problem, ShapeError) and _PRIME.search(claim):
        return read_claim(_PRIME.sub("^T", claim), given, known, is_claimed=is_claimed)
    constrain(read, knowledge.constraints)
    formula = as_meant(knowledge, read)
    knowledge.keep(read.reading)
    formula, *hypotheses = with_conventions(knowledge, formula, is_claimed=is_claimed and not known)
    if is_claimed and not (known or any(command.verb == "let" for command in commands)):
        refuse_other_senses(latex, formula, hypotheses)
    if speaks_of_chance(formula, *hypotheses):
        formula, *hypotheses = with_outcomes(Randomness(scope, formula, hypotheses), [formula, *hypotheses])
    return formula, hypotheses
