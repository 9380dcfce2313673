"""The notation of single formulas, and reading back what symeig prints."""

import random
from importlib import import_module
from pkgutil import iter_modules

import pytest
from documents_kit import MATRICES, statuses

import symeig
import symeig.derivations
from symeig import Derivation, SymeigError, index, matrix, prove, scalar, sizes, vector
from symeig.read import read_claim

HOLD = r"""
(AB)^\mathrm{T} = B^{\!\top\!} A\T
(X'X)' = X'X
A^{-T} = (A^{-1})^\intercal
x \cdot w = \langle w, x \rangle
||x||_2^2 = \lVert x \rVert^2
\|X\|_F^2 = \text{tr}(X^T X)
|AB| = \det A \det B
1/2 x^T A x = x^T A x / 2
x^T b / x^T x = \frac{b^T x}{\|x\|^2}
x^T w b = b w^T x
[Xw]_i = \sum_j X_{ij} w_j
\sum_{i,j} a_{ij} x_i x_j = x^T A x
\sum_{k \neq j} x_k = \mathbf{1}^T x - x_j
\sum_i x_i + w_i = \mathbf{1}^T (x + w)
X^T_{ij} = X_{ji}
\sum_k A_{ik} A^{-1}_{kj} = \delta_{ij}
\mathbf{tr}\, AB = \Sigma_{i=1}^n [BA]_{ii}
x^t A^t w = w^t A x
diag(x) w = x \odot w
\frac{\partial}{\partial A_{ij}} \tr(AB) = B_{ji}
\nabla^2_w (w^T A w) = A + A^T
\partial_X \tr(X^T X) = 2X
\left. \frac{d}{d\lambda} \|x + \lambda w\|^2 \right|_{\lambda = 0} = 2 x^T w
\underbrace{x^T x}_{\geq 0} + \textcolor{red}{w^T w} \geq 0
X^T X \succeq 0
\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} = -2
"""
NOT_READ = r"""
(fg)(x) = f(x) g(x)
\mathbb{E}_p[x] = \mathbb{E}_q[x]
d(AB) = (dA) B
\|A\|_2^2 = \tr(A^T A)
\frac{\partial \lambda}{\partial x} = 0
\frac{d}{dt} (x^T x) = 0
\|G\|^2 = \tr(G^T G)
(x + w)^2 = x^2 + w^2
x \pm w \pm w = x
1\,00 = 0
"""


@pytest.mark.parametrize("formula", HOLD.strip().split("\n"))
def test_common_notation_is_proved(tmp_path, formula):
    assert statuses(tmp_path, f"$${formula}$$", MATRICES) == ["proved"]


@pytest.mark.parametrize("formula", NOT_READ.strip().split("\n"))
def test_notation_that_could_be_misread_is_unread(tmp_path, formula):
    assert statuses(tmp_path, f"$${formula}$$", MATRICES) == ["unread"]


@pytest.mark.parametrize(
    ("context", "formula"),
    [
        (r"let \mathbf{X}: same as X \\ let \mathbf{w}: same as w", r"\mathbf{Xw} = Xw"),
        (r"let \mathbf{A}: same as A \\ let \mathbf{x}: same as x", r"\textbf{Ax} = Ax"),
        (r"let f(x) \in \mathbb{R} \\ assume f(w) = b^T w", r"\nabla f(x) = b"),
        (r"let \hat{\mathbf{v}} \in \mathbb{R}^n: unit", r"\bm{\hat v}^T \hat{\mathbf v} = 1"),
        (r"let P^- \in \mathbb{R}^{n \times n}: symmetric", "P^{-T} = P^-"),
        (r"let \thetav, \bv{u} \in \mathbb{R}^n", r"\thetav^T \bv{u} = \bv{u}^T \bv{I} \thetav"),
        (r"let \sigma^2 \in \mathbb{R}: positive", r"\frac{d}{d\sigma^2} \frac{1}{\sigma^2} = -\frac{1}{\sigma^4}"),
        (r"let u_i: columns of A \\ let x_i: entries of x", r"Ax = x_1 u_1 + x_2 u_2 + \cdots + x_n u_n"),
        (r"let r_i: rows of X", r"X^T X = \sum_i r_i r_i^T"),
        (r"let r_i: rows of X", r"X^T X = \sum_i r_i^T r_i"),
        (r"let c_i \in \mathbb{R}", r"\sum_{i=1}^N (c_i - 1) = \sum_{i=1}^N c_i - N"),
        (r"notation gradient: row", r"\frac{\partial b^T x}{\partial x} = b^T"),
        (r"notation matrix norm: Frobenius", r"\|A\|_2^2 = \tr(A^T A)"),
        (r"\newcommand{\ip}[2]{#1^T #2}", r"\ip{x}{w} = \ip wx"),
        (r"let \nabla E \in \mathbb{R}^n \\ assume \nabla E = Ax", r"w^T \nabla E = w^T A x"),
    ],
)
def test_directives_give_notation_its_meaning(tmp_path, context, formula):
    assert statuses(tmp_path, f"$${formula}$$", MATRICES + context.replace(r" \\ ", "\n")) == ["proved"]


