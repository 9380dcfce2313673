"""Taking in hypotheses and definitions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from symeig.core.building import from_entries, named
from symeig.core.counts import integer
from symeig.core.existence import conditions
from symeig.core.formulas import conjunction, eq, for_all, implies
from symeig.core.guards import guarded, is_constraint
from symeig.core.substitution import Lambda
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, Formula, Term, free_symbols
from symeig.read.context.statements import Forgetting, Kind, Statement
from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.meaning.dependence import by_square, is_square, moved, square_symbol
from symeig.read.meaning.guards import on_the_page
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Key, Meaning, Origin, Scope
from symeig.read.notation.names import index_letters
from symeig.read.notation.tokens import Run


def _as_whole(left: Term, right: Term) -> tuple[Term, Term]:
    """An equation for every entry or column, as one for the whole."""
    if left.op != "part":
        return left, right
    whole, top, rows, first, columns = left.args
    indices = []
    for start, length, side, letter in ((top, rows, whole.rows, "•p"), (first, columns, whole.columns, "•q")):
        if length is side and start is integer(0):
            indices.append(fresh(index(letter, side), right.symbols))
        elif start.op == "index" and start.args[0] is side and length is ONE and start not in indices:
            indices.append(start)
        else:
            return left, right
    free = [i if length is not ONE else 0 for i, length in zip(indices, (rows, columns), strict=True)]
    return whole, from_entries(indices, right if right.is_scalar else right[tuple(free)])


def symbol_names(*terms: Term) -> frozenset[str]:
    return frozenset(symbol.name for term in terms for symbol in term.symbols if symbol.op not in ("size", "index"))


def _is_about(condition: Formula, counters: Sequence[Term]) -> bool:
    """Whether a condition only says where indices exist, as i + 1 ≤ n and N ≠ 0 do."""
    is_of_counts = all(symbol.op not in ("real", "function") for symbol in condition.symbols)
    return is_of_counts and not condition.symbols.isdisjoint(counters)


def _redefined(formula: Formula) -> frozenset[str]:
    """The function of which an equation, assumed at one point, may be meant as a new definition."""
    if formula.op != "eq" or (left := formula.args[0]).op not in ("named", "apply"):
        return frozenset()
    has_its_arguments = any(a.op == "real" for a in left.args[1:]) and formula.args[1].symbols >= set(left.args[1:])
    return frozenset({left.args[0].name if left.op == "apply" else left.name} if has_its_arguments else ())


class Knowledge:
    """The scope, and the statements so far."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.statements: list[Statement | Forgetting] = []
        self.hypotheses: list[Formula] = []  # in force, and as they were first taken in
        self._latest: list[tuple[Statement, Callable[[], Formula]]] = []  # each with the way to close it afresh
        self._guessed: set[str] = set()  # the symbols in hypotheses that no directive declares

    def forget(self, key: Key) -> Term | None:
        if (symbol := self.scope.drop(key)) is not None:
            self.statements.append(Forgetting(symbol))
            self.hypotheses = [each for each in self.hypotheses if symbol not in each.symbols]
            self._guessed.discard(symbol.name)
        return symbol

    def names_in(self, tokens: Run) -> frozenset[str]:
        """The symbols that tokens may speak of."""
        bases = {token.text for token in tokens}
        return symbol_names(*(meaning.whole for key, meaning in self.scope.meanings.items() if key[0] in bases))

    def uncertain(self, meanings: Sequence[Meaning]) -> list[Meaning]:
        """Those of some guessed symbols that equations have not since given in terms of declared ones."""
        seen: dict[str, bool] = {}

        def is_certain(word: str) -> bool:
            if word in self._guessed and word not in seen and len(seen) < MAX_NESTING:
                seen[word] = False
                if equation := self.scope.equations.get(word):
                    seen[word] = all(is_certain(symbol.name) for symbol in equation[1].symbols if symbol.op != "size")
            return seen.get(word, word not in self._guessed)

        return [m for m in meanings if not (m.symbol and m.symbol.name in self._guessed and is_certain(m.symbol.name))]

    def _closed(self, formula: Formula, reading: Reading, stated: Sequence[Term], arguments: Sequence[Term]) -> Formula:
        """A hypothesis with a free index holds wherever its indices exist and meet their constraints."""
        variables = [*stated, *arguments]
        if reals := [variable for variable in variables if variable.op == "real"]:
            formula = moved(reading, formula, reals)
        free = free_symbols(formula)
        indices = sorted((symbol for symbol in free if symbol.op == "index"), key=lambda symbol: symbol.depth)
        steps = [symbol for symbol in free if symbol in reading.steps or symbol in variables]
        for letter in reading.free:
            if any(letter in index_letters(meaning.name) for meaning in reading.used.values()):
                raise Unread(f"`{letter}` is an index here, but also part of the name of a symbol")
        guards = [guard for guard in conditions(formula) if _is_about(guard, [*steps, *indices])]
        formula = implies(conjunction(guards), formula) if guards else formula
        letters = on_the_page(reading, [symbol for symbol in (*steps, *indices) if symbol not in stated])
        return for_all([*steps, *indices], guarded(formula, letters, self.hypotheses))

    def _take(self, statement: Statement, close: Callable[[], Formula]) -> Formula:
        """A constraint also guards the hypotheses just before it, on which nothing rests yet."""
        if self._latest and self._latest[-1][0] is not self.statements[-1]:
            self._latest = []
        self.hypotheses.append(formula := close())
        for earlier, again in self._latest if is_constraint(formula) else ():
            earlier.formula = again()
        self._latest.append((statement, close))
        return formula

    def _keep(self, reading: Reading, *terms: Term) -> None:
        self.scope.meanings |= reading.guesses
        self._guessed.update(
            m.symbol.name for m in reading.origins(Origin.GUESS) + reading.origins(Origin.TEXT) if m.symbol
        )
        self.scope.mentioned |= symbol_names(*terms)

    def _define_function(self, reading: Reading, left: Term, right: Term) -> Formula | None:
        """Take an equation as the definition of a function, if that is what it can be."""
        meaning = next((m for m in reading.used.values() if m.symbol and m.symbol.name == left.args[0].name), None)
        if meaning is None or meaning.symbol is None or meaning.symbol.name in self.scope.mentioned:
            return None
        whole = named(meaning.symbol.name, right, *left.args[1:], look=meaning.symbol.data[1])
        variables = iter(left.args[1:])
        holes = tuple(next(variables) if isinstance(hole, Term) else hole for hole in meaning.holes)
        self._keep(reading, for_all(left.args[1:], eq(right, right)))
        defined = replace(meaning, whole=whole, holes=holes, parameters=tuple(variables), undefined=left)
        self.scope.meanings[meaning.name.key] = defined
        return eq(whole, right)

    def _is_general(self, reading: Reading, left: Term, right: Term, variables: Sequence[Term]) -> bool:
        """Whether the equation gives a function or a sequence at every argument."""
        if left.op != "apply" or left.args[0] in right.symbols or len(set(arguments := left.args[1:])) < len(arguments):
            return False
        meaning = next(m for m in reading.used.values() if left.args[0].name in symbol_names(m.whole))
        reals = [argument for argument in arguments if argument not in reading.steps and argument not in variables]
        # f(w) is as general as the declared f(x) if nothing is known of w, but f(x₀) and f(ŵ) are values at a point.
        declared = {parameter.name for parameter in meaning.parameters}
        declared |= {name for name in symbol_names(right) - self.scope.mentioned if name.isalpha()}
        if not all(argument.op in ("real", "natural") and argument.name in declared for argument in reals):
            return False
        return not reals or not moved(reading, right, reals).symbols.isdisjoint(reals) or len(symbol_names(right)) > 1

    def _equation(self, reading: Reading, formula: Formula, variables: Sequence[Term]) -> tuple[Term, Term] | None:
        """The two sides, if the formula gives the whole of a symbol, or a function at every argument."""
        if formula.op != "eq":
            return None
        left, right = _as_whole(*formula.args)
        for square in filter(is_square, left.args[1:] if left.op == "apply" else ()):
            if any(square_symbol(square) in meaning.parameters for meaning in reading.used.values()):
                left, right = by_square(left, square), by_square(right, square)
        is_fixed = not (reading.steps or variables or any(symbol.op == "index" for symbol in right.symbols))
        is_lone = left.op == "real" and left not in right.symbols and is_fixed
        return (left, right) if is_lone or self._is_general(reading, left, right, variables) else None

    def assume(self, read: Attempt, statement: Statement, variables: Sequence[Term] = ()) -> None:
        """Add a hypothesis. An equation for a lone symbol or a function is noted, so that derivatives see it."""
        formula, reading = read.result(), read.reading
        left, right = equation = self._equation(reading, formula, variables) or (formula, formula)
        symbol, arguments = (left.args[0], left.args[1:]) if left.op == "apply" else (left, ())
        is_function = any(argument.op == "real" for argument in arguments)
        definition = self._define_function(reading, *equation) if is_function else None
        if definition is not None:
            statement.kind, statement.formula = Kind.DEFINITION, definition
        else:
            close = partial(self._closed, formula, reading, variables, arguments)
            statement.kind, statement.formula = Kind.HYPOTHESIS, self._take(statement, close)
            self._keep(reading, statement.formula)
            if symbol.is_symbol:
                self.scope.equations.setdefault(symbol.name, (symbol, Lambda(arguments, right) if arguments else right))
            elif not variables:
                statement.clouds = _redefined(formula)
        if statement.doubts or any(way.is_fair for way in read.other_ways):
            statement.clouds |= symbol_names(symbol)
        self.statements.append(statement)
