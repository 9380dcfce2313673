"""Proved steps as lemmas: in later steps, after a supposition ends, and in other derivations."""

from collections.abc import Iterable, Mapping
from typing import Any

from symeig.kernel import Theorem
from symeig.kernel.logic import discharge
from symeig.kernel.theorem import range_marker
from symeig.proof.knowledge import Item
from symeig.proof.steps import Step
from symeig.proof.verdict import Verdict
from symeig.search.derived import generalised, instantiated
from symeig.terms.definitions import parts
from symeig.terms.errors import ShapeError
from symeig.terms.existence import as_hypothesis
from symeig.terms.formulas import real_symbols
from symeig.terms.operators import as_term
from symeig.terms.substitution import Lambda
from symeig.terms.term import Formula, Term, free_symbols, subterms


def _general(theorem: Theorem) -> Theorem:
    """For all values of its indices, naturals and function arguments, where it assumes nothing of them."""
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
    return generalised(sorted(variables, key=lambda symbol: (symbol.op == "index", symbol.depth)), theorem)


def lemma_item(theorem: Theorem, step: Step | None, discharging: Iterable[Formula] = ()) -> Item:
    """The theorem as a lemma, with these hypotheses turned into premises where it uses them."""
    for formula in reversed(list(discharging)):
        if as_hypothesis(formula) in theorem.hypotheses:
            theorem = discharge(as_hypothesis(formula), theorem)
    theorem = _general(theorem)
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


def substitution(values: Mapping[Term, Any]) -> dict[Term, Term | Lambda]:
    found: dict[Term, Term | Lambda] = {}
    for key, value in values.items():
        symbols, term = real_symbols(key := as_term(key)), as_term(value)
        if key.op == "apply":
            found[key.args[0]] = Lambda(key.args[1:], term)
        elif len(symbols) == 2:
            found.update(zip(symbols, parts(term), strict=True))
        elif key.is_symbol:
            found[key] = term
        else:
            raise ShapeError(f"`{key}` is not a symbol, so it cannot be given a value")
    return found


def imported(verdict: Verdict, step: Step | None, values: Mapping[Term, Any]) -> Item | None:
    """A result from anywhere, with all its hypotheses as premises. What is not proved is no lemma."""
    if not verdict or verdict.theorem is None or verdict.refutation is not None:
        return None
    theorem = verdict.theorem
    for formula in reversed(verdict.given):
        if as_hypothesis(formula) in theorem.hypotheses:
            theorem = discharge(as_hypothesis(formula), theorem)
    return lemma_item(instantiated(theorem, substitution(values)), step)
