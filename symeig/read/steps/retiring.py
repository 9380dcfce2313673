"""Symbols that a long document is done with. Dropping their properties keeps each later step as cheap as the first."""

from collections.abc import Sequence

from symeig.core.term import Term
from symeig.read.context.knowledge import symbol_names
from symeig.read.context.statements import Forgetting, Kind, Statement

# The properties that a matrix of any size can have all at once, so that they say nothing of other symbols.
_HARMLESS = frozenset(
    {"symmetric", "diagonal", "orthogonal", "invertible", "positive_definite", "positive_semidefinite", "full_rank"}
    | {"unit", "nonnegative", "positive"}
)
_BATCH = 16


def retirements(statements: Sequence[Statement | Forgetting]) -> dict[int, list[Term]]:
    """By the number of a statement, the symbols to drop after it. No hypothesis ties them to any other."""
    last: dict[str, int] = {}
    plain: dict[str, Term] = {}
    tied: set[str] = set()
    for number, statement in enumerate(statements):
        if isinstance(statement, Forgetting):
            continue
        formulas = [f for f in (statement.formula, *(way.formula for way in statement.other_ways)) if f is not None]
        last |= dict.fromkeys(sorted(symbol_names(*formulas)), number)
        if statement.kind is Kind.HYPOTHESIS and (formula := statement.formula) is not None:
            if formula.op in _HARMLESS and formula.args[0].op == "real":
                plain[formula.args[0].name] = formula.args[0]
            else:
                tied |= symbol_names(formula)
    done = sorted((name for name in plain if name not in tied), key=last.__getitem__)
    batches = (done[start - _BATCH : start] for start in range(_BATCH, len(done) + 1, _BATCH))
    return {last[batch[-1]]: [plain[name] for name in batch] for batch in batches}
