"""The marks by which a section shows that it works with complex numbers, or entry by entry."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from symeig.read.evidence.usage import Use, is_adjoint, name_of
from symeig.read.notation.names import Name
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import PRIMED, UNITS, is_capital, letter_of

SECTION = Name("")  # the name in a use that says something of the section as a whole
_ACTIVATIONS = ("softmax", "sigmoid", "ReLU", "relu", "softplus")


def _phases(letters: Sequence[str]) -> Iterator[Use]:
    """The i of e^{iθ}, with the real numbers beside it."""
    if len(letters) > 1 and (units := [text for text in letters if text in (*UNITS, "i", "j")]):
        yield Use(Name(units[0]), "phase")
        yield from (Use(Name(text), "real") for text in letters)


def _in_product(factors: Sequence[Node]) -> Iterator[Use]:
    for factor, after in pairwise(factors):
        if factor.text == "Re" and not factor.scripts and (after.is_bracket or after.is_name):
            yield Use(SECTION, "parted")
        if factor.text in ("Re", "Im") and (name := name_of((after.is_bracket and after.parts[0].lone) or after)):
            yield from [Use(name, "parted")] * (factor.text == "Re" or not is_capital(name.base))  # or an image
        elif factor.is_plain("j") and after.text == r"\omega":
            yield from _phases([factor.text, after.text])
        elif after.is_plain(r"\pi") and factor.kind == "NUMBER":
            yield Use(Name(after.text), "circular")
        elif factor.text == "exp" and after.is_bracket:
            yield from _phases([node.text for node in after.walk() if node.is_name])
        elif PRIMED in factor.scripts and after.is_bracket and (name := name_of(factor)):
            yield Use(name, "primed")


def _in_sum(terms: Sequence[Node]) -> Iterator[Use]:
    """The a and the b of a + ib."""
    if len(terms) == 2 and [len(term.parts) for term in terms] == [1, 2]:
        names = [name_of(factor) for term in terms for factor in term.parts]
        if any(name and name.base in (*UNITS, "i", "j") and not name.below for name in names[1:]):
            yield from (Use(name, kind) for name in names if name for kind in ("real", "like a unit"))


def marks(tree: Node) -> Iterator[Use]:
    for node in tree.walk():
        if node.kind in ("product", "sum"):
            yield from (_in_product if node.kind == "product" else _in_sum)(node.parts)
        for script in node.scripts:
            letters = [token.text for token in script.inner if token.kind in ("NAME", "MACRO")]
            if script.text == "_" or node.kind == "OP":
                yield from (Use(Name(letter), "subscript") for letter in letters if letter_of(letter) in "ijH")
            elif node.text == "e":
                yield from _phases(letters)
            if node.text in ("i", "j") and script.text == "^" and script.inner[0].text == "2":
                yield Use(Name(node.text), "like a unit")
            if script.inner[0].text == r"\odot" and script.inner[1:]:
                yield Use(SECTION, "odot")
            if any(letter in UNITS for letter in letters):
                yield Use(SECTION, "unit")
        if node.text == r"\|" and [letter_of(token.text) for token in node.script("_")] == ["F"]:
            yield Use(SECTION, "frobenius")
        if node.scripts and is_adjoint(node):
            yield Use(SECTION, "adjoint")
        if node.text in (*UNITS, r"\odot", r"\oslash", *_ACTIVATIONS):
            yield Use(SECTION, "unit" if node.text in UNITS else "odot" if node.kind == "OP" else "activation")
