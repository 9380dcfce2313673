"""Ways in which a checker could come to call a falsehood proved, tried through the public interface."""

import dataclasses
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import symeig as s
from scripts.random_claims.judging import FAULTS, trial
from scripts.random_claims.oracle import Oracle
from scripts.random_claims.points import random_point
from symeig import Derivation, SymeigError, derivative, eq, exists, for_all, identity, ne, prove, sum_over
from symeig.core import limits
from symeig.core.existence import as_hypothesis
from symeig.kernel import Theorem, establishes
from symeig.kernel.logic import assume
from symeig.kernel.theorem import certificate, replay

n, m = s.sizes("n m")
k, i, j = s.natural("k"), s.index("i", n), s.index("j", n)
r = s.index("r", k)
A, B, U = s.matrix("A", n, n), s.matrix("B", n, n), s.matrix("U", n, m)
x, y, z = s.vector("x", n), s.vector("y", n), s.vector("z", n, complex=True)
a, b, c, t = map(s.scalar, "abct")
f, jacobian = s.function("f", t), derivative(U.T @ x, x)

# A false claim, and after it its hypotheses.
FALSEHOODS = {
    "cancelling what may be zero": [eq(a, b), eq(c * a, c * b)],
    "cancelling a singular matrix": [eq(x, y), eq(A @ x, A @ y)],
    "a value used under a derivative": [eq(derivative(t * t, t), 0), eq(t, 1)],
    "a function's value used under a derivative": [eq(derivative(f(t), t), 0), eq(f(t), 0)],
    "symmetry used under a derivative": [eq(derivative(x.T @ A @ y, A), y @ x.T), s.symmetric(A)],
    "a constraint used under a derivative": [eq(derivative(x.T @ x, x), 0), s.unit(x)],
    "a captured index": [eq(x[i] * sum_over(i, y[i]), sum_over(i, x[i] * y[i]))],
    "a shadowed index": [eq(sum_over(i, sum_over(i, x[i])), sum_over(i, x[i]))],
    "one entry taken for all": [eq(x, 0), eq(x[0], 0)],
    "two positions that meet at size one": [eq(identity(n)[0, n - 1], 0)],
    "a bound that fails at size one": [s.trace(identity(n)) > 1],
    "a power that may be the zeroth": [eq(s.zeros(n, n) ** k, 0)],
    "a sum that may be empty": [sum_over(r, s.exp(a)) > 0],
    "a witness from a range that may be empty": [exists(r, eq(r, r))],
    "a hypothesis over a range that may be empty": [a > 0, for_all(r, a > 0)],
    "a division inside a sum that may be empty": [ne(a, 0), eq(sum_over(r, 1 / a), 0)],
    "a tall matrix with orthonormal columns": [eq(U @ U.T, identity(n)), eq(U.T @ U, identity(m))],
    "a transpose on complex data": [eq(z.T @ z, s.norm(z) ** 2)],
    "a complex vector with square zero": [eq(z, 0), eq(z.T @ z, 0)],
    "a root of a square": [eq(s.sqrt(a * a), a)],
    "a witness at which a side does not exist": [exists(a, eq(1 / a, 0))],
    "a witness at which a power does not exist": [exists(a, eq(a, -1) & eq(s.as_term(0) ** a, 0))],
    "a witness at which a sequence does not exist": [exists(a, eq(a, 0) & s.tends_to(1 / a, 0, k))],
    "a sum of a series that has none": [exists(a, eq(a, s.series(k, 1 / (k + 1))))],
    "a bound on a derivative at a kink": [exists(a, a > derivative(s.maximum(t, 0), t, 0))],
    "a real value of a power that has none": [exists(a, eq(a, (-1) ** b))],
    "what would follow if a series had a sum": [b > 0, s.implies(exists(a, eq(a, s.series(k, 1))), b > 0)],
    "a root taken to exist everywhere": [f(a) ** 2 + a >= 0, for_all(t, eq(f(t), s.sqrt(t)))],
    "a quotient taken to be zero where it does not exist": [eq(f(0), 0), for_all(t, eq(f(t), 1 / t))],
    "a quotient taken to exist everywhere": [ne(a * f(a), 0), for_all(t, eq(f(t), 1 / t))],
    "a next entry taken to exist everywhere": [x[i] + i + 2 <= x[i] + n, eq(x[i + 1], x[i])],
    "a Jacobian with one row": [eq(s.det(jacobian.T @ jacobian), s.dot(U, U)), eq(m, 1)],
}


