"""Notation beyond plain values: ±, cases, minimisers, labels, named functions, and the habits of statistics."""

import pytest
from documents_kit import check, statuses

from symeig import prove

REALS, SPACE = r"a, b \in \mathbb{R}", r"u, v, w \in \mathbb{R}^3"
RANDOM = r"x, y \in \mathbb{R}: random"
MATRICES = r"X, M \in \mathbb{R}^{n \times p}", "U, V: positive definite"
PRECISION = r"P \in \mathbb{R}^{n \times n}: positive definite", r"\tau > 0"
CASES = r"|a| = \begin{cases} a & \text{if } a \ge %d \\ -a, & \text{otherwise.} \end{cases}"
DENSITY = r"\mathcal{N}(y; 0, (\tau P)^{-1}) = \sqrt{\frac{\tau^%s |P|}{(2\pi)^n}} \exp(-\frac{\tau}{2} y^T P y)"
VECTORISED = r"\mathcal{MN}(X; M, U, V) = \mathcal{N}(\mathrm{vec}(X); \mathrm{vec}(M), %s)"


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        (r"(a \pm b)^2 = a^2 \pm 2ab + b^2", [REALS], "proved"),
        (r"(a \pm b)^2 = a^2 \mp 2ab + b^2", [REALS], "refuted"),
        (r"a = \pm 1", [REALS, "a^2 = 1"], "proved"),
        ("a = 1", [REALS, r"a = \pm 1"], "refuted"),
        (CASES % 0, [REALS], "proved"),
        (CASES % 1, [REALS], "refuted"),
        (r"(X^T X)^{-1} X^T y = \arg\min_w \|y - Xw\|^2", [], "proved"),
        (r"X^T y = \arg\min_w \|y - Xw\|^2", [], "refuted"),
        (r"0 = \arg\min_{a \ge 1} a^2", [REALS], "unread"),
        (r"u \times (v \times w) = (u \cdot w) v - (u \cdot v) w", [SPACE], "proved"),
        (r"u \times v = v \times u", [SPACE], "refuted"),
        (r"\sum_{i=1}^n -x_i - y_i = -\sum_{i=1}^n (x_i + y_i)", [], "proved"),
        (r"\sum_{i=1}^n \sigma_{X_i} = n \sigma_{X_i}", [], "refuted"),
        (r"\sum_{k=1}^n x_{i_k} = n x_{i_k}", [], "unread"),
        (r"\nabla_w \sum_{i \in B} (w^T x_i - y_i)^2 = 2 \sum_{j \in B} (w^T x_j - y_j) x_j", [], "proved"),
        (r"\sum_{i \in S} a_i = \sum_{i \in T} a_i", [], "refuted"),
        (r"\sum_{i \in S} (a_i + 1) = \sum_{i \in S} a_i + |S|", [], "unread"),
        (r"\sum_{X \in S} X A = \sum_{X \in S} A X", [], "unread"),
        (r"a \sup_b = \sup_b a", [REALS], "unread"),
        (r"\arg(a) = a", [REALS], "unread"),
        (r"\mathbb{E}_{x,y}[x y] = \mathbb{E}_x[x \mathbb{E}_{y|x}[y]]", [RANDOM], "proved"),
        (r"\mathbb{E}_x[x y] = \mathbb{E}_{x,y}[x y]", [RANDOM], "unread"),
        (r"\mathbb{E}_{x,y}[x y] = \mathbb{E}_x[x y]", [RANDOM], "unread"),
        (DENSITY % "n", PRECISION, "proved"),
        (DENSITY % "1", PRECISION, "refuted"),
        (VECTORISED % r"V \otimes U", MATRICES, "proved"),
        (VECTORISED % r"2 V \otimes U", MATRICES, "refuted"),
    ],
)
def test_a_claim_is_read_as_it_is_meant(claim, given, status):
    assert prove(claim, given=list(given)).status == status


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Take the model $$m_1: y = X b + e.$$ Then $$X^T y = X^T X b + X^T e.$$", ["given", "proved"]),
        (r"We test $$H_0: \beta = 0.$$ Also $$H_1: \beta = 1.$$ Hence $$2 \beta = 0.$$", ["given", "given", "open"]),
        (r"For functions $f$ and $g$, $$(f + g)(tx + y) = f(tx + y) + g(tx + y).$$", ["proved"]),
        (r"$$\mathrm{BIC}(m) = k - 2l$$ So $$\mathrm{BIC}(m_1) - \mathrm{BIC}(m_2) = 0.$$", ["given", "open"]),
        (r"For matrices, $$d(XY) = (dX) Y + X \, dY, \quad d(X^{-1}) = -X^{-1} (dX) X^{-1}.$$", ["proved"] * 2),
        (r"So $$d \log \det X = \operatorname{tr}(X^{-1} dX), \quad d \sin t = \cos t \, dt.$$", ["proved"] * 2),
        (r"So $$d \log(2s) = d \log 2 + d \log s.$$", ["proved"]),
        (r"So $$d(XY) = (dX) Y.$$", ["unread"]),
        (r"Let $A$ be a constant matrix. So $$d \operatorname{tr}(AX) = \operatorname{tr}(A \, dX).$$", ["proved"]),
        (r"Let $f(x) = x^T A x$. So $$df = x^T (A + A^T) dx.$$", ["given", "proved"]),
        (r"Let $$E(s) = V(s) - s E(s).$$ So $$(1 + s) E(s) = V(s).$$", ["given", "proved"]),
        (
            r"$$\dot{\begin{bmatrix} x \\ v \end{bmatrix}} = \begin{bmatrix} \dot x \\ \dot v \end{bmatrix}$$",
            ["proved"],
        ),
        (r"$$\mathbf{x} = \begin{bmatrix} \text{left speed} \\ \text{heading} \end{bmatrix}$$", ["given"]),
        (r"For random vectors $x$ and $y$, $$\mathbb{E}[x y^T] = \Sigma_{xy} + \mu_x \mu_y^T.$$", ["proved"]),
        (r"A random variable $x$ has $$\mathbb{E}[(x - \bar x)^2] = \mathbb{E}[x^2] - \bar{x}^2.$$", ["proved"]),
        (
            r"Let $e \in \mathbb{R}^n$ have $e_i \overset{\mathrm{i.i.d.}}{\sim} N(0, 2)$. So $$e \sim N(0, 2 I).$$",
            ["given", "proved"],
        ),
        (r"Let $\Pr(A \cap B) = \Pr(A|B) \Pr(B)$. So $$\Pr(A|B) = \Pr(A \cap B) / \Pr(B).$$", ["given", "proved"]),
        (r"Let $P(X_1 = 1) = p$. So $$2 P(X_1 = 1) = 2p = 2 P(X_2 = 1).$$", ["given", "proved", "unread"]),
        (r"So $$\Pr(A \cup B) = \Pr(A) - \Pr(B).$$", ["unread"]),
        (r"So $$\sum_{k=1}^n \mathbb{P}(Y = k) = n \mathbb{P}(Y = k).$$", ["unread"]),
        (r"So $$\mathrm{erf}(-x) = \mathrm{erf}(x).$$", ["unread"]),
        (r"So $$(x)_+ - (-x)_+ = x \sin x \csc x.$$", ["proved"]),
        (r"The span is $$\mathrm{span}(A) = \mathrm{span}(B).$$", ["unread"]),
        (r"$$\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) + 2 \mathrm{Cov}(X, Y)$$", ["proved"]),
        (
            r"Let $\mathbf{x}^{k+1} = \mathbf{x}^k - A \mathbf{x}^k$. So $$\mathbf{x}^{k+1} = (I - A) \mathbf{x}^k.$$",
            ["given", "proved"],
        ),
        (
            r"\begin{align} y &= 2(r - x) \\ \intertext{Let $e = r - x$.} y &= 2e \end{align}",
            ["given", "given", "proved"],
        ),
    ],
)
def test_a_document_is_read_as_it_is_meant(tmp_path, text, expected):
    assert statuses(tmp_path, text) == expected


