"""latexify-py's expressions, extended so that numpy's linear algebra prints as what it computes.

A vector prints as a column. Where the right notation depends on a rank that is not known, `generic_visit` raises.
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
from symeig.write.ranks import ENTRYWISE, MATRIX, SCALAR, VECTOR, Ranks, as_function, elements, is_module

_OPERATOR_NAMES = {"trace": "tr", "expm": "exp", "real": "Re", "imag": "Im"}


def _transposed(node: ast.expr) -> ast.expr:
    return ast.Attribute(node, "T")


def _is_transposed(node: ast.expr) -> bool:
    """Whether the author wrote `.T`, under a sign or a factor perhaps."""
    match node:
        case ast.UnaryOp(_, inner) | ast.BinOp(_, ast.Mult(), inner):
            return _is_transposed(inner)
    return as_function(node)[0] == "transpose"


def _brackets(latex: str) -> str:
    return rf"\left( {latex} \right)"


class NumpyNotation(ExpressionCodegen):  # type: ignore[misc]  # latexify ships no types
    def __init__(self, ranks: Ranks) -> None:
        super().__init__(use_math_symbols=True)
        self.rank = ranks.of
        self.entrywise_signs: dict[str, None] = {}
        self.remarks: dict[str, None] = {}

    def bare(self, node: ast.expr) -> str:
        """A tuple without its brackets, or any other expression."""
        return ", ".join(map(self.visit, elements(node)))

    def counting(self, node: ast.expr) -> str | None:
        """0, …, n − 1 for `range(n)`."""
        name, arguments = as_function(node)
        if name != "range" or len(arguments) not in (1, 2):
            return None
        limits = self._get_sum_prod_range(ast.comprehension(ast.Name("_"), node, [], 0))
        return rf"{limits[0]}, \dots, {limits[1]}" if limits else None

    def _entrywise(self, sign: str = r"\odot") -> str:
        self.entrywise_signs[sign] = None
        return sign

    def _scripted(self, node: ast.expr, sub: str = "", sup: str = "") -> str:
        row: Row = parse(self.visit(node))
        is_simple = isinstance(node, ast.Name | ast.Constant | ast.Subscript) and not is_compound(row)
        is_simple &= not (sub and isinstance(node, ast.Name) and node.id.endswith("_T"))  # the rows of Vᵀ, not of V
        if len(row) > 1 or not (is_simple or (sup and isinstance(row[0], Fence))):
            row = (Fence("(", row, ")"),)
        return as_latex(scripted(row, parse(sub), parse(sup)))

    def _kind(self, node: ast.expr) -> str:
        """Which product an expression is: "matrix", "entrywise", "scaled", or none."""
        name, arguments = as_function(node)
        match node:
            case ast.BinOp(left, ast.Mult(), right):
                return "scaled" if SCALAR in (self.rank(left), self.rank(right)) else "entrywise"
            case ast.BinOp(_, ast.Div(), right) if self.rank(right) != SCALAR:
                return "entrywise"
        is_product = name in ("solve", "outer", "dot", "inner", "matmul") and len(arguments) == 2
        return "matrix" if is_product and not getattr(node, "keywords", ()) else ""

    def _factor(self, node: ast.expr, within: str, is_first: bool) -> str:
        latex, kind = str(self.visit(node)), self._kind(node)
        is_signed = isinstance(node, ast.UnaryOp) and is_first and within != "entrywise"
        is_loose = isinstance(node, ast.IfExp) or (is_compound(parse(latex)) and not is_signed)
        if kind:
            is_loose = "entrywise" in (kind, within) or (not is_first and (within == "matrix" or latex[0] == "-"))
            is_loose |= kind == "matrix" and self.rank(node) == SCALAR  # or (xᵀy)A would read as xᵀ(yA)
        return _brackets(latex) if is_loose else latex

    def _product(self, left: ast.expr, right: ast.expr, kind: str, sign: str = "") -> str:
        return self._beside(self._factor(left, kind, True), self._factor(right, kind, False), sign)

    def _beside(self, first: str, second: str, sign: str = "") -> str:
        rows = parse(first), parse(second)
        are_words = any(isinstance(nucleus(end), Text) for end in (rows[0][-1], rows[1][0]))
        sign = sign or (r"\cdot" if second[0].isdigit() else r"\," if are_words else "")
        return f"{first} {sign} {second}"

    def _row(self, node: ast.expr) -> str:
        """The left factor of a matrix product, where numpy takes a vector for a row."""
        match as_function(node):
            case _ if self.rank(node) == MATRIX:
                return self._factor(node, "matrix", True)
            case "transpose", [inner]:
                return self._row(inner) if self.rank(inner) == VECTOR else str(self.visit(node))
            case "matmul" | "dot", [left, right] if self.rank(right) == MATRIX and self.rank(left) != SCALAR:
                return self._beside(self._row(left), self._factor(right, "matrix", False))
        match node:
            case ast.BinOp(scale, ast.Mult(), inner) if self.rank(scale) == SCALAR:
                return self._beside(self._factor(scale, "scaled", True), self._row(inner))
            case ast.UnaryOp(ast.USub(), ast.Name() | ast.Attribute() as inner):
                return f"- {self._row(inner)}"
        if self.rank(node) != VECTOR:
            self.generic_visit(node)
        if isinstance(node, ast.Subscript) and self._is_row(node):
            return self._entries(node)
        return self._scripted(node, sup=chosen_notation().transpose)

    def _matmul(self, left: ast.expr, right: ast.expr) -> str:
        ranks = self.rank(left), self.rank(right)
        if SCALAR in ranks:
            return self._product(left, right, "scaled")
        # `x @ y.T` is a number if these are 1-D arrays, and a matrix if they are columns.
        if (ranks[1] == VECTOR and _is_transposed(right)) or (ranks == (VECTOR, None) and not _is_transposed(left)):
            self.generic_visit(right)
        if ranks == (VECTOR, MATRIX):
            return self._product(_transposed(right), left, "matrix")
        return self._beside(self._row(left), self._factor(right, "matrix", False))

    def visit_BinOp(self, node: ast.BinOp) -> str:
        if isinstance(node.op, ast.MatMult):
            return self._matmul(node.left, node.right)
        if (ranks := {self.rank(node.left), self.rank(node.right)}) == {VECTOR, MATRIX}:
            self.generic_visit(node)  # broadcasting has no notation
        if ranks == {MATRIX, None}:
            self.remarks["Unlike shapes are broadcast, as in numpy."] = None
        if kind := self._kind(node):
            sign = r"\oslash" if isinstance(node.op, ast.Div) else r"\odot"
            return self._product(node.left, node.right, kind, self._entrywise(sign) if kind == "entrywise" else "")
        if isinstance(node.op, ast.Pow):
            exponent = self.visit(node.right)
            if self.rank(node) != SCALAR:
                exponent = f"{self._entrywise()} {self._factor(node.right, 'entrywise', False)}"
            return self._scripted(node.left, sup=exponent)
        return str(super().visit_BinOp(node))

    def visit_Name(self, node: ast.Name) -> str:
        if node.id.endswith("_T") and node.id[:-2].isalpha():
            return self._scripted(ast.Name(node.id[:-2]), sup=chosen_notation().transpose)
        return r"\_" if node.id == "_" else as_latex(name_row(node.id))

    def visit_Constant(self, node: ast.Constant) -> str:
        if isinstance(node.value, float) and isfinite(node.value):
            return as_latex(decimal(node.value, digits=15))
        return as_latex((Text(repr(node.value)),)) if isinstance(node.value, str) else str(super().visit_Constant(node))

    def visit_Attribute(self, node: ast.Attribute) -> str:
        if is_module(node.value):
            return r"\infty" if node.attr == "inf" else self.visit_Name(ast.Name(node.attr))
        return self._notation(*as_function(node)) or self._applied(node.attr, [self.visit(node.value)])

    def visit_Slice(self, node: ast.Slice) -> str:
        parts = (node.lower, node.upper, node.step) if node.step else (node.lower, node.upper)
        return ":".join(self.visit(part) if part else "" for part in parts)

    def _is_row(self, node: ast.Subscript) -> bool:
        """`A[i]` or `A[i, :k]`, which is a row on paper and a vector in numpy."""
        return self.rank(node) == VECTOR and self.rank(elements(node.slice)[0]) == SCALAR

    def _entries(self, node: ast.Subscript) -> str:
        self.remarks["Indices are Python’s, and count from 0."] = None
        positions = elements(node.slice)
        if any(ast.unparse(part).endswith(("None", "newaxis")) for part in positions):
            self.generic_visit(node)
        return self._scripted(
            node.value, sub=self.bare(node.slice) + ", :" * (self._is_row(node) and not positions[1:])
        )

    def visit_Subscript(self, node: ast.Subscript) -> str:
        mark = parse(chosen_notation().transpose) if self._is_row(node) else ()
        return as_latex(scripted(parse(self._entries(node)), sup=mark))

    def _applied(self, name: str, arguments: list[str]) -> str:
        return as_latex((Text(_OPERATOR_NAMES.get(name, name), r"\operatorname"),)) + _brackets(", ".join(arguments))

    def _notation(self, name: str, arguments: list[ast.expr]) -> str | None:
        ranks = [self.rank(argument) for argument in arguments]
        match name, arguments:
            case "copy" | "transpose", [same] if name == "copy" or ranks[0] in (SCALAR, VECTOR):
                return self._factor(same, "entrywise", False)
            case "inv" | "pinv" | "transpose", [matrix]:
                marks = {"inv": "-1", "pinv": "+", "transpose": chosen_notation().transpose}
                return self._scripted(matrix, sup=marks[name])
            case "matrix_power", [matrix, exponent]:
                return self._scripted(matrix, sup=self.visit(exponent))
            case "solve", [matrix, right]:
                return self._product(ast.Call(ast.Name("inv"), [matrix], []), right, "matrix")
            case "dot" | "matmul", [left, right]:
                return self._matmul(left, right)
            case "inner", [left, right] if ranks[1] is not None:
                return self._matmul(left, _transposed(right) if ranks[1] == MATRIX else right)
            case "outer", [left, right] if MATRIX not in ranks:
                row = self._row(right) if ranks[1] == VECTOR else self.visit(_transposed(right))
                return self._beside(self._factor(left, "matrix", True), row)
            case "kron", [left, right] if ranks[0] == ranks[1]:
                return self._product(left, right, "entrywise", r"\otimes")
            case "inner" | "outer" | "kron", _:
                self.generic_visit(ast.Name(name))
            case "norm", [inner]:
                return rf"\left\| {self.visit(inner)} \right\|" + "_F" * (ranks[0] == MATRIX)
            case "array", [ast.List(entries)] if ranks == [VECTOR]:
                return self._notation(name, [ast.List([ast.List([entry]) for entry in entries])])
            case "eye" | "identity" | "ones" | "zeros", [size]:
                sides = elements(size)
                letter = {"ones": r"\mathbf{1}", "zeros": r"\mathbf{0}"}.get(name, "I")
                if any(as_function(side)[0] == "len" or ".shape" in ast.unparse(side) for side in sides):
                    return letter  # on paper it has the size that fits
                return letter + "_{" + r" \times ".join(self._factor(side, "scaled", True) for side in sides) + "}"
            case _, [inner] if name in ENTRYWISE and ranks[0] != SCALAR and (name != "abs" or ranks[0] == MATRIX):
                marked = Script((Text(name, r"\operatorname"),), (self._entrywise(),))
                return as_latex((marked,)) + _brackets(self.visit(inner))
            case ("sqrt" | "abs", [_]) | ("sum" | "prod", [ast.GeneratorExp()]) | ("array", [ast.List()]):
                return str(super().visit_Call(ast.Call(ast.Name(name), arguments, [])))
        return None

    def visit_Call(self, node: ast.Call) -> str:
        name, arguments = as_function(node)
        if not name or any(keyword.arg is None for keyword in node.keywords):
            return str(self.generic_visit(node))
        if not node.keywords and (latex := self._notation(name, arguments)):
            return latex
        keywords = [f"{as_latex((Text(str(k.arg)),))} = {self.visit(k.value)}" for k in node.keywords]
        shown = [*map(self.visit, arguments), *keywords]
        if len(name) == 1:
            return name + _brackets(", ".join(shown))
        return self._applied(name, shown)
