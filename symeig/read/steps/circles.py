"""What is in force, but must not prove a step: the very thing that it shows, or what hides a part of it."""

from symeig.core.formulas import eq
from symeig.read.context.facts import Fact, Facts, symbol_names
from symeig.read.meaning.scope import Origin
from symeig.read.prose.cues import Role
from symeig.read.prose.phrases import Description
from symeig.read.prose.tagging import head
from symeig.read.steps.events import Link
from symeig.read.steps.memory import letters
from symeig.read.steps.proving import Finding, Prover
from symeig.read.steps.roles import differentiates


def is_asserted(fact: Fact) -> bool:
    return isinstance(fact.source, Description) and fact.source.is_asserted


def is_conclusion(fact: Fact) -> bool:
    """Whether it is a relation that the text draws from others, and that defines nothing."""
    return isinstance(fact.source, Link) and fact.source.cue.role is Role.CLAIM and not fact.subject


def is_proviso(fact: Fact) -> bool:
    """Whether it stands after "if"."""
    source = fact.source
    return (source.cue.role if isinstance(source, Link) else getattr(source, "role", None)) is Role.IF


def is_being_shown(fact: Fact, link: Link, facts: Facts) -> bool:
    """Whether a chain such as Hᵀ = … is the reason for "H is symmetric", or for "the hat matrix H = …"."""
    said = fact.source
    if not isinstance(said, Description) or fact.formula.op in ("invertible", "ne"):
        return False
    if not (said.is_asserted or said.is_apposed or said.implied) or said.is_another_case:
        return False
    definitions = (each for name in fact.names if (each := facts.definition(name)) and each.sentence <= fact.sentence)
    spellings = [letters(each.source.sides[1]) for each in definitions if isinstance(each.source, Link)]
    if not spellings and head(said.subject):  # nothing could show it
        return False
    stated = said.equation or said.relation or (said.subject,)
    start, spare = letters(link.first.sides[0]), "definite" in fact.formula.op  # for the x of xᵀHx
    return any(own <= start and len(start - own) <= spare for own in (letters(stated[0]), *spellings))


def masking(link: Link, finding: Finding, prover: Prover) -> list[Fact]:
    """The equations under which a term of a derivative is zero, as under y = Xw, so that any sign would do for it."""
    claim, used = finding.claim, finding.used
    equations = [f for f in used if f.formula.op == "eq" and f.origin is Origin.TEXT and not f.unfolds and f.source]
    if not equations or claim.op != "eq" or not all(map(symbol_names, claim.args)) or not differentiates(link):
        return []
    right, found = claim.args[1], list[Fact]()
    for term in filter(symbol_names, (right, *right.args) if right.op == "add" else (right,)):
        if prover.seems_true(prover.pose(vanishes := eq(term, 0), used)):
            without = ((fact, [other for other in used if other is not fact]) for fact in equations)
            found += [fact for fact, others in without if not prover.seems_true(prover.pose(vanishes, others))][:1]
    return found


def is_solved_by(fact: Fact, answer: Fact) -> bool:
    """Whether a definition is offered as the solution of an equation, against which the text may then check it."""
    if not (isinstance(fact.source, Link) and isinstance(answer.source, Link)) or fact is answer:
        return False
    if not (fact.is_condition or fact.source.text.startswith((r"\dot{", r"\ddot{"))):
        return False
    is_stated = answer.source.cue.role is Role.NONE or answer.source.cue.words.startswith("solution")
    if is_stated and "solving" in answer.source.moods and letters(answer.source.sides[1]):
        return "trial" not in answer.source.moods  # "the solution is", and not "try a solution"
    is_offered = not (fact.source.moods | answer.source.moods).isdisjoint(("solving", "task", "trial"))
    return is_offered and len(answer.source.sides[1]) > 1 and len(answer.names) > 1 and answer.names <= fact.names
