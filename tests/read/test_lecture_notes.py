"""Steps as lecture notes write them, each beside a slip in it."""

import pytest
from documents_kit import statuses

from symeig import prove

# A sentence | a step that follows | a slip in that step, if one is caught
_NOTES = r"""
Let $v_0 = b$. Let $v_{t+1} = A v_t$. Then | v_2 = A^2b | v_2 = -A^2b
Let $v_0 \in \mathbb{R}^n$ and $v_{t+1} = A v_t$. Then | v_2 = A^2v_0 |
Let $v_{t+1} = \beta v_t + g_t$ with $v_0 = 0$. Then | v_2 = \beta g_0 + g_1 | v_2 = \beta g_0 - g_1
Let $y_t = \phi y_{t-1} + e_t$. Iterating, | y_t = \phi^2y_{t-2} + \phi e_{t-1} + e_t |
Let $x_{t+1} = Ax_t + Bu_t$. By induction, | x_t = A^tx_0 + \sum_{k=0}^{t-1}A^{t-1-k}Bu_k |
We write $x(k+1) = Ax(k)$. Then | x(k+2) = A^2x(k) | x(k+2) = -A^2x(k)
We write $x[n+1] = Ax[n] + b$. Then | x[2] = A^2x[0] + Ab + b | x[2] = A^2x[0] - Ab + b
Let $x^{k+1} = x^k - Ax^k$. Then | x^{k+1} = (I - A)x^k | x^{k+1} = (I + A)x^k
Let $p_i = e^{z_i}/\sum_k e^{z_k}$. Then | \partial p_i/\partial z_j = p_i(\delta_{ij}-p_j) |
Let $J(w) = \sum_{i=1}^m w^Tx^{(i)}$. Then | \frac{\partial J}{\partial w_j} = \sum_{i=1}^m x_j^{(i)} |
Let $Y = XW$. Then | \frac{\partial L}{\partial W} = X^T\frac{\partial L}{\partial Y} |
Let $y = Wx + b$. Then | \frac{\partial L}{\partial x} = W^T\frac{\partial L}{\partial y} |
The odds are $\frac{p}{1-p} = e^z$. Solving for $p$, | p = \frac{e^z}{1+e^z} | p = \frac{e^z}{1-e^z}
Consider $$m\ddot x + c\dot x + kx = 0$$ Substituting $x = e^{st}$ gives | ms^2+cs+k = 0 | ms^2-cs+k = 0
Let $R$ be a rotation matrix, so $R^TR = I$. Differentiating, | \dot R^TR + R^T\dot R = 0 |
Let $T = q^TMq$ with constant symmetric $M$. Then | \nabla_q T = 2Mq | \nabla_q T = Mq
The PageRank vector solves $\pi = aP^T\pi + v$, that is | (I-aP^T)\pi = v | (I+aP^T)\pi = v
Let $q_1,\dots,q_n$ be orthonormal and $x = \sum_{i=1}^nc_iq_i$. Then | q_j^Tx = c_j |
The impedance is $Z = R + j\omega L$, so | \lvert Z\rvert^2 = R^2+\omega^2L^2 |
With $\hat y = Hy$ and $H$ the hat matrix, | \hat y^T\hat y = y^T\hat y |
For operators, the commutator obeys | [A,BC] = [A,B]C+B[A,C] |
Let $J = \sum_{n=1}^N \lVert x_n-m\rVert^2$. Setting its gradient to zero gives | m = \frac1N\sum_{n=1}^N x_n |
The mean is $k^T(K+s^2I)^{-1}y$. With $\alpha = (K+s^2I)^{-1}y$, | K\alpha = y-s^2\alpha | K\alpha = y+s^2\alpha
The ray $\vec p = \vec o+t\vec d$ meets $\vec n\cdot\vec p = 0$ at | t\,\vec n\cdot\vec d = -\vec n\cdot\vec o |
The likelihood is $L(p) = p^k(1-p)^{n-k}$, so | \log L(p) = k\log p+(n-k)\log(1-p) |
The random walk $X_t = X_{t-1}+Z_t$ with $X_0 = 0$ is | X_t = \sum_{i=1}^tZ_i |
The essential matrix is $E = [t]_\times R$. So | E^T = -R^T[t]_\times | E^T = R^T[t]_\times
Let $P^{-1} = Q^{-1}+uu^T$. By the inversion lemma, | P = Q-\frac{Quu^TQ}{1+u^TQu} | P = Q+\frac{Quu^TQ}{1+u^TQu}
The angle is $\theta = \arctan(y/x)$. Then | \partial\theta/\partial y = x/(x^2+y^2) |
"""
_ROWS = [[part.strip() for part in line.split(" |")] for line in _NOTES.strip().splitlines()]


