"""latexify-py's expressions, extended so that numpy's linear algebra prints as what it computes.

latexify knows no shapes. Here `*`, `/` and `**` print as entrywise unless an operand is known to be a scalar.
"""

import ast
from math import isfinite

from latexify.codegen.expression_codegen import ExpressionCodegen

from symeig.notation.as_latex import as_latex
from symeig.notation.choices import chosen_notation
from symeig.notation.names import name_row
from symeig.notation.parse import parse
from symeig.notation.tree import Fence, Row, Script, Text, is_compound, nucleus, scripted
from symeig.write.phrases import decimal

_MODULES = ("np", "numpy", "math", "scipy", "linalg", "la")
_SCALAR_TYPES = ("int", "float", "complex")
_REDUCTIONS = ("norm", "trace", "det", "len", "sum", "mean", "max", "min", *_SCALAR_TYPES)
_ENTRYWISE = ("exp", "log", "sqrt", "sin", "cos", "abs")
_OPERATOR_NAMES = {"trace": "tr", "expm": "exp", "real": "Re", "imag": "Im"}


def _is_module(node: ast.expr) -> bool:
    if isinstance(node, ast.Attribute):
        return _is_module(node.value)
    return isinstance(node, ast.Name) and node.id in _MODULES


def _as_function(call: ast.Call) -> tuple[str, list[ast.expr]]:
    """The name and arguments of a call, in which `A.sum()` and `np.sum(A)` are alike."""
    match call.func:
        case ast.Attribute(owner, name):
            return name, call.args if _is_module(owner) else [owner, *call.args]
        case ast.Name(name):
            return name, call.args
    return "", call.args


def _is_scalar(node: ast.expr, scalars: set[str]) -> bool:
    match node:
        case ast.Constant() | ast.Attribute(attr="pi" | "size") | ast.Subscript(ast.Attribute(attr="shape")):
            return True
        case ast.Name(name):
            return name in scalars
        case ast.UnaryOp(_, operand):
            return _is_scalar(operand, scalars)
        case ast.BinOp(left, _, right):
            return _is_scalar(left, scalars) and _is_scalar(right, scalars)
        case ast.Call(keywords=[]):
            name, arguments = _as_function(node)
            is_reduced = name in _REDUCTIONS and (name != "sum" or not isinstance(node.func, ast.Name))
            return len(arguments) == 1 and (is_reduced or (name in _ENTRYWISE and _is_scalar(arguments[0], scalars)))
    return False


