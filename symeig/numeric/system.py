"""Hypotheses sorted for building instances: definitions, traits to draw with, equations to solve, and checks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from symeig.core.building import from_entries, literal, multiply
from symeig.core.counts import linear
from symeig.core.definitions import exposed
from symeig.core.existence import conditions, is_atomic
from symeig.core.formulas import conjunction, eq, for_all, implies, ne, symmetric
from symeig.core.limits import check_time
from symeig.core.substitution import substitute
from symeig.core.symbols import matrix
from symeig.core.term import ONE, Formula, Term, free_symbols, make
from symeig.numeric import complex_hypotheses
from symeig.numeric.arithmetic import FLOATS, Array
from symeig.numeric.degrees import degree, inputs, reach
from symeig.numeric.evaluation import NUMBERS, Rule, Scope
from symeig.numeric.exact import to_floats
from symeig.numeric.functions import HELPER, Models
from symeig.numeric.scalars import Undefined
from symeig.numeric.truth import ORDERS, TRUTHS, about_counts

OPPOSITES = {"eq": "ne", "ne": "eq", "le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}
_EQUATIONS = frozenset({"eq", "symmetric", "skew_symmetric", "diagonal", "orthogonal", "unit"})
_TRAITS = {
    **{op: (op,) for op in ("symmetric", "skew_symmetric", "diagonal", "positive", "nonnegative")},
    **dict.fromkeys(("integer", "odd", "even"), ("integer",)),
    "positive_semidefinite": ("symmetric", "semidefinite"),
    "positive_definite": ("symmetric", "semidefinite", "definite"),
}


class Eigen(Rule):
    """The eigenvalues or the eigenvectors of a symmetric matrix."""

    def __init__(self, symmetric_matrix: Term, part: str, descending: bool) -> None:
        self.terms, self.part, self.descending = (symmetric_matrix,), part, descending

    def value(self, scope: Scope, *arguments: int) -> Array:
        if not isinstance(source := scope(self.terms[0]), np.ndarray):
            raise Undefined
        values, vectors = np.linalg.eigh(FLOATS.bounded(to_floats(source)))
        if self.descending:
            values, vectors = values[..., ::-1], vectors[..., ::-1]
        column = values[..., None]
        chosen = {"vectors": vectors, "values": column, "diagonal": column * np.eye(values.shape[-1])}[self.part]
        return scope.arithmetic.from_floats(chosen)


def bare(term: Term) -> Term:
    """The term without the names that it goes by."""
    return bare(term.args[0]) if term.op == "named" else term


def kernel_of(formula: Formula) -> tuple[list[Term], Formula | None, Formula]:
    """The variables that a formula is stated for, its guard on counts, and what it then says."""
    variables, guard = [], None
    while formula.op == "forall" or (formula.op == "implies" and about_counts(formula.args[0])):
        if formula.op == "forall":
            variables.append(formula.args[0])
        else:
            guard = formula.args[0]
        formula = formula.args[1]
    return variables, guard, formula


def within_range(hypothesis: Formula) -> Formula:
    """`x[i + 1] = x[i]` for all i speaks only of the i at which its entries are in range."""
    variables, guard, body = kernel_of(hypothesis)
    if guard is not None or not is_atomic(body):
        return hypothesis
    indices = {variable for variable in variables if variable.op == "index"}
    ranges = [c for c in conditions(body) if about_counts(c) and c.symbols & indices] if indices else []
    return for_all(variables, implies(conjunction(ranges), body)) if ranges else hypothesis


def conjuncts(formula: Formula) -> Iterator[Formula]:
    if formula.op == "and":
        for part in formula.args:
            yield from conjuncts(part)
    elif formula.op == "forall":
        variable = formula.args[0]
        for part in conjuncts(formula.args[1]):
            yield for_all(variable, part) if variable in part.symbols or variable.op == "index" else part
    else:
        yield formula


def _subject(term: Term) -> Term:
    """The array that a term is, or is an entry of."""
    term = bare(term)
    return bare(term.args[0]) if term.op == "part" else term


def _order_traits(order: Formula, guard: Formula | None) -> Iterator[tuple[Term, str]]:
    low, high = map(bare, order.args if order.op in ("le", "lt") else order.args[::-1])
    if (bound := literal(low)) is not None and bound >= 0:
        yield _subject(high), "positive" if bound or order.op in ("lt", "gt") else "nonnegative"
    elif (bound := literal(high)) is not None and bound <= 0:
        yield _subject(low), "negative"
    elif low.op == high.op == "part" and low.args[0] is high.args[0] and low.args[0].columns is ONE:
        ahead = linear(high.args[1] - low.args[1]) or {}
        if guard is not None and guard.op in ORDERS:
            first = guard.args[0] if guard.op in ("le", "lt") else guard.args[1]
            rises = ahead.get(ONE, 0) > 0 if ahead.keys() <= {ONE} else first is low.args[1]
        else:
            rises = (
                sum(weight for symbol, weight in ahead.items() if symbol.op != "index") > 0 or not low.args[1].symbols
            )
        yield _subject(low), "ascending" if rises else "descending"


def _traits(formula: Formula) -> Iterator[tuple[Term, str]]:
    """What to draw a symbol with so that the formula is likely to hold. Nothing relies on these being right."""
    _, guard, atom = kernel_of(formula)
    if atom.op in _TRAITS:
        yield from ((bare(atom.args[0]), trait) for trait in _TRAITS[atom.op])
    elif atom.op in ORDERS:
        yield from _order_traits(atom, guard)
    elif atom.op == "ne":
        yield bare(atom.args[0]), "nonzero"
    elif atom.op == "eq":
        for side, other in (atom.args, atom.args[::-1]):
            if side.op == "transpose" and side.args[0] is (other.args[0] if other.op == "neg" else other):
                yield side.args[0], "skew_symmetric" if other.op == "neg" else "symmetric"


def _diagonalisation(term: Term) -> tuple[Term, Term] | None:
    """U and D, if the term is U D Uᵀ."""
    if term.op == "mul" and len(term.args) == 3 and term.args[2] is term.args[0].T:
        basis, middle = term.args[:2]
        return (basis, bare(middle)) if basis.op == "real" and basis.rows is basis.columns else None
    return None


class System:
    """One way to read some hypotheses. Other values of `variant` take other branches and other definitions.

    An instance meets the hypotheses if it meets `checks` and the definitions in `built` have values. The `laws`
    then hold by construction.
    """

    def __init__(
        self, hypotheses: Sequence[Formula], symbols: Sequence[Term], variant: int, known: Collection[Term] = ()
    ) -> None:
        self.variant, self.witnesses = variant, list[Term]()
        formulas = [part for hypothesis in hypotheses for part in self._opened(hypothesis)]
        symbols = [s for s in (*symbols, *self.witnesses) if s.op in ("real", "function") and s not in known]
        models = Models(formulas, symbols, variant)
        self.definitions: dict[Term, Any] = dict(models.meanings)
        self.unknowns = {s: None for s in reach(symbols, self.definitions) if s.op == "real" and s not in known}
        self.laws, self.built = models.laws, list[Formula]()
        formulas = list(dict.fromkeys(part for formula in models.rest for part in conjuncts(formula)))
        self.traits: dict[Term, dict[str, None]] = {symbol: {} for symbol in self.unknowns}
        for formula in formulas:
            for symbol, trait in _traits(formula):
                self.traits.get(symbol, {})[trait] = None
        self._mentioned = set(reach(list(self.definitions), self.definitions))
        self._normalised = {bare(f.args[0]) for f in formulas if f.op in ("orthogonal", "unit")}
        self.checks = [formula for formula in formulas if not self._define(formula)]
        self.adjustable = [formula for formula in self.checks if not self._is_spectral(formula)]
        self._inputs: dict[Formula, list[Term]] = {}
        self._degrees: dict[tuple[Term, ...], int] = {}
        self.equations = [equation for formula in self.adjustable for equation in self._equations(formula)]
        spectra = [meaning for meaning in self.definitions.values() if isinstance(meaning, Eigen)]
        self.adjustable += dict.fromkeys(symmetric(spectrum.terms[0]) for spectrum in spectra)
        self.zeros = self._helpers_that_vanish(hypotheses)

    def _helpers_that_vanish(self, hypotheses: Sequence[Formula]) -> list[Term]:
        """What stands for a function that is said to be zero somewhere. It may have to be zero itself."""
        sides = [h.args for h in hypotheses if h.op == "eq" and h.args[0].op == "apply"]
        functions = [call.args[0] for call, value in sides if value.op == "zeros" or literal(value) == 0]
        return [symbol for symbol in reach(functions, self.definitions) if symbol.name.startswith(HELPER)]

    def _witness(self, like: Term) -> Term:
        self.witnesses.append(matrix(f"{HELPER}{len(self.witnesses)}", *like.shape))
        return self.witnesses[-1]

    def singular(self, square: Term) -> list[Formula]:
        null = self._witness(square[:, 0])
        return [eq(multiply(square, null), 0), ne(null, 0)]

    def _opened(self, hypothesis: Formula) -> Iterator[Formula]:
        """Simpler formulas that together imply the hypothesis."""
        for formula in conjuncts(hypothesis):
            check_time()
            stronger = complex_hypotheses.stronger(formula, self._witness, self.variant % 3 != 2)
            match formula.op, formula.args:
                case "exists", (variable, body) if variable.op == "real":
                    stronger = [substitute(body, {variable: self._witness(variable)})]
                case op, _ if op in TRUTHS and exposed(formula).op == "exists":
                    stronger = [exposed(formula)]
                case "or", options:
                    stronger = [options[self.variant % len(options)]]
                case "implies" | "iff", (premise, conclusion) if self.variant % 3 == 1:
                    stronger = [premise, conclusion]
                case "not", (inner,) if inner.op in OPPOSITES:
                    stronger = [make(OPPOSITES[inner.op], inner.args)]
                case "not", (inner,) if inner.op == "invertible":
                    stronger = self.singular(inner.args[0])
                case "eq", (left, right) if len(left.args) == 1 and literal(right) is not None and not left.is_complex:
                    stronger = solved(self, left.args[0], right) if (solved := NUMBERS[left.op].solved) else []
            yield from (part for simpler in stronger for part in self._opened(simpler)) if stronger else [formula]

    def _can_define(self, symbol: Term, meaning: Term) -> bool:
        if symbol not in self.unknowns or meaning.is_complex or symbol in meaning.symbols:
            return False
        return symbol not in self._mentioned or symbol not in reach(inputs(meaning), self.definitions)

    def _give(self, symbol: Term, meaning: Term | Rule) -> None:
        del self.unknowns[symbol]
        self.definitions[symbol] = meaning
        self._mentioned.update(inputs(meaning))

    def _define(self, formula: Formula) -> bool:
        """Take the formula as the definition of a symbol, if it is one. Says whether that makes it hold."""
        indices, guard, atom = kernel_of(formula)
        if atom.op != "eq" or guard is not None or self.variant % 3 == 2:
            return False
        for side, meaning in (atom.args, atom.args[::-1]):
            symbol = _subject(side) if indices else bare(side)
            if indices:
                ranges = (*(i.args[0] for i in indices if i.op == "index"), ONE)[:2]
                if len(indices) > 2 or any(i.op != "index" for i in indices) or symbol.shape != ranges:
                    continue
                if side is not symbol[(*indices, 0)[:2]] or meaning.is_complex:
                    continue
                meaning = from_entries(indices if len(indices) == 2 else indices[0], meaning)
            elif (symbol not in self.unknowns or self.variant % 3 == 1) and self._diagonalise(side, bare(meaning)):
                return False
            is_free = symbol not in self._normalised and not (self.variant % 3 and self.traits.get(symbol))
            if is_free and self._can_define(symbol, meaning):
                self._hand_down(symbol, bare(meaning))
                self._give(symbol, meaning)
                self.built.append(formula)
                return True
        return False

    def _hand_down(self, whole: Term, product: Term) -> None:
        """U D Uᵀ is as definite as D is."""
        if pair := _diagonalisation(product):
            middle = self.definitions.get(pair[1], pair[1])
            scales = middle.args[0] if type(middle) is Term and middle.op == "diag" else middle
            for trait, sign in (("semidefinite", "nonnegative"), ("definite", "positive")):
                if trait in self.traits[whole] and scales in self.unknowns:
                    self.traits[scales][trait if scales is middle else sign] = None

    def _diagonalise(self, whole: Term, product: Term) -> bool:
        if (pair := _diagonalisation(product)) is None or pair[0] not in self._normalised:
            return False
        basis, middle = pair[0], self.definitions.get(pair[1], pair[1])
        if type(middle) is not Term:
            return False
        scales, part = (middle.args[0], "values") if middle.op == "diag" else (middle, "diagonal")
        if not (self._can_define(basis, whole) and self._can_define(scales, whole)):
            return False
        descending = "descending" in self.traits[scales]
        self._give(basis, Eigen(whole, "vectors", descending))
        self._give(scales, Eigen(whole, part, descending))
        if whole in self.unknowns:
            self.traits[whole]["symmetric"] = None
        return True

    def _is_spectral(self, formula: Formula) -> bool:
        """Whether it only says what eigenvectors and sorted eigenvalues are like, so that no solving can help it."""
        atom = kernel_of(formula)[2]
        if not any(isinstance(self.definitions.get(symbol), Eigen) for symbol in atom.symbols):
            return False
        if atom.op == "eq":
            return any(_diagonalisation(bare(side)) for side in atom.args)
        return atom.op in _EQUATIONS or any(trait in ("ascending", "descending") for _, trait in _traits(formula))

    def _equations(self, formula: Formula) -> Iterator[Formula]:
        atom = kernel_of(formula)[2]
        if atom.op not in _EQUATIONS | {"positive_definite", "positive_semidefinite"} or not self.inputs(formula):
            return
        if atom.op in ("positive_definite", "positive_semidefinite", "symmetric") and atom is formula:
            is_hermitian = (square := atom.args[0]).is_complex and atom.op != "symmetric"
            if self.degree(equation := eq(square.H, square) if is_hermitian else symmetric(square), self.unknowns) == 1:
                yield equation  # a product such as XᵀX is symmetric unaided, or is left to the checks
        elif atom.op in _EQUATIONS:
            yield formula

    def inputs(self, formula: Formula) -> list[Term]:
        """The unknowns that a formula depends on."""
        if formula not in self._inputs:
            self._inputs[formula] = [s for s in reach(free_symbols(formula), self.definitions) if s in self.unknowns]
        return self._inputs[formula]

    def degree(self, formula: Formula, unknowns: Collection[Term]) -> int:
        moving = [symbol for symbol in self.inputs(formula) if symbol in unknowns]
        if (key := (formula, *moving)) not in self._degrees:
            self._degrees[key] = degree(formula, moving, self.definitions)
        return self._degrees[key]
