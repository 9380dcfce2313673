"""Conditions and reasons after their step, the equations of an optimum, and slips in bounds and indices."""

import re

import pytest
from documents_kit import check

# Each has its right form and a slip, as «right¦slip».
_TWINS = r"""
We have $$\frac{d}{dx} x^a = a x^{a«-¦+»1}, \qquad x > 0.$$
$$\int_{-\infty}^\infty e^{-ax^2} dx = \sqrt{\frac{\pi}{«a¦2a»}}$$ for any $a > 0$.
We get $$\|x + y\|^2 = \|x\|^2 «+¦-» \|y\|^2$$ if $x^Ty = 0$.
It holds that $$(I + uv^T)^{-1} = I «-¦+» \frac{uv^T}{1 + v^Tu}$$ as long as $1 + v^Tu \ne 0$.
Let $f(\sigma^2) = -n\log \sigma^2 - S/\sigma^2$. Maximising over $\sigma^2$ gives $$\sigma^2 = «¦2»S/n.$$
$$\ell = -n\log \sigma^2 - S/\sigma^2$$ Maximising over $\sigma^2$ gives $$\hat\sigma^2 = \frac{S}{«n¦2n»}.$$
We minimise $\|Jd + r\|^2$ over $d$. The minimiser solves $$J^TJd = «-¦»J^Tr.$$
The minimiser of $\|Ax - b\|^2 + \lambda\|x\|^2$ satisfies $$(A^TA «+¦-» \lambda I)x = A^Tb.$$
Let $f(x) = \frac12 x^TQx - b^Tx$ with $Q$ positive definite. Its minimiser satisfies $$Qx = «¦-»b.$$
$(A + \lambda I)v = (\mu «+¦-» \lambda)v$ holds if $Av = \mu v$.
We obtain $$P^2 = «P¦2P»,$$ using $P = uu^T$ and $u^Tu = 1$.
Then $$x^TAx = «¦2»\lambda,$$ since $Ax = \lambda x$ and $\|x\| = 1$.
Then $x^TAx = «¦2»\lambda$, because $Ax = \lambda x$ and $\|x\| = 1$.
Then $$\operatorname{tr}(Q^TAQ) = «¦2»\operatorname{tr}(A),$$ as $QQ^T = I$.
Then $$\operatorname{tr}(Q^TAQ) = «¦2»\operatorname{tr}(A),$$ where we used $QQ^T = I$.
Then $$\operatorname{tr}(Q^TAQ) = «¦2»\operatorname{tr}(A)$$ by $QQ^T = I$.
Then $$\operatorname{tr}(Q^TAQ) = «¦2»\operatorname{tr}(A) \qquad (\text{since } QQ^T = I)$$
$$\begin{aligned} \|Qx\|^2 &= x^TQ^TQx \\ &= «¦2»x^Tx && \text{because } Q^TQ = I \end{aligned}$$
$$\begin{aligned} \|Qx\|^2 &= x^TQ^TQx \\ &= «¦2»x^Tx && (Q^TQ = I) \end{aligned}$$
$$\|Qx\|^2 = x^TQ^TQx = «¦2»x^Tx.$$ The last step uses $Q^TQ = I$.
$$\|Qx\|^2 = x^TQ^TQx = «¦2»x^Tx.$$ In the second equality we used the fact that $Q$ is orthogonal.
$$\|Qx\|^2 = x^TQ^TQx = «¦2»x^Tx.$$ This is because $Q^TQ = I$.
$$\|Qx\|^2 = x^TQ^TQx = «¦2»x^Tx,$$ which follows from $Q^TQ = I$.
$$\nabla f(x) = «2¦»Ax$$ for $f(x) = x^TAx$ with symmetric $A$.
We compute the gradient of $L(w) = \|Xw - y\|^2$. Let $r = Xw - y$. By the chain rule, $$\nabla L = «2¦4»X^T r.$$
Let $S = X^TX$ and $$L = w^TSw - \lambda(w^Tw - 1).$$ Its gradient vanishes when $$Sw = «¦-»\lambda w.$$
A stationary point of $f(x) = \frac12x^TAx - b^Tx$, with $A$ symmetric, is a solution of $$Ax = «¦-»b.$$
One checks that $Av = «3¦2»v$ for $A = [2, 1; 1, 2]$ and $v = [1; 1]$.
We find $\det A = «3¦5»$ when $A = [2, 1; 1, 2]$.
The discriminant is $b^2 - 4ac = «1¦2»$ for $a = 1$, $b = 3$ and $c = 2$.
The factor is $\frac{\kappa - 1}{\kappa + 1} = \frac{«9¦8»}{11}$ for $\kappa = 10$.
Let $f(x) = x^3 - x$. Then $f'(x) = «2¦3»$ at $x = 1$.
Let $f(x) = x^3 - x$. We get $f(x) = «6¦8»$ for $x = 2$.
$$\mathbb{E}\|x\|^2 = \operatorname{tr}\Sigma «+¦-» \|\mu\|^2$$ for $x \sim \mathcal{N}(\mu, \Sigma)$.
For real $a, b$ we have $$ab \le \frac{a^2 + b^2}{«2¦4»}.$$
By Young's inequality, $$x^Ty \le «\frac{1}{2}¦\frac{1}{4}»\|x\|^2 + \frac{1}{2}\|y\|^2.$$
For any vectors $x$ and $y$, $$\|x + y\|^2 \le «2\|x\|^2 + 2\|y\|^2¦\|x\|^2 + \|y\|^2».$$
For $x > 0$ we have $$x + \frac{1}{x} \ge «2¦4».$$
Then $$\|a + b + c\|^2 \le «3¦2»(\|a\|^2 + \|b\|^2 + \|c\|^2).$$
$$\|x - z\|^2 = \|x - y + y - z\|^2 \le «2¦1»\|x-y\|^2 + 2\|y-z\|^2$$
For $0 \le p \le 1$, we have $$p(1-p) \le \frac{1}{«4¦8»}.$$
It follows that $$|x^Ty| \le «¦\frac{1}{2}»\|x\|\|y\|.$$
$$\operatorname{tr}(A^TB) \le \frac{1}{«2¦4»}(\|A\|_F^2 + \|B\|_F^2)$$
Let $x$ and $y$ be vectors. Then $$\|x + y\|^2 \le «2¦»(\|x\|^2 + \|y\|^2).$$
Let $L > 0$ and suppose $$b \le a - \frac{1}{2L}\|g\|^2.$$ Rearranging, $$\|g\|^2 \le «2L¦L»(a - b).$$
Suppose $$u \le v - 2\eta d + \eta^2 G^2.$$ Hence $$2\eta d \le v - u «+¦-» \eta^2 G^2.$$
Let $e$ be noise with $\operatorname{Var} e = I$. Then $$\operatorname{Var}(Ae) = «¦2»AA^T.$$
$$\operatorname{Var} X = \mathbb{E} X^2 «-¦+» (\mathbb{E} X)^2$$
$$\frac{L - \mu}{L + \mu} = \frac{\kappa «-¦+» 1}{\kappa + 1}, \qquad \kappa = L/\mu.$$
$$x^TA^TPx + x^TPAx = «-¦»x^TQx,$$ the last equality by the Lyapunov equation $A^TP + PA = -Q$.
Let $s = r - aAp$. Requiring $p^Ts = 0$ forces $$a = «¦-»\frac{p^Tr}{p^TAp}.$$
Let $\bar x = \frac{1}{n}\sum_{i=1}^n x_i$. Then $$n\bar x = \sum_{i=«1¦2»}^n x_i.$$
Let $x_{k+1} = Ax_k + Bu_k$. Then $$x_{k+2} = A^2x_k + ABu_k + Bu_{«k+1¦k»}.$$
Let $x_{k+1} = Ax_k + Bu_k$. Unrolling, $$x_k = A^kx_0 + \sum_{j=«0¦1»}^{k-1} A^{k-1-j}Bu_j.$$
$$\sum_{i=1}^n (a_{i+1} - a_i) = a_{«n+1¦n»} - a_1$$
$$(AB)^T_{ij} = \sum_k A_{jk}B_{«ki¦kj»}$$
$$\frac{\partial}{\partial W_{ij}} \sum_k y_k (Wx)_k = y_i x_{«j¦i»}$$
$$\operatorname{tr}(AB) = \sum_i \sum_j A_{ij}B_{«ji¦ii»}$$
Let $F_{n+2} = F_{n+1} + F_n$. Then $$F_{n+3} = 2F_{n+1} + F_{«n¦n+1»}.$$
We expand the trace. $$t = \operatorname{tr}(AB) = \sum_{i,j} A_{ij}B_{«ji¦ii»}$$
Let $X^TXw = X^Ty$. The least squares solution of this is then $$w = «¦-»(X^TX)^{-1}X^Ty.$$
$$\begin{aligned} Ax - b &= Ax - Az && (b = Az) \\ &= A(x «-¦+» z) \end{aligned}$$
Since $(AB)^T = «B^TA^T¦A^TB^T»$, the order is reversed.
Let $SST = SSR + SSE$. Then $$\frac{SSR}{SST} = 1 «-¦+» \frac{SSE}{SST}.$$
We have $\sqrt{x^2} = x$ if $x \ge 0$, and $\sqrt{x^2} = «-¦»x$ if $x < 0$.
"""

