"""The ends of an integral, which stand in the name of its weight."""

from symeig.core.building import multiply
from symeig.core.term import Term

# By whether the start and the end are infinite.
WINDOWS = {
    (False, False): r"1_{[#2, #3]}(#1)",
    (True, False): r"1_{(-\infty, #2]}(#1)",
    (False, True): r"1_{[#2, \infty)}(#1)",
}
_INFINITE = {look: ends for ends, look in WINDOWS.items()}


def window_of(x: Term, body: Term) -> tuple[Term | None, Term | None, Term] | None:
    """The start, the end and the integrand of an integral between two ends."""
    weight, *rest = body.args if body.op == "mul" else (body,)
    if weight.op != "named" or weight.name != "window" or weight.args[1] is not x:
        return None
    ends = iter(weight.args[2:])
    start, end = (None if is_infinite else next(ends) for is_infinite in _INFINITE[weight.data[1]])
    return start, end, multiply(*rest)
