"""Random claims about means, judged in finite probability spaces by an evaluator of their own.

    python -m scripts.random_claims.chance --count 3000

A claim applies a textbook's rule where it may or may not hold. A proof is tried in spaces that meet the hypotheses,
and a counterexample is rebuilt from the tables that it shows.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import islice

import click

import symeig as s
from scripts.random_claims.oracle import Undefined
from scripts.random_claims.printing import Unprintable
from scripts.random_claims.statistics import written
from scripts.random_claims.worlds import random_world, shown_world
from scripts.random_claims.writing import FORMS, verdict_of
from symeig import covariance as cov
from symeig import expectation as mean
from symeig.core.building import multiply
from symeig.core.outcomes import is_random_symbol, surely
from symeig.core.term import free_symbols

FAULTS = ("false proof", "false counterexample", "crash")
n, N = s.sizes("n N")
i = s.index("i", N)
a, b, x, y = s.random_variable("a"), s.random_variable("b"), s.random_variable("x", n), s.random_variable("y", n)
z = s.random_variable("z", each=i)
c, d, u, m, A, S = *map(s.scalar, "cd"), s.vector("u", n), s.vector("m", n), s.matrix("A", n, n), s.matrix("S", n, n)
w = s.vector("w", n)
HYPOTHESES = (
    *(s.independent(a, b), s.independent(x, y), s.independent([a, x], [b, y]), s.uncorrelated(a, b)),
    *(s.independent(z, over=i), s.gaussian(a, c, d), s.gaussian(x, m, S), s.eq(mean(x), m), s.eq(cov(x), S)),
)


def random_scalar(rng):
    return rng.choice(
        [a, b, a, b, c, u.T @ x, x.T @ y, a + b, a - c, a * b, c * a, a * a, x[0], s.sum_over(i, z), mean(a), z]
    )


def random_column(rng):
    return rng.choice([x, y, x, y, u, A @ x, x + y, a * x, b * u, x - mean(x), A @ x + u])


def integral_claim(rng):
    """The area under a parabola or the moments of a normal density, with or without a slip."""
    if rng.random() < 0.3:
        t, (low, high) = s.scalar("t"), rng.sample([c, d, c + d, 2 * d], 2)
        area = (high**3 - low**3) / rng.choice([2, 3, 3]) + c * (high - rng.choice([low, low, high]))
        return s.eq(s.integral(t**2 + c, t, low, high), area)
    spread, (B, C) = A @ A.T + s.identity(n), rng.choices([A, A.T, S], k=2)
    body, value = rng.choice(
        [
            (B @ w + u, C @ m + u),
            (w.T @ B @ w, s.trace(C @ spread) + rng.choice([0, 1, 1]) * (m.T @ C @ m)),
            ((w - u) @ (w - m).T, rng.choice([spread, spread + (m - u) @ m.T])),
            ((u.T @ w) ** 2, u.T @ spread @ u + (u.T @ rng.choice([m, u])) ** 2),
        ]
    )
    return s.eq(s.integral(multiply(body, s.gaussian_density(w, m, spread)), w), value)


def random_claim(rng):
    f, g, p, q = random_scalar(rng), random_scalar(rng), random_column(rng), random_column(rng)
    known = rng.choice([a, b, x, [a, b], a + b])
    return rng.choice(
        [
            lambda: s.eq(mean(f * g), mean(f) * mean(g)),
            lambda: s.eq(mean(f * p), f * mean(p)),
            lambda: s.eq(mean(p.T @ A @ q), s.trace(A @ cov(*rng.choice([(p, q), (q, p)]))) + mean(p).T @ A @ mean(q)),
            lambda: s.eq(cov(p + q), cov(p) + cov(q) + rng.choice([0, 2]) * cov(p, q)),
            lambda: s.eq(cov(f * p), f**2 * cov(p)),
            lambda: s.eq(s.variance(s.sum_over(i, z)), s.sum_over(i, s.variance(z))),
            lambda: s.eq(mean(f**3), mean(f) ** 3 + 3 * mean(f) * s.variance(f)),
            lambda: s.eq(cov(p, p.T @ A @ p), cov(p) @ (A + rng.choice([A, A.T])) @ mean(p)),
            lambda: s.gaussian(p, mean(p), cov(p)),
            lambda: s.eq(mean(f * g, given=known), f * mean(g, given=known)),
            lambda: s.eq(mean(f, given=known), mean(f)),
            lambda: s.eq(mean(g * mean(f, given=known)), mean(g * f)),
            lambda: s.eq(
                s.variance(f),
                mean(s.variance(f, given=known)) + s.variance(mean(g if rng.random() < 0.3 else f, given=known)),
            ),
            lambda: mean(f * g) ** 2 <= mean(f**2) * mean(rng.choice([g**2, g])),
            lambda: mean(f) * mean(rng.choice([f, g])) <= mean(f * f),
            lambda: s.positive_semidefinite(cov(p, rng.choice([p, q]))),
            lambda: s.eq(mean(A @ p + c * q), A @ mean(p) + rng.choice([c, c, 1]) * mean(q)),
            lambda: s.eq(cov(A @ p, q), rng.choice([A @ cov(p, q), cov(p, q) @ A.T])),
            lambda: s.eq(s.variance(f - g), s.variance(f) + s.variance(g) + rng.choice([-2, 0, 2]) * cov(f, g)),
            lambda: s.eq(
                s.derivative(mean((w.T @ p - f) ** 2), w), 2 * mean(p @ p.T) @ w - rng.choice([1, 2]) * mean(f * p)
            ),
            lambda: integral_claim(rng),
        ]
    )()


def _in_worlds(rng, claim, given):
    """Whether the claim holds, in each of some random spaces that meet the hypotheses."""
    is_bell = any(formula.op == "gaussian" for formula in given)
    for _ in range(40):
        oracle, point = random_world(rng, [*given, claim], is_bell)
        if all(oracle.holds(formula, point) for formula in given):
            yield oracle.holds(surely(claim), point)


def _judged(rng, verdict, claim, given):
    if verdict.refutation:
        with suppress(Undefined):
            oracle, point, shown = shown_world(verdict.refutation)
            point |= {f: shown(f.name) for f in free_symbols(claim, *given) if is_random_symbol(f)}
            is_right = all(oracle.holds(formula, point) for formula in given) and not oracle.holds(surely(claim), point)
            return "refuted" if is_right else "false counterexample"
        return "refuted, not judged"
    if not verdict:
        return str(verdict.status)
    found = list(islice(_in_worlds(rng, claim, given), 3))
    return "proved, not judged" if not found else "proved" if all(found) else "false proof"


def _drawn(rng):
    claim, given = random_claim(rng), rng.sample(HYPOTHESES, rng.randrange(3))
    return s.for_all(i, claim) if i in claim.symbols else claim, given


def trial(seed, number, timeout=2.0):
    """The verdict on one claim, as the evaluator judges it, and the claim in words."""
    rng = random.Random(f"{seed} {number}")
    claim, given = _drawn(rng)
    return _judged(rng, s.prove(claim, given=given, timeout=timeout), claim, given), f"{claim}, given {given}"


def text_trial(seed, number, timeout=2.0):
    """The same for a printed claim. A flag must be borne out by the evaluator on the term that was printed."""
    rng, text = random.Random(f"{seed} {number}"), None
    form = rng.choice(FORMS)
    while text is None:
        claim, given = _drawn(rng)
        with suppress(Unprintable):
            directives, text = written(rng, form, claim, given)
    verdict, words = verdict_of(form, directives, text, timeout), " ;; ".join([text, *directives])
    if verdict.status not in ("refuted", "ill-formed"):
        return _judged(rng, verdict, claim, given), f"{words}\n    {verdict.claim}: {verdict.reason}"
    own = _judged(rng, s.prove(claim, given=given, timeout=timeout), claim, given)
    if own == "refuted" or not all(_in_worlds(rng, claim, given)):
        return "refuted", words
    return "false counterexample" if own.startswith("proved") else "refuted, not judged", words


@click.command(help=__doc__)
@click.option("--count", default=1000, show_default=True)
@click.option("--first", default=0, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--show", multiple=True, help="Also list the claims with this outcome, such as open.")
@click.option("--timeout", default=0.3, show_default=True, help="Seconds for one claim, after which it is open.")
@click.option("--as-text", is_flag=True, help="Print each claim as a string or a document, and check that.")
def main(count: int, first: int, seed: int, show: tuple[str, ...], as_text: bool, timeout: float) -> None:
    tally = Counter[str]()
    for number in range(first, first + count):
        try:
            outcome, words = (text_trial if as_text else trial)(seed, number, timeout)
        except Exception as error:
            outcome, words = "crash", repr(error)
        tally[outcome] += 1
        if outcome in (*FAULTS, *show):
            print(f"claim {number}, {outcome}: {words}", flush=True)
    print("; ".join(f"{tally[outcome]} {outcome}" for outcome in sorted({*tally, *FAULTS})))
    sys.exit(any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
