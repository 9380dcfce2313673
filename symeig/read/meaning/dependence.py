"""Which symbols move with a variable. After `z = Wx`, a derivative by x must see through z."""

from collections.abc import Sequence
from functools import cache

from symeig.core.building import named
from symeig.core.counts import constant
from symeig.core.formulas import real_symbols
from symeig.core.substitution import Lambda, rebuild, substitute
from symeig.core.symbols import scalar
from symeig.core.term import Term, free_symbols, subterms
from symeig.notation import latex
from symeig.operators.roots.meaning import sqrt
from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Meaning, Origin, Scope
from symeig.read.notation.names import Name
from symeig.read.notation.tokens import letter_of, spelled

ANY_VARIABLE = Name("")


def is_square(term: Term) -> bool:
    return term.op == "power" and term.is_scalar and term.args[0].op == "real" and constant(term.args[1]) == 2


def square_symbol(square: Term) -> Term:
    """A variable for σ², which statisticians make an argument of a function, and differentiate by."""
    root = square.args[0]
    return scalar(f"{root.name}_squared", look=f"{{{latex(root)}}}^2")


def by_square(body: Term, square: Term) -> Term:
    """The body in terms of the variable for σ², with no σ left in it."""
    root, variable = square.args[0], square_symbol(square)

    @cache
    def written(term: Term) -> Term:
        if root not in term.symbols or term is root:
            return sqrt(variable) if term is root else term
        return variable if term is square else rebuild(term, tuple(map(written, term.args)))

    is_bound = any(part.op == "derivative" and part.args[0] is root for part in subterms(body))
    return substitute(body, {root: sqrt(variable)}) if is_bound else written(body)


def _looks_like_a_model(body: Term, value: Term, variables: Sequence[Term]) -> bool:
    """Whether the body has the symbols of a term of the equation, as ‖y − Xβ‖ has of y = Xβ + ε, where y is data."""
    summands = value.args if value.op == "add" else [value] * (not value.is_symbol and value in subterms(body))
    return any(summand.symbols <= body.symbols and not summand.symbols.isdisjoint(variables) for summand in summands)


def moved(reading: Reading, body: Term, variables: Sequence[Term], *, sees_all: bool = False) -> Term:
    """The body, in which each symbol whose equation leads to one of the variables stands for its right side.

    A body that also names the variable itself may mean that symbol to be held fixed, so both ways are tried.
    """
    equations, settled = reading.scope.equations, reading.sizes.settled
    variables = [part for variable in variables for part in real_symbols(variable)]
    values: dict[Term, Term | Lambda | None] = dict.fromkeys(variables)

    def through(term: Term, depth: int) -> Term:
        if depth > MAX_NESTING:
            raise Unread(f"the definitions under this derivative are nested more than {MAX_NESTING} deep")
        found = [symbol for symbol in free_symbols(term) if symbol.name in equations]
        for symbol in found:
            if symbol not in values and settled(equations[symbol.name][0]) is symbol:
                values[symbol] = None
                values[symbol] = unfolded(symbol, equations[symbol.name][1], depth)
        return substitute(term, {symbol: value for symbol in found if (value := values.get(symbol))})

    def unfolded(symbol: Term, equation: Term | Lambda, depth: int) -> Term | Lambda | None:
        value = through(settled(equation.body if isinstance(equation, Lambda) else equation), depth + 1)
        if value.symbols.isdisjoint(variables):
            return None
        if symbol.op == "real" and not sees_all and not body.symbols.isdisjoint(variables):
            is_data = _looks_like_a_model(body, value, variables)
            way = f"with `{symbol.name}` standing for its equation" if is_data else f"with `{symbol.name}` held fixed"
            if is_data != reading.takes_other_way(way):
                return None
        if isinstance(equation, Lambda):
            return Lambda(tuple(map(settled, equation.parameters)), value)
        return named(symbol.name, value, look=symbol.data[1])

    return through(body, 0) if equations else body


def _is_source(source: Name, variable: Meaning) -> bool:
    """The xᵢ stand for all of x, but x₀, xₖ and x̂ are points of their own."""
    if source == ANY_VARIABLE:
        return "dot{" not in variable.name.base
    is_whole = source.above == variable.name.above and spelled(source.below) in ("", "i", "j", "n")
    is_bare = source.base == variable.name.base or letter_of(variable.name.base) == source.base.upper()
    return source.key == variable.name.key or (is_bare and is_whole and bool(variable.holes or not variable.name.below))


def hidden_sources(scope: Scope, meaning: Meaning) -> Sequence[Name]:
    """What words say that a plain symbol depends on, where no equation, index or argument shows it."""
    is_plain = meaning.symbol is not None and meaning.symbol.name not in scope.equations and not meaning.parameters
    return scope.sorts.sources.get(meaning.name.key, ()) if is_plain and meaning.origin is not Origin.DIRECTIVE else ()


def held_by(reading: Reading, variable: Term, body: Term) -> Meaning | None:
    """A symbol of the body that moves with a variable in a way that is not known, as "the length r of x" does."""
    known = (*reading.scope.meanings.values(), *reading.introduced.values()) if reading.scope.sorts.sources else ()
    meanings = {meaning.symbol.name: meaning for meaning in known if meaning.symbol is not None}
    moving = meanings.get(variable.name)
    arguments = {each.name for each in body.args[1:] if body.op in ("named", "apply") and each.is_symbol}
    for name in (symbol.name for symbol in free_symbols(body) if symbol is not variable):
        held = meanings.get(name) if name not in arguments else None
        for source in hidden_sources(reading.scope, held) if held else ():
            if _is_source(source, moving) if moving else variable.op == "index" and source == Name(variable.name):
                return held
    return None


def refuse_described_constants(reading: Reading, formula: Term) -> None:
    """A derivative, a sum or an integral would take such a symbol for a constant."""
    for binder in subterms(formula) if reading.scope.sorts.sources else ():
        for variable in binder.bound if binder.op in ("derivative", "sum", "product", "integral") else ():
            if held := held_by(reading, variable, binder.args[len(binder.bound)]):
                raise Unread(f"the text does not show how `{held.name.shown}` depends on `{variable}`")
