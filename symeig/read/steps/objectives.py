"""Derivatives that the text speaks of but does not write: of an objective, and of both sides of an equation."""

from collections.abc import Iterator

from symeig.read.context.defining import subject
from symeig.read.context.knowledge import Knowledge
from symeig.read.notation.names import is_transposition
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import PLAIN, Run, Token, letter_of
from symeig.read.prose.cues import Role
from symeig.read.steps.events import Link
from symeig.read.steps.memory import defined_key, letters
from symeig.read.steps.roles import differentiates

ZERO, _TIME = (Token("NUMBER", "0"),), (Token("NAME", "t"),)
_D, _OPEN, _CLOSE = Token("NAME", "d"), Token("LBRACE", "{"), Token("RBRACE", "}")


def _derivative(side: Run, variable: Run) -> Run:
    return Token("FRAC", r"\frac"), _OPEN, _D, _CLOSE, _OPEN, _D, *variable, _CLOSE, PLAIN["("], *side, PLAIN[")"]


def _written(link: Link) -> set[str]:
    """The letters of a relation, with those of its scripts, and without their accents."""
    scripts = (
        token.inner for side in link.sides for token in side if token.inner and not is_transposition(token.inner)
    )
    return set(map(letter_of, letters(*link.sides, *scripts)))


def optimised(source: Link, link: Link) -> Run:
    """The w of an earlier relation, where a link says "this is least at ŵ = …"."""
    left, right = ({letter_of(name) for name in letters(side)} for side in link.sides)
    is_answer = (
        link.sign.text == source.sign.text == "="
        and defined_key(link)
        and len(left) == 1
        and right
        and not left <= right
    )
    if not is_answer or "optimum" not in link.moods or not link.moods.isdisjoint(("contrast", "partial")):
        return ()
    names = letters(source.sides[1])
    return tuple(token for token in source.sides[1] if token.text in names and letter_of(token.text) in left)[:1]


def _is_constrained(knowledge: Knowledge, variable: Run) -> bool:
    """Whether an optimum may lie where the slope is not zero."""
    names = knowledge.names_in(variable)
    about = (fact for name in names for fact in knowledge.facts.about(name) if fact.is_condition or fact.names <= names)
    return "(constrained)" in knowledge.scope.sorts.words or any(fact.formula.op != "lt" for fact in about)


def gradient(knowledge: Knowledge, objective: Link, link: Link) -> Run:
    """That of "differentiating with respect to w" or "this is least at ŵ = …", if the link says either."""
    variable, body = optimised(objective, link), objective.sides[1]
    if "derivative" in link.moods:
        parts = subject(parse(objective.first.sides[0]))
        variable = link.variable or (objective.first.sides[0][-2:-1] if parts and len(parts[1]) == 1 else ())
        variable = variable or (link.sides[0] if len(link.sides[0]) == 1 and "zero" in link.moods else ())
    elif (
        link.order > objective.order + 1
        or not _written(link) <= _written(objective)
        or _is_constrained(knowledge, variable)
    ):
        return ()
    if not variable or not letters(variable) <= letters(body):
        return ()
    return PLAIN[r"\nabla"], Token("SCRIPT", "_", variable), PLAIN["("], *body, PLAIN[")"]


def differentiated(equation: Link, link: Link) -> Link | None:
    """The equation after "differentiating this", where the link is in the rates of the equation's own symbols."""
    is_dotted = any(token.text.startswith((r"\dot{", r"\ddot{")) for side in link.sides for token in side)
    variable = link.variable or (_TIME if is_dotted else ())
    is_asked = "derivative" in link.moods and "zero" not in link.moods and link.cue.role in (Role.CLAIM, Role.NONE)
    if not (is_asked and variable and (is_dotted or differentiates(link))) or link.continues or link.sign.text != "=":
        return None
    if not _written(link) <= _written(equation) | letters(variable, (_D,)):
        return None
    left, right = (_derivative(side, variable) if letters(side) else ZERO for side in equation.sides)
    return equation.with_sides(left, right)


def rates_of_trial(knowledge: Knowledge, trial: Link) -> Iterator[Link]:
    """What x = eˢᵗ says of the ẋ and the ẍ of an equation in force."""
    (name, *scripts), rate = trial.sides
    is_timed = any(_TIME[0] in (token, *token.inner) for token in rate if token.text != "_")
    for dots in (r"\dot", r"\ddot") if is_timed and not scripts else ():
        dotted, rate = name._replace(text=f"{dots}{{{name.text}}}"), _derivative(rate, _TIME)
        if any(map(knowledge.facts.mention, knowledge.names_in((dotted,)))):
            yield trial.with_sides((dotted,), rate)
