"""The last check before a step is called proved."""

from collections.abc import Container, Sequence

from symeig.core.definitions import same
from symeig.core.existence import as_claim, as_hypothesis
from symeig.core.formulas import conjunction
from symeig.core.substitution import Substitution, substitute
from symeig.core.term import Formula
from symeig.kernel.theorem import Theorem, range_marker


def establishes(theorem: Theorem, claim: Formula, granted: Container[Formula]) -> bool:
    """Whether the theorem says that the claim holds wherever its sides exist, and assumes only what is granted."""
    if type(theorem) is not Theorem or not same(theorem.conclusion, as_claim(claim)):
        return False
    own = {range_marker(symbol) for symbol in claim.symbols if symbol.op == "index"}
    return all(hypothesis in granted or hypothesis in own for hypothesis in theorem.hypotheses)


def counterinstance(claim: Formula, given: Sequence[Formula], values: Substitution) -> Formula:
    """That at these values the hypotheses hold, the sides of the claim exist, and the claim fails."""
    return substitute(conjunction([*map(as_hypothesis, given), ~as_claim(claim)]), values)


def falsifies(theorem: Theorem, claim: Formula, given: Sequence[Formula], values: Substitution) -> bool:
    is_closed = type(theorem) is Theorem and not theorem.hypotheses
    return is_closed and same(theorem.conclusion, counterinstance(claim, given, values))
