"""Prose that names a property without granting it. Each last step would be proved if the word alone were taken."""

import pytest
from documents_kit import statuses


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A$ be an $n\times n$ matrix. If $A$ were symmetric we would have $A^T=A$, but it is not. So"
        r" $$x^TAy = y^TAx$$",
        r"Suppose for a moment that $AB=BA$. That is rarely so. In general, $$(A+B)^2 = A^2+2AB+B^2$$",
        r"Either $A$ or $B$ is symmetric. Then $$B^T = B$$",
        r"Let $v$ be a left eigenvector of $A$ with eigenvalue $\lambda$. Then $$Av = \lambda v$$",
        r"Let $v$ be a generalized eigenvector of $A$ with eigenvalue $\lambda$. Then $$Av = \lambda v$$",
        r"Let $u$ and $v$ be orthogonal with respect to the inner product defined by $M$. Then $$u^Tv = 0$$",
        r"A common mistake is to assume $AB = BA$. Expanding, $$(A+B)^2 = A^2+2AB+B^2$$",
        r"We first assume that $A$ is symmetric. Now drop this assumption. Then $$A^T = A$$",
        r"Let $\bar x$ be the median of $x_1,\dots,x_n$. Then $$\sum_{i=1}^n (x_i-\bar x) = 0$$",
        r"Let $\bar x$ be a fixed reference point. Then $$\sum_{i=1}^n (x_i-\bar x) = 0$$",
        r"Let $\bar x$ be the weighted mean of the $x_i$. Then $$\sum_{i=1}^n (x_i-\bar x) = 0$$",
        r"Let $I$ be the moment of inertia tensor and $\omega$ a vector. Then $$I\omega = \omega$$",
        r"Let $e$ be the eccentricity. Then $$\log e = 1$$",
        r"Let $|A|$ denote the entrywise absolute value. Then $$|AB| = |A||B|$$",
        r"Let $v$ be an eigenvector of $A$, and $\lambda$ the step size. Then $$Av = \lambda v$$",
        r"Let $v$ be an eigenvector of $A$ and let $\lambda$ be an eigenvalue of $B$. Then $$Av = \lambda v$$",
        r"$A$ is symmetric except for the last row. Then $$A^T = A$$",
        r"$A$ is usually symmetric, but here it is not. Then $$A^T = A$$",
        r"$A$ is orthogonal up to scale. Then $$A^TA = I$$",
        r"$A$ is diagonal plus low rank. Then $$A^T = A$$",
        r"$A$ is a diagonal block of $M$. Then $$A^T = A$$",
        r"$A$ is the off-diagonal block. Then $$A^T = A$$",
        r"$C$ is the covariance of $x$ and $y$. Then $$C^T = C$$",
        r"$L$ is the square-root information matrix. Then $$L^T = L$$",
        r"$B$ is the mixed Hessian. Then $$B^T = B$$",
        r"$W$ is a learned projection matrix. Then $$W^2 = W$$",
        r"$R$ is a random projection matrix. Then $$R^2 = R$$",
        r"Here $p$ is the log probability. Then $$|p| = p$$",
        r"$A$ and $B$ commute with $C$. Then $$AB = BA$$",
        r"$u$ and $v$ are orthogonal to $w$. Then $$u^Tv = 0$$",
        r"The sum of $A$ and $B$ is symmetric. Then $$B^T = B$$",
        r"Neither $A$ nor $B$ is symmetric. Then $$B^T = B$$",
        r"$A$ times $B$ is symmetric. Then $$B^T = B$$",
        r"The matrix obtained by symmetrizing $A$ is symmetric. Then $$A^T = A$$",
        r"The matrix that diagonalizes $A$ is orthogonal. Then $$A^TA = I$$",
        r"The Gram matrix associated with $X$ is symmetric. Then $$X^T = X$$",
        r"Initially $w = 0$. After training, $$\|w\| = 0$$",
        r"One might try $B = A^T$. It does not work. We have $$B^T = A$$",
        r"The equation $Ax = b$ has no solution. For the best $x$, $$\|Ax - b\| = 0$$",
        r"For inactive constraints $\lambda_i = 0$. Then $$\sum_i \lambda_i = 0$$",
        r"At convergence $x_{k+1} = x_k$. Then $$x_2 = x_1$$",
        r"A fixed point satisfies $f(x) = x$. Then $$f(2x) = 2x$$",
    ],
)
def test_a_property_that_is_only_named_proves_nothing(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"The theorem says that $A$ is symmetric. Then $$x^T A y = y^T A x$$",
        r"We go on by assuming $A$ is symmetric. Then $$x^T A y = y^T A x$$",
        r"Take any $x$, with $A$ symmetric. Then $$x^T A y = y^T A x$$",
        r"Let $C$ be the noise covariance matrix of $z$, and $y$ a vector. Then $$x^T C y = y^T C x$$",
        r"Let $v$ be an eigenvector of $A$ with eigenvalue $\lambda$. Then $$A^2 v = \lambda^2 v$$",
        r"Here $I$ is the $n \times n$ identity matrix. Then $$(A + I)^2 = A^2 + 2A + I$$",
        r"Let $\bar x$ be the sample average. Then $$\sum_{i=1}^n (x_i - \bar x) = 0$$",
    ],
)
def test_one_that_is_granted_is_used(tmp_path, text):
    assert statuses(tmp_path, text)[-1] == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"So $$\log 100 = 2$$",
        r"Let $I$ be the inertia tensor. Then $$(A + I)^2 = A^2 + 2A + I$$",
        r"So $$\frac{3000}{2} = 1.5 \text{ kHz}$$",
        r"So $$1,5 + 1,5 = 3$$",
        r"The shapes are $$(3 \times 4)(4 \times 2) = 3 \times 2$$",
        r"The angle is $$\frac{\pi}{2} = 90$$ degrees.",
        r"The cross terms cancel, so $$\|u + v\|^2 = \|u\|^2 + \|v\|^2$$",
        r"Row reducing, $$\begin{pmatrix}1&2\\2&5\end{pmatrix} = \begin{pmatrix}1&2\\0&1\end{pmatrix}$$",
    ],
)
def test_an_equation_that_the_text_means_in_another_sense_is_not_flagged(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "refuted"
