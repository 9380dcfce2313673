"""Means, independence, conditioning and Gaussians: what is proved, what is refuted, and what must stay unproved."""

import random
from contextlib import suppress
from fractions import Fraction

import mpmath
import pytest
import sympy as sp
from sympy import stats
from sympy.stats.rv import RandomMatrixSymbol, RandomSymbol

import symeig as s
from scripts.random_claims.chance import FAULTS, text_trial, trial
from scripts.random_claims.oracle import Undefined
from scripts.random_claims.points import draw
from scripts.random_claims.worlds import random_world
from symeig import covariance as Cov
from symeig import eq, gaussian, independent, positive_definite
from symeig import expectation as E
from symeig import gaussian_density as N
from symeig import variance as Var
from symeig.core.outcomes import OUTCOME, surely
from symeig.core.substitution import Lambda, substitute
from symeig.core.term import free_symbols
from symeig.kernel import Rejected
from symeig.kernel.cited import cite
from symeig.kernel.logic import assume, generalise, instantiate, rewrite
from symeig.operators.probability.meaning import knowledge
from symeig.search.derived import by_algebra

n, m, p, size = s.sizes("n m p N")
i, j = s.index("i", size), s.index("j", n)
a, b, c = map(s.random_variable, "abc")
x, y, v, z = *(s.random_variable(name, n) for name in "xy"), s.random_variable("v", m), s.random_variable("z", each=i)
A, S, M, I = *(s.matrix(name, n, n) for name in "ASM"), s.identity(n)  # noqa: E741
X, H, K, R = s.matrix("X", n, p), s.matrix("H", m, n), s.matrix("K", n, m), s.matrix("R", m, m)
mu, w, t, beta = *(s.vector(name, n) for name in ("mu", "w", "t")), s.vector("beta", p)
u, sigma, r, nu = s.scalar("u"), s.scalar("sigma"), s.vector("r", m), s.vector("nu", m)
fourth = s.matrix("M_4", n, n * n * n)

MOMENTS = [eq(E(x), mu), eq(Cov(x), M)]
NORMAL = [positive_definite(S), gaussian(x, mu, S)]
MODEL = [s.invertible(X.T @ X), eq(y, X @ beta + x), eq(E(x), 0), eq(Cov(x), sigma**2 * I)]
SAMPLE = [independent(z, over=i), eq(E(z), u), eq(Var(z), sigma**2)]
average, residual = s.sum_over(i, z) / size, y - X @ (X.T @ X).I @ X.T @ y
joint = s.block([[t], [r]]), s.block([[mu], [nu]]), s.block([[S, K], [K.T, R]])
DEFINITE = [positive_definite(matrix) for matrix in (S, R, joint[2])]

