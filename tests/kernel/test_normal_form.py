"""The normal form has the value of its term, and for polynomials it decides equality."""

import random
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from grid_values import GridValues
from hypothesis import HealthCheck, Phase, given, reject, settings
from hypothesis import strategies as st

import symeig as s
from scripts.random_claims.oracle import Oracle, Undefined
from scripts.random_claims.points import random_point
from scripts.random_claims.terms import KINDS, POLYNOMIAL, Terms, k, m, n
from scripts.random_claims.values import array, table
from symeig import block, delta, derivative, det, exp, identity, ones, sum_over
from symeig.core.building import multiply
from symeig.core.counts import integer, product, total
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import fresh
from symeig.core.term import BINDERS, ONE, free_symbols, subterms
from symeig.kernel.digits import Digits, simpler
from symeig.kernel.normal_form import Normaliser

A, B, X = s.matrix("A", n, n), s.matrix("B", n, n), s.matrix("X", n, m)
x, y, u, a, b, t = s.vector("x", n), s.vector("y", n), s.vector("u", m), *map(s.scalar, "abt")
i, j, h, r = s.index("i", n), s.index("j", n), s.index("h", n), s.index("r", k)
FOUR = i, j, h, s.index("l", n)
G, f = s.matrix("G", 3, 3), s.function("f", a, b)
TWO, THREE, BOTH = integer(2), integer(3), total(n, m)
BLOCKS = {BOTH: (n, m)}
HALVES = {total(2 * n): (n, n)}
ENTRIES = {TWO: (ONE, ONE), THREE: (ONE, ONE, ONE)}
LAST = {n: (total(n - 1), ONE), total(k + 1): (k, ONE)}
# Cuts, the symmetric and the diagonal symbols, and the lengths that terms are built over.
SETTINGS = {
    "whole": (BLOCKS, [], [], (n, n, m, ONE)),
    "absorbed": (BLOCKS, [A], [B], (n, n, ONE)),
    "cut": ({**LAST, BOTH: (n, m)}, [A], [B], (n, n, m)),
    "entries": ({**BLOCKS, TWO: (ONE, ONE), THREE: (TWO, ONE)}, [], [], (TWO, THREE, n)),
}
seeds = st.sampled_from(range(10_000)).map(random.Random)  # `integers` would vary with the modules that are loaded


def examples(count):
    unhurried = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow, HealthCheck.filter_too_much]}
    return settings(max_examples=count, derandomize=True, database=None, phases=[Phase.generate], **unhurried)


@contextmanager
def only_if_small():
    """Passes over a random term that has no normal form, or one too large to evaluate quickly."""
    try:
        with patch.multiple("symeig.kernel.polynomials", MAX_MONOMIALS=40, MAX_FACTORS=9):
            yield
    except (Undefined, s.Unsupported, s.LimitExceeded, s.ShapeError):  # the last, if a cut puts xᵢ₊₁ past the end
        reject()


def agrees(rng, term, cuts=BLOCKS, symmetric=(), diagonal=()):
    normaliser, oracle = Normaliser(cuts, symmetric, diagonal), Oracle(total=True)
    grid = normaliser.form(term)
    point = random_point(rng, [term, X], [*map(s.symmetric, symmetric), *map(s.diagonal, diagonal)])
    assert grid.shape == term.shape and all(grid.blocks.values())
    return oracle.is_zero(oracle.value(term, point) - GridValues(normaliser, point).of(grid))


def is_identified(left, right, *setting):
    normaliser = Normaliser(*setting)
    return normaliser.form(left) == normaliser.form(right)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("kind", KINDS)
@examples(12)
@given(seeds)
def test_the_normal_form_has_the_value_of_its_term(kind, setting, rng):
    *absorbed, lengths = SETTINGS[setting]
    terms = Terms(rng, (kind, kind, "entries", rng.choice(KINDS)), lengths)
    term = terms.real(terms(terms.length(), rng.choice([ONE, *lengths]), depth=2 if setting == "entries" else 3))
    with only_if_small():
        assert agrees(rng, term, *absorbed)


