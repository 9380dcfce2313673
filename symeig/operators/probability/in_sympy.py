"""The random symbols and moments of `sympy.stats`, both ways."""

from typing import Any

from symeig.core.building import ZERO
from symeig.core.errors import Unsupported
from symeig.core.term import Term
from symeig.operators.gaussians.meaning import gaussian
from symeig.operators.probability.meaning import covariance, expectation, independent, random_variable, variance

_MOMENTS = {
    "Expectation": expectation,
    "ExpectationMatrix": expectation,
    "Variance": variance,
    "VarianceMatrix": variance,
    "Covariance": covariance,
    "CrossCovarianceMatrix": covariance,
}


def _symbol(read: Any, e: Any) -> Term:
    """SymPy takes variables that have distributions of their own to be independent."""
    space = type(e.pspace).__name__
    term = random_variable(read.name(e), *map(read.count, e.shape if e.is_Matrix else ()))
    if space == "PSpace":
        return term
    if space != "SingleContinuousPSpace" or type(law := e.pspace.distribution).__name__ != "NormalDistribution":
        raise Unsupported(f"of SymPy's distributions only Normal is supported, and `{e}` has another")
    if varying := sorted(law.free_symbols & {*read.indices, *read.moving}, key=str):
        raise Unsupported(f"the distribution of `{e}` would be held fixed, though it varies with `{varying[0]}`")
    earlier = [formula.args[1] for formula in read.declared if formula.op == "gaussian" and formula.args[1] is not term]
    is_new = (stated := gaussian(term, read(law.mean), read(law.std) ** 2)) not in read.declared
    read.declared |= dict.fromkeys([stated, *([independent(term, earlier)] if earlier and is_new else [])])
    return term


def from_stats(read: Any, e: Any) -> Term:
    if (kind := type(e).__name__) in ("RandomSymbol", "RandomMatrixSymbol"):
        return _symbol(read, e)
    if kind in ("Moment", "CentralMoment") and len(e.args) == 2 + (kind == "Moment"):
        x, order, *about = map(read, e.args)
        centre = about[0] if about else expectation(x)
        return expectation((x if centre is ZERO else x - centre) ** order)
    if kind not in _MOMENTS or len(e.args) > 1 + (_MOMENTS[kind] is covariance):
        raise Unsupported(f"`{e}` is not supported: of sympy.stats, only moments without a condition are")
    return _MOMENTS[kind](*map(read, e.args))  # type: ignore[no-any-return, operator]


def to_symbol(write: Any, symbol: Term) -> Any:
    from sympy.stats.rv import RandomMatrixSymbol, RandomSymbol

    if symbol.args[3:]:
        return None
    name = write.sympy.Symbol(symbol.name, real=True)
    return RandomSymbol(name) if symbol.is_scalar else RandomMatrixSymbol(name, *map(write.count, symbol.shape))


def to_mean(write: Any, _: Term, body: Term) -> Any:
    from sympy.stats import Expectation

    return Expectation(write(body))
