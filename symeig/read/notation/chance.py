"""The spellings of means, covariances and distributions."""

from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Run, letter_of

IID = r"\overset{iid}{\sim}"
DISTRIBUTED = (r"\sim", IID)
NORMAL = (*(Node("NAME", text) for text in (r"\mathcal{N}", r"\mathrm{N}", "N")), Node("WORD", "Normal"))
MATRIX_NORMAL = r"\mathcal{M} \mathcal{N}"
PLAIN_LETTERS = ("E", "V")  # which name other things as often as operators
_OPERATORS = {
    MATRIX_NORMAL: "MN",
    **dict.fromkeys((r"\mathbb{E}", r"\mathrm{E}", r"\mathsf{E}", r"\E", "E"), "E"),
    **dict.fromkeys((r"\mathbb{V}", r"\Var", r"\var", "Var", "var", "V"), "Var"),
    **dict.fromkeys((r"\Cov", r"\cov", "Cov", "cov"), "Cov"),
    **dict.fromkeys((r"\KL", "KL"), "KL"),
    r"\mathcal{N}": "N",
}


def operator_name(factor: Node, following: Node) -> str | None:
    """Which operator a factor is, if it may be one before what follows. Only 𝔼 and Var do without brackets."""
    below = "".join(letter_of(token.text) for token in factor.script("_"))
    name = "KL" if (letter_of(factor.text), below) == ("D", "KL") else _OPERATORS.get(factor.text)
    if name == "N" and factor.scripts:
        return None
    is_operand = following.kind in ("NAME", "group") and factor.text in (r"\mathbb{E}", r"\Var", "Var")
    return name if following.is_bracket or is_operand else None


def is_known_distribution(left: Run, right: Run) -> bool:
    """Whether "left ∼ right" gives a plain term a distribution that symeig knows."""
    is_named = any(right and right[0].text == name.text for name in (*NORMAL, Node("NAME", r"\chi")))
    return is_named and bool(left) and all(token.text not in ("|", ":") for token in (*left, *right))
