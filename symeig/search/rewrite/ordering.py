"""Which monomials count as simpler. Rewriting goes from heavier ones to lighter ones."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from symeig.core.limits import check_time
from symeig.kernel.grids import Atom
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import Monomial, Poly
from symeig.search.rewrite.matching import Flat
from symeig.search.tables import ATOMS, PLAIN_ATOM, Atoms

Rank = tuple[int, tuple[int, ...]]  # the total weight, and then the heads; multiplying keeps this order


ATOMS.of("apply derivative")(Atoms(weight=lambda _, size: 8 + 4 * size * size))  # so that they rewrite to their values


class Ordering:
    def __init__(self, space: Normaliser) -> None:
        self.space = space
        self._weights: dict[int, int] = {}
        self._ceilings: dict[str, int] = {}
        self._keys: dict[Monomial, tuple[Rank, Monomial]] = {}
        self._flats: dict[Monomial, Flat] = {}

    def _atom_weight(self, atom: Atom) -> int:
        """More than the pieces that it splits into."""
        size = sum(
            (2 + self.key(monomial)[0][0]) * min(abs(c.numerator) + c.denominator - 1, 50) + (c < 0)
            for blocks in atom.arguments
            for _, poly in blocks
            for monomial, c in poly
        )
        return ATOMS.get(atom.op, PLAIN_ATOM).weight(atom, size)

    @contextmanager
    def lighter_than(self, heads: Collection[int]) -> Iterator[None]:
        """Meanwhile, new atoms of the same operator weigh so little that these rewrite to products of them."""
        outer, atoms = self._ceilings, [number for number in heads if self.space.heads[number].kind == "atom"]
        self._ceilings = {self.space.heads[number].data.op: max(self.weight(number) // 3, 3) for number in atoms}
        try:
            yield
        finally:
            self._ceilings = outer

    def weight(self, number: int) -> int:
        if number not in self._weights:
            head = self.space.heads[number]
            if head.kind == "atom":
                weight = self._atom_weight(head.data)
                weight = min(weight, self._ceilings.get(head.data.op, weight))
            elif head.kind == "symbol":
                weight = 3 + 3 * len(head.ranges)
            else:
                is_size = head.kind == "count" and head.data.op == "size"
                weight = 0 if head.kind in ("delta", "digits") else 1 + is_size
            self._weights[number] = weight
        return self._weights[number]

    def key(self, monomial: Monomial) -> tuple[Rank, Monomial]:
        if (key := self._keys.get(monomial)) is None:
            check_time()
            heads = [head for network in monomial for head, _ in self.space.networks[network] if self.weight(head)]
            rank = sum(map(self._weights.__getitem__, heads)), tuple(sorted(heads, reverse=True))
            key = self._keys[monomial] = rank, monomial
        return key

    def leading(self, poly: Poly) -> Monomial:
        return max(poly, key=self.key)

    def flat(self, monomial: Monomial) -> Flat:
        if (flat := self._flats.get(monomial)) is None:
            flat = self._flats[monomial] = Flat(self.space, monomial)
        return flat