def _is_range(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and _as_function(node)[0] == "range"


def _scalar_names(function: ast.FunctionDef) -> set[str]:
    """The names that hold a scalar throughout: by annotation, as counters, or by all that is assigned to them."""
    values: dict[ast.AST, ast.expr] = {}
    for node in ast.walk(function):
        match node:
            case ast.arg(annotation=ast.Name(kind)) | ast.AnnAssign(annotation=ast.Name(kind)) if kind in _SCALAR_TYPES:
                values[getattr(node, "target", node)] = ast.Constant(0)
            case ast.For(target, over) | ast.comprehension(target, over) if _is_range(over):
                values[target] = ast.Constant(0)
            case ast.Assign([ast.Tuple(targets)], ast.Attribute(attr="shape")):
                values |= dict.fromkeys(targets, ast.Constant(0))
            case ast.Assign([target], value) | ast.AugAssign(target, _, value):
                values[target] = value
    bindings = [
        (node.arg if isinstance(node, ast.arg) else node.id, values.get(node))
        for node in ast.walk(function)
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]
    scalars = {name for name, _ in bindings}
    while arrays := scalars & {name for name, value in bindings if value is None or not _is_scalar(value, scalars)}:
        scalars -= arrays
    return scalars


def _brackets(latex: str) -> str:
    return rf"\left( {latex} \right)"


class NumpyNotation(ExpressionCodegen):  # type: ignore[misc]  # latexify ships no types
    def __init__(self, function: ast.FunctionDef) -> None:
        super().__init__(use_math_symbols=True)
        self.scalars = _scalar_names(function)
        self.entrywise_signs: dict[str, None] = {}
        self.has_indices = False

    def bare(self, node: ast.expr) -> str:
        """A tuple without its brackets, or any other expression."""
        return ", ".join(map(self.visit, node.elts)) if isinstance(node, ast.Tuple) else str(self.visit(node))

    def counting(self, node: ast.expr) -> str | None:
        """0, …, n − 1 for `range(n)`."""
        if not (isinstance(node, ast.Call) and _is_range(node) and len(node.args) in (1, 2)):
            return None
        limits = self._get_sum_prod_range(ast.comprehension(ast.Name("_"), node, [], 0))
        return rf"{limits[0]}, \dots, {limits[1]}" if limits else None

    def _entrywise(self, sign: str = r"\odot") -> str:
        self.entrywise_signs[sign] = None
        return sign

    def _scripted(self, node: ast.expr, sub: str = "", sup: str = "") -> str:
        row: Row = parse(self.visit(node))
        is_simple = isinstance(node, ast.Name | ast.Constant | ast.Subscript) and not is_compound(row)
        if len(row) > 1 or not (is_simple or (sup and isinstance(row[0], Fence))):
            row = (Fence("(", row, ")"),)
        return as_latex(scripted(row, parse(sub), parse(sup)))

    def _kind(self, node: ast.expr) -> str:
        """Which product an expression is: "matrix", "entrywise", "scaled", or none."""
        match node:
            case ast.BinOp(left, ast.Mult(), right):
                return "scaled" if _is_scalar(left, self.scalars) or _is_scalar(right, self.scalars) else "entrywise"
            case ast.BinOp(_, ast.Div(), right) if not _is_scalar(right, self.scalars):
                return "entrywise"
            case ast.BinOp(op=ast.MatMult()):
                return "matrix"
            case ast.Call(keywords=[]) if _as_function(node)[0] in ("solve", "outer", "dot", "matmul"):
                return "matrix"
        return ""

    def _factor(self, node: ast.expr, within: str, is_first: bool) -> str:
        latex, kind = str(self.visit(node)), self._kind(node)
        is_signed = isinstance(node, ast.UnaryOp) and is_first and within != "entrywise"
        is_loose = isinstance(node, ast.IfExp) or (is_compound(parse(latex)) and not is_signed)
        if kind:
            is_loose = "entrywise" in (kind, within) or (not is_first and (within == "matrix" or latex[0] == "-"))
        return _brackets(latex) if is_loose else latex

    def _product(self, left: ast.expr, right: ast.expr, kind: str, sign: str = "") -> str:
        first, second = self._factor(left, kind, True), self._factor(right, kind, False)
        rows = parse(first), parse(second)
        are_words = any(isinstance(nucleus(end), Text) for end in (rows[0][-1], rows[1][0]))
        sign = sign or (r"\cdot" if second[0].isdigit() else r"\," if are_words else "")
        return f"{first} {sign} {second}"

    def visit_BinOp(self, node: ast.BinOp) -> str:
        if kind := self._kind(node):
            sign = (
                self._entrywise(r"\oslash" if isinstance(node.op, ast.Div) else r"\odot") if kind == "entrywise" else ""
            )
            return self._product(node.left, node.right, kind, sign)
        if isinstance(node.op, ast.Pow):
            exponent = self.visit(node.right)
            if not _is_scalar(node, self.scalars):
                exponent = f"{self._entrywise()} {self._factor(node.right, 'entrywise', False)}"
            return self._scripted(node.left, sup=exponent)
        return str(super().visit_BinOp(node))

    def visit_Name(self, node: ast.Name) -> str:
        return r"\_" if node.id == "_" else as_latex(name_row(node.id))

    def visit_Constant(self, node: ast.Constant) -> str:
        if isinstance(node.value, float) and isfinite(node.value):
            return as_latex(decimal(node.value, digits=15))
        return as_latex((Text(repr(node.value)),)) if isinstance(node.value, str) else str(super().visit_Constant(node))

    def visit_Attribute(self, node: ast.Attribute) -> str:
        if _is_module(node.value):
            return r"\infty" if node.attr == "inf" else self.visit_Name(ast.Name(node.attr))
        if node.attr == "T":
            return self._scripted(node.value, sup=chosen_notation().transpose)
        return self._applied(node.attr, [self.visit(node.value)])

    def visit_Slice(self, node: ast.Slice) -> str:
        parts = (node.lower, node.upper, node.step) if node.step else (node.lower, node.upper)
        return ":".join(self.visit(part) if part else "" for part in parts)

    def visit_Subscript(self, node: ast.Subscript) -> str:
        self.has_indices = True
        return self._scripted(node.value, sub=self.bare(node.slice))

    def _applied(self, name: str, arguments: list[str]) -> str:
        return as_latex((Text(_OPERATOR_NAMES.get(name, name), r"\operatorname"),)) + _brackets(", ".join(arguments))

    def _notation(self, name: str, arguments: list[ast.expr]) -> str | None:
        match name, arguments:
            case "inv" | "pinv" | "transpose", [matrix]:
                marks = {"inv": "-1", "pinv": "+", "transpose": chosen_notation().transpose}
                return self._scripted(matrix, sup=marks[name])
            case "matrix_power", [matrix, exponent]:
                return self._scripted(matrix, sup=self.visit(exponent))
            case "solve", [matrix, right]:
                return self._product(ast.Call(ast.Name("inv"), [matrix], []), right, "matrix")
            case "dot" | "matmul", [left, right]:
                return self._product(left, right, "matrix")
            case "outer", [left, right]:
                return self._product(left, ast.Attribute(right, "T"), "matrix")
            case "norm", [inner]:
                return rf"\left\| {self.visit(inner)} \right\|"
            case "eye" | "identity" | "ones" | "zeros", [size]:
                sides = size.elts if isinstance(size, ast.Tuple) else [size]
                letter = {"ones": r"\mathbf{1}", "zeros": r"\mathbf{0}"}.get(name, "I")
                return letter + "_{" + r" \times ".join(self._factor(side, "scaled", True) for side in sides) + "}"
            case _, [inner] if name in _ENTRYWISE and name != "abs" and not _is_scalar(inner, self.scalars):
                marked = Script((Text(name, r"\operatorname"),), (self._entrywise(),))
                return as_latex((marked,)) + _brackets(self.visit(inner))
            case ("sqrt" | "abs", [_]) | ("sum" | "prod", [ast.GeneratorExp()]) | ("array", [ast.List()]):
                return str(super().visit_Call(ast.Call(ast.Name(name), arguments, [])))
        return None

    def visit_Call(self, node: ast.Call) -> str:
        name, arguments = _as_function(node)
        if not name or any(keyword.arg is None for keyword in node.keywords):
            return str(self.generic_visit(node))
        if not node.keywords and (latex := self._notation(name, arguments)):
            return latex
        keywords = [f"{as_latex((Text(str(k.arg)),))} = {self.visit(k.value)}" for k in node.keywords]
        shown = [*map(self.visit, arguments), *keywords]
        if len(name) == 1:
            return name + _brackets(", ".join(shown))
        return self._applied(name, shown)
