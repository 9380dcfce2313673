"""The Lebesgue integral over all values of a scalar, vector or matrix symbol. One between two ends has a weight.

Where it does not exist it is some linear extension, so linearity has no conditions. `converges` says that it does.
"""

from symeig.core.building import Operand, as_term, multiply, named, node
from symeig.core.existence import CONDITIONS, conditions
from symeig.core.formulas import conjunction, for_all, implies
from symeig.core.shapes import scalar_shape
from symeig.core.signatures import declare
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import Formula, Term
from symeig.operators.integrals.ends import WINDOWS, window_of


def integral(body: Operand, variable: Operand, start: Operand = None, end: Operand = None) -> Term:
    """The integral over the whole space in which the variable lies, or between two ends. One that is

    >>> from symeig import exp, integral, scalar
    >>> t = scalar("t")
    >>> integral(exp(-(t**2)), t)
    ∫ e^{−t²} dt
    >>> integral(t**2, t, 0, 1)
    ∫₀^1 t² dt
    """
    if start is None and end is None:
        return node("integral", variable, body)
    return _between(
        as_term(body), as_term(variable), *(None if each is None else as_term(each) for each in (start, end))
    )


def _side_of(x: Term, end: Term | None, otherwise: int) -> Term:
    """1 where x is past an end, and −1 before it."""
    return as_term(otherwise) if end is None else node("sign", x - end)


def _between(body: Term, variable: Term, start: Term | None, end: Term | None) -> Term:
    """With a weight that is 1 from the start to the end, or −1 if they are the other way round. None is infinite."""
    ends = [each for each in (start, end) if each is not None]
    x = fresh(variable, [symbol for each in ends for symbol in each.symbols])
    weight = named(
        "window",
        (_side_of(x, start, 1) - _side_of(x, end, -1)) / 2,
        x,
        *ends,
        look=WINDOWS[start is None, end is None],
    )
    return integral(multiply(weight, substitute(body, {variable: x})), x)


declare("sign", lambda x: scalar_shape(x, role="a sign"))
declare("integral", lambda _, body: body.shape, linear=slice(1, 2), binds=1, variables=("real",), is_global=True)
declare("converges", lambda _, body: None, is_formula=True, binds=1, variables=("real",))


@CONDITIONS.of("integral")
def _exists(x: Term, body: Term) -> list[Formula]:
    """The integrand need exist only between the ends."""
    start, end, _ = window_of(x, body) or (None, None, body)
    inside = [low < high for low, high in ((start, x), (x, end)) if low is not None and high is not None]
    moving = [condition for condition in conditions(body) if x in condition.symbols]
    everywhere = (for_all(x, implies(conjunction(inside), each) if inside else each) for each in moving)
    return [*everywhere, node("converges", x, body)]
