"""The normal form of a linear binder, such as an expectation: what does not move with its variable comes out.

The moving factors of a monomial become one atom, with an index for each of theirs. So 𝔼[xᵀAx] is Σ Aᵢⱼ 𝔼[xᵢxⱼ].
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache

from symeig.core.counts import is_dimension
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, SCALAR, Term
from symeig.kernel.calculus import Direction
from symeig.kernel.grids import FIRST_LABEL, Grid
from symeig.kernel.labelling import Factor
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.polynomials import COLUMN, ROW, Monomial, Poly, accumulate
from symeig.operators.probability.meaning import is_polynomial


def mover(space: Normaliser, variable: Term, still: Collection[int] = ()) -> Callable[[int], bool]:
    """Whether a head may change with the variable, while the heads in `still` do not."""

    @cache
    def moves(number: int) -> bool:
        head = space.heads[number]
        if head.kind != "atom" or number in still:
            return head.kind == "symbol" and head.data[0] is variable
        arguments = head.data.arguments[head.data.subject is variable :]  # a binder's subject is bound in the first
        networks = {network for blocks in arguments for _, poly in blocks for m, _ in poly for network in m}
        return any(moves(inner) for network in networks for inner, _ in space.networks[network])

    return moves


def _factors(space: Normaliser, monomial: Monomial) -> list[Factor]:
    """With the summed indices of different networks kept apart."""
    factors: list[Factor] = []
    for network in monomial:
        lowest = min([0, *(index for _, indices in factors for index in indices)])
        factors += [(head, tuple(i + lowest if i < 0 else i for i in at)) for head, at in space.networks[network]]
    return factors


def averaged(
    space: Normaliser,
    op: str,
    variable: Term,
    body: Grid,
    moves: Callable[[int], bool],
    others: Sequence[Grid] = (),
    of_one: int | None = 1,
) -> Grid:
    """`others` are the operator's further arguments, and `of_one` its value at 1 if that is a known number."""

    @cache
    def moment(heads: tuple[int, ...]) -> tuple[Factor, list[int]]:
        """The atom for a product of heads, and the names that it gives to their indices in turn."""
        ranges = [length for head in heads for length in space.heads[head].ranges]
        is_matrix = len(ranges) <= 2 and all(map(is_dimension, ranges))
        spare = FIRST_LABEL + len(space.labels)
        names = [ROW, COLUMN][: len(ranges)] if is_matrix else list(range(spare, spare + len(ranges)))
        shape, slots = ((*ranges, ONE)[0], (*ranges, ONE, ONE)[1]) if is_matrix else SCALAR, iter(names)
        product = space.product([(head, tuple(next(slots) for _ in space.heads[head].ranges)) for head in heads])
        atom = space.atom(op, [Grid(shape, {(0, 0): product}), *others], shape, variable, shape[0] is shape[1])
        ((network,),) = atom.scalar
        return space.networks[network][0], names

    def of_poly(poly: Poly) -> Poly:
        total: Poly = {}
        for monomial, coefficient in poly.items():
            factors = _factors(space, monomial)
            moving = sorted(factor for factor in factors if moves(factor[0]))
            if not moving and of_one is not None:
                accumulate(total, {monomial: coefficient}, of_one)
                continue
            (head, indices), names = moment(tuple(head for head, _ in moving))
            at = dict(zip(names, (index for _, own in moving for index in own), strict=True))
            rest = [factor for factor in factors if not moves(factor[0])]
            accumulate(total, space.product([*rest, (head, tuple(at.get(i, i) for i in indices))]), coefficient)
        return total

    return space.mapped(body, of_poly)


def termwise(d: Direction, term: Term, variable: Term, body: Term, *others: Term) -> Term | None:
    """The derivative passes under the binder where it is a finite sum of powers times fixed moments."""
    is_plain = is_polynomial(body, d.variable) and not any(map(d.moves, others)) and variable not in d.step.symbols
    return rebuild(term, (variable, d(body), *others)) if is_plain else None
