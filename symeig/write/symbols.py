"""Saying what each symbol is, before a page uses it."""

from collections.abc import Iterable, Iterator, Sequence

from symeig.core.formulas import real_symbols
from symeig.core.outcomes import OUTCOME, is_random_symbol
from symeig.core.term import Formula, Term
from symeig.notation import typeset
from symeig.notation.layout import Layout
from symeig.notation.page import Page
from symeig.notation.statements import membership
from symeig.notation.survey import is_small_change, shown_subterms
from symeig.notation.tree import Row, joined
from symeig.write.outline import Math, Phrase
from symeig.write.phrases import listed, separated


def symbols_in(claim: Formula) -> Iterator[Term]:
    """The numbers, matrices and functions that a statement shows, but does not bind. A small change dX is none."""
    for term in shown_subterms(claim):
        parts = real_symbols(term)
        if (
            parts[0].op in ("real", "natural", "function")
            and parts[0] in claim.symbols
            and not (is_small_change(term) or term is OUTCOME)
        ):
            yield term


def with_shapes(symbols: Iterable[Term], page: Page) -> Phrase:
    """A, B ∈ ℝⁿˣⁿ and x ∈ ℝⁿ."""
    layout, alike = Layout(page, frozenset(), set()), dict[Row, list[Row]]()
    for symbol in symbols:
        value = symbol(*symbol.args[2:]) if symbol.op == "function" else symbol
        alike.setdefault(membership(layout, value), []).append(typeset(value, page))
    return listed((Math((*joined(names, ","), *where)),) for where, names in alike.items())


def introduction(symbols: Sequence[Term], page: Page) -> Phrase:
    fixed = with_shapes((symbol for symbol in symbols if not is_random_symbol(symbol)), page)
    random = with_shapes(filter(is_random_symbol, symbols), page)
    return "Let ", *separated([fixed, random and (*random, " be random")], ", and let "), "."
