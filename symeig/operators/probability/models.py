"""Distributions for random symbols, built so that the usual hypotheses about them hold.

A symbol with a stated covariance is its mean plus a root of that covariance times standard coordinates. Any other
takes one of three values. Symbols share their coordinates unless they are said to be independent or uncorrelated.
What is not met by construction is left to the solver, and to the exact check.
"""

from collections.abc import Iterator
from itertools import combinations, count

from symeig.core.building import ZERO, add, diag, from_entries, literal, multiply, node, ones
from symeig.core.counts import integer, total
from symeig.core.existence import conditions
from symeig.core.formulas import eq, for_all, positive_semidefinite
from symeig.core.outcomes import OUTCOME, has_chance, is_random_symbol
from symeig.core.substitution import Lambda, substitute
from symeig.core.symbols import function
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.numeric.functions import HELPER, Models, helper
from symeig.numeric.outcomes import CHOICE, CHOICES, NORMAL, Coordinates, Source
from symeig.numeric.system import bare, kernel_of


def _random_symbols(*terms: Term) -> list[Term]:
    return [symbol for symbol in free_symbols(*terms) if is_random_symbol(symbol)]


def _spread_of(term: Term) -> tuple[Term, Term] | None:
    """The two arguments of a covariance, which is a name."""
    if term.op == "named" and term.name in ("Cov", "Var") and term.args[0].op == "expectation":
        return term.args[1].args[1], term.args[-1].args[1]
    return None


def _is_zero(term: Term) -> bool:
    return term.op == "zeros" or literal(term) == 0


