"""Terms as LaTeX and as Unicode text. One layout makes a tree of the page, which each form then spells out."""

from collections.abc import Sequence

from symeig.terms.printing.as_latex import as_latex
from symeig.terms.printing.as_unicode import as_unicode
from symeig.terms.printing.layout import Layout
from symeig.terms.printing.notation import Notation, chosen_notation
from symeig.terms.printing.page import Page
from symeig.terms.printing.statements import statement
from symeig.terms.printing.survey import indices_in_positions, unsized_constants
from symeig.terms.printing.tree import Row
from symeig.terms.term import Term


def typeset(term: Term, page: Page, beside: Sequence[Term] = ()) -> Row:
    """The row for a term. Its free indices count from the same number as those of the terms `beside` it."""
    layout = Layout(page, indices_in_positions(term).union(*map(indices_in_positions, beside)), unsized_constants(term))
    return (statement(layout, term) if term.is_formula else layout.box(term)).row


def latex(term: Term) -> str:
    r"""A term or formula as LaTeX, without dollar signs.

    >>> from symeig import size, vector
    >>> x = vector("x", size("n"))
    >>> print(latex(x.T @ x >= x[0] ** 2))
    x^{\top} x \ge x_1^2
    """
    return as_latex(typeset(term, Page([term], chosen_notation())))


def unicode(term: Term) -> str:
    """A term or formula as one line of text.

    >>> from symeig import size, vector
    >>> x = vector("x", size("n"))
    >>> unicode(x.T @ x >= x[0] ** 2)
    'xᵀx ≥ x₁²'
    """
    return as_unicode(typeset(term, Page([term], Notation())))
