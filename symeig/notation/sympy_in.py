"""Plain SymPy to terms. Only the tree is read: SymPy is never asked to decide or simplify anything."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import chain, count, pairwise
from typing import Any

import sympy as sp
from mpmath import libmp
from sympy.core.function import AppliedUndef
from sympy.matrices import expressions as mx
from sympy.matrices.expressions.applyfunc import ElementwiseApplyFunction
from sympy.matrices.expressions.matexpr import MatrixElement

from symeig.core import building as op
from symeig.core.building import node
from symeig.core.counts import at_most, difference, is_natural, linear, total
from symeig.core.errors import LimitExceeded, ShapeError, Unsupported
from symeig.core.existence import conditions
from symeig.core.formulas import conjunction, for_all, iff, implies, relation
from symeig.core.limits import MAX_DEPTH, MAX_NUMBER_BITS, check_time
from symeig.core.symbols import fresh, function, index, matrix, natural, scalar, size
from symeig.core.term import ONE, Formula, Term
from symeig.notation.sympy_assumptions import assumed, complex_matrices, is_about_field, is_complex, predicate
from symeig.notation.sympy_forms import Form
from symeig.notation.tables import FROM_SYMPY, FROM_SYMPY_PACKAGES

_SHAPED = mx.MatrixSymbol, mx.Identity, mx.ZeroMatrix, mx.OneMatrix
_PARTS = MatrixElement, mx.MatrixSlice
_BY_ARGUMENTS: dict[type, Callable[..., Term]] = {
    mx.Identity: op.identity,
    mx.ZeroMatrix: op.zeros,
    mx.OneMatrix: op.ones,
    mx.Inverse: lambda a, *_: a.I,
    mx.MatPow: op.power,
    mx.DiagMatrix: op.diag,
    mx.DotProduct: lambda a, b: op.dot(a, b if a.shape == b.shape else b.T),
    sp.Pow: op.power,
    sp.UnevaluatedExpr: lambda x: x,
    sp.And: lambda *parts: conjunction(parts),
    sp.Or: lambda *parts: node("or", *parts),
    sp.Not: lambda part: ~part,
    sp.Implies: lambda *parts: node("implies", *parts),
    sp.Equivalent: lambda *parts: conjunction([iff(*pair) for pair in pairwise(parts)]),
}


def _nodes(root: Any) -> list[Any]:
    found, level = [], [root]
    for _ in range(MAX_DEPTH):
        found += level
        level = list({id(arg): arg for e in level for arg in getattr(e, "args", ())}.values())
        if not level:
            return found
    raise LimitExceeded(f"the expression is nested more than {MAX_DEPTH} deep")


def _decimal(e: Any) -> Term:
    """A double as in Python. Any other Float is the shortest decimal that gives it back at its own precision."""
    if e._prec == 53 and (e - float(e)).is_zero:
        return op.as_term(float(e))
    if max(map(abs, e._mpf_[2:])) > MAX_NUMBER_BITS:
        raise LimitExceeded(f"a number has more than {MAX_NUMBER_BITS} bits")
    decimals = (libmp.to_str(e._mpf_, digits) for digits in count(1))
    return op.number(Fraction(next(text for text in decimals if libmp.from_str(text, e._prec, "n") == e._mpf_)))


class _Reader:
    """Converts the statements of one problem, in which a symbol is of one kind throughout."""

    def __init__(self, roots: Sequence[Any]) -> None:
        self.sizes: set[Any] = set()
        self.declared: dict[Formula, None] = {}
        self.seen: dict[str, Any] = {}
        self.done: dict[Any, Term] = {}
        self.indices: dict[Any, Term] = {}
        self.outermost = [part for root in roots for part in (root.args if isinstance(root, sp.And) else [root])]
        self.complex: set[Any] = set()
        self.moving: set[Any] = set()  # the variables of derivatives
        self.nodes = {id(root): _nodes(root) for root in roots}
        sides = set()
        for e in chain.from_iterable(self.nodes.values()):
            if isinstance(e, sp.AppliedPredicate):
                self.complex.update(complex_matrices(e))
            elif isinstance(e, sp.Derivative):
                self.moving.update(*(variable.free_symbols for variable, _ in e.variable_count))
            elif isinstance(e, _SHAPED):
                sides.update(e.shape)
        self.sizes.update(*(side.free_symbols for side in sides))

    def statement(self, root: Any) -> Term:
        """A free index ranges over the shortest axis that it indexes."""
        self.indices, self.done = {}, {}
        axes = [
            (position, side)
            for e in self.nodes[id(root)]
            if isinstance(e, _PARTS)
            for position, side in zip(
                e.indices if isinstance(e, MatrixElement) else (s[0] for s in e.args[1:]), e.parent.shape, strict=True
            )
        ]
        free = sorted(root.free_symbols - self.sizes, key=str) if axes else []
        for symbol in free:
            along = [side for at, side in axes if at == symbol]
            if not along and symbol.is_integer and symbol.is_nonnegative:
                along = [side for at, side in axes if (at - symbol).is_Integer and (at - symbol).p > 0]
            if lengths := list(dict.fromkeys(self.count(side) for side in along)):
                shortest = [a for a in lengths if all(at_most(a, b) for b in lengths)]
                if not shortest:
                    raise Unsupported(f"the index {symbol} runs along axes of different lengths: {lengths}")
                self.indices[symbol] = index(self.name(symbol), shortest[0])
        for e in self.nodes[id(root)] if axes else ():
            if isinstance(e, sp.KroneckerDelta):  # an index that meets no axis ranges as its partner does
                for one, other in (e.args[:2], e.args[1::-1]):
                    if one in free and one not in self.indices and one.is_integer and other in self.indices:
                        self.indices[one] = index(self.name(one), self.indices[other].args[0])
        self.done = {}
        term = self(root)
        domain = [formula for e, i in self.indices.items() for formula in assumed(e, i)]
        return implies(conjunction(domain), term) if domain and term.is_formula else term

    def name(self, symbol: Any) -> str:
        """Two symbols of one name would print alike and share an entry in a counterexample."""
        name = str(symbol.name)
        if isinstance(symbol, sp.Dummy):
            while self.seen.setdefault("_" + name, symbol) != symbol:
                name += "'"
            return "_" + name
        if self.seen.setdefault(name, symbol) != symbol:
            raise ShapeError(f"two different symbols are named {name}")
        return name

    def symbol(self, e: Any) -> Term:
        if e in self.indices:
            return self.indices[e]
        name = self.name(e)
        if e in self.sizes:
            term = size(name)
        elif e.is_integer and e.is_nonnegative:
            term = size(name) if e.is_positive else natural(name)
        else:
            term = scalar(name, complex=is_complex(e))
        self.declared |= dict.fromkeys(assumed(e, term))
        return term

    def count(self, e: Any) -> Term:
        if linear(term := self(e)) is None:
            raise Unsupported(f"`{e}` is not supported as a size, bound or position: it must be linear in naturals")
        return total(term)

    def unused(self, symbol: Term, *beside: Term) -> Term:
        return fresh(symbol, [s for term in (*beside, *self.indices.values()) for s in term.symbols])

    @contextmanager
    def binding(self, values: dict[Any, Term]) -> Iterator[None]:
        outer = self.indices, self.done
        self.indices, self.done = self.indices | values, {}
        try:
            yield
        finally:
            self.indices, self.done = outer

    def fold(self, kind: str, body: Any, limits: Sequence[Any]) -> Term:
        """By Karr's convention, as in SymPy: bounds that cross take away the terms between them."""
        if not limits:
            return self(body)
        variable, low, high = limits[-1]
        if high is sp.oo and kind == "sum":
            start = self.count(low)
            counter = self.unused(natural(self.name(variable)), start)
            with self.binding({variable: total(counter, start)}):
                return node("series", counter, self.fold(kind, body, limits[:-1]))

        def over(start: Term, stop: Term) -> Term:
            counter = self.unused(index(str(variable.name), difference(stop, start)), start, stop)
            with self.binding({variable: total(counter, start)}):
                inner = self.fold(kind, body, limits[:-1])
            if kind == "product" and not inner.is_scalar:
                raise Unsupported(f"a Product of matrices, such as `{body}`, is not supported")
            return node(kind, counter, inner)

        start, stop = self.count(low), total(self.count(high), ONE)
        if at_most(start, stop):
            return over(start, stop)
        if at_most(stop, start):
            return -over(stop, start) if kind == "sum" else 1 / over(stop, start)
        if kind == "product":
            return over(start, stop) / over(stop, start)
        with suppress(ShapeError):  # the search needs lengths that cannot be negative, so count from 0 if terms exist
            from_zero = over(op.ZERO, stop) - over(op.ZERO, start)
            if is_natural(start) and is_natural(stop) and not conditions(from_zero):
                return from_zero
        return over(start, stop) - over(stop, start)

    def entries(self, formula: Any, *shape: Term) -> Term:
        pair = {v: self.unused(index(self.name(v), n), *shape) for v, n in zip(formula.variables, shape, strict=True)}
        with self.binding(pair):
            return op.from_entries(list(pair.values()), self(formula.expr))

    def entrywise(self, formula: Any, whole: Term) -> Term:
        (variable,) = formula.variables
        with self.binding({variable: (entry := self.unused(scalar(self.name(variable))))}):
            return node("entrywise", entry, self(formula.expr), whole)

    def position(self, e: Any, side: Term) -> Term:
        """In SymPy every negative position counts from the end."""
        return total(side, found) if at_most(found := self.count(e), op.ZERO, 1) else found

    def product(self, e: Any) -> Term:
        """SymPy writes a/b as a product with b⁻¹, and -a as a product with -1."""
        factors, divisors, matrices, sign = [], [], [], 1
        for factor in e.args:
            if factor.is_Rational:
                sign *= -1 if factor.p < 0 else 1
                factors += [op.number(abs(factor))] if abs(factor) != 1 else []
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0 and self(factor.base).is_scalar:
                divisors.append(self(factor.base) if factor.exp == -1 else op.power(self(factor.base), -factor.exp))
            else:
                factors.append(self(factor))
                matrices += [] if factors[-1].is_scalar else [factor]
        if len(matrices) > 1 and matrices[0].is_commutative and not matrices[0].is_Matrix:
            raise Unsupported(f"SymPy takes `{matrices[0]}` for a scalar, so the order of its product is lost")
        term = op.juxtapose(factors)
        term = term / op.multiply(*divisors) if divisors else term
        return term if sign > 0 else -term

    def predicate(self, e: Any) -> Formula:
        name, terms = str(e.function.name), [self(argument) for argument in e.arguments]
        # Our conventions must not answer it: that a plain symbol is real, and a term exists.
        if is_about_field(name) and not complex_matrices(e):
            is_plain = any(
                not (s.is_Symbol and (s.is_extended_real or is_complex(s))) for s in e.free_symbols - self.sizes
            )
            agrees = name.startswith(("real", "extended_real", "finite")) and e in self.outermost
            if conditions(terms[0]) or ((is_plain or e.atoms(AppliedUndef)) and not agrees):
                raise Unsupported(f"`{e}` is supported only where each symbol is declared, and the term always exists")
        return predicate(name, *terms)

    def derivative(self, e: Any) -> Term:
        """SymPy lays the derivative of a column by a column out as the transpose of the Jacobian."""
        term = self(e.expr)
        if len({variable for variable, _ in e.variable_count if not self(variable).is_scalar}) > 1:
            raise Unsupported(f"SymPy reorders the variables of `{e}`, so its layout would be a guess")
        for variable, times in e.variable_count:
            if not times.is_Integer or times > MAX_DEPTH:
                raise Unsupported(f"a derivative of order {times} is not supported")
            if self(variable).op not in ("real", "part"):
                raise Unsupported(f"a derivative by `{variable}`, which is not a real symbol, is not supported")
            is_jacobian = not (term.is_scalar or self(variable).is_scalar)
            for _ in range(int(times)):
                term = op.derivative(term, self(variable))
            term = term.T if is_jacobian else term
        return term

    def call(self, e: Any) -> Term:
        parameters = [scalar(f"s{k}") for k in range(len(e.args))]
        unknown = function(self.name(e.func), *parameters)
        if is_complex(e):
            raise Unsupported(f"the function {unknown.name} is not declared real, which is not supported")
        self.declared |= {for_all(parameters, formula): None for formula in assumed(e, unknown(*parameters))}
        return unknown(*map(self, e.args))

    def convert(self, e: Any) -> Term:
        if (package := str(type(e).__module__).removeprefix("sympy.").split(".")[0]) in FROM_SYMPY_PACKAGES:
            return FROM_SYMPY_PACKAGES[package](self, e)
        if isinstance(e, mx.MatrixSymbol):
            return matrix(self.name(e), *map(self.count, e.shape), complex=e in self.complex)
        if isinstance(e, Form):
            return node(e.args[0].name, self(e.args[1]))
        if isinstance(e, sp.Symbol):
            return self.symbol(e)
        if isinstance(e, sp.Rational):
            return op.number(e)
        if isinstance(e, sp.Float):
            return _decimal(e)
        if isinstance(e, sp.Add):
            summands = list(map(self, e.args))
            return op.add(*sorted(summands, key=lambda summand: summand.op == "neg"))
        if isinstance(e, sp.Mul):
            return self.product(e)
        if isinstance(e, sp.MatrixBase):
            return op.block([list(map(self, row)) for row in e.tolist()])
        if isinstance(e, mx.BlockMatrix):
            return op.block([list(map(self, row)) for row in e.blocks.tolist()])
        if isinstance(e, mx.MatrixSlice):
            return self(e.parent)[tuple(slice(self(a), self(b), None if c == 1 else c) for a, b, c in e.args[1:])]
        if isinstance(e, MatrixElement):
            return self(e.parent)[tuple(map(self.position, e.indices, self(e.parent).shape))]
        if isinstance(e, sp.Sum | sp.Product):
            return self.fold("sum" if isinstance(e, sp.Sum) else "product", e.function, e.limits)
        if isinstance(e, ElementwiseApplyFunction):
            return self.entrywise(e.function, self(e.expr))
        if isinstance(e, mx.FunctionMatrix):
            return self.entries(e.lamda, *map(self.count, e.shape))
        if isinstance(e, sp.Derivative):
            return self.derivative(e)
        if isinstance(e, sp.KroneckerDelta):
            return op.delta(*map(self.count, e.args[:2]))
        if isinstance(e, sp.Rel):
            return relation(self(e.lhs), "=" if e.rel_op == "==" else e.rel_op, self(e.rhs))
        if isinstance(e, sp.AppliedPredicate):
            return self.predicate(e)
        if isinstance(e, AppliedUndef):
            return self.call(e)
        if type(e) in _BY_ARGUMENTS:
            return _BY_ARGUMENTS[type(e)](*map(self, e.args))
        if type(e).__name__ in FROM_SYMPY and type(e).__module__.startswith("sympy."):
            args = list(map(self, e.args))
            try:
                return FROM_SYMPY[type(e).__name__](*args)
            except ShapeError as error:
                if not isinstance(e, sp.Function | mx.HadamardPower):
                    raise
                raise Unsupported(f"`{e}` is not supported: {error}") from error  # SymPy's means more than ours
        if e is sp.true or e is sp.false:
            raise Unsupported(f"SymPy already turned this statement into {e}; build it with evaluate=False")
        raise Unsupported(f"the SymPy form {type(e).__name__}, in `{e}`, is not supported")

    def __call__(self, e: Any) -> Term:
        if isinstance(e, sp.MatrixBase):
            e = e.as_immutable()
        if (term := self.done.get(e)) is None:
            check_time()
            term = self.done[e] = self.convert(e if isinstance(e, sp.Basic) else sp.sympify(e, strict=True))
        return term


def from_sympy(expression: Any) -> Term:
    """One expression. A term has no place for what its symbols assume, and without that a true claim may fail."""
    (term,), declared = read_statements([expression])
    if declared:
        raise Unsupported(
            f"SymPy's assumption `{declared[0]}` would be lost inside a symeig term; write the whole statement "
            "in SymPy, or use a plain symbol and state the assumption as a hypothesis"
        )
    return term


def read_statements(statements: Sequence[Any]) -> tuple[list[Formula], list[Formula]]:
    """The statements, and the hypotheses that the assumptions on their symbols amount to."""
    reader = _Reader(statements)
    formulas = [reader.statement(statement) for statement in statements]
    return formulas, list(reader.declared)
