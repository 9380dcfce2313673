"""Making the symbol behind a name, a family or a function."""

from collections.abc import Sequence

from symeig.core.building import block, named
from symeig.core.symbols import fresh, function, matrix, natural
from symeig.core.term import ONE, Shape, Term, make
from symeig.operators.complex_parts.meaning import im, re
from symeig.read.meaning.scope import Meaning, Origin, Scope, own_look
from symeig.read.notation.names import Name, letters_in, look_of
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Run, spelled


def call_look(family: Name, numbers: list[int], parameter_count: int) -> str:
    first = max(numbers, default=0) + 1
    arguments = ", ".join(f"#{number}" for number in range(first, first + parameter_count))
    return look_of(family, numbers) + (f"({arguments})" if arguments else "")


def _free_axes(shape: Shape) -> list[int]:
    return [axis for axis in (0, 1) if shape[axis] is ONE]


def _through_parts(word: str, parameters: Sequence[Term], shape: Shape, look: str, *, is_complex: bool) -> Term:
    """A function with complex arguments or values, made of real functions of their real and imaginary parts."""
    stacked = [block([[re(p)], [im(p)]]) if p.is_complex else p for p in parameters]
    sorts = [p if p.op == "natural" else matrix(f"•{k}", *p.shape) for k, p in enumerate(stacked)]
    names = [f"Re({word})", f"Im({word})"][: 1 + is_complex]
    parts = tuple(function(name, *sorts, rows=shape[0], columns=shape[1])(*stacked) for name in names)
    return named(word, make("complex", parts) if is_complex else parts[0], *parameters, look=look)


def new_meaning(
    scope: Scope,
    family: Name,
    filling: Sequence[Run],
    shape: Shape,
    origin: Origin,
    parameters: Sequence[Term] = (),
    arguments: Sequence[Node] = (),
    *,
    is_complex: bool = False,
) -> Meaning:
    """A family is held in one array where it fits, as columns or entries, and is a sequence otherwise."""
    sides, axes, steps = list(shape), _free_axes(shape), list[Term]()
    holes: list[Term | int] = []
    steps_unnamed = any(i in "ij" or not scope.is_natural(i) for i in scope.habits.stepping.get(family.base, ()))
    steps_unnamed |= any(map(scope.is_natural, scope.habits.summed_to.get(family.base, ())))
    for slot in filling:
        is_step = spelled(slot) == "0" or any(scope.is_natural(i) and i not in "ij" for i in letters_in(slot))
        if axes and not steps_unnamed and not is_step:
            holes.append(axis := axes.pop(0))
            sides[axis] = scope.sizes.unknown(firm=True)  # else a misread shape could leave one member, and no sum
        else:
            steps.append(fresh(natural("•k"), steps))
            holes.append(steps[-1])
    word = scope.identifier(family)
    numbers = [steps.index(hole) + 1 if isinstance(hole, Term) else 0 for hole in holes]
    if (steps or parameters) and (is_complex or any(parameter.is_complex for parameter in parameters)):
        look = call_look(family, numbers, len(parameters))
        whole = symbol = _through_parts(word, [*steps, *parameters], (sides[0], sides[1]), look, is_complex=is_complex)
    elif steps or parameters:
        look = call_look(family, numbers, len(parameters))
        sorts = [*steps, *(p if p.op == "natural" else matrix(f"•{k}", *p.shape) for k, p in enumerate(parameters))]
        symbol = function(word, *sorts, rows=sides[0], columns=sides[1], look=look)
        whole = symbol(*steps, *parameters)
    else:
        own = look_of(family, numbers) if holes else own_look(family, word)
        whole = symbol = matrix(word, *sides, look=own, complex=is_complex)
    return Meaning(family, whole, origin, tuple(holes), tuple(parameters), tuple(arguments), symbol)
