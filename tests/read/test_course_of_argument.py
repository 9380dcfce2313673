"""What a text has yet to show, has only supposed for a while, or would hide a slip with, proves nothing."""

import pytest
from documents_kit import cases, outcome, statuses


def lines(table):
    return pytest.mark.parametrize("text", [line.replace(" ¶ ", "\n\n") for line in table.strip().splitlines()])


@lines(r"""
Let $H = XA$. Show that $H$ is symmetric. ¶ **Solution.** $$H^T = H$$
Let $H = XA$. Then $H$ is symmetric, since $$H^T = (XA)^T = XA$$
The matrix $H = XA$ is symmetric: $$(XA)^T = XA$$
**Theorem.** If $A$ and $B$ are symmetric, then $AB$ is symmetric. ¶ **Proof.** $$(AB)^T = B^TA^T = BA = AB$$
**Theorem.** Let $A$ and $B$ be symmetric. Then $A$ and $B$ commute. ¶ **Proof.** $$AB = BA$$
**Theorem.** Let $A$ be a square matrix. Then $A^TA = I$. ¶ **Proof.** We have $$x^TA^TAx = x^Tx$$
Show that $v$ is an eigenvector of $A$ with eigenvalue $\lambda$. ¶ **Solution.** $$Av = \lambda v$$
Let $v = Bu$. Then $v$ is an eigenvector of $A$ with eigenvalue $\lambda$, since $$Av = ABu = \lambda v$$
Show that the columns of $U$ are orthonormal. ¶ **Solution.** $$U^TU = I$$
Show that $x$ and $y$ are independent. ¶ **Solution.** $$\mathbb{E}[xy] = \mathbb{E}[x]\mathbb{E}[y]$$
Let $M = A + A^T$. Then $M$ is positive semidefinite, since $$x^TMx = 2x^TAx \ge 0$$
Let $P = xx^T$. To see that $P$ is idempotent, note $$P^2 = xx^Txx^T = xx^T$$
The hat matrix $H = X(X^TX)X^T$ satisfies $$H^2 = H$$
The unit vector $u = x/\|x\|^2$ has $$u^Tu = 1$$
We claim that $(I+A)^{-1} = I - A$. Indeed $$(I+A)(I-A) = I$$
$$AB \stackrel{?}{=} BA$$ We compute $$ABx = BAx$$
The solution of $Ax = b$ is $x = A^Tb$. Check: $$Ax = AA^Tb = b$$
The solution of $\dot x = ax$ is $x = e^{-at}$. Check: $$\dot x = -ae^{-at} = ax$$
We look for $B$ with $AB = I$. We claim that $B = A^T$ works: $$AB = AA^T = I$$
""")
def test_a_claim_is_no_reason_for_itself(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "proved"


@lines(r"""
**Proof.** Let $A$ be symmetric. Then $x^TAy = y^TAx$. Conversely, let $B$ be symmetric. Then $$A^T = A$$
**Proof.** ($\Rightarrow$) Suppose $AB = BA$. ¶ ($\Leftarrow$) Suppose $Cx = 0$. Then $$ABy = BAy$$
Case 1: suppose $AB = BA$. Then $ABx = BAx$. ¶ Case 2: suppose $C = 0$. Then $$ABy = BAy$$
(a) Suppose $A$ is symmetric. Compute $Ax$. ¶ (b) Compute the gradient. $$\nabla_x x^TAx = 2Ax$$
Suppose $Ax = 0$. Then $x^TAx = 0$, a contradiction. So $$BAx = 0$$
Suppose first that $b = 0$. Then $Ax + b = Ax$. Otherwise, $$Ax + b = Ax$$
- For symmetric $A$: $\nabla_x x^TAx = 2Ax$ ¶ - $\nabla_x x^TAy = A^Ty$
- $A$ symmetric: $A^T = A$ ¶ - $A$ orthogonal: $A^2 = I$
$$\nabla_x x^TAx = 2Ax$$ for symmetric $A$. Also $$\nabla_x x^TAy = A^Ty$$
Setting $W = I$ recovers least squares. The gradient is $$\nabla_w (Xw-y)^TW(Xw-y) = 2X^T(Xw-y)$$
In many applications $W$ is symmetric. We have $$W^T = W$$
""")
def test_a_case_ends(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "proved"


@lines(r"""
Show that a symmetric matrix $A$ has $$x^TAy = y^TAx$$
Show that if $A$ is symmetric then $$x^TAy = y^TAx$$
Let $H = X(X^TX)^{-1}X^T$. Then $H$ is symmetric, since $$H^T = X(X^TX)^{-1}X^T = H$$
Let $S = HPH^T+R$. The matrix $S$ is symmetric. Let $K = PH^TS^{-1}$. Then $$K^T = S^{-1}HP^T$$
Suppose $A$ is symmetric. ¶ (a) Compute $Ax$. ¶ (b) Compute the gradient. $$\nabla_x x^TAx = 2Ax$$
**Theorem.** Let $A$ be symmetric. ¶ **Proof.** Suppose $Bx = 0$. Conversely, let $Cx = 0$. Then $$x^TAy = y^TAx$$
Let $f(x) = x^TAx$ for a symmetric matrix $A$. Its gradient is $$\nabla f(x) = 2Ax$$
Setting $\lambda = 0$, we get $$(X^TX + \lambda I)^{-1} = (X^TX)^{-1}$$
""")
def test_what_is_in_force_is_still_used(tmp_path, text):
    assert statuses(tmp_path, text)[-1] == "proved"


@cases(r"""
Consider the model $y = Xw$. The gradient is $$\nabla_w\|y - Xw\|^2 = 2X^T(y-Xw)$$
GF
---
Consider the model $y = Xw$. The gradient is $$\nabla_w\|y - Xw\|^2 = -2X^T(y-Xw)$$
GP
---
Minimise $\|x\|^2$ subject to $Ax = b$. Then $$\nabla_\lambda (\|x\|^2 + \lambda^T(Ax-b)) = b - Ax$$
GF""")
def test_an_equation_that_makes_a_term_vanish_hides_no_slip_in_a_derivative(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected
