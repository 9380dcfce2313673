"""Exact products and elimination. Rationals are worked on as whole numbers, which is many times faster."""

from collections.abc import Collection
from fractions import Fraction
from math import gcd, lcm, prod

import numpy as np

from symeig.core.limits import check_time
from symeig.numeric.arithmetic import Array
from symeig.numeric.scalars import Scalar, Undefined, bits, each, ratio, reciprocal, sign

_MAX_PIVOT_BITS = 2000
_MAX_DENOMINATOR = 1 << 1000
_FEW_PAIRS = 16  # of entries, up to which a common denominator saves nothing
_UNBROKEN = 1000  # the most multiplications between two looks at the clock


def _over_one_denominator(entries: Collection[Scalar]) -> tuple[list[int], int] | None:
    """The numerators and the denominator, if the entries are rational and that stays small."""
    kinds, common = set(map(type, entries)), 1
    if kinds <= {int}:
        return list(entries), 1
    if not kinds <= {int, Fraction}:
        return None
    pairs = [x.as_integer_ratio() for x in entries]
    for denominator in {denominator for _, denominator in pairs}:
        if (common := lcm(common, denominator)) > _MAX_DENOMINATOR:
            return None
    return [numerator * (common // denominator) for numerator, denominator in pairs], common


def _row_by_row(left: Array, right: Array) -> Array:
    if max(left.size * right.shape[-1], right.size * left.shape[-2]) <= _UNBROKEN:
        return left @ right
    rows = []
    for k in range(left.shape[-2]):
        check_time()
        rows.append(left[..., k : k + 1, :] @ right)
    return np.concatenate(rows, axis=-2)


def matmul(left: Array, right: Array) -> Array:
    if left.size * right.size <= _FEW_PAIRS:
        return left @ right
    check_time()
    a, b = _over_one_denominator(left.ravel().tolist()), _over_one_denominator(right.ravel().tolist())
    if a is None or b is None or (denominator := a[1] * b[1]) == 1:
        return _row_by_row(left, right)
    left, right = np.array(a[0], dtype=object).reshape(left.shape), np.array(b[0], dtype=object).reshape(right.shape)
    return each(lambda x: ratio(x, denominator), _row_by_row(left, right))


class Echelon:
    """Rows whose first `width` columns are reduced, so that each of the `pivots` columns has one entry left."""

    def __init__(self, rows: list[list[Scalar]], width: int) -> None:
        scaled = [found for row in rows if (found := _over_one_denominator(row))]
        self._is_whole = len(scaled) == len(rows)
        self.rows = [row for row, _ in scaled] if self._is_whole else rows
        self.pivots: list[int] = []
        # What the determinant was multiplied and divided by on the way.
        self._gains: list[Scalar] = [denominator for _, denominator in scaled] if self._is_whole else []
        self._losses: list[Scalar] = []
        for column in range(width):
            self._reduce(column)

    def _reduce(self, column: int) -> None:
        rows, top = self.rows, len(self.pivots)
        found = next((k for k in range(top, len(rows)) if sign(rows[k][column])), None)
        if found is None:
            if any(row[column] != 0 for row in rows[top:]):
                raise Undefined
            return
        rows[top], rows[found] = rows[found], rows[top]
        self._gains.append(1 if found == top else -1)
        if bits(pivot := rows[top][column]) > _MAX_PIVOT_BITS:
            raise Undefined
        if not self._is_whole:
            scale = reciprocal(pivot)
            rows[top] = [x * scale if x else 0 for x in rows[top]]
            rows[top][column] = 1
            self._losses.append(pivot)
        for k, row in enumerate(rows):
            if k != top and row[column]:
                rows[k] = self._cleared(row, rows[top], column)
        self.pivots.append(column)

    def _cleared(self, row: list[Scalar], lead: list[Scalar], column: int) -> list[Scalar]:
        check_time()
        factor, pivot = row[column], lead[column]
        if not self._is_whole:
            return [x - factor * y if y else x for x, y in zip(row, lead, strict=True)]
        row = [pivot * x - factor * y for x, y in zip(row, lead, strict=True)]
        self._gains.append(pivot)
        self._losses.append(common := gcd(*row) or 1)
        return row if common == 1 else [x // common for x in row]

    def solution(self, first: int) -> list[list[Scalar]]:
        """The columns from `first` on, in the rows that have a pivot, as if each pivot were 1."""
        return [
            [ratio(x, row[column]) for x in row[first:]] if self._is_whole else row[first:]
            for row, column in zip(self.rows, self.pivots, strict=False)
        ]

    def determinant(self) -> Scalar:
        if len(self.pivots) < len(self.rows):
            return 0
        product = prod(self._losses) * prod(row[k] for k, row in enumerate(self.rows) if self._is_whole)
        return ratio(product, prod(self._gains)) if self._is_whole else product * prod(self._gains)