# Digits that stand side by side in one number and apart in another, or in nothing but a number.
DIGITS = [
    s.kron(identity(m), ones(n, 1) @ x.T),
    s.kron(ones(m, 1) @ u.T, identity(n)),
    ones(1, m * n) @ s.kron(ones(m, 1), x),
    ones(1, m * n) @ s.kron(identity(m), ones(n, n)) @ s.kron(ones(m, 1), ones(n, 1)),
    s.kron(identity(m), s.kron(identity(n), A)) @ s.kron(identity(m * n), B),
    s.kron(s.kron(u, x), y).T @ s.kron(u, s.kron(y, y)),
]


@pytest.mark.parametrize("term", DIGITS, ids=str)
def test_digits_are_joined_only_where_they_always_stand_together(term):
    assert all(agrees(random.Random(seed), term) for seed in range(6))


def test_only_summed_digits_that_always_stand_together_are_joined():
    pair = (-1, n), (-2, m)

    assert simpler([Digits(0, (*pair, (2, n))), Digits(1, ((3, m), *pair))], (), {}) == [
        Digits(0, ((-3, product(n, m)), (2, n))),
        Digits(1, ((3, m), (-3, product(n, m)))),
    ]
    assert simpler([Digits(1, (*pair, *pair))], (), {}) == [Digits(1, ((-3, product(n, m)),) * 2)]
    assert simpler([Digits(1, ((0, n), (-1, m)))], (), {}) is None


def test_two_spellings_of_a_number_are_parted_where_their_bases_agree():
    one, other = Digits(0, ((1, n), (2, m), (3, n))), Digits(0, ((4, n), (5, n), (6, m)))

    assert simpler([one, other], (), {})[1:] == [
        Digits(-1, ((1, n),)),
        Digits(-1, ((4, n),)),
        Digits(-2, ((2, m), (3, n))),
        Digits(-2, ((5, n), (6, m))),
    ]


def test_a_kronecker_product_is_cut_as_its_factors_are():
    with pytest.raises(s.Unsupported, match="do not line up"):
        Normaliser({product(n, m): (total(n * m - 1), ONE)}).form(s.kron(x, u))


def test_blocks_of_a_kronecker_product_that_interleave_are_refused():
    z, pieces = s.vector("z", BOTH), tuple(product(outer, inner) for outer in (n, m) for inner in (n, m))

    with pytest.raises(s.Unsupported, match="do not line up"):
        Normaliser({**BLOCKS, product(BOTH, BOTH): pieces}).form(s.kron(z, z))


def shuffled(rng, term):
    """The same term with its summands and scalar factors in another order, and other names for its indices."""
    if term.is_symbol:
        return term
    args = [shuffled(rng, arg) for arg in term.args]
    if term.op in ("add", "hadamard", "dot", "delta"):
        rng.shuffle(args)
    elif term.op == "mul":
        for factor in [arg for arg in args if arg.is_scalar]:
            args.remove(factor)
            args.insert(rng.randint(0, len(args)), factor)
    for place in range(count := BINDERS.get(term.op, 0)):
        taken = [symbol for symbol in subterms(*args) if symbol.is_symbol]
        new = fresh(s.index(rng.choice("abc"), args[place].args[0]), taken)
        args[place], args[count] = new, substitute(args[count], {args[place]: new})
    if term.op == "sum" and args[1].op == "sum":
        return sum_over((args[1].args[0], args[0]), args[1].args[1])
    return rebuild(term, tuple(args))


@examples(100)
@given(seeds)
def test_shuffling_factors_and_renaming_indices_change_nothing(rng):
    terms = Terms(rng, (*POLYNOMIAL, *POLYNOMIAL, "quotients", "powers", "functions"))
    term = terms(terms.length(), terms.length(), depth=3)

    with only_if_small():
        assert is_identified(term, shuffled(rng, term))


def contraction(rng):
    """A random product of entries, summed over its indices. Two of these are often the same in disguise."""
    indices = rng.sample([i, j, h], rng.randint(2, 3))
    heads = [lambda p, q: A[p, q], lambda p, q: A[p, q], rng.choice([delta, lambda p, q: x[p] * A[q, q]])]
    first, second, third = (head(rng.choice(indices), rng.choice(indices)) for head in heads)
    return sum_over(indices, first * second * third)


def generic_point(rng, terms, sizes):
    point = {size: array([[value]]) for size, value in zip((n, m), sizes, strict=True)}
    for symbol in (symbol for symbol in free_symbols(*terms) if symbol.op == "real"):
        point[symbol] = table(*Oracle().shape(symbol, point), lambda *_: rng.randint(-999, 999))
    return point


