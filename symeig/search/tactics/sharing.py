"""Large steps: the parts that both sides share are left unexpanded, so the cost follows what changed."""

from collections.abc import Container
from contextlib import suppress
from functools import lru_cache
from math import prod

from symeig.core.counts import constant, linear
from symeig.core.definitions import unfold
from symeig.core.limits import check_time
from symeig.core.signatures import SIGNATURES
from symeig.core.substitution import rebuild
from symeig.core.symbols import matrix
from symeig.core.term import Formula, Term, subterms
from symeig.kernel import Rejected, Theorem
from symeig.search.context import Context
from symeig.search.derived import by_algebra, instantiated
from symeig.search.tables import Stage, tactic

LARGE = 300  # terms in an expansion, from which this is tried


@lru_cache(maxsize=16384)
def expansion_size(term: Term) -> int:
    """Roughly how many terms the normal form has, if nothing cancels."""
    if term.is_symbol:
        return 1
    sizes = [expansion_size(arg) for arg in term.args]
    if term.op == "power" and (exponent := constant(term.args[1])) is not None:
        return min(prod([sizes[0]] * min(abs(exponent), 64)), 10**12)
    if SIGNATURES[term.op].is_product:
        return min(prod(sizes), 10**12)
    if not term.is_formula and term.is_scalar and len(term.args) == 1 and (meaning := unfold(term)) is not None:
        return expansion_size(meaning)
    return sum(sizes) if term.op == "add" else max(sizes, default=1)


def _named(term: Term, wanted: Container[Term], names: dict[Term, Term]) -> Term:
    if term.is_symbol or term.bound or term.is_complex or linear(term) is not None:
        return term
    check_time()
    if term in wanted:
        return names.setdefault(term, matrix(f"◦shared{len(names)}", *term.shape))
    return rebuild(term, tuple(_named(arg, wanted, names) for arg in term.args))


@tactic("eq le lt", Stage.DIRECT, 0, effort=0)
def by_naming_shared_parts(context: Context, goal: Formula, effort: int) -> Theorem | None:
    if expansion_size(goal) <= LARGE:
        return None
    shared = set(subterms(goal.args[0])).intersection(subterms(goal.args[1]))
    for wanted in (
        {term for term in shared if expansion_size(term) > 1},
        {term for term in shared if term.op == "add"},
    ):
        names: dict[Term, Term] = {}
        if expansion_size(general := _named(goal, wanted, names)) < expansion_size(goal):
            with suppress(Rejected):
                return instantiated(by_algebra(general), {name: term for term, name in names.items()})
    return None
