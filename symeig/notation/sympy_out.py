"""Terms to plain SymPy, unevaluated, since SymPy's rewrites drop conditions and some are false."""

from collections.abc import Callable
from typing import Any

import sympy as sp
from sympy.matrices import expressions as mx
from sympy.matrices.expressions.matexpr import MatrixElement

from symeig.core.building import IMAGINARY_UNIT, literal, norm
from symeig.core.counts import constant, is_natural, linear, total
from symeig.core.errors import Unsupported
from symeig.core.formulas import SIGNS
from symeig.core.substitution import substitute
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Term

_ASSUMPTIONS = {"real": {"real": True}, "size": {"integer": True, "positive": True}}
_WHOLE = {"integer": True, "nonnegative": True}
_RELATIONS = {op: "==" if sign == "=" else sign for sign, op in SIGNS.items()}
_OF_SCALARS = {"exp": sp.exp, "log": sp.log, "sin": sp.sin, "cos": sp.cos, "abs": sp.Abs, "norm": sp.Abs}
_OF_SCALARS |= {"re": sp.re, "im": sp.im, "conj": sp.conjugate, "adjoint": sp.conjugate, "sqrt": sp.sqrt}
_CONNECTIVES = {"and": sp.And, "or": sp.Or, "not": sp.Not, "implies": sp.Implies, "iff": sp.Equivalent}
_PREDICATES = {name: name for name in ("symmetric", "diagonal", "orthogonal", "invertible", "positive_definite")}
_PREDICATES |= {"full_rank": "fullrank"}
_OF_MATRICES: dict[str, Callable[..., Any]] = {
    "transpose": mx.Transpose,
    "adjoint": mx.Adjoint,
    "inverse": mx.Inverse,
    "trace": mx.Trace,
    "det": mx.Determinant,
    "diag": mx.DiagMatrix,
    "hadamard": mx.HadamardProduct,
    "conj": lambda a: mx.Transpose(mx.Adjoint(a)),
    "sqrt": lambda a: mx.MatPow(a, sp.S.Half),
    "exp": lambda a: sp.exp(a, evaluate=False),
    "dot": lambda a, b: mx.Trace(mx.MatMul(mx.Transpose(a), b)),
}


def _no_form(term: Term) -> Unsupported:
    return Unsupported(f"SymPy has no form for `{term}`")


def _is_matrix(value: Any) -> bool:
    return isinstance(value, mx.MatrixExpr)


class _Writer:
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
        if not _is_matrix(value := self(term)):
            raise Unsupported(f"SymPy does not treat `{term}` as a matrix")
        return value

    def product(self, term: Term, *factors: Any) -> Any:
        arrays = [factor for factor in term.args if not factor.is_scalar]
        if not arrays or (len(arrays) == 1 and not _is_matrix(self(arrays[0]))):
            return sp.Mul(*factors, evaluate=False)
        for array in arrays:
            self.matrix(array)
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

    def binder(self, term: Term) -> Any:
        variable, body, *rest = term.args
        if (renamed := fresh(variable, body.symbols - {variable})) is not variable:  # SymPy goes by name alone
            variable, body = renamed, substitute(body, {variable: renamed})
        if term.op == "derivative":
            if not (variable.is_scalar or body.is_scalar) or (rest[0] is not variable and not variable.is_scalar):
                raise _no_form(term)
            derivative = sp.Derivative(self(body), self(variable), evaluate=False)
            return derivative if rest[0] is variable else sp.Subs(derivative, self(variable), self(rest[0]))
        if term.op in ("sum", "product"):
            stop = self.count(variable.args[0])  # SymPy does not take a range of negative length for empty
            limits = (self(variable), 0, (stop if is_natural(variable.args[0]) else sp.Max(stop, 0)) - 1)
            return (sp.Sum if term.op == "sum" else sp.Product)(self(body), limits)
        if (length := constant(variable.args[0])) is None:
            raise _no_form(term)
        values = (self(body).subs(self(variable), k) for k in range(length))
        return (sp.Max if term.op == "max" else sp.Min)(*values, evaluate=False)

    def value(self, term: Term) -> Any:
        op, args = term.op, term.args
        if (number := literal(term)) is not None:
            return sp.Rational(number.numerator, number.denominator)
        match op:
            case "real" if not term.is_scalar:
                return mx.MatrixSymbol(term.name, *map(self.count, term.shape))
            case "real" | "size" | "natural" | "index":
                return sp.Symbol(term.name, **_ASSUMPTIONS.get(op, _WHOLE))
            case "pi":
                return sp.pi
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
            case "block":
                return self.block(term)
            case "part":
                return self.part(*args)
            case "build":
                return self(args[2]).subs({self(i): 0 for i in args[:2]}) if term.is_scalar else self.entries(*args)
            case "sum" | "product" | "max" | "min" | "derivative":
                return self.binder(term)
            case "apply" if all(arg.is_scalar for arg in args):
                return sp.Function(args[0].name, real=True)(*map(self, args[1:]))
            case "function" | "apply" | "spectrum" | "spectral_radius":
                raise _no_form(term)
        return self.of_scalars(op, *map(self, args)) if args[0].is_scalar else self.of_matrices(term)

    def entries(self, row: Term, column: Term, entry: Term) -> Any:
        names = [sp.Dummy(index.name, **_WHOLE) for index in (row, column)]
        body = self(entry).xreplace({self(row): names[0], self(column): names[1]})
        return mx.FunctionMatrix(self.count(row.args[0]), self.count(column.args[0]), sp.Lambda(tuple(names), body))

    def of_scalars(self, op: str, *values: Any) -> Any:
        if op in _OF_SCALARS:
            return _OF_SCALARS[op](*values, evaluate=False)
        if op == "inverse":
            return sp.Pow(*values, -1, evaluate=False)
        return sp.Mul(*values, evaluate=False) if op in ("dot", "hadamard") else values[0]

    def of_matrices(self, term: Term) -> Any:
        matrices = list(map(self.matrix, term.args))
        if term.op == "norm":
            flip = mx.Adjoint if term.args[0].is_complex else mx.Transpose
            return sp.sqrt(mx.Trace(mx.MatMul(flip(*matrices), *matrices)), evaluate=False)
        if term.op not in _OF_MATRICES:
            raise _no_form(term)
        return _OF_MATRICES[term.op](*matrices)

    def formula(self, formula: Term) -> Any:
        op, args = formula.op, formula.args
        if op in _RELATIONS:
            return sp.Rel(*map(self, args), _RELATIONS[op], evaluate=False)
        if op in _CONNECTIVES:
            return _CONNECTIVES[op](*map(self, args), evaluate=False)
        if op == "false":
            return sp.false
        if op in _PREDICATES:
            return getattr(sp.Q, _PREDICATES[op])(self.matrix(args[0]))
        if op in ("odd", "even", "integer", "positive", "nonnegative") and args[0].is_scalar:
            return getattr(sp.Q, op)(self(args[0]))
        if op == "skew_symmetric":
            return sp.Eq(self(args[0].T), self(-args[0]), evaluate=False)
        if op == "unit":
            return sp.Eq(self(norm(args[0])), 1, evaluate=False)
        raise _no_form(formula)


def to_sympy(term: Term) -> Any:
    """The term as plain SymPy. A product that is 1×1 becomes a trace, which SymPy can add to a scalar.

    >>> from symeig import matrix, size
    >>> A = matrix("A", size("n"), size("n"))
    >>> to_sympy(A.I @ A)
    A**(-1)*A
    """
    return _Writer()(term)
