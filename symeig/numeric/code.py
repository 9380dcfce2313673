"""Formulas as numpy code, and numpy code checked against formulas."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from numbers import Integral
from typing import Any

import numpy as np

from symeig.core.building import as_term
from symeig.core.errors import ArgumentError, OutOfTime, ShapeError, SymeigError, Unsupported
from symeig.core.formulas import for_all, real_symbols
from symeig.core.limits import time_limit
from symeig.core.term import ONE, Formula, Term, free_symbols
from symeig.numeric.arithmetic import FLOATS, LIKELY, NO_VALUE, UNLIMITED, Array, distance
from symeig.numeric.duals import Dual
from symeig.numeric.evaluation import COUNTS, Point, Scope
from symeig.numeric.exact import Exact, as_rationals, to_floats
from symeig.numeric.groups import Readings
from symeig.numeric.settings import counts_in, search_settings, size_bounds
from symeig.numeric.system import conjuncts, kernel_of
from symeig.numeric.truth import about_counts, truth

_TOLERANCE = 1e-7
_PATIENCE = 5.0  # seconds for one value in high precision
_STYLES = ("one", "plain", "plain", "whole", "fine", "frame")


def _as_matrix(symbol: Term, value: Any) -> Array:
    try:
        array = np.asarray(value)
        if array.dtype.kind in "SU" or (array.dtype == object and None in array.flat):
            raise TypeError
        kind = complex if symbol.is_complex or np.iscomplexobj(array) else float
        if array.dtype.char in "efF":  # a short float means its shortest decimal, as in a term
            array = array.astype(str).astype(complex if np.iscomplexobj(array) else float)
        array = array.astype(kind, copy=False)
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"the value of `{symbol}` is not a number or an array of numbers") from error
    if np.iscomplexobj(array) and not symbol.is_complex:
        if array.imag.any():
            raise SymeigError(f"`{symbol}` is real, but its value is complex")
        array = array.real  # numpy's eig gives real eigenvectors a complex type
    if array.ndim > 2 or not array.size or (array.ndim == 1 and ONE not in symbol.shape):
        raise ShapeError(f"`{symbol}` is {symbol.rows}×{symbol.columns}, but its value has shape {array.shape}")
    return array if array.ndim == 2 else array.reshape((1, -1) if symbol.rows is ONE else (-1, 1))


def _as_user_value(term: Term, array: Array) -> Any:
    """A scalar as a number, and a column as a 1-D array."""
    return array.item() if term.is_scalar else np.array(array[:, 0] if term.columns is ONE else array)


def _wrapped(symbol: Term, function: Callable[..., Any]) -> Callable[..., Array]:
    def call(*values: Any) -> Array:
        if any(type(value) is Dual or np.ndim(value) > 2 for value in values):
            raise Unsupported(f"the Python function given for `{symbol.name}` cannot be differentiated")
        pairs = zip(symbol.args[2:], values, strict=True)
        return _as_matrix(symbol, function(*(x if p.op in COUNTS else _as_user_value(p, x) for p, x in pairs)))

    return call


def _point(values: Mapping[Term, Any]) -> dict[Term, Any]:
    point: dict[Term, Any] = {}
    for symbol, value in values.items():
        if type(symbol) is not Term or not all(part.is_symbol for part in real_symbols(symbol)):
            raise SymeigError(f"only a symbol can be given a value, and `{symbol}` is not one")
        if symbol.op == "function":
            if not callable(value):
                raise SymeigError(f"`{symbol.name}` is a function, so its value must be a Python function")
            point[symbol] = _wrapped(symbol, value)
        elif symbol.op in COUNTS:
            if not isinstance(value, Integral) or int(value) < (least := int(symbol.op == "size")):
                raise SymeigError(f"`{symbol}` must be a whole number from {int(symbol.op == 'size')}, not {value!r}")
            point[symbol] = max(least, int(value))
        else:
            array = _as_matrix(symbol, value)
            point.update(zip(real_symbols(symbol), (array.real, array.imag), strict=False))
    _infer_sizes(point)
    return point


def _length(side: Term, point: Mapping[Term, Any], missing: list[Term], value: int) -> int:
    return int(Scope(UNLIMITED, {**point, **dict.fromkeys(missing, value)}).count(side))


def _infer_sizes(point: dict[Term, Any]) -> None:
    axes = [(s, *axis) for s, x in point.items() if s.op == "real" for axis in zip(s.shape, x.shape, strict=True)]
    for _ in range(2):  # a side such as n + m waits until one of its sizes is known
        for symbol, side, length in axes:
            missing = [size for size in free_symbols(side) if size not in point]
            if len(missing) > 1:
                continue
            length_at = partial(_length, side, point, missing)
            value = length if side.is_symbol else bisect_left(range(length + 1), length, 1, key=length_at)
            if length and length_at(value) == length:  # a side grows with its sizes, and is at least each
                point |= dict.fromkeys(missing, value)
            else:
                sizes = "".join(f", with {size} = {point[size]}" for size in free_symbols(side) if size in point)
                shape = "×".join(map(str, point[symbol].shape))
                raise ShapeError(f"`{symbol}` is {symbol.rows}×{symbol.columns}{sizes}, but its value is {shape}")


def evaluate(term: Any, values: Mapping[Term, Any]) -> Any:
    """The value of a term in floats. Sizes are read off the values, and a column vector is a 1-D array.

    >>> from symeig import derivative, evaluate, size, vector
    >>> x = vector("x", size("n"))
    >>> evaluate(derivative(x.T @ x, x), {x: [1, 2, 3]})
    array([2., 4., 6.])
    """
    term, point = as_term(term), _point(values)
    if term.is_formula:
        raise SymeigError(f"`{term}` is a statement, and has no value: evaluate one of its sides")
    if missing := [symbol for symbol in free_symbols(term) if symbol not in point]:
        missing = [symbol for symbol in missing if symbol.op != "size"] or missing
        raise SymeigError(f"no value was given for {', '.join(f'`{symbol.name}`' for symbol in missing)}")
    try:
        with np.errstate(all="ignore"):
            return _as_user_value(term, Scope(UNLIMITED, point)(term))
    except NO_VALUE as error:
        raise SymeigError(
            f"`{term}` has no value here: some inverse, quotient, root or entry does not exist"
        ) from error


def _computed(formula: Any) -> Term:
    """The term that a step, an equation or a term stands for."""
    term = as_term(getattr(formula, "claim", formula))
    if not term.is_formula:
        return term
    if (equation := kernel_of(term)[2]).op != "eq":
        raise SymeigError(f"`{term}` is not an equation, so it has no right side to compute")
    return equation.args[1]


def _check_arguments(symbols: Sequence[Term]) -> None:
    for symbol in symbols:
        if type(symbol) is not Term or not all(part.is_symbol for part in real_symbols(symbol)):
            raise SymeigError(f"an argument must be a symbol, and `{symbol}` is not one")


def to_function(formula: Any, *symbols: Term) -> Callable[..., Any]:
    """A numpy function of the symbols that computes a term, or the right side of an equation or a step.

    >>> from symeig import matrix, size, to_function, vector
    >>> A, b = matrix("A", size("n"), size("n")), vector("b", size("n"))
    >>> to_function(A.I @ b, A, b)([[2, 0], [0, 4]], [1, 1])
    array([0.5 , 0.25])
    """
    term = _computed(formula)
    _check_arguments(symbols)
    supplied = frozenset[Term]().union(*(symbol.symbols for symbol in symbols))
    if missing := [f"`{symbol.name}`" for symbol in free_symbols(term) if symbol not in supplied]:
        raise SymeigError(f"`{term}` also depends on {', '.join(missing)}: list every symbol as an argument")

    def function(*arguments: Any) -> Any:
        if len(arguments) != len(symbols):
            raise ArgumentError(f"expected values for {', '.join(s.name for s in symbols)}, not {len(arguments)}")
        return evaluate(term, dict(zip(symbols, arguments, strict=True)))

    function.__doc__ = f"Computes {term} from {', '.join(symbol.name for symbol in symbols)}."
    return function


@dataclass(frozen=True, repr=False)
class FunctionCheck:
    """How a function compared with a formula in floats. It is true if they agreed in every trial, and in some.

    >>> from symeig import check_function, scalar
    >>> x = scalar("x")
    >>> check_function(lambda x: x * x, x + x, x).inputs
    {'x': 1.0}
    """

    trials: int
    worst_residual: float
    problem: str = ""
    inputs: dict[str, Any] = field(default_factory=dict)  # the smallest failing input, by name
    expected: Any = None
    returned: Any = None

    def __bool__(self) -> bool:
        return self.trials > 0 and not self.problem

    def __repr__(self) -> str:
        if not self.trials:
            return "unchecked: no instance was found that meets the hypotheses and gives the formula a value"
        if not self.problem:
            return f"agrees in {self.trials} numeric trials (worst residual {self.worst_residual:.0e}); not a proof"
        values = {**self.inputs, "the formula": self.expected, "the function": self.returned}
        lines = [f"  {name} = {np.asarray(value).tolist()}" for name, value in values.items() if value is not None]
        return "\n".join([f"mismatch: {self.problem}", *lines])


class _Precise(Exact):
    max_side, max_entries, max_work = 64, 2**20, 30_000  # whatever floats reach


def _precisely(term: Term, scope: Scope) -> Array:
    """The value without the digits that floats lose, as in 1 - 1/(1 + e⁻ˣ). In floats if it cannot be had soon."""
    with suppress(*NO_VALUE, OutOfTime), time_limit(_PATIENCE):
        point = {symbol: as_rationals(x) if isinstance(x, np.ndarray) else x for symbol, x in scope.own.items()}
        return to_floats(Scope(_Precise(), point)(term))
    return scope(term)


def _compared(
    function: Callable[..., Any], term: Term, symbols: Sequence[Term], scope: Scope, precise: bool = False
) -> FunctionCheck:
    """One trial. Raises if the formula has no value."""
    expected = FLOATS.bounded(_precisely(term, scope) if precise else scope(term))

    def arguments() -> list[Any]:
        return [scope.count(s) if s.op in COUNTS else _as_user_value(s, scope(s)) for s in symbols]

    passed, shown = arguments(), _as_user_value(term, expected)
    inputs = dict(zip((symbol.name for symbol in symbols), arguments(), strict=True))  # the function may change its own
    try:
        returned = function(*passed)
    except Exception as error:
        return FunctionCheck(1, np.inf, f"the function raised {type(error).__name__}: {error}", inputs, shown)
    if (array := _as_numbers(returned)) is None:
        return FunctionCheck(1, np.inf, f"the function returned {returned!r}, which is not numeric", inputs, shown)
    if array.shape not in (expected.shape, np.shape(shown), (expected.size,) if ONE in term.shape else None):
        problem = f"the function returned shape {array.shape}, but the formula has shape {np.shape(shown)}"
        return FunctionCheck(1, np.inf, problem, inputs, shown, returned)
    error_size = distance(array.reshape(expected.shape), expected) if np.isfinite(array).all() else np.inf
    if error_size > _TOLERANCE:
        return FunctionCheck(1, error_size, "the function and the formula differ", inputs, shown, returned)
    return FunctionCheck(1, error_size)


def _as_numbers(value: Any) -> Array | None:
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in "iufc" else None


def _scopes(hypotheses: Sequence[Formula], terms: Sequence[Term]) -> Iterator[Scope]:
    """Instances from the smallest and plainest up."""
    parts = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
    rules = tuple(rule for part in parts for rule in ([part] if about_counts(part) else size_bounds(part)))
    readings = Readings(parts, free_symbols(*parts, *terms))
    settings = list(search_settings(counts_in(*parts, *terms), rules, thorough=True))
    for trial, setting in enumerate(sorted(settings, key=lambda setting: sum(setting.values()))):
        try:
            for seed, style in enumerate(_STYLES):
                sample, is_met = readings.sampler(0, setting).attempt(style, seed, repairs=3)
                if is_met:
                    yield sample.scope
        except NO_VALUE:
            continue
        if point := readings.generic(setting, trial):
            yield Scope(FLOATS, point)


def _plainest(point: Point, hypotheses: Sequence[Formula], compare: Callable[[Scope], FunctionCheck]) -> Point:
    """Set entries to 0 or 1 for as long as the hypotheses hold and the function still fails."""
    for symbol in [symbol for symbol, value in point.items() if isinstance(value, np.ndarray)]:
        for place in np.ndindex(point[symbol].shape):
            for entry in takewhile(point[symbol][place].__ne__, (0.0, 1.0)):
                value = point[symbol].copy()
                value[place] = entry
                scope = Scope(FLOATS, {**point, symbol: value})
                with suppress(*NO_VALUE):
                    if all(truth(scope, h) >= LIKELY for h in hypotheses) and not compare(scope):
                        point = scope.own
                        break
    return point


def check_function(
    function: Callable[..., Any], formula: Any, *symbols: Term, given: Sequence[Any] = ()
) -> FunctionCheck:
    """Compare `function(*symbols)` with a term, or the right side of an equation or a step, in floats.

    The inputs meet `given` and the hypotheses of a step. The result is true if the two agreed; it is never a proof.

    >>> from symeig import check_function, derivative, matrix, size, symmetric, vector
    >>> A, x = matrix("A", size("n"), size("n")), vector("x", size("n"))
    >>> gradient = derivative(x.T @ A @ x, x)
    >>> bool(check_function(lambda A, x: 2 * A @ x, gradient, A, x))
    False
    >>> bool(check_function(lambda A, x: 2 * A @ x, gradient, A, x, given=[symmetric(A)]))
    True
    """
    if isinstance(function, Term) or not callable(function):
        raise ArgumentError(f"the first argument must be the Python function to check, not {function!r}")
    term = _computed(formula)
    _check_arguments(symbols)
    if any(symbol.op == "function" for symbol in symbols):
        raise Unsupported("a function symbol cannot be an argument of the function to check")
    stated = map(as_term, given if isinstance(given, Iterable) and not isinstance(given, Term | str) else [given])
    hypotheses = [*stated, *getattr(getattr(formula, "verdict", None), "given", ())]
    if strays := [h for h in hypotheses if not h.is_formula]:
        raise ArgumentError(f"`given` takes statements, and `{strays[0]}` is not one")
    closed = [for_all([s for s in free_symbols(h) if s.op == "index"], h) for h in hypotheses]
    compare = partial(_compared, function, term, symbols)
    residuals: list[float] = []
    with np.errstate(all="ignore"):
        for scope in _scopes(closed, [term, *symbols]):
            try:
                trial = compare(scope) or compare(scope, precise=True)
            except NO_VALUE:
                continue
            residuals.append(trial.worst_residual)
            if not trial:
                plain = compare(Scope(FLOATS, _plainest(scope.own, closed, compare)), precise=True)
                return replace(trial if plain else plain, trials=len(residuals))
    return FunctionCheck(len(residuals), max(residuals, default=0.0))
