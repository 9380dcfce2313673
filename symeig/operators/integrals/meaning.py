"""The Lebesgue integral over all values of a scalar, vector or matrix symbol.

Where it does not exist it is some linear extension, so linearity has no conditions. `converges` says that it does.
"""

from symeig.core.building import Operand, node
from symeig.core.existence import CONDITIONS
from symeig.core.signatures import declare
from symeig.core.term import Term


def integral(body: Operand, variable: Operand) -> Term:
    """The integral over the whole space in which the variable lies.

    >>> from symeig import exp, integral, scalar
    >>> t = scalar("t")
    >>> integral(exp(-(t**2)), t)
    ∫ e^{−t²} dt
    """
    return node("integral", variable, body)


declare("integral", lambda _, body: body.shape, linear=slice(1, 2), binds=1, variables=("real",))
declare("converges", lambda _, body: None, is_formula=True, binds=1, variables=("real",))
CONDITIONS.add(integral=lambda variable, body: [node("converges", variable, body)])
