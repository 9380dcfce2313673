"""Complex matrices as real ones of twice the size. It is trusted.

A matrix stands for [Re, −Im; Im, Re], a column for [Re; Im], and a row for the transpose of the column that is its
adjoint. That keeps sums, products over a length other than 1, and the operators that have a `real_form`. It turns
adjoints into transposes, gives a row times a column its real part, and doubles traces. What it does not keep is a new
symbol, and each length is a new size. A theorem for all values and sizes holds at these too.
"""

from functools import cache
from itertools import pairwise

from symeig.core.building import add, identity, multiply, node, trace, zeros
from symeig.core.counts import linear
from symeig.core.definitions import norm_argument, unfold
from symeig.core.errors import Unsupported
from symeig.core.signatures import CONNECTIVES, RELATIONS, SIGNATURES
from symeig.core.substitution import rebuild
from symeig.core.symbols import fresh, matrix, size
from symeig.core.term import ONE, Formula, Term
from symeig.operators.complex_parts.meaning import is_plainly_real

_PROPERTIES = {name: name for name in ("invertible", "full_rank", "positive_definite", "positive_semidefinite")}
_PROPERTIES |= {"hermitian": "symmetric", "unitary": "orthogonal"}
_OF_REAL_MATRICES = ("symmetric", "skew_symmetric", "orthogonal")


class _RealForm:
    def __init__(self, root: Formula) -> None:
        self._taken = root.symbols
        self._sizes: dict[Term, Term] = {ONE: ONE}
        self._names: dict[tuple[Term, bool], Term] = {}
        self.array, self.real_part = cache(self._array), cache(self._real_part)

    def _size(self, length: Term) -> Term:
        return self._sizes.setdefault(length, fresh(size(f"◦n{len(self._sizes)}"), self._taken))

    def _shape(self, term: Term) -> list[Term]:
        return list(map(self._size, term.shape))

    def _name(self, term: Term, bar: bool = False) -> Term:
        symbol = fresh(matrix(f"◦r{len(self._names)}", *self._shape(term)), self._taken)
        return self._names.setdefault((term, bar and term.is_complex), symbol)

    def _product(self, term: Term, bar: bool) -> Term | None:
        """Of real numbers, and of a chain of arrays or one complex number."""
        chain = [factor for factor in term.args if not is_plainly_real(factor)]
        if any(ONE in (a.columns, b.rows) for a, b in pairwise(chain)):
            return None
        return multiply(*(self.real_part(f) if f.is_scalar else self.array(f, bar) for f in term.args))

    def _array(self, term: Term, bar: bool) -> Term:
        """What stands for a term that is no scalar or, with `bar`, for its conjugate."""
        of = self.array
        match term.op, term.args:
            case "named", (meaning, *_):
                return of(meaning, bar)
            case "zeros" | "identity", _:
                return zeros(*self._shape(term)) if term.op == "zeros" else identity(self._shape(term)[0])
            case "add" | "neg", _:
                return rebuild(term, tuple(of(arg, bar) for arg in term.args))
            case "conj", (inner,):
                return of(inner, not bar)
            case "transpose" | "adjoint", (inner,):
                return of(inner, bar != (term.op == "transpose")).T
            case "mul", _ if product := self._product(term, bar):
                return product
            case "div", (top, bottom) if is_plainly_real(bottom):
                return of(top, bar) / self.real_part(bottom)
            case "power", (base, exponent):
                return rebuild(term, (of(base, bar), exponent))
            case op, (inner,) if SIGNATURES[op].real_form:
                return node(op, of(inner, bar))
        return self._name(term, bar)

    def _real_part(self, term: Term) -> Term:
        """Of a scalar."""
        of = self.real_part
        if term.op in ("number", "natural", "index", "size"):
            return self._size(term) / 2 if term.op == "size" else term
        if (inner := norm_argument(term)) is not None and not inner.is_scalar:
            whole = self.array(inner, False)
            return trace(whole.T @ whole) if ONE in inner.shape else trace(whole.T @ whole) / 2
        match term.op, term.args:
            case "named" | "re" | "conj" | "adjoint" | "transpose" | "complex", (inner, *_):
                return of(inner)
            case "add", summands:
                return add(*map(of, summands))
            case "neg", (inner,):
                return -of(inner)
            case "mul", _:
                return self._product(term, False) or self._name(term)
            case "div", (top, bottom) if is_plainly_real(bottom):
                return of(top) / of(bottom)
            case "trace", (inner,):
                return of(inner) if inner.is_scalar else trace(self.array(inner, False)) / 2
            case op, (inner,) if (times := SIGNATURES[op].real_form) and not inner.is_scalar:
                whole = node(op, self.array(inner, False))
                return whole if times == 1 or ONE in inner.shape else whole / times
            case "power", (base, count) if base.op not in ("norm", "abs") and linear(count) is not None:
                return self._name(term) if base.is_complex else rebuild(term, (of(base), count))
            case op, args if op in ("power", "sqrt", "abs", "exp", "log") and all(map(is_plainly_real, args)):
                is_norm = op == "power" and (meaning := unfold(term)) is not None
                return of(meaning) if is_norm and meaning else rebuild(term, tuple(map(of, args)))
        is_defined = term.op != "im" and (meaning := unfold(term)) is not None
        return of(meaning) if is_defined and meaning else self._name(term)

    def statement(self, formula: Formula) -> Formula:
        op, args = formula.op, formula.args
        if op in CONNECTIVES or op == "false":
            return rebuild(formula, tuple(map(self.statement, args)))
        if op in RELATIONS and all(map(is_plainly_real, args)):
            return rebuild(formula, tuple(map(self.real_part, args)))
        is_kept = op in ("eq", "ne", *_PROPERTIES) or (op in _OF_REAL_MATRICES and not args[0].is_complex)
        if (is_kept or SIGNATURES[op].real_form) and not args[0].is_scalar:
            return node(_PROPERTIES.get(op, op), *(self.array(arg, False) for arg in args))
        if (meaning := unfold(formula)) is None:
            raise Unsupported(f"`{formula}` has no real form")
        return self.statement(meaning)


def real_form(formula: Formula) -> Formula:
    return _RealForm(formula).statement(formula)
