"""Whether each expression of a numpy function is a scalar, a vector or a matrix, where that can be known."""

import ast
import re
from collections.abc import Iterable, Iterator

from symeig.core.building import identity
from symeig.core.term import ONE, Term
from symeig.notation.tables import FUNCTION_NAMES

SCALAR, VECTOR, MATRIX = range(3)
Rank = int | None  # the number of axes, if it is known

ENTRYWISE = ("exp", "log", "sqrt", "sin", "cos", "abs")
_MODULES = ("np", "numpy", "math", "scipy", "linalg", "la")
_SCALAR_TYPES = ("int", "float", "complex")
_REDUCTIONS = ("norm", "sum", "mean", "max", "min", "argmax", "argmin")
_RANK_KEEPING = (*ENTRYWISE, "tanh", "sign", "conj", "real", "imag", "transpose", "copy", "array", "asarray")
_RESULTS: dict[str, Rank] = {
    **dict.fromkeys(("len", "vdot", *_SCALAR_TYPES), SCALAR),
    **dict.fromkeys(("ravel", "flatten", "diagonal", "arange", "linspace", "eigvals", "eigvalsh"), VECTOR),
    **dict.fromkeys(("eye", "identity", "outer", "inv", "pinv", "matrix_power", "expm", "cholesky"), MATRIX),
    **dict.fromkeys(("reshape", "squeeze", "einsum", "tensordot"), None),
}
_UNPACKED = {"eig": (VECTOR, MATRIX), "eigh": (VECTOR, MATRIX), "qr": (MATRIX, MATRIX), "svd": (MATRIX, VECTOR, MATRIX)}


def is_module(node: ast.expr) -> bool:
    if isinstance(node, ast.Attribute):
        return is_module(node.value)
    return isinstance(node, ast.Name) and node.id in _MODULES


def as_function(node: ast.expr) -> tuple[str, list[ast.expr]]:
    """The name and arguments of a call. `A.sum()` and `np.sum(A)` are alike, and so are `A @ B` and `matmul(A, B)`."""
    match node:
        case ast.Call(ast.Attribute(owner, name), arguments):
            return name, arguments if is_module(owner) else [owner, *arguments]
        case ast.Call(ast.Name(name), arguments):
            return name, arguments
        case ast.BinOp(left, ast.MatMult(), right):
            return "matmul", [left, right]
        case ast.Attribute(owner, "T"):
            return "transpose", [owner]
    return "", []


def elements(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _bindings(function: ast.FunctionDef) -> Iterator[tuple[str, ast.expr | Rank]]:
    """Each name that is given a value, in order, with that value or its rank."""
    values: dict[ast.AST, ast.expr | Rank] = {}
    for node in ast.walk(function):
        match node:
            case ast.arg(annotation=ast.Name(kind)) | ast.AnnAssign(annotation=ast.Name(kind)) if kind in _SCALAR_TYPES:
                values[getattr(node, "target", node)] = SCALAR
            case ast.For(target, over) | ast.comprehension(target, over) if as_function(over)[0] == "range":
                values[target] = SCALAR
            case ast.Assign([ast.Tuple(targets)], ast.Attribute(attr="shape")):
                values |= dict.fromkeys(targets, SCALAR)
            case ast.Assign([ast.Tuple(targets)], value):
                parts = value.elts if isinstance(value, ast.Tuple) else _UNPACKED.get(as_function(value)[0], ())
                values |= zip(targets, parts, strict=False)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                values[target] = value
            case ast.AugAssign(target, operator, value):
                values[target] = ast.BinOp(target, operator, value)
    names = (node for node in ast.walk(function) if isinstance(node, ast.arg | ast.Name))
    for node in sorted(names, key=lambda node: node.lineno):
        if isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store):
            yield (node.arg if isinstance(node, ast.arg) else node.id), values.get(node)