@pytest.mark.parametrize(("words", "step"), [(words, step) for words, step, _ in _ROWS])
def test_the_step_is_proved(tmp_path, words, step):
    assert statuses(tmp_path, f"{words} $${step}$$")[-1] == "proved"


@pytest.mark.parametrize(("words", "slip"), [(words, slip) for words, _, slip in _ROWS if slip])
def test_the_slip_is_caught(tmp_path, words, slip):
    assert statuses(tmp_path, f"{words} $${slip}$$")[-1] == "refuted"


def test_a_long_chain_is_a_calculation_after_any_word(tmp_path):
    text = r"Let $P = XAX^T$, such that $$P^T = (XAX)^T = X A^T X^T = (XA^T) X^T$$"
    assert statuses(tmp_path, text)[1] == "refuted"


def test_a_lost_transpose_in_backpropagation_is_caught(tmp_path):
    text = r"Let $y = Wx + b$. Then $$\frac{\partial L}{\partial x} = W\frac{\partial L}{\partial y}$$"
    assert statuses(tmp_path, text) == ["given", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ be Bernoulli with parameter $p$, so $E[X] = p$ and $E[X^2] = p$.",
        r"Let $y = Wx$. With weight decay, $$\partial L/\partial W = (\partial L/\partial y) x^T + \lambda W$$",
        r"Let $y = wx$. We add $$\frac{dL}{dx} = \frac{dL}{dx} + w\frac{dL}{dy}$$",
        r"Because the data are centred, $$\sum_i(x_i-\bar x)^2 = \sum_ix_i^2$$",
        r"The graph is undirected, so $$\sum_{i,j}w_{ij}x_i^2 = \sum_{i,j}w_{ij}x_j^2$$",
        r"Since $f$ is even, $$f(x)+f(-x) = 2f(x)$$",
        r"Absorbing the factor into the step size, $$w-2\eta X^Tr = w-\eta X^Tr$$",
        r"The tensor has $$F_{ij}+F_{ji} = 0$$ so $$F_{ij}x_ix_j = -F_{ij}x_ix_j$$",
        r"With $D = d/dx$, $$Dx-xD = 1$$",
        r"In quaternions, $$ij = -ji$$",
        r"With $N$ samples of dimension $D$ and $K$ classes, the weight matrix has $$(D+1)K = KD+K$$ entries.",
        r"In numpy notation, $$(A*B)^T = A^T*B^T$$",
        r"Let $s(n) = s(n-1) + n$. So $$n(n+1) = n^2 + n$$",
    ],
)
def test_no_alarm(tmp_path, text):
    assert not {"refuted", "ill-formed"} & {*statuses(tmp_path, text)}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $y = Wx$ and $z = Vx$. Then $$\frac{dL}{dx} = W^T\frac{dL}{dy}$$",
        r"Let $h = Wx$ and $y = Wh$. Then $$\frac{dL}{dW} = \frac{dL}{dh}x^T$$",
        r"Let $y = Wx$. The loss has a penalty. Then $$\frac{dL}{dW} = \frac{dL}{dy}x^T$$",
        r"Let $Y = XW + b$. Then $$\frac{dL}{db} = \sum_i\frac{dL}{dY_i}$$",
        r"The iteration stops if $x_{k+1} = x_k$. So $$x_1 = x_0$$",
        r"We use induction. Clearly $S_1 = 1$. Assume that $S_n = n^2$. Then $$S_{n+1} = (n+1)^2$$",
        r"Let $y = Ax e^{t}$ for the state $x$. Then $$\dot y = Axe^t$$",
    ],
)
def test_no_path_or_step_is_left_out_of_a_proof(tmp_path, text):
    assert statuses(tmp_path, text)[-1] != "proved"


def test_a_family_never_shrinks_to_one_member(tmp_path):
    text = r"Let $p_i = x_i^2$ and $f(x) = x^2$. Then $\partial f/\partial x_i = 2x_i$, so "
    assert statuses(tmp_path, text + r"$$(\sum_i x_i)^2 = \sum_i x_i^2$$")[-1] != "proved"


def test_only_the_listed_vectors_are_orthonormal(tmp_path):
    text = r"Let $q_1,\dots,q_{k-1}$ be orthonormal. Then $$q_i^Tq_j = \delta_{ij}$$"
    assert statuses(tmp_path, text) != ["proved"]


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (r"\frac{d}{dx}\arctan x = \frac{1}{1+x^2}", "proved"),
        (r"\frac{d}{dx}\arctan x = \frac{1}{1-x^2}", "refuted"),
        (r"\frac{d}{dx}\arcsin x = 1/\sqrt{1-x^2}", "proved"),
        (r"\frac{d}{dx}\arccos x = 1/\sqrt{1-x^2}", "refuted"),
        (r"\sin(\arcsin x) = x", "proved"),
        (r"\tan(\arctan x) = x", "proved"),
        (r"\arctan(\tan x) = x", "refuted"),
        (r"\arctan(-x) = -\arctan x", "proved"),
        (r"\arctan x > -\pi/2", "proved"),
        (r"\arctan x + \arctan(1/x) = \pi/2", "refuted"),
    ],
)
def test_the_inverse_circular_functions(claim, status):
    assert prove(claim).status == status


