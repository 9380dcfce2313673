"""Derivations and documents of any length, in which hypotheses and lemmas pile up."""

HEADER = """
from symeig import *
n = size("n")
A, x = matrix("A", n, n), vector("x", n)
d = Derivation("Many steps")
d.assume(symmetric(A))
"""
FIVE_STEPS = """
u{k}, s{k} = vector("u{k}", n), scalar("s{k}")
d.assume(eq(A @ u{k}, s{k} * u{k}))
d.calc((x + u{k}).T @ A @ (x + u{k})).eq(x.T @ A @ x + 2 * x.T @ A @ u{k} + u{k}.T @ A @ u{k}).eq(
    x.T @ A @ x + s{k} * (2 * x + u{k}).T @ u{k}
)
d.show(eq(A @ A @ u{k}, s{k} ** 2 * u{k}))
d.show(eq(derivative(x.T @ A @ u{k}, x), s{k} * u{k}))
"""
PREAMBLE = r"""<!-- symeig: let A \in \mathbb{R}^{n \times n}: symmetric -->
<!-- symeig: let x \in \mathbb{R}^n -->
"""
FIVE_LINES = r"""
<!-- symeig: let u_{#} \in \mathbb{R}^n -->
<!-- symeig: let s_{#} \in \mathbb{R} -->
Take an eigenpair, <!-- symeig: given --> $A u_{#} = s_{#} u_{#}$. Then
$$ (x + u_{#})^T A (x + u_{#}) = x^T A x + 2 x^T A u_{#} + u_{#}^T A u_{#} = x^T A x + s_{#} (2x + u_{#})^T u_{#} $$
and $A^2 u_{#} = s_{#}^2 u_{#}$, while $\nabla_x (x^T A u_{#}) = s_{#} u_{#}$.
"""
SECTION = r"""
## Least squares, part @

Let $X_{@}$ be an $n \times p$ matrix of full column rank, and let $y \in \mathbb{R}^n$ and $w \in \mathbb{R}^p$.
We measure how well the weights fit by the sum of the squared residuals, which we can multiply out:
$$ \|X_{@} w - y\|^2 = (X_{@} w - y)^T (X_{@} w - y) = w^T X_{@}^T X_{@} w - 2 y^T X_{@} w + y^T y. $$
The last term does not depend on the weights, and the first is a quadratic form in them. Hence
$$ \nabla_w \|X_{@} w - y\|^2 = 2 X_{@}^T (X_{@} w - y). $$
Define $H = X_{@} (X_{@}^T X_{@})^{-1} X_{@}^T$, which takes the observations to their fitted values. Then $H^T = H$.
"""


def derivation(steps: int) -> str:
    return HEADER + "".join(FIVE_STEPS.format(k=k) for k in range(steps // 5))


PARAGRAPH = r"""
Let $X_{#}$ be an $n \times p$ design matrix, and put $r_{#} = y - X_{#} w$. Then
$$\nabla_w\, r_{#}^T C_{#} r_{#} = -2 X_{#}^T C_{#} r_{#} = 2 X_{#}^T C_{#} X_{#} w - 2 X_{#}^T C_{#} y,$$
where $C_{#}$ is a precision matrix. Setting this to zero gives
$$X_{#}^T C_{#} X_{#} w = X_{#}^T C_{#} y,$$ and so $$w = (X_{#}^T C_{#} X_{#})^{-1} X_{#}^T C_{#} y.$$
"""


def prose(steps: int) -> str:
    """A document with no directives."""
    return "".join(f"\n## Model {k}\n" + PARAGRAPH.replace("#", str(100 + k)) for k in range(1, steps // 5 + 1))


def document(steps: int) -> str:
    return PREAMBLE + "".join(FIVE_LINES.replace("#", str(k)) for k in range(steps // 5))


def lecture(steps: int) -> str:
    """Prose with no directives."""
    return "".join(SECTION.replace("@", str(k)) for k in range(steps // 5))
