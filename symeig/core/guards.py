"""A constraint on an index or a counter, such as k ≥ 1, says for which values the other statements are made."""

from collections.abc import Iterable, Mapping

from symeig.core.counts import at_most, difference, integer, linear
from symeig.core.formulas import conjunction, for_all, implies
from symeig.core.outcomes import surely
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import rebuild
from symeig.core.term import ONE, Formula, Term, free_symbols


def indices_in(formula: Formula) -> dict[str, Term]:
    return {symbol.name: symbol for symbol in free_symbols(formula) if symbol.op == "index"}


def is_constraint(formula: Formula) -> bool:
    """Whether it speaks of whole numbers alone. A letter that was not declared whole may be meant so."""
    if formula.op in ("forall", "exists", "integer"):
        return False
    return all(
        is_constraint(arg) if arg.is_formula else _is_letter(arg) or all(map(linear, arg.symbols))
        for arg in formula.args
    )


def _is_letter(term: Term) -> bool:
    """A real letter, or a sum of such letters and numbers."""
    return term.is_scalar and (term.op == "real" or (term.op in ("add", "neg") and is_constraint(term)))


def _at(term: Term, values: Mapping[str, Term]) -> Term:
    """By name, since `i > 1` alone does not show that i is an index, nor what its range is."""
    if term.is_symbol:
        return values.get(term.name, term) if term.op != "size" else term
    args = tuple(_at(arg, values) for arg in term.args)
    if term.op in RELATIONS and (form := linear(args[0])) and linear(args[1]) is not None and form.keys() != {ONE}:
        args = tuple(difference(side, integer(form.get(ONE, 0))) for side in args)  # i + 1 ≠ j + 1 is i ≠ j
    return rebuild(term, args)


def _always_holds(guard: Formula) -> bool:
    sides = guard.args[::-1] if guard.op in ("ge", "gt") else guard.args
    return guard.op in ("le", "lt", "ge", "gt") and at_most(sides[0], sides[1], int(guard.op in ("lt", "gt")))


def guarded(formula: Formula, values: Mapping[str, Term], hypotheses: Iterable[Formula]) -> Formula:
    """The formula, where the constraints on its letters hold. `values` has what each of those letters means."""
    guards = [
        guard
        for hypothesis in (hypotheses if values else ())
        if any(s.name in values and s.op != "size" for s in hypothesis.symbols) and is_constraint(hypothesis)
        if not _always_holds(guard := _at(hypothesis, values))
    ]
    if not guards or (formula.op == "implies" and formula.args[0] is conjunction(guards)):
        return formula
    return implies(conjunction(guards), formula)


def for_all_indices(formula: Formula, keep: Iterable[Term] = (), beside: Iterable[Formula] = ()) -> Formula:
    """A free index in a hypothesis stands for all its values that the constraints `beside` it allow.

    A hypothesis about random terms holds at every outcome.
    """
    if is_constraint(formula) and all(symbol.op != "real" for symbol in formula.symbols):
        return formula
    kept = set(keep)
    indices = [symbol for symbol in free_symbols(formula) if symbol.op == "index" and symbol not in kept]
    formula = guarded(formula, {index.name: index for index in indices}, beside)
    return surely(for_all(sorted(indices, key=lambda index: index.depth), formula))
