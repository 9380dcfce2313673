"""Proved steps as lemmas: in later steps, after a supposition ends, and in other derivations."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from symeig.core.existence import as_hypothesis
from symeig.core.term import Formula, Term, free_symbols, subterms
from symeig.kernel import Theorem
from symeig.kernel.logic import discharge
from symeig.kernel.theorem import range_marker
from symeig.proof.entries import Step
from symeig.proof.knowledge import Item, Knowledge
from symeig.proof.values import substitution
from symeig.proof.verdict import Verdict
from symeig.search.derived import generalised, instantiated


@lru_cache(maxsize=256)
def variables_of(theorem: Theorem) -> tuple[Term, ...]:
    """Its indices, naturals and function arguments, where it assumes nothing of them. A lemma is for all values."""
    arguments = {arg for term in subterms(theorem.conclusion) if term.op == "apply" for arg in term.args[1:]}
    arguments |= {
        term.args[2] for term in subterms(theorem.conclusion) if term.op == "derivative" and term.args[0].is_scalar
    }
    symbols = free_symbols(theorem.conclusion)
    markers = {range_marker(symbol) for symbol in symbols if symbol.op == "index"}
    fixed = frozenset().union(*(hypothesis.symbols for hypothesis in theorem.hypotheses - markers))
    variables = [
        s for s in symbols if s not in fixed and (s.op in ("index", "natural") or (s.op == "real" and s in arguments))
    ]
    return tuple(sorted(variables, key=lambda symbol: (symbol.op == "index", symbol.depth)))


def _discharged(theorem: Theorem, hypotheses: Sequence[Formula]) -> Theorem:
    for hypothesis in map(as_hypothesis, reversed(hypotheses)):
        if hypothesis in theorem.hypotheses:
            theorem = discharge(hypothesis, theorem)
    return theorem


def lemma_item(theorem: Theorem, step: Step | None, discharging: Sequence[Formula] = ()) -> Item:
    """The theorem as a lemma, with these hypotheses turned into premises where it uses them."""
    theorem = _discharged(theorem, discharging)
    theorem = generalised(variables_of(theorem), theorem)
    return Item(theorem.conclusion, step, theorem)


def is_worth_keeping(theorem: Theorem) -> bool:
    """An equation that the normal form settles alone would only be noise to the search."""
    return bool(
        theorem.hypotheses
        or theorem.cited
        or theorem.conclusion.op != "eq"
        or theorem.rule != "combine"
        or theorem.arguments[2]
    )


def one_or_many(items: Any) -> list[Any]:
    """A list, also where the user gave a single formula or step bare."""
    return [items] if isinstance(items, str | Term) or not isinstance(items, Iterable) else list(items)


def imported(verdict: Verdict, step: Step | None, values: Mapping[Term, Any], knowledge: Knowledge) -> Item | None:
    """A result from anywhere. Unless its hypotheses are all in force, they become premises.

    What is not proved is no lemma.
    """
    if not verdict or verdict.theorem is None or verdict.refutation is not None:
        return None
    if not values and {item.formula for item in knowledge.hypotheses if item.is_usable}.issuperset(verdict.given):
        return lemma_item(verdict.theorem, step)
    return lemma_item(instantiated(_discharged(verdict.theorem, verdict.given), substitution(values)), step)
