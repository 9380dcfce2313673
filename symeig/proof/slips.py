"""Tempting falsehoods. One is `proved` when the kernel has checked an exact instance that breaks it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from symeig.core.errors import OutOfTime, SymeigError
from symeig.core.limits import time_limit
from symeig.core.substitution import substitute
from symeig.core.term import Formula, Term, free_symbols
from symeig.kernel import counterinstance
from symeig.numeric import Instances
from symeig.proof.values import substitution
from symeig.proof.verdict import Status, Verdict
from symeig.search import Search
from symeig.search.derived import with_sizes


def disprove(claim: Formula, given: Sequence[Formula], at: Mapping[Term, Any], timeout: float) -> Verdict:
    chosen = with_sizes(substitution(at))
    if loose := [symbol for symbol, value in chosen.items() if value.symbols]:
        raise SymeigError(f"`at` takes numbers, but the value of `{loose[0].name}` holds a symbol")
    try:
        with time_limit(timeout):
            found = Instances([substitute(formula, chosen) for formula in given]).refute(substitute(claim, chosen))
            if found is None:
                return Verdict(Status.OPEN, claim, "no counterexample was found", tuple(given))
            if found.distributions:
                return Verdict(
                    Status.OPEN, claim, "the kernel cannot check a distribution", tuple(given), refutation=found
                )
            by_name = {symbol.name: value for symbol, value in found.assignment.items()}
            symbols = free_symbols(claim, *given)
            values = {symbol: chosen[symbol] if symbol in chosen else by_name[symbol.name] for symbol in symbols}
            found = replace(found, assignment=values)
            theorem = Search(counterinstance(claim, given, values), [()]).run(0, 1, 2)
    except OutOfTime:
        return Verdict(Status.OPEN, claim, f"the timeout of {timeout:g} s ran out", tuple(given))
    if theorem is None:
        return Verdict(
            Status.OPEN, claim, "the kernel could not check the counterexample", tuple(given), refutation=found
        )
    return Verdict(
        Status.PROVED, claim, given=tuple(given), cited=tuple(sorted(theorem.cited)), refutation=found, theorem=theorem
    )
