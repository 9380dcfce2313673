"""Induction over a natural number, or over a size that shapes nothing."""

from collections.abc import Iterator

from symeig.core.building import ZERO
from symeig.core.errors import SymeigError
from symeig.core.formulas import for_all
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import natural
from symeig.core.term import Formula, Term, free_symbols, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import discharge, generalise, induct, specialise
from symeig.search.context import Context
from symeig.search.derived import adapted, applied, reverted, specialised
from symeig.search.tables import tactic


def _counters(goal: Formula) -> Iterator[Term]:
    """The counts that are an exponent, a range or an argument in the goal, but no dimension."""
    dimensions = {s for term in subterms(goal) for side in term.shape for s in side.symbols}
    for term in subterms(goal):
        places = {"power": term.args[1:], "index": term.args, "apply": term.args[1:]}.get(term.op, ())
        for symbol in free_symbols(*places):
            if symbol.op in ("natural", "size") and symbol in goal.symbols and symbol not in dimensions:
                yield symbol


def _with_count(term: Term, counter: Term, value: Term) -> Term:
    """Unlike `substitute`, this lets a natural number stand for a size that shapes nothing."""
    if term is counter or (counter not in term.free):
        return value if term is counter else term
    return rebuild(term, tuple(_with_count(arg, counter, value) for arg in term.args))


def _attempts(context: Context, goal: Formula) -> Iterator[tuple[Term, list[Theorem]]]:
    """Each counter with the facts about it, and then without those, such as k ≥ 1, that only bound it."""
    for counter in dict.fromkeys(_counters(goal)):
        yield counter, (about := [theorem for theorem in context.theorems if counter in theorem.conclusion.symbols])
        if (others := [theorem for theorem in about if theorem.conclusion.symbols != {counter}]) != about:
            yield counter, others


@tactic("eq le lt", order=40)
def by_induction(context: Context, goal: Formula, effort: int) -> Theorem | None:
    for counter, about in _attempts(context, goal) if "induction" not in context.done else ():
        rest = context.with_theorems((t for t in context.theorems if counter not in t.conclusion.symbols), "induction")
        k = context.fresh(natural("k"), goal)
        whole = reverted(about, goal)
        loose = [s for s in free_symbols(whole) if s.op == "index" and s not in context.symbols and counter in s.free]
        try:
            claim = _with_count(for_all(loose, whole), counter, k if counter.op == "natural" else k + 1)
        except SymeigError:
            continue
        base = rest.prove(substitute(claim, {k: ZERO}), effort)
        if base and (step := rest.assuming(claim).prove(substitute(claim, {k: k + 1}), effort)):
            general = induct(for_all(k, claim), base, generalise(k, discharge(claim, step)))
            theorem = specialise(general, counter if counter.op == "natural" else counter - 1)
            theorem = specialised(theorem, loose)
            return adapted(applied(theorem, *about) if about else theorem, goal)
    return None
