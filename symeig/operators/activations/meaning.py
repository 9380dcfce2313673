"""All are definitions. The softmax of rows is an operator apart, since a matrix may turn out to have one column."""

from symeig.core.building import Operand, as_term, from_entries, node, sum_over
from symeig.core.definitions import DEFINITIONS
from symeig.core.shapes import scalar_of_scalar
from symeig.core.signatures import declare
from symeig.core.term import ONE, SCALAR, Term
from symeig.operators.entrywise.meaning import entrywise, indices_of, lifted
from symeig.operators.exponentials.meaning import exp, log


def logistic(term: Operand) -> Term:
    """The logistic function 1/(1 + e⁻ᵗ), entry by entry.

    >>> from symeig import logistic, vector
    >>> logistic(vector("x", 3))
    σ(x)
    """
    return lifted("logistic", term, has_series=False)


def tanh(term: Operand) -> Term:
    """The hyperbolic tangent, entry by entry.

    >>> from symeig import matrix, tanh
    >>> tanh(matrix("A", 2, 2))
    tanh(A)
    """
    return lifted("tanh", term, has_series=False)


def softmax(term: Operand) -> Term:
    """The exponentials of the entries of a vector, or of each row of a matrix, over their sum.

    >>> from symeig import softmax, vector
    >>> softmax(vector("x", 3))
    softmax(x)
    """
    term = as_term(term)
    return node("softmax" if term.columns is ONE else "row_softmax", term)


def log_sum_exp(term: Operand) -> Term:
    """The logarithm of the sum of the exponentials of all entries.

    >>> from symeig import log_sum_exp, vector
    >>> log_sum_exp(vector("x", 3))
    logsumexp(x)
    """
    return node("log_sum_exp", term)


def _sum_of_exponentials(whole: Term) -> Term:
    i, j = indices_of(whole)
    if ONE in whole.shape:
        return sum_over(k := j if whole.rows is ONE else i, exp(whole[k]))
    return sum_over((i, j), exp(whole[i, j]))


@DEFINITIONS.of("row_softmax")
def _of_rows(whole: Term) -> Term:
    i, j = indices_of(whole)
    return from_entries((i, j), exp(whole[i, j]) / sum_over(j, exp(whole[i, j])))


declare("logistic", scalar_of_scalar("the logistic function"))
declare("tanh", scalar_of_scalar("tanh"))
declare("softmax row_softmax", lambda whole: whole.shape)
declare("log_sum_exp", lambda _: SCALAR)
DEFINITIONS.add(
    logistic=lambda t: 1 / (1 + exp(-t)),
    tanh=lambda t: 2 / (1 + exp(-2 * t)) - 1,
    softmax=lambda x: entrywise(exp, x) / _sum_of_exponentials(x),
    log_sum_exp=lambda x: log(_sum_of_exponentials(x)),
)
