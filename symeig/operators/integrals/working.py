"""Integrals are linear."""

from collections.abc import Iterator

from symeig.core.term import Term
from symeig.working.ring import constants_outside, linearly, spread
from symeig.working.tables import Rank, Setting, law
from symeig.working.words import tidy, with_argument


@law("integral", "the integral is linear", Rank.INWARD - 3)
def _linear(term: Term, _: Setting) -> Iterator[Term]:
    variable, body = term.args
    for k, factor in enumerate(body.args if body.op == "mul" else ()):
        if factor.op == "add" and factor.is_scalar and variable in factor.symbols:
            yield from filter(None, [linearly(with_argument(term, 1, tidy(spread(body.args, [k]))), 1)])
    yield from filter(None, (linearly(term, 1), *constants_outside(term)))
