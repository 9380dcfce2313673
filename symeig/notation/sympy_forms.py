"""SymPy expressions for the operators that SymPy has only for explicit matrices, such as the rank.

They stay whole under SymPy's arithmetic and are read back as they were. `doit` works them out at an explicit matrix.
"""

from typing import Any

import sympy as sp
from sympy.core.symbol import Str
from sympy.matrices.expressions.matexpr import MatrixElement

from symeig.core.building import node
from symeig.core.symbols import matrix, size
from symeig.core.term import Term
from symeig.notation.tables import OF_EXPLICIT


class Form(sp.Expr):  # type: ignore[misc]  # SymPy ships no types
    """Its arguments are the name of the operator and a matrix."""

    def doit(self, **hints: Any) -> Any:
        name, argument = self.args[0], self.args[1].doit(**hints)
        if isinstance(argument, sp.MatrixBase) and (value := OF_EXPLICIT[name.name](sp, argument)) is not None:
            return sp.sympify(value)
        return self.func(name, argument)

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0].name}({printer._print(self.args[1])})"

    def _latex(self, printer: Any) -> str:
        name = self.args[0].name.replace("_", r"\_")
        return rf"\operatorname{{{name}}}\left({printer._print(self.args[1])}\right)"


class ScalarForm(Form):
    is_commutative = True


class MatrixForm(Form, sp.MatrixExpr):  # type: ignore[misc]
    @property
    def shape(self) -> tuple[Any, Any]:
        sides = self.args[1].shape
        sizes = {side: size(name) for side, name in zip(sides, "mn", strict=True)}
        back = {symbol.sympy(): side for side, symbol in sizes.items()}
        value = node(self.args[0].name, matrix("A", *map(sizes.get, sides)))
        rows, columns = (sp.sympify(side.sympy().xreplace(back)).doit() for side in value.shape)
        return rows, columns

    def _entry(self, i: Any, j: Any, **_: Any) -> Any:
        value = self.doit() if isinstance(self.args[1], sp.MatrixBase) else self
        return MatrixElement(self, i, j) if isinstance(value, Form) else value[i, j]


def form_of(term: Term, argument: Any) -> Form:
    return (ScalarForm if term.is_scalar else MatrixForm)(Str(term.op), argument)
