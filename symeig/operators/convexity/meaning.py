"""convex(x, body): on the whole space, the body as a function of x lies on or below each of its chords."""

from symeig.core.building import Operand, node
from symeig.core.definitions import DEFINITIONS
from symeig.core.formulas import for_all, implies
from symeig.core.shapes import scalar_shape
from symeig.core.signatures import declare
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, matrix, scalar
from symeig.core.term import Formula, Term


def convex(term: Operand, variable: Operand) -> Formula:
    """A scalar is a convex function of a symbol, over all its values.

    >>> from symeig import convex, norm, prove, size, vector
    >>> x = vector("x", size("n"))
    >>> prove(convex(norm(x) ** 2, x)).claim
    ‖x‖² is convex in x
    """
    return node("convex", variable, term)


@DEFINITIONS.of("convex")
def _below_chords(x: Term, body: Term) -> Formula:
    y, t = (fresh(symbol, body.symbols | x.symbols) for symbol in (matrix("y", *x.shape), scalar("t")))
    between, chord = substitute(body, {x: t * x + (1 - t) * y}), t * body + (1 - t) * substitute(body, {x: y})
    return for_all((x, y, t), implies((t >= 0) & (t <= 1), between <= chord))


declare(
    "convex",
    lambda _, body: scalar_shape(body, role="a convex function"),
    binds=1,
    variables=("real",),
    is_formula=True,
    is_global=True,
)
