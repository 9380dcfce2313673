"""Signs, nouns and letters that the text uses in another sense than the usual one."""

import pytest
from documents_kit import check, statuses

from symeig import prove

# Each line is a sentence, and a step that is proved only if the sentence is taken in its usual sense.
_MISREAD = r"""
Let $\Sigma^{1/2}$ be the Cholesky factor of $\Sigma$. | \Sigma^{1/2}\Sigma^{1/2} = \Sigma
Here $A^{-1}$ denotes the pseudoinverse. | A^{-1}Ax = x
Let $\|x\|$ denote the maximum norm. | \|x\|^2 = x^Tx
Let $\|\cdot\|$ denote the $\ell_1$ norm. | \|x\|^2 = x^Tx
Let $\langle\cdot,\cdot\rangle$ be an arbitrary inner product. | \langle Ax, y\rangle = \langle x, A^Ty\rangle
Let $\langle x,y\rangle$ be a bilinear form. | \langle x, y\rangle = \langle y, x\rangle
Let $\otimes$ denote the outer product of vectors. | (x\otimes y)^T = x^T\otimes y^T
Let $\operatorname{vec}$ stack the rows. | \operatorname{vec}(AXB) = (B^T\otimes A)\operatorname{vec}(X)
Let $|S|$ be the number of elements of $S$. | |ST| = |S||T|
Let $A^*$ be the adjugate of $A$. | (A^*)^* = A
Let $A'$ be the perturbed matrix. | (A'A)^T = A'A
All logarithms are to base 2. | \log e^x = x
Let $[x]$ be the integer part. | [x] = x
Let $A^2$ be the matrix of the second layer. | A^2 = AA
Let $R^2$ be the coefficient of determination. | R^2 \ge 0
Let $P^T$ be the $T$-th power of $P$. | (P^T)^T = P
Let $\cdot$ denote composition. | f \cdot g = g \cdot f
Let $u$ and $v$ be bivectors. | uv = vu
Let $\alpha$ and $\beta$ be one-forms. | \alpha\wedge\beta = \beta\wedge\alpha
Take any two. | \alpha\wedge\beta = \beta\wedge\alpha
Let $\sigma$ and $\tau$ be permutations. | \sigma\tau = \tau\sigma
Let $G$ be a group and $g,h\in G$. | ghg^{-1} = h
Let $x$ and $p$ be the position and momentum operators. | xp - px = 0
Let $T$ be the Bellman operator. | Tv - Tw = T(v-w)
Let $P$ be the projection onto a convex set. | P(x+y) = Px + Py
Let $S$ and $T$ be operators on an infinite-dimensional space with $ST = I$. | TS = I
Let $Q$ be orthogonal and let $v$ be an eigenvector of $Q$ with eigenvalue $\lambda$. | \lambda^2 = 1
Let $A$ be skew-symmetric and let $v$ be an eigenvector of $A$ with eigenvalue $\lambda$. | \lambda = 0
Let $\lambda$ be an eigenvalue of a real matrix $A$. | \lambda^2 \ge 0
Let $s$ be the Laplace variable. | |s|^2 = s^2
$W$ is the projection matrix of the attention layer. | W^2 = W
$L$ is the Laplacian matrix of a directed graph. | L^T = L
Let $C$ be the covariance matrix at lag $h$. | C^T = C
Let $c$ be the covariance. | |c| = c
Let $H$ be the hat matrix of ridge regression. | H^2 = H
Let $H$ be the hat matrix of weighted least squares. | H^T = H
Let $S$ be a scaled rotation matrix. | S^TS = I
Let $u$ be a unit vector in the $\ell_1$ norm. | u^Tu = 1
Let $A$ be positive definite on the null space of $B$. | x^TAx \ge 0
Let $A$ be diagonal after a change of basis. | A^T = A
Let $A$ be symmetric. Replace $A$ by $PA$. | A^T = A
Let $A$ be symmetric. Set $A \leftarrow PA$. | A^T = A
Let $u$ be a unit vector. Update $u := Au$. | u^Tu = 1
We must still prove $AB = I$. | ABx = x
Determine if $A$ is symmetric. | A^T = A
There is no guarantee that $A$ is symmetric. | A^T = A
Setting $\eta = 1$ would diverge. | x - \eta g = x - g
The roots are $x = 1$ and $x = 2$. | x^2 = 4
Equality holds when $x = y$. | \|x-y\| = 0
Let $f(x) = x^2$ on $[0,1]$. | f(2) = 4
Define $f:[0,1]\to\mathbb{R}$ by $f(x) = x^2$. | f(2) = 4
Let $f(x) = x$ near the origin. | f(5) = 5
We require $u(x) = 0$ on $\partial\Omega$. | u(2x) = 0
"""
_READ = r"""
Let $\|\cdot\|$ denote the $\ell_2$ norm. | \|x\|^2 = x^Tx
Let $\|\cdot\|$ denote the maximum norm. | \|x\|_2^2 = x^Tx
Let $\langle\cdot,\cdot\rangle$ be an inner product. | \langle x+y, z\rangle = \langle x, z\rangle + \langle y, z\rangle
Here $A^{-1}$ denotes the pseudoinverse, and $B$ is invertible. | B^{-1}Bx = x
Let $X'$ be the transpose of $X$. | (X'X)' = X'X
All logarithms are to base 2. | \log 2 = 1
Let $A$ be symmetric with an eigenvalue $\lambda$. | \lambda^2 \ge 0
Let $\lambda$ be a real eigenvalue of $A$. | \lambda^2 \ge 0
Let $Q$ be orthogonal and let $v$ be an eigenvector of $Q$ with eigenvalue $\lambda$. | |\lambda| = 1
Let $H$ be the hat matrix of the regression. | H^2 = H
Let $P$ be a permutation matrix. | P^TP = I
Let $f(x) = x^2$ on $[0,1]$. | f(1) = 1
Let $a = 1 \wedge b = 2$. | a + b = 3
"""


