"""Spellings that a person would choose: A² for AA, 2xᵀy for 2(xᵀy), ‖x‖ for √(xᵀx)."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from symeig.core.building import multiply
from symeig.core.substitution import rebuild
from symeig.core.term import Term
from symeig.operators.roots.meaning import norm


def mapped(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with the change made to each part that shows on the page, inner parts first."""

    @cache
    def visit(part: Term) -> Term:
        if part.is_symbol or part.op in ("named", "derivative"):
            return change(part)
        return change(rebuild(part, tuple(map(visit, part.args))))

    return visit(term)


def _power(factor: Term, times: int) -> Term:
    if times == 1:
        return factor
    return factor.args[0] ** -times if factor.op == "inverse" else factor**times


def _product(factors: tuple[Term, ...]) -> Term:
    products = [factor for factor in factors if factor.op == "mul"]
    if len(products) == 1 and all(factor.is_scalar for factor in factors):
        factors = (*(factor for factor in factors if factor.op != "mul"), *products[0].args)
    return multiply(*(_power(factor, len(list(run))) for factor, run in groupby(factors)))


def _respelt(term: Term) -> Term:
    inner = term.args[0] if term.args else term
    match term.op, inner.op:
        case "mul", _:
            return _product(term.args)
        case "sqrt", "mul" if inner.is_scalar and inner.args == (inner.args[-1].T, inner.args[-1]):
            return _respelt(norm(inner.args[-1]))
        case "norm", _ if inner.is_scalar:
            return abs(inner)
        case ("inverse", "inverse") | ("transpose", "transpose") | ("neg", "neg"):
            return inner.args[0]
        case "div", "neg":
            return -(inner.args[0] / term.args[1])
    return term


def polished(term: Term) -> Term:
    return mapped(term, _respelt)