# The marked step of each is false as its author means it.
_NOT_PROVED = r"""
We have $\sqrt{x^2} = x$ if $x \ge 0$ and $«\sqrt{x^2} = x + 0»$ otherwise.
We have $|x| = x$ if $x \ge 0$, but $«\sqrt{x^2} = x»$ for negative $x$.
$$\begin{aligned} \sqrt{x^2} &= x & \text{if } x \ge 0 \\ «|x| = x» & & \text{otherwise} \end{aligned}$$
We have $«|x| = x»$ for $x < -1$ and $x > 0$.
We have $«|x| = x»$ for $x > 0$ and for $x < -1$.
We have $«|x| = x»$ for $x > 0$ or $x < -1$.
We have $«|x| = x»$ for $x > 0$ and negative $x$ alike.
We have $\sqrt{x^2} = x$ for $x \ge 0$. Hence in general $«|x| = x»$.
We have $«x^2 = x»$ at $x = 1$ and $2$.
We have $«x^2 = x»$ from $x = 0$ onwards.
We use the maximum row sum norm. Then $«\|A^T\| \le \|A\|»$.
$$«(a+b)^2 + 1 = a^2 + b^2 + 1».$$ This is because $(a+b)^2 = a^2 + b^2$.
Then $$«(a+b)^2 + 1 = a^2 + b^2 + 1»,$$ since $(a+b)^2 = a^2 + b^2$.
For matrices, $«\|A^T A\| \ge \|A\|^2»$.
For any matrix norm, $«\|A B\| \le \|A\| \|B\|»$.
"""

