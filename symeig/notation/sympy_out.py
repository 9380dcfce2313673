"""Terms to plain SymPy, unevaluated, since SymPy's rewrites drop conditions and some are false."""

from typing import Any

import sympy as sp
from sympy.matrices import expressions as mx
from sympy.matrices.expressions.matexpr import MatrixElement

from symeig.core.building import IMAGINARY_UNIT, literal, node
from symeig.core.counts import is_natural, linear, total
from symeig.core.definitions import exposed
from symeig.core.errors import Unsupported
from symeig.core.formulas import SIGNS
from symeig.core.outcomes import is_random_symbol
from symeig.core.substitution import apart_from
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Term
from symeig.notation.sympy_forms import form_of
from symeig.notation.tables import OF_EXPLICIT, TO_SYMPY

_ASSUMPTIONS = {"real": {"real": True}, "size": {"integer": True, "positive": True}}
_WHOLE = {"integer": True, "nonnegative": True}
_RELATIONS = {op: "==" if sign == "=" else sign for sign, op in SIGNS.items()}
_CONNECTIVES = {"and": sp.And, "or": sp.Or, "not": sp.Not, "implies": sp.Implies, "iff": sp.Equivalent}
_PREDICATES = {name: name for name in ("symmetric", "diagonal", "orthogonal", "invertible", "positive_definite")}
_PREDICATES |= {"full_rank": "fullrank"}


def _no_form(term: Term) -> Unsupported:
    return Unsupported(f"SymPy has no form for `{term}`")


def _is_matrix(value: Any) -> bool:
    return isinstance(value, mx.MatrixExpr)