@examples(12)
@given(seeds)
def test_polynomials_have_one_normal_form_exactly_when_no_instance_tells_them_apart(rng):
    terms = [contraction(rng) for _ in range(14)] + [Terms(rng, POLYNOMIAL)(depth=2) for _ in range(6)]
    points = [generic_point(rng, terms, sizes) for sizes in ((3, 2), (4, 3))]
    normaliser = Normaliser()

    forms = [tuple(sorted(normaliser.form(term).scalar.items())) for term in terms]
    numbers = [tuple(round(Oracle().number(t, point), 9) for point in points) for t in terms]  # roots are rounded

    assert len(set(forms)) == len(set(numbers)) == len(set(zip(forms, numbers, strict=True)))


SAME = [
    (sum_over(i, a), n * a),
    (sum_over(r, a), k * a),
    (sum_over(s.index("z", 3), a), 3 * a),
    (sum_over(i, delta(i, n - 1) + delta(0, i)), s.as_term(2)),
    (s.hadamard(x, y).T, s.hadamard(x.T, y.T)),
    (s.hadamard(x, y), s.hadamard(x.T, y.T).T),
    (s.sqrt(A.T) * s.log(a + b), s.sqrt(A).T * s.log(b + a)),
    (sum_over((i, j), 1 / (x[i] - y[j])), sum_over((i, j), 1 / (-y[i] + x[j]))),
    (sum_over(FOUR, exp(A[i, j] * B[h, FOUR[3]])), sum_over(FOUR, exp(A[FOUR[3], h] * B[j, i]))),
    (sum_over(s.index("z", 0), a), s.as_term(0)),
    (sum_over((i, j), delta(i, j)), n),
    (sum_over((i, j), delta(i, j) * delta(j, h) * x[i]), x[h]),
    (delta(i, j) * x[i], delta(j, i) * x[j]),
    (delta(i, j) * delta(j, h), delta(i, h) * delta(i, j)),
    (delta(i, j) ** 2, delta(i, j)),
    (delta(i, i), ONE),
    (delta(i, n), s.as_term(0)),
    (delta(n, i), s.as_term(0)),
    (delta(k, k), ONE),
    (delta(k, 2), delta(4, 2 * k)),
    (delta(s.index("z", 1), 0), ONE),
    (s.index("z", 1) * a, s.as_term(0)),
    (sum_over(i, delta(i, n - 1) * x[i]), x[n - 1]),
    (sum_over(i, delta(0, i) * x[i]), x[0]),
    (identity(n)[:, i].T @ x, x[i]),
    (s.from_entries((i, j), A[j, i]), A.T),
    (s.diag(x) @ ones(n), x),
    (s.hadamard(s.diag(A @ x), s.diag(B @ y)), s.diag(s.hadamard(A @ x, B @ y))),
    (s.hadamard(s.hadamard(A @ B, identity(n)), B @ A), s.hadamard(s.hadamard(A @ B, B @ A), identity(n))),
    (s.sin(A[i, j] + A[j, i]) * s.sin(x[i] * y[j] * x[h]), s.sin(x[h] * y[j] * x[i]) * s.sin(A[j, i] + A[i, j])),
    (A**5, A @ A @ A @ A @ A),
    (A**0, identity(n)),
    (A**-2, A.I @ A.I),
    (A.T.I, A.I.T),
    (det(A.T), det(A)),
    (exp(A.T), exp(A).T),
    ((A.T) ** k, (A**k).T),
    ((A + A.T).I.T, (A + A.T).I),
    (exp(x[i] + x[j]), exp(x[j] + x[i])),
    (sum_over((i, j), exp(x[i] - x[j]) * y[i]), sum_over((j, i), exp(x[j] - x[i]) * y[j])),
    (sum_over((i, j), exp(x[i] * x[j]) * A[i, j]), sum_over((i, j), exp(x[i] * x[j]) * A[j, i])),
    (1 / (a * b), (1 / a) * (1 / b)),
    (1 / (1 / a), a),
    (1 / (1 / (x[i] - y[j])), x[i] - y[j]),
    (1 / (2 * a + 2 * b), 1 / (a + b) / 2),
    (1 / (b - a), -(1 / (a - b))),
    (1 / ((a + 1) * (b + 1) ** 2), (1 / (a + 1)) * (1 / (b + 1)) ** 2),
    (a / (b - b), s.as_term(0)),
    (a.I, 1 / a),
    (s.max_over(i, x[i]), s.max_over(j, x[j])),
    (s.product_over(s.index("z", 1), a), a),
    (derivative(f(a, b), a, t), derivative(f(t, b), t)),
    (s.re(s.spectrum(A + A)), s.re(s.spectrum(2 * A))),
]
DIFFERENT = [
    (A @ B, B @ A),
    (A.I.T, A.I),
    (exp(A).T, exp(A)),
    (a / a, ONE),
    (a ** s.as_term(1 / 4), ONE),
    (a**b, b**a),
    (1 / (x.T @ x), sum_over(i, 1 / x[i] ** 2)),
    (1 / sum_over(i, 1 / x[i]), sum_over(i, x[i])),
    (1 / sum_over(i, y[i] / x[i]), sum_over(i, x[i] / y[i])),
    (1 / exp(a), a),
    (1 / (x.T @ y * a) ** k, ONE),
    (delta(i, n - 1), s.as_term(0)),
    (delta(0, i), s.as_term(0)),
    (delta(i, s.index("z", m)), ONE),
    (x[0], x[n - 1]),
    (sum_over(i, delta(i, n - 2)), ONE),
    (sum_over(i, x[n - 1 - i]), n * x[n - 1 - i]),
    (sum_over(s.index("z", m), x[s.index("z", m)]), sum_over(i, x[i])),
    (sum_over(i, delta(i, s.index("z", m))), ONE),
    (sum_over(i, X[i - 1, :]), sum_over(i, X[i, :])),
    (x[i] * x[j] * exp(x[i] + y[h]), x[i] * x[j] * exp(x[i] + y[j])),
    (1 / multiply(a, x.T, y), 1 / a),
    (1 / sum_over(i, 1 / (x[i] - y[j])), sum_over(i, x[i] - y[j])),
    (x[k], x[0]),
    (x[i + 1], x[i]),
    (sum_over(i, i), sum_over(r, r)),
    (sum_over(i, a), sum_over(s.index("i", m), a)),
    (sum_over(i, x[i] * sum_over(i, y[i])), sum_over(i, x[i] * y[i])),
    (exp(x[i] - x[j]), exp(x[j] - x[i])),
    (f(a, b), f(b, a)),
    (f(a, b), s.function("g", a, b)(a, b)),
    (derivative(f(a, b), a), derivative(f(a, b), b)),
    (derivative(a * b, a, t), derivative(a * b, a, b)),
    (s.re(s.spectrum(A)), s.im(s.spectrum(A))),
    (s.PI, ONE),
    (s.sin(a), s.cos(a)),
]
CUT = [
    (block([[A, X]]) @ block([[x], [u]]), A @ x + X @ u, BLOCKS),
    (block([[A, X], [X.T, 0]])[n:, :n], X.T, BLOCKS),
    (block([[x], [u]])[n + s.index("z", m)], u[s.index("z", m)], BLOCKS),
    (block([[x], [u]])[n], u[0], BLOCKS),
    (block([[A, X], [X.T, 0]]).T.I, block([[A, X], [X.T, 0]]).I.T, BLOCKS),
    (block([[identity(n), 0], [0, identity(m)]]), identity(BOTH), BLOCKS),
    (sum_over(z := s.index("z", BOTH), block([[x], [u]])[z] ** 2), x.T @ x + u.T @ u, BLOCKS),
    (sum_over(z := s.index("z", k + 1), z), sum_over(r, r) + k, LAST),
    (s.product_over(z, f(z, a)), s.product_over(r, f(r, a)) * f(k, a), LAST),
    (det(block([[a, b], [t, 1]])), a - b * t, ENTRIES),
    (block([[a, b], [0, 1]]).I, block([[1, -b], [0, a]]) / a, ENTRIES),
    (s.adjugate(block([[a, b], [t, 1]])), block([[1, -b], [-t, a]]), ENTRIES),
    (det(G @ G), det(G) ** 2, ENTRIES),
    (det(2 * identity(8)), s.as_term(256), {integer(8): (ONE,) * 8}),
    (G[1:, :2][1, 1], G[2, 1], ENTRIES),
    (((K := s.matrix("K", 2 * n, 2 * n)) + K.T).I.T, (K + K.T).I, HALVES),
    (exp((P := block([[A, 0 * A], [0 * A, 0 * A]])) + (Q := block([[0 * A, 0 * A], [0 * A, B]]))), exp(Q + P), HALVES),
]


