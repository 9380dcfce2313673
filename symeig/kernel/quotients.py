"""Reciprocals, determinants, inverses and powers of normal forms. What does not expand becomes an atom."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce

from symeig.core.errors import LimitExceeded
from symeig.core.limits import MAX_EXPONENT
from symeig.core.term import ONE, SCALAR
from symeig.kernel.grids import FIRST_LABEL, Grid, Grids, scalar_grid
from symeig.kernel.polynomials import UNIT, Monomial, Number, Poly, constant_of, constant_poly, weighted_sum

_MAX_EXPANDED = 8  # the largest determinant that is written out by entries


class Quotients(Grids):
    def to_one(self, poly: Poly) -> Number:
        """What makes one coefficient 1, chosen so that multiples of a polynomial choose the same monomial."""

        def heads(monomial: Monomial) -> tuple[list[int], Monomial]:
            return sorted([head for network in monomial for head, _ in self.networks[network]]), monomial

        chosen = poly[min(poly, key=heads) if len(poly) > 1 else next(iter(poly))]
        return chosen if chosen in (1, -1) else 1 / Fraction(chosen)

    def reciprocal(self, poly: Poly) -> Poly:
        """Since 1/0 is 0, 1/(ab) = (1/a)(1/b) and 1/(1/a) = a hold without conditions."""
        if not poly:
            return {}
        scale = self.to_one(poly)
        if len(poly) > 1:
            factors = [self.atom("reciprocal", [scalar_grid(weighted_sum((scale, poly)))], SCALAR).scalar]
        else:
            factors = list(map(self._network_reciprocal, next(iter(poly))))
        return reduce(self.multiply, factors, constant_poly(scale))

    def _network_reciprocal(self, network: int) -> Poly:
        (number, indices), *others = self.networks[network]
        head = self.heads[number]
        if head.kind == "atom" and head.data.op == "reciprocal" and not others and min(indices, default=0) >= 0:
            return self.renamed(self.arguments(head.data)[0].scalar, dict(enumerate(indices, FIRST_LABEL)))
        return self.atom("reciprocal", [scalar_grid({(network,): 1})], SCALAR).scalar

    def minors(self, grid: Grid) -> Callable[[tuple[int, ...], tuple[int, ...]], Poly] | None:
        """The determinant on given rows and columns, for a small matrix that is cut into entries."""
        pieces = self.pieces(grid.shape[0])
        if set(pieces) != {ONE} or len(pieces) > _MAX_EXPANDED:
            return None

        @cache
        def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> Poly:
            terms = [
                ((-1) ** k, self.multiply(entry, minor(rows[1:], columns[:k] + columns[k + 1 :])))
                for k, column in enumerate(columns)
                if (entry := grid.blocks.get((rows[0], column)))
            ]
            return weighted_sum(*terms) if rows else UNIT

        return minor

    def cofactors(self, grid: Grid) -> Grid | None:
        """Their transposed matrix, where there are `minors`."""
        if (minor := self.minors(grid)) is None:
            return None
        every = tuple(range(len(self.pieces(grid.shape[0]))))

        def cofactor(place: tuple[int, int]) -> Poly:
            rows, columns = (every[:k] + every[k + 1 :] for k in reversed(place))
            return weighted_sum(((-1) ** sum(place), minor(rows, columns)))

        return self.tabulated(grid.shape, cofactor)

    def inverse(self, grid: Grid) -> Grid:
        if (cofactors := self.cofactors(grid)) is None:
            return self.atom("inverse", [grid], grid.shape, transposable=True)
        first_row = Grid((ONE, grid.shape[1]), {place: poly for place, poly in grid.blocks.items() if not place[0]})
        first_column = Grid((grid.shape[0], ONE), {at: poly for at, poly in cofactors.blocks.items() if not at[1]})
        return self.scaled(cofactors, self.reciprocal(self.times(first_row, first_column).scalar))

    def power(self, base: Grid, exponent: Grid) -> Grid:
        value = constant_of(exponent.scalar)
        if value is None or value.denominator != 1:
            return self.atom("power", [base, exponent], base.shape, transposable=True)
        if abs(times := int(value)) > MAX_EXPONENT:
            raise LimitExceeded(f"an exponent is above the limit of {MAX_EXPONENT}")
        factor = self.inverse(base) if times < 0 else base
        result = self.identity(base.shape[0])
        for bit in bin(abs(times))[2:]:
            result = self.times(result, result)
            result = self.times(result, factor) if bit == "1" else result
        return result
