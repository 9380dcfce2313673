"""What the way in which formulas use a name shows: that it is transposed, divided by, called, and so on."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from symeig.read.notation.chance import operator_name
from symeig.read.notation.names import Name, is_count, is_transposition, slots, undeclared_reading
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import FUNCTIONS, MINUS, OF_MATRICES, is_bold, is_capital, letter_of
from symeig.read.prose.vocabulary import letters

_DIFFERENTIALS = (r"\partial", "d", r"\mathrm{d}", r"\delta")


class Use(NamedTuple):
    name: Name
    kind: str  # "array", "matrix", "scalar", "call", "factor" or "bare"
    why: str = ""
    is_firm: bool = False
    by: Name | None = None  # of a name that "varies", with what
    bracket: Node | None = None  # of a call


@lru_cache(maxsize=4096)
def name_of(factor: Node) -> Name | None:
    return undeclared_reading(factor)[0] if factor.is_name and factor.text not in FUNCTIONS else None


def is_adjoint(factor: Node) -> bool:
    """Whether a factor has an H above it that is unlikely to be a power, as that of γᴴ is."""
    is_number = factor.kind in ("OP", "NUMBER") or factor.text == "e" or factor.text in letters("scalar")
    raised = (script.inner for script in factor.scripts if script.text == "^")
    return not is_number and any(letter_of(run[-1].text) == "H" and run[:-1] in ((), (MINUS,)) for run in raised)


@lru_cache(maxsize=4096)
def _operations(factor: Node) -> Sequence[tuple[str, ...]]:
    """The superscripts that act on a factor, with "T" for each way to write a transposition."""
    scripts = undeclared_reading(factor)[1] if factor.is_name else factor.scripts
    raised = (script.inner for script in scripts if script.text == "^")
    marks = ((each[0].text, each[:-1] in ((), (MINUS,)) and is_transposition(each[-1:])) for each in raised)
    return [("T",) if is_turned or (text == "H" and is_adjoint(factor)) else (text,) for text, is_turned in marks]


def is_transposed(factor: Node) -> bool:
    return ("T",) in _operations(factor) and factor.kind != "OP" and factor.text != "e"


def _is_array_mark(node: Node) -> bool:
    is_fence = node.kind == "group" and not node.is_bracket
    is_word = node.kind == "WORD" and node.text in FUNCTIONS
    return (
        is_transposed(node)
        or is_fence
        or is_word
        or node.kind == "matrix"
        or is_bold(node.text)
        or node.text == r"\cdot"
    )


def is_plain(tree: Node) -> bool:
    """Whether nothing in a tree could make a number out of vectors or matrices."""
    return not any(map(_is_array_mark, tree.walk()))


def is_derivative(fraction: Node) -> bool:
    return all(part.factors and part.factors[0].text in _DIFFERENTIALS for part in fraction.parts)


@lru_cache(maxsize=4096)
def own_names(tree: Node) -> tuple[Name, ...]:
    """The names in a tree, without those that are arguments of a call."""
    return tuple(_own_names(tree))


def _own_names(tree: Node) -> Iterator[Name]:
    for place, part in enumerate(tree.parts):
        before = tree.parts[place - 1] if place and tree.kind == "product" else None
        if name := name_of(part):
            yield name
        elif not (before and before.is_name and part.is_bracket and _are_arguments(part)):
            yield from _own_names(part)


def _are_arguments(group: Node) -> bool:
    lone = group.items[0].lone
    is_plain_name = lone is not None and (lone.kind == "NUMBER" or lone.is_name) and not _operations(lone)
    return len(group.items) > 1 or is_plain_name or any(factor.text == "|" for factor in group.items[0].factors[1:-1])


def _as_arrays(inside: Node, why: str) -> Iterator[Use]:
    """The last factor of each term of what is transposed, or whose norm is taken."""
    for summand in inside.parts if inside.kind == "sum" else ():
        if (name := name_of(summand.parts[-1])) and not _operations(summand.parts[-1]):
            is_weight = not is_bold(name.base) and any(is_bold(factor.text) for factor in summand.parts)  # as in 𝐲a
            yield from [Use(name, "array", why, is_firm=len(summand.parts) == 1)] * (not is_weight)


def is_spectral(factor: Node, after: Node) -> bool:
    """Whether two factors are written like λᵢ(A + B), σₘₐₓ(A) or κ(A)."""
    if factor.text not in (r"\lambda", r"\sigma", r"\kappa") or after.text != "(" or len(after.items) > 1:
        return False
    word, has_matrix = "".join(t.text for t in factor.script("_")), any(is_capital(n.base) for n in own_names(after))
    has_matrix |= any(part.text in OF_MATRICES or is_transposition(part.script("^")) for part in after.walk()) and (
        word in ("max", "min")
    )
    exponents = (part.script("^") for part in after.walk() if part.text == "e")
    has_matrix |= any(is_capital(token.text) for run in exponents for token in run if token.kind == "NAME")
    return has_matrix and (
        word in ("", "2") if factor.text == r"\kappa" else word in ("max", "min") or is_count(factor.script("_"))
    )


def _shares_index(entry: Node, other: Node) -> bool:
    """Whether two factors are like Aᵢⱼ and xⱼ, or Aᵢⱼ and xᵢ."""
    return len(indices := slots(entry.script("_"), 2)) == 2 and other.script("_") in indices


def _in_product(factors: Sequence[Node]) -> Iterator[Use]:
    for place, factor in enumerate(factors):
        name, after = name_of(factor), factors[place + 1] if place + 1 < len(factors) else None
        if factor.kind == "WORD" and after and factor.text in OF_MATRICES:
            inside = list(own_names(after if after.is_bracket else Node("product", "", tuple(factors[place + 1 :]))))
            inside = inside or list(all_names(after) if factor.text.lower() == "diag" else ())  # as in diag(sin(x))
            is_written_out = any(node.kind == "matrix" for node in after.walk())
            is_summed = factor.text.lower() == "diag" and any(node.text == r"\sum" for node in after.walk())
            for each in (each for each in inside if not (is_summed and each.below)):
                if (len(inside) == 1 and not is_written_out) or is_capital(each.base):
                    yield Use(
                        each,
                        "matrix" if factor.text.lower() != "diag" else "array",
                        f"under {factor.text}",
                        len(inside) < 3,
                    )
        if after and operator_name(factor, after) == "Var" and factor.text != "V" and is_plain(after):
            yield from (Use(each, "varied", "it has a variance") for each in own_names(after))
        argument = after and (after.parts[0].lone if after.is_bracket else after)
        if after and argument and operator_name(factor, after) in ("E", "Var", "Cov") and (own := name_of(argument)):
            yield Use(own, "averaged")
        is_beside_power = factor == Node("NAME", "e") and any(
            other.text == "e" and other.script("^") and not is_transposition(other.script("^")) for other in factors
        )
        if is_beside_power or (factor.text in ("ln", "log") and argument == Node("NAME", "e")):
            yield Use(Name("e"), "euler")
        if after and letter_of(factor.text) in ("i", "j") and after.text == r"\omega":
            yield from (Use(each, "varied", "in an impedance") for each in filter(None, map(name_of, factors)))
        if name is None:
            continue
        if factor.is_plain("d") and not after:
            yield Use(name, "last")
        if factor.text == r"\sigma" and is_count(name.below):
            yield Use(name, "numbered")
        if name.above == (MINUS,):
            yield Use(Name(name.base), "minus")
        if after and is_spectral(factor, after) and (name.below or after.items[0].lone):
            matrices = (each for each in own_names(after) if is_capital(each.base))
            yield from (Use(each, "matrix", f"under {name.look}") for each in matrices)
        operations, before = _operations(factor), factors[place - 1] if place else None
        if before and before.text == r"\nabla" and (before.script("^") or factor.text == "f"):
            is_whole = not (operations or is_bold(name.base)) and (after is None or after.is_bracket)
            yield from [Use(name, "scalar", "under a gradient", is_firm=True)] * is_whole
        if after and after.is_bracket and not operations and _are_arguments(after):
            yield Use(name, "call", bracket=after.bare)
            continue
        yield Use(name, "bare")
        if len(factors) > 1 and not (after and after.is_bracket) and not (before and before.kind in ("OP", "FRAC")):
            yield Use(name, "factor")
        precedes_matrix = (
            after is not None and after.is_name and is_capital(after.text) and letter_of(after.text) != "I"
        )
        precedes_matrix = precedes_matrix and after is not None and not _shares_index(after, factor)
        if not is_capital(name.base) and (precedes_matrix or (is_transposed(factor) and after)):
            yield Use(name, "column" if is_transposed(factor) else "leading")
        elif before and not after and not operations and before.is_name and is_capital(before.text):
            yield Use(name, "column")
        if is_capital(name.base) and before and after and is_transposed(before) and before.bare == after.bare:
            yield Use(name, "matrix", "in a quadratic form", is_firm=True)
        is_entry = [token.text in "ijkl" for token in name.below if token.kind != "COMMA"] == [True, True]
        if is_entry and is_capital(name.base) and is_transposed(factor) and factor.scripts[0].text == "^":  # Aᵀᵢⱼ
            yield from (Use(Name(name.base), kind, "transposed", is_firm=True) for kind in ("bare", "matrix"))
        elif is_transposed(factor):
            yield from (Use(name, "array", "transposed", is_firm=True), Use(name, "transposed"))
        elif operations and not is_capital(name.base) and operations[0][0].isdigit():
            yield Use(name, "scalar", "raised to a power")
        elif before and not operations and not is_capital(name.base) and not after:
            is_entry = _shares_index(before, factor)
            is_matrix = before.is_name and is_capital(before.text) and letter_of(before.text) != "I" and not is_entry
            if is_transposed(before) or (is_matrix and before.kind != "WORD"):
                yield Use(name, "array" if is_transposed(before) else "operand", "multiplied by a matrix")


def _is_transposed_bracket(group: Node) -> bool:
    """As in (x − y)ᵀ. In R(t)ᵀ it is the call that is transposed."""
    is_argument = (lone := group.items[0].lone) is not None and lone.is_name and not lone.scripts
    return group.is_bracket and is_transposed(group) and not is_argument


def uses(tree: Node) -> Iterator[Use]:
    for node in tree.walk():
        if node.kind == "product":
            yield from _in_product(node.parts)
        elif node.kind == "group" and (node.text == r"\|" or _is_transposed_bracket(node)):
            yield from _as_arrays(node.parts[0], "transposed" if node.is_bracket else "in a norm")
        elif node.is_bracket and [token.text for token in node.script("_")] == [r"\times"]:
            yield from _as_arrays(node.parts[0], "in a cross product")
        elif node.kind == "FRAC" and (lone := node.parts[0].lone) and (name := name_of(lone)) and node.parts[1].lone:
            yield Use(name, "count" if node.parts[1].lone.kind == "NUMBER" else "bare")
        if node.kind == "NAME" and node.text.startswith((r"\dot{", r"\ddot{")):
            yield Use(
                undeclared_reading(node._replace(text=node.text.partition("{")[2][:-1]))[0], "varies", by=Name("t")
            )
        if node.kind == "FRAC" and is_derivative(node):
            yield Use(Name(node.parts[0].factors[0].text), "differential")
        if node.kind == "FRAC" and is_derivative(node) and all(len(part.factors) == 2 for part in node.parts):
            varying, by = (name_of(part.factors[1]) for part in node.parts)
            yield from (Use(varying, "varies", by=by), Use(by, "variable")) if varying and by and varying != by else ()
        if node.kind == "FRAC" and not is_derivative(node) and is_plain(node.parts[1]):
            factors = [name_of(factor) for factor in node.parts[1].factors]
            for name in own_names(node.parts[1]):
                is_form = factors.count(name) > 1  # the xx of an xᵀx that has lost its mark
                yield from [Use(name, "scalar", "in a denominator", is_firm=True)] * (not is_form)


@lru_cache(maxsize=4096)
def all_names(tree: Node) -> tuple[Name, ...]:
    return tuple(dict.fromkeys(name for node in tree.walk() if (name := name_of(node))))


def is_bracketed_pair(node: Node) -> bool:
    """Whether a factor looks like [A, B]."""
    is_pair = node.kind == "group" and node.text == "[" and len(node.items) == 2
    return is_pair and all(any(is_capital(name.base) for name in all_names(item)) for item in node.items)


@lru_cache(maxsize=4096)
def has_arrays(tree: Node) -> bool:
    return any(
        is_transposed(node) or is_bold(node.text) or node.kind == "matrix" or node.text in (r"\|", *OF_MATRICES)
        for node in tree.walk()
    )
