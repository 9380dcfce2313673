"""A series is the limit of its partial sums. Nothing can be proved of one that has none."""

from symeig.core.building import Operand, as_term, node, sum_over
from symeig.core.counts import is_natural, linear
from symeig.core.errors import ShapeError
from symeig.core.existence import CONDITIONS, UNSTATED
from symeig.core.formulas import exists, tends_to
from symeig.core.signatures import declare
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh, index, matrix
from symeig.core.term import SCALAR, Formula, Shape, Term


def series(counter: Term, body: Operand) -> Term:
    """The sum over every value of a natural number. To prove that it has a value is to prove that it converges.

    >>> from symeig import matrix, natural, series
    >>> k = natural("k")
    >>> series(k, matrix("A", 2, 2) ** k)
    Σ_{k=0}^∞ Aᵏ
    """
    return node("series", counter, body)


def factorial(count: Operand) -> Term:
    """The product of the whole numbers from 1 to this one.

    >>> from symeig import factorial, natural
    >>> factorial(2 * natural("k"))
    (2k)!
    """
    return node("factorial", count)


def partial_sum(counter: Term, body: Term) -> Term:
    """The sum of the terms before the one at the counter."""
    i = fresh(index("i", counter), body.symbols | {counter})
    return sum_over(i, substitute(body, {counter: i}))


def converges(counter: Term, body: Operand, value: Operand) -> Formula:
    return tends_to(partial_sum(counter, as_term(body)), value, counter)


@UNSTATED.of("series")
def _has_sum(counter: Term, body: Term) -> list[Formula]:
    value = fresh(matrix("s", *body.shape), body.symbols)
    return [exists(value, converges(counter, body, value))]


def _of_count(count: Term) -> Shape:
    if linear(count) is None:
        raise ShapeError(f"a factorial is of a whole number made of sizes, naturals and indices, not of `{count}`")
    return SCALAR


declare("series", lambda _, body: body.shape, binds=1, variables=("natural",))
declare("factorial", _of_count, is_positive=True)
CONDITIONS.add(factorial=lambda count: [] if is_natural(count) else [count >= 0])
