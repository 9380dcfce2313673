"""A row as one line of Unicode text."""

from symeig.notation.glyphs import (
    ACCENTS,
    BIG_OPERATORS,
    BINARY,
    BLACKBOARD,
    FONTS,
    FUNCTIONS,
    GLYPHS,
    OPENING,
    RELATIONS,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    VULGAR_FRACTIONS,
)
from symeig.notation.tree import (
    FRACTIONS,
    Command,
    Fence,
    Grid,
    Node,
    Row,
    Script,
    Text,
    bracketed,
    nucleus,
    separates,
    slashed,
    token,
)


def _script(mark: str, row: Row, small: dict[str, str]) -> tuple[str, bool]:
    """The script, and whether it is set in raised or lowered characters."""
    text = as_unicode(row, tight=True)
    if all(character in small for character in text):
        return "".join(small[character] for character in text), True
    is_enclosed = text[0] == "(" and text.find(")") == len(text) - 1
    return mark + (text if len(text) == 1 or is_enclosed else f"{{{text}}}"), False


def _scripted(node: Script) -> str:
    (sub, is_lowered), (sup, is_raised) = _script("_", node.sub, SUBSCRIPTS), _script("^", node.sup, SUPERSCRIPTS)
    if token(node) in BIG_OPERATORS or token(node) in FUNCTIONS:
        sub, sup = _script("_", node.sub, SUBSCRIPTS if "=" not in node.sub else {})[0], _script("^", node.sup, {})[0]
    elif is_raised and not is_lowered and sup in ("*", "′"):
        sub, sup = sup, sub
    is_fraction = isinstance(core := nucleus(node), Command) and core.name in FRACTIONS
    return as_unicode(bracketed(node.base) if is_fraction else node.base) + sub + sup


def _command(name: str, args: tuple[Row, ...]) -> str:
    text = as_unicode(args[-1])
    if name in ACCENTS:
        if len(text) > 1 and name == r"\overline":
            return f"conj({text})"
        return text[:1] + ACCENTS[name] + text[1:]
    if name == r"\sqrt":
        return "√" + (text if len(args[0]) == 1 and isinstance(args[0][0], str | Fence) else f"({text})")
    if name == r"\binom":
        return f"C({as_unicode(args[0])}, {text})"
    if name in FONTS and text in ("0", "1"):
        return "𝟎𝟏"[int(text)] if name != r"\mathrm" else text
    if name == r"\mathcal" and text == "N":
        return "𝒩"
    return BLACKBOARD.get(text, text) if name == r"\mathbb" else text


def _node(node: Node, tight: bool) -> str:
    match node:
        case str():
            return GLYPHS.get(node, node)
        case Text(text):
            return "".join(character if character.isprintable() else " " for character in text)
        case Command(name, args):
            return _command(name, args)
        case Fence(left, body, right):
            return GLYPHS.get(left, "") + as_unicode(body, tight=tight) + GLYPHS.get(right, "")
        case Script():
            return _scripted(node)
        case Grid(_, rows):
            return "[" + "; ".join(", ".join(map(as_unicode, row)) for row in rows) + "]"


def _is_word(node: Node) -> bool:
    core = nucleus(node)
    is_name = isinstance(core, Text) and len(core.text) > 1
    return is_name or token(node) in FUNCTIONS or token(node) in BIG_OPERATORS


def _needs_space(left: Node, left_text: str, right: Node) -> bool:
    """Whether two factors would run together, as a word or a written-out script does with what follows."""
    if separates(left) or separates(right) or token(left) in (*OPENING, "/") or token(right) in (")", "]", "/"):
        return False
    if isinstance(left, Script) and (_is_word(left) or "_" in left_text[-2:] or "^" in left_text[-2:]):
        return _is_word(left) or not isinstance(right, Fence)
    if isinstance(nucleus(right), Fence) or token(right) in OPENING:
        return False
    is_conjugate = isinstance(right, Command) and right.name == r"\overline" and len(as_unicode(right.args[0])) > 1
    return _is_word(left) or _is_word(right) or is_conjugate or left_text.endswith("}")


def _vulgar(node: Node) -> Node:
    if (
        isinstance(node, Command)
        and node.name in FRACTIONS
        and all(len(arg) == 1 and type(arg[0]) is str for arg in node.args)
    ):
        return VULGAR_FRACTIONS.get((token(node.args[0][0]), token(node.args[1][0])), node)
    return node


def as_unicode(row: Row, *, tight: bool = False) -> str:
    """The text of a row. A `tight` one, such as a script, has no spaces round its signs."""
    pieces: list[str] = []
    previous: Node | None = None
    for node in slashed(row if tight else tuple(map(_vulgar, row))):
        text, mark = _node(node, tight), token(node)
        if not tight and previous is not None:
            is_sign = separates(previous) or token(previous) in OPENING
            if mark in RELATIONS or (mark in BINARY and not is_sign and mark != r"\cdot"):
                text = f" {text} "
            elif mark in (",", ";"):
                text += " "
            elif _needs_space(previous, pieces[-1], node):
                text = " " + text
        elif previous is not None and _is_word(node) and pieces[-1].isalpha():
            text = " " + text
        pieces.append(text.lstrip(" ") if pieces and pieces[-1].endswith(" ") else text)
        previous = node
    return "".join(pieces)
