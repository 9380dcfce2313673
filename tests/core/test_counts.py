"""Counts are whole numbers, and what is said of their order is true of every value of their symbols."""

import random
from itertools import product as choices

import pytest

import symeig as s
from symeig.core.counts import at_most, constant, difference, factors, is_dimension, linear, product, total

m, n, k = s.size("m"), s.size("n"), s.natural("k")
i = s.index("i", n)
j, r = s.index("j", i + 1), s.index("r", k + 2)
POINTS = [
    {m: a, n: b, k: c, i: d, j: e, r: f}
    for a, b, c in choices((1, 2, 30), (1, 2, 30), (0, 30))
    for d in {0, b - 1}
    for e, f in choices({0, d}, (0, c + 1))
]


def value(term, point):
    if term.is_symbol or term.op == "number":
        return point[term] if term.is_symbol else term.data
    first, *others = (value(arg, point) for arg in term.args)
    for other in others:
        first = first + other if term.op == "add" else first * other if term.op == "mul" else first**other
    return -first if term.op == "neg" else first


def random_count(rng, atoms):
    return sum((rng.choice([1, 1, -1, 2]) * atom for atom in rng.sample(atoms, 2)), s.as_term(rng.randint(-2, 2)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("has_products", [False, True])
def test_the_order_of_counts_is_sound_and_without_products_it_is_complete(seed, has_products):
    rng = random.Random(seed)
    atoms = [m, n, k, *([m * n, n**2, (n + 1) * (m - 1)] if has_products else [i, j, r])]
    for _ in range(25):
        small, large, margin = random_count(rng, atoms), random_count(rng, atoms), rng.randint(0, 1)
        gaps = [value(large, point) - value(small, point) for point in POINTS]

        assert all(
            value(difference(large, small), point) == gap for point, gap in zip(POINTS[::9], gaps[::9], strict=True)
        )
        assert total(small, large) is total(large + small)
        assert not at_most(small, large, int(min(gaps)) + 1)
        assert has_products or at_most(small, large, margin) == (min(gaps) >= margin)


def test_a_product_of_sizes_is_at_least_each_of_them():
    assert at_most(n, m * n) and at_most(m + n, m * n + 1) and at_most(n, n**2) and at_most(m * n, m * n + k)
    assert at_most(m * n, n * m) and at_most(i, m * n, 1) and is_dimension(m * n + 1)
    assert not at_most(m * n, n) and not at_most(n, m * n, 1) and not at_most(n + 1, m * n + k)


def test_a_count_has_one_spelling():
    assert str(total(2 - k + n * m * n * 3 - m + i + n)) == "i + 3mn² + n − k − m + 2"
    assert product(n, m + 1) is total(n + m * n) and product() is s.as_term(1)
    assert factors(product(n, m, n)) == [m, n, n]
    assert [constant(term) for term in (n - n, 2 * (n + 1) - n * 2, n, s.HALF)] == [0, 2, None, None]


@pytest.mark.parametrize(
    "term",
    [
        s.HALF,
        k * n,
        k * k,
        i * n,
        n**9,
        n**0,
        n**-1,
        n**k,
        n / 1,
        n + s.HALF,
        s.HALF * n,
        n * s.HALF,
        n**8 * m,
        s.as_term(2) ** 2,
    ],
    ids=str,
)
def test_nothing_else_is_a_count(term):
    assert linear(term) is None
    assert not at_most(term, term) and not at_most(s.as_term(0), term) and not at_most(term, n**8)
    with pytest.raises(s.ShapeError):
        total(term)


def test_sizes_multiply_up_to_a_limit():
    assert linear(n**8) and linear(n**7 * m) and linear(k**1)
    with pytest.raises(s.Unsupported):
        product(n**8, n)
