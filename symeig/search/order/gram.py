"""Which combinations of some halves are worth squaring."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from symeig.kernel.polynomials import Number, Poly, weighted_sum
from symeig.search.rewrite.ordering import Ordering

Pair = tuple[int, int]  # of halves, the later one first


def gram_matrix(products: Mapping[Pair, Poly], target: Poly, order: Ordering, size: int) -> list[list[Fraction]]:
    """Each coefficient of the target, spread evenly over the products that lead to its monomial."""
    leads = {pair: order.leading(poly) for pair, poly in products.items() if poly}
    sharing = Counter(lead for (a, b), lead in leads.items() for _ in {(a, b), (b, a)})
    entries = {pair: Fraction(target.get(m, 0)) / (products[pair][m] * sharing[m]) for pair, m in leads.items()}
    return [[entries.get((max(a, b), min(a, b)), Fraction(0)) for b in range(size)] for a in range(size)]


def square_root(products: Mapping[Pair, Poly], target: Poly, order: Ordering) -> dict[int, Number]:
    """The combination of halves whose square starts as the target does, found term by term as in long division."""
    leads = {pair: order.leading(poly) for pair, poly in products.items() if poly}
    top = order.leading(target) if target else None
    first = next((a for (a, b), lead in leads.items() if a == b and lead == top), None)
    if first is None or top is None:
        return {}
    root: dict[int, Number] = {first: 1}
    scale = Fraction(target[top]) / products[first, first][top]
    while True:
        square = ((-scale * x * y, products[max(a, b), min(a, b)]) for a, x in root.items() for b, y in root.items())
        rest = weighted_sum((1, target), *square)
        top = order.leading(rest) if rest else None
        pair = next((p for p, lead in leads.items() if lead == top and first in p and sum(p) - first not in root), None)
        if pair is None or top is None:
            return root
        root[sum(pair) - first] = rest[top] / (2 * scale * products[pair][top])


def directions(matrix: list[list[Fraction]]) -> list[dict[int, Number]]:
    """Single halves, sums and differences of two, and the squares that complete the Gram matrix."""
    size = len(matrix)
    vectors: list[dict[int, Number]] = [{a: 1} for a in range(size)]
    for a, b in combinations(range(size), 2):
        ratios: set[Number] = {1, -1}
        if matrix[a][b]:
            ratios |= {matrix[a][b] / (matrix[a][a] or 1), matrix[b][b] / matrix[a][b]}
        vectors += [{a: 1, b: ratio} for ratio in sorted(ratios) if ratio]
    for a in range(size):
        if pivot := matrix[a][a]:
            row = matrix[a]
            vectors.append({b: value / pivot for b, value in enumerate(row) if value})
            matrix = [[matrix[b][c] - row[b] * row[c] / pivot for c in range(size)] for b in range(size)]
    return list({tuple(vector.items()): vector for vector in vectors}.values())
