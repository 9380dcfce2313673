"""Reading complex numbers, and notation that acts entry by entry."""

import pytest
from documents_kit import statuses

from symeig import prove
from symeig.read import read_claim
from symeig.read.errors import Unread

COMPLEX = [
    r"let A, B \in \mathbb{C}^{n \times n}",
    r"let S \in \mathbb{C}^{n \times n}: Hermitian",
    r"let U \in \mathbb{C}^{n \times n}: unitary",
    r"let x, y \in \mathbb{C}^n",
    r"let z, u \in \mathbb{C}",
    r"let f(z), g(u) \in \mathbb{C}",
]
REAL = [r"let a, b \in \mathbb{R}^n", r"let W \in \mathbb{R}^{n \times n}", r"let \phi(t) \in \mathbb{R}"]


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (r"(AB)^H = B^H A^H", "proved"),
        (r"(AB)^* = B^* A^*", "proved"),
        (r"(A^*)^T = A^H", "proved"),
        (r"(AB)^\dagger = A^\dagger B^\dagger", "refuted"),
        (r"\overline{Ax} = \bar{A} \bar{x}", "proved"),
        (r"\Im(x^H S x) = 0", "proved"),
        (r"\Im(x^T S x) = 0", "refuted"),
        (r"\|Ux\|^2 = \sum_i |x_i|^2", "proved"),
        (r"\log \det(I + A A^H) = \log \det(I + A^H A)", "proved"),
        (r"z = \Re z + \mathrm{i} \Im z", "proved"),
        (r"z - \bar z = 2i \Im z", "proved"),
        (r"\langle x, y \rangle = \langle y, x \rangle", "refuted"),
        (r"\frac{\partial x^H A x}{\partial \bar x} = A x", "proved"),
        (r"\nabla_x \|x - y\|^2 = 2 (x - y)", "proved"),
        (r"\frac{\partial \overline{f(z)}}{\partial \bar z} = \overline{\frac{\partial f(z)}{\partial z}}", "proved"),
        (r"\frac{\partial f(z)}{\partial \bar z} = 0", "refuted"),
    ],
)
def test_complex_claims(claim, status):
    assert prove(*read_claim(claim, COMPLEX)).status == status


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (r"\sigma(-a) = 1 - \sigma(a)", "proved"),
        (r"\exp(a + b) = \exp(a) \odot e^b", "proved"),
        (r"\exp^\circ(W^T) = \exp^\circ(W)^T", "proved"),
        (r"\exp^\circ(W) = \exp(W)", "refuted"),
        (r"\frac{\partial \tanh(a)}{\partial a} = \operatorname{diag}(1 - \tanh^2(a))", "proved"),
        (r"\nabla_a (b^T \phi(Wa)) = W^T (b \odot \phi'(Wa))", "proved"),
        (r"\nabla_a (b^T \phi(Wa)) = (W^T b) \odot \phi'(Wa)", "refuted"),
        (r"a^{\circ 2} \oslash e^b = \frac{a \odot a}{e^b}", "proved"),
        (r"\log \operatorname{softmax}(a) = a - \operatorname{logsumexp}(a)", "proved"),
        (r"\operatorname{softplus}(W) - \operatorname{softplus}(-W) = W", "proved"),
        (r"\operatorname{ReLU}(a) - \operatorname{ReLU}(-a) = a", "proved"),
    ],
)
def test_entrywise_claims(claim, status):
    assert prove(*read_claim(claim, REAL)).status == status


@pytest.mark.parametrize("claim", [r"p^T (\log p - \log q) \ge 0", r"-p^T \log p \le \log n"])
def test_gibbs_inequality(claim):
    given = [r"let p, q \in \mathbb{R}^n: positive", r"\sum_i p_i = 1", r"\sum_i q_i = 1"]
    assert prove(*read_claim(claim, given)).status == "proved"


def test_a_remainder_in_an_index_makes_no_new_symbol():
    with pytest.raises(Unread):
        read_claim(r"a_{k \bmod n} = a_k", REAL)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $U$ be unitary. Then $$(Ux)^H (Ux) = x^H x$$ Hence $$(UB)^H = U^H B^H$$", ["proved", "refuted"]),
        (r"Let $A$ be Hermitian. Then $$(x^* A x)^* = x^* A x$$", ["proved"]),
        (r"So $$(H^H H)^H = H^H H$$", ["proved"]),
        (r"So $$\sum_{k=0}^{H} A^k = \sum_{k=0}^{H-1} A^k + A^H$$", ["proved"]),
        (r"So $$e^{i\theta} = \cos\theta + i \sin\theta$$ and $$(a+ib)(a-ib) = a^2+b^2$$", ["proved", "proved"]),
        (r"So $$\operatorname{Im}(AB) = \operatorname{Im}(A)$$", ["unread"]),
        (r"Let $z \in \mathbb{C}$ and $f(z) = z \bar z$. Then $$f(2z) = 4 f(z)$$", ["given", "proved"]),
        (r"Let $\sigma$ be the sigmoid. Then $$\sigma'(z) = \sigma(z)(1-\sigma(z))$$", ["proved"]),
    ],
)
def test_documents(tmp_path, text, expected):
    assert statuses(tmp_path, text) == expected


def test_a_function_that_the_text_does_not_name_is_not_the_sigmoid(tmp_path):
    assert statuses(tmp_path, r"Then $$\sigma(z) + \sigma(-z) = 1$$") != ["proved"]
