"""Which symbols move with a variable. After `z = Wx`, a derivative by x must see through z."""

from collections.abc import Sequence

from symeig.read.errors import MAX_NESTING, Unread
from symeig.read.meaning.reading import Reading
from symeig.terms.operators import named
from symeig.terms.substitution import Lambda, substitute
from symeig.terms.term import Term, free_symbols


def _looks_like_a_model(body: Term, value: Term, variables: Sequence[Term]) -> bool:
    """Whether the body has the symbols of a term of the equation, as ‖y − Xβ‖ has of y = Xβ + ε, where y is data."""
    summands = value.args if value.op == "add" else ()
    return any(summand.symbols <= body.symbols and not summand.symbols.isdisjoint(variables) for summand in summands)


def moved(reading: Reading, body: Term, variables: Sequence[Term]) -> Term:
    """The body, in which each symbol whose equation leads to one of the variables stands for its right side.

    A body that also names the variable itself may mean that symbol to be held fixed, so both ways are tried.
    """
    equations, settled = reading.scope.equations, reading.sizes.settled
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
        if symbol.op == "real" and not body.symbols.isdisjoint(variables):
            is_data = _looks_like_a_model(body, value, variables)
            way = f"with `{symbol.name}` standing for its equation" if is_data else f"with `{symbol.name}` held fixed"
            if is_data != reading.takes_other_way(way):
                return None
        if isinstance(equation, Lambda):
            return Lambda(tuple(map(settled, equation.parameters)), value)
        return named(symbol.name, value, look=symbol.data[1])

    return through(body, 0) if equations else body
