"""Means, covariances and distributions in LaTeX, and which of their symbols are random."""

import pytest
from documents_kit import check, statuses

from symeig import prove

X, Y = r"x \in \mathbb{R}^n: random", r"y \in \mathbb{R}^n: random"
U, V = r"u \in \mathbb{R}: random", r"v \in \mathbb{R}: random"
S, POINTS = r"S \in \mathbb{R}^{n \times n}: positive definite", r"a, b \in \mathbb{R}^n"
NORMAL = r"x \sim \mathcal{N}(0, S)"
SAMPLE = r"w_i \in \mathbb{R}: random", "w_i: independent"
SUM = r"\mathrm{Var}(u + v) = \mathrm{Var}(u) + \mathrm{Var}(v)"


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        (r"\mathrm{Cov}(S x) = S \mathrm{Cov}(x) S", [X, S], "proved"),
        (r"\mathrm{Cov}(x, y) = \mathrm{Cov}(y, x)", [X, Y], "refuted"),
        (SUM, [U, V, "u, v: uncorrelated"], "proved"),
        (SUM, [U, V], "refuted"),
        (r"\mathbb{E}[u^2] = \mathbb{E}[u]^2", [], "refuted"),
        (r"\mathbb{E}[u v] = u \mathbb{E}[v]", [U, V], "refuted"),
        (r"\mathbb{E}[\mathbb{E}[u \mid v]] = \mathbb{E}[u]", [U, V], "proved"),
        (r"\mathbb{E}[u \mid v] = \mathbb{E}[u]", [U, V], "refuted"),
        (
            r"\mathrm{Var}(\sum_{i=1}^N w_i) = N s",
            [*SAMPLE, r"\mathrm{Var}(w_i) = s"],
            "proved",
        ),
        (r"\mathrm{Var}(\sum_{i=1}^N w_i) = N \mathrm{Var}(w_1)", [SAMPLE[0], "w_i: i.i.d."], "proved"),
        (r"\mathrm{Var}(\sum_{i=1}^N w_i) = N \mathrm{Var}(w_1)", SAMPLE, "refuted"),
        (r"\mathbb{E}[(a^T x)^4] = 3 (a^T S a)^2", [X, S, POINTS, NORMAL], "proved"),
        (r"x^T S^{-1} x \sim \chi^2_n", [X, S, NORMAL], "proved"),
        (r"\nabla_a \log \mathcal{N}(a \mid b, S) = S^{-1} (b - a)", [POINTS, S], "proved"),
        (r"\int \mathcal{N}(a \mid b, S) \, da = 1", [POINTS, S], "proved"),
        (r"\int_D t \, dt = 1", [], "unread"),
        (r"\mathbb{E}_p[u] = \mathbb{E}_q[u]", [U], "unread"),
        (r"u \sim \mathcal{N}(0, \sigma)", [U], "unread"),
    ],
)
def test_a_claim_gets_its_verdict(claim, given, status):
    assert prove(claim, given, timeout=60).status == status


@pytest.mark.parametrize(
    ("text", "is_proved"),
    [
        ("Let $u$ and $v$ be independent random variables.", True),
        ("Let $u$ and $v$ be uncorrelated random variables.", True),
        ("Let $u$ and $v$ be random variables.", False),
        ("The random variables $u$ and $v$ are not independent.", False),
        ("Let $u$ and $v$ be random variables that are independent given $w$.", False),
        ("Let $u$ and $v$ be linearly independent random variables.", False),
        ("Let $u$ and $v$ be random variables. We do not assume that $u$ and $v$ are independent.", False),
        ("Let $u$ and $v$ be random variables. Whether $u$ and $v$ are independent is unknown.", False),
        ("Let $u$ and $v$ be random variables. Suppose that $u$ and $v$ are independent or equal.", False),
        ("Let $u$ and $v$ be random variables. Here $u$ is almost independent of $v$.", False),
        ("Let $u$ and $v$ be not necessarily independent random variables.", False),
    ],
)
def test_independence_is_taken_only_where_the_text_states_it(tmp_path, text, is_proved):
    assert (statuses(tmp_path, f"{text} Then $${SUM}.$$") == ["proved"]) is is_proved


def test_moments_are_taken_from_the_text(tmp_path):
    text = r"Let $x$ be a random vector with mean $m$ and covariance $P$. Then $$\mathbb{E}[x x^T] = P + m m^T.$$"
    assert statuses(tmp_path, text) == ["proved"]


def test_a_clause_after_the_moments_is_no_part_of_their_list(tmp_path):
    text = r"Let $z$ be a random vector with mean $m$ and covariance $S$, and $a$ a fixed vector. Then "
    assert statuses(tmp_path, text + r"$$\operatorname{Var}(a^T z) = a^T S a.$$") == ["proved"]


def test_a_mean_that_the_text_names_is_not_supposed_to_be_zero(tmp_path):
    text = r"Let $x$ be a random vector with mean $m$ and covariance $P$. Then $$\mathbb{E}[x x^T] = P - m m^T.$$"
    assert statuses(tmp_path, text) == ["refuted"]


def test_a_later_distribution_replaces_an_earlier_one(tmp_path):
    text = r"Let $u \sim \mathcal{N}(0, 1)$. Now let $u \sim \mathcal{N}(0, 4)$. Then $$\mathbb{E}[u^2] = 4.$$"
    assert statuses(tmp_path, text)[-1] == "proved"


def test_a_symbol_that_may_be_random_is_asked_about(tmp_path):
    (step,) = check(tmp_path, r"We have $$\mathbb{E}[v u] = v \mathbb{E}[u].$$")
    assert step.status == "open"
    assert "`v` is not random" in step.verdict.reason


def test_a_letter_that_has_had_two_sizes_is_not_accused_of_a_misfit(tmp_path):
    text = r"""Let $X \in \mathbb{R}^{n \times p}$ and $A \in \mathbb{R}^{p \times p}$.
The known rule is for $A \in \mathbb{R}^{n \times m}$. It gives $$\mathbb{E}[X A X^T]^T = \mathbb{E}[X A^T X^T].$$"""
    assert "ill-formed" not in statuses(tmp_path, text)


def test_a_random_definite_matrix_is_sampled_by_outcomes_and_not_along_a_path():
    given = [r"W \in \mathbb{R}^{n \times n}: random", "W: positive definite", X]
    assert prove(r"\mathbb{E}[x^T W^{-1} x] \ge 0", given).status == "proved"
    assert prove(r"\mathbb{E}[W x] = \mathbb{E}[W] \mathbb{E}[x]", given).status == "refuted"