@pytest.mark.parametrize("name", FALSEHOODS)
def test_a_falsehood_is_not_proved(name):
    claim, *given = FALSEHOODS[name]

    assert prove(claim, given).status in ("refuted", "open")


def test_a_witness_is_found_where_a_series_a_derivative_or_a_power_does_exist():
    assert prove(exists(a, eq(a, s.series(k, s.HALF**k))))
    assert prove(exists(t, eq(derivative(t * t, t), 0)))
    assert prove(exists(a, eq(a, derivative(s.log(t), t))), [t > 0])
    assert prove(exists(a, eq(a, c**b)), [c > 0])


def test_a_derivation_does_not_hold_a_mean_fixed_as_its_distribution_moves():
    d, w = Derivation("Means"), s.random_variable("w")
    d.assume(s.gaussian(w, a, 1))

    assert "would hold `w` fixed" in str(d.show(eq(derivative(s.expectation(w), a), 0)))
    assert d.show(eq(derivative((w - a) ** 2, a), 2 * (a - w)))
    assert d.show(eq(derivative(s.expectation(b * w), b), a))


def test_prove_does_not_hold_fixed_what_can_only_be_meant_to_move():
    w = s.random_variable("w")
    assert "would hold `w` fixed" in prove(eq(derivative(s.expectation(w), a), 0), [s.gaussian(w, a, 1)]).reason
    assert "would hold `b` fixed" in prove(eq(derivative(b * b, a), 0), [eq(b, 2 * a)]).reason
    assert prove(eq(derivative((b - 2 * a) ** 2, a), 0), [eq(b, 2 * a)])


def test_a_proof_about_a_power_says_that_the_power_must_be_real():
    assert "b is an integer" in str(prove((a**b) ** 2 >= 0))
    assert not prove((2**b) ** 2 >= 0).conditions


def test_a_hypothesis_for_all_values_speaks_of_those_at_which_it_exists():
    assert prove(eq(a * f(a), 1), [for_all(t, eq(f(t), 1 / t)), a > 0])
    assert prove(ne(x[i], 0), [eq(y[j], 1 / x[j])])
    assert prove(ne(a, 0), [for_all(t, eq(f(t), t / a))])


@pytest.mark.parametrize("given", [[a > 0, a < 0], [eq(x.T @ x, -1)], [s.positive_definite(A), eq(A, 0)]], ids=str)
def test_hypotheses_that_contradict_each_other_prove_nothing(given):
    assert prove(eq(a * A @ x, x), given).status == "ill-formed"


def test_a_verdict_lists_what_its_sides_need():
    assert set(prove(eq(A.I @ A * (a / a), identity(n))).conditions) == {s.invertible(A), ne(a, 0)}


def test_a_lemma_passes_its_conditions_on():
    d = Derivation("Quotients")
    lemma = d.show(eq(a / a, 1))

    assert lemma and not d.show(ne(a, 0), using=lemma)


@pytest.mark.parametrize("claim", [eq(A @ B, B @ A), exists(t, s.sin(t) > 2)], ids=["refuted", "open"])
def test_a_step_that_is_not_proved_is_no_lemma(claim):
    d = Derivation("Wishes")

    assert not d.show(claim, using=d.show(claim))


def test_a_slip_is_no_lemma():
    d = Derivation("Slips")
    slip = d.slip(eq(A @ B, B @ A))

    assert slip and not d.show(eq(A @ B, B @ A), using=slip)


@pytest.mark.parametrize("wish", [t * t < -1, s.sin(1) > 2], ids=str)
def test_a_witness_that_was_not_shown_to_exist_is_no_hypothesis(wish):
    d = Derivation("Witnesses")

    assert not d.obtain(t, wish)
    assert not d.show(wish)


def test_a_supposition_ends_with_its_block_and_a_hypothesis_with_its_derivation():
    d = Derivation("Scopes")
    with d.suppose(s.symmetric(A)):
        inside = d.show(eq(A @ A.T, A.T @ A))

    assert inside
    assert not d.show(inside.claim, using=inside)
    assert not Derivation("Elsewhere").use(inside)


def test_a_lemma_about_a_jacobian_holds_when_it_has_one_row():
    lemma = Derivation("Jacobians").show(eq(s.det(jacobian.T @ jacobian), s.det(U @ U.T)))

    case = Derivation("One row").use(lemma.at({m: 1}))

    assert case and case.left.args[0].shape == (n, n)


