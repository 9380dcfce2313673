"""The derivatives of sines and cosines, and what is taken on trust of them."""

from functools import partial

from symeig.core.building import zeros
from symeig.core.formulas import eq, implies
from symeig.kernel.calculus import SLOPES
from symeig.kernel.cited import CITED, LAWS, A, B, Citation, a, n, one
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.exponentials.laws import power_series
from symeig.operators.exponentials.meaning import exp
from symeig.operators.trigonometry.meaning import PI, arctan, cos, cosh, sin, sinh

FORMS.add(pi=as_atom, arctan=as_atom)
SLOPES.add(arctan=lambda d, _, inner: d(inner) / (1 + inner**2))
FORMS.of("sin cos sinh cosh")(partial(as_atom, transposable=True))
for _name, _rate in {"sin": cos, "cos": lambda x: -sin(x), "sinh": cosh, "cosh": sinh}.items():
    power_series(_name, _rate)

LAWS.add(
    pi=(PI > 3) & (PI < 4) & eq(sin(PI / 2), 1) & eq(cos(PI / 2), 0),
    full_turn=implies((a > 0) & (a < 2 * PI), cos(a) < 1),
    arctangent=eq(sin(arctan(a)), a * cos(arctan(a)))
    & (cos(arctan(a)) > 0)
    & (arctan(a) < PI / 2)
    & eq(arctan(-a), -arctan(a)),
    hyperbolic=eq(sinh(A), (exp(A) - exp(-A)) / 2) & eq(cosh(A), (exp(A) + exp(-A)) / 2),
)
CITED.add(
    angle_sum=Citation(
        "the addition theorems for sine and cosine",
        "The sine is odd, the cosine is even, and both have an addition theorem for arguments that commute.",
        implies(eq(A @ B, B @ A), eq(sin(A + B), sin(A) @ cos(B) + cos(A) @ sin(B)))
        & implies(eq(A @ B, B @ A), eq(cos(A + B), cos(A) @ cos(B) - sin(A) @ sin(B)))
        & eq(sin(-A), -sin(A))
        & eq(cos(-A), cos(A))
        & eq(sin(zeros(n, n)), 0)
        & eq(cos(zeros(n, n)), one),
    )
)
