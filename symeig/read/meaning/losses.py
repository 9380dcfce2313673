"""A loss of which only the derivatives are written, as in ∂L/∂W = (∂L/∂y)xᵀ after y = Wx."""

from symeig.read.errors import Reused
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.scope import Origin, Scope
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Token, letter_of
from symeig.read.prose.vocabulary import letters


def is_loss(scope: Scope, name: Name) -> bool:
    if letter_of(name.base) not in letters("loss") or name.below or not scope.sorts.variables_of(name):
        return False
    return not scope.sorts.speaks_of(*sorted(letters("no_plain_loss")))


def _written(name: Name) -> Node:
    scripts = tuple(Token("SCRIPT", mark, inner) for mark, inner in zip("_^", name[1:], strict=True) if inner)
    return Node("sum", "", (Node("product", "", (Node("NAME", name.base, (), scripts),)),))


def loss_arguments(reading: Reading, name: Name) -> Node | None:
    """The bracket of L(y): the ends of all paths from its variables, so that a path that is left out shows."""
    scope, known = reading.scope, reading.scope.meanings.get(name.key)
    if not scope.has_prose or not is_loss(scope, name) or name.key in reading.introduced:
        return None
    if known and (known.parameters or known.origin is Origin.DIRECTIVE or known.whole.name in scope.mentioned):
        return None
    variables = [m for variable in scope.sorts.variables_of(name) if (m := scope.meanings.get(variable.key))]
    values = {
        meaning: value
        for meaning in scope.meanings.values()
        if meaning.whole.op == "real" and meaning.whole.name in scope.equations
        for value in [scope.equations[meaning.whole.name][1]]
        if meaning in variables or any(scope.leads_to(value, each.whole.name) for each in variables if each.symbol)
    }
    ends = [meaning for meaning in values if not any(scope.leads_to(v, meaning.whole.name) for v in values.values())]
    if values.keys().isdisjoint(variables) or any(meaning.holes for meaning in values):
        return None
    if len(ends) > 1:
        reading.opaque = f"it is not known through which symbols `{name.shown}` depends on the others"
    last = [_written(meaning.name) for meaning in ends]
    if last and known:
        raise Reused(f"`{name.shown}` is a function here", name.key)
    return Node("group", "(", (last[0] if len(last) == 1 else Node("list", "", tuple(last)),)) if last else None