TRUE = [
    (eq(E(x.T @ A @ x), s.trace(A @ M) + mu.T @ A @ mu), MOMENTS),
    (eq(E(s.norm(residual) ** 2), (n - p) * sigma**2), MODEL),
    (eq(Var(a * b), Var(a) * Var(b) + Var(a) * E(b) ** 2 + Var(b) * E(a) ** 2), [independent(a, b)]),
    (eq(Var(a + b + c), Var(a) + Var(b) + Var(c)), [independent(a, b, c)]),
    (eq(E(s.sum_over(i, (z - average) ** 2)), (size - 1) * sigma**2), SAMPLE),
    (eq(E(a**2), E(b**2)), [s.identically_distributed(a, b)]),
    (s.positive_semidefinite(M), MOMENTS),
    (E(a) ** 2 <= E(a**2), []),
    (Cov(a, b) ** 2 <= Var(a) * Var(b), []),
    (E(a) <= E(b), [a <= b]),
    (eq(s.derivative(E(s.norm(y - A @ x) ** 2), A), 2 * A @ E(x @ x.T) - 2 * E(y @ x.T)), []),
    (eq(E(a * b, given=b), b * E(a, given=b)), []),
    (eq(E(a, given=b), E(a)), [independent(a, b)]),
    (eq(Var(a), E(Var(a, given=b)) + Var(E(a, given=b))), []),
    (eq(E(a * b), 0), [eq(E(a, given=b), 0)]),
    (eq(Var(x.T @ A @ x), s.trace(A @ S @ (A + A.T) @ S) + mu.T @ (A + A.T) @ S @ (A + A.T) @ mu), NORMAL),
    (eq(E(s.exp(u * a)), s.exp(u**2 * sigma**2 / 2)), [gaussian(a, 0, sigma**2)]),
    (gaussian(s.sqrt(S).I @ (x - mu), 0, I), NORMAL),
    (gaussian(x + y, mu + w, S + M), [*NORMAL, gaussian(y, w, M), independent(x, y)]),
    (gaussian(average, u, sigma**2 / size), [independent(z, over=i), gaussian(z, u, sigma**2)]),
    (gaussian(x, mu, S), [gaussian(s.block([[x], [v]]), *joint[1:])]),
    (gaussian(0 * x + w, w, 0), NORMAL),
    (s.chi_squared((x - mu).T @ S.I @ (x - mu), n), NORMAL),
    (eq(N(t, mu, S), s.exp(-(t - mu).T @ S.I @ (t - mu) / 2) / s.sqrt(s.det(2 * s.PI * S))), []),
    (eq(N(*joint) / N(r, nu, R), N(t, mu + K @ R.I @ (r - nu), S - K @ R.I @ K.T)), DEFINITE),
    (eq(s.integral(N(*joint), r), N(t, mu, S)), DEFINITE),
    (eq(s.gaussian_entropy(S), (n * s.log(2 * s.PI) + s.log(s.det(S)) + n) / 2), []),
    (eq(s.gaussian_divergence(u, sigma**2, 0, 1), (u**2 + sigma**2 - 1 - s.log(sigma**2)) / 2), []),
    (s.exp(E(a)) <= E(s.exp(a)), []),
    (E(s.log(a)) <= s.log(E(a)), []),
    (abs(E(a)) <= E(abs(a)), []),
    (1 / E(a) <= E(1 / a), [a > 0]),
    (eq(E((a - E(a, given=b)) * b), 0), []),
    (N(mu + x, mu, S) > 0, []),
    (eq(E((w.T @ x) ** 4), w.T @ fourth @ s.kron(w, w, w)), [eq(fourth, E(s.kron(x @ x.T, x.T, x.T)))]),
    ((1 + u**2) ** (-sigma) <= 1, [sigma > 0]),
]
FALSE = [
    (eq(E(a * b), E(a) * E(b)), []),
    (eq(E(a * b), a * E(b)), []),
    (eq(Cov(x + y), S + M), [eq(Cov(x), S), eq(Cov(y), M)]),
    (eq(E(a**2 * b), E(a**2) * E(b)), [s.uncorrelated(a, b)]),
    (eq(E(a * b * c), E(a) * E(b * c)), [independent(b, c)]),
    (eq(E(s.norm(residual) ** 2), (n - 1) * sigma**2), MODEL),
    (eq(Var(average), sigma**2 / size), SAMPLE[1:]),
    (eq(E(s.sum_over(i, z) ** 2), E(s.sum_over(i, z)) ** 2), SAMPLE),
    (eq(E(a * b), E(a**2)), [s.identically_distributed(a, b), independent(a, b)]),
    (eq(E(a, given=b), E(a)), []),
    (eq(E(a * b, given=b), a * E(b)), []),
    (eq(E(a, given=a + b), a), []),
    (eq(E(x, given=x[0]), x), []),
    (eq(E(a**4), 3 * sigma**4), [eq(E(a), 0), eq(Var(a), sigma**2)]),
    (gaussian(x, mu, M), MOMENTS),
    (gaussian(a**2, 1, 2), [gaussian(a, 0, 1)]),
    (gaussian(x + y, mu + w, S + M), [*NORMAL, gaussian(y, w, M)]),
    (Var(a) > 0, [gaussian(a, u, sigma**2)]),
    (independent(a, b), []),
    (1 / E(a) <= E(1 / a), []),
    (eq(s.gaussian_entropy(S), (n * s.log(2 * s.PI) + s.log(s.det(S)) + 1) / 2), []),
]
UNPROVED = [
    (s.implies(eq(a, 1), eq(E(a), 1)), []),  # what holds at one outcome says nothing of a mean
    (s.implies(a >= 0, E(a) >= 0), []),
    (eq(E(abs(a)), E(a)) | eq(E(abs(a)), -E(a)), []),  # cases on the sign at one outcome
    (gaussian(a + b, 0, 2), [gaussian(a, 0, 1), gaussian(b, 0, 1), s.uncorrelated(a, b)]),  # not jointly Gaussian
    (eq(E(a * b * c), E(a) * E(b) * E(c)), [independent(a, b), independent(a, c), independent(b, c)]),
    (eq(s.derivative(E(abs(a - u)), u), E(s.derivative(abs(a - u), u))), []),
    (s.exists(u, E(a * a) <= u) & s.exists(u, s.for_all(OUTCOME, a <= u)), []),  # as in any finite space
    (eq(s.integral(N(t, mu, S), t), 2), []),
]


