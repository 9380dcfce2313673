"""Python's operators and display hooks on terms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn, cast

from symeig import terms

if TYPE_CHECKING:
    from symeig.terms.operators import Operand
    from symeig.terms.term import Term


class Syntax:
    __slots__ = ()
    __array_ufunc__ = None  # makes numpy hand `array @ term` over to us
    _op_priority = 100.0  # and SymPy likewise

    def __add__(self, other: Operand) -> Term:
        return terms.infix.extended("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return terms.operators.add(other, self)

    def __sub__(self, other: Operand) -> Term:
        return terms.infix.extended("add", self, -terms.operators.as_term(other))

    def __rsub__(self, other: Operand) -> Term:
        return terms.operators.add(other, -self)

    def __neg__(self) -> Term:
        return terms.term.make("neg", (cast("Term", self),))

    def __mul__(self, other: Operand) -> Term:
        return terms.infix.extended("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return terms.operators.multiply(other, self)

    __matmul__ = __mul__
    __rmatmul__ = __rmul__

    def __truediv__(self, other: Operand) -> Term:
        return terms.operators.node("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return terms.operators.node("div", other, self)

    def __pow__(self, exponent: Operand) -> Term:
        return terms.operators.power(self, exponent)

    def __rpow__(self, base: Operand) -> Term:
        return terms.operators.power(base, self)

    def __abs__(self) -> Term:
        return terms.operators.node("abs", self)

    def __getitem__(self, key: Any) -> Term:
        return terms.infix.select(cast("Term", self), key)

    def __call__(self, *arguments: Operand) -> Term:
        return terms.operators.node("apply", self, *arguments)

    def __le__(self, other: Operand) -> Term:
        return terms.formulas.relation(self, "<=", other)

    def __lt__(self, other: Operand) -> Term:
        return terms.formulas.relation(self, "<", other)

    def __ge__(self, other: Operand) -> Term:
        return terms.formulas.relation(self, ">=", other)

    def __gt__(self, other: Operand) -> Term:
        return terms.formulas.relation(self, ">", other)

    def __and__(self, other: Operand) -> Term:
        return terms.infix.extended("and", self, other)

    def __or__(self, other: Operand) -> Term:
        return terms.infix.extended("or", self, other)

    def __invert__(self) -> Term:
        return terms.operators.node("not", self)

    def __bool__(self) -> bool:
        if cast("Term", self).is_formula:
            raise TypeError("a formula is not True or False until it is proved; write (a < b) & (b < c) for a < b < c")
        return True

    def __iter__(self) -> NoReturn:
        raise TypeError("a term cannot be iterated over; use sum_over(i, x[i]) for a sum of entries")

    @property
    def T(self) -> Term:
        """The transpose. It does not conjugate."""
        return terms.term.make("transpose", (cast("Term", self),))

    @property
    def H(self) -> Term:
        """The conjugate transpose."""
        return terms.term.make("adjoint", (cast("Term", self),))

    @property
    def I(self) -> Term:  # noqa: E743
        """The inverse."""
        return terms.term.make("inverse", (cast("Term", self),))

    def __repr__(self) -> str:
        from symeig.terms.printing import unicode

        return unicode(cast("Term", self))

    def latex(self) -> str:
        """The term as LaTeX, without dollar signs."""
        from symeig.terms.printing import latex

        return latex(cast("Term", self))

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.latex()}$"

    def sympy(self) -> Any:
        """The term as plain SymPy."""
        from symeig.terms.sympy_out import to_sympy

        return to_sympy(cast("Term", self))
