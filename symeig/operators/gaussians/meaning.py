"""The normal distribution, which may be degenerate: a constant is Gaussian with covariance zero.

normal(ω, x)   every linear function of the column x has a normal distribution
gaussian(ω, x, m, Σ)   so it is, with this mean and covariance
chi_squared(ω, q, n)   q is distributed as the squared norm of n independent standard Gaussians
"""

from symeig.core.building import ZERO, Operand, as_term, multiply, named, node, trace, zeros
from symeig.core.counts import total
from symeig.core.definitions import DEFINITIONS
from symeig.core.errors import ShapeError, Unsupported
from symeig.core.existence import CONDITIONS, conditions
from symeig.core.formulas import conjunction, eq, positive_definite
from symeig.core.outcomes import OUTCOME, is_random
from symeig.core.shapes import describe, dimensions, scalar_shape
from symeig.core.signatures import declare
from symeig.core.substitution import renamed
from symeig.core.symbols import fresh, vector
from symeig.core.term import SCALAR, Formula, Shape, Term
from symeig.operators.determinants.meaning import det
from symeig.operators.exponentials.meaning import exp, log
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.meaning import column, covariance, expectation
from symeig.operators.trigonometry.meaning import PI


def _fitted(x: Operand, mean: Operand, spread: Operand) -> tuple[Term, Term, Term]:
    x, mean, spread = as_term(x), as_term(mean), as_term(spread)
    return x, zeros(*x.shape) if mean is ZERO else mean, zeros(x.rows, x.rows) if spread is ZERO else spread


def gaussian(term: Operand, mean: Operand, covariance: Operand) -> Formula:
    """The scalar or column is normally distributed. The second parameter of a scalar is its variance.

    >>> from symeig import gaussian, identity, random_variable
    >>> gaussian(random_variable("x", 3), 0, identity(3))
    x ∼ 𝒩(0, I)
    """
    x, *parameters = _fitted(term, mean, covariance)
    if varying := [parameter for parameter in parameters if is_random(parameter)]:
        raise Unsupported(f"the parameters of a distribution must be constant, and `{varying[0]}` is random")
    return node("gaussian", OUTCOME, x, *parameters)


def chi_squared(term: Operand, degrees: Operand) -> Formula:
    """The scalar has the χ² distribution with so many degrees of freedom.

    >>> from symeig import chi_squared, random_variable
    >>> chi_squared(random_variable("q"), 3)
    q ∼ χ₃²
    """
    return node("chi_squared", OUTCOME, term, total(as_term(degrees)))


def normal(term: Operand) -> Formula:
    return node("normal", OUTCOME, term)


def gaussian_density(point: Operand, mean: Operand, covariance: Operand) -> Term:
    """The density of the normal distribution, whose covariance must be positive definite.

    >>> from symeig import gaussian_density, matrix, vector
    >>> gaussian_density(vector("x", 3), vector("mu", 3), matrix("Sigma", 3, 3))
    𝒩(x; μ, Σ)
    """
    return node("density", *_fitted(point, mean, covariance))


def log_density(x: Term, mean: Term, spread: Term) -> Term:
    return -(x.rows * log(2 * PI) + log(det(spread)) + multiply((x - mean).T, spread.I, x - mean)) / 2


def matrix_gaussian_density(X: Term, mean: Term, of_rows: Term, of_columns: Term) -> Term:
    """That of vec(X), whose covariance is the Kronecker product of the columns' and the rows'."""
    (n, p), offset = X.shape, X - mean
    volume = multiply(n, p, log(2 * PI)) + n * log(det(of_columns)) + p * log(det(of_rows))
    value = exp(-(volume + trace(multiply(of_columns.I, offset.T, of_rows.I, offset))) / 2)
    return named("MN", value, X, mean, of_rows, of_columns, look=r"\mathcal{MN}(#1; #2, #3, #4)")


def gaussian_entropy(covariance: Operand) -> Term:
    """−∫ 𝒩 log 𝒩, written as that integral. It does not depend on the mean.

    >>> from symeig import gaussian_entropy, matrix
    >>> gaussian_entropy(matrix("Sigma", 3, 3))
    H(𝒩(0₃, Σ))
    """
    spread = as_term(covariance)
    origin = zeros(spread.rows)
    meaning = -_against(origin, spread, origin, spread)
    return named("H", meaning, origin, spread, look=r"\mathrm{H}(\mathcal{N}(#1, #2))")


def gaussian_divergence(mean: Operand, covariance: Operand, other_mean: Operand, other_covariance: Operand) -> Term:
    """The Kullback–Leibler divergence ∫ p log p − ∫ p log q of the first Gaussian, p, from the second, q.

    >>> from symeig import gaussian_divergence, scalar
    >>> gaussian_divergence(scalar("mu"), scalar("v"), 0, 1)
    KL(𝒩(μ, v) ∥ 𝒩(0, 1))
    """
    like = zeros(as_term(covariance).rows)
    p, q = _fitted(like, mean, covariance)[1:], _fitted(like, other_mean, other_covariance)[1:]
    look = r"\operatorname{KL}(\mathcal{N}(#1, #2) \parallel \mathcal{N}(#3, #4))"
    return named("KL", _against(*p, *p) - _against(*p, *q), *p, *q, look=look)


def _against(mean: Term, spread: Term, other_mean: Term, other_spread: Term) -> Term:
    """∫ p log q."""
    x = fresh(vector("x", spread.rows), mean.symbols | spread.symbols | other_mean.symbols | other_spread.symbols)
    return integral(gaussian_density(x, mean, spread) * log(gaussian_density(x, other_mean, other_spread)), x)


def _parameters(x: Term, mean: Term, spread: Term) -> Shape:
    column(x, "a normal distribution")
    for role, parameter, shape in (("mean", mean, x.shape), ("covariance", spread, (x.rows, x.rows))):
        if parameter.shape != shape:
            raise ShapeError(f"the {role} does not fit: {describe(x)}, but {describe(parameter)}")
    return SCALAR


@DEFINITIONS.of("gaussian")
def _with_moments(outcome: Term, x: Term, mean: Term, spread: Term) -> Formula | None:
    if OUTCOME in x.symbols - {outcome}:
        return None
    x = renamed(node("normal", outcome, x), [OUTCOME]).args[1]
    return conjunction([normal(x), eq(expectation(x), mean), eq(covariance(x), spread)])


declare(
    "normal",
    lambda w, x: scalar_shape(w, role="an outcome") and column(x, "a normal distribution"),
    is_formula=True,
    binds=1,
    variables=("real",),
)
declare(
    "gaussian",
    lambda w, x, m, S: scalar_shape(w, role="an outcome") and _parameters(x, m, S),
    is_formula=True,
    binds=1,
    variables=("real",),
)
declare(
    "chi_squared",
    lambda w, q, n: scalar_shape(w, q, role="a χ² variable") and dimensions(n, n),
    is_formula=True,
    binds=1,
    variables=("real",),
)
declare("density", _parameters)
CONDITIONS.add(
    gaussian=lambda _, x, mean, spread: [*conditions(mean), *conditions(spread)],
    density=lambda x, mean, spread: [spread > 0 if spread.is_scalar else positive_definite(spread)],
)
