"""Which combinations of some halves are worth squaring."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from symeig.kernel.polynomials import Number, Poly
from symeig.search.rewrite.ordering import Ordering

Pair = tuple[int, int]  # of halves, the later one first


def gram_matrix(products: Mapping[Pair, Poly], target: Poly, order: Ordering, size: int) -> list[list[Fraction]]:
    """Each coefficient of the target, spread evenly over the products that lead to its monomial."""
    leads = {pair: order.leading(poly) for pair, poly in products.items() if poly}
    sharing = Counter(lead for (a, b), lead in leads.items() for _ in {(a, b), (b, a)})
    entries = {pair: Fraction(target.get(m, 0)) / (products[pair][m] * sharing[m]) for pair, m in leads.items()}
    return [[entries.get((max(a, b), min(a, b)), Fraction(0)) for b in range(size)] for a in range(size)]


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
