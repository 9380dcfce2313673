"""Python's operators and display hooks on terms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn, cast

from symeig import core
from symeig.core.tables import hook

if TYPE_CHECKING:
    from symeig.core.building import Operand
    from symeig.core.term import Term


class Syntax:
    __slots__ = ()
    __array_ufunc__ = None  # makes numpy hand `array @ term` over to us
    _op_priority = 100.0  # and SymPy likewise

    def __add__(self, other: Operand) -> Term:
        return core.infix.extended("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return core.building.add(other, self)

    def __sub__(self, other: Operand) -> Term:
        return core.infix.extended("add", self, -core.building.as_term(other))

    def __rsub__(self, other: Operand) -> Term:
        return core.building.add(other, -self)

    def __neg__(self) -> Term:
        return core.term.make("neg", (cast("Term", self),))

    def __mul__(self, other: Operand) -> Term:
        return core.infix.extended("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return core.building.multiply(other, self)

    __matmul__ = __mul__
    __rmatmul__ = __rmul__

    def __truediv__(self, other: Operand) -> Term:
        return core.building.node("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return core.building.node("div", other, self)

    def __pow__(self, exponent: Operand) -> Term:
        return core.building.power(self, exponent)

    def __rpow__(self, base: Operand) -> Term:
        return core.building.power(base, self)

    def __abs__(self) -> Term:
        return core.building.node("abs", self)

    def __getitem__(self, key: Any) -> Term:
        return core.infix.select(cast("Term", self), key)

    def __call__(self, *arguments: Operand) -> Term:
        return core.building.node("apply", self, *arguments)

    def __le__(self, other: Operand) -> Term:
        return core.formulas.relation(self, "<=", other)

    def __lt__(self, other: Operand) -> Term:
        return core.formulas.relation(self, "<", other)

    def __ge__(self, other: Operand) -> Term:
        return core.formulas.relation(self, ">=", other)

    def __gt__(self, other: Operand) -> Term:
        return core.formulas.relation(self, ">", other)

    def __and__(self, other: Operand) -> Term:
        return core.infix.extended("and", self, other)

    def __or__(self, other: Operand) -> Term:
        return core.infix.extended("or", self, other)

    def __invert__(self) -> Term:
        return core.building.node("not", self)

    def __bool__(self) -> bool:
        if cast("Term", self).is_formula:
            raise TypeError("a formula is not True or False until it is proved; write (a < b) & (b < c) for a < b < c")
        return True

    def __iter__(self) -> NoReturn:
        raise TypeError("a term cannot be iterated over; use sum_over(i, x[i]) for a sum of entries")

    @property
    def T(self) -> Term:
        """The transpose. It does not conjugate."""
        return core.term.make("transpose", (cast("Term", self),))

    @property
    def H(self) -> Term:
        """The conjugate transpose."""
        return core.term.make("adjoint", (cast("Term", self),))

    @property
    def I(self) -> Term:  # noqa: E743
        """The inverse."""
        return core.term.make("inverse", (cast("Term", self),))

    def __repr__(self) -> str:
        return str(hook("term as text")(self))

    def latex(self) -> str:
        """The term as LaTeX, without dollar signs."""
        return str(hook("term as LaTeX")(self))

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.latex()}$"

    def sympy(self) -> Any:
        """The term as plain SymPy."""
        return hook("term as SymPy")(self)