class _Builder:
    def __init__(self, models: Models, variant: int) -> None:
        self.models, self.variant = models, variant
        self.stated: dict[tuple[str, Term], tuple[Term, Formula]] = {}  # "mean" or "spread" of a symbol, and where
        self.stacks: dict[Term, tuple[Formula, Term]] = {}  # the Gaussian that a symbol is a block of, and its start
        self.normal: set[Term] = set()
        self.apart: set[frozenset[Term]] = set()
        self.split: set[Term] = set()  # whose members or entries are independent
        self.alike: set[Term] = set()  # whose members or entries have one distribution
        self.colours: dict[Term, int] = {}

    def define(self, formula: Formula) -> None:
        """Take y = f(x), for all outcomes and members, as the meaning of y."""
        variables, guard, atom = kernel_of(formula)
        for side, body in (atom.args, atom.args[::-1]) if atom.op == "eq" and guard is None else ():
            if side.op == "apply" and is_random_symbol(symbol := side.args[0]) and symbol in self.models.open:
                arguments = side.args[1:]
                is_general = set(arguments) == set(variables) and len(arguments) == len(variables)
                is_general &= [(a.op, a.args) for a in arguments] == [(p.op, p.args) for p in symbol.args[2:]]
                if is_general and symbol not in body.symbols and not body.is_complex:
                    self.models.rest.remove(formula)
                    self.models.rest += [for_all([v for v in variables if v in c.symbols], c) for c in conditions(body)]
                    self.models.give(symbol, Lambda(arguments, body))
                    return

    def _state(self, what: str, subject: Term, value: Term, formula: Formula) -> Term | None:
        """Note the mean or spread of a symbol, of each member of a family, or of each entry of a vector."""
        variables, subject = kernel_of(formula)[0], bare(subject)
        if has_chance(value) or OUTCOME in value.symbols:
            return None
        if subject.op == "part" and len(variables) == 1 and subject.args[0].shape == (*variables[0].args, ONE):
            if subject is not subject.args[0][variables[0]]:
                return None
            subject, entries = subject.args[0], from_entries(variables[0], value)
            value, variables = diag(entries) if what == "spread" else entries, []
        if subject.op != "apply" or not is_random_symbol(symbol := subject.args[0]) or subject.columns is not ONE:
            return None
        arguments, parameters = subject.args[2:], symbol.args[3:]
        if sorted(map(id, arguments)) != sorted(map(id, variables)) or [(a.op, a.args) for a in arguments] != [
            (p.op, p.args) for p in parameters
        ]:
            return None
        value = substitute(value, dict(zip(arguments, parameters, strict=True)))
        self.stated.setdefault((what, symbol), (value, formula))
        return symbol

    def _separate(self, *terms: Term) -> None:
        for one, other in combinations(terms, 2):
            for a in _random_symbols(one):
                self.apart.update(frozenset((a, b)) for b in _random_symbols(other) if b is not a)
                self.split.update(b for b in _random_symbols(other) if b is a)

    def note(self, formula: Formula) -> None:
        _, guard, atom = kernel_of(formula)
        if atom.op in ("independent", "apart"):
            self._separate(*atom.args)
        elif atom.op == "mutually":
            self.split.update(_random_symbols(atom))
        elif atom.op == "alike" and len(symbols := _random_symbols(atom)) == 1 and formula is not atom:
            self.alike.update(symbols)
        elif atom.op == "gaussian" and guard is None:
            self._note_gaussian(formula, *atom.args[1:])
        for side, value in (atom.args, atom.args[::-1]) if atom.op == "eq" else ():
            pair, body = _spread_of(side), side.args[1] if side.op == "expectation" else None
            if pair and pair[0] is pair[1]:
                if guard is None:
                    self._state("spread", pair[0], value, formula)
            elif pair or (body and body.op == "mul" and len(body.args) == 2 and _is_zero(value)):
                is_unlinked = _is_zero(value) or any(term.op == "delta" for term in subterms(value))
                if is_unlinked and self.variant % 3 != 2:  # that variant leaves it to the solver, and so dependent
                    self._separate(*pair or side.args[1].args)
            elif side.op == "conditional" and not has_chance(value):
                self._separate(*side.args[1:3])
            elif body and guard is None:
                self._note_moment(formula, body, value)

    def _note_moment(self, formula: Formula, body: Term, value: Term) -> None:
        """A second moment is a spread, if the mean is zero."""
        is_square = body.op == "power" and literal(body.args[1]) == 2
        if not (is_square or (body.op == "mul" and body.args[1:] == (body.args[0].T,))):
            self._state("mean", body, value, formula)
        elif any(_is_zero(self.stated.get(("mean", symbol), (ONE,))[0]) for symbol in _random_symbols(body)):
            self._state("spread", body.args[0], value, formula)

    def _note_gaussian(self, formula: Formula, x: Term, mean: Term, spread: Term) -> None:
        if (x := bare(x)).op == "block" and formula.op == "gaussian":
            if all(part.op == "apply" and part.args[1:] == (OUTCOME,) for part in x.args):
                for k, part in enumerate(x.args):
                    self.stacks.setdefault(part.args[0], (formula, total(*(above.rows for above in x.args[:k]))))
        elif symbol := self._state("mean", x, mean, formula):
            self._state("spread", x, spread, formula)
            self.normal.add(symbol)

    def _unknown(self, symbol: Term, label: object, rows: Term, columns: Term) -> Term:
        """A helper, with a value for each member of a family."""
        if symbol in self.alike and not symbol.args[3:] and columns is ONE:
            return helper(symbol, label, ONE, ONE) * ones(rows)
        if not (members := symbol.args[3:]) or symbol in self.alike:
            return helper(symbol, label, rows, columns)
        family = function(f"{HELPER}{symbol.name} {label}", *members, rows=rows, columns=columns)
        self.models.open.append(family)
        return family(*members)

    def _root(self, spread: Term) -> Term:
        """A matrix L with LLᵀ equal to the spread. A symbol that nothing else pins down is defined so."""
        if spread.op == "real" and not any(
            formula.op == "eq" and spread in formula.args and not has_chance(formula) and not self._is_root(formula)
            for formula in self.models.rest
        ):
            root = helper(spread, "root", *spread.shape)
            self.models.rest.insert(0, eq(spread, multiply(root, root.T)))
            return root
        indices = [symbol for symbol in free_symbols(spread) if symbol.op in ("index", "natural")]
        self.models.rest.append(for_all(indices, spread >= 0 if spread.is_scalar else positive_semidefinite(spread)))
        return node("sqrt", spread)

    @staticmethod
    def _is_root(equation: Formula) -> bool:
        return any(symbol.name.startswith(HELPER) for symbol in equation.symbols)

    def _coordinates(self, symbol: Term, kind: str, rows: Term, colour: int) -> Term:
        parameters = symbol.args[2:]
        is_split = symbol in self.split and len(parameters) == 2 and parameters[1].op == "index"
        own = function(f"{HELPER}{symbol.name} outcome", *parameters, rows=rows)
        self.models.meanings[own] = Coordinates(Source(colour, kind), rows, parameters[1].args[0] if is_split else None)
        return own(*parameters)

    def _colour(self, *symbols: Term) -> int:
        taken = {c for other, c in self.colours.items() for s in symbols if frozenset((s, other)) in self.apart}
        colour = next(c for c in count() if c not in taken)
        self.colours |= dict.fromkeys(symbols, colour)
        return colour

    def _block(self, symbol: Term) -> Term:
        formula, start = self.stacks[symbol]
        x, mean, spread = formula.args[1:]
        members = [part.args[0] for part in bare(x).args]
        colour = self.colours[symbol] if symbol in self.colours else self._colour(*members)
        whole = mean + multiply(self._root(spread), self._coordinates(members[0], NORMAL, x.rows, colour))
        return whole[start : total(start, symbol.rows), :]

    def _body(self, symbol: Term) -> Term:
        if symbol in self.stacks:
            return self._block(symbol)
        (rows, columns), colour = symbol.shape, self._colour(symbol)
        mean, spread = (self.stated.get((what, symbol), (None,))[0] for what in ("mean", "spread"))
        has_own_entries = symbol in self.split and len(symbol.args) == 3
        if spread is None and (columns is not ONE or not (has_own_entries or self.variant % 3 == 1)):
            self.stated.pop(("mean", symbol), None)
            chosen = self._coordinates(symbol, CHOICE, integer(CHOICES), colour)
            return add(*(chosen[k] * self._unknown(symbol, k, rows, columns) for k in range(CHOICES)))
        if has_own_entries and (spread is None or spread.op == "real"):
            self.stated.pop(("spread", symbol), None)
            root = diag(self._unknown(symbol, "scales", rows, ONE))
        else:
            root = self._unknown(symbol, "root", rows, rows) if spread is None else self._root(spread)
        kind = NORMAL if symbol in self.normal else "skew" if self.variant else "even"
        mean = self._unknown(symbol, "mean", rows, ONE) if mean is None else mean
        return mean + multiply(root, self._coordinates(symbol, kind, rows, colour))

    def bodies(self, symbols: list[Term]) -> Iterator[tuple[Term, Term]]:
        """A symbol that is distributed as an earlier one is the same function of coordinates of its own."""
        twins = {
            one.args[0]: other.args[0]
            for formula in self.models.rest
            if formula.op == "alike" and all(code.op == "knowledge" for code in formula.args)
            for other, one in [[code.args[1] for code in formula.args]]
            if one.op == other.op == "apply" and one.args[1:] == other.args[1:] == (OUTCOME,)
        }
        done: dict[Term, Term] = {}
        for symbol in sorted(symbols, key=twins.__contains__):
            if (body := done.get(twins.get(symbol, ZERO))) is None:
                body = self._body(symbol)
            else:
                old = next(s for s in body.free if type(self.models.meanings.get(s)) is Coordinates)
                rule: Coordinates = self.models.meanings[old]  # type: ignore[assignment]
                new = self._coordinates(symbol, rule.source.kind, rule.rows, self._colour(symbol))
                body = substitute(body, {old: new.args[0]})
                self.stated = {key: value for key, value in self.stated.items() if key[1] is not symbol}
            yield symbol, done.setdefault(symbol, body)


def model(models: Models, variant: int) -> None:
    if not any(map(is_random_symbol, models.open)):
        return
    builder = _Builder(models, variant)
    for place in reversed(range(len(models.rest))):
        builder.define(models.rest[place])
    for formula in models.rest:
        builder.note(formula)
    bodies = list(builder.bodies([symbol for symbol in models.open if is_random_symbol(symbol)]))
    built = {formula for (_, symbol), (_, formula) in builder.stated.items() if symbol in dict(bodies)}
    built |= {formula for symbol, (formula, _) in builder.stacks.items() if symbol in dict(bodies)}
    models.laws += [formula for formula in models.rest if formula in built]
    models.rest = [formula for formula in models.rest if formula not in built]
    models.meanings.update((symbol, Lambda(symbol.args[2:], body)) for symbol, body in bodies)
    models.open = [symbol for symbol in models.open if symbol not in models.meanings]
