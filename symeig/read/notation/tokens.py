"""The tokens that the grammar reads, and what each TeX command is among them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple, TypeAlias

from symeig.notation import glyphs
from symeig.notation.tables import FUNCTION_NAMES
from symeig.read.text.tex import commands


class Token(NamedTuple):
    kind: str
    text: str  # one spelling for all that print alike
    inner: tuple["Token", ...] = ()  # of a script
    at: int = 0  # of a relation sign alone, so that equal runs of other tokens compare equal


Run: TypeAlias = tuple[Token, ...]

TOP = Token("OP", r"\top")
PRIME = Token("OP", r"\prime")
PRIMED = Token("SCRIPT", "^", (PRIME,))
STAR = Token("OP", "*")
SPACE = Token("OP", r"\;")  # inside square brackets, where it may part the blocks of a row
BLANK = Token("OP", r"\phantom{0}")  # an empty cell of a matrix
MINUS = Token("SIGN", "-")
SET, ASKED = (Token("TEXT", "set"),), (Token("TEXT", "?"),)  # over an equals sign
EXPLAINED = (Token("TEXT", "since"),)  # in a relation sign: a note in the formula gives a reason for it
COUNT = Token("NAME", "T", (Token("TEXT", "count"),))  # in an exponent, where it is no transposition
UNITS = (r"\mathrm{i}", r"\mathrm{j}", r"\imath", r"\jmath")


def _table(kind: str, spellings: dict[str, str]) -> dict[str, Token]:
    return {word: Token(kind, text) for text, others in spellings.items() for word in (text, *others.split())}


_SPELLINGS = {"Tr": "tr", "trace": "tr", "Trace": "tr", "Diag": "diag", "ln": "log"}
FUNCTIONS = {name: _SPELLINGS.get(name, name) for name in (*FUNCTION_NAMES, "max", "min")}
OF_MATRICES = frozenset(name for name, function in FUNCTION_NAMES.items() if function.takes in ("square", "matrix"))
OPTIMA = ("argmin", "argmax")
OPERATOR_WORDS = frozenset({*glyphs.FUNCTIONS.values(), *OPTIMA})  # never the name of a value
DEFINING = frozenset({":=", "=:"})
CHECKED = DEFINING | {"=", "<", ">", r"\equiv"} | commands("le ge ne succ succeq prec preceq")
PLAIN = (
    _table("SIGN", {"+": "", "-": ""})
    | _table("COMMA", {",": "", ";": ""})
    | _table("OPEN", {"(": r"\lparen", "[": r"\lbrack", r"\{": r"\lbrace", r"\langle": ""})
    | _table("CLOSE", {")": r"\rparen", "]": r"\rbrack", r"\}": r"\rbrace", r"\rangle": ""})
    | _table("BAR", {"|": r"\vert \mid", r"\|": r"\Vert \parallel"})
    | {r"\lvert": Token("OPEN", "|"), r"\rvert": Token("CLOSE", "|")}
    | {r"\lVert": Token("OPEN", r"\|"), r"\rVert": Token("CLOSE", r"\|")}
    | _table("AMP", {"&": ""})
    | _table("ROW", {"\\\\": r"\cr \newline"})
    | _table("GAP", {r"\quad": r"\qquad \hfill"})
    | _table(
        "REL", {"=": "", "<": r"\lt", ">": r"\gt", r"\le": r"\leq \leqslant \leqq", r"\ge": r"\geq \geqslant \geqq"}
    )
    | _table("REL", {r"\ne": r"\neq", ":=": r"\coloneqq \coloneq \triangleq \doteq \defeq \eqdef", "=:": r"\eqqcolon"})
    | _table("REL", {r"\succeq": r"\succcurlyeq", r"\preceq": r"\preccurlyeq", r"\approx": r"\simeq \cong \approxeq"})
    | _table("REL", {r"\to": r"\rightarrow \longrightarrow", r"\gets": r"\leftarrow \longleftarrow"})
    | _table("REL", dict.fromkeys(commands("equiv succ prec sim propto in notin subset subseteq ll gg mapsto"), ""))
    | _table("REL", dict.fromkeys(commands("lesssim gtrsim"), ""))
    | _table("ARROW", {r"\implies": r"\Rightarrow \Longrightarrow \therefore \leadsto", r"\impliedby": r"\Leftarrow"})
    | _table("ARROW", {r"\iff": r"\Leftrightarrow \Longleftrightarrow \leftrightarrow \longleftrightarrow"})
    | _table("OP", {r"\cdot": r"\cdotp \bullet", r"\odot": r"\circ", "*": r"\ast \star", r"\top": r"\intercal"})
    | _table("OP", {r"\dots": r"\cdots \ldots \dotsb \dotsc \hdots \vdots \ddots", ":": r"\colon", "/": r"\div"})
    | _table("OP", {r"\nabla": r"\triangledown \bigtriangledown", r"\oslash": ""})
    | _table("OP", dict.fromkeys(commands("times otimes sum prod int lim partial prime dagger infty perp") | {"!"}, ""))
    | {r"\forall": Token("TEXT", "for all"), r"\exists": Token("TEXT", "for some"), r"\because": Token("TEXT", "since")}
    | _table("UNKNOWN", {r"\wedge": r"\land", r"\vee": r"\lor"})  # until they are seen to join relations
    | _table("OP", {r"\pm": "", r"\mp": ""})
    | {command: Token("WORD", name) for command, name in glyphs.FUNCTIONS.items() if name != "lim"}
    | {"\\" + name: Token("WORD", name) for name in (*FUNCTIONS, *OPTIMA) if name.lower() != "vec"}  # that is an arrow
    | {letter: Token("NAME", letter) for letter in (*glyphs.GREEK, *map(chr, (*range(65, 91), *range(97, 123))))}
)
ENDS_OPERAND = frozenset({"NAME", "MACRO", "NUMBER", "WORD", "CLOSE", "RBRACE", "END", "SCRIPT", "UNKNOWN"})


def spelled(run: Iterable[Token]) -> str:
    """The tokens as LaTeX."""
    return _spelled(tuple([token[:3] for token in run]))


@lru_cache(maxsize=4096)
def _spelled(run: tuple[tuple[str, str, Run], ...]) -> str:
    words: list[str] = []
    previous = "OPEN"
    for token in starmap(Token, run):
        text = token.text
        if token.kind == "SCRIPT":
            inside = spelled(token.inner).replace(" ", "") if len(token.inner) < 4 else spelled(token.inner)
            inside = spelled(token.inner) if "\\" in inside else inside
            text = "'" if token.inner == (PRIME,) else text + (inside if len(inside) == 1 else f"{{{inside}}}")
        elif token.kind == "WORD":
            text = rf"\operatorname{{{text}}}" if text in FUNCTIONS else rf"\mathrm{{{text}}}"
        elif token.kind == "TEXT":
            text = rf"\text{{{text}}}"
        if text in (r"\pm", r"\mp") and words and words[-1].strip() == "+":  # the lexer put it there
            words.pop()
        is_tight = previous in ("OPEN", "LBRACE") or token.kind in ("SCRIPT", "CLOSE", "COMMA", "LBRACE", "RBRACE")
        needs_space = bool(words) and text[:1].isalpha() and re.search(r"\\[A-Za-z]+$", words[-1]) is not None
        words.append(text if is_tight and not needs_space else " " + text)
        previous = token.kind
    return "".join(words)


@lru_cache(maxsize=4096)
def letter_of(name: str) -> str:
    """The letter under the fonts and accents of a name."""
    return name.rstrip("}'").rpartition("{")[2]


@lru_cache(maxsize=4096)
def is_bold(name: str) -> bool:
    return any(mark in name for mark in (r"\mathbf", r"\boldsymbol", r"\vec{", r"\underline"))


@lru_cache(maxsize=4096)
def is_capital(name: str) -> bool:
    letter = letter_of(name)
    return (letter.removeprefix(r"\Delta").strip() or letter).lstrip("\\")[:1].isupper()
