"""What the rules for derivatives give and require, in worked examples. Other tests try such results at numbers."""

from transcripts import transcript

from symeig import derivative
from symeig.kernel.calculus import differentiate, pass_to_limit, worked_out
from symeig.kernel.logic import assume


def slope(term, general=False):
    value, needs = worked_out(term, general)
    return f"{value} if {list(needs)}" if needs else value


test_derivatives = transcript(
    __file__,
    "derivatives.txt",
    slope=slope,
    d=derivative,
    differentiate=differentiate,
    pass_to_limit=pass_to_limit,
    assume=assume,
)
