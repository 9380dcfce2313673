"""The conditions of the first and second order. Here g is the gradient of f."""

from symeig.core.building import derivative
from symeig.core.formulas import conjunction, eq, for_all, implies, positive_semidefinite
from symeig.core.symbols import function
from symeig.core.term import make
from symeig.kernel.cited import CITED, Citation, n, x, y
from symeig.operators.convexity.meaning import convex

f, g = function("f", x), function("g", x, rows=n)
_has_gradient = [make("differentiable", (x, f(x))), for_all(x, eq(derivative(f(x), x), g(x)))]

CITED.add(
    convex_by_hessian=Citation(
        "the second-order condition for convexity",
        "A twice differentiable function whose Hessian is positive semidefinite everywhere is convex.",
        implies(
            conjunction(
                [
                    *_has_gradient,
                    make("differentiable", (x, g(x))),
                    for_all(x, positive_semidefinite(derivative(g(x), x))),
                ]
            ),
            convex(f(x), x),
        ),
    ),
    above_tangents=Citation(
        "the first-order condition for convexity",
        "A differentiable convex function lies on or above each of its tangent planes.",
        implies(conjunction([_has_gradient[0], convex(f(x), x)]), f(y) >= f(x) + derivative(f(x), x).T @ (y - x)),
    ),
)
