"""A numpy function as a typeset algorithm, or as its source where that cannot be done faithfully."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from symeig.core.term import Term
from symeig.notation.parse import parse
from symeig.proof.entries import Algorithm
from symeig.write.outline import Listing, Math, Phrase, Styled
from symeig.write.phrases import prose, sentence, separated
from symeig.write.ranks import Ranks
from symeig.write.terminal import printable

if TYPE_CHECKING:
    from symeig.write.numpy_notation import NumpyNotation

_Lines = Iterator[tuple[int, Phrase]]


def _keyword(word: str) -> Styled:
    return Styled(word, "bold")


class _Statements:
    def __init__(self, notation: NumpyNotation) -> None:
        self.notation = notation

    def math(self, *parts: ast.expr | str) -> Math:
        return Math(parse(" ".join(part if isinstance(part, str) else self.notation.bare(part) for part in parts)))

    def loop(self, node: ast.For) -> Phrase:
        values = self.notation.counting(node.iter)
        return _keyword("for"), " ", self.math(node.target, *(("=", values) if values else (r"\in", node.iter)))

    def block(self, body: list[ast.stmt], depth: int) -> _Lines:
        for node in body:
            yield from self.statement(node, depth)

    def branches(self, node: ast.If, depth: int, word: str = "if") -> _Lines:
        yield depth, (_keyword(word), " ", self.math(node.test), " ", _keyword("then"))
        yield from self.block(node.body, depth + 1)
        match node.orelse:
            case [ast.If() as other]:
                yield from self.branches(other, depth, "else if")
            case [_, *_]:
                yield depth, (_keyword("else"),)
                yield from self.block(node.orelse, depth + 1)

    def statement(self, node: ast.stmt, depth: int) -> _Lines:
        match node:
            case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                pass
            case ast.Expr(value):
                yield depth, (self.math(value),)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                yield depth, (self.math(target, r"\gets", value),)
            case ast.AugAssign(target, operator, value):
                yield depth, (self.math(target, r"\gets", ast.BinOp(target, operator, value)),)
            case ast.Return(value):
                yield depth, (_keyword("return"), *((" ", self.math(value)) if value else ()))
            case ast.Break() | ast.Continue():
                yield depth, (_keyword(ast.unparse(node)),)
            case ast.For(ast.Name("_"), ast.Call(ast.Name("range"), [times]), orelse=[]):
                yield depth, (_keyword("repeat"), " ", self.math(times), " ", _keyword("times"))
                yield from self.block(node.body, depth + 1)
            case ast.For(orelse=[]) | ast.While(orelse=[]):
                head = self.loop(node) if isinstance(node, ast.For) else (_keyword("while"), " ", self.math(node.test))
                yield depth, (*head, " ", _keyword("do"))
                yield from self.block(node.body, depth + 1)
            case ast.If():
                yield from self.branches(node, depth)
            case _:
                self.notation.generic_visit(node)


def _typeset(caption: Phrase, source: str, symbols: Iterable[Term]) -> Listing | None:
    """The algorithm, unless some of it has no notation."""
    from latexify.exceptions import LatexifyError

    from symeig.write.numpy_notation import NumpyNotation

    try:
        function = ast.parse(source).body[0]
        if not isinstance(function, ast.FunctionDef) or function.args.vararg or function.args.kwarg:
            return None
        statements = _Statements(NumpyNotation(Ranks(function, symbols)))
        names = [ast.Name(arg.arg) for arg in ast.walk(function.args) if isinstance(arg, ast.arg)]
        inputs = [(0, (_keyword("input"), " ", statements.math(ast.Tuple([*names]))))] if names else []
        return Listing(caption, (*inputs, *statements.block(function.body, 0)), legend=_legend(statements.notation))
    except (LatexifyError, SyntaxError):
        return None


def _source(function: Callable[..., Any]) -> str:
    try:
        lines = textwrap.dedent(inspect.getsource(function)).expandtabs(4).splitlines()
    except (OSError, TypeError):
        return ""
    return "\n".join(map(printable, lines))


def _legend(notation: NumpyNotation) -> Phrase:
    signs = [(Math((sign,)),) for sign in notation.entrywise_signs]
    entrywise = ("Operations marked ", *separated(signs, " or "), " act entry by entry.") if signs else ()
    return separated([entrywise, *((remark,) for remark in notation.remarks)], " ")


def listing(algorithm: Algorithm, number: int, symbols: Iterable[Term]) -> Listing:
    caption = (Styled(f"Algorithm {number}.", "bold"), " ", *sentence(prose(algorithm.caption)))
    if not (source := _source(algorithm.function)):
        name = getattr(algorithm.function, "__name__", "the function")
        return Listing(caption, legend=prose(f"The source of `{name}` is not available."))
    return (_typeset(caption, source, symbols) if find_spec("latexify") else None) or Listing(caption, source=source)
