"""Terms as LaTeX and as Unicode text. One layout makes a tree of the page, which each form then spells out."""

from collections.abc import Sequence
from functools import lru_cache

from symeig.core.tables import load_families
from symeig.core.term import Term
from symeig.notation.as_latex import as_latex
from symeig.notation.as_unicode import as_unicode
from symeig.notation.choices import Notation, chosen_notation
from symeig.notation.layout import Layout
from symeig.notation.page import Page
from symeig.notation.statements import statement
from symeig.notation.survey import indices_in_positions, shown_arguments, unsized_constants
from symeig.notation.tree import Row, Text

_LONGEST = 1_000_000  # symbols and operators; a term that shares its parts can be far longer than it is large


@lru_cache(maxsize=8192)
def _written_size(term: Term) -> int:
    return 1 + sum(map(_written_size, shown_arguments(term)))


def typeset(term: Term, page: Page, beside: Sequence[Term] = ()) -> Row:
    """The row for a term. Its free indices count from 1 in a statement, and as those of the terms `beside` it do."""
    stated = (symbol for each in (term, *beside) if each.is_formula for symbol in each.free if symbol.op == "index")
    shifted = indices_in_positions(term).union(stated, *map(indices_in_positions, beside))
    if term.depth > 8 and _written_size(term) > _LONGEST:
        return (Text("(too long to print)"),)
    layout = Layout(page, shifted, unsized_constants(term))
    return (statement(layout, term) if term.is_formula else layout.box(term)).row


def latex(term: Term) -> str:
    r"""A term or formula as LaTeX, without dollar signs.

    >>> from symeig import size, vector
    >>> x = vector("x", size("n"))
    >>> print(latex(x.T @ x >= x[0] ** 2))
    x^{\top} x \ge x_1^2
    """
    return as_latex(typeset(term, Page([term], chosen_notation())))


@lru_cache(maxsize=4096)
def unicode(term: Term) -> str:
    """A term or formula as one line of text.

    >>> from symeig import size, vector
    >>> x = vector("x", size("n"))
    >>> unicode(x.T @ x >= x[0] ** 2)
    'xᵀx ≥ x₁²'
    """
    return as_unicode(typeset(term, Page([term], Notation())))


load_families("notation")
