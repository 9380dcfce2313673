"""Matrices written out in entries or blocks."""

from collections.abc import Sequence

from symeig.core.building import block, diag, from_entries
from symeig.core.symbols import fresh
from symeig.core.term import ONE, Term
from symeig.operators.determinants.meaning import det
from symeig.read.errors import Unread
from symeig.read.meaning.functions import listed
from symeig.read.meaning.members import new_index
from symeig.read.meaning.reading import Reading
from symeig.read.meaning.sums import is_dots, over, pattern_of, ranges_of
from symeig.read.meaning.undeclared import zero
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import BLANK, is_bold, letter_of

_BLANK = Node(BLANK.kind, BLANK.text)


def _stacked(reading: Reading, cells: Sequence[Node]) -> Term:
    """Scalars or rows, one above the other, with dots among them."""
    span, general, covered = pattern_of(reading, cells[:-2], cells[-1])
    counter, row = over(reading, span, lambda: reading.value(general))
    if reading.sizes.may_be_one(row.rows):
        row = reading.sizes.scalar(row)
    if row.rows is not ONE or covered < len(cells) - 2:
        raise Unread("symeig reads vertical dots only among like scalars or like rows")
    if row.is_scalar:
        return from_entries(counter, row)
    column = fresh(new_index("p", row.columns), row.symbols)
    return from_entries((counter, column), row[column])


def _is_void(cell: Node) -> bool:
    return cell.lone is not None and cell.lone.text in (BLANK.text, "0", r"\mathbf{0}")


def _diagonal(reading: Reading, cells: Sequence[Sequence[Node]]) -> Term | None:
    """The matrix, if it has only zeros, blanks and dots off its diagonal."""
    others = (cell for k, row in enumerate(cells) for cell in (*row[:k], *row[k + 1 :]))
    if len(cells) != len(cells[0]) or not all(_is_void(cell) or is_dots(cell) for cell in others):
        return None
    entries = listed(reading, [row[k] for k, row in enumerate(cells)])
    if entries.rows is not ONE:
        raise Unread("symeig reads dots along a diagonal only among scalars")
    return diag(entries)


def _grid(reading: Reading, cells: Sequence[Sequence[Node]]) -> Term:
    """A matrix with dots before its last row and before its last column."""
    written = [*cells[:-2], cells[-1]]
    has_dots = len(written) > 1 and len(cells[0]) > 2 and all(is_dots(row[-2]) for row in written)
    if not (has_dots and all(is_dots(cell) or cell.lone == _BLANK for cell in cells[-2])):
        raise Unread("symeig reads dots in a matrix only before its last row and its last column")
    patterns = [pattern_of(reading, row[:-2], row[-1]) for row in written]
    across = patterns[0][0]
    if any(span != across or covered < len(cells[0]) - 2 for span, _, covered in patterns):
        raise Unread("the rows of the matrix do not follow one pattern")
    *firsts, last = (general for _, general, _ in patterns)
    counters = []

    def column() -> Term:
        down, general, covered = pattern_of(reading, firsts, last)
        if covered < len(firsts):
            raise Unread("the rows of the matrix do not follow one pattern")
        counter, entry = over(reading, down, lambda: reading.sizes.scalar(reading.value(general)))
        counters.append(counter)
        return entry

    counter, entry = over(reading, across, column)
    if not entry.is_scalar:
        raise Unread("symeig reads dots along both rows and columns only among scalars")
    return from_entries((reading.sizes.settled(counters[0]), counter), entry)


def _cell(reading: Reading, cells: Sequence[Sequence[Node]], row: int, column: int) -> Term:
    """A blank is a zero, unless it may stand for the entry across the diagonal."""
    if cells[row][column].lone != _BLANK:
        return reading.value(cells[row][column])
    if len(cells) != len(cells[0]) or row == column:
        raise Unread("a cell of the matrix is empty")
    if not _is_void(cells[column][row]):
        reading.doubt("an empty cell was read as zero")
    return zero(reading)


def _blocks(reading: Reading, cells: Sequence[Sequence[Node]]) -> Term:
    sizes = reading.sizes
    grid = [[_cell(reading, cells, row, column) for column in range(len(cells[0]))] for row in range(len(cells))]
    written = [cell for row in grid for cell in row if cell.op != "zeros"]
    is_plain = not any(
        is_bold(part.text) or part.scripts
        for row in cells
        for cell in row
        for part in cell.walk()
        if letter_of(part.text) == "0"
    )
    if is_plain and all(sizes.settled(cell).is_scalar for cell in written):  # then a 0 is a number too
        grid = [[sizes.scalar(cell) for cell in row] for row in grid]
    for row in grid:
        for above, cell in zip(grid[0], row, strict=True):
            sizes.fit(cell.rows, row[0].rows)
            sizes.fit(cell.columns, above.columns)
    settled = [[sizes.settled(cell) for cell in row] for row in grid]
    if len(grid) == len(grid[0]):  # the blocks of a square table are square on its diagonal, if nothing says otherwise
        for place, row in enumerate(settled):
            if row[place].op == "zeros" and len(grid) > 1:
                sizes.fit(*row[place].shape)
    return block([[sizes.settled(cell) for cell in row] for row in settled])


def matrix_value(reading: Reading, table: Node) -> Term:
    if "cases" in table.text:
        raise Unread("symeig reads `cases` only as a whole side of a relation")
    cells = [row.parts for row in table.parts]
    if any(len(row) != len(cells[0]) for row in cells):
        raise Unread("the rows of the matrix differ in length")
    if not any(is_dots(cell) for row in cells for cell in row):
        value = _blocks(reading, cells)
    elif len(cells) == 1:
        value = listed(reading, cells[0])
    elif len(cells[0]) == 1 and len(cells) > 2 and is_dots(cells[-2][0]):
        value = _stacked(reading, [row[0] for row in cells])
    elif len(cells) > 2 and [any(map(is_dots, row)) for row in cells].count(True) == 1 and all(map(is_dots, cells[-2])):
        value = _stacked(reading, [table._replace(parts=(row,), scripts=()) for row in table.parts])
    else:
        value = _diagonal(reading, cells) or _grid(reading, cells)
    if "Vmatrix" in table.text:
        raise Unread("symeig does not read `Vmatrix`")
    return det(reading.sizes.square(value)) if "vmatrix" in table.text else value


def from_formula(reading: Reading, group: Node) -> Term:
    """The vector or matrix [a_{ij}]_{i=1,j=1}^{m,n}."""
    ranges, counters = ranges_of(group, ()), list[Term]()

    def within(depth: int) -> Term:
        if depth == len(ranges):
            return reading.sizes.scalar(reading.value(group.parts[0]))
        counter, term = over(reading, ranges[depth], lambda: within(depth + 1))
        counters.insert(0, counter)
        return term

    if len(ranges) > 2:
        raise Unread("a matrix has two indices at most")
    term = within(0)
    return from_entries(counters if len(counters) == 2 else counters[0], term)
