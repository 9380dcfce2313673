"""The author's own names for terms. A definition that no hypothesis needs is written into the claims that use it."""

from collections.abc import Mapping, Sequence

from symeig.core.building import named
from symeig.core.substitution import rebuild, substitute
from symeig.core.term import ONE, Formula, Term
from symeig.read.context.knowledge import symbol_names
from symeig.read.context.statements import Kind, Statement

_DEEPEST = 25  # past this, a definition in terms of others is assumed as an equation


def abbreviating(statements: Sequence[Statement]) -> set[int]:
    """The ids of the statements that define a new symbol which only claims and other such definitions mention."""
    assumed = [(s, s.formula) for s in statements if s.kind is Kind.HYPOTHESIS and s.formula is not None]
    first: dict[str, Statement] = {}
    for statement, formula in assumed:
        for name in symbol_names(formula):
            first.setdefault(name, statement)
    found, needed = set[int](), set[str]()
    for statement, formula in reversed(assumed):
        left = formula.args[0]
        is_new = formula.op == "eq" and left.op == "real" and first[left.name] is statement
        if statement.is_definition and is_new and left.name not in needed and left not in formula.args[1].symbols:
            found.add(id(statement))
        else:
            needed |= symbol_names(formula)
    return found


class Abbreviations:
    def __init__(self) -> None:
        self._meanings: dict[Term, Term] = {}
        self._users: dict[str, list[Term]] = {}

    def define(self, equation: Formula) -> bool:
        symbol, meaning = equation.args
        if self.written_out(meaning).depth > _DEEPEST:
            return False
        self._meanings[symbol] = meaning
        for name in symbol_names(equation):
            self._users.setdefault(name, []).append(symbol)
        return True

    def forget(self, name: str) -> None:
        for symbol in self._users.pop(name, ()):
            self._meanings.pop(symbol, None)

    def written_out(self, term: Term) -> Term:
        values: dict[Term, Term] = {}

        def through(inner: Term) -> Term:
            found = [symbol for symbol in inner.symbols if symbol in self._meanings]
            for symbol in found:
                if symbol not in values:
                    values[symbol] = named(symbol.name, through(self._meanings[symbol]), look=symbol.data[1])
            return substitute(inner, {symbol: values[symbol] for symbol in found}) if found else inner

        return through(term)


def with_family_names(formula: Formula, families: Mapping[tuple[Term, int], str]) -> Formula:
    """The formula with each row or column that the author has a name for, such as xᵢ, shown by that name."""
    done: dict[Term, Term] = {}

    def renamed(term: Term) -> Term:
        if term.is_symbol or term.op == "named":
            return term
        if term not in done:
            done[term] = rebuild(term, tuple(map(renamed, term.args)))
            for axis in (0, 1) if term.op == "part" and not term.is_scalar else ():
                whole, position = term.args[0], term.args[1 + 2 * axis]
                is_one = term.shape[axis] is ONE and term.shape[1 - axis] is whole.shape[1 - axis]
                if is_one and (look := families.get((whole, axis))):
                    done[term] = named(look, term, position, look=look)
        return done[term]

    return renamed(formula) if families else formula