def test_a_string_claim_gets_the_most_general_shapes():
    claim, _ = read_claim("(AB)^T = B^T A^T")
    assert len({side for symbol in claim.symbols if symbol.op == "real" for side in symbol.shape}) == 3
    assert prove("(AB)^T = A^T B^T").status == "refuted"
    assert prove("(AB)^T = B^T A", given=["A: symmetric"]).status == "proved"
    assert prove("A x = A w", given=[r"x, w \in \mathbb{R}^n", "x = w"]).status == "proved"


def test_a_string_that_is_no_relation_is_refused():
    with pytest.raises(SymeigError, match="not a relation"):
        read_claim("A + B")


def reads_back(claim):
    """The same up to definitions and bound names, or else printed the same, as when a product is regrouped."""
    read, _ = read_claim(claim.latex(), known=[claim])
    return read.latex() == claim.latex() or symeig.core.definitions.same(read, claim)


@pytest.mark.parametrize("name", [module.name for module in iter_modules(symeig.derivations.__path__)])
def test_the_shipped_derivations_read_back(name):
    derivations = [d for d in vars(import_module(f"symeig.derivations.{name}")).values() if isinstance(d, Derivation)]
    claims = [step.claim for derivation in derivations for step in derivation.steps]
    claims = [claim for claim in claims if r"\mathrm{d} " not in claim.latex()]  # differentials are not read
    assert claims
    assert [claim.latex() for claim in claims if not reads_back(claim)] == []


m, n = sizes("m n")
ONE = symeig.as_term(1)
SYMBOLS = [matrix("A", n, n), matrix("B", m, m), matrix("X", m, n), vector("v", n), vector("y", m), scalar("alpha")]


def random_term(rng, rows, columns, depth):
    leaves = [term for symbol in SYMBOLS for term in (symbol, symbol.T) if term.shape == (rows, columns)]
    if depth == 0:
        return leaves[0] if leaves[0].is_scalar else rng.choice(leaves)

    def part(height=rows, width=columns):
        return random_term(rng, height, width, rng.randrange(depth))

    inner, side = rng.choice((ONE, m, n)), rng.choice((m, n))
    i = index("ijk"[depth % 3], side)
    forms = [
        lambda: part() + part(),
        lambda: part() - part(),
        lambda: part(rows, inner) @ part(inner, columns),
        lambda: part(columns, rows).T,
        lambda: part() / part(ONE, ONE),
        lambda: rng.randrange(2, 9) * part(),
        lambda: symeig.hadamard(part(), part()),
        lambda: symeig.sum_over(i, part(side, ONE)[i] * part()),
    ]
    if rows is columns:
        forms += [lambda: part().I, lambda: part() ** 2, lambda: symeig.exp(part())]
    if rows is columns is ONE:
        forms += [lambda: symeig.trace(part(side, side)), lambda: symeig.det(part(side, side))]
        forms += [lambda: symeig.norm(part(side, inner)), lambda: symeig.dot(part(side, ONE), part(side, ONE))]
    return rng.choice(forms)()


@pytest.mark.parametrize("seed", range(10))
def test_random_terms_read_back_with_the_same_values(seed):
    import numpy as np

    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    lengths = {ONE: 1, m: 2, n: 3}
    values = {symbol: numbers.uniform(0.1, 0.5, [lengths[side] for side in symbol.shape]) for symbol in SYMBOLS}
    compared = 0
    for _ in range(30):
        term = random_term(rng, rng.choice((ONE, m, n)), rng.choice((ONE, m, n)), 3)
        read = read_claim(symeig.eq(term, term).latex(), known=[term])[0].args[0]
        assert (read.shape, read.symbols) == (term.shape, term.symbols), term.latex()
        if not symeig.core.existence.conditions(term):
            compared += 1
            assert np.allclose(symeig.evaluate(read, values), symeig.evaluate(term, values)), term.latex()
    assert compared