class Ranks:
    """Where the code does not tell, a name has the shape of the symbol of that name, or else a capital is a matrix."""

    def __init__(self, function: ast.FunctionDef, symbols: Iterable[Term]) -> None:
        self._symbols: dict[str, Rank] = {}
        for symbol in symbols:
            _note(self._symbols, symbol.name, _rank_of(symbol))
        stems: dict[str, Rank] = {}  # in code, x stands for each of x₀, x₁, …
        for name, rank in self._symbols.items():
            _note(stems, re.sub(r"_?\d+$", "", name), rank)
        self._symbols = stems | self._symbols
        self._names: dict[str, Rank] = {}
        before = None
        while before != self._names:  # a loop may carry a change of rank back to an earlier line
            before = dict(self._names)
            for name, value in _bindings(function):
                default = self._by_name(name)
                rank = self.of(value, default) if isinstance(value, ast.expr) else default if value is None else value
                _note(self._names, name, rank)

    def _by_name(self, name: str) -> Rank:
        return self._symbols.get(name, MATRIX if name[0].isupper() else None)

    def _broadcast(self, *nodes: ast.expr) -> Rank:
        known = [rank for rank in map(self.of, nodes) if rank is not None]
        return max(known) if MATRIX in known or len(known) == len(nodes) else None

    def of(self, node: ast.expr, foreign: Rank = None) -> Rank:
        """`foreign` is the answer for a call of a function that is not known here."""
        match node:
            case ast.Constant() | ast.Attribute(attr="pi" | "size") | ast.Subscript(ast.Attribute(attr="shape")):
                return SCALAR
            case ast.Name(name):
                return self._names.get(name, self._by_name(name))
            case ast.Call() | ast.BinOp(op=ast.MatMult()) | ast.Attribute(attr="T"):
                return self._result(node, foreign)
            case ast.UnaryOp(_, operand):
                return self.of(operand)
            case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
                return self._broadcast(left, right)
            case ast.List([first, *_]):
                return None if (rank := self.of(first)) is None else rank + 1
            case ast.Subscript(whole, index):
                positions = [self.of(part) for part in elements(index) if not isinstance(part, ast.Slice)]
                rank = MATRIX if len(elements(index)) == 2 else self.of(whole)
                return rank - len(positions) if rank and set(positions) <= {SCALAR} else None
        return None

    def _result(self, node: ast.expr, foreign: Rank) -> Rank:
        name, arguments = as_function(node)
        keywords = [keyword.arg for keyword in getattr(node, "keywords", ())]
        match name, [self.of(argument) for argument in arguments]:
            case "dot" | "inner" | "matmul", [int(left), int(right)]:
                return left + right - 2 * bool(left and right)
            case "solve", [_, rank]:
                return rank
            case "kron", [_, _]:
                return self._broadcast(*arguments)
            case "diag", [int(rank), *_]:
                return VECTOR + MATRIX - rank
            case "ones" | "zeros", [rank]:
                return len(sides) if len(sides := elements(arguments[0])) > 1 else VECTOR if rank == SCALAR else None
            case _, [rank] if name in (*_RANK_KEEPING, "zeros_like", "ones_like"):
                return rank
            case _, [rank] if name in _REDUCTIONS:
                is_builtin_sum = ast.unparse(node).startswith("sum(") and name == "sum"
                if is_builtin_sum or keywords == ["axis"]:
                    return rank - 1 if rank else None
                return SCALAR if keywords in ([], ["ord"]) else None
            case _ if name in FUNCTION_NAMES and FUNCTION_NAMES[name].takes == "square":  # numpy's name is also ours
                return _rank_of(FUNCTION_NAMES[name].build(identity(2)))
        return _RESULTS.get(name, None if name in ("dot", "inner", "matmul", "diag", *_REDUCTIONS) else foreign)


def _rank_of(term: Term) -> int:
    return SCALAR if term.is_scalar else VECTOR if term.columns is ONE else MATRIX


def _note(ranks: dict[str, Rank], name: str, rank: Rank) -> None:
    """A name that has two ranks has none."""
    ranks[name] = rank if ranks.get(name, rank) == rank else None
