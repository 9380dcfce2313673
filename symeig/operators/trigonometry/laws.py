"""The derivatives of sines and cosines, and what is taken on trust of them."""

from symeig.core.building import multiply
from symeig.core.formulas import eq
from symeig.kernel.calculus import SLOPES
from symeig.kernel.cited import CITED, LAWS, Citation, a, b
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.exponentials.meaning import exp
from symeig.operators.trigonometry.meaning import PI, cos, cosh, sin, sinh

FORMS.of("pi sin cos sinh cosh")(as_atom)
SLOPES.add(
    sin=lambda d, _, x: multiply(cos(x), d(x)),
    cos=lambda d, _, x: -multiply(sin(x), d(x)),
    sinh=lambda d, _, x: multiply(cosh(x), d(x)),
    cosh=lambda d, _, x: multiply(sinh(x), d(x)),
)

LAWS.add(pi=(PI > 3) & (PI < 4), hyperbolic=eq(sinh(a), (exp(a) - exp(-a)) / 2) & eq(cosh(a), (exp(a) + exp(-a)) / 2))
CITED.add(
    angle_sum=Citation(
        "the addition theorems for sine and cosine",
        "The sine is odd, the cosine is even, and both have an addition theorem.",
        eq(sin(a + b), sin(a) * cos(b) + cos(a) * sin(b))
        & eq(cos(a + b), cos(a) * cos(b) - sin(a) * sin(b))
        & eq(sin(-a), -sin(a))
        & eq(cos(-a), cos(a))
        & eq(sin(0), 0)
        & eq(cos(0), 1),
    )
)
