"""Networks get one labelling exactly when they are the same but for the names of their summed indices."""

import random
from itertools import combinations, pairwise, permutations, product
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from symeig import index, matrix, size, sum_over, vector
from symeig.core.building import multiply
from symeig.core.errors import OutOfTime
from symeig.core.limits import time_limit
from symeig.kernel.labelling import _canonical, canonical
from symeig.kernel.normal_form import Normaliser

n = size("n")
A, x = matrix("A", n, n), vector("x", n)
# The heads of random networks: how many indices each has, and the reorderings that leave it alone.
HEADS = [(2, ()), (2, ((1, 0),)), (1, ()), (3, ()), (3, ((1, 0, 2),)), (2, ())]


def cycle(*corners):
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def on_a_torus(*steps):
    return [(4 * a + b, 4 * ((a + c) % 4) + (b + d) % 4) for a, b in product(range(4), repeat=2) for c, d in steps]


def with_chords(jumps):
    chords = {tuple(sorted((k, (k + jump) % len(jumps)))) for k, jump in enumerate(jumps)}
    return cycle(*range(len(jumps))) + sorted(chords)


HEXAGON, TRIANGLES, SPOKES = cycle(*range(6)), cycle(0, 1, 2) + cycle(3, 4, 5), [(6, k) for k in range(6)]
ROOKS = [(a, b) for a, b in combinations(range(16), 2) if a // 4 == b // 4 or a % 4 == b % 4]
LOOKALIKES = {
    "a hexagon and two triangles": (HEXAGON, TRIANGLES),
    "the same, joined by a hub": (HEXAGON + SPOKES, TRIANGLES + SPOKES),
    "the utility graph and a prism": (with_chords([3] * 6), [*TRIANGLES, (0, 3), (1, 4), (2, 5)]),
    "a cube and a twisted one": (with_chords([3, -3] * 4), with_chords([4] * 8)),
    "Frucht's and Franklin's": (with_chords([-5, -2, -4, 2, 5, -2, 2, 5, -2, -5, 4, 2]), with_chords([5, -5] * 6)),
    "Shrikhande's and the rooks'": (on_a_torus((0, 1), (1, 0), (1, 1)), ROOKS),
    "hubs on cycles of three lengths": (
        cycle(*range(3)) + cycle(*range(3, 7)) + cycle(*range(7, 12)) + [(12, k) for k in range(12)],
        cycle(*range(3)) + cycle(*range(3, 6)) + cycle(*range(6, 12)) + [(12, k) for k in range(12)],
    ),
}


def summed(edges, rng):
    indices = [index(f"i{k}", n) for k in range(1 + max(map(max, edges)))]
    rng.shuffle(indices)
    factors = [A[tuple(indices[end] for end in rng.sample(edge, 2))] for edge in rng.sample(edges, len(edges))]
    return sum_over(rng.sample(indices, len(indices)), multiply(*factors))


@pytest.mark.parametrize("name", LOOKALIKES)
def test_networks_that_colour_refinement_confuses_are_told_apart(name):
    rng, normaliser = random.Random(name), Normaliser({}, [A])

    one, other = ([normaliser.form(summed(edges, rng)) for _ in range(3)] for edges in LOOKALIKES[name])

    assert one[0] == one[1] == one[2] != other[0] == other[1] == other[2]


def test_a_factor_that_joins_two_parts_of_a_network_keeps_it_whole():
    i, j = index("i", n), index("j", n)
    normaliser = Normaliser()

    [monomial] = normaliser.form(sum_over((i, j), x[i] * x[j] * A[i, j])).scalar

    assert len(monomial) == 1


def disguised(factors, names, pick):
    def reordered(head, indices):
        return [indices, *(tuple(indices[k] for k in order) for order in HEADS[head][1])]

    return [(head, pick(reordered(head, tuple(names.get(i, i) for i in indices)))) for head, indices in factors]


def renamings(factors):
    summed = sorted({i for _, indices in factors for i in indices if i < 0})
    return [dict(zip(summed, order, strict=True)) for order in permutations(range(-len(summed), 0))]


def connected_network(rng):
    heads, met, factors = rng.sample(range(len(HEADS)), rng.randint(1, 3)), [-1], []
    free = rng.choice([[], [], [0], [0, 1]])
    for head in rng.choices(heads, k=rng.randint(2, 6)):
        others = [*met, *free, *[-1 - len(met)] * (2 if len(met) < 5 else 0)]
        indices = [rng.choice(met), *rng.choices(others, k=HEADS[head][0] - 1)]
        rng.shuffle(indices)
        met += {i for i in indices if i < 0 and i not in met}
        factors.append((head, tuple(indices)))
    return factors


@pytest.mark.parametrize("seed", range(12))
def test_the_labelling_is_a_renaming_that_does_not_depend_on_the_names(seed):
    rng = random.Random(seed)
    for factors in (connected_network(rng) for _ in range(50)):
        every = renamings(factors)
        network = canonical(factors, lambda head: HEADS[head][1])

        assert any(list(network[0]) == sorted(disguised(factors, names, min)) for names in every)
        for names in rng.choices(every, k=3):
            other = rng.sample(disguised(factors, names, rng.choice), len(factors))
            assert canonical(other, lambda head: HEADS[head][1]) == network


def chain(head, *indices):
    return [(head, pair) for pair in pairwise(indices)]


LONG = range(-60, 0)
# A network, and how often its labelling may look at each factor.
EFFORTS = {
    "a word": (chain(0, 0, *LONG, 1), 3),
    "a word times a vector": ([*chain(0, 0, *LONG), (2, (-1,))], 3),
    "a row from a word": ([*chain(0, 0, *LONG), *chain(0, -61, -1)], 3),
    "a symmetric word": (chain(1, 0, *LONG, 1), 4),
    "a word through three-legged heads": ([(3, (k, k + 1, k + 1)) for k in LONG], 3),
    "a trace with a lone factor": ([*chain(0, *LONG), (5, (-1, -60))], 5),
    "a trace with a lone loop": ([*chain(0, *LONG, -60), (5, (-1, -1))], 5),
    "a quadratic form in a power": ([(2, (-60,)), *chain(0, *LONG), (2, (-1,))], 6),
    "the trace of a power": (chain(0, *LONG[-12:], -12), 70),
    "a complete graph": ([(1, pair) for pair in combinations(range(-7, 0), 2)], 300),
    "a star": ([(0, (-8, k)) for k in range(-7, 0)], 300),
}


@pytest.mark.parametrize("name", EFFORTS)
def test_long_words_and_symmetric_networks_take_little_work(name):
    factors, allowed = EFFORTS[name]
    symmetries = Mock(side_effect=lambda head: HEADS[head][1])

    _canonical(tuple(factors), SimpleNamespace(__getitem__=symmetries))  # `canonical` asks once for each head

    assert symmetries.call_count <= allowed * len(factors), symmetries.call_count / len(factors)


def test_labelling_stops_when_the_time_is_up():
    with pytest.raises(OutOfTime), time_limit(-1):
        canonical(chain(0, -1, -2, -3, -1), lambda _: ())
