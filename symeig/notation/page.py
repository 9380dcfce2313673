"""The names on one page, and how symbols, calls and their parts are set among them."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from symeig.core.term import Term
from symeig.notation.as_unicode import as_unicode
from symeig.notation.choices import Notation
from symeig.notation.glyphs import GREEK
from symeig.notation.names import name_row
from symeig.notation.parse import filled, parse
from symeig.notation.survey import shown_subterms
from symeig.notation.tree import Command, Fence, Row, Script, bracketed, is_compound, joined, nucleus, scripted, token


class Level(IntEnum):
    """How tightly something holds together. It is bracketed where a higher level is needed."""

    QUANTIFIED = 0
    IMPLICATION = 1
    CONNECTED = 2
    RELATION = 3
    SUM = 4
    SIGNED = 5  # starts with a minus
    INFIX = 6  # a dot or Hadamard product
    OPERATOR = 7  # ends with something like Σ, which would take in a further factor
    PRODUCT = 8
    FRACTION = 9
    RAISED = 10  # takes no further script
    CLOSED = 11  # takes an exponent
    NAME = 12  # takes a subscript too


class Box(NamedTuple):
    head: Row
    level: Level
    arguments: Row = ()  # the (t) of y(t), which a subscript or a prime goes in front of

    @property
    def row(self) -> Row:
        return self.head + self.arguments

    def at(self, level: Level) -> Row:
        return self.row if self.level >= level else bracketed(self.row)

    def raised(self, exponent: Row) -> "Box":
        row = self.at(Level.CLOSED)
        if isinstance(last := row[-1], Script) and last.sup:
            row = bracketed(row)
        return Box(row[:-1] + scripted(row[-1:], sup=exponent), Level.RAISED)

    def lowered(self, subscript: Row) -> "Box":
        if self.level is Level.NAME:
            return Box(scripted(self.head, sub=subscript), Level.CLOSED, self.arguments)
        is_enclosed = len(self.row) == 1 and isinstance(self.row[0], Fence) and self.row[0].left == "["
        return Box(scripted(self.row if is_enclosed else bracketed(self.row), sub=subscript), Level.CLOSED)


def _boxed(row: Row) -> Box:
    """A look, taken apart into its name and its bracketed arguments if it has that form."""
    if len(row) == 1 or (len(row) == 2 and isinstance(row[1], Fence)):
        is_fraction = isinstance(row[0], Command) and len(row[0].args) > 1
        return Box(row[:1], Level.FRACTION if is_fraction else Level.NAME, row[1:])
    return Box(row, Level.SUM if is_compound(row) else Level.PRODUCT)


def _emboldened(row: Row) -> Row:
    match row:
        case (Script(base, sub, sup),):
            return (Script(_emboldened(base), sub, sup),)
        case (Command(accent, (base,)),):
            return (Command(accent, (_emboldened(base),)),)
        case (str(letter),):
            return (Command(r"\boldsymbol" if letter in GREEK else r"\mathbf", (row,)),)
    return row


def _own_row(symbol: Term) -> Row:
    name, look = symbol.data
    return (parse(look) if look else ()) or name_row(name)


def stem(row: Row) -> str:
    """The letter or word that a name is built on."""
    return as_unicode((nucleus(row[0]),))


class Page:
    """The terms that a reader sees together. An abbreviation is used only if none of their names is like it."""

    def __init__(self, terms: Iterable[Term], notation: Notation) -> None:
        self.terms = tuple(terms)
        self.notation = notation

    @cached_property
    def _names(self) -> list[Row]:
        return [_own_row(term) for term in shown_subterms(*self.terms) if term.is_symbol or term.op == "named"]

    @cached_property
    def stems(self) -> set[str]:
        return set(map(stem, self._names))

    @cached_property
    def _scripted_names(self) -> list[Script]:
        return [row[0] for row in self._names if isinstance(row[0], Script)]

    def has_primed(self, head: Row) -> bool:
        return any(r"\prime" in name.sup and stem((name,)) == stem(head) for name in self._scripted_names)

    def has_subscripted(self, head: Row, subscript: Row) -> bool:
        """Whether some name, or some member of a family, looks like `head` with this subscript."""
        raised = head[0].sup if isinstance(head[0], Script) else ()
        return any(
            stem((name,)) == stem(head) and bool(name.sup) == bool(raised) and name.sub == subscript
            for name in self._scripted_names
        )

    def weighted(self, row: Row, term: Term) -> Row:
        return _emboldened(row) if self.notation.bold and not term.is_scalar else row

    def symbol(self, symbol: Term, arguments: Sequence[Row] = (), lowered: Sequence[bool] = ()) -> Box:
        """A symbol or a name. Arguments for which its look has no place follow as subscripts or in brackets."""
        look = symbol.data[1] or ""
        box = _boxed(filled(_own_row(symbol), arguments) if look else self.weighted(_own_row(symbol), symbol))
        left_over = [place for place in range(len(arguments)) if f"#{place + 1}" not in look]
        if subscripts := [arguments[place] for place in left_over if lowered[place]]:
            box = box.lowered(subscript_list(subscripts))._replace(level=Level.NAME)
        if rest := [arguments[place] for place in left_over if not lowered[place]]:
            box = Box(box.at(Level.PRODUCT), max(box.level, Level.CLOSED), bracketed(joined(rest, ",")))
        return box

    def column_letter(self, matrix: Term) -> Row | None:
        """The x that stands for the columns of X, if it is free to."""
        if matrix.op == "identity" and "e" not in self.stems:
            return self.weighted(("e",), matrix)
        name = matrix.name if matrix.op in ("real", "named") and not matrix.data[1] else ""
        is_capital = len(name) == 1 and "A" <= name <= "Z" and (matrix.op == "real" or len(matrix.args) == 1)
        if not is_capital or name in "EIJLO" or name.lower() in self.stems:
            return None
        return self.weighted((name.lower(),), matrix)


def subscript_list(subscripts: Sequence[Row]) -> Row:
    """ij for single letters, and i,j+1 or 1,2 for anything else."""
    are_letters = all(len(row) == 1 and (token(row[0]).isalpha() or row[0] in GREEK) for row in subscripts)
    return joined(subscripts) if are_letters else joined(subscripts, ",")
