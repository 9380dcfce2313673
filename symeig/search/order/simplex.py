"""Nonnegative solutions of a sparse linear system, in exact arithmetic."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from symeig.kernel.polynomials import Number
from symeig.search.budget import Budget


def _usable(columns: Sequence[Mapping[Hashable, Number]], target: Hashable) -> list[int]:
    """A column is useless if it has an entry that no other column can cancel."""
    usable = list(range(len(columns)))
    while True:
        signs = {(row, value > 0) for k in usable for row, value in columns[k].items()}
        kept = [k for k in usable if all(row == target or (row, v < 0) in signs for row, v in columns[k].items())]
        if len(kept) == len(usable):
            return usable
        usable = kept


def nonnegative_solution(
    columns: Sequence[Mapping[Hashable, Number]], target: Hashable, budget: Budget
) -> dict[int, Fraction] | None:
    """Weights above 0 with which the columns add up to 1 in the row `target` and to 0 in every other."""
    rows: dict[Hashable, dict[int, Fraction]] = {}
    for k in _usable(columns, target):
        for row, value in columns[k].items():
            rows.setdefault(row, {})[k] = Fraction(value)
    goal = rows.pop(target, {})
    basis: dict[int, dict[int, Fraction]] = {}  # every other row is 0, so each pivot is degenerate

    def pivot(k: int, row: dict[int, Fraction], others: list[dict[int, Fraction]]) -> None:
        scale = row[k]
        row.update((column, value / scale) for column, value in row.items())
        for other in others:
            if other is not row and (weight := other.get(k)):
                budget.spend(1 + len(row) // 32)
                for column, value in row.items():
                    if entry := other.get(column, 0) - weight * value:
                        other[column] = entry
                    else:
                        del other[column]
        basis[k] = row

    table = [*rows.values(), goal]
    for equation in filter(None, table[:-1]):
        pivot(min(equation), equation, table)
    while (entering := min((k for k, value in goal.items() if value > 0), default=None)) is not None:
        leaving = min((k for k, row in basis.items() if row.get(entering, 0) > 0), default=None)  # Bland's rule
        if leaving is None:
            step = 1 / goal[entering]
            return {entering: step} | {k: -row[entering] * step for k, row in basis.items() if entering in row}
        pivot(entering, basis.pop(leaving), table)
    return None
