"""Powers with a symbolic exponent. Small ones are written out in a tidy term."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from symeig.core.building import identity, multiply
from symeig.core.counts import difference, is_natural, linear, total
from symeig.core.term import ONE, Term
from symeig.working.tables import Rank, Setting, law, nested, theorem
from symeig.working.words import alike, tidy, word_of


def _as_power(term: Term) -> tuple[Term, Term]:
    return (term.args[0], term.args[1]) if term.op == "power" else (term, ONE)


@law("mul", "add the exponents | split a power", Rank.ARRANGE - 2)
def _joined(term: Term, _: Setting) -> Iterator[Term]:
    factors = term.args
    scalars = [k for k, factor in enumerate(factors) if factor.is_scalar]
    for j, k in (*combinations(scalars, 2), *pairwise(k for k in range(len(factors)) if k not in scalars)):
        (base, one), (other_base, other) = _as_power(factors[j]), _as_power(factors[k])
        if "power" in (factors[j].op, factors[k].op) and alike(base, other_base):
            yield multiply(*factors[:j], base ** (one + other), *factors[j + 1 : k], *factors[k + 1 :])


@law("power", "split a power | add the exponents", Rank.ASIDE)
def _split(term: Term, _: Setting) -> Iterator[Term]:
    base, exponent = term.args
    if linear(exponent) is not None and is_natural(fewer := difference(exponent, ONE)):
        yield multiply(base, base**fewer)
        yield multiply(base**fewer, base)
    elif len(counts := linear(exponent) or {}) == 2 and set(counts.values()) == {1}:
        yield multiply(*(base ** total(count) for count in counts))


@law("mul", "powers of commuting matrices commute", Rank.ASIDE)
def _commuted(term: Term, setting: Setting) -> Iterator[Term]:
    for k, (one, other) in enumerate(pairwise(term.args)):
        bases = _as_power(one)[0], _as_power(other)[0]
        if bases != (one, other) and not (one.is_scalar or alike(*bases)) and setting.commute(*bases):
            yield multiply(*term.args[:k], other, one, *term.args[k + 2 :])


@law("power", "power of a product", Rank.INWARD)
def _power_of_multiple(term: Term, _: Setting) -> Iterator[Term]:
    word, exponent = word_of(term.args[0]), term.args[1]
    factors = [*[word._replace(scalars=()).scale] * (word.weight != 1), *word.scalars]
    factors += [multiply(*word.letters)] if word.letters else []
    if len(factors) != 1 and linear(exponent) is not None:
        yield multiply(identity(term.rows), *(factor**exponent for factor in factors))


@theorem("mul", "multiplied out, the geometric sum telescopes | a difference of powers factors", Rank.EXPAND - 2)
def _telescoped(term: Term, _: Setting) -> Iterator[Term]:
    for k, pair in enumerate(pairwise(term.args)):
        for series, factor in (pair, pair[::-1]):
            if series.op == "sum" and (body := series.args[1]).op == "power" and body.args[1] is series.args[0]:
                one, base, last = identity(body.rows), body.args[0], body.args[0] ** series.args[0].args[0]
                for gap, value in ((one - base, one - last), (base - one, last - one)):
                    if alike(factor, tidy(gap)):
                        yield multiply(*term.args[:k], value, *term.args[k + 2 :])


nested("transpose", "power", "transpose of a power", lambda base, exponent: base.T**exponent)
