"""What is read with no help from the text, and where that stops. The cases are written as in `test_prose`."""

import pytest
from documents_kit import cases, check, outcome

from symeig import prove


@cases(r"""
$$\arg\min_c \|t - Zc\|^2 = \arg\min_c (t - Zc)^T (t - Zc)$$
P
---
$$\sum_{n \in C_1} (g^T z_n)^2 = \sum_{n \in C_1} g^T z_n z_n^T g$$
P
---
$$\int_D (h(s) + 1)^2 ds = \int_D (h(s)^2 + 2 h(s) + 1) ds$$
P
---
$$\sup_{s \in D} 2 s \le \sup_{s \in D} s^2 + 1 + 0 s$$
P
---
$$e = \lim_{s \to 0} \frac{s}{s (s + 2)}$$
$$e = \lim_{s \to 0} \frac{1}{s + 2}$$
GP
---
$$\arg\min_s 2 s \le \arg\min_s (s^2 + 1)$$
U
---
$$\sup_{s \in D} (s + 1) = \sup_{s \in F} (1 + s)$$
U
---
$$\sup_{s \in D} (-s) = \sup_{s \in D} s \cdot (-1)$$
U
---
$$\int_D (s + 1) ds = \int_D (s + 1) dr$$
U
---
$$\sum_{s \in D_1} (s + 1) = \sum_{s \in D_1} s + 1$$
U
---
Let $s = 1$. Then $$\sup_{s \in D} s^2 = \sup_{s \in D} s.$$
GU
---
$$\arg\min_s (s - 1)^2 = \arg\min_s 2 (s - 1)^2$$
U
""")
def test_sides_under_one_operator_are_compared_by_their_operands(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
$$\mathbb{E}[F z + b] = F \mathbb{E}[z] + b$$
P
---
$$\operatorname{Var}(a U + c) = a^2 \operatorname{Var}(U)$$
P
---
$$\mathbb{E}[F z + b] = F \mathbb{E}[z] - b$$
F
---
$$\mathbb{E}[X Y] = X \mathbb{E}[Y]$$
O
---
Let $F$ be a random matrix. Then $$\mathbb{E}[F z] = F \mathbb{E}[z].$$
O
---
Here $F$ is drawn anew each time. Then $$\mathbb{E}[F z] = F \mathbb{E}[z].$$
O
---
We study random matrices. $$\mathbb{E}[F z] = F \mathbb{E}[z]$$
O
---
We know $\mathbb{E}[F]$. Then $$\mathbb{E}[F z] = F \mathbb{E}[z].$$
O
""")
def test_the_usual_coefficients_are_constant(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


def test_a_step_says_which_symbols_convention_made_constant(tmp_path):
    (step,) = check(tmp_path, r"$$\mathbb{E}[F z] = F \mathbb{E}[z]$$")

    assert "`F` is not random, by convention" in [ground.text for ground in step.reading]


@cases(r"""
$$\hat{k} \times (p \hat{i} + q \hat{j}) = p \hat{j} - q \hat{i}$$
P
---
$$\hat{k} \times (p \hat{i} + q \hat{j}) = p \hat{j} + q \hat{i}$$
F
---
$$(p \hat{i} + d \hat{j}) \cdot \hat{j} = d$$
P
---
The indices are estimated by $\hat{i}$ and $\hat{j}$.
$$(\hat{i} + \hat{j})^2 = \hat{i}^2 + 2 \hat{i} \hat{j} + \hat{j}^2$$
P
---
Let $$p(y | m) = \mathcal{N}(y; m, 1).$$ Then $$2 p(y | m) = 2 \mathcal{N}(y; m, 1).$$
GP
---
Let $$\mathbf{x}^a = \mathbf{x}^f + \mathbf{K} \mathbf{r}.$$
So $$\mathbf{x}^a - \mathbf{x}^f = \mathbf{K} \mathbf{r}.$$
GP
---
\section{Observer}
\begin{align*} z &= F p + L (q - H p) \intertext{Plugging in $q = H w$ gives} z &= F p + L H (w - p) \end{align*}
GGP
---
Let $u$ be a number. Then $$u^2 - \bar{u} u = 0.$$
O
---
With a jerk, $$a = a_0 + j t$$ and so $$a^2 = a_0^2 + 2 a_0 j t + j^2 t^2$$ and $$(a - a_0)^2 = -t^2.$$
GPO
---
Let $$y = h(s) = s^2 + 1.$$ Then $$h(2) = 5.$$
GGP
---
Let $h(p, q) = p^2 q^3$. Then $$\frac{\partial^2 h}{\partial p \partial q}(1, 2) = 24.$$
GP
---
Let $h(p, q) = p^2 q^3$. Then $$\frac{\partial^2 h}{\partial p \partial q}(1, 2) = 0.$$
GF
""")
def test_unit_vectors_names_in_a_chain_and_mixed_derivatives(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
Let $g(s) = s^2$. $$g'(s) = \lim_{\Delta s \to 0} \frac{g(s + \Delta s) - g(s)}{\Delta s}
= \lim_{\Delta s \to 0} 2 s + \Delta s = 2 s$$
GPPP
---
$$g'(s) = \lim_{h \to 0} \frac{g(s + h) - g(s)}{h}$$
P
---
$$\lim_{h \to 0} \frac{\sin h}{h} = 1$$ $$\lim_{s \to 1} \frac{s^2 - 1}{s - 1} = 2$$
PP
---
$$\lim_{h \to 0} \frac{(s + h)^3 - s^3}{h} = 2 s^2$$
F
---
$$2 \lim_{h \to 0} (h + 1) + \lim_{h \to 0} (h + 3) = 5$$
P
---
$$\lim_{h \to 0} g(h) = g(0)$$ $$\lim_{s \to 0} s \log s = 0$$ $$\lim_{s \to 0} \frac{1 - \cos s}{s^2} = 0$$
UUU
---
We compute $$g_1 = \lim_{h \to 0} \frac{g(h, 0) - g(0, 0)}{h} = \lim_{h \to 0} \frac{0 - 0}{h}.$$
GO
---
$$\lim_{h \to 0} \frac{h + 10^{-12}}{h} = 1$$
U
""")
def test_limits_at_a_point(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@pytest.mark.parametrize("term", ["2^t", "x_t", r"\dot{y}"])
def test_a_limit_leaves_no_variable_behind(term):
    assert prove(rf"\lim_{{t \to 0}} (t + {term}) = {term}").status == "unread"


@pytest.mark.parametrize("value", ["0", "1", "-1"])
def test_no_limit_is_proved_at_a_jump(value):
    assert not prove(rf"\lim_{{s \to 0}} \frac{{|s|}}{{s}} = {value}")


@cases(r"""
$$1_{n_1}^T 1_{n_1} = n_1$$ $$\operatorname{tr} I_{n_1 + n_2} = n_1 + n_2$$ $$\operatorname{tr} I_{2n} = 2n$$
PPP
---
$$\operatorname{tr} I_{n - p} = \operatorname{tr} I_{n - q}$$
O
---
Let $Q$ be a matrix. We call it positive semidefinite if $Q \ge 0$, and then $z^T Q z \ge 0$.
GP
---
Let $Q$ be a matrix. Its entries are not negative if $Q \ge 0$, and it need not be semidefinite.
U
""")
def test_sizes_with_numbers_and_matrices_in_order(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


def test_an_i_beside_other_letters_is_a_label(tmp_path):
    text = r"Let $$C = K_p + K_i / s.$$ Then $$s C = K_p s + K_i.$$"

    assert outcome(tmp_path, text) == "GP"
