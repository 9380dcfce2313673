"""The two translations of complex matrices into real ones keep the value of each term."""

import random

import numpy as np
import pytest
from transcripts import transcript

import symeig as s
from scripts.random_claims import values as v
from scripts.random_claims.oracle import Oracle
from scripts.random_claims.points import random_point
from symeig.kernel import Rejected
from symeig.kernel.algebra import combine
from symeig.kernel.cited import cite
from symeig.kernel.logic import assume, conjoin, conjunct, discharge, instantiate
from symeig.kernel.transfer import transfer
from symeig.operators.complex_parts.conjugates import Conjugates
from symeig.operators.complex_parts.laws import holds_over_complex_numbers
from symeig.operators.complex_parts.real_form import _RealForm

n, m = s.sizes("n m")
W, Z, w = s.matrix("W", n, n, complex=True), s.matrix("Z", n, m, complex=True), s.vector("w", n, complex=True)
z, a, b, A, x = s.scalar("z", complex=True), s.scalar("a"), s.scalar("b"), s.matrix("A", n, n), s.vector("x", n)
ARRAYS = [W.H @ Z - a * Z, W.T @ s.conj(w), w.H @ W, w.T @ A, w @ w.H, z * W, W / z, W / (w.H @ w), W**2, s.conj(W.I)]
ARRAYS += [
    s.identity(n) + s.zeros(n, n),
    s.hadamard(W, W).H,
    s.re(W) + s.im(W).T,
    s.named("Q", W.T),
    x + s.IMAGINARY_UNIT * x,
]
SCALARS = [
    w.H @ W @ w,
    w.T @ x,
    s.trace(W.H @ W) / a,
    s.norm(Z) ** 2 - s.norm(w) ** 2,
    z * z,
    a * z - n,
    1 / z,
    z**2,
    a**3,
]
SCALARS += [
    s.im(z),
    s.re(s.trace(W)),
    s.conj(z).T,
    s.trace(z),
    s.det(W),
    abs(z) ** 2,
    s.sum_over(i := s.index("i", n), w[i]),
]


def points(term):
    return (random_point(random.Random(seed), [term, Z], largest=2) for seed in (0, 5))


@pytest.mark.parametrize("term", ARRAYS + SCALARS, ids=str)
def test_a_term_in_symbols_and_their_conjugates_has_its_value(term):
    twins, oracle = Conjugates(term), Oracle(total=True)
    plain, conjugated = twins.of(term, False), twins.of(term, True)

    assert not plain.is_complex and not conjugated.is_complex
    for point in points(term):
        meant = {name: oracle.value(s.conj(of) if bar else of, point) for name, (of, bar) in twins.meanings.items()}
        assert oracle.is_zero(oracle.value(plain, point | meant) - oracle.value(term, point))
        assert oracle.is_zero(oracle.value(conjugated, point | meant) - oracle.value(s.conj(term), point))


def in_real_form(oracle, term, point):
    real, imaginary = (oracle.value(part(term), point) for part in (s.re, s.im))
    whole = np.block([[real, -imaginary], [imaginary, real]])
    is_row, is_column = (side is s.as_term(1) for side in term.shape)
    return whole[: 1 if is_row else None, : 1 if is_column else None]


@pytest.mark.parametrize("term", [*ARRAYS, *SCALARS, s.rank(Z), s.rank(w)], ids=str)
def test_the_real_form_of_a_term_has_the_real_form_of_its_value(term):
    form, oracle = _RealForm(s.eq(term, term)), Oracle(total=True)
    translated = form.real_part(term) if term.is_scalar else form.array(term, False)

    for point in points(term):
        meant = {
            name: in_real_form(oracle, s.conj(of) if bar else of, point) for (of, bar), name in form._names.items()
        }
        meant |= {name: v.array([[2 * oracle.count(of, point)]]) for of, name in form._sizes.items() if of is not name}
        assert oracle.is_zero(oracle.value(translated, meant) - in_real_form(oracle, term, point))


def algebra(goal, context=None):
    return combine(goal, context or s.zeros(*goal.args[0].shape), (), (), (), ())


def through(theorem):
    """The same conclusion as without it, but by a proof in which it occurs."""
    return conjunct(conjoin(algebra(s.eq(a, a)), theorem), 0)


PROOFS = {
    "algebra": (lambda: algebra(s.eq(s.det(A.T), s.det(A))), True),
    "a law of any field": (lambda: through(cite("inverse")), True),
    "an instance about counts": (lambda: through(instantiate(cite("square"), ((a, n),))), True),
    "a law about counts": (lambda: through(cite("counting")), True),
    "the sign of a square": (lambda: through(cite("square")), False),
    "the sign of a sum": (lambda: through(cite("nonnegative_sum")), False),
    "a root": (lambda: through(discharge(s.sqrt(a) > 0, assume(s.sqrt(a) > 0))), False),
    "a root behind a definition": (lambda: through(assume(abs(a) > 0)), False),
    "a root in a context": (lambda: algebra(s.eq(a, a), s.sqrt(b)), False),
}


@pytest.mark.parametrize("name", PROOFS)
def test_only_a_proof_without_the_order_of_the_reals_holds_of_complex_numbers(name):
    prove, holds = PROOFS[name]

    assert holds_over_complex_numbers(prove()) is holds


def test_a_transfer_is_cited_and_keeps_the_range_of_an_index():
    r = s.index("r", s.natural("k"))
    theorem = transfer("any_field", s.eq(r, r), algebra(s.eq(r, r)))

    assert (theorem.cited, theorem.hypotheses) == ({"any_field"}, {r < s.natural("k")})
    with pytest.raises(Rejected, match="real numbers alone"):
        transfer("any_field", a * a >= 0, cite("square"))


test_translations = transcript(__file__, "translations.txt")
