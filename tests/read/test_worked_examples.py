"""Results that no word calls a claim: optima, moments, and the numbers of worked examples."""

import re

import pytest
from documents_kit import statuses

from symeig import prove

# «What the last step should have ¦ and a slip in its place».
_RESULTS = r"""
Let $B$ be positive definite and $m(p) = g^Tp + \frac12p^TBp$. The minimiser is $$p_k = «-¦»B^{-1}g.$$
Let $J(w) = \|Xw - y\|^2 + c\|w\|^2$. Its minimiser is $$w_{\text{ridge}} = (X^TX «+¦-» cI)^{-1}X^Ty.$$
We minimise $\|x - a\|^2 + c\|x - z\|^2$ over $x$, which gives $$x = \frac{a «+¦-» cz}{1 + c}.$$
The step solves $$\min_x \; c\|x\|^2 + \|x - v\|^2.$$ The solution is $$x = \frac{v}{1 «+¦-» c}.$$
The loss is $$L(w) = \|Xw - y\|^2 + c\|w\|^2.$$ It has the solution $$\hat w = (X^TX «+¦-» cI)^{-1}X^Ty.$$
Let $$\hat w = \arg\min_w \|Xw - y\|^2 + c\|w\|^2.$$ In closed form, $$\hat w = (X^TX «+¦-» cI)^{-1}X^Ty.$$
We solve $$\min_w \; \|Xw - y\|^2 + c\|w\|^2,$$ whose solution is $$w^* = (X^TX «+¦-» cI)^{-1}X^Ty.$$
We solve $$\min_{w \in \mathbb{R}^d} \|Xw - y\|^2.$$ The normal equations are $$X^TXw = «¦-»X^Ty.$$
We solve $$\min_w J(w) = \frac12\|Xw - y\|^2.$$ Setting the gradient to zero gives $$X^TXw = «¦-»X^Ty.$$
\begin{definition}The residual is $r = b - Ax$.\end{definition} Let $e = A^{-1}b - x$. Then $Ae = b - Ax = «r¦-r»$.
Newton's method minimises $f + g^Td + \frac12d^THd$, with $H$ symmetric. The step is $$d = «-¦»H^{-1}g.$$
The quadratic $f(x) = ax^2 + bx + c$ has its vertex at $$x = «-¦»\frac{b}{2a}.$$
The cost is $$J(x) = (x - x_b)^2 + c(y - x)^2.$$ Its minimum is $$x_a = x_b + \frac{c}{1 + c}(y «-¦+» x_b).$$
A leaf has objective $Gw + \frac12(H + \lambda)w^2$. The optimal weight is $$w^* = «-¦»\frac{G}{H + \lambda}.$$
The cost is $J(\mu) = \sum_{i=1}^n\|x_i - \mu\|^2$. It is smallest at $$\mu = «\frac1n¦»\sum_{i=1}^n x_i.$$
Let $\phi(t) = \|x + td\|^2$. The best step is $$t = «-¦»\frac{d^Tx}{d^Td}.$$
Let $v = w^2a + (1-w)^2b$. Setting the derivative with respect to $w$ to zero, $$w = \frac{b}{a «+¦-» b}.$$
Let $$S(a, b) = (y - a - bx)^2 + a^2 + b^2.$$ Setting the derivatives to zero, $$x(y - a - bx) «-¦+» b = 0.$$
Let $x \sim N(\mu, \Sigma)$ and $y = Ax + b$. The mean is $$E[y] = A\mu «+¦-» b.$$
Let $x \sim N(\mu, \Sigma)$ and $y = Ax + b$. The covariance is $$\operatorname{Cov}(y) = «A\Sigma A^T¦A^T\Sigma A».$$
Let $x \sim N(\mu, \sigma^2)$. The second moment is $$E[x^2] = \sigma^2 «+ \mu^2¦».$$
Let $x \sim N(0, \sigma^2)$. The fourth moment is $$E[x^4] = «3¦2»\sigma^4.$$
Let $A = PDP^{-1}$ with $D$ diagonal. Then $A^k = «PD^kP^{-1}¦P^{-1}D^kP»$.
For an $n \times n$ matrix $A$ and a scalar $c$, $\det(cA) = «c^n¦c»\det A$.
For an $n \times n$ matrix $A$, $\det(-A) = «(-1)^n¦-»\det A$.
Momentum is kept: $m_1u_1 + m_2u_2 = (m_1 + m_2)v$. The speed is $$v = \frac{m_1u_1 «+¦-» m_2u_2}{m_1 + m_2}.$$
The market clears if $a - bp = c + dp$. So $$p = \frac{a - c}{b «+¦-» d}.$$
The variance has $g = \phi^2g + s$, i.e. $$g = \frac{s}{1 - «\phi^2¦\phi»}.$$
The mirror image of $d$ for the unit normal $n$ is $r = d - 2(d \cdot n)n$. Then $$r \cdot n = «-¦» d \cdot n.$$
For $A = \begin{pmatrix}2&1\\1&2\end{pmatrix}$ the polynomial is $$\det(A - tI) = t^2 - 4t + «3¦5».$$
Let $J = \begin{pmatrix}1&-r\\0&r\end{pmatrix}$, with determinant $\det J = «r¦-r»$.
Solve $2x + 3 = 11$. Subtracting three, $2x = «8¦9»$.
Solve $3x - 5 = x + 7$. The solution is $x = «6¦4»$.
Solve $3x = 12$. Dividing by three gives $x = «4¦5»$.
Take $m = 2$, $v = 3$ and $E = \frac12mv^2$. The energy is $E = «9¦18»$.
The sum of the odd numbers is $$\sum_{k=1}^n (2k - 1) = «n^2¦n(n + 1)».$$
So $$0.25 \cdot 0.36 = «0.09¦0.9».$$
So $$1.27 + 2.41 = «3.68¦4.68».$$
"""
_ROUNDED = r"""
We get $\frac{10}{3} = 3.3$.
We get $\frac{100}{3} = 33$.
We get $\frac{1000}{7} = 140$.
We get $\sqrt{2} = 1.4$.
So $$2\pi \cdot 50 = 314.$$
So $$\frac12 \cdot 9.8 \cdot 1.1^2 = 5.9.$$
So $$1.23 - 1.22 = 0.006.$$
Let $m = 2$, $v = 3.1$ and $E = \frac12mv^2$. The energy is $E = 9.6$.
Let $m = 2000$, $v = 3$ and $E = \frac12mv^2$. The energy is $E = 9$ kJ.
Let $m = 2$, $v = 3$ and $E = \frac12mv^2$. The second ball has $E = 18$.
Let $c = a + b$, $a = 1$ and $b = 2$. The limit is $c = 10$.
The equation $3t = 12$ models the fall. The experiment gives $t = 5$.
Solve $2x = 6$. Doubling the right side gives $x = 6$.
Solve $2x + 3 = 11$. Then try $x = 5$.
Solve $2x + 3 = 11$. This gives $x = 4$. Now do the next one. Its solution is $x = 7$.
"""


@pytest.mark.parametrize("text", _RESULTS.strip().splitlines())
def test_the_result_is_proved_and_a_slip_in_it_is_caught(tmp_path, text):
    right, wrong = (re.sub("«(.*?)¦(.*?)»", way, text) for way in (r"\1", r"\2"))
    assert [statuses(tmp_path, each)[-1] for each in (right, wrong)] == ["proved", "refuted"]


@pytest.mark.parametrize("text", _ROUNDED.strip().splitlines())
def test_a_rounded_value_or_that_of_another_example_is_no_slip(tmp_path, text):
    assert statuses(tmp_path, text)[-1] in ("open", "given")


@pytest.mark.parametrize("claim", [r"\frac{10}{3} = 3.67", r"7 \cdot 3 = 20", r"\frac72 = 3", "0.01x + 0.01x = 0.01x"])
def test_rounding_excuses_no_more_than_the_last_digit(tmp_path, claim):
    assert statuses(tmp_path, f"So $${claim}$$") == ["refuted"]


def test_a_string_is_meant_exactly():
    assert prove("10/3 = 3.3").status == "refuted"


def test_the_hint_knows_how_a_determinant_scales():
    assert "cⁿ" in prove("det(cA) = c det(A)").hint
