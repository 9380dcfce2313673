"""The tree of one side of a relation, as written."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark.lexer import Lexer

from symeig.read.errors import MAX_SCRIPTS, Unread
from symeig.read.notation.brackets import flat, paired
from symeig.read.notation.tokens import PRIME, PRIMED, TOP, Run, Token, spelled


class Node(NamedTuple):
    """A sum holds products, whose text is their sign. A product holds factors, which alone have scripts."""

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()
    scripts: Run = ()

    def script(self, mark: str) -> Run:
        for script in self.scripts:
            if script.text == mark:
                return script.inner
        return ()

    def is_plain(self, text: str) -> bool:
        """Whether it is this letter or number, with no script."""
        return self.text == text and not self.scripts and self.kind in ("NAME", "NUMBER")

    @property
    def bare(self) -> "Node":
        return Node(*self[:3]) if self.scripts else self

    @property
    def is_name(self) -> bool:
        return self.kind in ("NAME", "MACRO", "WORD")

    @property
    def is_bracket(self) -> bool:
        return self.kind == "group" and self.text in ("(", "[", r"\{")

    @property
    def factors(self) -> tuple["Node", ...]:
        """The factors of a sum that is one product with no minus. Of any other, none."""
        return self.parts[0].parts if self.kind == "sum" and len(self.parts) == 1 and not self.parts[0].text else ()

    @property
    def lone(self) -> "Node | None":
        return self.factors[0] if len(self.factors) == 1 else None

    @property
    def items(self) -> tuple["Node", ...]:
        """What commas part inside a bracket."""
        return self.parts[0].parts if self.parts[0].kind == "list" else self.parts

    def walk(self) -> Iterator["Node"]:
        return iter(_walked(self) if self.parts else (self,))


@lru_cache(maxsize=8192)
def _walked(root: Node) -> tuple[Node, ...]:
    found, waiting = [], [root]
    while waiting:
        found.append(node := waiting.pop())
        waiting += node.parts[::-1]
    return tuple(found)


_NEEDS_OPERAND = (r"\sum", r"\int", r"\cdot", r"\times")  # so a minus after one is a factor
_MINUS_ONE = Node("group", "(", (Node("sum", "", (Node("product", "-", (Node("NUMBER", "1"),)),)),))


def arguments_in(bracket: Node) -> tuple[Node, ...]:
    """Its items, with x₁, …, xₙ as one column."""
    items = bracket.items
    texts = [item.lone.text if item.lone else "" for item in items]
    if texts.count(r"\dots") != 1 or not 0 < (dots := texts.index(r"\dots")) < len(items) - 1:
        return items
    start = dots - 1 - (dots > 1 and texts[dots - 2] == texts[dots - 1])
    column = Node("group", "[", (Node("list", "", items[start : dots + 2]),), (Token("SCRIPT", "^", (TOP,)),))
    return *items[:start], Node("sum", "", (Node("product", "", (column,)),)), *items[dots + 2 :]


def _nodes(children: list[Any]) -> tuple[Node, ...]:
    return tuple(child for child in children if isinstance(child, Node))


class _Builder(lark.Transformer[Any, Node]):
    def __default__(self, rule: str, children: list[Any], meta: Any) -> Any:
        if rule.startswith("_"):
            return lark.Tree(rule, children)
        marks = " ".join(child.value.text for child in children if not isinstance(child, Node))
        return Node(str(rule), marks, _nodes(children))

    def sum(self, children: list[Any]) -> Node:
        summands, is_negative = list[Node](), False
        for child in children:
            if isinstance(child, Node) and is_negative and summands and summands[-1].parts[-1].text in _NEEDS_OPERAND:
                summands[-1] = summands[-1]._replace(parts=(*summands[-1].parts, _MINUS_ONE, *child.parts))
            elif isinstance(child, Node):
                summands.append(child._replace(text="-" * is_negative))
            is_negative = not isinstance(child, Node) and is_negative != (child.value.text == "-")
        return Node("sum", "", tuple(summands))

    def factor(self, children: list[Any]) -> Node:
        primary: Node = children[0]
        if len(children) > MAX_SCRIPTS + 1:
            raise Unread(f"a factor has more than {MAX_SCRIPTS} scripts")
        return primary._replace(scripts=tuple(child.value for child in children[1:]))

    def leaf(self, children: list[Any]) -> Node:
        return Node(children[0].type, children[0].value.text)

    def command(self, children: list[Any]) -> Node:
        return Node(children[0].type, children[0].value.text, _nodes(children))

    def matrix(self, children: list[Any]) -> Node:
        return Node("matrix", children[0].value.text, _nodes(children))

    def group(self, children: list[Any]) -> Node:
        opening, inside, closing = children[0].value.text, children[1], children[2].value.text
        if opening + closing in ("(]", "[)"):
            raise Unread(f"`{opening}` is closed by `{closing}`")
        if opening == "|" and (inner := inside.lone) and (inner.kind, inner.text, inner.scripts) == ("group", "|", ()):
            return Node("group", r"\|", inner.parts)
        return Node("group", opening, (inside,))


class _Feeder(Lexer):
    def __init__(self, configuration: Any) -> None:
        pass

    def lex(self, tokens: Run) -> Iterator[lark.Token]:  # type: ignore[override]
        for token, following in zip(tokens, (*tokens[1:], None), strict=False):
            if not (token.kind == "ROW" and following and following.kind == "END"):
                fed = lark.Token(token.kind, token.text)
                fed.value = token
                yield fed


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return lark.Lark(grammar, start="list", parser="lalr", lexer=_Feeder, transformer=_Builder())


def _complaint(tokens: Run, kind: str, text: str) -> str:
    if not tokens:
        return "a side is missing"
    if kind == "STRAY":
        return f"the bracket `{text}` has no partner"
    if kind == "$END":
        return f"`{spelled(tokens[-6:])}` breaks off"
    return f"the words `{text}` stand inside the formula" if kind == "TEXT" else f"symeig does not read `{text}` here"


@lru_cache(maxsize=8192)
def parse(tokens: Run) -> Node:
    """The tree of tokens whose brackets are paired."""
    if "#" in spelled(tokens):  # it marks the place of an index in the key of a name
        raise Unread("symeig does not read `#`")
    try:
        tree: Any = _parser().parse(tokens)
    except lark.UnexpectedToken as error:
        raise Unread(_complaint(tokens, error.token.type, str(error.token))) from None
    return tree  # type: ignore[no-any-return]


def parse_script(tokens: Run) -> Node:
    return parse(flat(paired([PRIMED if token == PRIME else token for token in tokens])))
