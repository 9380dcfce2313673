"""Every law and cited theorem, and what the rules for derivatives and limits conclude, holds at numbers."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

import symeig as s
from scripts.list_theorems import PAGE, updated
from scripts.random_claims import values as v
from scripts.random_claims.oracle import Oracle, Undefined
from scripts.random_claims.points import draw, random_point
from scripts.random_claims.terms import Terms, k, m, n
from symeig import derivative as d
from symeig.core.substitution import Lambda
from symeig.core.term import ONE, subterms
from symeig.kernel import CITED, LAWS
from symeig.kernel.calculus import compose_differentiable, differentiate, pass_to_limit, worked_out
from symeig.kernel.cited import cite
from symeig.kernel.logic import assume
from symeig.search.derived import instance

STATEMENTS = {**LAWS, **{name: entry.statement for name, entry in CITED.items() if entry.statement is not None}}
OF_CHANCE = {
    "expectation",
    "tail",
    "apart",
    "gaussian",
    "normal",
    "integral",
    "density",
}  # see operators/test_probability.py
STATEMENTS = {name: f for name, f in STATEMENTS.items() if all(term.op not in OF_CHANCE for term in subterms(f))}
OF_CONVEXITY = {name: STATEMENTS.pop(name) for name in ("convex_by_hessian", "above_tangents")}  # need chosen functions
MATRICES = (None, "symmetric", "positive_semidefinite", "positive_definite", "diagonal", "orthogonal", "nonnegative")
A, B, X = s.matrix("A", n, n), s.matrix("B", n, n), s.matrix("X", n, m)
x, y, a, b, t = s.vector("x", n), s.vector("y", n), *map(s.scalar, "abt")
i, j, f, path = s.index("i", n), s.index("j", n), s.function("f", t), s.function("y", t, rows=n)
field, energy = s.function("F", x, rows=m), s.function("E", x)


def eigenvectors(matrix):
    """Witnesses that the spectral theorem and its like speak of."""
    gram = matrix if (matrix == matrix.T).all() else matrix.T @ matrix
    lengths, basis = map(v.from_float, v.precise.eigsy(v.to_float(gram)))
    return [lengths, basis, *(basis[:, [c]] for c in range(len(basis)))]


def singular_vectors(matrix):
    left, values, right = map(v.from_float, v.precise.svd_r(v.to_float(matrix)))
    return [left, values, right.T]


def oracle_for(rng):
    def candidates(variable, point):
        if variable.op == "natural":
            return [v.array([[value]]) for value in range(4)]
        shape = oracle.shape(variable, point)
        squares = [value for symbol, value in point.items() if symbol.op == "real" and symbol.rows is symbol.columns]
        found = [value for square in squares if not variable.is_scalar for value in eigenvectors(square)]
        found += [factor for symbol, value in point.items() if symbol.name == "C" for factor in singular_vectors(value)]
        oracle.rounded |= bool(found)
        return [value for value in found if value.shape == shape] + [
            draw(rng, *shape),
            draw(rng, *shape) + Fraction(1, 7),
        ]

    return (oracle := Oracle(total=True, candidates=candidates))


def telling_point(rng, formula):
    """Values under which premises often hold: special matrices, equal symbols, exponentials, convergent sequences."""
    point, kind = random_point(rng, [formula]), rng.choice(MATRICES)
    reals = [symbol for symbol in point if symbol.op == "real"]
    for place, symbol in enumerate(reals):
        rows, columns = point[symbol].shape
        twins = [point[other] for other in reals[:place] if point[other].shape == (rows, columns)]
        special = draw(rng, rows, columns, kind if rows == columns else "nonnegative")
        point[symbol] = rng.choice([point[symbol], special, special, *twins, *twins])
    for symbol in (symbol for symbol in point if symbol.op == "function"):
        shape = Oracle().shape(symbol, point)
        if rng.random() < 0.6 and (like := [point[other] for other in reals if point[other].shape == shape]):
            value = rng.choice(like)
            if symbol.args[2].op == "real":
                point[symbol] = lambda at, rate=value: rate * Oracle().value(s.exp(t), {t: rate[:1, :1] * at[0, 0]})
            elif rng.random() < 0.3:  # its series converges
                point[symbol] = lambda at, end=value: end * Fraction(1, 2) ** (at[0, 0] + 1)
            else:
                point[symbol] = lambda at, end=value: end + Fraction(1, 2) ** at[0, 0]
    return point


def premises(formula):
    return {term for term in subterms(formula) if term.op in ("implies", "iff")}


def outcomes(formula, seed, tries):
    """The truth of the formula at one point after another, and whether every premise in it has been met yet."""
    rng = random.Random(seed)
    unmet = premises(formula)
    for _ in range(tries):
        with suppress(Undefined):
            oracle = oracle_for(rng)
            truth = oracle.holds(formula, telling_point(rng, formula))
            unmet -= oracle.met
            yield truth, not unmet


def is_confirmed(formula, seed, enough=15):
    """Whether it holds at every point tried, `enough` of them after its premises were first met."""
    for truth, is_met in outcomes(formula, seed, 400):
        if not truth or not (enough := enough - is_met):
            return truth
    return False


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_law_or_cited_theorem_holds_at_numbers_that_meet_its_premises(name):
    assert is_confirmed(cite(name).conclusion, name, enough=30)


@pytest.mark.parametrize("name", [name for name, formula in STATEMENTS.items() if formula.op == "implies"])
def test_those_numbers_would_catch_a_lost_premise(name):
    conclusion = STATEMENTS[name].args[1]

    assert not all(truth for truth, _ in outcomes(conclusion, name, 100))


@pytest.mark.parametrize("name", OF_CONVEXITY)
@pytest.mark.parametrize("body", [x.T @ A.T @ A @ x, s.log(1 + s.exp(x.T @ A[:, 0])), -((x.T @ x) ** 2)])
def test_the_conditions_for_convexity_hold_at_numbers(name, body):
    slope = worked_out(d(body, x))[0]
    functions = {"f": Lambda((x,), body), **({"g": Lambda((x,), slope)} if name == "convex_by_hessian" else {})}
    statement = instance(name, **functions).conclusion
    is_concave = body.op == "neg"

    assert all(truth for truth, _ in outcomes(statement, name, 6))
    assert is_concave != all(truth for truth, _ in outcomes(statement.args[1], name, 6))


def test_the_manual_states_each_law_and_cited_theorem_as_the_kernel_does():
    page = PAGE.read_text("utf-8")

    assert all(f"| `{name}` |" in page for name in (*LAWS, *CITED))
    assert page == updated(page)


# A derivative, and what its rule must require.
DERIVATIVES = [
    (d(-(t * A).T + s.diag(t * x) + B, t), []),
    (d(s.block([[t * A, X]])[0, :], t), []),
    (d(s.hadamard(t * A, t * B) / a, t), []),
    (d(x.T @ A @ x, A), []),
    (d(s.trace(X.T @ A @ X), X), []),
    (d((x.T @ y) * X.T @ x, x), []),
    (d(d(s.norm(x) ** 4, x), x), []),
    (d(s.sum_over(s.index("p", n), x[s.index("p", n)] ** 3), x), []),
    (d(s.sin(t * a) * s.cos(t * t) * s.exp(a * t), t, b), []),
    (d(t**k + t**3 + t**0, t), []),
    (d((t * A + B) ** 3 + (t * A) ** 0 + (t * B) ** 1, t), []),
    (d((t * A + B) ** (k + 1), t), []),
    (d((t * A + s.index("k", k) * B) ** k, t), []),
    (d(t * a, t, d(b * b, b)), []),
    (d(a / t, t, b), [s.ne(b, 0)]),
    (d(t * t / (t + a), t) + a, [s.ne(t + a, 0)]),
    (d(s.exp(x.T @ y), x), []),
    (d(t, t, d(s.log(t), t)), [t > 0]),
    (d(t**-2, t), [s.ne(t, 0)]),
    (d(t ** (k - 1), t), [s.ne(t, 0)]),
    (d((t * t + 1) ** (a * t), t), [t * t + 1 > 0]),
    (d(s.log(t) + s.sqrt(a * t), t), [t > 0, a * t > 0]),
    (d(abs(t), t), [t.T * t > 0]),
    (d(d(s.log(t), t), t, a), [a > 0, s.ne(a, 0)]),
    (d(d(1 / (t + b), t), a), [s.ne(t + b, 0)]),
    (d(t, t, d(s.log(b), b)), [b > 0]),
    (d(s.trace(A.I @ B), A), [s.invertible(A)]),
    (d(s.trace(s.pinv(X) @ A @ X), X), [s.invertible(X.T @ X) | s.invertible(X @ X.T)]),
    (d(s.trace(s.adjugate(A) @ B), A), [s.invertible(A)]),
    (d(s.det(A), A), [s.invertible(A)]),
    (d((t * A + B) ** -2, t), [s.invertible(t * A + B)]),
    (d(s.sum_over(i, s.log(x[i])), x), [s.for_all(i, x[i] > 0)]),
    (d(d(s.sum_over(i, s.log(t + x[i])), t), t), [s.for_all(i, t + x[i] > 0), s.for_all(i, s.ne(t + x[i], 0))]),
    (s.from_entries((i, j), d(1 / (t + x[j]), t)), [s.for_all(j, s.ne(t + x[j], 0))]),
    (f(d(t * t, t)), []),
]
WITH_UNKNOWNS = [
    d(f(t * t), t),
    d(d(f(t * a), t), t),
    d(d(f(t), t), t, a * a),
    d(energy(path(t)), t),
    d(field(t * x), t),
    d(energy(A @ x), x),
    d(s.exp(t * t * A), t),
    d(s.exp(t * A + B), t),
]


@pytest.mark.parametrize(("term", "needs"), DERIVATIVES, ids=str)
def test_a_derivative_is_worked_out_under_exactly_its_requirements(term, needs):
    result, found = worked_out(term)

    assert list(found) == needs
    assert all(part.op != "derivative" for part in subterms(result))
    assert is_confirmed(differentiate(term).conclusion, 0, enough=5)


@pytest.mark.parametrize("term", WITH_UNKNOWNS, ids=str)
def test_the_chain_rule_and_the_matrix_exponential_hold_under_their_requirements(term):
    assert is_confirmed(differentiate(term).conclusion, 0, enough=4)


def test_the_chain_rule_requires_a_differentiable_function_but_a_bare_derivative_stays():
    second = d(d(f(t), t), t)

    assert [need.op for need in worked_out(d(f(2 * t), t))[1]] == ["differentiable"]
    assert worked_out(second) == (second, {})
    assert worked_out(d(f(t), t, t * t)) == (d(f(t), t, t * t), {})


@pytest.mark.parametrize("term", [s.norm(x), *(part(s.spectrum(t * A)) for part in (s.re, s.im))], ids=str)
def test_a_term_with_no_derivative_stays_as_written(term):
    assert worked_out(term) == (term, {})


def test_the_derivatives_of_random_terms_are_their_difference_quotients():
    rng, confirmed = random.Random(0), 0
    for _ in range(120):
        terms = Terms(rng, ("algebra", "entries", "quotients", "powers", "blocks", "functions", "positions"))
        variable = rng.choice([t, a, x, A])
        body = terms(rng.choice([ONE, n]) if variable.columns is ONE else ONE, ONE, depth=2)
        with suppress(s.Unsupported):
            for truth, is_met in outcomes(differentiate(d(body, variable)).conclusion, rng.random(), 1):
                assert truth, (body, variable)
                confirmed += is_met

    assert confirmed > 80


@pytest.mark.parametrize("body", [s.sin(t) * A, 1 / (t * t + 1), s.log(t * t + 1) * f(t)], ids=str)
def test_what_is_called_differentiable_has_no_kink(body):
    assert is_confirmed(compose_differentiable(t, body).conclusion, 0, enough=3)


@pytest.mark.parametrize("context", [a * b + s.exp(a), b / a, s.sqrt(a) * x, (a * A + b * B).I], ids=str)
def test_a_continuous_context_passes_to_the_limit(context):
    ends = s.scalar("α"), s.scalar("β")
    limits = [assume(s.tends_to(end + (-s.HALF) ** k, end, k)) for end in ends]

    assert is_confirmed(pass_to_limit(k, context, tuple(zip((a, b), limits, strict=True))).conclusion, 0, enough=10)