def test_the_public_names_offer_no_theorem_and_no_proved_verdict():
    true, false = prove(a * a >= 0), a >= 0
    forgeries = [
        lambda: s.Verdict(s.Status.PROVED, false),
        lambda: s.Verdict("proved", false, theorem=true.theorem),
        lambda: s.Verdict(s.Status.PROVED, false, theorem=assume(false)),
        lambda: dataclasses.replace(true, claim=false),
        lambda: dataclasses.replace(prove(false), status=s.Status.PROVED),
        lambda: dataclasses.replace(prove(false, [a > 0]), given=()),
        lambda: Derivation("Forgery").record(Derivation("Original").show(true.claim)),
    ]

    assert all(getattr(s, name) is not Theorem for name in s.__all__)
    for forgery in forgeries:
        with pytest.raises(SymeigError):
            forgery()


def test_a_pickle_is_checked_again_when_it_is_loaded():
    data = pickle.dumps(prove(eq(a - b, 0), [eq(a, b)]))

    assert pickle.loads(data)
    with pytest.raises(SymeigError):
        pickle.loads(data.replace(b"\x03neg", b"\x03abs"))


def corrupted(rng, lines):
    """The certificate with one rule, premise, term or number changed, or one line left out."""
    place = rng.randrange(len(lines))
    rule, arguments = lines[place]

    def changed(value):
        if type(value) is tuple:
            at = rng.randrange(len(value)) if value else 0
            return (*value[:at], *map(changed, value[at : at + rng.choice((1, 1, 1, 0))]), *value[at + 1 :])
        if type(value) is s.Term:
            return ~value if value.is_formula else rng.choice((-value, 2 * value, value.T))
        return [rng.randrange(len(lines))] if type(value) is list else value * 2

    line = rng.choice([[(rule, changed(arguments))]] * 4 + [[(rng.choice(lines)[0], arguments)], []])
    return lines[:place] + line + lines[place + 1 :]


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (eq((A @ B).I, B.I @ A.I), []),
        (2 * a * b <= a**2 + b**2, []),
        (eq(derivative(x.T @ A @ x, x), 2 * A @ x), [s.symmetric(A)]),
        (eq(A**k @ x, a**k * x), [eq(A @ x, a * x)]),
    ],
    ids=str,
)
def test_a_corrupted_certificate_is_rejected_or_still_proves_a_truth(claim, given):
    rng, granted = random.Random(0), list(map(as_hypothesis, given))
    lines = certificate(prove(claim, given).theorem)
    rejected = 0

    for _ in range(40):
        try:
            theorem = replay(corrupted(rng, lines))
        except SymeigError:
            rejected += 1
            continue
        oracle = Oracle(total=True, candidates=lambda variable, point: [random_point(rng, [variable])[variable]])
        point = random_point(rng, [theorem.conclusion, *theorem.hypotheses], given)
        assert not all(oracle.holds(h, point) for h in theorem.hypotheses) or oracle.holds(theorem.conclusion, point)
        assert not establishes(theorem, ~claim, granted)

    assert establishes(replay(lines), claim, granted)
    assert rejected >= 20


def test_python_dash_o_changes_nothing():
    script = """
from symeig import *
from symeig.kernel.logic import assume, generalise
a = scalar("a")
print(prove(a * a >= 0).status, prove(a >= 0).status)
for forgery in (lambda: generalise(a, assume(a > 0)), lambda: Verdict(Status.PROVED, a > 0)):
    try:
        forgery()
    except SymeigError:
        print("refused")
"""
    run = subprocess.run([sys.executable, "-O", "-c", script], capture_output=True, text=True, check=True)

    assert run.stdout.split() == ["proved", "refuted", "refused", "refused"]


def test_the_manual_gives_the_limits_that_are_in_force():
    page = (Path(__file__).parents[2] / "docs" / "trust.md").read_text("utf-8")
    rows = [f"| `{name}` | {value:,} |" for name, value in vars(limits).items() if name.startswith("MAX_")]

    assert rows and all(row in page for row in rows)


def test_random_claims_get_no_false_verdict():
    outcomes = [trial(1, number, timeout=10.0)[1:] for number in range(100)]

    assert not [words for outcome, words in outcomes if outcome in FAULTS]
    assert {"proved", "refuted"} <= {outcome for outcome, _ in outcomes}