def texts(table):
    pairs = (line.split(" | ", 1) for line in table.strip().splitlines())
    return pytest.mark.parametrize("text", [f"{sentence} Then $${step}$$" for sentence, step in pairs])


@texts(_MISREAD)
def test_another_sense_gives_no_proof(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "proved"


@texts(_READ)
def test_the_usual_sense_stays_elsewhere(tmp_path, text):
    assert statuses(tmp_path, text)[-1] == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\otimes$ denote the outer product. Then $$(x\otimes y)z = (y^Tz)x$$",
        r"Let $\operatorname{vec}$ stack the rows. Then $$\operatorname{vec}(AXB)=(A\otimes B^T)\operatorname{vec}X$$",
        r"Let $F$ be the Fourier matrix. Hence $$F^T + F = 2F$$",
        r"Let $J$ be the exchange matrix. Hence $$JJx + x = 2x$$",
    ],
)
def test_another_sense_gives_no_alarm(tmp_path, text):
    assert statuses(tmp_path, text)[-1] in ("open", "unread")


@pytest.mark.parametrize(("opening", "status"), [("Here", "proved"), ("Throughout,", "unread")])
def test_a_sense_ends_with_its_section_unless_it_is_said_to_last(tmp_path, opening, status):
    first, second = check(
        tmp_path, f"# A\n{opening} $\\|x\\|$ is the max norm. $$\\|2x\\| = 2\\|x\\|$$\n# B\n$$\\|x\\|^2 = x^Tx$$"
    )
    assert first.verdict.reason == "the text gives the norm a sense of its own"
    assert second.status == status


def test_strings_that_are_typed_loosely():
    assert prove("A_ij = A_ji", ["A: symmetric"]).status == "proved"
    assert "definiteness" in prove("x^T A x >= 0", ["A >= 0"]).reason