# The text gives a reason for each, which symeig does not read.
_NO_SLIPS = r"""
The angle between $x$ and $y$ is obtuse. Hence $$\|x + y\|^2 \le \|x\|^2 + \|y\|^2.$$
Let $x$ and $y$ be vectors. Here $x$ points away from $y$. Then $$\|x + y\|^2 \le \|x\|^2 + \|y\|^2.$$
Since the vectors are nearly orthogonal, $$|x^Ty| \le \frac12\|x\|\|y\|.$$
A direction is good if $$g^Td \le -\frac12\|g\|\|d\|.$$
Let $x > 0$. For short steps we have $$\frac{1}{1 - x} \le 1 + 2x.$$
The event is rare. Thus $$p(1-p) \le \frac18.$$
The loss is small, $\|r\|^2 \le 1$, when $n = 100$.
The explicit step is $$x_{k+1} = x_k + hAx_k.$$ The implicit one is then $$x_{k+1} = x_k + hAx_{k+1}.$$
Let $x_{k+1} = Ax_k + b$. At rest we have $$x_k = Ax_k + b.$$
The first force is $$F = m_1 a + m_2 g.$$ For the other body we get $$F = m_2 a + m_2 g.$$
The first entry is zero. Thus $$\sum_{i=1}^n a_ib_i = \sum_{i=2}^n a_ib_i.$$
Both springs are the same. So $$k_1x + k_2(x - y) = 2k_1x - k_1y.$$
Let $s_{t+1} = \beta s_t + g_t$. With a constant gradient, we get $$s_{t+2} = \beta^2s_t + \beta g_t + g_t.$$
Let $x_{k+1} = Ax_k + Bu_k$. The input is held for two steps. Then $$x_{k+2} = A^2x_k + ABu_k + Bu_k.$$
Suppose $$u \le v - 2\eta d + \eta^2 G^2.$$ Hence $$u \le v - \eta d + \eta^2G^2.$$
Suppose $$f \le g - ab + c.$$ Hence $$f \le g + ab + c.$$
Assume $$a^Tx \le b + \epsilon.$$ By symmetry, we get $$-a^Tx \le b + \epsilon.$$
Assume $$L(w) \le \hat L + c\sqrt{d}.$$ A sharper analysis gives $$L(w) \le \hat L + \frac12 c\sqrt{d}.$$
The directions are incoherent. $$|u^Tv| \le \frac14\|u\|\|v\|$$
For all $p$ in the tail, $$p(1-p) \le \frac18.$$
For $x > 0$, solve $$x + \frac1x \ge 4.$$
If $x > 0$, stability is equivalent to $$x + \frac1x \ge 4.$$
Consensus is reached. Hence $$\sum_j w_{ij}x_j = x_i\sum_j w_{ij}.$$
Only the diagonal survives: $$\sum_i\sum_j c_ic_jg_{ij} = \sum_i\sum_j c_ic_ig_{ij}.$$
Cyclically, $$\sum_{i=1}^n x_{i+1}y_{i+1} = \sum_{i=1}^n x_iy_i.$$
Reindexing, $$\sum_i a_{i+1}b_{i+1} = \sum_i a_ib_i.$$
Then $$\sum_{k=0}^\infty a_{k+1}c_k = \sum_{k=1}^\infty a_kc_{k-1}.$$
Let $w_{t+1} = w_t - m_t$ and $m_t = bm_{t-1} + g_t$. Then Nesterov gives $$w_{t+1} = w_t - bm_t - g_t.$$
The roots satisfy $x^2 = 4$ for $x = 2$ and $x = -2$.
"""


