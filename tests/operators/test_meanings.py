"""The families' definitions agree with an evaluator that knows none of them, and wrong shapes are refused."""

import random
from contextlib import suppress

import pytest

import symeig as s
from scripts.random_claims.oracle import Oracle, Undefined
from scripts.random_claims.points import random_point
from symeig.core.definitions import parts, unfold
from symeig.core.existence import conditions

n, m = s.sizes("n m")
A, X, x, a, i = s.matrix("A", n, n), s.matrix("X", n, m), s.vector("x", n), s.scalar("a"), s.index("i", n)
z, Z, k = s.scalar("z", complex=True), s.matrix("Z", n, m, complex=True), s.natural("k")

DEFINED = [
    s.det(a),
    s.norm(X),
    s.norm(Z),
    abs(a),
    abs(z),
    s.norm(x) ** 2,
    abs(a) ** 4,
    abs(a) ** 6,
    s.min_over(i, x[i]),
]
DEFINED += [s.spectral_radius(A), s.re(Z), s.im(Z), s.im(X), s.conj(X), X.H, s.invertible(A)]
DEFINED += [s.logistic(a), s.tanh(a), s.exp(x.T), s.logistic(X), s.hadamard_quotient(X, X @ X.T @ X)]
DEFINED += [f(whole) for f in (s.softmax, s.log_sum_exp) for whole in (x, x.T, X)]
COMPLEX = [s.exp(z), s.conj(Z), Z.H, s.hadamard(Z, Z), s.hadamard(X, Z), s.spectrum(A)]
W = s.matrix("W", n, n, complex=True)
COMPLEX += [z.I, s.det(z), W**0, W**-2, W**k, W.I, s.det(W), Z @ Z.H @ W @ Z]
DEFINED += [s.hermitian(W), s.hermitian(W + W.H), s.unitary(W), s.full_rank(Z), z >= 1, z * s.conj(z) < 4 + z - z]


def holds_at_numbers(formula):
    rng, found = random.Random(str(formula)), []
    for _ in range(12):
        with suppress(Undefined):
            found.append(Oracle(total=True).holds(formula, random_point(rng, [formula])))
    return len(found) > 5 and all(found)


@pytest.mark.parametrize("term", DEFINED, ids=str)
def test_a_definition_has_the_value_of_its_operator(term):
    assert holds_at_numbers((s.iff if term.is_formula else s.eq)(term, unfold(term)))


@pytest.mark.parametrize("term", COMPLEX, ids=str)
def test_a_complex_value_is_made_of_its_parts(term):
    real, imaginary = parts(term)

    assert not real.is_complex and not imaginary.is_complex
    assert holds_at_numbers(s.eq(term, real + s.IMAGINARY_UNIT * imaginary))


def test_an_odd_power_of_a_norm_and_a_power_of_anything_else_are_no_definitions():
    assert not any(map(unfold, (s.norm(x) ** 3, abs(a) ** k, s.sin(a) ** 2, s.det(A), s.re(s.spectrum(A)))))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (a, "there is v ∈ ℝⁿ such that v ≠ 0 and Av = av"),
        (z, "there are u, v ∈ ℝⁿ such that u + iv ≠ 0 and A(u + iv) = z(u + iv)"),
    ],
)
def test_an_eigenvalue_has_an_eigenvector_of_its_own_field(value, words):
    assert str(unfold(s.eigenvalue(value, A))).replace(" ", "") == words.replace(" ", "")


def test_logarithms_and_roots_say_where_they_exist():
    needs = {s.log(a): [a > 0], s.sqrt(a): [a >= 0], s.sqrt(A): [s.positive_semidefinite(A)]}
    needs |= {s.log(0): [s.as_term(0) > 0], s.sqrt(-1): [s.as_term(-1) >= 0]}
    needs |= {term: [] for term in (s.log(s.HALF), s.sqrt(s.HALF), s.sqrt(k))}

    assert {term: list(conditions(term)) for term in needs} == needs


@pytest.mark.parametrize(
    "build",
    [
        *(lambda f=f: f(X) for f in (s.det, s.sqrt, s.spectrum, s.spectral_radius)),
        lambda: s.log(A),
        lambda: abs(x),
        lambda: s.entrywise(lambda t: t * x, x),
        lambda: s.hadamard_quotient(A, X),
        *(lambda f=f: f(i, x) for f in (s.product_over, s.max_over, s.min_over)),
        lambda: s.max_over(s.index("j", k), a),
        lambda: s.hadamard(A, X),
        lambda: s.eigenvalue(x, A),
        lambda: s.eigenvalue(a, X),
    ],
)
def test_an_argument_of_the_wrong_shape_is_refused(build):
    with pytest.raises(s.ShapeError):
        build()


def test_an_eigenvector_is_complex_if_the_matrix_is_and_is_no_symbol_of_the_claim():
    v, W = s.vector("v", n), s.matrix("W", n, n, complex=True)

    assert str(unfold(s.eigenvalue(a, W))).startswith("there are u, v")
    assert v in unfold(s.eigenvalue(a, v @ v.T)).args[1].args[1].symbols - {unfold(s.eigenvalue(a, v @ v.T)).args[0]}


def test_the_exponential_of_a_complex_matrix_is_not_taken_entry_by_entry():
    assert parts(s.exp(W)) == (s.re(s.exp(W)), s.im(s.exp(W)))
