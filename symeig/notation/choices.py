"""The choices of notation that hold for all LaTeX output."""

from typing import NamedTuple

from symeig.core.errors import expect


class Notation(NamedTuple):
    transpose: str = r"\top"
    bold: bool = False


_chosen = Notation()


def set_notation(*, transpose: str = r"\top", bold: bool = False) -> None:
    r"""Choose the transpose mark, and whether vectors and matrices are bold, for all typeset output from now on.

    With no arguments, it restores the defaults. A symbol with a `look` keeps it.

    >>> from symeig import set_notation, size, vector
    >>> x = vector("x", size("n"))
    >>> set_notation(transpose="T", bold=True)
    >>> print((x.T @ x).latex())
    \mathbf{x}^T \mathbf{x}
    >>> set_notation()
    """
    global _chosen
    expect(transpose, str, "the transpose mark", "a string of LaTeX")
    _chosen = Notation(transpose, bold)


def chosen_notation() -> Notation:
    return _chosen
