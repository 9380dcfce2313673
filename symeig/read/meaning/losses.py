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
    return not scope.sorts.speaks_of("lagrang", "hamilton", "energy", "inductan", "capacit", "momentum")


def _written(name: Name) -> Node:
    scripts = tuple(Token("SCRIPT", mark, inner) for mark, inner in zip("_^", name[1:], strict=True) if inner)
    return Node("sum", "", (Node("product", "", (Node("NAME", name.base, (), scripts),)),))


def loss_arguments(reading: Reading, name: Name) -> Node | None:
    """The bracket of L(y): of the defined symbols by which it is differentiated, those that lead to no other."""
    scope, known = reading.scope, reading.scope.meanings.get(name.key)
    if not scope.has_prose or not is_loss(scope, name) or name.key in reading.introduced:
        return None
    if known and (known.parameters or known.origin is Origin.DIRECTIVE or known.whole.name in scope.mentioned):
        return None
    meanings = (scope.meanings.get(variable.key) for variable in scope.sorts.variables_of(name))
    defined = {m.whole.name: m.name for m in meanings if m and m.whole.op == "real" and m.whole.name in scope.equations}
    values = {word: scope.equations[word][1] for word in defined}
    last = [_written(own) for word, own in defined.items() if not any(scope.leads_to(v, word) for v in values.values())]
    if last and known:
        raise Reused(f"`{name.shown}` is a function here", name.key)
    return Node("group", "(", (last[0] if len(last) == 1 else Node("list", "", tuple(last)),)) if last else None