@pytest.mark.parametrize(("claim", "given"), TRUE, ids=str)
def test_a_true_claim_is_proved_and_spot_checked(claim, given):
    verdict = s.prove(claim, given=given, timeout=60)

    assert verdict.status == "proved" and verdict.spot_check.trials


@pytest.mark.parametrize(("claim", "given"), FALSE, ids=str)
def test_a_false_claim_is_refuted(claim, given):
    assert s.prove(claim, given=given, timeout=60).status == "refuted"


@pytest.mark.parametrize(("claim", "given"), UNPROVED, ids=str)
def test_what_does_not_follow_is_not_proved(claim, given):
    assert not s.prove(claim, given=given, timeout=1)


def test_a_random_term_in_place_of_a_constant_keeps_its_own_outcome():
    theorem = instantiate(by_algebra(eq(E(u * b), u * E(b))), ((u, a),))

    assert theorem.conclusion is not eq(E(a * b), a * E(b))
    with pytest.raises(Rejected):
        by_algebra(eq(E(a * b), a * E(b)), theorem)


def test_an_equation_at_one_outcome_does_not_rewrite_under_a_mean():
    here, hole = assume(eq(a, b)), s.scalar("h")

    with pytest.raises(Rejected):
        rewrite(here, hole, eq(E(a), E(hole)), by_algebra(eq(E(a), E(a))))
    with pytest.raises(Rejected):
        generalise(OUTCOME, here)


def test_the_moments_that_a_claim_needs_are_its_conditions():
    assert list(map(str, s.prove(E(a) ** 2 <= E(a**2)).conditions)) == ["𝔼[a] exists", "𝔼[a²] exists"]


def test_the_order_of_means_rests_on_their_existence():
    from symeig.search import Search

    assert Search(E(a**2) >= 0, [()]).run(0, 1) is None


def test_a_counterexample_is_a_table_for_each_independent_source():
    verdict = s.prove(eq(Var(a - b), Var(a) - Var(b)), given=[independent(a, b)])
    table = verdict.counterexample["b"]

    assert sum(table.values()) == 1 and len(table) == 2 and set(verdict.counterexample) == {"a", "b"}
    assert "= independently: probability  b\n" in str(verdict)
    assert r"\text{probability} & b" in verdict._repr_latex_()


def test_a_gaussian_counterexample_gives_its_parameters():
    verdict = s.prove(eq(E(a**4), sigma**4), given=[gaussian(a, 0, sigma**2)])

    assert verdict.counterexample == {"sigma": 1, "a": {"mean": 0, "covariance": 1}}
    assert "a ∼ 𝒩(0, 1)" in str(verdict)


def test_hints_simplify_and_gradients_take_means():
    assert s.prove(eq(Cov(A @ x), A.T @ Cov(x) @ A)).hint
    assert str(s.simplify(E(A @ x + w), given=MOMENTS).term) in ("Aμ + w", "w + Aμ")
    assert s.gradient(E((a - u) ** 2), u).verdict


def test_sympy_moments_go_in_and_out():
    f, g = stats.Normal("f", 1, 2), stats.Normal("g", 0, 3)
    one, other, column = RandomSymbol("p"), RandomSymbol("q"), RandomMatrixSymbol("x", 3, 1)

    assert s.prove(sp.Eq(stats.Variance(f + g), 13, evaluate=False))
    assert s.prove(sp.Eq(stats.Covariance(one, other), 0, evaluate=False)).status == "refuted"
    assert s.prove(sp.Eq(stats.Expectation(column), column, evaluate=False)).status == "refuted"
    assert s.prove(sp.Eq(stats.Expectation(stats.Die("d")), 3, evaluate=False)).status == "open"
    assert s.as_term(E(a * b).sympy()) is E(a * b)


