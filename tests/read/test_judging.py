"""When a step that fails is a slip, and what a step may lean on. The cases are written as in `test_prose`."""

import pytest
from click.testing import CliRunner
from documents_kit import cases, check, outcome

from scripts.plant_slips import main as plant_slips
from symeig import prove


@cases(r"""
Let $z_{t+1} = F z_t + G a_t$ and $a_t = -L z_t$. Then $z_{t+1} = (F + GL) z_t$.
GGF
---
Since $v^T g g^T v = \frac{1}{2} (v^T g)^2$, the form is not negative.
F
---
We use the property $$(FG)^T = F^T G^T.$$
F
---
$$\begin{aligned} 2 r w &= p - q \\ w &= \frac{p - q}{r} \end{aligned}$$
GF
---
$$\begin{aligned} 0 &= -2 Z^T (t - Z c) \\ 0 &= Z^T t + Z^T Z c \end{aligned}$$
GF
---
Let $u$ and $v$ be vectors. Then $$\|u + v\| \ge \|u\| + \|v\|.$$
F
---
Let $z \sim \mathcal{N}(m, S)$, and let $F$ be a constant matrix and $c$ a constant vector. Then
$$F z + c \sim \mathcal{N}(F m - c, F S F^T).$$
GF
---
$$M^T = \begin{bmatrix} a & b \\ c & d \\ e & f \end{bmatrix} = \begin{bmatrix} a & c & e \\ b & d & f \end{bmatrix}$$
GF
---
Let $E = Z (Z^T Z)^{-1} Z^T$. The complement satisfies $(I - E)^2 = I + E$.
GF
---
Suppose $Gv = m v$. Shifting, $(G + cI) v = (m - c) v$.
GF
---
For vectors $a$ and $b$, by a classical result, $(a^T b)^2 \ge \|a\|^2 \|b\|^2$.
F
---
Let $T = N^{-1} G N$. Then $T^3 = N^{-3} G^3 N^3$.
GF
---
With a diagonal matrix $D$, we have $Z^T D Z c = Z^T D t$. Therefore
$$c = (Z^T D Z)^{-1} Z^T t.$$
OF
---
Because the trace is cyclic,
$$\operatorname{tr}(Z^T G Z) = \operatorname{tr}(G Z^T Z).$$
F
---
Let $T = F C F^T + N$ and $M = C F^T T^{-1}$. Eliminating $T$: $M = C F^T (F C F^T - N)^{-1}$.
GGF
---
Let $G = V D V^T$, where $V$ is orthogonal and $D$ is diagonal. So
$$G^{-1} = V^T D^{-1} V.$$
GF
---
Put $r = v - \frac{z^T v}{z^T z} z$. Its length satisfies
$$\|r\|^2 = \|v\|^2 - \frac{(z^T v)^2}{\|z\|}.$$
GF
---
$$\nabla_c \|Z c - t\|^2 = 2 Z^T Z c - 2 Z^T t$$
令其为零，得
$$c = -(Z^T Z)^{-1} Z^T t$$
PF
""")
def test_a_relation_that_is_one_edit_from_what_follows_is_a_slip(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
Since $\|p - a\|^2 = \|p + a\|^2$, the point is on the bisector.
G
---
Solve $$(s + 1)^2 = s^2 - 2s + 1.$$
G
---
The Lagrangian is $$L = z^T G z + m^T (F z - c).$$
Others write $$L = z^T G z - m^T F z + m^T c.$$
GG
---
The idempotent ones have $$T^2 = T.$$
O
---
The plant is $$G(s) = \frac{k}{s + a}.$$
The position is the integral of that. $$G(s) = \frac{k}{s (s + a)}$$
GO
---
Let $$F = \begin{pmatrix} 1 & 2 \\ 0 & 1 \end{pmatrix}, \quad q(s) = \det(F - s I).$$
Another matrix is $$G = \begin{pmatrix} 3 & 0 \\ 0 & 2 \end{pmatrix}.$$
We compute $$q(s) = \det(G - s I).$$
GGGG
---
Let $$c(v) = \log v + \frac{a}{v}.$$ With $p = 1/v$ this becomes $$c(p) = -\log p + a p.$$
GGO
---
Let $w$ be a vector. Note that $$\operatorname{rank}(w w^T) = 1.$$
O
---
For $F \in \mathbb{R}^{n \times n}$ and $G \in \mathbb{R}^{m \times m}$ we need little. Another rule is
$$(F G)^T = G^T F^T.$$
O
---
For $F \in \mathbb{R}^{n \times n}$ and $G \in \mathbb{R}^{m \times m}$ we need little. Another rule is
$$(H^T \otimes F) \operatorname{vec}(G) = \operatorname{vec}(F G H).$$
O
---
$$\begin{aligned} p + q &= 1 \\ p - q &= -1 \end{aligned}$$
GG
---
$$\begin{aligned} F v &= s w \\ F^T v &= s w \end{aligned}$$
GO
---
One scheme is
$$z_{n+1} = (I + h G) z_n,$$
while the other gives
$$z_{n+1} = (I - h G)^{-1} z_n.$$
GG
---
One scheme is
$$z_{n+1} = (I + h G) z_n.$$
A negative step gives
$$z_{n+1} = (I - h G) z_n.$$
GO
---
The objective is
$$J = t^T Z c - c^T Z^T Z c.$$
Flipping the sign,
$$J = c^T Z^T Z c - t^T Z c.$$
GO
""")
def test_but_not_if_it_may_well_say_something_else(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
\section{Motor}
\begin{equation}\label{balance} J a = k c - b w \end{equation}
\section{Control}
Let $c = g r - g w$. Putting this into \eqref{balance} gives \[ J a = k g r - k g w - b w. \]
GGP
---
\section{Motor}
\begin{equation}\label{balance} J a = k c - b w \end{equation}
\section{Control}
Let $c = g r - g w$. This gives \[ J a = k g r - k g w - b w. \]
GGO
---
Hence $$\frac{a - b}{h} = b - 3$$ $$a - b = (b - 3) h$$
OP
---
Let $$z = p + q.$$ Now let $$z = p - q.$$ Hence $$q = 0.$$
GGG
---
We have $x = 0$ if $y = 0$. Then $$xy + y = 0.$$
GGO
---
If $y = 0$, we have $x = 0$. Then $$xy + y = 0.$$
GGP
---
Let $a$ and $b$ be numbers. We get $$b + a = a + b = 3 a,$$
since $b = 2 a$.
PPG
""")
def test_a_step_leans_on_what_its_text_points_to(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
Let $C$ be a covariance matrix. The Lagrangian is
$$L(v, m) = v^T C v - m (v^T v - 1).$$
Differentiating with respect to $v$ and setting the result to zero,
$$C v = m v.$$
GP
---
Let $C$ be a covariance matrix. The Lagrangian is
$$L(v, m) = v^T C v - m (v^T v - 1).$$
Differentiating with respect to $v$ and setting the result to zero,
$$C v = -m v.$$
GF
---
Let $E(c) = \|t - Z c\|^2$. Its gradient is
$$\nabla E(c) = 2 Z^T (Z c - t),$$
and its Hessian is $\nabla^2 E(c) = 2 Z^T Z$. The gradient vanishes at the minimum, so
$$\hat c = -(Z^T Z)^{-1} Z^T t.$$
GPPF
---
For $g(s) = s^2$, put $d = 2 s$. Along the line,
$$g(s + h) = g(s) + h d + h^2.$$
GGP
---
$$L = \|t - Z c\|^2 + 2 m^T (F c - r)$$
The first-order condition for $c$ is
$$-2 Z^T t + 2 Z^T Z c - 2 F^T m = 0.$$
GF
---
The gradient is $\nabla_c (c^T c) = 2 c$. Then
$$c^T c = 0,$$
and $h(s) = s^2 - s$ has $h'(s) = 2 s - 1$, which is zero at $\hat s = 1/2$.
POGPP
---
$$\nabla_c \|Z_1 c - t\|^2 = 2 Z_1^T Z_1 c - 2 Z_1^T t = 0$$
so
$$Z_1^T Z_1 \hat c = Z_1^T t.$$
PGP
---
$$\nabla_c \|Z_1 c - t\|^2 = 2 Z_1^T Z_1 c - 2 Z_1^T t = 0$$
so
$$Z_2^T Z_2 c = Z_2^T t.$$
PGO
""")
def test_a_derivative_may_be_set_to_zero_in_words(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
The values obey $v = r + g P v$. In closed form,
$$v = (I + g P)^{-1} r.$$
GF
---
The condition
$$\sum_{n=1}^N r_n (x_n - \mu) = 0$$
gives
$$\mu = \frac{\sum_{n=1}^N r_n x_n}{N}.$$
GF
---
Suppose $G z = c$. So
$$z = G^+ c,$$
with the pseudoinverse.
GO
---
The signal is $y = H s$, so the matched filter gives
$$s = H^T y.$$
GO
---
The motor obeys $V = J R + K w$. With no load, we get
$$w = V / K.$$
GO
""")
def test_an_answer_is_a_slip_if_it_is_meant_to_solve_an_equation_and_does_not(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@pytest.mark.parametrize(
    "words",
    [
        "The gradient with respect to $c$ does not vanish.",
        "The derivative with respect to $c$ of the last term is zero.",
        "We are far from any stationary point.",
    ],
)
def test_nothing_is_set_to_zero_unless_the_words_say_so(tmp_path, words):
    assert outcome(tmp_path, f"Let\n$$g(c) = c^T c + d^T c.$$\n{words} So\n$$2 c + d = 0.$$") == "GO"


@cases(r"""
| Symbol | Meaning |
| --- | --- |
| $S$ | covariance matrix |
| $v$ | state vector |

$$\nabla_v (v^T S v) = 2 S v$$
P
---
\section{Plant} \[ y = C x + D u \]
\begin{tabular}{llll} $C$ & output matrix & $x$ & state vector \\ $D$ & gain matrix & $u$ & input vector \end{tabular}
G
---
The prior is $\mathcal{N}(m, S)$. So $$\nabla_v (v^T S v) = 2 S v.$$
P
---
Take the $n \times n$ matrix $V$ as well as the $p \times 1$ vector $b$. Then $$(V V^T)^T = V V^T.$$
P
---
$$\det \begin{pmatrix} 1 - s & 2 \\ 2 & 1 - s \end{pmatrix} = (1 - s)^2 - 4$$
P
---
Then $$(-1)^{2t} = 1.$$
U
---
Let $t$ be an integer. Then $$(-1)^{2t} = 1.$$
P
""")
def test_more_that_a_text_says_of_its_symbols(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("claim", "given", "expected"),
    [
        ("[A, B] = -[B, A]", [], "proved"),
        ("A^2 B = B A^2", ["[A, B] = 0"], "proved"),
        ("A = 0", ["[A, B] = 0"], "refuted"),
        ("M M^T = A A^T + B B^T", ["M = [A, B]"], "proved"),
        ("A_{ij} B_{jk} = (AB)_{ik}", [], "unread"),
        ("A^T_{ij} = A_{ji}", [], "proved"),
        ("A^T_{ij} = A_{ij}", [], "refuted"),
        ("e^{(t-1)} = e^t / e", [], "proved"),
        ("x^{abc} = x^{cba}", [], "proved"),
        (r"\langle x, y \rangle = y^H x", [], "proved"),
        (r"\nabla_x (Ax) = A^T", [], "refuted"),
        ("(-1)^{2t} = 1", [], "unread"),
    ],
)
def test_a_string_is_not_refuted_for_a_reading_that_its_author_did_not_mean(claim, given, expected):
    assert prove(claim, given).status == expected


def test_a_name_that_is_set_to_zero_keeps_its_sort(tmp_path):
    assert str(check(tmp_path, "Let $x = 0$. Then $$x^2 + x = 0$$")[-1].claim) == "x² + x = 0"


def test_slips_that_are_planted_in_a_plain_derivation_are_all_caught(tmp_path):
    text = "Let $F$ and $G$ be square matrices. Then\n$$(F + G)^T (F - G) = F^T F - F^T G + G^T F - G^T G$$\n"
    (path := tmp_path / "notes.md").write_text(text + "and\n$$(2 F G)^{-1} = \\frac{1}{2} G^{-1} F^{-1}.$$\n")
    before = path.read_text()
    result = CliRunner().invoke(plant_slips, [str(path)])
    assert "all: 2 planted, 2 caught (100%), 0 proved" in result.output
    assert (result.exit_code, path.read_text()) == (0, before)


@cases(r"""
We have $w = v + u$. The next estimate is then $$v = w + u.$$
GO
---
Let $r = c - G z$. The new iterate is therefore $$z = r + z_0.$$
GO
---
We have $w = v + u$. So $$v = w + u.$$
GF
""")
def test_an_update_is_no_claim(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@pytest.mark.parametrize(
    "claim",
    [
        r"\sum_{l=1}^n (B_{:,l}) y_l = ((\sum_{i=1}^n (B_{:,i}) y_i)^T)^T",
        r"(\sum_{l=1}^n B_{:,l} y_l)_1 = ((\sum_{i=1}^n (B_{:,i}) y_i)^T)_1",
    ],
)
def test_an_entry_of_a_declared_vector_is_a_number_wherever_it_stands(claim):
    assert prove(claim, [r"B \in \mathbb{R}^{n \times n}", r"y \in \mathbb{R}^n"])


def test_a_power_of_a_power_fails_at_a_negative_base():
    verdict = prove("x^{abc} = (x^a)^{bc}")

    x, a, b, c = (verdict.counterexample[name] for name in "xabc")
    left, right = x ** (a * b * c), (x**a) ** (b * c)
    assert x < 0 and left.is_real and right.is_real and left != right


@pytest.mark.parametrize("below", ["r r", "r G r"])
def test_a_lost_transposition_makes_no_vector_a_number(tmp_path, below):
    text = rf"Let $$s = \frac{{1}}{{{below.replace('r', 'r^T', 1)}}}.$$ So $$s = \frac{{1}}{{{below}}}.$$"

    assert "P" not in outcome(tmp_path, text)


@cases(r"""
Using the property $\operatorname{tr}(FGH) = \operatorname{tr}(HGF)$, we go on.
F
---
Let $u$ and $v$ be vectors. Then $$u^T (v + u) - u^T u = u^T (v - v) + u^T v = v^T u,$$ and $$u^T (v - v) = 3.$$
PPF
---
$$\begin{aligned} s &= c (r_1 + r_2) \\ s &= c r_1 + c r_3 \end{aligned}$$
GF
---
$$\begin{aligned} s &= c (r_1 + r_2) \\ s &= c r_1 + c r_3 \end{aligned}$$ Here $r_3$ is the third.
GG
---
Suppose that $-m g \sin\phi = m b$, with $m > 0$. Therefore $$b = -2 g \sin\phi.$$
GGF
---
Under the null hypothesis, we have $$(p + q)^2 - r = p^2 + 2pq + q^2 - r = p (p - 2q) + q^2 - r.$$
PF
---
Let $e = t - Z c$, such that $$e^T e = t^T t + 2 t^T Z c + c^T Z^T Z c.$$
GF
---
$$\operatorname{Var}(U + V) = -\mathbb{E}[(U + V - \mathbb{E}[U + V])^2]$$
F
""")
def test_no_far_fetched_excuse_hides_a_slip(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected


@cases(r"""
Let $F \in \mathbb{R}^{m \times n}$ be a constant matrix, and $z \sim \mathcal{N}(u, S)$ with $z \in \mathbb{R}^n$. Then
$$F z \sim \mathcal{N}(F u, F S F).$$
GF
---
Suppose $2p + 2q = 0$. This reduces to $$p + q = 3.$$
GF
---
Suppose $(p - 1)(p - 2) = 0$. Hence $$p = 2.$$
GO
---
Using the property $(FG)^{-1} = G^{-1} F^{-3}$, we go on.
F
""")
def test_a_wrong_value_power_or_shape_in_a_distribution_is_a_slip(tmp_path, text, expected):
    assert outcome(tmp_path, text) == expected
