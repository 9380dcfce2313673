"""The value of a term and the truth of a formula at one point, straight from what the operators mean.

Arithmetic is exact. Irrational values have 400 bits, and a derivative is a difference quotient with a step of 2⁻¹⁰⁰.
Once either has occurred, numbers that agree to 80 bits count as equal.
"""

import operator
from copy import copy
from fractions import Fraction
from functools import partial, reduce
from math import prod

import numpy as np

from scripts.random_claims import values as v
from symeig.core.substitution import Lambda

STEP, TOLERANCE = Fraction(1, 2**100), Fraction(1, 2**80)
LARGEST = 2**40  # past it, rounding could reach the tolerance
FAR = 200  # where a sequence is compared with its limit
GROWING = (v.precise.exp, v.precise.sinh, v.precise.cosh, v.precise.expm)
ORDERS = {"le": operator.le, "lt": operator.lt, "ge": operator.ge, "gt": operator.gt}


class Undefined(Exception):
    """A term has no usual value here, or the point is too extreme to judge."""


class Oracle:
    """`point` maps a symbol to a matrix of numbers, and a function symbol to a Lambda or a Python function."""

    def __init__(self, total=False, candidates=None):
        self.total = total  # whether what has no usual value is zero, as it is in the kernel
        self.candidates = candidates  # the values to try for a quantified real or natural symbol
        self.rounded = False
        self.met = set()  # the implications whose premise has held

    def number(self, term, point):
        return self.value(term, point)[0, 0]

    def count(self, term, point):
        return int(self.number(term, point))

    def shape(self, term, point):
        return self.count(term.rows, point), self.count(term.columns, point)

    def value(self, term, point):
        if term.is_symbol:
            return point[term]
        result = self._value(term, point)
        return result if isinstance(result, np.ndarray) else v.array([[result]])

    def _missing(self, shape=(1, 1)):
        if not self.total:
            raise Undefined
        return np.zeros(shape, dtype=object)

    def _irrational(self, function, *arguments):
        self.rounded = True
        if any(v.squared_norm(np.atleast_2d(x)) > (400 if function in GROWING else LARGEST) for x in arguments):
            raise Undefined
        return v.from_float(function(*map(v.to_float, arguments)))

    def sign(self, x):
        return 0 if not x or (self.rounded and abs(x) < TOLERANCE) else 1 if x > 0 else -1

    def is_zero(self, matrix):
        if self.rounded and (size := v.squared_norm(matrix)):
            return size < TOLERANCE**2
        return not any(matrix.flat)

    def over(self, variable, point):
        """The point at each value of a bound variable."""
        if variable.op == "index":
            found = [v.array([[k]]) for k in range(self.count(variable.args[0], point))]
        else:
            found = self.candidates(variable, point)
        return [{**point, variable: value} for value in found]

    def _value(self, term, point):
        match term.op, term.args:
            case "number", _:
                return int(term.data) if term.data.denominator == 1 else term.data
            case "named", (meaning, *_):
                return self.value(meaning, point)
            case "zeros" | "ones", _:
                return np.full(self.shape(term, point), int(term.op == "ones"), dtype=object)
            case "sum", (index, body):
                zero = np.zeros(self.shape(term, point), dtype=object)
                return sum((self.value(body, at) for at in self.over(index, point)), zero)
            case "product" | "max" | "min", (index, body):
                fold = {"product": prod, "max": max, "min": min}[term.op]
                return fold(self.number(body, at) for at in self.over(index, point))
            case "series", (counter, body):
                return self._settled([self.value(body, {**point, counter: v.array([[k]])}) for k in range(FAR)])
            case "build", (row, column, entry):
                return v.array([[self.number(entry, b) for b in self.over(column, a)] for a in self.over(row, point)])
            case "entrywise", (t, body, whole):
                return v.each(lambda x: self.number(body, {**point, t: v.array([[x]])}), self.value(whole, point))
            case "derivative", (variable, body, at):
                return self._derivative(variable, body, point, self.value(at, point))
            case "apply", (function, *arguments):
                given, meaning = [self.value(argument, point) for argument in arguments], point[function]
                if isinstance(meaning, Lambda):
                    return self.value(meaning.body, {**point, **dict(zip(meaning.parameters, given, strict=True))})
                return meaning(*given)
        return self._operator(term, [self.value(arg, point) for arg in term.args])

    def _operator(self, term, args):
        match term.op, args:
            case "pi", _:
                return self._irrational(v.precise.acos, -1)
            case "identity", (size,):
                return v.eye(int(size[0, 0]))
            case "add", _:
                return reduce(operator.add, args)
            case "neg", (a,):
                return -a
            case "mul", _:
                chain = [value for value, arg in zip(args, term.args, strict=True) if not arg.is_scalar]
                scale = prod(value[0, 0] for value, arg in zip(args, term.args, strict=True) if arg.is_scalar)
                return reduce(operator.matmul, chain) * scale if chain else scale
            case "div", (a, b):
                return a * self._inverse(b)[0, 0]
            case "hadamard", (a, b):
                return a * b
            case "kronecker", (a, b):
                return np.block([[v.each(partial(operator.mul, entry), b) for entry in row] for row in a])
            case "vec", (a,):
                return v.array([[entry] for column in a.T for entry in column])
            case "dot", (a, b):
                return sum((a * b).flat)
            case "transpose", (a,):
                return a.T
            case "trace", (a,):
                return sum(a.diagonal())
            case "det", (a,):
                return v.eliminated(a)[0]
            case "inverse", (a,):
                return self._inverse(a)
            case "power", (a, b):
                return self._power(a, b[0, 0])
            case "diag", (a,):
                return v.eye(len(a)) * a
            case "block", _:
                width = term.data[1]
                return np.vstack([np.hstack(args[k : k + width]) for k in range(0, len(args), width)])
            case "part", (a, *place):
                top, rows, left, columns = (int(x[0, 0]) for x in place)
                if min(top, left) < 0 or top + rows > a.shape[0] or left + columns > a.shape[1]:
                    return self._missing((rows, columns))
                return a[top : top + rows, left : left + columns]
            case "delta", (a, b):
                return int(a[0, 0] == b[0, 0])
            case "below", (a, b):
                return int(a[0, 0] < b[0, 0])
            case "factorial", (a,):
                return prod(range(1, int(a[0, 0]) + 1)) if a[0, 0] >= 0 else self._missing()
            case "sin" | "cos" | "sinh" | "cosh", (a,) if a.size > 1:
                turn = 1 if term.op.endswith("h") else v.precise.j
                weights = (1 / turn, -1 / turn) if term.op.startswith("sin") else (1, 1)
                self._irrational(v.precise.expm, a)  # refuses what is too large
                up, down = (v.precise.expm(v.to_float(a) * turn * sign) for sign in (1, -1))
                return v.from_float(((up * weights[0] + down * weights[1]) / 2).apply(v.precise.re))
            case "norm" | "abs", (a,):
                return self._root(v.array([[v.squared_norm(a)]]))
            case "sqrt", (a,):
                return self._root(a)
            case "exp", (a,):
                return self._irrational(v.precise.exp, a[0, 0]) if a.size == 1 else self._irrational(v.precise.expm, a)
            case "log", (a,):
                return self._irrational(v.precise.log, a[0, 0]) if self.sign(a[0, 0]) > 0 else self._missing()
            case "sin" | "cos" | "sinh" | "cosh", (a,):
                return self._irrational(getattr(v.precise, term.op), a[0, 0])
            case "arctan", (a,):
                return self._irrational(v.precise.atan, a[0, 0])
            case "hadamard_quotient", (a, b):
                return a * v.each(lambda x: self._inverse(v.array([[x]]))[0, 0], b)
            case "tanh" | "logistic", (a,) if abs(a[0, 0]) > 20:  # too near its limit to be told from it
                raise Undefined
            case "tanh", (a,):
                return self._irrational(v.precise.tanh, a[0, 0])
            case "logistic", (a,):
                return (1 + self._irrational(v.precise.tanh, a[0, 0] * Fraction(1, 2))) / 2
            case "softmax" | "row_softmax" | "log_sum_exp", (a,):
                powers = v.each(lambda x: self._irrational(v.precise.exp, x), a)
                if term.op == "log_sum_exp":
                    return self._irrational(v.precise.log, powers.sum())
                return powers / (powers.sum() if term.op == "softmax" else powers.sum(axis=1, keepdims=True))
            case "complex", (a, b):
                return a + b * v.Complex(0, 1)
            case "re" | "im", (a,):
                return v.each(operator.attrgetter("real" if term.op == "re" else "imag"), a)
            case "conj" | "adjoint", (a,):
                result = v.each(lambda x: v.Complex(x.real, -x.imag) if x.imag else x.real, a)
                return result if term.op == "conj" else result.T
            case "spectrum", (a,):
                return self._spectrum(a)
            case "spectral_radius", (a,):
                return max(self._root(v.array([[v.squared_norm(row)]]))[0, 0] for row in self._spectrum(a))
            case "pinv", (a,):
                return self._pseudoinverse(a)[0]
            case "rank", (a,):
                return self._pseudoinverse(a)[1]
            case "adjugate", (a,) if a.size == 1:
                return 1
            case "adjugate", (a,):
                minors = v.table(*a.shape, lambda i, j: v.eliminated(np.delete(np.delete(a, j, 0), i, 1))[0])
                return minors * v.table(*a.shape, lambda i, j: (-1) ** (i + j))
            case "maximum" | "minimum", (a, b):
                return (max if term.op == "maximum" else min)(a[0, 0], b[0, 0])
            case "eigenvalues" | "largest_eigenvalue" | "smallest_eigenvalue", (a,):
                if not (self.total or self._relation("real_spectrum", [a])):
                    raise Undefined
                found = v.each(operator.attrgetter("real"), self._spectrum(a))
                return {"eigenvalues": found, "largest_eigenvalue": found[-1:]}.get(term.op, found[:1])
            case "norm_1" | "norm_inf" | "norm_max", (a,):
                return max((abs(a) if term.op == "norm_max" else abs(a).sum(axis=int(term.op == "norm_inf"))).flat)
            case "norm_2" | "largest_singular_value", (a,):
                return self._singular_values(a)[0]
            case "smallest_singular_value", (a,):
                return self._singular_values(a)[-1]
            case "norm_nuclear", (a,):
                return sum(self._singular_values(a))
            case "singular_values", (a,):
                return v.array([[x] for x in [*self._singular_values(a), *[0] * len(a.T)][: len(a.T)]])
        raise NotImplementedError(term.op)

    def _pseudoinverse(self, a):
        """By Greville's recursion over the columns, which also counts the independent ones."""
        found, count = np.zeros((0, len(a)), dtype=object), 0
        for k in range(len(a.T)):
            weights = found @ a[:, [k]]
            rest = a[:, [k]] - a[:, :k] @ weights if k else a[:, [k]]
            if self.is_zero(rest):
                row = weights.T @ found * v.reciprocal(1 + v.squared_norm(weights)) if k else rest.T * 0
            else:
                row, count = rest.T * v.reciprocal(v.squared_norm(rest)), count + 1
            found = np.vstack([found - weights @ row, row])
        return found, count

    def _singular_values(self, a):
        self.rounded = True
        return sorted(v.from_float(v.precise.svd_r(v.to_float(a), compute_uv=False)).flat, reverse=True)

    def _settled(self, terms):
        """The sum, if the last terms are too small to tell."""
        self.rounded = True
        if any(v.squared_norm(term) > TOLERANCE**4 for term in terms[-2:]):
            raise Undefined
        return sum(terms)

    def _inverse(self, a):
        determinant, inverse = v.eliminated(a)
        return self._missing(a.shape) if self.is_zero(v.array([[determinant]])) else inverse

    def _power(self, base, exponent):
        if not self.sign(exponent - (whole := round(exponent))):
            if abs(whole) > 2 * FAR:
                raise Undefined
            return np.linalg.matrix_power(self._inverse(base) if whole < 0 else base, abs(whole))
        if (sign := self.sign(base[0, 0])) <= 0:
            return 0 if not sign and exponent > 0 else self._missing()
        return self._irrational(v.precise.exp, exponent * self._irrational(v.precise.log, base[0, 0]))

    def _root(self, a):
        if not self._is_semidefinite(a, 0):
            return self._missing(a.shape)
        if a.size == 1 and (root := v.rational_root(a[0, 0] * self.sign(a[0, 0]))) is not None:
            return v.array([[root]])
        self.rounded = True
        lengths, basis = v.precise.eigsy(v.to_float(a))
        return v.from_float(basis * v.precise.diag([v.precise.sqrt(abs(x)) for x in lengths]) * basis.T)

    def _spectrum(self, a):
        self.rounded = True
        found = v.precise.eig(v.to_float(a), right=False) if a.size > 1 else [v.to_float(a[0, 0])]
        numbers = [v.from_float(v.precise.mpc(x)) for x in found]
        return v.array([[x] for x in sorted(numbers, key=lambda x: (round(x.real / TOLERANCE), x.imag))])

    def _derivative(self, variable, body, point, start):
        inner = copy(self)
        inner.rounded = False  # so that a step is not taken for a rounding error
        here = inner.value(body, {**point, variable: start})

        def partial(i, j):
            step = v.table(*start.shape, lambda a, b: STEP * ((a, b) == (i, j)))
            ahead, behind = (inner.value(body, {**point, variable: start + s * step}) for s in (1, -1))
            if v.squared_norm(ahead + behind - 2 * here) > (STEP * TOLERANCE) ** 2:  # a kink or a jump
                raise Undefined
            return (ahead - behind) * (1 / (2 * STEP))

        self.rounded = True
        if variable.is_scalar:
            return partial(0, 0)
        if body.is_scalar:
            return v.table(*start.shape, lambda i, j: partial(i, j)[0, 0])
        return np.hstack([partial(i, 0) for i in range(len(start))])

    def _is_semidefinite(self, a, least):
        if not self.is_zero(a - a.T):
            return False
        return all(self.sign(x) >= least for x in v.pivots(a + v.eye(len(a)) * TOLERANCE**2 * self.rounded))

    def holds(self, formula, point):
        match formula.op, formula.args:
            case "false", _:
                return False
            case "not", (inner,):
                return not self.holds(inner, point)
            case "and" | "or", parts:
                return (all if formula.op == "and" else any)([self.holds(part, point) for part in parts])
            case "implies", (premise, conclusion):
                if not self.holds(premise, point):
                    return True
                self.met.add(formula)
                return self.holds(conclusion, point)
            case "iff", (left, right):
                self.met.update([formula] if (truth := self.holds(left, point)) else [])
                return truth == self.holds(right, point)
            case "forall" | "exists", (variable, body):
                fold = all if formula.op == "forall" else any
                return fold(self.holds(body, at) for at in self.over(variable, point))
            case "convex", (variable, body):
                ends = [at[variable] for _ in range(3) for at in self.over(variable, point)]
                return all(
                    self._below_chord(variable, body, point, *pair) for pair in zip(ends, ends[::-1], strict=True)
                )
            case "differentiable", (variable, body):
                for at in self.over(variable, point):
                    self._derivative(variable, body, point, at[variable])
                return True
            case "tends", (counter, sequence, limit):

                def is_near(k, digits):
                    gap = self.value(sequence, {**point, counter: v.array([[k]])}) - self.value(limit, point)
                    return v.squared_norm(gap) < Fraction(1, 100**digits)

                return any(is_near(k, digits) and is_near(k + 1, digits) for k, digits in ((16, 6), (60, 6), (FAR, 3)))
        return self._relation(formula.op, [self.value(arg, point) for arg in formula.args])

    def _below_chord(self, variable, body, point, one, other):
        between, first, last = (self.value(body, {**point, variable: at}) for at in ((2 * one + other) / 3, one, other))
        return self._relation("le", [3 * between, 2 * first + last])

    def _relation(self, op, args):
        if self.rounded and any(v.squared_norm(arg) > LARGEST**2 for arg in args):
            raise Undefined
        if op in ("positive_definite", "positive_semidefinite", "full_rank"):
            real, imaginary = (v.each(operator.attrgetter(part), args[0]) for part in ("real", "imag"))
            args = [np.block([[real, -imaginary], [imaginary, real]]) if any(imaginary.flat) else real]
        match op, args:
            case "hermitian" | "unitary", (a,):
                adjoint = v.each(lambda x: v.Complex(x.real, -x.imag), a).T
                return self.is_zero(a - adjoint if op == "hermitian" else adjoint @ a - v.eye(len(a)))
            case "eq" | "ne", (a, b):
                return self.is_zero(a - b) == (op == "eq")
            case "le" | "lt" | "ge" | "gt", (a, b):
                return not self.sign((a - b)[0, 0].imag) and ORDERS[op](self.sign((a - b)[0, 0].real), 0)
            case "symmetric" | "skew_symmetric", (a,):
                return self.is_zero(a - a.T if op == "symmetric" else a + a.T)
            case "diagonal", (a,):
                return self.is_zero(a - a * v.eye(len(a)))
            case "orthogonal", (a,):
                return self.is_zero(a.T @ a - v.eye(len(a)))
            case "invertible" | "full_rank", (a,):
                gram = a if op == "invertible" else a.T @ a if len(a) >= len(a.T) else a @ a.T
                return not self.is_zero(v.array([[v.eliminated(gram)[0]]]))
            case "positive_definite" | "positive_semidefinite", (a,):
                return self._is_semidefinite(a, op == "positive_definite")
            case "unit", (a,):
                return not self.sign(v.squared_norm(a) - 1)
            case "nonnegative" | "positive", (a,):
                return all(self.sign(x) >= (op == "positive") for x in a.flat)
            case "odd" | "even" | "integer", (a,):
                return a[0, 0] % (1 if op == "integer" else 2) == (op == "odd")
            case "eigenvalue", (value, a):
                return self.is_zero(v.array([[v.eliminated(a - v.eye(len(a)) * value[0, 0])[0]]]))
            case "real_spectrum", (a,):
                return self.is_zero(v.each(operator.attrgetter("imag"), self._spectrum(a)))
        raise NotImplementedError(op)
