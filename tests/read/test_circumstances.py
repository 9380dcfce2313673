"""What is said only of some case, and what only words say that a symbol depends on."""

import pytest
from documents_kit import statuses

# The last step of each is proved only if its text is misread.
_MISREAD = r"""
Let $A_k$ be symmetric for even $k$. Then $A_k^T = A_k$.
At least one $x_i$ is positive. Then $\sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$.
The largest $x_i$ is positive. Then $\sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$.
We keep the positive $x_i$. Then $\sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$.
Pick $i$ such that $x_i$ is positive. Then $\sum_{j=1}^n |x_j| = \sum_{j=1}^n x_j$.
If $x_i$ is positive we keep it. Then $\sum_{j=1}^n |x_j| = \sum_{j=1}^n x_j$.
Treated units have $d_i = 1$. Then $\sum_{j=1}^n d_j = n$.
Here $y = 1$ means spam. ¶ The loss is $(y - p)^2 = (1 - p)^2$.
Let $y = 1$ stand for success. ¶ The loss is $(y - p)^2 = (1 - p)^2$.
Points where $y = 1$ are red. ¶ The loss is $(y - p)^2 = (1 - p)^2$.
Figure 2 shows the curve with $a = 1$. ¶ The derivative is $\frac{d}{dx}ax^2 = 2x$.
We often set $a = 1$. ¶ The derivative is $\frac{d}{dx}ax^2 = 2x$.
In our experiments we set $a = 1$. ¶ The derivative is $\frac{d}{dx}ax^2 = 2x$.
The term involving $a$ is positive. Then $|a| = a$.
The factor before $a$ is positive. Then $|a| = a$.
Everything except $a$ is positive. Then $|a| = a$.
The error using $a$ is positive. Then $|a| = a$.
$a$ is positive most of the time. Then $|a| = a$.
$a$ is positive for gains and negative for losses. Then $|a| = a$.
We doubt that $A$ is symmetric. Then $A^T = A$.
Let $A$ be a symmetric matrix plus $E$. Then $A^T = A$.
Let $A$ be twice an orthogonal matrix. Then $A^TA = I$.
Let $A$ be half a projector. Then $A^2 = A$.
Let $A$ be diagonal-dominant. Then $A^T = A$.
Let $x$ be the hidden unit. Then $x^Tx = 1$.
Let $a$ be the positive class score. Then $|a| = a$.
Let $a$ be the negative of $b$. Then $|a| = -a$.
Apart from $x = 0$, all is smooth. Then $x^Ty = 0$.
Other than $x = 0$ there are many solutions. Then $x^Ty = 0$.
We drop the constraint $Ax = b$. Then $\|Ax - b\|^2 = 0$.
The constraint $Ax = b$ is dropped. Then $\|Ax - b\|^2 = 0$.
The system $Ax = b$ is inconsistent. Then $\|Ax - b\|^2 = 0$.
We solve $Ax = b$ in the least squares sense. Then $\|Ax - b\|^2 = 0$.
Let $x$ be the least squares solution of $Ax = b$. Then $\|Ax - b\|^2 = 0$.
The residual of $Ax = b$ is $r = b - Ax$. Then $r = 0$.
Suppose $x$ violates $Ax = b$. Then $\|Ax - b\|^2 = 0$.
No $x$ satisfies $Ax = b$. Then $\|Ax - b\|^2 = 0$.
Rounding destroys $Q^TQ = I$. Then $\|Qx\|^2 = \|x\|^2$.
We reject $\beta = 0$. Then $X\beta = 0$.
The matrix $A$ need not be symmetric. Then $A^T = A$.
$A$ will never be symmetric. Then $A^T = A$.
$A$ is unlikely to be symmetric. Then $A^T = A$.
$A$ is symmetric or not. Then $A^T = A$.
Even if $A$ is symmetric, this is slow. ¶ We have $A^T = A$.
That $A$ is symmetric is false. Then $A^T = A$.
The number $a$ need not be positive. Then $|a| = a$.
The columns of $U$ need not be orthonormal. Then $U^TU = I$.
Let $x$ be a vector over $\mathbb{R}$ or $\mathbb{C}$. Then $\|x\|^2 = x^Tx$.
Let $x \in \mathbb{F}^n$. Then $x^Tx \ge 0$.
The number $z$ may be complex. Then $z^2 \ge 0$.
The number $z$ need not be real. Then $z^2 \ge 0$.
Let $z$ be purely imaginary. Then $z^2 \ge 0$.
Let $z$ be a root of unity. Then $|z|^2 = z^2$.
Let $c$ be a Fourier coefficient. Then $|c|^2 = c^2$.
Let $A$ be a matrix with complex entries. Then $\operatorname{tr}(A^TA) \ge 0$.
The entries of $x$ are complex. Then $x^Tx \ge 0$.
Given $x, \epsilon > 0$ we have $|x| = x$.
Let $b$ be a real number. Now let $b$ be complex and $z \in \mathbb{C}$. Then $\overline{bz} = b\bar z$.
Let $b$ be a real or complex number and $z \in \mathbb{C}$. Then $\overline{bz} = b\bar z$.
Let $z \in \mathbb{C}$. The number $b$ is not real. Then $\overline{bz} = b\bar z$.
Let $z \in \mathbb{C}$. If $b$ is a real number, then $\bar b = b$. ¶ In general $\overline{bz} = b\bar z$.
$$\sum_{n \in S_1} x_n = \sum_{n \in S_2} x_n$$
$$\sum_{n \in S_\text{train}} x_n = \sum_{n \in S_\text{test}} x_n$$
$$\sum_{k=1}^K \sum_{i \in C_k} x_i = K \sum_{i \in C_1} x_i$$
$$\frac{ax}{x} = a \quad (\text{unless } x = 0)$$ Hence $$xy = 0.$$
$$\frac{ax}{x} = a \quad \text{unless } x = 0.$$ Hence $$xy = 0.$$
$$\begin{aligned} a &= b && (\text{or } x = 0) \\ xy &= 0 \end{aligned}$$
$$|x^Ty| \le \|x\|\|y\| \quad (\text{with equality for } x = y)$$ Thus $$\|x - y\| = 0.$$
$$\|x\|^2 \ge 0 \quad (\text{e.g. } x = 0)$$ So $$x^Ty = 0.$$
Minimise $w^TSw$ subject to $\mathbf{1}^Tw = 1$. The first-order condition gives $$(S + S^T)w = 0.$$
We minimise $\|x - v\|^2$ over the simplex. The minimiser satisfies $$2x = 2v.$$
Let $f(x) = \|x - v\|^2$. The minimiser on the unit ball satisfies $$x - v = 0.$$
Let $f(x) = \|x - v\|^2$. Near the minimiser, we have $$x - v = 0.$$
Let $f(x) = \|x - v\|^2$. A step towards the minimiser gives $$2x = 2v.$$
Let $f(x) = \|x - v\|^2$ and $g = f + \|x\|_1$. The minimiser of $g$ satisfies $$2x = 2v.$$
Let $f(x) = \|x - v\|^2$. The minimiser on the unit ball is $$x = v.$$
Let $L(w, y) = (y - 2w)^2 + w^2$. Setting the derivatives to zero gives $$w = 0.$$
The loss is $$L(\beta, y) = \|y - X\beta\|^2 + \|\beta\|^2.$$ Setting the derivatives to zero, we get $$y = X\beta.$$
Let $A$ be a symmetric matrix and run the chain for $T$ steps, so $x_T = A^T x_0$. Then $$x_T = A x_0.$$
The sum of squared errors $SSE$ and total $SST$ satisfy $$\frac{SSE}{SST} = \frac{E}{T}.$$
With $TP$ true positives and $FP$ false positives, $$\frac{TP}{TP + FP} = \frac{T}{T + F}.$$
$$\frac{SSR}{SST} = \frac{R}{T}$$
Let $u$ and $v$ be words. Then $$uv = vu.$$
Let $s$ and $t$ be strings, and $s + t$ their concatenation. Then $$s + t = t + s.$$
Let $f$ and $g$ be maps of a set into itself. Then $$fg = gf.$$
Let $x \sim \mathcal{N}(0, 1)$ and $y = x + \epsilon$. Given $y$, the mean is $$E[x] = 0.$$
Let $\theta \sim \mathcal{N}(0, 1)$. Under the posterior, $$E[\theta] = 0.$$
Let $\theta \sim \mathcal{N}(0, 1)$. After observing the data, we have $$\operatorname{Var}(\theta) = 1.$$
Let $X \sim \mathcal{N}(\mu, 1)$. Conditional on $X > 0$, $$E[X] = \mu.$$
An eigenvector is a vector such that $Av = \lambda v$. ¶ The quadratic form is $$v^T A v = \lambda v^T v.$$
The null space is the set of $x$ with $Ax = 0$. ¶ The residual is $$\|Ax - b\|^2 = \|b\|^2.$$
The kernel consists of all vectors $x$ satisfying $Ax = 0$. The output is $y = Ax$, so $$y = 0.$$
A fixed point is a point where $g(x) = x$. The next iterate is $$g(g(x)) = x.$$
The unit sphere is the set of vectors with $x^Tx = 1$. The energy of a signal is $$2x^Tx = 2.$$
The feasible set consists of those $x$ for which $Ax = b$. The penalty is $$\|Ax - b\|^2 = 0.$$
The decision boundary is the set of points satisfying $w^Tx + b = 0$. The score of a point is $$w^T x = -b.$$
Let $S_n = \sum_{k=1}^n k$. Assume $S_n = n^2$. Then $S_{n+1} = (n+1)^2$.
Let $a_0 = 1$ and $a_{n+1} = 3a_n$. Suppose that $a_k = 2^k$. Then $a_{k+1} = 2^{k+1}$.
Let $x = vt$, where $v$ varies. Then $\frac{dx}{dt} = v$.
Let $x = vt$, where $v$ is not constant. Then $\frac{dx}{dt} = v$.
Let $p = mv$, where the mass $m$ changes over time. Then $\dot p = m\dot v$.
Let $y = Ax$ with a time-varying matrix $A$. Then $\dot y = A\dot x$.
Let $y = Ax$, where $A$ is time-dependent. Then $\dot y = A\dot x$.
Let $y = ax$, where the coefficient $a$ is state-dependent. Then $\frac{dy}{dx} = a$.
Let $\mu$ be the batch mean of $x$ and $z = x - \mu$. Then $\frac{\partial z}{\partial x} = 1$.
Let $\mu$ be the mean of the $x_i$, and $z_i = x_i - \mu$. Then $\frac{\partial z_i}{\partial x_i} = 1$.
Let $\lambda$ be the largest eigenvalue of $A$. Then $\nabla_A(\lambda\operatorname{tr} A) = \lambda I$.
Let $r$ be the residual at $w$. Then $\nabla_w (r^Tw) = r$.
Let $L(w) = r^Tw$, where $r$ depends on $w$. Then $\nabla L(w) = r$.
Let $f(x) = x/r$, where $r$ is the length of $x$. Then $f(2x) = 2f(x)$.
The gain $K$ depends on the measurement $y$. Then $E[Ky] = KE[y]$.
The weight $w$ depends on $i$. Then $\sum_{i=1}^n wx_i = w\sum_{i=1}^n x_i$.
The matrix $A$ is time-varying. With $x_{k+1} = Ax_k$ we get $x_2 = A^2x_0$.
The operating point is $x_0$. The model is $x_{k+1} = Ax_k$. Then $x_1 = Ax_0$.
Let $a$ be the action. Then $E[ar] = aE[r]$.
We use $\frac{d}{dx} x = 1$. Then $\frac{dx}{x} = d$.
The loss $f$ is convex for linear models. For a network, $f(\frac{x+y}{2}) \le \frac{f(x)+f(y)}{2}$.
The matrix $A$ is symmetric for undirected graphs but not for directed ones. Here $A^T = A$.
The Hessian $H$ is positive definite at a strict minimum. At any other point, $x^THx \ge 0$.
The matrix $A$ was symmetric before the update. Now $A^T = A$.
In exact arithmetic $Q^TQ = I$. In practice we get $\|Qx\|^2 = \|x\|^2$.
Before the collision $v_2 = 0$. After the collision, $m_2v_2 = 0$.
For ordinary least squares, $\lambda = 0$. For ridge, $X^TX + \lambda I = X^TX$.
The code uses $a = 1$. In general, $\frac{d}{dx} ax^2 = 2x$.
The loop runs while $r > 0$. On exit $|r| = r$.
The label is $y = 1$ for spam. Then the loss is $(y - p)^2 = (1 - p)^2$.
In floating-point arithmetic, $(a + b) + c = a + (b + c)$.
We work in floating point. Then $$(a + b) - b = a.$$
With integer division, $(a/b)b = a$.
We have $X \overset{d}{=} Y$. Thus $X - Y = 0$.
We have $a = b$ modulo $2\pi$. Thus $a - b = 0$.
We have $u = v$ up to sign. Thus $u - v = 0$.
We would like $A^TA = I$, but it costs too much. Then $\|Ax\|^2 = \|x\|^2$.
If $A$ were symmetric, life would be easy. It is not. We get $x^TAy = y^TAx$.
We exclude the trivial case $x = 0$. Then $Ax = 0$.
Earlier work assumes that $A$ is symmetric. We have $A^Tx = Ax$.
The assumption that $A$ is symmetric is too strong. We have $A^Tx = Ax$.
The equation $$AB = BA$$ need not hold. So $$(A + B)^2 = A^2 + 2AB + B^2.$$
Matrices with $A^T = A$ are called symmetric. Our matrix gives $x^TAy = y^TAx$.
Either $x = 0$, or $A$ is singular. Thus $Ax = 0$.
Two matrices commute if $AB = BA$. We have $(A+B)^2 = A^2 + 2AB + B^2$.
The event $x > 0$ has probability one half. Hence $|x| = x$.
Let $A$ be a block symmetric matrix. Then $A^T = A$.
Let $u$ and $v$ be orthogonal in the energy inner product. Then $u^Tv = 0$.
Let $A$ be symmetric. Swap two rows of $A$. Then $A^T = A$.
Let $u$ be a unit vector. We double $u$. Then $u^Tu = 1$.
Most of the $x_i$ are positive. Then $|x_i| = x_i$.
Most of the weights satisfy $w_i = 0$. Then $\sum_i w_i = 0$.
Let $\otimes$ denote convolution. Then $(x \otimes y)^T = x^T \otimes y^T$.
Let $$L(w; x, y) = (y - wx)^2 + w^2.$$ Setting the derivatives to zero gives $$y - wx = 0.$$
Let $$L(w, y) = (y - wx)^2 + w^2.$$ Setting the gradient to zero gives $$x(y - wx) + w = 0.$$
Let $$L = (y - w)^2 + w^2.$$ Setting the derivative to zero with respect to $w$, $y$ being fixed, gives $$y - w = 0.$$
No $x_i$ is positive. Then $|x_i| = x_i$.
**Theorem.** $P$ is a projector if and only if $P^2 = P$.¶**Proof.** Take any $x$. Then $P^2x = Px$.
**Theorem.** If $A = 0$ the rank is zero. If $A = I$ it is full.¶**Proof.** In the first case $Ax = x$.
**Theorem.** If $A$ is normal it holds that $A^T = A$.¶**Proof.** Take $x$. It has $A^Tx = Ax$.
**Exercise.** Determine when $AB = BA$.¶**Solution.** Take $x$. It has $ABx = BAx$.
**Theorem.** If $A$ is symmetric, so is $A^2$.¶**Proof.** Clear.¶**Remark.** Take any $x$. Then $A^Tx = Ax$.
"""
_PROVED = r"""
If all $x_i$ are positive, then $\sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$.
Take the positive weights $x_i$. Then $\sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$.
If each $x_i$ is positive, then $\sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$.
The result holds assuming $A$ is symmetric. Then $A^T = A$.
As before $A$ is symmetric. Then $A^T = A$.
A rotation is a matrix $R$ with $R^TR = I$. Its determinant satisfies $$\det(R)^2 = 1.$$
An eigenvector is a vector such that $Av = \lambda v$. This can be rearranged to $$(A - \lambda I)v = 0.$$
A linear model is a function of the form $f(x) = w^Tx + b$. Its gradient is $$\nabla f(x) = w.$$
For a set of $n$ points the loss is $L(w) = \|Xw - y\|^2$. Its gradient is $$\nabla L(w) = 2X^T(Xw - y).$$
Let $b$ be a real number and $z \in \mathbb{C}$. Then $\overline{bz} = b\bar z$.
Let $A$ be a real matrix and $v \in \mathbb{C}^n$. Then $(Av)^H = v^HA^T$.
$$\sum_{n \in S_1} (w^Tx_n)^2 = w^T\left(\sum_{n \in S_1} x_nx_n^T\right)w$$
$$\sum_{k=1}^K \sum_{i \in C_k} 2x_i = 2\sum_{k=1}^K \sum_{i \in C_k} x_i$$
For symmetric $A$ and $x \ne 0$ let $R(x) = x^TAx / (x^Tx)$. Then $R(2x) = R(x)$.
Let $Y$ be random. Then $$E[ZY] = ZE[Y],$$ as $Z$ is not random.
Let $m, k > 0$. Then $m + k > 0$.
Let $A, B \succ 0$. Then $\operatorname{tr}(AB) > 0$.
Let $A$ be invertible and $Ax = b$. Then $$\|x\| \le \|A^{-1}\|_F \|b\|.$$
Let $A$ be symmetric, where $A$ has eigenvalues in $[a, b]$. Then $A^T = A$.
An eigenvector is a vector $v$ such that $Av = \lambda v$. Then $$A^2 v = \lambda^2 v.$$
Let $v$ be a vector such that $Av = \lambda v$. ¶ The quadratic form is $$v^T A v = \lambda v^T v.$$
Let $H$ be symmetric and $w_{t+1} = (I - \eta H) w_t$. Hence $$w_T = (I - \eta H)^T w_0.$$
Let $y = X\beta + e$, $E[e] = 0$ and $b = (X^TX)^{-1}X^Ty$. Given $X$, we have $$E[e + e] = 0.$$
Assume $x_{k+1} = Ax_k + b$. Then $x_{k+2} = A^2x_k + Ab + b$.
Let $x_{k+1} = Ax_k + Bu_k$. Suppose $u_k = -Kx_k$. Then $x_2 = (A - BK)^2x_0$.
Let $y = Ax$, where $A$ is time-dependent. Then $\dot y = \dot Ax + A\dot x$.
Let $y = ax$, where $a$ does not depend on $x$. Then $\frac{dy}{dx} = a$.
Let $\mu$ be the mean of $x$. Then $\nabla_x \|x - \mu\|^2 = 2(x - \mu)$.
Let $g$ be the gradient at $x_k$. Then $\nabla_x (g^T(x - x_k)) = g$.
Let $P$ be the estimate covariance matrix. Then $x^TPx \ge 0$.
For simplicity, let $\sigma = 1$. At the optimum, $\sigma^2w = w$.
For ordinary least squares, $\lambda = 0$. Hence $X^TX + \lambda I = X^TX$.
For the forward pass, $z = Wx$. For the backward pass, $\nabla_x (u^Tz) = W^Tu$.
**Lemma.** If $P$ is an orthogonal projector, so is $I - P$.¶*Proof.* Squaring, $(I - P)^2 = I - P$.
**Theorem.** If $Q$ is orthogonal, it keeps lengths.¶**Proof.** Take any $x$. Its image has $\|Qx\|^2 = x^Tx$.
**Lemma.** If $A^T = A$, then $A^2$ is symmetric. Moreover $A^3$ is.¶*Proof.* Take $x$. It has $x^TA^2x = \|Ax\|^2$.
"""
# Each is true in the sense of its author, which symeig does not read.
_NO_SLIPS = r"""
$$\begin{aligned} y &= 2x && (x < 0) \\ y &= -2x && (x \ge 0) \end{aligned}$$
Let $y = 2x$. The data have $y = 4$ at $x = 1$.
We have $x^2 = x$ for $x = 0, 1$.
Suppose the columns are dependent. Then $1 = 0$, a contradiction.
We do not, in general, have $$(AB)^{-1} = A^{-1}B^{-1}.$$
The rule $$(AB)^{-1} = A^{-1}B^{-1}$$ never holds for these matrices.
Since $A$ and $B$ are both diagonal in this basis, and since $(AB)^T = A^TB^T$, we are done.
The matrices are circulant. Because $(AB)^{-1} = A^{-1}B^{-1}$, we can invert each in turn.
Let $f(x) = x^2$. We measured $f(x) = 4.1$ at $x = 2$.
Let $f(x) = x^2$. The equation $f(x) = 2$ has a root at $x = 1.41$.
Let $u = A\sin kx + B\cos kx$. The boundary condition is $u = 0$ at $x = 0$.
Let $f(x) = \frac12 x^TQx - b^Tx$. The constrained minimiser satisfies $$Qx = b - \lambda a.$$
We minimise $\|Ax - b\|^2$. With an extra penalty the minimiser satisfies $$(A^TA + I)x = A^Tb.$$
We minimise $\|Ax - b\|^2$. If the system is consistent, the minimiser satisfies $$Ax = b.$$
For the squared loss, $L = (y - a)^2$. For the cross-entropy we get $$\frac{dL}{da} = \frac{a - y}{a(1-a)}.$$
Let $L = \|Xw - y\|^2$. For the halved loss, $$\nabla_w L = X^T(Xw - y).$$
For unit vectors we get $$\|u - v\|^2 = 2 - 2u^Tv.$$
On the unit sphere, $$\|x\|^2 - 2x^Ty + \|y\|^2 = 2 - 2x^Ty.$$
In the scalar case, $$P - PH^T(HPH^T + R)^{-1}HP = \frac{PR}{H^2P + R}.$$
In characteristic two we get $$(a + b)^2 = a^2 + 2ab + b^2 = a^2 + b^2.$$
We minimise $(x - a)^2$ plus a penalty of the same size. The solution is $$x = \frac{a}{2}.$$
Let $L(w) = (y - wx)^2$. The optimal prediction is $$\hat y = -wx.$$
Let $w \sim N(0, \Sigma)$ be the prior. The posterior covariance is $$\operatorname{Cov}(w) = \frac12\Sigma.$$
The budget is $$\sum_{k=1}^n k = 55.$$
Asymptotically, $$\sum_{k=1}^n k = \frac{n^2}{2}.$$
Let $L = \|y - x\|^2$. The first term does not matter, so $$L = -2x^Ty + x^Tx.$$
We solve $$\min_{x \ge 0} \; (x + a^2)^2.$$ The solution is $$x = a^2.$$
The cost is $f(x) = ax - b$. It vanishes at the solution $$x^* = b/a.$$
We minimise $f + gd + \frac12hd^2$. The damped step is $$d = -\frac{g}{2h}.$$
We minimise $\|A - S\|_F^2$ over symmetric matrices. The solution is $$S = \frac12(A + A^T).$$
We minimise $\|x - v\|^2$ over $x \in C$. The solution is $$x = v/2.$$
The nearest rotation minimises $\|A - Q\|_F^2$. The solution is $$Q = A(A^TA)^{-1/2}.$$
Under the trace, $$ABC = BCA.$$
Consider a projection $P$. Squaring, $$(I - P)^2x = x - 2Px + P^2x = x - Px.$$
Let $z$ be an indicator. Then $$(z - p)^2 = z^2 - 2zp + p^2 = z - 2zp + p^2.$$
Then $$\sum_{i=1}^n ((ya)_i + a) = \mathbf{1}_n^T(ya) + na.$$
Hence $$\mathrm{softmax}(\mathbf{y}b + b\,\mathrm{softmax}(a)\mathbf{1}_n) = \mathrm{softmax}(\mathbf{y}b).$$
"""


def _lines(table):
    return pytest.mark.parametrize("text", [line.replace("¶", "\n\n") for line in table.strip().splitlines()])


@_lines(_MISREAD)
def test_nothing_is_proved_from_what_holds_elsewhere(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "proved"


@_lines(_PROVED)
def test_what_still_holds_is_used(tmp_path, text):
    assert statuses(tmp_path, text)[-1] == "proved"


@_lines(_NO_SLIPS)
def test_a_step_under_words_that_were_not_read_is_no_slip(tmp_path, text):
    assert {"refuted", "ill-formed"}.isdisjoint(statuses(tmp_path, text))


@pytest.mark.parametrize("words", ["For ridge regression,", "For the second term,", "In our example,"])
def test_a_wrong_sign_is_a_slip_in_any_circumstance(tmp_path, words):
    assert statuses(tmp_path, words + r" $$\nabla_w \|Xw - y\|^2 = 2X^T(Xw + y)$$") == ["refuted"]