def _lines(table):
    return pytest.mark.parametrize("text", table.strip().splitlines())


@_lines(_TWINS)
def test_the_right_form_is_proved_and_the_slip_is_caught(tmp_path, text):
    right, slip = (check(tmp_path, re.sub("«(.*?)¦(.*?)»", form, text)) for form in (r"\1", r"\2"))
    pairs = [(one.status, other.status) for one, other in zip(right, slip, strict=True) if one.text != other.text]

    assert pairs[0][0] == "proved"
    assert pairs[0][1] in ("refuted", "ill-formed")


@_lines(_NOT_PROVED)
def test_a_condition_serves_only_its_own_case(tmp_path, text):
    marked = re.search("«(.*?)»", text)[1].replace(" ", "")
    steps = check(tmp_path, re.sub("[«»]", "", text))

    assert [step.status == "proved" for step in steps if step.text.replace(" ", "") == marked] == [False]


@_lines(_NO_SLIPS)
def test_what_the_words_may_explain_is_no_slip(tmp_path, text):
    assert all(step.status not in ("refuted", "ill-formed") for step in check(tmp_path, text))


def test_the_hint_for_a_bound_leaves_no_slack(tmp_path):
    (step,) = check(tmp_path, r"Then $$ab \le \frac{a^2 + b^2}{4}.$$")

    assert step.verdict.hint == "the step holds with `2` in place of `4`"