@pytest.mark.parametrize("entries", [r"\sin(x)", r"\sin(x) + y", "e^x"])
def test_what_is_put_on_a_diagonal_is_no_number(tmp_path, entries):
    diagonal = rf"\operatorname{{diag}}({entries})"
    assert statuses(tmp_path, f"Then $$D{diagonal} = {diagonal}D$$") != ["proved"]


def test_a_free_index_never_shrinks_to_one_value(tmp_path):
    assert statuses(tmp_path, r"Then $$\sum_{i=1}^1 \delta_{ji}A = \sum_{i=1}^1 \delta_{ii}A$$") == ["unread"]


def test_a_letter_that_is_both_a_size_and_an_index_raises_no_alarm(tmp_path):
    top, bottom = r"\sum_{i=1}^{k} (i-1)y", r"\delta_{k+1,1}b"
    claim = rf"\|\begin{{bmatrix}} {top} \\ {bottom} \end{{bmatrix}}\|^2 = ({top})^T({top}) + ({bottom})^2"
    assert statuses(tmp_path, f"We obtain $${claim}$$") in (["open"], ["proved"])


def test_a_declared_number_may_stand_on_a_diagonal():
    assert prove(r"\operatorname{diag}(a)^2 = a^2", [r"let a \in \mathbb{R}"]).status == "proved"


RIDGE = r"Ridge regression has $X \in \mathbb{R}^{n \times p}$, $y \in \mathbb{R}^n$ and $\lambda > 0$. "


def test_a_stated_size_is_no_new_letter(tmp_path):
    text = r"Let $W = (X^TX + \lambda I)^{-1}$. Then $$\operatorname{tr}(XWX^T) = \operatorname{tr}(WX^TX)"
    assert statuses(tmp_path, RIDGE + text + r"= p + \lambda \operatorname{tr} W$$")[-1] == "refuted"


def test_a_slip_in_a_gradient_does_not_count_against_the_right_answer(tmp_path):
    text = r"Let $L(w) = \|y - Xw\|^2 + \lambda\|w\|^2$. Then $$\nabla_w L = 2X^T(Xw - y) + \lambda w.$$ "
    text += r"Setting it to zero gives $$\hat w = (X^TX + \lambda I)^{-1}X^Ty.$$"
    assert statuses(tmp_path, RIDGE + text)[-2:] == ["refuted", "proved"]


def test_a_penalty_is_not_random(tmp_path):
    text = r"Let $\varepsilon \sim \mathcal{N}(0, I)$. Then $$\mathbb{E}[(X^TX + \lambda I)^{-1}X^T\varepsilon] = 0$$"
    assert statuses(tmp_path, RIDGE + text)[-1] == "proved"


@pytest.mark.parametrize(("sign", "status"), [("-", "proved"), ("+", "refuted")])
@pytest.mark.parametrize(
    ("naming", "pair"),
    [
        (r"For $p = \mathcal{N}(\mu, \sigma^2)$ and $q = \mathcal{N}(0, 1)$,", r"p \| q"),
        (r"Let $p(x) = \mathcal{N}(x; \mu, \sigma^2)$. Let $q(x) = \mathcal{N}(x \mid 0, 1)$. Then", "p || q"),
        (r"Let $q(z|x) = \mathcal{N}(\mu, \sigma^2)$ and $p(z) = \mathcal{N}(0, 1)$. Then", r"q(z|x) \| p(z)"),
    ],
)
def test_a_divergence_follows_the_names_of_normal_distributions(tmp_path, naming, pair, sign, status):
    claim = rf"$$D_{{KL}}({pair}) = \frac12(\mu^2 + \sigma^2 - 1 {sign} \log\sigma^2)$$"
    assert statuses(tmp_path, f"{naming} {claim}")[-1] == status


@pytest.mark.parametrize(
    "turn",
    [
        "\n\n# Another section\n\nThen",
        "Now $q$ is a mixture. Then",
        "Replace $q$ by a Laplace distribution. Then",
        "Consider two other distributions. Then",
        "In general,",
        "For any two distributions,",
        "Now let $q$ be a Laplace distribution. Then",
        r"Take $q = \frac12 (p + r)$. Then",
        r"Take $q(x) = \mathcal{N}(x^2; b, 1)$. Then",
    ],
)
def test_the_name_of_a_normal_distribution_ends(tmp_path, turn):
    text = r"Let $p = \mathcal{N}(a, 1)$ and $q = \mathcal{N}(b, 1)$. %s $$KL(p \| q) = KL(q \| p)$$"
    assert statuses(tmp_path, text % "Then")[-1] == "proved"
    assert statuses(tmp_path, text % turn)[-1] != "proved"


