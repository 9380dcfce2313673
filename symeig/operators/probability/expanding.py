"""Covariances multiplied out, and moments put at their stated values. What comes of it is proved like any claim."""

from collections.abc import Iterator, Sequence

from symeig.core.building import add, multiply, zeros
from symeig.core.outcomes import has_chance, is_random
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Formula, Term
from symeig.operators.probability.meaning import covariance, variance
from symeig.operators.probability.moments import is_determined


def _product(*factors: Term) -> Term:
    return multiply(*(factor for factor in factors if factor is not ONE))


def _parts(term: Term) -> Iterator[tuple[Term, Term]]:
    """The random summands of a column, each as a constant factor and what that multiplies."""
    match term.op, term.args:
        case _ if not is_random(term):
            return
        case "add", summands:
            yield from (part for summand in summands for part in _parts(summand))
        case "neg", (inner,):
            yield from ((-weight, rest) for weight, rest in _parts(inner))
        case "div", (top, bottom) if not is_random(bottom):
            yield from ((weight / bottom, rest) for weight, rest in _parts(top))
        case "mul", (first, *others) if not is_random(first) and (first.is_scalar or first.columns is others[0].rows):
            yield from ((_product(first, weight), rest) for weight, rest in _parts(multiply(*others)))
        case _:
            yield ONE, term


def _are_independent(one: Term, other: Term, given: Sequence[Formula]) -> bool:
    codes = [formula.args for formula in given if formula.op == "independent"]
    return any(
        a is not b and is_determined(one, a) and is_determined(other, b) for each in codes for a in each for b in each
    )


def multiplied_out(term: Term, given: Sequence[Formula]) -> Term:
    stated = {
        f.args[0]: f.args[1] for f in given if f.op == "eq" and has_chance(f.args[0]) and not has_chance(f.args[1])
    }

    def of_pair(name: str, one: Term, other: Term) -> Term:
        if _are_independent(one, other, given):
            return zeros(one.rows, other.rows)
        spellings = [covariance(one, other), *([covariance(one), variance(one)] if one is other else ())]
        return next(
            (stated[each] for each in spellings if each in stated), spellings[(one is other) * (1 + (name == "Var"))]
        )

    def written(part: Term) -> Term:
        if part in stated or part.is_symbol or not has_chance(part):
            return stated.get(part, part)
        if part.op == "named" and part.name in ("Cov", "Var") and part.args[0].op == "expectation":
            left, right = ([*_parts(code.args[1])] for code in (part.args[1], part.args[-1]))
            terms = [
                _product(a, of_pair(part.name, x, y), b if b.is_scalar else b.T) for a, x in left for b, y in right
            ]
            return add(*terms) if terms else zeros(*part.shape)
        return part if part.bound or part.op == "named" else rebuild(part, tuple(map(written, part.args)))

    return written(term)