class _Writer:
    sympy = sp  # for the families, which load before SymPy does

    def __init__(self) -> None:
        self.done: dict[Term, Any] = {}

    def __call__(self, term: Term) -> Any:
        if term not in self.done:
            self.done[term] = self.formula(term) if term.is_formula else self.value(term)
        return self.done[term]

    def count(self, term: Term) -> Any:
        """Shapes and positions are evaluated, because SymPy compares them as they stand."""
        return sp.Add(*(weight * self(symbol) for symbol, weight in (linear(term) or {}).items()))

    def matrix(self, term: Term) -> Any:
        """SymPy's matrix classes take neither a scalar nor a sum, derivative or exponential of matrices."""
        if term.is_scalar:
            return sp.ImmutableMatrix([[self(term)]])
        if _is_matrix(value := self(term)):
            return value
        if term.op not in OF_EXPLICIT:
            raise Unsupported(f"SymPy does not treat `{term}` as a matrix")
        return form_of(term, self.matrix(term.args[0]))

    def product(self, term: Term, *factors: Any) -> Any:
        arrays = [factor for factor in term.args if not factor.is_scalar]
        if not arrays or (len(arrays) == 1 and not _is_matrix(self(arrays[0]))):
            return sp.Mul(*factors, evaluate=False)
        as_matrices = {self(array): self.matrix(array) for array in arrays}
        factors = tuple(as_matrices.get(factor, factor) for factor in factors)
        return mx.Trace(mx.MatMul(*factors)) if term.is_scalar else mx.MatMul(*factors)

    def block(self, term: Term) -> Any:
        are_numbers, width = all(arg.is_scalar for arg in term.args), term.data[1]
        cells = list(map(self if are_numbers else self.matrix, term.args))
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        return cells[0] if term.is_scalar else sp.ImmutableMatrix(rows) if are_numbers else mx.BlockMatrix(rows)

    def part(self, whole: Term, top: Term, rows: Term, left: Term, columns: Term) -> Any:
        if rows is ONE and columns is ONE:
            return MatrixElement(self.matrix(whole), self.count(top), self.count(left))
        spans = ((self.count(first), self.count(total(first, n))) for first, n in ((top, rows), (left, columns)))
        return mx.MatrixSlice(self.matrix(whole), *spans)

    def ranged(self, kind: str, binder: Term) -> Any:
        variable, body = apart_from(binder).args  # SymPy goes by name alone
        stop = self.count(variable.args[0])  # SymPy does not take a range of negative length for empty
        last = (stop if is_natural(variable.args[0]) else sp.Max(stop, 0)) - 1
        return getattr(sp, kind)(self(body), (self(variable), 0, last))

    def derivative(self, term: Term) -> Any:
        variable, body, point = term.args
        is_at_variable = point is variable and fresh(variable, body.symbols - {variable}) is variable
        if not is_at_variable:
            variable, body, point = apart_from(term).args
        if not (variable.is_scalar or (body.is_scalar and is_at_variable)):
            raise _no_form(term)
        derivative = sp.Derivative(self(body), self(variable), evaluate=False)
        return derivative if is_at_variable else sp.Subs(derivative, self(variable), self(point))

    def by_class(self, name: str | None, *args: Term) -> Any:
        if not name:
            return None if name is None else self(args[0])
        kind = getattr(mx, name, None) if name[0].isupper() else None
        return kind(*map(self.matrix, args)) if kind else getattr(sp, name)(*map(self, args), evaluate=False)

    def value(self, term: Term) -> Any:
        op, args = term.op, term.args
        if (number := literal(term)) is not None:
            return sp.Rational(number.numerator, number.denominator)
        match op:
            case "real" if not term.is_scalar:
                return mx.MatrixSymbol(term.name, *map(self.count, term.shape))
            case "real" | "size" | "natural" | "index":
                return sp.Symbol(term.name, **_ASSUMPTIONS.get(op, _WHOLE))
            case "named":
                return sp.I if term is IMAGINARY_UNIT else self(args[0])
            case "identity" | "ones" | "zeros" if term.is_scalar:
                return sp.Integer(op != "zeros")
            case "identity" | "ones" | "zeros":
                kind = {"identity": mx.Identity, "ones": mx.OneMatrix, "zeros": mx.ZeroMatrix}[op]
                return kind(*map(self.count, args))
            case "add":
                summands = list(map(self, args))
                are_matrices = any(map(_is_matrix, summands))
                return mx.MatAdd(*map(self.matrix, args)) if are_matrices else sp.Add(*summands, evaluate=False)
            case "mul":
                return self.product(term, *map(self, args))
            case "neg":
                return self.product(term, sp.S.NegativeOne, self(args[0]))
            case "div":
                return self.product(term, self(args[0]), sp.Pow(self(args[1]), -1, evaluate=False))
            case "complex":
                return self(args[0] + IMAGINARY_UNIT * args[1])
            case "power" if term.is_scalar:
                return sp.Pow(*map(self, args), evaluate=False)
            case "power":
                return mx.MatPow(self.matrix(args[0]), self.count(args[1]))
            case "delta":
                return sp.KroneckerDelta(*map(self.count, args), evaluate=False)
            case "below":
                return sp.Piecewise((1, sp.Lt(*map(self.count, args))), (0, True))
            case "block":
                return self.block(term)
            case "part":
                return self.part(*args)
            case "build":
                return self(args[2]).subs({self(i): 0 for i in args[:2]}) if term.is_scalar else self.entries(*args)
            case "sum":
                return self.ranged("Sum", term)
            case "derivative":
                return self.derivative(term)
            case "apply" if is_random_symbol(args[0]):
                op, args = "random", args[:1]
            case "apply" if all(arg.is_scalar for arg in args):
                return sp.Function(args[0].name, real=True)(*map(self, args[1:]))
            case "inverse":
                return sp.Pow(self(args[0]), -1, evaluate=False) if term.is_scalar else self.by_class("Inverse", *args)
            case "dot":
                return self.by_class("Mul", *args) if args[0].is_scalar else self(exposed(term))
        if op in TO_SYMPY and (value := TO_SYMPY[op](self, *args)) is not None:
            return value
        if op not in OF_EXPLICIT:
            raise _no_form(term)
        return form_of(term, self.matrix(args[0]))

    def entries(self, row: Term, column: Term, entry: Term) -> Any:
        names = [sp.Dummy(index.name, **_WHOLE) for index in (row, column)]
        body = self(entry).xreplace({self(row): names[0], self(column): names[1]})
        return mx.FunctionMatrix(self.count(row.args[0]), self.count(column.args[0]), sp.Lambda(tuple(names), body))

    def formula(self, formula: Term) -> Any:
        op, args = formula.op, formula.args
        if op in _RELATIONS:
            return sp.Rel(*map(self, args), _RELATIONS[op], evaluate=False)
        if op in _CONNECTIVES:
            return _CONNECTIVES[op](*map(self, args), evaluate=False)
        if op == "false":
            return sp.false
        if op in TO_SYMPY and (value := TO_SYMPY[op](self, *args)) is not None:
            return value
        if op in _PREDICATES:
            return getattr(sp.Q, _PREDICATES[op])(self.matrix(args[0]))
        if op in ("odd", "even", "integer", "positive", "nonnegative") and args[0].is_scalar:
            return getattr(sp.Q, op)(self(args[0]))
        if op == "skew_symmetric":
            return sp.Eq(self(args[0].T), self(-args[0]), evaluate=False)
        if op == "unit":
            return sp.Eq(self(node("norm", args[0])), 1, evaluate=False)
        raise _no_form(formula)


def to_sympy(term: Term) -> Any:
    """The term as plain SymPy. A product that is 1×1 becomes a trace, which SymPy can add to a scalar.

    >>> from symeig import matrix, size
    >>> A = matrix("A", size("n"), size("n"))
    >>> to_sympy(A.I @ A)
    A**(-1)*A
    """
    return _Writer()(term)