@pytest.mark.parametrize(
    "build",
    [
        lambda: Cov(s.random_variable("Z", n, m)),
        lambda: gaussian(x, nu, S),
        lambda: gaussian(a, b, 1),
        lambda: independent(a),
    ],
)
def test_what_has_no_meaning_is_refused(build):
    with pytest.raises(s.SymeigError):
        build()


LAWS = "integrable nonnegative_mean independence_is_mutual independent_pair independent_product same_distribution"
LAWS += " cauchy_schwarz tower independent_condition affine_gaussian gaussian_sum stein"


def with_codes(law):
    """A law about anything known, at what some random symbols tell."""
    values = {"a": knowledge(a), "b": knowledge(b), "c": Lambda((j,), knowledge(s.random_variable("c", each=j)))}
    return surely(
        substitute(law, {symbol: values[symbol.name] for symbol in free_symbols(law) if symbol.name in values})
    )


def truths(formula, is_bell, tries):
    rng = random.Random(0)
    for _ in range(tries):
        oracle, point = random_world(rng, [formula], is_bell)
        oracle.candidates = lambda variable, at: [draw(rng, *oracle.shape(variable, at))]  # noqa: B023
        with suppress(Undefined):
            yield oracle.holds(formula, point), bool(oracle.met)


@pytest.mark.parametrize("name", LAWS.split())
def test_a_law_holds_in_spaces_that_meet_its_premises(name):
    law, is_bell = cite(name).conclusion, "gaussian" in name or name == "stein"
    met = 0
    for truth, is_met in truths(with_codes(law), is_bell, 400):
        assert truth
        if (met := met + is_met) == (3 if is_bell or name == "same_distribution" else 12):
            return
    pytest.fail("its premises were hardly ever met")


@pytest.mark.parametrize("name", ["nonnegative_mean", "independent_product", "independent_condition", "stein"])
def test_those_spaces_would_catch_a_lost_premise(name):
    assert not all(truth for truth, _ in truths(with_codes(cite(name).conclusion.args[1]), False, 60))


@pytest.mark.parametrize("power", [1, 2, 5])
def test_the_density_and_its_integrals_agree_with_adaptive_quadrature(power):
    density = N(u, 1, 3) * (u - 1) ** power * s.exp(u / 2)
    value = mpmath.quad(
        lambda q: mpmath.npdf(q, 1, mpmath.sqrt(3)) * (q - 1) ** power * mpmath.exp(q / 2), [-40, 0, 40]
    )

    assert s.evaluate(s.integral(density, u), {}) == pytest.approx(float(value))


@pytest.mark.parametrize("name", ["normal_density", "gaussian_integral", "lognormal_mean", "chi_squared"])
def test_a_law_that_needs_quadrature_holds_there(name):
    from symeig.numeric import Instances

    f = s.random_variable("f")
    law = cite(name).conclusion
    check = Instances([gaussian(f, u, Fraction(1, 2))]).spot_check(law.args[1] if name == "lognormal_mean" else law)

    assert check.trials and not check.failed and not check.doubtful


@pytest.mark.parametrize("judged", [trial, text_trial])
def test_random_claims_are_judged_alike_by_an_evaluator_of_their_own(judged):
    outcomes = [judged(0, number)[0] for number in range(12)]

    assert not set(outcomes) & set(FAULTS) and min(map(outcomes.count, ("proved", "refuted"))) >= 2


def test_simplify_multiplies_a_covariance_out():
    n = s.size("n")
    x, y, A, S = s.random_variable("x", n), s.random_variable("y", n), s.matrix("A", n, n), s.matrix("S", n, n)

    result = s.simplify(s.covariance(A @ x - y + s.ones(n)), [s.independent(x, y), s.eq(s.covariance(x), S)])

    assert result.verdict and str(result.term) == "ASAᵀ + Cov(y)"
    assert "Cov(y) exists" in map(str, result.verdict.conditions)


def test_the_mean_of_a_product_of_exponentials():
    a = s.random_variable("a")
    standard = [s.gaussian(a, 0, 1)]

    assert s.prove(s.eq(s.variance(s.exp(a)), s.exp(2) - s.exp(1)), standard).status == "proved"
    assert s.prove(s.eq(s.expectation(s.exp(a)), s.exp(1)), standard).status == "refuted"
