"""Comparisons of indices, and sums over a part of an axis, have their values at every small size."""

from itertools import product

import pytest
from grid_values import GridValues
from transcripts import transcript

import symeig as s
from scripts.random_claims.oracle import Oracle
from scripts.random_claims.values import array, table
from symeig import delta, index, sum_over
from symeig.core.building import node
from symeig.kernel.normal_form import Normaliser
from symeig.kernel.windows import over_whole_axes

n, k = s.size("n"), s.natural("k")
i, j, x, y, f = index("i", n), index("j", n), s.vector("x", n), s.vector("y", n + 5), s.function("f", s.scalar("t"))
zero, one = s.as_term(0), s.as_term(1)


def points(term):
    for size, count in product((1, 3, 6), (0, 2)[: 1 + (k in term.symbols)]):
        point = {n: array([[size]]), k: array([[count]]), f: lambda at: at * at + 3}
        point |= {x: table(size, 1, lambda p, _: 7**p), y: table(size + 5, 1, lambda p, _: 3**p + 1)}
        for at in product(*(range(size if each in term.symbols else 1) for each in (i, j))):
            yield point | {i: array([at[:1]]), j: array([at[1:]])}


def has_its_value(term):
    normaliser = Normaliser()
    grid = normaliser.form(term)
    return all((GridValues(normaliser, at).of(grid) == Oracle(total=True).value(term, at)).all() for at in points(term))


def below(left, right):
    return node("below", left, right)


PAIRS = [(i + shift, j) for shift in (-4, -2, -1, 0, 1, 3, 4)] + [
    (i + 1, j + 1),
    (i + 1, j + 2),
    (2 * i, j),
    (i + j, n),
]
PAIRS += [
    (i, zero),
    (i, one),
    (i, n),
    (i, n - 1),
    (i, n - 2),
    (k, zero),
    (k, one),
    (k + 1, i),
    (2 * i, n),
    (2 * i, one),
]


@pytest.mark.parametrize("compare", [below, delta])
@pytest.mark.parametrize("pair", PAIRS, ids=str)
def test_a_comparison_has_its_value(compare, pair):
    assert has_its_value(compare(*pair)) and has_its_value(compare(*pair[::-1]))


def over(length, body):
    return sum_over(p := index("p", length), body(p))


SUMS = [
    over(i, lambda p: x[p]),
    over(i + 1, lambda p: x[i - p]),
    over(n - i, lambda p: x[i + p] * f(p)),
    over(n - 1, lambda p: x[p + 1] - x[p]),
    over(n - 1, lambda p: (x[p + 1] - x[p]) ** 2 / 2),
    over(n - 1, lambda p: -((x[p + 1] + x[p]) ** 3).T),
    over(n - 2, lambda p: x[p + 1]),
    over(n, lambda p: x[n - 1 - p] * y[p]),
    *(over(n, lambda p, shift=shift: y[p + shift] * x[p]) for shift in (0, 2, 5)),
    over(n + 1, lambda p: y[p + 4]),
    over(i - j, f),
    over(i + j - 1, f),
    over(k - 2, f),
    over(-i, f),
    over(i, lambda p: over(p, lambda q: x[q]) * p),
]


@pytest.mark.parametrize("term", SUMS, ids=str)
def test_a_sum_over_part_of_an_axis_has_its_value(term):
    assert has_its_value(term)


G = s.function("G", j)
EQUAL = [
    (below(i, n), one),
    (below(n - 1, i), zero),
    (below(i, i), zero),
    (below(zero, i), 1 - delta(i, 0)),
    (below(i, one), delta(i, 0)),
    (below(i, n - 1), 1 - delta(i, n - 1)),
    (below(n - 2, i), delta(i, n - 1)),
    (below(i, j + 1), below(i, j) + delta(i, j)),
    (below(i + 1, j), below(i, j) - delta(i + 1, j)),
    (below(i, j + 3), below(i, j + 2) + delta(i, j + 2)),
    (below(i, j + 1) * x[i], below(i, j) * x[i] + delta(i, j) * x[j]),
    (below(k, j + 1), below(k, j) + delta(k, j)),
    (delta(i + 1, j + 1), delta(i, j)),
    (delta(2 * i, 2 * i + 1), zero),
    (delta(i + n, i + 1), delta(n, 1)),
    (over(n - 1, lambda p: x[p + 1] - x[p]), x[n - 1] - x[0]),
    (over(n - 1, lambda p: G(p + 1) - G(p)), G(n - 1) - G(0)),
    (over(n - 1, lambda p: -((x[p + 1] - x[p]) / 2).T), (x[0] - x[n - 1]) / 2),
    (over(n - 1, lambda p: (x[p + 1] - x[p]) ** 2 + 2 * x[p] * (x[p + 1] - x[p])), x[n - 1] ** 2 - x[0] ** 2),
    (over(n, lambda p: x[n - 1 - p]), sum_over(j, x[j])),
    (over(i + 1, lambda p: x[i - p]), over(i, lambda p: x[p]) + x[i]),
    (over(n - i, lambda p: x[i + p]), sum_over(j, below(i, j + 1) * x[j])),
    (over(i, f), sum_over(j, below(j, i) * f(j))),
    (over(n - 1 - i, f), sum_over(j, below(j, n - 1 - i) * f(j))),
    (over(n + 2, lambda p: y[p + 3]), over(n + 5, lambda p: y[p]) - y[0] - y[1] - y[2]),
    (over(n + 2, lambda p: y[p]), over(n + 5, lambda p: y[p]) - y[n + 2] - y[n + 3] - y[n + 4]),
]


@pytest.mark.parametrize(("left", "right"), EQUAL, ids=str)
def test_two_spellings_of_a_range_share_a_normal_form(left, right):
    normaliser = Normaliser()

    assert normaliser.form(left) == normaliser.form(right)


def widened(length, body):
    variable = index("p", length)
    return over_whole_axes(variable, body(variable), lambda start, length, side: start is zero and length is side)


test_windows = transcript(__file__, "windows.txt", widened=widened)
