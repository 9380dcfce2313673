"""Making the symbol behind a name, a family or a function."""

from collections.abc import Sequence

from symeig.core.symbols import fresh, function, matrix, natural
from symeig.core.term import ONE, Shape, Term
from symeig.read.meaning.scope import Meaning, Origin, Scope, own_look
from symeig.read.notation.names import Name, letters_in, look_of
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Run


def call_look(family: Name, numbers: list[int], parameter_count: int) -> str:
    first = max(numbers, default=0) + 1
    arguments = ", ".join(f"#{number}" for number in range(first, first + parameter_count))
    return look_of(family, numbers) + (f"({arguments})" if arguments else "")


def _free_axes(shape: Shape) -> list[int]:
    return [axis for axis in (0, 1) if shape[axis] is ONE]


def new_meaning(
    scope: Scope,
    family: Name,
    filling: Sequence[Run],
    shape: Shape,
    origin: Origin,
    parameters: Sequence[Term] = (),
    arguments: Sequence[Node] = (),
) -> Meaning:
    """A family is held in one array where it fits, as columns or entries, and is a sequence otherwise."""
    sides, axes, steps = list(shape), _free_axes(shape), list[Term]()
    holes: list[Term | int] = []
    steps_unnamed = any(i in "ij" or not scope.is_natural(i) for i in scope.habits.stepping.get(family.base, ()))
    steps_unnamed |= any(map(scope.is_natural, scope.habits.summed_to.get(family.base, ())))
    for slot in filling:
        if axes and not steps_unnamed and not any(scope.is_natural(i) and i not in "ij" for i in letters_in(slot)):
            holes.append(axis := axes.pop(0))
            sides[axis] = scope.sizes.unknown()
        else:
            steps.append(fresh(natural("•k"), steps))
            holes.append(steps[-1])
    word = scope.identifier(family)
    numbers = [steps.index(hole) + 1 if isinstance(hole, Term) else 0 for hole in holes]
    if steps or parameters:
        look = call_look(family, numbers, len(parameters))
        sorts = [*steps, *(p if p.op == "natural" else matrix(f"•{k}", *p.shape) for k, p in enumerate(parameters))]
        symbol = function(word, *sorts, rows=sides[0], columns=sides[1], look=look)
        whole = symbol(*steps, *parameters)
    else:
        whole = symbol = matrix(word, *sides, look=look_of(family, numbers) if holes else own_look(family, word))
    return Meaning(family, whole, origin, tuple(holes), tuple(parameters), tuple(arguments), symbol)
