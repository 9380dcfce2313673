"""The author's macros: reading their definitions and expanding them. Expansion only moves text about."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from symeig.read.errors import MAX_FORMULA_TOKENS, MAX_MACRO_TOKENS, Unread
from symeig.read.text.tex import Piece, Stream, commands, pieces, text_of

DEFINERS = commands("newcommand renewcommand providecommand DeclareRobustCommand def gdef edef let")
DEFINERS |= commands("DeclareMathOperator DeclarePairedDelimiter")
# What these names mean nearly everywhere, for a document that gets them from a package or a file out of reach.
_CUSTOMARY = r"""
\def\R{\mathbb{R}} \def\RR{\mathbb{R}} \def\reals{\mathbb{R}} \def\Reals{\mathbb{R}} \def\N{\mathbb{N}}
\def\T{\top} \def\transpose{\top} \def\trans{\top} \def\tran{\top} \def\inv{^{-1}} \def\half{\frac12}
\DeclarePairedDelimiter\norm\lVert\rVert \DeclarePairedDelimiter\abs\lvert\rvert
\def\mtx#1{\mathbf{#1}} \def\mat#1{\mathbf{#1}} \def\matr#1{\mathbf{#1}} \def\vect#1{\mathbf{#1}} \def\vb#1{\mathbf{#1}}
\def\pdv#1#2{\frac{\partial#1}{\partial#2}} \def\dv#1#2{\frac{d#1}{d#2}}
\def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}} \def\Id{I} \def\space{\;}
\def\dd{d} \def\nn{} \def\eps{\epsilon} \def\grad{\nabla}
"""


class Macro(NamedTuple):
    body: list[Piece]
    arity: int = 0
    default: list[Piece] | None = None  # of the first argument, which is then optional
    starred: bool = False  # takes a star or a size first, as \norm*{x} does


def definition(command: str, stream: Stream) -> tuple[str, Macro]:
    """The name and the macro that a defining command gives. The stream is left after the definition."""
    stream.accept("*")
    name = text_of(stream.argument()).strip()
    if command == r"\let":
        stream.accept("=")
        return name, Macro([Piece(r"\primitive", 0), *stream.argument()])
    if command == r"\DeclareMathOperator":
        return name, Macro([*pieces(r"\operatorname{"), *stream.argument(), Piece("}", 0)])
    if command == r"\DeclarePairedDelimiter":
        left, right = stream.argument(), stream.argument()
        return name, Macro([*pieces(r"\left"), *left, *pieces(r"#1\right"), *right], 1, starred=True)
    if command.endswith("def"):
        count = text_of(stream.until("{")).count("#")
        return name, Macro(stream.until("}"), min(count, 9))
    digits = text_of(stream.optional() or []).strip()
    default = stream.optional()
    return name, Macro(stream.argument(), int(digits) if digits in tuple("123456789") else 0, default)


def _definitions(run: list[Piece]) -> Iterator[tuple[str, str, Macro]]:
    stream = Stream(run)
    while stream:
        if (command := stream.pop().text) in DEFINERS:
            yield command, *definition(command, stream)


@cache
def _customary() -> dict[str, Macro]:
    return {name: macro for _, name, macro in _definitions(pieces(_CUSTOMARY))}


class Macros:
    """The macros in force. Those of directives are `fixed`: the document cannot change them."""

    def __init__(self) -> None:
        self.table = dict(_customary())
        self._customary, self._fixed, self._spent = set(self.table), set[str](), 0

    def define(self, command: str, name: str, macro: Macro, *, fixed: bool = False) -> None:
        is_taken = name in self.table and command == r"\providecommand" and name not in self._customary
        if is_taken or (name in self._fixed and not fixed):
            return
        if command == r"\let":
            macro = self.table.get(macro.body[-1].text, macro)
        self.table[name] = macro
        self._customary.discard(name)
        if fixed:
            self._fixed.add(name)

    def release(self, name: str) -> None:
        """Let a name that has only its customary meaning stand for a symbol."""
        if name in self._customary:
            self.table.pop(name, None)

    def learn(self, run: list[Piece]) -> None:
        """Take in the definitions among these pieces."""
        for found in _definitions(run):
            self.define(*found)

    def expand(self, run: list[Piece], *, fixed: bool = False) -> list[Piece]:
        """The pieces with macros expanded and definitions taken in. What a macro adds has the place of its call."""
        stream, done, spent = Stream(run), [], 0
        while stream:
            piece = stream.pop()
            if piece.text in DEFINERS:
                self.define(piece.text, *definition(piece.text, stream), fixed=fixed)
            elif piece.text == r"\primitive" and stream:
                done.append(stream.pop())
            elif (macro := self.table.get(piece.text)) is None:
                done.append(piece)
            else:
                body = filled(macro, stream, piece.at)
                spent += len(body) + 1
                self._spent += len(body) + 1
                if spent > MAX_FORMULA_TOKENS or self._spent > MAX_MACRO_TOKENS:
                    raise Unread(f"the macro `{piece.text}` expands without end, or past the limit on expansion")
                stream.push(body)
        return done


def filled(macro: Macro, stream: Stream, at: int) -> list[Piece]:
    """The body of a macro, with the arguments that follow in the stream."""
    if macro.starred and not stream.accept("*"):
        stream.optional()
    arguments = []
    if macro.default is not None:
        given = stream.optional()
        arguments.append([Piece(piece.text, at) for piece in macro.default] if given is None else given)
    arguments += [stream.argument() for _ in range(macro.arity - len(arguments))]
    by_digit = {str(number): argument for number, argument in enumerate(arguments, 1)}
    body: list[Piece] = []
    previous = ""
    for text, _ in macro.body:
        if previous == "#" and text in by_digit and len(body) <= MAX_FORMULA_TOKENS:
            body[-1:] = by_digit[text]
        else:
            body.append(Piece(text, at))
        previous = text
    return body
