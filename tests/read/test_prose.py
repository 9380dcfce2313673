"""Documents with no directives: what the prose says of symbols, how long that lasts, and the role of each relation.

Each case ends in a letter for each of its relations: proved, given, flagged, open or unread.
"""

import pytest
from documents_kit import cases, check, outcome


@cases(r"""
Let $A$ be an $m \times n$ matrix and $B$ an $n \times m$ matrix. Then $$(AB)^T = A^T B^T.$$
F
---
Let $G$ be a $k$-by-$k$ matrix and $z$ a $k$-vector. Then $$\nabla_z (z^T G z) = 2 G z.$$
F
---
We get $$\nabla_z (z^T C z) = 2 C z,$$ where $C$ is the covariance matrix.
P
---
We get $$\nabla_z (z^T C z) = C z,$$ where $C$ is the covariance matrix.
F
---
$$\nabla_z (z^T C z) = 2 C z.$$ Here $C$ denotes the Hessian of the loss.
P
---
Let $R$ be a rotation. Then $$\|R p\|^2 = p^T R^T R p = \|p\|^2.$$
PP
---
The matrices $S$ and $W$ are symmetric and skew-symmetric, respectively. So $$(S + W)^T = S - W$$ and $$(SW)^T = WS.$$
PF
---
With $V$ orthogonal and $D$ diagonal, we have $$(V D V^T)^2 = V D^2 V^T.$$
P
---
Suppose the columns of $Z$ are orthonormal. Then $$(Z Z^T)^2 = Z Z^T.$$
P
---
The inverse of $A$ is symmetric or it is not. We have $$\nabla_x x^T A x = 2 A x.$$
O
---
Let $M \in \mathbb{R}^{n \times n}$, not necessarily symmetric. Then $$\nabla_x x^T M x = 2 M x.$$
F
---
Let $v$ be an eigenvector of $B$ with eigenvalue $\mu$. Then $$B^2 v = \mu B v = \mu^2 v.$$
PP
---
Let $v$ be an eigenvector of $B$ with eigenvalue $\mu$. Then $$(B + I) v = (\mu - 1) v.$$
F
---
Let $a_i^T$ be the $i$-th row of $A \in \mathbb{R}^{m \times n}$. Then $$\|Ax\|^2 = \sum_{i=1}^m (a_i^T x)^2.$$
P
---
For the design matrix $X$ we find $$\sum_{i=1}^n x_i x_i^T = X^T X.$$
P
---
The cross-covariance $\Sigma_{xy}$ gives $$a^T \Sigma_{xy} b = b^T \Sigma_{xy}^T a.$$
P
---
Let $u$ be a unit vector, and put $H = I - 2 u u^T$. Then $$H^2 = I - 4 u u^T + 4 u u^T u u^T = I.$$
GPP
---
Let $P$ be an orthogonal projector. Then $$\|Px\|^2 + \|(I - P)x\|^2 = \|x\|^2.$$
P
---
Let $A \in \mathbb{R}^{2 \times 2}$. Then $$\det A = A_{11} A_{22} - A_{12} A_{21}$$
and $$\operatorname{tr} A = A_{11} - A_{22}.$$
PF
---
As $K$ and $L$ commute, we have $$(K + L)^2 = K^2 + 2KL + L^2.$$
P
---
Let $M = U \Sigma V^T$ be the singular value decomposition. Then $$M^T M = V \Sigma^T \Sigma V^T.$$
GP
---
With the sample mean, $$\sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - n \bar x^2.$$
P
---
Because the cross term vanishes, $$\|a + b\|^2 = \|a\|^2 + 2 a^T b + \|b\|^2 = \|a\|^2 + \|b\|^2.$$
PO
---
Partition the matrix $A$ into blocks. We have $$(A_{11} + A_{22}) A_{12} = A_{12} A_{11} + A_{22} A_{12}.$$
F
""")
def test_shapes_and_properties_come_from_the_prose(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
If $K$ is symmetric, then $$(KL)^T = L^T K.$$

For an arbitrary $K$ we have $$(KL)^T = L^T K.$$
PF
---
\section{One} Let $K$ be symmetric. Then \[ (KL)^T = L^T K. \]
\section{Two} We have \[ (KL)^T = L^T K. \]
PO
---
\section{Notation} Throughout, $K$ is symmetric.
\section{Results} We have \[ (KL)^T = L^T K. \]
P
---
\begin{theorem} Let $K$ be symmetric. \end{theorem}
\begin{proof} \[ (KL)^T = L^T K. \] \end{proof}
Now let $K, L \in \mathbb{R}^{n \times n}$. Then \[ (KL)^T = L^T K. \]
PF
---
Suppose $K$ is symmetric. Then $K + K^T = 2K$. Suppose $K$ is skew-symmetric. Then $$K - K^T = 2K$$ and $$K^T K = K^2.$$
PPF
---
Take $B = \begin{pmatrix} 1 & 2 \\ 0 & 1 \end{pmatrix}$. Then $\det B = 1$.

As another example, take $B = \begin{pmatrix} 2 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 3 \end{pmatrix}$. Then $\det B = 5$.
GPGF
---
For example, $B = \begin{pmatrix} 1 & 0 \\ 0 & 2 \end{pmatrix}$ has $\det B = 2$.

In general, for all $B, C \in \mathbb{R}^{n \times n}$, $$(BC)^T = C^T B.$$
GPF
---
# Loss
$$J(\theta) = \tfrac12 \|\Phi \theta - t\|^2$$
# Its gradient
$$\nabla J(\theta) = \Phi^T (\Phi \theta - t)$$
$$\nabla^2 J(\theta) = 2 \Phi^T \Phi$$
GPF
---
When $c = 0$ we have $(c + d)^2 = d^2$. Expanding in general gives $$(c + d)^2 = c^2 + cd + d^2.$$
GPF
""")
def test_what_is_said_lasts_as_long_as_its_author_would_think(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
We solve $$(K + \lambda I) \alpha = y,$$ so $$\alpha = (K + \lambda I)^{-1} y.$$
GP
---
We solve $$(K + \lambda I) \alpha = y,$$ so $$\alpha = (K - \lambda I)^{-1} y.$$
GF
---
The gradient is $$\nabla_b \|y - Zb\|^2 = 2 Z^T (Zb - y).$$ Setting it to zero gives $$\hat b = (Z^T Z)^{-1} Z^T y.$$
PP
---
The gradient is $$\nabla_b \|y - Zb\|^2 = 2 Z^T (Zb - y).$$ Setting it to zero gives $$\hat b = -(Z^T Z)^{-1} Z^T y.$$
PF
---
Let $g(s) = s^2 - 6 s$. Then $g'(s) = 2s - 6 = 0$, so $s = 3$. Moreover $$\frac{d}{ds} g(s) = s - 3.$$
GPGPF
---
$$y = W h + c,$$ where $h = V x$. Hence $$y = W V x + c.$$
GGP
---
$$(I + U V)^{-1} = I - U S^{-1} V,$$ where $S = I + V U$.
PG
---
$$(I + U V)^{-1} = I + U S^{-1} V,$$ where $S = I + V U$.
FG
---
Two matrices commute if $$AB = BA.$$
G
---
It is not true that $$AB = BA.$$
O
---
A matrix is called normal when $$A A^T = A^T A.$$
G
---
Consider the system $$x + y = 3, \qquad x - y = 1.$$ Adding gives $2x = 4$, so $x = 2$.
GGPP
---
Each step updates $$w = w - \eta g.$$
O
---
\begin{theorem} The minimiser is \[ x = -Q^{-1} c. \] \end{theorem}
\begin{proof} The condition \[ Q x - c = 0 \] gives \[ x = -Q^{-1} c. \] \end{proof}
OGF
---
\begin{align} \oint z &= (a + b)^2 - 2ab \\ \oint z &= a^2 + b^2 \\
\oint z &= a^2 - b^2 \end{align}
UPF
---
The model is $$x_{k+1} = F x_k + G u_k,$$ and with $u_k = -L x_k$ it becomes $$x_{k+1} = (F + G L) x_k.$$
GGF
""")
def test_a_relation_is_laid_down_or_claimed(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
Let $P$ be symmetric, $\dot x = A x$ and $V = x^T P x$. Then
$$\dot V = \dot x^T P x + x^T P \dot x = x^T (A^T P + P A) x.$$
GGPP
---
Let $P$ be symmetric, $\dot x = A x$ and $V = x^T P x$. Then
$$\dot V = \dot x^T P x + x^T P \dot x = x^T (A^T P - P A) x.$$
GGPF
---
A body of mass $m$ has the energy $$E = \frac12 m \dot q^2 + \frac12 k q^2.$$ Since $m \ddot q = -k q$,
$$\frac{dE}{dt} = m \dot q \ddot q + k q \dot q = 0.$$
GGPP
---
The voltage is $$V = I R + \frac{\omega}{K},$$ so $$I = \frac{V}{R} - \frac{\omega}{K R}.$$
GP
---
The voltage is $$V = I R + \frac{\omega}{K},$$ so $$I = \frac{V}{R} + \frac{\omega}{K R}.$$
GF
---
The residuals are $e = y - Xb$ with $b = (X'X)^{-1} X'y$. Thus $$X'e = X'y - X'Xb = 0$$ and $$e'e = y'y + b'X'y.$$
GGPPF
---
$$(Q^* R)^* = R^* Q$$ and $$x^* Q^* Q x = \|Qx\|^2$$
PP
---
$$\nabla_{\thetav} \|\bX \thetav - \yv\|^2 = 2 \bX^T (\bX \thetav - \yv) = 2 \bX^T \bX \thetav + 2 \bX^T \yv$$
PF
---
Let $f(x) = x^2$. Now let $f(x, y) = xy$. Then $$\frac{\partial f(x, y)}{\partial x} = y.$$
GGP
---
$$\sum_{k=0}^\infty (a_k + b_k)^2 = \sum_{k=0}^\infty (a_k^2 + 2 a_k b_k + b_k^2)$$
P
---
$$\sum_{k=0}^\infty r^k = 1 + r \sum_{k=0}^\infty r^k$$
O
---
With $p(1 - p)$ as the variance, $$n p (1 - p) + n^2 p^2 = n p + n (n - 1) p^2.$$
P
---
A tolerance of $1e-3 = 0.001$, and $\ln(e) = 1$.
PP
---
Dropping constants, $$\ell(\mu) = -\frac12 (x - \mu)^2 - \frac12 \log 2\pi = -\frac12 (x - \mu)^2.$$
GO
""")
def test_everyday_notation_needs_no_directive(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        r"We do not assume that $K$ is symmetric. $$(KL)^T = L^T K$$",
        r"Let $K$ be symmetric. Now drop the assumption that $K$ is symmetric. $$(KL)^T = L^T K$$",
        r"Let $K$ be almost symmetric. Then $$(KL)^T = L^T K$$",
        r"Let $K$ be a product of symmetric matrices. Then $$(KL)^T = L^T K$$",
        r"Let $K$ have positive diagonal. Then $$(KL)^T = L^T K$$",
        r"Let $K$ be positive definite, not necessarily symmetric. Then $$(KL)^T = L^T K$$",
        r"Unless $KL = LK$, little can be said. $$(K + L)(K - L) = K^2 - L^2$$",
        r"Suppose $s = 0$ or $r = 0$. So $$s + r = r$$",
        r"Let $z \in \mathbb{R}^n$, with $z_i = 0$ for some $i$. Then $$\sum_j z_j = 0$$",
        r"Let $z \in \mathbb{R}^n$, with $z_i = 0$ for $i \in J$. Then $$\sum_j z_j = 0$$",
        r"Let $r$ be a function of $s$. Then $$\frac{d}{ds}(s r) = r$$",
        r"Let $r = r(s)$. Then $$\frac{d}{ds}(s r) = r$$",
    ],
)
def test_what_is_only_named_or_hedged_proves_nothing(tmp_path, text):
    assert outcome(tmp_path, text)[-1] != "P"


def test_a_usual_property_that_would_make_a_step_true_is_named(tmp_path):
    (step,) = check(tmp_path, r"We have $$\nabla_x x^T M x = 2 M x.$$")
    assert (step.status, step.remedy) == ("open", "@1 assume M: symmetric")
    assert [step.status for step in check(tmp_path, r"We have $$\nabla_x x^T M x = 2 M x.$$", step.remedy)] == [
        "proved"
    ]


def test_a_step_shows_where_each_part_of_its_reading_was_said(tmp_path):
    text = "Let $C$ be a covariance matrix.\n\nPut $r = y - m$.\n\n$$\\nabla_m r^T C r = 2 C r$$"
    step = check(tmp_path, text)[-1]
    lines = {ground.text: ground.place and ground.place.line for ground in step.reading}
    assert (step.status, lines["`C is positive semidefinite`"], lines["`r = y − m`"]) == ("refuted", 1, 3)


def test_a_display_after_a_where_clause_comes_after_the_formula_that_the_clause_explains(tmp_path):
    text = "For the function $V(x) = x^T P x$, where $P = P^T$, $$V(Ax) - V(x) = x^T (A^T P A - P) x.$$"
    assert outcome(tmp_path, text) == "GGP"