@pytest.mark.parametrize(
    "formula",
    [
        r"(x; \mu, \sigma^2) = \frac{1}{\sqrt{2 \pi} \sigma} \exp(%s\frac{(x - \mu)^2}{2 \sigma^2})",
        r"(x | m, \Sigma) = (2\pi)^{-d/2} |\Sigma|^{-1/2} \exp(%s\frac12 (x - m)^T \Sigma^{-1} (x - m))",
        r"(x; m, \Sigma) = \frac{1}{\sqrt{(2\pi)^k |\Sigma|}} \exp(%s\frac12 (x - m)^T \Sigma^{-1} (x - m))",
    ],
)
def test_the_formula_of_a_normal_density_is_checked(tmp_path, formula):
    text = rf"The density is $$\mathcal{{N}}{formula}.$$"
    assert statuses(tmp_path, text % "-") == ["proved"] != statuses(tmp_path, text % "")


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (
            r"Let $Y_1, \dots, Y_n$ be i.i.d. random variables with mean $m$ and variance $s^2$. So"
            r" $$\mathrm{Var}(\sum_{i=1}^n Y_i) = \sum_{i=1}^n \mathrm{Var}(Y_i) = %s.$$",
            "n s^2",
            "n^2 s^2",
        ),
        (r"For a random variable $Y$ with mean $m$, $$\mathbb{E}[2Y - m] = %s.$$", "m", "-m"),
        (r"Let $Y \sim N(m, s^2)$. The variance is $$V(2Y) = E((2Y - 2m)^2) = %s.$$", "4 s^2", "2 s^2"),
        (r"Let $u, v \sim \mathcal{N}(m, 1)$. Then $$\mathbb{E}[u + 3v] = %s.$$", "4m", "2m"),
        (
            r"Let $x$ be a random vector, and $w$ noise of covariance $Q$, independent of $x$. Then"
            r" $$\mathrm{Cov}(x - w) = \mathrm{Cov}(x) %s Q.$$",
            "+",
            "-",
        ),
        (r"So $$\int_1^2 x \, dx = \left[ \frac{x^2}{2} \right]_1^2 = \frac{x^2}{2} \Big|_1^2 = %s.$$", "3/2", "3"),
        (
            r"So $$D_{KL}(\mathcal{N}(m, s^2) \| \mathcal{N}(0, 1)) = \frac12 (m^2 + s^2 - 1 %s \log s^2).$$",
            "-",
            "+",
        ),
        (
            r"So $$\log \mathcal{N}(x; 0, S) = -\frac{d}{2} \log 2\pi - \frac12 \log |S| %s \frac12 x^T S^{-1} x.$$",
            "-",
            "+",
        ),
    ],
)
def test_the_habits_of_statisticians(tmp_path, text, right, wrong):
    found = statuses(tmp_path, text % right)
    assert found[-1] == "proved" and set(found) <= {"given", "proved"}
    assert statuses(tmp_path, text % wrong)[-1] in ("refuted", "open")