@pytest.mark.parametrize("case", [*SAME, *CUT], ids=str)
def test_terms_that_are_equal_by_plain_algebra_share_a_normal_form(case):
    left, right, *cuts = case

    assert is_identified(left, right, *cuts)
    assert all(agrees(random.Random(seed), left, *cuts) for seed in range(4))


@pytest.mark.parametrize(("left", "right"), DIFFERENT, ids=str)
def test_terms_that_may_differ_do_not(left, right):
    assert not is_identified(left, right)
    assert all(agrees(random.Random(seed), left) for seed in range(8))


@pytest.mark.parametrize("cuts", [{}, LAST])
def test_properties_are_absorbed_but_do_not_reach_the_variable_of_a_derivative(cuts):
    setting = cuts, [A], [B]

    assert is_identified(A.T, A, *setting) and is_identified(B.T, B, *setting)
    assert is_identified(B @ s.diag(x), s.diag(x) @ B, *setting)
    assert not is_identified(A @ s.diag(x), s.diag(x) @ A, *setting)
    assert not is_identified(derivative(x.T @ A @ y, A), derivative(x.T @ A.T @ y, A), *setting)


def test_a_symmetric_matrix_in_blocks_has_each_mirror_the_other():
    normaliser = Normaliser(HALVES, [K])

    assert normaliser.form(K[n:, :n]) == normaliser.form(K[:n, n:].T) != normaliser.form(K[:n, n:])
    assert all(agrees(random.Random(seed), K, HALVES, [K]) for seed in range(4))


