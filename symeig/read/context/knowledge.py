"""Taking in hypotheses and definitions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from symeig.core.building import from_entries, named
from symeig.core.counts import integer
from symeig.core.existence import conditions
from symeig.core.formulas import conjunction, eq, for_all, implies, real_symbols
from symeig.core.guards import guarded, is_constraint
from symeig.core.substitution import Lambda
from symeig.core.symbols import fresh, index
from symeig.core.term import ONE, Formula, Term, free_symbols
from symeig.operators.complex_parts.meaning import im, re
from symeig.proof.entries import Place
from symeig.read.context.facts import Fact, Facts, symbol_names
from symeig.read.errors import Unread
from symeig.read.meaning.dependence import by_square, held_by, is_square, moved, square_symbol
from symeig.read.meaning.guards import on_the_page
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.relations import Attempt
from symeig.read.meaning.scope import Key, Origin, Scope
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


def _is_about(condition: Formula, counters: Sequence[Term]) -> bool:
    """Whether a condition only says where indices exist, as i + 1 ≤ n and N ≠ 0 do."""
    is_of_counts = all(symbol.op not in ("real", "function") for symbol in condition.symbols)
    return is_of_counts and not condition.symbols.isdisjoint(counters)


def _free_in(definition: Fact) -> frozenset[str]:
    """The symbols in the definition of a function, without its parameters."""
    call = definition.formula.args[0]
    return symbol_names(call) - symbol_names(*call.args[1:])


def _symmetric_in(formula: Formula) -> frozenset[str]:
    is_said = formula.op in ("symmetric", "diagonal", "positive_definite", "positive_semidefinite")
    is_said |= formula.op == "eq" and any(side.T is other for side, other in (formula.args, formula.args[::-1]))
    return frozenset(arg.name for arg in formula.args if is_said and arg.op == "real")


def _redefined(formula: Formula) -> frozenset[str]:
    """The function of which an equation, assumed at one point, may be meant as a new definition."""
    if formula.op != "eq" or (left := formula.args[0]).op not in ("named", "apply"):
        return frozenset()
    has_its_arguments = any(a.op == "real" for a in left.args[1:]) and formula.args[1].symbols >= set(left.args[1:])
    return frozenset({left.args[0].name if left.op == "apply" else left.name} if has_its_arguments else ())


class Cloud(NamedTuple):
    """Something is said of a symbol that could not be assumed as meant."""

    place: Place
    depth: int
    is_slight: bool = True  # then a small edit that mends a step is evidence enough that it does not matter


class Knowledge:
    """The scope, and what is in force."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.facts = Facts()
        self.clouds: dict[str, Cloud] = {}
        self.retired: list[Fact] = []  # those of the text that are no longer in force
        self.possible: list[object] = []  # relations and descriptions that were never put in force
        self.latest: list[tuple[Fact, Callable[[], Formula]]] = []  # since the last claim, each with how to close it
        self._constraints: list[Fact] = []
        self.sentence_start = self.argument_start = 0  # the facts with a later serial are from these
        self.depth = 0  # of the innermost section or block

    def cloud(self, names: Iterable[str], place: Place, *, is_slight: bool = True) -> None:
        for name in sorted(names):
            if not is_slight or name not in self.clouds:
                self.clouds[name] = Cloud(place, self.depth, is_slight)

    def retire(self, fact: Fact) -> None:
        self.facts.remove(fact)
        if fact.source:
            self.retired.append(fact)
        self.scope.undefine(fact.subject)
        self.scope.mentioned -= {name for name in fact.names if not self.facts.mention(name)}
        self.scope.symmetric &= self.scope.mentioned
        self.scope.naturals &= self.scope.mentioned

    def forget(self, key: Key) -> Term | None:
        """Drop a name with all that is known of it, and give its symbol."""
        meaning = self.scope.meanings.pop(key, None)
        if meaning is None or meaning.symbol is None:
            return None
        for fact in self.facts.about(meaning.symbol.name):
            if not fact.unfolds or fact.subject == meaning.symbol.name or meaning.symbol.name in _free_in(fact):
                self.retire(fact)
        self.clouds.pop(meaning.symbol.name, None)
        return meaning.symbol

    def names_in(self, tokens: Run) -> frozenset[str]:
        """The symbols that tokens may speak of."""
        bases = {token.text for token in tokens}
        return symbol_names(*(meaning.whole for key, meaning in self.scope.meanings.items() if key[0] in bases))

    @property
    def constraints(self) -> list[Formula]:
        """The hypotheses that may restrict an index or a counter."""
        return [self.scope.sizes.settled(fact.formula) for fact in self._constraints if fact in self.facts]

    def closed(
        self, formula: Formula, reading: Reading, stated: Sequence[Term], arguments: Sequence[Term] = ()
    ) -> Formula:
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
        return for_all([*steps, *indices], guarded(formula, letters, self.constraints))

    def _guard_latest(self, fact: Fact, close: Callable[[], Formula]) -> None:
        """A constraint also guards the hypotheses just before it, on which nothing rests yet."""
        if is_constraint(fact.formula):
            self._constraints = [*(each for each in self._constraints[-20:] if each in self.facts), fact]
            for earlier, again in self.latest:
                if earlier in self.facts and again() is not earlier.formula:
                    self.facts.remove(earlier)
                    earlier.formula = again()
                    self.facts.add(earlier)
            for earlier in self.facts.newest(lambda each: each.serial > self.sentence_start):
                self.limit_domain(earlier, [fact.formula])
        self.latest.append((fact, close))

    def limit_domain(self, definition: Fact, constraints: Sequence[Formula]) -> None:
        """After t > 0, the definition f(t) = t says nothing of f(−1)."""
        for key, meaning in self.scope.meanings.items() if definition.unfolds and constraints else ():
            if meaning.undefined and meaning.symbol and meaning.symbol.name == definition.subject:
                names = symbol_names(*meaning.parameters)
                own = (each for each in constraints if not names.isdisjoint(symbol_names(each)))
                self.scope.meanings[key] = replace(meaning, domain=(*meaning.domain, *own))

    def keep(self, reading: Reading) -> None:
        """Let the symbols that a reading brought in last."""
        for key, meaning in reading.introduced.items():
            self.scope.meanings[key] = replace(meaning, depth=self.depth)

    def _define_function(self, reading: Reading, left: Term, right: Term, origin: Origin) -> Formula | None:
        """Take an equation as the definition of a function, if that is what it can be."""
        meaning = next((m for m in reading.used.values() if m.symbol and m.symbol.name == left.args[0].name), None)
        if meaning is None or meaning.symbol is None:
            return None
        known = self.facts.about(meaning.symbol.name)
        if any(fact.origin is Origin.DIRECTIVE for fact in known) or (known and origin is Origin.DIRECTIVE):
            return None
        for fact in known:
            self.retire(fact)
        whole = named(meaning.symbol.name, right, *left.args[1:], look=meaning.symbol.data[1])
        variables = iter(left.args[1:])
        holes = tuple(next(variables) if isinstance(hole, Term) else hole for hole in meaning.holes)
        meaning = self.scope.meanings[meaning.name.key]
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
        if any(held_by(reading, real, right) for real in reals):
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

    def _define_complex(self, reading: Reading, fact: Fact) -> Fact | None:
        """Take in an equation for a lone complex symbol, or for a function with complex arguments or values."""
        if fact.formula.op != "eq" or (left := fact.formula.args[0]).op != "named":
            return None
        right, settled = fact.formula.args[1], self.scope.sizes.settled
        meaning = next((m for m in reading.used.values() if m.symbol and settled(m.symbol) is left), None)
        if meaning is None or left.name in symbol_names(right) or self.facts.definition(left.name):
            return None
        fact.subject = left.name
        if meaning.parameters:
            whole = named(left.name, right, *left.args[1:], look=left.data[1])
            meanings, key = self.scope.meanings, meaning.name.key
            meanings[key] = replace(meanings[key], whole=whole, undefined=left)
            fact.formula, fact.unfolds = eq(whole, right), True
        else:
            pairs = zip((left, *real_symbols(left)), (right, re(right), im(right)), strict=True)
            self.scope.equations |= {symbol.name: (symbol, value) for symbol, value in pairs}
        return self.add(fact)

    def add(self, fact: Fact) -> Fact:
        fact.depth, fact.sentence = self.depth, self.sentence_start
        self.facts.add(fact)
        self.scope.naturals |= {symbol.name for symbol in free_symbols(fact.formula) if symbol.op == "natural"}
        self.scope.symmetric |= _symmetric_in(fact.formula)
        self.scope.mentioned |= _free_in(fact) if fact.unfolds else fact.names
        return fact

    def assume(
        self, read: Attempt, place: Place, text: str, variables: Sequence[Term] = (), origin: Origin = Origin.DIRECTIVE
    ) -> Fact:
        """Add a hypothesis. An equation for a lone symbol or a function is noted, so that derivatives see it."""
        formula, reading = read.result(), read.reading
        left, right = equation = self._equation(reading, formula, variables) or (formula, formula)
        symbol, arguments = (left.args[0], left.args[1:]) if left.op == "apply" else (left, ())
        close = partial(self.closed, formula, reading, variables, arguments)
        closed = close()
        self.keep(reading)
        if complex_fact := self._define_complex(reading, Fact(place, text, closed, origin)):
            return complex_fact
        is_function = any(argument.op == "real" for argument in arguments)
        if is_function and (unfolding := self._define_function(reading, *equation, origin)) is not None:
            fact = self.add(Fact(place, text, unfolding, origin, symbol.name, unfolds=True))
            self.limit_domain(fact, self.constraints)
        else:
            fact = self.add(Fact(place, text, closed, origin, symbol.name if symbol.is_symbol else ""))
            self._guard_latest(fact, close)
            if fact.subject:
                self.scope.equations[symbol.name] = (symbol, Lambda(arguments, right) if arguments else right)
            elif not variables:
                self.cloud(_redefined(formula), place, is_slight=False)
        if reading.doubts or any(way.is_fair for way in read.other_ways):
            is_slight = origin is not Origin.DIRECTIVE
            self.cloud(symbol_names(symbol), place, is_slight=is_slight)
        return fact
