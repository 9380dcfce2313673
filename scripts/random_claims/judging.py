"""One numbered claim: its verdict, and what evaluation says of that verdict."""

import random
from contextlib import suppress

import symeig
from scripts.random_claims.claims import random_claim
from scripts.random_claims.oracle import Oracle, Undefined
from scripts.random_claims.points import random_point
from symeig.core.substitution import Lambda
from symeig.core.term import free_symbols

POINTS, TRIES = 3, 12
FAULTS = ("false proved", "false refuted", "crashed")


def truth(claim, given, point):
    """None where a hypothesis fails or a side does not exist."""
    oracle = Oracle()
    with suppress(Undefined):
        return oracle.holds(claim, point) if all(oracle.holds(formula, point) for formula in given) else None
    return None


def judge_proof(rng, claim, given):
    agreed = 0
    for _ in range(TRIES):
        with suppress(Undefined):
            if (holds := truth(claim, given, random_point(rng, [claim], given))) is False:
                return "false proved"
            if (agreed := agreed + bool(holds)) == POINTS:
                break
    return "proved" if agreed else "proved, no point found"


def judge_counterexample(claim, given, assignment):
    reader = Oracle()
    point = {
        symbol: value if isinstance(value, Lambda) else reader.value(value, {}) for symbol, value in assignment.items()
    }
    oracle = Oracle()
    oracle.rounded = reader.rounded
    if any(symbol not in point for symbol in free_symbols(claim, *given)):
        return "false refuted"
    try:
        is_broken = all(oracle.holds(formula, point) for formula in given) and not oracle.holds(claim, point)
    except Undefined:
        return "refuted, not evaluated" if oracle.rounded else "false refuted"
    return "refuted" if is_broken else "false refuted"


def trial(seed, number, timeout):
    """The family of the claim, the outcome, and the claim in words. Even numbers are true by construction."""
    rng = random.Random(f"{seed}:{number}")
    family, claim, given = random_claim(rng, is_true=number % 2 == 0)
    try:
        verdict = symeig.prove(claim, given, timeout)
    except Exception as error:
        return family, "crashed", f"{claim}, given {given}: {error!r}"
    if verdict.status == "proved":
        outcome = judge_proof(rng, claim, given)
    elif verdict.status == "refuted":
        outcome = judge_counterexample(claim, given, verdict.refutation.assignment)
    else:
        outcome = str(verdict.status)
    return family, outcome, f"{claim}, given {given}" if outcome in FAULTS else ""