@pytest.mark.parametrize("inner", [K, K.T, K + K.T], ids=str)
def test_a_block_of_an_inverse_beside_the_diagonal_is_not_symmetric(inner):
    corner = inner.I[:n, n:]

    assert not is_identified(corner, corner.T, HALVES)
    assert is_identified(corner.T, inner.T.I[n:, :n], HALVES)
    assert all(agrees(random.Random(seed), inner.I, HALVES) for seed in range(3))


def test_a_large_determinant_is_not_written_out():
    assert not is_identified(det(identity(9)), ONE, {integer(9): (ONE,) * 9})


def test_the_free_indices_of_a_form_are_known_with_their_ranges():
    normaliser = Normaliser()

    assert normaliser.free_ranges(normaliser.form(A @ X).blocks.values()) == {0: n, 1: m}


@pytest.mark.parametrize(
    "cuts",
    [
        {n: (n,)},
        {n: (n, integer(0))},
        {n: (m, ONE)},
        {n: (total(n - 2), TWO)},
        {n: (i, total(n - i))},
        {BOTH: (n + m - 1, ONE)},
    ],
    ids=str,
)
def test_a_cut_must_add_up_and_have_no_negative_or_moving_piece(cuts):
    with pytest.raises(s.Unsupported):
        Normaliser(cuts)


@pytest.mark.parametrize(
    ("term", "cuts"),
    [
        (block([[x], [u]]), {BOTH: (m, n)}),
        (block([[A, X]]), {}),
        (block([[x], [u]])[1:], BLOCKS),
        (sum_over(s.index("z", n - m), a), {}),
        (s.product_over(s.index("z", n - m), a), {}),
        (s.from_entries(s.index("z", 2), a), {TWO: (ONE, integer(0), ONE)}),
        (s.max_over(s.index("z", i + 1), a), {}),
        (s.IMAGINARY_UNIT, {}),
        (a > 0, {}),
    ],
    ids=str,
)
def test_what_has_no_safe_normal_form_is_refused(term, cuts):
    with pytest.raises(s.Unsupported):
        Normaliser(cuts).form(term)


def test_the_names_of_bound_variables_cannot_be_given_properties():
    with pytest.raises(s.Unsupported):
        Normaliser({}, [s.matrix("•0", n, n)])
