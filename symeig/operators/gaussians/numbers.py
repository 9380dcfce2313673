"""Whether a term is Gaussian at an instance, and the normal density at numbers."""

from symeig.core.building import multiply, node
from symeig.core.term import Term
from symeig.numeric import duals
from symeig.numeric.arithmetic import FALSE, LIKELY, TRUE, UNKNOWN, Truth
from symeig.numeric.duals import Value
from symeig.numeric.evaluation import NUMBERS, Numbers, Scope
from symeig.numeric.outcomes import NORMAL, columns_of
from symeig.numeric.scalars import Undefined
from symeig.numeric.truth import TRUTHS
from symeig.operators.determinants.numbers import bell_volume
from symeig.operators.entrywise.numbers import entrywise_product
from symeig.operators.probability.numbers import mean, normal_degree


def _centred(outcome: Term, x: Term) -> Term:
    return x - node("expectation", outcome, x)


def _moment(scope: Scope, outcome: Term, x: Term, order: int) -> Value:
    """Of each entry."""
    return mean(scope, outcome, entrywise_product(*[x] * order))


@TRUTHS.of("normal")
def _is_normal(scope: Scope, outcome: Term, x: Term) -> Truth:
    """An affine function of normal coordinates is. What has a third or a fourth cumulant is not."""
    kinds, centred, equal = set(columns_of(scope, x).values()), _centred(outcome, x), scope.arithmetic.equal
    if kinds <= {NORMAL} and normal_degree(scope, x) <= 1:
        return TRUE
    second = _moment(scope, outcome, centred, 2)
    if (is_constant := equal(second, 0 * second)) > UNKNOWN or NORMAL not in kinds:
        return is_constant
    third, fourth = (_moment(scope, outcome, centred, order) for order in (3, 4))
    return min(UNKNOWN, equal(third, 0 * third), equal(fourth, 3 * second * second))


@TRUTHS.of("gaussian")
def _is_gaussian(scope: Scope, outcome: Term, x: Term, centre: Term, spread: Term) -> Truth:
    centred, equal = _centred(outcome, x), scope.arithmetic.equal
    moments = min(
        equal(mean(scope, outcome, x), scope(centre)),
        equal(mean(scope, outcome, multiply(centred, centred.T)), scope(spread)),
    )
    return FALSE if moments == FALSE else min(moments, _is_normal(scope, outcome, x))


@TRUTHS.of("chi_squared")
def _is_chi_squared(scope: Scope, outcome: Term, q: Term, degrees: Term) -> Truth:
    """Only the mean and the variance are compared."""
    moments = (q, degrees), (_centred(outcome, q) ** 2, 2 * degrees)
    return min(LIKELY, *(scope.arithmetic.equal(mean(scope, outcome, term), scope(value)) for term, value in moments))


def _density(scope: Scope, _: Term, x: Term, centre: Term, spread: Term) -> Value:
    for matrix in (value := duals.plain(scope(spread))).reshape(-1, *value.shape[-2:]):
        if min(scope.arithmetic.equal(matrix, matrix.T), scope.arithmetic.definite(matrix, strictly=True)) < LIKELY:
            raise Undefined
    return scope(node("exp", -multiply((x - centre).T, spread.I, x - centre) / 2) / bell_volume(spread))


NUMBERS.add(density=Numbers(_density))
