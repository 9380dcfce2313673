"""Theorems about real matrices that say something of other objects, by way of a translation."""

from collections.abc import Callable
from typing import NamedTuple

from symeig.core.tables import Table
from symeig.core.term import Formula
from symeig.kernel.logic import require_proves
from symeig.kernel.theorem import Inference, Theorem, _rule, range_marker, require


class Transfer(NamedTuple):
    """A formula holds if its translation has a proof that is admitted. Each is named after a cited theorem."""

    translate: Callable[[Formula], Formula]
    admits: Callable[[Theorem], bool] = lambda _: True


TRANSFERS = Table[Transfer]("laws")


@_rule
def transfer(name: str, formula: Formula, theorem: Theorem) -> Inference:
    """From ⊢ the translation of p, conclude p."""
    require(name in TRANSFERS, f"{name!r} is no way to carry a theorem over")
    ranges = {range_marker(symbol) for symbol in formula.symbols if symbol.op == "index"}
    require(theorem.hypotheses <= ranges, "the translation must be proved without hypotheses")
    require_proves(theorem, TRANSFERS[name].translate(formula))
    require(TRANSFERS[name].admits(theorem), "the proof uses what holds of real numbers alone")
    return Inference(formula, cites=name)
