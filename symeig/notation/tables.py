"""How each operator is printed, what it is called in LaTeX, and what it is in SymPy."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from symeig.core.building import node
from symeig.core.tables import Table
from symeig.core.term import Term
from symeig.notation.glyphs import FUNCTIONS
from symeig.notation.page import Box, Level
from symeig.notation.tree import Row, Text, bracketed


class Function(NamedTuple):
    """What a name such as `ln` does to its argument."""

    build: Callable[[Term], Term]
    takes: Literal["scalar", "square", "scalar or square", "entries", "vector", "matrix", "any"]


LAYOUTS = Table[Callable[..., Box]]("notation")  # from the layout and the arguments
FUNCTION_NAMES = Table[Function]("notation")
FROM_SYMPY = Table[Callable[..., Term]]("notation")  # by the name of SymPy's class, from the arguments as terms
FROM_SYMPY_PACKAGES = Table[Callable[[Any, Any], Term]]("notation")  # all of a package, from the reader and the object
TO_SYMPY = Table[Callable[..., Any]]("notation")  # from the writer and the arguments; None where SymPy has no form
# Of what SymPy has no class for: its value, from SymPy itself and an explicit matrix, or None if that is not known.
OF_EXPLICIT = Table[Callable[[Any, Any], Any]]("notation")


def called(name: str, argument: Row) -> Box:
    """name(argument), with LaTeX's own command if there is one."""
    head = "\\" + name if "\\" + name in FUNCTIONS else Text(name, r"\operatorname")
    return Box((head,), Level.CLOSED, bracketed(argument))


def written_as(op: str, names: str, takes: Any = "scalar", *, prints: bool = True) -> None:
    """An operator of one argument that is read by any of these names, and printed by the first."""
    FUNCTION_NAMES.of(names)(Function(partial(node, op), takes))
    if prints:
        LAYOUTS.of(op)(lambda layout, term: called(names.split()[0], layout.box(term).row))


def in_sympy(op: str, scalar: str | None = None, matrix: str | None = None) -> None:
    """SymPy's classes for an operator, by its first argument. A `scalar` of "" leaves a scalar as it is."""
    FROM_SYMPY.of(f"{scalar or ''} {matrix or ''}")(partial(node, op))
    TO_SYMPY.of(op)(lambda write, *args: write.by_class(scalar if args[0].is_scalar else matrix, *args))


written_as("trace", "tr Tr trace Trace", "square")
written_as("diag", "diag Diag", "matrix")
in_sympy("trace", "", "Trace")
in_sympy("diag", "", "DiagMatrix")
in_sympy("transpose", "", "Transpose")
