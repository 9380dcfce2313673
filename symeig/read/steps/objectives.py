"""Derivatives that the text speaks of but does not write: of an objective, and of both sides of an equation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from symeig.core.errors import SymeigError
from symeig.read.context.defining import subject
from symeig.read.context.knowledge import Knowledge
from symeig.read.meaning.relations import values
from symeig.read.notation.brackets import split
from symeig.read.notation.names import is_transposition
from symeig.read.notation.syntax import parse
from symeig.read.notation.tokens import PLAIN, Run, Token, letter_of
from symeig.read.prose.cues import Role
from symeig.read.prose.vocabulary import letters as usual_letters
from symeig.read.steps.events import Link
from symeig.read.steps.memory import defined_key, letters
from symeig.read.steps.roles import differentiates

ZERO, _TIME = (Token("NUMBER", "0"),), (Token("NAME", "t"),)
_D, _OPEN, _CLOSE = Token("NAME", "d"), Token("LBRACE", "{"), Token("RBRACE", "}")


def _derivative(side: Run, variable: Run) -> Run:
    return Token("FRAC", r"\frac"), _OPEN, _D, _CLOSE, _OPEN, _D, *variable, _CLOSE, PLAIN["("], *side, PLAIN[")"]


def _names(body: Run) -> list[Token]:
    """Those of an expression and of its exponents."""
    tokens = [each for token in body for each in (token.inner if token.text == "^" else (token,))]
    return [token for token in tokens if letters((token,)) and not is_transposition((token,))]


def _written(*sides: Run) -> set[str]:
    """The letters of some sides, with those of their scripts, and without their accents."""
    scripts = (token.inner for side in sides for token in side if token.inner and not is_transposition(token.inner))
    return set(map(letter_of, letters(*sides, *scripts)))


def optimised(source: Link, link: Link) -> Run:
    """The w of an earlier relation, where a link says "this is least at ŵ = …". A w₀ may stand on its right."""
    left, value = set(map(letter_of, letters(link.sides[0]))), link.sides[1]
    whole = {letter_of(token.text) for token, after in pairwise((*value, _OPEN)) if after.text != "_"}
    is_answer = link.sign.text == source.sign.text == "=" and defined_key(link) and letters(value)
    if not is_answer or len(left) != 1 or left <= whole:
        return ()
    if "optimum" not in link.moods or not link.moods.isdisjoint(("contrast", "partial")):
        return ()
    return tuple(token for token in _names(source.sides[1]) if letter_of(token.text) in left)[:1]


def _usual_unknown(objective: Link) -> list[Run]:
    """The x or the w of an objective that has just one such letter."""
    found = {token for token in _names(objective.sides[1]) if letter_of(token.text) in usual_letters("unknown")}
    return [(token,) for token in found if len(found) == 1]


def _characterised(objective: Link, link: Link) -> Run:
    """The one variable of an objective, where a link says "its minimiser satisfies Ax = b"."""
    if "met" not in link.moods or "contrast" in link.moods or defined_key(link) or link.sign.text != "=":
        return ()
    found = link.variables or (not objective.sides[0] and objective.variables) or _arguments(objective)
    found = found or _usual_unknown(objective)
    return found[0] if len(found) == 1 and _written(found[0]) <= _written(link.sides[0]) else ()


def _is_constrained(knowledge: Knowledge, variable: Run) -> bool:
    """Whether an optimum may lie where the slope is not zero."""
    names = knowledge.names_in(variable)
    about = (fact for name in names for fact in knowledge.facts.about(name) if fact.is_condition or fact.names <= names)
    return "(constrained)" in knowledge.scope.sorts.words or any(fact.formula.op != "lt" for fact in about)


def _arguments(objective: Link) -> list[Run]:
    """Without the data: those after a semicolon, and the y of L(w, y)."""
    call = objective.first.sides[0]
    parts = subject(parse(call)) if PLAIN["("] in call else None
    found = split(split(call[call.index(PLAIN["("]) + 1 : -1], ";")[0], ",") if parts and parts[1] else []
    has_weights = not _written(*found).isdisjoint(usual_letters("weight"))
    return [each for each in found if not (has_weights and _written(each[:1]) <= usual_letters("data"))]


def _may_answer(knowledge: Knowledge, objective: Link, link: Link) -> bool:
    """Whether a link comes soon after a formula for a number, and is in its letters or in those of definitions."""
    left = link.sides[0][:1] if defined_key(link) else link.sides[0]
    if (arguments := _arguments(objective)) and _written(left).isdisjoint(_written(*arguments)):
        return False
    others = _written(left, link.sides[1]) - _written(*objective.sides) - {"I"}
    names = [knowledge.names_in((Token("NAME", letter),)) for letter in others]
    if link.order > objective.order + 1 + len(others) or not all(
        any(map(knowledge.facts.definition, n)) for n in names
    ):
        return False
    sizes, mark = knowledge.scope.sizes, knowledge.scope.sizes.mark()
    try:
        return sizes.scalar(values(knowledge.scope, [parse(objective.sides[1])])[0][0]).is_scalar
    except SymeigError:
        return False
    finally:
        sizes.undo(mark)


def _variables(objective: Link, link: Link) -> Sequence[Run]:
    """Those that the words name, or else the arguments of the objective, or else what the link solves for."""
    arguments = _arguments(objective)
    if len(arguments) > 1 and "plural" not in link.moods:
        arguments = []
    return (
        link.variables
        or (not objective.sides[0] and objective.variables)
        or arguments
        or [link.sides[0]] * (len(link.sides[0]) == 1 and "zero" in link.moods)
        or [
            each
            for each in _usual_unknown(objective)
            if "zero" in link.moods and PLAIN["("] not in objective.first.sides[0]
        ]
    )


def gradients(knowledge: Knowledge, objective: Link, link: Link) -> list[Run]:
    """Those of "differentiating with respect to w" or "this is least at ŵ = …", if the link says either."""
    variables, body = [optimised(objective, link) or _characterised(objective, link)], objective.sides[1]
    if "derivative" in link.moods:
        is_bare = not objective.sides[0]  # and so no Lagrangian
        variables = [each for each in _variables(objective, link) if not (is_bare and _is_constrained(knowledge, each))]
    elif not (variables[0] and _may_answer(knowledge, objective, link)) or _is_constrained(knowledge, variables[0]):
        return []
    found = (variable for variable in variables if variable and letters(variable) <= letters(tuple(_names(body))))
    return [(PLAIN[r"\nabla"], Token("SCRIPT", "_", each), PLAIN["("], *body, PLAIN[")"]) for each in found]


def differentiated(equation: Link, link: Link) -> Link | None:
    """The equation after "differentiating this", where the link is in the rates of the equation's own symbols."""
    is_dotted = any(token.text.startswith((r"\dot{", r"\ddot{")) for side in link.sides for token in side)
    variable = link.variables[0] if len(link.variables) == 1 else _TIME if is_dotted else ()
    is_asked = "derivative" in link.moods and "zero" not in link.moods and link.cue.role in (Role.CLAIM, Role.NONE)
    if not (is_asked and variable and (is_dotted or differentiates(link))) or link.continues or link.sign.text != "=":
        return None
    if not _written(*link.sides) <= _written(*equation.sides) | letters(variable, (_D,)):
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