def test_a_random_function_has_no_table_of_outcomes(tmp_path):
    text = r"Let $y = f(x) + e$, where $e$ is noise. So $$\mathbb{E}[(y - g)^2] = \mathbb{E}[(f(x) - g)^2] + 1.$$"
    assert "unread" not in statuses(tmp_path, text)


def test_a_chain_of_distributions_compares_their_parameters(tmp_path):
    text = r"""Let $x \sim \mathcal{N}(m, S)$ be a random vector. Then
    $$A x + b \sim \mathcal{N}(A m + b, A S A^T) \sim \mathcal{N}(b + A m, %s).$$"""
    assert statuses(tmp_path, text % "A (A S)^T") == ["given", "proved", "proved"]
    assert statuses(tmp_path, text % "A S A")[-1] != "proved"


def test_weights_that_lose_their_squares_are_a_slip(tmp_path):
    text = r"""Let $a, b \in \mathbb{R}$. Let $u$ and $v$ be independent random vectors with covariances $S$ and $T$.
    $$\mathrm{Cov}(a u - b v) = \mathrm{Cov}(a u) + \mathrm{Cov}(b v) = a S + b T.$$"""
    assert [str(step.status) for step in check(tmp_path, text)] == ["proved", "refuted"]


FUNCTION, ENDS = r"f(t) \in \mathbb{R}", r"a, b, c \in \mathbb{R}"


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (r"\int_a^b (3 t^2 + c) dt = b^3 - a^3 + c (b - a)", "proved"),
        (r"\int_0^a t \, dt = a^2", "refuted"),
        (r"\int_0^a a \, da = a^2 / 2", "proved"),
        (r"\int_0^a e^{A t} dt = A^{-1} (e^{A a} - I)", "proved"),
        (r"\int_0^a \cos(2 t) dt = \sin(2 a) / 2", "proved"),
        (r"\int_a^b f'(t) dt = f(b) - f(a)", "proved"),
        (r"\int_a^b f(t) dt + \int_b^c f(s) ds = \int_a^c f(t) dt", "proved"),
        (r"\int_a^b t dt = \int_b^a t dt", "refuted"),
        (r"\int_0^\infty f(t) dt = \int_0^1 f(t) dt + \int_1^\infty f(t) dt", "proved"),
        (r"\int_0^\infty f(t) dt = \int_{-\infty}^0 f(t) dt", "open"),
        (r"\int_{-1}^1 \frac{1}{t^2} dt = -2", "open"),
        (r"\int_1^2 \frac{1}{t} dt = 5", "open"),
        (r"\int_C f(t) dt = 1", "unread"),
    ],
)
def test_integrals_between_two_ends(claim, status):
    assert prove(claim, given=[FUNCTION, ENDS], timeout=3).status == status


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac1n \sum_{i=1}^n y_i \sim \mathcal{N}(a, b^2 / n)",
        r"\mathrm{Var}(\sum_{i=1}^n y_i) = n b^2",
        r"\log \prod_{i=1}^n \mathcal{N}(x_i; a, c) = -\frac{n}{2} \log(2 \pi c) - \sum_{i=1}^n \frac{(x_i - a)^2}{2c}",
    ],
)
def test_a_gaussian_sample(claim):
    sample = [r"y_i \in \mathbb{R}: random", r"x_i \in \mathbb{R}", r"y_i \overset{iid}{\sim} \mathcal{N}(a, b^2)"]
    assert prove(claim, given=[ENDS, *sample]).status == "proved"
