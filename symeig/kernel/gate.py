"""The last check before a step is called proved."""

from collections.abc import Container

from symeig.kernel.theorem import Theorem, range_marker
from symeig.terms.definitions import same
from symeig.terms.existence import as_claim
from symeig.terms.term import Formula


def establishes(theorem: Theorem, claim: Formula, granted: Container[Formula]) -> bool:
    """Whether the theorem says that the claim holds wherever its sides exist, and assumes only what is granted."""
    if type(theorem) is not Theorem or not same(theorem.conclusion, as_claim(claim)):
        return False
    own = {range_marker(symbol) for symbol in claim.symbols if symbol.op == "index"}
    return all(hypothesis in granted or hypothesis in own for hypothesis in theorem.hypotheses)