@pytest.mark.parametrize(("spread", "factor"), [("standard deviation", "s^{-2}"), ("precision", "s")])
def test_another_spread_is_not_read_as_a_variance(tmp_path, spread, factor):
    text = r"With %s $s$, $$KL(\mathcal{N}(a, s) \| \mathcal{N}(b, s)) = %s(a - b)^2/2$$"
    assert statuses(tmp_path, text % (spread, factor)) == ["unread"]


def test_also_adds_to_a_claim(tmp_path):
    text = r"Let $v \in \mathbb{R}^n$ be nonzero and $H = I - 2vv^T/(v^Tv)$. Then $H^2 = I$. Also $\operatorname{tr} H"
    assert statuses(tmp_path, text + " = n - 1$.")[-1] == "refuted"


def test_the_subject_of_the_next_clause_describes_nothing(tmp_path):
    text = r"If $A$ and $B$ are symmetric, the transpose of the product is $$(AB)^T = BA$$"
    assert statuses(tmp_path, text) == ["proved"]


def test_a_misfit_is_not_mended_by_shrinking_a_vector(tmp_path):
    u, M = r"(x\,b - \operatorname{vec}(y^T))", r"(\operatorname{tr}((y \otimes y^T)B)B + xy^T)"
    claim = rf"\sum_{{i=1}}^n \sum_{{j=1}}^n {u}_i {M}_{{i,j}} {u}_j = {u}^T{M}{u}"
    assert statuses(tmp_path, f"It follows that $${claim}$$") != ["ill-formed"]


def test_the_singular_values_of_an_exponential():
    lets = [r"let t \in \mathbb{R}", r"let C \in \mathbb{R}^{n \times n}", r"let x \in \mathbb{R}^n"]
    assert prove(r"\sigma_{\min}(e^{tC})\|x\| \le \|e^{tC}x\|", lets).status == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Then $\|\begin{pmatrix} y \\ \operatorname{adj}(b) \end{pmatrix}\|^2 = y^Ty + (\operatorname{adj}(b))^2$.",
        r"Then $$\|\mathbf{x} - U\|^2 = \mathbf{x}^T\mathbf{x} - 2\mathbf{x}^T(U) + (U)^T(U)$$".replace(
            "U", r"(\sum_{i=1}^m \mathbf{X}_{:,i})(\sum_{i=1}^n \mathbf{C}_{ii})"
        ),
        r"Then $$\mathrm{softmax}(\mathrm{vec}(y^T) + (G(x \otimes x))\mathbf{1}_n) "
        r"= \mathrm{softmax}(\mathrm{vec}(y^T))$$",
        r"We obtain $$\sum_{i=1}^n \mathbf{x}_i\mathbf{y}_i = \sum_{i=1}^n \mathbf{x}_i \cdot \mathbf{y}_i$$",
        r"One checks that $\sigma_{\min}(\sum_{i=1}^n C)\|U\| \le \|(\sum_{i=1}^n C)(U)\|$.".replace(
            "U", r"\sum_{i=1}^{n-2} B_{i+1,i+1}(C_{i+1,1} + i)y"
        ),
        r"Assume $w = 0$. We obtain $\sum_{i=1}^n w_i (-(x + x))_i = 0$.",
        r"Let $y \in \mathbb{R}^n$. Then $$\operatorname{softmax}(y + \sigma_{\min}(y)\mathbf{1}_n) "
        r"= \operatorname{softmax}(y)$$",
    ],
)
def test_a_name_that_may_be_something_known_raises_no_alarm(tmp_path, text):
    assert statuses(tmp_path, text)[-1] in ("proved", "open", "unread")


@pytest.mark.parametrize(("sign", "status"), [("-", "proved"), ("+", "refuted")])
def test_a_hidden_layer_is_no_function(tmp_path, sign, status):
    text = r"Let $z = Wx + b$, $h = \tanh(z)$ and $L = \frac12\|Vh - y\|^2$. Write $\delta = Vh - y$. Then "
    text += r"$$\frac{\partial L}{\partial V} = \delta h^T$$ and "
    text += rf"$$\frac{{\partial L}}{{\partial z}} = (V^T\delta) \odot (1 {sign} h \odot h)$$"
    assert statuses(tmp_path, text)[-2:] == ["proved", status]


def test_the_entries_of_a_declared_vector_stay_numbers_under_diag():
    claim = r"\operatorname{diag}(\sum_{i=1}^n v_i)\,v = (\mathbf{1}_n^Tv)v"
    assert prove(claim, [r"let v \in \mathbb{R}^n"]).status == "proved"
