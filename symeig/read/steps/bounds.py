"""Inequalities that fail, and are so near to one that holds that they are slips."""

from dataclasses import replace

from symeig.core.building import literal
from symeig.core.formulas import eq
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import ONE, Formula, free_symbols
from symeig.read.context.facts import symbol_names
from symeig.read.prose.cues import Role
from symeig.read.steps.case import RECENT, Case
from symeig.read.steps.mends import find_mend, is_unknown_function
from symeig.read.steps.roles import Form, lone

_BOUNDS = ("le", "ge")
_HEDGES = ("reasoned", "loose", "local", "somewhere", "momentary", "unreal", "solving", "contrast")


def _is_reversed(case: Case) -> bool:
    """Whether an inequality holds the other way round, with nothing but definitions and properties."""
    claim, sides = case.claim, case.sides
    is_explicit = not any(map(is_unknown_function, claim.symbols)) and not any(map(lone, claim.args))
    is_matched = sides.are_alike or (case.link.continues and sides.are_nested)
    if claim.op not in _BOUNDS or not (is_explicit and is_matched and sides.here and sides.there):
        return False
    plain = [fact for fact in case.facts if fact.subject or fact.is_property]
    return case.prover.seems_true(case.prover.pose(rebuild(claim, claim.args[::-1]), plain))


def _is_too_tight(case: Case) -> bool:
    """Whether an inequality is one sign or number from a sharp law, and nothing unread can narrow its symbols."""
    link, sides, names = case.link, case.sides, symbol_names(case.claim)
    if case.claim.op not in _BOUNDS or any(map(is_unknown_function, case.claim.symbols)):
        return False
    is_general = "terse" in link.moods and "wordy" not in link.moods  # as "for all x > 0 we have" is
    is_claimed = is_general or link.continues or "classical" in link.moods
    is_claimed |= link.cue.role is Role.CLAIM and not link.cue.words.startswith("equivalent")
    is_hedged = not link.moods.isdisjoint(_HEDGES) or ("every" not in link.moods and case.memory.is_spoken_of(link))
    if not is_claimed or is_hedged or not case.knowledge.clouds.keys().isdisjoint(names | sides.here):
        return False
    is_ranged = "every" in link.moods or any(
        fact.is_passing and fact.sentence == case.knowledge.sentence_start for fact in case.facts
    )
    has_value = is_general and is_ranged and len(names) == 1 and all(literal(side) != 0 for side in case.claim.args)
    if not (sides.are_alike or has_value) or (law := case.prover.sharpened(case.problem)) is None:
        return False
    return has_value or _is_homogeneous(case, law)


def _miscopies_bound(case: Case) -> bool:
    """Whether an inequality is one sign or number from the one just above, rearranged or with values put in."""
    link, claim = case.link, case.problem.claim
    above = [
        formula
        for formula, fact in case.problem.hypotheses.items()
        if formula.op in _BOUNDS and len(fact.names) > 2 and fact.last_used >= link.order - RECENT
    ]
    if claim.op not in _BOUNDS or not above or link.cue.role is not Role.CLAIM or link.continues:
        return False
    if "wordy" in link.moods or not link.moods.isdisjoint(_HEDGES):
        return False
    tight = {eq(*f.args) if f is above[-1] else f: fact for f, fact in case.problem.hypotheses.items()}
    mend = find_mend(case.prover, replace(case.problem, claim=eq(*claim.args), hypotheses=tight))
    if not mend.is_numeric or mend.claim is None or len(symbol_names(case.claim)) < 3:
        return False
    # To give something away is no slip, and authors leave the signs of their numbers unsaid.
    signs = [symbol > 0 for symbol in free_symbols(claim) if symbol.op == "real" and symbol.is_scalar]
    others = replace(case.problem, hypotheses={f: fact for f, fact in tight.items() if f in case.problem.hypotheses})
    mended = rebuild(claim, mend.claim.args)
    is_stronger = case.prover.seems_true(others.under([claim, *signs]), mended, hunts=True)
    return is_stronger and case.prover.seems_true(case.problem, mended)


def _is_homogeneous(case: Case, bound: Formula) -> bool:
    """Whether both sides grow alike with the vectors, or else with all symbols. Then no "small x" excuses it."""
    reals = [symbol for symbol in free_symbols(bound) if symbol.op == "real"]
    vectors = [symbol for symbol in reals if ONE in symbol.shape and not symbol.is_scalar]
    left, right = bound.args
    more_left, more_right = substitute(bound, {symbol: 2 * symbol for symbol in vectors or reals}).args
    return more_left is not left and case.prover.seems_true(case.problem, eq(more_left * right, left * more_right))


def is_wrong_bound(case: Case) -> bool:
    is_claimed = case.form is Form.BOUND or case.link.cue.role is Role.NONE
    return is_claimed and (_is_reversed(case) or _is_too_tight(case) or _miscopies_bound(case))
